"""A file as rows of text: each sheet of a workbook, or a text file under each likely separator."""

import codecs
import csv
import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any

import chardet
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum

from ..limits import MAX_SHEET_CELLS, check_bytes, check_size
from ..options import OptionNeeded
from ..wording import names, quoted, shown

# A row's number in a spreadsheet, the line on which it starts in an editor, and its cells.
Row = tuple[int, int, list[str]]

_SEPARATORS = "\t;,|"
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp932", "cp1252"]
_TITLE_ALLOWANCE = 100


@dataclass(frozen=True)
class Sheet:
    rows: Callable[[], Iterator[Row]]
    height: int
    name: str | None = None  # In a workbook.
    separator: str | None = None  # In a text file.
    encoding: str | None = None


def open_sheets(data: bytes, sheet: str | None, encoding: str | None) -> list[Sheet]:
    check_bytes(len(data), "The file")
    if data.startswith(b"PK\x03\x04"):
        return _workbook_sheets(data, sheet)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise ValueError(
            "This is an old .xls workbook, or one with a password. Save it as .xlsx or CSV, "
            "with no password."
        )
    if sheet is not None:
        raise ValueError("A sheet was named, but this is a text file, which has none.")
    return _text_sheets(data, encoding or _encoding_of(data))


def _encoding_of(data: bytes) -> str:
    # A table's digits say nothing of its encoding, and would drown the few words that do.
    words = islice(re.finditer(rb"[\x80-\xff][@-\xff]*", data), 20_000)
    sample = b" ".join(dict.fromkeys(data[max(word.start() - 1, 0) : word.end()] for word in words))
    evidence = data if data[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) else sample
    found = chardet.detect(evidence, include_encodings=_ENCODINGS, no_match_encoding="cp932")
    return found["encoding"] or "utf-8"


def _text_sheets(data: bytes, encoding: str) -> list[Sheet]:
    try:
        encoding = codecs.lookup(encoding).name.replace("utf-8-sig", "utf-8")
        start = _as_text(data, encoding).read(4096)
    except LookupError:
        raise ValueError(f"There is no text encoding called {quoted(encoding)}.") from None
    except UnicodeError:
        raise _not_text(encoding) from None
    if 10 * start.count("\0") > len(start) or start.startswith("%PDF"):
        raise _not_text(encoding)
    ends = (b"\n\0", b"\r\0") if "16" in encoding else (b"\n", b"\r")
    height = max(map(data.count, ends)) + 1
    check_size(height - _TITLE_ALLOWANCE, 1)
    stated = re.match(r'"?sep=(.)"?[\r\n]', start, re.IGNORECASE)
    return [
        Sheet(partial(_text_rows, data, encoding, separator), height, None, separator, encoding)
        for separator in (stated[1] if stated else _SEPARATORS)
    ]


def _as_text(data: bytes, encoding: str) -> io.TextIOWrapper:
    codec = "utf-8-sig" if encoding == "utf-8" else encoding
    return io.TextIOWrapper(io.BytesIO(data), codec, newline="")


def _not_text(encoding: str) -> OptionNeeded:
    return OptionNeeded(
        f"The file is neither an xlsx workbook nor a CSV or TSV table in {encoding}. "
        "Save it as one of those, or name its text encoding.",
        "encoding",
    )


def _text_rows(data: bytes, encoding: str, separator: str) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), 10_000_000))
    # Unless strict, a stray quotation mark would swallow the rows after it in silence.
    text = _as_text(data, encoding)
    reader = csv.reader(text, delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for number, cells in enumerate(reader, 1):
            yield number, line, cells
            line = reader.line_num + 1
    except UnicodeError:
        raise _not_text(encoding) from None
    except csv.Error as error:
        raise BrokenQuotes(
            f"Line {line} has a quotation mark that does not enclose a whole cell ({error}). "
            'Remove it, or put the cell in quotes and write the mark twice ("").'
        ) from None


class BrokenQuotes(ValueError):
    """Quotation marks that make no sense, at least under this separator."""


def _workbook_sheets(data: bytes, wanted: str | None) -> list[Sheet]:
    try:
        _check_workbook_size(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        titles = [one.name for one in book.sheets_metadata if one.typ == SheetTypeEnum.WorkSheet]
        if wanted is not None:
            chosen = [title for title in titles if title.casefold() == wanted.casefold()]
            if not chosen:
                raise ValueError(f"There is no sheet {quoted(wanted)}, only {names(titles, 30)}.")
            titles = chosen
        sheets = [book.get_sheet_by_name(title, load_merged_cells=False) for title in titles]
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise ValueError(f"The workbook is damaged ({shown(error)}). Save it again.") from None
    return [Sheet(partial(_sheet_rows, one), one.height, one.name) for one in sheets if one.height]


def _check_workbook_size(data: bytes) -> None:
    """A small zip can hold a vast sheet, and one far-off cell makes the reader hold a vast grid."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise ValueError("This is a zip archive, not an xlsx workbook. Use .xlsx, CSV or TSV.")
        check_bytes(sum(part.file_size for part in archive.infolist()), "Unzipped, the workbook")
        cells = 0
        for part in archive.infolist():
            if "worksheets/" in part.filename:
                with archive.open(part) as xml:
                    cells += _area(iter(partial(xml.read, 1 << 20), b""))
    if cells > MAX_SHEET_CELLS:
        raise ValueError(
            f"The workbook spans {cells:,} cells, and the limit is {MAX_SHEET_CELLS:,}. "
            "Delete stray cells far from the table, or save it as CSV."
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
    if type(value) is float:
        text = repr(value).removesuffix(".0")
        return text + "0" if text[-4:-3] == "." else text  # So that 1.234 cannot be thousands.
    return str(getattr(value, "value", value))  # An error, such as #N/A, has its text in `value`.
