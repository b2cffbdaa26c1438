from metricslib.problems import Draw, Problem, by_case, calculation, topic

_ENTRY = (
    "A test set holds {frauds} frauds among {payments} payments. A detector catches {tp} of them, "
    "and raises {fp} false alarms."
)


@topic("Which mean", "There and back", ["hurrying back", "average_speed", "another walk"])
def average_speed(draw: Draw) -> Problem:
    slow, fast, length = draw.whole(4, 12), draw.whole(14, 36, 2), draw.whole(2, 4)
    harmonic, arithmetic = 2 * slow * fast / (slow + fast), (slow + fast) / 2
    question = "What is your average speed, in km/h?"
    if draw.pick([True, False]):
        return calculation(
            locals(),
            "You cycle {length} km at {slow} km/h, and then {length} km at {fast} km/h.",
            question,
            answer=harmonic,
            solution="The distances, the tops of the two fractions, are equal, so pooling gives "
            "the harmonic mean: 2 × {slow} × {fast} / ({slow} + {fast}) = {answer}.",
            slips={
                "{given} is the arithmetic mean, but the slow leg lasts longer.": arithmetic,
                "{given} is half of the harmonic mean, which is 2ab / (a + b).": harmonic / 2,
            },
        )
    return calculation(
        locals(),
        "You cycle for {length} hours at {slow} km/h, and then for {length} hours at {fast} km/h.",
        question,
        answer=arithmetic,
        solution="The times, the bottoms of the two fractions, are equal, so pooling gives the "
        "arithmetic mean: ({slow} + {fast}) / 2 = {answer}.",
        slips={"{given} is the harmonic mean, which is for legs of equal distance.": harmonic},
    )


@topic("F1", "From the walk to F1", ["f1", "the next improvement"])
def f1(draw: Draw) -> Problem:
    payments, tp = draw.whole(200, 900, 100), draw.whole(6, 24)
    fp, fn = draw.wholes(2, 2, 30)
    frauds, precision, recall = tp + fn, tp / (tp + fp), tp / (tp + fn)
    return calculation(
        locals(),
        _ENTRY,
        "What is its F1?",
        answer=2 * tp / (2 * tp + fp + fn),
        solution="It misses {fn} frauds. F1 is 2TP / (2TP + FP + FN) = 2 × {tp} / (2 × {tp} + {fp} "
        "+ {fn}) = {answer}, the harmonic mean of a precision of {precision} and a recall of "
        "{recall}.",
        slips={
            "{given} is the arithmetic mean of precision and recall. F1 is the harmonic.": (
                (precision + recall) / 2
            ),
            "{given} counts TP once. F1 counts it twice, above and below.": tp / (tp + fp + fn),
            "{given} is the precision alone.": precision,
            "{given} is the recall alone.": recall,
        },
    )


@topic("F-beta", "When one mistake is worse", ["raising beta"], further=True)
def f_beta(draw: Draw) -> Problem:
    payments, tp, beta = draw.whole(200, 900, 100), draw.whole(6, 20), draw.pick([2, 3])
    fp, fn = draw.wholes(2, 2, 20)
    frauds, weight = tp + fn, beta**2

    def score(miss: float) -> float:
        return (1 + miss) * tp / ((1 + miss) * tp + miss * fn + fp)

    top = (1 + weight) * tp
    return calculation(
        locals(),
        _ENTRY,
        "What is its F-beta score, with β = {beta}?",
        answer=score(weight),
        solution="Each of the {fn} misses weighs as much as β² = {weight} false alarms. The top is "
        "(1 + {weight}) × {tp} = {top}, so the score is {top} / ({top} + {weight} × {fn} + {fp}) = "
        "{answer}.",
        slips={
            "{given} puts the weight on false alarms. A β above 1 favours recall.": score(
                1 / weight
            ),
            "{given} weighs a miss by β. The weight is β².": score(beta),
            "{given} is F1, in which the two mistakes weigh the same.": score(1),
        },
    )


@topic(
    "The F1 of knowing nothing",
    "The F1 of knowing nothing",
    ["baseline_f1", "precision_needed"],
    further=True,
)
def baseline_f1(draw: Draw) -> Problem:
    total = draw.whole(60, 200, 20)
    ill = draw.whole(10, total - 10, 5)
    healthy, prevalence = total - ill, ill / total
    return calculation(
        locals(),
        "Of {total} patients in a test set, {ill} are ill, and ill is the positive class.",
        "What F1 does a model get by flagging every one of them?",
        answer=2 * ill / (2 * ill + healthy),
        solution="It has {ill} true positives, {healthy} false alarms and no misses, so F1 is "
        "2 × {ill} / (2 × {ill} + {healthy}) = {answer}. A real model has to beat that.",
        slips={
            "{given} is its precision. Its recall of 1 lifts F1 above that.": prevalence,
            "{given} is the arithmetic mean of its precision and recall.": (prevalence + 1) / 2,
            "{given} is chance for balanced accuracy. F1 has no fixed level for chance.": 0.5,
        },
    )


@topic("What F1 leaves out", "What F1 leaves out", ["a larger test set"])
def more_payments(draw: Draw) -> Problem:
    tp, fp, fn = draw.wholes(3, 5, 20)
    frauds, payments, more = tp + fn, draw.whole(200, 900, 100), draw.whole(2000, 9000, 1000)
    wrong = {
        "F1 stays the same, and accuracy rises.": "The new payments bring false alarms, and those "
        "are in F1's denominator.",
        "F1 falls, and recall stays the same.": "The new payments are all true negatives, which "
        "appear nowhere in F1.",
        "F1 rises, and so does accuracy.": "F1 gives no credit for a true negative.",
        "F1 falls, and so does recall.": "Recall reads only the frauds, and there are no new ones.",
    }
    questions = [
        "We add {more} genuine payments, and it rightly leaves every one alone. What happens?",
        "We add {more} genuine payments, and it flags the same share of them as before. What "
        "happens?",
    ]
    solutions = [
        "Only TN grows. F1 is made of TP, FP and FN, so it does not move, while accuracy counts "
        "{more} more right answers.",
        "FP grows, while TP and FN stay as they were. So recall is unchanged, precision falls, and "
        "F1 falls with it: F1 depends on the prevalence.",
    ]
    case = draw.whole(0, 1)
    return by_case(locals(), case, _ENTRY, questions, wrong, solutions)
