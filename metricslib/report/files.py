"""The report on the columns of a CSV, TSV or xlsx file."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from .choice import choose_task
from .evaluation import evaluate
from .inputs import Inputs
from .limits import MAX_BYTES, check_bytes
from .options import Options
from .reading.cells import interpret
from .reading.header import Header, find_header
from .reading.sheets import open_sheets
from .reading.table import Table, read_table
from .result import Report
from .wording import counted, quoted

_ENCODING_NAMES = {"cp932": "Shift-JIS", "cp1252": "Windows-1252"}


def report_file(
    file: str | os.PathLike[str] | bytes,
    truth: str,
    predictions: str | Sequence[str],
    *,
    task: str | None = None,
    positive: Any = None,
    labels: Sequence[Any] | None = None,
    threshold: float | None = None,
    seed: int = 0,
    sheet: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
) -> Report:
    """`report` on named columns of a file, given by its path or its bytes.

    `sheet`, `decimal` ("." or ",") and `encoding` are needed only where the file is unclear.
    """
    options = Options(task, positive, labels, threshold, seed)
    if decimal not in (None, ".", ","):
        raise ValueError(f"The decimal mark is {decimal!r}, but it must be '.' or ','.")
    wanted = [truth, *([predictions] if isinstance(predictions, str) else predictions)]
    if len(wanted) < 2:
        raise ValueError("Choose at least one column of predictions.")
    result = evaluate(*_read(file, wanted, options, sheet, decimal, encoding), options)
    return result if isinstance(file, bytes) else replace(result, source=Path(file).name)


def contents(file: str | os.PathLike[str] | bytes) -> bytes:
    if isinstance(file, bytes):
        return file
    size = os.stat(file).st_size
    check_bytes(size, "The file")
    with open(file, "rb") as stream:
        return stream.read(size or MAX_BYTES + 1)  # A pipe has no size to check beforehand.


def _read(
    file: str | os.PathLike[str] | bytes,
    wanted: list[str],
    options: Options,
    sheet: str | None,
    decimal: str | None,
    encoding: str | None,
) -> tuple[Inputs, str]:
    header = find_header(open_sheets(contents(file), sheet, encoding), wanted)
    table = read_table(header, wanted)
    notes = _how_it_was_read(header)
    separator = header.sheet.separator
    del header  # It holds the whole file.
    inputs = interpret(table, options, decimal, separator)
    task = choose_task(inputs, options)
    # With no id column to tell, an empty row of a multilabel table is an example with no tags.
    if task == "multilabel" and len(table.empty_origins) and not table.keyed:
        empty = counted(len(table.empty_origins), "row")
        notes.append(f"Counted {empty} with every cell empty as having no tags.")
        del inputs
        table = table.with_empty_rows()
        inputs = interpret(table, replace(options, task=task), decimal, separator)
    return replace(inputs, notes=[*notes, *_skipped(table), *_spanning(table), *inputs.notes]), task


def _how_it_was_read(header: Header) -> list[str]:
    notes = []
    if header.sheet.name is not None:
        notes.append(f"Read the sheet {quoted(header.sheet.name)}.")
    if header.sheet.encoding in _ENCODING_NAMES:
        notes.append(f"Read the text as {_ENCODING_NAMES[header.sheet.encoding]}.")
    if header.rows_above:
        notes.append(f"Took row {header.row} as the header, and what is above it as a title.")
    return notes


def _spanning(table: Table) -> list[str]:
    """Two stray quotation marks make valid CSV, in which the rows between them are one cell."""
    extra = int(table.origins[-1, 1] - table.origins[-1, 0])
    if not extra:
        return []
    return [
        f"Cells in quotation marks hold {counted(extra, 'line break')}, so there are fewer rows "
        "than lines. If that is a surprise, look for a stray quotation mark."
    ]


def _skipped(table: Table) -> list[str]:
    count = len(table.empty_origins) + table.blank_lines
    return [f"Skipped {counted(count, 'empty row')}."] if count else []
