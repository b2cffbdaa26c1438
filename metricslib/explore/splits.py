"""An explorer of the ways to cut rows into folds."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike
from sklearn.base import clone
from sklearn.dummy import DummyClassifier
from sklearn.model_selection import GroupKFold, KFold, TimeSeriesSplit

from metricslib.explore import Choice, Explorer, Slider, responsive
from metricslib.locale import later, now, tr, trc
from metricslib.metrics.helpers import as_pair, finite, flat, numeric
from metricslib.plots import draw, dress, style
from metricslib.plots.estimates import keep_room
from metricslib.plots.inputs import both_classes
from metricslib.plots.layout import either
from metricslib.plots.text import width, wrapped

MOST_ROWS, MOST_FOLDS, FEWEST_GROUPS = 40, 5, 4
_ABOVE: dict[str, Any] = {"loc": "lower center", "bbox_to_anchor": (0.5, 1), "handletextpad": 0.3}

Splits = Iterable[tuple[np.ndarray, np.ndarray]]


def _shuffled(groups: np.ndarray, folds: int) -> Splits:
    return KFold(folds, shuffle=True, random_state=0).split(groups)


def _whole_groups(groups: np.ndarray, folds: int) -> Splits:
    return GroupKFold(folds, shuffle=True, random_state=0).split(groups, groups=groups)


def _forwards(groups: np.ndarray, folds: int) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    runs = _runs(groups)
    for before, after in TimeSeriesSplit(folds).split(np.unique(runs)):
        yield np.flatnonzero(np.isin(runs, before)), np.flatnonzero(np.isin(runs, after))


def _runs(groups: np.ndarray) -> np.ndarray:
    """Numbers each stretch of neighbouring rows that share a group."""
    return np.append(0, np.cumsum(groups[1:] != groups[:-1]))


WAYS: dict[str, Callable[[np.ndarray, int], Splits]] = {
    later("shuffled rows"): _shuffled,
    later("whole groups"): _whole_groups,
    later("forwards in time"): _forwards,
}


@responsive
def explore_splits(
    model: Any, X: ArrayLike, y: ArrayLike, groups: ArrayLike, *, pos_label: Any = None
) -> Explorer:
    """Cross-validate a classifier on a few rows, given in order of time, in three ways."""
    inputs, positive, groups = _checked(X, y, groups, pos_label)
    most_folds = min(MOST_FOLDS, len(np.unique(groups)), _runs(groups)[-1])
    rows = np.arange(len(groups))

    figure = style.new_figure(either(4.7, 5.2))
    ax, foot = figure.subplots(2, 1, height_ratios=(either(5.5, 4), 1))
    _draw_lanes(ax, groups, most_folds)
    size = min(1, either(32, 24) / len(rows))
    looks = [dot | {"ms": size * dot["ms"]} for dot in style.CLASS_DOTS]
    for kind, look in enumerate(looks):
        ax.plot(rows[positive == kind], np.full(np.sum(positive == kind), -0.2), **look)
    halo = either(17, 13.5) * size
    (shared,) = ax.plot([], [], "s", color=style.tint(style.AMBER, 0.3), ms=halo, mew=0)
    trained = ax.plot([], [], "o", color=style.SLATE, ms=either(4, 2.5), mew=0)[0]
    right = [ax.plot([], [], **look)[0] for look in looks]
    wrong = ax.plot([], [], "X", color=style.CRIMSON, ms=11 * size, mew=0)[0]
    key = {
        trc("rows of a fold", "training"): trained,
        tr("held out, right"): right[1],
        tr("held out, wrong"): wrong,
    }
    key[tr("has a twin in training")] = shared
    ax.legend(key.values(), key, ncols=either(4, 2), **_ABOVE)
    lanes = range(1, most_folds + 1)
    names = [draw.faint(ax, -0.01, lane, on="y", ha="right", va="center") for lane in lanes]
    scores = [draw.bold(ax, 1.01, lane, on="y", va="center") for lane in lanes]
    keep_room(ax, 0, width("20/20", bold=True))
    dress.blank(foot)
    totals = [
        draw.readout(
            foot, x, either(0.6, 0.5), either(label, wrapped(label, 80, style.SMALL)), colour
        )
        for x, label, colour in (
            (either(0, -0.12), tr("held out and right"), style.INK),
            (either(0.33, 0.28), tr("with a twin in training"), style.AMBER),
            (0.68, tr("with later rows in training"), style.INK),
        )
    ]

    def update(way: str, folds: int) -> str:
        train, held, correct, twin, early = np.zeros((5, most_folds, len(rows)), bool)
        for fold, (fit, out) in enumerate(WAYS[way](groups, folds)):
            train[fold, fit] = held[fold, out] = True
            # Many models refuse rows of one class, from which any model could learn only that.
            learner = clone(model) if len(set(positive[fit])) == 2 else DummyClassifier()
            fitted = learner.fit(inputs[fit], positive[fit])
            correct[fold, out] = fitted.predict(inputs[out]) == positive[out]
            twin[fold, out], early[fold, out] = np.isin(groups[out], groups[fit]), out < fit.max()
        cells = twin, train, correct & ~positive, correct & positive, held & ~correct
        for marks, marked in zip((shared, trained, *right, wrong), cells, strict=True):
            lane, row = np.nonzero(marked)
            marks.set_data(row, lane + 1)
        for fold, (name, score) in enumerate(zip(names, scores, strict=True)):
            name.set_text(tr("fold {n}", n=fold + 1) if fold < folds else "")
            score.set_text(f"{correct[fold].sum()}/{held[fold].sum()}" if fold < folds else "")
        for text, counted in zip(totals, (correct, twin, early), strict=True):
            part, whole = counted.sum(), held.sum()
            text.set_text(trc("held-out rows", "{part} of {whole}", part=part, whole=whole))
        return tr(
            "Cross-validation in {folds} folds, {way}. Of {held} held-out rows, {right} are right, "
            "{twins} have a twin in training and {early} have later rows in training.",
            folds=folds,
            way=now(way),
            held=held.sum(),
            right=correct.sum(),
            twins=twin.sum(),
            early=early.sum(),
        )

    way = Choice(trc("how to cut rows", "split"), list(WAYS))
    folds = Slider(trc("how many", "folds"), range(2, most_folds + 1), most_folds)
    moving = [shared, trained, right, wrong, names, scores, totals]
    return Explorer(figure, moving, update, way, folds)


def _checked(
    X: ArrayLike, y: ArrayLike, groups: ArrayLike, pos_label: Any
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    inputs, _ = as_pair(X, y, ("X", "y"))
    named, _ = as_pair(groups, y, ("groups", "y"))
    positive, _ = both_classes(y, np.full(len(inputs), 0.5), pos_label)
    if len(inputs) > MOST_ROWS:
        raise ValueError(
            f"y has {len(inputs):,} rows, but the picture holds at most {MOST_ROWS}; "
            f"pass some of them, such as the first {MOST_ROWS}"
        )
    distinct, codes = np.unique(finite(flat(named, "groups"), "groups"), return_inverse=True)
    if len(distinct) < FEWEST_GROUPS:
        raise ValueError(f"groups has {len(distinct)} groups; pass at least {FEWEST_GROUPS}")
    return finite(numeric(inputs, "X"), "X").reshape(len(inputs), -1), positive, codes


def _draw_lanes(ax: Axes, groups: np.ndarray, folds: int) -> None:
    dress.frameless(ax, xlim=(-0.5, len(groups) - 0.5), ylim=(folds + 0.55, -0.75), xticks=[])
    ax.set_xlabel(tr("rows in order of time, striped by group"))
    ax.set_yticks([-0.2], [trc("labels of rows", "truth")], size=style.NORMAL)
    runs = _runs(groups)
    for run in range(0, runs[-1] + 1, 2):
        first, last = np.flatnonzero(runs == run)[[0, -1]]
        ax.axvspan(first - 0.5, last + 0.5, color=style.WASH, lw=0)
    ax.axhline(0.4, color=style.RULE, lw=1)
