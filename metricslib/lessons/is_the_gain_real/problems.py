from math import sqrt

from metricslib.problems import Draw, Problem, calculation, judgement, topic


@topic("How many rows", "A metric is an estimate", ["a larger test set", "rows_needed"])
def rows_needed(draw: Draw) -> Problem:
    rows, times, wanted = draw.whole(50, 400, 50), draw.whole(2, 5), draw.hundredths(2, 5)
    width = times * wanted
    return calculation(
        locals(),
        "A pilot test set of {rows} rows gives an interval {width} wide.",
        "About how many rows in all would give an interval {wanted} wide?",
        answer=rows * times**2,
        solution="The width is proportional to 1/√n. To divide it by {times} takes {times}² times "
        "the rows: {times}² × {rows} = {answer}.",
        slips={
            "{given} takes the width to fall as 1/n. It falls as 1/√n.": rows * times,
            "{given} takes the root of the ratio of the widths. It needs the square.": (
                rows * sqrt(times)
            ),
        },
    )


@topic("One resample", "The bootstrap", ["accuracy_interval"])
def one_resample(draw: Draw) -> Problem:
    right, drawn = draw.wholes(8, 0, 1), sorted(draw.wholes(8, 1, 8))
    hits = [right[row - 1] for row in drawn]
    once = [right[row - 1] for row in set(drawn)]
    draw.require(sum(right) in (5, 6) and 2 < sum(hits) < 8)
    return calculation(
        locals(),
        "A model is tested on eight rows, with 1 for a right answer. One bootstrap resample draws "
        "rows {drawn}.",
        "What is the model's accuracy on that resample?",
        table={"Row": range(1, 9), "Right": right},
        answer=sum(hits) / 8,
        solution="A row counts as often as it is drawn, so the accuracy is ({hits:+}) / 8 = "
        "{answer}. The spread of many such accuracies gives the interval.",
        slips={
            "{given} counts each drawn row once. A row drawn twice counts twice.": (
                sum(once) / len(once)
            ),
            "{given} is the accuracy on the test set itself.": sum(right) / 8,
        },
    )


@topic(
    "A model with no mistakes",
    "Does it keep its promise?",
    ["a nearly perfect model"],
    further=True,
)
def no_mistakes(draw: Draw) -> Problem:
    rows, positives = draw.whole(4000, 9000, 1000), draw.whole(8, 30)
    low = 0.025 ** (1 / positives)
    draw.require(abs(100 * low % 1 - 0.5) > 0.05)
    return judgement(
        locals(),
        "A test set of {rows} rows has {positives} positives, and a model finds them all.",
        "Which is an honest 95% interval for its recall?",
        right="It runs from about {low:.2f} to 1.",
        solution="Recall rests on the {positives} positives alone. A model whose true recall is "
        "{low:.2f} would still find them all in one test set of 40, so it cannot be ruled out. "
        "Plain resampling misses that, since it cannot draw a mistake that the sample lacks.",
        wrong={
            "It is exactly 1 at both ends.": "That is what plain resampling says, since no "
            "resample can hold a miss. The next positive may still be one.",
            "It runs from about 0.999 to 1.": "That counts all {rows} rows, but recall reads only "
            "the positives.",
            "It runs all the way from 0 to 1.": "A poor model would hardly find {positives} in a "
            "row, so the test does tell us something.",
        },
    )


@topic("A paired comparison", "Comparing two models", ["overlapping intervals", "new_is_better"])
def paired_comparison(draw: Draw) -> Problem:
    case, old, gain = draw.whole(0, 1), draw.whole(780, 880, 5), draw.whole(12, 30)
    own, paired = draw.whole(32, 45), [gain - draw.whole(4, 8), gain + draw.whole(5, 12)][case]
    low, high = (gain - paired) / 1000, (gain + paired) / 1000

    def interval(middle: int, reach: int) -> list[float]:
        return [(middle + way * reach) / 1000 for way in (0, -1, 1)]

    wrong = {
        "The new model is better, by more than luck.": "The new model leads, but the interval of "
        "the difference includes 0.",
        "We cannot tell which model is better.": "The two models' own intervals overlap, but they "
        "share their luck. Read the interval of the paired difference.",
        "The two models are equally good.": "No interval shows that. One that includes 0 also "
        "includes gains worth having.",
    }
    solutions = [
        "Go by the paired difference, whatever the models' own intervals do. It runs from {low} to "
        "{high}, which leaves out 0, so the luck of the test set is a poor explanation.",
        "Go by the paired difference. It runs from {low} to {high}, which includes 0. That means "
        "“we cannot tell”, and not “they are equal”.",
    ]
    return judgement(
        locals(),
        "A team tried one new model. Here are AUCs with 95% intervals, from the same resamples of "
        "the same test rows.",
        "What do they show?",
        table={
            "AUC": ["Value", "From", "To"],
            "Old": interval(old, own),
            "New": interval(old + gain, own),
            "New − old": interval(gain, paired),
        },
        right=list(wrong)[case],
        solution=solutions[case],
        wrong=wrong,
    )


@topic("The best of many tries", "The best of many tries", ["the best of many"])
def best_of_many(draw: Draw) -> Problem:
    seeds, usual, lead = draw.whole(30, 90, 10), draw.hundredths(70, 84), draw.hundredths(5, 7)
    best, worst = usual + lead, usual - lead
    return judgement(
        locals(),
        "A team tries {seeds} models that are in truth all equally good. On 200 rows their "
        "accuracies run from {worst:.2f} to {best:.2f}, with a mean of {usual:.2f}. It keeps the "
        "winner.",
        "What accuracy should it expect of the winner on fresh rows?",
        right="About {usual:.2f}.",
        solution="The models are equally good, so the winner's lead is all luck, and luck does not "
        "carry over. On fresh rows it falls back into the crowd, at about {usual:.2f}. Choose on "
        "validation rows, and measure the winner once on others.",
        wrong={
            "About {best:.2f}.": "That is the score that it was chosen by, which flatters it.",
            "About {worst:.2f}.": "Good luck is not paid back with bad. It is merely not repeated.",
            "About halfway from {usual:.2f} to {best:.2f}.": "That would suit models that truly "
            "differ, so that part of the lead is real. These do not.",
        },
    )
