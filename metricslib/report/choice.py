"""Deciding what the columns hold, and so the task, and asking where several readings fit."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from metricslib.locale import joined, refusal, tr

from .classes import Classes, classes_of, rarest_class
from .dependence import with_dependence
from .inputs import FEW_CLASSES, Column, Inputs, adds_up
from .limits import check_size
from .options import OptionNeeded, Options, task_name
from .shapes import holds_tags, with_class_columns, with_lists, with_softmax, with_tags
from .strays import refuse_codes, refuse_improbable, refuse_totals
from .wording import in_rows, names, quoted

_TASKS_THAT_USE = {
    "positive": ("binary", "scores"),
    "threshold": ("binary", "multilabel"),
    "labels": ("binary", "multiclass", "ordinal", "multilabel", "scores"),
}


def settle(inputs: Inputs, options: Options) -> tuple[Inputs, str]:
    """The columns in the form that their task takes, and that task."""
    if options.task and inputs.has_truth == (options.task == "scores"):
        raise refusal("The task 'scores' takes no truth column, and every other task needs one.")
    inputs = _without_weightless(inputs)
    if inputs.has_truth:
        inputs = with_class_columns(inputs.changed(with_lists), options)
    check_size(len(inputs.truth.values), len(inputs.models))
    if not options.as_is:
        refuse_totals(inputs)
        refuse_codes(inputs, options)
    inputs = replace(inputs if options.independent else with_dependence(inputs), others=[])
    task = options.task or (_evident_task(inputs, options) if inputs.has_truth else "scores")
    _refuse_idle_options(inputs, task, options)
    for model in inputs.models:
        if task == "multiclass" or (task == "binary" and not model.is_numbers):
            _refuse_stranger(model, inputs.truth, options)
        elif task == "binary" and not options.as_is:
            refuse_improbable(model)
    return with_tags(inputs, options) if task == "multilabel" else with_softmax(inputs), task


def _refuse_idle_options(inputs: Inputs, task: str, options: Options) -> None:
    for option, tasks in _TASKS_THAT_USE.items():
        if getattr(options, option) is not None and task not in tasks:
            raise refusal(
                "The task is {task}, which has no use for the option {option}. Leave it out.",
                task=task_name(task),
                option=quoted(option),
            )
    known = [model.name for model in inputs.models]
    if isinstance(options.threshold, Mapping) and (odd := set(options.threshold) - set(known)):
        raise refusal(
            "There is a threshold for {odd}, but the models are {known}.",
            odd=names(odd),
            known=names(known),
        )


def _refuse_stranger(model: Column, truth: Column, options: Options) -> None:
    """A column that never names a true class was picked by mistake."""
    if model.is_matrix or truth.is_matrix or (model.is_numbers and not model.is_whole):
        return
    classes = classes_of([truth], options.labels)
    if len(classes) > 1 and all(classes.find(label) < 0 for label in model.distinct):
        raise refusal(
            "{model} shares no class with {truth}: it has labels such as {example}, not {true}.",
            model=model,
            truth=truth,
            example=model.cell(0),
            true=truth.cell(0),
        )


def _without_weightless(inputs: Inputs) -> Inputs:
    if (weight := inputs.roles.get("weight")) is None:
        return inputs
    if weight.is_matrix or not weight.is_numbers or not weight.values.any():
        raise refusal("The weights in {weight} must be numbers, and not all 0.", weight=weight)
    if (weight.values < 0).any():
        raise weight.fault(weight.values < 0, tr("A weight cannot be negative."))
    if weight.values.all():
        return inputs
    note = tr("Left out {rows} with a weight of 0.", rows=in_rows(np.sum(weight.values == 0)))
    return replace(inputs.take(np.flatnonzero(weight.values)), notes=[*inputs.notes, note])


def _evident_task(inputs: Inputs, options: Options) -> str:
    truth, models = inputs.truth, inputs.models
    matrices = [one for one in inputs.columns if one.is_matrix]
    softmax = all(adds_up(one.values) for one in matrices) and not all(m.is_whole for m in matrices)
    if truth.is_matrix and softmax:  # As tags, it would be cut at 0.5 and not at its largest.
        cause = tr("Each row of {truth} marks one column: its class, or its only tag.", truth=truth)
        raise OptionNeeded(cause, "task", "multiclass", "multilabel")
    if truth.is_matrix or any(one.is_sets for one in inputs.columns):
        return "multilabel"
    if options.positive is not None:
        return "binary"
    if truth.is_numbers and options.labels is None and _are_quantities(inputs):
        return "regression"
    if not truth.is_numbers and holds_tags(inputs, options):
        return "multilabel"
    if truth.is_numbers and len(truth.distinct) > 2:
        return _task_of_numbers(inputs)
    worded = [model for model in models if not model.is_numbers]
    for model in worded:
        _refuse_stranger(model, truth, options)
    classes = classes_of([truth, *worded], options.labels)
    if len(classes) > 2 and (truth.scale or (truth.is_numbers and not worded)):
        return _task_of_numbers(inputs)
    if len(classes) > 2:
        return _beyond_two([truth, *worded], classes, options)
    if any(matrix.values.shape[1] > 2 for matrix in matrices):
        return "multiclass"
    for model in models:
        whole = truth.is_numbers and model.is_whole and not model.is_matrix
        if whole and len({*truth.distinct, *model.distinct}) > 2:
            why = tr("That is no class of {truth}, but may be a score or a third one.", truth=truth)
            cause = joined([model.first(~np.isin(model.values, truth.distinct)), why])
            raise OptionNeeded(cause, "task", "binary", "multiclass", "ordinal", "regression")
    return "binary"


def _are_quantities(inputs: Inputs) -> bool:
    """Fractions are, and so are widely spread whole numbers that no model often hits exactly."""
    nonzero = inputs.truth.values != 0  # Mostly 0, as claims are, says nothing either way.
    y = inputs.truth.values[nonzero].astype(np.float64)
    if not y.size or np.mean(y != np.rint(y)) > 0.1:
        return bool(y.size)
    guesses = [m.values[nonzero] for m in inputs.models if m.is_numbers and not m.is_matrix]
    spread = len(inputs.truth.distinct) > 2 and np.ptp(y) > FEW_CLASSES
    return bool(spread and guesses) and all(np.mean(guess == y) <= 0.1 for guess in guesses)


def _task_of_numbers(inputs: Inputs) -> str:
    truth = inputs.truth
    if truth.scale:
        return "ordinal"
    if any(model.is_matrix for model in inputs.models):
        return "multiclass"
    cause = tr(
        "{truth} holds {count:,} different numbers. They could be quantities or ordered grades, "
        "where near is good, or classes or answers, which are right or wrong.",
        truth=truth,
        count=len(truth.distinct),
    )
    if len(truth.distinct) == 3:
        cause = joined([cause, rarest_class([truth], classes_of([truth], None))])
    raise OptionNeeded(cause, "task", "regression", "ordinal", "multiclass")


def _beyond_two(columns: list[Column], classes: Classes, options: Options) -> str:
    """Several classes, unless the bulk is two and the rest may be a slip of the keyboard."""
    counts = np.sort(np.bincount(np.concatenate([classes.encode(one) for one in columns])))
    if not (classes.declared or options.as_is) and 0 < counts[:-2].sum() <= min(3, counts[-2] / 20):
        why = tr("Nearly all rows have one of two classes. Correct it, unless it is a third.")
        raise OptionNeeded(joined([rarest_class(columns, classes), why]), "task", "multiclass")
    return "multiclass"
