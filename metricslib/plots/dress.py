"""The frames, ticks and legends of a panel. `settings` go to its `Axes.set`."""

import re
from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from metricslib.numerals import exact, tick
from metricslib.plots import style
from metricslib.plots.text import width


def blank(ax: Axes, **settings: Any) -> None:
    """No axes at all: a place for words."""
    ax.set(**settings)
    ax.set_axis_off()


def frameless(ax: Axes, **settings: Any) -> None:
    """No frame and no tick marks, but the ticks' labels stay."""
    ax.set(**settings)
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)


def bare(ax: Axes, **settings: Any) -> None:
    """No frame and no ticks, but the axes' labels stay."""
    frameless(ax, xticks=[], yticks=[], **settings)


def lanes(ax: Axes, heights: Any = (), names: Iterable[str] = (), **look: Any) -> None:
    """In place of a y axis, only a name at each of some heights."""
    ax.set_yticks(heights, list(names), **look)
    ax.tick_params(axis="y", length=0)
    ax.spines["left"].set_visible(False)


def scales(ax: Axes, xlabel: str = "", ylabel: str = "", **settings: Any) -> None:
    """Label both axes, and give them a few round ticks."""
    ax.set(xlabel=xlabel, ylabel=ylabel, **settings)
    ax.xaxis.set_major_locator(_RoomyTicks(ax))
    ax.locator_params(nbins=5, steps=[1, 2, 5, 10])
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_formatter(tick)


def log_scale(ax: Axes, ticks: Any, shown_as: Any = exact, **settings: Any) -> None:
    """A logarithmic x axis with only these ticks."""
    ax.set(xscale="log", **settings)
    ax.set_xticks(ticks, map(shown_as, ticks))
    ax.minorticks_off()


def rate_ticks(*axes: Axis, quarters: bool = False) -> None:
    labels = ["0", "", "0.5", "", "1"] if quarters else ["0", "0.5", "1"]
    for axis in axes:
        axis.set_ticks(np.linspace(0, 1, len(labels)), labels)


def unit_square(ax: Axes, xlabel: str, ylabel: str, *, diagonal: bool = False) -> None:
    """Axes for one rate against another."""
    limits = -0.02, 1.02
    frameless(ax, xlim=limits, ylim=limits, xlabel=xlabel, ylabel=ylabel, aspect="equal")
    rate_ticks(ax.xaxis, ax.yaxis, quarters=True)
    ax.grid(color="#e3e7ec")
    if diagonal:
        ax.plot([0, 1], [0, 1], **style.REFERENCE)


def legend(ax: Axes, **options: Any) -> None:
    """A legend of all labelled lines. Left to itself, matplotlib skips labels that start with _."""
    lines = [line for line in ax.lines if not re.fullmatch(r"_child\d+", str(line.get_label()))]
    places = [str(place) for place in range(len(lines))]
    for text in ax.legend(lines, places, **{"handlelength": 1.8, **options}).get_texts():
        text.set_text(lines[int(text.get_text())].get_label())


def heading(figure: Figure, text: str) -> None:
    """A title for several panels, set like the title of one."""
    figure.suptitle(text, x=0.015, ha="left", size=style.NORMAL + 1, weight="bold")


class _RoomyTicks(MaxNLocator):
    """Round ticks along x, of which some are left out if their numbers are too long to fit."""

    def __init__(self, ax: Axes) -> None:
        super().__init__()
        self._ax = ax

    def tick_values(self, vmin: float, vmax: float) -> Any:
        ticks = np.asarray(super().tick_values(vmin, vmax))
        points = self._ax.bbox.width * 72 / self._ax.figure.dpi
        apart = points * abs((ticks[1] - ticks[0]) / (vmax - vmin))
        needed = max(width(exact(at), style.SMALL) for at in ticks) + 5
        return ticks[1 :: int(np.ceil(needed / apart))] if needed > apart else ticks
