"""Comparing sums over the same range term by term."""

from collections.abc import Callable, Iterator
from functools import reduce
from operator import add
from typing import NamedTuple

from proofcheck.kernel.rules import Theorem, generalise
from proofcheck.kernel.terms import ONE, ZERO, Term, shape

from .algebra import head
from .logic import RELATIONS, consequences, discharged, instance, slack, unfold
from .scope import Scope

LAWS = {"eq": "sum_equal", "le": "sum_order", "lt": "sum_strict"}


class Comparison(NamedTuple):
    """The sums of a goal over one range: the k-th term of each side."""

    k: Term
    low: Term
    high: Term
    sides: tuple[Term, ...]
    scope: Scope  # in which k is an index of the range

    def totals(self) -> list[Term]:
        return [Term("sum", self.low, self.high, Term("lambda", self.k, side)) for side in self.sides]

    def spreading(self, goal: Term) -> "Comparison":
        """With an equal share, for each index, of all else in the goal."""
        left, right = self.totals()
        rest, count = map(
            self.scope.algebra.normal, (slack(goal) - (right - left), self.high - self.low + ONE)
        )
        share = rest.term() * Term("inv", count.term())
        if count.term().op == "var":  # cancel it where that can be seen
            other, *multiples = rest.coefficients(count.atoms()[0])
            share = multiples[0].term() if len(multiples) == 1 and not other else share
        return self._replace(sides=(self.sides[0], self.sides[1] + share))

    def summed(self, each: Theorem, outer: Scope) -> list[Theorem]:
        """From a relation at k, the same of the sums. A strict one needs a range that is not empty."""
        if not (law := outer.algebra.law(LAWS[each.formula.op])):
            return []
        every = generalise(self.k, discharged([self.low <= self.k, self.k <= self.high], each))
        f, g = (Term("lambda", self.k, side) for side in each.formula.args)
        return list(
            consequences(instance(law, every, f=f, g=g, m=self.low, n=self.high), lambda k: k, outer.routine)
        )


def comparisons(goal: Term, scope: Scope) -> tuple[list[Comparison], list[Term]]:
    """One for each range of the goal's sums, and the definitions that were opened to find those."""
    opened: list[Term] = []
    groups: dict[tuple[Term, ...], list[tuple[int, Callable[[Term], Term], Term]]] = {}
    for side, term in enumerate(goal.args if goal.op in RELATIONS else ()):
        for weighted, total in _sums(term, opened):
            limits = tuple(shape(scope.algebra.normal(limit).term()) for limit in total.args[:2])
            groups.setdefault(limits, []).append((side, weighted, total))
    found = []
    for members in groups.values():
        low, high, first = members[0][2].args
        k, inner = scope.ranging(first.args[0], low, high, goal)
        sides = (
            [weighted(total.args[2](k)) for s, weighted, total in members if s == side] for side in (0, 1)
        )
        left, right = (reduce(add, terms) if terms else ZERO for terms in sides)
        found.append(Comparison(k, low, high, (left, right), inner))
    return found, opened


def _sums(term: Term, opened: list[Term]) -> Iterator[tuple[Callable[[Term], Term], Term]]:
    """The sums in which a term is linear, each with a function that applies its coefficient."""
    if term.op == "sum":
        yield lambda summand: summand, term
    elif head(term).op == "def":
        if sums := list(_sums(unfold(term).formula.args[1], opened)):
            opened.append(head(term))
        yield from sums
    elif term.op == "add":
        for arg in term.args:
            yield from _sums(arg, opened)
    elif term.op in ("mul", "neg"):
        found = [(n, sums) for n, arg in enumerate(term.args) if (sums := list(_sums(arg, opened)))]
        for n, sums in found if len(found) == 1 else []:
            for inner, total in sums:
                yield _within(term, n, inner), total


def _within(term: Term, n: int, inner: Callable[[Term], Term]) -> Callable[[Term], Term]:
    return lambda summand: Term(term.op, *term.args[:n], inner(summand), *term.args[n + 1 :])
