"""Pictures that follow a slider or the mouse: one mechanism, then one module per lesson."""

from metricslib.explore.controls import Choice, Drag, Slider, Switches
from metricslib.explore.explorer import Explorer
from metricslib.plots.picture import responsive

__all__ = ["Choice", "Drag", "Explorer", "Slider", "Switches", "responsive"]
