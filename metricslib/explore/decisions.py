"""Explorers of what rarity and costs do to a decision."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.patches import Polygon
from numpy.typing import ArrayLike

import metricslib as ml
from metricslib.explore import Explorer, Slider
from metricslib.locale import tr, trc
from metricslib.metrics.helpers import as_probabilities, as_setting, count_scores
from metricslib.numerals import briefly, decimals, exact, numbers, percent, rate, rounded
from metricslib.plots import style
from metricslib.plots.inputs import both_classes
from metricslib.plots.layout import either, side_by_side
from metricslib.plots.parts import round_numbers, shifted, thinned, through, unit_square
from metricslib.plots.picture import responsive
from metricslib.plots.points import name_axes
from metricslib.plots.roc import roc_axes
from metricslib.plots.scores import count_reaching

MARKED_RECALL = 0.8
_TITLE_PAD = 48


@responsive
def explore_rarity(y: ArrayLike, scores: ArrayLike, *, pos_label: Any = None) -> Explorer:
    """Keep each class's scores, and change how many negatives there are for each positive."""
    positive, scores = both_classes(y, scores, pos_label)
    _, tp, fp = count_scores(positive, scores)
    fpr, tpr = fp / fp[-1], tp / tp[-1]
    drawn = thinned(fpr, tpr, 240)[1:]
    marked = int(np.searchsorted(tpr, MARKED_RECALL))

    figure, (left, right) = side_by_side(2, 4.5, 7.2)
    roc_axes(left)
    left.set_title(tr("ROC curve: AUC {auc}", auc=rate(ml.roc_auc_score(positive, scores))))
    roc = np.append(0, fpr[drawn]), np.append(0, tpr[drawn])
    left.fill_between(*roc, color=style.PURPLE, alpha=0.13, lw=0)
    left.plot(*roc, color=style.PURPLE)
    left.plot(fpr[marked], tpr[marked], **style.CURRENT)
    unit_square(right, tr("recall"), tr("precision"))
    title = right.set_title("AP")
    area = right.add_patch(Polygon([(0, 0)], color=style.PURPLE, alpha=0.13, lw=0))
    (curve,) = right.plot([], [], color=style.PURPLE, drawstyle="steps-pre")
    (chance,) = right.plot([], [], **style.REFERENCE)
    (point,) = right.plot([], [], **style.CURRENT)
    sentence = figure.supxlabel("", size=style.NORMAL + 1)

    def update(one_in: float) -> str:
        alarms = fpr * tp[-1] * (one_in - 1)
        precision = tp[1:] / (tp + alarms)[1:]
        ap, marked_precision = np.diff(tpr) @ precision, precision[marked - 1]
        curve.set_data(roc[1], np.append(precision[0], precision[drawn - 1]))
        area.set_xy([(0, 0), *curve.get_path().vertices, (1, 0)])
        chance.set_data([0, 1], [1 / one_in] * 2)
        point.set_data([tpr[marked]], [marked_precision])
        title.set_text(tr("Precision-recall curve: AP {ap}", ap=rate(ap)))
        sentence.set_text(
            tr(
                "●  This threshold finds {recall} of the positives, "
                "and {precision} of its alarms are true.",
                recall=percent(tpr[marked]),
                precision=percent(marked_precision),
            )
        )
        return tr(
            "With 1 positive in {rows}, the ROC curve is unchanged and AP is {ap}.",
            rows=rounded(one_in),
            ap=rate(ap),
        )

    given = 1 + fp[-1] / tp[-1]
    rarities = through(round_numbers(2, 1000), given)
    written = dict(zip(rarities, briefly(rarities), strict=True))
    rarity = Slider(
        trc("how rare they are", "positives"),
        rarities,
        given,
        lambda one_in: tr("1 in {rows}", rows=written[one_in]),
    )
    return Explorer(figure, [title, area, curve, chance, point, sentence], update, rarity)


@responsive
def explore_costs(
    y: ArrayLike, probabilities: ArrayLike, cost_fp: float, cost_fn: float, *, pos_label: Any = None
) -> Explorer:
    """Change the cost of a false alarm, and compare the formula's threshold with the real bill."""
    positive, p = both_classes(y, probabilities, pos_label)
    distinct, tp, fp = count_scores(positive, as_probabilities(p, "probabilities"))
    if not (as_setting(cost_fp, "cost_fp") and as_setting(cost_fn, "cost_fn")):
        raise ValueError("cost_fp and cost_fn must both be above 0")

    def bill(alarm: Any, threshold: Any) -> Any:
        passed = count_reaching(distinct, threshold)
        return (alarm * fp[passed] + cost_fn * (tp[-1] - tp[passed])) / len(p)

    prices = np.union1d(round_numbers(cost_fn / 100, 3 * cost_fn), [cost_fp, cost_fn])
    figure, (one, whole) = side_by_side(2, 4.4, 7)
    case = _OneCase(one, cost_fn)

    # The axis holds both dots at every price. The walls of the valley may run off its top.
    highest = np.max([bill(prices, prices / (prices + cost_fn)), bill(prices, 0.5)])
    whole.set(xlim=(-0.02, 1), ylim=(0, 1.1 * (highest or bill(0, np.inf))))
    whole.set_title(tr("All {cases:,} cases: the bill", cases=len(p)), pad=_TITLE_PAD)
    name_axes(whole, (tr("threshold"), tr("cost per case")))
    grid = np.linspace(0, 1, 201)
    (curve,) = whole.plot([], [], color=style.PURPLE)
    (habit,) = whole.plot([], [], **style.CURRENT | {"mfc": style.PAPER, "mec": style.INK, "ms": 9})
    (chosen,) = whole.plot([], [], **style.CURRENT)
    notes = [
        whole.text(0, 1, "", transform=shifted(whole, whole.transAxes, down=-up), weight=weight)
        for up, weight in ((27, "bold"), (9, "normal"))
    ]

    def update(alarm: float) -> str:
        threshold = alarm / (alarm + cost_fn)
        at_formula, at_half = bill(alarm, threshold), bill(alarm, 0.5)
        case.show(alarm, threshold)
        curve.set_data(grid, bill(alarm, grid))
        chosen.set_data([threshold], [at_formula])
        habit.set_data([0.5], [at_half])
        formula, half = numbers(
            [at_formula, at_half], decimals(min(at_formula, at_half) or at_half)
        )
        notes[0].set_text(
            tr("●  threshold {threshold} costs {cost}", threshold=rate(threshold), cost=formula)
        )
        notes[1].set_text(tr("○  threshold 0.50 costs {cost}", cost=half))
        return tr(
            "When a false alarm costs {alarm} and a miss {miss}, the formula's "
            "threshold is {threshold}. It costs {formula} a case, and 0.5 costs {half}.",
            alarm=exact(alarm),
            miss=exact(cost_fn),
            threshold=rate(threshold),
            formula=formula,
            half=half,
        )

    alarm = Slider(tr("cost of a false alarm"), prices, cost_fp, exact)
    moving = [*case.moving, curve, habit, chosen, *notes]
    return Explorer(figure, moving, update, alarm)


class _OneCase:
    """The expected cost of each action against the probability, and where each is the cheaper."""

    def __init__(self, ax: Axes, cost_fn: float) -> None:
        self._cost_fn, self._top = cost_fn, 1.1 * cost_fn
        ax.set(xlim=(0, 1), ylim=(0, self._top))
        ax.set_title(tr("One case: the lower line wins"), pad=either(_TITLE_PAD, 30))
        name_axes(ax, (tr("probability that it is positive"), tr("expected cost")))
        ax.plot([0, 1], [0, cost_fn], color=style.FN)
        ax.text(
            either(0.97, 0.9),
            either(1.01, 0.96) * cost_fn,
            tr("let it pass"),
            ha="right",
            color=style.FN,
            weight="bold",
        )
        self._flagged = ax.axvspan(0, 1, color=style.FP, alpha=0.1, lw=0)
        (self._flag,) = ax.plot([], [], color=style.FP, ls=style.DASHES[1])
        above = shifted(ax, ax.transData, down=-8)
        self._name = ax.text(0.82, 0, tr("flag it"), transform=above, color=style.FP, weight="bold")
        (self._rule,) = ax.plot([], [], color=style.INK, lw=1.2)
        (self._crossing,) = ax.plot([], [], **style.CURRENT)
        self._sides = [
            ax.text(0, self._top, words, transform=shifted(ax, above, right), ha=side, color=colour)
            for words, right, side, colour in (
                (tr("← pass"), -5, "right", style.FN),
                (tr("flag →"), 5, "left", style.FP),
            )
        ]
        self.moving: list[Artist] = [self._flagged, self._flag, self._name, self._rule]
        self.moving += [self._crossing, *self._sides]

    def show(self, alarm: float, threshold: float) -> None:
        self._flagged.set(x=threshold, width=1 - threshold)
        self._flag.set_data([0, 1], [alarm, 0])
        self._name.set_y(min(0.18 * alarm, 0.6 * self._cost_fn))
        self._rule.set_data([threshold] * 2, [0, self._top])
        self._crossing.set_data([threshold], [threshold * self._cost_fn])
        for side in self._sides:
            side.set_x(np.clip(threshold, 0.1, 0.88))
