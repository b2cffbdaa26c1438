from math import sqrt
from statistics import fmean

from metricslib.problems import Draw, Problem, by_case, calculation, judgement, topic


@topic(
    "The sign of a loss", "The scoring picks the winner", ["a loss as the scoring", "best_setting"]
)
def sign_of_a_loss(draw: Draw) -> Problem:
    depths, errors = sorted(draw.some(3, range(2, 10))), draw.some(3, range(11, 40))
    best, middling, worst = (depths[errors.index(error)] for error in sorted(errors))
    situations = [
        "A search tries three depths of tree, with scoring=make_scorer(mean_absolute_error).",
        'A search tries three depths of tree, with scoring="neg_mean_absolute_error".',
    ]
    wrong = {
        "Depth {worst}.": "The scores have a minus sign, so the largest error scores lowest.",
        "Depth {best}.": "That is the one to want, but nothing told the search that MAE is a loss.",
        "Depth {middling}.": "Its score is not the highest, with a minus sign or without.",
    }
    solutions = [
        "A search keeps the highest score. Without greater_is_better=False that is the largest "
        "MAE, at depth {worst}.",
        "A search keeps the highest score. With the minus sign that is the smallest MAE, at depth "
        "{best}.",
    ]
    case = draw.whole(0, 1)
    return judgement(
        locals(),
        situations[case],
        "Which does it keep?",
        table={"Depth": depths, "Cross-validated MAE": errors},
        right=list(wrong)[case],
        solution=solutions[case],
        wrong=wrong,
    )


@topic("A nested score", "The best score is too high", ["more settings", "nested_score"])
def nested_score(draw: Draw) -> Problem:
    inner = [draw.some(2, range(70, 90)) for _ in range(3)]
    outer = [draw.some(2, range(64, 90, 3)) for _ in range(3)]
    winners = [pair.index(max(pair)) for pair in inner]
    draw.require(len(set(winners)) == 2)
    kept = [pair[winner] for pair, winner in zip(outer, winners, strict=True)]
    (inner_a, inner_b), (outer_a, outer_b) = zip(*inner, strict=True), zip(*outer, strict=True)
    return calculation(
        locals(),
        "A nested cross-validation chooses between settings A and B. For each outer fold, here "
        "are their marks on the inner folds and on the outer fold itself. Higher is better.",
        "What is the nested mark?",
        table={
            "Outer fold": range(1, 4),
            "A, inner": inner_a,
            "B, inner": inner_b,
            "A, outer": outer_a,
            "B, outer": outer_b,
        },
        answer=fmean(kept),
        solution="In each fold, the inner marks choose a winner, and its outer mark counts. The "
        "mean is ({kept:+}) / 3 = {answer}.",
        slips={
            "{given} is the mean of the inner marks that chose the winners.": fmean(
                map(max, inner)
            ),
            "{given} lets each outer fold choose its own winner.": fmean(map(max, outer)),
            "{given} is the best score of a plain search, which the outer marks chose.": max(
                fmean(outer_a), fmean(outer_b)
            ),
        },
    )


@topic("The corrected standard error", "Two models on the same folds", ["corrected_error"])
def corrected_error(draw: Draw) -> Problem:
    k, repeats, variance = draw.whole(3, 6), draw.whole(2, 10), draw.whole(2, 150)
    gaps, trained_on = k * repeats, k - 1
    squared = variance * (1 / gaps + 1 / trained_on)
    draw.require(round(sqrt(squared), 9) == round(sqrt(squared), 1))
    return calculation(
        locals(),
        "Two models face the same {k} folds, repeated {repeats} times. The gaps between their "
        "scores have a variance of {variance}.",
        "What is the corrected standard error of the mean gap?",
        answer=sqrt(squared),
        solution="There are {gaps} gaps, and 1 row is held out for every {trained_on} trained on. "
        "Then {variance} × (1/{gaps} + 1/{trained_on}) = {squared}, whose root is {answer}.",
        slips={
            "{given} is the plain standard error, for independent gaps.": sqrt(variance / gaps),
            "{given} is its square. Take the root.": squared,
        },
    )


@topic("A winner on the folds", "Two models on the same folds", ["more repeats"])
def winner_on_folds(draw: Draw) -> Problem:
    repeats, case = draw.whole(5, 20), draw.whole(0, 1)
    reach = round(sqrt(1 + 5 * repeats / 4))  # That of the plain interval is 1.
    gap = [draw.whole(2, reach - 1), reach + draw.whole(1, 3)][case]
    plain, corrected = (gap - 1, gap + 1), (gap - reach, gap + reach)
    wrong = {
        "These rows cannot tell them apart.": "Even the corrected interval leaves out 0.",
        "A is better, by more than luck.": "Only the plain interval says so, and it takes the "
        "same rows, dealt again, for new evidence.",
        "The two are equally good.": "An interval can fail to show a gap, but cannot show that "
        "there is none.",
    }
    solutions = [
        "Go by the corrected interval. It includes 0, so the lead may be luck.",
        "Go by the corrected interval. It lies above 0, so luck is a poor explanation.",
    ]
    situation = (
        "On five folds, repeated {repeats} times, model A leads B by {gap} points. The plain t "
        "interval is {plain[0]} to {plain[1]}, and the corrected one {corrected[0]} to "
        "{corrected[1]}."
    )
    return by_case(locals(), case, situation, "What can you say?", wrong, solutions)


@topic("Making a scorer", "What a scorer is handed", ["a scorer for log loss"], further=True)
def making_a_scorer(draw: Draw) -> Problem:
    wrong = {
        "Neither argument.": "That suits only a metric of labels for which higher is better.",
        "Only greater_is_better=False.": "That suits a loss that is worked out from labels.",
        "Only response_method.": "That suits a metric of scores for which higher is better.",
        "Both arguments.": "That suits a loss that is worked out from probabilities.",
    }
    metrics = ["F1", "the cost of its mistakes", "average precision", "the Brier score"]
    solutions = [
        "F1 takes labels, and higher is better. Those are the defaults.",
        "A cost takes labels, as by default, but lower is better.",
        "Higher is better, as by default, but average precision needs scores.",
        "The Brier score is a loss, in spite of its name, and it needs probabilities.",
    ]
    case, settings = draw.whole(0, 3), draw.whole(10, 60, 5)
    metric = metrics[case]
    situation = (
        "You will try {settings} settings of a classifier, and choose by {metric}. You wrap that "
        "metric with make_scorer, which also takes greater_is_better and response_method."
    )
    return by_case(locals(), case, situation, "What must you pass?", wrong, solutions)
