"""What a table's text means: numbers as people write them, TRUE and FALSE, or words."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from metricslib.locale import joined, now, tr
from metricslib.metrics.helpers import Array

from ..classes import MISSING_WORDS, exact
from ..inputs import FEW_CLASSES, NOT_A_NUMBER, Column, class_or_slip, missing_value, of_numbers
from ..options import OptionNeeded, Options
from ..wording import quoted
from .table import Table, spellings


def _written(mark: str, other: str) -> re.Pattern[str]:
    mark, other = re.escape(mark), re.escape(other)
    whole = rf"\d+|[1-9]\d{{0,2}}(?:[{other} '’]\d{{3}})+"
    return re.compile(rf"[-+]?(?:(?:{whole})(?:{mark}\d*)?|{mark}\d+)(?:[eE][-+]?\d+)?")


_WRITTEN = {".": _written(".", ","), ",": _written(",", ".")}
_PLAIN = {
    mark: str.maketrans({mark: ".", other: "", " ": "", "'": "", "’": ""})
    for mark, other in (".,", ",.")
}
_TRUTHS = {"true": 1.0, "false": 0.0}
_CURRENCIES = "$€£¥ "


class _Reading(NamedTuple):
    """A column's spellings under each decimal mark, with nan for what is no number under it."""

    words: Column
    codes: Array
    spelt: Array
    under: dict[str, Array]

    def only_under(self, mark: str) -> Array:
        return ~np.isnan(self.under[mark]) & np.isnan(self.under["," if mark == "." else "."])

    def first(self, marked: Array) -> str:
        return self.words.first(marked[self.codes])


def interpret(
    table: Table, wanted: dict[str, Options], decimal: str | None
) -> tuple[dict[str, Column], list[str]]:
    """The columns, each read with its options, and notes on how."""
    columns, readings = {}, {}
    for name, options in wanted.items():
        column = table.column(table.header.place(name))
        if column.is_numbers:
            columns[name] = of_numbers(column.name, column.values, column.where)
        else:
            columns[name] = (reading := _read(column, options)).words
            if options.task != "multilabel" and _holds_numbers(reading, options):
                readings[name] = reading
    mark, notes = (decimal, []) if decimal else _decimal_mark(list(readings.values()), table)
    return columns | {name: _numbers(one, mark) for name, one in readings.items()}, notes


def words(table: Table, name: str, may_lack: bool = False) -> Column:
    """A column of ids or of slices' names, just as it is spelt."""
    cells = table.column(table.header.place(name))
    codes, spelt = spellings(cells.values)
    if not may_lack and "" in spelt:
        raise missing_value(name, np.flatnonzero((spelt == "")[codes]), cells.where)
    return replace(cells, values=spelt[codes])


def _read(cells: Column, options: Options) -> _Reading:
    codes, spelt = spellings(cells.values)
    column = replace(cells, values=spelt[codes])
    with suppress(ValueError):
        plain, text = spelt.astype(np.float64), "\n".join(spelt)
        # Only a column in which every point might mark thousands needs reading cell by cell.
        unclear = "." in text and not re.search(r"(?m)\.(?!\d{3}$)|^-?0\.", text)
        if np.isfinite(plain).all() and "_" not in text and not unclear:
            by_comma = np.where(["." in one for one in spelt], np.nan, plain)
            return _Reading(column, codes, spelt, {".": plain, ",": by_comma})
    money = options.task == "regression" or len(spelt) > FEW_CLASSES
    pairs = np.full((len(spelt), 2), np.nan)
    if options.task != "multilabel":
        pairs = np.fromiter((_number(cell, money) for cell in spelt), (np.float64, 2), len(spelt))
    pairs[np.isinf(pairs)] = np.nan
    return _Reading(column, codes, spelt, {".": pairs[:, 0], ",": pairs[:, 1]})


def _number(cell: str, money: bool) -> tuple[float, float]:
    """A cell's value with a decimal point, and with a decimal comma."""
    cell = cell if cell.isascii() else unicodedata.normalize("NFKC", cell).replace("−", "-")
    if (truth := _TRUTHS.get(cell.lower())) is not None:
        return truth, truth
    unit = "e-2" if cell.endswith("%") and "e" not in cell.lower() else ""
    cell = cell[:-1].rstrip() if unit else cell
    if money:
        cell = "-" * cell.startswith("-") + cell.removeprefix("-").strip(_CURRENCIES)
    point, comma = (
        float(cell.translate(_PLAIN[mark]) + unit) if _WRITTEN[mark].fullmatch(cell) else np.nan
        for mark in ".,"
    )
    return point, comma


def _holds_numbers(reading: _Reading, options: Options) -> bool:
    """Tell numbers from words by the bulk of a column, and name a word that is among numbers."""
    either = np.fmin(reading.under["."], reading.under[","])
    numeric = ~np.isnan(either)
    values, odd = either[numeric], set(reading.spelt[~numeric])
    whole = bool((values == np.rint(values)).all())
    if not odd:
        return options.task == "regression" or not _are_codes(reading, values, whole, options)
    if odd & {str(label).strip() for label in options.labels or ()}:
        return False
    share = numeric[reading.codes].mean()
    gaps = all(word.casefold() in MISSING_WORDS for word in odd) and (share > 0 or odd == {""})
    tags = any(re.fullmatch(r"\d+([ ,;|、]+\d+)+", word) for word in odd) and share < 0.95
    bulk = share >= (0.9 if whole and len(values) <= FEW_CLASSES else 0.5)
    bulk = bulk and not tags and options.task != "multiclass"
    if not (gaps or bulk or options.task == "regression"):
        return False
    rows = np.flatnonzero(~numeric[reading.codes])
    column, cell = reading.words, reading.words.values[rows[0]]
    if cell.casefold() in MISSING_WORDS:
        raise missing_value(column.name, rows, column.where, cell, in_words=whole and cell != "")
    cause = joined([reading.first(~numeric), now(NOT_A_NUMBER)])
    if whole and options.task != "regression":
        raise class_or_slip(cause, cell)
    raise ValueError(cause)


def _are_codes(reading: _Reading, values: Array, whole: bool, options: Options) -> bool:
    """Whether reading as numbers would merge classes, such as 007 and 7, or 401.1 and 401.10."""
    if options.task == "multiclass" and not whole:
        return True
    _, same, counts = np.unique(values, return_inverse=True, return_counts=True)
    if counts.max() == 1 or len(counts) == len({*map(exact, reading.spelt)}):
        return False
    if options.task == "multiclass" or all(map(str.isdigit, reading.spelt)):
        return True
    # Where the values recur as classes do, two spellings of one may be no accident.
    recur = 2 < len(counts) <= len(reading.codes) / 5 and values.max() > 1
    if recur and not (options.task or options.labels):
        first, second = map(quoted, reading.spelt[same == counts.argmax()][:2])
        cause = tr(
            "{words} has both {first} and {second}, which could be one number or two codes.",
            words=reading.words,
            first=first,
            second=second,
        )
        raise OptionNeeded(cause, "task", "regression", "ordinal", "multiclass")
    return False


def _decimal_mark(readings: list[_Reading], table: Table) -> tuple[str | None, list[str]]:
    """The mark for columns, such as one of 1,234 and 5,678, whose own cells do not tell."""
    separator = table.header.sheet.separator
    shown = {mark for mark in ".," for one in readings if one.only_under(mark).any()}
    shown |= {table.mark} if table.mark else set()
    if len(shown) == 1:
        return shown.pop(), []
    usual, notes = "," if separator == ";" else ".", []
    for one in readings:
        differ = one.under["."] != one.under[","]
        if differ.any() and not any(one.only_under(mark).any() for mark in ".,"):
            cell = one.spelt[differ.argmax()]
            # Even with the separator's usual mark, 987 beside 1.234 looks like thousands.
            if shown or usual not in cell or not (differ.all() or separator in (",", None)):
                cause = tr(
                    "{found} Its mark could be decimal or thousands.", found=one.first(differ)
                )
                raise OptionNeeded(cause, "decimal", ".", ",")
            note = tr(
                "{cell} and the like were read as decimals, not thousands.", cell=quoted(cell)
            )
            notes = [note] * (usual == ",")
    return None if shown else usual, notes


def _numbers(reading: _Reading, mark: str | None) -> Column:
    points, commas = (reading.only_under(one) for one in ".,")
    if points.any() and commas.any():
        why = tr("Some numbers have a decimal point and some a comma.")
        found = reading.first(points), reading.first(commas)
        raise ValueError(joined([why, *found, tr("Write them all in one way.")]))
    values = reading.under["." if points.any() else "," if commas.any() else mark or "."]
    truths = reading.spelt[0].lower() in _TRUTHS and np.isin(values, (0, 1)).all()
    values = values.astype(bool) if truths else values
    return replace(reading.words, values=values[reading.codes])
