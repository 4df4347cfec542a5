"""Whose steps a user's iterates are.

Each step is taken afresh from the user's own x_t. So rounding does not pile up in x, and the allowance is as
tight in the millionth round as in the thousandth. This diagnoses a run; it decides no claim.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from math import inf
from typing import Any, NamedTuple

import numpy as np

from proofcheck.amsgrad.setting import x
from proofcheck.errors import InputError
from proofcheck.exact import real
from proofcheck.kernel.terms import Term

from .balls import Ball, Single
from .log import Array, Log
from .numerals import fault
from .rounding import Format
from .settings import Setup, catalogue
from .tiles import Arithmetic, Tile, sweep

SAME = 1e-3  # optimisers whose steps differ by a smaller share of their total take the same steps
RESOLUTION = 1e-4  # of the longest step. At β₂ = 0.999, losing the maximum alters a step by 5 times as much
FEWEST_ROUNDS = 4  # in which to infer a parameter; in fewer, some value would explain almost anything
WINDOW = 2**12  # entries from which to infer it


class Departure(NamedTuple):
    round: int  # x_{round+1} is the first iterate that is off
    coordinate: int
    found: float
    expected: float
    allowance: float


@dataclass(eq=False)
class Fit:
    """How one optimiser explains the steps."""

    setup: Setup
    kind: type[Ball]  # the rounding that was allowed for
    departure: Departure | None = None
    misfit: float = 0  # the total error, up to the departure
    travel: float = 0  # the total of its steps
    longest: float = 0  # of its steps
    apart: float = 0  # the total difference between its steps and those of the optimiser that is replayed
    shown: int = 0  # steps that are longer than their allowance
    lost: int = 0  # steps whose allowance has no bound

    @property
    def name(self) -> str:
        return self.setup.optimiser.name  # type: ignore[no-any-return]


@dataclass
class Comparison:
    arithmetic: str
    held: Fit  # of the optimiser that is replayed
    fits: list[Fit]  # one of each name that explains every step, the closest first
    closest: Fit  # which lasts longest
    unseen: list[Fit] = field(default_factory=list)  # minor variants that explain every step too
    infinite: str = ""  # the first iterate that is not finite
    doubt: str = ""  # why the run is not certified, though it does not depart

    @property
    def departure(self) -> Departure | None:
        return self.held.departure

    @property
    def first_departure(self) -> int | None:
        return self.departure.round if self.departure else None

    @property
    def candidates(self) -> list[str]:
        return [fit.name for fit in self.fits]

    @property
    def matches(self) -> str | None:
        return self.candidates[0] if len(self.candidates) == 1 and not self.doubt else None

    @property
    def certified(self) -> bool:
        return not self.departure and not self.doubt


class Steps(NamedTuple):
    """Of one tile: x_t, x_{t+1} as it was and as it should be before projection, and the allowance."""

    before: Array
    after: Array
    expected: Array
    allowance: Array


class Iterates:
    @np.errstate(all="ignore")
    def __init__(self, log: Log, box: tuple[Log, Log] | None) -> None:
        self.log, self.box, self.format = log, box, Format.of(log)
        self.kind = Single if self.format.is_single(log.floats) else Ball
        self.formats: dict[Term, Format] = {}

    def _blur(self, z: Array) -> Any:
        """Printing in the fewest digits that name a number rounds it once more."""
        return self.format.blur(z) + (self.log.entries.dtype == object) * self.kind.unit * np.abs(z)

    @np.errstate(all="ignore")
    def start(self, given: Log | None) -> Log:
        """The given start, if the first row agrees with it; or else that row, which may be a rounded end."""
        start, first = self.log[:1], self.log.floats[:1].astype(float)
        slack = self.kind.unit * np.abs(first) + self._blur(first)
        for c in np.flatnonzero(~np.isfinite(first)):
            if reason := fault(start.entries.item(c)):
                raise InputError(f"{start.name}, x_1, coordinate {c + 1}: {reason}")
        for c in np.flatnonzero(np.abs(given.floats - first) > slack) if given else ():
            raise InputError(
                f"{start.name}, x_1, coordinate {c + 1}: {start.entries.item(c)}, but --start says "
                f"{given and given.entries.item(c)}; leave out --start to begin there"
            )
        for end in self.box or ():
            start = end.where(np.abs(end.floats - first) <= slack, start)
        return given or start

    @np.errstate(all="ignore")
    def compare(self, held: Setup, declared: bool) -> Comparison:
        """If the optimiser is `declared`, as by a recording, a rival that also fits casts no doubt."""
        self.formats = {symbol: Format.of(table) for symbol, table in held.tables.items()}
        others = [o for o in catalogue.OPTIMISERS + catalogue.RIVALS if o is not held.optimiser]
        rivals = [
            replace(held, optimiser=o) for o in others if not o.scheduled or held.schedule != "constant"
        ]
        tried = self._try([held, *(rival for rival in rivals if rival.takes_schedule)])
        if all(fit.departure or fit.kind is not self.kind for fit in tried):
            tried += self._try([setup for fit in tried if fit.departure for setup in self._infer(fit.setup)])
        own, closest = tried[0], min(tried, key=lambda f: (-(f.departure or [inf])[0], f.misfit))
        fits = sorted((fit for fit in tried if not fit.departure), key=lambda fit: fit.misfit)
        fits = [fit for fit in fits if fit.kind is self.kind or fit is own] or fits  # the finest rounding
        major = [fit for fit in fits if not fit.setup.optimiser.minor]
        named = [
            next(f for f in major or fits if f.name == name)
            for name in dict.fromkeys(f.name for f in major or fits)
        ]
        rough = own.departure and (self.log.floats[:9] * 16 % 1 > 0).any()  # and not just round numbers
        half = rough and self.format.could_be(np.float16, self.log.floats)
        unseen = [fit for fit in fits if major and fit.setup.optimiser.minor]
        comparison = Comparison(
            "float16" if half else self.kind.name, own, named, (named or [closest])[0], unseen
        )
        for r, c in np.argwhere(~np.isfinite(self.log.floats))[:1]:
            comparison.infinite = f"x_{r + 1} has {self.log.floats[r, c]} in coordinate {c + 1}"
        if not own.departure:
            self._require_digits(own)
            if own.lost:
                comparison.doubt = f"some gradients are too small or too large to square in {own.kind.name}"
            elif own.travel and not own.shown:
                comparison.doubt = f"its steps are below the rounding of x in {own.kind.name}"
            elif not declared and any(fit.apart > SAME * own.travel for fit in named):
                comparison.doubt = f"the rounding of {own.kind.name} hides steps that differ"
        return comparison

    def _require_digits(self, own: Fit) -> None:
        largest = np.array(max(self.log.floats.max(), -self.log.floats.min()), float)
        coarse = own.lost or self.format.blur(largest) > RESOLUTION * own.longest
        if coarse and self.format.digits < 8:
            sharp = Iterates(Log.of("", self.log.floats), self.box)  # short decimals may be exact
            if sharp._try([own.setup])[0].departure or own.lost:
                raise InputError(
                    f"{own.setup.gradients.name} and {self.log.name} have too few digits to tell rounding "
                    "from a fault: save both as .npy, or with 17 significant digits"
                )

    def _arithmetic(self, setup: Setup) -> Arithmetic:
        kind = Single if setup.optimiser.single else self.kind

        def blur(symbol: Term, z: Ball) -> Ball:
            """Short decimals are exact, unless the iterates show that the run was printed short."""
            printed = np.minimum(self.formats.get(symbol, Format()).blur(z.mid), self.format.blur(z.mid))
            return z.wider(printed + kind.unit * np.abs(z.mid))

        arithmetic = replace(setup.arithmetic(kind, {}, {}), blur=blur)
        for name, z in arithmetic.known.items() if kind is Single else ():
            arithmetic.known[name] = z.wider(np.abs(z.mid.astype(np.float32) - z.mid))
        return arithmetic

    def _steps(self, tile: Tile) -> Steps:
        kind, step = tile.arithmetic.kind, tile.step(x)
        before, after = tile.read(self.log), tile.read(self.log, 1)
        expected = step(before.wider(self._blur(before.mid)))
        # A program may order the factors of its step in another way, and round a few times more.
        slack = 8 * kind.unit * (step.shift.size if step.shift else 0) + self._blur(after.mid)
        return Steps(before.mid, after.mid, expected.mid, expected.radius + slack)

    def _ends(self, tile: Tile) -> Iterator[tuple[Any, Any]]:
        """The least and the most that the lower end of the box can have been rounded to; then the upper."""
        for end in (tile.read(end).mid for end in self.box) if self.box else (-inf, inf):
            slack = self.kind.unit * np.abs(end) + self._blur(np.asarray(end)) if self.box else 0
            yield end - slack, end + slack

    def _try(self, setups: list[Setup]) -> list[Fit]:
        arithmetics = [*map(self._arithmetic, setups)]
        fits = [Fit(setup, arithmetic.kind) for setup, arithmetic in zip(setups, arithmetics, strict=True)]

        def job(rounds: range, columns: slice, carried: Any) -> list[Fit | None]:
            found: list[Fit | None] = []
            first: Any = 0
            for n, (fit, arithmetic) in enumerate(zip(fits, arithmetics, strict=True)):
                if fit.departure or carried.setdefault(n, {}) is None:
                    found.append(None)
                    continue
                tile = Tile(arithmetic, rounds, columns, carried[n])
                steps = self._steps(tile)
                first = first if n else steps.expected
                found.append(part := self._judge(Fit(fit.setup, fit.kind), tile, steps))
                part.apart = float(np.nansum(np.abs(steps.expected - first)))
                carried[n] = None if part.departure else carried[n]
            return found

        for _, blocks in sweep(self.log.floats[1:].shape, job, "comparing") if setups else ():
            for fit, *found in zip(fits, *blocks, strict=True):
                if not fit.departure and (parts := [part for part in found if part]):
                    fit.departure = min((part.departure for part in parts if part.departure), default=None)
                    fit.longest = max(part.longest for part in [fit, *parts])
                    for name in "misfit", "travel", "apart", "shown", "lost":
                        setattr(fit, name, sum(getattr(part, name) for part in [fit, *parts]))
        return fits

    def _judge(self, fit: Fit, tile: Tile, steps: Steps) -> Fit:
        (low, high), (before, after, expected, allowance) = self._ends(tile), steps
        bounded = np.isfinite(allowance)
        reach, centre = np.where(bounded, allowance, inf), np.where(bounded, expected, 0)
        least, most = np.clip(centre - reach, low[0], high[0]), np.clip(centre + reach, low[1], high[1])
        fine = (least <= after) & (after <= most) & np.isfinite(after)
        sizes, expected = np.abs(expected - before), np.clip(expected, low[1], high[0])
        r = len(fine)
        if not fine.all():
            r, c = divmod(int(np.ravel(fine).argmin()), fine.shape[1])
            numbers = (float(z[r, c]) for z in (after, expected, allowance))
            fit.departure = Departure(tile.rounds[r], tile.columns.start + c + 1, *numbers)
        fit.misfit = float(
            np.abs(after - expected)[: r + 1].sum(where=(bounded & np.isfinite(after))[: r + 1])
        )
        fit.travel, fit.longest = (float(f(sizes, where=bounded, initial=0)) for f in (np.sum, np.max))
        fit.shown, fit.lost = int((sizes > allowance).sum()), int((~bounded).sum())
        return fit

    def _infer(self, setup: Setup) -> Iterator[Setup]:
        """With the shortest decimal for its parameter that the first steps allow, if there is one."""
        T, d = setup.gradients.floats.shape
        if T < FEWEST_ROUNDS or not setup.optimiser.inferred:
            return
        name, power = setup.optimiser.inferred
        rounds, columns = range(1, 1 + min(T, max(FEWEST_ROUNDS, WINDOW // d))), slice(0, min(d, WINDOW))

        def at(value: float) -> Setup:
            return replace(setup, inferred={name: real(repr(value))})

        def steps(value: float) -> tuple[Tile, Steps]:
            return (tile := Tile(self._arithmetic(at(value)), rounds, columns, {})), self._steps(tile)

        guess = float(setup.numbers[name]) or 1e-8
        for _ in range(2):  # the allowance is right only once the guess nearly is
            (tile, near), (_, far) = steps(guess), steps(guess + 1)
            (low, high), move = self._ends(tile), near.before - near.after
            a, b = ((near.before - z.expected) ** power for z in (near, far))
            ends = [guess + ((move + way * near.allowance) ** power - a) / (b - a) for way in (-1, 1)]
            clear = (np.abs(move) > near.allowance) & (low[1] < near.after) & (near.after < high[0])
            least, most = np.sort(ends, axis=0)[:, clear & np.isfinite(ends).all(axis=0)]
            if not least.size or (guess := float(most[(most - least).argmin()])) < 0:
                return
        least, most = least.max(), most.min()
        decimals = [0.0, *(float(f"{(least + most) / 2:.{n}e}") for n in range(17))]
        yield from [at(z) for z in decimals if max(least, 0) <= z <= most][:1]
