"""An explorer of what choosing columns before the split does to a cross-validation."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.model_selection import StratifiedKFold

from metricslib.explore import Drag, Explorer, Slider, responsive
from metricslib.locale import tr, trc
from metricslib.metrics.helpers import as_count, as_pair, finite, numeric
from metricslib.numerals import brief_count, percent, rate
from metricslib.plots import draw, dress, style
from metricslib.plots.inputs import both_classes
from metricslib.plots.layout import side_by_side
from metricslib.plots.parts import round_numbers, series, some_rows

FOLDS, MOST_DOTS = 5, 100


@responsive
def explore_selection(
    X: ArrayLike, y: ArrayLike, keep: int = 20, *, pos_label: Any = None
) -> Explorer:
    """Keep the best of more and more columns, chosen on all rows or on each fold's training rows.

    The model gives a row the class whose mean is nearer, as scikit-learn's `NearestCentroid` does.
    """
    table, _ = as_pair(X, y, ("X", "y"))
    positive, _ = both_classes(y, np.full(len(table), 0.5), pos_label)
    table = finite(numeric(table, "X"), "X").reshape(len(table), -1).astype(float, copy=False)
    if table.shape[1] <= (keep := as_count(keep, "keep", 1, 10**6)):
        raise ValueError(f"X has {table.shape[1]} columns; pass more than keep, which is {keep}")
    if (fewest := min(positive.sum(), (~positive).sum())) < 2:
        raise ValueError("y has only one row of a class; pass at least two of each")
    counts = np.union1d(round_numbers(keep, table.shape[1]).astype(int), [keep, table.shape[1]])
    leanings = _held_out_leanings(table, positive, counts, keep, min(FOLDS, fewest))
    accuracies = np.mean((leanings > 0) == positive, axis=2)

    figure, (left, right) = side_by_side(2, 4.1, stacked=6.4, widths=(1.1, 1), heights=(1.15, 1))
    left.set(xlim=(-1.08, 1.08), ylim=(2.05, -0.05), yticks=[], title=tr("Held-out predictions"))
    left.set_xticks([-0.55, 0.55], [tr("predicted ■"), tr("predicted ●")], size=style.NORMAL)
    dress.frameless(left)
    right.set(title=tr("Cross-validated accuracy"), ylim=(0, 1.04))
    right.set_xlabel(tr("columns from which {keep} are kept", keep=keep))
    ticks = [keep, *(10**power for power in range(8) if 2 * keep <= 10**power <= counts[-1])]
    dress.log_scale(right, ticks, brief_count, xlim=(keep / 1.15, counts[-1] * 1.15))
    dress.rate_ticks(right.yaxis)
    right.axhline(max(positive.mean(), 1 - positive.mean()), **style.REFERENCE)

    shown = some_rows(len(table), MOST_DOTS)
    heights = np.random.default_rng(0).permutation(np.linspace(0.32, 0.92, len(shown)))
    ways, clouds, scores = (tr("chosen on all rows"), tr("chosen on training rows")), [], []
    for lane, (way, colour) in enumerate(zip(ways, (style.CRIMSON, style.TEAL), strict=True)):
        left.fill_between([0, 1.08], lane + 0.24, lane + 1, color=style.WASH, lw=0)
        left.plot([0, 0], [lane + 0.24, lane + 1], color=style.INK, lw=1.2)
        draw.bold(left, -1.08, lane + 0.18, way, colour)
        scores.append(draw.bold(left, 1.08, lane + 0.18, "", colour, ha="right"))
        for kind, dot in enumerate(style.CLASS_DOTS):
            (marks,) = left.plot([], [], **dot | {"ms": dot["ms"] - 3.5})
            clouds.append((marks, lane, positive[shown] == kind))
        right.plot(counts, accuracies[lane], **series(lane, colour), label=way)
    right.legend(loc="lower left")
    now = draw.dot(right)

    def update(columns: int) -> str:
        at = int(np.searchsorted(counts, columns))
        furthest = np.abs(leanings[:, at, shown]).max() or 1
        for marks, lane, rows in clouds:
            marks.set_data(leanings[lane, at, shown[rows]] / furthest, lane + heights[rows])
        leaky, honest = accuracies[:, at]
        for text, accuracy in zip(scores, (leaky, honest), strict=True):
            text.set_text(tr("{accuracy} right", accuracy=percent(accuracy)))
        now.set_data([columns] * 2, [leaky, honest])
        return tr(
            "Keeping {keep} of {columns:,} columns, accuracy is {leaky} if they are chosen "
            "on all rows, and {honest} if on the training rows.",
            keep=keep,
            columns=columns,
            leaky=rate(leaky),
            honest=rate(honest),
        )

    slider = Slider(trc("how many", "columns"), counts, start=keep)
    moving = [[marks for marks, _, _ in clouds], scores, now]
    return Explorer(figure, moving, update, slider, drag=[Drag(right, x=slider)])


def _held_out_leanings(
    X: np.ndarray, positive: np.ndarray, counts: np.ndarray, keep: int, folds: int
) -> np.ndarray:
    """By way of choosing, count of columns and row: how much nearer the positives' mean it is."""
    leanings = np.empty((2, len(counts), len(X)))
    on_all_rows = _merits(X, positive)
    for train, held_out in StratifiedKFold(folds).split(X, positive):
        low, high = (X[train[positive[train] == kind]].mean(axis=0) for kind in (False, True))
        votes = (X[held_out] - (low + high) / 2) * (high - low)
        for way, merits in enumerate((on_all_rows, _merits(X[train], positive[train]))):
            best_first = np.argsort(-merits, kind="stable")
            for at, count in enumerate(counts):
                kept = best_first[best_first < count][:keep]
                leanings[way, at, held_out] = votes[:, kept].sum(axis=1)
    return leanings


def _merits(X: np.ndarray, positive: np.ndarray) -> np.ndarray:
    """Rises with each column's correlation with the class, and so ranks as `SelectKBest` does."""
    spread = X.std(axis=0)
    return np.abs((positive - positive.mean()) @ X) / np.where(spread > 0, spread, np.inf)
