"""From a path, an array or lists to a checked log."""

import re
from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from numpy.lib.format import open_memmap

from proofcheck.errors import InputError

from . import columns, delimited
from .log import LIMIT, Layout, Log, Sheet, require_size
from .numerals import LONGEST, NUMERAL, entry, fault, nearest
from .progress import watch


def read_gradients(source: object, layout: Layout) -> Log:
    sheet = _sheet(source, "the gradients", layout, LIMIT)
    if layout.columns:
        return _checked(sheet, columns.chosen(layout.columns, sheet), finite=True)
    return _checked(sheet, columns.coordinates(sheet, ask=isinstance(source, str | PathLike)), finite=True)


def read_iterates(source: object, layout: Layout, gradients: Log) -> Log:
    """Their shape is known, which settles the columns. A NaN is no bad input here: it is what the run did."""
    T, d = gradients.floats.shape
    sheet = _sheet(source, "the iterates", layout, 2 * LIMIT)
    kept = list(range(len(sheet.rows[0])))
    if len(kept) > d and layout.columns:
        kept = columns.chosen(layout.columns, sheet)
    elif len(kept) > d:
        kept = columns.coordinates(sheet, ask=True)
    if (len(sheet.rows), len(kept)) != (T + 1, d):
        raise InputError(
            f"{sheet.name}: {len(sheet.rows)} rows of {len(kept)}, but gradients in {T} rows of {d} need "
            f"{T + 1} rows of {d}: first x_1, then the iterate after each step"
        )
    return _checked(sheet, kept, finite=False)


def _sheet(source: Any, what: str, layout: Layout, limit: int) -> Sheet:
    if not isinstance(source, str | PathLike):
        sheet = _from_memory(what, source, limit)
    else:
        path = Path(source)
        try:
            is_array = path.suffix.lower() == ".npy"
            sheet = (
                _from_memory(str(path), _mapped(path), limit)
                if is_array
                else delimited.read(path, layout, limit)
            )
        except OSError as error:
            raise InputError(f"{path}: {error.strerror or error}") from None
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


def _mapped(path: Path) -> Any:
    """Mapping reads only the header, so the size is known at once, and it cannot unpickle."""
    try:
        return open_memmap(path, mode="r")
    except OSError:
        raise
    except Exception as error:  # NumPy reports a damaged header in many ways
        raise InputError(
            f"{path} is not a whole .npy array of numbers; pickles are never read ({error})"
        ) from None


def _from_memory(name: str, source: Any, limit: int) -> Sheet:
    if hasattr(source, "__array__"):
        source = np.asarray(source)
        if source.ndim not in (1, 2):
            raise InputError(f"{name}: the shape is {source.shape}; reshape it to (rounds, coordinates)")
        if source.dtype.kind not in "fiuOU":
            raise InputError(f"{name}: the entries are of type {source.dtype}, not real numbers")
        source = source[:, None] if source.ndim == 1 else source
        require_size(name, len(source), source.shape[1], limit)
        if source.dtype.kind == "f" and source.dtype.itemsize <= 8:
            return Sheet(name, source.astype(np.float64), range(1, len(source) + 1))
    if not isinstance(source, Iterable) or isinstance(source, bytes | dict | set):
        raise InputError(f"{name}: expected a path, an array or a list of rows, not {type(source).__name__}")
    rows = []
    for row in source:
        row = np.atleast_1d(np.asarray(row)) if hasattr(row, "__array__") else row
        rows.append([*map(entry, row if isinstance(row, Iterable) and not isinstance(row, str) else [row])])
        require_size(name, len(source) if isinstance(source, list) else len(rows), len(rows[0]), limit)
    return Sheet(name, rows, range(1, len(rows) + 1))


def _checked(sheet: Sheet, kept: list[int], finite: bool) -> Log:
    if isinstance(sheet.rows, np.ndarray):
        floats = sheet.rows[:, kept]
        for r, k in np.argwhere(~np.isfinite(floats))[: int(finite)]:
            raise InputError(f"{sheet.where(r, kept[k])}: {fault(float(floats[r, k]))}")
        return Log(sheet.name, floats, None, sheet.notes)
    rows = (
        sheet.rows if kept == [*range(len(sheet.rows[0]))] else [[row[c] for c in kept] for row in sheet.rows]
    )
    plain = re.compile(NUMERAL).fullmatch
    for r, row in enumerate(watch(rows, "reading")):
        for c, x in zip(kept, row, strict=True):
            if not (type(x) is str and len(x) <= LONGEST and plain(x)) and (reason := fault(x, finite)):
                raise InputError(f"{sheet.where(r, c)}: {reason}{_advice(sheet, r, c)}")
    floats = np.fromiter((nearest(x) for row in rows for x in row), np.float64).reshape(len(rows), -1)
    return Log(sheet.name, floats, rows, sheet.notes)


def _advice(sheet: Sheet, r: int, c: int) -> str:
    """Text in the first row may be a header, or begin a column of labels."""
    if (
        r
        or isinstance(sheet.numbers, range)
        or not sheet.rows[1:]
        or not fault(sheet.rows[0][c], finite=False)
    ):
        return ""
    if len(sheet.rows[0]) == len(sheet.rows[1]) and fault(sheet.rows[1][c]):
        return "; choose the columns of numbers with --columns"
    return f"; if this row is a header, pass --skip-rows {sheet.numbers[0]}"
