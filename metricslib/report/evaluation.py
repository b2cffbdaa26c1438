"""From the truth and the predictions to a finished report."""

import math
from collections.abc import Sequence
from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np

from metricslib._inputs import as_count

from .assessment import Measured
from .choice import choose_task
from .comparison import compare_all, verdicts
from .draws import Draws, interval
from .findings import about_intervals, against_baseline
from .inputs import Inputs, from_arrays
from .options import Options
from .progress import progress
from .result import Report, Scores
from .tasks import binary, multiclass, multilabel, ordinal, regression

_TASKS = {
    "regression": regression,
    "binary": binary,
    "multiclass": multiclass,
    "ordinal": ordinal,
    "multilabel": multilabel,
}


def report(
    y_true: Any,
    predictions: Any,
    *,
    task: str | None = None,
    positive: Any = None,
    labels: Sequence[Any] | None = None,
    threshold: float | None = None,
    seed: int = 0,
) -> Report:
    """Evaluate one model's predictions, or a dict or data frame of several, by name.

    `task` is "regression", "binary", "multiclass", "ordinal" or "multilabel", and `positive` is a
    binary task's positive class. `labels` lists the classes, for grades from lowest to highest.
    `threshold` turns scores into labels. Whatever the data leave unclear raises a `ValueError`
    that names the option to pass.

    >>> result = report([0, 0, 1, 1], {"mine": [0.1, 0.4, 0.35, 0.8]})
    >>> result.task, result.positive, result.models["mine"].metrics["roc_auc"].estimate
    ('binary', 1, 0.75)
    """
    options = checked(Options(task, positive, labels, threshold, seed))
    inputs = from_arrays(y_true, predictions, options)
    return evaluate(inputs, choose_task(inputs, options), options)


def checked(options: Options) -> Options:
    threshold, labels = options.threshold, options.labels
    if threshold is not None and not (isinstance(threshold, Real) and math.isfinite(threshold)):
        raise ValueError(f"The threshold is {threshold!r}, but it must be a finite number.")
    if labels is not None and (np.ndim(labels) != 1 or not len(labels)):
        raise ValueError(f"The labels are {labels!r}, but they must be a list of the classes.")
    seed = as_count(options.seed, "seed", 0, 2**63)
    return replace(options, labels=None if labels is None else list(labels), seed=seed)


def evaluate(inputs: Inputs, task: str, options: Options) -> Report:
    n = len(inputs.truth.values)
    with progress("Resampling", len(inputs.columns), long=n > 100_000) as bar:
        found = _TASKS[task].assess(inputs, options, Draws(n, options.seed, bar.update))
    comparisons = compare_all(found.models, n)
    findings = [
        *(one for m in found.models for one in against_baseline(task, m, found.baseline, n)),
        *verdicts(comparisons, n),
        *found.findings,
        *about_intervals(found.models, n),
    ]
    order = [key for key in found.baseline.measures if any(key in m.measures for m in found.models)]

    def scores(model: Measured) -> Scores:
        return Scores(
            model.holds, {k: interval(model.measures[k]) for k in order if k in model.measures}
        )

    return Report(
        task=task,
        rows=n,
        truth=inputs.truth.name,
        classes=found.classes,
        positive=found.positive,
        models={model.name: scores(model) for model in found.models},
        baseline=scores(found.baseline),
        comparisons=comparisons,
        findings=sorted(findings, key=lambda finding: not finding.warning),
        notes=[*inputs.notes, *found.notes],
        draw=found.draw,
    )
