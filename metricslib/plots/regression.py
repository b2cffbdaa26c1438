"""What regression errors are made of."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from metricslib import absolute_error, mean_squared_error, pinball_error, r2_score, squared_error
from metricslib.locale import joined, listed, tr, trc
from metricslib.metrics.helpers import as_floats
from metricslib.numerals import amount, exact, percent, rate
from metricslib.plots import draw, dress, style
from metricslib.plots.inputs import as_named, as_points, as_two_names, must_vary
from metricslib.plots.layout import either, side_by_side
from metricslib.plots.parts import dots, padded, some_rows
from metricslib.plots.picture import Picture, responsive
from metricslib.plots.text import short_names, shortened, wrapped

MOST_PIECES, MOST_BILLS = 30, 8
MOST_POINTS, LARGEST_KEPT = 600, 20


@responsive
def plot_bills(y: ArrayLike, models: Mapping[str, ArrayLike]) -> Picture:
    """Each model's losses laid end to end, smallest first, under absolute and squared error."""
    models = as_named(models, MOST_BILLS)
    figure, panels = side_by_side(2, 1.5 + 0.75 * len(models), 2.6 + 1.1 * len(models), sharey=True)
    told = []
    for ax, loss, title, short, colour in (
        (panels[0], absolute_error, tr("Absolute errors, end to end"), "MAE", style.TEAL),
        (panels[1], squared_error, tr("Squared errors, end to end"), "MSE", style.PURPLE),
    ):
        bills = [np.sort(loss(y, y_pred)) for y_pred in models.values()]
        longest = max(bill.sum() for bill in bills) or 1
        for row, (name, bill) in enumerate(zip(models, bills, strict=True)):
            # Of many losses, all but the largest few are drawn as one piece.
            pieces = np.append(bill[:-MOST_PIECES].sum(), bill[-MOST_PIECES:])
            fills = [style.tint(colour, 0.4)] * (len(pieces) - 1)
            fills.append(colour if bill[-1] > pieces[-2] else fills[0])
            starts = pieces.cumsum() - pieces
            ax.barh(row, pieces, 0.56, starts, color=fills, lw=0)
            ax.vlines(starts[pieces > longest / 60], row - 0.3, row + 0.3, color=style.PAPER, lw=1)
            if bill[-1] > 0.2 * longest and fills[-1] == colour:
                middle, largest = bill.sum() - bill[-1] / 2, amount(bill[-1], 10 * bill[-1])
                draw.bold(ax, middle, row, largest, style.PAPER, **style.CENTRED)
            mean = f"{short} {amount(bill.mean(), 10 * bill.mean())}"
            draw.bold(ax, bill.sum(), row, mean, colour, right=6, va="center_baseline")
            told.append(f"{name} {mean}")
        ax.set(title=title, xlim=(0, 1.36 * longest), ylim=(len(models) - 0.5, -0.5))
        dress.scales(ax, tr("total over {n:,} rows", n=len(bills[0])))
    names = short_names(models, either(16, 10))
    for ax in panels:
        dress.lanes(ax, range(len(models)), names, size=style.NORMAL, color=style.INK)
    return Picture(figure, tr("Each row's loss as a piece of a bar: {means}.", means=listed(told)))


@responsive
def plot_r2(
    x: ArrayLike, y: ArrayLike, models: Mapping[str, ArrayLike], *, names: tuple[str, str]
) -> Picture:
    """The residuals of the mean, and of each model beside it, with their MSE and R²."""
    models = as_named(models, 3)
    predictions = {name: as_points(y, p, ("y", name))[1] for name, p in models.items()}
    x, y = as_points(x, y)
    names = as_two_names(names, 66 // (len(models) + 1))
    panels = [(tr("The mean"), np.full(len(y), must_vary(y, "y").mean())), *predictions.items()]
    rows = some_rows(len(x), 60)
    rows = rows[x[rows].argsort()]
    figure, axes = side_by_side(len(panels), 3.9, 2.5 * len(panels), sharey=True)
    told = [tr("Residuals as upright strokes.")]
    for ax, (name, y_pred) in zip(axes, panels, strict=True):
        mse, r2 = mean_squared_error(y, y_pred), r2_score(y, y_pred)
        ax.vlines(x[rows], y[rows], y_pred[rows], color=style.PURPLE, lw=2)
        ax.plot(x[rows], y_pred[rows], color=style.INK, lw=2)
        ax.plot(x[rows], y[rows], **dots(len(rows)))
        dress.scales(ax, *names, title=shortened(name, either(60 // len(panels), 30)))
        ax.label_outer()
        numbers = f"MSE {amount(mse, y.var())}", f"R² {rate(r2)}"
        draw.big(ax, 0.05, 1, numbers[1], on="panel", down=16)
        draw.text(ax, 0.05, 1, numbers[0], style.PURPLE, on="panel", down=35)
        told.append(tr("{name}, {mse} and {r2}.", name=name, mse=numbers[0], r2=numbers[1]))
    ax.set_ylim(padded([y[rows], *(y_pred[rows] for _, y_pred in panels)], 0.06, 0.3))
    return Picture(figure, joined(told))


@responsive
def plot_pinball(y: ArrayLike, alpha: float, *, name: str = "y") -> Picture:
    """The lopsided loss, beside the values and the quantile that it picks from them."""
    y = must_vary(as_floats(y, "y"), "y")
    r = np.array([-10, 0, 10])
    losses = pinball_error(r, 0 * r, alpha=alpha)
    best = np.quantile(y, alpha, method="inverted_cdf")
    covered = np.mean(y <= best)

    figure, (left, right) = side_by_side(2, 3.7, widths=(1, 1.15))
    left.plot(r, losses, color=style.BLUE, lw=3)
    left.set(title=tr("Two prices for a miss"), ylim=(-0.3, 13))
    dress.scales(left, tr("residual r"), tr("pinball loss"))
    for end, side, price in (
        (0, "left", tr("ŷ too high:\n{price} a unit", price=exact(losses[0] / 10))),
        (2, "right", tr("ŷ too low:\n{price} a unit", price=exact(losses[2] / 10))),
    ):
        left.text(r[end], losses[end] + 0.7, price, ha=side, color=style.BLUE)

    step = np.ptp(y) / 30
    first, last = np.floor((y.min() - best) / step) - 1, (y.max() - best) / step + 1
    edges = best + step * np.arange(first, last)
    counts = np.diff(np.searchsorted(np.sort(y), edges, "right"))
    fills = np.where(edges[:-1] < best, style.tint(style.BLUE, 0.45), style.CRIMSON)
    right.bar(edges[:-1], counts, step, align="edge", color=fills, ec=style.PAPER, lw=0.8)
    right.axvline(best, color=style.INK, lw=2)
    written = amount(best, np.ptp(y))
    right.set(title=tr("The best constant is {best}", best=written), ylim=(0, 1.22 * counts.max()))
    right.set_xlim(padded([*edges, best - 12 * step, best + 10 * step], 0.03, 0.03))
    dress.scales(right, shortened(name, 36), trc("height of a histogram", "rows"))
    for share, side, shift, colour in (
        (tr("{share} up to it", share=percent(covered)), "right", -7, style.BLUE),
        (tr("{share} above", share=percent(1 - covered)), "left", 7, style.CRIMSON),
    ):
        draw.bold(right, best, 0.92, share, colour, on="x", right=shift, ha=side)
    description = tr(
        "Pinball loss with α = {alpha}. Its best constant is {best}, "
        "and {share} of the values are no higher.",
        alpha=exact(alpha),
        best=written,
        share=percent(covered),
    )
    return Picture(figure, description)


def draw_residuals(ax: Axes, y: ArrayLike, y_pred: ArrayLike, colour: str = style.PURPLE) -> None:
    """r = y − ŷ for each row. Of many rows it draws a seeded sample, and the worst few."""
    predicted = np.asarray(y_pred, float).ravel()
    residuals = np.asarray(y, float).ravel() - predicted
    rows = np.arange(len(residuals))
    if len(rows) > MOST_POINTS:
        worst = np.argpartition(np.abs(residuals), -LARGEST_KEPT)[-LARGEST_KEPT:]
        rows = np.union1d(worst, some_rows(len(rows), MOST_POINTS))
    ax.axhline(0, **style.REFERENCE)
    ax.plot(predicted[rows], residuals[rows], "o", color=colour, ms=5, mew=0, alpha=0.55)
    dress.scales(ax, tr("prediction ŷ"), tr("residual y − ŷ"))


@responsive
def plot_worst_residual(y: ArrayLike, y_pred: ArrayLike) -> Picture:
    """Every residual against its prediction, and how much of each total the largest one makes."""
    y, y_pred = as_points(y, y_pred, ("y", "y_pred"))
    sizes, squares = absolute_error(y, y_pred), squared_error(y, y_pred)
    worst = sizes.argmax()
    shares = [losses[worst] / (losses.sum() or 1) for losses in (squares, sizes)]

    figure, (left, side) = side_by_side(2, 3.7, 5.5, widths=(2.5, 1), heights=(2.6, 1))
    draw_residuals(left, y, y_pred, style.BLUE)
    place = y_pred[worst], y[worst] - y_pred[worst]
    left.plot(*place, **style.CURRENT)
    left.set_title(tr("The residuals of {n:,} rows", n=len(y)))
    left.margins(0.06, 0.16)
    truth, predicted = (amount(row[worst], sizes[worst] or 1) for row in (y, y_pred))
    between = either(", ", "\n")
    shift, align = (-12, "right") if y_pred[worst] > np.mean(left.get_xlim()) else (12, "left")
    words = tr("the worst row") + f"\ny = {truth}{between}ŷ = {predicted}"
    draw.text(left, *place, words, right=shift, ha=align, va="center")
    dress.blank(side, xlim=(0, 1), ylim=(0, 1), title=tr("The worst row makes"))
    places = either([(0.0, 0.65), (0.0, 0.21)], [(0.0, 0.1), (0.53, 0.1)])
    wholes = tr("of all the squared error"), tr("of all the absolute error")
    colours, length = (style.PURPLE, style.TEAL), either(1, 0.47)
    for (x, height), share, whole, colour in zip(places, shares, wholes, colours, strict=True):
        draw.big(side, x, height, percent(share), colour, down=-either(32, 46))
        draw.note(side, x, height, wrapped(whole, either(200, 100), style.SMALL), down=-14)
        ends = x, x + length * share, x + length
        draw.gauge(side, colour, ends, height, style.tint(colour), lw=11, clip_on=False)
    description = tr(
        "Residuals against predictions. The largest of {n:,} makes "
        "{squared} of the squared error and {absolute} of the absolute error.",
        n=len(y),
        squared=percent(shares[0]),
        absolute=percent(shares[1]),
    )
    return Picture(figure, description)
