"""Finding the table in a file: which sheet or separator, and which row names the columns."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from metricslib.locale import joined, refusal, tr

from ..limits import MAX_COLUMNS, check_size
from ..options import OptionNeeded
from ..wording import names, quoted
from .sheets import BrokenQuotes, Row, Sheet

_PREVIEW_ROWS = 200
_PREVIEW_CELLS = 10 * MAX_COLUMNS
_YEAR = re.compile(r"(19|20)\d\d")
_NUMBER = re.compile(r"[-+]?[\d.,]*\d(e[-+]?\d+)?%?", re.IGNORECASE)


@dataclass(frozen=True)
class Header:
    sheet: Sheet
    row: int
    cells: list[str]
    below: list[Row]  # The first rows under it.
    rows_above: int
    regularity: tuple[int, int]

    @property
    def columns(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def places(self, name: str) -> list[int]:
        """Where a column stands: spelt exactly if any is, else whatever its case and spaces."""
        exact = [i for i, cell in enumerate(self.cells) if cell and cell == name.strip()]
        return exact or [
            i for i, cell in enumerate(self.cells) if cell and _fold(cell) == _fold(name)
        ]

    def matches(self, name: str) -> list[str]:
        """The columns meant by a name, by a pattern such as p_*, or by a list with commas."""
        if self.places(name):
            return [name]
        if "," in name and all(map(self.places, name.split(","))):
            return name.split(",")
        pattern = ".+".join(map(re.escape, name.strip().split("*", 2)))
        return [cell for cell in self.columns if "*" in name and re.fullmatch(pattern, cell)]

    def place(self, name: str) -> int:
        places = self.places(name)
        if not places:
            columns = names(self.columns, 40)
            offer = tr("The columns are {columns}.", columns=columns)
            if self.row:
                offer = tr("The columns in row {row} are {columns}.", row=self.row, columns=columns)
            raise ValueError(joined([tr("There is no column {name}.", name=quoted(name)), offer]))
        if len(places) > 1:
            raise refusal("Several columns are called {name}. Rename them.", name=quoted(name))
        return places[0]


def _fold(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("_", " ").split())


def find_header(sheets: list[Sheet], wanted: Sequence[str] = (), row: int | None = None) -> Header:
    """The `row` given, or the one with most of the `wanted` names, or one that looks the part."""
    headers = [header for sheet in sheets if (header := _header_of(sheet, wanted, row))]
    if not headers:
        for sheet in sheets:
            next(sheet.rows(), None)  # Broken quotes in the first row deserve their own message.
        empty = tr("The file is empty.") if row is None else tr("Row {row} is empty.", row=row)
        raise ValueError(empty)
    whole = [one.sheet.name for one in headers if _found(one, wanted) == len(wanted)]
    if len(whole) > 1 and whole[0] is not None:
        raise OptionNeeded(tr("Several sheets could hold the table."), "sheet", *whole)
    return max(headers, key=lambda header: (_found(header, wanted), header.regularity))


def _found(header: Header, wanted: Sequence[str]) -> int:
    return sum(bool(header.matches(name)) for name in wanted)


def _header_of(sheet: Sheet, wanted: Sequence[str], row: int | None) -> Header | None:
    rows = _preview(sheet)
    if not rows:
        return None
    width, alike = Counter(len(cells) for *_, cells in rows).most_common(1)[0]
    regularity = (alike if width > 1 else 0), width
    headers = [
        Header(sheet, number, cells, rows[i + 1 :], i, regularity)
        for i, (number, _, cells) in enumerate(rows)
    ]
    if row is not None and sheet.records is None:
        return next((header for header in headers if header.row == row), None)
    # Of equally good rows the first is right, since a label further down may share a column's name.
    whole = (one for one in headers if _found(one, wanted) == len(wanted))
    if not all(map(_NUMBER.fullmatch, wanted)) and (named := next(whole, None)):
        return named
    if sheet.records is None and width > 1 and _is_data(headers[0], width):
        cells = [tr("column {n}", n=n + 1) for n in range(width)]
        return Header(sheet, rows[0][0] - 1, cells, rows, 0, regularity)
    likely = _likely_header([header.cells for header in headers], width)
    named = max([headers[likely], *headers[:likely]], key=lambda header: _found(header, wanted))
    return next(whole, named) if wanted else named


def _is_data(first: Header, width: int) -> bool:
    """Whether a file's first row has numbers above numbers, or else only cells that recur."""
    columns = zip(*(cells for *_, cells in first.below if len(cells) == width), strict=True)
    pairs = list(zip(first.cells, columns, strict=False))
    on_numbers = [cell for cell, below in pairs if _are_numbers(below)]
    on_classes = [cell in below for cell, below in pairs if len(set(below)) <= len(below) / 2]
    if len(pairs) != width or first.cells == [*map(str, range(width))]:  # As pandas names them.
        return False
    if not all(_NUMBER.fullmatch(cell) and not _YEAR.fullmatch(cell) for cell in on_numbers):
        return False
    return not all(map(str.isdigit, on_numbers)) or (
        all(on_classes) and bool(on_numbers + on_classes)
    )


def _are_numbers(cells: Sequence[str]) -> bool:
    return sum(map(bool, map(_NUMBER.fullmatch, cells))) > len(cells) / 2


def _preview(sheet: Sheet) -> list[Row]:
    rows: list[Row] = []
    size = 0
    with suppress(BrokenQuotes):
        for number, line, cells in sheet.rows():
            check_size(0, columns=len(cells))
            if "".join(cells).strip():
                rows.append((number, line, [cell.strip() for cell in cells]))
                size += len(cells) + sum(map(len, cells)) // 50
            if len(rows) == _PREVIEW_ROWS or size > _PREVIEW_CELLS:
                break
    return rows


def _likely_header(rows: list[list[str]], width: int) -> int:
    """The full row, above the data, whose cells are least like the rest of their columns."""
    fits = [i for i, cells in enumerate(rows) if len(cells) == width]
    unlike, any_numbers = Counter[int](), False
    for column in zip(*(rows[i] for i in fits), strict=True):
        lower, seen = column[len(column) // 2 :], Counter(column)
        numbers = _are_numbers(lower)
        recurring = sum(seen[cell] > 1 for cell in lower) > len(lower) / 2
        any_numbers, years = any_numbers or numbers, any(map(_YEAR.match, lower))
        for i, cell in zip(fits, column, strict=True):
            odd = not _NUMBER.fullmatch(cell) if numbers else recurring and seen[cell] == 1
            unlike[i] += bool(cell and odd) or bool(_YEAR.fullmatch(cell) and not years)
    filled = {i: len(set(rows[i]) - {""}) for i in fits}
    full = {i: filled[i] >= max(width - 1, min(width, 2)) for i in fits}
    start = next((i for i in fits if full[i] and not unlike[i]), fits[:20][-1])
    # A title can pass for a header, but in a column of words so can a first row of rare ones.
    return max(
        (i for i in fits if i <= start),
        key=lambda i: (full[i] or unlike[i] > 1, unlike[i], filled[i], i if any_numbers else -i),
    )
