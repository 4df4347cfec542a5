"""Exact linear programming: write a vector as a combination of others, with the right signs."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from typing import TypeVar

from flint import fmpq

K = TypeVar("K", bound=Hashable)
Row = dict[int, fmpq]  # column → coefficient
TARGET = -1  # the column of right-hand sides
MOST_WORK = 100_000  # entries updated, after which the search gives up


def combine(goal: Mapping[K, fmpq], kind: str, columns: Sequence[tuple[Mapping[K, fmpq], str]]) -> Row | None:
    """Weights under which the columns add up to the goal. Only "eq" columns may weigh less than 0.

    For a goal of kind "lt", some "lt" column weighs more than 0.
    """
    rows: dict[K | None, Row] = defaultdict(dict)
    for column, (vector, _) in enumerate(columns):
        for key, coefficient in vector.items():
            rows[key][column] = coefficient
    scale = len(columns)
    for key, coefficient in goal.items():
        rows[key][scale if kind == "lt" else TARGET] = -coefficient if kind == "lt" else coefficient
    if kind == "lt":  # let the goal's own weight vary instead, and make the strict weights total 1
        strict = [column for column, (_, column_kind) in enumerate(columns) if column_kind == "lt"]
        rows[None] = dict.fromkeys([*strict, TARGET], fmpq(1))
    free = {column for column, (_, column_kind) in enumerate(columns) if column_kind == "eq"}
    weights = _solve(_pruned(list(rows.values()), free), free)
    if weights is None or kind != "lt":
        return weights
    if goal and scale not in weights:
        return None  # the columns contradict each other, which says nothing of this goal
    factor = weights.pop(scale, fmpq(1))
    return {column: weight / factor for column, weight in weights.items()}


def _pruned(rows: list[Row], free: set[int]) -> list[Row]:
    """Drop each column that has an entry which nothing can cancel."""
    while True:
        useless = {
            column
            for row in rows
            if TARGET not in row
            and (len(row) == 1 or (free.isdisjoint(row) and len({c > 0 for c in row.values()}) == 1))
            for column in row
        }
        if not useless:
            return rows
        kept = (
            row if useless.isdisjoint(row) else {k: c for k, c in row.items() if k not in useless}
            for row in rows
        )
        rows = [row for row in kept if row]


def _solve(rows: list[Row], free: set[int]) -> Row | None:
    """Eliminate, then pivot by Bland's rule until no weight is wrongly negative."""
    uses = Counter(column for row in rows for column in row)
    basis: dict[int, Row] = {}
    work = 0
    for row in sorted(rows, key=len):
        candidates = [column for column in row if column != TARGET]
        if work > MOST_WORK or (row and not candidates):
            return None
        if candidates:
            basis[entering := min(candidates, key=lambda column: (column not in free, uses[column]))] = row
            work += _pivot(rows, row, entering)
    while work <= MOST_WORK:
        wrong = [column for column, row in basis.items() if column not in free and row.get(TARGET, 0) < 0]
        if not wrong:
            return {column: row[TARGET] for column, row in sorted(basis.items()) if TARGET in row}
        row = basis.pop(min(wrong))
        candidates = [column for column, c in row.items() if column != TARGET and (c < 0 or column in free)]
        if not candidates:
            return None
        basis[min(candidates)] = row
        work += _pivot(rows, row, min(candidates))
    return None


def _pivot(rows: list[Row], pivot: Row, column: int) -> int:
    """Make the column 1 in the pivot row and 0 in the others. Returns how many entries changed."""
    others = [row for row in rows if column in row and row is not pivot]
    if (lead := pivot[column]) != 1:
        for key in pivot:
            pivot[key] /= lead
    for row in others:
        factor = -row[column]
        for key, coefficient in pivot.items():
            if key not in row:
                row[key] = factor * coefficient
            elif value := row[key] + factor * coefficient:
                row[key] = value
            else:
                del row[key]
    return len(pivot) * (1 + len(others))
