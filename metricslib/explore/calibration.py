"""Explorers of honest probabilities: a known coin, and temperature."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit, logit

import metricslib as ml
from metricslib.explore import Drag, Explorer, Slider, responsive
from metricslib.locale import later, listed, now, tr, trc
from metricslib.metrics.helpers import as_probabilities, as_setting
from metricslib.numerals import exact, rate, rounded, worked
from metricslib.plots import draw, dress, style
from metricslib.plots.calibration import ReliabilityDiagram
from metricslib.plots.cost_panel import CostPanel
from metricslib.plots.inputs import both_classes
from metricslib.plots.layout import Plan, arrange, either, side_by_side
from metricslib.plots.parts import nearest, through
from metricslib.plots.text import wrapped

RULES: dict[str, tuple[Any, str]] = {
    later("absolute error"): (ml.absolute_error, style.TEAL),
    later("Brier score"): (ml.brier_losses, style.PURPLE),
    later("log loss"): (ml.log_losses, style.PURPLE),
}
TEMPERATURES = np.r_[20:50:2, 50:100:5, 100:200:10, 200:501:20] / 100


@responsive
def explore_coin(chance: float = 0.7) -> Explorer:
    """Report a probability for a coin whose `chance` of heads you know, and pay by three rules."""
    chance = as_setting(chance, "chance", 0.01, 0.99)
    reports = through(np.arange(1, 100) / 100, chance)
    figure, axes = side_by_side(3, 4.1, 7.4)
    question = tr(
        "The coin lands heads {percent}% of the time. What do you pay, on average?",
        percent=rounded(100 * chance),
    )
    dress.heading(figure, question)

    panels, prices, sums = [], [], []
    for ax, (name, (loss, colour)) in zip(axes, RULES.items(), strict=True):
        heads, tails = (loss(np.full(len(reports), side), reports) for side in (1, 0))
        expected = chance * heads + (1 - chance) * tails
        panels.append(CostPanel(ax, now(name), colour, reports, expected))
        prices.append(np.column_stack([heads, tails, expected]))
        ax.set(xlim=(-0.03, 1.03), xlabel=either(tr("your report"), ""))
        dress.rate_ticks(ax.xaxis)
        ax.axvline(chance, ymax=either(0.74, 0.68), **style.REFERENCE)
        truth = trc("a true value", "truth")
        draw.faint(ax, chance, either(0.76, 0.71), truth, on="x", ha="center")
        panels[-1].mark_lowest()
        sums.append(draw.text(ax, 0.5, 1.01, on="panel", va="top", ha="center", size=style.SMALL))
    axes[-1].set_xlabel(tr("your report"))

    def update(report: float) -> str:
        at = nearest(reports, report)
        told = []
        for name, panel, price, text in zip(RULES, panels, prices, sums, strict=True):
            heads, tails, expected = price[at]
            terms = [chance, heads, 1 - chance, tails]
            written, cost = worked(terms, lambda t: t[0] * t[1] + t[2] * t[3], 3)
            written[::2] = (share.rstrip("0") for share in written[::2])
            panel.move(report, expected, cost)
            calculation = "{} × {} + {} × {}".format(*written)
            text.set_text(wrapped(calculation, either(165, 280), style.SMALL))
            told.append(f"{now(name)} {cost}")
        return tr(
            "Mean costs of reporting {report} for a coin of {chance}: {costs}.",
            report=exact(report),
            chance=exact(chance),
            costs=listed(told),
        )

    slider = Slider(tr("your report"), reports, 0.5)
    moving = [sums, panels]
    return Explorer(figure, moving, update, slider, drag=[Drag(ax, x=slider) for ax in axes])


@responsive
def explore_temperature(
    y: ArrayLike, p: ArrayLike, start: float = 1, *, pos_label: Any = None
) -> Explorer:
    """Divide the log-odds of the probabilities `p` by a temperature, and see what changes."""
    positive, p = both_classes(y, p, pos_label)
    p = as_probabilities(p, "p")
    start = as_setting(start, "start", 0.2, 5)
    temperatures = through(TEMPERATURES, start)
    slider = Slider(tr("temperature"), temperatures, start)
    order = p.argsort()  # Every temperature keeps this order, and sorted rows are quick to bin.
    positive, p = positive[order], p[order]
    scores = logit(p).clip(-1000, 1000)  # Only 0 and 1 reach so far, and they stay 0 and 1.
    losses = np.array([ml.log_loss(positive, expit(scores / t)) for t in temperatures])
    # No temperature changes the order, so one AUC serves them all.
    areas = np.full(len(temperatures), ml.roc_auc_score(positive, scores))

    figure, (left, upper, lower) = arrange(
        Plan("ab;ac", 4.5, heights=(1.5, 1)), Plan("a;b;c", 7.4, heights=(4.4, 1.5, 1))
    )
    diagram = ReliabilityDiagram(left)
    left.set_title(tr("Bring the dots to the diagonal"))
    loss = CostPanel(upper, tr("log loss"), style.PURPLE, temperatures, losses)
    area = CostPanel(lower, "AUC", style.SLATE, temperatures, areas)
    for ax in (upper, lower):
        dress.log_scale(ax, [0.2, 0.5, 1, 2, 5])
    lower.set(ylim=(0, 1.05), yticks=[0, 0.5, 1])
    lower.set_xlabel(tr("←  bolder      temperature      meeker  →"))
    loss.mark_lowest()

    def update(temperature: float) -> str:
        at = nearest(temperatures, temperature)
        # The round trip through log-odds could carry a probability over the edge of its bin.
        diagram.show(positive, p if temperature == 1 else expit(scores / temperature), n_bins=10)
        loss.move(temperature, losses[at])
        area.move(temperature, areas[at])
        return tr(
            "A reliability diagram. At temperature {temperature}, "
            "log loss is {loss} and AUC is {auc}.",
            temperature=exact(temperature),
            loss=rate(losses[at], 3),
            auc=rate(areas[at], 3),
        )

    drag = [Drag(ax, x=slider) for ax in (upper, lower)]
    return Explorer(figure, [diagram, loss, area], update, slider, drag=drag)
