"""The per-class table of precision, recall and F1."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._averages import class_counts, mean_over_classes
from ._counts import Counts
from ._inputs import Array, as_array, as_count, flat
from ._labels import brief, encode_pair, label_rows
from ._warnings import fill, settle

HEADINGS = "precision", "recall", "f1-score", "support"


def classification_report(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    target_names: ArrayLike | None = None,
    digits: int = 2,
    output_dict: bool = False,
    sample_weight: ArrayLike | None = None,
    zero_division: Any = "warn",
) -> Any:
    """Each class's precision, recall, F1 and support, then their averages, as text or a dict.

    >>> classification_report([0, 0, 1], [0, 1, 1], output_dict=True)["1"]["precision"]
    0.5
    """
    digits = as_count(digits, "digits", 0, 20)
    true, pred, weights = label_rows(y_true, y_pred, sample_weight)
    classes, counts = class_counts(true, pred, labels, weights)

    def scores(counts: Counts) -> Array:
        return fill(np.array([counts.precision, counts.recall, counts.f1]), zero_division)

    def line(values: Array) -> list[float]:
        return [*fill(values, zero_division).tolist(), float(counts.support.sum())]

    each, names = scores(counts), class_names(classes, target_names)
    per_class = list(zip(names, np.vstack([each, counts.support]).T.tolist(), strict=True))
    complete = true.ndim == 1 and (labels is None or {*encode_pair(true, pred)[0]} <= set(classes))
    averages = [("accuracy" if complete else "micro avg", line(scores(counts.pooled())))]
    for average in ("macro", "weighted"):
        averages.append((f"{average} avg", line(mean_over_classes(each, counts.support, average))))
    if true.ndim == 2:
        by_row = scores(class_counts(true, pred, labels, None, by_row=True)[1])
        averages.append(("samples avg", line(np.average(by_row, axis=1, weights=weights))))

    lines = per_class + averages
    gaps = [name for name, values in lines if any(value != value for value in values)]
    cause = f"a class or row is never predicted or never occurs, which affects {brief(gaps)}"
    settle(np.nan if gaps else 0, zero_division, "Part of the report", cause)
    if not output_dict:
        return as_text(per_class, averages, digits, int if weights is None else float)
    report: dict[str, Any] = {name: dict(zip(HEADINGS, row, strict=True)) for name, row in lines}
    if len(report) < len(lines):
        raise ValueError("two lines of the report have one name; pass distinct target_names")
    return report | {"accuracy": report["accuracy"]["recall"]} if complete else report


def class_names(classes: Any, target_names: ArrayLike | None) -> list[str]:
    if target_names is None:
        return [str(label) for label in classes]
    names = flat(as_array(target_names, "target_names"), "target_names").tolist()
    if len(names) != len(classes):
        raise ValueError(
            f"target_names has {len(names)} names but there are {len(classes)} classes; "
            "pass one name per class, and list the classes in labels if some never occur"
        )
    return [str(name) for name in names]


def as_text(per_class: list[Any], averages: list[Any], digits: int, kind: type) -> str:
    width = max(digits, *(len(name) for name, _ in per_class + averages))

    def row(name: str, cells: Any) -> str:
        return f"{name:>{width}} " + "".join(f" {cell:>9}" for cell in cells) + "\n"

    def block(lines: list[Any], lone: str | None) -> str:
        text = ""
        for name, (*scores, support) in lines:
            cells = [f"{score:.{digits}f}" for score in scores]
            text += row(name, [*(["", "", cells[2]] if name == lone else cells), kind(support)])
        return text

    return "\n".join([row("", HEADINGS), block(per_class, None), block(averages, "accuracy")])
