"""How long to go on with a step that may be false. Work is counted, so no clock enters a verdict."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import inf

ALLOWANCE = 20_000  # for one step, in facts looked at and columns tried
GUESS = 800  # for one search that may well be in vain


class Effort:
    def __init__(self) -> None:
        self.left = inf

    def spend(self, work: int) -> bool:
        """Whether to go on."""
        self.left -= work
        return self.left > 0

    def affords(self, work: int) -> bool:
        """Spend it, unless that would leave too little for other ways."""
        return 4 * work < self.left and self.spend(work)

    @contextmanager
    def limited(self, allowance: float) -> Iterator[None]:
        """Within this, and within any limit that stands already."""
        if allowance == inf:
            yield
            return
        before = self.left
        self.left = start = min(before, allowance)
        try:
            yield
        finally:
            self.left = before - (start - max(0, self.left)) if start > 0 else before
