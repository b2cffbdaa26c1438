"""Explorers of the luck in a test set."""

import itertools
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from metricslib import roc_auc_score
from metricslib.explore import Explorer, Slider, responsive
from metricslib.locale import joined, later, now, tr, trc
from metricslib.metrics.helpers import as_pair
from metricslib.numerals import decimals, numbers, rate
from metricslib.plots import draw, dress, style
from metricslib.plots.inputs import as_points, both_classes
from metricslib.plots.intervals import middle
from metricslib.plots.layout import either, one_panel, side_by_side
from metricslib.plots.parts import padded, round_numbers
from metricslib.plots.text import shortened

TEST_SETS = 200
RESAMPLES, FEWEST_RESAMPLES = 1000, 50
MOST_ROWS_DRAWN = 5 * 10**7
MOST_ROWS_SHOWN = 40
MOST_DOTS_A_STEP = 101
ACCURACY = later("accuracy")


def _steps_up_to(count: int) -> np.ndarray:
    return np.union1d(round_numbers(1, count).astype(int), [count])


def _ends(low: float, high: float) -> dict[str, str]:
    written = numbers([low, high], decimals(min(abs(low), abs(high)) or high))
    return dict(zip(("low", "high"), written, strict=True))


def _bracket(ax: Axes, height: float) -> Line2D:
    look: dict[str, Any] = {"color": style.INK, "lw": 2, "marker": "|", "ms": 12, "mew": 2}
    return ax.plot([0, 0], [height, height], scalex=False, scaley=False, clip_on=False, **look)[0]


@responsive
def explore_test_size(
    y: ArrayLike,
    y_pred: ArrayLike,
    metric: Callable[..., float] = roc_auc_score,
    name: str = "AUC",
    *,
    pos_label: Any = None,
) -> Explorer:
    """Treat the rows as a whole population, and measure one model on many test sets from it."""
    true, pred = as_pair(y, y_pred, ("y", "y_pred"))
    if pos_label is not None:
        metric = partial(metric, pos_label=pos_label)
    truth, sizes = metric(true, pred), round_numbers(20, 2000).astype(int)
    rows = np.random.default_rng(0).integers(len(true), size=(TEST_SETS, sizes[-1]))
    test_sets = list(zip(true[rows], pred[rows], strict=True))
    with warnings.catch_warnings(action="ignore"):
        measured = {n: np.array([metric(t[:n], p[:n]) for t, p in test_sets]) for n in sizes}
    if np.isnan(measured[sizes[-1]]).all():
        raise ValueError(f"{name} is undefined on these rows; pass some of each class")

    written = rate(truth, decimals(truth))
    figure, ax = one_panel(either(3.6, 4))
    everything = np.ravel(list(measured.values()))
    ax.set_xlim(padded(everything[np.isfinite(everything)]))
    ax.set(ylim=(-0.2, 1.22), xlabel=tr("{metric} measured", metric=name))
    dress.lanes(ax)
    ax.plot([truth, truth], [-0.2, 1.08], **style.REFERENCE)
    draw.faint(ax, truth, 1.11, trc("a true value", "truth {value}", value=written), ha="center")
    (dots,) = ax.plot([], [], "o", color=style.PURPLE, ms=6, mew=0, alpha=0.6)
    bracket, title = _bracket(ax, -0.11), ax.set_title("title")

    def update(size: int) -> str:
        values = measured[size]
        dots.set_data(values, np.linspace(0, 1, TEST_SETS))
        start, end = middle(values)
        bracket.set_xdata([start, end])
        undefined = np.isnan(values).sum()
        spread = tr("95% lie from {low} to {high}", **_ends(start, end))
        if undefined > 0.025 * TEST_SETS:
            spread = tr("{metric} is undefined in {sets}", metric=name, sets=undefined)
        told = tr(
            "One model, {sets} test sets of {rows:,} rows: {spread}",
            sets=TEST_SETS,
            rows=size,
            spread=spread,
        )
        title.set_text(told)
        return tr("{title}. The truth is {truth}.", title=told, truth=written)

    size = Slider(tr("rows in each test set"), sizes, start=20)
    return Explorer(figure, [dots, bracket, title], update, size)


@responsive
def explore_bootstrap(y: ArrayLike, scores: ArrayLike, *, pos_label: Any = None) -> Explorer:
    """Draw resamples one after another, and pile up their AUCs."""
    positive, scores = both_classes(y, scores, pos_label)
    n, rng = len(scores), np.random.default_rng(0)
    by_score = np.argsort(scores, kind="stable")
    shown = by_score[np.unique(np.linspace(0, n - 1, MOST_ROWS_SHOWN).round().astype(int))]
    total = min(RESAMPLES, max(FEWEST_RESAMPLES, MOST_ROWS_DRAWN // n))
    steps, values, copies = _steps_up_to(total), np.empty(total), {}
    for count in range(1, total + 1):
        rows = rng.integers(n, size=n)
        with warnings.catch_warnings(action="ignore"):
            values[count - 1] = roc_auc_score(positive[rows], scores[rows])
        if count in steps:
            copies[count] = np.bincount(rows, minlength=n)[shown]

    figure, (left, right) = side_by_side(2, 3.7, 6, widths=(1.15, 1))
    x, tallest = np.arange(len(shown)), max(6, np.max(list(copies.values())))
    dress.frameless(left, xlim=(-1, len(shown)), ylim=(-0.7, tallest + 0.6), xticks=[])
    levels = [trc("of the test set itself", "row"), *map(str, range(1, tallest + 1))]
    left.set_yticks(range(tallest + 1), levels)
    every = tr("the rows, from low score to high")
    some = tr("{shown} of the rows, from low score to high", shown=len(shown))
    left.set(xlabel=every if len(shown) == n else some, ylabel=tr("times drawn"))
    left.axhspan(-0.5, 0.5, color=style.WASH, lw=0)
    stacks = []
    for kind, dot in enumerate(style.CLASS_DOTS):
        look = dot | {"ms": min(dot["ms"], 230 / len(shown))}
        hollow = look | {"mfc": style.PAPER, "mec": dot["color"], "mew": 1.3}
        columns = x[positive[shown] == kind]
        left.plot(columns, 0 * columns, **hollow)
        stacks.append((columns, left.plot([], [], **look)[0]))
    edges = np.histogram_bin_edges(values[~np.isnan(values)], 24)
    right.set(xlim=padded(edges), ylim=(0, 1.3), xlabel=tr("AUC of a resample"))
    dress.lanes(right)
    right.locator_params(axis="x", nbins=5)
    pile = right.stairs(np.zeros(24), edges, fill=True, color=style.tint(style.PURPLE, 0.45))
    latest = draw.dot(right)
    bracket = _bracket(right, 1.07)
    span = draw.text(right, 0.5, 1.17, on="y", ha="center")
    titles = left.set_title("title"), right.set_title("title")

    def update(count: int) -> str:
        for columns, marks in stacks:
            times = copies[count][columns]
            marks.set_data(columns.repeat(times), [k + 1 for each in times for k in range(each)])
        heights = np.histogram(values[:count], edges)[0]
        pile.set_data(heights / max(heights.max(), 8))
        latest.set_data([values[count - 1]], [0])
        start, end = middle(values[:count])
        bracket.set(xdata=[start, end], visible=count >= 40)
        ends = _ends(start, end)
        span.set_text(tr("middle 95%: {low} to {high}", **ends) if count >= 40 else "")
        last = {"count": count, "auc": rate(values[count - 1], 3)}
        titles[0].set_text(tr("Resample {count:,}: AUC {auc}", **last))
        titles[1].set_text(tr("Resamples so far: {count:,}", count=count))
        piled = tr("Resample {count:,}: AUC {auc}. A histogram holds the {count:,} so far.", **last)
        spread = tr("The middle 95% run from {low} to {high}.", **ends) if count >= 40 else ""
        return joined([piled, spread])

    moving = [[marks for _, marks in stacks], pile, latest, bracket, span, titles]
    return Explorer(figure, moving, update, Slider(tr("resamples"), steps, start=100))


@responsive
def explore_tries(on_validation: ArrayLike, on_test: ArrayLike, name: str = ACCURACY) -> Explorer:
    """Keep the highest of more and more tries, and see what the winner does on fresh rows."""
    seen, fresh = as_points(on_validation, on_test, ("on_validation", "on_test"))
    scale = np.abs([seen, fresh]).max()
    jitter = np.random.default_rng(0).uniform(-0.22, 0.22, len(seen))

    figure, (ax, side) = side_by_side(2, 3.9, 5, widths=(2.3, 1), heights=(4, 1))
    dress.scales(ax, "", shortened(now(name), 28), xlim=(-0.4, 1.4), ylim=padded([seen, fresh]))
    ax.set_title(tr("Each dot is one try"))
    chosen_on = either(tr("on the rows used to choose"), tr("on the rows\nused to choose"))
    ax.set_xticks([0, 1], [chosen_on, tr("on fresh rows")], size=style.NORMAL)
    ax.axhline(fresh.mean(), **style.REFERENCE)
    dot = {"lw": 5, "alpha": 0.4, "color": style.PURPLE, "snap": False}
    # In batches, so that a frame adds to the dots of the one before and is small to send. A batch
    # is one path of round-ended specks, which a browser draws far faster than as many markers.
    steps = _steps_up_to(len(seen))
    batches = {}
    for start, end in itertools.pairwise([0, *steps]):
        new = slice(start, end, 1 + (end - start) // MOST_DOTS_A_STEP)
        xs, ys = [*jitter[new], *jitter[new] + 1], [*seen[new], *fresh[new]]
        specks = np.add.outer(xs, [0, 1e-3, np.nan]).ravel()
        (batches[end],) = ax.plot(specks, np.repeat(ys, 3), **dot)
    winner = draw.dot(ax, ls="-", lw=1.5)
    names = {tr("winner, when chosen"): style.INK, tr("winner, on fresh rows"): style.INK}
    figures = draw.readouts(side, names | {tr("the drop"): style.CRIMSON})

    def update(tries: int) -> str:
        best = seen[:tries].argmax()
        for end, batch in batches.items():
            batch.set_visible(end <= tries)
        winner.set_data(jitter[best] + np.arange(2), [seen[best], fresh[best]])
        values = seen[best], fresh[best], seen[best] - fresh[best]
        shown = numbers(values, 3 if 0.1 <= scale < 10 else decimals(scale))
        for text, value in zip(figures, shown, strict=True):
            text.set_text(value)
        return tr(
            "The best of {tries:,} tries scored {seen}, then {fresh} on fresh rows.",
            tries=tries,
            seen=shown[0],
            fresh=shown[1],
        )

    moving = [batches, winner, figures]
    return Explorer(figure, moving, update, Slider(tr("tries"), steps, start=100))
