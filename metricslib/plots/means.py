"""Maps of the ways to make one number out of precision and recall."""

from collections.abc import Callable, Mapping
from string import ascii_uppercase
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.patches import Polygon
from numpy.typing import ArrayLike

from metricslib.locale import joined, listed, tr
from metricslib.numerals import numbers
from metricslib.plots import style
from metricslib.plots.counts import share
from metricslib.plots.inputs import as_named
from metricslib.plots.layout import Plan, arrange, either
from metricslib.plots.outcomes import count_outcomes
from metricslib.plots.parts import shifted
from metricslib.plots.picture import Picture, responsive
from metricslib.plots.text import shortened

LEVELS = (0.2, 0.4, 0.6, 0.8)
MOST_MODELS = 4
_FAR = 3
# Points on the square's top and right edges, closest where a contour runs beside an axis.
_ALONG = np.linspace(0.02, 1, 36) ** 2
_EDGE = np.array([[*_ALONG, *np.ones(36)], [*np.ones(36), *_ALONG[::-1]]])

Mean = Callable[[Any, Any], Any]


def f_score(precision: Any, recall: Any, beta: float = 1) -> Any:
    return np.nan_to_num(share((1 + beta**2) * precision * recall, beta**2 * precision + recall))


MEANS: dict[str, Mean] = {
    "arithmetic": lambda precision, recall: (precision + recall) / 2,
    "geometric": lambda precision, recall: np.sqrt(precision * recall),
    "harmonic": f_score,
}


class Contours:
    """Recall across and precision up, shaded darker past each of `LEVELS` of some mean."""

    def __init__(self, ax: Axes, clear_of: np.ndarray | None = None) -> None:
        ticks, labels = [0, 0.5, 1], ["0", "0.5", "1"]
        ax.set(xlim=(0, 1), ylim=(0, 1), aspect="equal")
        ax.set_xticks(ticks, labels)
        ax.set_yticks(ticks, labels)
        ax.set_xlabel(tr("recall"), color=style.PURPLE, labelpad=2)
        ax.set_ylabel(tr("precision"), color=style.TEAL, labelpad=2)
        ax.tick_params(length=0, pad=8)
        ax.spines[:].set_visible(True)
        look: dict[str, Any] = {"fc": (style.BLUE, 0.075), "ec": (style.BLUE, 0.6), "lw": 1}
        self._bands = [Polygon([(0, 0)], **look) for _ in LEVELS]
        self.moving: list[Artist] = [ax.add_patch(band) for band in self._bands]
        # On the diagonal every mean is the same, so there one label serves them all.
        label: dict[str, Any] = style.CENTRED | {"size": style.SMALL}
        label["bbox"] = {"boxstyle": "round,pad=0.15", "fc": style.PAPER, "lw": 0}
        for level in LEVELS:
            if clear_of is None or np.abs(clear_of - level).max(axis=0).min() > 0.09:
                self.moving.append(ax.text(level, level, f"{level}", color=style.BLUE, **label))

    def show(self, mean: Mean) -> None:
        for level, band in zip(LEVELS, self._bands, strict=True):
            line = contour(mean, level).T
            band.set_xy([(0, _FAR), *line, (_FAR, 0), (_FAR, _FAR)])


def contour(mean: Mean, level: float) -> np.ndarray:
    """Recalls and precisions whose mean is `level`. They run on beyond the unit square."""
    # Scaling both numbers scales their mean, so each point slides along its ray to the level.
    recall, precision = _EDGE
    return np.minimum(level * _EDGE / mean(precision, recall), _FAR)


def placed(
    y: ArrayLike, models: Mapping[str, ArrayLike], pos_label: Any
) -> tuple[list[str], np.ndarray]:
    """The models' names, and a row of their precisions above a row of their recalls."""
    models = as_named(models, MOST_MODELS)
    places = []
    for name, y_pred in models.items():
        counts = count_outcomes(y, y_pred, pos_label)
        if not counts.tp + counts.fn:
            raise ValueError("y has no positives, so recall is undefined; pass some")
        if not counts.tp + counts.fp:
            raise ValueError(f"{name!r} predicts no positives, so it has no precision to plot")
        places.append((counts.precision, counts.recall))
    return list(models), np.transpose(places)


def leaders(values: np.ndarray) -> np.ndarray:
    return np.isclose(values, values.max(), rtol=1e-12, atol=0)


class Entrants:
    """Lettered models on a map of `Contours`. `show` marks those with the best value."""

    def __init__(self, ax: Axes, places: np.ndarray) -> None:
        self._places = places
        disc: dict[str, Any] = style.CURRENT | {"ms": 20, "mfc": style.SLATE, "mew": 1}
        (discs,) = ax.plot(*places[::-1], **disc)
        (self._best,) = ax.plot([], [], **disc)
        self._best.set(ms=23, mfc=style.INK)
        self.moving: list[Artist] = [discs, self._best, *_letters(ax, places)]

    def show(self, values: np.ndarray) -> None:
        self._best.set_data(*self._places[::-1, leaders(values)])


def _draw_standings(ax: Axes, names: list[str], values: np.ndarray) -> None:
    """A bar for each model, with the best in ink."""
    ax.set(xlim=(0, 1), ylim=(max(len(names), 3), 0))
    ax.set_axis_off()
    above, written = shifted(ax, ax.transData, down=-8), numbers(values)
    bar: dict[str, Any] = {"lw": 7, "solid_capstyle": "butt"}
    for row, (name, value, leads) in enumerate(zip(names, values, leaders(values), strict=True)):
        level, weight = row + 0.75, "bold" if leads else "normal"
        ax.text(
            0, level, f"{ascii_uppercase[row]}  {shortened(name, either(12, 9))}", transform=above
        )
        ax.text(1, level, written[row], transform=above, ha="right", weight=weight)
        ax.plot([0, 1], [level] * 2, color=style.WASH, **bar)
        ax.plot([0, value], [level] * 2, color=style.INK if leads else style.RULE, **bar)


def _letters(ax: Axes, places: np.ndarray) -> list[Artist]:
    """A letter on each model. Models too close to tell apart share the first one's, with a +."""
    close = np.abs(places[:, :, None] - places[:, None]).max(axis=0) < 0.07
    look: dict[str, Any] = style.CENTRED | {"weight": "bold", "zorder": 7}
    return [
        ax.text(
            recall, precision, ascii_uppercase[i] + "+" * int(near.sum() > 1), c=style.PAPER, **look
        )
        for i, (precision, recall, near) in enumerate(zip(*places, close, strict=True))
        if near.argmax() == i
    ]


def standings(names: list[str], values: np.ndarray) -> str:
    return listed(f"{name} {value}" for name, value in zip(names, numbers(values), strict=True))


@responsive
def plot_means(y: ArrayLike, models: Mapping[str, ArrayLike], *, pos_label: Any = None) -> Picture:
    """The same models on the contours of three means, and how each mean ranks them."""
    names, places = placed(y, models, pos_label)
    figure, panels = arrange(
        Plan("ace;bdf", 4.6, heights=(1.85, 1)), Plan("ab;cd;ef", 8.4, (1.1, 1))
    )
    titles = tr("The arithmetic mean"), tr("The geometric mean"), tr("The harmonic mean")
    told = [tr("Contours of three means of precision and recall.")]
    for ax, table, title, mean in zip(
        panels[::2], panels[1::2], titles, MEANS.values(), strict=True
    ):
        Contours(ax, clear_of=places).show(mean)
        ax.yaxis.label.set_visible(either(ax is panels[0], True))
        ax.set_title(title, pad=16)
        Entrants(ax, places).show(mean(*places))
        _draw_standings(table, names, mean(*places))
        told.append(
            tr("{mean}: {standings}.", mean=title, standings=standings(names, mean(*places)))
        )
    return Picture(figure, joined(told))
