"""Inputs drawn to press on a proof: the edges of each range, ties, silence, spikes and adversaries.

Chance finds none of these, so each is constructed. A tape of bytes picks among them. The first choice
is always the plainest, so that a smaller tape is a simpler run.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, cycle, islice, repeat
from math import cos, inf, pi
from random import Random
from typing import Any, NamedTuple, TypeVar

from proofcheck.amsgrad import Box, Domain, Simplex, Space, adversaries, setting
from proofcheck.amsgrad.losses import Move
from proofcheck.amsgrad.vectors import Vector, vector
from proofcheck.exact import ONE, ZERO, Real, real
from proofcheck.exact.model import Unmet as Unmet
from proofcheck.kernel.terms import BOOL, INT, REAL, Term
from proofcheck.printing.text import text

from .derived import Derived, Limit
from .system import SIZES, Obstacle
from .tables import At

Choice = TypeVar("Choice")

COLUMNS = ("free", "steady", "sign-flips", "spikes", "reddi", "zero-prefix", "magnitudes", "scale-ties")
ADVERSARIES = (*COLUMNS, "watcher", "kinks", "lower-bound")
SHAPES = ("constant", "step", "cosine", "warm-up", "decay", "pattern", "idle")


@cache
def _numbers(listed: str) -> Vector:
    return vector(listed.split())


SQUARES = _numbers("0 3/4 99/100 16/25 9/25")  # 1 less each is a square, as ties of a second moment need
SHARES = _numbers("0 1/2 1/4 3/4 9/10 1/10 99/100 999/1000 1/1000 1 1/100 1/3")  # of the way across a range
GAPS = _numbers("0 1 1/2 1/10 30 1/1000 2 1e-8")  # from the one end of a range
SQUEEZES = _numbers("1 1/100 1 1/10")
PLAIN = _numbers("0 1 -1 1/2 2 1/4 1/3 3/4 -2 -1/2 3 9/10")
SIZES_OF = _numbers("1 -1 1/3 -5/2 1000")
GRADIENTS = (*_numbers("0 1 -1 2 -2"), *(real(k) / 6 for k in range(-29, 30, 2)))
QUARTERS = tuple(real(k) / 4 for k in (0, 4, -4, 2, -2, 1, -1, 3, -3, 5, -5))


class Family(NamedTuple):
    adversary: str = "free"
    rounds: tuple[int, int] = (1, 8)
    dimension: int = 3
    edges: bool = True  # whether a number may be moved to the very edge of what the conditions allow


class Tape:
    def __init__(self, data: bytes) -> None:
        self._bytes = chain(data, _endless(data))

    def pick(self, options: Sequence[Choice]) -> Choice:
        return options[next(self._bytes) % len(options)]

    def some(self, options: Sequence[Choice], counts: range) -> list[Choice]:
        return [self.pick(options) for _ in range(self.pick(counts))]

    def rarely(self, times: int) -> bool:
        return self.pick(range(times)) == times - 1


def _endless(seed: bytes) -> Iterator[int]:
    random = Random(seed)
    while True:
        yield from random.randbytes(64)


class Draws:
    """The inputs of one run."""

    def __init__(self, family: Family, tape: Tape, numerals: Sequence[Real], attempt: int) -> None:
        self.family, self.tape, self.pick, self.numerals = family, tape, tape.pick, numerals
        self.largest = 30 + 5 * attempt  # of a parameter that is an integer, since runs grow with it
        self.squeeze = SQUEEZES[attempt % 4]  # conditions that are hard to meet often want small numbers
        self._shapes: dict[tuple[Term, At], Callable[[int], Real]] = {}
        self._moves: list[Move] = []

    # Numbers

    def number(self, run: Derived, symbol: Term, limits: list[Limit]) -> Any:
        """The first of a few draws that meets the conditions on it. Now and then, one that only just does."""
        low, high = _range(limits)
        tests = [(run.model.function(c.formula, (symbol,), False, BOOL), c) for c in run.system.tests(symbol)]
        draws = self._integers if symbol.sort == INT else self._reals
        edge = self.family.edges and bool(tests) and symbol.sort == REAL and self.tape.rarely(8)
        good: Any = None
        bad: Any = None
        source = limits[0].rule.source if limits else ""
        for value in islice(draws(run, symbol, low, high), 12):
            if failed := next((condition for test, condition in tests if not test(value)), None):
                bad, source = value, failed.source
            elif good is None:
                good = value
            if good is not None and (bad is not None or not edge):
                break
        if good is None:
            raise Unmet(source)
        for _ in range(36 if edge and bad is not None else 0):
            middle = (good + bad) / 2
            good, bad = (middle, bad) if all(test(middle) for test, _ in tests) else (good, middle)
        return good

    def _integers(self, run: Derived, symbol: Term, low: Limit | None, high: Limit | None) -> Iterator[int]:
        least, most = _beyond(low, 1) if low else -inf, _beyond(high, -1) if high else inf
        if symbol is setting.d:
            wished: Iterable[int] = range(1, self.family.dimension + 1)
        elif symbol is setting.T:  # long enough for a few of any period
            period = max(
                [0, *(drawn[()] for s, drawn in run.chosen.items() if s.sort == INT and s not in SIZES)]
            )
            first, last = self.family.rounds
            shift = self.pick((1, 2, 0)) * period * (last < 100) + max(least - max(first, 1), 0)
            wished = range(first + int(shift), last + int(shift) + 1)
        else:
            far = [int(z.exact.floor()) + 1 for z in self.numerals if z.exact is not None and 3 < z < 100]
            steps = [0, 1, 1, 0, 1, 2] if low else [1, 0, 2, -1, 3, 4]
            steps += [3, 5, 9, 16] * (self.family.rounds[0] > 8)  # a long run has room for a long period
            first = int(least) if low else 0
            wished = (
                [first + k for k in steps] + far
                if first <= self.largest or not low or not low.rule.reads
                else []
            )
        options = [int(min(max(n, least), most)) for n in wished] if least <= most else []
        while options:
            yield self.pick(options)

    def _reals(self, run: Derived, symbol: Term, low: Limit | None, high: Limit | None) -> Iterator[Real]:
        for _ in range(12):
            share = self.pick(SQUARES if self.family.adversary == "scale-ties" else SHARES) * self.squeeze
            gap = self.pick(GAPS) if not run.system.is_measured(symbol) or self.tape.rarely(4) else ZERO
            if low and high:
                value = _plain(low.value + share * (high.value - low.value), share in (ZERO, ONE))
            elif low:
                value = _plain(low.value + gap, not gap)
            elif high and high.value > ZERO and not self.tape.rarely(8):  # other hypotheses may want it ≥ 0
                value = _plain(share * high.value, share == ONE)
            else:
                value = _plain(high.value - gap, not gap) if high else self.pick([*PLAIN, *self.numerals])
            if _within(value, low, high):
                yield value

    # Sequences

    def entry(self, run: Derived, symbol: Term, at: At, limits: list[Limit]) -> Real:
        """A shape, stretched over the range. Bounds from the sequence's own past then only cut it."""
        low, high = _range([limit for limit in limits if symbol not in limit.rule.reads])
        if symbol not in run.system.bounds or (low and high and low.value < 0) or not (low or high):
            value = self._once(symbol, at[1:], lambda: self._column(run))(at[0])
        else:
            share = self._once(symbol, (*at[1:], 0), lambda: self._shape(run, at[1:]))(at[0])
            if low and high:
                value = low.value + share * (high.value - low.value) if share != 1 else high.value
            else:
                gap = share * self._once(symbol, (0, 0, 0), lambda: _constant(self.pick(GAPS[1:7])))(0)
                value = low.value + gap if low else high.value - gap  # type: ignore[union-attr]
        return self.confined(value, limits)

    def confined(self, value: Real, limits: list[Limit]) -> Real:
        low, high = _range(limits)
        if _within(value, low, high):
            return value
        end, other, way = (low, high, 1) if low and value <= low.value else (high, low, -1)
        assert end
        if end.strict:
            value = end.value + ((other.value - end.value) / 4 if other else real(way) / 4)
        if not _within(value := value if end.strict else end.value, low, high):
            raise Unmet(end.rule.source)
        return value

    def _once(
        self, symbol: Term, key: At, make: Callable[[], Callable[[int], Real]]
    ) -> Callable[[int], Real]:
        if (symbol, key) not in self._shapes:
            self._shapes[symbol, key] = make()
        return self._shapes[symbol, key]

    def _shape(self, run: Derived, rest: At) -> Callable[[int], Real]:
        """A schedule between 0 and 1."""
        name, T, k = self.pick(SHAPES), max(run.T, 2), self.pick((2, 3, 1))
        if name == "step":
            return lambda t: real(2) ** -min((max(t, 1) - 1) // k, 8)
        if name == "cosine":  # in thousandths, down to a floor
            return lambda t: real(round(550 + 450 * cos(pi * (min(max(t, 1), T) - 1) / (T - 1)))) / 1000
        if name == "warm-up":
            return lambda t: real(min(max(t, 1), k + 1)) / (k + 1)
        if name == "decay":
            return lambda t: ONE / max(t, 1)
        if name == "constant":
            return _constant(ONE)
        shares = self.tape.some(_numbers("1 0 1/2 1/4 3/4"), range(2, 5))
        if name == "idle" and rest and run.system.is_spatial:  # 0 until the coordinate's first gradient
            first = cache(lambda t: t > 0 and (first(t - 1) or bool(run.value("g", t, rest[0]))))
            return lambda t: (shares[t % len(shares)] or ONE) if first(min(t, run.T)) else ZERO
        return lambda t: shares[t % len(shares)]

    def _column(self, run: Derived) -> Callable[[int], Real]:
        """One coordinate's gradients, or any other sequence that has no range."""
        pick, name, T = self.pick, self.family.adversary, max(run.T, 1)
        column: Iterator[Real] = cycle(self.tape.some(GRADIENTS, range(1, 7)))
        if name == "steady":
            column = repeat(pick(SIZES_OF))
        elif name == "sign-flips":
            column = adversaries.sign_flips(pick(SIZES_OF), pick((1, 2, 3)))
        elif name == "spikes":
            column = adversaries.rare_spikes(100 * pick(SIZES_OF), pick(range(3, 4 + T)), pick(GRADIENTS))
        elif name == "reddi":
            column = adversaries.reddi(pick(range(3, 12)))
        elif name == "zero-prefix":
            column = adversaries.zero_prefix(pick(range((T + 1) // 2, T + 1)), column)
        elif name == "magnitudes":
            exponents = self.tape.some((30, -30, 0, 7, -19), range(2, 5))
            column = adversaries.magnitudes([pick(_numbers("1 -1 7/3")), 1, -1], exponents)
        elif name == "scale-ties":  # against a weight that was drawn for the purpose
            weights = [
                z for drawn in run.chosen.values() if type(z := drawn.get(())) is Real and z in SQUARES
            ]
            signs = pick([(1,), (1, -1), (-1, -1, 1)])
            column = adversaries.scale_ties(pick(SIZES_OF), pick(weights or [ZERO]), signs)
        values = list(islice(column, T + 8))
        return lambda t: values[(t - 1) % len(values)]

    def function(self, run: Derived, symbol: Term) -> Callable[..., Any] | str:
        """A function of one real is linear, so that what is said of it on an interval can be decided."""
        *indices, argument, result = symbol.sort if isinstance(symbol.sort, tuple) else ("", "")
        if (argument, result) != (REAL, REAL) or not set(indices) <= {INT}:
            raise Obstacle(
                f"{text(symbol)} is neither a number nor a sequence, so no values can be drawn for it"
            )
        sort = (*indices, REAL) if indices else REAL
        return self.pick(
            [s.name for s in run.system.symbols if s.sort == sort and run.system.is_free(s)] or [""]
        )

    # The setting

    def domain(self, run: Derived) -> Domain:
        others = [*[Simplex(run.d)] * (run.d > 1), *[Space(run.d)] * (not run.system.is_bounded)]
        if other := self.pick([None, None, *others]):
            return other
        low = [self.pick(_numbers("-1 0 1/3")) for _ in range(run.d)]
        return Box(low, [a + self.pick(_numbers("2 1/10 100 0")) for a in low])

    def point(self, run: Derived, symbol: Term, at: At) -> Vector:
        """A rational point of the domain, often on its boundary."""
        if symbol is setting.u and run.domain.corners() and not self.tape.rarely(2):
            return run.best()
        return run.domain.project(tuple(self.pick(QUARTERS) for _ in range(run.d)), (ONE,) * run.d)

    def move(self, run: Derived, t: int) -> Move:
        if not self._moves:
            self._moves = self._adversary(run)
            if run.T > 1 and self.tape.rarely(2):
                self._moves.insert(0, (ZERO,) * run.d)  # so that a scale of 0 meets every adversary
        return self._moves[t - 1]

    def _adversary(self, run: Derived) -> list[Move]:
        name, T, d, size = self.family.adversary, run.T, run.d, abs(self.pick(SIZES_OF))
        if name == "watcher":
            return [adversaries.watcher(self.point(run, setting.x, ()), size)] * T
        if name == "kinks":
            centres = [run.iterate(1), *(self.point(run, setting.x, ()) for _ in range(self.pick(range(3))))]
            return list(islice(cycle(map(adversaries.distance, centres)), T))
        if name == "lower-bound":
            corners = run.domain.corners() or [(-ONE,) * d, (ONE,) * d]
            centre = [(max(side) + min(side)) / 2 for side in zip(*corners, strict=True)]
            return [
                adversaries.potential(T, centre, run.domain.diameter() if run.domain.corners() else 2, size)
            ] * T
        columns = [self._column(run) for _ in range(d)]
        silent = self.pick((0, 0, T, 2)) if d > 1 else 0  # a dead coordinate, or a late one
        return [
            tuple(ZERO if t <= silent and not i else g(t) for i, g in enumerate(columns))
            for t in range(1, T + 1)
        ]


def _constant(value: Real) -> Callable[[int], Real]:
    return lambda t: value


def _range(limits: list[Limit]) -> tuple[Limit | None, Limit | None]:
    """The tightest limit on each side. Of equals, a strict one."""
    low = high = None
    for limit in limits:
        if limit.rule.op in ("ge", "gt"):
            low = limit if low is None or limit.value.compare(low.value) + limit.strict > 0 else low
        else:
            high = limit if high is None or high.value.compare(limit.value) + limit.strict > 0 else high
    return low, high


def _within(value: Real, low: Limit | None, high: Limit | None) -> bool:
    return (low is None or value.compare(low.value) >= low.strict) and (
        high is None or high.value.compare(value) >= high.strict
    )


def _beyond(limit: Limit, way: int) -> int:
    """The first integer that the limit allows, going up (1) or down (−1)."""
    n = int((way * limit.value).ball.lower().floor().unique_fmpz() or 0)
    while real(n).compare(way * limit.value) < limit.strict:
        n += 1
    return way * n


def _plain(value: Real, exactly: bool) -> Real:
    """A rational near the value, unless it is wanted exactly."""
    return value if exactly or value.exact is not None else real(value.decimal(6))
