"""The scale on which grades lie."""

from typing import Any

import numpy as np

from ._counts import check_table_size
from ._inputs import Array
from ._labels import Classes, brief, encode_pair, label_pair
from ._weights import weighed

_NAMES = "y1", "y2"


def as_ratings(y1: Any, y2: Any, scale: Any, sample_weight: Any) -> tuple[Any, ...]:
    """Return the classes, each row's place among them for each rater, and the rows' weights."""
    first, second, weights = weighed(sample_weight, (y1, y2), *label_pair(y1, y2, _NAMES, coded=2))
    return *encode_pair(first, second, scale, _NAMES), weights


def ordered_categories(ratings: Any) -> Classes | None:
    """Return the categories of an ordered categorical, or None for anything else."""
    column = ratings.iloc[:, 0] if hasattr(ratings, "iterrows") else ratings
    kind: Any = getattr(column, "dtype", None)
    return kind.categories.tolist() if getattr(kind, "ordered", False) else None


def declared_scale(*ratings: Any) -> Classes | None:
    """Return the scale that ordered categoricals give, unless it is numbers in rising order."""
    scales = [
        scale
        for scale in map(ordered_categories, ratings)
        if scale and (isinstance(scale[0], str) or scale != sorted(scale))
    ]
    if any(scale != scales[0] for scale in scales):
        raise ValueError(
            f"y1 is ordered {brief(scales[0])} but y2 {brief(scales[1])}; "
            "pass the whole scale, in order, as labels"
        )
    return scales[0] if scales else None


def grade_weights(classes: Classes, scale: Any, weights: str) -> Array:
    """Return the weight of each pair of grades. If `scale` was declared, each step of it is 1."""
    check_table_size(len(classes))
    if scale is None and isinstance(classes[0], str):
        raise ValueError(
            f"the grades {brief(classes)} are words, whose order is unknown; "
            "pass the whole scale, in order, as labels, or use an ordered categorical"
        )
    steps = [grade - classes[0] for grade in classes] if scale is None else range(len(classes))
    place = np.array(steps, np.float64)
    distance = place[:, None] - place
    return (np.abs if weights == "linear" else np.square)(distance, out=distance)
