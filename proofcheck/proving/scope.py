"""What is known at one point of a proof, and the routine questions that it settles.

Routine means linear arithmetic and signs: t − 1 ≤ T, 0 < 1 − b_t, 0 ≤ Φ_t.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Any

from proofcheck.kernel.rules import Theorem, discharge, generalise
from proofcheck.kernel.terms import FALSE, INT, RING, ZERO, Term, eq, fresh, shape, substitute

from .algebra import Algebra, definitions_in, head, operands
from .effort import Effort
from .known import POSITIVE_ONE, Known, by_sign, is_strict, linear, polynomial_of
from .logic import (
    RELATIONS,
    apply,
    assume,
    axiom,
    consequences,
    discharged,
    halves,
    instance,
    is_disequation,
    slack,
    stem,
    transport,
    unfold,
)
from .memory import Memory, consult, remembered
from .polynomial import Monomial, monomial_term
from .triggers import is_bound, triggers

LINEAR_LAWS = {
    "inv": ["inv_bounds"],
    "sqrt": ["sqrt_sign", "sqrt_positive"],
    "abs": ["abs_bounds", "abs_positive", "abs_negative"],
    "max": ["max_bounds", "max_left", "max_right"],
    "power": ["power_bounds", "power_range"],
    "exp": ["exp_positive"],
    "log": ["log_sign"],
}
MOST_HOPS = 4  # f(t) ≤ f(t + 1), for all t, would otherwise bring in new terms forever
MOST_SIGNS = 1000
OTHER = "any fact that is not a relation"


def _is_all(bounds: list[Theorem] | None) -> bool:
    """Of an inverse, a root, an exponential or a sum, the most that can be known is a strict sign."""
    last = bounds[-1].formula if bounds else FALSE
    return last.op == "lt" and last.args[0] is ZERO and last.args[1].op in ("inv", "sqrt", "exp", "sum")


@dataclass(frozen=True, eq=False)
class Scope:
    algebra: Algebra
    facts: tuple[Theorem, ...] = ()
    assumptions: tuple[Term, ...] = ()
    names: Mapping[Term, Term] = field(default_factory=dict)  # variables renamed to keep them arbitrary
    parent: Scope | None = None
    index: Term | None = None  # if all that this adds to its parent is the range of a sum
    effort: Effort = field(default_factory=Effort)  # shared by all scopes of one lemma
    memory: Memory = field(default_factory=dict, init=False)
    _children: dict[Hashable, Scope] = field(default_factory=dict, init=False)

    def _child(self, key: Hashable, index: Term | None = None, **changes: Any) -> Scope:
        """One for each change, so that all who make that change share what is found there."""
        if key not in self._children:
            self._children[key] = replace(self, parent=self, index=index, **changes)
        return self._children[key]

    def _with(self, theorems: Iterable[Theorem]) -> tuple[Theorem, ...]:
        return tuple(
            dict.fromkeys([*self.facts, *(fact for theorem in theorems for fact in _parts(theorem))])
        )

    def knowing(self, theorems: Iterable[Theorem]) -> Scope:
        facts = self._with(theorems)
        return self._child(new, facts=facts) if (new := facts[len(self.facts) :]) else self

    def assuming(self, *formulas: Term) -> Scope:
        facts = self._with(map(assume, formulas))
        return self._child(formulas, facts=facts, assumptions=self.assumptions + formulas)

    def unfolding(self, definitions: Iterable[Term]) -> Scope:
        algebra = self.algebra.unfolding(frozenset(definitions))
        return self if algebra is self.algebra else self._child(algebra, algebra=algebra)

    def arbitrary(self, variable: Term, *near: Term) -> tuple[Term, Scope]:
        """A variable that nothing here mentions, and a scope in which the author's name means it."""
        new = fresh(variable, self.mentioned.union(*(term.free for term in near)))
        if new is self.names.get(variable, variable):
            return new, self
        return new, self._child(frozenset([variable, new]), names={**self.names, variable: new})

    def ranging(self, index: Term, low: Term, high: Term, *near: Term) -> tuple[Term, Scope]:
        """An arbitrary index of the range."""
        k, scope = self.arbitrary(index, low, high, *near)
        limits = low <= k, k <= high
        facts, assumptions = scope._with(map(assume, limits)), scope.assumptions + limits
        return k, scope._child((*limits, k), facts=facts, assumptions=assumptions, index=k)

    def renamed(self, term: Term) -> Term:
        return substitute(term, self.names)

    @cached_property
    def mentioned(self) -> frozenset[Term]:
        return frozenset[Term]().union(*(formula.free for formula in self.assumptions))

    @cached_property
    def introduced(self) -> frozenset[Term]:
        """The variables of which the parent assumes nothing, so that it is not worth asking."""
        return self.mentioned - (self.parent or self).mentioned

    @cached_property
    def relations(self) -> list[Theorem]:
        return [fact for fact in self.facts if fact.formula.op in RELATIONS]

    def use(self, name: str, **values: Term) -> list[Theorem]:
        """What a law says at these values, as far as its conditions are routine."""
        law = self.algebra.law(name)
        return list(consequences(law, lambda variable: values[stem(variable)], self.routine)) if law else []

    def about(self, atom: Term, name: str) -> list[Theorem]:
        """What a law says at the atom's arguments."""
        return self.use(name, **dict(zip("an" if atom.op == "power" else "ab", atom.args, strict=False)))

    @cached_property
    def news(self) -> set[Hashable]:
        """What a question must have consulted for its answer to differ from the parent's."""
        parent = self.parent or self
        old, before = parent.algebra, set(parent.facts)
        news: set[Hashable] = {*(self.algebra.unfolded - old.unfolded)}
        for fact in self.facts if news else self.facts[len(before) :]:
            if fact.formula.op in RELATIONS:
                if fact not in before or not news.isdisjoint(definitions_in(fact.formula)):
                    news.update(self.algebra.normal(slack(fact.formula)), [FALSE])
            elif fact not in before:
                news.update(triggers(fact.formula), [OTHER])
        return news - {()}

    @cached_property
    def _stated(self) -> dict[Term, Theorem]:
        return {shape(fact.formula): fact for fact in self.facts}

    def stated(self, goal: Term) -> Theorem | None:
        return self._stated.get(shape(goal))

    @remembered(final=bool)
    def routine(self, goal: Term) -> Theorem | None:
        """A proof by linear arithmetic and signs, if there is one."""
        consult([FALSE] if goal is FALSE else [] if goal.op in RELATIONS else [OTHER])
        if stated := self.stated(goal):
            return stated
        if goal.op == "app":
            return self._membership(goal)
        if is_disequation(goal):
            a, b = goal.args[0].args
            strict = self.routine(a < b) or self.routine(b < a)
            knowns = strict and (Known.of(strict), Known.of(assume(goal.args[0])))
            absurd = knowns and linear(FALSE, knowns, self.algebra)
            return discharge(goal.args[0], absurd) if absurd else None
        if goal.op not in RELATIONS:
            return None
        a, b = goal.args
        if goal.op != "eq" and (a is ZERO) != (b is ZERO):
            term, wanted = (b, 1) if a is ZERO else (a, -1)
            signed = self.sign(term)
            if signed and signed[0] == wanted and signed[1].kind in (goal.op, "lt"):
                return by_sign(goal, signed[1])
            if term.op not in ("mul", "neg", "pow", "sum") and (
                not signed or signed[0] == wanted or is_strict(signed)
            ):
                return None  # the sign was found from the same facts
        for hops in (0, MOST_HOPS):  # most steps need no signs
            if theorem := linear(goal, self._relevant(goal, hops), self.algebra):
                return theorem
        if goal.op == "eq" and (below := self.routine(a <= b)) and (above := self.routine(b <= a)):
            return instance(axiom("antisymmetry"), below, above, a=a, b=b)
        return None

    def _membership(self, goal: Term) -> Theorem | None:
        """A predicate that is known to hold of equal arguments."""
        for fact in self.facts:
            pairs = zip(operands(goal), operands(fact.formula), strict=False)
            for ours, theirs in pairs if head(fact.formula) is head(goal) else ():
                if shape(ours) is not shape(theirs) and (equation := self.routine(eq(ours, theirs))):
                    implication = transport(goal, equation)
                    if premise := self.routine(implication.formula.args[0]):
                        return apply(implication, premise)
        return None

    @cached_property
    def _mentioning(self) -> dict[Monomial, list[Known]]:
        table = defaultdict(list)
        for known in map(Known.of, self.relations):
            for monomial in polynomial_of(known, self.algebra):
                table[monomial].append(known)
        return table

    def _relevant(self, goal: Term, most_hops: int = MOST_HOPS) -> tuple[Known, ...]:
        """The facts that share a monomial with the goal, or with each other."""
        found = {POSITIVE_ONE: None} | dict.fromkeys(map(Known.of, self.relations if goal is FALSE else ()))
        for summand in _summands(slack(goal)) if most_hops else ():
            found |= dict.fromkeys(self._signs(summand))
        consult(definitions_in(goal))
        polynomials = [self.algebra.normal(slack(goal)), *(polynomial_of(k, self.algebra) for k in found)]
        pending = [(monomial, 0) for polynomial in polynomials for monomial in polynomial]
        seen: set[Monomial] = {()}
        most_hops *= len(pending) <= MOST_SIGNS
        for monomial, hops in pending:
            if monomial not in seen:
                seen.add(monomial)
                stated = self._mentioning.get(monomial, [])
                for known in stated + (self._signs(monomial_term(monomial)) if hops < most_hops else []):
                    if known not in found:
                        found[known], further = None, hops + (known not in stated)
                        pending += [(other, further) for other in polynomial_of(known, self.algebra)]
        consult(seen)
        self.effort.spend(1 + len(found) // 3)
        return tuple(found)

    def _signs(self, term: Term) -> list[Known]:
        if term.op in RING:
            return [signed[1]] if (signed := self.sign(term)) else []
        return [] if term.op in ("num", "var") else [*map(Known.of, self.bounds(term) or ())]

    @remembered(final=is_strict)
    def sign(self, term: Term) -> tuple[int, Known] | None:
        """±1, and a known product that equals the term times it."""
        if term.op == "pow":
            base = self.sign(term.args[0])
            if term.value % 2 == 0 and not is_strict(base):
                return 1, Known((term.args[0],) * (term.value // 2), "le")
            return base and (base[0] ** term.value, Known(base[1].factors * term.value, base[1].kind))
        if term.op in ("mul", "neg"):
            sign, product = -1 if term.op == "neg" else 1, POSITIVE_ONE
            for factor in term.args:
                if not (signed := self.sign(factor)):
                    return None
                sign, product = sign * signed[0], product.times(signed[1])
            return sign, product
        for fact in (self.bounds(term) or ()) if term.op not in ("num", "var", "add") else ():
            a, b = fact.formula.args
            if {a, b} == {ZERO, term} and (fact.formula.op == "lt" or term.op == "sum"):
                return 1 if a is ZERO else -1, Known.of(fact)
        knowns = self._relevant(ZERO <= term)
        if not knowns[1:] and self.algebra.normal(term).atoms():
            return None
        for sign, (a, b) in ((1, (ZERO, term)), (-1, (term, ZERO))):
            for kind in ("lt", "le"):
                if theorem := linear(Term(kind, a, b), knowns, self.algebra):
                    return sign, Known.of(theorem)
        return None

    @remembered(final=_is_all)
    def bounds(self, atom: Term) -> list[Theorem] | None:
        """The linear facts about an atom that nobody would bother to cite."""
        if atom.op == "sum":
            return self._sum_sign(*atom.args)
        if atom.op in LINEAR_LAWS:
            return [fact for name in LINEAR_LAWS[atom.op] for fact in self.about(atom, name)]
        consult([head(atom), *definitions_in(atom)])
        facts = [unfold(atom)] if head(atom).op == "def" else []
        for fact in self.facts:
            for variables in triggers(fact.formula).get(head(atom), ()):
                values = dict(zip(map(stem, variables), atom.args[1:], strict=True))
                facts += consequences(fact, lambda v: values.get(stem(v), v), self.routine)  # noqa: B023
        return [bound for fact in facts if (bound := self._as_bound(atom, fact))]

    def _as_bound(self, atom: Term, fact: Theorem) -> Theorem | None:
        """A linear inequality as it stands; of an equation for the atom, only the sign that it gives."""
        if fact.formula.op != "eq":
            return fact if is_bound(fact.formula) else None
        if fact.formula.args[0] is not atom or not (signed := self.sign(fact.formula.args[1])):
            return None
        goal = Term(signed[1].kind, *((ZERO, atom) if signed[0] > 0 else (atom, ZERO)))
        return by_sign(goal, signed[1], fact)

    def _sum_sign(self, low: Term, high: Term, summand: Term) -> list[Theorem]:
        k, scope = self.ranging(summand.args[0], low, high, summand)
        signed = scope.sign(term := summand(k)) if "sum_sign" in self.algebra.laws else None
        if not signed or signed[0] < 0:
            return []
        full = (
            self.routine(low <= high) if is_strict(signed) and "sum_positive" in self.algebra.laws else None
        )
        each = by_sign(ZERO < term if full else ZERO <= term, signed[1])
        law = self.algebra.laws["sum_positive" if full else "sum_sign"]()
        premises = [generalise(k, discharged([low <= k, k <= high], each)), *filter(None, [full])]
        return [instance(law, *premises, f=summand, m=low, n=high)]

    def contradiction(self) -> Theorem | None:
        for fact in self.facts:
            if is_disequation(fact.formula) and (equation := self.routine(fact.formula.args[0])):
                return apply(fact, equation)
        return self.routine(FALSE)

    def cancel(self, denominator: Term) -> Theorem | None:
        """a·(1/a) = 1, when a is known not to be 0."""
        return next(iter(self.use("inverse", a=denominator)), None)


@cache
def _parts(theorem: Theorem) -> list[Theorem]:
    """A conjunction's parts. Between integers, a < b also gives a + 1 ≤ b."""
    formula = theorem.formula
    if formula.op == "and":
        return [part for half in halves(theorem) for part in _parts(half)]
    if formula.op == "lt" and formula.args[0].sort == formula.args[1].sort == INT:
        return [theorem, instance(axiom("discrete"), theorem, m=formula.args[0], n=formula.args[1])]
    return [theorem]


@cache
def _summands(term: Term) -> list[Term]:
    if term.op in ("add", "neg"):
        return [summand for arg in term.args for summand in _summands(arg)]
    return [] if term.op in ("num", "var") else [term]
