"""Margins, and the log loss that each example pays."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from metricslib import log_losses
from metricslib.plots import style
from metricslib.plots.parts import series, thinned
from metricslib.plots.picture import Picture
from metricslib.plots.scores import MOST_DOTS, both_classes


def shade_the_wrong_side(ax: Axes) -> None:
    """Mark the two halves of a margin axis."""
    ax.axvspan(ax.get_xlim()[0], 0, color=style.tint(style.CRIMSON, 0.07), lw=0, zorder=0)
    look: dict[str, Any] = {"ha": "center", "va": "top", "weight": "bold", "size": style.SMALL}
    ax.text(0.36, 0.97, "wrong", color=style.CRIMSON, transform=ax.transAxes, **look)
    ax.text(0.64, 0.97, "right", color=style.MUTED, transform=ax.transAxes, **look)


@style.styled()
def plot_margins(
    y: ArrayLike,
    scores: ArrayLike,
    *,
    names: tuple[str, str] = ("negative", "positive"),
    pos_label: Any = None,
) -> Picture:
    """Raw scores beside their margins. A score of exactly 0 is predicted positive."""
    positive, scores = both_classes(y, scores, pos_label)
    scores = scores.astype(float)
    wrong = (scores >= 0) != positive
    reach = 1.15 * np.abs(scores).max() or 1
    edges = reach * np.arange(-20, 21) / 20

    figure = style.new_figure(2.9)
    before, after = figure.subplots(1, 2, sharey=True)
    before.set(title="Scores: mistakes on both sides", xlabel="score s")
    after.set(title="Margins: mistakes on the left", xlabel="margin m = y·s")
    before.set_yticks([1, 0], [f"{names[0]}\ny = −1", f"{names[1]}\ny = +1"], size=style.NORMAL)
    lanes = (
        (1, ~positive, style.NEGATIVE_DOT, style.TN, style.FP),
        (0, positive, style.POSITIVE_DOT, style.TP, style.FN),
    )
    for ax, places in ((before, scores), (after, np.where(positive, scores, -scores))):
        ax.set(xlim=(-reach, reach), ylim=(-0.6, 1.9))
        ax.locator_params(axis="x", nbins=6)
        ax.spines["left"].set_visible(False)
        ax.tick_params(axis="y", length=0)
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
    return Picture(
        figure,
        "Scores beside margins, in which the negatives are mirrored. "
        f"{wrong.sum():,} of {len(wrong):,} examples are on the wrong side of 0.",
    )


@style.styled()
def plot_who_pays(
    y: ArrayLike, models: Mapping[str, ArrayLike], *, pos_label: Any = None
) -> Picture:
    """Every example's log loss under each model, dearest first, on one scale."""
    if not 1 <= len(models) <= 3:
        raise ValueError(f"models has {len(models)} entries; pass from 1 to 3, by name")
    figure = style.new_figure(3.6)
    panels = figure.subplots(1, len(models), sharey=True, squeeze=False)[0]
    panels[0].set_ylabel("log loss of one example")
    told = []
    for i, (ax, (name, p)) in enumerate(zip(panels, models.items(), strict=True)):
        losses = np.sort(log_losses(y, p, pos_label=pos_label))[::-1]
        edges, heights = np.arange(len(losses) + 1), np.append(losses, 0)
        kept = thinned(edges / len(losses), heights / losses[0], 1000)
        colour = series(i)["color"]
        ax.fill_between(edges[kept], heights[kept], step="post", color=colour, lw=0)
        ax.set(title=name, xlabel="examples, dearest first", xlim=(0, len(losses)))
        ax.locator_params(axis="x", nbins=3, integer=True)
        ax.xaxis.set_major_formatter("{x:,.0f}")
        ax.grid(axis="y")
        look: dict[str, Any] = {"ha": "right", "transform": ax.transAxes}
        ax.text(1, 0.84, f"mean {losses.mean():.3f}", size=style.LARGE, weight="bold", **look)
        ax.text(1, 0.74, f"dearest {losses[0]:.1f}", color=style.MUTED, **look)
        told.append(f"{name}, mean {losses.mean():.3f}, dearest {losses[0]:.1f}")
    panels[0].set_ylim(bottom=0)
    return Picture(figure, f"Each example's log loss, dearest first: {'; '.join(told)}.")
