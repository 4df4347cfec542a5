"""Noticing that a lemma's givens cannot all hold. It would be true, and say nothing."""

from collections import defaultdict
from collections.abc import Iterable

from proofcheck.kernel.rules import Theorem
from proofcheck.kernel.terms import FALSE, Term, shape, substitute
from proofcheck.printing.text import text

from .effort import GUESS
from .known import POSITIVE_ONE, Known, linear
from .logic import RELATIONS, slack
from .scope import Scope
from .settle import settle


def contradiction(given: Scope, reached: Iterable[Scope], proved: Iterable[Theorem]) -> list[Term]:
    """Facts that clash outside any case, among the givens and all that was cited or proved from them."""
    assumed, pools = (
        set(map(shape, given.assumptions)),
        defaultdict[tuple[Term, ...], dict[Theorem, None]](dict),
    )
    for scope in dict.fromkeys(reached):
        pools[scope.assumptions] |= dict.fromkeys(scope.relations)
    facts = [fact for pool in [proved, *pools.values()] for fact in pool if fact.hypotheses <= assumed]
    outside = given.knowing(fact for fact in facts if fact.formula.op in RELATIONS)
    stated = [fact for fact in outside.relations if _is_instance(fact)]
    is_linear = all(given.algebra.normal(slack(fact.formula)).is_linear() for fact in stated)
    with given.effort.limited(GUESS // 3):  # this is paid by every lemma, so it stays a glance
        absurd = outside.contradiction() or (not is_linear and settle(FALSE, stated, given.knowing(stated)))
    if absurd:
        return _among(outside.facts, absurd)
    for assumptions, pool in pools.items():  # a range that is known not to be empty is no case
        absurd = linear(FALSE, (POSITIVE_ONE, *map(Known.of, pool)), given.algebra)
        if absurd and _can_hold([a for a in assumptions if shape(a) not in assumed], given):
            return _among(pool, absurd)
    return []


def contradictory(clash: list[Term], given: Scope) -> str:
    who = "the givens" if all(map(given.stated, clash)) else "the givens and the facts cited from them"
    facts = "; ".join(map(text, clash))
    return f"{who} contradict each other, so the lemma would say nothing\n  at odds: {facts}"


def _is_instance(fact: Theorem) -> bool:
    """Whether it is an assumption, or one at particular values, and no result of a calculation."""
    while fact.rule in ("apply", "specialise"):
        function = fact.premises[0]
        is_half = function.rule == "specialise" and function.premises[0].rule == "axiom"
        fact = fact.premises[is_half and fact.rule == "apply"]
    return fact.rule == "assume"


def _can_hold(assumptions: list[Term], given: Scope) -> bool:
    """Whether they do hold, with each new variable at its lower end."""
    known = frozenset[Term]().union(*(formula.free for formula in given.assumptions))
    for n in range(len(assumptions)):
        if assumptions[n].op == "le" and (k := assumptions[n].args[1]).op == "var" and k not in known:
            low = assumptions[n].args[0]
            assumptions = [a if k in a.fixed else substitute(a, {k: low}) for a in assumptions]
    return all(map(given.routine, assumptions))


def _among(facts: Iterable[Theorem], absurd: Theorem) -> list[Term]:
    """The facts that a derivation rests on."""
    facts, seen, pending = set(facts), dict[Theorem, None](), [absurd]
    for theorem in pending:
        if theorem not in seen:
            seen[theorem] = None
            pending += () if theorem in facts else theorem.premises
    return list(dict.fromkeys(theorem.formula for theorem in seen if theorem in facts)) or [FALSE]
