from statistics import fmean

from metricslib.problems import Draw, Problem, by_case, calculation, judgement, topic


@topic(
    "Average precision",
    "Average precision, step by step",
    ["average_precision", "lowering the threshold"],
    further=True,
)
def average_precision(draw: Draw) -> Problem:
    ranks = sorted(draw.some(3, range(1, 8)))
    scores = [n / 100 for n in sorted(draw.some(7, range(10, 100, 5)), reverse=True)]
    precisions = [found / rank for found, rank in enumerate(ranks, 1)]
    y = [int(rank in ranks) for rank in range(1, 8)]
    return calculation(
        locals(),
        "A model scores seven payments, listed here from the highest score down. A fraud is 1.",
        "What is its average precision?",
        table={"Place": range(1, 8), "Score": scores, "Truth": y},
        answer=fmean(precisions),
        solution="The frauds are in places {ranks}. Note the precision as the threshold reaches "
        "each, and take the mean: ({precisions:+}) / 3 = {answer}.",
        slips={
            "{given} averages the precision at all seven thresholds. Only a fraud adds recall.": (
                fmean(sum(y[:place]) / place for place in range(1, 8))
            ),
            "{given} divides by the seven payments. Divide by the three frauds.": (
                sum(precisions) / 7
            ),
            "{given} is the precision at the last fraud alone.": precisions[-1],
        },
    )


@topic("Rare positives", "When positives are rare", ["rare positives"])
def rare_positives(draw: Draw) -> Problem:
    common, rare = draw.pick([2, 4, 5, 10]), draw.whole(200, 900, 100)
    case = draw.whole(0, 1)
    before, after = [(common, rare), (rare, common)][case]
    wrong = {
        "AUC stays, and AP falls.": "Frauds have become commoner, so more of the alarms are true.",
        "AUC stays, and AP rises.": "Frauds have become rarer, so fewer of the alarms are true.",
        "AUC and AP both stay.": "Precision mixes the two classes, so it depends on their sizes.",
        "AUC and AP both change.": "TPR and FPR are each a share of one class, so the ROC curve "
        "does not depend on the classes' sizes.",
    }
    return judgement(
        locals(),
        "A good but imperfect model was tested where 1 payment in {before} is a fraud. It will be "
        "used where 1 in {after} is. Within each class, its scores are as they were.",
        "What happens to its AUC and its average precision?",
        right=list(wrong)[case],
        solution="Each of ROC's two rates stays within one class, so AUC does not move. Precision "
        "sets frauds against false alarms, so at every threshold it follows the share of frauds, "
        "and so does AP.",
        wrong=wrong,
    )


@topic("The cheapest threshold", "Putting a price on mistakes", ["total_cost"])
def cheapest_threshold(draw: Draw) -> Problem:
    alarm, miss = draw.pick([5, 10, 20]), draw.pick([30, 40, 50, 100])
    fp = sorted(draw.some(3, range(2, 40, 2)), reverse=True)
    fn = sorted(draw.some(3, range(1, 12)))
    bills = [alarm * a + miss * m for a, m in zip(fp, fn, strict=True)]
    fewest = min(range(3), key=lambda i: fp[i] + fn[i])
    draw.require(len(set(bills)) == 3)
    return calculation(
        locals(),
        "A false alarm costs a bank £{alarm}, and a missed fraud £{miss}. It tries three "
        "thresholds on its validation rows.",
        "What is the total cost, in pounds, at the best of them?",
        table={"Threshold": [0.1, 0.3, 0.5], "False alarms": fp, "Misses": fn},
        answer=min(bills),
        solution="Each bill is {alarm} × FP + {miss} × FN, which gives £{bills[0]}, £{bills[1]} "
        "and £{bills[2]}. The lowest is £{answer}.",
        slips={
            "{given} is the bill with the fewest mistakes, but the two kinds differ in price.": (
                bills[fewest]
            ),
            "{given} has the prices swapped. A false alarm is the cheaper mistake.": min(
                miss * a + alarm * m for a, m in zip(fp, fn, strict=True)
            ),
        },
    )


@topic(
    "A threshold from two costs",
    "Putting a price on mistakes",
    ["dearer false alarms", "should_block"],
)
def threshold_from_costs(draw: Draw) -> Problem:
    alarm, miss = draw.whole(5, 60, 5), draw.whole(20, 180, 10)
    draw.require(alarm < miss <= 12 * alarm)
    return calculation(
        locals(),
        "To block a genuine payment costs a bank £{alarm}. To let a fraud through costs it "
        "£{miss}. Its model's probabilities of fraud are honest.",
        "From what probability upwards should it block a payment?",
        answer=alarm / (alarm + miss),
        solution="Letting a payment pass costs p × {miss} on average, and blocking it (1 − p) × "
        "{alarm}. The two are equal at p = {alarm} / ({alarm} + {miss}) = {answer}.",
        slips={
            "{given} has the costs swapped. A dear miss calls for a low threshold.": (
                miss / (alarm + miss)
            ),
            "{given} is the ratio of the costs. Divide by their sum.": alarm / miss,
            "{given} is the habit, which is right only when both mistakes cost the same.": 0.5,
        },
    )


@topic("Two ways to go wrong", "Two ways to go wrong", ["reporting the saving"], further=True)
def what_went_wrong(draw: Draw) -> Problem:
    rows, cost, kept = draw.whole(150, 400, 50), draw.hundredths(110, 290), draw.whole(5, 20, 5)
    wrong = {
        "The cost is flattered by the choice of threshold.": "No threshold was chosen by looking "
        "at the rows on which the cost was measured.",
        "The formula was given overstated probabilities.": "The formula was not used. A search "
        "needs only the order of the scores.",
        "Nothing: the method is sound.": "Ask what the threshold had to take on trust: the "
        "probabilities, or the rows on which it was judged.",
    }
    situations = [
        "An analyst tries every threshold on {rows} test payments, and keeps the cheapest. She "
        "tells the bank to expect what it cost on them, £{cost:.2f} a payment.",
        "An analyst trains on all the frauds and 1 in {kept} of the genuine payments. She works "
        "out a threshold from the two costs, and on {rows} ordinary test payments it costs "
        "£{cost:.2f} each.",
        "An analyst trains on all the frauds and 1 in {kept} of the genuine payments. She tries "
        "every threshold on ordinary validation payments. On {rows} other ordinary payments, the "
        "one that she kept costs £{cost:.2f} each, and she reports that.",
    ]
    solutions = [
        "A threshold is one more number fitted to data, and the best of many is partly luck. "
        "Choose it on validation rows, and report its cost on test rows.",
        "With most of the negatives dropped, the model overstates the chance of fraud. The formula "
        "believes it, and blocks too much. Calibrate first, or search on validation rows.",
        "The probabilities are overstated, but a search uses only their order. It was made on "
        "validation rows, and the cost was measured on others.",
    ]
    case = draw.whole(0, 2)
    return by_case(locals(), case, situations, "What is wrong with her work?", wrong, solutions)
