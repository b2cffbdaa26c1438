"""Predictions that are more than one value: lists in cells, tags, and a column for each class."""

import ast
import json
import re
import sys
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from metricslib.locale import tr
from metricslib.metrics.helpers import Array

from .classes import Classes
from .inputs import COLLECTION, Column, Inputs, adds_up, of_collections
from .options import OptionNeeded, Options
from .wording import names, quoted

_SIGNS = "|;、，,"
_LIST = re.compile(r"\[.*\]|\{[^:]*\}|\(.*,.*\)|set\(\)|\(\)", re.DOTALL)
_ROW_OF_FLAGS = re.compile(r"[01]([ ,;|]+[01])+")
_ENOUGH_CELLS = 20_000


def with_lists(column: Column) -> Column:
    """Read a column whose bulk is Python or JSON lists, or rows such as `0 1 0 0`."""
    if column.is_numbers or column.is_sets:
        return column
    codes, cells = column.coded
    sample = [cell for cell in map(str, cells[:200]) if cell]
    lists = sum(bool(_LIST.fullmatch(cell)) for cell in sample) > len(sample) / 2
    flags = all(map(_ROW_OF_FLAGS.fullmatch, sample)) and len({*map(len, sample)}) == 1
    if not (lists or flags):
        return column
    form = _LIST if lists else _ROW_OF_FLAGS
    if (odd := np.array([bool(cell) and not form.fullmatch(cell) for cell in cells])[codes]).any():
        raise column.fault(odd, tr("That is not a whole list, as the other cells are."))
    rows = [*map(_items, cells)]
    return of_collections(column.name, [rows[code] for code in codes], column.where)


def _items(cell: str) -> Any:
    # NumPy prints no commas, and Python would run the words together.
    for parse in (json.loads, lambda text: ast.literal_eval(re.sub(r"'\s+'", "', '", text))):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            items = parse(cell)
            if isinstance(items, COLLECTION) and all(map(np.isscalar, items)):
                return items
    parts = re.split("[,;|]" if re.search("[,;|]", cell) else r"\s", cell.strip("[]{}()"))
    words = [part.strip() for part in parts if part.strip()]
    with suppress(ValueError):
        return [*map(float, words)]
    return words


def holds_tags(inputs: Inputs, options: Options) -> bool:
    """Cells hold tags if their parts recombine: 'a b' beside 'a' and 'b c'."""
    declared = Classes((), options.labels or ())
    worded = [column for column in inputs.columns if not column.is_numbers]
    cells = {str(cell).strip() for one in worded for cell in one.distinct[:_ENOUGH_CELLS]}
    sign = _sign_in(cells, options)
    sets = {cell: _split(cell.casefold(), sign) for cell in cells}
    if all(declared.find(cell) >= 0 for cell, tags in sets.items() if len(tags) > 1):
        return False
    uses = Counter(tag for tags in set(sets.values()) for tag in set(tags))
    mixed = sorted(c for c, tags in sets.items() if len(tags) > 1 and min(map(uses.get, tags)) > 1)  # type: ignore[type-var, operator]
    if not mixed:
        return False
    # In a name such as "Paris, France" each part keeps its place, and a tag does not.
    moves = {tags[0] for tags in sets.values() if tags} & {sets[cell][-1] for cell in mixed}
    if (sign and len(moves) > 1) or ("" in cells and len(mixed) > len(uses)):
        return True
    cause = tr("{example} could be several tags, or one class's name.", example=quoted(mixed[0]))
    raise OptionNeeded(cause, "task", "multilabel", "multiclass", "ordinal")


def with_tags(inputs: Inputs, options: Options) -> Inputs:
    """Split each column of words at its own sign, or at spaces if no tag has one."""
    worded = [one for one in inputs.columns if not (one.is_numbers or one.is_sets)]
    signs = {id(one): _sign_in(one.distinct, options) for one in worded}
    spaced = any(" " in str(label) for label in options.labels or ()) or any(
        " " in str(tag)
        for one in inputs.columns
        if one.is_sets or signs.get(id(one))
        for cell in one.distinct[:_ENOUGH_CELLS]
        for tag in _split(cell, signs.get(id(one)))
    )

    def split(column: Column) -> Column:
        if column.is_matrix or column.is_sets:
            return column
        sign = signs.get(id(column)) or ("\n" if spaced else None)
        sets = np.fromiter((_split(cell, sign) for cell in column.distinct), object)
        return replace(column, values=sets[column.coded[0]])

    return inputs.changed(split)


def _sign_in(cells: Any, options: Options) -> str | None:
    text, labels = "".join(map(str, cells)), "".join(map(str, options.labels or ()))
    return next((sign for sign in _SIGNS if sign in text and sign not in labels), None)


def _split(cell: Any, sign: str | None) -> tuple[Any, ...]:
    if not isinstance(cell, str):
        return cell if isinstance(cell, tuple) else (cell,)
    return tuple(map(sys.intern, filter(None, map(str.strip, cell.split(sign)))))


def with_class_columns(inputs: Inputs, options: Options) -> Inputs:
    """Make one model of columns such as p_cat, p_dog and p_ox, or logit_0 and logit_1."""
    truth = inputs.truth
    scores = [one for one in inputs.models if one.is_numbers and not one.is_matrix]
    labelled = not (truth.is_matrix or truth.is_sets) and truth.is_whole == truth.is_numbers
    if len(scores) < 2 or not labelled:
        return inputs
    classes = Classes([truth.distinct[: len(scores) + 1]], options.labels)
    families: dict[tuple[str, str], dict[str, Column]] = defaultdict(dict)
    for one in scores:
        cuts = [0, *(m.end() for m in re.finditer(r"[\W_]|(?<=\D)(?=\d)", one.name))][:6]
        ends = [len(one.name), *(m.start() for m in re.finditer(r"[\W_]", one.name))][:6]
        for start, end in ((start, end) for start in cuts for end in ends if start < end):
            families[one.name[:start], one.name[end:]][one.name[start:end]] = one
    models = list(inputs.models)
    for (before, after), family in families.items():
        free = [i for i, one in enumerate(models) if any(one is own for own in family.values())]
        headings = [_as_class(heading, classes) for heading in family]
        named = sum(classes.find(one) >= 0 for one in headings)
        if len(free) < max(2, len(family)) or not named:
            continue
        name = re.sub(r"^[\W_]+|[\W_]+$", "", before.rstrip("_ ") + after) or "model"
        matrix = _as_one_model([*family.values()], truth, options)
        if matrix is not None and (named == len(classes) or not _are_logits(matrix)):
            models[free[0]] = Column(name, matrix, models[free[0]].where, headings)
            models = [one for i, one in enumerate(models) if i not in free[1:]]
    unnamed = len(models) == len(scores) == len(classes) > 2
    if unnamed and (matrix := _as_one_model(scores, truth, options)) is not None:
        if options.labels is None:
            cause = tr(
                "The columns {columns} look like one model's probabilities or logits. Name each "
                "after its class, or list the classes in the columns' order.",
                columns=names(one.name for one in scores),
            )
            raise OptionNeeded(cause, "labels")
        models = [Column("model", matrix, truth.where)]
    return replace(inputs, models=models)


def _as_one_model(columns: list[Column], truth: Column, options: Options) -> Array | None:
    matrix = np.column_stack([one.values for one in columns]).astype(np.float64)
    # Beside classes 0 to 2, run_0 to run_2 could be three models, and so could two that agree.
    rivals = truth.is_numbers and options.task != "multiclass"
    rivals |= len(columns) == 2 and np.cov(matrix.T)[0, 1] > 0
    logits = _are_logits(matrix) and (not rivals or "logit" in columns[0].name.lower())
    return matrix if logits or _are_shares(matrix) else None


def _are_shares(matrix: Array) -> bool:
    return adds_up(matrix) or adds_up(matrix, 100)


def _are_logits(matrix: Array) -> bool:
    return bool(not _are_shares(matrix) and (matrix % 1).any() and np.abs(matrix - 0.5).max() > 0.5)


def with_softmax(inputs: Inputs) -> Inputs:
    """Turn each matrix of percentages or of logits into probabilities."""
    models, notes = list(inputs.models), list(inputs.notes)
    for i, model in enumerate(models):
        if model.is_matrix and adds_up(model.values, 100):
            models[i] = replace(model, values=model.values / 100)
        elif model.is_matrix and _are_logits(model.values):
            odds = np.exp(model.values - model.values.max(axis=1, keepdims=True), dtype=float)
            models[i] = replace(model, values=odds / odds.sum(axis=1, keepdims=True))
            notes.append(tr("Took {model} as logits, and applied softmax.", model=model))
    return replace(inputs, models=models, notes=notes)


def _as_class(heading: str, classes: Classes) -> Any:
    places = [classes.find(heading), classes.find(heading.replace("_", " "))]
    return next((classes.labels[place] for place in places if place >= 0), heading)
