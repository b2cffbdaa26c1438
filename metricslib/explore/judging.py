"""Explorers of a judge: the bias that its mistakes make, and the labels that remove it."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

import metricslib as ml
from metricslib.explore import Explorer, Slider, responsive
from metricslib.locale import joined, tr, trc
from metricslib.metrics.helpers import as_setting
from metricslib.numerals import exact, percent, rate
from metricslib.plots import draw, dress, style
from metricslib.plots.inputs import as_named
from metricslib.plots.judging import REPORTED, as_verdicts, named_rows
from metricslib.plots.layout import either, one_panel, side_by_side
from metricslib.plots.parts import round_numbers
from metricslib.plots.text import short_names

MOST_LABELS = 1000


@responsive
def explore_judge(true_rate: float = 0.7) -> Explorer:
    """Set a judge's two rates, and see what it reports when a share `true_rate` is right."""
    q = as_setting(true_rate, "true_rate", 0.05, 0.95)
    figure, (left, right) = side_by_side(2, 4.1, 6.4, widths=(1.15, 1), heights=(1, 1.35))
    left.set(xlim=(0, 1), ylim=(0, 1), ylabel=tr("share passed"))
    kinds = tr("right\n{share}", share=percent(q)), tr("wrong\n{share}", share=percent(1 - q))
    left.set_xticks([q / 2, (1 + q) / 2], kinds)
    dress.rate_ticks(left.yaxis)
    left.tick_params(axis="x", length=0, labelsize=style.NORMAL)
    edge: dict[str, Any] = {"ec": style.PAPER, "lw": 2}
    left.bar([0, q], 1, [q, 1 - q], align="edge", color=style.WASH, **edge)
    blocks = [
        draw.box(left, x, 0, width, 0, fc=style.tint(colour, 0.45), **edge)
        for x, width, colour in [(0, q, style.TP), (q, 1 - q, style.FP)]
    ]
    areas = [
        draw.bold(left, x, 0.1, size=style.NORMAL, **style.CENTRED) for x in (q / 2, (1 + q) / 2)
    ]
    total = left.set_title("")

    dress.unit_square(right, tr("true rate"), tr("reported rate"), diagonal=True)
    draw.note(right, 0.24, 0.17, tr("no bias"), va="top")
    line = draw.line(right, style.PURPLE)
    gap = draw.line(right, style.AMBER, lw=2)
    (cross,) = right.plot([], [], **REPORTED | {"ms": 14})
    slope = right.set_title("")

    def update(tpr: float, tnr: float) -> str:
        heights = tpr, 1 - tnr
        parts = q * tpr, (1 - q) * (1 - tnr)
        for block, area, height, part in zip(blocks, areas, heights, parts, strict=True):
            block.set_height(height)
            area.set_text(rate(part, 3))
        reported = sum(parts)
        total.set_text(tr("The judge reports {rate}", rate=rate(reported, 3)))
        line.set_data([0, 1], heights[::-1])
        gap.set_data([q, q], [q, reported])
        cross.set_data([q], [reported])
        slope.set_text(tr("The slope is {slope}", slope=rate(tpr + tnr - 1)))
        return tr(
            "With a TPR of {tpr} and a TNR of {tnr}, a true rate of {true} is reported as {said}.",
            tpr=rate(tpr),
            tnr=rate(tnr),
            true=exact(q),
            said=rate(reported, 3),
        )

    tpr = Slider("TPR", np.arange(52, 101, 4) / 100, 0.96)
    tnr = Slider("TNR", np.arange(0, 101, 4) / 100, 0.44)
    return Explorer(figure, [blocks, areas, total, line, gap, cross, slope], update, tpr, tnr)


@responsive
def explore_labels(right: ArrayLike, judges: Any) -> Explorer:
    """Label more of the answers, in a random order, to correct up to three named judges."""
    named = as_named(judges, most=3, name="judges")
    pairs = [as_verdicts(right, passed) for passed in named.values()]
    human, verdicts = pairs[0][0], [passed for _, passed in pairs]
    if len(human) < 4:
        raise ValueError("right has under 4 answers; pass enough to label some and leave the rest")
    order = np.random.default_rng(0).permutation(len(human))
    most = min(len(human) // 2, MOST_LABELS)
    counts = np.unique(round_numbers(min(30, most // 2), most).astype(int))
    intervals = {
        n: [
            ml.mean_interval(human[order[:n]]),
            *(ml.corrected_mean(human[order[:n]], v[order[:n]], v[order[n:]]) for v in verdicts),
        ]
        for n in counts
    }

    figure, ax = one_panel(either(4, 4.6))
    dress.heading(figure, tr("Any judge can be corrected, but a good one saves labels"))
    names = [tr("no judge"), *short_names(named, either(16, 10))]
    named_rows(ax, names)
    truth, reported = human.mean(), [passed.mean() for passed in verdicts]
    reach = [*np.ravel([*intervals.values()]), *reported, truth]
    ax.set_xlim(min(reach) - 0.02, max(reach) + 0.02)
    ax.set_xlabel(tr("share of answers that are right"))
    ax.axvline(truth, label=tr("truth, {rate}", rate=rate(truth)), **style.REFERENCE)
    crosses = ax.plot(reported, range(1, len(names)), label=trc("judge", "uncorrected"), **REPORTED)
    dress.legend(ax, ncols=2, loc="lower left", bbox_to_anchor=(0, 1), borderpad=0, columnspacing=1)
    colours = [style.SLATE] + [style.PURPLE] * len(named)
    bars = [draw.bar(ax, colour, lw=6) for colour in colours]
    dots = draw.dot(ax)
    draw.note(ax, 1.03, -0.65, trc("of an interval", "width"), on="y", va="center_baseline")
    widths = [draw.bold(ax, 1.03, row, on="y", va="center_baseline") for row in range(len(names))]

    def update(n: int) -> str:
        told = [tr("Intervals from {n} human labels.", n=n)]
        for row, (name, (_, low, high)) in enumerate(zip(names, intervals[n], strict=True)):
            bars[row].set_data([low, high], [row, row])
            widths[row].set_text(rate(high - low))
            told.append(tr("{name}: {low} to {high}.", name=name, low=rate(low), high=rate(high)))
        dots.set_data([interval.estimate for interval in intervals[n]], range(len(names)))
        return joined(told)

    slider = Slider(tr("human labels"), counts, 100)
    return Explorer(figure, [bars, dots, crosses, widths], update, slider)
