"""The problems for lessons 1 to 6."""

import numpy as np

import metricslib as ml
from metricslib.export.worksheet.problem import Part, Problem, each, lowest, result, row, table


def loss_and_cost() -> Problem:
    x, y, slopes, strength = np.array([1, 2, 3]), np.array([2, 5, 5]), (1, 2), 2
    losses = [ml.squared_error(y, w * x) for w in slopes]
    costs = [ml.mean_squared_error(y, w * x) for w in slopes]
    penalised = [cost + strength * w**2 for cost, w in zip(costs, slopes, strict=True)]
    return Problem(
        "Loss, cost and objective",
        rf"A model predicts $\hat y = wx$. Compare $w = {slopes[0]}$ with $w = {slopes[1]}$."
        + table({"$x$": x, "$y$": y}),
        [
            Part(
                "For each $w$, find the three squared-error losses, and their mean, the cost.",
                " ".join(
                    f"With $w = {w}$ the losses are {row(loss)} and the cost is {result(cost)}."
                    for w, loss, cost in zip(slopes, losses, costs, strict=True)
                ),
            ),
            Part(
                f"Add a penalty of ${strength}w^2$ to each cost. Which $w$ does training choose?",
                f"The totals are {result(penalised[0])} and {result(penalised[1])}, so it "
                f"chooses $w$ = {result(slopes[np.argmin(penalised)])}.",
            ),
        ],
    )


def regression_errors() -> Problem:
    y = np.array([10, 12, 15, 20])
    models = {"A": np.array([12, 10, 17, 18]), "B": np.array([10, 12, 15, 14])}
    mae = {name: ml.mean_absolute_error(y, p) for name, p in models.items()}
    rmse = {name: ml.root_mean_squared_error(y, p) for name, p in models.items()}
    huber = {name: ml.huber_loss(y, p, delta=2) for name, p in models.items()}
    return Problem(
        "Regression errors",
        "Two models predict how many minutes four deliveries will take."
        + table({"Truth": y} | {f"Model {name}": p for name, p in models.items()}),
        [
            Part(
                "Find each model's MAE and RMSE. Which model does each metric prefer?",
                f"MAE: {each(mae)}. RMSE: {each(rmse)}. MAE prefers **{lowest(mae)}** and RMSE "
                f"prefers **{lowest(rmse)}**, as squaring makes a large miss count for more.",
            ),
            Part(
                r"Huber's loss is $r^2/2$ if $|r| \le \delta$, and otherwise "
                r"$\delta(|r| - \delta/2)$. Find each model's mean with $\delta = 2$.",
                f"{each(huber)}. B's losses are {row(ml.huber_error(y, models['B'], delta=2))}.",
            ),
        ],
    )


def confusion_matrix() -> Problem:
    y = [1, 0, 0, 1, 0, 1, 0, 0, 1, 0]
    y_pred = [1, 1, 0, 1, 0, 0, 0, 1, 1, 0]
    (tn, fp), (fn, tp) = ml.confusion_matrix(y, y_pred)
    return Problem(
        "The confusion matrix",
        "A filter judges ten emails. Spam is 1." + table({"Truth": y, "Filter": y_pred}),
        [
            Part(
                "Draw the confusion matrix, with the truth in rows. Name each cell.",
                f"Top row: TN {result(tn)}, FP {result(fp)}. "
                f"Bottom row: FN {result(fn)}, TP {result(tp)}.",
            ),
            Part(
                "Find accuracy, precision and recall. How accurate is flagging nothing?",
                f"Accuracy {tp + tn}/{len(y)} = {result(ml.accuracy_score(y, y_pred))}, "
                f"precision {tp}/{tp + fp} = {result(ml.precision_score(y, y_pred))}, "
                f"recall {tp}/{tp + fn} = {result(ml.recall_score(y, y_pred))}. "
                f"Flagging nothing scores {result(ml.accuracy_score(y, [0] * len(y)))}.",
            ),
        ],
    )


def harmonic_mean() -> Problem:
    up, down, sick, people = 10, 30, 10, 100
    y, everyone = np.arange(people) < sick, np.ones(people, bool)
    precision, recall = ml.precision_score(y, everyone), ml.recall_score(y, everyone)
    return Problem(
        "The harmonic mean and F1",
        "",
        [
            Part(
                f"You cycle up a hill at {up} km/h and back down at {down} km/h. "
                "What is your average speed?",
                f"2 / (1/{up} + 1/{down}) = {result(ml.harmonic_mean([up, down]))} km/h.",
            ),
            Part(
                f"Of {people} people, {sick} are ill, and a test flags all {people}. Find its "
                "precision and recall, their ordinary mean, and F1. Which summary is the fairer?",
                f"Precision {result(precision)}, recall {result(recall)}, ordinary mean "
                f"{result((precision + recall) / 2)}, F1 {result(ml.f1_score(y, everyone))}. "
                "F1, which stays near the lower of the two, does not flatter a useless test.",
            ),
        ],
    )


def roc_auc() -> Problem:
    y, s = np.array([1, 1, 0, 0, 1, 0, 0]), np.array([0.9, 0.7, 0.7, 0.5, 0.4, 0.3, 0.1])
    fpr, tpr, _ = ml.roc_curve(y, s)
    gaps = s[y == 1][:, None] - s[y == 0]
    points = ", ".join(f"({row(point)})" for point in zip(fpr, tpr, strict=True))
    return Problem(
        "ROC curves and AUC",
        "A patient is flagged when the score is at or above the threshold."
        + table({"Truth": np.where(y, "ill", "healthy"), "Score": s}),
        [
            Part(
                "Lower the threshold through the scores, and sketch the ROC curve.",
                f"Its points (FPR, TPR) are **{points}**. The tie makes a diagonal step.",
            ),
            Part(
                "Count the pairs that an ill patient wins or ties. Find AUC and Gini.",
                f"{result(np.sum(gaps > 0))} wins and {result(np.sum(gaps == 0))} tie in "
                f"{gaps.size} pairs. AUC {result(ml.roc_auc_score(y, s))}, "
                f"Gini {result(ml.gini_score(y, s))}.",
            ),
        ],
    )


def classification_losses() -> Problem:
    y, s = np.array([1, 1, -1, -1]), np.array([2, 0.5, -1, 1.5])
    return Problem(
        "Classification losses",
        "A classifier predicts +1 when its score is at least 0."
        + table({"Label $y$": y, "Score $s$": s}),
        [
            Part(
                "Write down each margin $m = ys$, and find the mean 0-1 loss.",
                f"The margins are **{row(y * s)}**. Only a negative one is a mistake, so the "
                f"mean is {result(ml.zero_one_loss(y, np.where(s >= 0, 1, -1)))}.",
            ),
            Part(
                r"Find each hinge loss $\max(0, 1 - m)$ and the mean. Why does example 2 pay?",
                f"The losses are **{row(ml.hinge_losses(y, s))}**, with mean "
                f"{result(ml.hinge_loss(y, s))}. Example 2 is right, but its margin is under 1.",
            ),
        ],
    )


PROBLEMS = (
    loss_and_cost,
    regression_errors,
    confusion_matrix,
    harmonic_mean,
    roc_auc,
    classification_losses,
)
