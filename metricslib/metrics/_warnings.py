"""The library's two warnings, and what becomes of 0/0."""

import inspect
import os
import warnings
from numbers import Real
from typing import Any

import numpy as np

from ._inputs import Array

_PACKAGE = os.path.dirname(os.path.dirname(__file__)) + os.sep


class UndefinedMetricWarning(UserWarning):
    """A metric was 0/0, so its value is nan."""


class HardLabelsWarning(UserWarning):
    """Scores were only 0 and 1, as `predict` gives them."""


def warn(message: str, category: type[Warning] = UserWarning) -> None:
    """Warn at the first line outside this package, however deep the call is."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_code.co_filename.startswith(_PACKAGE):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)


def warn_if_hard_labels(scores: Array, name: str) -> None:
    if scores.item(0) in (0, 1) and ((scores == 0) | (scores == 1)).all():
        warn(
            f"{name} holds only 0 and 1, which look like hard labels; "
            "pass scores from decision_function or predict_proba, not predict",
            HardLabelsWarning,
        )


@np.errstate(invalid="ignore", divide="ignore")
def ratio(numerator: Any, denominator: Any) -> Any:
    """Divide, giving nan for 0/0 in silence; `settle` then speaks once for the whole result."""
    return np.true_divide(numerator, denominator)


def fill(values: Any, zero_division: Any) -> Any:
    """Put the number `zero_division` in place of nan; "warn" leaves it there."""
    if isinstance(zero_division, str) and zero_division == "warn":
        return values
    if not isinstance(zero_division, Real):
        raise ValueError(f"zero_division is {zero_division!r}; pass 'warn' or a number, such as 0")
    return np.where(np.isnan(values), float(zero_division), values)


def plain(values: Any) -> Any:
    """Make a single number a Python float."""
    return values if getattr(values, "ndim", 0) else float(values)


def has_nan(values: Any) -> bool:
    return bool(values != values if isinstance(values, float) else np.isnan(values).any())


def settle(values: Any, zero_division: Any, what: str, cause: str, advice: str = "") -> Any:
    """Finish a result: fill in nan or warn of it."""
    result = plain(fill(values, zero_division))
    if zero_division == "warn" and has_nan(result):
        warn(
            f"{what} is undefined, so it is nan: {cause}. "
            f"Pass zero_division=0 (or another number) to use that instead.{advice}",
            UndefinedMetricWarning,
        )
    return result
