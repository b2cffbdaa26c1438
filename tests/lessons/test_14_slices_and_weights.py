import numpy as np
import pytest
from pytest import approx
from scipy.stats import binom
from sklearn import metrics

from metricslib.explore.base_rates import explore_base_rates
from metricslib.explore.sampling import explore_sampling
from metricslib.explore.slices import explore_mix, explore_slices
from metricslib.practice.checker import check
from tests.lessons.looking import words
from tests.lessons.running import run


def recall_of_rows(recalls, positives):
    caught = [
        np.arange(n) < round(recall * n) for recall, n in zip(recalls, positives, strict=True)
    ]
    return np.concatenate(caught).mean()


INDEPENDENT = {
    "overall_recall": lambda got, recalls, _, n: got == approx(recall_of_rows(recalls, n)),
    "tipping_share": lambda got, score, *two: (
        np.average(two, weights=[got, 1 - got]) == approx(score)
    ),
    "mix_weights": lambda got, slices, wanted: (
        np.bincount(slices, got) / got.sum() == approx(wanted)
    ),
}


@pytest.fixture
def lesson():
    return run("14_slices_and_weights")


def test_the_plain_mean_of_the_two_slices(lesson):
    assert round((lesson.quiet.mean() + lesson.noisy.mean()) / 2, 2) == 0.59


def test_what_the_slices_show(lesson):
    carriers, airports, months, hours = lesson.slicings.values()
    assert min(carriers, key=carriers.get) == "HA (2)"
    assert carriers["HA (2)"].low == 0 < lesson.recall < carriers["HA (2)"].high
    assert round(carriers["AA (224)"].estimate, 2) == 0.37 < carriers["AA (224)"].high < 0.5
    assert all(
        abs(i.estimate - lesson.recall) < 0.11 for i in [*airports.values(), *months.values()]
    )
    morning, *_, evening = (round(interval.estimate, 2) for interval in hours.values())
    assert (morning, evening) == (0.03, 0.94)
    early = lesson.hour < 9
    expected = metrics.recall_score(lesson.late[early], lesson.warned[early])
    assert {"05–09 h (353)", f"{expected:.3f}"} <= set(
        words(lesson.explorer(explore_slices).at("hour"))
    )
    assert lesson.warned[lesson.hour == 7].mean() < 0.02


def test_the_worst_of_twenty_branches():
    recalls = np.random.default_rng(0).binomial(30, 0.6, (4000, 20)) / 30
    assert (recalls.min(axis=1).mean(), recalls.std()) == approx((0.43, 0.09), abs=0.005)
    assert binom.cdf(0.55 * 30, 30, 0.6) == approx(0.3, abs=0.02)
    assert 20 * binom.cdf(6, 30, 0.6) < 0.001


@pytest.mark.parametrize(("share", "new"), [(0.2, "0.880"), (0.35, "0.827"), (0.4, "0.810")])
def test_the_winner_changes_at_two_fifths(lesson, share, new):
    shown = words(lesson.explorer(explore_mix).at(share))
    assert {"Old: 0.820 overall", f"New: {new} overall"} <= set(shown)


def test_the_exact_tipping_point(lesson):
    assert round(lesson.practice.items["tipping_share"].solution(0.82, 0.6, 0.95), 2) == 0.37


def test_the_pooled_auc_beats_every_parts(lesson):
    within = [
        metrics.roc_auc_score(lesson.late[lesson.part == name], lesson.p[lesson.part == name])
        for name in lesson.parts
    ]
    assert (
        max(within) + 0.04 < metrics.roc_auc_score(lesson.late, lesson.p) == approx(0.64, abs=0.005)
    )
    assert round(within[-1], 2) == 0.58


@pytest.mark.parametrize(("thrown", "precision"), [(0, 0.32), (0.7, 0.6), (0.95, 0.92)])
def test_thinning_the_negatives_moves_only_plain_precision(lesson, thrown, precision):
    told = lesson.explorer(explore_sampling).at(thrown).description
    measured = [float(word.rstrip(".")) for word in told.split() if word.startswith("0.")]
    assert measured == approx([0.6, precision, 0.32], abs=0.015)
    assert lesson.late.sum() / (~lesson.late).sum() == approx(0.3, abs=0.01)


def test_which_metrics_need_the_weights(lesson):
    y, p = lesson.y, lesson.p[lesson.kept]

    def shift(metric, given):
        return abs(metric(y, given) - metric(y, given, sample_weight=lesson.w))

    assert shift(metrics.roc_auc_score, p) + shift(metrics.recall_score, lesson.y_pred) < 1e-9
    assert shift(metrics.average_precision_score, p) > 0.25 < shift(metrics.f1_score, lesson.y_pred)


def test_compas_as_propublica_reported_it(lesson):
    rates = [(fp / (fp + tn), tp / (tp + fp)) for tn, fp, _, tp in lesson.compas.values()]
    assert np.ravel(rates) == approx([0.448, 0.63, 0.235, 0.59], abs=0.002)
    for tn, fp, fn, tp in lesson.compas.values():
        q, precision = (tp + fn) / (tn + fp + fn + tp), tp / (tp + fp)
        formula = q / (1 - q) * (1 - precision) / precision * tp / (tp + fn)
        assert formula == approx(fp / (fp + tn))


@pytest.mark.parametrize(
    ("equal", "told"),
    [
        # Of 100 in group B, 36 are TP. Then 8 are FP, or else one for every two TP.
        ("recall and FPR", "are 0.20 and 0.20, and the precisions 0.67 and 0.82"),
        ("recall and precision", "are 0.20 and 0.45, and the precisions 0.67 and 0.67"),
    ],
)
def test_one_rate_must_give(lesson, equal, told):
    picture = lesson.explorer(explore_base_rates).at(equal, 0.6)
    assert told in picture.description
    assert (words(picture).count("equal"), words(picture).count("higher")) == (2, 1)


def test_no_base_rate_on_the_slider_needs_an_impossible_rate():
    explorer = explore_base_rates(recall=0.9, fpr=0.5, base_rate=0.12)
    assert explorer.controls[1].values.tolist() == [0.05, 0.1, 0.12, 0.15, 0.2]


@pytest.mark.parametrize(
    ("name", "answer", "told"),
    [
        ("mix_weights", lambda s, wanted: (wanted / np.bincount(s))[s], "Right"),
        ("mix_weights", lambda s, wanted: np.ones(len(s)), "should have"),
        ("mix_weights", lambda s, wanted: 1 + np.arange(len(s)), "should have"),
        ("mix_weights", lambda s, wanted: 0 * s, "above 0"),
    ],
)
def test_what_other_answers_are_told(lesson, name, answer, told):
    assert told in check(lesson.practice.items[name], answer).text
