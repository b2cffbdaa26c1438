"""Explorers of weighted kappa, and of the cut points that turn numbers into grades."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import MultipleLocator
from numpy.typing import ArrayLike

import metricslib as ml
from metricslib.explore import Choice, Drag, Explorer, Slider, responsive
from metricslib.locale import later, now, tr, trc
from metricslib.metrics.helpers import as_count, as_floats, as_pair, count_table
from metricslib.numerals import brief_count, exact, number, numbers, rate, worked
from metricslib.plots import draw, dress, style
from metricslib.plots.agreement import MOST_WITH_NUMBERS, GradeTable, graded, of_table, step_weights
from metricslib.plots.inputs import must_vary
from metricslib.plots.layout import Plan, arrange, either
from metricslib.plots.parts import nearest, round_steps, spread, through
from metricslib.plots.text import short_names, width

MOST_STOPS = 25
WEIGHTINGS = (
    later("quadratic", "kind of weights"),
    later("linear", "kind of weights"),
    later("equal", "kind of weights"),
)


@responsive
def explore_weights(
    y: ArrayLike, y_pred: ArrayLike, *, labels: ArrayLike | None = None
) -> Explorer:
    """Push the mistakes away from the diagonal, and see O, w and E make kappa."""
    scale, true, pred = graded(y, y_pred, labels)
    k, n = len(scale), len(true)
    tables = _pushed_outwards(count_table(true, pred, k))
    mistakes = n - np.trace(tables[0])
    distances = np.array([np.sum(step_weights(k, "linear") * t) / mistakes for t in tables])
    accuracy = rate(of_table(ml.accuracy_score, tables[0]))

    paired = Plan(".aa.;bbcc;dddd", 6.6, heights=(2.4, 2.4, 1))
    stacked = Plan("a;b;c;d", 4.8 + 0.7 * min(k, 7), heights=(2, 2, 2, 1))
    wide = Plan("abc;ddd", 4.6, heights=(5, 1))
    figure, (prices, first, second, foot) = arrange(wide, paired if k <= 4 else stacked)
    weighed = GradeTable(prices, scale, colours=(style.PAPER, style.PURPLE))
    seen, by_chance = GradeTable(first, scale), GradeTable(second, scale)
    titles = tr("w: weights"), tr("O: observed"), tr("E: by chance")
    for ax, title in zip((prices, first, second), titles, strict=True):
        ax.set_aspect("auto")
        ax.set_title(title, pad=28)
        if ax is not prices and ax.get_subplotspec().colspan.start:
            ax.set(ylabel="", yticks=[])
    price = draw.text(prices, 0, 1, tr("the price of a mistake"), style.PURPLE, on="panel", down=-9)
    price.set_in_layout(False)  # Room for its overhang would narrow the panel, and so widen that.
    sums = [draw.bold(ax, 0, 1, "", style.AMBER, on="panel", down=-9) for ax in (first, second)]
    foot.axhspan(0, 1, color=style.WASH, lw=0)
    dress.blank(foot, xlim=(0, 1), ylim=(0, 1))
    x, y, side = either((0.98, 0.5, "right"), (0.03, 0.22, "left"))
    draw.faint(foot, x, y, tr("accuracy {value}", value=accuracy), ha=side, va="center_baseline")
    x, y = either((0.02, 0.5), (0.03, 0.68))
    result = draw.bold(foot, x, y, va="center_baseline", size=style.NORMAL + 3)

    def update(distance: float, kind: str) -> str:
        observed, w = tables[nearest(distances, distance)], step_weights(k, kind)
        expected = np.outer(observed.sum(axis=1), observed.sum(axis=0)) / n
        weighed.show(w, (w / (k - 1) ** 2) ** 2, zeros=True)
        # A mistake's cell is as dark as its part in the sum, on one scale for both tables.
        dearest = np.max([w * observed, w * expected]) or 1
        seen.show(observed, (w * observed / dearest) ** 2)
        by_chance.show(expected, (w * expected / dearest) ** 2, zeros=True)
        terms = [np.sum(w * table) for table in (observed, expected)]
        (paid, chance), kappa = _worked_kappa(terms)
        sums[0].set_text(f"Σ wO = {paid}")
        sums[1].set_text(f"Σ wE = {chance}")
        result.set_text(f"κ = 1 − {paid} / {chance} = {kappa}")
        return tr(
            "Observed counts, {kind} weights and counts by chance. With mistakes "
            "{distance} grades off on average and accuracy {accuracy}, "
            "kappa is 1 − {paid} / {chance} = {kappa}.",
            kind=now(kind),
            distance=number(distance),
            accuracy=accuracy,
            paid=paid,
            chance=chance,
            kappa=kappa,
        )

    written = dict(zip(distances, numbers(distances), strict=True))
    off = Slider(tr("grades off"), distances, distances[0], lambda distance: written[distance])
    moving = [seen, weighed, by_chance, sums, result]
    return Explorer(figure, moving, update, off, Choice(tr("weights"), WEIGHTINGS))


def _worked_kappa(sums: list[float]) -> tuple[list[str], str]:
    digits = int(sums[1] < 100)
    terms, kappa = worked(sums, lambda pair: 1 - pair[0] / pair[1], digits, extra=2 - digits)
    return [exact(sums[0]), terms[1]], kappa


def _pushed_outwards(table: np.ndarray) -> list[np.ndarray]:
    """The table as its mistakes, nearest first, each move one grade further from the truth."""
    k, moves, furthest = len(table), [], table.copy()
    for distance in range(1, k - 1):
        for row, side in ((row, side) for row in range(k) for side in (1, -1)):
            source = row + side * distance
            # A mistake that has reached the end of the scale goes on from the other side.
            room = [to for to in (source + side, row - side * (distance + 1)) if 0 <= to < k]
            if room and 0 <= source < k and (count := furthest[row, source]):
                moves.append((row, source, room[0], count))
                furthest[row, [source, room[0]]] += -count, count
    if not moves:
        raise ValueError("y_pred has no mistake that could be further off; pass some near misses")
    tables = []
    for left in np.unique(np.linspace(0, sum(m[-1] for m in moves), MOST_STOPS).round()):
        tables.append(table.copy())
        for row, source, target, count in moves:
            moved = int(min(count, left))
            tables[-1][row, [source, target]] += -moved, moved
            left -= moved
    return tables


@responsive
def explore_cut_point(
    y: ArrayLike,
    estimates: ArrayLike,
    cuts: ArrayLike,
    *,
    move: int = 0,
    labels: ArrayLike | None = None,
) -> Explorer:
    """Drag `cuts[move]`. An estimate gets one grade more for each cut that it reaches."""
    values = as_floats(as_pair(y, estimates, ("y", "estimates"))[1], "estimates")
    scale, true, _ = graded(y, y, labels)
    k, given = len(scale), as_floats(cuts, "cuts")
    if len(given) != k - 1 or (np.diff(given) <= 0).any():
        raise ValueError(f"cuts must be {k - 1} increasing numbers, to part the grades {scale}")
    must_vary(values, "estimates")
    must_vary(true, "y")
    move = as_count(move, "move", 0, k - 2)
    lanes = [np.sort(values[true == grade]) for grade in range(k)]
    low, high = min(values.min(), given[0]), max(values.max(), given[-1])
    pad = (high - low) / 12
    fences = np.array([low - pad, *given, high + pad])
    stops = round_steps(max(fences[move], low), min(fences[move + 2], high), 50)
    stops = through(stops[(fences[move] < stops) & (stops < fences[move + 2])], given[move])

    def table_at(cut: float) -> np.ndarray:
        edges = [-np.inf, *given[:move], cut, *given[move + 1 :], np.inf]
        return np.diff([np.searchsorted(lane, edges) for lane in lanes])

    tables = np.array([table_at(cut) for cut in stops])
    metrics: dict[str, Any] = {
        "QWK": ml.quadratic_weighted_kappa,
        tr("accuracy"): ml.accuracy_score,
    }
    curves = {name: np.array([of_table(m, t) for t in tables]) for name, m in metrics.items()}

    figure, (ax, *beside) = arrange(
        Plan("ab;ac", 4.5, (2.1, 1)),
        Plan("aa;bc", 4.4 + 0.45 * max(k, 4), heights=(0.6 * max(k, 4), 1)),
    )
    axes = dict(zip(curves, beside, strict=True))
    bins = np.linspace(low, high, 41)
    outlines = _draw_lanes(ax, lanes, scale, bins, fences)
    right = [ax.fill([0], [0], color=style.BLUE, lw=0)[0] for _ in lanes]
    others = draw.line(ax, style.SLATE, lw=1.2)
    others.set_data(np.repeat(np.delete(given, move), 3), [k, -0.3, np.nan] * (k - 2))
    line = draw.bar(ax, lw=2)
    handle = draw.handle(ax)
    look: dict[str, Any] = {"ha": "center", "size": style.SMALL}
    # A count is wider than a narrow column, and then stands over the lines that bound it.
    patch = {"fc": style.WASH, "lw": 0, "pad": 1}
    counts = [
        ax.text(0, row + 0.3, "", weight="bold" if row == column else "normal", bbox=patch, **look)
        for row, column in np.ndindex(k, k)
        if k <= MOST_WITH_NUMBERS
    ]
    calls = [
        ax.text(0, -0.18, grade, va="center_baseline", bbox=patch | {"fc": style.PAPER}, **look)
        for grade in short_names(scale, max(3, 24 // k))
    ]
    written = [*map(brief_count, tables.flat if counts else []), *(c.get_text() for c in calls)]
    widest = max(width(words, style.SMALL, bold=True) for words in written) + 5
    span = max(0.02, *map(np.ptp, curves.values()))
    dots = [_draw_curve(axes[name], stops, curve, span) for name, curve in curves.items()]
    titles = [axes[name].set_title(name) for name in curves]

    def update(cut: float) -> str:
        at = nearest(stops, cut)
        edges = fences.copy()
        edges[move + 1] = cut
        line.set_data([cut, cut], [k, -0.4])
        handle.set_data([cut], [-0.4])
        gap = np.ptp(fences) * min(widest / ax.bbox.width, 1 / k)
        middles = spread((edges[1:] + edges[:-1]) / 2, gap, fences[0], fences[-1])
        for grade, (shape, outline) in enumerate(zip(right, outlines, strict=True)):
            shape.set_xy(np.column_stack([outline[0].clip(*edges[grade : grade + 2]), outline[1]]))
            calls[grade].set_x(middles[grade])
        for text, ((_, column), count) in zip(counts, np.ndenumerate(tables[at]), strict=False):
            place = middles[column], brief_count(count)
            if place != (text.get_position()[0], text.get_text()):
                text.set(x=place[0], text=place[1])
        for dot, title, (name, curve) in zip(dots, titles, curves.items(), strict=True):
            dot.set_data([cut], [curve[at]])
            title.set_text(f"{name} {rate(curve[at], 3)}")
        qwk, accuracy = (rate(curve[at], 3) for curve in curves.values())
        return tr(
            "Estimates for each true grade, cut into grades. "
            "A cut at {cut} gives QWK {qwk} and accuracy {accuracy}.",
            cut=exact(cut),
            qwk=qwk,
            accuracy=accuracy,
        )

    cut = Slider(tr("cut point"), stops, given[move])
    moving = [right, others, line, handle, counts, calls, dots, titles]
    return Explorer(figure, moving, update, cut, drag=[Drag(a, x=cut) for a in (ax, *beside)])


def _draw_lanes(
    ax: Axes, lanes: list[np.ndarray], scale: list[Any], bins: np.ndarray, fences: np.ndarray
) -> list[np.ndarray]:
    """A histogram for each true grade, all to one scale. Returns their outlines."""
    ax.set(xlim=fences[[0, -1]], ylim=(len(lanes), -0.4), xlabel=tr("the model's estimate"))
    ax.set_title(tr("Drag the cut point"))
    truths = [trc("a grade", "truly {grade}", grade=g) for g in short_names(scale, either(10, 6))]
    dress.lanes(ax, [-0.18, *np.arange(len(lanes)) + 0.55], [trc("a grader", "predicted"), *truths])
    ax.locator_params(axis="x", nbins=7)
    bars = np.array([np.histogram(lane, bins)[0] for lane in lanes])
    outlines = []
    for floor, heights in enumerate(0.6 * bars / bars.max(), start=1):
        outlines.append(np.array([bins.repeat(2), floor - np.pad(heights.repeat(2), 1)]))
        ax.fill(*outlines[-1], color=style.tint(style.AMBER, 0.55), lw=0)
        ax.axhspan(floor - 0.94, floor, color=style.WASH, lw=0, zorder=0)
    return outlines


def _draw_curve(ax: Axes, stops: np.ndarray, curve: np.ndarray, span: float) -> Line2D:
    """A metric against the cut point, on a scale shared with its rival. Returns its moving dot."""
    ax.plot(stops, curve, color=style.PURPLE)
    middle = (curve.min() + curve.max()) / 2
    ax.set(xlim=ax.get_xlim(), ylim=(middle - 0.65 * span, middle + 0.65 * span))
    ax.set_xlabel(tr("cut point"))
    ax.locator_params(axis="x", nbins=4, steps=[1, 2, 5, 10])
    ax.yaxis.set_major_locator(MultipleLocator(round_steps(0, span, 4)[1]))
    return draw.dot(ax)
