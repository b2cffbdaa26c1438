"""Every figure and explorer that takes data, and how to call it on a learner's own."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
from scipy.special import expit
from sklearn.neighbors import KNeighborsClassifier

from metricslib import Interval
from metricslib.explore import (
    agreement,
    base_rates,
    calibration,
    confusion,
    constant,
    cost,
    coverage,
    decisions,
    first_look,
    forecasts,
    judging,
    label_thresholds,
    luck,
    margins,
    means,
    multilabel,
    outlier,
    overfitting,
    retrieval,
    roc,
    sampling,
    selection,
    slices,
    splits,
    tuning,
)
from metricslib.plots.agreement import plot_grades
from metricslib.plots.calibration import plot_forecasts, plot_reliability
from metricslib.plots.choosing import plot_choice_of_metric
from metricslib.plots.confusion import plot_confusion
from metricslib.plots.cost import (
    plot_cost_and_metric,
    plot_likelihood,
    plot_nesting,
    plot_two_losses,
)
from metricslib.plots.estimates import plot_estimates, plot_folds
from metricslib.plots.forecasts import plot_forecasts as plot_days
from metricslib.plots.intervals import plot_coverage, plot_pairing
from metricslib.plots.judging import plot_pass_at_k, plot_reported, plot_verdicts
from metricslib.plots.margins import plot_margins, plot_who_pays
from metricslib.plots.means import plot_means
from metricslib.plots.multilabel import plot_averages, plot_tags
from metricslib.plots.outcomes import plot_fractions, plot_outcomes
from metricslib.plots.outputs import plot_three_outputs
from metricslib.plots.precision_recall import plot_average_precision
from metricslib.plots.regression import plot_bills, plot_pinball, plot_r2, plot_worst_residual
from metricslib.plots.retrieval import plot_dcg, plot_ranking
from metricslib.plots.roc import plot_one_vs_rest, plot_roc
from metricslib.plots.scores import plot_scores
from metricslib.plots.turns import plot_nested_folds, plot_rolling_origin

NAMES = "_$a$<b>", "$^$ 猫"
LONG_NAMES = "a gradient-boosted model of every customer", "勾配ブースティングによる予測モデル"


def own_data(rows, scale=1.0, *, tied=False):
    """Columns for every kind of task. In `tied` ones, each takes a few values at most."""
    rng = np.random.default_rng(rows)
    flag = np.arange(rows) % 3 == 0
    x, noise = rng.uniform(1, 9, rows), rng.normal(size=(3, rows))
    if tied:
        x, noise = 2.0 + 3 * (np.arange(rows) % 2), np.sign(noise)
    grade, score = np.arange(rows) % 3 + 1, 3 * flag - 1.5 + 1.5 * noise[0]
    tags = (np.arange(rows)[:, None] + [0, 1]) % 3 > 0
    chances = expit(2 * tags - 1 + noise[:2].T)
    votes = np.exp(np.eye(3)[grade - 1] + noise.T)
    return {
        "x": scale * x,
        "y": scale * (x + noise[0]),
        "fit": scale * (x + noise[1] / 2),
        "word": np.where(flag, "fraud", "ok"),
        "call": np.where(score >= 0, "fraud", "ok"),
        "score": scale * score,
        "p": expit(score),
        "grade": grade,
        "mark": np.where(np.arange(rows) % 4 == 0, 1 + grade % 2, grade),
        "estimate": grade + noise[2] / 3,
        "votes": votes / votes.sum(axis=1, keepdims=True),
        "tags": tags,
        "chances": chances,
        "tagged": chances >= 0.5,
        "inputs": scale * np.column_stack([x, *noise]),
        "few_x": scale * x[:40],
        "few_flags": flag[:40],
        "few_groups": np.sqrt(4 * np.arange(rows)).round()[:40],
        "right": 1 * flag,
        "passed": 1 * (score >= 0),
        "few_grades": grade[:12] - 1,
        "few_tags": tags[:5],
        "few_tagged": chances[:5] >= 0.5,
    }


def in_pandas(column):
    index = np.random.default_rng(0).permutation(len(column)) + 100
    return (pd.Series if column.ndim == 1 else pd.DataFrame)(column, index=index)


def intervals_round(values):
    return [Interval(value, value - abs(value) / 4, value + abs(value) / 4) for value in values]


def two(names, first, second):
    return dict(zip(names, (first, second), strict=True))


# Each call is given the columns `d`, two names `n`, and takes "fraud" as the positive class.
FRAUD = {"pos_label": "fraud"}
SLICES = dict(enumerate(intervals_round([0.4, 3e4])))
CALLS = {
    first_look.explore_two_winners: lambda f, d, n: f(d.y, two(n, d.x, d.fit)),
    cost.explore_squares: lambda f, d, n: f(d.x, d.y, names=n),
    cost.explore_penalty: lambda f, d, n: f(d.x, d.y, names=n),
    overfitting.explore_overfitting: lambda f, d, n: f(d.x, d.y, d.x, d.fit, np.sqrt, names=n),
    constant.explore_constant: lambda f, d, n: f(d.y, name=n[0]),
    constant.explore_delta: lambda f, d, n: f(d.y, name=n[0]),
    outlier.explore_outlier: lambda f, d, n: f(d.x, d.y, names=n),
    outlier.explore_leverage: lambda f, d, n: f(d.x, d.y, names=n),
    confusion.explore_threshold: lambda f, d, n: f(d.word, d.score, names=n, **FRAUD),
    means.explore_f1: lambda f, d, n: f(d.word, d.score, names=n, **FRAUD),
    means.explore_beta: lambda f, d, n: f(d.word, two(n, d.call, d.word), **FRAUD),
    roc.explore_roc: lambda f, d, n: f(d.word, d.score, names=n, **FRAUD),
    roc.explore_pairs: lambda f, d, _: f(d.word, d.score, **FRAUD),
    roc.explore_separation: lambda f, d, _: f(d.score),
    margins.explore_boundary: lambda f, d, n: f(d.word, d.score, names=n, **FRAUD),
    margins.explore_confidence: lambda f, d, _: f(d.word, d.p, **FRAUD),
    multilabel.explore_averages: lambda f, d, n: f(d.few_tags, d.few_tagged, names=n),
    multilabel.explore_rare_label: lambda f, d, n: f(d.tags, d.tagged, names=n),
    label_thresholds.explore_label_thresholds: lambda f, d, n: f(d.tags, d.chances, names=n),
    agreement.explore_weights: lambda f, d, _: f(d.grade, d.mark),
    agreement.explore_cut_point: lambda f, d, _: f(d.grade, d.estimate, [1.5, 2.5]),
    decisions.explore_rarity: lambda f, d, _: f(d.word, d.score, **FRAUD),
    decisions.explore_costs: lambda f, d, _: f(d.word, d.p, 2500, 40_000, **FRAUD),
    calibration.explore_temperature: lambda f, d, _: f(d.word, d.p, **FRAUD),
    coverage.explore_coverage: lambda f, d, _: f(seed=1),
    luck.explore_test_size: lambda f, d, _: f(d.word, d.score, **FRAUD),
    luck.explore_bootstrap: lambda f, d, _: f(d.word, d.score, **FRAUD),
    luck.explore_tries: lambda f, d, n: f(d.y, d.fit, n[0]),
    splits.explore_splits: lambda f, d, _: f(
        KNeighborsClassifier(1), d.few_x, d.few_flags, d.few_groups
    ),
    selection.explore_selection: lambda f, d, _: f(d.inputs, d.word, 2, **FRAUD),
    sampling.explore_sampling: lambda f, d, _: f(d.word, d.call, **FRAUD),
    slices.explore_slices: lambda f, _, n: f(two(n, SLICES, two(n, *SLICES.values())), n[0], 0.5),
    slices.explore_mix: lambda f, _, n: f(two(n, (0, 0.3), (1, 0.9)), 0.123, n),
    plot_estimates: lambda f, _, n: f(two(n, *SLICES.values()), n[1], 1e4),
    plot_folds: lambda f, d, n: f({n[0]: d.y, n[1]: [0]}, n[0], 0),
    retrieval.explore_rank: lambda f, d, _: f(d.few_grades, [3, 1, 1, 2], k=2),
    retrieval.explore_cutoff: lambda f, d, n: f(
        {"q": {0, 2}}, two(n, {"q": dict(enumerate(d.score))}, {"q": [2, 1]})
    ),
    judging.explore_labels: lambda f, d, n: f(d.right, two(n, d.passed, d.right)),
    tuning.explore_settings: lambda f, d, n: f(d.inputs, d.inputs, n[0]),
    tuning.explore_repeats: lambda f, d, _: f(d.y, d.fit, 5),
    forecasts.explore_horizon: lambda f, d, n: f(
        d.y, two(n, *np.multiply.outer([[1, 2], [3, 4]], np.asarray(d.y)))
    ),
    forecasts.explore_runs: lambda f, d, _: f(np.resize(d.y, 60)),
    plot_days: lambda f, d, n: f(d.y, two(n, d.x, d.fit)),
    plot_ranking: lambda f, d, _: f(d.few_grades, [3, 1, 1, 2], k=1),
    plot_dcg: lambda f, d, _: f(d.few_grades, k=5),
    plot_verdicts: lambda f, d, _: f(d.right, d.passed),
    plot_reported: lambda f, d, n: f(two(n, (d.right, d.passed), (d.passed, d.passed))),
    plot_pass_at_k: lambda f, d, n: f(5, two(n, d.grade, d.grade)),
    plot_three_outputs: lambda f, d, _: f(d.score, d.p),
    plot_likelihood: lambda f, d, _: f(d.word, **FRAUD),
    plot_cost_and_metric: lambda f, d, n: f(d.x, d.y, d.p, names=n),
    plot_nesting: lambda f, d, _: f(d.y, d.fit),
    plot_bills: lambda f, d, n: f(d.y, two(n, d.x, d.fit)),
    plot_r2: lambda f, d, n: f(d.x, d.y, two(n, d.x, d.fit), names=n),
    plot_pinball: lambda f, d, n: f(d.y, 0.9, name=n[0]),
    plot_worst_residual: lambda f, d, _: f(d.y, d.fit),
    plot_outcomes: lambda f, d, n: f(d.word, d.call, names=n, **FRAUD),
    plot_fractions: lambda f, d, _: f(d.word, d.call, **FRAUD),
    plot_confusion: lambda f, d, _: f(d.word, d.call),
    plot_means: lambda f, d, n: f(d.word, two(n, d.call, d.word), **FRAUD),
    plot_scores: lambda f, d, n: f(d.word, d.score, 0, names=n, **FRAUD),
    plot_roc: lambda f, d, n: f(d.word, two(n, d.score, d.p), label_thresholds=True, **FRAUD),
    plot_one_vs_rest: lambda f, d, n: f(d.grade, d.votes, [*n, "third"]),
    plot_margins: lambda f, d, n: f(d.word, d.score, names=n, **FRAUD),
    plot_who_pays: lambda f, d, n: f(d.word, two(n, d.p, d.p), **FRAUD),
    plot_tags: lambda f, d, n: f(d.few_tags, two(n, d.few_tagged, d.few_tags), names=n),
    plot_averages: lambda f, d, _: f(d.few_tags, d.few_tagged),
    plot_grades: lambda f, d, n: f(two(n, (d.grade, d.mark), (d.mark, d.grade)), raters=n),
    plot_average_precision: lambda f, d, n: f(d.word, two(n, d.score, d.p), **FRAUD),
    plot_forecasts: lambda f, d, n: f(d.word, d.p, names=n, **FRAUD),
    plot_reliability: lambda f, d, n: f(d.word, two(n, d.p, d.p), **FRAUD),
    plot_coverage: lambda f, d, n: f({n[0]: intervals_round(d.p)}, 0.5, n[1]),
    plot_pairing: lambda f, d, n: f(d.y, d.fit, n[0]),
}
TAKE_NO_DATA = {
    base_rates.explore_base_rates,
    calibration.explore_coin,
    confusion.explore_prevalence,
    judging.explore_judge,
    margins.explore_margin,
    means.explore_round_trip,
    plot_choice_of_metric,
    plot_nested_folds,
    plot_rolling_origin,
    plot_two_losses,
}


def draw(function, columns, names=NAMES):
    return CALLS[function](function, SimpleNamespace(**columns), names)


def columns_of(function):
    """The names of the columns that a function is given."""
    used = set()

    class Noting:
        def __getattr__(self, name):
            used.add(name)
            return [1.0]

    CALLS[function](lambda *_, **__: None, Noting(), NAMES)
    return sorted(used)
