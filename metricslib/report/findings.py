"""What is worth saying whatever the task: about the baseline, and about the intervals."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from .assessment import Finding, Measured
from .catalogue import METRICS
from .comparison import MIN_ROWS, compare
from .draws import RESAMPLES, interval
from .wording import counted, listing, names, number, quoted

_AGAINST_BASELINE = {
    "regression": ("rmse", "always predicting the mean"),
    "binary": ("accuracy", "always predicting the majority class"),
    "multiclass": ("accuracy", "always predicting the majority class"),
    "ordinal": ("qwk", "always predicting one grade"),
    "multilabel": ("f1_micro", "always predicting the same tags"),
}
_FEW_ROWS = 50


def against_baseline(task: str, model: Measured, baseline: Measured, n: int) -> Iterator[Finding]:
    key, constant = _AGAINST_BASELINE[task]
    if key not in model.measures:
        return
    metric, own, floor = METRICS[key], model.measures[key][0], baseline.measures[key][0]
    pair = compare(model, baseline._replace(name=f"not {model.name}"), n)
    gain = pair.gaps[key].estimate * (-1 if metric.lower_is_better else 1)
    if gain <= 0 or (gain > 0 and n >= MIN_ROWS and pair.better[key] != model.name):
        scale = max(own, floor) if metric.has_units else 1
        yield Finding(
            f"{quoted(model.name)} is {'not clearly' if gain > 0 else 'no'} better than a constant",
            f"Its {metric.in_sentence} is {number(own, scale)}, and {constant} gives "
            f"{number(floor, scale)}.{' A gap of that size could be noise.' if gain > 0 else ''}",
            metric.lesson,
        )


def about_intervals(models: list[Measured], n: int) -> Iterator[Finding]:
    if n < _FEW_ROWS:
        unjudged = f" Below {MIN_ROWS} rows no model is called better." if n < MIN_ROWS else ""
        yield Finding(
            f"The test set has only {counted(n, 'row')}",
            f"On so few, even the intervals tend to be too narrow.{unjudged}",
            11,
        )
    undefined: dict[str, list[str]] = defaultdict(list)
    for model in models:
        shaky, flawless, astray = {}, [], []
        for key, values in model.measures.items():
            estimate, low, high = interval(values)
            title = METRICS[key].in_sentence
            if np.isnan(estimate):
                undefined[key].append(model.name)
            elif lost := np.count_nonzero(np.isnan(values)):
                shaky[title] = int(lost)
            if low == high == (0 if METRICS[key].lower_is_better else 1):
                flawless.append(title)
            elif not np.isnan(low) and not np.isclose(np.clip(estimate, low, high), estimate):
                astray.append(title)
        yield from _doubts(quoted(model.name), shaky, flawless, astray)
    for key, concerned in undefined.items():
        metric = METRICS[key]
        detail = f"It is 0/0, because {metric.undefined_when}."
        yield Finding(f"{metric.title} is undefined for {names(concerned)}", detail, metric.lesson)


def _doubts(
    name: str, shaky: dict[str, int], flawless: list[str], astray: list[str]
) -> Iterator[Finding]:
    if shaky:
        yield Finding(
            f"Some intervals of {name} rest on very few rows",
            f"Up to {max(shaky.values()):,} of the {RESAMPLES:,} resamples left "
            f"{listing(list(shaky))} undefined. The intervals were widened to allow for them.",
            11,
        )
    if flawless:
        yield Finding(
            f"{name} is perfect on {listing(flawless, limit=3)}",
            "Resampling cannot invent a mistake, so such an interval has no width; new rows may "
            "still bring some. If this seems too good, check that the truth did not leak.",
            11,
            False,
        )
    if astray:
        yield Finding(
            f"An interval of {name} leaves out its own estimate",
            f"Resampling biases {listing(astray)} here. Trust the width more than the position.",
            11,
        )
