import numpy as np

from metricslib.practice import Right, cases, exercise, question


def to_labels(p: np.ndarray, threshold: float) -> np.ndarray:
    return (p >= threshold).astype(int)


ITEMS = [
    question(
        "the two winners",
        "MAE prefers Sharp and RMSE prefers Steady. Which app should the restaurant buy?",
        {
            "Sharp, since it is closer on nine orders of the ten": (
                "That settles it only if the tenth order does no special harm, and the errors "
                "alone cannot tell you that."
            ),
            "Steady, since RMSE is the more advanced metric": (
                "RMSE is no more correct than MAE. It takes a different view of large misses, "
                "which may or may not be the restaurant's view."
            ),
            Right("It depends on what a big miss costs the restaurant"): (
                "If every minute of error annoys equally, MAE describes the harm. If one very "
                "late dinner loses a customer for good, RMSE comes closer."
            ),
            "Neither yet: with enough orders, the two metrics will come to agree": (
                "More orders would make both numbers more certain. But if Sharp goes on missing "
                "badly one time in ten, they will go on disagreeing."
            ),
        },
    ),
    exercise(
        to_labels,
        cases=[
            ([0.2, 0.9], 0.5),
            ([0.1, 0.3, 0.6], 0.2),
            ([0.1, 0.4, 0.5, 0.8], 0.5),
            *((p, p[0]) for _, p in cases.scored()),
        ],
        hints=[
            "Comparing an array with a number gives an array of `True` and `False`.",
            "`True` and `False` count as 1 and 0, and `.astype(int)` makes them look it.",
        ],
        explanation="A label is a comparison. With a threshold of your own, you are no longer "
        "tied to the 0.5 that `predict` uses.",
        mistakes={
            "Nearly. A probability exactly at the threshold counts as positive: use `>=`.": (
                lambda p, threshold: p > threshold
            ),
            "You compared with 0.5. Use the `threshold` that is passed in.": (
                lambda p, threshold: p >= 0.5
            ),
            "The labels are the wrong way round. High probabilities get the label 1.": (
                lambda p, threshold: p < threshold
            ),
            "Rounding always cuts at 0.5. Compare with the `threshold` that is passed in.": (
                lambda p, threshold: np.round(p)
            ),
            "That keeps only the high probabilities. Return a label for every one: the comparison "
            "itself is nearly the answer.": lambda p, threshold: p[p >= threshold],
            "Your code stopped with an error. Did you use `if`? It takes one value, and `p` is a "
            "whole array. Comparing `p` with the threshold tests every value at once.": (
                lambda p, threshold: 1 if p >= threshold else 0
            ),
        },
    ),
    question(
        "what a label forgets",
        "A colleague sends you a file with only the output of `predict`. Which of these can you "
        "work out from it?",
        {
            "Which tumour the model finds most suspicious": (
                "All the tumours labelled 1 look alike in this file. To rank them you need scores "
                "or probabilities."
            ),
            Right("How many tumours the model calls malignant"): (
                "Count the 1s. Labels are enough for counting decisions, and for nothing finer."
            ),
            "How many it would call malignant at a threshold of 0.2": (
                "A label of 0 may have come from 0.01 or from 0.49, and the file does not say "
                "which. So save the probabilities: labels can always be made from them."
            ),
        },
    ),
]
