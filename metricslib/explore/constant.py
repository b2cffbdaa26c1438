"""Explorers of the best single prediction: the mean, the median, and Huber's between them."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

import metricslib as ml
from metricslib.explore import Drag, Explorer, Slider, responsive
from metricslib.locale import columns, listed, tr
from metricslib.metrics.helpers import as_floats
from metricslib.numerals import amount, exact, percent
from metricslib.plots import draw, dress, style
from metricslib.plots.fits import LOOKS, huber_constant
from metricslib.plots.inputs import must_vary
from metricslib.plots.layout import Plan, arrange, side_by_side
from metricslib.plots.parts import dots, padded, round_steps
from metricslib.plots.text import shortened

MOST_ROWS = 25


def _draw_rows(ax: Axes, y: np.ndarray, name: str) -> np.ndarray:
    """One row for each value, the smallest at the bottom. Returns the values that are drawn."""
    rows = min(len(y), MOST_ROWS)
    shown = np.sort(y)[(2 * np.arange(rows) + 1) * len(y) // (2 * rows)]
    ax.plot(shown, range(len(shown)), **dots(len(shown)), zorder=5)
    note = tr(" ({drawn} of {total:,} rows drawn)", drawn=rows, total=len(y)) * (rows < len(y))
    dress.scales(ax, shortened(name, 40 - columns(note)) + note)
    ax.set_ylim(padded([0, len(shown) - 1], 0.1, 0.2))
    dress.lanes(ax)
    return shown


def _set_sticks(sticks: Line2D, starts: ArrayLike, ends: np.ndarray) -> None:
    """A level stroke in each row, all as one broken line."""
    across = np.column_stack(np.broadcast_arrays(starts, ends, np.nan))
    sticks.set_data(across.ravel(), np.arange(len(ends)).repeat(3))


@responsive
def explore_constant(y: ArrayLike, *, name: str = "y") -> Explorer:
    """Predict one number for every row, and find where MSE and MAE are each lowest."""
    y = must_vary(as_floats(y, "y"), "y")
    low, high = sorted([y.mean(), np.median(y)])
    guesses = round_steps(low - 0.7 * y.std(), high + 0.7 * y.std(), most=90)[:-1]
    figure, panels = arrange(Plan("ab;ac", 4.4, (1.1, 1)), Plan("a;b;c", 6.4, heights=(2, 1, 1)))
    left = panels[0]
    shown = _draw_rows(left, y, name)
    left.set(title=tr("Drag the prediction"), xlim=padded([*guesses, *shown], 0.19, 0.19))
    top = left.get_ylim()[1]
    sticks = draw.bar(left, style.SLATE, lw=2)
    rule = draw.line(left, lw=2)
    handle = draw.dot(left)
    counts = [
        draw.text(left, 0, 0, right=right, ha=side, va="center")
        for side, right in (("right", -11), ("left", 11))
    ]

    gauges = []
    for ax, metric, short, loss, best, word in (
        (panels[1], ml.mean_squared_error, "MSE", "squared", y.mean(), tr("mean")),
        (panels[2], ml.mean_absolute_error, "MAE", "absolute", np.median(y), tr("median")),
    ):
        colour, along = LOOKS[loss]["color"], np.union1d(guesses, best)
        curve = np.array([metric(y, np.broadcast_to(guess, len(y))) for guess in along])
        ax.plot(along, curve, color=colour, lw=3)
        dress.scales(ax, xlim=padded(guesses, 0.04, 0.04), ylim=padded(curve, 0.18, 0.1))
        ax.axvline(best, ymax=0.66, **style.REFERENCE)
        label = f"{word} {amount(best, y.std())}"
        draw.text(ax, best, 0.74, label, colour, on="x", ha="center")
        rider = draw.dot(ax)
        gauges.append((metric, short, curve.min(), rider, ax.set_title(short, color=colour)))
    panels[2].set_xlabel(tr("prediction ŷ"))

    def update(guess: float) -> str:
        _set_sticks(sticks, guess, shown)
        rule.set_data([guess, guess], [left.get_ylim()[0], 0.96 * top])
        handle.set_data([guess], [0.96 * top])
        for text, rows, arrow in zip(counts, (y < guess, y > guess), ("← {}", "{} →"), strict=True):
            share = str(rows.sum()) if len(y) < 100 else percent(rows.mean())
            text.set(position=(guess, 0.96 * top), text=arrow.format(share))
        told = []
        for metric, short, lowest, rider, title in gauges:
            cost = metric(y, np.broadcast_to(guess, len(y)))
            rider.set_data([guess], [cost])
            told.append(f"{short} {amount(cost, lowest)}")
            title.set_text(told[-1])
        return tr(
            "One prediction for every row, beside two costs. At {guess}: {costs}.",
            guess=exact(guess),
            costs=listed(told),
        )

    guess = Slider(tr("prediction ŷ"), guesses, start=high + 0.4 * y.std())
    moving = [sticks, rule, handle, counts, [gauge[3:] for gauge in gauges]]
    drag = [Drag(ax, x=guess) for ax in panels]
    return Explorer(figure, moving, update, guess, drag=drag)


@responsive
def explore_delta(y: ArrayLike, *, name: str = "y") -> Explorer:
    """Move Huber's δ, and its best constant slides from the median to the mean."""
    y = must_vary(as_floats(y, "y"), "y")
    mean, median = y.mean(), np.median(y)
    deltas = round_steps(0, ml.absolute_error(y, np.full(len(y), mean)).max(), most=70)[1:]
    r = np.linspace(-1.12, 1.12, 57) * deltas[-1]
    parabola = ml.squared_error(r, 0 * r) / 2

    figure, (left, right) = side_by_side(2, 4.2, 6.2)
    left.plot(r, parabola, color=style.PURPLE, lw=1.5, ls=style.DASHES[1])
    left.set(title=tr("Drag δ: straight from there on"), xlim=r[[0, -1]])
    dress.scales(left, tr("residual r"), tr("Huber loss"), ylim=padded(parabola, 0.03, 0))
    draw.bold(left, 0.84 * r[0], 0.88 * parabola.max(), "r²/2", style.PURPLE)
    band = left.axvspan(0, 1, color=style.AMBER, alpha=0.1, lw=0)
    curve = draw.line(left, style.AMBER, lw=3.5)
    handle = draw.dot(left)

    shown = _draw_rows(right, y, name)
    bottom, top = right.get_ylim()
    room_for_words = 0.25 * np.ptp(shown)
    right.set_xlim(padded([*shown, mean, median - room_for_words, median + room_for_words]))
    shift = 5 if median <= mean else -5
    for at, word, loss, beside in (
        (median, tr("median"), "absolute", -shift),
        (mean, tr("mean"), "squared", shift),
    ):
        colour, side = LOOKS[loss]["color"], "left" if beside > 0 else "right"
        right.plot([at, at], [bottom, top], color=colour, lw=1.5, ls=style.DASHES[1])
        draw.text(right, at, top, word, colour, right=beside, ha=side, va="top")
    ignored = draw.line(right, style.RULE, lw=1.5, ls=style.DASHES[2])
    pulls = draw.bar(right, style.AMBER, lw=3)
    rule = draw.line(right, lw=2)
    chosen = right.set_title(tr("The capped pulls balance at {best}", best=""))

    def update(delta: float) -> str:
        best = huber_constant(y, delta)
        band.set(x=-delta, width=2 * delta)
        curve.set_data(r, ml.huber_error(r, 0 * r, delta=delta))
        handle.set_data([delta], ml.huber_error([delta], [0], delta=delta))
        capped = shown.clip(best - delta, best + delta)
        _set_sticks(pulls, best, capped)
        _set_sticks(ignored, capped, shown)
        rule.set_data([best, best], [bottom, top])
        chosen.set_text(tr("The capped pulls balance at {best}", best=amount(best, y.std())))
        return tr(
            "Huber's loss with δ = {delta}. Its best constant is {best}; "
            "the median is {median} and the mean {mean}.",
            delta=exact(delta),
            best=amount(best, y.std()),
            median=amount(median, y.std()),
            mean=amount(mean, y.std()),
        )

    delta = Slider("δ", deltas, start=0.29 * deltas[-1])
    moving = [band, curve, handle, ignored, pulls, rule, chosen]
    return Explorer(figure, moving, update, delta, drag=[Drag(left, x=delta)])
