"""The four outcomes of a yes-or-no prediction, and the fractions that are read from them."""

from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from metricslib.locale import later, listed, now, tr, trn
from metricslib.metrics.helpers import Counts, encode_pair, label_pair, positives, ratio
from metricslib.numerals import rate
from metricslib.plots import draw, dress, style
from metricslib.plots.inputs import CLASSES, as_two_names
from metricslib.plots.layout import Plan, arrange, either, one_panel
from metricslib.plots.picture import Picture, responsive
from metricslib.plots.scores import OUTCOMES
from metricslib.plots.text import size_to_fit, width, wrapped

MOST_DOTS_IN_A_CELL = 20
RIGHT = ("TP", "TN")


class Fraction(NamedTuple):
    """A metric that is the share of right answers among the outcomes in `whole`.

    In `question`, {negative} and {positive} stand for the names of the classes.
    """

    whole: tuple[str, ...]
    spelt: str
    question: str
    colour: str

    def right(self, counts: Counts) -> Any:
        return counts.among(*(name for name in self.whole if name in RIGHT))

    def value(self, counts: Counts) -> Any:
        return ratio(self.right(counts), counts.among(*self.whole))

    def worked(self, counts: Counts) -> str:
        """The fraction with its value, or the value alone if the counts are long.

        >>> FRACTIONS["recall"].worked(Counts(tp=3, fp=0, fn=1, tn=9))
        '3/4 = 0.75'
        """
        right, whole = self.right(counts), counts.among(*self.whole)
        if whole == 0:
            return tr("0/0: undefined")
        return f"{right}/{whole} = " * int(whole <= 1000) + rate(right / whole)


FRACTIONS: dict[str, Fraction] = {
    later("precision"): Fraction(
        ("TP", "FP"),
        "TP / (TP + FP)",
        later("Of those predicted {positive}, how many truly are?"),
        style.TEAL,
    ),
    later("recall"): Fraction(
        ("TP", "FN"),
        "TP / (TP + FN)",
        later("Of those truly {positive}, how many are found?"),
        style.PURPLE,
    ),
    later("specificity"): Fraction(
        ("TN", "FP"),
        "TN / (TN + FP)",
        later("Of those truly {negative}, how many are left alone?"),
        style.MUTED,
    ),
    later("accuracy"): Fraction(
        tuple(OUTCOMES),
        later("(TP + TN) / all"),
        later("Of them all, how many are predicted rightly?"),
        style.INK,
    ),
}


def count_outcomes(y: ArrayLike, y_pred: ArrayLike, pos_label: Any) -> Counts:
    true, pred = label_pair(y, y_pred)
    if true.ndim == 2:
        raise ValueError("y_true is multilabel; pass one column of it, and of y_pred")
    classes, true, pred = encode_pair(true, pred)
    if len(classes) > 2:
        raise ValueError(
            f"this figure needs two classes, but there are {len(classes):,}; "
            "pass y == label and y_pred == label for one class against the rest"
        )
    is_positive = positives(np.array(classes), pos_label)
    return Counts.of_marks(is_positive.take(true), is_positive.take(pred))


def in_words(counts: Counts) -> str:
    return listed(f"{name} {counts.among(name):,}" for name in OUTCOMES)


def _in_full(counts: Counts) -> dict[str, str]:
    return {
        "TN": trn("true negative", "true negatives", counts.tn),
        "FP": trn("false positive", "false positives", counts.fp),
        "FN": trn("false negative", "false negatives", counts.fn),
        "TP": trn("true positive", "true positives", counts.tp),
    }


class FramedMatrix:
    """A 2×2 matrix whose right answers are solid. `show` frames one fraction's denominator."""

    def __init__(self, ax: Axes, rows: int) -> None:
        """Its type is small enough for a count of `rows` to fit a cell."""
        _quarters(ax)
        self._cells, self._names, self._counts = {}, {}, {}
        size = size_to_fit(f"{rows:,}", 55, style.LARGE + 3)
        for i, name in enumerate(OUTCOMES):
            y, x = divmod(i, 2)
            self._cells[name] = draw.box(ax, x, y, 1, 1, ec=style.PAPER, lw=3)
            self._names[name] = draw.bold(
                ax, x, y, name, right=7, down=8, va="top", size=style.SMALL
            )
            self._counts[name] = draw.bold(ax, x + 0.5, y + 0.75, ha="center", size=size)
        self._frame = draw.frame(ax, lw=2.5, zorder=5, clip_on=False)
        self._framed: tuple[str, ...] = ()
        self.moving = [self._cells, self._names, self._counts, self._frame]

    def show(self, counts: Counts, fraction: Fraction) -> None:
        for name, text in self._counts.items():
            text.set_text(f"{counts.among(name):,}")
        if fraction.whole == self._framed:
            return
        self._framed = fraction.whole
        self._frame.set_bounds(*_bounds([name in fraction.whole for name in OUTCOMES]))
        for name, colour in OUTCOMES.items():
            # A cell outside the frame loses its colour, but its count must still be read.
            if name not in fraction.whole:
                fill, ink = style.tint(colour, 0.07), style.MUTED
            elif name in RIGHT:
                fill, ink = colour, style.PAPER
            else:
                fill, ink = style.tint(colour, 0.3), style.INK
            self._cells[name].set_facecolor(fill)
            for text in (self._names[name], self._counts[name]):
                text.set(color=ink, weight="bold" if name in fraction.whole else "normal")


def _bounds(chosen: list[bool]) -> tuple[int, int, int, int]:
    """The rectangle that covers the chosen cells: a row, a column or all of them."""
    cells = [divmod(i, 2) for i, is_chosen in enumerate(chosen) if is_chosen]
    (top, left), (bottom, right) = cells[0], cells[-1]
    return left, top, right - left + 1, bottom - top + 1


def _quarters(ax: Axes) -> None:
    """Axes on which cell (row, column) has its top left corner at (column, row)."""
    dress.bare(ax, xlim=(0, 2), ylim=(2, 0))
    ax.tick_params(pad=6)


@responsive
def plot_outcomes(
    y: ArrayLike, y_pred: ArrayLike, *, names: tuple[str, str] = CLASSES, pos_label: Any = None
) -> Picture:
    """Each example as a dot in the cell of its outcome, or the counts alone if they are many."""
    counts = count_outcomes(y, y_pred, pos_label)
    names = as_two_names(names, either(20, 10))
    figure, ax = one_panel(3.5)
    _quarters(ax)
    ax.xaxis.tick_top()
    ax.tick_params(labelcolor=style.INK, labelsize=style.NORMAL + 1)
    calls = [wrapped(tr("predicted {name}", name=name), either(240, 110)) for name in names]
    ax.set_xticks([0.5, 1.5], calls)
    ax.set_yticks([0.5, 1.5], [tr("truly\n{name}", name=name) for name in names])
    for i, (name, colour) in enumerate(OUTCOMES.items()):
        (row, column), count = divmod(i, 2), counts.among(name)
        draw.box(ax, column, row, 1, 1, fc=style.tint(colour), ec=style.PAPER, lw=5)
        tally = f"{name} = {count:,}"
        size = min(style.LARGE, either(230, 110) / width(f"TN = {max(counts):,}", 1, bold=True))
        draw.bold(ax, column + 0.07, row + 0.28, tally, colour, size=size)
        ax.text(column + 0.07, row + 0.46, _in_full(counts)[name])
        if max(counts) <= MOST_DOTS_IN_A_CELL:
            line, place = np.divmod(np.arange(count), 10)
            x = column + 0.1 + 0.082 * place + 0.04 * (place >= 5)
            dot = style.CLASS_DOTS[row] | {"ms": either(16, 10) + row, "color": colour}
            ax.plot(x, row + 0.67 + 0.19 * line, **dot)
    description = tr("Examples sorted by truth and prediction: {counts}.", counts=in_words(counts))
    return Picture(figure, description)


@responsive
def plot_fractions(y: ArrayLike, y_pred: ArrayLike, *, pos_label: Any = None) -> Picture:
    """The same matrix four times, each with the denominator of one metric framed."""
    counts = count_outcomes(y, y_pred, pos_label)
    figure, panels = arrange(Plan("abcd", 3.65), Plan("ab;cd", 6.6))
    dress.heading(figure, tr("Each is the share of right answers inside its frame"))
    for ax, (name, fraction) in zip(panels, FRACTIONS.items(), strict=True):
        FramedMatrix(ax, max(counts)).show(counts, fraction)
        ax.set_title(now(name), color=fraction.colour, loc="center", pad=9)
        ax.set_xticks([1], [now(fraction.spelt)], size=style.NORMAL)
        ax.tick_params(pad=10)
        worked = fraction.worked(counts)
        ax.set_xlabel(worked, color=fraction.colour, size=style.NORMAL + 3, weight="bold")
    told = listed(f"{now(name)} {fraction.worked(counts)}" for name, fraction in FRACTIONS.items())
    description = tr("Four fractions of one confusion matrix: {fractions}.", fractions=told)
    return Picture(figure, description)
