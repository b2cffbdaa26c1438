"""Scatter plots of one quantity against another, at any scale and of any size."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from metricslib._inputs import as_array, as_pair, finite, flat, numeric
from metricslib.plots import style
from metricslib.plots.parts import number

MOST_POINTS = 200


def as_values(values: ArrayLike, name: str) -> np.ndarray:
    """One finite float for each row."""
    return finite(numeric(flat(as_array(values, name), name), name), name).astype(float)


def as_points(
    x: ArrayLike, y: ArrayLike, names: tuple[str, str] = ("x", "y")
) -> tuple[np.ndarray, np.ndarray]:
    x, y = as_pair(x, y, names)
    return as_values(x, names[0]), as_values(y, names[1])


def must_vary(values: np.ndarray, name: str) -> np.ndarray:
    if values.min() == values.max():
        raise ValueError(f"{name} is the same everywhere; pass values that vary")
    return values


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


def dots(rows: int, colour: str = style.SLATE) -> dict[str, Any]:
    """Markers that are large while they can be counted."""
    size = 9 if rows <= 30 else 5
    return {"marker": "o", "ls": "", "ms": size, "color": colour, "mec": style.PAPER, "mew": 0.6}


def name_axes(ax: Axes, names: tuple[str, str]) -> None:
    """Label both axes, and give them a few round ticks."""
    ax.set(xlabel=names[0], ylabel=names[1])
    ax.locator_params(nbins=5, steps=[1, 2, 5, 10])
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_formatter(_tick)


def _tick(value: float, _: float) -> str:
    """The whole number at each tick: matplotlib's shared multiplier would run into the title.

    >>> _tick(-0.25, 0), _tick(2000, 0), _tick(3e9, 0), _tick(1_700_000_020, 0)
    ('−0.25', '2000', '3e+9', '1700000020')
    """
    plain = f"{value:z.12g}"
    short = np.format_float_scientific(value, precision=11, trim="-", exp_digits=1)
    return (short if len(plain) > max(6, len(short)) else plain).replace("-", "−")


def amount(value: float, scale: float) -> str:
    """A number with the decimals that suit others of about the size of `scale`.

    >>> amount(3.2, 5), amount(3.21, 40), amount(1234.5, 900), amount(2e-5, 1e-4)
    ('3.20', '3.2', '1,234', '2e−05')
    """
    if scale < 0.01 or max(scale, abs(value)) >= 1e6:
        return f"{value:z.3g}".replace("-", "−")
    return number(value, max(0, 2 - int(np.floor(np.log10(scale)))))
