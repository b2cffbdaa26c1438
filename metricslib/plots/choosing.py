"""The chart that leads from a decision to a metric."""

import numpy as np

from metricslib.plots import style
from metricslib.plots.picture import Picture

PATHS = {
    "a quantity": [
        ("every unit of error costs the same", "MAE", "2"),
        ("big misses hurt far more", "RMSE", "2"),
        ("too low and too high cost differently", "pinball loss", "2"),
    ],
    "yes or no": [
        ("you can price both mistakes", "cost per case", "9"),
        ("you cannot, and positives are rare", "precision, recall, F1", "3, 4"),
        ("you cannot, and both classes matter", "balanced accuracy, MCC", "3"),
    ],
    "a ranking": [
        ("the whole order matters", "AUC", "5"),
        ("rare positives must come first", "average precision", "9"),
    ],
    "a probability": [("people will take it at face value", "log loss, Brier score", "6, 10")],
    "a grade": [("near misses are better than far ones", "weighted kappa", "8")],
    "classes or tags": [
        ("every label given counts the same", "accuracy, micro F1", "3, 7"),
        ("each example's list counts the same", "samples F1", "7"),
        ("the rare labels matter as much", "macro F1", "7"),
    ],
}
_COLUMNS = {"You will act on": 0.01, "and": 0.255, "so report": 0.645, "lesson": 0.925}


@style.styled()
def plot_choice_of_metric() -> Picture:
    """From what is acted on, and what a mistake costs, to the metric and its lesson."""
    figure = style.new_figure(5.7)
    ax = figure.subplots()
    rows = sum(map(len, PATHS.values()))
    ax.set(xlim=(0, 1), ylim=(rows - 0.45, -1.4))
    ax.set_axis_off()
    kind_x, case_x, metric_x, lesson_x = _COLUMNS.values()
    for heading, x in _COLUMNS.items():
        ax.text(x, -0.85, heading, color=style.MUTED, size=style.SMALL)

    first = 0
    bend = (1 - np.cos(np.linspace(0, np.pi, 20))) / 2
    for band, (kind, paths) in enumerate(PATHS.items()):
        middle = first + (len(paths) - 1) / 2
        if band % 2 == 0:
            ax.axhspan(first - 0.5, first + len(paths) - 0.5, color=style.WASH, lw=0)
        ax.text(kind_x, middle, kind, va="center", weight="bold")
        for row, (case, metric, lesson) in enumerate(paths, first):
            branch = np.linspace(case_x - 0.075, case_x - 0.012, len(bend))
            ax.plot(branch, middle + (row - middle) * bend, color=style.SLATE, lw=1.3)
            ax.text(case_x, row, case, va="center")
            ax.text(metric_x, row, metric, va="center", weight="bold", color=style.PURPLE)
            ax.text(lesson_x, row, lesson, va="center", color=style.MUTED)
        first += len(paths)
    told = (f"For {k}, if {case}: {metric}." for k in PATHS for case, metric, _ in PATHS[k])
    return Picture(figure, f"A chart for choosing a metric. {' '.join(told)}")
