"""Telling the task from the data where only one fits, and asking where several do."""

from collections import Counter

import numpy as np

from .classes import Classes, classes_of, distinct
from .inputs import FEW_CLASSES, Inputs, adds_up
from .options import OptionNeeded, Options
from .wording import counted, quoted

_ENOUGH_CELLS = 20_000


def choose_task(inputs: Inputs, options: Options) -> str:
    task = options.task or _evident_task(inputs, options)
    unused = {
        "a positive class": options.positive is not None and task != "binary",
        "a threshold": options.threshold is not None and task not in ("binary", "multilabel"),
        "labels": options.labels is not None and task == "regression",
    }
    for option, given in unused.items():
        if given:
            raise ValueError(f"The task is {task}, which has no use for {option}. Leave it out.")
    return task


def _evident_task(inputs: Inputs, options: Options) -> str:
    truth = inputs.truth
    if any(isinstance(one.values.flat[0], tuple) for one in inputs.columns) or truth.is_matrix:
        _refuse_one_hot(inputs)
        return "multilabel"
    if options.positive is not None:
        return "binary"
    if truth.is_numbers and not truth.is_whole and options.labels is None:
        return "regression"
    if not truth.is_numbers and _holds_tags(inputs, options):
        return "multilabel"
    if truth.is_numbers and options.labels is None and _are_measurements(inputs):
        return "regression"
    if truth.is_numbers and len(found := distinct(truth)) > 2 and options.labels is None:
        return _task_of_numbers(inputs, len(found))
    classes = classes_of([truth], inputs, options.labels)
    if len(classes) <= 2:
        return _task_of_two(inputs, classes, options)
    if truth.scale:
        return "ordinal"
    return _task_of_numbers(inputs, len(classes)) if truth.is_numbers else "multiclass"


def _refuse_one_hot(inputs: Inputs) -> None:
    """A softmax would be cut at 0.5, as if each class were a tag, and not at its largest."""
    matrices = [one for one in inputs.columns if one.is_matrix and one.is_numbers]
    if (
        inputs.truth.is_matrix
        and all(adds_up(one.values) for one in matrices)
        and not all(one.is_whole for one in matrices)
    ):
        raise OptionNeeded(
            f"Each row of {quoted(inputs.truth.name)} marks one column, which could be its one "
            "class or its only tag.",
            "task",
            *("multiclass", "multilabel"),
        )


def _are_measurements(inputs: Inputs) -> bool:
    """Whether whole numbers of a wide range are predicted by numbers that cannot be classes."""
    values = np.unique(inputs.truth.values).astype(np.float64)
    if len(values) <= 2 or values[-1] - values[0] <= FEW_CLASSES:
        return False
    return any(
        model.is_numbers
        and not model.is_matrix
        and (not model.is_whole or np.isin(model.values, values).mean() < 0.5)
        for model in inputs.models
    )


def _task_of_numbers(inputs: Inputs, count: int) -> str:
    if inputs.truth.scale:
        return "ordinal"
    if any(model.is_matrix for model in inputs.models):
        return "multiclass"
    rounded = all(model.is_whole or not model.is_numbers for model in inputs.models)
    meanings = "quantities, ordered grades or unordered classes"
    raise OptionNeeded(
        f"{quoted(inputs.truth.name)} holds {count:,} different numbers, which could be "
        f"{meanings if rounded else 'quantities or ordered grades'}.",
        "task",
        *("regression", "ordinal", "multiclass")[: 2 + rounded],
    )


def _task_of_two(inputs: Inputs, classes: Classes, options: Options) -> str:
    """Two true classes make a binary task, unless a model predicts a third."""
    for model in inputs.models:
        if model.is_matrix:
            if model.values.shape[1] > 2:
                return "multiclass"
        elif not model.is_numbers:
            if len(classes_of([inputs.truth, model], inputs, options.labels)) > 2:
                return "multiclass"
        elif model.is_whole and inputs.truth.is_numbers:
            both = {*distinct(inputs.truth), *distinct(model)}
            if len(both) > 2:
                raise OptionNeeded(
                    f"{quoted(inputs.truth.name)} has {counted(len(classes), 'class', 'classes')}"
                    f", but {quoted(model.name)} holds other whole numbers, which could be scores "
                    "for a binary task or further classes.",
                    "task",
                    *("binary", "multiclass", "ordinal", "regression"),
                )
    return "binary"


def _holds_tags(inputs: Inputs, options: Options) -> bool:
    """Cells with spaces are tags if their words recombine: 'a b' beside 'a' and 'b c'."""
    worded = [column for column in inputs.columns if column.values.dtype == object]
    found = (cell for column in worded for cell in distinct(column)[:_ENOUGH_CELLS])
    cells = {" ".join(str(cell).casefold().split()) for cell in found}
    declared = Classes((), options.labels or ())
    if all(declared.find(cell) >= 0 for cell in cells if " " in cell):
        return False
    uses = Counter(word for cell in cells for word in set(cell.split()))
    mixed = sorted(c for c in cells if " " in c and all(uses[word] > 1 for word in c.split()))
    if not mixed:
        return False
    if "" in cells and len(mixed) > len(uses):
        return True
    raise OptionNeeded(
        f"A cell such as {quoted(mixed[0])} could be several tags or the name of one class.",
        "task",
        *("multilabel", "multiclass", "ordinal"),
    )
