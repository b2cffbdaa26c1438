"""Reliability diagrams."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from metricslib import CalibrationBins, brier_score_loss, calibration_bins, roc_auc_score
from metricslib.locale import listed, tr, trc
from metricslib.metrics.helpers import as_count
from metricslib.numerals import numbers, rate
from metricslib.plots import draw, dress, style
from metricslib.plots.inputs import CLASSES, as_named, as_two_names, both_classes
from metricslib.plots.layout import either, side_by_side
from metricslib.plots.parts import series
from metricslib.plots.picture import Picture, responsive
from metricslib.plots.text import shortened

MOST_TABLE_ROWS = 10
MOST_DOTS_A_COLUMN = 12
_STRIP_FLOOR, _STRIP_HEIGHT, _STRIP_BARS = -0.24, 0.17, 25


def reliability_axes(ax: Axes) -> None:
    names = tr("predicted probability"), tr("share that were positive")
    dress.unit_square(ax, *names, diagonal=True)


class ReliabilityDiagram:
    """One model's curve, above a histogram of its probabilities. `show` changes all of `moving`."""

    def __init__(self, ax: Axes, colour: str = style.PURPLE) -> None:
        reliability_axes(ax)
        ax.set_ylim(_STRIP_FLOOR, 1.02)
        ax.axhspan(_STRIP_FLOOR, -0.004, color=style.PAPER, lw=0, zorder=0.6)
        ax.axhline(_STRIP_FLOOR, color=style.RULE, lw=1, clip_on=False)
        ax.set_yticks(
            [_STRIP_FLOOR + _STRIP_HEIGHT / 2], [trc("in a histogram", "rows")], minor=True
        )
        ax.tick_params(which="minor", length=0)
        self._curve = draw.line(ax, colour, lw=2)
        self._dots = draw.marked(ax, colour, ms=9, clip_on=False)
        self._strip = draw.shape(ax, color=style.tint(colour, 0.45), lw=0)
        self.moving = [self._curve, self._dots, self._strip]

    def show(self, positive: np.ndarray, p: np.ndarray, **binning: Any) -> CalibrationBins:
        bins = calibration_bins(positive, p, **binning)
        for line in (self._curve, self._dots):
            line.set_data(bins.prob_pred, bins.prob_true)
        rows, edges = np.histogram(p, _STRIP_BARS, (0, 1))
        heights = np.pad((_STRIP_HEIGHT * rows / rows.max()).repeat(2), 1)
        self._strip.set_xy(np.column_stack([edges.repeat(2), _STRIP_FLOOR + heights]))
        return bins


@responsive
def plot_reliability(
    y: ArrayLike,
    models: Mapping[str, ArrayLike],
    *,
    n_bins: int = 10,
    strategy: str = "uniform",
    pos_label: Any = None,
) -> Picture:
    """One diagram for each model. A model on its own has its bins, if few, in a table."""
    models = as_named(models, 3)
    has_table = len(models) == 1 and as_count(n_bins, "n_bins", 1, 1000) <= MOST_TABLE_ROWS
    count = len(models) + has_table
    figure, panels = side_by_side(count, 4.6 if len(models) < 3 else 4.4, 4.3 * count)
    told = []
    for i, (ax, (name, probabilities)) in enumerate(zip(panels, models.items(), strict=False)):
        positive, p = both_classes(y, probabilities, pos_label)
        colour = series(i)["color"]
        diagram = ReliabilityDiagram(ax, colour)
        bins = diagram.show(positive, p, n_bins=n_bins, strategy=strategy)
        ax.set_title(shortened(name, either(60 // count, 26)), pad=12 if has_table else 30)
        if either(i, 0):
            ax.set_ylabel("")
            ax.tick_params(which="both", labelleft=False)
        if has_table:
            _draw_table(panels[1], bins)
            told.append(tr("{name}. {bins}", name=name, bins=_in_words(bins)))
        else:
            auc, brier = roc_auc_score(positive, p), brier_score_loss(positive, p)
            scores = f"AUC {rate(auc, 3)}", tr("Brier {value}", value=rate(brier, 3))
            draw.text(ax, 0, 1, "   ".join(scores), colour, on="panel", down=-11)
            told.append(listed([str(name), *scores]))
    return Picture(
        figure,
        tr("Predicted probability against share positive: {models}.", models="; ".join(told)),
    )


def _hits(bins: CalibrationBins) -> np.ndarray:
    return (bins.prob_true * bins.counts).round().astype(int)


def _in_words(bins: CalibrationBins) -> str:
    def bin_at(i: int) -> str:
        said, hits, rows = rate(bins.prob_pred[i]), _hits(bins)[i], bins.counts[i]
        return tr("{said} and has {hits} positive of {rows}", said=said, hits=hits, rows=rows)

    ends = {"lowest": bin_at(0), "highest": bin_at(-1)}
    return tr("The lowest bin says {lowest}; the highest says {highest}", **ends)


def _draw_table(ax: Axes, bins: CalibrationBins) -> None:
    dress.blank(ax, xlim=(0, 1), ylim=(max(len(bins.counts), 7) + 0.5, -0.5))
    ax.set_title(tr("One dot for each bin"))
    columns = {
        (0.22, trc("of a bin", "predicted")): numbers(bins.prob_pred),
        (0.74, trc("of a bin", "positive")): [
            tr("{hits:,} of {rows:,}", hits=a, rows=b)
            for a, b in zip(_hits(bins), bins.counts, strict=True)
        ],
        (0.95, trc("of a bin", "share")): [rate(share) for share in bins.prob_true],
    }
    ax.axhline(0.35, xmax=0.95, color=style.RULE, lw=1)
    for (x, heading), cells in columns.items():
        draw.note(ax, x, 0, heading, ha="right")
        for row, cell in enumerate(cells):
            ax.text(x, row + 1.25, cell, ha="right")


@responsive
def plot_forecasts(
    y: ArrayLike, p: ArrayLike, *, names: tuple[str, str] = CLASSES, pos_label: Any = None
) -> Picture:
    """The examples in columns by their probability, beside the reliability diagram they make."""
    bins = calibration_bins(y, p, pos_label=pos_label, n_bins=10)
    names = as_two_names(names, 14)
    figure, (columns, diagram) = side_by_side(2, 4.1, 7.6, widths=(1.25, 1))
    dress.frameless(columns, xlim=(-0.6, len(bins.counts) - 0.2), ylim=(-0.02, 1.02), yticks=[])
    columns.set_xlabel(tr("predicted probability"))
    for name, dot in zip(names[::-1], style.CLASS_DOTS[::-1], strict=True):
        columns.plot([], [], label=name, **dot)
    dress.legend(columns, loc="lower left", bbox_to_anchor=(0, 1), ncols=2, fontsize=style.NORMAL)
    columns.set_xticks(range(len(bins.counts)), numbers(bins.prob_pred))
    for x, (hits, rows) in enumerate(zip(_hits(bins), bins.counts, strict=True)):
        _draw_column(columns, x, hits, rows)
        if len(bins.counts) <= 5 and rows < 100:
            draw.bold(columns, x + 0.2, hits / rows, f"{hits}/{rows}", va="center")

    reliability_axes(diagram)
    diagram.set_title(tr("The reliability diagram"))
    draw.marked(diagram, style.PURPLE, bins.prob_pred, bins.prob_true, ls="-", ms=10, clip_on=False)
    draw.note(diagram, 0.03, 0.97, tr("happens more\noften than said"), va="top")
    draw.note(diagram, 0.97, 0.03, tr("happens less\noften than said"), ha="right", va="bottom")
    description = tr("Outcomes in columns, by predicted probability. {bins}.", bins=_in_words(bins))
    return Picture(figure, description)


def _draw_column(ax: Axes, x: int, hits: int, rows: int) -> None:
    """Positives fill the column from the bottom, so that they reach up to their share."""
    share = hits / rows
    if rows > MOST_DOTS_A_COLUMN:
        ax.bar(x, [share, 1 - share], 0.3, [0, share], color=[style.POSITIVE, style.RULE])
        return
    heights = (np.arange(rows) + 0.5) / rows
    ax.bar(x, share, 0.3, color=style.tint(style.POSITIVE), lw=0)
    ax.plot([x] * hits, heights[:hits], **style.CLASS_DOTS[1])
    ax.plot([x] * (rows - hits), heights[hits:], **style.CLASS_DOTS[0])
    draw.bar(ax, style.PURPLE, [x - 0.15, x + 0.15], [share, share])
