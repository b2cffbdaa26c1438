"""Agreement beyond chance between two raters, or between truth and prediction."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._counts import count_table
from ._grades import as_ratings, declared_scale, grade_weights
from ._inputs import check_choice
from ._warnings import ratio, settle
from ._weights import count_cells, total

ONE_CLASS = "only one class occurs, so chance always agrees"


def cohen_kappa_score(
    y1: ArrayLike,
    y2: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    weights: str | None = None,
    sample_weight: ArrayLike | None = None,
    zero_division: Any = "warn",
) -> float:
    """1 − observed disagreement / disagreement by chance. Undefined if only one class occurs.

    With `weights`, "linear" or "quadratic", a disagreement grows with the distance between grades:
    their steps apart in `labels` or an ordered categorical of words, or else their difference.

    >>> cohen_kappa_score([0, 0, 1, 1], [0, 1, 1, 1])
    0.5
    """
    check_choice(weights, "weights", (None, "linear", "quadratic"))
    scale = declared_scale(y1, y2) if weights and labels is None else labels
    classes, i, j, row_weights = as_ratings(y1, y2, scale, sample_weight)
    first, second = (count_cells(rater, len(classes), row_weights) * 1.0 for rater in (i, j))
    n = second.sum(-1, keepdims=True)
    if weights is None:
        observed, by_chance = total(i != j, row_weights), np.vecdot(first, 1 - second / n)
    else:
        w = grade_weights(classes, scale, weights)
        observed, by_chance = total(w[i, j], row_weights), np.vecdot(first @ w, second / n)
    return settle(1 - ratio(observed, by_chance), zero_division, "Kappa", ONE_CLASS)


def quadratic_weighted_kappa(
    y1: ArrayLike,
    y2: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    zero_division: Any = "warn",
) -> float:
    """Kappa in which a disagreement weighs its distance squared. Undefined for one class.

    >>> round(quadratic_weighted_kappa([1, 2, 5, 5, 1, 2], [2, 1, 5, 2, 1, 5]), 3)
    0.423
    """
    scale = declared_scale(y1, y2) if labels is None else labels
    grades, i, j, row_weights = as_ratings(y1, y2, scale, sample_weight)
    O = count_table(i, j, len(grades), row_weights)  # noqa: E741
    rows, columns = O.sum(-1, keepdims=True), O.sum(-2, keepdims=True)
    E = rows * (columns / rows.sum(-2, keepdims=True))  # The table that chance would give
    w = grade_weights(grades, scale, "quadratic")  # (i − j)²
    kappa = 1 - ratio(np.einsum("ij,...ij", w, O), np.einsum("ij,...ij", w, E))  # 1 − Σ wO / Σ wE
    return settle(kappa, zero_division, "Kappa", ONE_CLASS)
