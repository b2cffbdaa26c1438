from collections.abc import Callable

import numpy as np

import metricslib as ml
from metricslib.locale import tr
from metricslib.practice import Right, cases, exercise, prediction, question


def linear_kappa(observed: np.ndarray) -> float:
    grades = np.arange(len(observed))
    w = np.abs(grades[:, None] - grades)
    expected = np.outer(observed.sum(axis=1), observed.sum(axis=0)) / observed.sum()
    return 1 - np.sum(w * observed) / np.sum(w * expected)


def raise_qwk(y: np.ndarray, y_pred: np.ndarray) -> np.ndarray:
    return np.clip(y_pred, y - 1, y + 1)


def essay_qwk(y: np.ndarray, y_pred: np.ndarray, scale: np.ndarray) -> float:
    return ml.quadratic_weighted_kappa(y, y_pred, labels=scale)


def _chance(observed: np.ndarray) -> np.ndarray:
    return np.outer(observed.sum(axis=1), observed.sum(axis=0)) / observed.sum()


def _kappa_with(
    weigh: Callable[..., np.ndarray] = np.abs, chance: Callable[..., np.ndarray] = _chance
) -> Callable[[np.ndarray], float]:
    """Linear kappa with one of its parts replaced."""

    def kappa(observed: np.ndarray) -> float:
        w = weigh(np.subtract(*np.indices(observed.shape)))
        return 1 - np.sum(w * observed) / np.sum(w * chance(observed))

    return kappa


def _judge_raised(new: np.ndarray, y: np.ndarray, y_pred: np.ndarray) -> str | None:
    if len(strays := new[~np.isin(new, (1, 2, 3, 4))]):
        return tr(
            "{stray:g} is not a grade. Every prediction must be 1, 2, 3 or 4.", stray=strays[0]
        )
    if (right := np.sum(new == y)) != (was_right := np.sum(y_pred == y)):
        return tr(
            "Accuracy changed: the number right went from {was_right} to {right}. A mistake may "
            "become a smaller mistake, but it must stay a mistake.",
            was_right=was_right,
            right=right,
        )
    before, after = (ml.quadratic_weighted_kappa(y, grades) for grades in (y_pred, new))
    if after <= before + 1e-12:
        return tr(
            "Accuracy is the same, but QWK went from {before:.3f} to {after:.3f}, and it must "
            "rise. Bring the distant mistakes nearer to the truth.",
            before=before,
            after=after,
        )
    return None


def _tables() -> list[tuple]:
    rng = np.random.default_rng(8)
    larger = [rng.integers(5, size=(k, k)) + 6 * np.eye(k, dtype=int) for k in (3, 4, 4, 5)]
    return [([[2, 0, 1], [1, 1, 0], [0, 0, 1]],), *((table,) for table in larger)]


def _graded() -> list[tuple]:
    """Mostly good predictions, of which one is three grades off."""
    rng = np.random.default_rng(8)
    made: list[tuple] = [([1, 2, 3, 4], [4, 2, 3, 4]), ([1, 2, 3, 4], [1, 2, 3, 2])]
    for size in cases.SIZES:
        y = rng.permutation(np.resize([1, 2, 3, 4], size))
        y_pred = np.where(rng.random(size) < 0.3, rng.integers(1, 5, size), y)
        far = rng.choice(np.flatnonzero(np.isin(y, (1, 4))))
        y_pred[far] = 5 - y[far]
        made.append((y, y_pred))
    return made


def _essays() -> list[tuple]:
    scale = np.array(["poor", "fair", "good", "fine", "superb"])
    marks = [
        ([0, 1, 3], [1, 0, 3], 4),
        ([0, 1, 4, 4, 0, 1], [1, 0, 4, 1, 0, 4], 5),
        ([0, 2, 3, 3, 4, 2, 0], [2, 2, 3, 4, 3, 0, 0], 5),
        ([0, 1, 2, 3, 4, 2, 2, 1], [0, 2, 2, 4, 3, 1, 2, 1], 5),
    ]
    return [(scale[y], scale[y_pred], scale[:size]) for y, y_pred, size in marks]


ITEMS = [
    question(
        "the lazy model",
        "A lazy model gives every restaurant a 3, the commonest grade, and so gets 8 of the 20 "
        "right. What is its kappa?",
        {
            "0.4, the same as its accuracy": (
                "Kappa gives credit only for right answers beyond those of chance, and these "
                "predictions get 8 right however they are shuffled."
            ),
            "0.2, since it beats guessing one grade in four": (
                "Chance here is not a fair four-sided die. It is the model's own predictions, "
                "shuffled, and those are all 3s."
            ),
            Right("0, since it never looks at a restaurant"): (
                "Shuffling twenty 3s changes nothing, so chance makes the same 12 mistakes: "
                "1 − 12/12 = 0. Any constant prediction scores 0 here."
            ),
            "Below 0, since it is wrong more often than right": (
                "Below 0 means more mistakes than the shuffled predictions make, not more "
                "mistakes than right answers."
            ),
        },
    ),
    prediction(
        "mistakes on the move",
        "Model A keeps its 14 right answers, but each of its six mistakes moves as far from the "
        "truth as the scale allows. Where does its QWK of 0.83 end up?",
        {
            "Near 0.8, since the same restaurants are right": (
                "That holds for accuracy, which stays at 0.70. QWK charges 4 or 9 for each mistake "
                "that used to cost 1."
            ),
            "Near 0.6, since QWK cannot fall below the plain kappa": (
                "It can. Weights raise kappa when the mistakes are near misses, and lower it when "
                "they are distant, as model B shows."
            ),
            "Below 0, since the mistakes could be no worse": (
                "That would be worse than shuffling, and 14 answers are still right."
            ),
            Right("Near 0.2, since each mistake now weighs 4 or 9"): (
                "The six mistakes then weigh 34, not far short of the 43.6 of chance."
            ),
        },
    ),
    exercise(
        linear_kappa,
        cases=_tables(),
        hints=[
            "Number the grades with `np.arange(len(observed))`, and build `w` as above, with "
            "`np.abs` in place of the square.",
            "E is the outer product of the row totals and the column totals, divided by "
            "`observed.sum()`.",
            "Kappa is `1 - np.sum(w * observed) / np.sum(w * expected)`.",
        ],
        explanation="Only the weights differ between the kappas. Linear weights are to quadratic "
        "ones as MAE is to MSE: a distant mistake costs more, but does not take over.",
        mistakes={
            "This is QWK. Linear weights are the distance itself, not its square.": (
                _kappa_with(weigh=np.square)
            ),
            "This is plain kappa, in which every mistake weighs 1. Weigh each by its distance.": (
                _kappa_with(weigh=lambda gap: gap != 0)
            ),
            "This is 0 for every table. Is the `np.abs` missing, so that mistakes on the two sides "
            "cancel? Or did you multiply with `@`, where cell by cell needs `*`?": (
                _kappa_with(weigh=np.positive)
            ),
            "Your E is n times too large. Divide the outer product by `observed.sum()`, so that E "
            "and O hold the same total.": (
                _kappa_with(chance=lambda observed: _chance(observed) * observed.sum())
            ),
            "You divided E by `len(observed)`, the number of grades. n is the number of examples, "
            "`observed.sum()`.": _kappa_with(chance=lambda o: _chance(o) * o.sum() / len(o)),
            "You used the row totals twice. E needs the truth's totals, `axis=1`, and the "
            "predictions' totals, `axis=0`.": (
                _kappa_with(chance=lambda o: np.outer(o.sum(axis=1), o.sum(axis=1)) / o.sum())
            ),
            "That is the share of chance's cost that is left. Kappa is 1 minus it.": (
                lambda observed: 1 - linear_kappa(observed)
            ),
        },
    ),
    exercise(
        raise_qwk,
        cases=_graded(),
        judge=_judge_raised,
        hints=[
            "Accuracy asks only whether a prediction is wrong. What else does QWK ask?",
            "Leave the right answers alone, and move each mistake until it is one grade from the "
            "truth. `np.clip` takes arrays as its limits.",
        ],
        explanation="As many predictions are wrong, but by less. Accuracy cannot see that, "
        "and it is what QWK is for.",
    ),
    prediction(
        "a second town",
        "In a second town, 16 of the 20 restaurants deserve a 3. The model again makes six "
        "mistakes, each of one grade. How does its QWK compare with the first town's 0.83?",
        {
            Right("Much lower, since chance does better there"): (
                "The mistakes still weigh 6, but those of chance weigh only 10 in place of 35.6."
            ),
            "The same, since the mistakes weigh the same": (
                "That settles only the top of the fraction. The bottom depends on how much the "
                "grades vary."
            ),
            "Higher, since a town of 3s is easier to predict": (
                "It is easier for chance too, and QWK measures only the lead over chance."
            ),
        },
    ),
    exercise(
        essay_qwk,
        bug=lambda y, y_pred, scale: ml.quadratic_weighted_kappa(
            y, y_pred, labels=[grade for grade in scale if grade in y or grade in y_pred]
        ),
        cases=_essays(),
        hints=[
            "In the case shown, how many steps apart are *fair* and *fine* on the scale? And in "
            "`labels`?",
            "A grade that nobody got still keeps its neighbours apart.",
        ],
        explanation="Distances are steps along `labels`, so it must be the whole scale, in order, "
        "whichever grades happen to occur.",
        mistakes={
            "Sorting puts the words in alphabetical order. `scale` is already in order.": (
                lambda y, y_pred, scale: essay_qwk(y, y_pred, np.sort(scale))
            ),
            "These are the grades that occur, in alphabetical order, which is what scikit-learn "
            "assumes. Use the whole scale, in its own order.": (
                lambda y, y_pred, scale: essay_qwk(y, y_pred, np.union1d(y, y_pred))
            ),
            "This is plain kappa. QWK needs quadratic weights as well as the scale.": (
                lambda y, y_pred, scale: ml.cohen_kappa_score(y, y_pred)
            ),
        },
        further=True,
    ),
    prediction(
        "the lowest cut point",
        "The regression's estimates huddle nearer to the middle than the true grades do. Where "
        "should the cut between grades 1 and 2 go, for the best QWK?",
        {
            "At 1.5, since the nearest grade has the least squared error": (
                "Rounding does keep the squared error low. But QWK is a ratio, and it also gains "
                "when the predictions spread out."
            ),
            Right("Above 1.5, so that more restaurants are called a 1"): (
                "Few estimates get as low as 1.5, even for filthy kitchens. Moving the cut towards "
                "the middle brings the grade back into use."
            ),
            "Below 1.5, since an extreme grade risks the largest weights": (
                "Playing safe bunches the predictions, and then they do little better than their "
                "own shuffle. The safest model, a constant, scores 0."
            ),
        },
        further=True,
    ),
]
