"""The chart that leads from a decision to a metric."""

import numpy as np
from matplotlib.axes import Axes

from metricslib.course import LESSONS
from metricslib.locale import joined, later, now, tr
from metricslib.plots import draw, dress, style
from metricslib.plots.layout import either, one_panel
from metricslib.plots.picture import Picture, responsive

# What is acted on; then each case, what to report in it, and the lessons that teach that.
PATHS: dict[str, list[tuple[str, str, str]]] = {
    later("a quantity", "chart"): [
        (later("every unit of error costs the same"), "MAE", "regression_errors"),
        (later("big misses hurt far more"), "RMSE", "regression_errors"),
        (
            later("too low and too high cost differently"),
            later("pinball loss"),
            "regression_errors",
        ),
    ],
    later("yes or no", "chart"): [
        (later("you can price both mistakes"), later("cost per case"), "thresholds_and_costs"),
        (
            later("you cannot, and positives are rare"),
            later("precision, recall, F1"),
            "confusion_matrix harmonic_mean",
        ),
        (
            later("you cannot, and both classes matter"),
            later("balanced accuracy, MCC"),
            "confusion_matrix",
        ),
    ],
    later("a ranking", "chart"): [
        (later("the whole order matters"), "AUC", "roc_auc"),
        (
            later("rare positives must come first"),
            later("average precision"),
            "thresholds_and_costs",
        ),
    ],
    later("a probability", "chart"): [
        (
            later("people will take it at face value"),
            later("log loss, Brier score"),
            "classification_losses calibration",
        )
    ],
    later("a grade", "chart"): [
        (
            later("near misses are better than far ones"),
            later("weighted kappa"),
            "quadratic_weighted_kappa",
        )
    ],
    later("classes or tags", "chart"): [
        (
            later("every label given counts the same"),
            later("accuracy, micro F1"),
            "confusion_matrix multilabel_f1",
        ),
        (later("each example's list counts the same"), later("samples F1"), "multilabel_f1"),
        (later("the rare labels matter as much"), later("macro F1"), "multilabel_f1"),
    ],
    later("search results", "chart"): [
        (later("a model will read the top few"), later("recall at k"), "retrieval"),
        (later("people read from the top down"), "MRR, nDCG", "retrieval"),
    ],
    later("free text", "chart"): [
        (later("a language model marks it"), later("corrected pass rate"), "judging_a_judge"),
        (later("one good try in several will do"), "pass@k", "judging_a_judge"),
    ],
    later("a forecast", "chart"): [(later("it must beat repeating the past"), "MASE", "forecasts")],
    later("any of these", "chart"): [
        (later("another test set would differ"), later("its interval"), "is_the_gain_real"),
        (
            later("it will meet new groups, or the future"),
            later("its score on those"),
            "validation_and_leakage",
        ),
        (later("you tried many settings"), later("its nested score"), "tuning_and_folds"),
        (
            later("it must work for everyone"),
            later("its score in each slice"),
            "slices_and_weights",
        ),
    ],
}
_ACTED_ON, _LESSON = later("You will act on"), later("lesson", "chart")
_COLUMNS = {
    _ACTED_ON: 0.01,
    later("and", "chart"): 0.255,
    later("so report"): 0.645,
    _LESSON: 0.925,
}
_ROWS = sum(map(len, PATHS.values()))


@responsive
def plot_choice_of_metric() -> Picture:
    """From what is acted on, and what a mistake costs, to the metric and its lesson."""
    figure, ax = one_panel(either(0.6 + 0.31 * _ROWS, 0.5 * _ROWS + 0.4 * len(PATHS)))
    dress.blank(ax)
    either(_draw_branches, _draw_list)(ax)
    told = (
        tr("For {kind}, if {case}: {metric}.", kind=now(kind), case=now(case), metric=now(metric))
        for kind, paths in PATHS.items()
        for case, metric, _ in paths
    )
    return Picture(figure, joined([tr("A chart for choosing a metric."), *told]))


def _numbers(lessons: str) -> str:
    return ", ".join(str(LESSONS[lesson].number) for lesson in lessons.split())


def _draw_branches(ax: Axes) -> None:
    ax.set(xlim=(0, 1), ylim=(_ROWS - 0.45, -1.4))
    kind_x, case_x, metric_x, lesson_x = _COLUMNS.values()
    for heading, x in _COLUMNS.items():
        draw.note(ax, x, -0.85, now(heading))

    first = 0
    bend = (1 - np.cos(np.linspace(0, np.pi, 20))) / 2
    for band, (kind, paths) in enumerate(PATHS.items()):
        middle = first + (len(paths) - 1) / 2
        if band % 2 == 0:
            ax.axhspan(first - 0.5, first + len(paths) - 0.5, color=style.WASH, lw=0)
        draw.bold(ax, kind_x, middle, now(kind), va="center")
        for row, (case, metric, lessons) in enumerate(paths, first):
            branch = np.linspace(case_x - 0.075, case_x - 0.012, len(bend))
            ax.plot(branch, middle + (row - middle) * bend, color=style.SLATE, lw=1.3)
            ax.text(case_x, row, now(case), va="center")
            draw.bold(ax, metric_x, row, now(metric), style.PURPLE, va="center")
            draw.faint(ax, lesson_x, row, _numbers(lessons), va="center")
        first += len(paths)


def _draw_list(ax: Axes) -> None:
    """Each kind as a heading, and each case above its metric."""
    draw.note(ax, 0.02, -0.25, now(_ACTED_ON))
    draw.note(ax, 0.98, -0.25, now(_LESSON), ha="right")
    top = 0.0
    for kind, paths in PATHS.items():
        ax.axhspan(top, top + 0.62, color=style.WASH, lw=0)
        draw.bold(ax, 0.02, top + 0.31, now(kind), va="center")
        for row, (case, metric, lessons) in enumerate(paths):
            y = top + row + 1.08
            ax.text(0.07, y, now(case))
            draw.bold(ax, 0.07, y + 0.43, now(metric), style.PURPLE)
            draw.faint(ax, 0.98, y + 0.43, _numbers(lessons), ha="right")
        top += len(paths) + 0.75
    ax.set(xlim=(0, 1), ylim=(top, -0.6))
