"""Losses, costs, objectives and metrics, and how they fit together."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import FancyBboxPatch
from numpy.typing import ArrayLike

from metricslib import log_losses, squared_error
from metricslib.locale import listed, tr, trc
from metricslib.metrics.helpers import as_array, flat, positives
from metricslib.numerals import amount, exact, numbers, rate, rounded
from metricslib.plots import draw, dress, style
from metricslib.plots.inputs import as_points, as_two_names
from metricslib.plots.layout import either, side_by_side
from metricslib.plots.parts import padded
from metricslib.plots.picture import Picture, responsive
from metricslib.plots.text import width, wrapped

MOST_TILES = 5


def _mark(ax: Axes, x: float, y: float, text: str, right: float = 9, down: float = -7) -> None:
    ax.plot(x, y, **style.CURRENT)
    side = "left" if right > 0 else "right" if right < 0 else "center"
    draw.text(ax, x, y, text, right=right, down=down, ha=side)


def _listed(values: Iterable[float]) -> str:
    *first, last = (exact(value) for value in values)
    return trc("numbers", "{others} and {last}", others=listed(first), last=last)


@responsive
def plot_two_losses() -> Picture:
    """Squared error against the residual, and log loss against the probability of the truth."""
    figure, (left, right) = side_by_side(2, 3.6)
    r, p = np.linspace(-3.3, 3.3, 100), np.geomspace(0.006, 1, 100)
    left.plot(r, squared_error(r, 0 * r), color=style.PURPLE, lw=3)
    left.set(title=tr("For a quantity: squared error"), ylim=(0, 11))
    dress.scales(left, tr("residual r = y − ŷ"), tr("loss r²"))
    marked_r, marked_p = [-1, 2, 3], [0.9, 0.5, 0.1, 0.01]
    squares, logs = squared_error(marked_r, [0] * 3), log_losses([1] * 4, marked_p)
    for at, loss in zip(marked_r, squares, strict=True):
        _mark(left, at, loss, exact(loss), right=-9 * np.sign(at))
    right.plot(p, log_losses(np.ones(len(p), int), p), color=style.PURPLE, lw=3)
    right.set(title=tr("For a probability: log loss"), ylim=(0, 5.2))
    dress.scales(right, tr("probability p given to what happened"), tr("loss −log p"))
    for given, loss in zip(marked_p, logs, strict=True):
        _mark(right, given, loss, rate(loss))
    description = tr(
        "Two losses. Residuals of {residuals} lose {squares}; "
        "probabilities of {probabilities} lose {logs}.",
        residuals=_listed(marked_r),
        squares=_listed(squares),
        probabilities=_listed(marked_p),
        logs=_listed(logs.round(2)),
    )
    return Picture(figure, description)


@responsive
def plot_likelihood(y: ArrayLike, *, pos_label: Any = None) -> Picture:
    """One probability for all the 0s and 1s of `y`: its likelihood, and its mean log loss."""
    positive = positives(flat(as_array(y, "y"), "y"), pos_label)
    share = positive.mean()
    if share in (0, 1):
        raise ValueError("y holds only one class; pass both 0s and 1s")
    p = np.union1d(np.linspace(0.005, 0.995, 199), share)
    ones = np.ones(len(p), int)
    cost = share * log_losses(ones, p) + (1 - share) * log_losses(0 * ones, p)
    # The likelihood of many rows underflows, so it is drawn as a share of its highest value.
    likelihood = np.exp(-len(positive) * (cost - cost.min()))

    figure, (left, right) = side_by_side(2, 3.6)
    left.plot(p, likelihood, color=style.BLUE, lw=3)
    left.set(title=tr("Climb the likelihood"), ylim=(0, either(1.2, 1.3)))
    right.plot(p, cost, color=style.PURPLE, lw=3)
    right.set(title=tr("Or descend the log loss"), ylim=(0, 2))
    for ax, height, name in (
        (left, 1, tr("relative likelihood")),
        (right, cost.min(), tr("mean log loss")),
    ):
        dress.scales(ax, tr("probability given to every row"), name, xlim=(0, 1))
        ax.plot([share, share], [0, height], **style.REFERENCE)
        _mark(ax, share, height, tr("best at {share}", share=rounded(share)), right=0, down=-15)
    left.set_yticks([0, 0.5, 1])
    description = tr(
        "The likelihood is highest, and the mean log loss lowest, at {share}.", share=rounded(share)
    )
    return Picture(figure, description)


@responsive
def plot_cost_and_metric(
    slopes: ArrayLike, costs: ArrayLike, scores: ArrayLike, *, names: tuple[str, str]
) -> Picture:
    """A cost to be made low and a metric to be made high, against the same slopes."""
    _, costs = as_points(slopes, costs, ("slopes", "costs"))
    slopes, scores = as_points(slopes, scores, ("slopes", "scores"))
    names = as_two_names(names)
    order = slopes.argsort()
    slopes, costs, scores = slopes[order], costs[order], scores[order]
    tied = np.flatnonzero(scores == scores.max())
    picks = costs.argmin(), tied[(len(tied) - 1) // 2]

    figure, (left, right) = side_by_side(2, 3.7)
    left.plot(slopes, costs, color=style.PURPLE, lw=3)
    right.plot(slopes, scores, color=style.BLUE, lw=3, drawstyle="steps-mid", clip_on=False)
    left.set_title(tr("The cost is a smooth bowl"))
    right.set_title(tr("The metric is a staircase"))
    for ax, values, name, pick, word in (
        (left, costs, names[0], picks[0], trc("point of a curve", "lowest")),
        (right, scores, names[1], picks[1], trc("point of a curve", "highest")),
    ):
        dress.scales(ax, tr("slope w"), name, ylim=padded([0, *values], 0.04, either(0.2, 0.35)))
        _mark(ax, slopes[pick], values[pick], word, right=0, down=-16)
    right.plot(slopes[picks[0]], scores[picks[0]], **style.CURRENT | {"mfc": style.PURPLE})
    right.annotate(
        tr("the cost's\nchoice"),
        (slopes[picks[0]], scores[picks[0]]),
        (14, 62),
        textcoords="offset points",
        color=style.PURPLE,
        arrowprops={"arrowstyle": "-", "color": style.PURPLE, "shrinkB": 7, "relpos": (0.1, 0)},
    )
    lowest, highest = (amount(slopes[pick], 10 * np.ptp(slopes)) for pick in picks)
    there, best = numbers(scores[list(picks)])
    description = tr(
        "The cost is lowest at slope {lowest}, where the metric is {there}. "
        "The metric reaches {best} near {highest}.",
        lowest=lowest,
        there=there,
        best=best,
        highest=highest,
    )
    return Picture(figure, description)


def _box(ax: Axes, bounds: tuple[float, ...], colour: str, name: str, meaning: str) -> None:
    """A rounded box, whose name and meaning stand in its top left corner."""
    x, y, width, height = bounds
    shape = "round,pad=0,rounding_size=10"
    fill = style.tint(colour, 0.07)
    ax.add_patch(FancyBboxPatch((x, y), width, height, boxstyle=shape, fc=fill, ec=colour, lw=1.8))
    draw.big(ax, x + 14, y + height - 27, name, colour)
    ax.text(x + 14, y + height - 35, meaning, va="top", linespacing=1.35)


@responsive
def plot_nesting(y: ArrayLike, y_pred: ArrayLike) -> Picture:
    """Losses inside a cost, a cost among the objectives, and the metric outside them all."""
    losses = squared_error(y, y_pred)
    figure = style.new_figure(either(4.6, 7.1))
    figure.set_layout_engine(None)
    ax = figure.add_axes((0, 0, 1, 1))
    dress.blank(ax, xlim=(0, figure.bbox.width), ylim=(331 - figure.bbox.height, 331))
    outer, gap = either((440, 17), (344, 7))

    draw.note(ax, 10, 311, tr("TRAINING ROWS"), weight="bold")
    objective = tr("Objective"), tr("whatever is optimised, up or down")
    _box(ax, (8, 8, outer, 294), style.MUTED, *objective)
    draw.note(ax, 22, 20, tr("or a likelihood, or a profit, to be made as high as possible"))
    cost = tr("Cost"), tr("all the losses in one number, to be made low")
    _box(ax, (22, 42, outer - 28, 196), style.INK, *cost)
    _box(ax, (36, 54, outer - 172, 122), style.PURPLE, tr("Loss"), tr("one for each example"))
    tiles = losses[:MOST_TILES]
    sides = np.sqrt(tiles / (tiles.max() or 1))
    sides *= min(51, (outer - 185 - MOST_TILES * gap) / (sides.sum() or 1))
    rights = either(34, 38) + np.cumsum(sides + gap)
    for loss, side, right in zip(tiles, sides, rights, strict=True):
        fill = style.tint(style.PURPLE, 0.25)
        draw.box(ax, right - side, 64, side, side, fc=fill, ec=style.PURPLE, lw=1.2)
        if side >= width(label := rounded(loss), style.SMALL) + 2:
            middle = right - side / 2, 64 + side / 2
            draw.note(ax, *middle, label, colour=style.PURPLE, **style.CENTRED)
    ax.text(outer - 121, 109, "+", size=style.LARGE, ha="center")
    _box(ax, (outer - 106, 54, 88, 122), style.CRIMSON, "", "")
    draw.bold(ax, outer - 62, 120, tr("Penalty"), style.CRIMSON, ha="center", size=15)
    ax.text(outer - 62, 101, tr("if wanted"), ha="center")

    arrow = {"arrowstyle": "-|>,head_width=0.3,head_length=0.6", "color": style.INK, "lw": 1.8}
    ax.annotate("", *either(((502, 155), (450, 155)), ((180, -34), (180, 6))), arrowprops=arrow)
    fitted = wrapped(tr("fitted model"), either(50, 150), style.SMALL)
    draw.note(ax, *either((476, 167), (192, -17)), fitted, ha=either("center", "left"))
    left, bottom, across, up = box = either((504, 8, 136, 294), (8, -172, 344, 136))
    draw.note(ax, left + 2, bottom + up + 9, tr("TEST ROWS"), weight="bold")
    meaning = wrapped(tr("what you report and decide by"), across - 28)
    _box(ax, box, style.BLUE, tr("Metric"), meaning)
    pill = {"boxstyle": "round,pad=0.5", "fc": style.PAPER, "ec": style.tint(style.BLUE, 0.45)}
    examples = tr("promises kept"), tr("hours of error"), tr("accuracy"), tr("pounds saved")
    for i, example in enumerate(examples):
        x, y = either((572, 177 - 44 * i), (105 + 150 * (i % 2), -115 - 36 * (i // 2)))
        ax.text(x, y, example, ha="center", color=style.BLUE, bbox=pill)
    description = tr(
        "Nested boxes. {n:,} losses, and perhaps a penalty, make up the cost, which is "
        "one kind of objective. The metric stands apart, on the test rows.",
        n=len(losses),
    )
    return Picture(figure, description)
