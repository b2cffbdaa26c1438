import numpy as np

import metricslib as ml
from metricslib.practice import Right, cases, exercise, prediction, question


def average_speed(speeds: np.ndarray) -> float:
    hours = np.sum(1 / speeds)
    return len(speeds) / hours


def f1(y: np.ndarray, y_pred: np.ndarray) -> float:
    first = ml.precision_score(y, y_pred)
    second = ml.recall_score(y, y_pred)
    return 2 * first * second / (first + second)


def precision_needed(recall: float, target: float) -> float:
    return 1 / (2 / target - 1 / recall)


def baseline_f1(prevalence: float) -> float:
    precision, recall = prevalence, 1
    return 2 * precision * recall / (precision + recall)


ITEMS = [
    prediction(
        "hurrying back",
        "You have walked the 1 km out at 2 km/h. How fast must you come back to average 4 km/h "
        "over the whole trip?",
        {
            "At 6 km/h": (
                "The ordinary mean of 2 and 6 is 4. But the trip takes 30 + 10 minutes, and 2 km "
                "in 40 minutes is 3 km/h."
            ),
            "At 8 km/h": (
                "Half the target on the way out and twice on the way back sounds fair. But the "
                "trip takes 37.5 minutes, which is 3.2 km/h."
            ),
            "At about 20 km/h": "Even that takes 3 minutes, and 2 km in 33 minutes is 3.6 km/h.",
            Right("No speed will do"): (
                "At 4 km/h the whole 2 km takes half an hour, and you have used that up on the "
                "way out."
            ),
        },
    ),
    exercise(
        average_speed,
        cases=[
            ([2.0, 6.0],),
            ([1.0, 2.0, 4.0],),
            ([5.0, 3.0, 5.0, 12.0],),
            ([0.5, 40.0, 7.5, 3.0, 90.0],),
            (np.arange(1.0, 13.0),),
        ],
        hints=[
            "Let each leg be 1 km. How many hours does each take, and how many kilometres are "
            "there in all?",
            "The legs take `1 / speeds` hours. Divide the total distance by the total time.",
        ],
        explanation="Total distance over total time is the harmonic mean of the speeds. The "
        "length of a leg cancels out, so we never needed to know it.",
        mistakes={
            "This is the arithmetic mean, which would be right if the legs took equal times. Here "
            "the slow legs take longer.": np.mean,
            "This is the mean number of hours per kilometre. Flip it back to get a speed.": (
                lambda speeds: np.mean(1 / speeds)
            ),
            "You divided 1 km by the time for all the legs. The distance is 1 km for each.": (
                lambda speeds: 1 / np.sum(1 / speeds)
            ),
            "The 2 on top is right only for two legs. Use the number of speeds.": (
                lambda speeds: 2 / np.sum(1 / speeds)
            ),
            "You used only the first two speeds. There may be any number of legs.": (
                lambda speeds: ml.harmonic_mean(speeds[:2])
            ),
            "2ab / (a + b) is a short cut for two numbers. For more, add up the reciprocals.": (
                lambda speeds: 2 * speeds.prod() / speeds.sum()
            ),
            "The product over the sum does not carry over from two numbers to many, even with n in "
            "place of the 2. Add up the reciprocals.": (
                lambda speeds: len(speeds) * speeds.prod() / speeds.sum()
            ),
        },
    ),
    question(
        "another walk",
        "The next day you walk for one *hour* at 2 km/h, and then for one hour at 5 km/h. What is "
        "your average speed?",
        {
            "2.86 km/h, the harmonic mean, as for any two speeds": (
                "That needs equal distances. Today the legs are 2 km and 5 km long, and it is "
                "the times that are equal."
            ),
            Right("3.5 km/h, the arithmetic mean"): (
                "You cover 7 km in 2 hours. Each speed lasts equally long, so each has an equal "
                "say."
            ),
            "4.14 km/h, since the fast leg covers more ground": (
                "That weights each speed by its distance. A speed counts for as long as it "
                "lasts, and each lasts an hour."
            ),
        },
    ),
    exercise(
        f1,
        bug=lambda y, y_pred: ml.harmonic_mean(
            [ml.precision_score(y, y_pred), ml.accuracy_score(y, y_pred)]
        ),
        cases=[([1, 1, 0, 0, 0], [1, 0, 0, 0, 0]), *cases.labelled()],
        hints=[
            "The last line is a sound harmonic mean. Of which two numbers?",
            "F1 pools two fractions that have TP alone on top. Does accuracy?",
        ],
        explanation="F1 is the harmonic mean of precision and *recall*. Accuracy lets the true "
        "negatives in: with it, the entry that flags one fraud in twenty would score 0.99.",
        mistakes={
            "You replaced precision and kept accuracy. It is accuracy that does not belong.": (
                lambda y, y_pred: ml.harmonic_mean(
                    [ml.recall_score(y, y_pred), ml.accuracy_score(y, y_pred)]
                )
            ),
            "Those are the right two numbers, but this is their arithmetic mean.": (
                lambda y, y_pred: (ml.precision_score(y, y_pred) + ml.recall_score(y, y_pred)) / 2
            ),
            "This is half of F1. The 2 on top belongs there, one for each leg of the trip.": (
                lambda y, y_pred: ml.f1_score(y, y_pred) / 2
            ),
            "Specificity has TN on top. Precision's partner is the other fraction with TP.": (
                lambda y, y_pred: ml.harmonic_mean(
                    [ml.precision_score(y, y_pred), ml.specificity_score(y, y_pred)]
                )
            ),
        },
    ),
    prediction(
        "the next improvement",
        "A detector has precision 0.9 and recall 0.3, so its F1 is 0.45. You can add 0.1 to one "
        "of the two. Which raises F1 more?",
        {
            Right("Recall, by far"): (
                "F1 goes to 0.55, against 0.46 for precision. Like the slow leg of the walk, the "
                "weaker number has the larger say."
            ),
            "Precision, which would be perfect": (
                "That is hurrying on the leg that is already fast. F1 goes only to 0.46."
            ),
            "Neither: F1 treats the two alike": (
                "Swapping the two leaves F1 alone, but that does not make equal gains worth the "
                "same. That is true only of the arithmetic mean."
            ),
        },
    ),
    prediction(
        "a larger test set",
        "The bank adds 99,000 genuine payments to the test set, and the sensible entry rightly "
        "leaves every one alone. What happens to its F1 of 0.48?",
        {
            "It rises nearly to 1, with so many more right answers": (
                "Accuracy does. But those right answers are all true negatives. Look for TN in "
                "the formula."
            ),
            Right("It stays exactly where it was"): (
                "F1 is made of TP, FP and FN, and none of them has changed."
            ),
            "It falls, because fraud is now much rarer": (
                "It would if some of the new payments were flagged, as in practice some would "
                "be. Here none is, so precision holds."
            ),
        },
    ),
    prediction(
        "raising beta",
        "The cautious model has precision 0.90 and recall 0.45, the eager one the reverse, and "
        "the even one 0.70 for both. Which has the best F-score when β is 2?",
        {
            "The cautious one, since false alarms now weigh more": (
                "β² multiplies FN, the misses. The cautious model misses the most, and it falls "
                "to 0.50."
            ),
            "The even one, since a harmonic mean always favours balance": (
                "It does when the weights are equal. Now recall has four times the weight, and "
                "the even model's 0.70 is overtaken."
            ),
            Right("The eager one, since misses now weigh more"): (
                "A miss weighs as much as four false alarms, and the eager model has only two "
                "misses. It scores 0.75."
            ),
        },
        further=True,
    ),
    exercise(
        baseline_f1,
        cases=[(0.25,), (0.02,), (0.5,), (0.98,), (1.0,)],
        hints=[
            "If everything is flagged, what share of the positives is found? What share of the "
            "flags is right?",
            "Recall is 1 and precision is the prevalence. Take their harmonic mean.",
        ],
        explanation="With equal classes, flagging everything earns an F1 of 0.67, which sounds "
        "respectable. Print this baseline beside any F1 that you report.",
        mistakes={
            "That is the model's precision, and its accuracy too. F1 also takes in its recall.": (
                lambda prevalence: prevalence
            ),
            "Precision and recall are right, but this is their arithmetic mean.": (
                lambda prevalence: (prevalence + 1) / 2
            ),
            "This is half of F1. The formula is 2PR / (P + R).": (
                lambda prevalence: prevalence / (prevalence + 1)
            ),
            "You took precision to be the share of negatives. A flag is right when it falls on a "
            "positive.": lambda prevalence: ml.harmonic_mean([1 - prevalence, 1]),
            "This is 2P / 1 + P. Put brackets round the denominator.": (
                lambda prevalence: 3 * prevalence
            ),
        },
        further=True,
    ),
    exercise(
        precision_needed,
        cases=[(0.5, 0.6), (0.9, 0.6), (0.7, 0.7), (0.3, 0.45), (1.0, 0.2), (0.62, 0.75)],
        hints=[
            "Work with reciprocals: 1/F1 is the ordinary mean of 1/P and 1/R.",
            "So 1/P + 1/R = 2/F1. Take 1/R to the other side, and flip.",
        ],
        explanation="Try a recall of 0.3 and a target of 0.5: it asks for a precision of 1.5, "
        "which no model has. With poor recall, no precision can save F1.",
        mistakes={
            "This makes the *arithmetic* mean reach the target. Do the same with reciprocals.": (
                lambda recall, target: 2 * target - recall
            ),
            "This is 1/P. Flip it back.": lambda recall, target: 2 / target - 1 / recall,
            "This is the harmonic mean of the recall and the target. The target *is* the mean, and "
            "one of the two numbers in it is unknown.": (
                lambda recall, target: ml.harmonic_mean([recall, target])
            ),
            "The sign is reversed. From 1/P + 1/R = 2/F1, subtract 1/R from both sides.": (
                lambda recall, target: 1 / (1 / recall - 2 / target)
            ),
            "The two numbers have changed places. In 1/P + 1/R = 2/F1, the 2 goes with the "
            "target.": lambda recall, target: 1 / (2 / recall - 1 / target),
        },
        further=True,
    ),
]
