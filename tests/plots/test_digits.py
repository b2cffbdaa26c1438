"""A learner's own numbers are written so that they can be told apart, and from 0 and 1."""

import re
from pathlib import Path

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

import metricslib
from metricslib.explore.base_rates import explore_base_rates
from metricslib.explore.decisions import explore_rarity
from metricslib.explore.retrieval import explore_cutoff
from metricslib.explore.slices import explore_mix, explore_slices
from metricslib.explore.splits import explore_splits
from metricslib.plots.agreement import plot_grades
from metricslib.plots.estimates import plot_estimates, plot_folds
from metricslib.plots.regression import plot_r2
from metricslib.plots.text import short_names
from tests.lessons.looking import words

CLOSE = {"a": (0.9959, 0.99, 0.999), "b": (0.988, 0.98, 0.995), "c": (0.992, 0.985, 0.997)}
GRADES, LINE = np.arange(3000) % 3, np.arange(20.0)


def opening(explorer):
    return explorer.at(*explorer.values(explorer.start))


@pytest.mark.parametrize(
    ("draw", "written"),
    [
        (lambda: plot_estimates(CLOSE, "AUC"), ["0.996", "0.988", "0.992"]),
        (lambda: opening(explore_slices({1: CLOSE, 2: CLOSE}, "AUC")), ["0.996", "0.988", "0.992"]),
        (lambda: plot_folds({"a": [0.987, 0.989], "b": [0.992]}), ["0.988", "0.992"]),
        (lambda: opening(explore_mix({"a": (0.5, 0.997), "b": (0, 1)}, 0.004)), ["easy\n0.997"]),
        (lambda: opening(explore_base_rates(0.997, 0.1, 0.125)), ["A: 12.5% positive", "0.997"]),
        (lambda: plot_r2(LINE, LINE, {"a": LINE + 0.1}, names=("x", "y")), ["R² 0.9997"]),
        (
            lambda: plot_grades({"a": (GRADES, np.r_[1, GRADES[1:]])}, kappas=False),
            ["accuracy 0.9997"],
        ),
    ],
)
def test_close_values_keep_their_digits(draw, written):
    assert set(written) <= set(words(draw()))


def test_sliders_name_their_stops_as_they_would_be_typed():
    (mix,) = explore_mix({"a": (0.5, 0.9), "b": (0, 1)}, 0.004).dials
    (rarity,) = explore_rarity([0, 1, 0, 1], [1, 2, 3, 4]).dials
    assert mix["labels"][:3] == ["0%", "0.4%", "5%"]
    assert {"1 in 2", "1 in 2.5", "1 in 1000"} <= set(rarity["labels"])


def test_no_figure_fixes_its_own_decimals():
    package = Path(metricslib.__file__).parent
    fixed = re.compile(r"(?<!ratio:\{width / height):z?,?\.(?:[1-9]f|\d%)\}")
    sources = [*package.glob("plots/*.py"), *package.glob("explore/*.py")]
    assert [path.name for path in sources if fixed.search(path.read_text("utf-8"))] == []


def test_different_names_stay_different_however_short():
    scale = ["Strongly disagree", "Somewhat disagree", "Somewhat agree", "Strongly agree"]
    assert all(len(set(short_names(scale, most))) == 4 for most in range(3, 18))


def test_a_fold_that_trains_on_one_class_predicts_that_class():
    y = np.arange(12) >= 6
    explorer = explore_splits(LogisticRegression(), np.arange(12.0), y, np.arange(12) // 2)
    assert words(explorer.at("forwards in time", 2)).count("2/4") == 1


@pytest.mark.filterwarnings("error")
def test_the_cutoff_takes_the_zero_division_that_it_advises():
    judgments, runs = {"q": {"a"}, "r": set()}, {"mine": {"q": ["a"], "r": ["a"]}}
    assert "recall 0.50" in explore_cutoff(judgments, runs, zero_division=0).at(1).description
