"""One small panel in a row of them, each showing how a different cost depends on one setting."""

import numpy as np
from matplotlib.axes import Axes

from metricslib.numerals import amount, rate, tick
from metricslib.plots import draw, style


class CostPanel:
    """A named curve with a dot riding on it. `moving` is everything that `move` changes."""

    def __init__(
        self, ax: Axes, name: str, colour: str, settings: np.ndarray, costs: np.ndarray
    ) -> None:
        self._ax, self._colour, self._settings, self._costs = ax, colour, settings, costs
        ax.plot(settings, costs, color=colour)
        ax.set_ylim(0, 1.3 * costs.max() or 1)
        ax.set_title(name, color=colour, size=style.NORMAL)
        ax.locator_params(nbins=3)
        ax.yaxis.set_major_formatter(tick)
        self._cost = ax.set_title("", loc="right", size=style.NORMAL)
        self._dot = draw.dot(ax)
        self.moving = [self._dot, self._cost]

    def mark_lowest(self) -> None:
        """Point at the bottom of the curve from beneath, unless the curve is level."""
        if np.ptp(self._costs) > 1e-9:
            place = self._settings[self._costs.argmin()], self._costs.min()
            under = draw.shifted(self._ax, down=11)
            self._ax.plot(*place, "^", color=self._colour, ms=9, transform=under, clip_on=False)

    def move(self, setting: float, cost: float, written: str = "") -> None:
        self._dot.set_data([setting], [cost])
        self._cost.set_text(written or (rate(cost, 3) if cost < 100 else amount(cost)))
