"""A file as sheets: a workbook's, a text under each likely separator, or a table of records."""

import codecs
import csv
import gzip
import io
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

import chardet
import numpy as np
import pandas as pd
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum

from metricslib.locale import refusal, tr

from ..limits import MAX_BYTES, MAX_LINE_BYTES, MAX_SHEET_CELLS, check_bytes, check_size
from ..options import OptionNeeded
from ..wording import quoted, shown

File = str | os.PathLike[str] | bytes
# A row's number in a spreadsheet, the line on which it starts in an editor, and its cells.
Row = tuple[int, int, list[str]]

_ENCODINGS: Any = {
    "include_encodings": ["utf-8", "utf-8-sig", "utf-16", "cp932", "cp1252"],
    "no_match_encoding": "cp932",
}
_WORDS = re.compile(rb"(?s)\A[\xfe\xff]{2}.*|.?[\x80-\xff][@-\xff]*")
_TITLE_ALLOWANCE = 100


class Sheet(NamedTuple):
    rows: Callable[[], Iterator[Row]]
    height: int
    name: str | None = None  # In a workbook.
    text: bytes = b""  # A text file in UTF-8, with the next two.
    separator: str | None = None
    encoding: str | None = None
    records: pd.DataFrame | None = None  # JSON Lines or Parquet.


class BrokenQuotes(ValueError):
    """Quotation marks that make no sense, at least under this separator."""


def open_sheets(
    file: File, sheet: str | None = None, encoding: str | None = None, *, one_of_two: bool = False
) -> list[Sheet]:
    """For `one_of_two` files, the `sheet` may be meant for the other."""
    data = _contents(file)
    if data.startswith(b"PK\x03\x04"):
        return _workbook_sheets(data, sheet, one_of_two)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise refusal(
            "This is an old .xls workbook, or one with a password. Save it as .xlsx or CSV, "
            "with no password."
        )
    if data.startswith((b"%PDF", b"\x89PNG", b"\xff\xd8\xff")):
        raise refusal("This is a PDF or a picture. Save the table itself, as CSV or .xlsx.")
    if sheet is not None and not one_of_two:
        raise refusal("A sheet was named, but only a workbook has sheets.")
    return [_parquet(data)] if data.startswith(b"PAR1") else _text_sheets(data, encoding)


def _contents(file: File) -> bytes:
    if not isinstance(file, bytes):
        check_bytes(size := os.stat(file).st_size)
        with open(file, "rb") as stream:
            file = stream.read(size or MAX_BYTES + 1)  # A pipe has no size to check beforehand.
    if file.startswith(b"\x1f\x8b"):
        try:
            file = gzip.GzipFile(fileobj=io.BytesIO(file)).read(MAX_BYTES + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise _damaged("gzip", error) from None
    check_bytes(len(file))
    return file


def _text_sheets(data: bytes, encoding: str | None) -> list[Sheet]:
    half = MAX_LINE_BYTES // 2
    for start in range(0, len(data) - MAX_LINE_BYTES, half):
        if all(data.find(end, start, start + MAX_LINE_BYTES) < 0 for end in (b"\n", b"\r")):
            raise refusal(
                "The file has a line longer than the limit of {limit} MB. A table has one "
                "example on each line.",
                limit=MAX_LINE_BYTES // 10**6,
            )
    text, encoding = _decoded(data, encoding)
    height = text.count(b"\n") + 1
    check_size(height - _TITLE_ALLOWANCE)
    if re.match(rb'\s*(\[\s*)?\{\s*"', text):
        return [_json(text)]
    stated = re.match(rb'"?sep=([ -~\t])"?\n', text, re.IGNORECASE)
    return [
        Sheet(partial(_text_rows, text, separator), height, None, text, separator, encoding)
        for separator in (stated[1].decode() if stated else "\t;,|")
    ]


def _decoded(data: bytes, encoding: str | None) -> tuple[bytes, str]:
    # A table's digits say nothing of its encoding, and would drown the few words that do.
    words = islice(_WORDS.finditer(b"" if data.isascii() else data), 20_000)
    sample = b" ".join(dict.fromkeys(word[0] for word in words))
    encoding = encoding or chardet.detect(sample, **_ENCODINGS)["encoding"]
    try:
        encoding = codecs.lookup(encoding or "utf-8").name
        text = io.TextIOWrapper(io.BytesIO(data), encoding).read().removeprefix("\ufeff")
        if 10 * text[:4096].count("\0") <= len(text[:4096]):
            return text.encode(), encoding
    except LookupError:
        raise refusal("There is no text encoding called {name}.", name=quoted(encoding)) from None
    except UnicodeError:
        pass
    cause = tr(
        "The file is neither an xlsx workbook nor Parquet, nor a CSV, TSV or JSON Lines table in "
        "{encoding}. Save it as one of those, or name its text encoding.",
        encoding=encoding,
    )
    raise OptionNeeded(cause, "encoding")


def _text_rows(text: bytes, separator: str) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), 10_000_000))
    # Unless strict, a stray quotation mark would swallow the rows after it in silence.
    lines = io.TextIOWrapper(io.BytesIO(text), "utf-8")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for number, cells in enumerate(reader, 1):
            yield number, line, cells
            line = reader.line_num + 1
    except csv.Error:
        cause = tr(
            "Line {line} has a quotation mark that does not enclose a whole cell. Remove it, or "
            'put the cell in quotes and write the mark twice ("").',
            line=line,
        )
        raise BrokenQuotes(cause) from None


def _json(text: bytes) -> Sheet:
    as_written: Any = {"dtype": False, "convert_axes": False, "precise_float": True}
    lines = text.lstrip().startswith(b"{")
    try:
        return _records(pd.read_json(io.BytesIO(text), lines=lines, **as_written))
    except (ValueError, TypeError) as error:
        if not (broken := re.search(rb"(?m)^(?!\s*$|\s*\{.*\}\s*$)", text)):
            raise _damaged("JSON", error) from None
        line = text.count(b"\n", 0, broken.start()) + 1
        raise refusal("Line {line} is not one whole JSON object.", line=line) from None


def _damaged(kind: str, error: Exception) -> ValueError:
    return refusal("The {kind} file is damaged ({error}).", kind=kind, error=shown(error))


def _parquet(data: bytes) -> Sheet:
    try:
        from pyarrow import ArrowException, parquet
    except ImportError:
        raise refusal("Reading Parquet needs pyarrow. Add it with: pip install pyarrow") from None
    try:
        file = parquet.ParquetFile(io.BytesIO(data))
        sizes = file.metadata
        check_size(sizes.num_rows, columns=sizes.num_columns)
        check_bytes(sum(sizes.row_group(i).total_byte_size for i in range(sizes.num_row_groups)))
        return _records(file.read().to_pandas(ignore_metadata=True))
    except (ArrowException, OSError) as error:
        raise _damaged("Parquet", error) from None


def _records(frame: pd.DataFrame) -> Sheet:
    """A column of mixed values, lists or objects becomes the text that a CSV file would hold."""
    for name, cells in frame.items():
        if cells.dtype == object and pd.api.types.infer_dtype(cells) != "string":
            frame[name] = cells.map(_as_cell, na_action="ignore").astype(object)
    return Sheet(lambda: iter([(0, 0, [*map(str, frame.columns)])]), len(frame), records=frame)


def _workbook_sheets(data: bytes, wanted: str | None, or_any: bool) -> list[Sheet]:
    try:
        _check_workbook_size(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        titles = [one.name for one in book.sheets_metadata if one.typ == SheetTypeEnum.WorkSheet]
        chosen = [one for one in titles if wanted is None or one.casefold() == wanted.casefold()]
        chosen = chosen or titles * or_any
        if wanted is not None and not chosen:
            cause = tr("There is no sheet {wanted}.", wanted=quoted(wanted))
            raise OptionNeeded(cause, "sheet", *titles)
        sheets = [book.get_sheet_by_name(title, load_merged_cells=False) for title in chosen]
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise _damaged("xlsx", error) from None
    return [Sheet(partial(_sheet_rows, one), one.height, one.name) for one in sheets if one.height]


def _check_workbook_size(data: bytes) -> None:
    """A small zip can hold a vast sheet, and one far-off cell makes the reader hold a vast grid."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise refusal("This is a zip archive, not an xlsx workbook. Use .xlsx, CSV or TSV.")
        check_bytes(sum(part.file_size for part in archive.infolist()))
        cells = 0
        for part in archive.infolist():
            if "worksheets/" in part.filename:
                with archive.open(part) as xml:
                    cells += _area(iter(partial(xml.read, 1 << 20), b""))
    if cells > MAX_SHEET_CELLS:
        raise refusal(
            "The workbook spans {cells:,} cells, and the limit is {limit:,}. Delete stray "
            "cells far from the table, or save it as CSV.",
            cells=cells,
            limit=MAX_SHEET_CELLS,
        )


def _area(chunks: Iterator[bytes]) -> int:
    height, width, tail = 0, 0, b""
    for chunk in chunks:
        # Only cells with content count: an empty one ends in "/>".
        filled = re.findall(rb' r="([A-Z]{1,3})(\d{1,9})"[^>]{0,200}(?<!/)>', tail + chunk)
        for letters in {letters for letters, _ in filled}:
            place = sum((letter - 64) * 26**i for i, letter in enumerate(reversed(letters)))
            width = max(width, place)
        height, tail = max([height, *(int(row) for _, row in filled)]), chunk[-250:]
    return height * width


def _sheet_rows(sheet: Any) -> Iterator[Row]:
    for number, cells in enumerate(sheet.iter_rows(preserve_errors=True), 1):
        yield number, number, [cell if type(cell) is str else _as_cell(cell) for cell in cells]


def _as_cell(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return str(value.tolist())
    if type(value) is float:
        text = repr(value).removesuffix(".0")
        return text + "0" if text[-4:-3] == "." else text  # So that 1.234 cannot be thousands.
    return str(getattr(value, "value", value))  # An error, such as #N/A, has its text in `value`.
