"""Rows that a test set may lack by chance, as a flawless one lacks a mistake."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ._inputs import Array, is_text
from ._labels import Classes, encode
from ._units import Rows, is_labels
from ._weights import count_cells

MOST_CLASSES = 12  # The rarest, in which one row counts most.


class Imagined(NamedTuple):
    rows: Rows  # Those seen and then those imagined, each of which is a unit with no copies.
    in_a_unit: Array  # For each imagined row, how many of its true class share a typical unit.


def kind_of(rows: Rows, metric: Callable[..., float], named: Classes) -> str:
    """What is predicted: "classes" or "tags", which are right or wrong, or "grades", "scores" or
    "numbers", which are graded."""
    y, *models = rows.columns
    if y.ndim == 2:
        if not _is_marks(y):
            return "numbers"
        return "tags" if all(p.shape == y.shape and _is_marks(p) for p in models) else "scores"
    if not is_labels(y):
        return "numbers"
    if any(p.ndim == 2 for p in models):
        return "scores"
    # One score can part two classes. A mean's values serve as their own truth, and part nothing.
    two_classes = len(encode(y, "")[0]) <= 2 and not np.array_equal(y, models[0])
    if not all(is_labels(p) and is_text(p) == is_text(y) for p in models):
        return "scores" if two_classes else "numbers"
    if len(scale := _scale(rows, named)) <= 2:
        return "classes"
    if two_classes and not is_text(y):
        return "scores"
    return "grades" if _minds_distance(metric, np.array(scale[-3:])) else "classes"


def _is_marks(matrix: Any) -> bool:
    return bool(matrix.dtype == bool or ((matrix == 0) | (matrix == 1)).all())


def _scale(rows: Rows, named: Classes) -> Classes:
    """The classes that occur, in the order of `named` if that has them all."""
    found = {label for column in rows.columns for label in encode(column, "")[0]}
    return named if found <= set(named) else sorted(found)


def _minds_distance(metric: Callable[..., float], three: Array) -> bool:
    """Whether misses by two steps cost more than misses by one, both upwards and downwards."""

    def cost(true: int, said: int) -> float:
        return abs(metric(three[[0, 1, 2] + [true] * 4], three[[0, 1, 2] + [said] * 4]) - flawless)

    flawless = metric(three, three)
    return all(cost(end, 2 - end) > cost(end, 1) + 1e-12 for end in (0, 2))


def imagine(rows: Rows, kind: str, named: Classes) -> Imagined:
    """Each true class with each predicted class, or with each class's median score.

    Grades go at most one step further off than the worst seen. Of two models, one is right.
    """
    y, *models = rows.columns
    if kind == "numbers":
        return Imagined(rows, np.zeros(0))
    like, truths = _rare_tags(y) if y.ndim == 2 else _rare_classes(rows, named)
    if not like or (kind == "grades" and len(encode(y, "")[0]) > MOST_CLASSES):
        return Imagined(rows, np.zeros(0))  # One step on a long scale is nothing.
    true, said = np.divmod(np.arange(len(like) ** 2), len(like))
    if kind == "grades":
        place = {grade: i for i, grade in enumerate(_scale(rows, named))}
        steps, of_truth, of_model = (_places(grades, place) for grades in (truths, y, models[0]))
        near = abs(steps[true] - steps[said]) <= abs(of_truth - of_model).max() + 1
        true, said = true[near], said[near]
    if kind == "scores":
        columns = [truths[true], models[0][_medians(models[0], like)[said]]]
    elif len(models) == 1:
        columns = [truths[true], truths[said]]
    else:
        true, *each = np.r_[true, true], np.r_[said, true], np.r_[true, said]
        columns = [truths[places] for places in (true, *each)]
    typical, in_a_unit = np.array([_typical(rows, at) for at in like])[true].T
    unit = np.append(rows.unit, len(rows.copies) + np.arange(len(true)))
    weight = None if rows.weight is None else np.append(rows.weight, typical)
    copies = np.append(rows.copies, np.zeros(len(true)))
    return Imagined(Rows([*map(_joined, rows.columns, columns)], unit, weight, copies), in_a_unit)


def _typical(rows: Rows, at: Array) -> tuple[float, float]:
    """The weight of a typical one of some rows, and how many such share its unit."""
    sums = count_cells(rows.unit[at], len(rows.copies), rows.weight, at)
    squares = len(at) if rows.squares is None else rows.squares[at].sum()
    return squares / sums.sum(), sums @ sums / squares


def _joined(first: Any, second: Any) -> Any:
    if not hasattr(first, "toarray"):
        return np.concatenate([first, second])
    from scipy import sparse

    return sparse.vstack([first, second], format="csr")


def _places(grades: Array, place: dict[Any, int]) -> Array:
    found, codes = encode(grades, "")
    return np.array([place[grade] for grade in found])[codes]


def _rare_classes(rows: Rows, named: Classes) -> tuple[list[Any], Array]:
    classes, codes = encode(rows.columns[0], "")
    sizes = np.bincount(codes, rows.copies[rows.unit] if rows.weight is None else rows.weight)
    order, wanted = sizes.argsort(kind="stable"), set(named)
    rarest = sorted(order, key=lambda code: classes[code] not in wanted)[:MOST_CLASSES]
    like: list[Any] = [np.flatnonzero(codes == code) for code in rarest]
    truths = [classes[code] for code in rarest]
    if len(classes) == 1 and rows.columns[1].ndim == 1:  # A mistake needs a second class.
        only, seen = classes[0], _scale(rows, named) if is_labels(rows.columns[1]) else []
        made_up = f"not {only}" if isinstance(only, str) else abs(only - 1)
        like, truths = like * 2, [only, next(c for c in [*seen, *named, made_up] if c != only)]
    return like, np.array(truths)


def _rare_tags(y: Any) -> tuple[list[Any], Any]:
    """The tags of a row that has a rare one stand for a class. `y` may be sparse."""
    sizes = y.sum(axis=0)
    rarest = [tag for tag in sizes.argsort(kind="stable") if sizes[tag]][:MOST_CLASSES]
    rows, tags = y[:, rarest].nonzero()
    like = [rows[tags == tag] for tag in range(len(rarest))]
    return like, y[_medians(y.sum(axis=1), like)]


def _medians(scores: Array, like: list[Array]) -> Array:
    """In each set of rows, the one with the median score or, of several scores, the highest."""
    each = (scores[rows] if scores.ndim == 1 else scores[rows].max(axis=1) for rows in like)
    middles = (s.argpartition(len(s) // 2)[len(s) // 2] for s in each)
    return np.array([rows[middle] for rows, middle in zip(like, middles, strict=True)], np.intp)
