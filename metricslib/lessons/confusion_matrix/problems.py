from metricslib.problems import Draw, Problem, by_case, calculation, topic

_RATES = {
    "precision": "{given} is the precision, which divides by all that was flagged.",
    "recall": "{given} is the recall, which divides by all the spam.",
    "specificity": "{given} is the specificity, which divides by all the wanted mail.",
    "accuracy": "{given} is the accuracy, which divides by every email.",
}


def _rates(tp: int, fp: int, fn: int, tn: int) -> dict[str, float]:
    return {
        "precision": tp / (tp + fp),
        "recall": tp / (tp + fn),
        "specificity": tn / (tn + fp),
        "accuracy": (tp + tn) / (tp + fp + fn + tn),
    }


@topic("Precision, recall and specificity", "Three more fractions", ["precision", "recall"])
def one_rate(draw: Draw) -> Problem:
    tp, fp, fn, tn = draw.whole(4, 18), draw.whole(1, 12), draw.whole(1, 12), draw.whole(12, 40)
    asked, question, solution = draw.pick(
        [
            (
                "precision",
                "What is its precision?",
                "Precision asks how much of what was flagged is spam, so it reads the flagged "
                "column: TP / (TP + FP) = {tp} / ({tp} + {fp}) = {answer}.",
            ),
            (
                "recall",
                "What is its recall?",
                "Recall asks how much of the spam was flagged, so it reads the spam row: "
                "TP / (TP + FN) = {tp} / ({tp} + {fn}) = {answer}.",
            ),
            (
                "specificity",
                "What is its specificity?",
                "Specificity asks how much of the wanted mail was left alone, so it reads the "
                "wanted row: TN / (TN + FP) = {tn} / ({tn} + {fp}) = {answer}.",
            ),
        ]
    )
    rates = _rates(tp, fp, fn, tn)
    return calculation(
        locals(),
        "Here is a spam filter's confusion matrix. Spam is the positive class.",
        question,
        table={"Truth": ["Delivered", "Flagged"], "Wanted": [tn, fp], "Spam": [fn, tp]},
        answer=rates[asked],
        solution=solution,
        slips={_RATES[name]: rate for name, rate in rates.items() if name != asked},
    )


@topic("Which rate answers the question", "Three more fractions", ["lost orders"])
def which_rate(draw: Draw) -> Problem:
    few = draw.whole(2, 15)
    needed = 1 - few / 100
    wrong = {
        "A precision of {needed}.": "Precision starts from what was flagged, and asks how much of "
        "it is truly positive.",
        "A recall of {needed}.": "Recall starts from the cases that truly are positive, and asks "
        "how many are caught.",
        "A specificity of {needed}.": "Specificity starts from the negatives, and asks how many "
        "are left alone.",
        "An accuracy of {needed}.": "Accuracy mixes both kinds of mistake, so a rare class can "
        "hide in it.",
    }
    case, situation = draw.pick(
        [
            (0, "Of every 100 cards that a bank's fraud model blocks, only {few} may be genuine."),
            (0, "Of every 100 parts that a test for faults rejects, only {few} may be sound."),
            (1, "Of every 100 cancers, a screening test may send only {few} home unnoticed."),
            (1, "Of every 100 faulty parts, a test for faults may let only {few} through."),
            (2, "Of every 100 healthy people, a screening test may alarm only {few}."),
            (2, "Of every 100 genuine payments, a bank's fraud model may block only {few}."),
        ]
    )
    solutions = [
        "The 100 are cases that the model flagged, which is one column: TP / (TP + FP).",
        "The 100 are cases that truly are positive, which is one row: TP / (TP + FN).",
        "The 100 are cases that truly are negative, which is one row: TN / (TN + FP).",
    ]
    question = "Which figure would keep that promise?"
    return by_case(locals(), case, situation, question, wrong, solutions)


@topic(
    "Moving the threshold", "Moving the threshold", ["raising the threshold", "two high numbers"]
)
def raised_threshold(draw: Draw) -> Problem:
    scores = [n / 100 for n in draw.some(10, range(10, 100, 5))]
    spam, wanted = sorted(scores[:5]), sorted(scores[5:])
    old, new = sorted(draw.some(2, [n / 100 for n in range(22, 80, 10)]))
    tp, fp, tp_old, fp_old = (
        sum(s >= t for s in lane) for t in (new, old) for lane in (spam, wanted)
    )
    draw.require(tp > fp > 0)
    return calculation(
        locals(),
        "A filter scores five spam emails and five wanted ones, and flags those at or above a "
        "threshold. The threshold is raised from {old} to {new}.",
        "What is its precision now?",
        table={"Email": range(1, 6), "Spam": spam, "Wanted": wanted},
        answer=tp / (tp + fp),
        solution="At {new}, TP is {tp} and FP is {fp}, so precision is {tp} / ({tp} + {fp}) = "
        "{answer}. As a threshold rises recall can only fall, but precision can go either way.",
        slips={
            _RATES["recall"]: tp / 5,
            "{given} is the precision at the old threshold.": tp_old / (tp_old + fp_old),
        },
    )


@topic("Precision when positives are rare", "When spam is rare", ["a quieter mailbox"])
def quieter_mailbox(draw: Draw) -> Problem:
    recall, specificity = draw.hundredths(60, 90, 10), draw.hundredths(70, 95, 5)
    spam = draw.pick([20, 40, 60, 80, 100, 200])
    wanted, prevalence, alarmed = 1000 - spam, spam / 1000, 1 - specificity
    tp, fp = recall * spam, alarmed * wanted
    return calculation(
        locals(),
        "A filter has a recall of {recall} and a specificity of {specificity}. It keeps both when "
        "it is moved to a mailbox where {prevalence:%} of the email is spam.",
        "What is its precision there?",
        answer=tp / (tp + fp),
        solution="Picture 1,000 emails. It flags {recall:%} of the {spam} spam, which is {tp}, and "
        "{alarmed:%} of the {wanted} wanted, which is {fp}. Precision is {tp} / ({tp} + {fp}) = "
        "{answer}.",
        slips={
            "{given} is the recall. Precision also depends on how rare spam is.": recall,
            "{given} would be the precision if half of the email were spam.": (
                recall / (recall + alarmed)
            ),
            "{given} takes the specificity for the share of wanted mail that is flagged.": (
                tp / (tp + specificity * wanted)
            ),
        },
    )


@topic(
    "Balanced accuracy",
    "Two numbers that a constant cannot fool",
    ["useless", "recall_and_specificity"],
    further=True,
)
def balanced_accuracy(draw: Draw) -> Problem:
    spam, wanted = draw.pick([100, 200, 400]), draw.pick([10, 20, 25])
    fn, fp = spam * draw.whole(1, 10) // 100, draw.whole(wanted // 2, wanted - 1)
    tp, tn = spam - fn, wanted - fp
    rates = _rates(tp, fp, fn, tn)
    recall, specificity = rates["recall"], rates["specificity"]
    return calculation(
        locals(),
        "A brochure's filter was tested on {spam} spam emails and {wanted} wanted ones. It flagged "
        "{tp} of the spam, and {fp} of the wanted.",
        "What is its balanced accuracy?",
        answer=(recall + specificity) / 2,
        solution="Recall is {tp} / {spam} = {recall}, and specificity is {tn} / {wanted} = "
        "{specificity}. Each has an equal say, so the balanced accuracy is {answer}.",
        slips={
            "{given} is the plain accuracy, in which the common class drowns the rare one.": (
                rates["accuracy"]
            ),
            "{given} uses the share of wanted mail flagged. Specificity is the share left alone.": (
                (recall + fp / wanted) / 2
            ),
            "{given} is the mean of precision and recall, neither of which counts TN.": (
                (rates["precision"] + recall) / 2
            ),
        },
    )
