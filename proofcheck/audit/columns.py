"""Which columns hold coordinates, and whether the rows are consecutive rounds. In doubt, ask."""

import re
from collections.abc import Iterator

import numpy as np

from proofcheck.errors import InputError

from .log import Array, Sheet

_PREFIX = r"(?i)_?((global|train|trainer|training|wall|relative)[ _/.-]?)*"
_STEP = re.compile(_PREFIX + r"((step|round|iter|iteration|batch|index|idx)s?|t|id|row|unnamed: 0)")
_CLOCK = re.compile(_PREFIX + r"(epoch|time|runtime|timestamp|date)s?")
_METRIC = re.compile(
    r"(?i)(?<![a-z])(loss|lr|rate|acc|accuracy|error|norm|min|max|mean|std|step|epoch|time|seed)(?![a-z])"
)
_COORDINATE = re.compile(r"(?i)grad|\d\W*$")
FEWEST = 3  # rows in which a constant or a copy is worth a question


def choose(sheet: Sheet, spans: str | None, doubts: bool, ask: bool) -> list[int]:
    """The columns listed, or else all but the counters. With `doubts`, `ask` about an odd one, or note it."""
    width = len(sheet.rows[0])
    headers = [row for row in sheet.headings if len(row) >= width and not any(row[width:])]
    names = [name.lstrip("# ") for name in headers[-1][:width]] if headers else []
    steps = [c for c, name in enumerate(names) if _STEP.fullmatch(name)]
    steps += [0] if names[:1] == [""] and _counts(_column(sheet, 0)) else []  # pandas's index
    counters = {*steps, *(c for c, name in enumerate(names) if _CLOCK.fullmatch(name))}
    kept = _listed(spans, sheet) if spans else [c for c in range(width) if c not in counters]
    for c in sorted({*range(width)}.difference(kept)):
        if c in steps or (not steps and c not in counters and _counts(_column(sheet, c))):
            _require_consecutive(sheet, c)
        if not spans:
            sheet.notes.append(f"{sheet.name}: column {c + 1} ({names[c] or 'no name'}) is left out")
    if not kept:
        raise InputError(f"{sheet.name} has only an index column; pass --columns all to read it as data")
    if doubts and not spans and (odd := dict(_odd(sheet, kept, names))):
        c, others = min(odd), [c for c in kept if c not in odd]
        doubt = f"{sheet.where(0, c)}: this column {odd[c]}"
        if ask:
            without = f"--columns {_spans(others)} to leave out all such, or " if others else ""
            raise InputError(f"{doubt}; pass {without}--columns {_spans(kept)} if all are gradients")
        sheet.notes.append(f"{doubt}, but is read as a coordinate")
    if names:
        shown = ", ".join(names[c] for c in kept[:12])
        sheet.notes.append(f"{sheet.name}: the coordinates are {shown}{', …' * bool(kept[12:])}")
    return kept


def _listed(spans: str, sheet: Sheet) -> list[int]:
    width = len(sheet.rows[0])
    columns: list[int] = []
    for span in spans.replace("all", f"1-{width}").split(","):
        first, last = int(span.partition("-")[0]), int(span.rpartition("-")[2])
        if not 1 <= first <= last <= width:
            raise InputError(f"--columns {span}: the columns of {sheet.name} are 1-{width}")
        columns += range(first - 1, last)
    if len(set(columns)) < len(columns):
        raise InputError(f"--columns {spans} lists a column twice")
    return columns


def _odd(sheet: Sheet, kept: list[int], names: list[str]) -> Iterator[tuple[int, str]]:
    """The columns that may not be gradients, and why. One that is all 0 is a dead coordinate."""
    family = {c for c in kept if names and _COORDINATE.search(names[c])}
    seen: dict[int, int] = {}
    constant, dead = [], 0
    for c in _suspects(sheet.rows) if not names and isinstance(sheet.rows, np.ndarray) else kept:
        if names and (_METRIC.search(names[c]) or (family and c not in family)):
            yield c, f"is headed {names[c]!r}, which may not be a gradient"
        elif kept[1:] and _counts(column := _column(sheet, c)):
            yield c, "counts upwards, like a step or an index"
        elif kept[1:] and len(column) >= FEWEST:
            if not column.any():
                dead += 1
            elif (column == column[0]).all():
                constant.append(c)
            elif (first := seen.setdefault(hash(column.tobytes()), c)) != c:
                yield c, f"is a copy of column {first + 1}"
    yield from ((c, "is constant, like a setting") for c in constant if len(kept) > len(constant) + dead)


@np.errstate(invalid="ignore")
def _suspects(rows: Array) -> list[int]:
    """Of what may be millions, the columns that begin as a counter, a constant or a copy would."""
    _, kinds, counts = np.unique(rows[0], return_inverse=True, return_counts=True)
    odd = (rows[0] % 1 == 0) | (rows[0] == rows[-1]) | (counts[kinds] > 1)
    return [*map(int, np.flatnonzero(odd))]


def _column(sheet: Sheet, c: int) -> Array:
    """As floats; or empty, if it holds text."""
    try:
        return (
            sheet.rows[:, c]
            if isinstance(sheet.rows, np.ndarray)
            else np.array([float(r[c]) for r in sheet.rows])
        )
    except ValueError:
        return np.array([])


@np.errstate(invalid="ignore")
def _counts(column: Array) -> bool:
    """Whether these are whole numbers that rise too regularly, or for too long, to be chance."""
    if len(column) < 2 or column[0] % 1 or not 0 <= column[0] <= column[1] or (column % 1).any():
        return False
    rises = np.diff(column)
    even = (rises == rises[0]).all() and rises[0] > 0 and (len(column) > 2 or column[1] in (1, 2))
    return bool(even or (len(column) > 5 and (rises > 0).mean() >= 0.8))


def _require_consecutive(sheet: Sheet, c: int) -> None:
    column = _column(sheet, c)
    for r in np.flatnonzero(np.diff(column) != 1)[:1]:
        raise InputError(
            f"{sheet.where(r + 1, c)}: step {column[r + 1]:.15g} follows step {column[r]:.15g}, but an audit "
            "needs every round once, in order; if this column does not count the rounds, delete it"
        )


def _spans(columns: list[int]) -> str:
    """As --columns spells them."""
    members = set(columns)
    firsts = [c + 1 for c in columns if c - 1 not in members]
    lasts = [c + 1 for c in columns if c + 1 not in members]
    return ",".join(f"{a}-{b}" if a < b else str(a) for a, b in zip(firsts, lasts, strict=True))
