"""One ranked list: what its first k places hold, and what its grades are worth."""

from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

import metricslib as ml
from metricslib.locale import later, now, tr, trc
from metricslib.metrics.helpers import as_count, as_floats
from metricslib.numerals import amount, exact, rate
from metricslib.plots import draw, dress, style
from metricslib.plots.layout import either, side_by_side
from metricslib.plots.picture import Picture, responsive

LONGEST_LIST, MOST_MISSED = 12, 4
_IN_A_CIRCLE: dict[str, Any] = {**style.CENTRED, "color": style.PAPER, "weight": "bold"}


class Ranking(NamedTuple):
    """The grades of a list in order, those of the relevant documents it missed, and a cut-off."""

    grades: np.ndarray
    missed: np.ndarray
    k: int

    @property
    def judged(self) -> np.ndarray:
        return np.concatenate([self.grades, self.missed])

    def score(self, metric: Any, **options: int) -> float:
        run = {0: range(len(self.grades))}
        return float(metric({0: dict(enumerate(self.judged))}, run, **options))


def as_ranking(grades: ArrayLike, missed: ArrayLike, k: int) -> Ranking:
    listed = as_floats(grades, "grades").clip(0)
    others = as_floats(missed, "missed") if np.size(missed) else np.empty(0)
    others = others[others > 0]
    if len(listed) > LONGEST_LIST or len(others) > MOST_MISSED:
        raise ValueError(
            f"there is room to draw {LONGEST_LIST} ranks and {MOST_MISSED} missed documents; "
            "pass a shorter list"
        )
    if not (listed.any() or others.any()):
        raise ValueError("nothing is relevant; pass at least one grade above 0")
    return Ranking(listed, others, as_count(k, "k", 1, len(listed)))


class Strip:
    """A list laid out from left to right, with its first k places shaded."""

    def __init__(self, ax: Axes, ranking: Ranking) -> None:
        self.k, depth, missed = ranking.k, len(ranking.grades), len(ranking.missed)
        beyond = depth + 1 + max(1, 1.5 - missed / 2) + np.arange(missed)
        ranks, size = np.arange(1, depth + 1), either(26, 19)
        ax.set(xlim=(0.4, max([depth + 0.6, *(beyond + 1)])), ylim=(-1, 1.7))
        ax.set(xticks=ranks, xlabel=trc("in a list", "rank"))
        dress.lanes(ax)
        ax.spines["bottom"].set_bounds(0.5, depth + 0.5)
        ax.axvspan(0.5, self.k + 0.5, color=style.WASH, lw=0, zorder=0)
        ax.axvline(self.k + 0.5, color=style.INK, lw=1.5)
        draw.note(ax, self.k + 0.35, 1.2, f"k = {self.k}", ha="right", va="center")
        circle: dict[str, Any] = {**style.POSITIVE_DOT, "ms": size}
        square: dict[str, Any] = {**style.NEGATIVE_DOT, "ms": 0.65 * size}
        if missed:
            ax.plot(beyond, np.zeros(missed), color=style.FN, **circle)
            for x, grade in zip(beyond, ranking.missed, strict=True):
                ax.text(x, 0, _digit(grade), **_IN_A_CIRCLE)
            draw.note(ax, beyond.mean(), 1.2, trc("documents", "missed"), ha="center", va="center")
        looks = (style.TP, circle), (style.FN, circle), (style.FP, square), (style.TN, square)
        self.dots = [ax.plot([], [], color=colour, **look)[0] for colour, look in looks]
        self.digits = [ax.text(rank, 0, "", **_IN_A_CIRCLE) for rank in ranks.tolist()]
        self.moving = [self.dots, self.digits]

    def show(self, grades: np.ndarray) -> None:
        ranks = np.arange(1, len(grades) + 1)
        outcome = 2 * (grades == 0) + (ranks > self.k)
        for kind, dots in enumerate(self.dots):
            dots.set_data(ranks[outcome == kind], 0 * ranks[outcome == kind])
        for digit, grade in zip(self.digits, grades, strict=True):
            digit.set_text(_digit(grade))


def _digit(grade: float) -> str:
    """A circle has room for one."""
    return exact(grade) if grade in range(1, 10) else ""


@responsive
def plot_ranking(grades: ArrayLike, missed: ArrayLike = (), k: int = 5) -> Picture:
    """A list's `grades` in order, and those of the relevant documents that it `missed`."""
    ranking = as_ranking(grades, missed, k)
    figure, (ax, side) = side_by_side(2, 2.3, 3.1, widths=(4, 1), heights=(1.3, 1))
    Strip(ax, ranking).show(ranking.grades)
    ax.set_title(tr("Circles are relevant, and show their grades"))
    found, relevant = np.count_nonzero(ranking.grades[:k]), np.count_nonzero(ranking.judged)
    fractions: dict[str, Any] = {tr("precision at {k}", k=k): k, tr("recall at {k}", k=k): relevant}
    for i, (name, whole) in enumerate(fractions.items()):
        text = draw.readout(side, *either((0.05, 0.85 - 0.6 * i), (0.5 * i, 0.55)), name)
        text.set_text(f"{found}/{whole} = {rate(found / whole)}")
    dress.blank(side)
    description = tr(
        "A ranked list. Its first {k} places hold {found} of {relevant} relevant passages.",
        k=k,
        found=found,
        relevant=relevant,
    )
    return Picture(figure, description)


@responsive
def plot_dcg(grades: ArrayLike, missed: ArrayLike = (), k: int = 5) -> Picture:
    """What each of the first `k` grades is worth at its rank, in the list and in the ideal one."""
    ranking = as_ranking(grades, missed, k)
    ranks, best = np.arange(1, k + 1), np.sort(ranking.judged)[::-1][:k]
    figure, axes = side_by_side(2, 3.5, 5.6, sharey=True)
    lists = {
        later("This list: DCG {dcg}"): ranking.grades[:k],
        later("The ideal list: DCG {dcg}"): best,
    }
    totals = []
    for ax, colour, (title, shown) in zip(axes, style.SERIES, lists.items(), strict=False):
        gains = shown / np.log2(ranks + 1)
        ax.bar(ranks, shown, 0.7, color=style.tint(colour))
        bars = ax.bar(ranks, gains, 0.7, color=colour)
        if k <= 8:
            labels = [amount(gain, best[0]) if gain else "" for gain in gains]
            ax.bar_label(bars, labels, padding=3, size=style.SMALL, weight="bold")
        totals.append(amount(gains.sum(), best[0]))
        ax.set_title(now(title, dcg=totals[-1]))
        ax.set(xticks=ranks, xlabel=trc("in a list", "rank"), ylim=(0, 1.15 * best[0]))
        ax.yaxis.set_major_locator(MaxNLocator(4, integer=True))
    axes[0].set_ylabel(trc("relevance", "grade"))
    ndcg = rate(ranking.score(ml.ndcg_at_k, k=k))
    sum_up = tr(
        "nDCG at {k} = {dcg} / {ideal} = {ndcg}", k=k, dcg=totals[0], ideal=totals[1], ndcg=ndcg
    )
    figure.supxlabel(sum_up, size=style.NORMAL + 1, weight="bold")
    return Picture(
        figure, tr("Grades, and the part of each that its rank leaves. {working}.", working=sum_up)
    )
