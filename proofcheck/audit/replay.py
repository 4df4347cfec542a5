"""The theorem's algorithm on a log's gradients.

It runs first on rigorous balls, which need no decisions and keep no history. They settle nearly everything.
The exact run, several times slower and larger, is made only when a tie calls for it.
"""

from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from inspect import unwrap
from math import ceil, floor
from typing import TypeAlias

from flint import arb

from proofcheck.amsgrad import AMSGrad, Box, Run
from proofcheck.amsgrad.vectors import Vector
from proofcheck.errors import InputError
from proofcheck.exact import ZERO, Real, real
from proofcheck.exact.real import backdated, deferred

from .log import Log
from .numerals import exact
from .progress import watch
from .settings import Settings

Columns: TypeAlias = list[list[arb]]  # by coordinate from 0, then by round as on paper

BOX_DIGITS = 9  # of its width, to which the box around a path is rounded outwards

# The optimiser's own formulas, bare, so that they take balls.
_first_moment = unwrap(AMSGrad.first_moment)
_second_moment = unwrap(AMSGrad.second_moment)
_descend = unwrap(AMSGrad.descend)


class Replay:
    def __init__(self, gradients: Log, settings: Settings) -> None:
        self.gradients, self.settings = gradients, settings
        self._make_run = backdated(self._exactly)
        self.T, self.d = gradients.floats.shape
        optimiser, rounds = settings.optimiser, range(1, self.T + 1)
        self.b = [ZERO, *(optimiser.schedule(optimiser.beta1, t) for t in rounds)]
        self.alpha_t = [ZERO, *map(optimiser.step_size, watch(rounds, "step sizes"))]
        self._rates = [(self.b[t].ball, self.alpha_t[t].ball) for t in rounds]
        columns = [self._coordinate(i) for i in watch(range(self.d), "replaying")]
        self.g, self.m, self.v, self.vhat, self.x = map(list, zip(*columns, strict=True))
        del self._rates
        self.box = settings.box or Box(*zip(*map(_around, self.x, settings.start), strict=True))

    def _coordinate(self, i: int) -> Columns:
        """On a box, the coordinates do not interact."""
        beta2, box = self.settings.optimiser.beta2.ball, self.settings.box
        low, high = (box.low[i].ball, box.high[i].ball) if box else (arb.neg_inf(), arb.pos_inf())
        m = v = vhat = q = zero = ZERO.ball
        x, moving = self.settings.start[i].ball, False
        gs, ms, vs, vhats, xs = self.gradients.balls(i), [zero], [zero], [zero], [zero, x]
        for (b, alpha_t), g in zip(watch(self._rates, "rounds", inner=True), gs, strict=True):
            m, v = _first_moment(b, m, g), _second_moment(beta2, v, g)
            if not v < vhat:
                vhat = v if v > vhat else vhat.max(v)
                q, moving = vhat.sqrt(), not vhat.is_zero()
            if moving:
                x = _descend(x, alpha_t, m, q)
                if box and not low < x < high:
                    x = low if x < low else high if x > high else x.max(low).min(high)
            ms.append(m)
            vs.append(v)
            vhats.append(vhat)
            xs.append(x)
        return [[zero, *gs], ms, vs, vhats, xs]

    @cached_property
    def run(self) -> Run:
        run = self._make_run()
        # From now on these are the run's own objects, which cancel in a tie without being opened.
        self.b[1:], self.alpha_t[1:] = run.b.values(), run.alpha_t.values()
        return run

    def _exactly(self) -> Run:
        rows = (map(exact, self.gradients.row(k)) for k in watch(range(self.T), "replaying exactly"))
        return self.settings.optimiser.run(self.box, self.settings.start, rows)

    @cached_property
    def u(self) -> Vector:
        """The best comparator: the corner that the sum of the gradients points away from."""

        def total(i: int) -> Real:
            return sum(map(exact, self.gradients.column(i)), ZERO)

        return self.box.lowest(tuple(deferred(sum(g[1:], g[0]), total, (i,)) for i, g in enumerate(self.g)))

    def iterate(self, t: int) -> Vector:
        return tuple(deferred(x[t], lambda i: self.run.x[t][i], (i,)) for i, x in enumerate(self.x))


def _around(path: list[arb], start: Real) -> tuple[Real, Real]:
    """Short decimals just outside a path, or its start where that is an end."""
    least = most = path[1]
    for x in path[2:]:
        if x is not path[1] and not least < x < most:
            least, most = least if least < x else least.min(x), most if most > x else most.max(x)
    if least is most:
        return start, start
    if not (most - least).is_finite():
        raise InputError("--beta2 is too near 1 to find a box around the path: give one with --box")
    low, high = _fraction(least.lower()), _fraction(most.upper())
    grid = Fraction(10) ** (
        Decimal((most.upper() - least.lower()).str(3, radius=False)).adjusted() + 1 - BOX_DIGITS
    )
    return (
        start if least is path[1] else real(floor(low / grid) * grid),
        start if most is path[1] else real(ceil(high / grid) * grid),
    )


def _fraction(point: arb) -> Fraction:
    mantissa, exponent = map(int, point.man_exp())
    return mantissa * Fraction(2) ** exponent
