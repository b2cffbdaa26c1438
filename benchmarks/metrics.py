"""Time every metric beside scikit-learn, and AUC and confusion counts beside rapidstats.

    uv run --group bench python -m benchmarks.metrics [FILTER] [--sizes 100 10000] [--each] [--all]

Each figure is the peer's best time over ours, and the two must give the same result.
scikit-learn takes seconds on a million Python strings, so past 100,000 rows each metric meets one
of the four forms that hold them, in turn, unless --all is given.
"""

import argparse
import re
import sys
import warnings
from functools import partial
from statistics import geometric_mean
from typing import Any, NamedTuple

import numpy as np

import metricslib as ml

from .metric_cases import BESIDE_SCIPY, PYTHON_STRINGS, Case, cases
from .timing import duration, markdown_table, race


class Result(NamedTuple):
    metric: str
    form: str
    n: int
    ours: float
    theirs: float

    @property
    def ratio(self) -> float:
        return self.theirs / self.ours

    def __str__(self) -> str:
        times = f"{duration(self.ours)} against {duration(self.theirs)}"
        return f"- {self.metric}, {self.form}, {self.n:,} rows: {self.ratio:.1f}x ({times})"


def agree(ours: Any, theirs: Any) -> bool:
    if isinstance(ours, ml.BestThreshold):  # Several thresholds may share the best value.
        return agree(ours.value, theirs[1])
    if isinstance(ours, tuple):
        return all(map(agree, ours, theirs))
    if isinstance(ours, str):  # Weighted supports may differ in their last digits.
        return re.sub(r"(\.\d\d)\d+| ", r"\1", ours) == re.sub(r"(\.\d\d)\d+| ", r"\1", theirs)
    return np.allclose(ours, theirs, rtol=1e-4)


def measure(case: Case, n: int, budget: float = 0.05) -> Result:
    ours, theirs = race(case.ours, case.theirs, budget=budget)
    if not agree(ours.result, theirs.result):
        sys.exit(f"{case.metric}, {case.form}, {n:,} rows: {ours.result} against {theirs.result}")
    return Result(case.metric, case.form, n, ours.seconds, theirs.seconds)


def is_its_turn(case: Case) -> bool:
    turn = PYTHON_STRINGS[ml.__all__.index(case.metric) % len(PYTHON_STRINGS)]
    return case.form not in PYTHON_STRINGS or case.form == turn


def summary(results: list[Result], sizes: list[int]) -> str:
    def row(name: str, chosen: list[Result]) -> list[str]:
        by_size = [[result.ratio for result in chosen if result.n == n] for n in sizes]
        return [name, *(f"{min(r):.1f} / {geometric_mean(r):.1f}" if r else "" for r in by_size)]

    rows = [
        row(
            name + " (beside SciPy)" * (name in BESIDE_SCIPY),
            [r for r in results if r.metric == name],
        )
        for name in dict.fromkeys(result.metric for result in results)
    ]
    judged = [result for result in results if result.metric not in BESIDE_SCIPY]
    lines = ["Times as fast as scikit-learn, over the forms of input: worst / geometric mean.\n"]
    rows += [row("**All beside scikit-learn**", judged)] if judged else []
    lines.append(markdown_table(["Metric", *(f"{n:,} rows" for n in sizes)], rows))
    if judged:
        mean = geometric_mean(result.ratio for result in judged)
        misses = sorted((r for r in judged if r.ratio < 2), key=lambda r: r.ratio)
        lines.append(f"\nGeometric mean of {len(judged)} cases: {mean:.1f}x (target 15x).")
        lines.append(f"Below 2x: {len(misses)}.\n")
        lines += map(str, misses)
    return "\n".join(lines)


def beside_rapidstats(n: int = 1_000_000) -> str:
    try:
        from rapidstats import metrics as rapid
    except ImportError:
        return "rapidstats is not installed; run with `uv run --group bench`."

    def table(y: Any, y_hat: Any) -> list[list[float]]:
        counts = rapid.confusion_matrix(y, y_hat)
        return [[counts.tn, counts.fp], [counts.fn, counts.tp]]

    rng = np.random.default_rng(0)
    y = rng.integers(2, size=n)
    scores = rng.normal(size=n) + y
    marks, predicted = y == 1, scores >= 0.5
    races: list[Any] = [
        ("distinct scores", ml.roc_auc_score, rapid.roc_auc, y, scores),
        ("ties", ml.roc_auc_score, rapid.roc_auc, y, scores.round(1)),
        ("integers", ml.confusion_matrix, table, y, predicted.astype(int)),
        ("booleans", ml.confusion_matrix, table, marks, predicted),
    ]
    results = [
        measure(Case(ours.__name__, form, partial(ours, *data), partial(theirs, *data)), n, 1)
        for form, ours, theirs, *data in races
    ]
    return "\n".join(["Beside rapidstats (target 2x):\n", *map(str, results)])


def main() -> None:
    parser = argparse.ArgumentParser(description="Time every metric beside its peers.")
    parser.add_argument("filter", nargs="?", default="", help="a pattern for 'metric, form'")
    parser.add_argument("--sizes", nargs="+", type=int, default=[100, 10_000, 1_000_000])
    parser.add_argument("--each", action="store_true", help="print every case as it is timed")
    parser.add_argument("--all", action="store_true", help="every form at every size (slow)")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    results = []
    for n in arguments.sizes:
        print(f"Timing {n:,} rows", file=sys.stderr)
        for case in cases(n):
            wanted = re.search(arguments.filter, f"{case.metric}, {case.form}")
            if wanted and (arguments.all or n <= 100_000 or is_its_turn(case)):
                results.append(measure(case, n))
                if arguments.each:
                    print(results[-1], flush=True)
    if results:
        print(summary(results, arguments.sizes), end="\n\n")
    if re.search(arguments.filter, "rapidstats"):
        print(beside_rapidstats())
    elif not results:
        parser.error(f"no case matches {arguments.filter!r}")


if __name__ == "__main__":
    main()
