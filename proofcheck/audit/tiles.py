"""An optimiser's own equations, evaluated on tiles of the log: some rounds of some coordinates.

On a box the coordinates do not interact, so each block of them passes through the rounds on its own, and
only the last round of each recurrence is carried from one tile to the next.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from operator import add, mul
from typing import Any, TypeVar

import numpy as np

from proofcheck.amsgrad.setting import T, coord, d, i, t, x
from proofcheck.kernel.terms import INT, ONE, Term, num, summation
from proofcheck.runs.recurrences import Unsupported
from proofcheck.runs.rules import constant, entry
from proofcheck.runs.system import System
from proofcheck.statements.walks import parts
from proofcheck.workers import CORES

from .balls import Ball, BallMap, Fine
from .log import Log
from .progress import watch

Result = TypeVar("Result")

ENTRIES = 2**15  # in a tile, so that its arrays stay in the processor's cache
WIDTH = 2**10  # of a tile, unless the log is too short to fill one


class Equations:
    """Terms in the round t and the coordinate i alone, with definitions and closed forms written out."""

    def __init__(self, system: System) -> None:
        self.system = system
        self.rules: dict[Term, list[Term]] = {}  # the new entry in round 1, and in any later round
        self.initial: dict[Term, Term] = {}
        self.maxima: dict[Term, Term] = {}  # the numbers that are the largest of a term over the rounds
        for symbol, rules in system.equations.items():
            if symbol is x or rules[1:]:
                lead = int(symbol is x)
                at = {rule.span(rule.indices[0]): rule for rule in rules}
                found = [next(r for (low, high), r in at.items() if low <= n + lead <= high) for n in (1, 2)]
                self.rules[symbol] = [self.flat(r.value, r.indices, (t + num(lead), i)) for r in found]
                self.initial[symbol] = self.flat(at[0, 0].value) if (0, 0) in at else num(0)

    def flat(self, term: Term, variables: tuple[Term, ...] = (T,), values: tuple[Term, ...] = (t,)) -> Term:
        """By default T becomes t, so that the term has a value for each beginning of the run."""
        bound, op, args = dict(zip(variables, values, strict=True)), term.op, term.args
        if op in ("var", "num"):
            return bound.get(term, term)
        if op == "def":
            return self.flat(args[0], variables, values)
        if op == "sum":
            low, high = (self.flat(end, variables, values) for end in args[:2])
            index, body = args[2].args
            outer = {v for v in body.free - {index} if t in bound.get(v, ONE).free}
            if (low, high) != (ONE, d) and (low not in (ONE, num(2)) or high is not t or outer):
                raise Unsupported
            inner = i if high is d else t
            return summation(inner, low, high, self.flat(body, (*variables, index), (*values, inner)))
        rest = tuple(self.flat(arg, variables, values) for arg in args[op == "app" :])
        if op == "app":
            head = args[0]
            if head.op == "def":
                *own, body = head.args[0].args
                return self.flat(body, (*variables, *own), (*values, *rest))
            if head is not x and len(rules := self.system.equations.get(head, [])) == 1:
                return self.flat(rules[0].value, rules[0].indices, rest)
            return head(*rest)
        if op == "mul":  # the factors that vary least are multiplied first
            factors = [f for factor in rest for f in (factor.args if factor.op == "mul" else [factor])]
            return reduce(mul, sorted(factors, key=lambda factor: (i in factor.free, t in factor.free)))
        term = Term(op, *rest, value=term.value)
        if term.sort == INT and t in term.free and (lag := constant(term - t)) is not None:
            return t + num(lag) if lag else t
        return term


@dataclass
class Arithmetic:
    """One kind of ball, and the values of the symbols that no equation gives."""

    kind: type[Ball]
    equations: Equations
    known: dict[Term, Ball]  # the numbers; it gathers the terms that are made of them alone
    tables: Mapping[Term, Log]  # by round, repeated if short. That of x has the start
    box: tuple[Log, Log] | None = None
    blur: Callable[[Term, Ball], Ball] = lambda symbol, ball: ball  # widens what is read from a table


@dataclass
class Tile:
    arithmetic: Arithmetic
    rounds: range
    columns: slice
    carried: dict[Term, Ball]  # from the tile before, and for the next
    values: dict[Term, Ball] = field(default_factory=dict)

    @cached_property
    def shape(self) -> tuple[int, int]:
        return len(self.rounds), self.columns.stop - self.columns.start

    def __call__(self, term: Term) -> Ball:
        fixed = term.free.isdisjoint((t, i, *self.arithmetic.equations.maxima)) and term.op != "sum"
        values = self.arithmetic.known if fixed and not term.height else self.values
        if term not in values:
            values[term] = self._value(term)
        return values[term]

    def _value(self, term: Term) -> Ball:
        op, args, kind = term.op, term.args, self.arithmetic.kind
        if op == "num":
            return kind.near(1) if term is ONE else kind.of(Log.of("", [[str(term.value)]]))
        if term is t:
            return kind.near(np.arange(self.rounds.start, self.rounds.stop)[:, None])
        if term in self.arithmetic.equations.maxima:
            return self._scan(term, BallMap(floor=self(self.arithmetic.equations.maxima[term])))[1:]
        if op == "app" and (found := entry(term)):
            return self._entry(term, *found)
        if op in ("add", "mul"):
            return reduce(add if op == "add" else mul, map(self, args))
        if op == "pow":
            return self(args[0]) ** term.value  # type: ignore[no-any-return]
        if op == "power" and args[0].free.isdisjoint((t, i)):
            lag = _lag(args[1])
            first, count = (args[1].value, 1) if lag is None else (self.rounds[0] + lag, len(self.rounds))
            return self(args[0]).powers(int(first), count)
        if op == "sum":
            low, (index, body) = args[0], args[2].args
            if index is i:
                return self(body).total(self.shape[1])
            begun = self.rounds[0] >= low.value
            return self._scan(term, BallMap(shift=self(body)))[1:] if begun else kind.near(0)
        if op not in _METHODS:
            raise Unsupported
        return getattr(self(args[0]), _METHODS[op])(*map(self, args[1:]))  # type: ignore[no-any-return]

    def _entry(self, term: Term, symbol: Term, at: tuple[Term, ...]) -> Ball:
        if at == (i,):  # a coordinate of a point
            return self.read(self.arithmetic.tables[symbol])
        if at[0] is ONE:
            if self.rounds[0] == 1:
                self.carried[term] = self._row(symbol, 0)
            return self.carried[term]
        if (lag := _lag(at[0])) is None:
            raise Unsupported
        return self._row(symbol, lag)

    def _row(self, symbol: Term, lag: int) -> Ball:
        if symbol not in self.arithmetic.equations.rules:
            return self.arithmetic.blur(symbol, self.read(self.arithmetic.tables[symbol], lag))
        if (lag := lag - (symbol is x)) not in (-1, 0):
            raise Unsupported
        return self.series(symbol)[1:] if lag == 0 else self.series(symbol)[:-1]

    def read(self, log: Log, lag: int = 0) -> Ball:
        (height, width), first = log.floats.shape, self.rounds[0] - 1 + lag
        rows: Any = slice(first, first + len(self.rounds))
        if rows.start < 0 or rows.stop > height:
            rows = np.arange(rows.start, rows.stop) % height if height > 1 else slice(1)
        return self.arithmetic.kind.of(log[rows, self.columns if width > 1 else slice(1)])

    def series(self, symbol: Term) -> Ball:
        """The symbol before the first of these rounds, and after each."""
        if symbol not in self.values:
            if symbol not in self.carried:
                initial, tables = self.arithmetic.equations.initial, self.arithmetic.tables
                self.carried[symbol] = self.read(tables[x]) if symbol is x else self(initial[symbol])
            step, kind = self.step(symbol), self.arithmetic.kind
            if symbol is x and (box := self.arithmetic.box):
                step = BallMap(step.scale, step.shift, *map(self.read, box))
            if symbol is not x and kind is not Fine and (step.scale or step.shift):
                # A user's optimiser takes the rounds one by one, and so rounds more often than a scan.
                step = replace(step, scale=(step.scale or kind.near(1)).wider(2 * kind.unit))
            self.values[symbol] = self._scan(symbol, step)
        return self.values[symbol]

    def step(self, symbol: Term) -> BallMap:
        """The symbol's rule, as a function of its entry before."""
        previous = coord(x(t), i) if symbol is x else symbol(t + num(-1), i)
        rule = self.arithmetic.equations.rules[symbol][self.rounds[0] > 1]
        return BallMap.read(rule, previous, symbol, self)

    def _scan(self, key: Term, step: BallMap) -> Ball:
        series: Ball = step.scan(self.carried.get(key) or self(num(0)), len(self.rounds))
        self.carried[key] = series[-1:].each(np.copy)
        return series


_METHODS = {"neg": "__neg__", "abs": "__abs__", "inv": "inv", "sqrt": "sqrt", "log": "log", "max": "max"}


def _lag(index: Term) -> int | None:
    """k, if the index is t + k."""
    return 0 if index is t else int(index.args[1].value) if index.args[:1] == (t,) else None


def sums(terms: list[Term], index: Term) -> list[Term]:
    """Those of their subterms that are sums over this index."""
    return [part for part in parts(*terms) if part.op == "sum" and part.args[2].args[0] is index]


def sweep(
    shape: tuple[int, int], job: Callable[[range, slice, dict[Any, Any]], Result], title: str
) -> Iterator[tuple[range, list[Result]]]:
    """Do a job on each tile, on all cores, and give its results for one span of rounds after another.

    The job gets the rounds, the columns, and a place for what it carries to the next rounds of those columns.
    Round 1 is a span of its own, since formulas often set it apart.
    """
    height, breadth = shape
    width = max(
        min(-(-breadth // CORES), max(WIDTH, ENTRIES // height)), min(breadth, ENTRIES // 4 // height)
    )
    blocks = [(slice(c, min(c + width, breadth)), dict[Any, Any]()) for c in range(0, breadth, width)]
    length = ENTRIES // width
    spans = [range(n, min(n + length, height + 1)) for n in range(2, height + 1, length)]
    stages = [[range(1, 2), *spans[:1]], *([span] for span in spans[1:])]

    @np.errstate(all="ignore")
    def work(stage: list[range], columns: slice, carried: dict[Any, Any]) -> list[Result]:
        results = [job(rounds, columns, carried) for rounds in stage]
        if stage is stages[-1]:
            carried.clear()
        return results

    pool = ThreadPoolExecutor(CORES)
    try:
        pending = [pool.submit(work, stages[0], *block) for block in blocks]
        for n, stage in enumerate(watch(stages, title), 1):
            done = [future.result() for future in watch(pending, "coordinates")]
            pending = [
                pool.submit(work, following, *block) for following in stages[n : n + 1] for block in blocks
            ]
            yield from zip(stage, map(list, zip(*done, strict=True)), strict=True)
    finally:
        pool.shutdown(cancel_futures=True)
