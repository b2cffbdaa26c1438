import math

import numpy as np
import pytest
from pytest import approx
from sklearn import metrics
from sklearn.linear_model import LogisticRegression

import metricslib as ml
from metricslib.explore.margins import explore_boundary, explore_confidence, explore_margin
from metricslib.plots.margins import plot_margins, plot_who_pays
from tests.lessons.looking import extremes, text_faults, words
from tests.lessons.running import run

INDEPENDENT = {
    "zero_one_cost": lambda got, y, y_pred: got == approx(metrics.zero_one_loss(y, y_pred)),
    "hinge_cost": lambda got, y, s: got == approx(metrics.hinge_loss(y, s)),
    "mean_log_loss": lambda got, y, p: got == approx(metrics.log_loss(y, p, labels=[0, 1])),
    "smallest_stretch": lambda k, y, s: (
        metrics.hinge_loss(y, k * s) < 1e-12 < metrics.hinge_loss(y, 0.999 * k * s)
    ),
}


@pytest.fixture
def lesson():
    return run("06_classification_losses")


@pytest.mark.parametrize(
    ("margin", "prices"),
    [
        (-4, ["1.00", "5.00", "4.02"]),
        (-0.1, ["1.00", "1.10", "0.74"]),
        (0, ["0.00", "1.00", "0.69"]),
        (0.5, ["0.00", "0.50", "0.47"]),
        (1, ["0.00", "0.00", "0.31"]),
        (4, ["0.00", "0.00", "0.02"]),
    ],
)
def test_the_prices_of_one_margin(lesson, margin, prices):
    explorer = lesson.explorer(explore_margin)
    assert margin in explorer.controls[0].values
    assert [word for word in words(explorer.at(margin)) if "." in word] == prices


def test_hinge_bounds_mistakes_and_logistic_does_only_in_bits(lesson):
    m = np.linspace(-6, 6, 1201)
    assert (lesson.hinge(m) >= (m <= 0)).all()
    assert lesson.logistic(-0.3) < 1
    assert (lesson.logistic(m) / math.log(2) >= (m <= 0)).all()


def test_a_margin_of_exactly_zero(lesson):
    y, s = np.array([1, -1]), np.zeros(2)
    assert lesson.zero_one(y * s).tolist() == [0, 0]
    assert ml.zero_one_losses(y, np.where(s >= 0, 1, -1)).tolist() == [0, 1]
    assert ml.hinge_losses(y, s).tolist() == [1, 1]
    assert ml.logistic_losses(y, s) == approx(math.log(2))
    linear = LogisticRegression(fit_intercept=False).fit([[1], [-1]], y)
    assert linear.predict([[0]]).tolist() == [-1]
    assert "1 of 3 examples" in plot_margins([1, -1, 1], [0, 0, 2]).description


def test_every_boundary_shows_scikit_learns_costs(lesson):
    explorer = lesson.explorer(explore_boundary)
    for boundary in explorer.controls[0].values[::5]:
        s = lesson.size - boundary
        assert explorer.at(boundary).description.endswith(
            f"0-1 {metrics.zero_one_loss(lesson.y > 0, s >= 0):.3f}, "
            f"hinge {metrics.hinge_loss(lesson.y, s):.3f}, "
            f"logistic {metrics.log_loss(lesson.y, 1 / (1 + np.exp(-s))):.3f}."
        )


@pytest.mark.parametrize(
    ("boundary", "advice"),
    [
        (16.5, ["flat", "← downhill", "← downhill"]),
        (11, ["at a step", "downhill →", "downhill →"]),
        (14.2, ["flat", "lowest", "lowest"]),
        (13.6, ["flat", "lowest", "downhill →"]),
    ],
)
def test_each_cost_says_which_way_is_down(lesson, boundary, advice):
    shown = words(lesson.explorer(explore_boundary).at(boundary))
    kinds = {"flat", "at a step", "lowest", "← downhill", "downhill →"}
    assert sorted(word for word in shown if word in kinds) == sorted(advice)


def test_a_fine_staircase_is_not_called_flat():
    x = np.linspace(0, 10, 1000)
    assert "many small steps" in words(explore_boundary(x > 3, x).at(5))


def test_the_start_is_in_a_dip_that_is_not_the_lowest(lesson):
    assert lesson.size.tolist() == lesson.benign + lesson.malignant
    assert lesson.cost(lesson.zero_one, 13.9) == lesson.cost(lesson.zero_one, 14.1)
    mistakes = [12 * lesson.cost(lesson.zero_one, b) for b in (12.75, 13.25, 14, 15.75, 16.5, 17.5)]
    assert mistakes == approx([2, 3, 2, 4, 3, 4])


def test_one_wild_example_pulls_a_bowl_off_the_lowest_stair():
    y, x = np.array([-1, -1, 1, 1, 1]), np.array([0, 0.2, 0.4, 0.6, -20])
    boundaries = np.arange(-305, 305, 10) / 100
    mistakes = np.array([np.sum((x >= b) != (y > 0)) for b in boundaries])
    for loss in (ml.hinge_loss, ml.logistic_loss):
        assert mistakes[np.argmin([loss(y, x - b) for b in boundaries])] > mistakes.min()


@pytest.mark.parametrize(
    ("given", "price", "accuracy"),
    [
        (0.99, "0.01", "11/13"),
        (0.9, "0.11", "11/13"),
        (0.5, "0.69", "11/13"),
        (0.49, "0.71", "10/13"),
        (0.1, "2.30", "10/13"),
        (0.01, "4.61", "10/13"),
        (0.001, "6.91", "10/13"),
        (0.0001, "9.21", "10/13"),
    ],
)
def test_the_price_of_the_thirteenth_tumour(lesson, given, price, accuracy):
    explorer = lesson.explorer(explore_confidence)
    mean = metrics.log_loss([*lesson.y, 1], [*lesson.p, given])
    assert given in explorer.controls[0].values
    assert {price, "5.01", accuracy, f"{mean:.3f}"} <= set(words(explorer.at(given)))


def test_the_clinics_models(lesson):
    y = lesson.y_test
    assert len(y) == 285
    assert [np.sum((p >= 0.5) != y) for p in lesson.models.values()] == [34, 34, 106]
    assert np.sum((lesson.neighbours == 0) & (y == 1)) == 7
    assert 0 < lesson.regression.min() < lesson.regression.max() < 1
    assert lesson.losses[lesson.ruled_out] == approx([36.04] * 12, abs=0.01)
    assert metrics.log_loss(y, lesson.regression) == approx(0.269, abs=5e-4)
    assert metrics.log_loss(y, lesson.neighbours) == approx(1.690, abs=5e-4)


@pytest.mark.filterwarnings("ignore:Labels passed were")
def test_scikit_learn_sorts_its_labels(lesson):
    told = metrics.log_loss(lesson.truth, lesson.probabilities, labels=lesson.classes)
    assert told == approx(metrics.log_loss(lesson.truth, lesson.probabilities))


def test_only_the_true_column_counts(lesson):
    for row in ([0.3, 0.4, 0.3], [0, 0.4, 0.6]):
        assert ml.log_loss(["benign"], [row], labels=lesson.classes) == approx(0.92, abs=0.005)


@pytest.mark.parametrize(("rows", "scale"), [(3, 0.001), (50_000, 4000)])
def test_a_learners_own_data(rows, scale):
    y = np.resize(["fraud", "ok", "ok"], rows)
    s = np.random.default_rng(rows).normal(y == "fraud").astype("float32")
    p = 1 / (1 + np.exp(-s))
    named = {"pos_label": "fraud"}
    for picture in (plot_margins(y, s * scale, **named), plot_who_pays(y, {"$a$": p}, **named)):
        assert text_faults(picture.figure) == []
    for explorer in (explore_boundary(y, s * scale, **named), explore_confidence(y, p, **named)):
        for state in extremes(explorer):
            assert text_faults(explorer.at(*explorer.values(state)).figure) == []


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: explore_margin(9), "from -4 to 4"),
        (lambda: explore_boundary([1, 1], [2, 3]), "one class"),
        (lambda: explore_boundary([0, 1], [2, 3], start=np.nan), "start is nan"),
        (lambda: explore_confidence([0, 1], [-2, 3]), "between 0 and 1"),
        (lambda: explore_confidence([0, 1], [0.5]), "length"),
        (lambda: plot_margins([0, 1], [0.2, np.nan]), "NaN"),
        (lambda: plot_who_pays([0, 1], {}), "from 1 to 3"),
    ],
)
def test_bad_data_is_refused_with_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
