"""The box, where the user gave none; its width; and its best corner."""

from math import fsum
from typing import Any

import numpy as np

from proofcheck.amsgrad import Space
from proofcheck.amsgrad.setting import x
from proofcheck.errors import InputError
from proofcheck.exact import ZERO, Real

from .balls import UP, Ball, U
from .log import Array, Log
from .numerals import exact
from .settings import Setup
from .tiles import Tile, sweep

DIGITS = 9  # of its width, to which the box around a path is rounded outwards


@np.errstate(all="ignore")
def around(start: Log, setup: Setup | None, iterates: Log | None) -> tuple[Log, Log]:
    """Short decimals just outside the unprojected replay and the user's path; or else the start."""
    origin = start.floats[0].astype(float)
    down, up = _reach(setup) if setup else np.zeros((2, len(origin)))
    if iterates:
        later, inexact = iterates[1:], (iterates.remainders != iterates.remainders[:1]).any(axis=0)
        blur = inexact * (Ball.tiny + 2 * U * np.abs(origin))
        down = np.maximum(down, origin - later.floats.min(axis=0) + blur)
        up = np.maximum(up, later.floats.max(axis=0) - origin + blur)
    if not np.isfinite(np.abs(origin) + down + up).all():
        raise InputError("the path leaves the range of doubles, so no box is found around it: give --box")
    places = np.floor(np.log10(np.maximum(down + up, 1e-280))) + 1 - DIGITS
    ends = []
    for way, reach in (-1, down), (1, up):
        outside = way * origin + reach + (UP - 1) * (np.abs(origin) + reach)
        digits = zip((way * np.ceil(outside / 10**places)).tolist(), places.tolist(), strict=True)
        ends.append(Log.of("", [[f"{n:.0f}e{place:.0f}" for n, place in digits]]).where(reach > 0, start))
    return ends[0], ends[1]


def _reach(setup: Setup) -> Array:
    """At most how far each coordinate goes below its start, and above it."""
    shape = setup.gradients.floats.shape
    arithmetic, reach = setup.arithmetic(Ball, {}, {x: Log.of("", [[0.0]])}), np.zeros((2, shape[1]))

    def job(rounds: range, columns: slice, carried: Any) -> None:
        path = Tile(arithmetic, rounds, columns, carried).series(x)
        farthest = [(way * path.mid + path.radius).max(axis=0) * UP for way in (-1, 1)]
        reach[:, columns] = np.maximum(reach[:, columns], farthest)

    list(sweep(shape, job, "finding the box"))
    for c in map(int, np.flatnonzero(~np.isfinite(reach).all(axis=0))):
        path = [float(x_t) for (x_t,) in setup.run(slice(c, c + 1), Space(1), (ZERO,)).x.values()]
        reach[:, c] = -min(path) * UP, max(path) * UP
    return reach


@np.errstate(all="ignore")
def diameter(low: Log, high: Log) -> Real:
    widths = Ball.of(high) - Ball.of(low)
    widest = ~(widths.size * UP < ((widths.mid - widths.radius) / UP).max())
    pairs = set(zip(low.entries[widest].tolist(), high.entries[widest].tolist(), strict=True))
    return max(exact(b) - exact(a) for a, b in pairs)


@np.errstate(all="ignore")
def comparator(gradients: Log, low: Log, high: Log) -> Log:
    """The corner that the sum of the gradients points away from."""
    g, T = gradients.floats, len(gradients.floats)
    totals, sizes = g.sum(axis=0, dtype=float), np.maximum(g.max(axis=0), -g.min(axis=0)).astype(float)
    binary = gradients.entries.dtype != object
    doubt = 2 * U * T * T * sizes + (0 if binary else Ball.tiny)  # in whatever order they were added
    for c in np.flatnonzero(~(np.abs(totals) >= doubt) | np.isinf(totals)):
        if binary and sizes[c] < 1e290:
            totals[c] = fsum(g[:, c])  # which is the exact sum, rounded
        else:
            totals[c] = sum(map(exact, gradients.entries[:, c].tolist()), ZERO).sign()
    return high.where(totals < 0, low)
