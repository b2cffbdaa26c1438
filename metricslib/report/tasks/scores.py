"""A pass or a number for each row and system, with no truth to set it against."""

from typing import Any

import numpy as np

from metricslib import Interval
from metricslib.locale import refusal, tr
from metricslib.metrics.helpers import Array, Sample

from ..assessment import Assessment, Measured, Way
from ..classes import classes_of, rarest_class
from ..inputs import Column, Inputs
from ..options import Options
from ..wording import names, quoted
from .regression import quantities
from .shared import each, positive_place


def assess(inputs: Inputs, options: Options, sample: Sample) -> Assessment:
    key = "mean_loss" if "loss" in (options.metric or "").casefold() else "mean"
    found = Assessment(Measured("baseline", "", {}, sample), lambda _: [])
    for model in each(inputs):
        values, holds, found.positive = _scores(model, inputs, options)
        found.models.append(own := Measured(model.name, holds, {key: Way(None, values)}, sample))
        passes = bool(np.isin(values, (0, 1)).all())
        found.directed &= passes or options.metric is not None
        if not (passes or np.ptp(values)):  # Nothing shows how far off another row could be.
            own.intervals[key] = Interval(*[float(values[0])] * 3)
    if not found.directed:
        found.notes.append(
            tr("To name a winner, choose the metric: mean if higher is good, or else mean_loss.")
        )
    return found


def _scores(model: Column, inputs: Inputs, options: Options) -> tuple[Array, str, Any]:
    if model.is_matrix or (model.is_numbers and options.positive is None):
        values = quantities(model)
        passes = np.isin(values, (0, 1)).all()
        return values, tr("passes, as 1 and 0") if passes else tr("a score for each row"), None
    marked = [one for one in inputs.models if options.positive is not None or not one.is_numbers]
    classes = classes_of(marked, options.labels)
    if len(classes) > 2 and not classes.declared:
        raise refusal(
            "With no truth, each cell must be a number, or one of two marks, as pass and fail "
            "are. There are {labels}. {rarest}",
            labels=names(classes.labels),
            rarest=rarest_class(marked, classes),
        )
    label = classes.labels[place := positive_place(classes, options.positive)]
    passed = classes.encode(model) == place
    return passed.astype(float), tr("passes, as {label}", label=quoted(label)), label
