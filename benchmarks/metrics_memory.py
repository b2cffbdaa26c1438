"""Run each metric on ten million rows under a cap on the address space (Linux).

uv run python -m benchmarks.metrics_memory [--rows N] [--cap GIB]
"""

import argparse
import resource
import time
import tracemalloc
from collections.abc import Iterator
from typing import Any

import numpy as np

import metricslib as ml

from .timing import duration, markdown_table

Group = tuple[str, str, tuple[Any, Any], dict[str, Any]]


def groups(n: int) -> Iterator[Group]:
    rng = np.random.default_rng(0)
    y, p = rng.integers(2, size=n), rng.random(n)
    errors = "mean_squared_error mean_absolute_error huber_loss mean_pinball_loss r2_score"
    yield errors, "floats", (y + p, p), {}
    yield "accuracy_score confusion_matrix f1_score", "two classes", (y, (p > 0.5).astype(int)), {}
    curves = "roc_curve precision_recall_curve roc_auc_score average_precision_score best_threshold"
    losses = "log_loss brier_score_loss calibration_curve hinge_loss logistic_loss"
    yield f"{curves} {losses}", "distinct scores", (y, p), {}
    yield "best_threshold", "distinct scores, for MCC", (y, p), {"metric": ml.matthews_corrcoef}
    tables = "confusion_matrix classification_report matthews_corrcoef cohen_kappa_score"
    yield (
        f"{tables} quadratic_weighted_kappa",
        "1,000 classes",
        tuple(rng.integers(1000, size=(2, n))),
        {},
    )
    yield tables, "20 words", tuple(rng.choice([f"tag{i}" for i in range(20)], (2, n))), {}


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the metrics' memory on many rows.")
    parser.add_argument("--rows", type=int, default=10_000_000)
    parser.add_argument("--cap", type=float, default=2, help="in GiB, the inputs included")
    arguments = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_AS, (int(arguments.cap * 2**30),) * 2)
    rows = []
    for names, form, data, options in groups(arguments.rows):
        for name in names.split():
            start = time.perf_counter()
            getattr(ml, name)(*data, **options)
            seconds = time.perf_counter() - start
            tracemalloc.start()
            getattr(ml, name)(*data, **options)
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            rows.append([name, form, duration(seconds), f"{peak / 2**20:,.0f}"])
    print(markdown_table(["Metric", "Input", "Time", "Peak beyond the inputs, MiB"], rows))
    resident = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"\nWith a cap of {arguments.cap:g} GiB, the process peaked at {resident:,.0f} MiB.")


if __name__ == "__main__":
    main()
