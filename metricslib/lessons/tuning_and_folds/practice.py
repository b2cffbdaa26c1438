import numpy as np

from metricslib.practice import Right, exercise, prediction, question


def best_setting(scores: np.ndarray) -> int:
    return int(np.argmax(scores.mean(axis=0)))


def nested_score(inner: np.ndarray, outer: np.ndarray) -> float:
    winners = np.argmax(inner, axis=1)
    return np.mean(outer[np.arange(len(outer)), winners])


def corrected_error(gaps: np.ndarray, n_folds: int) -> float:
    return np.sqrt(np.var(gaps, ddof=1) * (1 / len(gaps) + 1 / (n_folds - 1)))


ITEMS = [
    prediction(
        "a loss as the scoring",
        "We search over alpha = 0.01, 1 and 10,000, with `scoring=make_scorer(mape)`. Their MAPEs "
        "are 39%, 45% and 62%. What does the search do?",
        {
            "It picks 0.01, the smallest error": (
                "That is what we meant. But to the search, `mape` is only a function that "
                "returns a number, and nothing has said which way is better."
            ),
            Right("It picks 10,000"): (
                "A search keeps the highest score, whatever that score measures."
            ),
            "It stops, since MAPE is not a score": (
                "It cannot tell a loss from a score, so it runs without complaint."
            ),
        },
    ),
    exercise(
        best_setting,
        bug=lambda scores: np.argmin(scores.mean(axis=0)),
        cases=[
            ([[-3, -5, -9], [-4, -6, -8]],),
            ([[-7, -4, -1], [-8, -4, -9], [-9, -5, -8]],),
            ([[-6, -9, -5, -4], [-7, -8, -6, -3]],),
            ([[-2.5, -4, -3], [-2, -5, -3.5], [-9, -4.5, -2.5]],),
        ],
        hints=[
            "A score of −9 stands for an MAE of 9. In the case shown, which MAE was picked?",
            "The scores have their minus sign already, so the best is the highest.",
        ],
        explanation="Turn a loss round twice, or not at all, and you maximise it. Whatever comes "
        "out of a scorer, higher is better.",
        mistakes={
            "That is the easiest fold. A setting is a column, so average with `axis=0`.": (
                lambda scores: np.argmax(scores.mean(axis=1))
            ),
            "That setting had the best single fold, which may be luck. Go by the mean.": (
                lambda scores: np.argmax(scores.max(axis=0))
            ),
            "That is the best mean itself. Return the number of its column.": (
                lambda scores: scores.mean(axis=0).max()
            ),
        },
    ),
    prediction(
        "more settings",
        "We keep adding settings to a search, on the same rows and folds. Which of its two "
        "scores can go down?",
        {
            "Only the best score": (
                "The old winner is still in the search, with the same score, so the highest "
                "cannot fall."
            ),
            "Both of them": "One is a maximum over a list that only grows. Can that fall?",
            Right("Only the nested score"): (
                "A new setting may win the inner folds by luck, and then do worse on the outer "
                "one. The best score never has to face such a check."
            ),
            "Neither, since more choice cannot hurt": (
                "It could not if we always chose rightly. But we choose by noisy scores."
            ),
        },
    ),
    exercise(
        nested_score,
        cases=[
            ([[0.8, 0.7], [0.6, 0.9]], [[0.6, 0.9], [0.5, 0.8]]),
            ([[0.7, 0.9, 0.8], [0.8, 0.6, 0.7]], [[0.9, 0.7, 0.6], [0.6, 0.8, 0.7]]),
            ([[5, 7], [8, 6], [4, 9]], [[6, 4], [7, 9], [8, 5]]),
            ([[1, 2, 6], [3, 5, 4], [2, 1, 7]], [[9, 3, 2], [4, 6, 8], [7, 5, 3]]),
        ],
        hints=[
            "Each row has its own winner: the column where that row of `inner` is highest.",
            "`np.argmax(inner, axis=1)` lists the winners. Look each up in the same row of "
            "`outer`, and take the mean.",
        ],
        explanation="One table chooses and the other scores. Whenever the same numbers do both "
        "jobs, the result is flattered.",
        mistakes={
            "That is `best_score_`: the outer folds both choose and score. Let `inner` choose.": (
                lambda inner, outer: outer.mean(axis=0).max()
            ),
            "You let each outer fold pick its own favourite. Let `inner` choose.": (
                lambda inner, outer: outer.max(axis=1).mean()
            ),
            "Those are the scores by which the winners were chosen. Look them up in `outer`.": (
                lambda inner, outer: inner.max(axis=1).mean()
            ),
            "You chose one winner for all the folds, so each fold's rows helped to choose it "
            "through the other searches. Choose afresh in each row.": (
                lambda inner, outer: outer[:, inner.mean(axis=0).argmax()].mean()
            ),
        },
    ),
    prediction(
        "more repeats",
        "Two designs are equally good. On the same hundred patients, we repeat the five folds "
        "more and more times. What happens to the t interval of their gap?",
        {
            Right("It narrows, and may well leave out 0"): (
                "It closes in on the gap for these hundred patients, which by luck is not quite 0."
            ),
            "It narrows, and closes in on the true gap of 0": (
                "It would if each repeat brought new patients. The luck of these hundred is in "
                "every repeat, and never averages out."
            ),
            "It stays as wide, since there are no new patients": (
                "An honest one soon stops narrowing. This one divides by J, the number of gaps, "
                "and does not ask where they came from."
            ),
        },
    ),
    exercise(
        corrected_error,
        cases=[
            ([1, 3, 2, 6], 2),
            ([0.02, 0.05, -0.01, 0.03, 0.01], 5),
            ([2, -1, 4, 0, 3, 1], 3),
            ([0.1, 0.3, 0, 0.2, -0.1, 0.4, 0.2, 0.1], 4),
        ],
        hints=[
            "J is `len(gaps)`, which is more than `n_folds` if the folds were repeated.",
            "One fold is held out and `n_folds - 1` are trained on, so the new term is "
            "`1 / (n_folds - 1)`.",
        ],
        explanation="With five folds, going from one repeat to infinitely many shrinks the factor "
        "from 0.45 to 0.25. Only more rows can do better.",
        mistakes={
            "That is the plain standard error. Add the held-out rows over the training rows.": (
                lambda gaps, n_folds: gaps.std(ddof=1) / np.sqrt(len(gaps))
            ),
            "That is the held-out share of all the rows. Divide by the training rows instead.": (
                lambda gaps, n_folds: corrected_error(gaps, n_folds + 1)
            ),
            "J counts the gaps of all the repeats, so it may be more than `n_folds`.": (
                lambda gaps, k: gaps.std(ddof=1) * np.sqrt(1 / k + 1 / (k - 1))
            ),
            "That is the square of the standard error. Take its root.": (
                lambda gaps, n_folds: corrected_error(gaps, n_folds) ** 2
            ),
        },
    ),
    question(
        "a scorer for log loss",
        "You wrap log loss with `make_scorer`, to tune a classifier. What else must you pass?",
        {
            "`greater_is_better=False`": (
                "It needs that, but it would still be handed labels, and charge each mistake as "
                "if the model had been certain."
            ),
            '`response_method="predict_proba"`': (
                "It needs that, but the search would then keep the highest loss."
            ),
            Right("Both"): "It is a loss, and it judges probabilities.",
            "Neither": "`make_scorer` knows nothing about the function that it wraps.",
        },
        further=True,
    ),
]
