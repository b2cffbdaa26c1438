from collections.abc import Callable
from itertools import product

from metricslib.problems import Draw, Problem, calculation, judgement, topic


@topic("Cohen's kappa", "How much is luck?", ["the lazy model"])
def kappa(draw: Draw) -> Problem:
    total, dirty, failed = draw.pick([50, 100]), *draw.wholes(2, 10, 30, 5)
    caught = draw.whole(4, min(dirty, failed) - 1)
    clean, passed, missed, wronged = total - dirty, total - failed, dirty - caught, failed - caught
    observed, chance = missed + wronged, (dirty * passed + clean * failed) / total
    draw.require(observed < 0.85 * chance and clean > wronged)
    return calculation(
        locals(),
        "An inspector and a model each pass or fail the same {total} restaurants.",
        "What is Cohen's kappa?",
        table={
            "Inspector": ["Model fails", "Model passes"],
            "Fails": [caught, missed],
            "Passes": [wronged, clean - wronged],
        },
        answer=1 - observed / chance,
        solution="They disagree on {missed} + {wronged} = {observed}. From the row and column "
        "totals, chance would disagree on ({dirty} × {passed} + {clean} × {failed}) / {total} = "
        "{chance}. So kappa is 1 − {observed} / {chance} = {answer}.",
        slips={
            "{given} is the accuracy, part of which is luck.": 1 - observed / total,
            "{given} takes chance to be right half of the time. Chance comes from the totals.": (
                1 - 2 * observed / total
            ),
            "{given} is the share of chance's mistakes that remain. Kappa is 1 minus that.": (
                observed / chance
            ),
        },
    )


@topic("QWK", "How far off?", ["linear_kappa", "raise_qwk", "mistakes on the move"])
def weighted_kappa(draw: Draw) -> Problem:
    each = draw.pick([6, 9, 12])
    (low, high, far), turn = draw.wholes(3, 0, 3), draw.whole(0, 1)
    observed = [[0, low + turn, far], [low, 0, high + turn], [far + turn, high, 0]]
    for i, row in enumerate(observed):
        row[i] = each - sum(row)
        draw.require(row[i] >= each / 2)
    near_misses, far_misses = 2 * (low + high + turn), 2 * far + turn
    total, cell, weight = 3 * each, each / 3, near_misses + 4 * far_misses
    chance = 12 * cell

    def score(weigh: Callable[[int], int]) -> float:
        weights = {(i, j): weigh(abs(i - j)) for i, j in product(range(3), repeat=2)}
        seen = sum(w * observed[i][j] for (i, j), w in weights.items())
        return 1 - seen / (cell * sum(weights.values()))

    return calculation(
        locals(),
        "A model grades {total} restaurants from 1 to 3. Every row and every column of its "
        "confusion matrix adds up to {each}.",
        "What is its quadratic weighted kappa?",
        table={"Truth": ["Said 1", "Said 2", "Said 3"]}
        | {"Grade 1": observed[0], "Grade 2": observed[1], "Grade 3": observed[2]},
        answer=1 - weight / chance,
        solution="A mistake of one grade weighs 1, and of two grades 4, so ΣwO is {near_misses} + "
        "4 × {far_misses} = {weight}. Every cell of E is {each} × {each} / {total} = {cell}, and "
        "the nine weights add up to 12, so ΣwE is {chance}. QWK is 1 − {weight} / {chance} = "
        "{answer}.",
        slips={
            "{given} is plain kappa, in which every mistake weighs the same.": score(bool),
            "{given} has linear weights. QWK squares each distance.": score(abs),
            "{given} is the ratio of the two sums. Kappa is 1 minus that.": weight / chance,
        },
    )


@topic("QWK on other rows", "What QWK cannot tell you", ["a second town"])
def second_town(draw: Draw) -> Problem:
    total, mistakes, alike = draw.pick([100, 200]), draw.whole(10, 20), draw.hundredths(80, 90, 5)
    wrong = {
        "It is higher in Northby.": "Where the grades hardly vary, shuffling does little harm, so "
        "chance is hard to beat and QWK is low.",
        "It is higher in Southby.": "Where the grades hardly vary, shuffling does little harm, so "
        "chance is hard to beat and QWK is low.",
        "It is the same in both towns.": "The top of the fraction is the same in both, but the "
        "bottom, what chance would get wrong, is not.",
    }
    situations = [
        "A model grades {total} restaurants from 1 to 4 in each of two towns. In each it makes "
        "{mistakes} mistakes, all of one grade. In Northby the four grades are equally common. In "
        "Southby {alike:%} deserve a 3.",
        "A model grades {total} restaurants from 1 to 4 in each of two towns. In each it makes "
        "{mistakes} mistakes, all of one grade. In Northby {alike:%} deserve a 2. In Southby the "
        "four grades are equally common.",
    ]
    case = draw.whole(0, 1)
    return judgement(
        locals(),
        situations[case],
        "How does its QWK compare?",
        right=list(wrong)[case],
        solution="ΣwO is {mistakes} in both towns. ΣwE is far larger where the grades are spread "
        "out, so QWK is higher there, though the model is no better. Compare QWKs only on the "
        "same rows.",
        wrong=wrong,
    )


@topic("The whole scale, in order", "Two ways to lose the scale", ["essay_qwk"], further=True)
def whole_scale(draw: Draw) -> Problem:
    scale = ["poor", "weak", "fair", "good", "superb"]
    used = sorted(draw.some(3, range(5)))
    y, y_pred = ([draw.pick(used) for _ in range(4)] for _ in range(2))
    draw.require({*y, *y_pred} == set(used))
    distances = [abs(a - b) for a, b in zip(y, y_pred, strict=True)]
    squares = [distance**2 for distance in distances]
    squeezed = sum((used.index(a) - used.index(b)) ** 2 for a, b in zip(y, y_pred, strict=True))
    return calculation(
        locals(),
        "Essays are graded on the scale {scale}. A teacher and a model grade the same four.",
        "With quadratic weights, what is the total weight of their disagreements, ΣwO?",
        table={
            "Essay": range(1, 5),
            "Teacher": [scale[grade] for grade in y],
            "Model": [scale[grade] for grade in y_pred],
        },
        answer=sum(squares),
        solution="On the whole scale they are {distances} steps apart. Each weighs its square: "
        "{squares:+} = {answer}. A grade that nobody was given is still a step.",
        slips={
            "{given} squeezes out the grades that nobody was given. Use the whole scale.": squeezed,
            "{given} adds up the distances. Quadratic weights square them.": sum(distances),
        },
    )


@topic("Cut points", "From a number to a grade", ["the lowest cut point"], further=True)
def cut_points(draw: Draw) -> Problem:
    rounded, gain, flattery = draw.hundredths(55, 70), draw.whole(4, 7), draw.whole(1, 3)
    tuned = rounded + gain / 100
    return judgement(
        locals(),
        "Two regressions, Oak and Elm, estimate grades from 1 to 4. Oak's estimates are rounded. "
        "Elm's three cut points were tuned on the validation rows.",
        "What should you conclude?",
        table={
            "QWK": ["Validation", "Test"],
            "Oak, rounded": [rounded + draw.hundredths(-1, 1), rounded],
            "Elm, tuned": [tuned + flattery / 100, tuned],
        },
        right="Nothing yet: tune Oak's cut points too.",
        solution="Estimates huddle in the middle, so spreading them out with tuned cut points "
        "raises QWK though the model has learnt nothing new. Elm's lead could be that alone. Tune "
        "both on the validation rows, and then compare them on the test rows.",
        wrong={
            "Elm has learnt more, since it leads on the test rows.": (
                "Tuning alone can raise QWK on the test rows too, and only Elm has had it."
            ),
            "Nothing yet: tune Elm's cut points on the test rows.": (
                "That would flatter Elm further, and leave no rows to judge it on."
            ),
            "Oak is the better, since Elm's score fell on the test rows.": (
                "A tuned score is expected to fall a little on new rows. Elm's is still the higher."
            ),
        },
    )
