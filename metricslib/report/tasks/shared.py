"""What several tasks share: matrices of probabilities, and some findings."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from metricslib.locale import refusal, tr, trc, trn
from metricslib.metrics.helpers import Array, Counts, as_probabilities

from ..assessment import Finding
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
        raise refusal("{found} Those probabilities do not add up to 1.", found=model.first(odd))
    p = as_probabilities(model.values, quoted(model.name))
    places = [classes.find(label) for label in class_headings(model, classes)]
    if p.shape[1] != len(classes) or (places and sorted(places) != list(range(len(classes)))):
        raise OptionNeeded(
            tr(
                "The {columns} columns of {model} do not match the {count:,} classes, {labels}. "
                "List the classes in their order.",
                columns=p.shape[1],
                model=model,
                count=len(classes),
                labels=names(classes.labels),
            ),
            "labels",
        )
    return p[:, np.argsort(places)] if places else p


def opposition(y: Array, predicted: Array) -> float:
    """By how many standard errors the two run against each other."""
    return float(
        np.nan_to_num(-np.corrcoef(y[:50_000], predicted[:50_000])[0, 1])
        * min(len(y), 50_000) ** 0.5
    )


def reversed_order(name: str, y: Array, predicted: Array, lesson: str) -> Iterator[Finding]:
    if opposition(y, predicted) > 3:
        yield Finding(
            tr("The predictions of {name} may be reversed", name=quoted(name)),
            tr(
                "They run against the truth, by more than luck. Check that it codes the classes, "
                "or orders the scale, as the truth does."
            ),
            lesson,
        )


def unused_threshold(model: Column, options: Options) -> Iterator[Finding]:
    if options.threshold_of(model.name) is not None:
        yield Finding(
            tr("The threshold does not apply to {model}", model=model),
            tr("It gives only labels, which were scored as they are. A threshold needs scores."),
            "thresholds_and_costs",
        )


def ruled_out(model: Column, impossible: Array) -> Iterator[Finding]:
    if count := np.count_nonzero(impossible):
        yield Finding(
            tr("{model} is sure and wrong in {rows}", model=model, rows=in_rows(count)),
            tr(
                "It gave the true class a probability of 0, first in {where}. Each such row adds "
                "about 36 to the summed log loss. If the probabilities were rounded when saved, "
                "keep more decimals.",
                where=model.where(int(impossible.argmax())),
            ),
            "classification_losses",
        )


def unmatched(name: str, c: Counts, labels: list[Any]) -> Iterator[Finding]:
    if missed := [labels[i] for i in np.flatnonzero((c.tp == 0) & (c.support >= RARE))]:
        yield Finding(
            tr("{name} misses some labels altogether", name=quoted(name)),
            tr(
                "Its recall is 0 for {missed}, with {rare} or more rows each. Macro F1 shows this; "
                "pooled scores hide it.",
                missed=names(missed),
                rare=RARE,
            ),
            "multilabel_f1",
        )
    if invented := [labels[i] for i in np.flatnonzero((c.fp > 0) & (c.support == 0))]:
        yield Finding(
            trn(
                "{name} predicts {n:,} label that the truth lacks",
                "{name} predicts {n:,} labels that the truth lacks",
                len(invented),
                name=quoted(name),
            ),
            tr(
                "Check the spelling of {invented}. Each counts as an F1 of 0 in macro F1.",
                invented=names(invented),
            ),
            "multilabel_f1",
        )


def rare(support: Array, labels: list[Any]) -> Iterator[Finding]:
    if few := [labels[i] for i in np.flatnonzero((support > 0) & (support < RARE))]:
        yield Finding(
            trn(
                "There are under {rows} rows for {n:,} label",
                "There are under {rows} rows for {n:,} labels",
                len(few),
                rows=RARE,
            ),
            tr(
                "A mean over labels gives {few} a full vote, so take such means as rough.",
                few=names(few),
            ),
            "is_the_gain_real",
        )
