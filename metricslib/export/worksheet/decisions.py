"""The problems for lessons 7 to 11."""

from typing import Any

import numpy as np

import metricslib as ml
from metricslib.export.worksheet.problem import (
    Part,
    Problem,
    each,
    number,
    result,
    row,
    table,
)


def multilabel_f1() -> Problem:
    tags = np.array(["sea", "sky", "dog"])
    y = np.array([[1, 1, 0], [1, 0, 0], [0, 1, 1], [1, 1, 0]])
    y_pred = np.array([[1, 1, 0], [1, 1, 0], [0, 1, 0], [1, 1, 0]])
    true, given = ([", ".join(tags[marks == 1]) for marks in matrix] for matrix in (y, y_pred))
    by_tag = dict(zip(tags, np.ravel(ml.f1_score(y, y_pred, average=None)), strict=True))
    macro, micro, samples = (
        result(ml.f1_score(y, y_pred, average=average)) for average in ("macro", "micro", "samples")
    )
    by_photo = map(ml.f1_score, y, y_pred)
    return Problem(
        "Multilabel F1",
        r"A model tags four photographs. Use $\text{F1} = 2TP / (2TP + FP + FN)$."
        + table({"True tags": true, "Model's tags": given}),
        [
            Part("Find each tag's F1, and macro-F1.", f"{each(by_tag)}. Macro-F1 is {macro}."),
            Part(
                "Find micro-F1 and samples-F1. Why is macro-F1 the lowest of the three?",
                f"Pooling the counts gives {micro}. The photographs score {row(by_photo)}, with "
                f"mean {samples}. Macro-F1 gives the rare, missed tag as much say as the others.",
            ),
        ],
    )


def weighted_kappa() -> Problem:
    y = np.array([1, 1, 2, 2, 3, 3])
    models = {"A": np.array([1, 2, 1, 2, 3, 3]), "B": np.array([1, 3, 2, 2, 1, 3])}
    accuracy = {name: ml.accuracy_score(y, p) for name, p in models.items()}
    observed = {name: ml.squared_error(y, p).sum() for name, p in models.items()}
    kappa = {name: ml.quadratic_weighted_kappa(y, p) for name, p in models.items()}
    by_chance = observed["A"] / (1 - kappa["A"])
    return Problem(
        "Quadratic weighted kappa",
        "Two models grade six essays. A mistake weighs the square of its distance."
        + table({"True grade": y} | {f"Model {name}": p for name, p in models.items()}),
        [
            Part(
                r"Find each model's accuracy, and the total weight of its mistakes, $\sum wO$.",
                f"Accuracy: {each(accuracy)}. Total weight: {each(observed)}.",
            ),
            Part(
                r"Both give each grade twice. Find the weight $\sum wE$ that chance would bring, "
                r"and each $\kappa = 1 - \sum wO / \sum wE$.",
                f"Each cell of $E$ is 2 × 2 / 6, so chance brings {result(by_chance)}. "
                f"Kappa: {each(kappa)}.",
            ),
        ],
    )


def thresholds_and_costs() -> Problem:
    y, p = np.array([1, 0, 1, 0, 1, 0]), np.array([0.9, 0.7, 0.6, 0.4, 0.3, 0.1])
    cost_fp, cost_fn = 1, 4
    best = ml.best_threshold(y, p, cost_fp=cost_fp, cost_fn=cost_fn)
    precisions = (ml.precision_score(y, p >= t) for t in p[y == 1])
    return Problem(
        "Thresholds and costs",
        f"A false alarm costs £{cost_fp} and a missed fraud £{cost_fn}. Fraud is 1."
        + table({"Truth": y, "Probability": p}),
        [
            Part(
                "Find the precision as each fraud is reached, and so the average precision.",
                f"The precisions are {row(precisions)}, and their mean is "
                f"{result(ml.average_precision_score(y, p))}.",
            ),
            Part(
                "Which of the six thresholds costs least here, and how much in all? Which "
                "threshold is best in the long run, if the probabilities are calibrated?",
                f"{result(best.threshold)}, which costs £{result(best.value * len(y))}. In the "
                f"long run, {cost_fp} / ({cost_fp} + {cost_fn}) = "
                f"{result(cost_fp / (cost_fp + cost_fn))}.",
            ),
        ],
    )


def calibration() -> Problem:
    y, p = [0, 0, 1, 0, 0, 1, 0, 1, 1, 0], np.repeat([0.2, 0.9], 5)
    rained, said = ml.calibration_curve(y, p, n_bins=2)
    repaired = np.repeat(rained, 5)
    return Problem(
        "Calibration",
        "A forecaster gives the chance of rain on ten days. Rain is 1."
        + table({"Forecast": p, "Rain": y}),
        [
            Part(
                "For each of the two forecasts, on what share of its days did it rain?",
                "; ".join(
                    f"{result(r)} after {number(s)}" for r, s in zip(rained, said, strict=True)
                )
                + ". The high forecast is too sure.",
            ),
            Part(
                "Find the Brier score, the mean of $(y - p)^2$. Find it again with each forecast "
                "replaced by its share. Does AUC change?",
                f"It falls from {result(ml.brier_score_loss(y, p))} to "
                f"{result(ml.brier_score_loss(y, repaired))}. The order is the same, so AUC is "
                f"{number(ml.roc_auc_score(y, p))} before and "
                f"{number(ml.roc_auc_score(y, repaired))} after.",
            ),
        ],
    )


def real_gain() -> Problem:
    y = np.ones(8, int)
    a, b = np.array([1, 1, 1, 0, 1, 1, 0, 1]), np.array([1, 0, 1, 1, 1, 0, 0, 1])
    resamples = np.array([[1, 2, 2, 3, 5, 6, 7, 8], [1, 3, 4, 4, 5, 6, 7, 7]])

    def lead(rows: Any) -> float:
        return ml.accuracy_score(y[rows], a[rows]) - ml.accuracy_score(y[rows], b[rows])

    return Problem(
        "Is the gain real?",
        "Two models are tested on the same eight cases. A tick is a right answer."
        + table({"Model A": np.where(a, "✓", "✗"), "Model B": np.where(b, "✓", "✗")}),
        [
            Part(
                "By how much does A lead in accuracy? Which cases decide it?",
                f"By {result(lead(slice(None)))}. The models differ only on cases "
                f"**{row(np.flatnonzero(a != b) + 1)}**.",
            ),
            Part(
                f"One bootstrap resample draws cases {row(resamples[0])}, and another "
                f"{row(resamples[1])}. Find A's lead in each. What do you conclude?",
                f"{result(lead(resamples[0] - 1))} and {result(lead(resamples[1] - 1))}. The "
                "lead changes sign with the luck of the draw: eight cases cannot show a gain.",
            ),
        ],
    )


PROBLEMS = (multilabel_f1, weighted_kappa, thresholds_and_costs, calibration, real_gain)
