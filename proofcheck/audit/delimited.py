"""Delimited text, as programs and spreadsheets save it. What could be read in two ways is refused."""

import csv
import gzip
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from io import BytesIO, TextIOWrapper
from itertools import takewhile
from json import detect_encoding
from pathlib import Path

from proofcheck.errors import InputError

from .log import Layout, Sheet, require_size
from .numerals import NOT_FINITE

BYTES = 32  # that a file may spend on each entry allowed; numpy.savetxt spends 26

# How an entry begins, even a broken or a missing one. A row that holds one is never passed over as a header.
_ENTRY = re.compile(rf"[-+]?[.,]?\d|(?:{NOT_FINITE}|(?i:na|n/a|null|none|true|false)|[-?]|#[A-Z/0]+[!?]?)$")
_WITH_COMMA = r"[+-]?\d*,\d+([eE][+-]?\d+)?"
_GROUPED = r"[+-]?[1-9]\d?\d?({}\d\d\d)+"
_BLANK = re.compile(r'[\s,;|"]*$|#(?![A-Z/0]+[!?]?(?:[,;\t]|$))')  # or a comment, but not Excel's #N/A


@dataclass(frozen=True)
class _Dialect:
    delimiter: str | None  # None for runs of white space

    @staticmethod
    def of(line: str, decimal: str | None) -> "_Dialect":
        """The first of these to occur outside quotes."""
        bare = re.sub(r'"[^"]*"', "0", line).strip()
        spaced_commas = re.fullmatch(r"[^\s,]+,[^\s,]+(\s+[^\s,]+(,[^\s,]+)?)+", bare)  # as in 0,5 1,25
        marks = ";\t|" if decimal == "comma" or spaced_commas else ";|," if ",\t" in bare else ";\t|,"
        return _Dialect(next((mark for mark in marks if mark in bare), None))

    def split(self, lines: Iterable[str]) -> Iterator[list[str]]:
        for line in lines:
            if '"' not in line:
                cells = line.split(self.delimiter)
            else:
                (cells,) = csv.reader(
                    [line.strip(" ")], delimiter=self.delimiter or " ", skipinitialspace=True
                )
            yield [*map(str.strip, cells)] if self.delimiter or '"' in line else cells


def read(path: Path, layout: Layout, limit: int) -> Sheet:
    with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
        data = file.read(BYTES * limit + 1)
    if len(data) > BYTES * limit:
        raise InputError(f"{path} is too large: a text log may have {BYTES * limit:,} bytes")
    try:
        text = TextIOWrapper(BytesIO(data), detect_encoding(data)).read().replace("−", "-")
        del data
        return _parse(str(path), text, layout, limit)
    except UnicodeError:
        raise InputError(f"{path} is not UTF-8 or UTF-16 text, nor named .npy or .npz") from None
    except csv.Error as error:
        raise InputError(f"{path}: {error}") from None


def _parse(name: str, text: str, layout: Layout, limit: int) -> Sheet:
    skipped = layout.skip_rows or 0
    lines = text.split("\n")[skipped:]
    filled = list(filter(str.strip, lines))
    sample = next((line for line in filled if _ENTRY.match(line.lstrip(' \t"'))), None)
    dialect = _Dialect.of(sample or "".join(filled[-1:]), layout.decimal)
    width = _filled(next(dialect.split([sample or "".join(filled[-1:])])))
    headings = list(takewhile(lambda row: _is_heading(row, width), dialect.split(filled)))
    require_size(name, len(filled) - len(headings), width, limit)

    numbers = [n for n, line in enumerate(lines, skipped + 1) if line.strip()][len(headings) :]
    again = set(filled[: len(headings)])  # a header is written anew when a log is appended to
    numbers = [n for n in numbers if not (_BLANK.match(line := lines[n - skipped - 1]) or line in again)]
    if not numbers:
        raise InputError(f"{name}: no numbers found")
    sheet = Sheet(name, list(dialect.split(lines[n - skipped - 1] for n in numbers)), numbers, headings)
    if headings:
        sheet.notes.append(f"{name}: what stands above row {numbers[0]} is a header, wherever it recurs")
    if not any(row[-1] for row in sheet.rows):
        _drop_empty_columns(sheet)
    if layout.skip_rows is None and not headings:
        _refuse_numbered_header(sheet)
    if dialect.delimiter == "," and '"' not in text:
        if not layout.decimal and not any(len(row) == 2 for row in headings):
            _refuse_split_decimals(sheet)
    elif layout.decimal != "point" and "," in text:
        _read_decimal_commas(sheet, sure=bool(layout.decimal))
    return sheet


def _filled(row: Sequence[str]) -> int:
    return len(row) - row.count("")


def _is_heading(row: list[str], width: int) -> bool:
    """A title, a comment or the names of the columns."""
    first, *others = row or [""]
    if _ENTRY.match(first):
        return False
    if not any(map(_ENTRY.match, others)) or first.startswith("#"):
        return True
    numbered = others[1:] and _counts_columns(others, 1) or _counts_columns(others, 0)  # as in ,0,1,2
    # A title may hold a number, but not in the shape of a row, or of a row with a label before it.
    return bool(numbered or (first and _filled(row) < width) or (first.isalpha() and len(row) > width + 1))


def _counts_columns(row: list[str], first: int) -> bool:
    return row == [str(first + k) for k in range(len(row))]


def _drop_empty_columns(sheet: Sheet) -> None:
    """Each row ends in a delimiter. But a column that the header names should have had numbers."""
    width = max(k for row in sheet.rows for k, cell in enumerate(row, 1) if cell)
    if not any(len(row) == len(sheet.rows[0]) and any(row[width:]) for row in sheet.headings[-1:]):
        sheet.notes.append(f"{sheet.name}: the empty cells after column {width} are left out")
        sheet.rows = [row[:width] for row in sheet.rows]


def _refuse_numbered_header(sheet: Sheet) -> None:
    """Unless told otherwise, pandas calls its columns 0, 1, 2."""
    first, n = sheet.rows[0], sheet.numbers[0]
    if not _counts_columns(first, 0) or not sheet.rows[1:]:
        return
    doubt = f"{sheet.name}, row {n}: {','.join(first[:3])} may be a header that numbers the columns"
    if first[1:] and any("." in cell for row in sheet.rows[1:] for cell in row):
        raise InputError(f"{doubt}; pass --skip-rows 0 if it is the first round, or else --skip-rows {n}")
    sheet.notes.append(f"{doubt}, but is read as the first round")


def _refuse_split_decimals(sheet: Sheet) -> None:
    """One column with decimal commas looks like two of integers, but for the likes of -0,5, 1,05 and 1,25."""
    halves = re.compile(_WITH_COMMA)
    if not all(halves.fullmatch(",".join(row)) or row[1:] == [] for row in sheet.rows):
        return
    pairs = [(n, row) for n, row in zip(sheet.numbers, sheet.rows, strict=True) if row[1:]]
    widest = max(len(row[0].lstrip("+-")) for row in sheet.rows)
    one_name = [len(row) for row in sheet.headings[-1:]] == [1]
    for n, row in pairs:
        longer = len(row[1]) > widest and not row[1].endswith("0")
        if row[0] == "-0" or re.match(r"0\d", row[1]) or longer or one_name:
            raise InputError(
                f"{sheet.name}, row {n}: {','.join(row)} may be one number or two columns; "
                "pass --decimal comma for one, or --decimal point for two"
            )
    if pairs:
        both = ",".join(pairs[0][1])
        sheet.notes.append(
            f"{sheet.name}: {both} is read as two columns; if it is one number, pass --decimal comma"
        )


def _read_decimal_commas(sheet: Sheet, sure: bool) -> None:
    """A comma inside a number is its decimal mark, unless it or a point might be grouping thousands."""

    def find(pattern: str) -> tuple[str, str] | None:
        fits = re.compile(pattern).fullmatch
        cells = ((r, c, x) for r, row in enumerate(sheet.rows) for c, x in enumerate(row) if fits(x))
        return next(((sheet.where(r, c), x) for r, c, x in cells), None)

    comma = find(_WITH_COMMA)
    if (sure or comma) and (point := find(r"[+-]?\d*\.[\d.,]+")):
        raise InputError(
            f"{point[0]}: the numbers have both points and commas; if the point in {point[1]} groups "
            "thousands, remove it"
        )
    if comma and not sure and not find(f"(?!{_GROUPED.format(',')}$){_WITH_COMMA}"):
        raise InputError(
            f"{comma[0]}: the comma in {comma[1]} may mark decimals or thousands; "
            "pass --decimal comma for decimals, or else remove it"
        )
    sheet.rows = [[x.replace(",", ".", x.count(",") == 1) for x in row] for row in sheet.rows]
