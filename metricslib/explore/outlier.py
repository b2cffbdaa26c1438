"""Explorers of one outlier, and of the lines that three losses fit in its presence."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from metricslib import huber_loss, mean_absolute_error, mean_squared_error
from metricslib.explore import Drag, Explorer, Slider, responsive
from metricslib.locale import listed, now, tr, trc
from metricslib.metrics.helpers import as_setting
from metricslib.numerals import amount, exact
from metricslib.plots import draw, dress, style
from metricslib.plots.fits import LOOKS, best_lines
from metricslib.plots.inputs import as_points, as_two_names, must_vary
from metricslib.plots.layout import Plan, arrange
from metricslib.plots.parts import dots, padded, round_steps, some_rows, spread

LABEL_GAP = 0.068
# Huber's line often lies along another, so it is a pale band beneath them both.
STROKES: dict[str, dict[str, Any]] = {
    "squared": {"lw": 2.8},
    "Huber": {"lw": 8, "color": style.tint(style.AMBER, 0.45), "zorder": 1.9},
    "absolute": {"lw": 2.2},
}


@responsive
def explore_outlier(
    x: ArrayLike, y: ArrayLike, *, delta: float = 1.0, names: tuple[str, str] = ("x", "y")
) -> Explorer:
    """Add one point, and drag it up and down. Each loss fits its own line to all the points."""
    scene = _Scene(x, y, delta, names)
    x, y = scene.x, scene.y
    across = x.min() + 0.95 * np.ptp(x)
    heights = round_steps(y.min() - np.ptp(y) / 2, y.max() + 2.1 * np.ptp(y), most=100)[1:-1]
    scene.ax.set(xlim=padded(x, 0.05, 0.05), ylim=padded(heights, 0.04, 0.03))
    scene.ax.set_title(tr("Drag the black dot up and down"))
    scene.ax.plot([across, across], heights[[0, -1]], color=style.WASH, lw=9, zorder=0)
    scene.scale_bars((across, heights[0]), (across, heights[-1]))
    name = tr("outlier's {axis}", axis=scene.names[1])
    height = Slider(name, heights, start=y.max() + 1.9 * np.ptp(y))

    def update(height: float) -> str:
        return scene.place(across, height)

    return Explorer(scene.figure, scene.moving, update, height, drag=[Drag(scene.ax, y=height)])


@responsive
def explore_leverage(
    x: ArrayLike, y: ArrayLike, *, delta: float = 1.0, names: tuple[str, str] = ("x", "y")
) -> Explorer:
    """Add one point, and drag it far out in x, where it has leverage over every loss."""
    scene = _Scene(x, y, delta, names)
    x, y = scene.x, scene.y
    height = np.sort(y)[len(y) // 5]
    places = round_steps(x.min(), x.max() + 4.7 * np.ptp(x), most=70)[:-1]
    scene.ax.set(xlim=padded(places, 0.04, 0.04), ylim=padded(y, 0.2, 0.6))
    scene.ax.set_title(tr("Drag the black dot to the right"))
    scene.ax.plot(places[[0, -1]], [height, height], color=style.WASH, lw=9, zorder=0)
    scene.scale_bars((places[0], height), (places[len(places) // 2], height), (places[-1], height))
    name = tr("outlier's {axis}", axis=scene.names[0])
    across = Slider(name, places, start=x.max() + 1.2 * np.ptp(x))

    def update(across: float) -> str:
        return scene.place(across, height)

    return Explorer(scene.figure, scene.moving, update, across, drag=[Drag(scene.ax, x=across)])


class _Scene:
    """Ordinary points, one outlier and three lines; beside them, the lines' costs and damage."""

    def __init__(self, x: ArrayLike, y: ArrayLike, delta: float, names: tuple[str, str]) -> None:
        x, y = as_points(x, y)
        self.names = names = as_two_names(names)
        # One outlier is lost among thousands of rows, so the whole experiment runs on a sample.
        rows = some_rows(len(x))
        self.x, self.y = must_vary(x[rows], "x"), must_vary(y[rows], "y")
        self.delta = as_setting(delta, "delta")
        huber_loss(self.y, self.y, delta=delta)  # Refuses a δ of 0 before a solver meets it.

        # The empty column is the margin for the lines' labels, which move.
        self.figure, (self.ax, costs, misses) = arrange(
            Plan("a.b;a.c", 4.6, (2.3, 0.42, 1), (1, 1.9)),
            Plan("aa.;bcc", 6.2, (1.15, 0.6, 0.4), (2.1, 1)),
        )
        self.scores = _Scoreboard(costs, misses, scale=np.ptp(self.y))
        (ordinary,) = self.ax.plot(self.x, self.y, **dots(len(rows)), zorder=3)
        dress.scales(self.ax, *names)
        if len(rows) < len(x):
            label = tr(
                "{axis} (a sample of {drawn} of the {total:,} rows)",
                axis=names[0],
                drawn=len(rows),
                total=len(x),
            )
            self.ax.set_xlabel(label)
        self.lines = [self.ax.plot([], [], **LOOKS[name] | STROKES[name])[0] for name in LOOKS]
        self.labels = [
            draw.bold(
                self.ax, 0, 0, now(name), look["color"], right=7, va="center", in_layout=False
            )
            for name, look in LOOKS.items()
        ]
        self.outlier = draw.dot(self.ax, ms=15)

        # The ordinary points never move, but only moving artists can be drawn above the lines.
        self.moving = [self.lines, ordinary, self.labels, self.outlier, self.scores]

    def scale_bars(self, *extremes: tuple[float, float]) -> None:
        longest = max(max(self._misses(self._fit(*outlier)[2])) for outlier in extremes)
        self.scores.longest = longest or 1

    def place(self, across: float, height: float) -> str:
        x, y, lines = self._fit(across, height)
        self.outlier.set_data([across], [height])
        ends = np.array(self.ax.get_xlim())
        for drawn, line in zip(self.lines, lines, strict=True):
            drawn.set_data(ends, np.polyval(line, ends))
        for label, position in zip(self.labels, _label_positions(self.ax, lines), strict=True):
            label.set_position(position)

        squared, huber, absolute = (np.polyval(line, x) for line in lines)
        costs = (
            mean_squared_error(y, squared),
            huber_loss(y, huber, delta=self.delta),
            mean_absolute_error(y, absolute),
        )
        misses = self.scores.show(costs, self._misses(lines))
        told = listed(f"{now(name)} {miss}" for name, miss in zip(LOOKS, misses, strict=True))
        return tr(
            "Three lines fitted with an outlier at ({x}, {y}). "
            "Their MAE on the other points: {misses}.",
            x=exact(across),
            y=exact(height),
            misses=told,
        )

    def _fit(self, across: float, height: float) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        x, y = np.append(self.x, across), np.append(self.y, height)
        return x, y, np.array([*best_lines(x, y, self.delta).values()])

    def _misses(self, lines: np.ndarray) -> list[float]:
        return [mean_absolute_error(self.y, np.polyval(line, self.x)) for line in lines]


class _Scoreboard:
    """Each line's own cost, above a bar for how badly it misses the ordinary points."""

    def __init__(self, costs: Axes, ax: Axes, scale: float) -> None:
        self._scale, self.longest = scale, 1.0
        dress.blank(costs, xlim=(0, 1), ylim=(3, 0), title=tr("Each line's own cost"))
        dress.blank(ax, xlim=(0, 1), ylim=(3, 0), title=tr("Its miss on the grey dots (MAE)"))
        self._costs, self._misses, self._bars = [], [], []
        measures = "MSE", trc("a loss", "Huber"), "MAE"
        for row, (name, look) in enumerate(LOOKS.items()):
            level, colour = row + 0.45, look["color"]
            costs.text(0, level, measures[row], color=colour)
            self._costs.append(costs.text(1, level, "", ha="right", color=colour))
            ax.text(0, level, now(name), color=colour)
            self._misses.append(draw.bold(ax, 1, level, "", colour, ha="right"))
            self._bars.append(draw.gauge(ax, colour, (0, 0, 1), level + 0.28, style.WASH, lw=7))
        self.moving = [self._costs, self._misses, self._bars]

    def show(self, costs: Sequence[float], misses: Sequence[float]) -> list[str]:
        """Returns the misses as they are written."""
        for text, value in zip([*self._costs, *self._misses], [*costs, *misses], strict=True):
            text.set_text(amount(value, np.clip(self._scale, value / 10, 100 * value or np.inf)))
        for bar, miss in zip(self._bars, misses, strict=True):
            bar.set_xdata([0, miss / self.longest])
        return [text.get_text() for text in self._misses]


def _label_positions(ax: Axes, lines: np.ndarray) -> list[tuple[float, float]]:
    """Where each line leaves the picture on its way to the right, moved apart if they crowd."""
    right, (bottom, top) = ax.get_xlim()[1], ax.get_ylim()
    gap = LABEL_GAP * (top - bottom)
    ends = lines @ [right, 1]
    leaves = (ends < bottom) | (ends > top)
    heights = spread(ends, gap, bottom, top)
    positions: list[tuple[float, float]] = []
    for height, has_left in zip(heights, leaves, strict=True):
        # Beside the last of the lines that cross this height inside the picture.
        crossings = [
            (height + side * gap / 2 - level) / slope
            for slope, level in lines[leaves]
            for side in (-1, 1)
        ]
        positions.append((min(right, max(crossings)) if has_left else right, height))
    return positions
