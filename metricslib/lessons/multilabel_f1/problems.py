from functools import partial
from statistics import fmean

from metricslib.problems import Draw, Problem, by_case, calculation, topic


def _f1(tp: float, fp: float, fn: float) -> float:
    return 2 * tp / (2 * tp + fp + fn)


@topic("Samples F1", "By row, by column or pooled", ["one mended cell"])
def samples_f1(draw: Draw) -> Problem:
    birds = ["owl", "robin", "wren"]
    true, heard = ([set(draw.some(draw.whole(1, 3), birds)) for _ in range(3)] for _ in range(2))
    counts = [(len(y & h), len(h - y), len(y - h)) for y, h in zip(true, heard, strict=True)]
    by_clip = [_f1(*clip) for clip in counts]
    draw.require(1 in by_clip)
    return calculation(
        locals(),
        "A model lists the birds that it hears in three sound clips.",
        "What is its samples average of F1?",
        table={"Clip": ["Singing", "Reported"]}
        | {str(i + 1): [sorted(side[i]) for side in (true, heard)] for i in range(3)},
        answer=fmean(by_clip),
        solution="Samples takes an F1 for each clip, 2TP / (2TP + FP + FN), and then their mean: "
        "({by_clip:+}) / 3 = {answer}.",
        slips={
            "{given} is micro-F1, which pools the clips before it takes one F1.": _f1(
                *map(sum, zip(*counts, strict=True))
            ),
            "{given} is the share of clips that are wholly right. F1 gives credit for part.": (
                by_clip.count(1) / 3
            ),
            "{given} counts each clip's TP once. F1 counts it twice, above and below.": fmean(
                tp / (tp + fp + fn) for tp, fp, fn in counts
            ),
        },
    )


@topic(
    "Macro and micro",
    "By row, by column or pooled",
    ["macro_f1", "weighted_f1", "good_when_pooled"],
)
def macro_or_micro(draw: Draw) -> Problem:
    robin = [draw.whole(12, 40, 2), *draw.wholes(2, 1, 10)]
    cuckoo = [draw.whole(1, 3), *draw.wholes(2, 0, 8)]
    by_bird = [_f1(*robin), _f1(*cuckoo)]
    draw.require(all(round(100 * f1, 6) % 1 == 0 for f1 in by_bird))
    tp, fp, fn = (a + b for a, b in zip(robin, cuckoo, strict=True))
    macro, micro = fmean(by_bird), _f1(tp, fp, fn)
    p, r = (fmean(bird[0] / (bird[0] + bird[i]) for bird in (robin, cuckoo)) for i in (1, 2))
    ask = partial(
        calculation,
        locals(),
        "A model listens for two birds in a season's sound clips, with these results.",
        table={"Bird": ["TP", "FP", "FN"], "Robin": robin, "Cuckoo": cuckoo},
    )
    if draw.pick([True, False]):
        return ask(
            "What is its macro-F1?",
            answer=macro,
            solution="Macro takes an F1 for each bird, 2TP / (2TP + FP + FN), and then their mean: "
            "({by_bird:+}) / 2 = {answer}. The rare cuckoo has as much say as the robin.",
            slips={
                "{given} is micro-F1, which pools the birds' counts first.": micro,
                "{given} is the F1 of the mean precision and the mean recall. Take each "
                "bird's F1 first, and then the mean.": 2 * p * r / (p + r),
            },
        )
    return ask(
        "What is its micro-F1?",
        answer=micro,
        solution="Micro pools the counts, and then takes one F1: 2 × {tp} / (2 × {tp} + {fp} + "
        "{fn}) = {answer}. The rare cuckoo has little say.",
        slips={
            "{given} is macro-F1, the mean of the two birds' own scores.": macro,
            "{given} counts TP once. F1 counts it twice, above and below.": tp / (tp + fp + fn),
        },
    )


@topic("Which average", "The rare label", ["a deaf spot", "a photo app"])
def which_average(draw: Draw) -> Problem:
    labels, rare = draw.whole(20, 90, 5), draw.whole(3, 9)
    wrong = {
        "Macro-F1.": "Macro gives each label an equal say, however seldom it occurs.",
        "Samples F1.": "Samples gives each example an equal say, however few labels it has.",
        "Micro-F1.": "Micro gives each single detection an equal say, so common labels rule it.",
        "Accuracy by cell.": "Nearly every cell is a TN, so a model that says nothing scores well.",
    }
    situations = [
        "A model tags sound clips with {labels} species. The {rare} rarest are endangered, and a "
        "reserve cares about each species as much as any other.",
        "An app suggests tags for photographs, from a list of {labels}. People judge it one "
        "photograph at a time, and one with a single tag matters as much as one with {rare}.",
        "A model puts any of {labels} codes on hospital bills, up to {rare} on each. A clerk must "
        "mend every wrong or missing code, and each takes the same time, wherever it falls.",
    ]
    solutions = [
        "Each label matters alike, so take an F1 for each column and then their mean.",
        "Each example matters alike, so take an F1 for each row and then their mean.",
        "Each mistake matters alike, wherever it falls, so pool the cells and take one F1.",
    ]
    case = draw.whole(0, 2)
    return by_case(
        locals(), case, situations, "Which number should choose between models?", wrong, solutions
    )


@topic(
    "Micro-F1 with one class each",
    "One class for each example",
    ["two figures in a paper", "exam_f1"],
    further=True,
)
def multiclass_micro(draw: Draw) -> Problem:
    classes, total = draw.whole(4, 12), draw.pick([40, 50, 80, 200])
    right = draw.whole(total // 2 + 2, total * 17 // 20)
    mistakes = total - right
    return calculation(
        locals(),
        "A model gives each photograph exactly one of {classes} species. It is right about "
        "{right} of {total} photographs.",
        "What is its micro-F1?",
        answer=right / total,
        solution="Each wrong photograph is an FP for the species named and an FN for the true one. "
        "So micro-F1 is 2 × {right} / (2 × {right} + {mistakes} + {mistakes}) = {answer}, which "
        "is simply the accuracy.",
        slips={
            "{given} counts each mistake once. It is both an FP and an FN.": _f1(
                right, mistakes, 0
            ),
            "{given} counts TP once. F1 counts it twice, above and below.": (
                right / (right + 2 * mistakes)
            ),
        },
    )
