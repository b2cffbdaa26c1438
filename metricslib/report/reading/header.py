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
        alike = (i for i, cell in enumerate(self.cells) if cell and _fold(cell) == _fold(name))
        return exact or list(alike)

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
    named = next((one for one in headers if wanted and _found(one, wanted) == len(wanted)), None)
    if named and not all(map(_NUMBER.fullmatch, wanted)):
        return named
    if (likely := _likely_header([header.cells for header in headers], width)) is None:
        cells = [tr("column {n}", n=n + 1) for n in range(width)]
        return Header(sheet, rows[0][0] - 1, cells, rows, 0, regularity)
    return named or max([headers[likely], *headers[:likely]], key=lambda one: _found(one, wanted))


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


def _likely_header(rows: list[list[str]], width: int) -> int | None:
    """The full row, above the data, that is least like its columns. None if the first is data."""
    fits = [i for i, cells in enumerate(rows) if len(cells) == width]
    words, rare = Counter[int](), Counter[int]()  # Above numbers, and above classes.
    numbers = classes = False
    for column in zip(*(rows[i] for i in fits), strict=True):
        lower, seen = column[len(column) // 2 :], Counter(column)
        if sum(map(bool, map(_NUMBER.fullmatch, lower))) > len(lower) / 2:
            numbers, years = True, any(map(_YEAR.match, lower))
            for i, cell in zip(fits, column, strict=True):
                year = _YEAR.fullmatch(cell) and not years
                words[i] += bool(year or (cell and not _NUMBER.fullmatch(cell)))
        elif sum(seen[cell] > 1 for cell in lower) > len(lower) / 2:
            classes = True
            rare.update(i for i, cell in zip(fits, column, strict=True) if cell and seen[cell] == 1)
    unlike = words + rare
    fractions = any(_NUMBER.fullmatch(cell) and not cell.isdigit() for cell in rows[0])
    alike = (numbers or classes) and not (words if fractions else unlike)[0]
    by_pandas = rows[0] == [*map(str, range(width))]
    if alike and not by_pandas and len(rows) > 1 and sum(map(bool, rows[0])) == width:
        return None
    filled = {i: len(set(rows[i]) - {""}) for i in fits}
    full = {i: filled[i] >= max(width - 1, min(width, 2)) for i in fits}
    start = next((i for i in fits if full[i] and not unlike[i]), fits[:20][-1])
    # A title can pass for a header, but in a column of words so can a first row of rare ones.
    return max(
        (i for i in fits if i <= start),
        key=lambda i: (full[i] or unlike[i] > 1, unlike[i], filled[i], i if numbers else -i),
    )
