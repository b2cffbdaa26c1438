"""Direct labels that keep out of each other's way."""

import numpy as np
from scipy.optimize import isotonic_regression


def spread(heights: np.ndarray, gap: float, bottom: float, top: float) -> np.ndarray:
    """The nearest places for labels at `heights` that are `gap` apart and within the limits.

    >>> spread(np.array([5.0, 5.0, 20.0]), gap=2, bottom=0, top=10)
    array([4., 6., 9.])
    """
    order = np.argsort(heights.round(9), kind="stable")
    steps = gap * np.arange(len(heights))
    # Heights less their steps must not fall, for labels to stay a gap apart.
    levels = isotonic_regression(heights[order].clip(bottom, top) - steps).x
    return (levels.clip(bottom + gap / 2, top - gap / 2 - steps[-1]) + steps)[order.argsort()]
