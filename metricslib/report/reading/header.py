"""Finding the table in a file: which sheet or separator, and which row names the columns."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from ..options import OptionNeeded
from ..wording import names, quoted
from .sheets import BrokenQuotes, Row, Sheet

_PREVIEW_ROWS = 200
_NUMBER = re.compile(r"[-+]?[\d.,]*\d(e[-+]?\d+)?%?", re.IGNORECASE)


@dataclass(frozen=True)
class Header:
    sheet: Sheet
    row: int
    cells: list[str]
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

    def place(self, name: str) -> int:
        places = self.places(name)
        if not places:
            where = f" of sheet {quoted(self.sheet.name)}" if self.sheet.name else ""
            raise ValueError(
                f"There is no column {quoted(name)}. "
                f"The columns in row {self.row}{where} are {names(self.columns, 40)}."
            )
        if len(places) > 1:
            raise ValueError(
                f"{len(places)} columns in row {self.row} are called {quoted(name)}. Rename them."
            )
        return places[0]


def _fold(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("_", " ").split())


def find_header(sheets: list[Sheet], wanted: Sequence[str] = ()) -> Header:
    """The row that has most of the `wanted` names; failing that, the one that looks the part."""
    headers = [header for sheet in sheets if (header := _header_of(sheet, wanted))]
    if not headers:
        for sheet in sheets:
            next(sheet.rows(), None)  # Broken quotes in the first row deserve their own message.
        raise ValueError("The file is empty.")
    whole = [one.sheet.name for one in headers if _found(one, wanted) == len(wanted)]
    if len(whole) > 1 and whole[0] is not None:
        raise OptionNeeded(f"{len(whole)} sheets could hold the table.", "sheet", *whole)
    return max(headers, key=lambda header: (_found(header, wanted), header.regularity))


def _found(header: Header, wanted: Sequence[str]) -> int:
    return sum(bool(header.places(name)) for name in wanted)


def _header_of(sheet: Sheet, wanted: Sequence[str]) -> Header | None:
    rows = _preview(sheet)
    if not rows:
        return None
    width, alike = Counter(len(cells) for *_, cells in rows).most_common(1)[0]
    regularity = (alike if width > 1 else 0), width
    headers = [Header(sheet, row, cells, i, regularity) for i, (row, _, cells) in enumerate(rows)]
    likely = headers[_likely_header([header.cells for header in headers], width)]
    # Of equally good rows the first is right, since a label further down may share a column's name.
    best = max(headers, key=lambda header: _found(header, wanted))
    if wanted and _found(best, wanted) == len(wanted):
        return best
    return (
        best if best.row < likely.row and _found(best, wanted) > _found(likely, wanted) else likely
    )


def _preview(sheet: Sheet) -> list[Row]:
    rows: list[Row] = []
    with suppress(BrokenQuotes):
        filled = (row for row in sheet.rows() if "".join(row[2]).strip())
        for number, line, cells in islice(filled, _PREVIEW_ROWS):
            rows.append((number, line, [cell.strip() for cell in cells]))
    return rows


def _likely_header(rows: list[list[str]], width: int) -> int:
    """The fullest row above the data, which starts where cells are numbers or begin to recur."""
    seen = Counter(cell for cells in rows for cell in set(cells) if cell)
    data = [any(seen[cell] > 1 or _NUMBER.fullmatch(cell) for cell in cells) for cells in rows]
    fits = [i for i, cells in enumerate(rows) if len(cells) == width]
    start = next((i for i in fits if data[i] and all(data[i : i + 4]) and not all(data[:i])), 0)
    above = [i for i in range(start) if not data[i]] or fits[:20]

    def fullness(i: int) -> tuple[bool, int, int]:
        return len(rows[i]) == width, len(set(rows[i]) - {""}), i if start else -i

    return max(above, key=fullness)
