"""Laws of order, roots, powers and finite sums [F6, F8, F10, F11], proved from the kernel's axioms.

The automation applies those marked `law` unasked, each to the proofs after it. These are the ones to cite.
"""

from .order import compare_squares, square
from .powers import log_difference, power_add
from .sums import cauchy_schwarz, exchange, lagging, pairing, shift, telescoping

__all__ = [
    "cauchy_schwarz",
    "compare_squares",
    "exchange",
    "lagging",
    "log_difference",
    "pairing",
    "power_add",
    "shift",
    "square",
    "telescoping",
]
