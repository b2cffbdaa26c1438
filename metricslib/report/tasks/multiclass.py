"""Several classes with no order, predicted by labels or by a probability for each."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

import metricslib as ml
from metricslib.locale import joined, refusal, tr, trc
from metricslib.metrics.helpers import Array, Sample, count_classes, count_table
from metricslib.numerals import percent

from ..assessment import Assessment, Finding, Measured, Way, ways
from ..classes import Classes, classes_of, rarest_class
from ..inputs import Column, Inputs
from ..options import Options
from ..wording import names, quoted
from . import shared


def assess(inputs: Inputs, options: Options, sample: Sample) -> Assessment:
    if inputs.truth.is_matrix:
        inputs = replace(inputs, truth=_from_one_hot(inputs.truth, options))
        options = replace(options, labels=options.labels or inputs.truth.headings)
    classes = _classes(inputs, options)
    y, k, weights = classes.encode(inputs.truth), len(classes), inputs.weights
    shared.economise(k, sample)
    shares = np.bincount(y, weights, k) / len(y)
    constant = _ways(y, np.full(len(y), shares.argmax()))
    guess = quoted(classes.labels[shares.argmax()])
    if any(model.is_matrix for model in inputs.models):
        constant["log_loss"] = Way(None, -np.log(shares[y]))
        guess = tr("{guess} (as probabilities, each class's share)", guess=guess)
    calls: dict[str, Array] = {}
    found = Assessment(
        Measured("baseline", guess, constant, sample, ("balanced_accuracy", "f1_macro", "mcc")),
        lambda f: f.confusions(y, calls, classes.labels, weights),
        classes=classes.labels,
    )
    for model in shared.each(inputs):
        p = shared.class_probabilities(model, classes) if model.is_matrix else None
        called = calls[model.name] = classes.encode(model) if p is None else p.argmax(axis=1)
        how, holds = _ways(y, called), trc("holds", "labels")
        if p is not None:
            of_truth = p[np.arange(len(y)), y]
            how["log_loss"] = Way(None, ml.log_losses(np.ones(len(y), bool), of_truth))
            found.findings += shared.ruled_out(model, of_truth == 0)
            holds = tr("probabilities, with the likeliest as its label")
        found.models.append(Measured(model.name, holds, how, sample))
        found.findings += _miscoded(model, y, called, classes.labels)
        found.findings += shared.unmatched(model, count_classes(y, called, k), classes.labels)
    found.findings += shared.rare(np.bincount(y, minlength=k), classes.labels)
    if options.task is None:
        found.notes.append(
            tr("If the classes have an order, choose the ordinal task and list them.")
        )
    return found


def _ways(y: Array, calls: Array) -> dict[str, Way]:
    macro = ways(y, calls, "f1_macro", average="macro")
    return ways(y, calls, "accuracy", "balanced_accuracy", "mcc") | macro


def _from_one_hot(truth: Column, options: Options) -> Column:
    marks = truth.values
    labels = list(truth.headings or options.labels or range(marks.shape[1]))
    if not (np.isin(marks, (0, 1)).all() and (marks.sum(axis=1) == 1).all()):
        raise refusal("{truth} is a matrix, so each row must mark one class with a 1.", truth=truth)
    shared.check_width(truth, labels)
    return Column(truth.name, np.array(labels, object)[marks.argmax(axis=1)], truth.where, labels)


def _classes(inputs: Inputs, options: Options) -> Classes:
    truth = inputs.truth
    known = classes_of([truth], options.labels)
    flat = [model for model in inputs.models if not model.is_matrix]
    for model in flat:
        if model.is_numbers and np.mean(model.values % 1 != 0) > 0.5 and not known.holds(model):
            why = tr(
                "That is not a class. One score cannot tell {labels} apart. Give a probability "
                "or a logit for each class, in a column named after it.",
                labels=names(known.labels),
            )
            slip = np.bincount(known.encode(truth)).min() < shared.RARE
            rarest = rarest_class([truth], known) if slip else ""
            raise model.fault(model.values % 1 != 0, joined([why, rarest]))
    classes = classes_of([truth, *flat], options.labels)
    named = [label for model in inputs.models for label in shared.class_headings(model, known)]
    return classes if classes.declared else Classes([classes.labels, named])


def _miscoded(model: Column, y: Array, calls: Array, labels: list[Any]) -> Iterator[Finding]:
    """Two classes or more that nearly always go by another's name."""
    if len(labels) > 1000:
        return
    table = count_table(y, calls, len(labels))
    usual, most, own = table.argmax(axis=1), table.max(axis=1), table.diagonal()
    moved = (most > table.sum(axis=1) / 2) & (most - own > 3 * np.sqrt(most + own))
    moved &= table.argmax(axis=0)[usual] == np.arange(len(labels))
    if moved.sum() >= 2:
        i = int((most * moved).argmax())
        title = tr("The labels of {name} may be coded differently", name=model)
        detail = tr(
            "It calls {share} of {label} {other}, and mixes up {count} classes in that way. "
            "Check for labels that are swapped, reversed or off by one.",
            share=percent(most[i] / table[i].sum()),
            label=quoted(labels[i]),
            other=quoted(labels[usual[i]]),
            count=moved.sum(),
        )
        yield Finding(title, detail, "confusion_matrix")
