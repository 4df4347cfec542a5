"""A table of numbers with one row for each round: as it was found, and once it has been checked."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np
from flint import arb
from numpy.typing import NDArray

from proofcheck.errors import InputError
from proofcheck.exact import Real

from .numerals import Entry, ball, exact

Floats: TypeAlias = NDArray[np.float64]

LIMIT = 10**7  # entries in a log


def require_size(name: str, rows: int, columns: int, limit: int) -> None:
    if rows * columns > limit:
        raise InputError(
            f"{name} has {rows:,} × {columns:,} entries, past the limit of {limit:,}: "
            "audit fewer rounds, or fewer coordinates at a time"
        )


@dataclass(frozen=True)
class Layout:
    """The user's answers to what a file leaves open."""

    columns: str | None = None  # "all", or such as "2-11" or "1,3"
    skip_rows: int | None = None
    decimal: str | None = None  # "point" or "comma"

    def __post_init__(self) -> None:
        span = r"[0-9]{1,9}(-[0-9]{1,9})?"
        if self.columns is not None and not re.fullmatch(rf"all|{span}(,{span})*", str(self.columns)):
            raise InputError(f"--columns takes all, or columns such as 2-11 or 1,3; not {self.columns!r}")
        if self.skip_rows is not None and self.skip_rows < 0:
            raise InputError("--skip-rows cannot be negative")
        if self.decimal not in (None, "point", "comma"):
            raise InputError(f"--decimal takes point or comma, not {self.decimal!r}")


@dataclass
class Sheet:
    name: str
    rows: Any  # lists of entries, or a two-dimensional array of floats
    numbers: Sequence[int]  # of the rows, as an editor counts them
    headings: list[list[str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # whatever was passed over or assumed

    def where(self, row: int, column: int) -> str:
        return f"{self.name}, row {self.numbers[row]}, column {column + 1}"


@dataclass
class Log:
    name: str
    floats: Floats  # the nearest to each entry
    entries: list[list[Entry]] | None  # None if the floats are the entries
    notes: list[str]

    def row(self, k: int) -> list[Entry]:
        return self.floats[k].tolist() if self.entries is None else self.entries[k]

    def column(self, k: int) -> list[Entry]:
        return self.floats[:, k].tolist() if self.entries is None else [row[k] for row in self.entries]

    def balls(self, column: int) -> list[arb]:
        return [*map(arb if self.entries is None else ball, self.column(column))]

    def largest(self) -> Real:
        """The largest size of an entry, exactly: it is among those that round to the largest float."""
        sizes = np.abs(self.floats)
        if self.entries is None:
            return exact(float(sizes.max()))
        candidates = {self.entries[r][c] for r, c in np.argwhere(sizes == sizes.max()).tolist()}
        return max(abs(exact(x)) for x in candidates)
