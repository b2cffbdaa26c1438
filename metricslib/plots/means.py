"""Maps of the ways to make one number out of precision and recall."""

from collections.abc import Callable, Mapping
from string import ascii_uppercase
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from metricslib.locale import joined, listed, tr
from metricslib.metrics.helpers import ratio
from metricslib.numerals import numbers
from metricslib.plots import draw, dress, style
from metricslib.plots.inputs import as_named
from metricslib.plots.layout import Plan, arrange, either
from metricslib.plots.outcomes import count_outcomes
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
    return np.nan_to_num(ratio((1 + beta**2) * precision * recall, beta**2 * precision + recall))


MEANS: dict[str, Mean] = {
    "arithmetic": lambda precision, recall: (precision + recall) / 2,
    "geometric": lambda precision, recall: np.sqrt(precision * recall),
    "harmonic": f_score,
}


class Contours:
    """Recall across and precision up, shaded darker past each of `LEVELS` of some mean."""

    def __init__(self, ax: Axes, clear_of: np.ndarray | None = None) -> None:
        ax.set(xlim=(0, 1), ylim=(0, 1), aspect="equal")
        dress.rate_ticks(ax.xaxis, ax.yaxis)
        ax.set_xlabel(tr("recall"), color=style.PURPLE, labelpad=2)
        ax.set_ylabel(tr("precision"), color=style.TEAL, labelpad=2)
        ax.tick_params(length=0, pad=8)
        ax.spines[:].set_visible(True)
        look: dict[str, Any] = {"fc": (style.BLUE, 0.075), "ec": (style.BLUE, 0.6), "lw": 1}
        self._bands = [draw.shape(ax, **look) for _ in LEVELS]
        self.moving: list[Any] = [self._bands]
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
        discs = draw.dot(ax, x=places[1], y=places[0], ms=20, mfc=style.SLATE, mew=1)
        self._best = draw.dot(ax, ms=23, mew=1)
        self.moving = [discs, self._best, _letters(ax, places)]

    def show(self, values: np.ndarray) -> None:
        self._best.set_data(*self._places[::-1, leaders(values)])


def _draw_standings(ax: Axes, names: list[str], values: np.ndarray) -> None:
    """A bar for each model, with the best in ink."""
    dress.blank(ax, xlim=(0, 1), ylim=(max(len(names), 3), 0))
    written = numbers(values)
    for row, (name, value, leads) in enumerate(zip(names, values, leaders(values), strict=True)):
        level, weight = row + 0.75, "bold" if leads else "normal"
        label = f"{ascii_uppercase[row]}  {shortened(name, either(12, 9))}"
        draw.text(ax, 0, level, label, down=-8)
        draw.text(ax, 1, level, written[row], down=-8, ha="right", weight=weight)
        draw.gauge(ax, style.INK if leads else style.RULE, (0, value, 1), level, style.WASH, lw=7)


def _letters(ax: Axes, places: np.ndarray) -> list[Artist]:
    """A letter on each model. Models too close to tell apart share the first one's, with a +."""
    close = np.abs(places[:, :, None] - places[:, None]).max(axis=0) < 0.07
    look: dict[str, Any] = style.CENTRED | {"zorder": 7}
    return [
        draw.bold(ax, x, y, ascii_uppercase[i] + "+" * int(near.sum() > 1), style.PAPER, **look)
        for i, (y, x, near) in enumerate(zip(*places, close, strict=True))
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
    for i, (title, mean) in enumerate(zip(titles, MEANS.values(), strict=True)):
        ax, values = panels[2 * i], mean(*places)
        Contours(ax, clear_of=places).show(mean)
        ax.yaxis.label.set_visible(either(i == 0, True))
        ax.set_title(title, pad=16)
        Entrants(ax, places).show(values)
        _draw_standings(panels[2 * i + 1], names, values)
        told.append(tr("{mean}: {standings}.", mean=title, standings=standings(names, values)))
    return Picture(figure, joined(told))
