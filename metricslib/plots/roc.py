"""ROC curves."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from metricslib import roc_auc_score, roc_curve
from metricslib.locale import listed, tr
from metricslib.metrics.helpers import as_pair, true_columns
from metricslib.numerals import rate, stops
from metricslib.plots import draw, dress, style
from metricslib.plots.inputs import as_named
from metricslib.plots.layout import either, side_by_side
from metricslib.plots.parts import series, thinned
from metricslib.plots.picture import Picture, responsive
from metricslib.plots.text import shortened

MOST_CLASSES = 10


def roc_axes(ax: Axes) -> None:
    dress.unit_square(ax, tr("false positive rate"), tr("true positive rate"), diagonal=True)


def roc_points(y: ArrayLike, scores: ArrayLike, pos_label: Any = None) -> tuple[np.ndarray, ...]:
    """FPR, TPR and thresholds, with no more points than can be seen."""
    fpr, tpr, thresholds = roc_curve(y, scores, pos_label=pos_label)
    kept = thinned(fpr, tpr)
    return fpr[kept], tpr[kept], thresholds[kept]


@responsive
def plot_roc(
    y: ArrayLike,
    models: Mapping[str, ArrayLike],
    *,
    pos_label: Any = None,
    label_thresholds: bool = False,
) -> Picture:
    """One panel for each model: its curve and the area under it."""
    models = as_named(models, 3)
    figure, panels = side_by_side(len(models), 4.2 if len(models) < 3 else 3.4, 4.2 * len(models))
    areas = []
    for ax, (name, scores) in zip(panels, models.items(), strict=True):
        fpr, tpr, thresholds = roc_points(y, scores, pos_label)
        areas.append(f"AUC {rate(roc_auc_score(y, scores, pos_label=pos_label), 3)}")
        roc_axes(ax)
        ax.set_title(shortened(name, either(60 // len(models), 30)))
        ax.fill_between(fpr, tpr, color=style.PURPLE, alpha=0.13, lw=0)
        ax.plot(fpr, tpr, color=style.PURPLE)
        draw.big(ax, 0.96, 0.07, areas[-1], style.PURPLE, ha="right")
        if label_thresholds:
            _label_thresholds(ax, fpr[1:], tpr[1:], thresholds[1:])
    told = "; ".join(f"{name}, {area}" for name, area in zip(models, areas, strict=True))
    return Picture(figure, tr("ROC curves with the area beneath shaded: {areas}.", areas=told))


def _label_thresholds(ax: Axes, fpr: np.ndarray, tpr: np.ndarray, thresholds: np.ndarray) -> None:
    draw.marked(ax, style.PURPLE, fpr, tpr, ms=8, clip_on=False)
    labelled, widest = np.empty((0, 2)), 2
    for point, label in zip(np.column_stack([fpr, tpr]), stops(thresholds), strict=True):
        room = 0.045 * max(len(label), widest), 0.08
        place = point - (0, 0.045 * (point[0] > 0))
        if (np.abs(place - labelled) > room).any(axis=1).all() and point[0] + room[0] < 1.2:
            # Near the origin a label lies on the diagonal, which a patch of the area's tint hides.
            patch = {"fc": style.tint(style.PURPLE, 0.13), "lw": 0, "pad": 1}
            down, bbox = (4, patch) if point[0] == 0 else (13, None)
            draw.text(
                ax, point[0], point[1], label, right=7, down=down, size=style.SMALL, bbox=bbox
            )
            labelled, widest = np.vstack([labelled, place]), max(widest, len(label))


@responsive
def plot_one_vs_rest(y: ArrayLike, probabilities: ArrayLike, names: Sequence[str]) -> Picture:
    """Each class's curve against the rest, beside their macro and micro averages."""
    areas = roc_auc_score(y, probabilities, average=None)
    true, columns = as_pair(y, probabilities, ("y", "probabilities"))
    if true.ndim > 1 or columns.ndim == 1 or not 3 <= columns.shape[1] <= MOST_CLASSES:
        raise ValueError(
            f"the picture needs one label per row and 3 to {MOST_CLASSES} columns of "
            "probabilities; use plot_roc for one class against the rest"
        )
    classes, codes = true_columns(true, columns, probabilities, None, "probabilities")
    is_class = codes[:, None] == np.arange(len(classes))
    if len(names) != len(areas):
        raise ValueError(f"names has {len(names)} entries, but there are {len(areas)} classes")
    figure, (each, averaged) = side_by_side(2, 4.2, 8.4)
    for ax in (each, averaged):
        roc_axes(ax)
    each.set_title(tr("Each class against the rest"))
    averaged.set_title(tr("Two ways to average"))

    curves = [roc_points(*pair)[:2] for pair in zip(is_class.T, columns.T, strict=True)]
    for i, (name, curve, area) in enumerate(zip(names, curves, areas, strict=True)):
        each.plot(*curve, label=f"{shortened(name, 16)}  {rate(area, 3)}", **series(i))
    grid = np.linspace(0, 1, 1001)
    mean_tpr = np.mean([np.interp(grid, fpr, tpr) for fpr, tpr in curves], axis=0)
    macro, micro = (roc_auc_score(y, probabilities, average=way) for way in ("macro", "micro"))
    label = f"{tr('macro')}  {rate(macro, 3)}"
    averaged.plot([0, *grid], [0, *mean_tpr], color=style.INK, label=label)
    pooled = roc_points(is_class.ravel(), columns.ravel())[:2]
    label = f"{tr('micro')}  {rate(micro, 3)}"
    averaged.plot(*pooled, color=style.BLUE, ls=style.DASHES[1], label=label)
    for ax in (each, averaged):
        dress.legend(ax, loc="lower right", title="AUC", alignment="right")
    told = listed(f"{name} {rate(area, 3)}" for name, area in zip(names, areas, strict=True))
    description = tr(
        "One-vs-rest ROC curves. AUC: {areas}; macro {macro}, micro {micro}.",
        areas=told,
        macro=rate(macro, 3),
        micro=rate(micro, 3),
    )
    return Picture(figure, description)
