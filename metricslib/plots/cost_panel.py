"""One small panel in a row of them, each showing how a different cost depends on one setting."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from metricslib.plots import style
from metricslib.plots.parts import number


class CostPanel:
    """A named curve with a dot riding on it. `moving` is everything that `move` changes."""

    def __init__(
        self, ax: Axes, name: str, colour: str, settings: np.ndarray, costs: np.ndarray
    ) -> None:
        ax.plot(settings, costs, color=colour)
        ax.set_ylim(0, 1.3 * costs.max() or 1)
        ax.set_title(name, color=colour, size=style.NORMAL)
        ax.locator_params(nbins=3)
        self._cost = ax.set_title("", loc="right", size=style.NORMAL)
        (self._dot,) = ax.plot([], [], **style.CURRENT)
        self.moving: list[Artist] = [self._dot, self._cost]

    def move(self, setting: float, cost: float) -> None:
        self._dot.set_data([setting], [cost])
        self._cost.set_text(number(cost, 3) if cost < 100 else f"{cost:.3g}")
