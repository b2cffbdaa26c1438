from typing import Any

import numpy as np
from numpy.typing import ArrayLike

import metricslib as ml
from metricslib.locale import tr
from metricslib.practice import Right, cases, exercise, prediction, question


def weighted_f1(y: np.ndarray, y_pred: np.ndarray) -> float:
    tp = np.sum((y == 1) & (y_pred == 1), axis=0)
    each_f1 = 2 * tp / (2 * tp + np.sum(y != y_pred, axis=0))
    support = y.sum(axis=0)
    return np.sum(support * each_f1) / np.sum(support)


def good_when_pooled(y: np.ndarray) -> np.ndarray:
    two_rarest = np.argsort(y.sum(axis=0))[:2]
    y_pred = y.copy()
    y_pred[:, two_rarest] = 0
    return y_pred


def macro_f1(y: np.ndarray, y_pred: np.ndarray) -> float:
    tp = np.sum(y * y_pred, axis=0)
    precision = tp / y_pred.sum(axis=0)
    recall = tp / y.sum(axis=0)
    return np.mean(2 * precision * recall / (precision + recall))


def exam_f1(results: list[str], forecasts: list[str]) -> float:
    y = [[int(mark) for mark in student.ljust(4, "0")] for student in results]
    y_pred = [[int(mark) for mark in student.ljust(4, "0")] for student in forecasts]
    return ml.f1_score(y, y_pred, average="micro")


def _f1(y: ArrayLike, y_pred: ArrayLike, average: str | None) -> Any:
    return ml.f1_score(y, y_pred, average=average, zero_division=0)


def _f1_of_means(y: np.ndarray, y_pred: np.ndarray) -> float:
    means = [score(y, y_pred, average="macro") for score in (ml.precision_score, ml.recall_score)]
    return ml.harmonic_mean(means)


def _marks(students: list[str], pad: str = "") -> list[list[int]]:
    return [[int(mark) for mark in (student + 4 * pad)[:4]] for student in students]


def _in_one_line(students: list[str]) -> list[int]:
    return [int(mark) for mark in "".join(students)]


def _judge_pooled(y_pred: np.ndarray, y: np.ndarray) -> str | None:
    if not np.isin(y_pred, (0, 1)).all():
        return "Predictions are 0 or 1, and your table holds something else."
    micro, macro = _f1(y, y_pred, "micro"), _f1(y, y_pred, "macro")
    if micro < 0.8 - 1e-9:
        return tr(
            "Micro-F1 is {micro:.3f}, and it must be at least 0.8. Most of the 1s are in the "
            "common columns, so get those right, and add few false positives anywhere.",
            micro=micro,
        )
    if macro > 0.5 + 1e-9:
        return tr(
            "Micro-F1 is high enough, but macro-F1 is {macro:.3f} and must be at most 0.5. "
            "Which columns can you give up at little cost to micro?",
            macro=macro,
        )
    return None


def _tagged() -> list[tuple]:
    """Every row has a true label and every column a TP, so that no average is 0/0."""
    rng = np.random.default_rng(7)
    made: list[tuple] = [([[1, 1], [1, 0], [1, 0]], [[1, 1], [0, 1], [1, 1]])]
    for size in cases.SIZES:
        y = rng.random((size, 3)) < (0.7, 0.4, 0.15)
        y[:, 0] |= ~y.any(axis=1)
        y_pred = y ^ (rng.random(y.shape) < 0.3)
        y[0] = y_pred[0] = True
        made.append((y.astype(int), y_pred.astype(int)))
    return made


def _two_common_two_rare() -> list[tuple]:
    rng = np.random.default_rng(7)
    made: list[tuple] = [([[1, 1, 0, 0], [1, 1, 1, 0], [1, 1, 0, 1]],)]
    for size in cases.SIZES:
        supports = rng.permutation([size - 1, 2 * size // 3, 1 + size // 10, 1])
        made.append((rng.permuted(np.arange(size)[:, None] < supports, axis=0).astype(int),))
    return made


_BY_ROW = "You took an F1 for each row. A label is a column, so sum with `axis=0`."
_POOLED = "This is micro-F1: you pooled all the cells. Take an F1 for each column, with `axis=0`."

ITEMS = [
    prediction(
        "one mended cell",
        "We give model A the cuckoo that it missed in clip 2, and change nothing else. Which "
        "average rises the most?",
        {
            "Samples, because clip 2 becomes perfect": (
                "Clip 2 goes from 0.8 to 1, and it is one row of five, so samples gains only 0.04."
            ),
            "Micro, because it counts every single cell": (
                "It counts this cell among all the others: 20/22 becomes 22/23, a gain of 0.05."
            ),
            Right("Macro, because a whole column is mended"): (
                "The cuckoo's F1 goes from 0 to 1, and it is one column of four, so macro gains "
                "0.25."
            ),
            "All rise equally, because it is the same one cell": (
                "The cell is the same, but it belongs to groups of different sizes, and it counts "
                "for most in the group with the fewest positives."
            ),
        },
    ),
    exercise(
        weighted_f1,
        cases=_tagged(),
        hints=[
            "Start with an F1 for each column, as `f1(y, y_pred, axis=0)` gave above.",
            "The supports are `y.sum(axis=0)`. Multiply each F1 by its support and add up.",
            "Divide by the total of the supports, so that perfect predictions score 1.",
        ],
        explanation="Weighting by support hands the average back to the common labels. It is "
        "usually close to micro, and it is no way to look after a rare label.",
        mistakes={
            "This is macro-F1, in which every column counts the same. Weight each by its "
            "support.": lambda y, y_pred: _f1(y, y_pred, "macro"),
            _POOLED: lambda y, y_pred: _f1(y, y_pred, "micro"),
            _BY_ROW: lambda y, y_pred: _f1(y.T, y_pred.T, "weighted"),
            "You weighted by the 1s in `y_pred`. Support counts the 1s in the truth, so that "
            "a model cannot choose its own weights.": lambda y, y_pred: _f1(y_pred, y, "weighted"),
            "That is the weighted sum. Divide it by the total of the supports.": (
                lambda y, y_pred: _f1(y, y_pred, None) @ y.sum(axis=0)
            ),
            "You divided by the number of rows. A row can have several labels, so the supports add "
            "up to something else. Divide by their total.": (
                lambda y, y_pred: _f1(y, y_pred, None) @ y.mean(axis=0)
            ),
            "You divided by the number of labels. Divide by the total of the supports.": (
                lambda y, y_pred: np.mean(_f1(y, y_pred, None) * y.sum(axis=0))
            ),
        },
    ),
    prediction(
        "a deaf spot",
        "With four birds, macro-F1 and micro-F1 both start near 0.9. Now the model never finds "
        "the cuckoo, which sings in 2% of the clips. Where do the two end up?",
        {
            Right("Macro near 0.7, and micro still near 0.9"): (
                "One of macro's four terms falls to 0, which takes away a quarter. Micro loses a "
                "few dozen true positives out of thousands."
            ),
            "Micro near 0.7, and macro still near 0.9": (
                "It is the other way round. Micro pools the cells, and few of them are cuckoos."
            ),
            "Both still near 0.9, as so few clips are affected": (
                "That holds for micro. Macro gives each bird a quarter of the weight, however "
                "seldom it sings."
            ),
            "Macro at 0, and micro still near 0.9": (
                "One zero would sink a harmonic mean, but macro is the ordinary mean of the "
                "labels' F1 scores, and three of them are untouched."
            ),
        },
    ),
    exercise(
        good_when_pooled,
        cases=_two_common_two_rare(),
        judge=_judge_pooled,
        hints=[
            "If two columns have an F1 of 1 and two have an F1 of 0, what is macro-F1?",
            "Start from `y.copy()`, and never predict the two rare labels.",
            "`np.argsort(y.sum(axis=0))` lists the columns from the rarest to the commonest.",
        ],
        explanation="A model can fail on half of the labels and keep a fine micro-F1. When micro "
        "is well above macro, look at the rare labels.",
    ),
    exercise(
        macro_f1,
        bug=_f1_of_means,
        cases=_tagged(),
        hints=[
            "Macro-F1 needs an F1 for each label. At which line does the code stop having one "
            "number per label?",
            "Keep `precision` and `recall` as arrays, and take the mean last of all.",
        ],
        explanation="F1 comes first and the mean last. The other order lets one label's good "
        "precision make up for another's bad one, so it is never lower and often higher.",
        mistakes={
            _POOLED: lambda y, y_pred: _f1(y, y_pred, "micro"),
            _BY_ROW: lambda y, y_pred: _f1(y, y_pred, "samples"),
            "These are the labels' own F1 scores. One step is left: take their mean.": (
                lambda y, y_pred: _f1(y, y_pred, None)
            ),
        },
    ),
    question(
        "a photo app",
        "An app suggests tags for each photograph. People judge it one photograph at a time, and "
        "a photograph with one tag matters as much as one with ten. Which average fits?",
        {
            "Micro": "Micro counts tags, so the photograph with ten has about ten times the say.",
            Right("Samples"): (
                "Each photograph is a row, and samples gives every row the same weight. Remember "
                "to say what a photograph with no tags scores."
            ),
            "Macro": (
                "Macro gives every *tag* the same weight, which suits someone who searches by "
                "tag. These people look at photographs."
            ),
            "Weighted": (
                "Weighted averages over the tags, by how common each is. It never looks at a "
                "photograph's list as a whole."
            ),
        },
    ),
    question(
        "two figures in a paper",
        "A model gives each photograph exactly one of ten species. Its paper reports an accuracy "
        "of 0.83 and a micro-F1 of 0.83. What does the second figure add?",
        {
            "That the rare species are found as well as the common ones": (
                "Micro is ruled by the common species. It is macro-F1 that would say something "
                "about the rare ones."
            ),
            "That the ten species are about equally common": (
                "The two figures would agree however unequal the species were."
            ),
            "That each species has about equal precision and recall": (
                "Pooled precision and recall are equal, but one species can be named far too "
                "often and another far too seldom."
            ),
            Right("Nothing, since the two could not have differed"): (
                "Each wrong photograph is one FP and one FN, so pooled precision, recall and F1 "
                "all equal accuracy."
            ),
        },
        further=True,
    ),
    exercise(
        exam_f1,
        bug=lambda results, forecasts: _f1(_marks(results), _marks(forecasts), "micro"),
        cases=[
            (["10", "1"], ["11", "1"]),
            (["010", "00", "011", "0"], ["011", "00", "011", "1"]),
            (["1101", "1", "01"], ["1001", "0", "11"]),
            (["0", "110", "1011", "00", "11"], ["1", "100", "1011", "00", "01"]),
        ],
        hints=[
            "Look at the lengths of the rows of `y`. What shape does `f1_score` need?",
            "Pad every row of both tables to four marks, with the value that adds only TNs.",
            '`"01".ljust(4, "0")` is `"0100"`.',
        ],
        explanation="`f1_score` needs a table. A 0 in both the truth and the prediction is a TN, "
        "which F1 does not count, so this padding leaves the score as it should be.",
        mistakes={
            "You padded with 1, so every exam not sat became a true positive. Pad with 0.": (
                lambda y, y_pred: _f1(_marks(y, "1"), _marks(y_pred, "1"), "micro")
            ),
            'This is accuracy. On one long list, `average="micro"` counts both 0 and 1 as classes. '
            "Joining the rows is fine, but then ask for plain binary F1.": (
                lambda y, y_pred: ml.accuracy_score(_in_one_line(y), _in_one_line(y_pred))
            ),
        },
        further=True,
    ),
]
