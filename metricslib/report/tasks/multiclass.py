"""Several classes with no order, predicted by labels or by a probability for each."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from metricslib import _formulas as formulas
from metricslib import log_losses
from metricslib._counts import Counts, count_classes
from metricslib._inputs import Array, as_probabilities
from metricslib._warnings import ratio

from ..assessment import Assessment, Finding, Measured, Measures
from ..classes import Classes, classes_of, rarest_class
from ..draws import Draws
from ..inputs import Column, Inputs
from ..options import OptionNeeded, Options
from ..wording import counted, names, quoted

RARE = 5


def assess(inputs: Inputs, options: Options, draws: Draws) -> Assessment:
    classes = _classes(inputs, options)
    y, k = classes.encode(inputs.truth, inputs), len(classes)
    support = np.bincount(y, minlength=k)
    constant = _measure(y, np.full_like(y, support.argmax()), k, draws)
    constant["log_loss"] = draws.mean(-np.log(support[y] / len(y)))
    guess = quoted(classes.labels[support.argmax()])
    if any(model.is_matrix for model in inputs.models):
        guess += " (as probabilities, each class's share)"
    calls: dict[str, Array] = {}
    found = Assessment(
        Measured("baseline", guess, constant),
        lambda f: f.confusions(y, calls, classes.labels),
        classes=classes.labels,
    )
    for model in draws.each(inputs.models):
        p = class_probabilities(model, classes) if model.is_matrix else None
        calls[model.name] = classes.encode(model, inputs) if p is None else p.argmax(axis=1)
        measures = _measure(y, calls[model.name], k, draws)
        if p is not None:
            measures["log_loss"] = draws.mean(log_losses(y, p, labels=np.arange(k)))
            found.findings += ruled_out(model.name, p[np.arange(len(y)), y] == 0, inputs)
        holds = "labels" if p is None else "probabilities, with the likeliest as its label"
        found.models.append(Measured(model.name, holds, measures))
        counts = count_classes(y, calls[model.name], k)
        found.findings += unmatched(model.name, counts, classes.labels, ("class", "classes"))
    found.findings += rare(support, classes.labels, ("class", "classes"))
    if options.task is None:
        found.notes.append("If the classes have an order, choose the ordinal task and list them.")
    return found


def _classes(inputs: Inputs, options: Options) -> Classes:
    truth = inputs.truth
    if truth.is_matrix:
        raise ValueError(f"{quoted(truth.name)} is a matrix. If it is one-hot, pass its argmax.")
    known = classes_of([truth], inputs, options.labels)
    flat = [model for model in inputs.models if not model.is_matrix]
    for model in flat:
        if model.is_numbers and not model.is_whole and not known.holds(model):
            raise ValueError(
                f"{inputs.first(model, model.values % 1 != 0)}, which is not a class. One score "
                f"can tell only two classes apart, but {quoted(truth.name)} has {len(known):,}: "
                f"{names(known.labels)}. {rarest_class([truth], known, inputs)}"
            )
    classes = classes_of([truth, *flat], inputs, options.labels)
    true = classes.encode(truth, inputs)
    for model in flat:
        if not np.isin(classes.encode(model, inputs), true).any():
            raise ValueError(
                f"{quoted(model.name)} shares no class with {quoted(truth.name)}: it has labels "
                f"such as {quoted(model.values[0])}, not {quoted(truth.values[0])}."
            )
    named = [label for model in inputs.models for label in _class_headings(model, known)]
    return classes if classes.declared else Classes([*classes.labels, *named])


def _class_headings(model: Column, classes: Classes) -> list[Any]:
    """A data frame's column names, if they are classes and not pandas' own 0, 1, 2."""
    headings = model.headings or []
    named = headings != list(range(len(headings))) and any(classes.find(h) >= 0 for h in headings)
    return headings if named else []


def class_probabilities(model: Column, classes: Classes) -> Array:
    """A matrix of probabilities, with its columns in the order of the classes."""
    p = as_probabilities(model.values, quoted(model.name))
    places = [classes.find(label) for label in _class_headings(model, classes)]
    if p.shape[1] != len(classes) or (places and sorted(places) != list(range(len(classes)))):
        raise OptionNeeded(
            f"The {p.shape[1]} columns of {quoted(model.name)} do not match the "
            f"{len(classes):,} classes, {names(classes.labels)}. List the classes in their order.",
            "labels",
        )
    return p[:, np.argsort(places)] if places else p


def _measure(y: Array, calls: Array, k: int, draws: Draws) -> Measures:
    counts = draws.classes(y, calls, k)
    return {
        "accuracy": formulas.accuracy(counts),
        "balanced_accuracy": formulas.balanced_accuracy(counts),
        "f1_macro": macro_f1(counts),
        "mcc": formulas.matthews(counts),
    }


def macro_f1(counts: Counts) -> Array:
    """The mean over the classes that occur, in the truth or the predictions."""
    each = formulas.fbeta(counts)
    return ratio(np.nansum(each, axis=-1), np.count_nonzero(~np.isnan(each), axis=-1))


def ruled_out(name: str, impossible: Array, inputs: Inputs) -> Iterator[Finding]:
    if count := np.count_nonzero(impossible):
        yield Finding(
            f"{quoted(name)} is sure and wrong in {counted(count, 'row')}",
            f"It gave the true class a probability of 0, first in "
            f"{inputs.where(int(impossible.argmax()))}. Each such row adds about 36 to the summed "
            "log loss. If the probabilities were rounded when saved, keep more decimals.",
            6,
        )


def unmatched(name: str, c: Counts, labels: list[Any], noun: tuple[str, str]) -> Iterator[Finding]:
    if missed := [labels[i] for i in np.flatnonzero((c.tp == 0) & (c.support >= RARE))]:
        yield Finding(
            f"{quoted(name)} misses whole {noun[1]}",
            f"Its recall is 0 for {names(missed)}, with {RARE} or more rows each. Macro F1 shows "
            "this; pooled scores hide it.",
            7,
        )
    if invented := [labels[i] for i in np.flatnonzero((c.fp > 0) & (c.support == 0))]:
        yield Finding(
            f"{quoted(name)} predicts {counted(len(invented), *noun)} that the truth lacks",
            f"Check the spelling of {names(invented)}. Each counts as an F1 of 0 in macro F1.",
            7,
        )


def rare(support: Array, labels: list[Any], noun: tuple[str, str]) -> Iterator[Finding]:
    if few := [labels[i] for i in np.flatnonzero((support > 0) & (support < RARE))]:
        yield Finding(
            f"{counted(len(few), *noun)} {'has' if len(few) == 1 else 'have'} under {RARE} rows",
            f"A mean over {noun[1]} gives {names(few)} a full vote, and a resample that lacks one "
            "averages over the rest. Take the intervals of such means as rough.",
            11,
        )
