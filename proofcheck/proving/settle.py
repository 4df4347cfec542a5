"""Settling one relation from facts already in hand: the methods, from the cheapest to the dearest."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from math import inf

from proofcheck.kernel.rules import Theorem, discharge
from proofcheck.kernel.terms import FALSE, ZERO, Term

from .effort import GUESS
from .known import is_strict
from .logic import RELATIONS, assume, axiom, instance, is_disequation, slack
from .polynomial import ATOMS
from .scope import Scope
from .search import search
from .squares import squares

MOST_SPLITS = 3
MOST_MONOMIALS = 500  # the search for a longer step would not end soon


class _Stuck(Exception):
    pass


def settle(goal: Term, cited: list[Theorem], scope: Scope, splits: int = MOST_SPLITS) -> Theorem | None:
    if theorem := scope.routine(goal):
        return theorem
    if goal.op in RELATIONS and len(scope.algebra.normal(slack(goal))) > MOST_MONOMIALS:
        return None
    maxima = _maxima([goal, *(fact.formula for fact in cited if fact.formula.op == "eq")], scope)
    condition = next(_open_questions(goal, maxima, scope), None) if splits else None
    if condition is None:
        return _without_cases(goal, cited, scope, splits)

    def branch(case: Scope) -> Theorem:
        if found := settle(goal, cited, case, splits - 1):
            return found
        raise _Stuck

    with scope.effort.limited(GUESS if maxima else inf):  # no search bounds a maximum from above
        if goal.op in RELATIONS and (theorem := search(goal, cited, scope)):
            return theorem
    with suppress(_Stuck):
        return split(condition, goal, scope, branch)
    return _without_cases(goal, cited, scope, 0) if splits == MOST_SPLITS else None


def _without_cases(goal: Term, cited: list[Theorem], scope: Scope, splits: int) -> Theorem | None:
    if goal.op in RELATIONS and (theorem := search(goal, cited, scope)):
        return theorem
    if absurd := scope.contradiction():
        return instance(axiom("absurd"), absurd, P=goal)
    if goal.op == "eq":
        a, b = goal.args
        below = settle(a <= b, cited, scope, splits)
        above = below and settle(b <= a, cited, scope, splits)
        return instance(axiom("antisymmetry"), below, above, a=a, b=b) if below and above else None
    if goal.op not in RELATIONS or goal is FALSE:
        return None
    found = list(squares(goal, scope))
    return (search(goal, cited + found, scope) if found else None) or _by_contradiction(goal, cited, scope)


def _maxima(formulas: list[Term], scope: Scope) -> list[Term]:
    """Those of these relations, and those inside them, as in a clip."""
    atoms = (ATOMS[a] for f in formulas if f.op in RELATIONS for a in scope.algebra.normal(slack(f)).atoms())
    return [
        m for atom in atoms if atom.op == "max" for m in [*_maxima([Term("le", *atom.args)], scope), atom]
    ]


def _open_questions(goal: Term, maxima: list[Term], scope: Scope) -> Iterator[Term]:
    """Splits that would say more: which way a ≠ b goes, and which value a max or the goal's |a| takes."""
    for fact in scope.facts:
        if is_disequation(fact.formula) and not is_strict(scope.sign(slack(fact.formula.args[0]))):
            yield fact.formula.args[0]
    atoms = [ATOMS[a] for a in scope.algebra.normal(slack(goal)).atoms()] if goal.op in RELATIONS else []
    for atom in [*(atom for atom in atoms if atom.op in ("abs", "max")), *maxima]:
        a, b = (*atom.args, ZERO)[:2]
        if not (scope.routine(a <= b) or scope.routine(b <= a)):
            yield b <= a


def _by_contradiction(goal: Term, cited: list[Theorem], scope: Scope) -> Theorem | None:
    a, b = goal.args
    negation = b < a if goal.op == "le" else b <= a
    if not (absurd := search(FALSE, [*cited, assume(negation)], scope.assuming(negation))):
        return None
    branches = [discharge(goal, assume(goal)), discharge(negation, instance(axiom("absurd"), absurd, P=goal))]
    if goal.op == "lt":
        a, b, branches = b, a, branches[::-1]
    return instance(axiom("cases"), *branches, P=goal, a=a, b=b)


def split(condition: Term, goal: Term, scope: Scope, then: Callable[[Scope], Theorem]) -> Theorem:
    """Prove the goal by `then` on each side of the condition, leaving out a side that cannot occur."""
    a, b = condition.args
    if condition.op == "lt":
        return split(b <= a, goal, scope, then)
    if condition.op == "eq":

        def settled(case: Scope) -> Theorem:
            return then(case.knowing(filter(None, [case.routine(condition)])))

        return split(a <= b, goal, scope, lambda case: split(b <= a, goal, case, settled))
    if known := scope.routine(a <= b) or scope.routine(b < a):
        return then(scope.knowing([known]))
    branches = [discharge(side, then(scope.assuming(side))) for side in (a <= b, b < a)]
    return instance(axiom("cases"), *branches, P=goal, a=a, b=b)
