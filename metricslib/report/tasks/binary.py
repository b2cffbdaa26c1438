"""Two classes, predicted by labels, probabilities or raw scores."""

from numbers import Real
from typing import NamedTuple

import numpy as np

from metricslib.locale import joined, later, now, refusal, tr, trc
from metricslib.metrics.helpers import Array, Sample
from metricslib.numerals import exact as typed
from metricslib.numerals import rounded

from ..assessment import Assessment, Measured, Way, ways
from ..classes import Classes, classes_of, exact, rarest_class
from ..inputs import Column, Inputs
from ..options import OptionNeeded, Options
from ..wording import names, quoted
from . import binary_findings as findings
from . import shared

_ROUND_OFF = 1e-6
_OF_SCORES, _OF_PROBABILITIES = ("roc_auc", "average_precision"), ("log_loss", "brier")
_OF_CALLS = "accuracy", "balanced_accuracy", "precision", "recall", "f1", "mcc"


class _Forecast(NamedTuple):
    holds: str
    scores: Array | None = None
    calls: Array | None = None
    probabilities: Array | None = None


def assess(inputs: Inputs, options: Options, sample: Sample) -> Assessment:
    classes, weights = _two_classes(inputs, options), inputs.weights
    positive = shared.positive_place(classes, options.positive)
    order = [classes.labels[1 - positive], classes.labels[positive]]
    y = classes.encode(inputs.truth) == positive
    forecasts = {m.name: _forecast(m, y, classes, positive, options) for m in inputs.models}
    scores, calls, probabilities = (
        {name: part for name, one in forecasts.items() if (part := getattr(one, kind)) is not None}
        for kind in ("scores", "calls", "probabilities")
    )
    if isinstance(options.threshold, Real):
        _check_shared_threshold(float(options.threshold), scores)

    share = float(np.average(y, weights=weights))
    guess = quoted(order[share > 0.5])
    if probabilities:
        guess = tr(
            "{guess} (as a probability of {label}, {share})",
            guess=guess,
            label=quoted(order[1]),
            share=rounded(share),
        )
    bins = {name: findings.reliability(y, p, sample) for name, p in probabilities.items()}
    found = Assessment(
        _constant(y, share, guess, sample),
        lambda f: f.curves(y, scores, bins, weights) + f.confusions(y, calls, order, weights),
        classes=order,
        positive=order[1],
    )
    for model in shared.each(inputs):
        name, forecast = model.name, forecasts[model.name]
        found.models.append(own := Measured(name, forecast.holds, _ways(y, forecast), sample))
        if name in scores:
            found.findings += findings.confidence(model, y, scores[name])
            found.findings += findings.ranking(model, own.intervals["roc_auc"], order[1])
        else:
            found.findings += shared.unused_threshold(model, options)
            found.findings += shared.reversed_order(model, y, calls[name], "confusion_matrix")
            found.findings += findings.leaning(model, y, calls[name], order[1], sample)
        if (p := forecast.probabilities) is not None:
            found.findings += findings.calibration(model, bins[name], share)
            found.findings += shared.ruled_out(model, p == ~y)
    found.findings += findings.balance(y, share, order)
    found.findings += findings.hard_labels([name for name in forecasts if name not in scores])
    return found


def _ways(y: Array, forecast: _Forecast) -> dict[str, Way]:
    kinds = zip(forecast[1:], (_OF_SCORES, _OF_CALLS, _OF_PROBABILITIES), strict=True)
    return {k: w for p, keys in kinds if p is not None for k, w in ways(y, p, *keys).items()}


def _constant(y: Array, share: float, guess: str, sample: Sample) -> Measured:
    p, yes = np.full(len(y), share), share > 0.5
    fixed = *_OF_SCORES, "balanced_accuracy", "recall", "mcc", *["precision", "f1"] * (not yes)
    return Measured("baseline", guess, _ways(y, _Forecast(guess, p, p > 0.5, p)), sample, fixed)


def _two_classes(inputs: Inputs, options: Options) -> Classes:
    truth = inputs.truth
    if truth.is_matrix or (truth.is_numbers and not truth.is_whole and options.labels is None):
        raise refusal(
            "{truth} must hold one class in each row for a binary task. If it holds a model's "
            "scores, the truth and the predictions are swapped.",
            truth=truth,
        )
    worded = [model for model in inputs.models if not model.is_numbers]
    classes = classes_of([truth, *worded], options.labels)
    if len(classes) == 1:
        only, positive = classes.labels[0], options.positive
        if (other := {"0": 1, "1": 0, "-1": 1}.get(exact(only))) is not None:
            return Classes([[only, other]])
        if positive is None:
            cause = tr("Every row is {only}, which may or may not be positive.", only=quoted(only))
            raise OptionNeeded(cause, "positive")
        unnamed = trc("the other class", "not {label}", label=only)
        return Classes([[only, positive if classes.find(positive) < 0 else unnamed]])
    if len(classes) > 2:
        raise refusal(
            "A binary task has two classes, but there are {count:,}: {labels}. {rarest}",
            count=len(classes),
            labels=names(classes.labels),
            rarest=rarest_class([truth, *worded], classes),
        )
    return classes


def _forecast(
    model: Column, y: Array, classes: Classes, positive: int, options: Options
) -> _Forecast:
    label, values = quoted(classes.labels[positive]), model.values
    if model.is_matrix:
        values = shared.class_probabilities(model, classes)[:, positive]
    elif not model.is_numbers or classes.holds(model):
        return _Forecast(trc("holds", "labels"), None, classes.encode(model) == positive)
    elif model.is_whole and any(set(model.distinct) <= {no, 1} for no in (0, -1)):
        one = _meaning_of_1(model, y, classes, positive)
        holds = tr("labels, with 1 for {label}", label=quoted(classes.labels[one]))
        return _Forecast(holds, None, (values == 1) == (one == positive))
    in_unit = values.min() >= -_ROUND_OFF * values.max() and values.max() <= 1 + _ROUND_OFF
    usual = 0.5 if in_unit else 0 if _scale(values) == "signed" else None
    if (threshold := options.threshold_of(model.name, usual)) is None:
        holds = tr("scores for {label}; give a threshold to see accuracy", label=label)
        return _Forecast(holds, values)
    holds, p = later("scores for {label}, positive from {threshold}"), None
    if in_unit:
        if not 0 <= threshold <= 1:
            raise _unsuited(threshold, {model.name: values})
        holds = later("probabilities of {label}, positive from {threshold}")
        p = values if 0 <= values.min() <= values.max() <= 1 else values.clip(0, 1)
        p = p.astype(np.float64, copy=False)
    holds = now(holds, label=label, threshold=typed(threshold))
    return _Forecast(holds, values, values >= threshold, p)


def _meaning_of_1(model: Column, y: Array, classes: Classes, positive: int) -> int:
    """The positive class, unless the predictions would then be upside down."""
    if classes.are_flags:
        return classes.find(1)
    if shared.opposition(y, model.values == 1) < 1:
        return positive
    if classes.declared:
        return 1
    cause = tr(
        "{model} holds 0 and 1, or FALSE and TRUE. With 1 or TRUE for {positive} it is mostly "
        "wrong, so it may mean {other}. List the class of 0, then that of 1.",
        model=model,
        positive=quoted(classes.labels[positive]),
        other=quoted(classes.labels[1 - positive]),
    )
    order = [classes.labels[positive], classes.labels[1 - positive]]
    raise OptionNeeded(cause, "labels", order, order[::-1])


def _scale(scores: Array) -> str:
    low, high = np.quantile(scores[:: 1 + len(scores) // 10_000].astype(float), 0.05), scores.max()
    # A regression on 0 and 1 strays a little below 0, but its classes part near 0.5.
    if high < 2 and (low >= 0 or -2 * min(low, scores.min()) < high) and high > 0:
        return "unit"
    return "signed" if low < 0 < high else "negative" if high <= 0 else "wide"


def _check_shared_threshold(threshold: float, scores: dict[str, Array]) -> None:
    """One number cannot serve probabilities, percentages and logits alike."""
    scales = {name: _scale(values) for name, values in scores.items()}
    wide = [scores[name] for name, scale in scales.items() if scale != "unit"]
    idle = any(not 0 < np.mean(values >= threshold) < 1 for values in wide)
    spreads = [values.std() for values in wide] or [0]
    unlike = len({*scales.values()}) > 1 or max(spreads) > 3 * min(spreads)
    if unlike or idle or ("wide" in scales.values() and 0 < threshold < 1):
        raise _unsuited(threshold, scores)


def _unsuited(threshold: float, scores: dict[str, Array]) -> OptionNeeded:
    said = [tr("A threshold of {threshold} may not suit every scale.", threshold=typed(threshold))]
    for name, values in scores.items():
        low, high = rounded(values.min()), rounded(values.max())
        said.append(tr("{name} runs from {low} to {high}.", name=quoted(name), low=low, high=high))
    cause = joined([*said, tr("Give each model its own, by name.")])
    return OptionNeeded(cause, "threshold", dict.fromkeys(scores, trc("to be filled in", "NUMBER")))
