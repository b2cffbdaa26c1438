"""Explorers of the ROC curve and the area under it."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from metricslib import roc_auc_score, roc_curve
from metricslib.explore import Drag, Explorer, Slider, responsive
from metricslib.locale import tr, trc
from metricslib.metrics.helpers import as_floats
from metricslib.numerals import exact, rate, stops
from metricslib.plots import draw, dress, style
from metricslib.plots.inputs import CLASSES, both_classes, must_vary
from metricslib.plots.layout import Plan, arrange, either, side_by_side
from metricslib.plots.parts import thinned
from metricslib.plots.roc import roc_axes, roc_points
from metricslib.plots.scores import ScoreLanes
from metricslib.plots.text import width

MOST_CELLS_A_SIDE = 15


@responsive
def explore_roc(
    y: ArrayLike, scores: ArrayLike, *, names: tuple[str, str] = CLASSES, pos_label: Any = None
) -> Explorer:
    """Lower a threshold through the scores, and it draws the ROC curve."""
    positive, scores = both_classes(y, scores, pos_label)
    fpr, tpr, _ = roc_curve(positive, scores)
    drawn = thinned(fpr, tpr)

    figure, (left, right) = side_by_side(2, 3.9, 6.6, widths=(1.45, 1), heights=(1, 1.3))
    lanes = ScoreLanes(left, positive, scores, names)
    left.set_title(tr("Drag the threshold to the left"))
    roc_axes(right)
    right.set_title(tr("The ROC curve so far"))
    curve = draw.line(right, style.PURPLE, lw=3)
    point = draw.dot(right)
    rates = [
        draw.bold(right, 0.97, height, "", colour, ha="right")
        for height, colour in ((0.16, style.TP), (0.05, style.FP))
    ]

    def update(threshold: float) -> str:
        tp, fp, fn, tn = lanes.cut(threshold)
        now = lanes.passed(threshold)
        so_far = np.append(drawn[drawn < now], now)
        curve.set_data(fpr[so_far], tpr[so_far])
        point.set_data([fpr[now]], [tpr[now]])
        rates[0].set_text(_rate("TPR", tp, tp + fn))
        rates[1].set_text(_rate("FPR", fp, fp + tn))
        return tr(
            "Scores beside their ROC curve. At threshold {threshold}, "
            "TPR is {tpr} and FPR is {fpr}.",
            threshold=exact(threshold),
            tpr=rate(tpr[now]),
            fpr=rate(fpr[now]),
        )

    threshold = Slider(tr("threshold"), lanes.thresholds, start=lanes.thresholds[-1])
    moving = [lanes, curve, point, rates]
    return Explorer(figure, moving, update, threshold, drag=[Drag(left, x=threshold)])


def _rate(name: str, part: int, whole: int) -> str:
    fraction = f"{part}/{whole} = " if whole < 100 else ""
    return f"{name} = {fraction}{rate(part / whole)}"


@responsive
def explore_pairs(y: ArrayLike, scores: ArrayLike, *, pos_label: Any = None) -> Explorer:
    """Compare each negative in turn with every positive, and the pairs won fill the ROC area."""
    positive, scores = both_classes(y, scores, pos_label)
    negatives, positives = np.sort(scores[~positive])[::-1], np.sort(scores[positive])
    m, n = len(negatives), len(positives)
    below, up_to = (np.searchsorted(positives, negatives, side) for side in ("left", "right"))
    wins, ties, losses = (np.append(0, won.cumsum()) for won in (n - up_to, up_to - below, below))

    figure, (grid, side, foot) = arrange(
        Plan("ab;ac", 4.6, (1.35, 1), (4, 1)), Plan("a;b;c", 6.4, heights=(5.6, 1, 1))
    )
    _draw_pairs(grid, negatives, positives[::-1], *roc_points(positive, scores)[:2])
    curtain = grid.axvspan(0, 1, color=style.WASH, lw=0, ymin=-0.005, ymax=1.005, clip_on=False)
    curtain.set_zorder(6)
    kinds = (
        either(tr("●  wins: the positive is higher"), tr("●  wins")),
        tr("○  ties"),
        either(tr("×  losses: the negative is higher"), tr("×  losses")),
    )
    colours = style.PURPLE, style.MUTED, style.AMBER
    tallies = draw.readouts(side, dict(zip(kinds, colours, strict=True)))
    dress.blank(foot)
    foot.plot([0, 1], [1.1, 1.1], transform=foot.transAxes, color=style.RULE, lw=1, clip_on=False)
    area = draw.readout(foot, either(0.05, 0), 0.55, tr("area so far: (wins + ties/2) / all pairs"))

    def update(share: float) -> str:
        done = round(share * m)
        curtain.set(x=share or -0.005, width=1.005 - share, visible=share < 1)
        for tally, counts in zip(tallies, (wins, ties, losses), strict=True):
            tally.set_text(f"{counts[done]:,}")
        won = wins[done] + ties[done] / 2
        area.set_text(f"{exact(won)} / {m * n} = " * (m * n < 1000) + rate(won / (m * n), 3))
        return tr(
            "A grid of positive-negative pairs. After {done} of {total} negatives: {wins} wins, "
            "{ties} ties, {losses} losses, area {area}.",
            done=done,
            total=m,
            wins=wins[done],
            ties=ties[done],
            losses=losses[done],
            area=rate(won / (m * n), 3),
        )

    shares = np.unique(np.linspace(0, m, 101).round()) / m
    compared = Slider(tr("negatives compared"), shares, 0.3, lambda share: f"{round(share * m):,}")
    moving = [curtain, tallies, area]
    return Explorer(figure, moving, update, compared, drag=[Drag(grid, x=compared)])


def _draw_pairs(
    ax: Axes, negatives: np.ndarray, positives: np.ndarray, fpr: np.ndarray, tpr: np.ndarray
) -> None:
    """The unit square as a table: a column per negative, a row per positive, highest first."""
    dress.bare(ax, xlim=(0, 1), ylim=(0, 1), aspect="equal", title=tr("One cell for every pair"))
    ax.set_xlabel(tr("negatives, highest score first"))
    ax.set_ylabel(tr("positives, highest at the bottom"))
    ax.axvspan(0, 1, color=style.tint(style.AMBER, 0.3), lw=0)
    ax.fill_between(fpr, tpr, step="pre", color=style.tint(style.SLATE, 0.25), lw=0)
    ax.fill_between(fpr, tpr, step="post", color=style.tint(style.PURPLE, 0.3), lw=0)
    ax.plot(fpr, tpr, color=style.PURPLE, lw=3, zorder=4)
    if max(len(negatives), len(positives)) > MOST_CELLS_A_SIDE:
        return
    xs, ys = ((np.arange(len(lane)) + 0.5) / len(lane) for lane in (negatives, positives))
    labels = stops([*negatives, *positives])
    across = labels[: len(negatives)]
    crowded = max(width(label, style.SMALL) + 4 for label in across) * len(across) > 240
    ax.set_xticks(xs, across, rotation=90 * crowded)
    ax.set_yticks(ys, labels[len(negatives) :])
    ax.vlines(xs + xs[0], 0, 1, color=style.PAPER, lw=1.5)
    ax.hlines(ys + ys[0], 0, 1, color=style.PAPER, lw=1.5)
    x, y = np.meshgrid(xs, ys)
    higher, lower = positives[:, None] > negatives, positives[:, None] < negatives
    ax.plot(x[higher], y[higher], "o", color=style.PURPLE, ms=5, mew=0)
    ax.plot(x[lower], y[lower], "x", color=style.AMBER, ms=7, mew=2)
    tied = ~higher & ~lower
    ax.plot(x[tied], y[tied], "o", color=style.MUTED, mfc=style.PAPER, ms=6, mew=1.3, zorder=5)


@responsive
def explore_separation(noise: ArrayLike) -> Explorer:
    """Both classes score as `noise` does, and the positives are then moved up or down."""
    noise = must_vary(as_floats(noise, "noise"), "noise")
    # A thousand quantiles stand for any number of scores, to within 0.001 of AUC.
    shape = np.quantile((noise - noise.mean()) / noise.std(), (np.arange(1000) + 0.5) / 1000)
    y = np.repeat([0, 1], len(shape))
    offsets = np.linspace(-4, 4, 81)
    density = np.exp(-(((offsets[:, None] - shape) / 0.35) ** 2) / 2).sum(axis=1)
    hill = np.column_stack([[-4, *offsets, 4], [0, *density / density.max(), 0]])

    figure, (left, right) = side_by_side(2, 3.9, 6.6, widths=(1.45, 1), heights=(1, 1.3))
    left.set(xlim=(-7, 7), ylim=(0, either(1.32, 1.42)), title=tr("Drag the positives"))
    left.set_xlabel(tr("score, in standard deviations"))
    dress.lanes(left)
    draw.shape(left, hill, fc=style.tint(style.NEGATIVE, 0.3), ec=style.NEGATIVE, lw=1.5)
    draw.bold(left, 0, 1.05, tr("negatives"), style.MUTED, ha="center")
    positives = draw.shape(left, hill, fc=(style.POSITIVE, 0.25), ec=style.POSITIVE, lw=2.5)
    name = draw.bold(left, 0, either(1.17, 1.25), tr("positives"), style.POSITIVE, ha="center")
    roc_axes(right)
    area = draw.shape(right, color=style.PURPLE, alpha=0.13, lw=0)
    curve = draw.line(right, style.PURPLE, lw=3)
    title = right.set_title("AUC", color=style.PURPLE)

    def update(gap: float) -> str:
        scores = np.concatenate([shape, shape + gap])
        fpr, tpr, _ = roc_curve(y, scores)
        drawn = thinned(fpr, tpr, 100)
        auc = roc_auc_score(y, scores)
        positives.set_xy(np.add(hill, (gap, 0)))
        name.set_x(gap)
        curve.set_data(fpr[drawn], tpr[drawn])
        area.set_xy(np.column_stack([[*fpr[drawn], 1], [*tpr[drawn], 0]]))
        title.set_text(tr("AUC {auc}    Gini {gini}", auc=rate(auc), gini=rate(2 * auc - 1)))
        return tr(
            "Two hills of scores and their ROC curve. With a gap of {gap}, AUC is {auc}.",
            gap=exact(gap),
            auc=rate(auc),
        )

    gap = Slider(trc("between two classes", "gap"), np.arange(-40, 41) / 10, start=1)
    moving = [positives, name, area, curve, title]
    return Explorer(figure, moving, update, gap, drag=[Drag(left, x=gap)])
