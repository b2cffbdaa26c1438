"""Check that the tests can fail: put a wrong formula into a copy of the library, and run them.

    uv run python -m tools.mutate [FILTER]

It exits with 1 if a wrong formula passes the tests, or if its pattern is no longer in the source.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
TESTS_FAILED = 1  # pytest's other exit codes mean that the tests did not run.


class Mutation(NamedTuple):
    mistake: str
    module: str
    right: str
    wrong: str


HUBER = "capped * (size - capped / 2)"
ROC_HEIGHTS = "tp[..., 1:] + tp[..., :-1]"
MUTATIONS = [
    Mutation(
        "RMSE without the square",
        "regression",
        "mean_squared_error(y_true, y_pred) ** 0.5",
        "abs(float(np.subtract(*_numbers(y_true, y_pred), dtype=float).mean())) ** 0.5",
    ),
    Mutation(
        "Huber with its branches swapped",
        "regression",
        HUBER,
        "np.where(size <= delta, delta * (size - delta / 2), size**2 / 2)",
    ),
    Mutation(
        "Huber's linear part as δ·|r| − 1/δ",
        "regression",
        HUBER,
        "np.where(size <= delta, size**2 / 2, delta * size - 1 / delta)",
    ),
    Mutation(
        "recall computed as accuracy",
        "_formulas",
        "ratio(c.tp, c.tp + c.fn)",
        "ratio(c.tp + c.tn, sum(c))",
    ),
    Mutation(
        "the matrix as [[TP, FP], [FN, TN]]", "_counts", "[tn, fp], [fn, tp]", "[tp, fp], [fn, tn]"
    ),
    Mutation(
        "F1 as the harmonic mean of precision and accuracy",
        "_formulas",
        "ratio(hits, hits + beta**2 * c.fn + c.fp)",
        "ratio(1 + beta**2, ratio(1, precision(c)) + beta**2 * ratio(sum(c), c.tp + c.tn))",
    ),
    Mutation(
        "FPR as negatives predicted negative",
        "ranking",
        "ratio(fp, fp[-1])",
        "ratio(fp[-1] - fp, fp[-1])",
    ),
    Mutation("AUC never below 0.5", "ranking", "settle(auc,", "settle(np.maximum(auc, 1 - auc),"),
    Mutation(
        "AUC from predicted labels",
        "ranking",
        "marks.ravel(), scores.ravel()",
        "marks.ravel(), scores.ravel() >= 0.5",
    ),
    Mutation(
        "0-1 losses as 1 for a match",
        "losses",
        "(~matches(y_true, y_pred))",
        "matches(y_true, y_pred)",
    ),
    Mutation("0-1 loss as the share of matches", "losses", "wrong = ~matches", "wrong = matches"),
    Mutation("margins from labels 0 and 1", "losses", "2 * positive.view(np.int8) - 1", "positive"),
    Mutation(
        "rows of different length flattened",
        "_inputs",
        'raise ValueError(f"{name} {_RAGGED}") from None',
        "array = np.concatenate(values)",
    ),
    Mutation(
        "QWK without the unused grades",
        "agreement",
        "grade - classes[0] for",
        "classes.index(grade) for",
    ),
    Mutation(
        "QWK with words in alphabetical order",
        "agreement",
        "scale is None and isinstance(classes[0], str)",
        "(scale := classes if isinstance(classes[0], str) else scale) is False",
    ),
    Mutation(
        "> for ≥ in the sweep",
        "_counts",
        "return ranked, tp, predicted - tp",
        "return ranked, np.r_[0, tp[:-1]], np.r_[0, (predicted - tp)[:-1]]",
    ),
    Mutation(
        "> for ≥ with a metric of your own",
        "thresholds",
        "scores >= threshold",
        "scores > threshold",
    ),
    Mutation("ties counted as wins", "_formulas", ROC_HEIGHTS, "2 * tp[..., 1:]"),
    Mutation("ties counted as losses", "_formulas", ROC_HEIGHTS, "2 * tp[..., :-1]"),
    Mutation(
        "ties parted by a threshold",
        "_counts",
        "len(predicted) < len(tp)",
        "not (predicted := np.arange(len(tp))).size",
    ),
    Mutation(
        "average precision as a trapezoid",
        "_formulas",
        "(added * precisions)",
        "(added * (precisions + np.r_[1, precisions[:-1]]) / 2)",
    ),
    Mutation(
        "a weighted average taken as a plain one", "_formulas", 'average == "weighted"', "False"
    ),
    Mutation(
        "0/0 dropped from an average", "_formulas", "values.mean(-1)", "np.nanmean(values, -1)"
    ),
    Mutation(
        "calibration bins closed below",
        "probability",
        'p.searchsorted(edges, "right")',
        "p.searchsorted(np.r_[edges[:-1], 2])",
    ),
]


def run_tests(copy: Path) -> tuple[int, str]:
    """Run the copy's metric tests up to the first failure; return the exit code and its name."""
    # These tests show a wrong formula soonest, and need no shrinking by Hypothesis.
    files = sorted(
        (copy / "tests/metrics").glob("test_*.py"),
        key=lambda f: ("sklearn" in f.name, "published" not in f.name, "inputs" in f.name, f.name),
    )
    run = subprocess.run(
        [sys.executable, "-B", "-m", "pytest", "-xq", "--tb=no", "-o", "addopts=", *files],
        cwd=copy,
        env=os.environ | {"PYTHONPATH": str(copy), "COLUMNS": "200"},
        capture_output=True,
        text=True,
    )
    failure = re.search(r"^FAILED \S+?::([\w:]+)", run.stdout, re.MULTILINE)
    return run.returncode, failure[1] if failure else run.stdout + run.stderr


def attempt(mutation: Mutation, copy: Path) -> tuple[bool, str]:
    path = copy / "metricslib" / f"{mutation.module}.py"
    source = path.read_text(encoding="utf-8")
    if source.count(mutation.right) != 1:
        return False, f"STALE: {mutation.right!r} is not in {path.name} exactly once"
    path.write_text(source.replace(mutation.right, mutation.wrong), encoding="utf-8")
    code, detail = run_tests(copy)
    path.write_text(source, encoding="utf-8")
    if code == TESTS_FAILED:
        return True, f"caught by {detail}"
    return False, f"THE TESTS DID NOT RUN\n{detail}" if code else "SURVIVED"


def main() -> int:
    parser = argparse.ArgumentParser(description="Show that the tests catch wrong formulas.")
    parser.add_argument("filter", nargs="?", default="", help="part of a mistake's description")
    wanted = parser.parse_args().filter
    if not (chosen := [mutation for mutation in MUTATIONS if wanted in mutation.mistake]):
        parser.error(f"no mistake matches {wanted!r}")
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder)
        for part in ("metricslib", "tests/metrics", "docs"):
            shutil.copytree(ROOT / part, copy / part, ignore=shutil.ignore_patterns("__pycache__"))
        code, detail = run_tests(copy)
        if code:
            print(f"The tests fail with nothing changed: {detail}")
            return 1
        caught = 0
        for mutation in chosen:
            success, verdict = attempt(mutation, copy)
            caught += success
            print(f"{mutation.mistake}: {verdict}", flush=True)
    print(f"{caught} of {len(chosen)} caught")
    return int(caught < len(chosen))


if __name__ == "__main__":
    sys.exit(main())
