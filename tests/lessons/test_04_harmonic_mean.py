import statistics
from functools import partial

import numpy as np
import pytest
from pytest import approx
from sklearn import metrics

from metricslib.explore.means import explore_beta, explore_f1, explore_round_trip
from metricslib.plots.means import MEANS, contour, f_score, plot_means
from tests.lessons.looking import extremes, text_faults, words
from tests.lessons.running import run


def f1_of_flagging_all(got, prevalence):
    return got == approx(metrics.f1_score(np.arange(100) < round(100 * prevalence), [True] * 100))


def harmonic(*values):
    return statistics.harmonic_mean(map(float, values))


INDEPENDENT = {
    "average_speed": lambda got, speeds: got == approx(harmonic(*speeds)),
    "f1": lambda got, y, y_pred: got == approx(metrics.f1_score(y, y_pred)),
    "precision_needed": lambda got, recall, target: (
        0 < got <= 1 and harmonic(got, recall) == approx(target)
    ),
    "baseline_f1": f1_of_flagging_all,
}


@pytest.fixture
def lesson():
    return run("04_harmonic_mean")


@pytest.mark.parametrize(
    ("back", "minutes", "average", "naive"),
    [
        (2, "30", "2.00", "2.00"),
        (5, "12", "2.86", "3.50"),
        (6, "10", "3.00", "4.00"),
        (8, "7.5", "3.20", "5.00"),
        (10, "6", "3.33", "6.00"),
    ],
)
def test_the_round_trips_in_the_prose(lesson, back, minutes, average, naive):
    explorer = lesson.explorer(explore_round_trip)
    assert back in explorer.controls[0].values
    picture = explorer.at(back)
    assert {minutes, average, naive} <= set(words(picture))
    kilometres = [p.get_width() * p.get_height() / 60 for p in picture.figure.axes[0].patches]
    assert kilometres == approx([1, 1, 2])


def test_the_numbers_in_the_questions(lesson):
    assert harmonic(2, 20) == approx(3.6, abs=0.05)
    assert np.average([2, 5], weights=[2, 5]) == approx(4.14, abs=0.005)
    gains = [harmonic(0.9, 0.3), harmonic(0.9, 0.4), harmonic(1, 0.3)]
    assert gains == approx([0.45, 0.55, 0.46], abs=0.005)
    assert harmonic(1.5, 0.3) == approx(0.5)
    assert harmonic(0.5, 1) == approx(0.67, abs=0.005)
    assert lesson.f1(lesson.y, lesson.entries["flags one"]) == approx(0.99, abs=0.005)


def test_the_numbers_quoted_from_lesson_3(lesson):
    earlier = run("03_confusion_matrix")
    assert lesson.f1(earlier.y, earlier.y_pred) == approx(0.658, abs=0.0005)
    assert metrics.f1_score(earlier.y, earlier.y_pred) == approx(0.632, abs=0.0005)
    assert metrics.f1_score(earlier.mailbox, earlier.junk_all) == approx(0.99, abs=0.005)


def test_each_mean_ranks_the_entries(lesson):
    picture = plot_means(lesson.y, lesson.entries)
    assert (
        "The harmonic mean: flags one 0.10, flags all 0.04, sensible 0.48." in picture.description
    )
    tables = picture.figure.axes[3:]
    winners = [[t.get_text() for t in ax.texts if t.get_weight() == "bold"] for ax in tables]
    assert winners == [["0.53"], ["0.49"], ["0.48"]]


def test_the_order_of_the_means():
    a, b = np.random.default_rng(0).uniform(0.001, 1, (2, 1000))
    means = [MEANS[kind](a, b) for kind in ("harmonic", "geometric", "arithmetic")]
    assert (np.diff([np.minimum(a, b), *means, np.maximum(a, b)], axis=0) > 0).all()
    assert (means[0] < 2 * np.minimum(a, b)).all()


@pytest.mark.parametrize("beta", [0.25, 1, 4])
@pytest.mark.parametrize("level", [0.2, 0.8])
def test_a_contour_joins_points_of_one_score(beta, level):
    points = contour(partial(f_score, beta=beta), level)
    inside = points.max(axis=0) <= 1
    assert not inside[[0, -1]].any()
    assert inside.sum() > 10
    for recall, precision in points.T[inside].tolist():
        assert statistics.harmonic_mean([precision, recall], [1, beta**2]) == approx(level)


@pytest.mark.parametrize("beta", [0.5, 2])
def test_gains_are_worth_the_same_where_recall_is_beta_times_precision(beta):
    precision, recall, step = 0.4, 0.4 * beta, 1e-6
    gains = f_score(precision + np.array([step, 0]), recall + np.array([0, step]), beta)
    gains -= f_score(precision, recall, beta)
    assert gains[0] == approx(gains[1], rel=1e-4)


def test_f1_at_every_threshold(lesson):
    explorer = lesson.explorer(explore_f1)
    assert explorer.update(*explorer.values(explorer.start)).endswith("1.00, recall 0.30, F1 0.46.")
    scores = {
        t: metrics.f1_score(lesson.is_fraud, lesson.s >= t) for t in explorer.controls[0].values
    }
    for threshold, score in scores.items():
        assert explorer.update(threshold).endswith(f"F1 {score:.2f}.")
    assert max(scores.values()) == scores[0.5] == approx(0.76, abs=0.005)


@pytest.mark.parametrize(("beta", "best"), [(0.25, "A"), (0.5, "A"), (1, "B"), (2, "C"), (4, "C")])
def test_each_finalist_wins_for_some_beta(lesson, beta, best):
    explorer = lesson.explorer(explore_beta)
    assert beta in explorer.controls[0].values
    picture = explorer.at(beta)
    assert f"With β = {beta}, the best is {best}" in words(picture)
    assert "even 0.70" in picture.description
    for name, y_pred in lesson.finalists.items():
        score = metrics.fbeta_score(lesson.y, y_pred, beta=beta)
        assert f"{name} {score:.2f}" in picture.description


def test_the_entries_are_the_same_wherever_they_are_written_out(lesson):
    assert (lesson.truth == lesson.y).all()
    assert (lesson.flags == lesson.entry(12, 18)).all()
    described = lesson.entry(1, 0), lesson.entry(20, 980), lesson.flags
    assert np.array_equal(list(lesson.entries.values()), described)


@pytest.mark.parametrize("rows", [3, 200_000])
def test_a_learners_own_data(rows):
    y = np.resize(["fraud", "ok", "ok"], rows)
    scores = np.random.default_rng(rows).normal(y == "fraud") * 40
    models = {
        "a model with a very long name indeed": y,
        "its twin": y,
        "$all$": np.full(rows, "fraud"),
        "always wrong": np.where(y == "ok", "fraud", "ok"),
    }
    assert text_faults(plot_means(y, models, pos_label="fraud").figure) == []
    explorers = explore_f1(y, scores, pos_label="fraud"), explore_beta(y, models, pos_label="fraud")
    for explorer in explorers:
        for state in extremes(explorer):
            assert text_faults(explorer.at(*explorer.values(state)).figure) == []


@pytest.mark.parametrize("out", [0.1, 1000])
def test_a_round_trip_at_another_speed(out):
    explorer = explore_round_trip(out)
    for state in extremes(explorer):
        assert text_faults(explorer.at(*explorer.values(state)).figure) == []


@pytest.mark.parametrize(
    ("draw", "arguments", "cause"),
    [
        (explore_round_trip, (0,), "out is 0"),
        (explore_f1, ([1, 1], [0.2, 0.4]), "one class"),
        (explore_beta, ([0, 1], {"shy": [0, 0]}), "'shy' predicts no positives"),
        (explore_beta, ([0, 0], {"any": [0, 1]}), "y has no positives"),
        (plot_means, ([0, 1], [0, 1]), "dict of 1 to 4"),
        (plot_means, ([0, 1], {"short": [1]}), "length"),
    ],
)
def test_bad_data_is_refused_with_its_cause(draw, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        draw(*arguments)


def test_each_stretch_of_the_best_line_bears_its_owners_letter(lesson):
    race = explore_beta(lesson.y, lesson.finalists).at(1).figure.axes[1]
    on_the_line = [text for text in race.texts if text.get_position()[0] <= 4]
    assert [text.get_text() for text in on_the_line] == ["A", "B", "C"]
    for text, y_pred in zip(on_the_line, lesson.finalists.values(), strict=True):
        beta, height = text.get_position()
        assert height == approx(metrics.fbeta_score(lesson.y, y_pred, beta=beta))
