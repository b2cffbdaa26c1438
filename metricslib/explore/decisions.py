"""Explorers of what rarity and costs do to a decision."""

from typing import Any

import numpy as np
from matplotlib.patches import Polygon
from numpy.typing import ArrayLike

from metricslib._counts import count_scores
from metricslib._formulas import average_precision, roc_area
from metricslib._inputs import as_probabilities, as_setting
from metricslib.explore import Explorer, Slider
from metricslib.plots import style
from metricslib.plots.parts import round_numbers, shifted, thinned, unit_square
from metricslib.plots.roc import roc_axes
from metricslib.plots.scores import both_classes

MARKED_RECALL = 0.8


@style.styled()
def explore_rarity(y: ArrayLike, scores: ArrayLike, *, pos_label: Any = None) -> Explorer:
    """Keep each class's scores, and change how many negatives there are for each positive."""
    _, tp, fp = count_scores(*both_classes(y, scores, pos_label))
    fpr, tpr = fp / fp[-1], tp / tp[-1]
    drawn = thinned(fpr, tpr, 240)[1:]
    marked = int(np.searchsorted(tpr, MARKED_RECALL))

    figure = style.new_figure(4.5)
    left, right = figure.subplots(1, 2)
    roc_axes(left)
    left.set_title(f"ROC curve: AUC {roc_area(tp, fp):.2f}")
    roc = np.append(0, fpr[drawn]), np.append(0, tpr[drawn])
    left.fill_between(*roc, color=style.PURPLE, alpha=0.13, lw=0)
    left.plot(*roc, color=style.PURPLE)
    left.plot(fpr[marked], tpr[marked], **style.CURRENT)
    unit_square(right, "recall", "precision")
    title = right.set_title("Precision-recall")
    area = right.add_patch(Polygon([(0, 0)], color=style.PURPLE, alpha=0.13, lw=0))
    (curve,) = right.plot([], [], color=style.PURPLE, drawstyle="steps-pre")
    (chance,) = right.plot([], [], **style.REFERENCE)
    (point,) = right.plot([], [], **style.CURRENT)
    sentence = figure.supxlabel("", size=style.NORMAL + 1)

    def update(one_in: float) -> str:
        alarms = fpr * tp[-1] * (one_in - 1)
        precision = tp[1:] / (tp + alarms)[1:]
        ap, marked_precision = average_precision(tp, alarms), precision[marked - 1]
        curve.set_data(roc[1], np.append(precision[0], precision[drawn - 1]))
        area.set_xy([(0, 0), *curve.get_path().vertices, (1, 0)])
        chance.set_data([0, 1], [1 / one_in] * 2)
        point.set_data([tpr[marked]], [marked_precision])
        title.set_text(f"Precision-recall curve: AP {ap:.2f}")
        sentence.set_text(
            f"●  This threshold finds {tpr[marked]:.0%} of the positives, "
            f"and {marked_precision:.0%} of its alarms are true."
        )
        return f"With 1 positive in {one_in:g}, the ROC curve is unchanged and AP is {ap:.2f}."

    rarity = Slider("positives", round_numbers(2, 1000), start=2, shown_as="1 in {:,g}".format)
    return Explorer(figure, [title, area, curve, chance, point, sentence], update, rarity)


@style.styled()
def explore_costs(
    y: ArrayLike, probabilities: ArrayLike, cost_fp: float, cost_fn: float, *, pos_label: Any = None
) -> Explorer:
    """Change the cost of a false alarm, and compare the formula's threshold with the real bill."""
    positive, p = both_classes(y, probabilities, pos_label)
    distinct, tp, fp = count_scores(positive, as_probabilities(p, "probabilities"))
    if not (as_setting(cost_fp, "cost_fp") and as_setting(cost_fn, "cost_fn")):
        raise ValueError("cost_fp and cost_fn must both be above 0")

    def bill(alarm: float, threshold: Any) -> Any:
        passed = len(distinct) - np.searchsorted(distinct[::-1], threshold)
        return (alarm * fp[passed] + cost_fn * (tp[-1] - tp[passed])) / len(p)

    figure = style.new_figure(4)
    one, whole = figure.subplots(1, 2)
    one.set(xlim=(0, 1), ylim=(0, 1.15 * cost_fn), title="One case: the lower line wins")
    one.set(xlabel="probability that it is positive", ylabel="expected cost")
    one.plot([0, 1], [0, cost_fn], color=style.FN)
    one.text(0.92, cost_fn, "let it pass", ha="right", color=style.FN, weight="bold")
    (flag,) = one.plot([], [], color=style.FP, ls=style.DASHES[1])
    above = shifted(one, one.transData, down=-8)
    flag_name = one.text(0.82, 0, "flag it", transform=above, color=style.FP, weight="bold")
    (crossing,) = one.plot([], [], **style.CURRENT)

    grid = np.linspace(0, 1, 201)
    whole.set(
        xlim=(-0.02, 1), ylim=(0, 1.45 * bill(0, np.inf)), title=f"All {len(p):,} cases: the bill"
    )
    whole.set(xlabel="threshold", ylabel="cost per case")
    (curve,) = whole.plot([], [], color=style.PURPLE)
    (habit,) = whole.plot(
        [], [], **style.CURRENT | {"mfc": style.PAPER, "mec": style.INK, "ms": 9, "clip_on": True}
    )
    (chosen,) = whole.plot([], [], **style.CURRENT | {"clip_on": True})
    notes = [
        whole.text(1, height, "", transform=whole.transAxes, ha="right", weight=weight)
        for height, weight in ((0.92, "bold"), (0.83, "normal"))
    ]

    def update(alarm: float) -> str:
        threshold = alarm / (alarm + cost_fn)
        at_formula, at_half = bill(alarm, threshold), bill(alarm, 0.5)
        flag.set_data([0, 1], [alarm, 0])
        flag_name.set_y(min(0.18 * alarm, 0.6 * cost_fn))
        crossing.set_data([threshold], [threshold * cost_fn])
        curve.set_data(grid, bill(alarm, grid))
        chosen.set_data([threshold], [at_formula])
        habit.set_data([0.5], [at_half])
        notes[0].set_text(f"●  threshold {threshold:.2f} costs {at_formula:#.3g}")
        notes[1].set_text(f"○  threshold 0.50 costs {at_half:#.3g}")
        return (
            f"When a false alarm costs {alarm:g} and a miss {cost_fn:g}, the formula's threshold "
            f"is {threshold:.2f}. It costs {at_formula:.3g} a case, and 0.5 costs {at_half:.3g}."
        )

    prices = np.union1d(round_numbers(cost_fn / 100, 3 * cost_fn), [cost_fp, cost_fn])
    alarm = Slider("cost of a false alarm", prices, cost_fp, "{:,g}".format)
    moving = [flag, flag_name, crossing, curve, habit, chosen, *notes]
    return Explorer(figure, moving, update, alarm)
