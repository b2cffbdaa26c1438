"""What many figures work out alike: limits, steps, places for labels, and which rows to draw."""

from typing import Any

import numpy as np
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from metricslib.plots import style

MOST_POINTS = 200


def series(index: int, colour: str | None = None) -> dict[str, Any]:
    """The colour and dashes of the index-th curve in a figure."""
    colour = colour or style.SERIES[index % len(style.SERIES)]
    return {"color": colour, "ls": style.DASHES[index % len(style.DASHES)]}


def dots(rows: int, colour: str = style.SLATE) -> dict[str, Any]:
    """Markers that are large while they can be counted."""
    size = 9 if rows <= 30 else 5
    return {"marker": "o", "ls": "", "ms": size, "color": colour, "mec": style.PAPER, "mew": 0.6}


def some_rows(rows: int, most: int = MOST_POINTS) -> np.ndarray:
    """Every position, or a seeded sample of them if there are too many to draw."""
    return np.sort(np.random.default_rng(0).choice(rows, min(rows, most), replace=False))


def padded(values: ArrayLike, below: float = 0.06, above: float = 0.06) -> tuple[float, float]:
    """Limits that hold all the values, with margins given as shares of their range.

    >>> padded([0, 10], 0.1, 0.5)
    (-1.0, 15.0)
    """
    low, high = float(np.min(values)), float(np.max(values))
    span = high - low or abs(high) or 1
    return low - below * span, high + above * span


def spread(heights: np.ndarray, gap: float, bottom: float, top: float) -> np.ndarray:
    """The nearest places for labels at `heights` that are `gap` apart and within the limits.

    >>> spread(np.array([5.0, 5.0, 20.0]), gap=2, bottom=0, top=10)
    array([4., 6., 9.])
    """
    from scipy.optimize import isotonic_regression  # Slow to load, and the report never needs it.

    order = np.argsort(heights.round(9), kind="stable")
    steps = gap * np.arange(len(heights))
    # Heights less their steps must not fall, for labels to stay a gap apart.
    levels = isotonic_regression(heights[order].clip(bottom, top) - steps).x
    return (levels.clip(bottom + gap / 2, top - gap / 2 - steps[-1]) + steps)[order.argsort()]


def nearest(values: ArrayLike, value: float) -> int:
    return int(np.abs(np.subtract(values, value)).argmin())


def round_steps(low: float, high: float, most: int = 100) -> np.ndarray:
    """Evenly spaced round numbers from at most `low` to beyond `high`, each as it would be typed.

    >>> round_steps(0.12, 0.5, most=5)
    array([0.1, 0.2, 0.3, 0.4, 0.5, 0.6])
    """
    if low == high:
        low, high = low - (abs(low) or 1) / 2, high + (abs(high) or 1) / 2
    ticks = np.asarray(MaxNLocator(most, steps=[1, 2, 5, 10]).tick_values(low, high))
    step = ticks[1] - ticks[0]
    steps = np.append(ticks, ticks[-1] + step).round(1 - int(np.floor(np.log10(step)))) + 0.0
    return steps[: np.searchsorted(steps, high, "right") + 1]


def through(steps: np.ndarray, value: float) -> np.ndarray:
    """A slider's steps with `value` among them, so that it can open on exactly what was given.

    >>> through(np.array([0, 0.3, 1]), 0.1 + 0.2).size, through(np.array([0, 1]), 0.57)
    (3, array([0.  , 0.57, 1.  ]))
    """
    return np.union1d(steps[np.abs(steps - value) > 1e-9 * np.ptp(steps)], value)


def round_numbers(low: float, high: float) -> np.ndarray:
    """1, 1.2, 1.5, 2, …, 9, 10, 12, …: a logarithmic scale of numbers that are easy to read."""
    decade = 1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 9
    powers = range(int(np.floor(np.log10(low))), int(np.ceil(np.log10(high))) + 1)
    numbers = np.array([float(f"{digits}e{power}") for power in powers for digits in decade])
    return numbers[(low <= numbers) & (numbers <= high)]


def thinned(x: np.ndarray, y: np.ndarray, most: int = 300) -> np.ndarray:
    """The positions of enough points, evenly spread along a curve, to draw it."""
    if len(x) <= most:
        return np.arange(len(x))
    travelled = np.append(0, np.hypot(np.diff(x), np.diff(y)).cumsum())
    after = np.searchsorted(travelled, np.linspace(0, travelled[-1], most // 2))
    # Both ends of each chosen segment, so that a long straight one keeps its corners.
    return np.unique([*after, *np.maximum(after - 1, 0), len(x) - 1])
