"""What several tasks share: matrices of probabilities, and some findings."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from metricslib.locale import refusal, tr, trc
from metricslib.metrics.helpers import Array, Counts, Sample, as_probabilities

from ..assessment import CONFIDENCE, FEW_BUNDLES, Finding
from ..classes import Classes
from ..inputs import Column, Inputs, adds_up
from ..options import OptionNeeded, Options
from ..progress import progress
from ..wording import in_rows, names, quoted

RARE = 5


def each(inputs: Inputs) -> Iterable[Column]:
    """The models, behind a progress bar if there are many rows."""
    long = len(inputs.truth.values) > 100_000
    return progress(trc("progress", "Resampling"), inputs.models, len(inputs.models), long=long)


def economise(classes: int, sample: Sample) -> None:
    """Time and memory go as classes times bundles, and as classes times resamples."""
    if classes > FEW_BUNDLES:
        sample.bundles = sample.n_resamples = FEW_BUNDLES


def check_width(truth: Column, labels: list[Any]) -> None:
    if len(labels) != (columns := truth.values.shape[1]):
        raise refusal(
            "There are {count} labels for the {columns} columns of the truth.",
            count=len(labels),
            columns=columns,
        )


def class_headings(model: Column, classes: Classes) -> list[Any]:
    """A data frame's column names, if they are classes and not pandas' own 0, 1, 2."""
    headings = model.headings or []
    named = headings != list(range(len(headings))) and any(classes.find(h) >= 0 for h in headings)
    return headings if named else []


def class_probabilities(model: Column, classes: Classes) -> Array:
    """A matrix of probabilities, with its columns in the order of the classes."""
    if adds_up(model.values) and (odd := np.abs(model.values.sum(axis=1) - 1) > 0.05).any():
        raise model.fault(odd, tr("Those probabilities do not add up to 1."))
    p = as_probabilities(model.values, str(model))
    places = [classes.find(label) for label in class_headings(model, classes)]
    if p.shape[1] != len(classes) or (places and sorted(places) != list(range(len(classes)))):
        cause = tr(
            "The columns of {model} do not match the classes {labels}. List the class of each.",
            model=model,
            labels=names(classes.labels),
        )
        raise OptionNeeded(cause, "labels")
    return p[:, np.argsort(places)] if places else p


def positive_place(classes: Classes, positive: Any) -> int:
    if positive is None and not classes.are_flags:
        named = names(classes.labels)
        cause = tr("The classes are {labels}, and either could be the positive one.", labels=named)
        raise OptionNeeded(cause, "positive", *classes.labels)
    if (place := classes.find(1 if positive is None else positive)) < 0:
        cause = tr("{positive} is not a class.", positive=quoted(positive))
        raise OptionNeeded(cause, "positive", *classes.labels)
    return place


def opposition(y: Array, predicted: Array) -> float:
    """By how many standard errors the two run against each other."""
    y, predicted = y[:50_000], predicted[:50_000]
    return float(np.nan_to_num(-np.corrcoef(y, predicted)[0, 1]) * len(y) ** 0.5)


def lean(misses: Array, sample: Sample) -> float:
    """The mean miss if it is more than luck, and otherwise 0."""
    offset, low, high = sample.mean(misses).interval(CONFIDENCE)
    return offset if low * high > 0 else 0


def reversed_order(model: Column, y: Array, predicted: Array, lesson: str) -> Iterator[Finding]:
    if opposition(y, predicted) > 3:
        title = tr("The predictions of {name} may be reversed", name=model)
        detail = tr(
            "They run against the truth, by more than luck. Check that it codes the classes, "
            "or orders the scale, as the truth does."
        )
        yield Finding(title, detail, lesson)


def unused_threshold(model: Column, options: Options) -> Iterator[Finding]:
    if options.threshold_of(model.name) is not None:
        title = tr("The threshold does not apply to {model}", model=model)
        detail = tr(
            "It gives only labels, which were scored as they are. A threshold needs scores."
        )
        yield Finding(title, detail, "thresholds_and_costs")


def ruled_out(model: Column, impossible: Array) -> Iterator[Finding]:
    if count := np.count_nonzero(impossible):
        title = tr("{model} is sure and wrong in {rows}", model=model, rows=in_rows(count))
        detail = tr(
            "It gave the true class a probability of 0, first in {where}. Each such row adds "
            "about 36 to the summed log loss. If the probabilities were rounded when saved, "
            "keep more decimals.",
            where=model.where(int(impossible.argmax())),
        )
        yield Finding(title, detail, "classification_losses")


def unmatched(model: Column, c: Counts, labels: list[Any]) -> Iterator[Finding]:
    if missed := [labels[i] for i in np.flatnonzero((c.tp == 0) & (c.support >= RARE))]:
        title = tr("{name} misses some labels altogether", name=model)
        detail = tr(
            "Its recall is 0 for {missed}, with {rare} or more rows each. Macro F1 shows this; "
            "pooled scores hide it.",
            missed=names(missed),
            rare=RARE,
        )
        yield Finding(title, detail, "multilabel_f1")
    if invented := [labels[i] for i in np.flatnonzero((c.fp > 0) & (c.support == 0))]:
        title = tr("{name} predicts labels that the truth lacks", name=model)
        detail = tr(
            "Check the spelling of {invented}. Each counts as an F1 of 0 in macro F1.",
            invented=names(invented),
        )
        yield Finding(title, detail, "multilabel_f1")


def rare(support: Array, labels: list[Any]) -> Iterator[Finding]:
    if few := [labels[i] for i in np.flatnonzero((support > 0) & (support < RARE))]:
        title = tr("Some labels have under {rows} rows", rows=RARE)
        detail = tr(
            "A mean over labels gives {few} a full vote, so take such means as rough.",
            few=names(few),
        )
        yield Finding(title, detail, "is_the_gain_real")
