"""The sign of a difference that the balls cannot show.

More precision never ends on a tie, and algebra is slow on a near miss. So the two take turns, with equal
and doubling effort, and whichever suits the case answers.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import islice
from math import inf
from typing import TYPE_CHECKING

from flint import arb

from proofcheck.exact.expansion import Expansion
from proofcheck.exact.history import PRECISION, refine, sharpen

if TYPE_CHECKING:
    from proofcheck.exact.real import Real

FIRST_EFFORT = 128  # steps; enough for most ties, which then never pay for precision
HASTY_EFFORT = 2**13
STEP_BITS = 4096  # at this precision, arithmetic doubles the cost of a step
PRECISION_CAP = 32768  # bits; applies only where algebra cannot tell whether there is a tie


class Undecided(ArithmeticError):
    """Two numbers with logarithms or nested roots agree as far as computed, or a ∀ is only sampled."""


_most_effort: ContextVar[float] = ContextVar("most_effort", default=inf)


@contextmanager
def impatience() -> Iterator[None]:
    """Give up on a comparison that takes long, as a tie among many roots can. Another run will do as well."""
    token = _most_effort.set(HASTY_EFFORT)
    try:
        yield
    finally:
        _most_effort.reset(token)


def sign_of_difference(x: Real, y: Real, tie: tuple[Real, Real] | None = None) -> int:
    # One may have been in a near miss, and these come in streaks. A rational says nothing: all runs share 0.
    if (lent := max([z.precision for z in (x, y) if z.exact is None], default=0)) > min(
        x.precision, y.precision
    ):
        sharpen([x, y], lent)
        if x.ball > y.ball or x.ball < y.ball:
            return 1 if x.ball > y.ball else -1
    # Subtracting a known tie changes nothing, but cancels all that two running sums had gathered before.
    difference = Expansion([(1, x), (-1, y), *([(-1, tie[0]), (1, tie[1])] if tie else [])])
    effort, precision, refining = FIRST_EFFORT, PRECISION, None
    while True:
        difference.open(effort)
        if difference.is_zero():
            return 0
        ball = difference.ball()  # what has cancelled no longer blurs it
        if ball > 0 or ball < 0:
            if effort > FIRST_EFFORT and abs(ball) * arb(2) ** (2 * effort) > abs(x.ball):
                # Algebra went deep where precision would have done. In a streak of such near misses, as when
                # v_t converges, it would go as deep each time; precision is paid for once.
                sharpen([x, y], _finer(precision))
            return 1 if ball > 0 else -1
        if refining is None or min(x.precision, y.precision) >= precision:
            if precision >= PRECISION_CAP and difference.is_stuck():
                raise Undecided(f"two numbers with logarithms or nested roots agree to {precision} bits")
            # Go straight to the precision that the numbers around these have needed.
            usual = max((atom.precision for atom in difference.atoms.values()), default=0)
            precision = max(_finer(precision), min(usual, PRECISION_CAP))
            refining = refine([x, y], precision)
        for _ in islice(refining, effort * STEP_BITS // (STEP_BITS + precision)):
            pass
        if x.ball > y.ball or x.ball < y.ball:
            return 1 if x.ball > y.ball else -1
        if (effort := 2 * effort) > _most_effort.get():
            raise Undecided("two numbers are too close to be told apart quickly")


def _finer(precision: int) -> int:
    """Past a point, arithmetic costs more than the steps do, and too many bits are dear."""
    return 4 * precision if precision < 2 * STEP_BITS else precision * 3 // 2
