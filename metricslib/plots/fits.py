"""The three regression losses: how each is drawn, and the constant and the line that it prefers."""

from typing import Any

import numpy as np
from scipy.optimize import brentq, least_squares, linprog

from metricslib.locale import later
from metricslib.plots import style

LOOKS: dict[str, dict[str, Any]] = {
    later("squared", "a loss"): {"color": style.PURPLE, "ls": style.DASHES[0]},
    later("Huber", "a loss"): {"color": style.AMBER, "ls": style.DASHES[0]},
    later("absolute", "a loss"): {"color": style.TEAL, "ls": style.DASHES[1]},
}


def huber_constant(y: np.ndarray, delta: float) -> float:
    """The prediction at which the residuals' pulls, each capped at δ, cancel.

    >>> round(huber_constant(np.array([1.0, 2.0, 3.0, 50.0]), delta=3), 6)
    3.0
    """
    middle = np.median(y)
    shift = brentq(lambda c: np.clip((y - middle) / delta - c, -1, 1).sum(), -2, 2, xtol=1e-9)
    return float(middle + delta * shift)


def best_lines(x: np.ndarray, y: np.ndarray, delta: float) -> dict[str, np.ndarray]:
    """The slope and intercept that minimise each loss. Both x and y must vary.

    >>> best_lines(np.arange(5.0), np.array([1.0, 3, 35, 7, 9]), delta=1)["absolute"].round(6)
    array([2., 1.])
    """
    # The solvers' tolerances suit numbers near 1.
    X = np.column_stack([(x - x.mean()) / x.std(), np.ones(len(x))])
    z = (y - y.mean()) / y.std()
    squared = X.T @ z / len(z)
    # Least absolute error is a linear programme. The line is the multipliers of its small dual.
    absolute = -linprog(-z, A_eq=X.T, b_eq=[0, 0], bounds=(-1, 1)).eqlin.marginals
    # Tiny tolerances, since a far-out x leaves the cost almost flat around its minimum.
    exact = {"ftol": 1e-14, "xtol": 1e-12, "gtol": 1e-12, "max_nfev": 2000}
    loss = {"loss": "huber", "f_scale": delta / y.std()}
    huber = least_squares(lambda w: X @ w - z, absolute, lambda _: X.copy(), **loss, **exact).x
    lines = {}
    for name, (tilt, level) in zip(LOOKS, (squared, huber, absolute), strict=True):
        slope = tilt * y.std() / x.std()
        lines[name] = np.array([slope, y.mean() + level * y.std() - slope * x.mean()])
    return lines
