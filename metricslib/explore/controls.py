"""What a learner can change in an explorer.

An explorer's state is a row of dials, each at a whole-number position. A slider or a choice is one
dial; a grid of switches is one dial per cell.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from metricslib.locale import now
from metricslib.numerals import stops
from metricslib.plots.parts import nearest

Dial = dict[str, Any]


@dataclass(frozen=True, eq=False)
class Slider:
    """Chooses one of `values`, at first the one nearest to `start`."""

    name: str
    values: Sequence[float] | np.ndarray
    start: float
    shown_as: Callable[[Any], str] | None = None

    def dials(self) -> list[Dial]:
        start = nearest(self.values, self.start)
        shown = map(self.shown_as, self.values) if self.shown_as else stops(self.values)
        labels = [label.replace("-", "−") for label in shown]
        return [{"kind": "slider", "name": self.name, "labels": labels, "start": start}]

    def value(self, positions: Sequence[int]) -> float:
        return self.values[positions[0]]


@dataclass(frozen=True, eq=False)
class Choice:
    """A row of buttons that chooses one of `options`, at first the first.

    An option that is marked `later` is shown translated, and is chosen in English.
    """

    name: str
    options: Sequence[str]

    def dials(self) -> list[Dial]:
        labels = [now(option) for option in self.options]
        return [{"kind": "choice", "name": self.name, "labels": labels, "start": 0}]

    def value(self, positions: Sequence[int]) -> str:
        return self.options[positions[0]]


@dataclass(frozen=True, eq=False)
class Switches:
    """A grid of 0s and 1s that flip when clicked. A cell is centred on x = column, y = row."""

    ax: Axes
    start: np.ndarray
    rows: Sequence[str]
    columns: Sequence[str]

    def dials(self) -> list[Dial]:
        return [
            {
                "kind": "switch",
                "name": f"{self.rows[row]}, {self.columns[column]}",
                "labels": ["0", "1"],
                "start": int(on),
                "box": _box(self.ax, (column - 0.5, column + 0.5), (row - 0.5, row + 0.5)),
            }
            for (row, column), on in np.ndenumerate(self.start)
        ]

    def value(self, positions: Sequence[int]) -> np.ndarray:
        return np.reshape(positions, self.start.shape)


Control = Slider | Choice | Switches


@dataclass(frozen=True, eq=False)
class Drag:
    """Dragging on `ax` moves the sliders whose values lie along its x and y axes."""

    ax: Axes
    x: Slider | None = None
    y: Slider | None = None

    def area(self, dial_of: Callable[[Slider], int]) -> dict[str, Any]:
        """Where the area is in the picture, and where in the picture each slider's values are."""
        area: dict[str, Any] = {"box": _box(self.ax, self.ax.get_xlim(), self.ax.get_ylim())}
        for axis, slider in enumerate((self.x, self.y)):
            if slider:
                points = np.tile(self.ax.viewLim.p0, (len(slider.values), 1))
                points[:, axis] = slider.values
                stops = _in_picture(self.ax, points)[:, axis].tolist()
                area["xy"[axis]] = {"dial": dial_of(slider), "stops": stops}
        return area


def _in_picture(ax: Axes, points: np.ndarray) -> np.ndarray:
    """Data points as fractions of the picture, measured from its top left corner."""
    across, up = (ax.transData - ax.figure.transFigure).transform(points).T
    return np.column_stack([across, 1 - up]).round(4)


def _box(ax: Axes, xs: tuple[float, float], ys: tuple[float, float]) -> list[float]:
    corners = _in_picture(ax, np.column_stack([xs, ys]))
    return [*corners.min(axis=0).tolist(), *np.ptp(corners, axis=0).tolist()]
