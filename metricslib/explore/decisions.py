"""Explorers of what rarity and costs do to a decision."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

import metricslib as ml
from metricslib.explore import Explorer, Slider, responsive
from metricslib.locale import tr, trc
from metricslib.metrics.helpers import as_probabilities, as_setting, count_scores
from metricslib.numerals import briefly, decimals, exact, numbers, percent, rate, rounded
from metricslib.plots import draw, dress, style
from metricslib.plots.inputs import both_classes
from metricslib.plots.layout import either, side_by_side
from metricslib.plots.parts import round_numbers, thinned, through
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
    dress.unit_square(right, tr("recall"), tr("precision"))
    title = right.set_title("AP")
    area = draw.shape(right, color=style.PURPLE, alpha=0.13, lw=0)
    curve = draw.line(right, style.PURPLE, drawstyle="steps-pre")
    (chance,) = right.plot([], [], **style.REFERENCE)
    point = draw.dot(right)
    sentence = figure.supxlabel("", size=style.NORMAL + 1)

    def update(one_in: float) -> str:
        alarms = fpr * tp[-1] * (one_in - 1)
        precision = tp[1:] / (tp + alarms)[1:]
        ap, marked_precision = np.diff(tpr) @ precision, precision[marked - 1]
        curve.set_data(roc[1], np.append(precision[0], precision[drawn - 1]))
        area.set_xy([(0, 0), *np.asarray(curve.get_path().vertices), (1, 0)])
        chance.set_data([0, 1], [1 / one_in] * 2)
        point.set_data([tpr[marked]], [marked_precision])
        title.set_text(tr("Precision-recall curve: AP {ap}", ap=rate(ap)))
        told = tr(
            "●  This threshold finds {recall} of the positives, "
            "and {precision} of its alarms are true.",
            recall=percent(tpr[marked]),
            precision=percent(marked_precision),
        )
        sentence.set_text(told)
        return tr(
            "With 1 positive in {rows}, the ROC curve is unchanged and AP is {ap}.",
            rows=rounded(one_in),
            ap=rate(ap),
        )

    given = 1 + fp[-1] / tp[-1]
    rarities = through(round_numbers(2, 1000), given)
    written = dict(zip(rarities, briefly(rarities), strict=True))
    name = trc("how rare they are", "positives")
    rarity = Slider(name, rarities, given, lambda n: tr("1 in {rows}", rows=written[n]))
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
    dress.scales(whole, tr("threshold"), tr("cost per case"))
    grid = np.linspace(0, 1, 201)
    curve = draw.line(whole, style.PURPLE)
    habit = draw.dot(whole, mfc=style.PAPER, mec=style.INK, ms=9)
    chosen = draw.dot(whole)
    notes = [
        draw.text(whole, 0, 1, on="panel", down=-up, weight=weight)
        for up, weight in ((27, "bold"), (9, "normal"))
    ]

    def update(alarm: float) -> str:
        threshold = alarm / (alarm + cost_fn)
        at_formula, at_half = bill(alarm, threshold), bill(alarm, 0.5)
        case.show(alarm, threshold)
        curve.set_data(grid, bill(alarm, grid))
        chosen.set_data([threshold], [at_formula])
        habit.set_data([0.5], [at_half])
        digits = decimals(min(at_formula, at_half) or at_half)
        formula, half = numbers([at_formula, at_half], digits)
        cut = rate(threshold)
        notes[0].set_text(tr("●  threshold {threshold} costs {cost}", threshold=cut, cost=formula))
        notes[1].set_text(tr("○  threshold 0.50 costs {cost}", cost=half))
        return tr(
            "When a false alarm costs {alarm} and a miss {miss}, the formula's "
            "threshold is {threshold}. It costs {formula} a case, and 0.5 costs {half}.",
            alarm=exact(alarm),
            miss=exact(cost_fn),
            threshold=cut,
            formula=formula,
            half=half,
        )

    alarm = Slider(tr("cost of a false alarm"), prices, cost_fp, exact)
    return Explorer(figure, [case, curve, habit, chosen, notes], update, alarm)


class _OneCase:
    """The expected cost of each action against the probability, and where each is the cheaper."""

    def __init__(self, ax: Axes, cost_fn: float) -> None:
        self._cost_fn, self._top = cost_fn, 1.1 * cost_fn
        ax.set(xlim=(0, 1), ylim=(0, self._top))
        ax.set_title(tr("One case: the lower line wins"), pad=either(_TITLE_PAD, 30))
        dress.scales(ax, tr("probability that it is positive"), tr("expected cost"))
        ax.plot([0, 1], [0, cost_fn], color=style.FN)
        x, y = either((0.97, 1.01), (0.9, 0.96))
        draw.bold(ax, x, y * cost_fn, tr("let it pass"), style.FN, ha="right")
        self._flagged = ax.axvspan(0, 1, color=style.FP, alpha=0.1, lw=0)
        self._flag = draw.line(ax, style.FP, ls=style.DASHES[1])
        self._name = draw.bold(ax, 0.82, 0, tr("flag it"), style.FP, down=-8)
        self._rule = draw.line(ax, lw=1.2)
        self._crossing = draw.dot(ax)
        self._sides = [
            draw.text(ax, 0, self._top, tr("← pass"), style.FN, right=-5, down=-8, ha="right"),
            draw.text(ax, 0, self._top, tr("flag →"), style.FP, right=5, down=-8),
        ]
        flagging = self._flagged, self._flag, self._name
        self.moving = [flagging, self._rule, self._crossing, self._sides]

    def show(self, alarm: float, threshold: float) -> None:
        self._flagged.set(x=threshold, width=1 - threshold)
        self._flag.set_data([0, 1], [alarm, 0])
        self._name.set_y(min(0.18 * alarm, 0.6 * self._cost_fn))
        self._rule.set_data([threshold] * 2, [0, self._top])
        self._crossing.set_data([threshold], [threshold * self._cost_fn])
        for side in self._sides:
            side.set_x(np.clip(threshold, 0.1, 0.88))
