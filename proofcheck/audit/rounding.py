"""How much of each recorded number may be rounding, judged from the numbers alone."""

from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from .balls import Ball
from .log import Array, Log

FEWEST_DIGITS = 4  # numbers that are all shorter than this, such as 0 and -0.1, are meant as they stand
SINGLE_DIGITS = 9  # enough to name any float32, and too few to show that a number is not one


@dataclass(frozen=True)
class Format:
    """Printing keeps so many digits, or so many decimals. The longest entries show how many."""

    digits: float = np.inf
    decimals: float = np.inf
    is_fixed: bool = False  # every entry has those decimals, so a small one may have been printed as 0

    @staticmethod
    def of(log: Log) -> "Format":
        if log.entries.dtype != object or any(isinstance(x, float) for x in log.entries.flat):
            return Format()
        typed = (x for x in log.entries.flat if "/" not in x)
        shapes = {(len(digits), last) for _, digits, last in (Decimal(x).as_tuple() for x in typed)}
        finite = [(n, -last) for n, last in shapes if isinstance(last, int)]
        if max((n for n, _ in finite), default=0) < FEWEST_DIGITS:
            return Format()
        digits, decimals = zip(*finite, strict=True)
        return Format(max(digits), max(decimals), 0 < min(decimals) == max(decimals))

    def blur(self, x: Array) -> Array | float:
        """Half a unit in the last place that would be printed."""
        if self.digits == np.inf:
            return 0
        place = np.maximum(np.floor(np.log10(np.abs(x))) + 1 - self.digits, -max(self.decimals, 0))
        return np.where(np.isfinite(place) & (self.is_fixed | (x != 0)), 10.0**place / 2, 0)

    def could_be(self, dtype: type, x: Array) -> bool:
        """Whether every number could have this type. By chance, one float64 in 2²⁹ could be a float32."""
        parts = np.array_split(x, min(len(x), 64))
        return not any(
            (np.abs(z.astype(dtype) - z) > self.blur(z) + Ball.unit * np.abs(z)).any() for z in parts
        )

    def is_single(self, x: Array) -> bool:
        return self.digits <= SINGLE_DIGITS or self.could_be(np.float32, x)
