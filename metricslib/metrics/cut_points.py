"""Choosing where to cut a regression's estimates into grades."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ._grades import declared_scale, grade_weights
from ._inputs import Array, as_floats, as_pair
from ._labels import Classes, as_classes, as_labels, brief, encode, recode
from ._weights import weighed

MOST_GRADES = 1000


class BestCutPoints(NamedTuple):
    """An estimate starts at the first of `grades`, and gains one for each cut point it reaches."""

    cut_points: list[float]
    value: float
    grades: Classes

    def to_grades(self, y_score: ArrayLike) -> Array:
        """The grade of each estimate."""
        estimates = as_floats(y_score, "y_score")
        return np.array(self.grades)[np.searchsorted(self.cut_points, estimates, side="right")]


def best_cut_points(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
) -> BestCutPoints:
    """The cut points with the highest quadratic weighted kappa there is on these rows.

    Each cut lies halfway between two estimates.

    >>> best = best_cut_points([1, 1, 2, 3, 3], [1.75, 2.0, 2.25, 2.5, 2.75])
    >>> best
    BestCutPoints(cut_points=[2.125, 2.375], value=1.0, grades=[1, 2, 3])
    >>> best.to_grades([0.5, 2.2, 2.4])
    array([1, 2, 3])
    """
    true, scores = as_pair(y_true, y_score, ("y_true", "y_score"))
    columns = as_labels(true, "y_true"), as_floats(scores, "y_score")
    true, scores, weights = weighed(sample_weight, (y_true, y_score), *columns)
    found, codes = encode(true, "y_true")
    if len(found) == 1:
        raise ValueError(f"y_true has only the grade {brief(found)}; pass rows of at least two")
    scale: Any = declared_scale(y_true) if labels is None else labels
    grades = found if scale is None else as_classes(scale)
    if len(grades) > MOST_GRADES:
        raise ValueError(f"there are {len(grades):,} grades; pass at most {MOST_GRADES:,}")
    places = grade_weights(grades, scale, "linear")[0]

    order = scores.argsort()
    scores, codes = scores[order], recode(found, codes, grades, "y_true")[order]
    n = len(order)
    shares = np.full(n, 1 / n) if weights is None else weights[order] / weights.sum()
    places = places - shares @ places[codes]
    y = places[codes]
    # A cut can fall before any row whose estimate is new, or after the last.
    gaps = np.flatnonzero(np.concatenate([[True], scores[1:] > scores[:-1], [True]]))
    share, total = (np.append(0, terms.cumsum())[gaps] for terms in (shares, shares * y))
    cuts, kappa = _search(share, total, places, variance=shares @ y**2)

    lower, upper = np.concatenate([[-np.inf], scores, [np.inf]])[[gaps[cuts], gaps[cuts] + 1]]
    halfway = lower / 2 + upper / 2
    points = np.where((halfway > lower) | np.isinf(lower), halfway, upper)
    return BestCutPoints(points.tolist(), kappa, grades)


def _search(share: Array, total: Array, grades: Array, variance: float) -> tuple[Array, float]:
    """Return the best gap for each cut, and the kappa there. Grades are measured from the mean.

    Below each gap lie `share` of the rows, whose true grades add up to `total`. If g is the grade
    given, kappa is 2·mean(y·g) / (variance + mean(g²)). So some cuts beat a kappa of κ if they
    make mean(2·y·g − κ·g²) exceed κ·variance. That is a sum with one term for each cut, so each
    can be placed alone. Repeating with the new kappa soon ends at the best (Dinkelbach's method).
    """
    middles = (grades[:-1] + grades[1:]) / 2
    best, best_kappa, aim = np.zeros(len(middles), np.intp), -np.inf, 1.0
    while True:
        cuts, start = np.empty_like(best), 0
        for i, middle in enumerate(middles):
            start += int(np.argmin(total[start:] - aim * middle * share[start:]))
            cuts[i] = start
        edges = np.concatenate([[0], cuts, [-1]])
        kappa = 2 * np.diff(total[edges]) @ grades / (variance + np.diff(share[edges]) @ grades**2)
        if kappa <= best_kappa + 1e-14:
            return best, min(max(best_kappa, 0.0), 1.0)
        best, best_kappa, aim = cuts, float(kappa), max(kappa, 0)
