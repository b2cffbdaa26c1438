"""Ordinary results are scikit-learn's."""

import inspect
import warnings

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy import special, stats
from sklearn import calibration
from sklearn import metrics as sk

import metricslib as ml

from .table import assert_same, each

seeded = settings(derandomize=True, max_examples=12, deadline=None, database=None)
AVERAGES = ["micro", "macro", "weighted", None]
FRACTIONS = [
    ("precision_score", {}),
    ("recall_score", {}),
    ("f1_score", {}),
    ("fbeta_score", {"beta": 0.5}),
    ("fbeta_score", {"beta": 0}),
]
CLASS_NAMES = [
    [0, 1, 2, 3],
    [-7, -1, 2, 40],
    [3.0, 4.0, 6.0, 7.0],
    [5, 10**9, 10**12, 10**15],
    ["pear", "fig", "", "Äpfel"],
]

amounts = st.floats(-1e6, 1e6).map(lambda x: round(x, 3))
# Eighths give many ties, and they fall on the edges of calibration bins.
probabilities = st.integers(0, 8).map(lambda i: i / 8) | st.floats(0, 1)
bits = st.integers(0, 1)
fills = st.sampled_from([0, 1])


def columns(*kinds, min_size=1):
    rows = st.lists(st.tuples(*kinds), min_size=min_size, max_size=30)
    return rows.map(lambda rows: [np.array(column) for column in zip(*rows, strict=True)])


def rows_of(kind, width=3):
    return st.lists(kind, min_size=width, max_size=width)


class_pairs = st.sampled_from(CLASS_NAMES).flatmap(
    lambda names: columns(st.sampled_from(names), st.sampled_from(names), min_size=3)
)
scored = columns(bits, probabilities, min_size=2).filter(
    lambda data: len(set(data[0])) == 2 and not set(data[1]) <= {0, 1}
)


def theirs(name, *data, **options):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return (getattr(sk, name, None) or getattr(calibration, name))(*data, **options)


def check(name, *data, **options):
    assert_same(getattr(ml, name)(*data, **options), theirs(name, *data, **options))


@each(lambda metric: hasattr(sk, metric.name) and metric.name != "log_loss")
def test_positional_arguments_have_the_same_names(metric):
    def positional(function):
        parameters = inspect.signature(function).parameters.values()
        return [p.name for p in parameters if p.kind is not p.KEYWORD_ONLY]

    assert positional(getattr(ml, metric.name)) == positional(getattr(sk, metric.name))


@seeded
@given(columns(amounts, amounts), st.floats(0, 1), st.floats(0.01, 1e6))
def test_regression(data, alpha, delta):
    y, y_hat = data
    for name in ("mean_squared_error", "root_mean_squared_error", "mean_absolute_error"):
        check(name, y, y_hat)
    assert ml.mean_pinball_loss(y, y_hat, alpha=alpha) == pytest.approx(
        sk.mean_pinball_loss(y, y_hat, alpha=alpha), rel=1e-9, abs=1e-9
    )
    assert_same(ml.huber_error(y, y_hat, delta=delta), special.huber(delta, y - y_hat))
    if y.all():
        check("mean_absolute_percentage_error", y, y_hat)
    if np.ptp(y):
        check("r2_score", y, y_hat)


@seeded
@given(st.lists(st.floats(1e-6, 1e6) | st.just(0.0), min_size=1))
def test_harmonic_mean(values):
    assert_same(ml.harmonic_mean(values), stats.hmean(values))


@seeded
@given(columns(bits, bits), bits, fills)
def test_binary_fractions(data, positive, fill):
    for name, options in FRACTIONS:
        check(name, *data, pos_label=positive, zero_division=fill, **options)
    assert_same(
        ml.specificity_score(*data, pos_label=positive, zero_division=fill),
        theirs("recall_score", *data, pos_label=1 - positive, zero_division=fill),
    )


@pytest.mark.parametrize("average", AVERAGES)
@seeded
@given(class_pairs, st.booleans())
def test_multiclass_fractions(average, data, pick):
    absent = "absent" if data[0].dtype.kind == "U" else 99
    labels = [absent, *dict.fromkeys(data[0].tolist()[:2])] if pick else None
    for name, options in FRACTIONS:
        check(name, *data, labels=labels, average=average, zero_division=0, **options)


@pytest.mark.parametrize("average", [*AVERAGES, "samples"])
@seeded
@given(columns(rows_of(bits), rows_of(bits)), st.sampled_from([None, [2, 0]]), fills)
def test_multilabel_fractions(average, data, labels, fill):
    assume(average != "weighted" or data[0][:, [0, 2]].any())
    for name, options in FRACTIONS:
        check(name, *data, labels=labels, average=average, zero_division=fill, **options)


@seeded
@given(class_pairs | columns(rows_of(bits), rows_of(bits)))
def test_specificity_of_each_class(data):
    tn, fp = theirs("multilabel_confusion_matrix", *data)[:, 0].T
    assume((tn + fp).all())
    assert_same(ml.specificity_score(*data, average=None), tn / (tn + fp))
    assert_same(ml.specificity_score(*data, average="micro"), tn.sum() / (tn + fp).sum())


@seeded
@given(class_pairs | columns(rows_of(bits), rows_of(bits)), st.booleans())
def test_accuracy(data, normalize):
    check("accuracy_score", *data, normalize=normalize)
    check("zero_one_loss", *data, normalize=normalize)


@seeded
@given(class_pairs, st.sampled_from([None, "true", "pred", "all"]), st.booleans())
def test_the_table_and_its_summaries(data, normalize, adjusted):
    assume(len(set(data[0])) > 1)
    labels = sorted({*data[0].tolist(), *data[1].tolist()}, reverse=True)
    for options in ({}, {"labels": labels}):
        ours = ml.confusion_matrix(*data, normalize=normalize, zero_division=0, **options)
        assert_same(ours, theirs("confusion_matrix", *data, normalize=normalize, **options))
    check("balanced_accuracy_score", *data, adjusted=adjusted)
    check("matthews_corrcoef", *data)
    check("cohen_kappa_score", *data)
    for weights in ("linear", "quadratic"):
        check("cohen_kappa_score", *data, labels=np.roll(labels, 1), weights=weights)


@seeded
@given(class_pairs | columns(rows_of(bits), rows_of(bits)), st.integers(0, 14), st.booleans())
def test_classification_report(data, digits, pick):
    assume(data[0].ndim == 1 or data[0][:, 2].any())
    options = {"zero_division": 0}
    if pick:
        labels = [data[0].item(0)] if data[0].ndim == 1 else [2, 0]
        options |= {"labels": labels, "target_names": ["a rather long name", "b"][: len(labels)]}
    check("classification_report", *data, output_dict=True, **options)
    if ml.accuracy_score(*data):  # With no hits at all, scikit-learn prints a support as 3.0.
        check("classification_report", *data, digits=digits, **options)


@seeded
@given(scored, bits)
def test_ranking(data, positive):
    check("roc_auc_score", *data)
    check("roc_curve", *data, pos_label=positive, drop_intermediate=False)
    check("precision_recall_curve", *data, pos_label=positive)
    check("average_precision_score", *data, pos_label=positive)
    assert_same(ml.gini_score(*data), 2 * sk.roc_auc_score(*data) - 1)


@seeded
@given(scored, st.integers(1, 12), st.sampled_from(["uniform", "quantile"]))
def test_binary_probabilities(data, n_bins, strategy):
    check("log_loss", *data)
    check("log_loss", *data, normalize=False)
    check("brier_score_loss", *data)
    check("brier_score_loss", *data, pos_label=0)
    check("calibration_curve", *data, n_bins=n_bins, strategy=strategy)
    bins = ml.calibration_bins(*data, n_bins=n_bins, strategy=strategy)
    assert bins.counts.sum() == len(data[0])
    assert bins.counts @ bins.prob_true == pytest.approx(data[0].sum())


@seeded
@given(scored)
def test_margin_losses(data):
    y, scores = data[0], 7 * data[1] - 3.2
    check("hinge_loss", y, scores)
    assert_same(ml.logistic_loss(y, scores), sk.log_loss(y, special.expit(scores)))


@seeded
@given(columns(st.sampled_from("abc"), rows_of(st.integers(1, 5)), min_size=6))
def test_a_column_per_class(data):
    y, p = data[0], data[1] / data[1].sum(axis=1, keepdims=True)
    assume(len(set(y)) == 3)
    check("log_loss", y, p)
    check("log_loss", (y[:, None] == ["a", "b", "c"]).astype(int), p)
    check("hinge_loss", y, data[1] * 1.5)
    squares = (((y[:, None] == ["a", "b", "c"]) - p) ** 2).sum(axis=1)
    assert_same(ml.brier_losses(y, p), squares)
    assert_same(ml.brier_score_loss(y, p, scale_by_half=True), squares.mean() / 2)
    for average in AVERAGES:
        check("roc_auc_score", y, p, multi_class="ovr", average=average)
        check("average_precision_score", y, data[1] * 1.5, average=average)


@seeded
@given(
    columns(
        rows_of(bits).filter(lambda row: 0 < sum(row) < 3), rows_of(st.integers(2, 6)), min_size=5
    )
)
def test_multilabel_ranking(data):
    assume(np.ptp(data[0], axis=0).all())
    for average in [*AVERAGES, "samples"]:
        check("roc_auc_score", *data, average=average)
        check("average_precision_score", *data, average=average)


@pytest.mark.parametrize("k", [2, 3, 6, 7, 150])
@pytest.mark.parametrize("kind", [str, object, np.uint8])
def test_long_inputs_whose_rare_classes_come_late(k, kind):
    """Words are numbered, and classes counted, in different ways at different sizes."""
    rng = np.random.default_rng(k)
    names = np.arange(k)[::-1].astype(np.uint8 if kind is np.uint8 else str).astype(kind)
    y = names[np.concatenate([rng.integers(2, size=9000), np.arange(k)])]
    y_hat = names[rng.integers(k, size=len(y))]
    check("confusion_matrix", y, y_hat)
    check("confusion_matrix", y[:700], y[:700][::-1], labels=np.sort(names)[::-1])
    check("confusion_matrix", y[:700], y[:700][::-1], labels=np.roll(names[::-1], 2))
    check("f1_score", y, y_hat, average=None)
    check("matthews_corrcoef", y, y_hat)
