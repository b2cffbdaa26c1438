from collections import Counter

import numpy as np
import pytest
from pytest import approx
from scipy.stats import fisher_exact, hypergeom, norm

import metricslib as ml
from metricslib.explore.judging import explore_judge, explore_labels
from metricslib.plots.judging import plot_reported, plot_verdicts
from tests.lessons.looking import words
from tests.lessons.running import run


def is_the_token_f1(got, answer, reference):
    shared = (Counter(answer) & Counter(reference)).total()
    precision, recall = shared / len(answer), shared / len(reference)
    return got == approx(shared and 2 / (1 / precision + 1 / recall))


def is_the_nearest_true_rate(got, reported, tpr, tnr):
    q = np.linspace(0, 1, 10_001)
    return got == approx(q[np.abs(q * tpr + (1 - q) * (1 - tnr) - reported).argmin()], abs=1e-4)


INDEPENDENT = {
    "token_f1": is_the_token_f1,
    "corrected_rate": is_the_nearest_true_rate,
    "pass_chance": lambda got, n, c, k: got == approx(hypergeom.sf(0, n, c, k)),
}


@pytest.fixture
def lesson():
    return run("16_judging_a_judge")


def test_the_hundred_labels(lesson):
    picture = plot_verdicts(lesson.human, lesson.judge)
    assert [len(dots.get_xdata()) for dots in picture.figure.axes[0].lines] == [16, 18, 2, 64]
    assert {"TPR, 64 of 66", "TNR, 16 of 34", "0.97", "0.47"} <= set(words(picture))
    assert ml.corrected_mean(lesson.human, lesson.judge, lesson.judge_only).high < 0.8


@pytest.mark.parametrize(
    ("tpr", "tnr", "reported", "slope"),
    [(0.96, 0.44, "0.840", "0.40"), (0.8, 0.52, "0.704", "0.32"), (1, 1, "0.700", "1.00")],
)
def test_what_a_judge_reports(lesson, tpr, tnr, reported, slope):
    shown = words(lesson.explorer(explore_judge).at(tpr, tnr))
    assert {f"The judge reports {reported}", f"The slope is {slope}"} <= set(shown)


def test_adding_the_mean_error_is_steadier_than_reading_the_line_backwards():
    cells = 0.7 * 0.96, 0.7 * 0.04, 0.3 * 0.56, 0.3 * 0.44
    tp, fn, fp, tn = np.random.default_rng(0).multinomial(100, cells, 2000).T
    backwards = ((0.84 - fp / (fp + tn)) / (tp / (tp + fn) - fp / (fp + tn))).clip(0, 1)
    added = 0.84 + (fn - fp) / 100
    assert added.mean() == approx(0.7, abs=0.005)
    assert added.std() < 0.7 * backwards.std()


def test_what_each_judge_saves(lesson):
    explorer = lesson.explorer(explore_labels)

    def widths(labels):
        explorer.at(labels)
        bars = [line.get_xdata() for line in explorer.moving if hasattr(line, "get_xdata")][:4]
        assert all(low < 0.7 < high for low, high in bars)
        return np.ptp(bars, axis=1)

    alone, careful, lenient, coin = widths(100)
    assert careful < lenient < alone == approx(coin, rel=0.03)
    assert careful < widths(200)[0]
    assert widths(1000).max() < careful


def test_the_real_judge(lesson):
    true, said = (lesson.verdicts.groupby("retriever")[c].mean() for c in ("right", "passed"))
    assert (said < true).all()
    assert true["dense"] - said["dense"] == approx(0.12, abs=0.005)
    assert said["dense"] - said["reranked"] < 0.2 * (true["dense"] - true["reranked"])
    bots = [lesson.bots[name] for name in true.sort_values().index]
    assert (np.diff([ml.specificity_score(bot.right, bot.passed) for bot in bots]) < 0).all()
    assert 0.72 < np.mean(lesson.as_first != lesson.as_second) < 0.75
    assert fisher_exact(ml.confusion_matrix(lesson.is_long, lesson.wrong.passed)).pvalue > 0.2


def test_the_erratic_model_wins_from_three_tries_and_the_shortcut_is_too_low(lesson):
    ahead = [
        ml.pass_at_k(10, lesson.erratic, k) > ml.pass_at_k(10, lesson.steady, k)
        for k in range(1, 11)
    ]
    assert ahead == [False] * 2 + [True] * 8
    c = np.random.default_rng(0).binomial(10, 0.2, 20_000)
    assert np.mean(1 - (1 - c / 10) ** 5) + 0.05 < ml.pass_at_k(10, c, 5)
    assert ml.pass_at_k(10, c, 5) == approx(1 - 0.8**5, abs=0.01)


def test_where_the_2_8_comes_from():
    assert norm.ppf([0.975, 0.8]).round(2).tolist() == [1.96, 0.84]


@pytest.mark.parametrize(("gap", "n"), [(0.1, 160), (0.05, 640), (0.02, 4000)])
def test_so_many_questions_find_the_gap_four_times_in_five(gap, n):
    shares = 0.1 + gap / 2, 0.1 - gap / 2, 0.8
    won, lost, _ = np.random.default_rng(0).multinomial(n, shares, 4000).T / n
    found = won - lost > 1.96 * np.sqrt((won + lost - (won - lost) ** 2) / n)
    assert found.mean() == approx(0.8, abs=0.04)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: explore_judge(70), "from 0.05 to 0.95"),
        (lambda: explore_labels([1, 0], {"a": [1, 1]}), "under 4 answers"),
        (lambda: plot_verdicts([1, 1], [1, 0]), "one class"),
        (lambda: plot_reported({"a": ([1, 0], [4, 5])}), "must be 0 or 1"),
    ],
)
def test_bad_data_is_refused_with_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
