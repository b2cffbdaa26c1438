"""Rule 1: every reasonable container and type gives the same answer, and is left as it was."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import metricslib as ml

from .table import assert_same, each, each_reader, sample

CONTAINERS = [
    np.ndarray.tolist,
    list,
    lambda a: tuple(a.tolist()),
    lambda a: a[:, None],
    lambda a: a[:, None].tolist(),
    lambda a: a.astype(object),
    lambda a: np.repeat(a, 2)[::2],
    lambda a: a.astype(a.dtype.newbyteorder()),
    lambda a: np.broadcast_to(a, a.shape),  # Read-only.
    np.ma.array,
    pd.Series,
    pd.Index,
    pd.DataFrame,
    pd.array,
    pd.Categorical,
    lambda a: pd.Series(a, dtype="category"),
    lambda a: pd.Series(a, dtype=object),
    lambda a: pd.Series(a).convert_dtypes(),
    lambda a: pd.DataFrame({"x": a}).convert_dtypes(),
]


@each_reader()
def test_containers(metric):
    y, guess = sample(metric)
    for container in CONTAINERS:
        assert_same(metric(container(y), container(guess)), metric(y, guess))
        assert_same(metric(container(y), guess), metric(y, guess))


@each(lambda metric: metric.name != "classification_report")
def test_numeric_types(metric):
    y, guess = sample(metric)
    for kind in (np.int8, np.uint8, np.uint64, np.float16, np.float32, np.longdouble):
        whole = guess.dtype.kind == "i" or np.dtype(kind).kind == "f"
        assert_same(
            metric(y.astype(kind), guess.astype(kind) if whole else guess), metric(y, guess)
        )
    if metric.takes != "numbers":
        for booleans in (y == 1, (y == 1).tolist(), pd.array(y == 1)):
            assert_same(metric(booleans, guess), metric(y, guess))


@each_reader(lambda metric: metric.takes != "numbers")
def test_words_in_every_container(metric):
    y, guess = sample(metric)
    words = np.array(["no", "yes"])
    options = {"pos_label": "yes"} if metric.positive else {}
    options |= {"labels": words} if "kappa" in metric.name else {}
    for container in [*CONTAINERS, lambda a: a.astype(np.dtypes.StringDType())]:
        second = container(words[guess]) if metric.takes == "labels" else guess
        assert_same(metric(container(words[y]), second, **options), metric(y, guess))


@each()
def test_inputs_are_never_changed(metric):
    data = [values.astype(float) for values in sample(metric)]
    for values in data:
        values.flags.writeable = False
    assert_same(metric(*data), metric(*(values.copy() for values in data)))


@pytest.mark.parametrize("name", ["log_loss", "brier_score_loss", "hinge_loss", "roc_auc_score"])
def test_a_matrix_is_never_changed(name):
    p = np.asfortranarray([[0.5, 0.25, 0.25], [0.25, 0.5, 0.25], [0.5, 0.5, 0.0]])
    before = p.copy()
    getattr(ml, name)([0, 1, 2], p)
    assert (p == before).all()


def test_multilabel_frames_of_mixed_types():
    y = pd.DataFrame({"a": [True, False], "b": pd.array([1, 1]), "c": [0.0, 1.0]})
    assert ml.f1_score(y, [[1, 0, 0], [0, 1, 1]], average=None) == pytest.approx([1, 2 / 3, 1])


def test_other_real_numbers():
    assert ml.mean_absolute_error([Decimal("1.5"), Fraction(1, 2), True], range(3)) == 1
    assert ml.mean_absolute_error([1, 2.5], [0.5, 2]) == 0.5


def test_arithmetic_is_in_float64():
    assert ml.mean_squared_error(np.uint8([10, 200]), np.uint8([30, 100])) == 5200
    assert ml.mean_squared_error(np.float16([300]), np.float16([0])) == 90_000
    assert ml.mean_squared_error([2**40], [0]) == 2.0**80
    assert ml.mean_absolute_error([2**24 + 1], np.float32([2**24])) == 1
    assert ml.hinge_loss([0], np.int8([127])) == ml.hinge_loss([1], np.int8([-127])) == 128
    assert ml.hinge_loss([0], np.uint8([[1, 2, 3]]), labels=[0, 1, 2]) == 3
    assert ml.logistic_loss([1, -1], [-1000.0, -1000.0]) == 500


@pytest.mark.parametrize(("origin", "unit"), [(1e9, 1), (2.0**52, 1), (0, 1e-200), (-1e100, 1e100)])
def test_r2_is_the_same_from_any_origin_in_any_unit(origin, unit):
    y, y_hat = np.array([[0, 1, 3], [0, 1, 2]]) * unit + origin
    assert ml.r2_score(y, y_hat) == pytest.approx(11 / 14, rel=1e-12)


@pytest.mark.parametrize(
    "scores",
    [
        np.int64(2**62) + np.arange(4),
        np.uint64(2**63) + np.arange(4, dtype=np.uint64),
        [-1, 2**63, 2**63 + 1, 2**63 + 2],
        [2**80 + step for step in range(4)],
        pd.array([2**60 + step for step in range(4)]),
        1 + np.finfo(np.longdouble).eps * np.arange(4),
    ],
)
def test_scores_are_ranked_in_their_own_type(scores):
    y = [0, 0, 1, 1]
    assert ml.roc_auc_score(y, scores) == ml.average_precision_score(y, scores) == 1
    assert ml.roc_curve(y, scores)[2].tolist()[1:] == list(scores)[::-1]
    assert ml.best_threshold(y, scores) == (scores[2], 1)


@pytest.mark.parametrize(
    "names",
    [
        np.int8([-128, 0, 127]),
        np.array([-(2**63), 0, 2**63 - 1]),
        np.array([2**62, 2**62 + 1, 2**62 + 2]),
        np.uint64([0, 2**64 - 2, 2**64 - 1]),
        np.array([-1, 2**70, 2**70 + 1], object),
        np.array([-1e300, 0, 1e300]),
    ],
)
def test_extreme_labels_stay_distinct(names):
    y, y_hat = names[[0, 1, 2, 2]], names[[0, 2, 2, 1]]
    for pair in ((y, y_hat), (y.tolist(), y_hat.tolist()), (y, y_hat.tolist())):
        assert ml.confusion_matrix(*pair).tolist() == [[1, 0, 0], [0, 0, 1], [0, 1, 1]]
        assert ml.accuracy_score(*pair) == 0.5


def test_signed_labels_against_unsigned():
    y, y_hat = np.int64([2**62, 2**62 + 1]), np.uint64([2**62, 2**62])
    assert ml.accuracy_score(y, y_hat) == 0.5
    assert ml.confusion_matrix(y, y_hat).tolist() == [[1, 0], [1, 0]]


def test_counts_do_not_overflow_at_millions_of_rows():
    y, y_hat = (np.repeat(np.int8(v), [2e6, 1e6, 1e6, 2e6]) for v in ([0, 0, 1, 1], [0, 1, 0, 1]))
    for metric in (ml.matthews_corrcoef, ml.cohen_kappa_score, ml.quadratic_weighted_kappa):
        assert metric(y, y_hat) == pytest.approx(1 / 3)


def test_an_unrelated_index_pairs_by_position():
    for index in ([40, 7, 12], [-1, 1, 3], ["a", "b", "c"], [1, 1, 1]):
        assert ml.mean_squared_error(pd.Series([1, 2, 3], index), pd.Series([1, 2, 3])) == 0


@each_reader(lambda metric: metric.takes != "numbers")
@pytest.mark.parametrize("kind", ["string", pd.CategoricalDtype(["spam", "unused", "ham"])])
def test_long_pandas_text_is_the_same_as_a_list_of_words(metric, kind):
    y, guess = sample(metric, 600)
    words, options = np.array(["ham", "spam"]), {"pos_label": "spam"} if metric.positive else {}
    data = [words[y].tolist(), words[guess].tolist() if metric.takes == "labels" else guess]
    expected = metric(*data, **options)
    data[0] = pd.Series(data[0], dtype=kind)
    assert_same(metric(*data, **options), expected)
    if metric.takes == "labels":
        assert_same(metric(data[0], pd.Series(data[1], dtype="category"), **options), expected)
    data[0][3] = None
    with pytest.raises(ValueError, match="missing values"):
        metric(*data, **options)
