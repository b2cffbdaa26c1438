"""An explorer of what can be equal for two groups whose base rates differ."""

from collections.abc import Callable
from typing import Any

import numpy as np

from metricslib.explore import Choice, Drag, Explorer, Slider, responsive
from metricslib.locale import later, now, tr
from metricslib.metrics.helpers import as_setting
from metricslib.numerals import numbers, rate, typed_percent
from metricslib.plots import draw, dress, style
from metricslib.plots.layout import Plan, arrange, either
from metricslib.plots.mosaic import Mosaic
from metricslib.plots.parts import through

RATES = later("recall"), later("false positive rate"), later("precision")
EQUAL, HIGHER, LOWER = later("equal", "rate"), later("higher", "rate"), later("lower", "rate")


def _odds(share: Any) -> Any:
    return share / (1 - share)


@responsive
def explore_base_rates(recall: float, fpr: float, base_rate: float) -> Explorer:
    """Group A has these rates. Give group B another base rate, and the same two rates of three."""
    recall, fpr = as_setting(recall, "recall", 0.01, 1), as_setting(fpr, "fpr", 0.01, 0.9)
    base_rate = as_setting(base_rate, "base_rate", 0.05, 0.95)
    fpr_of_b: dict[str, Callable[[float], float]] = {
        later("recall and FPR"): lambda _: fpr,
        later("recall and precision"): lambda share: fpr * _odds(share) / _odds(base_rate),
    }
    rates = through(np.arange(1, 20) / 20, base_rate)
    rates = rates[fpr * _odds(rates) <= _odds(base_rate)]  # Beyond these, FPR would pass 1.

    def three_rates(share: float, its_fpr: float) -> tuple[float, float, float]:
        return recall, its_fpr, share * recall / (share * recall + (1 - share) * its_fpr)

    wide, narrow = Plan("ab;cc", 4.6, heights=(2.3, 1)), Plan("ab;cc", 4.3, heights=(1.8, 1))
    figure, (left, right, foot) = arrange(wide, narrow)
    left.set_title(tr("{group}: {share} positive", group="A", share=typed_percent(base_rate)))
    Mosaic(left).show(base_rate, 1 - base_rate, recall, fpr)
    mosaic, title = Mosaic(right), right.set_title("title")
    handle = draw.handle(right)
    dress.blank(foot, xlim=(0, 1), ylim=(2.5, -0.5))
    of_a, rows = three_rates(base_rate, fpr), []
    for row, name in enumerate(RATES):
        draw.faint(foot, either(0.5, 0.46), row, now(name), **style.CENTRED)
        draw.big(foot, either(0.24, 0.14), row, rate(of_a[row]), **style.CENTRED)
        sign = foot.text(either(0.81, 0.87), row, "", va="center_baseline", size=style.SMALL)
        rows.append((draw.big(foot, either(0.76, 0.78), row, **style.CENTRED), sign))

    def update(equal: str, share: float) -> str:
        of_b = three_rates(share, fpr_of_b[equal](share))
        mosaic.show(share, 1 - share, *of_b[:2])
        title.set_text(tr("{group}: {share} positive", group="B", share=typed_percent(share)))
        handle.set_data([share], [0])
        for (value, sign), a, b in zip(rows, of_a, of_b, strict=True):
            same = np.isclose(a, b)
            written = rate(b) if same else numbers([a, b])[1]
            value.set(text=written, color=style.INK if same else style.CRIMSON)
            verdict = now(EQUAL if same else HIGHER if b > a else LOWER)
            sign.set(text=verdict, color=style.MUTED if same else style.CRIMSON)
        return tr(
            "Base rates of {rate_a} and {rate_b}, with recall {recall} in both. "
            "The false positive rates are {fpr_a} and {fpr_b}, and the precisions "
            "{precision_a} and {precision_b}.",
            rate_a=typed_percent(base_rate),
            rate_b=typed_percent(share),
            recall=rate(recall),
            fpr_a=rate(fpr),
            fpr_b=rows[1][0].get_text(),
            precision_a=rate(of_a[2]),
            precision_b=rows[2][0].get_text(),
        )

    slider = Slider(tr("base rate of B"), rates, base_rate + 0.1, typed_percent)
    moving = [mosaic, title, handle, rows]
    controls = Choice(tr("keep equal"), list(fpr_of_b)), slider
    return Explorer(figure, moving, update, *controls, drag=[Drag(right, x=slider)])
