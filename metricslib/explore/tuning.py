"""Explorers of cross-validation: trying more settings, and repeating the folds."""

import numpy as np
from numpy.typing import ArrayLike

from metricslib import compare_folds
from metricslib.explore import Drag, Explorer, Slider, responsive
from metricslib.locale import joined, tr
from metricslib.metrics.helpers import as_count, as_floats, student_t
from metricslib.numerals import amount, decimals, number
from metricslib.plots import draw, dress, style
from metricslib.plots.inputs import as_points
from metricslib.plots.layout import side_by_side
from metricslib.plots.parts import dots, padded, series


@responsive
def explore_settings(inner: ArrayLike, outer: ArrayLike, name: str = "AUC") -> Explorer:
    """Search among more and more settings, and compare the best score with the nested one.

    Both tables have a row for each outer fold and a column for each setting. Higher is better.
    """
    inner = np.array([as_floats(row, "inner") for row in np.atleast_2d(inner)])
    outer = np.array([as_floats(row, "outer") for row in np.atleast_2d(outer)])
    if inner.shape != outer.shape:
        raise ValueError(f"inner is {inner.shape} and outer {outer.shape}; pass equal shapes")
    means, counts = outer.mean(axis=0), np.arange(1, outer.shape[1] + 1)
    best = np.maximum.accumulate(means)
    winners = [inner[:, :count].argmax(axis=1) for count in counts]
    nested = outer[np.arange(len(outer)), winners].mean(axis=1)

    figure, (ax, side) = side_by_side(2, 4.1, 5.2, widths=(2.8, 1), heights=(4, 1))
    ax.set(xlim=padded(counts, 0.03, 0.03), ylim=padded([means, nested]))
    dress.scales(ax, tr("settings tried"), name, title=tr("Each dot is one setting's mean score"))
    ax.plot(counts, means, **dots(len(counts), style.tint(style.SLATE, 0.3)))
    (tried,) = ax.plot([], [], **dots(len(counts)) | {"ms": 7, "zorder": 3})
    colours = {tr("best score"): style.CRIMSON, tr("nested score"): style.TEAL}
    curves = [
        ax.plot([], [], **series(i, colour), drawstyle="steps-post", label=label)[0]
        for i, (label, colour) in enumerate(colours.items())
    ]
    dress.legend(ax, loc="lower right")
    now = draw.dot(ax, ls="-", lw=1.2)
    figures = draw.readouts(side, colours | {tr("flattery"): style.INK})

    def update(count: int) -> str:
        tried.set_data(counts[:count], means[:count])
        for curve, values in zip(curves, (best, nested), strict=True):
            curve.set_data(counts[:count], values[:count])
        high, fair = best[count - 1], nested[count - 1]
        now.set_data([count] * 2, [high, fair])
        places = decimals(np.abs(best).max())
        shown = [round(high, places), round(fair, places)]
        for text, value in zip(figures, [*shown, shown[0] - shown[1]], strict=True):
            text.set_text(number(value, places))
        return tr(
            "With {count} tried, the best score is {best} and the nested score {nested}.",
            count=count,
            best=figures[0].get_text(),
            nested=figures[1].get_text(),
        )

    slider = Slider(tr("settings tried"), counts, 5)
    return Explorer(figure, [curves, tried, now, figures], update, slider, drag=[Drag(ax, slider)])


@responsive
def explore_repeats(scores_a: ArrayLike, scores_b: ArrayLike, folds: int = 5) -> Explorer:
    """Repeat a cross-validation, and watch the plain and the corrected interval of a's lead."""
    a, b = as_points(scores_a, scores_b, ("scores_a", "scores_b"))
    if len(a) % as_count(folds, "folds", 2, len(a)):
        raise ValueError(f"there are {len(a)} scores; pass whole repeats of {folds} folds")
    gaps, repeats = a - b, np.arange(1, len(a) // folds + 1)
    ways: dict[str, list[tuple[float, float, float]]] = {
        tr("plain"): [_plain(gaps[:n]) for n in folds * repeats],
        tr("corrected"): [
            compare_folds(a[:n], b[:n], test_share=1 / folds) for n in folds * repeats
        ],
    }

    figure, (left, right) = side_by_side(2, 4.2, 6.8, widths=(1.3, 1), sharey=True)
    limits = padded(np.concatenate([[0], gaps, np.ravel([*ways.values()])]), 0.04, 0.04)
    left.set(title=tr("Each dot is one fold"), xlim=(0.3, repeats[-1] + 0.7), ylim=limits)
    dress.scales(left, tr("repeats"), tr("A's score minus B's"))
    right.set(title=tr("95% intervals of the mean"), xlim=(-0.3, 1.85))
    right.set_xticks([0, 1], ways, size=style.NORMAL)
    right.tick_params(axis="x", length=0, labelcolor=style.INK)
    for ax in (left, right):
        ax.axhline(0, **style.REFERENCE)
    across = np.add.outer(repeats, np.linspace(-0.3, 0.3, folds)).ravel()
    left.plot(across, gaps, **dots(len(gaps), style.tint(style.SLATE, 0.2)))
    (seen,) = left.plot([], [], **dots(len(gaps), style.PURPLE) | {"ms": 7})
    bars = draw.bar(right, style.tint(style.PURPLE, 0.45), lw=14)
    (middles,) = right.plot([], [], "_", color=style.INK, ms=22, mew=2)
    scale = np.abs(limits).max()
    verdicts = [draw.bold(right, x + 0.14, 0, va="bottom") for x in (0, 1)]

    def update(repeat: int) -> str:
        seen.set_data(across[: folds * repeat], gaps[: folds * repeat])
        intervals, told = [each[repeat - 1] for each in ways.values()], []
        bars.set_data(np.repeat([0, 1], 3), np.ravel([[*each[1:], np.nan] for each in intervals]))
        middles.set_data([0, 1], [each[0] for each in intervals])
        for way, text, (gap, low, high) in zip(ways, verdicts, intervals, strict=True):
            verdict = tr("A wins") if low > 0 else tr("B wins") if high < 0 else tr("cannot tell")
            text.set(text=verdict, color=style.INK if low <= 0 <= high else style.CRIMSON)
            text.set_y(max(gap, 0) + 0.01 * np.ptp(limits))
            ends = {"low": amount(low, scale), "high": amount(high, scale), "verdict": verdict}
            told.append(tr("The {way} interval is {low} to {high}: {verdict}.", way=way, **ends))
        return joined([tr("There are {n} folds.", n=folds * repeat), *told])

    slider = Slider(tr("repeats"), repeats, 1)
    moving = [seen, bars, middles, verdicts]
    return Explorer(figure, moving, update, slider, drag=[Drag(left, slider)])


def _plain(gaps: np.ndarray) -> tuple[float, float, float]:
    """Student's t interval, which takes the gaps to be independent."""
    reach = student_t(0.95, len(gaps) - 1) * gaps.std(ddof=1) / np.sqrt(len(gaps))
    return gaps.mean(), gaps.mean() - reach, gaps.mean() + reach
