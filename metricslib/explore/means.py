"""Explorers of the harmonic mean: a round trip, the contours of F1, and β."""

from collections.abc import Mapping
from functools import partial
from string import ascii_uppercase
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from metricslib import harmonic_mean
from metricslib.explore import Drag, Explorer, Slider, responsive
from metricslib.locale import listed, tr, trc
from metricslib.metrics.helpers import Counts, as_setting
from metricslib.numerals import decimals, exact, number, numbers, rate, rounded
from metricslib.plots import draw, dress, style
from metricslib.plots.inputs import CLASSES, both_classes
from metricslib.plots.layout import Plan, arrange, either
from metricslib.plots.means import Contours, Entrants, contour, f_score, leaders, placed, standings
from metricslib.plots.parts import padded, spread
from metricslib.plots.scores import ScoreLanes
from metricslib.plots.text import shortened


@responsive
def explore_round_trip(out: float) -> Explorer:
    """One kilometre at `out` km/h, and one back at a speed that can be dragged."""
    out = as_setting(out, "out", 0.1, 1000)
    speeds = out * np.arange(15, 101) / 20
    digits = max(2, decimals(out))
    top, first = 1.12 * speeds[-1], 60 / out

    figure, (left, under_left, right, under_right) = arrange(
        Plan("ac;bd", 4.3, heights=(5.5, 1)), Plan("a;b;c;d", 7.2, heights=(3.3, 1, 3.6, 1))
    )
    left.set(xlim=(0, 2.4 * first), ylim=(0, top), xlabel=tr("minutes"), ylabel=tr("speed, km/h"))
    left.set_title(tr("Drag the return speed"))
    draw.box(left, 0, 0, first, out, color=style.tint(style.SLATE, 0.4), lw=0)
    left.text(first / 2, out / 2, tr("1 km out"), **style.CENTRED)
    back_leg = draw.box(left, first, color=style.tint(style.BLUE, 0.4), lw=0)
    back_name = draw.text(left, 0, 0, tr("1 km back"), style.BLUE, down=-9, ha="center")
    level_name = draw.text(left, 0, 0, trc("speed", "average"), right=5, down=-6)
    level = draw.frame(left, clip_on=False, zorder=3)
    handle = draw.handle(left)

    right.set(xlim=(0, top), ylim=(0, 0.58 * top), xlabel=tr("speed back, km/h"))
    right.set(title=tr("Which is the average?"), ylabel="km/h")
    right.plot(speeds, (out + speeds) / 2, color=style.AMBER, ls=style.DASHES[1])
    right.plot(speeds, [harmonic_mean([out, back]) for back in speeds], color=style.INK)
    right.axhline(2 * out, **style.REFERENCE)
    draw.note(right, 0.02 * top, 2.08 * out, tr("2 × speed out"))
    right.text(4.3 * out, 2.8 * out, tr("mean of the speeds"), ha="right", color=style.AMBER)
    right.text(5.4 * out, 1.27 * out, tr("average speed"), ha="right")
    naive_point = draw.dot(right, mfc=style.AMBER)
    point = draw.dot(right)

    for under in (under_left, under_right):
        dress.blank(under)
    draw.readout(under_left, 0, 0.6, tr("minutes out"), style.MUTED).set_text(rounded(first))
    minutes_back = draw.readout(under_left, 0.5, 0.6, tr("minutes back"), style.BLUE)
    true_value = draw.readout(under_right, 0, 0.6, tr("average speed"))
    naive_value = draw.readout(under_right, 0.5, 0.6, tr("mean of the speeds"), style.AMBER)

    def update(back: float) -> str:
        second, average, naive = 60 / back, harmonic_mean([out, back]), (out + back) / 2
        back_leg.set(width=second, height=back)
        level.set(width=first + second, height=average)
        level_name.set_y(max(average, out))
        handle.set_data([first + second / 2], [back])
        back_name.set_position((first + second / 2, max(back, average)))
        point.set_data([back], [average])
        naive_point.set_data([back], [naive])
        minutes_back.set_text(rounded(second))
        true_value.set_text(number(average, digits))
        naive_value.set_text(number(naive, digits))
        return tr(
            "Two legs of 1 km, as rectangles of speed by time. Out at {out} km/h takes "
            "{first} minutes and back at {back} takes {second}. "
            "The average speed is {average}, and the mean of the two speeds is {mean}.",
            out=exact(out),
            first=rounded(first),
            back=exact(back),
            second=rounded(second),
            average=true_value.get_text(),
            mean=naive_value.get_text(),
        )

    back = Slider(tr("speed back"), speeds, start=2.5 * out)
    moving = [back_leg, back_name, level, level_name, handle, naive_point, point]
    moving += [minutes_back, true_value, naive_value]
    return Explorer(figure, moving, update, back, drag=[Drag(left, y=back), Drag(right, x=back)])


@responsive
def explore_f1(
    y: ArrayLike, scores: ArrayLike, *, names: tuple[str, str] = CLASSES, pos_label: Any = None
) -> Explorer:
    """Drag a threshold, and the model's precision and recall cross the contours of F1."""
    positive, scores = both_classes(y, scores, pos_label)
    figure, (left, under, right) = arrange(
        Plan("ac;bc", 4.2, (1.3, 1), (4.6, 1)), Plan("a;b;c", 7, heights=(3.6, 1, 4.6))
    )
    lanes = ScoreLanes(left, positive, scores, names)
    left.set_title(tr("Drag the threshold"))
    Contours(right).show(f_score)
    right.set_title(tr("Lines of equal F1"), pad=14)
    thresholds = lanes.thresholds
    every = Counts(*np.transpose([lanes.counts(threshold) for threshold in thresholds]))
    trail = every.recall, every.precision
    right.plot(*trail, "o", color=style.MUTED, ms=5, mew=0, clip_on=False)
    equal = draw.line(right, lw=1.8)
    point = draw.dot(right, ms=15)
    dress.blank(under)
    colours = {tr("precision"): style.TEAL, tr("recall"): style.PURPLE, "F1": style.INK}
    texts = [draw.readout(under, 0.37 * i, 0.55, *named) for i, named in enumerate(colours.items())]

    def update(threshold: float) -> str:
        counts = lanes.cut(threshold)
        values = counts.precision, counts.recall, counts.f1
        point.set_data([values[1]], [values[0]])
        equal.set_data(*contour(f_score, values[2]))
        for text, value in zip(texts, values, strict=True):
            text.set_text("0/0" if np.isnan(value) else rate(value))
        told = listed(f"{name} {rate(v)}" for name, v in zip(colours, values, strict=True))
        return tr(
            "Scores beside the contours of F1. At threshold {threshold}: {values}.",
            threshold=exact(threshold),
            values=told,
        )

    threshold = Slider(tr("threshold"), thresholds, start=np.quantile(thresholds, 0.85))
    moving = [lanes, equal, point, texts]
    return Explorer(figure, moving, update, threshold, drag=[Drag(left, x=threshold)])


@responsive
def explore_beta(
    y: ArrayLike, models: Mapping[str, ArrayLike], *, pos_label: Any = None
) -> Explorer:
    """Change β, and the contours of the F-score swing round models that stay where they are."""
    names, places = placed(y, models, pos_label)
    # Even steps of the logarithm, since β = 1/2 is as far from F1 as β = 2 is.
    betas = np.geomspace(1 / 4, 4, 41).round(2)
    figure, (left, right, under) = arrange(
        Plan("ab;ac", 4.4, heights=(4.4, 1)), Plan("a;b;c", 7, heights=(5, 2.8, 1))
    )
    contours, entrants = Contours(left, clear_of=places), Entrants(left, places)
    left.set_title(tr("Lines of equal F-score"), pad=16)
    title = right.set_title("", pad=16)
    _draw_race(right, betas, np.array([f_score(places[0], places[1], beta) for beta in betas]))
    rule = draw.line(right, lw=1.2)
    riders = draw.dot(right, mfc=style.SLATE, ms=9, mew=1)
    winners = draw.dot(right)
    dress.blank(under)
    scores = [
        draw.readout(
            under, i / len(names), 0.5, f"{letter} {shortened(name, 32 // len(names) - 2)}"
        )
        for i, (letter, name) in enumerate(zip(ascii_uppercase, names, strict=False))
    ]

    def update(beta: float) -> str:
        mean = partial(f_score, beta=beta)
        values = mean(*places)
        best = leaders(values)
        contours.show(mean)
        entrants.show(values)
        rule.set_data([beta, beta], right.get_ylim())
        riders.set_data([beta] * len(values), values)
        winners.set_data([beta], [values.max()])
        for text, value, leads in zip(scores, numbers(values), best, strict=True):
            text.set(text=value, color=style.INK if leads else style.SLATE)
        title.set_text(_verdict(exact(beta), [ascii_uppercase[i] for i in np.flatnonzero(best)]))
        return tr(
            "Contours of the F-score with β = {beta}: {standings}.",
            beta=exact(beta),
            standings=standings(names, values),
        )

    beta = Slider("β", betas, start=1)
    moving = [contours, entrants, title, rule, riders, winners, scores]
    return Explorer(figure, moving, update, beta, drag=[Drag(right, x=beta)])


def _verdict(beta: str, best: list[str]) -> str:
    if len(best) == 1:
        return tr("With β = {beta}, the best is {a}", beta=beta, a=best[0])
    if len(best) == 2:
        return tr("With β = {beta}, the best is {a} and {b}", beta=beta, a=best[0], b=best[1])
    return tr("With β = {beta}, it is a tie", beta=beta)


def _draw_race(ax: Axes, betas: np.ndarray, scores: np.ndarray) -> None:
    """Each model's F-score against β, in ink wherever it is the best."""
    bottom, top = padded(scores, 0.1, 0.1)
    dress.log_scale(ax, [0.25, 0.5, 1, 2, 4], xlim=(betas[0] / 1.08, betas[-1] * 1.08))
    ax.set(xlabel=tr("←  precision       β       recall  →"), ylabel=tr("F-score"))
    ax.set_ylim(bottom, top)
    ax.locator_params(axis="y", nbins=4)
    ax.plot(betas, scores, color=style.RULE, lw=2)
    best = scores.max(axis=1)
    ax.plot(betas, best, color=style.INK)
    heights = spread(scores[-1], either(0.1, 0.16) * (top - bottom), bottom, top)
    for letter, height in zip(ascii_uppercase, heights, strict=False):
        ax.text(1.1 * betas[-1], height, letter, va="center_baseline", color=style.SLATE)
    owners = np.array([leaders(values).argmax() for values in scores])
    for owner in np.unique(owners):
        # A third of the way along, since the rule starts in the middle.
        reign = np.flatnonzero(owners == owner)
        at = reign[len(reign) // 3]
        letter = ascii_uppercase[owner]
        draw.bold(ax, betas[at], best[at], letter, down=-6, ha="center")
