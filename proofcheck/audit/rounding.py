"""How much of each recorded number may be rounding, judged from the numbers alone."""

from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

import numpy as np

from .log import Floats, Log


class Arithmetic(NamedTuple):
    name: str
    unit: float  # the relative error of one operation
    tiny: float  # below this, a result may be flushed to 0

    def rounding(self, x: Floats) -> Floats:
        """Storing x rounds it once, and printing it in the fewest digits that name it does so again."""
        return 2 * self.unit * np.abs(x) + self.tiny


SINGLE, DOUBLE = Arithmetic("float32", 2.0**-24, 2.0**-126), Arithmetic("float64", 2.0**-53, 2.0**-1022)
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
        if log.entries is None or any(isinstance(x, float) for row in log.entries for x in row):
            return Format()
        typed = (x for row in log.entries for x in row if "/" not in str(x))
        shapes = {(len(digits), last) for _, digits, last in (Decimal(x).as_tuple() for x in typed)}
        finite = [(n, -last) for n, last in shapes if isinstance(last, int)]
        if max((n for n, _ in finite), default=0) < FEWEST_DIGITS:
            return Format()
        digits, decimals = zip(*finite, strict=True)
        return Format(max(digits), max(decimals), 0 < min(decimals) == max(decimals))

    def blur(self, x: Floats) -> Floats:
        """Half a unit in the last place that would be printed."""
        place = np.maximum(np.floor(np.log10(np.abs(x))) + 1 - self.digits, -max(self.decimals, 0))
        return np.where(np.isfinite(place), 10.0**place / 2, 0)

    def arithmetic(self, x: Floats) -> Arithmetic:
        """float32 if every number could be one. By chance, one float64 in 2²⁹ is."""
        off = np.abs(x.astype(np.float32) - x) > self.blur(x) + 2 * DOUBLE.unit * np.abs(x)
        return DOUBLE if self.digits > SINGLE_DIGITS and off.any() else SINGLE
