"""A model gives the free symbols their values, and so gives every term one.

Each term is first computed on balls alone, which is fast and keeps no history. Its exact twin runs only where
the balls cannot decide. The two share the values of definitions and the partial sums.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any

from flint import arb

from proofcheck.exact.real import ZERO, Number, Real, deferred, real
from proofcheck.exact.translate import BUILTINS, Need, Variables, translate, varying
from proofcheck.kernel.terms import BASE, BOOL, INT, POINT, REAL, Sort, Term

Values = dict[Term, Any]
Extremes = Callable[[Values], Iterable[Any] | None]  # None where there are none

FRACTIONS = ("1/3", "99/100")


class Unmet(Exception):
    """A model that draws its values as they are read has found none that meets the hypothesis named."""


class Model:
    """Values for symbols, by name: an int, a `Real`, a point (anything hashable), or a function of those.

    `horizon` names an integer, such as the number of rounds, for whose smaller values a statement is
    decided too. The other arguments say where a variable is sampled if its range is not finite:
    integers in `window`; reals at their bounds and at these `fractions` of the way between;
    anything else at `samples[sort]`. A statement about all pairs s ≤ t costs quadratic time,
    unless `reach` is given: then only that many values at each end of the inner range are tried.
    """

    def __init__(
        self,
        values: Mapping[str, Any],
        *,
        horizon: str | None = None,
        window: range = range(-2, 5),
        fractions: Sequence[Number] = FRACTIONS,
        samples: Mapping[Any, Sequence[Any]] | None = None,
        reach: int | None = None,
    ) -> None:
        self.values = dict(values)
        self.reach = reach
        self.horizon = horizon
        self.window = window
        self.fractions = [real(f) for f in fractions]
        self.samples = {BOOL: [False, True], **(samples or {})}
        self.sorts: dict[str, Sort] = {}  # of the functions among the values, where they are known
        self.affine = frozenset[str]()  # the functions that are affine in their real or point argument
        self.truths: dict[Term, bool] = {}  # of the hypotheses decided so far
        self.ranges: dict[object, Any] = {}  # the readers of bounds, which many claims share
        self._namespace: dict[str, Any] = dict(BUILTINS)
        self._shared: dict[tuple[Term, Variables], Any] = {}

    def sample(self, variable: Term, bound: Values) -> Iterable[Any]:
        """Where to try a variable that is not a number, given the variables bound so far."""
        if variable.sort not in self.samples:
            raise LookupError(f"{variable.name} has no value, and its sort {variable.sort} has no samples")
        return self.samples[variable.sort]

    def extremes(self, variable: Term, conditions: Sequence[Term], claim: Term) -> Extremes | None:
        """A few points that decide the claim for all that meet the conditions, if the model knows such."""
        return None

    def watch(self, variable: Term, values: Iterable[Any]) -> Iterable[Any]:
        """Each loop over a variable's values passes through here, so that it can show its progress."""
        return values

    def evident_ties(self, relation: Term) -> Callable[[Values], bool]:
        """A test that is true only where the model knows, with no algebra, that both sides are equal."""
        return lambda bound: False

    def interprets(self, variable: Term) -> bool:
        """Whether the symbol has a value. A number does not stand for a function of the same name."""
        name, sort = variable.value
        value = self.values.get(name)
        if sort in (INT, REAL):
            return isinstance(value, int if sort == INT else Real)
        if value is None or self.sorts.get(name, sort) != sort:
            return False
        return (
            not (callable(value) or isinstance(value, int | Real))
            if sort == POINT
            else sort == BOOL or callable(value)
        )

    def value(self, term: Term, **values: Any) -> Real:
        """The exact value of a term, perhaps with other values for some variables, such as t=3."""
        parameters, args = arguments(term, values)
        return real(self.function(term, parameters)(*args))

    def function(self, term: Term, parameters: Variables, balls: bool = False, sort: object = REAL) -> Any:
        code, needs = translate(term, parameters, balls, sort)
        for name, need in needs.items():
            if name not in self._namespace:
                self._namespace[name] = self._supply(need)
        return eval(code, self._namespace)

    def _supply(self, need: Need) -> Any:
        term, variables, balls = need
        if term.op == "var":
            if not self.interprets(term):
                raise LookupError(f"{term.name} has no value of sort {term.sort} in this model")
            return self.values[term.name]
        if term.op == "num":
            return real(term.value).ball if balls else real(term.value)
        if (term, variables) not in self._shared:
            make = self._definition if term.op == "def" else self._series
            self._shared[term, variables] = make(term, variables)
        return self._shared[term, variables][balls]

    def _definition(self, term: Term, variables: Variables) -> tuple[Any, Any]:
        """The definition's exact function and its function on balls, both read from its body."""
        *own, body = term.args[0].args if term.args[0].op == "lambda" else term.args
        parameters = (*own, *variables)
        sort = REAL if body.sort == INT else body.sort
        exact = self.function(body, parameters, False, sort)
        if sort != REAL:
            return exact, exact
        ball = self.function(body, parameters, True)
        worth_keeping = not parameters or (own and body.height)  # a constant, or a sum for each argument
        if not worth_keeping or any(v.sort != INT for v in parameters):
            return exact, ball
        kept = cache(lambda *args: deferred(ball(*args), exact, args))
        return kept, lambda *args: kept(*args).ball

    def _series(self, summand: Term, variables: Variables) -> tuple[Any, Any]:
        """The sums of `summand` from a fixed end to a moving one, each at the cost of one more term."""
        index, body = summand.args
        exact: Callable[..., Real] = self.function(body, (index, *variables))
        ball: Callable[..., arb] = self.function(body, (index, *variables), True)
        kept: dict[tuple[Any, ...], tuple[list[Real], tuple[Any, ...]]] = {}

        def extend(total: Real, k: int, args: tuple[Any, ...]) -> Real:
            return total + exact(k, *args)

        def partial_sum(start: int, end: int, step: int, *args: Any) -> Real:
            sums, _ = kept.setdefault((start, step, *identify(args)), ([ZERO], args))
            count = max(0, (end - start) * step + 1)
            while len(sums) <= count:
                k = start + (len(sums) - 1) * step
                sums.append(deferred(sums[-1].ball + ball(k, *args), extend, (sums[-1], k, args)))
            return sums[count]

        return partial_sum, lambda *args: partial_sum(*args).ball


def arguments(term: Term, values: Mapping[str, Any]) -> tuple[Variables, tuple[Any, ...]]:
    """The term's variables that have these names, and their values."""
    parameters = varying(term, frozenset(v for v in term.free if v.name in values))
    return parameters, tuple(interpret(v, values[v.name]) for v in parameters)


def identify(values: Iterable[Any]) -> list[Any]:
    """Keys for these values, good while they live. A real has no hash: its equality may take work."""
    return [id(x) if type(x) is Real else x for x in values]


def interpret(variable: Term, value: Any) -> Any:
    """A Python value in the form that a model keeps: reals, and the results of real functions, as `Real`."""
    if variable.sort == REAL:
        return real(value)
    if variable.sort not in BASE and variable.sort[-1] == REAL:
        return lambda *args: real(value(*args))
    return value
