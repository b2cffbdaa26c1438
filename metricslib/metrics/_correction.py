"""The interval of a corrected mean: how far to trust the judge, and how much doubt is left.

As in `interval`, each end allows for one more row, of a kind that the sample may lack. The
resamples of a mean need not be drawn, since their first three moments are known.
"""

from math import inf, sqrt

import numpy as np

from ._inputs import Array
from ._student import student_t
from ._warnings import warn
from .interval import Interval


def trust_in(human: Array, judge: Array, rest: Array) -> float:
    """The slope of human on judge, held back if the sample shows little of the judge's range."""
    n, more, judge_mean, rest_mean = len(human), len(rest), judge.mean(), rest.mean()
    j, r = judge - judge_mean, rest - rest_mean
    variance = (j @ j + np.einsum("i,i", r, r)) / (n + more)
    if abs(judge_mean - rest_mean) > 5 * sqrt(variance * (1 / n + 1 / more)) + 1e-10:
        warn(
            f"The judge's mean is {judge_mean:.3g} on the labelled answers and {rest_mean:.3g} on "
            "the rest, which is too far apart for chance. The correction holds only if the "
            "labelled answers were drawn at random from all of them."
        )
    slope = (human - human.mean()) @ j / max(j @ j, n * variance) if np.ptp(judge) else 0
    return float(slope * more / (n + more))


def corrected_interval(
    estimate: float, human: Array, judge: Array, rest: Array, trust: float, confidence: float
) -> Interval:
    low, high = _scale(human, judge, rest)
    if low == high:
        warn("Every mark is the same, so nothing shows how far the next one could differ.")
    mean = human.mean()
    h, j = human - mean, judge - judge.mean()
    errors, unlabelled = h - trust * j, trust**2 * rest.var() / len(rest)
    # A poor answer marked good, or the reverse.
    misjudged = 2 * sqrt(abs(trust * (h @ j)) / len(h))
    below = _arm(-errors, max(mean - low, misjudged), unlabelled, confidence)
    above = _arm(errors, max(high - mean, misjudged), unlabelled, confidence)
    floor, ceiling = (0.0, 1.0) if (low, high) == (0, 1) else (-inf, inf)
    values = estimate, estimate - below, estimate + above
    return Interval(*(float(min(max(value, floor), ceiling)) for value in values))


def _scale(human: Array, judge: Array, rest: Array) -> tuple[float, float]:
    """The lowest and highest mark. A judge who uses the same scale may have seen more of it."""
    low, high = human.min(), human.max()
    if not 0 <= low < high <= 1 and low - 1 <= judge.mean() <= high + 1:
        low, high = min(low, judge.min(), rest.min()), max(high, judge.max(), rest.max())
    return (0.0, 1.0) if low >= 0 and high <= 1 else (low, high)


def _arm(errors: Array, imagined: float, unlabelled: float, confidence: float) -> float:
    """How far above 0 the errors' mean may lie, with one more: the worst seen or imagined."""
    errors = np.append(errors, max(imagined, errors.max()))
    n, shift = len(errors), errors[-1] / len(errors)
    errors -= shift
    spread = sqrt(errors @ errors / (n * (n + 1)) + unlabelled)
    skew = 2 * (errors**2 @ errors) / (n * (n + 1) * (n + 2)) / spread**3 if spread else 0.0
    w = student_t(confidence, n - 1) / 6 - skew / 36  # Wilson and Hilferty's skewed quantile
    return max(0.0, shift + spread * (6 * w + 6 * skew * w**2 + 2 * skew**2 * w**3))
