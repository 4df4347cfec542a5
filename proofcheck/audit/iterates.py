"""Whether a user's iterates are those of the theorem's algorithm, and if not, whose they are.

Each step is taken afresh from the user's own x_t. So rounding does not pile up in x, and the allowance is as
tight in the millionth round as in the thousandth.
"""

from dataclasses import dataclass, field
from math import isfinite

import numpy as np

from proofcheck.amsgrad import Constant
from proofcheck.amsgrad.vectors import Vector
from proofcheck.errors import InputError

from .log import Floats, Log
from .numerals import exact, fault
from .rounding import SINGLE, Arithmetic, Format
from .settings import Settings
from .steps import FRAMEWORKS, THEOREM, Moments, Steps, Variant, quotient

RESOLUTION = 1e-4  # of the longest step. At β₂ = 0.999, losing the maximum alters a step by 5 times as much
FEWEST_ROUNDS = 4  # in which to infer an ε; in fewer, some ε would explain almost anything


@dataclass(frozen=True)
class Departure:
    round: int  # x_{round+1} is the first iterate that is off
    coordinate: int
    found: float
    expected: float
    allowance: float


@dataclass(frozen=True)
class Fit:
    """A framework's variant that explains every step."""

    variant: Variant
    epsilon: float
    unit: float  # of the rounding that was allowed for
    misfit: float


@dataclass(frozen=True)
class Comparison:
    arithmetic: str
    departure: Departure | None = None
    fits: list[Fit] = field(default_factory=list)  # after a departure; the likeliest first

    @property
    def first_departure(self) -> int | None:
        return self.departure.round if self.departure else None

    @property
    def matches(self) -> str | None:
        if not self.departure:
            return THEOREM.name
        return self.fits[0].variant.name if self.fits else None


class Iterates:
    @np.errstate(all="ignore")
    def __init__(self, log: Log) -> None:
        self.log, self.x, self.format = log, log.floats, Format.of(log)
        self.arithmetic, self.blur = self.format.arithmetic(self.x), self.format.blur(self.x)

    def start(self, given: Vector | None, ends: list[Vector]) -> Vector:
        """The given start, if the first row agrees with it; or else that row, which may be a rounded end."""
        start = []
        for i, x in enumerate(self.log.row(0)):
            where = f"{self.log.name}, x_1, coordinate {i + 1}"
            if reason := fault(x):
                raise InputError(f"{where}: {reason}")
            slack = self.arithmetic.rounding(self.x[0, i]) + self.blur[0, i]
            near = [p[i] for p in ([given] if given else ends) if abs(float(p[i]) - self.x[0, i]) <= slack]
            if given and not near:
                raise InputError(
                    f"{where}: {x}, but --start says {given[i]}; leave out --start to begin there"
                )
            start.append(near[0] if near else exact(x))
        return tuple(start)

    @np.errstate(all="ignore")
    def compare(self, gradients: Log, settings: Settings) -> Comparison:
        g, printed = gradients.floats, Format.of(gradients)
        # Short decimals are exact gradients, unless the iterates show that the run was printed short.
        moments = Moments(settings.optimiser, g, np.minimum(printed.blur(g), self.format.blur(g)))
        sharp = Steps.of(THEOREM, moments, self.arithmetic, blurred=False)
        if not _Moves(self.x, self.arithmetic, 0 * self.blur, settings).departure(sharp, 0):
            return Comparison(self.arithmetic.name)

        blurred = Steps.of(THEOREM, moments, self.arithmetic, blurred=True)
        off = _Moves(self.x, self.arithmetic, self.blur, settings).departure(blurred, 0)
        if off:
            at = off.round - 1, off.coordinate - 1
            # A small gradient that was printed as 0 makes a departure where there was none.
            lost = printed.is_fixed and isfinite(off.found) and moments.root[at] < 2 * moments.root_blur[at]
            if not lost:
                return Comparison(self.arithmetic.name, off, self._identify(moments, settings))
        doubt = self.blur[1:] + quotient(blurred.error - sharp.error, sharp.scale)
        if off or doubt.max() > RESOLUTION * np.abs(quotient(sharp.top, sharp.scale)).max():
            raise InputError(
                f"{gradients.name} and {self.log.name} have too few digits to tell rounding from a fault: "
                "save both as .npy, or with 17 significant digits"
            )
        return Comparison(self.arithmetic.name)

    def _identify(self, moments: Moments, settings: Settings) -> list[Fit]:
        """The variants that explain every step, to the finest rounding that any does.

        Those that fit markedly closer come first, and among them those at their default ε.
        """
        if not isinstance(settings.optimiser.schedule, Constant):
            return []
        found = []
        for variant in FRAMEWORKS:
            arithmetic = SINGLE if variant.partly_single else self.arithmetic
            moves = _Moves(self.x, arithmetic, self.blur, settings)
            steps = Steps.of(variant, moments, arithmetic, blurred=True)
            inferred = [moves.epsilon(steps)] if len(steps.top) >= FEWEST_ROUNDS else []
            for epsilon in variant.epsilon, *inferred:
                if not moves.departure(steps, epsilon):
                    found.append(Fit(variant, epsilon, arithmetic.unit, moves.misfit(steps, epsilon)))
                    break
        finest, closest = min(((fit.unit, fit.misfit) for fit in found), default=(0, 0))
        found.sort(key=lambda fit: (fit.misfit > 2 * closest, fit.epsilon != fit.variant.epsilon))
        return [fit for fit in found if fit.unit == finest]


class _Moves:
    """The least and the most that each step can have been. One that ends on the box may have been longer."""

    def __init__(self, x: Floats, arithmetic: Arithmetic, blur: Floats, settings: Settings) -> None:
        slack = arithmetic.rounding(x) + blur
        box, self.x, self.slack = settings.box, x, slack[:-1] + slack[1:]
        self.low, self.high = np.array(
            [[*map(float, p)] for p in (box.low, box.high)] if box else [-np.inf, np.inf]
        )
        after, move = x[1:], x[:-1] - x[1:]
        self.possible = (
            np.isfinite(after) & (self.low - slack[1:] <= after) & (after <= self.high + slack[1:])
        )
        self.least = np.where(after >= self.high - slack[1:], -np.inf, move - self.slack)
        self.most = np.where(after <= self.low + slack[1:], np.inf, move + self.slack)

    def departure(self, steps: Steps, epsilon: float) -> Departure | None:
        step, error = (quotient(z, steps.scale + epsilon) for z in (steps.top, steps.error))
        fine = self.possible & (self.least <= step + error) & (step - error <= self.most) & np.isfinite(error)
        if fine.all():
            return None
        t, i = divmod(int(fine.argmin()), fine.shape[1])
        expected = np.clip(self.x[t] - step[t], self.low, self.high)[i]
        return Departure(t + 1, i + 1, *map(float, (self.x[t + 1, i], expected, (error + self.slack)[t, i])))

    def epsilon(self, steps: Steps) -> float:
        """The shortest decimal among the ε that every step allows, if there are any."""
        at_least, at_most = 0.0, np.inf
        for move, top in (self.least, steps.top + steps.error), (-self.most, steps.error - steps.top):
            limit = top / move - steps.scale  # from move·(scale + ε) ≤ top
            at_least = max(at_least, np.max(limit, where=move < 0, initial=0))
            at_most = min(at_most, np.min(limit, where=move > 0, initial=np.inf))
        middle = (at_least + at_most) / 2 if at_least and at_most < np.inf else 2 * at_least
        decimals = (float(f"{middle:.{n}e}") for n in range(17))
        return next((epsilon for epsilon in decimals if at_least <= epsilon <= at_most), 0.0)

    def misfit(self, steps: Steps, epsilon: float) -> float:
        """The total error of the steps that did not end on the box."""
        errors = np.abs(self.x[:-1] - self.x[1:] - quotient(steps.top, steps.scale + epsilon))
        return float(errors.sum(where=np.isfinite(self.most - self.least)))
