"""The checks that figures and explorers add to the library's own input rules."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from metricslib.locale import later, now
from metricslib.metrics.helpers import as_floats, as_pair, scored_rows
from metricslib.plots.text import short_names

LONGEST_LABEL = 28
CLASSES = later("negative", "a class"), later("positive", "a class")


def as_points(
    x: ArrayLike, y: ArrayLike, names: tuple[str, str] = ("x", "y")
) -> tuple[np.ndarray, np.ndarray]:
    x, y = as_pair(x, y, names)
    return as_floats(x, names[0]), as_floats(y, names[1])


def must_vary(values: np.ndarray, name: str) -> np.ndarray:
    if values.min() == values.max():
        raise ValueError(f"{name} is the same everywhere; pass values that vary")
    return values


def both_classes(y: ArrayLike, scores: ArrayLike, pos_label: Any) -> tuple[np.ndarray, np.ndarray]:
    """Which rows are positive, and their scores, for a figure that needs some of each class."""
    positive, checked = scored_rows(y, scores, pos_label)
    if positive.all() or not positive.any():
        raise ValueError("y_true has only one class; pass some positives and some negatives")
    return positive, checked


def as_named(given: Any, most: int, *, least: int = 1, name: str = "models") -> dict[str, Any]:
    """A few things by name, from a dict or the columns of a data frame.

    >>> as_named({1: [0.2]}, most=3)
    {'1': [0.2]}
    """
    wanted = f"{most}" if least == most else f"{least} to {most}"  # English
    if not hasattr(given, "items") or getattr(given, "ndim", 2) == 1:
        raise ValueError(f"{name} has no names; pass a dict of {wanted}, such as {{'mine': ...}}")
    named = {str(key): value for key, value in given.items()}
    if not least <= len(named) <= most:
        raise ValueError(
            f"{name} has {len(named)} entries; pass {'from ' * (least < most)}{wanted}, by name"
        )
    return named


def as_two_names(
    names: Iterable[Any], most: int = LONGEST_LABEL, name: str = "names"
) -> tuple[str, str]:
    """The names of two classes or two axes, each cut to `most` letters."""
    given = [names] if isinstance(names, str) else list(names)
    if len(given) != 2:
        raise ValueError(f"{name} is {names!r}; pass two names")
    first, second = short_names(map(now, given), most)
    return first, second
