"""The code that `??` shows is the code that is called."""

import inspect
import re

import numpy as np
import pytest
from sklearn.dummy import DummyClassifier
from sklearn.metrics import make_scorer
from sklearn.model_selection import GridSearchCV

import metricslib as ml

from .table import assert_same, each, sample


@pytest.mark.parametrize(
    ("metric", "arithmetic"),
    [
        (ml.mean_absolute_error, "mean(abs(y - y_hat), weights)"),
        (ml.huber_loss, "r <= delta, r**2 / 2, delta * (r - delta / 2)"),
        (ml.f1_score, "2 * tp, over=2 * tp + fp + fn"),
        (ml.quadratic_weighted_kappa, "w, E))"),
    ],
)
def test_the_source_holds_the_formula(metric, arithmetic):
    assert arithmetic in inspect.getsource(metric)


@each()
def test_pasted_it_runs(metric):
    function, names = getattr(ml, metric.name), {}
    exec(f"from {function.__module__} import *\n{inspect.getsource(function)}", names)
    assert names[metric.name] is not function
    assert_same(names[metric.name](*sample(metric), **metric.options), metric(*sample(metric)))


def test_a_search_over_undefined_scores_is_told_what_to_do():
    X, y = np.zeros((30, 1)), np.arange(30) % 3
    scoring = make_scorer(ml.precision_score, average="macro")
    search = GridSearchCV(DummyClassifier(), {"strategy": ["prior"]}, scoring=scoring, cv=2)
    with pytest.warns(UserWarning, match="nan|non-finite") as said:
        search.fit(X, y)
    assert re.search("zero_division.*GridSearchCV.*first candidate", str(said[0].message))
    search.scoring = make_scorer(ml.precision_score, average="macro", zero_division=0)
    assert search.fit(X, y).best_score_ == pytest.approx(1 / 9)


@each(lambda metric: metric.takes == "labels" and metric.gives == "number")
@pytest.mark.parametrize("k", [2, 3, 150])
def test_counts_do_not_overflow_where_bincount_gives_32_bits(metric, k, monkeypatch):
    rng = np.random.default_rng(0)
    y = rng.integers(k, size=300_000) * (rng.random(300_000) < 0.6)
    guess = np.where(rng.random(len(y)) < 0.7, y, rng.permutation(y))
    options = {"average": "macro"} if metric.positive else {}
    expected, bincount = metric(y, guess, **options), np.bincount
    monkeypatch.setattr(np, "bincount", lambda *args: bincount(*args).astype(np.int32))
    assert metric(y.astype(np.int32), guess.astype(np.int32), **options) == expected
