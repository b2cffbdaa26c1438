"""From the truth and the predictions to a finished report."""

import warnings
from collections.abc import Sequence
from importlib import import_module
from typing import Any

import numpy as np

from metricslib.locale import refusal, tr
from metricslib.metrics.helpers import Sample

from .arrays import from_arrays
from .assessment import Assessment, Measured
from .catalogue import LEADS, METRICS, ON_REQUEST
from .choice import settle
from .classes import doubtful_classes
from .comparison import MIN_GROUPS, MIN_ROWS, Contest, compare_all, dissent, ranked, verdict
from .findings import about_columns, about_deciders, about_folds, about_intervals, against_baseline
from .inputs import Inputs
from .options import OptionNeeded, Options, Threshold
from .result import Report
from .slices import by_slice
from .summary import Scores
from .wording import names, quoted


def report(
    y_true: Any,
    predictions: Any,
    *,
    task: str | None = None,
    metric: str | None = None,
    positive: Any = None,
    labels: Sequence[Any] | None = None,
    threshold: Threshold = None,
    group: Any = None,
    independent: bool = False,
    by: Any = None,
    weight: Any = None,
    join: bool = False,
    as_is: bool = False,
    seed: int = 0,
) -> Report:
    """Evaluate one model's predictions, or a dict or data frame of several, by name.

    With `y_true` None, they are scores for each row, and their means are compared. `metric` leads
    the verdict. `group`, `by` and `weight` hold a value for each row: rows of one group are
    resampled together, and `by` slices them. `join` matches pandas objects by their index.
    Whatever the data leave unclear raises a `ValueError` that names the option to pass.

    >>> result = report([0, 0, 1, 1], {"mine": [0.1, 0.4, 0.35, 0.8]})
    >>> result.task, result.positive, result.models["mine"].metrics["roc_auc"].estimate
    ('binary', 1, 0.75)
    """
    options = Options(task, metric, positive, labels, threshold, independent, as_is, seed)
    roles = {"group": group, "by": by, "weight": weight}
    inputs, task = settle(from_arrays(y_true, predictions, roles, join, options), options)
    return evaluate(inputs, task, options)


def evaluate(inputs: Inputs, task: str, options: Options) -> Report:
    # What the library would warn of, the findings say in the report's own words.
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        return _evaluate(inputs, task, options)


def _evaluate(inputs: Inputs, task: str, options: Options) -> Report:
    n, group, by = len(inputs.truth.values), inputs.roles.get("group"), inputs.roles.get("by")
    groups = len(group.distinct) if group else None
    if group and groups == 1:
        raise refusal("Every row has the same {group}, which makes only one group.", group=group)
    sample = Sample(n, group.coded[0] if group else None, inputs.weights, seed=options.seed)
    found: Assessment = import_module(f".tasks.{task}", __package__).assess(inputs, options, sample)
    models, baseline, units = found.models, found.baseline, groups or n
    lead = _lead(task, models, options.metric)
    judged = n >= MIN_ROWS and units >= MIN_GROUPS and not inputs.folds
    contest = Contest(lead, judged, found.directed)
    comparisons = [*compare_all(models, contest)]
    slices, sliced = by_slice(by, models, contest, comparisons, sample) if by else ([], [])
    findings = [
        *([about_folds(inputs.folds)] if inputs.folds else ()),
        *(about_columns(inputs, task) if inputs.has_truth else ()),
        *sliced,
        *found.findings,
        *(against_baseline(task, models, baseline) if judged else ()),
        *dissent(comparisons, lead),
        *(about_deciders(inputs, models, lead) if judged and task != "regression" else ()),
        *about_intervals(models, n, groups),
    ]
    doubts = [] if options.labels else doubtful_classes(found.classes or [])
    keys = dict.fromkeys([lead, *METRICS])
    shown = [key for key in keys if any(key in model.intervals for model in models)]

    def scores_of(model: Measured) -> Scores:
        return Scores(model.holds, {k: model.intervals[k] for k in shown if k in model.intervals})

    return Report(
        task=task,
        rows=n,
        truth=inputs.truth.name if inputs.has_truth else None,
        classes=found.classes,
        positive=found.positive,
        metric=lead,
        verdict=verdict(found, contest, comparisons, bool(inputs.folds)),
        judged=judged,
        roles={role: column.name for role, column in inputs.roles.items()},
        groups=groups,
        resamples=sample.n_resamples,
        runs=inputs.runs,
        folds=bool(inputs.folds),
        models={model.name: scores_of(model) for model in models},
        baseline=scores_of(baseline),
        comparisons=comparisons,
        slices=slices,
        findings=sorted(findings, key=lambda finding: not finding.warning),
        notes=[*inputs.notes, *doubts, *found.notes],
        draw=found.draw,
    )


def _spelt(metric: str) -> str:
    return metric.casefold().replace(" ", "_").replace("-", "_")


def _lead(task: str, models: list[Measured], wanted: str | None) -> str:
    if wanted is None:
        offered = [key for key in LEADS[task] if any(key in model.measures for model in models)]
        return max(offered, key=lambda key: len(ranked(models, key)))
    keys = [key for key in METRICS if any(key in model.measures for model in models)]
    spellings = {_spelt(one): k for k in keys for one in (METRICS[k].title, METRICS[k].name, k)}
    if (key := spellings.get(_spelt(wanted))) is None:
        cause = tr("These predictions have no metric {wanted}.", wanted=quoted(wanted))
        raise OptionNeeded(cause, "metric", *keys, *ON_REQUEST.get(task, ()))
    if lacking := [model for model in models if key not in model.measures]:
        raise refusal(
            "{metric} cannot lead, since {model} holds {holds}. Choose a metric that every "
            "model has, or leave that model out.",
            metric=METRICS[key].title,
            model=names([lacking[0].name]),
            holds=lacking[0].holds,
        )
    return key
