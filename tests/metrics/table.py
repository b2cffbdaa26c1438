"""Every metric, with what is true of it. The generic tests are all driven from here."""

from dataclasses import dataclass, field

import numpy as np
import pytest

import metricslib as ml


@dataclass
class Metric:
    name: str
    takes: str  # "numbers", "labels", "scores" or "probabilities"
    gives: str = "number"  # or "rows" (one loss per example), "table" or "curve"
    perfect: float | None = None
    low: float = -np.inf
    high: float = np.inf
    symmetric: bool = False
    positive: bool = False  # It singles out one class, so it takes pos_label.
    rank_only: bool = False
    mean_of: str | None = None
    options: dict = field(default_factory=dict)

    def __call__(self, *data, **options):
        return getattr(ml, self.name)(*data, **self.options | options)


ERROR = {"perfect": 0, "low": 0}
SHARE = {"perfect": 1, "low": 0, "high": 1}
AGREEMENT = {"perfect": 1, "low": -1, "high": 1}
RANKING = {"positive": True, "rank_only": True}

METRICS = [
    Metric("squared_error", "numbers", "rows", **ERROR, symmetric=True),
    Metric("absolute_error", "numbers", "rows", **ERROR, symmetric=True),
    Metric("huber_error", "numbers", "rows", **ERROR, symmetric=True),
    Metric("pinball_error", "numbers", "rows", **ERROR, options={"alpha": 0.8}),
    Metric("mean_squared_error", "numbers", **ERROR, symmetric=True, mean_of="squared_error"),
    Metric("root_mean_squared_error", "numbers", **ERROR, symmetric=True),
    Metric("mean_absolute_error", "numbers", **ERROR, symmetric=True, mean_of="absolute_error"),
    Metric("huber_loss", "numbers", **ERROR, symmetric=True, mean_of="huber_error"),
    Metric(
        "mean_pinball_loss", "numbers", **ERROR, mean_of="pinball_error", options={"alpha": 0.8}
    ),
    Metric("mean_absolute_percentage_error", "numbers", **ERROR),
    Metric(
        "mean_absolute_scaled_error",
        "numbers",
        **ERROR,
        symmetric=True,
        options={"y_train": [1, 3, 2]},
    ),
    Metric("r2_score", "numbers", perfect=1, high=1),
    Metric("confusion_matrix", "labels", "table", low=0),
    Metric("classification_report", "labels", "table", options={"digits": 10}),
    Metric("accuracy_score", "labels", **SHARE, symmetric=True),
    Metric("precision_score", "labels", **SHARE, positive=True),
    Metric("recall_score", "labels", **SHARE, positive=True),
    Metric("specificity_score", "labels", **SHARE, positive=True),
    Metric("f1_score", "labels", **SHARE, positive=True, symmetric=True),
    Metric("fbeta_score", "labels", **SHARE, positive=True, options={"beta": 2}),
    Metric("balanced_accuracy_score", "labels", **SHARE),
    Metric("matthews_corrcoef", "labels", **AGREEMENT, symmetric=True),
    Metric("cohen_kappa_score", "labels", **AGREEMENT, symmetric=True),
    Metric("quadratic_weighted_kappa", "labels", **AGREEMENT, symmetric=True),
    Metric("zero_one_losses", "labels", "rows", **ERROR, high=1, symmetric=True),
    Metric("zero_one_loss", "labels", **ERROR, high=1, symmetric=True, mean_of="zero_one_losses"),
    Metric("hinge_losses", "scores", "rows", **ERROR, positive=True),
    Metric("logistic_losses", "scores", "rows", **ERROR, positive=True),
    Metric("hinge_loss", "scores", **ERROR, positive=True, mean_of="hinge_losses"),
    Metric("logistic_loss", "scores", **ERROR, positive=True, mean_of="logistic_losses"),
    Metric("roc_curve", "scores", "curve", **RANKING),
    Metric("precision_recall_curve", "scores", "curve", **RANKING),
    Metric("roc_auc_score", "scores", **SHARE, **RANKING),
    Metric("gini_score", "scores", **AGREEMENT, **RANKING),
    Metric("average_precision_score", "scores", **SHARE, **RANKING),
    Metric("best_threshold", "scores", "curve", positive=True),
    Metric("log_losses", "probabilities", "rows", **ERROR, positive=True),
    Metric("brier_losses", "probabilities", "rows", **ERROR, high=1, positive=True),
    Metric("log_loss", "probabilities", **ERROR, positive=True, mean_of="log_losses"),
    Metric("brier_score_loss", "probabilities", **ERROR, positive=True, mean_of="brier_losses"),
    Metric("calibration_curve", "probabilities", "curve", low=0, high=1, positive=True),
    Metric("calibration_bins", "probabilities", "curve", low=0, positive=True),
]
# These do not take a truth and a prediction, and have tests of their own.
OTHER_FUNCTIONS = {
    "best_cut_points",
    "corrected_mean",
    "pass_at_k",
    "mean_average_precision",
    "mean_reciprocal_rank",
    "hit_rate_at_k",
    "ndcg_at_k",
    "precision_at_k",
    "recall_at_k",
    "harmonic_mean",
    "bootstrap_interval",
    "compare_models",
    "mean_interval",
    "compare_means",
    "compare_folds",
}

# One metric for each function that reads the input. The others share those.
READERS = {
    *("mean_squared_error", "f1_score", "cohen_kappa_score", "hinge_loss", "roc_curve"),
    *("roc_auc_score", "log_loss", "calibration_bins"),
}


def each_reader(condition=lambda metric: True):
    return each(lambda metric: metric.name in READERS and condition(metric))


def each(condition=lambda metric: True):
    chosen = [metric for metric in METRICS if condition(metric)]
    assert chosen
    return pytest.mark.parametrize("metric", chosen, ids=lambda metric: metric.name)


def sample(metric, n=24, seed=0):
    """Truth and an imperfect prediction, in values that even float16 holds exactly."""
    rng = np.random.default_rng(seed)
    if metric.takes == "numbers":
        return rng.integers(1, 100, n), rng.integers(1, 100, n)
    y = rng.permutation(np.arange(n) % 3 == 0).astype(int)
    if metric.takes == "labels":
        return y, rng.permutation(np.arange(n) % 2)
    return y, rng.integers(1, 16, n) / 16


def assert_same(got, expected):
    if isinstance(expected, str):
        assert got == expected
    elif isinstance(expected, tuple):
        for got_part, expected_part in zip(got, expected, strict=True):
            assert_same(got_part, expected_part)
    elif isinstance(expected, dict):
        assert list(got) == list(expected)
        assert_same(tuple(got.values()), tuple(expected.values()))
    else:
        assert np.shape(got) == np.shape(expected)
        np.testing.assert_allclose(got, expected, rtol=1e-9, atol=1e-12)
