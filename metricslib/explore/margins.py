"""Explorers of the classification losses: one margin, one boundary, one probability."""

import warnings
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

import metricslib as ml
from metricslib.explore import Drag, Explorer, Slider, responsive
from metricslib.locale import listed, tr, trc
from metricslib.metrics.helpers import as_pair, as_probabilities, as_setting, flat, positives
from metricslib.numerals import exact, number, rate, tick
from metricslib.plots import draw, dress, style
from metricslib.plots.cost_panel import CostPanel
from metricslib.plots.inputs import CLASSES, both_classes
from metricslib.plots.layout import Plan, arrange, either, side_by_side
from metricslib.plots.margins import shade_the_wrong_side
from metricslib.plots.parts import nearest, through
from metricslib.plots.scores import ScoreLanes

COLOURS = {"0-1": style.SLATE, "hinge": style.TEAL, "logistic": style.PURPLE}
MOST_SLICES = 30


@responsive
def explore_margin(margin: float = -2) -> Explorer:
    """Move one positive example along the margin axis, and see what each loss charges."""
    margin = as_setting(margin, "margin", -4, 4)
    margins = through(np.arange(-40, 41) / 10, margin)
    slider = Slider(tr("margin"), margins, margin)
    y = np.ones(len(margins), int)
    curves = {
        "0-1": ml.zero_one_losses(y, margins >= 0),
        "hinge": ml.hinge_losses(y, margins),
        "logistic": ml.logistic_losses(y, margins),
    }

    figure, (ax, side) = side_by_side(2, 4.2, 4.9, widths=(4, 1), heights=(5, 1))
    ax.set(xlim=(-4.2, 4.2), ylim=(-0.12, 5.3), xlabel=tr("margin m"), ylabel=tr("loss"))
    ax.set_title(tr("Drag one example along the margin axis"))
    shade_the_wrong_side(ax)
    ax.plot(margins, curves["0-1"], color=COLOURS["0-1"], lw=4.5, drawstyle="steps-post")
    ax.plot(margins, curves["hinge"], color=COLOURS["hinge"])
    ax.plot(margins, curves["logistic"], color=COLOURS["logistic"])
    places = (-3.9, 1.15), either((-3.1, 4.3), (-3.4, 4.55)), (1.2, 0.45)
    for place, name, colour in zip(places, _names(), COLOURS.values(), strict=True):
        draw.bold(ax, *place, name, colour)
    line = draw.line(ax, lw=1.5)
    handle = draw.handle(ax)
    dots = [  # Of falling size, so that all show where the curves meet.
        draw.dot(ax, mfc=colour, ms=size, mew=1)
        for colour, size in zip(COLOURS.values(), (16, 13, 9), strict=True)
    ]
    titles = tr("0-1 loss"), tr("hinge loss"), tr("logistic loss")
    prices = draw.readouts(side, dict(zip(titles, COLOURS.values(), strict=True)))

    def update(margin: float) -> str:
        losses = [float(np.interp(margin, margins, curve)) for curve in curves.values()]
        line.set_data([margin, margin], [-0.12, 5.3])
        handle.set_data([margin], [5.3])
        for dot, price, loss in zip(dots, prices, losses, strict=True):
            dot.set_data([margin], [loss])
            price.set_text(rate(loss))
        return tr(
            "Three losses against the margin. At margin {margin}: {losses}.",
            margin=exact(margin),
            losses=_listed(losses, 2),
        )

    return Explorer(figure, [line, handle, dots, prices], update, slider, drag=[Drag(ax, x=slider)])


def _names() -> tuple[str, str, str]:
    return "0-1", trc("a loss", "hinge"), trc("a loss", "logistic")


def _listed(costs: ArrayLike, digits: int) -> str:
    named = zip(_names(), np.asarray(costs), strict=True)
    return listed(f"{name} {number(cost, digits)}" for name, cost in named)


@responsive
def explore_boundary(
    y: ArrayLike,
    x: ArrayLike,
    start: float | None = None,
    *,
    names: tuple[str, str] = CLASSES,
    pos_label: Any = None,
) -> Explorer:
    """Move the boundary of the model whose score is x − boundary, and follow its three costs."""
    positive, x = both_classes(y, x, pos_label)
    figure, (top, stairs, upper, lower) = arrange(
        Plan("ac;bd", 5, (1.95, 1), (1.35, 1)), Plan("a;b;c;d", 7.4, heights=(2, 1, 1, 1))
    )
    cost_axes = stairs, upper, lower
    lanes = ScoreLanes(top, positive, x, names)
    stairs.set(xlim=top.get_xlim(), xlabel=either(tr("boundary"), ""))
    ticks = top.get_xticks()
    top.set(title=tr("Drag the boundary"), xlabel="", xticks=[])
    middle = float(np.median(x)) if start is None else as_setting(start, "start", -np.inf)
    boundaries = lanes.thresholds if start is None else through(lanes.thresholds, middle)
    slider = Slider(tr("boundary"), boundaries, middle)

    def share_wrong(places: np.ndarray) -> list[float]:
        return [(counts.fp + counts.fn) / len(x) for counts in map(lanes.counts, places)]

    costs = np.column_stack([share_wrong(boundaries), _bowls(positive, x, boundaries)])
    fine = np.union1d(np.linspace(boundaries[0], boundaries[-1], 1000), boundaries)
    curves = [(fine, np.array(share_wrong(fine))), *((boundaries, bowl) for bowl in costs.T[1:])]
    panels, advice = [], []
    titles = tr("0-1 cost"), tr("hinge cost"), tr("logistic cost")
    for ax, title, colour, curve in zip(cost_axes, titles, COLOURS.values(), curves, strict=True):
        panels.append(CostPanel(ax, title, colour, *curve))
        ax.fill_between(*curve, color=style.tint(colour, 0.12), lw=0)
        ax.xaxis.set_major_formatter(tick)
        advice.append(draw.bold(ax, 0.5, 0.98, "", colour, on="panel", ha="center", va="top"))
    for ax in cost_axes[: either(1, 3)]:
        ax.set(xticks=ticks, xlim=top.get_xlim())
    lower.set_xlabel(tr("boundary"))
    drop = draw.line(stairs, lw=1.2)
    underfoot = _underfoot(x, boundaries)

    def update(boundary: float) -> str:
        at = nearest(boundaries, boundary)
        lanes.cut(boundary)
        drop.set_data([boundary] * 2, [0, costs[at, 0]])
        said = underfoot[at], _way_down(costs[:, 1], at), _way_down(costs[:, 2], at)
        for panel, cost, text, words in zip(panels, costs[at], advice, said, strict=True):
            panel.move(boundary, cost)
            text.set_text(words)
        return tr(
            "A boundary above its three costs. At {boundary}: {costs}.",
            boundary=exact(boundary),
            costs=_listed(costs[at], 3),
        )

    drag = [Drag(ax, x=slider) for ax in (top, *cost_axes)]
    return Explorer(figure, [lanes, drop, advice, panels], update, slider, drag=drag)


def _bowls(positive: np.ndarray, x: np.ndarray, boundaries: np.ndarray) -> np.ndarray:
    """The hinge and the logistic cost, in a row for each boundary."""
    # If x takes two values 1 apart, one boundary makes the scores look like labels.
    with warnings.catch_warnings(action="ignore", category=ml.HardLabelsWarning):
        costs, x = (ml.hinge_loss, ml.logistic_loss), x.astype(float)
        return np.array([[cost(positive, x - at) for cost in costs] for at in boundaries])


def _underfoot(x: np.ndarray, boundaries: np.ndarray) -> np.ndarray:
    """What the staircase, which has a step at every x, is like around each boundary."""
    steps, half = np.unique(x), np.median(np.diff(boundaries)) / 2
    nearby = steps.searchsorted(boundaries + half) - steps.searchsorted(boundaries - half)
    words = trc("of a cost curve", "flat"), tr("at a step"), tr("many small steps")
    return np.take(words, nearby.clip(max=2))


def _way_down(convex: np.ndarray, at: int) -> str:
    if np.isclose(convex[at], convex.min(), rtol=1e-12, atol=0):
        return trc("of a cost curve", "lowest")
    return tr("← downhill") if convex.argmin() < at else tr("downhill →")


@responsive
def explore_confidence(y: ArrayLike, p: ArrayLike, *, pos_label: Any = None) -> Explorer:
    """Add one positive example to the predictions `p`, and move the probability that it gets."""
    true, p = as_pair(y, p, ("y", "p"))
    p = as_probabilities(flat(p, "p", "pass the positive class's alone"), "p")  # English
    positive = positives(true, pos_label)
    others, right = ml.log_losses(positive, p), int(np.sum((p >= 0.5) == positive))
    rest, rows = float(others.sum()), len(p) + 1
    given = np.array([1e-4, 2e-4, 5e-4, 0.001, 0.002, 0.005, *np.arange(1, 100) / 100])
    prices = ml.log_losses(np.ones(len(given), int), given)

    figure, (ax, bars, side) = arrange(
        Plan("abc", 4, (2.3, 1.35, 1.25)), Plan("aa;bc", 6, (1.3, 1), (1.15, 1))
    )
    top = 1.08 * prices[0]
    ax.set(xlim=(-0.04, 1.02), ylim=(0, top), title=tr("Drag the new example"))
    ax.set(xlabel=tr("probability given to the truth"), ylabel=tr("log loss"))
    shade_the_wrong_side(ax, below=0.5)
    ax.plot(given, prices, color=style.PURPLE)
    dot = draw.dot(ax)

    bars.set(xlim=(-0.6, 1.6), ylim=(0, max(top, 1.12 * rest)), title=tr("Who pays"))
    bars.set_xticks([0, 1], [tr("the new\nexample"), tr("the other\n{n:,}", n=len(p))])
    bars.tick_params(length=0)
    dress.lanes(bars)
    slices = np.sort(others)[::-1] if len(p) <= MOST_SLICES else np.array([rest])
    pale = style.tint(style.PURPLE, 0.55)
    bars.bar(1, slices, 0.6, slices.cumsum() - slices, color=pale, ec=style.PAPER, lw=0.6)
    draw.text(bars, 1, rest, rate(rest, 2 if rest < 100 else 0), down=-5, ha="center")
    (bar,) = bars.bar(0, 1, 0.6, color=style.PURPLE)
    price = draw.bold(bars, 0, 0, down=-5, ha="center")
    dress.blank(side, title=trc("examples", "All {n:,}", n=rows))
    accuracy = draw.readout(side, 0, 0.85, tr("accuracy"))
    mean = draw.readout(side, 0, either(0.57, 0.42), tr("mean log loss"), style.PURPLE)

    def update(probability: float) -> str:
        loss, hits = ml.log_loss([1], [probability]), right + (probability >= 0.5)
        dot.set_data([probability], [loss])
        bar.set_height(loss)
        price.set(y=loss, text=rate(loss))
        accuracy.set_text(f"{hits}/{rows}" if rows < 1000 else rate(hits / rows, 3))
        mean.set_text(rate((rest + loss) / rows, 3))
        return tr(
            "The curve −log p. Giving the truth {probability} costs {loss}, "
            "against {rest} for the other {others:,} together. "
            "{hits:,} of {rows:,} are right, and the mean log loss is {mean}.",
            probability=exact(probability),
            loss=rate(loss),
            rest=rate(rest),
            others=len(p),
            hits=hits,
            rows=rows,
            mean=mean.get_text(),
        )

    slider = Slider(tr("probability"), given, 0.05, exact)
    moving = [dot, bar, price, accuracy, mean]
    return Explorer(figure, moving, update, slider, drag=[Drag(ax, x=slider)])
