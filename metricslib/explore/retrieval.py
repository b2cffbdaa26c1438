"""Explorers of ranked lists: one document's rank, and the number of documents kept."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

import metricslib as ml
from metricslib.explore import Drag, Explorer, Slider, responsive
from metricslib.locale import joined, later, now, tr
from metricslib.metrics.helpers import as_count
from metricslib.numerals import numbers, rate
from metricslib.plots import draw, dress, style
from metricslib.plots.inputs import as_named
from metricslib.plots.layout import Plan, arrange, either, side_by_side
from metricslib.plots.parts import series
from metricslib.plots.retrieval import Strip, as_ranking
from metricslib.plots.text import short_names

DEEPEST = 100


@responsive
def explore_rank(grades: ArrayLike, missed: ArrayLike = (), k: int = 5) -> Explorer:
    """Move the best document of a list from rank to rank, while the others keep their order."""
    ranking = as_ranking(grades, missed, k)
    if len(ranking.grades) < 2 or not ranking.grades.any():
        raise ValueError("grades has nothing to move; pass two or more, with one above 0")
    start, ranks = ranking.grades.argmax(), np.arange(1, len(ranking.grades) + 1)
    others = np.delete(ranking.grades, start)
    lists = [
        ranking._replace(grades=np.insert(others, r - 1, ranking.grades[start])) for r in ranks
    ]
    curves = {
        tr("recall at {k}", k=k): [each.score(ml.recall_at_k, k=k) for each in lists],
        tr("reciprocal rank"): [each.score(ml.mean_reciprocal_rank) for each in lists],
        tr("average precision"): [each.score(ml.mean_average_precision) for each in lists],
        tr("nDCG at {k}", k=k): [each.score(ml.ndcg_at_k, k=k) for each in lists],
    }

    figure, (top, *panels) = arrange(
        Plan("aaaa;bcde", 5, heights=(1, 2.5)), Plan("aa;bc;de", 6.2, heights=(1, 1.6, 1.6))
    )
    strip = Strip(top, ranking)
    top.set_title(tr("Drag the ringed passage along the list"))
    (ring,) = top.plot([], [], "o", ms=either(33, 25), mfc="none", mec=style.INK, mew=2.5)
    for ax in (panels[0], panels[-1]):
        ax.axvspan(0.5, k + 0.5, color=style.WASH, lw=0, zorder=0)
    dots, texts = [], []
    for ax, (name, values) in zip(panels, curves.items(), strict=True):
        ax.plot(ranks, values, "o-", color=style.PURPLE, ms=4, lw=2)
        ax.set(xlim=(0.5, ranks[-1] + 0.5), ylim=(0, 1.3), xlabel=tr("its rank"))
        ax.set_xticks([1, (1 + ranks[-1]) // 2, ranks[-1]])
        dress.rate_ticks(ax.yaxis)
        ax.set_title(name, size=style.NORMAL, color=style.PURPLE, pad=6)
        dots.append(draw.dot(ax))
        texts.append(draw.big(ax, 0.98, 0.98, on="panel", ha="right", va="top"))

    def update(rank: int) -> str:
        strip.show(lists[rank - 1].grades)
        ring.set_data([rank], [0])
        for dot, text, values in zip(dots, texts, curves.values(), strict=True):
            dot.set_data([rank], [values[rank - 1]])
            text.set_text(rate(values[rank - 1]))
        recall, reciprocal, average, ndcg = (text.get_text() for text in texts)
        return tr(
            "With the passage at rank {rank}, recall is {recall}, reciprocal rank {reciprocal}, "
            "average precision {average} and nDCG {ndcg}.",
            rank=rank,
            recall=recall,
            reciprocal=reciprocal,
            average=average,
            ndcg=ndcg,
        )

    slider = Slider(tr("its rank"), ranks, ranks[start])
    drag = [Drag(ax, x=slider) for ax in (top, *panels)]
    return Explorer(figure, [strip, ring, dots, texts], update, slider, drag=drag)


@responsive
def explore_cutoff(
    judgments: Any, runs: Any, deepest: int = 20, *, zero_division: Any = "warn"
) -> Explorer:
    """Keep more or fewer of the documents that up to three named `runs` retrieved."""
    named = as_named(runs, most=3, name="runs")
    ks = np.arange(1, as_count(deepest, "deepest", 2, DEEPEST) + 1)
    names = short_names(named, 16)
    metrics = {tr("Recall at k"): ml.recall_at_k, tr("Precision at k"): ml.precision_at_k}
    figure, axes = side_by_side(2, 3.9, 6.4)
    rules, marks, line = [], [], either(0.12, 0.17)
    for ax, (title, metric) in zip(axes, metrics.items(), strict=True):
        ax.set(title=title, xlim=(0.5, deepest + 0.5), xlabel=tr("k, the number of passages kept"))
        ax.set_ylim(0, 1.06 + line * len(names))
        dress.rate_ticks(ax.yaxis)
        ax.set_xticks(np.unique(np.linspace(0, deepest, 5).round().clip(1)))
        ax.spines["left"].set_bounds(0, 1)
        ax.grid(axis="y")
        rules.append(draw.line(ax, lw=1.5))
        for i, run in enumerate(named.values()):
            values = [metric(judgments, run, k=k, zero_division=zero_division) for k in ks.tolist()]
            look, row = series(i), 1 + line * (len(names) - i)
            ax.plot(ks, values, **look)
            dot, text = draw.dot(ax, mfc=look["color"]), draw.key(ax, (0.04, 0.13), row, "y", look)
            marks.append((names[i], values, dot, text))

    def update(k: int) -> str:
        for rule in rules:
            rule.set_data([k, k], [0, 1])
        at_k = [values[k - 1] for _, values, _, _ in marks]
        recalls, precisions = numbers(at_k[: len(names)]), numbers(at_k[len(names) :])
        for (name, values, dot, text), value in zip(marks, recalls + precisions, strict=True):
            dot.set_data([k], [values[k - 1]])
            text.set_text(f"{value}  {name}")
        told = later("At k = {k}, {name} has recall {recall} and precision {precision}.")
        each = zip(names, recalls, precisions, strict=True)
        return joined(now(told, k=k, name=name, recall=r, precision=p) for name, r, p in each)

    slider = Slider("k", ks, 5)
    moving = [rules, [mark[2:] for mark in marks]]
    return Explorer(figure, moving, update, slider, drag=[Drag(ax, x=slider) for ax in axes])
