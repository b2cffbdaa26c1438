"""How a classifier's score, probability and label hang together."""

import numpy as np
from numpy.typing import ArrayLike

from metricslib.locale import tr
from metricslib.metrics.helpers import as_probabilities
from metricslib.numerals import rate
from metricslib.plots import draw, style
from metricslib.plots.inputs import as_points
from metricslib.plots.layout import either, one_panel
from metricslib.plots.picture import Picture, responsive
from metricslib.plots.text import wrapped

MOST_EXAMPLES = 12


@responsive
def plot_three_outputs(scores: ArrayLike, probabilities: ArrayLike) -> Picture:
    """A few examples on the sigmoid: score across, probability up, and the label by side."""
    s, p = as_points(scores, probabilities, ("scores", "probabilities"))
    s, p = s[:MOST_EXAMPLES], as_probabilities(p, "probabilities")[:MOST_EXAMPLES]
    reach = max(6, either(1.15, 1.4) * np.abs(s).max())

    figure, ax = one_panel(4)
    ax.set(xlim=(-reach, reach), ylim=(-0.03, 1.05), yticks=[0, 0.5, 1])
    ax.set(xlabel=tr("score, from decision_function"), ylabel=tr("probability, from predict_proba"))
    ax.axvspan(0, reach, color=style.WASH, lw=0)
    ax.axvline(0, color=style.INK, lw=1.5)
    ax.plot([-reach, 0], [0.5, 0.5], **style.REFERENCE)
    for label, side in enumerate((0.25, 0.75)):
        heading = tr("predict gives the label {label}", label=label)
        heading = wrapped(heading, either(280, 130), bold=True)
        draw.bold(ax, side, 1.04, heading, on="panel", ha="center")
    curve = np.linspace(-reach, reach, 201)
    ax.plot(curve, (1 + np.tanh(curve / 2)) / 2, color=style.PURPLE)
    draw.faint(ax, -0.98 * reach, 0.53, tr("threshold"))
    ax.vlines(s, -0.03, p, color=style.RULE, lw=1)
    ax.plot(s, p, **style.CURRENT)
    labelled = np.full(2, -np.inf)
    for score, probability in sorted(zip(s, p, strict=True)):
        # A label is left out where it would run into the one before.
        if (np.abs([score, probability] - labelled) < (reach / either(7, 3.5), 0.11)).all():
            continue
        labelled[:] = score, probability
        if score < 0:
            right, down, align = either(-12, -7), 3 if probability > 0.3 else -6, "right"
        else:
            right, down, align = either(8, 4), 15, "left"
        draw.text(ax, score, probability, rate(probability), right=right, down=down, ha=align)
    description = tr(
        "The S-shaped sigmoid turns scores into probabilities. A score of 0 is a probability "
        "of 0.5, and there the label changes from 0 to 1."
    )
    return Picture(figure, description)
