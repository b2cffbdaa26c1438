"""What is worth saying about a model of two classes."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from metricslib import Interval
from metricslib.locale import later, now, tr
from metricslib.metrics.helpers import Array, Sample
from metricslib.numerals import percent, rate

from ..assessment import Finding
from ..inputs import Column
from ..wording import in_rows, names, quoted
from .shared import lean

_FEW_OF_A_CLASS = 20


def confidence(model: Column, y: Array, scores: Array) -> Iterator[Finding]:
    half = 50 if scores.max() > 1 else 0.5
    if np.count_nonzero(~y) >= 10 and half <= scores.min() < 1.5 * half < scores.max() <= 2 * half:
        title = tr("Every score of {name} is at least {half}", name=model, half=half)
        detail = tr(
            "It may be the confidence in whichever label won, and not the probability of the "
            "positive class. If so these numbers mean nothing: where the other label won, "
            "subtract the score from {top:g}.",
            top=2 * half,
        )
        yield Finding(title, detail, "calibration")


def ranking(model: Column, auc: Interval, positive: Any) -> Iterator[Finding]:
    if auc.high < 0.5:
        detail = tr(
            "At {estimate} it ranks the classes the wrong way round. Its scores may be for "
            "the other class, not {positive}; reversed, they give {reversed}.",
            estimate=rate(auc.estimate, 3),
            positive=quoted(positive),
            reversed=rate(1 - auc.estimate, 3),
        )
        yield Finding(tr("The AUC of {name} is under 0.5", name=model), detail, "roc_auc")
    elif auc.low <= 0.5:
        title = tr("The ranking of {name} cannot be told from chance", name=model)
        low, high = rate(auc.low, 3), rate(auc.high, 3)
        detail = tr("The interval of its AUC, {low} to {high}, includes 0.5.", low=low, high=high)
        yield Finding(title, detail, "roc_auc")


def leaning(model: Column, y: Array, calls: Array, label: Any, sample: Sample) -> Iterator[Finding]:
    """Labels whose mistakes mostly go one way, as a lenient judge's do."""
    excess = lean(calls - y.astype(float), sample)
    if abs(excess) > max(0.03, 0.5 * sample.mean(calls != y).estimate):
        true = sample.mean(y).estimate
        says = later("{name} says {positive} too seldom"), later("{name} says {positive} too often")
        title = now(says[excess > 0], name=model, positive=quoted(label))
        detail = tr(
            "It says so of {said} of the rows, and the truth of {true}. Uncorrected, a rate "
            "counted from its labels is off by as much.",
            said=percent(true + excess),
            true=percent(true),
        )
        yield Finding(title, detail, "judging_a_judge")


def hard_labels(models: list[str]) -> Iterator[Finding]:
    if models:
        detail = tr(
            "{hard} cannot be given an AUC or another threshold. Scores or probabilities, from "
            "predict_proba or decision_function, would allow both.",
            hard=names(models),
        )
        yield Finding(tr("Hard labels show only one threshold"), detail, "roc_auc", False)


class Bins(NamedTuple):
    """Tenths of the range of probability. `evidence` is their worth in independent rows."""

    observed: Array
    said: Array
    rows: Array
    evidence: Array


def reliability(y: Array, p: Array, sample: Sample) -> Bins:
    bins, w = (np.ceil(p * 10) - 1).clip(0, 9).astype(np.intp), sample.weights
    rows = np.bincount(bins)
    values = (None, y, p, None) if w is None else (w, w * y, w * p, w**2)
    mass, hits, said, squares = (np.bincount(bins, each)[rows > 0] for each in values)
    evidence = np.ceil(np.minimum(mass**2 / squares, sample.units * rows[rows > 0] / len(y)))
    return Bins(hits / mass, (said / mass).clip(0, 1), mass, evidence.astype(int))


def calibration(model: Column, bins: Bins, share: float) -> Iterator[Finding]:
    observed, said, mass, evidence = bins
    # The gaps that honest probabilities would leave by luck.
    lucky = np.random.default_rng(0).binomial(evidence, said, (1000, len(mass))) / evidence
    by_luck = np.quantile(np.abs(lucky - said) @ mass, 0.995)
    gaps, matters = np.abs(observed - said), min(0.05, 0.2 * min(share, 1 - share))
    if gaps @ mass > max(by_luck, matters * mass.sum()) * (1 + 1e-9):
        worst = np.argmax(gaps * np.sqrt(mass))
        title = tr("The probabilities of {name} are poorly calibrated", name=model)
        detail = tr(
            "Of {rows} that it put at about {said}, {observed} were positive. Recalibrate on "
            "validation data before taking them at face value, or deriving a threshold from "
            "costs.",
            rows=in_rows(round(mass[worst])),
            said=percent(said[worst]),
            observed=percent(observed[worst]),
        )
        yield Finding(title, detail, "calibration")


def balance(y: Array, share: float, order: list[Any]) -> Iterator[Finding]:
    rare = share < 0.5
    count, label = np.count_nonzero(y == rare), quoted(order[rare])
    if 0 < count < _FEW_OF_A_CLASS:
        title = tr("{label} has only {rows}", label=label, rows=in_rows(count))
        yield Finding(title, tr("Every metric of that class rests on them."), "is_the_gain_real")
    if 0 < (least := min(share, 1 - share)) < 0.2:
        title = tr("Only {least} of the rows are {label}", least=percent(least), label=label)
        detail = tr(
            "Accuracy flatters any model here. So do precision, recall and F1, since the "
            "majority is the positive class. Read balanced accuracy or MCC."
        )
        if rare:
            detail = tr(
                "Accuracy flatters any model here. Read precision, recall and average precision, "
                "and set the threshold by what each mistake costs."
            )
        yield Finding(title, detail, "thresholds_and_costs" if rare else "confusion_matrix", False)
