"""What a judge reports beside the truth, and what more tries buy."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

import metricslib as ml
from metricslib.locale import joined, later, now, tr, trc
from metricslib.metrics.helpers import as_count
from metricslib.numerals import number, rate
from metricslib.plots import draw, dress, style
from metricslib.plots.inputs import as_named, as_points
from metricslib.plots.layout import either, one_panel, side_by_side
from metricslib.plots.parts import series
from metricslib.plots.picture import Picture, responsive
from metricslib.plots.text import short_names, wrapped

MOST_DOTS = 72
# What a judge says before any correction.
REPORTED: dict[str, Any] = {"marker": "X", "ms": 12, "ls": "", "color": style.AMBER}
REPORTED |= {"mec": style.PAPER, "mew": 0.8, "clip_on": False, "zorder": 7}


def as_verdicts(right: ArrayLike, passed: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    pair = as_points(right, passed, ("right", "passed"))
    if not np.isin(pair, (0, 1)).all():
        raise ValueError("labels and verdicts must be 0 or 1; pass 1 for a right answer")
    return pair


def named_rows(ax: Axes, names: Sequence[str]) -> None:
    """Axes with a row for each name, from the top down."""
    dress.lanes(ax, range(len(names)), names, size=style.NORMAL, color=style.INK)
    ax.set_ylim(len(names) - 0.5, -0.7)
    ax.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    ax.grid(axis="y")


@responsive
def plot_verdicts(right: ArrayLike, passed: ArrayLike) -> Picture:
    """A judge's confusion matrix, with a dot for each answer if they are few, and its two rates."""
    counts = ml.confusion_matrix(*as_verdicts(right, passed), labels=[0, 1])
    if not counts.sum(axis=1).all():
        raise ValueError("right has only one class; pass some right answers and some wrong ones")
    figure, (ax, side) = side_by_side(2, 3.7, 4.8, widths=(3.6, 1), heights=(4.5, 1))
    dress.frameless(ax, xlim=(0, 2), ylim=(2, 0))
    ax.set_xticks([0.5, 1.5], [tr("judged wrong"), tr("judged right")])
    ax.set_yticks([0.5, 1.5], [tr("wrong\nanswers"), tr("right\nanswers")])
    ax.xaxis.tick_top()
    ax.tick_params(labelsize=style.NORMAL, labelcolor=style.INK)
    colours, across = [[style.TN, style.FP], [style.FN, style.TP]], either(20, 12)
    for (row, column), count in np.ndenumerate(counts):
        colour = colours[row][column]
        ax.bar(column + 0.5, 0.96, 0.98, row + 0.02, color=style.tint(colour))
        draw.big(ax, column + 0.05, row + 0.24, number(count, 0), colour)
        if counts.max() <= MOST_DOTS:
            line, spot = np.divmod(np.arange(count), across)
            x = column + 0.07 + 0.86 * spot / (across - 1)
            dot = (style.NEGATIVE_DOT, style.POSITIVE_DOT)[row] | {"ms": 8.5 + row}
            ax.plot(x, row + 0.38 + either(0.14, 0.1) * line, color=colour, **dot)

    (tn, fp), (fn, tp) = counts.tolist()
    shares = tn / (tn + fp), tp / (tp + fn)
    names = {
        tr("TNR, {part:,} of {whole:,}", part=tn, whole=tn + fp): style.TN,
        tr("TPR, {part:,} of {whole:,}", part=tp, whole=tp + fn): style.TP,
    }
    dress.blank(side)
    for i, ((name, colour), share) in enumerate(zip(names.items(), shares, strict=True)):
        place = either((0, 0.78 - 0.5 * i), (0.55 * i, 0.55))
        draw.readout(side, *place, wrapped(name, 115, style.SMALL), colour).set_text(rate(share))
    description = tr(
        "The judge fails {tn:,} of {wrong:,} wrong answers, "
        "and passes {tp:,} of {right:,} right ones.",
        tn=tn,
        wrong=tn + fp,
        tp=tp,
        right=tp + fn,
    )
    return Picture(figure, description)


@responsive
def plot_reported(systems: Any) -> Picture:
    """True and reported pass rates. `systems` maps up to six names to (right, passed)."""
    named = as_named(systems, most=6, name="systems")
    names = short_names(named, 12)
    rates = np.array([np.mean(as_verdicts(*pair), axis=1) for pair in named.values()])
    figure, ax = one_panel(either(1.7 + 0.5 * len(names), 1.9 + 0.5 * len(names)))
    named_rows(ax, names)
    rows = np.arange(len(names))
    ax.hlines(rows, *rates.T, color=style.RULE, lw=4)
    ax.plot(rates[:, 0], rows, label=trc("answers", "right"), **style.CLASS_DOTS[1] | {"ms": 14})
    ax.plot(rates[:, 1], rows, label=tr("passed by the judge"), **REPORTED)
    for row, (true, said) in enumerate(rates):
        for x, colour, is_left in (
            (true, style.POSITIVE, true < said),
            (said, style.AMBER, true >= said),
        ):
            right, side = (-12, "right") if is_left else (12, "left")
            draw.bold(ax, x, row, rate(x), colour, right=right, ha=side, va="center_baseline")
    margin = 0.35 * max(np.ptp(rates), 0.1)
    ax.set(xlim=(rates.min() - margin, rates.max() + margin), xlabel=tr("share of answers"))
    ax.set_xticks([tick for tick in ax.get_xticks()[1:-1] if 0 <= tick <= 1])
    ax.grid(False)
    dress.legend(ax, ncols=2, loc="lower left", bbox_to_anchor=(0, 1), handlelength=1, borderpad=0)
    told = later("{name}: {right} are right, and the judge passes {passed}.")
    each = zip(names, rates, strict=True)
    sentences = (now(told, name=name, right=rate(r), passed=rate(p)) for name, (r, p) in each)
    return Picture(figure, joined(sentences))


@responsive
def plot_pass_at_k(n: int, models: Any) -> Picture:
    """pass@k for every k. `models` maps up to three names to each question's right tries of `n`."""
    named = as_named(models, most=3)
    ks = np.unique(np.linspace(1, as_count(n, "n", 2, 1000), 50).round().astype(int))
    figure, ax = one_panel(either(3.5, 3.7))
    told = []
    for i, (name, right) in enumerate(zip(short_names(named, 24), named.values(), strict=True)):
        values = [ml.pass_at_k(n, right, k) for k in ks]
        ax.plot(ks, values, label=name, clip_on=False, **series(i))
        ends = {"first": rate(values[0]), "last": rate(values[-1])}
        told.append(tr("{name}: pass@1 is {first} and pass@{n} is {last}.", name=name, n=n, **ends))
    ax.set_title(tr("The chance that at least one try is right"))
    ax.set_xlabel(tr("k, the number of tries"))
    ax.set(ylabel="pass@k", ylim=(0, 1), xticks=np.unique(np.linspace(0, n, 6).round().clip(1)))
    dress.rate_ticks(ax.yaxis, quarters=True)
    ax.grid(axis="y")
    dress.legend(ax, loc="best", fontsize=style.NORMAL, labelcolor="linecolor")
    return Picture(figure, joined(told))
