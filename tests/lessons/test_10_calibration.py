import numpy as np
import pytest
from pytest import approx
from scipy.special import expit, logit
from scipy.stats import binom
from sklearn import metrics
from sklearn.calibration import CalibratedClassifierCV, calibration_curve
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from metricslib.explore.calibration import explore_coin, explore_temperature
from metricslib.plots.calibration import plot_forecasts, plot_reliability
from metricslib.practice.checker import check
from tests.lessons.looking import extremes, text_faults, words
from tests.lessons.running import run


def is_the_dot(got, y, p, low, high):
    rows = [(said, seen) for said, seen in zip(p, y, strict=True) if low < said <= high]
    return got == approx(np.mean(rows, axis=0))


INDEPENDENT = {
    "reliability_dot": is_the_dot,
    "brier_skill": lambda got, y, p: got == approx(metrics.r2_score(y, p)),
    "with_temperature": lambda got, p, t: (
        got == approx(p ** (1 / t) / (p ** (1 / t) + (1 - p) ** (1 / t)))
    ),
    "perfect_order_poor_brier": lambda p, y: (
        metrics.roc_auc_score(y, p) == 1 and metrics.r2_score(y, p) < 0 and 0.1 <= y.mean() <= 0.9
    ),
}


@pytest.fixture
def lesson():
    return run("10_calibration")


def dots(ax):
    return next(line.get_xydata() for line in ax.lines if line.get_marker() == "o")


def test_the_forty_days(lesson):
    picture = plot_forecasts(lesson.y, lesson.p)
    assert {"3/10", "4/10", "6/10", "7/10"} <= set(words(picture))
    assert dots(picture.figure.axes[1]) == approx(np.array([[1, 3], [4, 4], [6, 6], [9, 7]]) / 10)
    assert lesson.y.mean() == 0.5
    assert binom.sf(2, 10, 0.1) == approx(0.07, abs=0.001)


def test_the_clinics_model_is_timid_because_its_measurements_are_small(lesson):
    assert (lesson.original.min(), lesson.original.max()) == approx((0.35, 0.45), abs=0.005)
    picture = plot_reliability(lesson.y_test, {"": lesson.original}, n_bins=5, strategy="quantile")
    assert {"1 of 57", "56 of 57"} <= set(words(picture))
    scaled = make_pipeline(StandardScaler(), LogisticRegression()).fit(lesson.X_fit, lesson.y_fit)
    assert np.ptp(scaled.predict_proba(lesson.X_test)[:, 1]) > 0.95


@pytest.mark.parametrize(
    ("report", "costs"),
    [
        (0.5, "absolute error 0.500, Brier score 0.250, log loss 0.693."),
        (0.7, "absolute error 0.420, Brier score 0.210, log loss 0.611."),
        (0.99, "absolute error 0.304, Brier score 0.294, log loss 1.389."),
    ],
)
def test_the_mean_costs_of_a_report(lesson, report, costs):
    assert lesson.explorer(explore_coin).at(report).description.endswith(costs)


@pytest.mark.parametrize(
    ("chance", "lowest"),
    [(0.7, [0.99, 0.7, 0.7]), (0.125, [0.01, 0.125, 0.125]), (0.5, [0.5, 0.5])],
)
def test_the_triangles_mark_the_best_reports(chance, lowest):
    lines = [line for ax in explore_coin(chance).figure.axes for line in ax.lines]
    assert [line.get_xdata()[0] for line in lines if line.get_marker() == "^"] == approx(lowest)


@pytest.mark.parametrize("temperature", [0.2, 1, 5])
def test_each_temperature_shows_scikit_learns_numbers(lesson, temperature):
    picture = lesson.explorer(explore_temperature).at(temperature)
    y, p = lesson.rained, expit(logit(lesson.honest) / temperature)
    expected = metrics.log_loss(y, p), metrics.roc_auc_score(y, lesson.honest)
    assert {f"{value:.3f}" for value in expected} <= set(words(picture))
    assert dots(picture.figure.axes[0]).T[::-1] == approx(
        np.array(calibration_curve(y, p, n_bins=10))
    )
    assert ((p >= 0.5) == (lesson.honest >= 0.5)).all()


def test_the_best_temperature_of_an_honest_forecaster_is_close_to_one(lesson):
    lines = lesson.explorer(explore_temperature).figure.axes[1].lines
    (triangle,) = [line for line in lines if line.get_marker() == "^"]
    assert triangle.get_xdata()[0] == approx(1, abs=0.06)


def test_the_repair_is_a_temperature_and_a_shift(lesson):
    scores = lesson.model.decision_function(lesson.X_test)
    slope, shift = np.polyfit(scores, logit(lesson.repaired), 1)
    assert slope > 1
    assert expit(slope * scores + shift) == approx(lesson.repaired)


def test_the_decisions_after_the_repair(lesson):
    matrix = metrics.confusion_matrix(lesson.y_test, lesson.repaired >= 0.1)
    assert matrix.tolist() == [[106, 73], [4, 102]]


@pytest.mark.parametrize("seed", range(1, 4))
def test_the_repair_is_no_accident_of_the_split(lesson, seed):
    X_fit, X_valid, y_fit, y_valid = train_test_split(
        lesson.X_train, lesson.y_train, test_size=0.5, stratify=lesson.y_train, random_state=seed
    )
    model = LogisticRegression().fit(X_fit, y_fit)
    repair = CalibratedClassifierCV(FrozenEstimator(model)).fit(X_valid, y_valid)
    y, (before, after) = (
        lesson.y_test,
        (m.predict_proba(lesson.X_test)[:, 1] for m in (model, repair)),
    )
    assert before.min() >= 0.1
    assert np.sum((after >= 0.1) & (y == 0)) + 9 * np.sum((after < 0.1) & (y == 1)) < 0.75 * 179
    for score in (metrics.brier_score_loss, metrics.log_loss):
        assert score(y, after) < score(y, before) / 2


def test_isotonic_calibration_makes_ties_and_certainties(lesson):
    repair = CalibratedClassifierCV(FrozenEstimator(lesson.model), method="isotonic")
    p = repair.fit(lesson.X_valid, lesson.y_valid).predict_proba(lesson.X_test)[:, 1]
    assert (p.min(), p.max()) == (0, 1)
    areas = [metrics.roc_auc_score(lesson.y_test, said) for said in (p, lesson.original)]
    assert areas[0] != approx(areas[1])


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        (lambda y: y - 2, "between 0 and 1"),
        (lambda y: 1 - y, "AUC is below 1"),
        (lambda y: 0 * y, "A tie is not enough"),
        (lambda y: 0.1 + 0.8 * y, "no worse than the constant"),
        (lambda y: [1 if label else 0.999 for label in y], "Right"),
    ],
)
def test_what_a_perfect_order_is_told(lesson, answer, told):
    assert told in check(lesson.practice.items["perfect_order_poor_brier"], answer).text


@pytest.mark.parametrize("rows", [3, 10_000])
def test_a_learners_own_data(rows):
    y = np.resize(["fraud", "ok", "ok"], rows)
    p = expit(2 * np.random.default_rng(rows).normal(y == "fraud")).astype("float32")
    p[:2] = 0, 1
    named = {"pos_label": "fraud"}
    explorer = explore_temperature(y, p, **named)
    for state in extremes(explorer):
        assert text_faults(explorer.at(*explorer.values(state)).figure) == []
    for picture in (
        plot_forecasts(y, p, **named),
        plot_reliability(y, {"$a$": p}, **named),
        plot_reliability(y, {"$a$": p}, n_bins=30, **named),
    ):
        assert text_faults(picture.figure) == []


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: explore_coin(70), "from 0.01 to 0.99"),
        (lambda: explore_temperature([0, 1], [-2, 3]), "between 0 and 1"),
        (lambda: explore_temperature([1, 1], [0.2, 0.3]), "one class"),
        (lambda: explore_temperature([0, 1], [0.2, 0.3], start=0), "from 0.2 to 5"),
        (lambda: plot_forecasts([0, 1], [0.2]), "length"),
        (lambda: plot_reliability([0, 1], {"a": [20, 30]}), "between 0 and 1"),
        (lambda: plot_reliability([0, 1], {}), "from 1 to 3"),
    ],
)
def test_bad_data_is_refused_with_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
