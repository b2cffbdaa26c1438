"""The four outcomes as areas: a column for each class, shaded as high as it is flagged."""

from matplotlib.axes import Axes

from metricslib.plots import draw, dress, style
from metricslib.plots.layout import either


class Mosaic:
    """Positives on the left and negatives on the right, in a square that stands for all rows."""

    def __init__(self, ax: Axes) -> None:
        dress.bare(ax, xlim=(0, 1), ylim=(0, 1))
        looks = {
            "TP": (style.TP, style.PAPER),
            "FN": (style.tint(style.FN), style.FN),
            "FP": (style.FP, style.PAPER),
            "TN": (style.tint(style.TN), style.MUTED),
        }
        self._tiles = [draw.box(ax, fc=fill, ec=style.PAPER) for fill, _ in looks.values()]
        self._names = [
            draw.bold(ax, 0, 0, name, ink, size=style.SMALL, **style.CENTRED)
            for name, (_, ink) in looks.items()
        ]
        self.moving = [self._tiles, self._names]

    def show(self, positives: float, negatives: float, recall: float, fpr: float) -> None:
        """Draw the two classes at these widths, which add up to 1 unless rows were dropped."""
        boxes = (
            (0, 0, positives, recall),
            (0, recall, positives, 1 - recall),
            (positives, 0, negatives, fpr),
            (positives, fpr, negatives, 1 - fpr),
        )
        for tile, name, (x, y, width, height) in zip(self._tiles, self._names, boxes, strict=True):
            tile.set_bounds(x, y, width, height)
            name.set_position((x + width / 2, y + height / 2))
            name.set_visible(width >= either(0.08, 0.14) and height >= 0.09)
