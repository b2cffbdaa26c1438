"""Columns from whatever a notebook passes."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from metricslib.locale import refusal, trc
from metricslib.metrics.helpers import as_array, as_pair, is_text, ordered_categories

from .ids import matching_rows
from .inputs import COLLECTION, Column, Inputs, adds_up, missing_value, of_collections, of_numbers
from .limits import check_size
from .options import Options
from .wording import quoted


def from_arrays(
    y_true: Any, predictions: Any, roles: dict[str, Any], join: bool, options: Options
) -> Inputs:
    models = _named_models(y_true, predictions)
    if not models:
        raise refusal("There are no predictions. Pass an array, or a dict of them by name.")
    truths = [] if y_true is None else [(_name_of(y_true, "truth"), y_true)]
    roles = {role: values for role, values in roles.items() if values is not None}
    named = [*truths, *models.items(), *((_name_of(v, role), v) for role, v in roles.items())]
    for name, values in named:
        if isinstance(values, str) or not hasattr(values, "__len__") or not _length(values):
            raise refusal("{name} has no rows. Pass a list, array or Series.", name=quoted(name))
    check_size(_length(named[0][1]))
    if join or all(isinstance(values, Mapping) for _, values in named[: len(truths) + len(models)]):
        named = _joined(named)
    count = len(named) - len(roles)
    columns = [_column(*one, options) for one in named[:count]]
    columns += [
        _column(*one, options) if role == "weight" else _keys(*one, may_lack=role == "by")
        for role, one in zip(roles, named[count:], strict=True)
    ]
    outlines = map(_outline, (given for _, given in named), columns)
    for (a, first), (b, second) in combinations(zip(columns, outlines, strict=True), 2):
        as_pair(first, second, (str(a), str(b)))
    by_role = dict(zip(roles, columns[count:], strict=True))
    index = next((one.index for _, one in named if hasattr(one, "iloc")), pd.RangeIndex(0))
    levels = (index.get_level_values(i) for i in range(index.nlevels))
    others = [
        Column(str(level.name or "index"), level.to_numpy(), _position)
        for level in levels
        if level.name or not pd.api.types.is_numeric_dtype(level)
    ]
    return Inputs(columns[0], columns[len(truths) : count], bool(truths), by_role, others=others)


def _length(values: Any) -> int:
    return values.shape[0] if getattr(values, "ndim", 0) else len(values)


def _position(i: int) -> str:
    return trc("place", "position {number}", number=i)


def _name_of(values: Any, default: str) -> str:
    return name if isinstance(name := getattr(values, "name", None), str) and name else default


def _outline(given: Any, column: Column) -> Any:
    """Just the length and index, for the library's check that two sets of rows belong together."""
    zeros = np.zeros(len(column.values), np.int8)
    return pd.Series(zeros, given.index) if hasattr(given, "iloc") else zeros


def _joined(named: list[tuple[str, Any]]) -> list[tuple[str, Any]]:
    """Put every pandas object or dict in the order of the first one's ids."""
    keyed = [(name, pd.Series(one) if isinstance(one, Mapping) else one) for name, one in named]
    if bare := [name for name, one in keyed if not hasattr(one, "iloc")]:
        raise refusal("{name} has no ids to join on. Pass a Series.", name=quoted(bare[0]))
    ids = [Column(name, one.index.to_numpy(), _position) for name, one in keyed]
    return [
        (name, one.iloc[matching_rows(ids[0], own)].set_axis(keyed[0][1].index))
        for (name, one), own in zip(keyed, ids, strict=True)
    ]


def _named_models(y_true: Any, predictions: Any) -> dict[str, Any]:
    if isinstance(y_true, str):
        raise refusal("y_true must hold one value per row. For a file, use report_file.")
    if isinstance(predictions, pd.DataFrame) and _is_one_model(y_true, predictions):
        return {"model": predictions}
    by_name = isinstance(predictions, pd.DataFrame) or (
        isinstance(predictions, Mapping) and not any(map(np.isscalar, predictions.values()))
    )
    if not by_name:
        return {_name_of(predictions, "model"): predictions}
    named = {str(name): values for name, values in predictions.items()}
    if len(named) < len(predictions.keys()):
        raise refusal("Two models have the same name. Rename one.")
    return named


def _is_one_model(y_true: Any, frame: pd.DataFrame) -> bool:
    """Whether a data frame is plainly a column for each class or tag, and not for each model."""
    if frame.shape[1] == 1 or y_true is None:
        return False
    if getattr(y_true, "ndim", 1) == 2 and y_true.shape[1] > 1:
        return True
    floats = all(map(pd.api.types.is_float_dtype, frame.dtypes))
    return floats and list(frame.columns) == [*range(frame.shape[1])] and adds_up(frame.to_numpy())


def _keys(name: str, given: Any, *, may_lack: bool) -> Column:
    values = pd.Series(given).to_numpy()
    if (absent := pd.isna(values)).any() and not may_lack:
        raise missing_value(name, np.flatnonzero(absent), _position)
    if values.dtype.kind == "M":
        values = np.datetime_as_string(values, "auto").astype(object)
    values = np.where(absent, "", values.astype(object)) if absent.any() else values
    return Column(name, values, _position)


def _column(name: str, given: Any, options: Options) -> Column:
    if hasattr(given, "toarray"):
        given = given.toarray()
    if getattr(given, "ndim", 1) == 1 and isinstance(next(iter(given)), COLLECTION):
        return of_collections(name, list(given), _position)
    scale = ordered_categories(given)
    raw = np.asarray(given, object if isinstance(given, list | tuple) else None)
    if (absent := pd.isna(raw)).any():
        text = raw.ndim == 1 and all(isinstance(cell, str) for cell in raw[~absent])
        if not (text and options.task == "multilabel"):
            raise missing_value(name, np.unique(np.nonzero(absent)[0]), _position, in_words=text)
        given = np.where(absent, "", raw.astype(object))  # pandas reads an empty cell as NaN.
    values = as_array(given, quoted(name))
    if values.ndim == 2 and is_text(values):
        return of_collections(name, values.tolist(), _position)
    headings = list(given.columns) if isinstance(given, pd.DataFrame) and values.ndim == 2 else None
    column = of_numbers(name, values.astype(object) if is_text(values) else values, _position)
    return replace(column, headings=headings, scale=scale)
