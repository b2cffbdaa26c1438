"""How often the 95% intervals hold the truth, how wide they are, and how often they find a gain.

    uv run python -m benchmarks.coverage [FILTER] [--trials 400] [--scipy]

A cell gives the coverage, then the median width over that of the middle 95% of the estimates.
SciPy resamples rows, so it is tried only where there are no groups or weights, and few rows. Its
resamples in which the metric is undefined are dropped, since one would make both its ends nan.
"""

import argparse
import re
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from scipy import stats

import metricslib as ml

from . import worlds
from .timing import markdown_table
from .worlds import HEAVY, JUDGES, PLENTIFUL, SCARCE, Case, judged, rivals, simulate

MOST_ROWS_FOR_SCIPY = 400


def scipys(metric: Callable[..., Any], y: Any, *models: Any, seed: int) -> Any:
    def value(rows: Any) -> float:
        first, *others = (metric(y[rows], model[rows]) for model in models)
        return first - sum(others)

    rows = np.arange(len(y))
    found = stats.bootstrap((rows,), value, n_resamples=1000, method="percentile", rng=seed)
    return value(rows), *np.nanquantile(found.bootstrap_distribution, [0.025, 0.975])


def paired_t(loss: Callable[..., Any], y: Any, a: Any, b: Any) -> float:
    return stats.ttest_rel(loss(y, a), loss(y, b)).pvalue


def mcnemar(y: Any, a: Any, b: Any) -> float:
    """The exact test."""
    differ = np.count_nonzero(a != b)
    return stats.binomtest(np.count_nonzero((a == y) & (b != y)), differ).pvalue if differ else 1


def delong(y: Any, a: Any, b: Any) -> float:
    ahead = [np.sign(s[y == 1, None] - s[y == 0]) / 2 for s in (a, b)]
    gaps = ahead[0] - ahead[1]
    variance = sum(gaps.mean(axis).var(ddof=1) / gaps.shape[1 - axis] for axis in (0, 1))
    return 2 * stats.norm.sf(abs(gaps.mean()) / np.sqrt(variance))


LABELS, SCORES = worlds.labels(0.5, 0.85, 0.85), worlds.scores(0.3, 1.5)
GAINS: list[tuple[Case, str, Callable[..., float]]] = [
    (
        Case("MAE, 20 rows", worlds.MAE, rivals(worlds.NORMAL, 1.5), 20),
        "paired t",
        partial(paired_t, ml.absolute_error),
    ),
    (
        Case("RMSE, 50 rows", ml.root_mean_squared_error, rivals(worlds.NORMAL, 1), 50),
        "paired t",
        partial(paired_t, ml.squared_error),
    ),
    (
        Case("log loss, 200 rows", ml.log_loss, rivals(worlds.probabilities(0.4, 1.5), 1), 200),
        "paired t",
        partial(paired_t, ml.log_losses),
    ),
    (Case("accuracy, 60 rows", worlds.ACCURACY, rivals(LABELS, 0.4), 60), "McNemar", mcnemar),
    (Case("accuracy, 500 rows", worlds.ACCURACY, rivals(LABELS, 0.07), 500), "McNemar", mcnemar),
    (Case("AUC, 60 rows", worlds.AUC, rivals(SCORES, 2.5), 60), "DeLong", delong),
    (Case("AUC, 300 rows", worlds.AUC, rivals(SCORES, 1), 300), "DeLong", delong),
]


def coverage(case: Case, trials: int, with_scipy: bool) -> list[str]:
    outcomes = [simulate(case, trials)]
    is_plain = not isinstance(case.world(np.random.default_rng(), case.rows)[-1], dict)
    if with_scipy and is_plain and case.rows <= MOST_ROWS_FOR_SCIPY:
        outcomes.append(simulate(case, trials, scipys))
    cells = [f"{outcome.covered:.3f}, {outcome.width:.2f}×" for outcome in outcomes]
    return [case.name, *cells, ""][:3]


def power(case: Case, test: Callable[..., float], trials: int) -> tuple[float, float]:
    """How often our interval finds the gain, and the textbook's test on the same test sets."""
    found = []

    def both(metric: Any, *data: Any, seed: int) -> ml.Interval:
        found.append(test(*data) < 0.05)
        return ml.compare_models(metric, *data, seed=seed)

    return simulate(case, trials, both, population=1000).winners, float(np.mean(found))


def main() -> None:
    parser = argparse.ArgumentParser(description="Count the intervals that hold the truth.")
    parser.add_argument("filter", nargs="?", default="", help="a pattern for the cases' names")
    parser.add_argument("--trials", type=int, default=400)
    parser.add_argument("--scipy", action="store_true", help="with SciPy's intervals (slow)")
    asked = parser.parse_args()
    wanted, trials = re.compile(asked.filter).search, asked.trials
    show = partial(print, end="\n\n", flush=True)
    for title, cases in (("Scarce data", SCARCE), ("Plenty", PLENTIFUL), ("Heavy tails", HEAVY)):
        lines = [coverage(case, trials, asked.scipy) for case in cases if wanted(case.name)]
        show(markdown_table([title, "metricslib", "SciPy, percentile"], lines))
    lines = [
        [case.name, *(f"{share:.0%}" for share in power(case, test, trials)), name]
        for case, name, test in GAINS
        if wanted(case.name)
    ]
    show(markdown_table(["A real gain is found", "metricslib", "Textbook", "Test"], lines))
    lines = [
        [name, *(f"{judged(ml.corrected_mean, judge, n, 2000, trials)[0]:.3f}" for n in (50, 300))]
        for name, judge in JUDGES.items()
        if wanted(name)
    ]
    show(markdown_table(["corrected_mean", "50 labels", "300 labels"], lines))


if __name__ == "__main__":
    main()
