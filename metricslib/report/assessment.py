"""What each task hands back: its models measured, and what it has to say and show."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from metricslib.course import LESSONS
from metricslib.metrics.interval import Interval, Resampled
from metricslib.metrics.resampling import Draws

from .recipes import Recipe

CONFIDENCE = 0.95
RESAMPLES = 1000


class Finding(NamedTuple):
    title: str
    detail: str
    lesson_id: str
    warning: bool = True

    @property
    def lesson(self) -> int:
        return LESSONS[self.lesson_id].number


class Measured:
    """A model's metrics, by their keys in `METRICS`. A constant has some that are `fixed`."""

    def __init__(
        self, name: str, holds: str, recipes: list[Recipe], draws: Draws, **fixed: float
    ) -> None:
        self.name, self.holds = name, holds
        self.recipes: dict[str, Recipe] = {}
        self.measures: dict[str, Resampled] = {}
        for recipe in recipes:
            measures = {k: v() for k, v in recipe(draws, slice(None)).items() if k not in fixed}
            self.measures |= measures
            self.recipes |= dict.fromkeys(measures, recipe)
        self.intervals = {key: one.interval(CONFIDENCE) for key, one in self.measures.items()}
        self.intervals |= {key: Interval(*[float(value)] * 3) for key, value in fixed.items()}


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
