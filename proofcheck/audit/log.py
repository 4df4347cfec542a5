"""A table of numbers with one row for each round: as it was found, and once it has been checked."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from proofcheck.errors import InputError
from proofcheck.exact import Real
from proofcheck.recorder import LIMIT as LIMIT

from .numerals import Entry, exact, nearest, remainder

Array: TypeAlias = NDArray[Any]


def require_size(name: str, rows: int, columns: int, limit: int) -> None:
    if rows * columns > limit:
        raise InputError(
            f"{name} has {rows:,} × {columns:,} entries, past the limit of {limit:,}: "
            "audit fewer coordinates at a time"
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
    """Exact numbers in rows and columns. A point, such as an end of the box, is a log of one row."""

    name: str
    floats: Array  # the nearest to each entry
    entries: Array  # of objects; or the floats themselves, if they are exact
    remainders: Array  # what the floats leave out
    notes: list[str] = field(default_factory=list)

    @staticmethod
    def of(name: str, rows: Array | Sequence[Sequence[Entry]]) -> "Log":
        if isinstance(rows, np.ndarray) and rows.dtype != object:
            return Log(name, rows, rows, np.broadcast_to(0.0, rows.shape))
        entries = np.array(rows, object)
        floats = np.fromiter(map(nearest, entries.flat), float).reshape(entries.shape)
        remainders = np.fromiter(map(remainder, entries.flat, floats.flat), float).reshape(entries.shape)
        return Log(name, floats, entries, remainders)

    def __getitem__(self, part: Any) -> "Log":
        return Log(self.name, self.floats[part], self.entries[part], self.remainders[part])

    @property
    def parts(self) -> tuple[Array, Array, Array]:
        return self.floats, self.entries, self.remainders

    def spread(self, shape: tuple[int, int]) -> "Log":
        floats, entries, remainders = (np.broadcast_to(part, shape) for part in self.parts)
        return Log(self.name, floats, entries, remainders)

    def where(self, chosen: Array, other: "Log") -> "Log":
        """Its entries where they are chosen, and elsewhere the other's."""
        floats, entries, remainders = (
            np.where(chosen, *p) for p in zip(self.parts, other.parts, strict=True)
        )
        return Log(self.name, floats, entries, remainders)

    def exact(self, t: int, i: int = 1) -> Real:
        """The entry of round t and coordinate i. A short log repeats."""
        return exact(self.entries.item((t - 1) % len(self.entries), i - 1))

    def row(self, k: int) -> tuple[Real, ...]:
        return tuple(map(exact, self.entries[k].tolist()))

    def largest(self) -> Real:
        """The largest size of an entry, exactly: it is among those that round to the largest float."""
        top = max(self.floats.max(), -self.floats.min())
        found = self.entries[(self.floats == top) | (self.floats == -top)]
        return max(abs(exact(x)) for x in set((found if found.dtype == object else found[:1]).tolist()))
