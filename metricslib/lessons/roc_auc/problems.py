from metricslib.problems import Draw, Problem, by_case, calculation, judgement, topic


def _scores(draw: Draw, count: int, low: int, high: int) -> list[float]:
    return [tenths / 10 for tenths in sorted(draw.some(count, range(low, high + 1)))]


@topic(
    "A point on the ROC curve", "Twenty patients", ["false_positive_rate", "lowering the threshold"]
)
def false_positive_rate(draw: Draw) -> Problem:
    ill, healthy = _scores(draw, 4, 3, 9), _scores(draw, 5, 1, 8)
    threshold = draw.pick(healthy[1:])
    tp, fp = (sum(score >= threshold for score in lane) for lane in (ill, healthy))
    draw.require(tp / 4 > fp / 5)
    return calculation(
        locals(),
        "Four ill patients score {ill}. Five healthy ones score {healthy}. A patient is flagged "
        "when the score is at or above the threshold.",
        "What is the false positive rate at a threshold of {threshold}?",
        answer=fp / 5,
        solution="The false positive rate is the share of the healthy who are flagged. Counting "
        "the one on the threshold, that is {fp} / 5 = {answer}.",
        slips={
            "{given} divides by everyone flagged. FPR divides by all the healthy.": fp / (fp + tp),
            "{given} is the true positive rate, the share of the ill who are flagged.": tp / 4,
            "{given} leaves out the patient who is exactly on the threshold.": (fp - 1) / 5,
            "{given} is the specificity. FPR is 1 minus that.": 1 - fp / 5,
        },
    )


@topic("AUC by counting pairs", "The same number, by counting pairs", ["pair_auc"])
def auc_by_pairs(draw: Draw) -> Problem:
    ill, healthy = _scores(draw, 3, 2, 9), _scores(draw, 4, 1, 8)
    beaten = [sum(score > other for other in healthy) for score in ill]
    wins, ties = sum(beaten), len(set(ill) & set(healthy))
    auc = (wins + ties / 2) / 12
    draw.require(ties == 1 and 0.5 < auc < 0.95)
    return calculation(
        locals(),
        "Three ill patients score {ill}. Four healthy ones score {healthy}.",
        "What is the AUC?",
        answer=auc,
        solution="There are 3 × 4 = 12 pairs of an ill patient and a healthy one. The ill win "
        "{beaten:+} = {wins} of them, and one is a tie, worth a half. So the AUC is ({wins} + 0.5) "
        "/ 12 = {answer}.",
        slips={
            "{given} counts the tie as a loss. It earns half a point.": wins / 12,
            "{given} counts the tie as a win. It earns half a point.": (wins + 1) / 12,
            "{given} is the share of pairs that the healthy patient wins.": 1 - auc,
            "{given} is Gini, which is 2 × AUC − 1.": 2 * auc - 1,
        },
    )


@topic("What changes AUC", "Changing the scores, and keeping the AUC", ["timid"], further=True)
def changed_scores(draw: Draw) -> Problem:
    auc, times = draw.hundredths(66, 94, 2), draw.whole(3, 9)
    reverse, scaled = 1 - auc, auc / times
    draw.require(abs(reverse - scaled) > 0.015)
    wrong = {
        "It stays at {auc:.2f}.": "AUC stays only while every pair keeps its order.",
        "It becomes {reverse:.2f}.": "That needs every win to become a loss, as when the order is "
        "reversed.",
        "It becomes 0.50.": "That is the AUC of scores that say nothing about the class.",
        "It becomes {scaled:.2f}.": "AUC is a share of pairs won, and does not scale with the "
        "scores or the rows.",
    }
    case, question, solution = draw.pick(
        [
            (
                0,
                "Every score is divided by {times}. What happens to the AUC?",
                "The scores keep their order, so the same pairs are won.",
            ),
            (
                0,
                "Every healthy patient is counted {times} times over. What happens to the AUC?",
                "The wins, the ties and the pairs all grow {times} times, so the share won is the "
                "same. AUC does not see how rare the positives are.",
            ),
            (
                1,
                "Every score is multiplied by −{times}. What happens to the AUC?",
                "The order is reversed, so every win becomes a loss: 1 − {auc} = {reverse}. The "
                "worst AUC is 0, and not 0.5.",
            ),
            (
                2,
                "Every score is replaced by {times}. What happens to the AUC?",
                "Every pair is now a tie, and each tie earns half a point.",
            ),
        ]
    )
    situation = "A model's scores have an AUC of {auc:.2f}."
    return by_case(locals(), case, situation, question, wrong, solution)


@topic("Reading an AUC", "What AUC cannot see", ["the worst AUC", "reading an AUC"])
def reading_an_auc(draw: Draw) -> Problem:
    auc, rarity = draw.hundredths(72, 96), draw.whole(100, 900, 50)
    return judgement(
        locals(),
        "One patient in {rarity} has a disease. A model for it has an AUC of {auc:.2f}, and gives "
        "no two patients the same score.",
        "Which claim may go on the box?",
        right="Of pairs of ill and healthy patients, it orders {auc:%} rightly.",
        solution="AUC is the chance that a random positive outscores a random negative. Each of "
        "the other claims needs a threshold, and AUC has none.",
        wrong={
            "Of all the patients that it sees, it classifies {auc:%} rightly.": (
                "That is accuracy, which depends on a threshold and on the prevalence."
            ),
            "Of the patients that it flags as ill, {auc:%} do have the disease.": (
                "That is precision. With so rare a disease it may be tiny, whatever the AUC."
            ),
            "Of the patients who do have the disease, it flags {auc:%} as ill.": (
                "That is recall, which a threshold can put anywhere from 0 to 1."
            ),
        },
    )


@topic("AUC from hard labels", "Labels in place of scores", ["model_auc"], further=True)
def auc_of_labels(draw: Draw) -> Problem:
    ill, healthy = draw.pick([10, 20]), draw.pick([40, 50, 100])
    tp, fp = draw.whole(ill // 2, ill - 2), draw.whole(2, 10)
    recall, specificity = tp / ill, 1 - fp / healthy
    auc = draw.hundredths(93, 98)
    draw.require(auc < 1 - (1 - recall) * (1 - specificity))
    return calculation(
        locals(),
        "A model's scores have an AUC of {auc}. Its labels flag {tp} of {ill} ill patients, and "
        "{fp} of {healthy} healthy ones. By mistake, a colleague passes those labels to "
        "roc_auc_score.",
        "What number does she get?",
        answer=(recall + specificity) / 2,
        solution="Labels leave the curve with one corner, and the area under it is the balanced "
        "accuracy: the mean of recall and specificity, ({recall} + {specificity}) / 2 = {answer}.",
        slips={
            "{given} is the AUC of the scores. Labels have lost most of their order.": auc,
            "{given} counts only the pairs won outright. Labels tie, and a tie earns a half.": (
                recall * specificity
            ),
            "{given} is the plain accuracy. AUC gives the two classes an equal say.": (
                (tp + healthy - fp) / (ill + healthy)
            ),
        },
    )
