"""Explorers of the confusion matrix: what the threshold does to it, and what prevalence does."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import FancyBboxPatch
from numpy.typing import ArrayLike

from metricslib.explore import Choice, Drag, Explorer, Slider, responsive
from metricslib.locale import later, listed, now, tr, trc
from metricslib.metrics.helpers import Counts, as_setting
from metricslib.numerals import exact, percent, rate
from metricslib.plots import draw, dress, style
from metricslib.plots.inputs import CLASSES, as_two_names, both_classes
from metricslib.plots.layout import Plan, arrange, either
from metricslib.plots.outcomes import FRACTIONS, FramedMatrix, in_words
from metricslib.plots.parts import round_steps
from metricslib.plots.scores import OUTCOMES, ScoreLanes

FADED = 0.4
COLUMNS, ROWS = 40, 25


@responsive
def explore_threshold(
    y: ArrayLike, scores: ArrayLike, *, names: tuple[str, str] = CLASSES, pos_label: Any = None
) -> Explorer:
    """Drag a threshold through the scores. Whatever the chosen metric does not count fades."""
    positive, scores = both_classes(y, scores, pos_label)
    names = as_two_names(names, 10)
    figure, (left, right, below) = arrange(
        Plan("ab;cc", 4.6, (2.9, 1), (2.2, 1)), Plan("a;b;c", 7.2, heights=(2.1, 1, 2.1))
    )
    lanes = ScoreLanes(left, positive, scores, names)
    left.set_xlabel(tr("score: drag the threshold"), labelpad=2)
    question = left.set_title("")
    matrix = FramedMatrix(right, len(scores))
    right.set_xlabel(trc("a matrix's axis", "predicted"), labelpad=2)
    right.set_xticks([0.5, 1.5], names)
    if style.is_narrow.get():
        right.set_yticks([0.5, 1.5], [tr("truly\n{name}", name=name) for name in names])
    cards = _Cards(below)

    def update(metric: str, threshold: float) -> str:
        counts = lanes.cut(threshold)
        fraction = FRACTIONS[metric]
        for outcome in OUTCOMES:
            lanes.marks[outcome].set_alpha(1 if outcome in fraction.whole else FADED)
        if question.get_label() != metric:
            asked = now(fraction.question, negative=names[0], positive=names[1])
            question.set(text=asked, color=fraction.colour, label=metric)
        matrix.show(counts, fraction)
        cards.show(counts, metric)
        return tr(
            "Scores cut at {threshold}, beside their confusion matrix: {counts}; "
            "{metric} is {value}.",
            threshold=exact(threshold),
            counts=in_words(counts),
            metric=now(metric),
            value=fraction.worked(counts),
        )

    thresholds = round_steps(float(scores.min()), float(scores.max()), most=50)
    threshold = Slider(tr("threshold"), thresholds, start=thresholds[[0, -1]].mean())
    moving = [lanes, matrix, cards, question]
    metric = Choice(tr("metric"), list(FRACTIONS))
    return Explorer(figure, moving, update, metric, threshold, drag=[Drag(left, x=threshold)])


class _Cards:
    """The four fractions, each with a bar as long as its value."""

    _MARGIN, _BAR = 0.07, 0.82

    def __init__(self, ax: Axes) -> None:
        across = either(4, 2)
        dress.blank(ax, xlim=(0, across), ylim=(1 - 4 / across, 1))
        self._corners = [(i % across, -(i // across)) for i in range(len(FRACTIONS))]
        self._values, self._bars = [], []
        for (left, y), (name, fraction) in zip(self._corners, FRACTIONS.items(), strict=True):
            x = left + self._MARGIN
            look: dict[str, Any] = {"color": fraction.colour, "weight": "bold"}
            ax.text(x, y + 0.78, now(name), size=style.NORMAL + 1, **look)
            draw.note(ax, x, y + 0.58, now(fraction.spelt))
            self._values.append(ax.text(x, y + 0.29, "", size=style.NORMAL + either(3, 1), **look))
            ends, track = (x, x, x + self._BAR), style.tint(fraction.colour)
            self._bars.append(draw.gauge(ax, fraction.colour, ends, y + 0.15, track, lw=6))
        rounded = "round,pad=0,rounding_size=0.04"
        self._frame = FancyBboxPatch((0, 0), 0.96, 1, rounded, mutation_aspect=1.8, fill=False)
        ax.add_patch(self._frame).set(ec=style.INK, lw=2, clip_on=False)
        self.moving = [self._values, self._bars, self._frame]

    def show(self, counts: Counts, chosen: str) -> None:
        for i, fraction in enumerate(FRACTIONS.values()):
            self._values[i].set_text(fraction.worked(counts))
            length = self._BAR * np.nan_to_num(fraction.value(counts))
            x, y = np.add(self._corners[i], (self._MARGIN, 0.15))
            draw.move_line(self._bars[i], [x, x + length], [y, y])
        x, y = self._corners[list(FRACTIONS).index(chosen)]
        if (self._frame.get_x(), self._frame.get_y()) != (x, y):
            self._frame.set(x=x, y=y)


@responsive
def explore_prevalence(recall: float, specificity: float) -> Explorer:
    """One classifier meets a thousand examples, of which more or fewer are positive."""
    recall = as_setting(recall, "recall", 0, 1)
    specificity = as_setting(specificity, "specificity", 0, 1)
    total = COLUMNS * ROWS

    def expected(prevalence: Any) -> Counts:
        positives, negatives = total * prevalence, total * (1 - prevalence)
        tp, tn = recall * positives, specificity * negatives
        return Counts(tp=tp, fp=negatives - tn, fn=positives - tp, tn=tn)

    figure, (left, under_left, right, under_right) = arrange(
        Plan("ac;bd", 4.3, heights=(4.6, 1)), Plan("a;b;c;d", 7.2, heights=(2.9, 1, 2.3, 1))
    )
    waffle = _Waffle(left, under_left)
    prevalences = np.arange(1, 100) / 100
    right.set(xlim=(0, 1), ylim=(0, 1.02), title=tr("Drag the prevalence"))
    right.set_xlabel(tr("prevalence: the share that is truly positive"))
    right.set_xticks([0, 0.25, 0.5, 0.75, 1], ["0%", "25%", "50%", "75%", "100%"])
    dress.rate_ticks(right.yaxis, quarters=True)
    right.grid(axis="y")
    dress.blank(under_right, xlim=(0, 1), ylim=(0, 1))
    line = draw.line(right, lw=1.5)
    points, values = {}, {}
    for i, name in enumerate((later("precision"), later("recall"), later("accuracy"))):
        fraction, x = FRACTIONS[name], 0.36 * i
        look: dict[str, Any] = {"color": fraction.colour, "ls": style.DASHES[i]}
        right.plot(prevalences, fraction.value(expected(prevalences)), **look)
        under_right.plot([x, x + 0.2], [0.98, 0.98], clip_on=False, **look)
        points[name] = draw.dot(right, mfc=fraction.colour)
        values[name] = draw.readout(under_right, x, 0.5, now(name), fraction.colour)

    def update(prevalence: float) -> str:
        counts = expected(prevalence)
        # Expected counts need not be whole. Rounding them would belie the rates beside them.
        waffle.show(counts)
        line.set_data([prevalence] * 2, [0, 1.02])
        for name, point in points.items():
            value = FRACTIONS[name].value(counts)
            point.set_data([prevalence], [value])
            values[name].set_text("0/0" if np.isnan(value) else rate(value))
        told = listed(f"{now(name)} {text.get_text()}" for name, text in values.items())
        return tr(
            "A thousand examples, {share} positive: {counts}; {rates}.",
            share=percent(prevalence),
            counts=waffle.in_words(),
            rates=told,
        )

    prevalence = Slider(tr("prevalence"), prevalences, start=0.33, shown_as=percent)
    moving = [waffle, line, points, values]
    return Explorer(figure, moving, update, prevalence, drag=[Drag(right, x=prevalence)])


class _Waffle:
    """A square for each example, in an order that keeps those predicted positive together."""

    _ORDER = "FN", "TP", "FP", "TN"

    def __init__(self, ax: Axes, key: Axes) -> None:
        dress.bare(ax, xlim=(0, COLUMNS), ylim=(ROWS, 0), xlabel=tr("framed: predicted positive"))
        ax.set_title(tr("{n:,} examples", n=COLUMNS * ROWS))
        dress.blank(key, xlim=(0, 1), ylim=(0, 1))
        self._blocks, self._counts = [], []
        for i, name in enumerate(self._ORDER):
            fill = style.tint(OUTCOMES[name], 1 if name in ("TP", "FP") else 0.35)
            self._blocks.append(draw.shape(ax, color=fill, lw=0))
            key.plot(0.26 * i + np.array([0.01, 0.17]), [0.98] * 2, color=fill, lw=6, clip_on=False)
            self._counts.append(draw.readout(key, 0.26 * i, 0.5, name, OUTCOMES[name]))
        across = [point for y in range(1, ROWS) for point in ((0, y), (COLUMNS, y), (np.nan, 0))]
        down = [point for x in range(1, COLUMNS) for point in ((x, 0), (x, ROWS), (np.nan, 0))]
        (gaps,) = ax.plot(*np.transpose(across + down), color=style.PAPER, lw=1)
        self._frame = draw.shape(ax, fill=False, ec=style.INK, lw=2, zorder=3, clip_on=False)
        # The gaps never change, but they must be drawn over the blocks, which do.
        self.moving = [self._blocks, gaps, self._frame, self._counts]

    def show(self, counts: Counts) -> None:
        sizes = [counts.among(name) for name in self._ORDER]
        ends = np.cumsum([0, *sizes]).round().astype(int)
        for i, (block, text) in enumerate(zip(self._blocks, self._counts, strict=True)):
            block.set_xy(_run_of_squares(ends[i], ends[i + 1]))
            text.set_text(exact(round(sizes[i], 2)))
        self._frame.set_xy(_run_of_squares(ends[1], ends[3]))

    def in_words(self) -> str:
        written = dict(zip(self._ORDER, self._counts, strict=True))
        return listed(f"{name} {written[name].get_text()}" for name in OUTCOMES)


def _run_of_squares(start: int, stop: int) -> list[tuple[int, int]]:
    """The outline of squares start to stop − 1, counted down each column in turn."""
    if start == stop:
        return [(0, 0)]
    (left, top), (right, last) = divmod(start, ROWS), divmod(stop - 1, ROWS)
    bottom = last + 1
    if left == right:
        return [(left, top), (left + 1, top), (left + 1, bottom), (left, bottom)]
    upper = [(left, top), (left + 1, top), (left + 1, 0), (right + 1, 0)]
    return [*upper, (right + 1, bottom), (right, bottom), (right, ROWS), (left, ROWS)]
