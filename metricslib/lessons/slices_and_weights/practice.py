import numpy as np

from metricslib.locale import tr
from metricslib.practice import Right, exercise, prediction, question


def overall_recall(recalls: np.ndarray, rows: np.ndarray, positives: np.ndarray) -> float:
    return np.sum(positives * recalls) / np.sum(positives)


def tipping_share(score_to_beat: float, hard: float, easy: float) -> float:
    return (easy - score_to_beat) / (easy - hard)


def mix_weights(slices: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    has = np.bincount(slices) / len(slices)
    return (wanted / has)[slices]


def _judge_weights(weights: np.ndarray, slices: np.ndarray, wanted: np.ndarray) -> str | None:
    if weights.min() <= 0:
        return "Every weight must be above 0."
    for g, share in enumerate(wanted):
        own = weights[slices == g]
        if not np.isclose(has := own.sum() / weights.sum(), share):
            return tr(
                "Slice {g} has {has:.1%} of the total weight, and should have {share:.1%}.",
                g=g,
                has=has,
                share=share,
            )
        if not np.allclose(own / own[0], 1):
            return tr(
                "The rows of slice {g} have different weights, and should have the same.", g=g
            )
    return None


def _counted(slices: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    rng = np.random.default_rng(slices)
    positives = 10 * rng.integers(1, 9, slices)
    return rng.integers(1, 10, slices) / 10, positives * rng.integers(2, 9, slices), positives


def _sliced(count: int) -> tuple[np.ndarray, np.ndarray]:
    rng = np.random.default_rng(count)
    wanted = (1 + rng.multinomial(20 - count, np.full(count, 1 / count))) / 20
    return rng.permutation(np.arange(count).repeat(1 + rng.permutation(count))), wanted


ITEMS = [
    exercise(
        overall_recall,
        bug=lambda recalls, rows, positives: np.mean(recalls),
        cases=[([1, 0.5], [10, 30], [8, 2]), *map(_counted, range(3, 7))],
        hints=[
            "In the case shown, how many positives does each slice catch? How many is that in "
            "all, and out of how many?",
            "A slice's true positives are its recall times its positives. One of the three "
            "arguments is not needed.",
        ],
        explanation="Recall is a mean over the positives, so they are its weights. For precision "
        "the weights would be each slice's alarms.",
        mistakes={
            "Weighting by rows is right for accuracy. Recall never looks at the negatives, so they "
            "should give a slice no weight.": (
                lambda recalls, rows, positives: np.average(recalls, weights=rows)
            ),
            "The true positives are right. Divide them by all the positives, not all the rows.": (
                lambda recalls, rows, positives: np.sum(recalls * positives) / np.sum(rows)
            ),
            "This weights each slice by its *share* of positives. Use their number.": (
                lambda recalls, rows, positives: np.average(recalls, weights=positives / rows)
            ),
            "A weighted mean divides by the sum of the weights, not by the number of slices.": (
                lambda recalls, rows, positives: np.mean(recalls * positives)
            ),
        },
    ),
    prediction(
        "twenty branches",
        "A model's true recall is 0.60 at every one of a firm's twenty branches. Each branch "
        "measures it on 30 positives. About what will the worst branch report?",
        {
            "0.60, like the others": (
                "That is its true recall. What it measures, on 30 cases, is typically 0.09 away."
            ),
            "0.55": (
                "A branch picked at random does that badly about three times in ten. We are "
                "picking the lowest of twenty."
            ),
            Right("0.43"): (
                "One branch is seldom so unlucky, but among twenty there is usually one that is. "
                "Next month it will probably be another."
            ),
            "0.20": (
                "Luck has limits. Catching only 6 of 30 would be good evidence of a real fault, "
                "even as the worst of twenty."
            ),
        },
    ),
    prediction(
        "a balanced test set",
        "On all our test flights, recall is 0.60 and precision is 0.32. We throw away punctual "
        "flights at random, until they are as few as the late ones. What do we measure now?",
        {
            Right("The same recall, and nearly twice the precision"): (
                "Every late flight is still there, caught or missed as before. But seven in ten "
                "of the false alarms have gone."
            ),
            "The same of both, since the rows went at random": (
                "They went at random from one class only. Precision sets true alarms against "
                "false ones, and only the false ones were thinned."
            ),
            "A higher recall, and the same precision": (
                "Recall is a share of the late flights, and we have not touched those."
            ),
            "More of both, since balanced classes are easier": (
                "The model makes the same prediction for each flight as before. Ask which of TP, "
                "FP and FN can have changed."
            ),
        },
    ),
    exercise(
        mix_weights,
        cases=[([0, 0, 0, 1], [0.5, 0.5]), ([1, 0, 1], [0.9, 0.1]), *map(_sliced, range(3, 6))],
        judge=_judge_weights,
        hints=[
            "`np.bincount(slices)` counts each slice's rows. A slice that has half the share it "
            "should needs a weight of 2.",
            "Work out one weight for each slice. Then `weights[slices]` gives each row its own.",
        ],
        explanation="Pass these as `sample_weight`, and any metric is measured on the wanted mix. "
        "A large weight is a warning: a few rows are speaking for many.",
        mistakes={
            "This gives every row its slice's whole share, so a slice with many rows gets too "
            "much. Divide the share among the slice's rows.": lambda slices, wanted: wanted[slices],
            "The fraction is upside down. A slice with too few rows needs a *larger* weight.": (
                lambda slices, wanted: (np.bincount(slices) / len(slices) / wanted)[slices]
            ),
            "That is one weight for each slice. Return one for each row.": (
                lambda slices, wanted: wanted / (np.bincount(slices) / len(slices))
            ),
        },
    ),
    prediction(
        "better in both",
        "The new model is more accurate on noisy calls, and more accurate on quiet calls. There "
        "are no other calls. Can its overall accuracy this month be below the old model's last "
        "month?",
        {
            "No: a mean of higher numbers is higher": (
                "That holds if the two means have the same weights. These come from two months, "
                "and each month has its own mix."
            ),
            Right("Yes, if more of its calls were noisy"): (
                "Its 0.60 on noisy calls is far below the old model's 0.90 on quiet ones, so "
                "enough noisy calls will sink it."
            ),
            "Yes, but only by luck, on a small test set": (
                "It can happen with millions of calls, and exactly these four accuracies."
            ),
        },
        further=True,
    ),
    exercise(
        tipping_share,
        cases=[(0.8, 0.5, 0.9), (0.82, 0.6, 0.95), (0.4, 0.3, 0.8), (0.9, 0.2, 0.99)],
        hints=[
            "If a share `s` of the rows are hard, the model scores `s * hard + (1 - s) * easy`.",
            "It starts at `easy`, and falls in a straight line to `hard`. What part of that fall "
            "brings it down to the score to beat?",
        ],
        explanation="For our two models that is 37%. The further apart the slices' scores are, the "
        "smaller the change of mix that can hide a real gain.",
        mistakes={
            "That is the share of *easy* rows. Return the share of hard ones.": (
                lambda score, hard, easy: (score - hard) / (easy - hard)
            ),
            "This takes every hard row to be wrong. Each one costs only `easy - hard`.": (
                lambda score, hard, easy: (easy - score) / easy
            ),
            "The sign is wrong: a share cannot be below 0.": (
                lambda score, hard, easy: (easy - score) / (hard - easy)
            ),
            "That is the number of hard rows for each easy one. Return their share.": (
                lambda score, hard, easy: (easy - score) / (score - hard)
            ),
        },
        further=True,
    ),
    prediction(
        "two base rates",
        "A model has the same recall and the same false positive rate in two groups. Positives "
        "are 40% of group A and 60% of group B. How does its precision compare?",
        {
            "It is the same, since the model treats both alike": (
                "It treats a positive alike in both groups, and a negative too. But precision "
                "also depends on how many there are of each."
            ),
            "It is lower in B, where there is more to miss": (
                "Misses do not enter precision. It sets true alarms against false ones."
            ),
            Right("It is higher in B"): (
                "B has more positives to raise true alarms, and fewer negatives to raise false "
                "ones."
            ),
        },
        further=True,
    ),
    question(
        "the same test in two clinics",
        "A disease is five times as common at one clinic as at another. An auditor finds that a "
        "test's recall and precision are both 0.8 at each clinic. Where is a healthy patient "
        "more likely to get a false alarm?",
        {
            "Where the disease is rare": (
                "That clinic has few true alarms, so to keep its precision at 0.8 it must have "
                "few false ones, spread over many healthy patients."
            ),
            Right("Where the disease is common"): (
                "Both clinics have one false alarm for every four true ones. This one has five "
                "times the true alarms for its size, and fewer healthy patients to bear the rest."
            ),
            "At neither: the auditor has shown that they are equal": (
                "The auditor has shown that an alarm means the same at both. With different base "
                "rates, that forces the false positive rates apart."
            ),
            "We cannot tell without the clinics' sizes": (
                "Size cancels out of a rate. The base rate, recall and precision fix it."
            ),
        },
        further=True,
    ),
]
