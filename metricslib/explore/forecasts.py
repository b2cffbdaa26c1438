"""Explorers of forecasts: how far ahead they look, and how their errors hang together."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from metricslib import mean_interval
from metricslib.explore import Choice, Drag, Explorer, Slider, responsive
from metricslib.locale import joined, later, now, tr
from metricslib.metrics.helpers import as_floats
from metricslib.numerals import decimals, number, numbers
from metricslib.plots import draw, dress, style
from metricslib.plots.forecasts import MOST_FORECASTS, draw_days
from metricslib.plots.inputs import as_named, as_points, must_vary
from metricslib.plots.layout import either, side_by_side
from metricslib.plots.parts import padded, series
from metricslib.plots.text import names_within, width, wrapped

DAYS_SHOWN = 35
FEWEST_RUNS, MOST_LENGTHS, SHUFFLES = 13, 30, 9
ORDERS = later("in order"), later("shuffled", "days")


@responsive
def explore_horizon(y: ArrayLike, forecasts: Mapping[Any, ArrayLike], unit: str = "") -> Explorer:
    """Forecast the same days from further and further back.

    Each named table has a row for each horizon, from 1 up, and a column for each day of `y`.
    """
    y = as_floats(y, "y")
    named = {
        name: [as_points(y, row, ("y", repr(name)))[1] for row in np.atleast_2d(table)]
        for name, table in as_named(forecasts, MOST_FORECASTS, name="forecasts").items()
    }
    if len(set(map(len, named.values()))) > 1:
        raise ValueError("forecasts differ in their number of rows; pass the same horizons of each")
    errors = np.abs(np.array([*named.values()]) - y).mean(axis=2)
    horizons = np.arange(1, errors.shape[1] + 1)

    figure, (left, right) = side_by_side(2, 4.1, 6.6, widths=(1.5, 1))
    lines = draw_days(left, y, named, unit, DAYS_SHOWN)
    left.set_title(tr("The last days, and their forecasts"))
    left.set_ylim(padded(left.get_ylim(), 0.1, 0))
    left.legend(handles=left.lines[:1], loc="lower left", borderaxespad=0)
    right.set(title=tr("MAE on all {n} days", n=len(y)), xlim=(0, horizons[-1] + 1))
    dress.scales(right, tr("horizon, in days"), unit, ylim=padded([0, errors.max()], 0))
    dots, texts = [], []
    for i, curve in enumerate(errors):
        look, row = series(i), either(0.1, 0.13) * (len(errors) - i) - 0.02
        right.plot(horizons, curve, **look)
        dots.append(draw.dot(right, mfc=look["color"], ms=16 - 5 * i, mew=1))
        texts.append(draw.key(right, (0.3, 0.39), row, "panel", look))

    def update(horizon: int) -> str:
        maes, told = numbers(errors[:, horizon - 1], decimals(errors.max(), 2)), []
        # The names have the room that the numbers leave before the figure's edge.
        room = figure.bbox.x1 - texts[0].get_transform().transform(texts[0].get_position())[0]
        names = names_within(named, room - width("  \n".join([*maes, ""]), bold=True), 20)
        for i, (name, table) in enumerate(named.items()):
            lines[i].set_ydata(table[horizon - 1][-DAYS_SHOWN:])
            dots[i].set_data([horizon], [errors[i, horizon - 1]])
            texts[i].set_text(f"{maes[i]}  {names[i]}")
            told.append(tr("{name} has an MAE of {mae}.", name=name, mae=maes[i]))
        return joined([tr("The horizon is {horizon}.", horizon=horizon), *told])

    slider = Slider(tr("horizon"), horizons, 1)
    return Explorer(figure, [lines, dots, texts], update, slider, drag=[Drag(right, slider)])


@responsive
def explore_runs(errors: ArrayLike, unit: str = "") -> Explorer:
    """Group daily errors into longer and longer runs, and watch the interval of their mean."""
    errors = must_vary(as_floats(errors, "errors"), "errors")
    if len(errors) < 2 * FEWEST_RUNS:
        raise ValueError(f"errors has {len(errors)} days; pass at least {2 * FEWEST_RUNS}")
    days, longest = np.arange(len(errors)), len(errors) // FEWEST_RUNS
    lengths = np.unique(np.linspace(1, longest, MOST_LENGTHS).round().astype(int))

    def widths_of(values: np.ndarray) -> list[float]:
        return [np.ptp(mean_interval(values, groups=days // length)) for length in lengths]

    # One shuffle may clump by luck, so the middle one of several is shown.
    shuffles = [np.random.default_rng(seed).permutation(errors) for seed in range(SHUFFLES)]
    shuffled = sorted(shuffles, key=lambda values: sum(widths_of(values)))[SHUFFLES // 2]
    orders = dict(zip(ORDERS, (errors, shuffled), strict=True))
    widths = {order: widths_of(values) for order, values in orders.items()}

    figure, (left, right) = side_by_side(2, 4.1, 6.4, widths=(1.5, 1))
    left.set(title=tr("Each day's error, and each run's mean"), ylim=padded([0, *errors], 0))
    left.set_xlim(0, len(days))
    dress.scales(left, tr("day"), unit)
    edges = np.arange(len(days) + 1)
    bars = {
        order: left.stairs(values, edges, fill=True, color=style.RULE, lw=0)
        for order, values in orders.items()
    }
    (means,) = left.plot([], [], lw=3.5, solid_capstyle="butt")
    right.set(title=tr("Width of the interval"), xlim=padded(lengths))
    right.set_ylim(padded([0, np.max([*widths.values()])], 0, 0.2))
    dress.scales(right, tr("days in a run"), unit)
    for i, order in enumerate(ORDERS):
        right.plot(lengths, widths[order], **series(i), label=now(order))
    dress.legend(right, loc="lower right")
    dot = draw.dot(right)
    ends = draw.bold(right, 0.04, 0.98, on="panel", va="top")

    def update(length: int, order: str) -> str:
        values, starts = orders[order], days[::length]
        for each, bar in bars.items():
            bar.set_visible(each == order)
        spans = [(start, min(start + length, len(days)), np.nan) for start in starts]
        heights = [values[start : start + length].mean() for start in starts]
        means.set(data=(np.ravel(spans), np.repeat(heights, 3)))
        means.set_color(style.SERIES[ORDERS.index(order)])
        interval = mean_interval(values, groups=days // length)
        dot.set_data([length], [np.ptp(interval)])
        mean, low, high = (number(end, decimals(np.ptp(interval), 2)) for end in interval)
        told = tr("mean {mean}, from {low} to {high}", mean=mean, low=low, high=high)
        ends.set_text(wrapped(told, right.bbox.width, bold=True))
        return tr("The errors, in {runs} runs: {ends}.", runs=len(starts), ends=told)

    slider = Slider(tr("days in a run"), lengths, 1)
    controls = slider, Choice(tr("the days are"), ORDERS)
    return Explorer(figure, [bars, means, dot, ends], update, *controls, drag=[Drag(right, slider)])
