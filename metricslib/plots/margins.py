"""Margins, and the log loss that each example pays."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from metricslib import log_losses
from metricslib.locale import tr, trc, trn
from metricslib.numerals import brief_count, percent, rate
from metricslib.plots import draw, dress, style
from metricslib.plots.inputs import CLASSES, as_named, as_two_names, both_classes
from metricslib.plots.layout import either, side_by_side
from metricslib.plots.parts import series, thinned
from metricslib.plots.picture import Picture, responsive
from metricslib.plots.scores import MOST_DOTS
from metricslib.plots.text import shortened


def shade_the_wrong_side(ax: Axes, below: float = 0) -> None:
    """Mark the two halves of an axis, of which the left one holds the mistakes."""
    ax.axvspan(ax.get_xlim()[0], below, color=style.tint(style.CRIMSON, 0.07), lw=0, zorder=0)
    for x, side, colour in (
        (0.36, trc("side of a boundary", "wrong"), style.CRIMSON),
        (0.64, trc("side of a boundary", "right"), style.MUTED),
    ):
        draw.bold(ax, x, 0.97, side, colour, on="panel", ha="center", va="top", size=style.SMALL)


@responsive
def plot_margins(
    y: ArrayLike, scores: ArrayLike, *, names: tuple[str, str] = CLASSES, pos_label: Any = None
) -> Picture:
    """Raw scores beside their margins. A score of exactly 0 is predicted positive."""
    positive, scores = both_classes(y, scores, pos_label)
    scores, names = scores.astype(float), as_two_names(names, either(14, 10))
    wrong = (scores >= 0) != positive
    reach = 1.15 * np.abs(scores).max() or 1
    edges = reach * np.arange(-20, 21) / 20

    figure, (before, after) = side_by_side(2, 2.9, 5.4, sharey=True)
    before.set(title=tr("Scores: mistakes on both sides"), xlabel=tr("score s"))
    after.set(title=tr("Margins: mistakes on the left"), xlabel=tr("margin m = y·s"))
    lanes = (
        (1, ~positive, style.NEGATIVE_DOT, style.TN, style.FP),
        (0, positive, style.POSITIVE_DOT, style.TP, style.FN),
    )
    for ax, places in ((before, scores), (after, np.where(positive, scores, -scores))):
        ax.set(xlim=(-reach, reach), ylim=(-0.6, 1.9))
        ax.locator_params(axis="x", nbins=6)
        dress.lanes(ax, [1, 0], [f"{names[0]}\ny = −1", f"{names[1]}\ny = +1"], size=style.NORMAL)
        ax.axvline(0, color=style.INK, lw=1.5, zorder=1)
        for height, lane, dot, right_colour, wrong_colour in lanes:
            ax.axhline(height, color=style.RULE, lw=1, zorder=0.5)
            tallest = np.histogram(places[lane], edges)[0].max()
            for rows, colour in ((lane & ~wrong, right_colour), (lane & wrong, wrong_colour)):
                if len(scores) <= MOST_DOTS:
                    ax.plot(places[rows], np.full(rows.sum(), height), color=colour, **dot)
                else:
                    bars = 0.55 * np.histogram(places[rows], edges)[0] / tallest
                    ax.stairs(height + bars, edges, baseline=height, color=colour, fill=True)
    shade_the_wrong_side(after)
    description = tr(
        "Scores beside margins, in which the negatives are mirrored. "
        "{wrong:,} of {total:,} examples are on the wrong side of 0.",
        wrong=wrong.sum(),
        total=len(wrong),
    )
    return Picture(figure, description)


@responsive
def plot_who_pays(
    y: ArrayLike, models: Mapping[str, ArrayLike], *, pos_label: Any = None
) -> Picture:
    """Every example's log loss under each model, dearest first, on one scale."""
    models = as_named(models, 3)
    bills = [np.sort(log_losses(y, p, pos_label=pos_label))[::-1] for p in models.values()]
    worst = max(bills, key=np.mean)
    few = int(np.sum(worst >= worst[0] / 2))
    figure, panels = side_by_side(len(models), 3.9, 3.4 * len(models), sharey=True)
    for ax in panels[: either(1, 3)]:
        ax.set(ylabel=tr("log loss of one example"), ylim=(0, 1.04 * max(map(np.max, bills))))
    told = []
    for i, (ax, name, losses) in enumerate(zip(panels, models, bills, strict=True)):
        ax.set_title(shortened(name, either(60 // len(models), 30)))
        _draw_bill(ax, losses, few, series(i)["color"])
        bill = {"mean": rate(losses.mean(), 3), "dearest": rate(losses[0], 1)}
        told.append(tr("{name}, mean {mean}, dearest {dearest}", name=name, **bill))
    description = tr("Each example's log loss, dearest first: {models}.", models="; ".join(told))
    return Picture(figure, description)


def _draw_bill(ax: Axes, losses: np.ndarray, few: int, colour: str) -> None:
    """Sorted losses, of which the first `few` stand out and are told their share of the total."""
    edges, heights = np.arange(len(losses) + 1), np.append(losses, 0)
    kept = np.union1d(thinned(edges / len(losses), heights / losses[0], 1000), few)
    for part, fill in ((kept[kept <= few], colour), (kept[kept >= few], style.tint(colour, 0.4))):
        ax.fill_between(part, heights[part], step="post", color=fill, lw=0.6)
    ax.set(xlabel=tr("examples, dearest first"), xlim=(0, len(losses)))
    ax.locator_params(axis="x", nbins=3, integer=True)
    ax.xaxis.set_major_formatter(lambda count, _: brief_count(count, 1))
    mean = tr("mean {loss}", loss=rate(losses.mean(), 3))
    dearest = tr("dearest {loss}", loss=rate(losses[0], 1))
    draw.big(ax, 1, 0.9, mean, on="panel", ha="right")
    draw.faint(ax, 1, either(0.81, 0.79), dearest, on="panel", ha="right")
    share = losses[:few].sum() / losses.sum()
    ax.annotate(
        trn(
            "{n:,} of {total:,}\nmakes {share}\nof the loss",
            "{n:,} of {total:,}\nmake {share}\nof the loss",
            few,
            total=len(losses),
            share=percent(share),
        ),
        (few, min(losses[few - 1], 0.5 * ax.get_ylim()[1])),
        (0.3, 0.5),
        textcoords="axes fraction",
        va="center",
        color=colour,
        weight="bold",
        bbox={"fc": style.PAPER, "lw": 0},
        arrowprops={"arrowstyle": "->", "color": colour, "lw": 1.4, "relpos": (0, 0.5)},
    )
