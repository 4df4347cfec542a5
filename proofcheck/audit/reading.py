"""From a path, an array or lists to a checked log."""

import re
import zlib
from collections.abc import Iterable
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from proofcheck.errors import InputError

from . import archives, columns, delimited
from .log import LIMIT, Layout, Log, Sheet, require_size
from .numerals import LONGEST, NUMERAL, entry, fault
from .progress import watch


def read_gradients(source: object, layout: Layout, name: str = "the gradients") -> Log:
    sheet = _sheet(source, name, layout, LIMIT)
    kept = columns.choose(sheet, layout.columns, doubts=True, ask=isinstance(source, str | PathLike))
    return _checked(sheet, kept, finite=True)


def read_iterates(source: object, layout: Layout, gradients: Log) -> Log:
    """Their shape is known, which settles the columns. A NaN is no bad input here: it is what the run did."""
    T, d = gradients.floats.shape
    sheet = _sheet(source, "the iterates", layout, 2 * LIMIT)
    wider = len(sheet.rows[0]) > d
    kept = columns.choose(sheet, layout.columns if wider else "all", doubts=wider, ask=True)
    if (len(sheet.rows), len(kept)) != (T + 1, d):
        raise InputError(
            f"{sheet.name}: {len(sheet.rows)} rows of {len(kept)}, but gradients in {T} rows of {d} need "
            f"{T + 1} rows of {d}: first x_1, then the iterate after each step"
        )
    return _checked(sheet, kept, finite=False)


def read_rates(source: object, layout: Layout, T: int) -> Log:
    sheet = _sheet(source, "the rates", replace(layout, skip_rows=None), LIMIT)
    kept = columns.choose(sheet, None, doubts=False, ask=True)
    if (len(sheet.rows), len(kept)) not in ((T, 1), (1, T)):
        raise InputError(
            f"{sheet.name}: {len(sheet.rows)} rows of {len(kept)}, but {T} rounds need one rate each"
        )
    rates = _checked(sheet, kept, finite=True)
    for r, k in np.argwhere(rates.floats < 0)[:1]:
        raise InputError(f"{sheet.where(r, kept[k])}: a rate cannot be negative")
    return rates if len(kept) == 1 else Log.of(rates.name, rates.entries.T)


def _sheet(source: Any, what: str, layout: Layout, limit: int) -> Sheet:
    try:
        if not isinstance(source, str | PathLike):
            sheet = _from_memory(what, source, limit)
        elif (path := Path(source)).suffix.lower() in (".npy", ".npz"):
            sheet = _from_memory(str(path), archives.array(path, what.removeprefix("the ")), limit)
        else:
            sheet = delimited.read(path, layout, limit)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{source}: {getattr(error, 'strerror', None) or error}") from None
    if not len(sheet.rows) or not len(sheet.rows[0]):
        raise InputError(f"{sheet.name}: no numbers found")
    width = len(sheet.rows[0])
    for r, row in enumerate(sheet.rows if isinstance(sheet.rows, list) else ()):
        if len(row) != width:
            raise InputError(
                f"{sheet.where(r, min(len(row), width))}: this row has {len(row)} column(s), "
                f"but row {sheet.numbers[0]} has {width}{_advice(sheet, 0, 0) if r == 1 else ''}"
            )
    return sheet


def _from_memory(name: str, source: Any, limit: int) -> Sheet:
    headings = [[*map(str, source.columns)]] if hasattr(source, "columns") else []  # of a data frame
    if hasattr(source, "__array__"):
        source = _unmasked(name, source)
        if source.ndim not in (1, 2):
            raise InputError(f"{name}: the shape is {source.shape}; reshape it to (rounds, coordinates)")
        if source.dtype.kind not in "fiuOU":
            raise InputError(f"{name}: the entries are of type {source.dtype}, not real numbers")
        source = source[:, None] if source.ndim == 1 else source
        require_size(name, len(source), source.shape[1], limit)
        if source.dtype.kind in "iu" and source.size and -(2**53) < source.min() <= source.max() < 2**53:
            source = source.astype(float)
        if source.dtype.kind == "f" and source.dtype.itemsize <= 8:
            return Sheet(name, source, range(1, len(source) + 1), headings)
    if not isinstance(source, Iterable) or isinstance(source, bytes | dict | set):
        raise InputError(f"{name}: expected a path, an array or a list of rows, not {type(source).__name__}")
    rows = []
    for r, row in enumerate(source):
        row = np.atleast_1d(_unmasked(f"{name}, row {r + 1}", row)) if hasattr(row, "__array__") else row
        rows.append([*map(entry, row if isinstance(row, Iterable) and not isinstance(row, str) else [row])])
        require_size(name, len(source) if isinstance(source, list) else len(rows), len(rows[0]), limit)
    return Sheet(name, rows, range(1, len(rows) + 1), headings)


def _unmasked(name: str, array: Any) -> Any:
    if isinstance(array, np.ma.MaskedArray) and np.ma.is_masked(array):
        raise InputError(f"{name}: some entries are masked; say what they were, as with .filled(0)")
    return np.asarray(array)


def _checked(sheet: Sheet, kept: list[int], finite: bool) -> Log:
    rows, whole = sheet.rows, kept == [*range(len(sheet.rows[0]))]
    if isinstance(rows, np.ndarray):
        rows = rows if whole else rows[:, kept]
        for r, k in np.argwhere(~np.isfinite(rows))[: int(finite)]:
            raise InputError(f"{sheet.where(r, kept[k])}: {fault(float(rows[r, k]))}")
    else:
        rows, plain = (
            rows if whole else [[row[c] for c in kept] for row in rows],
            re.compile(NUMERAL).fullmatch,
        )
        for r, row in enumerate(watch(rows, "reading")):
            for c, x in zip(kept, row, strict=True):
                if not (type(x) is str and len(x) <= LONGEST and plain(x)) and (reason := fault(x, finite)):
                    raise InputError(f"{sheet.where(r, c)}: {reason}{_advice(sheet, r, c)}")
    return replace(Log.of(sheet.name, rows), notes=sheet.notes)


def _advice(sheet: Sheet, r: int, c: int) -> str:
    """Text in the first row may begin a column of labels, or be a title. It may also be a damaged round."""
    first, x = sheet.rows[0], sheet.rows[0][c]
    if r or isinstance(sheet.numbers, range) or not sheet.rows[1:] or not x or not fault(x, finite=False):
        return ""
    if len(first) == len(sheet.rows[1]) and fault(sheet.rows[1][c]):
        return "; choose the columns of numbers with --columns"
    return "; mend this row if it is a round, or begin it with # if it is a title"
