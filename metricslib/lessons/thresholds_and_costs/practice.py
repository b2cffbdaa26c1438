import numpy as np

import metricslib as ml
from metricslib.practice import Right, cases, exercise, prediction, question


def average_precision(y: np.ndarray, s: np.ndarray) -> float:
    precision, recall, _ = ml.precision_recall_curve(y, s)
    widths = recall[:-1] - recall[1:]
    heights = precision[:-1]
    return np.sum(widths * heights)


def total_cost(
    y: np.ndarray, p: np.ndarray, threshold: float, cost_fp: float, cost_fn: float
) -> float:
    blocked = p >= threshold
    false_alarms = np.sum(blocked & (y == 0))
    misses = np.sum(~blocked & (y == 1))
    return cost_fp * false_alarms + cost_fn * misses


def should_block(p: np.ndarray, amounts: np.ndarray, cost_fp: float) -> np.ndarray:
    return p >= cost_fp / (cost_fp + amounts)


def _strips(y: np.ndarray, s: np.ndarray, share_of_left: float) -> float:
    precision, recall, _ = ml.precision_recall_curve(y, s)
    heights = share_of_left * precision[1:] + (1 - share_of_left) * precision[:-1]
    return np.sum(-np.diff(recall) * heights)


def _unsliced(y: np.ndarray, s: np.ndarray) -> float:
    precision, recall, _ = ml.precision_recall_curve(y, s)
    return np.sum(-np.diff(recall) * precision)


def _payments(seed: int) -> tuple[np.ndarray, np.ndarray, float]:
    rng = np.random.default_rng(seed)
    return rng.beta(1, 3, 12).round(3), rng.lognormal(3.3, 1.3, 12).round(2) + 1, 5 + 3 * seed


ITEMS = [
    prediction(
        "rare positives",
        "The model and its scores stay as they are, but fraud falls from 1 payment in 2 to 1 in "
        "1,000. What happens to AUC and to average precision?",
        {
            Right("AUC holds and average precision falls"): (
                "TPR and FPR are each a share of one class, so they do not notice the mix. "
                "Precision sets true alarms against false ones, and now there are far more false."
            ),
            "Both fall, because rare things are harder to find": (
                "A random fraud outscores a random genuine payment just as often as before, and "
                "that is all that AUC asks."
            ),
            "Both hold, because it is still the same model": (
                "The same FPR now applies to 999 genuine payments for each fraud, so most alarms "
                "are false. Precision describes the model and the population together."
            ),
            "AUC rises and average precision holds": (
                "More easy negatives can raise *accuracy*. The new negatives score like the old "
                "ones, so the share of pairs won is the same."
            ),
        },
    ),
    exercise(
        total_cost,
        cases=[
            ([0, 1], [0.6, 0.8], 0.5, 10, 90),
            ([0, 1, 1], [0.1, 0.2, 0.5], 0.5, 10, 90),
            *((y, p, p[0], 2 + i, 30 - i) for i, (y, p) in enumerate(cases.scored())),
        ],
        hints=[
            "`p >= threshold` tells you which payments are blocked.",
            "A false alarm is blocked and has `y == 0`. A miss is not blocked and has `y == 1`. "
            "Count each, and multiply by its own cost.",
        ],
        explanation="Right decisions are free, so the bill has two terms.",
        mistakes={
            "The costs are swapped. `cost_fp` is paid for a genuine payment that is blocked.": (
                lambda y, p, t, cost_fp, cost_fn: total_cost(y, p, t, cost_fn, cost_fp)
            ),
            "A probability exactly at the threshold is blocked: use `>=`.": (
                lambda y, p, t, *costs: total_cost(y, p, np.nextafter(t, 1), *costs)
            ),
            "That is the cost per payment. This exercise asks for the total.": (
                lambda y, *rest: total_cost(y, *rest) / len(y)
            ),
            "You compared with 0.5. Use the `threshold` that is passed in.": (
                lambda y, p, t, *costs: total_cost(y, p, 0.5, *costs)
            ),
            "You charged for every blocked payment. To block a fraud is right, and free.": (
                lambda y, p, t, cost_fp, cost_fn: (
                    total_cost(y, p, t, 0, cost_fn) + cost_fp * np.sum(p >= t)
                )
            ),
        },
    ),
    prediction(
        "dearer false alarms",
        "Customers start to leave when their cards are blocked, and the cost of a false alarm "
        "rises from £10 to £30. A miss still costs £90. Where does the best threshold go?",
        {
            "Down, to 0.03": (
                "A lower threshold blocks more payments, and so makes more of the mistake that "
                "has just become dearer."
            ),
            Right("Up, to 0.25"): (
                "30 / (30 + 90). Dearer alarms mean that we want more evidence before raising one."
            ),
            "Up, to 0.33": (
                "The right direction, but 30 / 90 is the *odds* at which to block. As a "
                "probability, odds of 1 to 3 are 1 in 4."
            ),
            "Nowhere: the model has not changed": (
                "The model says how likely fraud is. What to do about that depends on the costs."
            ),
        },
    ),
    exercise(
        should_block,
        cases=[
            ([0.05, 0.3], [1000, 5], 10),
            ([0.55, 0.4], [10, 10], 10),
            *map(_payments, range(5)),
        ],
        hints=[
            "For one payment, what is the expected cost of letting it pass? And of blocking it?",
            "The amount plays the part of the cost of a miss, so each payment has a threshold of "
            "its own.",
        ],
        explanation="The argument was about one payment at a time, so nothing stops the costs from "
        "changing between them. A 5% risk on £1,000 is worth a call, and a 30% risk on £5 is not.",
        mistakes={
            "Nearly. Blocking costs `cost_fp` only when the payment is genuine, so its expected "
            "cost is `(1 - p) * cost_fp`.": lambda p, amounts, cost_fp: p * amounts >= cost_fp,
            "The wrong cost is on top of the fraction: a larger amount should *lower* the "
            "threshold.": lambda p, amounts, cost_fp: p >= amounts / (cost_fp + amounts),
            "You used one threshold for all the payments. Each has its own cost of a miss.": (
                lambda p, amounts, cost_fp: p >= cost_fp / (cost_fp + np.mean(amounts))
            ),
            "These are the payments to let pass. Block where blocking is the cheaper choice.": (
                lambda p, amounts, cost_fp: p < cost_fp / (cost_fp + amounts)
            ),
            "Those are the right thresholds. Now compare each payment's `p` with its own.": (
                lambda p, amounts, cost_fp: cost_fp / (cost_fp + amounts)
            ),
            "A miss no longer costs £90. It costs that payment's amount.": (
                lambda p, amounts, cost_fp: p >= cost_fp / (cost_fp + 90)
            ),
            "0.1 was the threshold for £10 against £90. Work one out for each amount.": (
                lambda p, amounts, cost_fp: p >= 0.1
            ),
        },
    ),
    question(
        "lowering the threshold",
        "Precision is 0.5. We lower the threshold a little, so that exactly one more payment is "
        "blocked, and it is a fraud. What happens?",
        {
            "Recall rises and precision falls": (
                "That is the long-run trend, because low scores are mostly genuine payments. But "
                "this step adds a true alarm and no false one."
            ),
            "Recall rises and precision stays at 0.5": (
                "FPR would stay where it was, since it counts only negatives. Precision has TP "
                "in it, and TP has just changed."
            ),
            Right("Recall rises and so does precision"): (
                "One more alarm, and a true one: 1 of 2 becomes 2 of 3, say. Precision can go "
                "either way as the threshold falls."
            ),
        },
        further=True,
    ),
    exercise(
        average_precision,
        bug=lambda y, s: _strips(y, s, 0.5),
        cases=[([0, 0, 0, 1], [0.3, 0.3, 0.3, 0.3]), *cases.scored()],
        hints=[
            "In the case shown, all the scores are equal, so the model knows nothing. Which "
            "precision can it really reach, and which one does `heights` mix in?",
            "A strip's height is the precision at its high-recall end, with no averaging. The "
            "arrays run from high recall to low.",
        ],
        explanation="Each gain in recall is weighted by the precision at the threshold that made "
        "the gain. Averaging in the neighbouring point draws a straight line that no threshold "
        "reaches.",
        mistakes={
            "You took each strip's height from its low-recall end, before the new frauds were "
            "caught. The arrays run from high recall to low, so it is the other end.": (
                lambda y, s: _strips(y, s, 1)
            ),
            "That is the plain mean of the precisions. Weight each by the recall that it adds.": (
                lambda y, s: np.mean(ml.precision_recall_curve(y, s)[0][:-1])
            ),
            "`precision` is one longer than `widths`, since it ends with the added point. Leave "
            "that point out.": _unsliced,
        },
        further=True,
    ),
    question(
        "reporting the saving",
        "You try every threshold on the test rows, and the cheapest costs £1.10 a payment. What "
        "should you expect it to cost next month, on payments of the same kind?",
        {
            "The same, £1.10": (
                "The model never trained on the test rows, but the threshold did. It is one more "
                "fitted number."
            ),
            "Somewhat less than £1.10": (
                "A lucky month could cost less. But this figure was picked for being the lowest, "
                "so the luck has been on its side already."
            ),
            Right("Somewhat more than £1.10"): (
                "The winner was partly just suited to those rows, and that luck will not repeat. "
                "Choose on validation rows, and measure on others."
            ),
        },
        further=True,
    ),
]
