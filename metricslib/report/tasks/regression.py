"""Quantities."""

from collections.abc import Iterator
from functools import partial

import numpy as np

import metricslib as ml
from metricslib.locale import later, now, refusal, tr
from metricslib.metrics.helpers import Array, Sample
from metricslib.numerals import amount, percent, rounded

from ..assessment import Assessment, Finding, Measured, Way, ways
from ..inputs import Column, Inputs
from ..options import Options
from ..wording import in_rows, listing
from .shared import each, lean, reversed_order


def assess(inputs: Inputs, options: Options, sample: Sample) -> Assessment:
    y = quantities(inputs.truth)
    predicted = {model.name: quantities(model) for model in inputs.models}
    constant, mean, median = constant_errors(y, inputs.weights)
    written = partial(amount, scale=y.std() or None)
    constants = {"mean": written(mean), "median": written(median)}
    guess = tr("the mean, {mean} (for MAE the median, {median})", **constants)
    constant |= ways(y, np.full(len(y), mean), "r2")
    if (options.metric or "").casefold() == "mape":
        best = _best_for_mape(inputs.truth, y, inputs.weights)
        guess = tr("{guess}, and for MAPE {best}", guess=guess, best=written(best))
        constant |= ways(y, np.full(len(y), best), "mape")
    baseline = Measured("baseline", guess, constant, sample, ["r2"])
    found = Assessment(baseline, lambda f: f.residuals(y, predicted))
    for model in each(inputs):
        name, y_hat = model.name, predicted[model.name]
        how = ways(y, y_hat, *constant)
        found.models.append(own := Measured(name, tr("predicted quantities"), how, sample))
        found.findings += reversed_order(model, y, y_hat, "regression_errors")
        weighted = ml.squared_error(y, y_hat) * (1 if inputs.weights is None else inputs.weights)
        found.findings += _outliers(model, weighted)
        found.findings += _offset(model, lean(y_hat - y, sample), own.intervals["rmse"].estimate)
    return found


def quantities(column: Column) -> Array:
    if column.is_matrix or not column.is_numbers:
        raise refusal("{column} must hold one number in each row for this task.", column=column)
    values = np.asarray(column.values, np.float64)
    if (huge := np.abs(values) > 1e140).any():
        raise column.fault(huge, tr("That is too large to square."))
    if 0 < np.abs(values).max() < 1e-140:
        raise column.fault(values != 0, tr("That is too small to square."))
    return values


def constant_errors(y: Array, weights: Array | None) -> tuple[dict[str, Way], float, float]:
    """The errors of the best constant for each, and those two constants."""
    mean = y[0] + np.average(y - y[0], weights=weights)  # From y[0], a constant is its own mean.
    median = _median(y, weights)
    how = ways(y, np.full(len(y), mean), "rmse") | ways(y, np.full(len(y), median), "mae")
    return how, mean, median


def _median(y: Array, weights: Array | None) -> float:
    if weights is None:
        return float(np.median(y))
    return float(np.quantile(y, 0.5, weights=weights, method="inverted_cdf"))


def _best_for_mape(truth: Column, y: Array, weights: Array | None) -> float:
    if (y == 0).any():
        raise truth.fault(y == 0, tr("MAPE divides by the truth, so choose MAE."))
    return _median(y, (1 if weights is None else weights) / np.abs(y))


def _offset(model: Column, offset: float, rmse: float) -> Iterator[Finding]:
    if offset**2 > 0.2 * rmse**2:
        titles = later("{name} predicts too low"), later("{name} predicts too high")
        detail = tr(
            "It is off by {offset} on average, in one direction. That offset alone is {share} of "
            "its MSE.",
            offset=rounded(abs(offset)),
            share=percent((offset / rmse) ** 2),
        )
        yield Finding(now(titles[offset > 0], name=model), detail, "regression_errors")


def _outliers(model: Column, squares: Array) -> Iterator[Finding]:
    n = len(squares)
    # Few enough rows that normal errors would seldom put half of the total in them.
    few = max(1, n // 100, min(n // 30, 5))
    worst = np.argpartition(squares, -few)[-few:]
    worst = worst[np.argsort(-squares[worst], kind="stable")]
    shares = squares[worst].cumsum() / squares.sum()
    if n >= 8 and shares[-1] > (0.5 if n >= 20 else 0.8):
        # Those that matter, and not every row that the allowance would admit.
        count = 1 + int(np.argmax(shares >= max(0.5, 0.9 * shares[-1])))
        places = listing([model.where(row) for row in worst[: min(count, 3)]])
        title = tr("A few outliers make most of the MSE of {model}", model=model)
        detail = tr(
            "{share} of its squared error comes from {rows} of {n:,}. Look first at {places}. "
            "RMSE and R² mostly measure such rows; MAE describes the rest.",
            share=percent(shares[count - 1]),
            rows=in_rows(count),
            n=n,
            places=places,
        )
        yield Finding(title, detail, "regression_errors")
