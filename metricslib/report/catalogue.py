"""The metrics that a report can show, and which of them leads unless the user chooses."""

import math
from typing import Any, NamedTuple

from metricslib.locale import later, now
from metricslib.numerals import decimals, numbers


class Metric(NamedTuple):
    name: str  # As it is written inside a sentence.
    meaning: str
    lesson: str
    undefined_when: str = ""
    lower_is_better: bool = False
    has_units: bool = False

    @property
    def in_sentence(self) -> str:
        return now(self.name)

    @property
    def title(self) -> str:
        return self.in_sentence[0].upper() + self.in_sentence[1:]

    @property
    def sign(self) -> int:
        return -1 if self.lower_is_better else 1

    def digits(self, size: float) -> int:
        """The decimals that suit values of about this size."""
        size = abs(size) if self.has_units and 0 < abs(size) < math.inf else 1
        return 0 if 1e4 <= size < 1e12 else decimals(size, 4 + (size >= 1))

    def written(self, *values: float) -> list[str]:
        """For one sentence, in which the first value sets the decimals."""
        return numbers(values, self.digits(values[0]))


_ERRORS, _CALLS, _TAGS = "regression_errors", "confusion_matrix", "multilabel_f1"
_ONE_CLASS = later("the truth has only one class")
_NO_POSITIVES, _NO_TAGS = later("the truth has no positives"), later("no row has a tag")
_AVERAGE = later("the average of the rows")
_LOSS: dict[str, Any] = {"lower_is_better": True}
_ERROR: dict[str, Any] = _LOSS | {"has_units": True}

METRICS = {
    "qwk": Metric(
        "QWK", later("agreement beyond chance, by distance"), "quadratic_weighted_kappa", _ONE_CLASS
    ),
    "rmse": Metric("RMSE", later("error, with large misses weighing most"), _ERRORS, **_ERROR),
    "mae": Metric("MAE", later("average size of the error"), _ERRORS, **_ERROR),
    "mape": Metric("MAPE", later("average error, as a share of the truth"), _ERRORS, **_LOSS),
    "r2": Metric(
        "R²", later("share of the variance explained"), _ERRORS, later("the truth is constant")
    ),
    "roc_auc": Metric(
        "AUC", later("positive-negative pairs in the right order"), "roc_auc", _ONE_CLASS
    ),
    "average_precision": Metric(
        later("average precision"),
        later("precision, over all thresholds"),
        "thresholds_and_costs",
        _NO_POSITIVES,
    ),
    "accuracy": Metric(later("accuracy"), later("rows predicted rightly"), _CALLS),
    "balanced_accuracy": Metric(
        later("balanced accuracy"), later("mean recall of classes"), _CALLS, _ONE_CLASS
    ),
    "precision": Metric(
        later("precision"),
        later("positive calls that are right"),
        _CALLS,
        later("no row is predicted positive"),
    ),
    "recall": Metric(later("recall"), later("positives that are found"), _CALLS, _NO_POSITIVES),
    "f1": Metric(
        "F1", later("harmonic mean of precision and recall"), "harmonic_mean", _NO_POSITIVES
    ),
    "f1_micro": Metric(later("micro F1"), later("all tags pooled"), _TAGS, _NO_TAGS),
    "f1_macro": Metric(
        later("macro F1"), later("mean F1, with rare and common alike"), _TAGS, _NO_TAGS
    ),
    "f1_samples": Metric(later("samples F1"), later("mean F1 of the rows"), _TAGS),
    "f1_samples_empty_0": Metric(
        later("samples F1 (empty = 0)"), later("a rightly empty row scores 0"), _TAGS
    ),
    "f1_samples_empty_1": Metric(
        later("samples F1 (empty = 1)"), later("a rightly empty row scores 1"), _TAGS
    ),
    "precision_micro": Metric(
        later("micro precision"),
        later("predicted tags that are right"),
        _TAGS,
        later("no tag is predicted"),
    ),
    "recall_micro": Metric(
        later("micro recall"), later("true tags that are found"), _TAGS, _NO_TAGS
    ),
    "exact_match": Metric(later("exact match"), later("rows with every tag right"), _TAGS),
    "mcc": Metric("MCC", later("correlation of truth and prediction"), _CALLS),
    "log_loss": Metric(
        later("log loss"), later("punishes being sure and wrong"), "classification_losses", **_LOSS
    ),
    "brier": Metric(
        later("Brier score"), later("squared error of the probabilities"), "calibration", **_LOSS
    ),
    "mean": Metric(later("mean score"), _AVERAGE, "is_the_gain_real", has_units=True),
    "mean_loss": Metric(later("mean loss"), _AVERAGE, "is_the_gain_real", **_ERROR),
}
# The first that every model has. Balanced accuracy is the AUC of hard labels.
LEADS = {
    "regression": ["rmse"],
    "binary": ["roc_auc", "balanced_accuracy", "accuracy"],
    "multiclass": ["accuracy"],
    "ordinal": ["qwk", "accuracy"],
    "multilabel": ["f1_micro"],
    "scores": ["mean", "mean_loss"],
}
ON_REQUEST = {"regression": ["mape"], "scores": ["mean_loss"]}
