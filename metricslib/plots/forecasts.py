"""A series day by day, with forecasts of it."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from metricslib import mean_absolute_error
from metricslib.locale import joined, tr
from metricslib.metrics.helpers import as_count, as_floats
from metricslib.numerals import amount
from metricslib.plots import dress, style
from metricslib.plots.inputs import as_named, as_points
from metricslib.plots.layout import either, one_panel
from metricslib.plots.parts import padded, series
from metricslib.plots.picture import Picture, responsive
from metricslib.plots.text import short_names

MOST_FORECASTS = 3
TRUTH: dict[str, Any] = {"color": style.RULE, "lw": 5, "marker": "o", "ms": 6, "mew": 0}
TRUTH |= {"mfc": style.INK, "solid_joinstyle": "round"}


def draw_days(
    ax: Axes, y: np.ndarray, forecasts: Mapping[str, Any], unit: str, last: int
) -> list[Line2D]:
    """Draw the `last` days of `y`, and return a line over them for each forecast to fill."""
    days = np.arange(1, len(y) + 1)[-as_count(last, "last", 1, 10**4) :]
    shown = [np.asarray(each)[..., days - 1].ravel() for each in (y, *forecasts.values())]
    ax.plot(days, shown[0], label=tr("what happened"), **TRUTH)
    ax.set(xlim=padded(days, 0.02, 0.02), ylim=padded(np.concatenate(shown)))
    dress.scales(ax, tr("test day"), unit)
    return [
        ax.plot(days, shown[0], **series(i), lw=2, label=name)[0]
        for i, name in enumerate(short_names(forecasts, 20))
    ]


@responsive
def plot_forecasts(
    y: ArrayLike, forecasts: Mapping[Any, ArrayLike], unit: str = "", *, last: int = 35
) -> Picture:
    """What happened on the `last` days, and up to three named forecasts of it."""
    given = as_named(forecasts, MOST_FORECASTS, name="forecasts")
    named = {name: as_points(y, each, ("y", repr(name)))[1] for name, each in given.items()}
    y = as_floats(y, "y")
    figure, ax = one_panel(either(3.6, 4))
    for line, forecast in zip(draw_days(ax, y, named, unit, last), named.values(), strict=True):
        line.set_ydata(forecast[-last:])
    dress.legend(ax, loc="lower left", bbox_to_anchor=(0, 1), ncols=either(2, 1), borderaxespad=0.2)
    errors = [
        tr("{name} has an MAE of {mae}.", name=name, mae=amount(mean_absolute_error(y, forecast)))
        for name, forecast in named.items()
    ]
    return Picture(figure, joined([tr("Forecasts of {n} days, as lines.", n=len(y)), *errors]))
