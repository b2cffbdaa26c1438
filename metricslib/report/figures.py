"""The report's pictures. Each is counted once from the rows, and then drawn wide or narrow."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from metricslib.locale import listed, tr, trc
from metricslib.metrics.helpers import Array, Counts, count_classes, count_scores, count_table
from metricslib.numerals import tick
from metricslib.plots import style
from metricslib.plots.calibration import reliability_axes
from metricslib.plots.confusion import MOST_WITH_NAMES, draw_confusion
from metricslib.plots.dress import frameless, unit_square
from metricslib.plots.layout import either
from metricslib.plots.parts import series, thinned
from metricslib.plots.picture import Picture, responsive
from metricslib.plots.regression import draw_residuals
from metricslib.plots.roc import roc_axes
from metricslib.plots.text import short_names

from .catalogue import METRICS
from .wording import names, shown

_MOST_ROWS = 20
_MARKERS = "osD^v<>pPX"


def curves(
    y: Array, scores: Mapping[str, Array], bins: Mapping[str, Any], weights: Array | None
) -> list[Picture]:
    if not scores or y.all() or not y.any():
        return []
    lines: dict[str, list[Any]] = {}
    for name, values in scores.items():
        _, tp, fp = count_scores(y, values, weights)
        # Fine at the top of the ranking, where precision moves fastest, and even elsewhere.
        at = np.unique([np.geomspace(1, len(tp) - 1, 3000), np.linspace(1, len(tp) - 1, 3000)])
        tp, fp = (count[np.unique(at.round().astype(int))] for count in (tp, fp))
        recall, precision = np.append(0, tp / tp[-1]), tp / (tp + fp)
        both = (np.append(0, fp / fp[-1]), recall), (recall, np.append(precision[0], precision))
        lines[name] = [np.array(line)[:, thinned(*line)] for line in both]
        lines[name] += [bins[name]] if name in bins else []
    return [_curves(lines, np.average(y, weights=weights))]


@responsive
def _curves(lines: dict[str, list[Any]], prevalence: float) -> Picture:
    titles = [trc("curve", "ROC"), trc("curve", "Precision and recall")]
    titles += [trc("curve", "Calibration")] * (max(map(len, lines.values())) > 2)
    figure, panels = _panels(len(titles), 3, either(3.4, 4.2), len(lines))
    roc_axes(panels[0])
    unit_square(panels[1], tr("recall"), tr("precision"))
    panels[1].plot([0, 1], [prevalence] * 2, **style.REFERENCE)
    for ax in panels[2:]:
        reliability_axes(ax)
    for i, (roc, staircase, *bins) in enumerate(lines.values()):
        panels[0].plot(*roc, lw=2, **series(i))
        panels[1].step(*staircase, where="pre", lw=2, **series(i))
        for observed, said, rows, _ in bins:
            panels[2].plot(said, observed, lw=2, **series(i))
            dots = 14 + 260 * np.sqrt(rows / rows.sum()), series(i)["color"]
            panels[2].scatter(said, observed, *dots, ec=style.PAPER, zorder=3, clip_on=False)
    for ax, title in zip(panels, titles, strict=True):
        ax.set_title(title)
    _legend(figure, {name: Line2D([], [], **series(i)) for i, name in enumerate(lines)})
    told = tr("Curves of {lines}: {titles}.", lines=names(lines), titles=listed(titles))
    return Picture(figure, told)


def confusions(
    y: Array, calls: Mapping[str, Array], labels: list[Any], weights: Array | None
) -> list[Picture]:
    k = len(labels)
    if k > MOST_WITH_NAMES:
        counts = {name: count_classes(y, called, k, weights) for name, called in calls.items()}
        return f1_by_class(counts, labels)
    tables = {name: count_table(y, called, k, weights) for name, called in calls.items()}
    return [_confusions(tables, labels)] if tables else []


@responsive
def _confusions(tables: dict[str, Array], classes: list[Any]) -> Picture:
    labels = [shown(label, 1000) for label in classes]
    compact = len(labels) <= 3 and max(map(len, labels)) <= 8
    shape = (3, 3.2) if compact else (2, 4.4) if len(labels) <= 6 else (1, either(6.2, 5))
    figure, panels = _panels(len(tables), *shape)
    for ax, name, table in zip(panels, _short(tables, 22), tables.values(), strict=True):
        draw_confusion(ax, table, labels)
        ax.set_title(name)
    told = tr("Confusion matrix, with the truth in rows, of {tables}.", tables=names(tables))
    return Picture(figure, told)


@responsive
def residuals(y: Array, predicted: Mapping[str, Array]) -> list[Picture]:
    figure, panels = _panels(len(predicted), 2, 3.4, sharey=True)
    for i, (name, y_hat) in enumerate(zip(_short(predicted, 30), predicted.values(), strict=True)):
        draw_residuals(panels[i], y, y_hat, series(i)["color"])
        panels[i].set_title(name)
    told = tr("Residuals against predictions, of {predicted}.", predicted=names(predicted))
    return [Picture(figure, told)]


def f1_by_class(counts: Mapping[str, Counts], labels: list[Any]) -> list[Picture]:
    support = next(iter(counts.values())).support
    f1 = {name: each.f1 for name, each in counts.items()}
    order = np.argsort(-support, kind="stable")[: np.count_nonzero(support)]
    title = tr("F1 of each label, commonest first")
    if len(order) > _MOST_ROWS:
        half = _MOST_ROWS // 2
        weakest = np.argsort(np.sum([*f1.values()], axis=0)[order[half:]], kind="stable")[:half]
        order = np.concatenate([order[:half], order[half:][np.sort(weakest)]])
        title = tr("F1 of the {half} commonest labels, then the {half} weakest others", half=half)
    values = {name: each[order, None].repeat(3, axis=1) for name, each in f1.items()}
    rows = [(labels[i], support[i]) for i in order]
    return [_dots(values, rows, title, "F1")] if rows else []


def intervals(values: Mapping[str, Any], rows: list[Any], key: str, by: str | None) -> Picture:
    """Each model's intervals, one for each of `rows`, which are names with their counts."""
    metric = METRICS[key]
    title = tr("{metric}, with 95% intervals", metric=metric.title)
    if by is not None:
        title = tr(
            "{metric} by {column}, with 95% intervals", metric=metric.title, column=shown(by, 30)
        )
    return _dots(values, rows, title, metric.title)


@responsive
def _dots(
    values: Mapping[str, Any], rows: list[tuple[Any, float]], title: str, axis: str
) -> Picture:
    ends = np.array([*values.values()], float)
    apart = bool((ends[..., 1] != ends[..., 2]).any())
    pitch = 0.16 + 0.13 * len(values) if apart else 0.26
    figure, (ax,) = _panels(1, 1, 1.4 + pitch * len(rows), len(values) * (len(values) > 1))
    handles = {}
    for i, (name, own) in enumerate(zip(values, ends, strict=True)):
        places = np.arange(len(rows)) + apart * (i - (len(values) - 1) / 2) * 0.13 / pitch
        look: Any = {"marker": _MARKERS[i], "color": series(i)["color"], "mec": style.PAPER}
        ax.hlines(places, own[:, 1], own[:, 2], look["color"], lw=2)
        (handles[name],) = ax.plot(own[:, 0], places, ls="", ms=8, clip_on=False, **look)
    labels = _short([name for name, _ in rows], either(30, 16))
    ticks = [f"{label}  ({count:,.0f})" for label, (_, count) in zip(labels, rows, strict=True)]
    ax.set_yticks(range(len(rows)), ticks)
    frameless(ax, ylim=(len(rows) - 0.5, -0.5), title=title)
    ax.set_xlabel(tr("{axis} (in brackets, the rows)", axis=axis))
    ax.locator_params("x", nbins=either(6, 3))
    ax.xaxis.set_major_formatter(tick)
    ax.tick_params("y", pad=10)
    ax.grid(color="#e3e7ec", axis="x" if apart else "both")
    for row in range(0, len(rows) * apart, 2):
        ax.axhspan(row - 0.5, row + 0.5, color=style.WASH, lw=0, zorder=0)
    if len(handles) > 1:
        _legend(figure, handles)
    return Picture(figure, tr("{title}, for {models}.", title=title, models=names(values)))


def _legend(figure: Figure, handles: Mapping[str, Line2D]) -> None:
    blank = [""] * len(handles)  # Given a name that starts with _, matplotlib would drop it.
    legend = figure.legend(
        [*handles.values()], blank, loc="outside lower center", ncols=either(3, 2)
    )
    for text, name in zip(legend.get_texts(), _short(handles, either(22, 16)), strict=True):
        text.set_text(name)


def _panels(
    count: int, most_across: int, height: float, in_legend: int = 0, **shared: Any
) -> tuple[Figure, list[Axes]]:
    across = either(2 if count == 4 else min(count, most_across), 1)
    down = math.ceil(count / across)
    figure = style.new_figure(height * down + 0.3 * math.ceil(in_legend / either(3, 2)))
    panels = list(figure.subplots(down, across, squeeze=False, **shared).flat)
    for spare in panels[count:]:
        spare.remove()
    return figure, panels[:count]


def _short(labels: Any, width: int) -> list[str]:
    return short_names([shown(label, 1000) or trc("label", "(empty)") for label in labels], width)
