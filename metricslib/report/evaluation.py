"""From the truth and the predictions to a finished report."""

from collections.abc import Sequence
from typing import Any

from .assessment import Measured
from .choice import choose_task
from .classes import doubtful_classes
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
    options = Options(task, positive, labels, threshold, seed)
    inputs = from_arrays(y_true, predictions, options)
    return evaluate(inputs, choose_task(inputs, options), options)


def evaluate(inputs: Inputs, task: str, options: Options) -> Report:
    n = len(inputs.truth.values)
    with progress("Resampling", len(inputs.columns), long=n > 100_000) as bar:
        found = _TASKS[task].assess(inputs, options, Draws(n, options.seed, bar.update))
    comparisons = compare_all(found.models, n)
    findings = [
        *against_baseline(task, found.models, found.baseline, n),
        *verdicts(comparisons, n),
        *found.findings,
        *about_intervals(found.models, n),
    ]
    doubts = [] if options.labels else doubtful_classes(found.classes or [])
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
        notes=[*inputs.notes, *doubts, *found.notes],
        draw=found.draw,
    )
