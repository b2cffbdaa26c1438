"""The rows under a header, with where each came from."""

import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import dropwhile, islice
from typing import Any

import numpy as np
import pandas as pd

from metricslib.locale import refusal, tr, trc, trn
from metricslib.metrics.helpers import Array

from ..inputs import Column, Where
from ..limits import check_size
from ..progress import progress
from ..wording import in_rows, quoted
from .header import Header, find_header
from .sheets import File, Row, open_sheets

_ENCODING_NAMES = {"cp932": "Shift-JIS", "cp1252": "Windows-1252"}


@dataclass(frozen=True)
class Table:
    header: Header
    # Columns by their place. Cells are text, NaN if empty, or numbers that have only one reading.
    all_rows: pd.DataFrame
    lines: Array  # The line on which each of `all_rows` starts.
    has_cells: Array  # Not so a blank line.
    kept: Array  # The positions of the rows that count.
    mark: str | None  # The decimal mark, if the numbers showed it.
    notes: list[str]

    @property
    def columns(self) -> list[str]:
        return self.header.columns

    def has(self, name: str) -> bool:
        return bool(self.header.places(name))

    def cells(self, place: int) -> Array:
        return self.all_rows[place].to_numpy()[self.kept]

    def column(self, place: int) -> Column:
        return Column(self.header.cells[place], self.cells(place), self.where)

    @property
    def where(self) -> Where:
        # Not self, whose cells would then outlive their use.
        top, kept, lines = self.header.row + 1, self.kept, self.lines
        if self.header.sheet.records is not None:
            return lambda i: trc("place", "record {number}", number=kept[i] + 1)
        return lambda i: _where(top + kept[i], lines[kept[i]])

    def text(self, name: str) -> list[str]:
        codes, distinct = spellings(self.cells(self.header.place(name)))
        return distinct[codes].tolist()

    def skipped(self) -> list[str]:
        count = len(self.all_rows) - len(self.kept)
        return [trn("Skipped {n:,} empty row.", "Skipped {n:,} empty rows.", count)][:count]

    def with_empty_examples(self, chosen: list[str]) -> "Table | None":
        """With no id column to tell, a row of empty cells is an example with no tags."""
        places = {place for name in chosen for place in self.header.places(name)}
        others = (self.cells(at) for at in self.all_rows if at not in places)
        count = int(self.has_cells.sum()) - len(self.kept)
        if not count or not all(pd.isna(cells).any() for cells in others):
            return None
        note = tr("Counted {rows} of empty cells as having no tags.", rows=in_rows(count))
        return replace(self, kept=np.flatnonzero(self.has_cells), notes=[*self.notes, note])

    def refuse_second_header(self, places: list[int]) -> None:
        columns = [*map(self.column, places)]
        in_text = self.header.sheet.records is None and not any(one.is_numbers for one in columns)
        if places and in_text and (again := np.all([c.values == c.name for c in columns], 0)).any():
            raise refusal(
                "The names taken as the header come again in {where}. The file needs one row "
                "of column names, above all the data.",
                where=self.where(again.argmax()),
            )


def spellings(cells: Array) -> tuple[Array, Array]:
    """Each cell's code, and the text of each code: stripped, and "" for an empty cell."""
    codes, distinct = pd.factorize(cells)
    whole = cells.dtype.kind == "f" and (distinct % 1 == 0).all()
    text = [f"{one:.0f}" if whole else str(one).strip() for one in distinct.tolist()]
    return codes, np.array(text + [""] * bool((codes < 0).any()), object)


def _where(number: int, line: int) -> str:
    if number == line:
        return trc("place", "row {number}", number=number)
    return trc("place", "row {number} (line {line})", number=number, line=line)


def read_table(
    file: File,
    wanted: Sequence[str] = (),
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    header_row: int | None = None,
    as_text: Sequence[str] | None = None,
    one_of_two: bool = False,
) -> Table:
    """A file's table, whose header is found by the `wanted` names.

    Given the columns that must stay `as_text`, plain numbers in the others are read at once.
    """
    sheets = open_sheets(file, sheet, encoding, one_of_two=one_of_two)
    header = find_header(sheets, wanted, header_row)
    source, width = header.sheet, len(header.cells)
    check_size(source.height - header.row - 1, columns=width)
    if not header.below and (source.records is None or source.records.empty):
        list(source.rows())  # Broken quotes deserve their own message.
        raise refusal("There are no rows under the header.")
    mark, origins = None, None
    if source.records is not None:
        frame = source.records.set_axis(range(width), axis=1)
    elif source.separator is None:
        frame = pd.DataFrame([cells for *_, cells in _checked_rows(header)], dtype=object)
        frame = frame.where(frame != "")
    else:
        mark, numbers = (None, set()) if as_text is None else _plain_numbers(header, as_text)
        frame, regular = _parse(header, mark, numbers)
        if not regular:
            sizes = ((line, len(cells)) for _, line, cells in _checked_rows(header))
            origins = np.fromiter(sizes, (np.int32, 2))
            _refuse_joined_rows(header, origins[:, 0])
    if origins is not None and len(origins) != len(frame):
        raise refusal("The file's quotation marks can be read in two ways. Save it again as CSV.")
    lines = header.row + 1 + np.arange(len(frame)) if origins is None else origins[:, 0]
    has_cells = np.ones(len(frame), bool) if origins is None else origins[:, 1] > 1
    header = replace(header, sheet=source._replace(text=b"", rows=lambda: iter(())))
    filled = np.flatnonzero(frame.notna().any(axis=1))
    return Table(header, frame, lines, has_cells, filled, mark, list(_notes(header, lines)))


def _notes(header: Header, lines: Array) -> Iterator[str]:
    sheet = header.sheet
    if sheet.name is not None:
        yield tr("Read the sheet {sheet}.", sheet=quoted(sheet.name))
    if sheet.encoding in _ENCODING_NAMES:
        yield tr("Read the text as {encoding}.", encoding=_ENCODING_NAMES[sheet.encoding])
    if header.rows_above:
        yield tr("Took row {row} as the header, and what is above it as a title.", row=header.row)
    if breaks := lines[-1] - header.row - len(lines):
        yield tr("Line breaks that were read as part of a quoted cell: {n:,}.", n=breaks)


def _refuse_joined_rows(header: Header, starts: Array) -> None:
    """Two stray quotation marks make valid CSV, in which the rows between them are one cell.

    Prose in quotes may have line breaks too, but its lines are not all as wide as the table.
    """
    sheet = header.sheet
    ends = np.append(starts[1:], sheet.height + 1 - sheet.text.endswith(b"\n"))
    if not (spans := np.column_stack([starts, ends])[ends - starts > 1]).size:
        return
    lines, separator = sheet.text.split(b"\n"), str(sheet.separator).encode()
    inside = (line for start, end in spans for line in lines[start - 1 : end - 1] if line.strip())
    if all(line.count(separator) == len(header.cells) - 1 for line in inside):
        raise refusal(
            "The quotation marks in lines {first} and {last} join whole rows into one cell. "
            "Remove them or, if it is one cell, its line breaks.",
            first=spans[0, 0],
            last=spans[0, 1] - 1,
        )


def _plain_numbers(header: Header, as_text: Sequence[str]) -> tuple[str | None, set[int]]:
    """The decimal mark and the columns that, by their first rows, hold measurements."""
    rows = [cells for *_, cells in header.below if len(cells) == len(header.cells)]
    spelt = {place for name in as_text for place in header.places(name)}
    for mark in ".," if header.sheet.separator != "," else ".":
        # Three decimals could be thousands, and a few numbers with one or two could be codes.
        long, short = (re.compile(rf"-?\d+[{mark}]\d{size}") for size in ("{4,}", "{1,2}"))
        numbers = {
            place
            for place, cells in enumerate(zip(*rows, strict=True))
            if any(map(long.fullmatch, cells)) or len(set(filter(short.fullmatch, cells))) > 120
        }
        if numbers - spelt:
            return mark, numbers - spelt
    return None, set()


def _parse(header: Header, mark: str | None, numbers: set[int]) -> tuple[pd.DataFrame, bool]:
    """The cells, and whether counting proves that each line is one whole row."""
    text, separator, width = header.sheet.text, str(header.sheet.separator), len(header.cells)
    number, line, _ = header.below[0]
    above = list(islice(re.finditer(b"\n", text), line - number + header.row))
    start, last = above[-1].end() if above else 0, header.cells.index(header.columns[-1])
    # A first row of the header's width keeps pandas from taking its measure from a ragged one.
    first = separator.encode() * (width - 1) + b"\n"
    as_written: Any = {"keep_default_na": False, "na_values": [""], "skip_blank_lines": False}
    try:
        frame = pd.read_csv(
            io.BytesIO(first + memoryview(text)[start:]),
            sep=separator,
            decimal=mark or ".",
            header=0,
            names=range(width),
            index_col=False,
            usecols=range(width),
            dtype={place: object for place in range(width) if place not in numbers},
            skipinitialspace=True,
            low_memory=False,
            **as_written,
        )
    except pd.errors.ParserError:
        return pd.DataFrame(), False
    lines = header.sheet.height - len(above) - text.endswith(b"\n")
    cells = text.count(separator.encode(), start) + lines
    return frame, len(frame) == lines == cells / width and not frame[last].hasnans


def _checked_rows(header: Header) -> Iterator[Row]:
    """Allow only for spare separators at the end. Otherwise cells may be under the wrong names."""
    width, height = len(header.cells), header.sheet.height
    named = max(i for i, cell in enumerate(header.cells) if cell) + 1
    rows = dropwhile(lambda row: row[0] <= header.row, header.sheet.rows())
    reading = progress(trc("progress", "Reading"), rows, height, long=height > 100_000)
    for number, line, cells in reading:
        if len(cells) > width and "".join(cells[named:]).strip():
            raise refusal(
                "There are more cells in {where} than in the header. A cell that holds the "
                "separator, such as a number with a decimal comma, must be in quotes, and a first "
                "column of row names needs a name of its own.",
                where=_where(number, line),
            )
        if len(cells) < named and "".join(cells).strip():
            raise refusal(
                "There are fewer cells in {where} than in the header. It starts with {first}. "
                "Complete it, or delete it if it is a note.",
                where=_where(number, line),
                first=quoted(cells[0]),
            )
        yield number, line, cells
