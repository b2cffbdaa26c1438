"""What each task hands back: its models measured, and what it has to say and show."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import metricslib as ml
from metricslib.course import LESSONS
from metricslib.metrics.helpers import Estimate, Sample

CONFIDENCE = 0.95
FEW_BUNDLES = 200  # For very many classes, and in large slices.

_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "qwk": ml.quadratic_weighted_kappa,
    "rmse": ml.root_mean_squared_error,
    "mae": ml.mean_absolute_error,
    "mape": ml.mean_absolute_percentage_error,
    "r2": ml.r2_score,
    "roc_auc": ml.roc_auc_score,
    "average_precision": ml.average_precision_score,
    "accuracy": ml.accuracy_score,
    "balanced_accuracy": ml.balanced_accuracy_score,
    "precision": ml.precision_score,
    "recall": ml.recall_score,
    "f1": ml.f1_score,
    "f1_macro": ml.f1_score,
    "mcc": ml.matthews_corrcoef,
    "log_loss": ml.log_loss,
    "brier": ml.brier_score_loss,
}


class Finding(NamedTuple):
    title: str
    detail: str
    lesson_id: str
    warning: bool = True

    @property
    def lesson(self) -> int | None:
        return LESSONS[self.lesson_id].number


class Way:
    """How to measure a model: by a metric of some columns or, with none, by the mean of one."""

    def __init__(self, metric: Callable[..., Any] | None, *columns: Any, **options: Any) -> None:
        self._metric, self._columns, self._options = metric, columns, options

    def on(self, sample: Sample, rows: Any = None) -> Estimate:
        columns = self._columns if rows is None else [column[rows] for column in self._columns]
        if self._metric is None:
            return sample.mean(*columns)
        return sample.measure(self._metric, *columns, **self._options)


def ways(y: Any, predicted: Any, *keys: str, **options: Any) -> dict[str, Way]:
    return {key: Way(_FUNCTIONS[key], y, predicted, **options) for key in keys}


class Measured:
    """A model's metrics, by their keys in `METRICS`. A constant's `fixed` ones have no luck."""

    def __init__(
        self,
        name: str,
        holds: str,
        how: dict[str, Way],
        sample: Sample,
        fixed: Collection[str] = (),
    ) -> None:
        self.name, self.holds, self.ways = name, holds, how
        self.measures = {key: way.on(sample) for key, way in how.items()}
        exact = {key: round(float(self.measures.pop(key).estimate), 12) + 0.0 for key in fixed}
        self.intervals = {key: one.interval(CONFIDENCE) for key, one in self.measures.items()}
        self.intervals |= {key: ml.Interval(value, value, value) for key, value in exact.items()}


@dataclass
class Assessment:
    baseline: Measured
    # Given the module `figures`, which is slow to load and which a text report never needs.
    draw: Callable[[Any], list[Any]]
    models: list[Measured] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    classes: list[Any] | None = None
    positive: Any = None
    directed: bool = True
