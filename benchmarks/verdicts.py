"""How often the report names a winner among equal models, and how often it finds a real one.

    uv run python -m benchmarks.verdicts [--trials N] [--case NAME ...]

The textbook's test is the paired t on each row's or question's loss, with Bonferroni's rule.
"""

import argparse
import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from scipy.stats import ttest_1samp

from benchmarks.timing import markdown_table
from metricslib.report import report

Rng = np.random.Generator
Evaluation = tuple[Any, Any, dict[str, Any]]  # The truth, a row for each model, and options.


def _edge(models: int, gain: float) -> Any:
    return gain * (np.arange(models) == 0)[:, None]


def binary(rng: Rng, gain: float, models: int, rows: int = 400, slices: int = 0) -> Evaluation:
    y, shared = rng.random(rows) < 0.3, rng.normal(size=rows)
    noise = (shared + rng.normal(size=(models, rows))) / 2**0.5
    edge, options = _edge(models, gain), {}
    if slices:
        options["by"] = np.arange(rows) % slices
        edge = -3 * edge * (options["by"] == 0)
    return y, 1 / (1 + np.exp(-(1.5 * noise + (2.2 + edge) * (y - 0.5) - 0.85))), options


def regression(rng: Rng, gain: float, models: int, outlier: float = 0) -> Evaluation:
    y = rng.normal(0, 3, 200)
    predicted = y + (1 - _edge(models, gain) / 3) * rng.normal(size=(models, len(y)))
    return np.r_[y[0] + outlier, y[1:]], predicted, {}


def grades(rng: Rng, gain: float, models: int, rows: int = 20) -> Evaluation:
    marks = rng.normal(3.4, 0.7, rows) + rng.normal(_edge(models, gain), 0.64, (models, rows))
    return None, marks.round().clip(1, 5), {"metric": "mean"}


def classes(rng: Rng, gain: float, models: int, rows: int = 500) -> Evaluation:
    y, wrong = (
        rng.integers(5, size=rows),
        rng.random((models, rows)) < 0.3 - _edge(models, gain) / 7,
    )
    return y, (y + wrong * rng.integers(1, 5, wrong.shape)) % 5, {"task": "multiclass"}


def prompts(rng: Rng, gain: float, models: int, questions: int = 80) -> Evaluation:
    group = np.arange(questions).repeat(8)
    ease = rng.normal(0.5, 1.5, questions) + rng.normal(size=(models, questions))
    rates = 1 / (1 + np.exp(-(ease + _edge(models, gain))))
    return None, rng.random((models, len(group))) < rates[:, group], {"group": group}


CASES: dict[str, Callable[[Rng, float], Evaluation]] = {
    **{f"binary, {k} models": partial(binary, models=k) for k in (2, 10)},
    "binary, 2 models, 60 rows": partial(binary, models=2, rows=60),
    **{f"regression, {k} models": partial(regression, models=k) for k in (2, 10)},
    **{f"an outlier, {k} models": partial(regression, models=k, outlier=5000) for k in (2, 4)},
    **{f"20 grades, {k} models": partial(grades, models=k) for k in (2, 5)},
    **{f"5 classes, {k} models": partial(classes, models=k) for k in (2, 10)},
    **{f"80 questions × 8, {k} prompts": partial(prompts, models=k) for k in (2, 10)},
    "15 questions × 8, 5 prompts": partial(prompts, models=5, questions=15),
    "binary, 2 models, 10 slices": partial(binary, models=2, rows=1500, slices=10),
}


def textbook(task: str, y: Any, models: Any, group: Any) -> float:
    """Whether the first model is found to beat another. AUC has no loss for each row."""
    if task == "binary":
        return np.nan
    loss = -1.0 * models if y is None else (models - y) ** 2
    loss = np.sign(loss) if task == "multiclass" else loss
    loss = loss if group is None else np.array([np.bincount(group, each) for each in loss])
    t, p = ttest_1samp(loss[0] - loss[1:], 0, axis=1)
    return float(((t < 0) & (p * math.comb(len(loss), 2) < 0.05)).any())


def outcomes(case: str, gain: float, seed: int) -> list[float]:
    y, models, options = CASES[case](np.random.default_rng(seed), gain)
    found = report(y, dict(enumerate(models)), as_is=True, **options).to_dict()
    gaps = found["differences"]
    sliced = any(one["warning"] and "slices" in one["lesson"] for one in found["findings"])
    return [
        any(gap["better"] for gap in gaps),
        any(gap["better"] == "0" for gap in gaps if gap["metric"] == found["metric"]),
        textbook(found["task"], y, models, options.get("group")),
        sliced,
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=1000)
    parser.add_argument("--case", nargs="+", choices=CASES, default=list(CASES))
    args = parser.parse_args()
    lines = []
    for case in args.case:
        equal, unequal = (
            np.mean([outcomes(case, gain, seed) for seed in range(trials)], axis=0)
            for gain, trials in ((0, args.trials), (0.6, args.trials // 4))
        )
        shares = [equal[0], unequal[1], unequal[2]]
        sliced = f"{equal[3]:.1%} / {unequal[3]:.0%}" * ("slices" in case)
        lines.append([case, *(f"{share:.1%}".replace("nan%", "") for share in shares), sliced])
    head = ["Case", "False winner", "Real winner found", "By paired t", "Slices: false / real"]
    print(markdown_table(head, lines))


if __name__ == "__main__":
    main()
