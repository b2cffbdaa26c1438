"""Explorers of the ways to average F1 over many labels."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.text import Text
from numpy.typing import ArrayLike

from metricslib.explore import Choice, Explorer, Slider, Switches, responsive
from metricslib.explore.switchboard import Mean, Switchboard, Tally
from metricslib.locale import tr
from metricslib.metrics.helpers import Counts
from metricslib.numerals import percent, rate
from metricslib.plots import draw, dress, style
from metricslib.plots import multilabel as tags
from metricslib.plots.layout import Plan, arrange, either
from metricslib.plots.text import short_names, width, wrapped


@responsive
def explore_averages(
    y: ArrayLike, y_pred: ArrayLike, *, names: Sequence[str] | None = None, row: str = tags.ROW
) -> Explorer:
    """Click a prediction to flip it, and F1 follows by row, by column and pooled."""
    true, start = tags.small_tag_pair(y, y_pred)
    n, k = true.shape
    rows, columns = tags.row_names(row, n), tags.column_names(names, k)

    figure, (cells, beside, beneath, corner) = arrange(
        Plan("ab;cd", 4.6, (1.15, 1), (2.1, 1)),
        Plan("ab;c.;dd", 3.4 + 0.45 * max(n, 4), (3.2, 1), (0.45 * max(n, 4), 0.35, 1.3)),
    )
    dress.heading(figure, tr("Click a cell to flip its prediction"))
    room = either(280, 200)
    line = max(room / k, *(width(word, style.SMALL) for name in columns for word in name.split()))
    tags.grid_axes(cells, rows, [wrapped(name, line, style.SMALL) for name in columns], room)
    cells.xaxis.tick_top()
    grid = tags.OutcomeGrid(cells, true)
    dress.blank(beside, xlim=(0, 1), ylim=cells.get_ylim())
    dress.blank(beneath, xlim=cells.get_xlim(), ylim=(0, 1))
    dress.blank(corner)
    look: dict[str, Any] = {"size": either(style.NORMAL, style.SMALL), "in_layout": False}
    row_scores = [
        beside.text(either(0, -0.15), i, "", va="center_baseline", **look) for i in range(n)
    ]
    column_scores = [beneath.text(j, 1.08, "", ha="center", va="top", **look) for j in range(k)]
    if not style.is_narrow.get():
        brace: dict[str, Any] = {"color": style.SLATE, "lw": 1.4, "clip_on": False}
        beside.plot([0.36, 0.39, 0.39, 0.36], [-0.4, -0.4, n - 0.6, n - 0.6], **brace)
        beneath.plot([-0.44, -0.44, k - 0.56, k - 0.56], [0.66, 0.57, 0.57, 0.66], **brace)
        draw.box(corner, 0, -0.09, 1, 0.68, color=style.WASH, clip_on=False)
    of_rows = either((beside, 0.44, 0.53), (corner, 0, 0.8))
    of_columns = either((beneath, 0.03, 0.3), (corner, 0.5, 0.8))
    totals = {
        "samples": draw.readout(*of_rows, tr("samples: mean of rows")),
        "macro": draw.readout(*of_columns, tr("macro: mean of columns")),
        "micro": draw.readout(
            corner, *either((0.06, 0.3), (0, 0.25)), tr("micro: all cells pooled")
        ),
    }

    def flipped(cell: int) -> Tally:
        def show(flag: int) -> float:
            grid.show_cell(cell, flag)
            return flag

        return Tally([grid.boxes[cell], grid.texts[cell]], [places == cell], show)

    def scored(text: Text, among: np.ndarray, between: str) -> Tally:
        def show(tp: int, fp: int) -> float:
            counts = Counts(tp, fp, int(true[among].sum()) - tp, 0)
            f1 = float(counts.f1)
            text.set_text(tags.f1_fraction(counts) + ("" if np.isnan(f1) else between + rate(f1)))
            return f1

        return Tally([text], [among & true, among & ~true], show)

    places = np.arange(n * k).reshape(n, k)
    by_row = [scored(text, places // k == i, " = ") for i, text in enumerate(row_scores)]
    by_column = [scored(text, places % k == j, "\n") for j, text in enumerate(column_scores)]
    pooled = scored(totals["micro"], places >= 0, " = ")
    return Switchboard(
        figure,
        Switches(cells, start, rows, columns),
        [*map(flipped, range(n * k)), *by_row, *by_column, pooled],
        [Mean(totals["samples"], by_row), Mean(totals["macro"], by_column)],
        tr(
            "A grid of outcomes, with F1 beside each row and beneath each column: "
            "samples {samples}, macro {macro}, micro {micro}."
        ),
        totals,
    )


@responsive
def explore_rare_label(
    y: ArrayLike, y_pred: ArrayLike, *, names: Sequence[str] | None = None
) -> Explorer:
    """Turn one label's true positives into misses, and compare macro-F1 with micro-F1."""
    true, pred = tags.tag_pair(y, y_pred)
    columns, before = tags.names_of_few_labels(true, names), Counts.of_marks(true, pred, axis=0)
    k, f1_before, support = len(columns), before.f1, before.tp + before.fn
    options = [f"{name} ({size:,})" for name, size in zip(columns, support, strict=True)]
    if len(set(options)) < k:  # Each button must name one label.
        options = [f"{j}: {option}" for j, option in enumerate(options)]

    inches = max(2.6, 0.26 * k)
    brief = short_names(columns, either(14, 10))
    ticks = [f"{name} ({size:,})" for name, size in zip(brief, support, strict=True)]
    figure = style.new_figure(inches + either(1.8, 2.7))
    room = (figure.bbox.width - width("\n".join(ticks), style.SMALL) - 25) / 2.32
    head, ax, foot = figure.subplots(
        3, sharex=True, height_ratios=(either(0.55, 0.9), inches, either(0.4, 0.8))
    )
    for margin in (head, foot):
        dress.blank(margin)
    lefts, even = {"macro": 0, "micro": 1.3}, np.linspace(0, 1, k + 1)
    dress.frameless(ax, xlim=(0, 2.32), ylim=(1, 0))
    ax.set_xticks([0, 0.5, 1, 1.3, 1.8, 2.3], ["0", "F1 = 0.5", "1"] * 2)
    ax.set_yticks(even[1:] - 0.5 / k, ticks)
    ax.tick_params(labelbottom=True)
    titles = tr("Macro: all labels are equal"), tr("Micro: common labels rule")
    for left, title in zip(lefts.values(), titles, strict=True):
        title = wrapped(title, room, style.NORMAL + 1, bold=True)
        draw.bold(head, left, 1, title, va="top", size=style.NORMAL + 1, in_layout=False)
    tracks, losses, bars = (
        [draw.shape(ax, color=colour, lw=0) for _ in range(k)]
        for colour in (style.WASH, style.tint(style.FN, 0.3), style.PAPER)
    )
    scores = [ax.text(0.02, y, "", va="center_baseline") for y in even[1:] - 0.5 / k]
    lines = [draw.bar(ax, lw=2, clip_on=False) for _ in lefts]
    means = [draw.big(head, 0, -0.15, ha="center", in_layout=False) for _ in lefts]
    says = [
        foot.text(left + 0.5, 1, "", ha="center", va="top", in_layout=False)
        for left in lefts.values()
    ]

    def update(option: str, share: float) -> str:
        chosen = options.index(option)
        lost = np.where(np.arange(k) == chosen, np.rint(share * before.tp), 0).astype(int)
        now = before._replace(tp=before.tp - lost, fn=before.fn + lost)
        f1, given = now.f1, support + now.tp + now.fp
        uneven = np.append(0, given.cumsum()) / given.sum()
        for j in range(k):
            bands = _band(even, j), _band(uneven, j)
            edges = np.repeat(bands, 2, axis=0)
            tracks[j].set_xy(_outline([0, 1, 1.3, 2.3], edges))
            losses[j].set_xy(_two_bars(f1_before[j], edges))
            bars[j].set_xy(_two_bars(f1[j], edges))
            bars[j].set_facecolor(style.tint(style.BLUE, 0.6 if j == chosen else 0.28))
            tracks[j].set_facecolor(style.tint(style.SLATE, 0.3) if j == chosen else style.WASH)
            was = f"{rate(f1_before[j])} → " * bool(lost[j])
            scores[j].set(text=f"{was}{rate(f1[j])}", weight="bold" if j == chosen else "normal")
        for say, part in zip(says, (1 / k, given[chosen] / given.sum()), strict=True):
            weight = tr(
                "{label} has {share} of the weight", label=columns[chosen], share=percent(part, 1)
            )
            say.set_text(wrapped(weight, room))
        values = f1.mean(), now.pooled().f1
        for left, line, mean, value in zip(lefts.values(), lines, means, values, strict=True):
            line.set_data([left + value] * 2, [-0.14 / inches, 1])
            mean.set(x=left + np.clip(value, 0.08, either(0.93, 0.85)), text=rate(value))
        return tr(
            "Each label's F1, with equal and with unequal weights. With {lost:,} of the "
            "{found:,} true positives of {label} lost, macro is {macro} and micro is {micro}.",
            lost=lost.sum(),
            found=before.tp[chosen],
            label=columns[chosen],
            macro=rate(values[0]),
            micro=rate(values[1]),
        )

    label = Choice(tr("label to ruin"), [options[j] for j in np.argsort(support, kind="stable")])
    share = Slider(tr("its TPs lost"), np.arange(11) / 10, 0, percent)
    moving = [tracks, losses, bars, scores, lines, means, says]
    return Explorer(figure, moving, update, label, share)


def _band(edges: np.ndarray, j: int) -> tuple[float, float]:
    """The top and bottom of the j-th band, less a gap that never swallows it."""
    gap = min(0.007, (edges[j + 1] - edges[j]) / 8)
    return edges[j] + gap, edges[j + 1] - gap


def _outline(xs: Sequence[float], edges: np.ndarray) -> np.ndarray:
    """A shape that has the given top and bottom at each x."""
    return np.column_stack([[*xs, *xs[::-1]], [*edges[:, 0], *edges[::-1, 1]]])


def _two_bars(length: float, edges: np.ndarray) -> np.ndarray:
    """A bar in each panel, as one shape whose joining part has no thickness."""
    pinched = edges[:, [0, 0]]
    xs = [0, length, length, 1.3, 1.3, 1.3 + length]
    return _outline(xs, np.vstack([edges[:2], pinched[1:3], edges[2:]]))
