"""Scores on a line, in one lane per true class, cut by a threshold.

With negatives in the upper lane, the four quarters are the confusion matrix: [[TN, FP], [FN, TP]].
"""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.text import Text
from numpy.typing import ArrayLike

from metricslib.locale import tr
from metricslib.metrics.helpers import Counts, as_setting, count_scores
from metricslib.numerals import exact, tick
from metricslib.plots import draw, dress, style
from metricslib.plots.inputs import CLASSES, as_two_names, both_classes
from metricslib.plots.layout import either, one_panel
from metricslib.plots.parts import padded, round_steps
from metricslib.plots.picture import Picture, responsive
from metricslib.plots.text import width

MOST_DOTS = 80
TALLEST_STACK = 6
OUTCOMES = {"TN": style.TN, "FP": style.FP, "FN": style.FN, "TP": style.TP}
_FLOORS = (1.0, 0.0)
# Marks keep below this height in their lane, which leaves its top to the counts.
_LANE_HEIGHT = 0.62


def count_reaching(distinct: np.ndarray, threshold: Any) -> Any:
    """How many of the scores from `count_scores` are at or above a threshold, or each of many."""
    return len(distinct) - np.searchsorted(distinct[::-1], threshold)


class ScoreLanes:
    """Countable dots for a few scores, histograms for many. `cut` colours them by outcome.

    `marks` and `tallies` hold each outcome's artists, and `moving` everything that `cut` changes.
    """

    def __init__(
        self, ax: Axes, positive: np.ndarray, scores: np.ndarray, names: tuple[str, str] = CLASSES
    ) -> None:
        self.names = as_two_names(names, 11)
        self.thresholds = round_steps(float(scores.min()), float(scores.max()))
        self._distinct, self._tp, self._fp = count_scores(positive, scores)
        lanes = [scores[~positive], scores[positive]]
        low, high = self.thresholds[[0, -1]]
        self._limits = padded([low, high], 1 / 8, 1 / 8)
        ax.set(xlim=self._limits, ylim=(0, 2.06), xlabel=tr("score"))
        truths = [tr("truly\n{name}", name=name) for name in self.names]
        dress.lanes(ax, [1.4, 0.4], truths, size=style.NORMAL)
        ax.set_xticks(_ticks(low, high))
        ax.xaxis.set_major_formatter(tick)
        ax.axhline(1, color=style.RULE, lw=1)

        self._dots = _stacks(lanes, (high - low) / 24) if len(scores) <= MOST_DOTS else None
        self._outlines = None if self._dots else _histograms(lanes, np.linspace(low, high, 41))
        self.marks = {name: self._mark(ax, name) for name in OUTCOMES}
        self.tallies = {name: _tally(ax, name) for name in OUTCOMES}
        self._shade = ax.axvspan(low, high, color=style.INK, alpha=0.055, lw=0, zorder=5)
        self._line = draw.line(ax, lw=2, zorder=2.5)
        self._handle = draw.handle(ax)
        self.moving = [self._shade, self._line, self._handle, self.marks, self.tallies]

    def passed(self, threshold: float) -> int:
        """How many distinct scores reach the threshold: the position on a ROC curve."""
        return int(count_reaching(self._distinct, self._as_score(threshold)))

    def counts(self, threshold: float) -> Counts:
        tp, fp = (int(counts[self.passed(threshold)]) for counts in (self._tp, self._fp))
        return Counts(tp=tp, fp=fp, fn=int(self._tp[-1]) - tp, tn=int(self._fp[-1]) - fp)

    def cut(self, threshold: float) -> Counts:
        counts = self.counts(threshold)
        at = float(np.clip(threshold, *self._limits))
        self._line.set_data([at, at], [0, 2.06])
        self._handle.set_data([at], [2.06])
        self._shade.set(x=at, width=self._limits[1] - at)
        for i, name in enumerate(OUTCOMES):
            lane, flagged = divmod(i, 2)
            self.tallies[name].set_text(f"{name} {counts.among(name):,}")
            if self._dots:
                x, y = self._dots[lane]
                chosen = (x >= self._as_score(threshold)) == flagged
                draw.move_line(self.marks[name], x[chosen], y[chosen])
            elif self._outlines:
                x, y, floor = self._outlines[lane]
                self.marks[name].set_xy(_side(x, y, floor, at, bool(flagged)))
        return counts

    def _as_score(self, threshold: float) -> Any:
        # In float32 a score of 0.7 is below float64's 0.7, yet the learner sees them as equal.
        dtype = self._distinct.dtype
        return dtype.type(threshold) if dtype.kind == "f" else threshold

    def _mark(self, ax: Axes, name: str) -> Any:
        if self._dots:
            dot = style.POSITIVE_DOT if name in ("TP", "FN") else style.NEGATIVE_DOT
            return draw.line(ax, OUTCOMES[name], zorder=3, **dot | {"ms": dot["ms"] - either(0, 2)})
        return draw.shape(ax, color=OUTCOMES[name], lw=0, zorder=2)


def _ticks(low: float, high: float) -> list[float]:
    """As many round numbers as there is room to write."""
    for most in (10, 5, 3):
        ticks = [x for x in round_steps(low, high, most) if low <= x <= high]
        if len(ticks) * max((width(exact(x), style.SMALL) + 5 for x in ticks), default=0) <= 220:
            break
    return ticks


def _tally(ax: Axes, name: str) -> Text:
    lane, flagged = divmod(list(OUTCOMES).index(name), 2)
    x, side = (0.985, "right") if flagged else (0.015, "left")
    look: dict[str, Any] = {"ha": side, "size": style.NORMAL + 1, "zorder": 4}
    look["bbox"] = {"fc": style.PAPER, "lw": 0, "pad": 2}
    return draw.bold(ax, x, _FLOORS[lane] + 1, "", OUTCOMES[name], on="y", down=18, **look)


def _stacks(
    lanes: list[np.ndarray], dot_width: float
) -> list[tuple[np.ndarray, np.ndarray]] | None:
    """Each dot at its exact score, on the lowest level with room. None if they stack too high."""
    stacks = []
    for floor, lane in zip(_FLOORS, map(np.sort, lanes), strict=True):
        last_on_level = np.full(len(lane), -np.inf)
        levels = np.zeros(len(lane), int)
        for i, score in enumerate(lane):
            levels[i] = np.argmax(score - last_on_level >= dot_width)
            last_on_level[levels[i]] = score
        if levels.max() >= TALLEST_STACK:
            return None
        rise = min(0.14, (_LANE_HEIGHT - 0.14) / max(levels.max(), 1))
        stacks.append((lane, floor + 0.11 + levels * rise))
    return stacks


def _histograms(lanes: list[np.ndarray], edges: np.ndarray) -> list[tuple[Any, ...]]:
    """Each lane has its own scale, or a rare class would not show."""
    heights = [np.histogram(lane, edges)[0] for lane in lanes]
    return [
        (edges.repeat(2)[1:-1], floor + _LANE_HEIGHT * bars.repeat(2) / bars.max(), floor)
        for floor, bars in zip(_FLOORS, heights, strict=True)
    ]


def _side(x: np.ndarray, y: np.ndarray, floor: float, threshold: float, right: bool) -> np.ndarray:
    """The part of a histogram's outline on one side of the threshold."""
    split = int(np.searchsorted(x, threshold))
    kept = slice(max(split - 1, 0), None) if right else slice(split + 1)
    x, y = (np.maximum if right else np.minimum)(x[kept], threshold), y[kept]
    return np.column_stack([[x[0], *x, x[-1]], [floor, *y, floor]])


@responsive
def plot_scores(
    y: ArrayLike,
    scores: ArrayLike,
    threshold: float,
    *,
    names: tuple[str, str] = CLASSES,
    pos_label: Any = None,
) -> Picture:
    """The scores of each class, and the four outcomes at one threshold."""
    figure, ax = one_panel(3.3)
    lanes = ScoreLanes(ax, *both_classes(y, scores, pos_label), names)
    tp, fp, fn, tn = lanes.cut(as_setting(threshold, "threshold", -np.inf))
    cut = exact(threshold)
    ax.set_title(tr("Scores of {cut} or more are predicted {name}", cut=cut, name=lanes.names[1]))
    counts = f"TN {tn}, FP {fp}, FN {fn}, TP {tp}"
    description = tr("Scores of each class, cut at {cut}: {counts}.", cut=cut, counts=counts)
    return Picture(figure, description)
