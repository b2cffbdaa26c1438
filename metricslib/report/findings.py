"""What is worth saying whatever the task: about the baseline, the columns and the intervals."""

import re
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from metricslib.locale import joined, later, now, tr

from .assessment import Finding, Measured
from .catalogue import METRICS
from .comparison import MIN_GROUPS, MIN_ROWS, SIDE_RISK, over_baseline
from .inputs import FEW_CLASSES, Inputs
from .wording import in_groups, in_rows, listing, names, quoted

_AGAINST_BASELINE = {"regression": "rmse", "ordinal": "qwk", "multilabel": "f1_micro"}
# A model can have skill on these while a constant matches it on the metric above, or on accuracy.
_SKILLS = ("roc_auc", "balanced_accuracy", "mae")
# Calling few rows, or all, makes these perfect with no skill.
_ONE_SIDED = {"precision", "recall", "precision_micro", "recall_micro"}
_FEW_ROWS, _FEW_GROUPS = 50, 15
_A_TRUTH = re.compile(r"(?i)(y_?)?(truth|true|actual|gold|ground.?truth|observed)|正解")
_A_PREDICTION = re.compile(r"(?i)(y_?)?(pred(ict(ed|ions?))?|hat|forecast)|予測")


def against_baseline(task: str, models: list[Measured], baseline: Measured) -> Iterator[Finding]:
    metric = METRICS[key := _AGAINST_BASELINE.get(task, "accuracy")]
    for model in (model for model in models if key in model.measures):
        both = [model.intervals[key].estimate, baseline.intervals[key].estimate]
        if np.isnan(both).any() or (side := over_baseline(model, baseline, key)) > 0:
            continue
        own, floor = metric.written(*both)
        detail = tr("It has {own}, and the constant has {floor}.", own=own, floor=floor)
        skills = [k for k in _SKILLS if k in model.measures]
        risk = SIDE_RISK / len(models)
        if won := [k for k in skills if over_baseline(model, baseline, k, risk) > 0]:
            metrics = listing([METRICS[k].in_sentence for k in won])
            aside = tr("It does beat the constant on {metrics}.", metrics=metrics)
            detail = joined([detail, aside])
        title: str = later("On {metric}, {name} cannot be told from a constant guess")
        if side < 0:
            title = later("On {metric}, {name} is worse than a constant guess")
        title = now(title, metric=metric.in_sentence, name=quoted(model.name))
        yield Finding(title, detail, metric.lesson)


def about_columns(inputs: Inputs, task: str) -> Iterator[Finding]:
    """Signs that the column taken for the truth is something else."""
    truth = inputs.truth
    numbers, y = task == "regression" and len(truth.values) > FEW_CLASSES, truth.values
    if numbers and truth.is_whole and len(np.unique(y)) == len(y):
        y = y.astype(np.float64)
        miss = min(np.mean((y - model.values) ** 2) for model in inputs.models) / y.var()
        if miss > (0.9 if np.ptp(y) < 2 * len(y) or (np.diff(y) > 0).all() else 10):
            detail = tr("Its values never repeat, and no model comes near. Is it the right column?")
            yield Finding(tr("{name} looks like an id", name=truth), detail, "your_own_predictions")
    for model in inputs.models:
        grades = np.unique(model.values) if numbers and model.is_whole else np.array([])
        coarser = 1 < len(grades) <= 11 and not truth.is_whole and len(inputs.models) == 1
        if coarser or _A_TRUTH.fullmatch(model.name) or _A_PREDICTION.fullmatch(truth.name):
            why = tr("The truth has fractions and the prediction only a few whole numbers.")
            why = why if coarser else tr("Their names suggest it.")
            title = tr("{name} and {model} may be swapped", name=truth, model=model)
            advice = tr("{name} was taken as the truth. If it is not, exchange them.", name=truth)
            yield Finding(title, joined([why, advice]), "your_own_predictions")
            break


def about_folds(column: str) -> Finding:
    detail = tr(
        "Folds share their training and test rows, so these intervals are too narrow, and more "
        "repeats only make them narrower. Use compare_folds. If each row is a test set of its "
        "own, say that the rows are independent (--independent)."
    )
    title = tr("By {column}, these are scores of cross-validation folds", column=quoted(column))
    return Finding(title, detail, "tuning_and_folds")


def about_deciders(inputs: Inputs, models: list[Measured], lead: str) -> Iterator[Finding]:
    for model in models:
        own = model.measures.get(lead)
        if own and own.is_graded and (rows := own.jackknife.deciding_rows()):
            named = {"metric": METRICS[lead].in_sentence, "model": quoted(model.name)}
            places = listing([inputs.truth.where(row) for row in rows])
            detail = tr("Look at {places}. Another test set could differ widely.", places=places)
            title = tr("One or two rows decide the {metric} of {model}", **named)
            yield Finding(title, detail, "is_the_gain_real")


def about_intervals(models: list[Measured], rows: int, groups: int | None) -> Iterator[Finding]:
    if rows < _FEW_ROWS or (groups is not None and groups < _FEW_GROUPS):
        size = in_rows(rows) if rows < _FEW_ROWS else in_groups(groups)
        detail = tr(
            "On so few, take even the intervals as rough. Below {min_rows} rows or "
            "{min_groups} groups, no model is called a winner.",
            min_rows=MIN_ROWS,
            min_groups=MIN_GROUPS,
        )
        yield Finding(tr("The test set has only {size}", size=size), detail, "is_the_gain_real")
    undefined: dict[str, list[str]] = defaultdict(list)
    for model in models:
        flawless = []
        for key, (estimate, _, _) in model.intervals.items():
            if np.isnan(estimate):
                undefined[key].append(model.name)
            elif estimate == (not METRICS[key].lower_is_better) and not key.startswith("mean"):
                flawless.append(key)
        if flawless:
            titles = listing([METRICS[key].in_sentence for key in flawless], limit=3)
            title = tr("{model} is perfect on {titles}", model=quoted(model.name), titles=titles)
            if set(flawless) < _ONE_SIDED:
                detail = tr("The threshold alone can do that. Read precision with recall.")
                yield Finding(title, detail, "confusion_matrix", False)
            else:
                detail = tr("If this seems too good, check that the truth did not leak.")
                yield Finding(title, detail, "validation_and_leakage", False)
    for key, concerned in undefined.items():
        metric = METRICS[key]
        detail = tr("It is 0/0, because {reason}.", reason=now(metric.undefined_when))
        title = tr("{metric} is undefined for {who}", metric=metric.title, who=names(concerned))
        yield Finding(title, detail, metric.lesson)
