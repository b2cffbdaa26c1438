import numpy as np

import metricslib as ml
from metricslib.locale import tr
from metricslib.practice import Right, cases, exercise, prediction, question


def false_positive_rate(y: np.ndarray, y_pred: np.ndarray) -> float:
    false_positives = np.sum((y == 0) & (y_pred == 1))
    return false_positives / np.sum(y == 0)


def pair_auc(y: np.ndarray, s: np.ndarray) -> float:
    points = []
    for positive in s[y == 1]:
        for negative in s[y == 0]:
            points.append(1 if positive > negative else 0.5 if positive == negative else 0)
    return sum(points) / len(points)


def timid(s: np.ndarray) -> np.ndarray:
    between_0_and_1 = (s - s.min()) / (s.max() - s.min())
    return 0.4 * between_0_and_1


def model_auc(y: np.ndarray, probabilities: np.ndarray) -> float:
    return ml.roc_auc_score(y, probabilities[:, 1])


def _pairs(y: np.ndarray, s: np.ndarray) -> np.ndarray:
    return s[y == 1][:, None] - s[y == 0]


def _judge_timid(new: np.ndarray, s: np.ndarray) -> str | None:
    if new.max() >= 0.5:
        return tr("A score of {score:g} would be flagged. All must be below 0.5.", score=new.max())
    if new.min() < 0:
        return tr(
            "A score of {score:g} is below 0. Shift the scores as well as shrinking them.",
            score=new.min(),
        )
    before, after = np.sign(s[:, None] - s), np.sign(new[:, None] - new)
    if (before * after < 0).any():
        return "Two scores changed places, so a win could become a loss. Keep the order."
    if (before != after).any():
        return (
            "The ties are not the ones there were, so AUC could change. Clipping and rounding "
            "turn wins into ties: different scores must stay different, and equal ones equal."
        )
    return None


_SCORED: list[tuple] = [([0, 1], [0.2, 0.4]), ([0, 1, 1], [0.3, 0.3, 0.8]), *cases.scored()]

ITEMS = [
    exercise(
        false_positive_rate,
        bug=lambda y, y_pred: np.sum((y == 0) & (y_pred == 0)) / np.sum(y == 0),
        cases=[([0, 0, 0, 1], [0, 0, 1, 1]), *cases.labelled()],
        hints=[
            "Take the case shown. Of the three healthy patients, how many were flagged?",
            "In *false positive*, the second word is the prediction. What does the code ask of "
            "`y_pred`?",
        ],
        explanation="A false positive is a negative that was *predicted positive*. Counting the "
        "negatives predicted negative gives specificity, which is 1 − FPR.",
        mistakes={
            "You divided by everyone flagged, TP + FP, which gives 1 − precision. FPR divides by "
            "all the negatives, FP + TN.": lambda y, y_pred: np.mean(y[y_pred == 1] == 0),
            "You divided by all the patients. FPR is a share of the negatives alone.": (
                lambda y, y_pred: np.mean((y == 0) & (y_pred == 1))
            ),
            "This is the share of positives that were missed, 1 − TPR. FPR looks only at the "
            "negatives.": lambda y, y_pred: np.mean(y_pred[y == 1] == 0),
            "You counted the false *negatives*. A false positive has `y` 0 and `y_pred` 1.": (
                lambda y, y_pred: np.sum((y == 1) & (y_pred == 0)) / np.sum(y == 0)
            ),
        },
    ),
    prediction(
        "lowering the threshold",
        "We lower the threshold a little, and it passes exactly one patient, who is healthy. "
        "How does the point (FPR, TPR) move?",
        {
            "Down, because the test has just got worse": (
                "TPR counts only ill patients, and every one who was flagged still is. Lowering "
                "the threshold never takes a flag away, so neither rate can fall."
            ),
            Right("Straight to the right"): (
                "There is one more false positive and no new true positive, so FPR rises by 1/10 "
                "and TPR stays where it was."
            ),
            "Straight up": "Up is TPR, which rises when the threshold passes an *ill* patient.",
            "Up and to the right": (
                "A slanted step needs both rates to rise at once, so an ill and a healthy patient "
                "with the same score. One patient changes only one rate."
            ),
        },
    ),
    exercise(
        pair_auc,
        cases=_SCORED,
        hints=[
            "`s[y == 1]` holds the positives' scores and `s[y == 0]` the negatives'. Two nested "
            "loops visit every pair.",
            "A pair earns 1 if the positive is higher, 0.5 if they are equal, and otherwise 0.",
            "Divide the points by the number of pairs: positives times negatives.",
        ],
        explanation="AUC is the mean of the points over all pairs. The library reaches the same "
        "number by sorting, because a million rows make far too many pairs to visit.",
        mistakes={
            "You counted ties as wins. A model that gave everyone the same score would then be "
            "perfect. A tie earns a half.": lambda y, s: np.mean(_pairs(y, s) >= 0),
            "You counted ties as losses. A tie earns a half.": (
                lambda y, s: np.mean(_pairs(y, s) > 0)
            ),
            "This is 1 − AUC. A pair is won when the *positive* has the higher score.": (
                lambda y, s: ml.roc_auc_score(y, -s)
            ),
            "That is the total of the points. Divide it by the number of pairs.": (
                lambda y, s: ml.roc_auc_score(y, s) * _pairs(y, s).size
            ),
            "You divided by the number of patients. Divide by the number of pairs: positives times "
            "negatives.": lambda y, s: ml.roc_auc_score(y, s) * _pairs(y, s).size / len(y),
            "There are 100 pairs only with ten of each class. Count them: positives times "
            "negatives.": lambda y, s: ml.roc_auc_score(y, s) * _pairs(y, s).size / 100,
        },
    ),
    prediction(
        "the worst AUC",
        "To find the worst possible AUC, we slide the positives far *below* the negatives. What "
        "do you expect?",
        {
            "AUC stops at 0.5, since nothing is worse than guessing": (
                "Guessing wins half the pairs. Scores that put the negatives on top win fewer "
                "than half, so they do worse than guessing."
            ),
            "AUC climbs back towards 1, since the classes are separated again": (
                "They are separated, but the wrong way round, and a pair counts only when the "
                "*positive* is higher."
            ),
            Right("AUC falls towards 0"): (
                "Nearly every pair is lost. 0.5 is chance; the worst is 0."
            ),
            "AUC falls towards −1": (
                "AUC is a share of pairs, so it cannot be negative. A rescaled version, Gini, "
                "does reach −1."
            ),
        },
    ),
    question(
        "reading an AUC",
        "A model for a rare disease has an AUC of 0.90. Which statement follows from that?",
        {
            Right(
                "Given one ill and one healthy patient at random, it ranks them rightly nine times "
                "in ten"
            ): (
                "That is the share of pairs won, with any tie settled by a coin. It is all that "
                "the number promises."
            ),
            "Nine in ten of the patients it flags are ill": (
                "That is precision, which depends on the threshold and on how rare the disease "
                "is. With a rare disease, most flagged patients can be healthy at AUC 0.90."
            ),
            "It gives nine in ten patients the right label": (
                "That is accuracy, which needs a threshold. AUC has none."
            ),
            "At any false positive rate, it finds more ill patients than a model with an AUC of "
            "0.80": (
                "Only if its curve is higher everywhere. Curves can cross, and the one with less "
                "area may be the higher where you work."
            ),
        },
    ),
    exercise(
        timid,
        cases=[
            ([0.2, 0.9],),
            ([0.1, 0.6, 0.8],),
            ([-2.0, 1.0, 3.0],),
            ([4.0, -1.0, 4.0, 12.0, -7.5],),
            ([-600.0, 0.0, 2.0, 5.0],),
            *((s,) for _, s in cases.scored()),
        ],
        judge=_judge_timid,
        hints=[
            "AUC stays the same as long as the order does. Adding a number keeps the order, and "
            "so does multiplying by a positive one.",
            "First bring the scores into the range 0 to 1, using `s.min()` and `s.max()`. Then "
            "shrink that range.",
        ],
        explanation="The order is untouched, so AUC is too, yet at a threshold of 0.5 this model "
        "finds nobody. A good AUC says that a good threshold may exist, not that yours is it.",
        further=True,
    ),
    exercise(
        model_auc,
        bug=lambda y, probabilities: ml.roc_auc_score(y, probabilities.argmax(axis=1)),
        cases=[(y, np.column_stack([np.subtract(1, p), p])) for y, p in _SCORED],
        hints=[
            "In the case shown, the ill patient has the higher probability of being ill. What is "
            "left of that difference after `argmax`?",
            "`argmax` does what `predict` does. AUC needs one of the two columns as it is.",
        ],
        explanation="`argmax` turns probabilities into labels, as `predict` does, and the ranking "
        "within each label is lost. AUC needs the positive class's column.",
        mistakes={
            "This is 1 − AUC. Column 0 is the probability of the *negative* class.": (
                lambda y, probabilities: ml.roc_auc_score(y, probabilities[:, 0])
            ),
            "`max` is how sure the model is of either class, so a sure negative ranks as high as a "
            "sure positive. Use the positive class's column.": (
                lambda y, probabilities: ml.roc_auc_score(y, probabilities.max(axis=1))
            ),
            "Comparing with 0.5 still makes hard labels. Pass the probabilities as they are.": (
                lambda y, probabilities: ml.roc_auc_score(y, probabilities[:, 1] >= 0.5)
            ),
        },
        further=True,
    ),
]
