"""Ordered grades, predicted by grades or by unrounded numbers."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from metricslib.locale import later, now, refusal, tr, trc
from metricslib.metrics.helpers import Array, Sample
from metricslib.numerals import percent, rounded

from ..assessment import Assessment, Finding, Measured, Way, ways
from ..classes import Classes, classes_of
from ..inputs import Column, Inputs
from ..limits import MAX_GRADES
from ..options import OptionNeeded, Options
from ..wording import names, quoted, shown
from .regression import constant_errors, quantities
from .shared import RARE, class_probabilities, each, lean, reversed_order

_LESSON = "quadratic_weighted_kappa"


def assess(inputs: Inputs, options: Options, sample: Sample) -> Assessment:
    scale, weights = _scale(inputs, options), inputs.weights
    y, k, labels = scale.encode(inputs.truth), len(scale), scale.labels
    mode = np.bincount(y, weights).argmax()
    constant = _agreement(y, np.full(len(y), mode), k) | constant_errors(y, weights)[0]
    guess = tr("{label} (for RMSE the mean, for MAE the median)", label=quoted(labels[mode]))
    grades: dict[str, Array] = {}
    found = Assessment(
        Measured("baseline", guess, constant, sample, ["qwk"]),
        lambda f: f.confusions(y, grades, labels, weights),
        classes=labels,
    )
    for model in each(inputs):
        steps, holds = _steps(model, scale)
        nearest = grades[model.name] = _nearest(steps, scale)
        how = _agreement(y, nearest, k) | ways(y, steps, "rmse", "mae")
        found.models.append(Measured(model.name, holds, how, sample))
        found.findings += reversed_order(model, y, steps, _LESSON)
        found.findings += _leaning(model, nearest - y, sample)
        found.findings += _unused(model, nearest, np.bincount(y, minlength=k), scale)
    order = " < ".join(map(shown, labels if k <= 12 else [*labels[:2], "…", labels[-1]]))
    found.notes.append(tr("The scale is {order}. Errors are in steps of it.", order=order))
    return found


def _agreement(y: Array, grades: Array, k: int) -> dict[str, Way]:
    return ways(y, grades, "qwk", labels=np.arange(k)) | ways(y, grades, "accuracy")


def _leaning(model: Column, misses: Array, sample: Sample) -> Iterator[Finding]:
    offset = lean(misses, sample)
    if offset**2 < 0.1 * np.mean(misses**2) or abs(offset) < 0.1:
        return
    right, shifted = np.mean(misses == 0), np.mean(misses == np.sign(offset))
    if abs(offset) > 0.6 and shifted > right:
        title = tr("The grades of {name} may be off by one", name=model)
        detail = tr(
            "Moved by one step, {shifted} of them would be right, and not {right}. Check that "
            "it counts from the same grade as the truth. If it does, it steadily grades "
            "too high or too low.",
            shifted=percent(shifted),
            right=percent(right),
        )
        yield Finding(title, detail, _LESSON)
    else:
        titles = later("{name} steadily grades too low"), later("{name} steadily grades too high")
        detail = tr(
            "It grades {above} of the rows too high and {below} too low, so its mean grade is "
            "off by {offset} of a step.",
            above=percent((misses > 0).mean()),
            below=percent((misses < 0).mean()),
            offset=rounded(abs(offset)),
        )
        yield Finding(now(titles[offset > 0], name=model), detail, "judging_a_judge")


def _unused(model: Column, grades: Array, support: Array, scale: Classes) -> Iterator[Finding]:
    unused = np.flatnonzero((support >= RARE) & (np.bincount(grades, minlength=len(scale)) == 0))
    if unused.size:
        detail = tr("It never predicts {grades}.", grades=names(scale.labels[i] for i in unused))
        if unused[0] < grades.min() or unused[-1] > grades.max():
            detail = tr(
                "{detail} Rounding a regression shuns the ends of the scale; cut points tuned on "
                "validation data often raise QWK.",
                detail=detail,
            )
        yield Finding(tr("{name} leaves grades unused", name=model), detail, _LESSON, False)


def _scale(inputs: Inputs, options: Options) -> Classes:
    truth = inputs.truth
    if truth.is_matrix:
        raise refusal("{truth} is a matrix, but this task needs one grade a row.", truth=truth)
    # As in the library, rising numbers keep their distances even if they are categories.
    numbered = truth.is_whole and truth.scale and truth.scale == sorted(truth.scale)
    declared = options.labels or (None if numbered else truth.scale)
    labels = declared or _evident_scale(inputs, options)
    if len(labels[: MAX_GRADES + 1]) > MAX_GRADES:
        cause = tr(
            "The scale from {low} to {high} passes the limit of {limit} grades. List the "
            "grades as labels, or treat them as quantities.",
            low=shown(labels[0]),
            high=shown(labels[-1]),
            limit=MAX_GRADES,
        )
        raise OptionNeeded(cause, "task", "regression")
    return classes_of([truth, *(one for one in inputs.models if not one.is_numbers)], list(labels))


def _evident_scale(inputs: Inputs, options: Options) -> range:
    """Whole numbers in even steps, as of 1 or of 10, that most of the true grades take up."""
    truth = inputs.truth
    if truth.is_whole:
        true = np.unique(truth.values).astype(np.int64)
        whole = [one for one in inputs.models if one.is_whole and not one.is_matrix]
        seen = np.unique(np.concatenate([true, *(one.distinct for one in whole)])).astype(np.int64)
        step = int(np.gcd.reduce(np.diff(true))) if len(true) > 2 else 1
        if ((seen - true[0]) % step).any():  # Between 10 and 20 lie estimates; at 2, a grade.
            seen, step = (true, step) if step >= 5 else (seen, 1)
        holes = np.ptp(true) / step + 1 > max(2 * len(true), 11)  # Any part of 0 to 10 will do.
        if options.as_is or not (holes and len(true) <= min(12, len(truth.values) / 5)):
            return range(seen[0], seen[-1] + 1, step)
    grades = names(classes_of([truth], None).labels, 12)
    cause = tr("The grades are {grades}. List the whole scale, lowest first.", grades=grades)
    raise OptionNeeded(cause, "labels")


def _steps(model: Column, scale: Classes) -> tuple[Array, str]:
    """Each prediction as a place on the scale, from 0, which may lie between grades or beyond."""
    if model.is_matrix:
        likeliest = class_probabilities(model, scale).argmax(axis=1)
        return likeliest, tr("probabilities, with the likeliest as its label")
    grades = _as_numbers(scale.labels)
    between = grades is not None and np.diff(grades).min(initial=99) > 1 and not scale.holds(model)
    if not model.is_numbers or grades is None or (model.is_whole and not between):
        return scale.encode(model), trc("holds", "grades")
    values = quantities(model)
    beyond = values - values.clip(grades[0], grades[-1])
    step = np.diff(grades).mean() if len(grades) > 1 else 1
    steps = np.interp(values, grades, np.arange(len(grades))) + beyond / step
    return steps, tr("numbers, rounded to the nearest grade for QWK and accuracy")


def _nearest(steps: Array, scale: Classes) -> Array:
    """A half goes to the even grade, as when the user rounds with NumPy."""
    grades = _as_numbers(scale.labels)
    odd = int(grades is not None and grades[0] % 2 == 1)
    return np.rint(steps.clip(0, len(scale) - 1) + odd).astype(np.int32) - odd


def _as_numbers(labels: list[Any]) -> Array | None:
    try:
        grades = np.array(labels, np.float64)
    except ValueError:
        return None
    return grades if (np.diff(grades) > 0).all() else None
