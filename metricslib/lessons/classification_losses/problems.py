from math import log
from statistics import fmean

from metricslib.problems import Draw, Problem, calculation, judgement, topic


@topic(
    "Who pays",
    "Two losses with a slope",
    ["zero_one_cost", "a narrow success", "the shape of a cost"],
)
def who_pays(draw: Draw) -> Problem:
    case, y = draw.whole(0, 2), draw.pick([-1, 1])
    margin = [-draw.whole(2, 25), draw.whole(1, 9), draw.whole(12, 30)][case] / 10
    score = margin * y
    wrong = {
        "All three.": "The margin is {margin}, so the answer is right and 0-1 loss is 0.",
        "Hinge and logistic.": "That is so for a margin between 0 and 1. Here it is {margin}.",
        "Logistic alone.": "Hinge is satisfied only from a margin of 1. Here it is {margin}.",
        "None of them.": "Logistic loss is never quite satisfied: it charges everyone something.",
    }
    return judgement(
        locals(),
        "A tumour's label is y = {y:+d}, and a classifier gives it the score s = {score}.",
        "Which of the 0-1, hinge and logistic losses charge for it?",
        right=list(wrong)[case],
        solution="The margin is ys = {margin}. The 0-1 loss charges a margin below 0, hinge one "
        "below 1, and logistic loss any margin at all.",
        wrong=wrong,
    )


@topic(
    "Hinge loss", "Hinge loss, and a margin of 0", ["hinge_cost", "smallest_stretch"], further=True
)
def hinge(draw: Draw) -> Problem:
    labels = draw.shuffled([0, 0, 1, 1, draw.whole(0, 1)])
    margins = [draw.pick([-2, -1.5, -0.5, 0.5, 0.5, 1, 1.5, 2, 3]) for _ in labels]
    scores = [m if label else -m for m, label in zip(margins, labels, strict=True)]
    losses = [max(0, 1 - m) for m in margins]
    draw.require(0.5 in margins and min(margins) < 0)
    return calculation(
        locals(),
        "A classifier scores five tumours. The labels arrive as 1 for malignant and 0 for benign, "
        "and a high score means malignant.",
        "What is the mean hinge loss?",
        table={"Tumour": range(1, 6), "Label": labels, "Score": scores},
        answer=fmean(losses),
        solution="Write the labels as −1 and +1, and the margins are {margins}. Each pays "
        "max(0, 1 − m), so the mean is ({losses:+}) / 5 = {answer}.",
        slips={
            "{given} multiplies by the labels as they stand. A margin needs −1 in place of 0.": (
                fmean(max(0, 1 - label * s) for label, s in zip(labels, scores, strict=True))
            ),
            "{given} is the mean 0-1 loss, the share of mistakes.": fmean(m < 0 for m in margins),
            "{given} charges only the mistakes. A right answer with a margin under 1 pays too.": (
                fmean(1 - m if m < 0 else 0 for m in margins)
            ),
            "{given} is the sum of the losses. Divide by the five tumours.": sum(losses),
        },
    )


@topic("Log loss", "From scores to probabilities", ["mean_log_loss", "a surer mistake"])
def log_loss(draw: Draw) -> Problem:
    labels = draw.shuffled([0, 1, *draw.wholes(2, 0, 1)])
    p = [draw.pick([0.1, 0.2, 0.5, 0.8, 0.9]) for _ in labels]
    to_truth = [chance if label else 1 - chance for chance, label in zip(p, labels, strict=True)]
    losses = [round(-log(chance), 3) for chance in to_truth]
    return calculation(
        locals(),
        "A model gives four tumours a probability of being malignant, which is written 1. For 0.1, "
        "0.2, 0.5, 0.8 and 0.9, minus the natural logarithm is 2.303, 1.609, 0.693, 0.223 and "
        "0.105.",
        "What is the mean log loss?",
        table={"Tumour": range(1, 5), "Truth": labels, "Probability": p},
        answer=round(fmean(losses), 3),
        solution="The probabilities given to the truth are {to_truth}. Each pays minus its "
        "logarithm, so the mean is ({losses:+}) / 4 = {answer}.",
        slips={
            "{given} charges −log p on every row. A benign tumour pays −log(1 − p).": fmean(
                -log(chance) for chance in p
            ),
            "{given} charges only the malignant tumours. The benign ones pay too.": fmean(
                -label * log(chance) for chance, label in zip(p, labels, strict=True)
            ),
            "{given} is the sum of the losses. Divide by the four tumours.": sum(losses),
        },
    )


@topic("Log loss with three classes", "More than two classes", ["the other columns"], further=True)
def three_classes(draw: Draw) -> Problem:
    oak = draw.whole(37, 46)
    elm, oak_normal = oak + draw.pick([-3, 0, 3]), draw.whole(27, 33)
    rows = {"Oak": [oak_normal, oak, 100 - oak - oak_normal], "Elm": [0, elm, 100 - elm]}
    by_oak, by_elm = oak / 100, elm / 100
    wrong = {
        "Oak's is lower.": "Oak names the right class, but log loss reads only the probability "
        "given to the truth.",
        "They are equal.": "They would be, if both gave the truth the same probability.",
        "Elm's is lower.": "Elm gives the truth no more than Oak does.",
        "Elm's is infinite.": "A probability of 0 is ruinous only when it is given to the truth.",
    }
    draw.require(oak > max(rows["Oak"][::2]))
    return judgement(
        locals(),
        "Two models, Oak and Elm, give these probabilities for one scan. It proves to be benign.",
        "How do their log losses on it compare?",
        table={"Model": ["Normal", "Benign", "Malignant"]}
        | {name: [n / 100 for n in row] for name, row in rows.items()},
        right=list(wrong)[(elm >= oak) + (elm > oak)],
        solution="Log loss is minus the logarithm of the probability given to the truth: {by_oak} "
        "by Oak and {by_elm} by Elm. The higher that is, the lower the loss. How the rest is "
        "shared out makes no difference.",
        wrong=wrong,
    )
