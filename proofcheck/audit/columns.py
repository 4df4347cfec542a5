"""Which columns hold coordinates. One that counts the rounds is never taken for one in silence."""

import re

import numpy as np

from proofcheck.errors import InputError

from .log import Sheet

_COUNTER = re.compile(
    r"(global|train|training|wall)?[ _/-]?"
    r"(step|round|iter|iteration|epoch|batch|index|idx|time|timestamp|date)s?|t|id|row|unnamed: 0",
    re.IGNORECASE,
)


def chosen(spans: str, sheet: Sheet) -> list[int]:
    """The columns that the user listed, from 0."""
    width = len(sheet.rows[0])
    if spans == "all":
        return list(range(width))
    columns: list[int] = []
    for span in spans.split(","):
        first, last = int(span.partition("-")[0]), int(span.rpartition("-")[2])
        if not 1 <= first <= last <= width:
            raise InputError(f"--columns {span}: the columns of {sheet.name} are 1-{width}")
        columns += range(first - 1, last)
    return columns


def coordinates(sheet: Sheet, ask: bool) -> list[int]:
    """All but the columns that a header calls counters. If another looks like one, `ask` or leave a note."""
    width = len(sheet.rows[0])
    headers = [row for row in sheet.headings if len(row) >= width and not any(row[width:])]
    kept = list(range(width))
    for c in range(width) if headers else ():
        names = [row[c].lstrip("# ") for row in headers]
        if any(map(_COUNTER.fullmatch, names)) or (c == 0 and not any(names) and counts(sheet, c)):
            sheet.notes.append(
                f"{sheet.name}: column {c + 1} ({max(names) or 'no name'}) is left out, as an index"
            )
            kept.remove(c)
    if not kept:
        raise InputError(f"{sheet.name} has only an index column; pass --columns all to read it as data")
    for c in kept if kept[1:] else ():
        if counts(sheet, c):
            doubt = f"{sheet.where(0, c)}: this column counts upwards, like a step or an index"
            if ask:
                others = _spans([k for k in kept if k != c])
                raise InputError(
                    f"{doubt}; pass --columns {others} to leave it out, or --columns {_spans(kept)}"
                )
            sheet.notes.append(f"{doubt}, but is read as a coordinate")
            break
    if headers:
        names = [headers[-1][c] for c in kept]
        sheet.notes.append(
            f"{sheet.name}: the coordinates are {', '.join(names[:12])}{', …' * bool(names[12:])}"
        )
    return kept


def counts(sheet: Sheet, c: int) -> bool:
    """Whether the column's whole numbers rise too regularly, or for too long, to be chance."""
    try:
        head = [float(row[c]) for row in sheet.rows[:2]]
        if not head[1:] or not 0 <= head[0] <= head[1] or not all(map(float.is_integer, head)):
            return False
        column = np.array([float(row[c]) for row in sheet.rows])
    except ValueError:
        return False
    if not np.isfinite(column).all() or (column % 1).any():
        return False
    steps = np.diff(column)
    if len(column) == 2:
        return c == 0 and head in ([0, 1], [1, 2])
    even = steps[0] > 0 and (steps == steps[0]).all() and (c == 0 or steps[0] == 1 or len(column) > 3)
    rising = len(column) > 5 and (steps > 0).all()
    resumed = len(column) > 9 and (steps == 1).mean() > 0.8  # a counter with gaps, repeats or restarts
    return bool(even or rising or resumed)


def _spans(columns: list[int]) -> str:
    """As --columns spells them."""
    members = set(columns)
    firsts = [c + 1 for c in columns if c - 1 not in members]
    lasts = [c + 1 for c in columns if c + 1 not in members]
    return ",".join(f"{a}-{b}" if a < b else str(a) for a, b in zip(firsts, lasts, strict=True))
