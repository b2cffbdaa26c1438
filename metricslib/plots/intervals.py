"""Intervals: whether they catch the truth, and what they say about two models."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from metricslib import Interval
from metricslib._resampling import percentiles
from metricslib.plots import style
from metricslib.plots.picture import Picture
from metricslib.plots.points import as_points, padded


@style.styled()
def plot_coverage(studies: Mapping[str, Sequence[Interval]], truth: float, name: str) -> Picture:
    """One panel for each list of intervals, sorted, with those that miss the truth marked."""
    figure = style.new_figure(3.9)
    panels = figure.subplots(1, len(studies), sharey=True, squeeze=False)[0]
    told = []
    for ax, (study, intervals) in zip(panels, studies.items(), strict=True):
        _, low, high = np.array(sorted(intervals)).T
        x, missed = np.arange(len(low)), ~((low <= truth) & (truth <= high))
        told.append(f"{study}: {np.sum(~missed)} of {len(low)} catch it")
        ax.vlines(
            x[~missed], low[~missed], high[~missed], color=style.tint(style.BLUE, 0.55), lw=1.6
        )
        ax.vlines(x[missed], low[missed], high[missed], color=style.CRIMSON, lw=1.6)
        nearest_end = np.clip(truth, low, high)
        ax.plot(x[missed], nearest_end[missed], "x", color=style.CRIMSON, ms=5, mew=1.4)
        ax.axhline(truth, color=style.INK, lw=1.5)
        ax.set(title=told[-1], xticks=[], xlabel="one interval for each test set, in order")
    panels[0].set_ylabel(name)
    panels[-1].text(1.02, truth, "truth", va="center", transform=ax.get_yaxis_transform())
    return Picture(figure, f"Intervals beside the true {name} of {truth:.3g}. {'; '.join(told)}.")


@style.styled()
def plot_pairing(old: ArrayLike, new: ArrayLike, name: str) -> Picture:
    """Two models' values on the same resamples: as separate intervals, and pair by pair."""
    old, new = as_points(old, new, ("old", "new"))
    spans = [percentiles(values, 0.95) for values in (old, new)]
    limits = padded([old, new])

    figure = style.new_figure(4.2)
    apart, paired = figure.subplots(1, 2, width_ratios=(1.1, 1))
    apart.set(xlim=limits, ylim=(1.7, -0.7), xlabel=name, title="One model at a time")
    apart.set_yticks([0, 1], ["old", "new"], size=style.NORMAL)
    apart.tick_params(axis="y", length=0)
    apart.spines["left"].set_visible(False)
    for row, (span, colour) in enumerate(zip(spans, style.SERIES, strict=False)):
        apart.plot(span, [row, row], color=colour, lw=6)
        told = f"{span[0]:.3f} to {span[1]:.3f}"
        apart.text(np.mean(span), row - 0.14, told, ha="center", color=colour, weight="bold")
    shared = max(span[0] for span in spans), min(span[1] for span in spans)
    if shared[0] < shared[1]:
        apart.axvspan(*shared, color=style.WASH, zorder=0)
        apart.text(np.mean(shared), 1.5, "overlap", ha="center", color=style.MUTED)

    paired.set(xlim=limits, ylim=limits, aspect="equal", title="One resample at a time")
    paired.set(xlabel=f"old model's {name}", ylabel=f"new model's {name}")
    paired.locator_params(nbins=4)
    paired.plot(limits, limits, **style.REFERENCE)
    paired.plot(old[:2000], new[:2000], "o", color=style.INK, ms=3, mew=0, alpha=0.35)
    tally = f"new is higher in\n{np.sum(new > old):,} of {len(new):,}"
    paired.text(0.98, 0.05, tally, transform=paired.transAxes, ha="right", weight="bold")
    return Picture(
        figure,
        f"The old model's interval is {spans[0][0]:.3f} to {spans[0][1]:.3f} and the new one's "
        f"{spans[1][0]:.3f} to {spans[1][1]:.3f}. Resample by resample, {' '.join(tally.split())}.",
    )
