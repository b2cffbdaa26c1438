"""Explorers of a cost: the losses it is made of, and what a penalty does to its minimum."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from metricslib import mean_squared_error, squared_error
from metricslib.explore import Drag, Explorer, Slider, responsive
from metricslib.locale import tr
from metricslib.numerals import amount, decimals, exact, worked
from metricslib.plots import draw, dress, style
from metricslib.plots.inputs import as_points, as_two_names
from metricslib.plots.layout import Plan, arrange, either, side_by_side
from metricslib.plots.parts import dots, padded, round_steps, some_rows
from metricslib.plots.text import size_to_fit, width

MOST_SQUARES, MOST_TERMS = 30, 5
HEIGHT_TO_WIDTH = 0.75


def _best_slope(x: np.ndarray, y: np.ndarray, lam: float = 0) -> float:
    """The w that minimises the MSE of ŷ = w·x, plus λw²."""
    if not x.any():
        raise ValueError("x is 0 everywhere, so no slope is better than another; pass other values")
    return float(x @ y / (x @ x + len(x) * lam))


def _draw_points(ax: Axes, x: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, Line2D]:
    """Which points are drawn, and their dots, which must count as moving to stay on top."""
    rows = some_rows(len(x), MOST_SQUARES)
    (points,) = ax.plot(x[rows], y[rows], **dots(len(rows)), zorder=5)
    if len(rows) < len(x):
        note = tr("{drawn} of {total:,} points drawn", drawn=len(rows), total=len(x))
        draw.note(ax, 1, 0.03, note, on="panel", ha="right")
    return rows, points


@responsive
def explore_squares(x: ArrayLike, y: ArrayLike, *, names: tuple[str, str] = ("x", "y")) -> Explorer:
    """Turn the line ŷ = w·x. Each loss is a square, and their mean rides the cost curve."""
    x, y = as_points(x, y)
    names = as_two_names(names)
    best = _best_slope(x, y)
    reach = 1.35 * np.sqrt(mean_squared_error(y, best * x) / np.mean(x**2))
    reach = max(reach, abs(best) / 10) or 1
    slopes = round_steps(best - reach, best + reach, most=90)[:-1]
    costs = np.array([mean_squared_error(y, w * x) for w in slopes])
    grip = 1.05 * x[np.abs(x).argmax()]

    figure, (left, right) = side_by_side(2, 4.6, 6.4, widths=(1.6, 1), heights=(1.8, 1))
    rows, points = _draw_points(left, x, y)
    left.set(title=tr("Drag the line: each square is one loss"), box_aspect=HEIGHT_TO_WIDTH)
    left.set_xlim(padded([0, x.min(), x.max(), grip], 0.02, 0.25))
    dress.scales(left, *names, ylim=padded([0, *y[rows], *grip * slopes[[0, -1]]], 0.02, 0.02))
    x_per_y = HEIGHT_TO_WIDTH * np.ptp(left.get_xlim()) / np.ptp(left.get_ylim())
    # An unseen axis on which the height of the grip reads as a slope, for the mouse to follow.
    in_slopes = figure.add_subplot(left.get_subplotspec(), box_aspect=HEIGHT_TO_WIDTH)
    in_slopes.set_ylim(*np.divide(left.get_ylim(), grip))
    dress.blank(in_slopes)

    squares = PolyCollection([], fc=(style.PURPLE, 0.2), ec=style.PURPLE, lw=1.2)
    left.add_collection(squares, autolim=False)
    line = draw.line(left, zorder=3)
    handle = draw.dot(left)
    is_countable = len(x) <= MOST_TERMS
    areas = [
        left.text(0, 0, "", ha="center", va="center", size=style.SMALL, color=style.PURPLE)
        for _ in range(len(x) * is_countable)
    ]

    right.plot(slopes, costs, color=style.PURPLE, lw=3)
    right.set(title=tr("Their mean is the cost"), xlim=padded(slopes), ylim=(0, 1.06 * costs.max()))
    right.set_box_aspect(either(HEIGHT_TO_WIDTH * 1.6, None))
    dress.scales(right, tr("slope w"), "MSE")
    rider = draw.dot(right)
    drop = draw.line(right, lw=1)
    # The sum stands in the upper corner from which the line falls away.
    corner, side = (0.03, "left") if best >= 0 else (0.97, "right")
    terms = draw.text(left, corner, 0.94, "", style.PURPLE, on="panel", size=style.SMALL, ha=side)
    total = draw.big(left, corner, 0.83, "", style.PURPLE, on="panel", ha=side)

    def update(w: float) -> str:
        r = y[rows] - w * x[rows]
        # Each square lies on the side of its residual that faces away from the line.
        widths = -r * x_per_y * np.copysign(1, w)
        across = x[rows, None] + widths[:, None] * [0, 0, 1, 1]
        up = y[rows, None] - r[:, None] * [0, 1, 1, 0]
        squares.set_verts(list(np.dstack([across, up])))
        ends = np.array([min(0, x.min(), grip), max(0, x.max(), grip)])
        line.set_data(ends, w * ends)
        handle.set_data([grip], [w * grip])
        cost = mean_squared_error(y, w * x)
        losses: list[str] = []
        mean = amount(cost, costs.min() or costs.max())
        if is_countable:
            each = squared_error(y, w * x).tolist()
            losses, mean = worked(each, np.mean, decimals(costs.min() or costs.max()))
        sides = np.abs(r) * left.bbox.height / np.ptp(left.get_ylim())
        for i, area in enumerate(areas):
            has_room = sides[i] > width(losses[i], style.SMALL)
            area.set(position=(across[i].mean(), up[i].mean()), text=losses[i] * int(has_room))
        rider.set_data([w], [cost])
        drop.set_data([w, w], [0, cost])
        written_out = f"({' + '.join(losses)}) / {len(x)}"
        fits = is_countable and width(written_out, style.SMALL) < left.bbox.width
        terms.set_text(written_out if fits else tr("mean of {n:,} squares", n=len(x)))
        total.set_text(f"= {mean}")
        return tr(
            "A line with a square on each residual, beside the cost curve. "
            "At slope {slope}, MSE = {mse}.",
            slope=exact(w),
            mse=mean,
        )

    slope = Slider(tr("slope w"), slopes, start=best - 0.82 * reach)
    moving = [squares, line, points, handle, areas, drop, rider, terms, total]
    drag = [Drag(in_slopes, y=slope), Drag(right, x=slope)]
    return Explorer(figure, moving, update, slope, drag=drag)


@responsive
def explore_penalty(x: ArrayLike, y: ArrayLike, *, names: tuple[str, str] = ("x", "y")) -> Explorer:
    """Add λw² to the MSE of ŷ = w·x, and the lowest point of the cost slides towards w = 0."""
    x, y = as_points(x, y)
    names = as_two_names(names)
    best = _best_slope(x, y)
    slopes = np.linspace(0, 1.5 * best or 1, 46)
    errors = np.array([mean_squared_error(y, w * x) for w in slopes])
    ends = np.array(padded([0, x.min(), x.max()], 0, 0.08))

    figure, (key, left, right) = arrange(
        Plan("ac;bc", 4.5, (1.35, 1), (1, 4.6)), Plan("a;b;c", 6.6, heights=(1, 3.2, 2.2))
    )
    dress.blank(key, title=tr("At the lowest point"), xlim=(0, 1), ylim=(0, 1))
    looks: dict[str, dict[str, Any]] = {
        "cost": {"color": style.INK, "lw": 3},
        "MSE": {"color": style.PURPLE, "ls": style.DASHES[1]},
        "penalty": {"color": style.CRIMSON, "ls": style.DASHES[2]},
    }
    sums = []
    words = tr("cost"), "MSE", tr("penalty")
    for at, sign, name, look in zip((0, 0.36, 0.72), " =+", words, looks.values(), strict=True):
        key.text(at, 0.72, name, color=look["color"])
        key.plot([at + 0.003, at + 0.2], [-0.15, -0.15], clip_on=False, **look)
        draw.faint(key, at - 0.09, 0.1, sign.strip(), size=style.LARGE)
        sums.append(draw.big(key, at, 0.1, "", look["color"]))

    left.plot(slopes, errors, **looks["MSE"])
    left.plot(best, mean_squared_error(y, best * x), "o", color=style.PURPLE, ms=7)
    left.set(xlim=slopes[[0, -1]], ylim=(0, 1.05 * errors.max()))
    dress.scales(left, tr("slope w"), tr("cost"))
    (penalty,) = left.plot([], [], **looks["penalty"])
    (cost,) = left.plot([], [], **looks["cost"])
    drop = draw.line(left, lw=1)
    lowest = draw.dot(left)

    rows, points = _draw_points(right, x, y)
    right.plot(ends, best * ends, **looks["MSE"], lw=1.5)
    dress.scales(right, *names, xlim=ends, ylim=padded([0, *y[rows], *best * ends], 0.02, 0.08))
    line = draw.line(right)
    chosen = right.set_title(tr("Best slope: {slope}", slope=""))

    def update(lam: float) -> str:
        w = _best_slope(x, y, lam)
        error, fine = mean_squared_error(y, w * x), lam * w**2
        penalty.set_data(slopes, lam * slopes**2)
        cost.set_data(slopes, errors + lam * slopes**2)
        drop.set_data([w, w], [0, error + fine])
        lowest.set_data([w], [error + fine])
        line.set_data(ends, w * ends)
        chosen.set_text(tr("Best slope: {slope}", slope=amount(w, abs(best))))
        terms, total = worked([error, fine], np.sum, decimals(errors.max()))
        shown = [total, *terms]
        size = min(size_to_fit(value, 0.26 * key.bbox.width) for value in shown)
        for text, value in zip(sums, shown, strict=True):
            text.set(text=value, size=size)
        return tr(
            "MSE, penalty and their sum against the slope. With λ = {lam} "
            "the best slope is {slope}, where cost {cost} = MSE {mse} + penalty {penalty}.",
            lam=exact(lam),
            slope=amount(w, abs(best)),
            cost=total,
            mse=terms[0],
            penalty=terms[1],
        )

    lams = round_steps(0, np.mean(x**2), most=60)[:-1]
    strength = Slider(tr("penalty λ"), lams, start=0.36 * lams[-1])
    moving = [penalty, cost, drop, lowest, line, points, chosen, sums]
    return Explorer(figure, moving, update, strength)
