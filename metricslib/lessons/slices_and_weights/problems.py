from metricslib.problems import Draw, Problem, by_case, calculation, topic


@topic("From the slices to the whole", "Twenty calls", ["overall_recall"])
def overall_recall(draw: Draw) -> Problem:
    flights = draw.some(2, range(200, 900, 100))
    late = [draw.whole(10, 40, 10), draw.whole(60, 160, 20)]
    recall = [draw.hundredths(10, 40, 10), draw.hundredths(70, 90, 10)]
    caught = [count * share for count, share in zip(late, recall, strict=True)]
    return calculation(
        locals(),
        "An app warns of late flights. Here are its results on two slices of the test set.",
        "What is its recall on all the flights together?",
        table={"Slice": ["Morning", "Evening"], "Flights": flights, "Late": late, "Recall": recall},
        answer=sum(caught) / sum(late),
        solution="Recall divides by the late flights, so each slice counts in proportion to those. "
        "The app catches {caught[0]} in the morning and {caught[1]} in the evening, which makes "
        "({caught:+}) / ({late:+}) = {answer}.",
        slips={
            "{given} is the plain mean of the slices, which is the macro average.": sum(recall) / 2,
            "{given} weights each slice by all its flights. Recall counts only the late ones.": (
                (flights[0] * recall[0] + flights[1] * recall[1]) / sum(flights)
            ),
        },
    )


@topic("A weak slice, or an unlucky one", "The worst slice is partly luck", ["twenty branches"])
def weak_slice(draw: Draw) -> Problem:
    slices, overall, case = draw.whole(20, 40, 5), draw.hundredths(58, 66), draw.whole(0, 1)
    positives = [draw.whole(10, 14), draw.whole(300, 600, 50)][case]
    caught = round(positives * (overall - 0.22))
    wrong = {
        "It may be only luck: check it on fresh rows.": "Luck moves a recall on {positives} "
        "positives by a few hundredths, even at the worst of {slices} branches.",
        "It is a real weak spot: look for the cause.": "With so few positives, the worst of "
        "{slices} equally good branches usually looks this bad.",
        "It is harmless: the overall recall includes it.": "An overall score is a weighted mean, "
        "in which one slice can fail almost unseen.",
    }
    solutions = [
        "The branch is only a few catches short of the overall rate, and it was picked as "
        "the worst of {slices}. That is a guess to be checked, and not yet a finding.",
        "The branch is more than 0.2 below the overall rate, on {positives} positives. Its "
        "interval is about 0.1 wide, so no luck among {slices} branches reaches that far.",
    ]
    situation = (
        "A model's overall recall is {overall:.2f}. You slice by a firm's {slices} branches, which "
        "are of like size. At the worst, it catches {caught} of {positives} positives."
    )
    question = "What should you make of that branch?"
    return by_case(locals(), case, situation, question, wrong, solutions)


@topic(
    "The same mix",
    "Two models, and two test sets",
    ["better in both", "tipping_share"],
    further=True,
)
def same_mix(draw: Draw) -> Problem:
    old = [draw.hundredths(40, 55, 5), draw.hundredths(80, 90, 5)]
    new = [old[0] + draw.hundredths(5, 10, 5), old[1] + 0.05]
    then, now = draw.hundredths(10, 30, 10), draw.hundredths(40, 80, 10)

    def overall(scores: list[float], noisy: float) -> float:
        return noisy * scores[0] + (1 - noisy) * scores[1]

    before, after, quiet = overall(old, then), overall(new, now), 1 - then
    draw.require(after < before - 0.015)
    return calculation(
        locals(),
        "A speech model's overall accuracy was {before} last month, when {then:%} of calls were "
        "noisy. This month {now:%} are, and its new version has a lower overall accuracy.",
        "What would the new version's accuracy be on last month's mix?",
        table={"Accuracy": ["Noisy calls", "Quiet calls"], "Old version": old, "New version": new},
        answer=overall(new, then),
        solution="Weight its two scores by last month's shares: {then} × {new[0]} + {quiet} × "
        "{new[1]} = {answer}. That beats the old {before}. The fall came from harder calls, which "
        "is Simpson's paradox.",
        slips={
            "{given} is its accuracy on this month's mix, which is the harder.": after,
            "{given} is the plain mean of its slices. Weight each by its share.": sum(new) / 2,
        },
    )


@topic("Weights", "A test set that is not the population", ["a balanced test set", "mix_weights"])
def thinned_negatives(draw: Draw) -> Problem:
    one_in, tp, fp = draw.pick([4, 5, 10, 20]), draw.whole(50, 90, 5), draw.whole(5, 25, 5)
    alarms = one_in * fp
    return calculation(
        locals(),
        "A test set keeps every late flight, and 1 in {one_in} of the punctual ones, at random. It "
        "has 100 of each. An app warns of {tp} of the late flights, and {fp} of the punctual.",
        "What precision should it expect in use?",
        answer=tp / (tp + alarms),
        solution="Each punctual flight that was kept stands for {one_in}, so the {fp} false alarms "
        "weigh {alarms}. Precision is {tp} / ({tp} + {alarms}) = {answer}.",
        slips={
            "{given} is the precision on the balanced set, which has lost most false alarms.": (
                tp / (tp + fp)
            ),
            "{given} weights the late flights. It is the punctual ones that stand for others.": (
                one_in * tp / (one_in * tp + fp)
            ),
            "{given} is the recall, which the thinning leaves alone.": tp / 100,
        },
    )


@topic(
    "Two base rates",
    "When the slices are people",
    ["two base rates", "the same test in two clinics"],
    further=True,
)
def two_base_rates(draw: Draw) -> Problem:
    low, high = draw.hundredths(10, 20, 5), draw.hundredths(30, 60, 10)
    recall, precision = draw.hundredths(60, 90, 10), draw.pick([0.6, 0.75, 0.8])

    def false_positive_rate(base_rate: float) -> float:
        return base_rate / (1 - base_rate) * (1 - precision) / precision * recall

    ill, healthy, other = 1000 * high, 1000 * (1 - high), false_positive_rate(low)
    tp = ill * recall
    flagged = tp / precision
    fp = flagged - tp
    draw.require(round(flagged, 6) % 1 == 0 and fp < 0.6 * healthy)
    return calculation(
        locals(),
        "A test has a recall of {recall} and a precision of {precision} at each of two clinics. At "
        "the first, {low:%} of the patients are ill, and at the second {high:%}.",
        "What is its false positive rate at the second clinic?",
        answer=fp / healthy,
        solution="Picture 1,000 patients there. It finds {tp} of the {ill} ill, so it flags {tp} / "
        "{precision} = {flagged} in all, and {fp} of those are healthy. The rate is {fp} / "
        "{healthy} = {answer}, against {other:.3f} at the first clinic. Where base rates differ, "
        "the three cannot all be equal.",
        slips={
            "{given} is the rate at the first clinic. A higher base rate raises it.": other,
            "{given} is 1 minus precision, which divides by those flagged, and not the healthy.": (
                1 - precision
            ),
            "{given} divides by all the patients. Divide by the healthy ones.": fp / 1000,
        },
    )
