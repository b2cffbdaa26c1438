"""Rows that a test set may lack by chance, as a flawless one lacks a mistake."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ._inputs import Array, is_text
from ._labels import Classes, encode
from ._units import Rows, is_labels

MOST_CLASSES = 12  # The rarest, in which one row counts most.


class Imagined(NamedTuple):
    """Some rows, as the truth and each model's prediction."""

    columns: list[Any]
    like: list[Any]  # For each truth, the rows whose weights are typical of it.
    truth: Array  # Each row's place in `like`.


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
    two_classes = len(encode(y, "")[0]) <= 2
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
        return Imagined([column[:0] for column in rows.columns], [], np.zeros(0, np.intp))
    like, truths = _rare_tags(y) if y.ndim == 2 else _rare_classes(rows, kind, named)
    true, said = np.divmod(np.arange(len(like) ** 2), max(len(like), 1))
    if kind == "scores":
        return Imagined([truths[true], models[0][_medians(models[0], like)[said]]], like, true)
    if kind == "grades":
        place = {grade: i for i, grade in enumerate(_scale(rows, named))}
        steps = (
            [_places(column, place) for column in (truths, y, models[0])] if like else [true] * 3
        )
        near = abs(steps[0][true] - steps[0][said]) <= abs(steps[1] - steps[2]).max(initial=0) + 1
        true, said = true[near], said[near]
    if len(models) == 1:
        return Imagined([truths[true], truths[said]], like, true)
    both = np.r_[true, true], np.r_[said, true], np.r_[true, said]
    return Imagined([truths[each] for each in both], like, both[0])


def _places(grades: Array, place: dict[Any, int]) -> Array:
    found, codes = encode(grades, "")
    return np.array([place[grade] for grade in found])[codes]


def _rare_classes(rows: Rows, kind: str, named: Classes) -> tuple[list[Any], Array]:
    classes, codes = encode(rows.columns[0], "")
    if kind == "grades" and len(classes) > MOST_CLASSES:  # One step on a long scale is nothing.
        return [], rows.columns[0][:0]
    sizes = np.bincount(codes, rows.copies[rows.unit] if rows.weight is None else rows.weight)
    wanted = set(named)
    rarest = np.lexsort((sizes, [label not in wanted for label in classes]))[:MOST_CLASSES]
    like: list[Any] = [np.flatnonzero(codes == code) for code in rarest]
    truths = [classes[code] for code in rarest]
    if len(classes) == 1 and rows.columns[1].ndim == 1:  # A mistake needs a second class.
        only, seen = classes[0], _scale(rows, named) if kind == "classes" else []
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
    middles = (
        rows[s.argpartition(len(s) // 2)[len(s) // 2]] for rows, s in zip(like, each, strict=True)
    )
    return np.fromiter(middles, np.intp)
