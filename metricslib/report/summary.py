"""All that a report has found, as plain values."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from metricslib import Interval

from .assessment import Finding
from .comparison import Comparison
from .slices import Slice


class Scores(NamedTuple):
    holds: str
    metrics: dict[str, Interval]


@dataclass(repr=False, eq=False, kw_only=True)
class Summary:
    task: str
    rows: int
    truth: str | None
    classes: list[Any] | None
    positive: Any
    metric: str  # The one that leads.
    verdict: str
    judged: bool  # Whether there are enough rows and groups to name a winner.
    roles: dict[str, str]  # The columns given as group, by and weight.
    groups: int | None
    resamples: int
    runs: bool  # Whether the groups are runs of consecutive dates.
    folds: bool  # Whether the rows are folds of a cross-validation.
    models: dict[str, Scores]
    baseline: Scores
    comparisons: list[Comparison]
    slices: list[Slice]
    findings: list[Finding]
    notes: list[str]
    source: str | None = None
