"""Diagrams of which rows do which job, turn by turn."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from metricslib.locale import tr, trc
from metricslib.plots import draw, dress, style
from metricslib.plots.layout import one_panel, side_by_side
from metricslib.plots.picture import Picture, responsive

USED: dict[str, Any] = {"fc": style.tint(style.SLATE, 0.25), "lw": 0}
CHOOSING: dict[str, Any] = {"fc": style.tint(style.PURPLE, 0.4), "lw": 0}
SCORED: dict[str, Any] = {"fc": style.TEAL, "lw": 0}
HIDDEN: dict[str, Any] = {"fc": style.PAPER, "ec": style.RULE, "lw": 1}


@responsive
def plot_nested_folds() -> Picture:
    """Five outer folds, and the search that takes place within the first of them."""
    figure, (outer, inner) = side_by_side(2, 3.1, 5.4)
    _turns(outer, [[SCORED if i == turn else USED for i in range(5)] for turn in range(5)])
    _turns(inner, [[CHOOSING if i == turn else USED for i in range(5)] for turn in range(5)])
    outer.set_title(tr("Outer folds score the winner"))
    inner.set_title(tr("Inner folds choose it"))
    draw.frame(outer, 1, -0.44, 4, 0.88)
    draw.frame(inner, -0.06, -0.56, 5.12, 5.12)
    outer.set_xlabel(tr("all the rows"))
    inner.set_xlabel(tr("only the rows in the frame"))
    for turn, place in np.ndindex(5, 5):
        at = place + 0.5, turn
        if place == turn:
            outer.text(*at, trc("a fold's job", "score"), color=style.PAPER, **style.CENTRED)
            inner.text(*at, trc("a fold's job", "choose"), **style.CENTRED)
        else:
            draw.note(outer, *at, trc("a fold's job", "search"), **style.CENTRED)
            draw.note(inner, *at, trc("a fold's job", "fit"), **style.CENTRED)
    description = tr(
        "Each of five outer folds is held out in turn, to score the winner. The other rows "
        "are dealt into five inner folds, which choose it."
    )
    return Picture(figure, description)


@responsive
def plot_rolling_origin() -> Picture:
    """Five forecasts, each made a day later than the last, of the day three days ahead."""
    figure, ax = one_panel(3)
    origins = range(5, 10)
    _turns(ax, [[USED] * origin + [HIDDEN] * 2 + [SCORED] for origin in origins])
    ax.set(title=tr("Five forecasts, each at a horizon of 3 days"), xlabel=tr("day"))
    ax.set_xticks([day - 0.5 for day in range(1, 13)], map(str, range(1, 13)))
    for turn, origin in enumerate(origins):
        ax.plot([origin] * 2, [turn - 0.4, turn + 0.4], color=style.INK)
        draw.faint(ax, 0.15, turn, tr("known"), va="center_baseline")
        ax.text(
            origin - 0.15, turn, trc("of a forecast", "origin"), ha="right", va="center_baseline"
        )
        for ahead, colour in enumerate((style.MUTED, style.MUTED, style.PAPER), 1):
            ax.text(origin + ahead - 0.5, turn, f"+{ahead}", color=colour, **style.CENTRED)
    description = tr("Days 1 to 5 are used to forecast day 8, days 1 to 6 for day 9, and so on.")
    return Picture(figure, description)


def _turns(ax: Axes, turns: Sequence[Sequence[dict[str, Any]]]) -> None:
    for turn, looks in enumerate(turns):
        for place, look in enumerate(looks):
            draw.box(ax, place + 0.03, turn - 0.38, 0.94, 0.76, **look)
    dress.bare(ax, xlim=(-0.1, len(turns[-1]) + 0.1), ylim=(len(turns) - 0.35, -0.65))
