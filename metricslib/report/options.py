"""What the user may settle, and how the report asks for it instead of guessing."""

import csv
import math
import re
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from metricslib.locale import ENGLISH, joined, language, later, now, refusal, tr, trc
from metricslib.metrics.helpers import as_count

from .catalogue import METRICS
from .wording import listing, quoted, shown

TASKS: dict[str, str] = {
    later("regression", "task"): later("Regression", "task"),
    later("binary", "task"): later("Binary classification", "task"),
    later("multiclass", "task"): later("Multiclass classification", "task"),
    later("ordinal", "task"): later("Ordinal grades", "task"),
    later("multilabel", "task"): later("Multilabel classification", "task"),
    later("scores", "task"): later("Scores with no truth column", "task"),
}
# What the form calls each option that the report may ask for.
FIELDS = {
    "task": later("Task", "form"),
    "metric": later("Metric", "form"),
    "positive": later("Positive", "form"),
    "labels": later("Labels", "form"),
    "threshold": later("Threshold", "form"),
    "group": later("Group", "form"),
    "by": later("Slice by", "form"),
    "weight": later("Weight", "form"),
    "independent": later("The rows are independent"),
    "as_is": later("Take odd values as they are"),
    "join": later("Join on", "form"),
    "header_row": later("Header row", "form"),
    "sheet": later("Sheet", "form"),
    "decimal": later("Decimal", "form"),
    "encoding": later("Encoding", "form"),
}
_SWITCHES = ("independent", "as_is")
_FULL_WIDTH = str.maketrans("．，＝－−", ".,=--")
Threshold = float | Mapping[str, float] | None


@dataclass
class Options:
    task: str | None = None
    metric: str | None = None
    positive: Any = None
    labels: Sequence[Any] | None = None
    threshold: Threshold = None
    independent: bool = False
    as_is: bool = False
    seed: int = 0

    def __post_init__(self) -> None:
        task, given, labels = self.task, self.threshold, self.labels
        if task not in (None, *TASKS):
            raise OptionNeeded(tr("There is no task {task}.", task=quoted(task)), "task", *TASKS)
        for one in given.values() if isinstance(given, Mapping) else [given]:
            if one is not None and not (isinstance(one, Real) and math.isfinite(one)):
                raise refusal("A threshold must be a finite number, not {one}.", one=repr(one))
        if labels is not None and (np.ndim(labels) != 1 or not len(labels)):
            raise refusal("The labels must be a list of the classes.")
        self.labels = None if labels is None else list(labels)
        self.seed = as_count(self.seed, "seed", 0, 2**63)

    def threshold_of(self, model: str, default: float | None = None) -> Any:
        given = self.threshold.get(model) if isinstance(self.threshold, Mapping) else self.threshold
        return default if given is None else given


def split_labels(text: str) -> list[str]:
    """
    >>> split_labels('low, mid,"high, very"')
    ['low', 'mid', 'high, very']
    """
    sign = next((sign for sign in ",、，;" if sign in text), ",")
    cells = next(csv.reader([" ".join(text.splitlines())], delimiter=sign, skipinitialspace=True))
    return [cell.strip() for cell in cells if cell.strip()]


def split_thresholds(text: str) -> Threshold:
    """
    >>> split_thresholds("0,3"), split_thresholds("forest=0.3, svm=-1"), split_thresholds("")
    (0.3, {'forest': 0.3, 'svm': -1.0}, None)
    """
    parts = re.split(r"、|,(?=[^,]*=)", text.translate(_FULL_WIDTH))
    pairs = [part.rpartition("=") for part in parts if part.strip()]
    try:
        found = {name.strip(): float(value.replace(",", ".")) for name, _, value in pairs}
    except ValueError:
        found = {}
    if pairs and (not found or ("" in found and len(pairs) > 1)):
        raise refusal("Give one threshold, or one for each model, as in forest=0.3,svm=0.")
    return found.get("", found or None)


class OptionNeeded(ValueError):
    """The input can be read in more than one way. Each interface words the request in its own.

    An answer is a value for `option` or, as a keyword, True for a switch that settles it too.
    """

    def __init__(self, cause: str, option: str, *choices: Any, **switches: bool) -> None:
        self.cause, self.option, self.choices = cause, option, choices
        self.answers = [*((option, one) for one in choices or [None]), *switches.items()]
        calls = [f"{name}={'' if value is None else repr(value)}" for name, value in self.answers]
        super().__init__(self._passing(calls))

    def for_command(self) -> str:
        flags = [
            f"--{name.replace('_', '-')}"
            + ("" if value is None or name in _SWITCHES else f" {shlex.quote(_typed(value))}")
            for name, value in self.answers
        ]
        return self._passing(flags)

    def _passing(self, ways: list[str]) -> str:
        if self.option == "task" and language() != ENGLISH:
            ways = [
                tr("{option} ({meaning})", option=way, meaning=task_name(task))
                for way, task in zip(ways, self.choices, strict=True)
            ]
        return joined([self.cause, tr("Pass {options}.", options=listing(ways, either=True))])

    def for_form(self) -> str:
        field = now(FIELDS[self.option])
        if self.option in _SWITCHES:
            return joined([self.cause, tr("Tick “{box}”.", box=field)])
        offered = {"task": task_name, "metric": lambda key: METRICS[key].title}
        choices = map(offered.get(self.option, _typed), self.choices)
        values = listing([trc("form", "“{choice}”", choice=one) for one in choices], either=True)
        ask = later("Set {field} to {values}.") if values else later("Fill in {field}.")
        boxes = (now(FIELDS[name]) for name, _ in self.answers if name in _SWITCHES)
        ticks = (tr("Or tick “{box}”.", box=box) for box in boxes)
        return joined([self.cause, now(ask, field=field, values=values), *ticks])


def task_name(task: str) -> str:
    return now(next(one for one in TASKS if one == task))


def _typed(value: Any) -> str:
    if isinstance(value, dict):
        value = [f"{name}={one}" for name, one in value.items()]
    return ",".join(map(shown, value)) if isinstance(value, list) else shown(value)
