"""Many runs in floats. No optimiser is written here: they follow the rules of the system."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial, reduce
from itertools import product
from math import ceil, inf
from typing import Any

import numpy as np

from proofcheck.amsgrad import setting
from proofcheck.kernel.terms import INT, POINT, REAL, Term
from proofcheck.runs.recurrences import Map, Unsupported
from proofcheck.runs.rules import COORDINATE, ROUND, Rule, arity
from proofcheck.runs.system import SIZES

from .arrays import OPERATIONS, Array, Scope, TooLarge, integers
from .problem import Problem
from .space import NUMBER, Genes

SWEPT = 32  # the longest run whose equations are solved by repeating them until nothing changes
FIRST = np.ones(1, int)


def can_follow(problem: Problem) -> bool:
    """Whether all is numbers and tables of them, and no integer parameter sets the length of a run."""
    system = problem.system
    return (
        not any(rule.others for rules in system.equations.values() for rule in rules)
        and all(arity(symbol) in (0, 1, 2, None) for symbol in system.symbols)
        and not any(rule.reads for size in SIZES for rule in system.equations.get(size, []))
    )


class Runs:
    """A table has a row for each round from 0, then coordinates, then runs. It is filled when first read."""

    def __init__(self, problem: Problem, genes: Genes, kept: dict[Any, Any]) -> None:
        self.problem, self.system, self.genes = problem, problem.system, genes
        self.T, self.d = genes.shape.T, genes.shape.d
        self.tables: dict[Term, Array] = {}
        self.scope = Scope(self._symbol, range(self.T + 2), kept)
        self._grids: dict[int, Scope] = {}
        self._found: dict[Rule, list[tuple[Array, Array]]] = {}
        self._coordinates = [self.scope.once(integers, i, i, 0) for i in range(1, self.d + 1)]

    def meet(self) -> Array:
        """Which runs meet the bounds and the conditions."""
        met = np.ones(self.genes.count, bool)
        for rule in self.problem.checked:
            own = self.table(rule.symbol) if rule.indices else self.scope(rule.symbol)
            for applies, value in self._instances(rule):
                holds = OPERATIONS[rule.op](own, value) | ~applies
                met &= holds.all(axis=tuple(range(holds.ndim - 1)))
        for condition in self.system.conditions:
            met &= self.scope(condition.formula)
        return met

    def factor(self, name: str) -> Any:
        if name not in self.problem.loose:
            return 1
        return self.genes.short(self.genes.between((name, "factor"), NUMBER))

    def _symbol(self, symbol: Term) -> Any:
        if symbol in SIZES:
            return self.scope.once(integers, *[self.T if symbol is setting.T else self.d] * 2, 0)
        if symbol.sort in (INT, REAL):
            return self._number(symbol)
        if symbol.sort == (INT, POINT):
            return lambda t: partial(self._entry, symbol, t)
        if arity(symbol):
            return partial(self._entry, symbol)
        if (slope := self.problem.slopes.get(symbol)) is not None:
            value = self.scope(self.system.names[slope]) if slope else lambda *at: 1
            return lambda *args: (value(*args[:-1]) if callable(value) else value) * args[-1]
        return {
            setting.coord: lambda p, i: p(i),
            setting.mix: lambda p, p2, theta: lambda i: p(i) + theta * (p2(i) - p(i)),
            setting.F: self._contains,
            setting.ell: lambda t, p: self.factor("ell") * self._dot(partial(self._entry, setting.g, t), p),
        }[symbol]

    def _dot(self, a: Callable[[Array], Array], b: Callable[[Array], Array]) -> Any:
        return reduce(np.add, [a(i) * b(i) for i in self._coordinates])

    def _contains(self, p: Callable[[Array], Array]) -> Any:
        low, high = (0, 1) if self.genes.shape.simplex else (-self.genes.radius, self.genes.radius)
        inside = [(low <= p(i)) & (p(i) <= high) for i in self._coordinates]
        return reduce(np.logical_and, inside)

    def _entry(self, symbol: Term, t: Array, i: Array = FIRST) -> Array:
        table = self.table(symbol)
        place, inside = self.scope.once(_place, t, i, *table.shape[:2])
        return table[place] if inside is None else table[place] * inside  # type: ignore[no-any-return]

    # What the rules say

    def _grid(self, rule: Rule) -> Scope:
        if not rule.indices:
            return self.scope
        if (width := self._width(rule.symbol)) not in self._grids:
            self._grids[width] = self.scope.axis(COORDINATE, 1, width).axis(ROUND, 0, len(self.genes.t) - 1)
        return self._grids[width]

    def _width(self, symbol: Term) -> int:
        return self.d if arity(symbol) == 2 else 1

    def _applies(self, rule: Rule, scope: Scope) -> Array:
        return scope(self.problem.guard(rule))  # type: ignore[no-any-return]

    def _instances(self, rule: Rule) -> list[tuple[Array, Array]]:
        """Where the rule applies, and its value, with a leading axis for each other integer in it."""
        if rule in self._found:
            return self._found[rule]
        scope, points = self._grid(rule), [v for v in rule.others if v.sort != INT]
        for n, index in enumerate(rule.others):
            scope = scope.ranging(index, rule.guards, rule.others[n:]) if index.sort == INT else scope
        corners = product(self._corners, repeat=len(points))
        inners = [scope.binding(zip(points, chosen, strict=True)) for chosen in corners]
        return self._found.setdefault(rule, [(self._applies(rule, at), at(rule.value)) for at in inners])

    @cached_property
    def _corners(self) -> list[Callable[[Array], Array]]:
        if self.genes.shape.simplex:
            return [lambda i: 1.0 * (i == 1), lambda i: 1.0 * (i == 2)]
        return [lambda i: -self.genes.radius, lambda i: self.genes.radius]

    def _limit(self, symbol: Term, sign: int) -> Array | None:
        """The tightest of the bounds from below (1) or above (−1) that do not read the symbol itself."""
        ops, found = ("ge", "gt") if sign > 0 else ("le", "lt"), []
        for rule in self.system.bounds.get(symbol, []):
            for applies, value in (
                self._instances(rule) if rule.op in ops and symbol not in rule.reads else ()
            ):
                limit = float(sign) * value if applies.all() else np.where(applies, sign * value, -np.inf)
                depth = 3 if rule.indices else 1
                others = tuple(range(limit.ndim - depth))
                found.append(limit.max(axis=others, initial=-np.inf) if others else limit)
        return sign * reduce(np.maximum, found) if found else None

    def _number(self, symbol: Term) -> Array:
        for rule in self.system.equations.get(symbol, []):
            return self.scope(rule.value)  # type: ignore[no-any-return]
        low, high = self._limit(symbol, 1), self._limit(symbol, -1)
        ops = {rule.op for rule in self.system.bounds.get(symbol, [])}
        if symbol.sort == INT:  # a limit that differs from run to run is left to `meet`
            least = ceil(low.item()) + ("gt" in ops) if low is not None and low.size == 1 else 1
            most = high.item() - ("lt" in ops) if high is not None and high.size == 1 else inf
            return np.array([int(min(least + round(self.T**self.genes.shape.stretch) - 1, most))])
        if low is not None and symbol in self.problem.tight:
            return low
        return self.genes.number(symbol.name, low, high, ("gt" not in ops, "lt" not in ops))

    # Tables

    def table(self, symbol: Term) -> Array:
        if symbol not in self.tables:
            rules = self.system.equations.get(symbol, [])
            circle = self.problem.circle(symbol)
            with suppress(Unsupported):
                if len(circle) == 1:
                    return self.tables.setdefault(symbol, self._follow(symbol, rules))
            self._sweep(circle)
        return self.tables[symbol]

    def free(self, symbol: Term) -> Array:
        """The entries that the genes give. They are 0 in round 0."""
        genes, name, width = self.genes, symbol.name, self._width(symbol)
        table = np.zeros((len(genes.t), width, genes.count))
        low, high = self._limit(symbol, 1), self._limit(symbol, -1)
        if symbol is setting.u:
            table[1 : self.d + 1, 0] = self._best_comparator() * self.factor("u")
        elif symbol.sort == POINT:
            table[1 : self.d + 1, 0] = genes.points(name, 1)[0]
        elif symbol.sort == (INT, POINT):
            period = 0 if self.system.is_free(symbol) else 1
            table[1:] = genes.spread(genes.points(name, period, self.factor(name)), genes.t[1:] - 1)
        elif not self.system.is_free(symbol):
            table[1:] = genes.short(genes.between(name, NUMBER)) if self.problem.starts_freely(symbol) else 0
        elif symbol is setting.g or (low is None and high is None):
            table[1:] = genes.signed(name, width)[1:]
        else:
            table[1:] = self._schedule(symbol, _filled(low), _filled(high))[1:]
            return table
        return table if low is None and high is None else np.clip(table, low, high)

    def _schedule(self, symbol: Term, low: Any, high: Any) -> Array:
        """A sequence within its limits. One that a hypothesis compares with its own past is monotone."""
        genes, own = self.genes, [rule for rule in self.system.bounds[symbol] if symbol in rule.reads]
        trend = next((1 if rule.op in ("ge", "gt") else -1 for rule in own), 0)
        pattern, turn = genes.shares(symbol.name, self._width(symbol), trend)
        scale = genes.short(10 ** genes.between((symbol.name, "size"), (-3, 3)))
        low, high = (high - scale if low is None else low), (low + scale if high is None else high)

        def placed(shares: Array) -> Array:
            return np.where(shares == 1, high, genes.short(low + shares * (high - low)))

        if max(low.ndim, high.ndim) < 3:  # the same in every round, so only the pattern needs rounding
            return genes.spread(placed(pattern), turn)
        return placed(genes.spread(pattern, turn))

    def _best_comparator(self) -> Array:
        total, radius = self.table(setting.g)[1 : self.T + 1].sum(axis=0), self.genes.radius
        if self.genes.shape.simplex:
            return np.asarray(np.arange(self.d)[:, None] == total.argmin(axis=0), float)
        return np.where(total < 0, radius, -radius)

    def _apply(self, rule: Rule, table: Array) -> Array:
        scope = self._grid(rule)
        value = scope(rule.value)
        if rule.weight is not None and self.genes.shape.simplex:  # the segment from (0, 1) to (1, 0)
            y, q = np.broadcast_arrays(value, scope(rule.weight), table)[:2]
            pull = (q[:, 0] * y[:, 0] + q[:, 1] * (1 - y[:, 1])) * OPERATIONS["inv"](q.sum(axis=1))
            first = np.where(
                q.any(axis=1), np.clip(pull, 0, 1), 1
            )  # any point would do; this is the exact one
            value = np.stack([first, 1 - first], axis=1)
        elif rule.weight is not None:
            value = np.clip(value, -self.genes.radius, self.genes.radius)
        return np.where(self._applies(rule, scope), value, table)

    def _follow(self, symbol: Term, rules: list[Rule]) -> Array:
        """The table in one pass, if it has at most one recurrence and that is of the quick form."""
        table, own = self.free(symbol), [rule for rule in rules if symbol in rule.reads]
        for rule in rules:
            table = table if rule in own else self._apply(rule, table)
        for rule in own:
            projects = rule.weight is not None
            if own[1:] or symbol in self.problem.guard(rule).free or (projects and self.genes.shape.simplex):
                raise Unsupported
            scope = self._grid(rule)
            first, end = self.scope.once(_span, self._applies(rule, scope), len(table))
            step = Map.read(*self.problem.recurrence(rule), symbol, scope)[first:end]
            if projects:
                step = step.then(Map(floor=-self.genes.radius, ceiling=self.genes.radius))
            table[first - 1 : end] = step.scan(table[first - 1 : first], end - first)
        return table

    def _sweep(self, circle: list[Term]) -> None:
        """Each sweep gets at least one more entry right, since each entry depends only on earlier ones."""
        if self.T > SWEPT:
            raise TooLarge
        self.tables |= {s: np.zeros((len(self.genes.t), self._width(s), self.genes.count)) for s in circle}
        self.tables |= {symbol: self.free(symbol) for symbol in circle}
        for _ in range(len(circle) * len(self.genes.t)):
            before = dict(self.tables)
            for symbol in circle:
                for rule in self.system.equations.get(symbol, []):
                    self.tables[symbol] = self._apply(rule, self.tables[symbol])
                    for term in [term for term in self.scope.known if symbol in term.free]:
                        del self.scope.known[term]
            if all(np.array_equal(before[symbol], self.tables[symbol]) for symbol in circle):
                break


def _place(t: Array, i: Array, rows: int, width: int) -> tuple[Any, Array | None]:
    """Where a table has these entries, and which of them it has if not all. A view costs less than a copy."""
    inside = (0 <= t) & (t < rows) & (1 <= i) & (i <= width)
    if not inside.all():
        return ((t * inside)[..., 0], ((i - 1) * inside)[..., 0]), inside
    if (
        width == 1
        and t.size == len(t) > 1
        and t.ndim >= i.ndim
        and i.size == 1
        and (np.diff(t.ravel()) == 1).all()
    ):
        return (slice(t.min(), t.max() + 1), 0, *[None] * (t.ndim - 2)), None
    return (t[..., 0], i[..., 0] - 1), None


def _span(applies: Array, count: int) -> tuple[int, int]:
    """The first row to which a recurrence applies, and the end of those rows."""
    rows = np.flatnonzero(np.broadcast_to(applies, (count, *np.atleast_2d(applies).shape[-2:])).all((1, 2)))
    if len(rows) and (not rows[0] or rows[-1] - rows[0] >= len(rows)):
        raise Unsupported
    return (int(rows[0]), int(rows[-1]) + 1) if len(rows) else (1, 1)


def _filled(limit: Array | None) -> Any:
    """A limit that is the same in every round where it applies, as a single row."""
    if limit is None:
        return None
    finite = np.isfinite(limit)
    least, most = (
        f(limit, axis=0, where=finite, initial=z) if limit.ndim == 3 else limit
        for f, z in ((np.min, np.inf), (np.max, -np.inf))
    )
    return least if np.array_equal(least, most) else np.where(finite, limit, 0)
