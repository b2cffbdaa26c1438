"""Intervals: whether they catch the truth, and what they say about two models."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from metricslib import Interval
from metricslib.locale import tr, trc
from metricslib.metrics.helpers import as_array, as_setting, finite, numeric
from metricslib.numerals import decimals, numbers, rounded, tick
from metricslib.plots import draw, dress, style
from metricslib.plots.inputs import as_named, as_points
from metricslib.plots.layout import either, side_by_side
from metricslib.plots.parts import padded, some_rows
from metricslib.plots.picture import Picture, responsive
from metricslib.plots.text import shortened

MOST_STROKES = 1000


@responsive
def plot_coverage(studies: Mapping[str, Sequence[Interval]], truth: float, name: str) -> Picture:
    """One panel for each list of intervals, sorted, with those that miss the truth marked."""
    studies = as_named(studies, 3, name="studies")
    truth = as_setting(truth, "truth", -np.inf)
    figure, panels = side_by_side(len(studies), 4.2, sharey=True)
    told, ends = [], [truth]
    for ax, (study, intervals) in zip(panels, studies.items(), strict=True):
        table = numeric(as_array(intervals, study), study)
        if table.shape[1:] != (3,):
            raise ValueError(
                f"{study} is not a list of intervals; pass bootstrap_interval's results"
            )
        _, low, high = finite(table, study)[np.lexsort(table.T[::-1])].T
        hits = Strokes(ax).show(low, high, truth)
        caught = tr("{hits} of {total} catch it", hits=hits, total=len(low))
        told.append(f"{study}: {caught}")
        ends += [low.min(), high.max()]
        ax.set(title=f"{shortened(study, 14)}: {caught}", xticks=[], xlim=(-2, len(low) + 1))
    figure.supxlabel(
        tr("one interval for each test set, in order"), size=style.NORMAL, color=style.MUTED
    )
    panels[0].set_ylabel(shortened(name, 28))
    panels[0].yaxis.set_major_formatter(tick)
    panels[0].set_ylim(padded(ends))
    draw.text(panels[-1], 1.02, truth, trc("a true value", "truth"), on="y", va="center")
    description = tr(
        "Intervals beside the true {name} of {truth}. {studies}.",
        name=name,
        truth=rounded(truth),
        studies="; ".join(told),
    )
    return Picture(figure, description)


class Strokes:
    """Intervals as upright strokes, with a cross on each that misses the truth."""

    def __init__(self, ax: Axes) -> None:
        self.hits = draw.bar(ax, style.tint(style.BLUE, 0.5), lw=1.4)
        self.misses = draw.bar(ax, style.CRIMSON, lw=1.4)
        (self.crosses,) = ax.plot([], [], "x", color=style.CRIMSON, ms=5, mew=1.1)
        self.truth = ax.axhline(0, color=style.INK, lw=1.5)
        self.moving = [self.hits, self.misses, self.crosses, self.truth]

    def show(self, low: np.ndarray, high: np.ndarray, truth: float) -> int:
        """Returns how many catch the truth."""
        missed = ~((low <= truth) & (truth <= high))
        drawn = some_rows(len(low), MOST_STROKES)
        hit, miss = drawn[~missed[drawn]], drawn[missed[drawn]]
        for line, rows in ((self.hits, hit), (self.misses, miss)):
            line.set_data(rows.repeat(3), np.c_[low[rows], high[rows], rows * np.nan].ravel())
        self.crosses.set_data(miss, np.clip(truth, low, high)[miss])
        self.truth.set_ydata([truth, truth])
        return int(np.sum(~missed))


def middle(values: np.ndarray) -> tuple[float, float]:
    """The ends of the middle 95% of the values that are defined."""
    defined = values[np.isfinite(values)]
    low, high = np.percentile(defined, [2.5, 97.5]) if defined.size else (np.nan, np.nan)
    return float(low), float(high)


@responsive
def plot_pairing(old: ArrayLike, new: ArrayLike, name: str) -> Picture:
    """Two models' values on the same resamples: as separate intervals, and pair by pair."""
    old, new = as_points(old, new, ("old", "new"))
    spans = [middle(values) for values in (old, new)]
    limits = padded([old, new], 0.06, 0.2)

    ends = numbers(np.ravel(spans), decimals(np.abs(limits).max() / 2))
    told = [
        trc("ends of an interval", "{low} to {high}", low=ends[i], high=ends[i + 1]) for i in (0, 2)
    ]

    figure, (apart, paired) = side_by_side(2, 4.2, 7.2, widths=(1.1, 1), heights=(1, 1.5))
    apart.set(xlim=limits, ylim=(1.7, -0.7), title=tr("One model at a time"))
    dress.scales(apart, shortened(name, 28))
    dress.lanes(apart, [0, 1], [trc("a model", "old"), trc("a model", "new")], size=style.NORMAL)
    for row, (span, colour) in enumerate(zip(spans, style.SERIES, strict=False)):
        heights, edges = np.histogram((old, new)[row], 40, limits)
        hill = row - 0.55 * heights / heights.max()
        apart.stairs(hill, edges, baseline=row, fill=True, color=style.tint(colour, 0.35))
        draw.bar(apart, colour, span, [row, row], lw=5)
        draw.bold(apart, sum(span) / 2, row + either(0.24, 0.3), told[row], colour, ha="center")
    shared = max(span[0] for span in spans), min(span[1] for span in spans)
    if shared[0] < shared[1]:
        apart.axvspan(*shared, color=style.WASH, zorder=0)
        draw.faint(apart, sum(shared) / 2, 1.6, trc("of intervals", "overlap"), ha="center")

    paired.set(xlim=limits, ylim=limits, aspect="equal", title=tr("One resample at a time"))
    old_name = tr("old model's {metric}", metric=shortened(name, 16))
    dress.scales(paired, old_name, tr("new model's {metric}", metric=shortened(name, 16)))
    paired.locator_params(nbins=3)
    paired.plot(limits, limits, **style.REFERENCE)
    paired.fill_between(limits, limits, limits[1], color=style.tint(style.TEAL, 0.07), lw=0)
    rows = some_rows(len(old), 2000)
    ahead, behind = rows[new[rows] > old[rows]], rows[new[rows] <= old[rows]]
    paired.plot(old[ahead], new[ahead], "o", color=style.TEAL, ms=3, mew=0, alpha=0.4)
    paired.plot(old[behind], new[behind], "o", color=style.PURPLE, ms=4, mew=0)
    wins = {"wins": np.sum(new > old), "total": len(new)}
    tally = tr("new is higher in\n{wins:,} of {total:,}", **wins)
    draw.bold(paired, 0.03, 0.97, tally, style.TEAL, on="panel", va="top", size=style.SMALL)
    rest = tr("old is higher\nin {losses:,}", losses=np.sum(new < old))
    draw.bold(paired, 0.98, 0.04, rest, style.PURPLE, on="panel", ha="right", size=style.SMALL)
    draw.note(paired, 0.1, 0.04, trc("two models", "equal"), on="panel")
    description = tr(
        "The old model's interval is {old} and the new one's {new}. "
        "Resample by resample, new is higher in {wins:,} of {total:,}.",
        old=told[0],
        new=told[1],
        **wins,
    )
    return Picture(figure, description)
