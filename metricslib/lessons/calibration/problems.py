from math import gcd
from statistics import fmean

from metricslib.problems import Draw, Problem, calculation, judgement, topic


@topic("Reading a reliability table", "Forty forecasts", ["a dry day", "reliability_dot"])
def reliability(draw: Draw) -> Problem:
    case = draw.whole(0, 3)
    low, high, shift = draw.whole(20, 30, 5), draw.whole(70, 80, 5), draw.whole(12, 18)
    said = [low, 50, high]
    lean = [[1, 0, -1], [-1, 0, 1], [-1, -1, -1], [0, 0, 0]][case]
    percents = [p + shift * way + draw.whole(-1, 1) for p, way in zip(said, lean, strict=True)]
    days = draw.wholes(3, 400, 800, 100)
    wet = [count * percent // 100 for count, percent in zip(days, percents, strict=True)]
    forecasts, shares = [p / 100 for p in said], [percent / 100 for percent in percents]
    wrong = {
        "She is overconfident.": "Then the shares would be nearer the middle than her forecasts, "
        "at both ends. They are {shares}.",
        "She is underconfident.": "Then the shares would be further from the middle than her "
        "forecasts, at both ends. They are {shares}.",
        "Her forecasts are all too high.": "Then every share would be well below its forecast. "
        "They are {shares}.",
        "She is well calibrated.": "Then the shares would match her forecasts. They are {shares}, "
        "and on so many days that is not luck.",
    }
    solutions = [
        "After forecasts of {forecasts}, the shares of wet days were {shares}. At both ends the "
        "truth is nearer the middle than she said: a curve flatter than the diagonal.",
        "After forecasts of {forecasts}, the shares of wet days were {shares}. She knows more than "
        "she admits: a curve steeper than the diagonal.",
        "After forecasts of {forecasts}, the shares of wet days were {shares}. Each is well below "
        "its forecast: a curve wholly under the diagonal.",
        "After forecasts of {forecasts}, the shares of wet days were {shares}. Each is within 0.01 "
        "of its forecast, which luck explains: a curve on the diagonal.",
    ]
    return judgement(
        locals(),
        "A forecaster uses three chances of rain. Here is her record over some years.",
        "What does it show?",
        table={"Forecast": forecasts, "Days": days, "Wet days": wet},
        right=list(wrong)[case],
        solution=solutions[case],
        wrong=wrong,
    )


@topic("The Brier score", "One number: the Brier score")
def brier(draw: Draw) -> Problem:
    y, p = draw.shuffled([0, 0, 1, 1, draw.whole(0, 1)]), [n / 10 for n in draw.wholes(5, 1, 9)]
    misses = [abs(rain - chance) for rain, chance in zip(y, p, strict=True)]
    squares = [miss**2 for miss in misses]
    draw.require(0.08 < fmean(squares) < 0.33)
    return calculation(
        locals(),
        "A forecaster gives the chance of rain on five days. Rain is 1.",
        "What is her Brier score?",
        table={"Day": range(1, 6), "Forecast": p, "Rain": y},
        answer=fmean(squares),
        solution="Her forecasts miss the outcomes by {misses}. The Brier score is the mean of the "
        "squares: ({squares:+}) / 5 = {answer}.",
        slips={
            "{given} is the mean absolute error. The Brier score squares each miss.": fmean(misses),
            "{given} is the sum of the squares. Divide by the five days.": sum(squares),
            "{given} squares the mean miss. Square each miss first.": fmean(misses) ** 2,
        },
    )


@topic(
    "Skill against the base rate",
    "Skill against the base rate",
    ["brier_skill", "perfect_order_poor_brier"],
    further=True,
)
def brier_skill(draw: Draw) -> Problem:
    rate, score = draw.hundredths(10, 40, 5), draw.hundredths(4, 24)
    dry, baseline = 1 - rate, rate * (1 - rate)
    draw.require(0.05 < abs(1 - score / baseline) < 0.8)
    return calculation(
        locals(),
        "It rains on {rate:%} of days, and a forecaster's Brier score is {score}. Her skill score "
        "is 1 minus the ratio of her Brier score to that of always announcing the base rate.",
        "What is her skill score?",
        answer=1 - score / baseline,
        solution="The base rate scores q(1 − q) = {rate} × {dry} = {baseline}. Her skill is 1 − "
        "{score} / {baseline} = {answer}. Above 0 she beats the base rate, and below 0 she loses.",
        slips={
            "{given} compares her with saying 0.5, which scores 0.25. The base rate does better.": (
                1 - score / 0.25
            ),
            "{given} divides by the base rate itself. Its Brier score is q(1 − q).": (
                1 - score / rate
            ),
            "{given} is the ratio. The skill is 1 minus that.": score / baseline,
        },
    )


@topic("Proper scoring rules", "Does honesty pay?", ["a known coin"], further=True)
def best_report(draw: Draw) -> Problem:
    chance = draw.pick([*range(10, 45), *range(56, 91)]) / 100
    extreme = round(chance)
    hedge = {"{given} ignores what you know about the coin.": 0.5}
    question, answer, solution, slips = draw.pick(
        [
            (
                "Which report, from 0 to 1, is cheapest on average if the fine is |y − p|?",
                extreme,
                "The mean fine is {chance} × (1 − p) + (1 − {chance}) × p, a straight line in p, "
                "so it is lowest at one end: {answer}. Absolute error is not proper, and pays you "
                "to exaggerate.",
                {"{given} is the honest report, but absolute error is not a proper rule.": chance},
            ),
            (
                "Which report, from 0 to 1, is cheapest on average if the fine is (y − p)²?",
                chance,
                "The mean fine is (p − {chance})² plus a term that no report can change, so it is "
                "lowest at {answer}. The Brier score is strictly proper: honesty pays best.",
                {"{given} would be best under absolute error. The square punishes it.": extreme},
            ),
        ]
    )
    return calculation(
        locals(),
        "You know that a coin lands heads {chance:%} of the time. Before each toss you report a "
        "probability p of heads. Then you are fined, with y = 1 for heads and 0 for tails.",
        question,
        answer=answer,
        solution=solution,
        slips=slips | hedge,
    )


@topic("Temperature", "Temperature", ["dividing the scores", "with_temperature"])
def temperature(draw: Draw) -> Problem:
    (up, down), power = draw.some(2, range(1, 10)), draw.pick([2, 3])
    heads, tails = up**power, down**power
    draw.require(gcd(up, down) == 1 and max(heads, tails) <= 125)
    total, p = heads + tails, heads / (heads + tails)
    return calculation(
        locals(),
        "An overconfident model gives a probability of {heads}/{total}, which is odds of {heads} "
        "to {tails}. It is repaired with a temperature of {power}.",
        "What probability does it give now?",
        answer=up / (up + down),
        solution="A temperature divides the log-odds, which takes a root of the odds. With T = "
        "{power}, odds of {heads} to {tails} become {up} to {down}, a probability of "
        "{answer}. It moves towards 0.5, and never crosses it.",
        slips={
            "{given} divides the probability. A temperature divides the log-odds.": p / power,
            "{given} divides the odds. A temperature divides their logarithm.": (
                heads / (heads + power * tails)
            ),
        },
    )


@topic("Rows for the repair", "The repair", ["rows for the repair"])
def rows_for_the_repair(draw: Draw) -> Problem:
    training = draw.whole(2000, 6000, 500)
    validation, test = draw.whole(500, 700, 50), draw.whole(750, 950, 50)
    return judgement(
        locals(),
        "A forest was fitted to {training} rows, and gets nearly all of them right. You also have "
        "{validation} validation rows and {test} test rows. Its probabilities need calibrating.",
        "On which rows should the calibration be fitted?",
        right="The {validation} validation rows.",
        solution="The repair must see how the model behaves on rows that it has not learnt, and "
        "must leave the test rows untouched for judging the result.",
        wrong={
            "The {training} training rows.": "There the forest is sure and right, so the repair "
            "would learn that its confidence is deserved.",
            "The {test} test rows.": "Then no rows would be left on which to judge it fairly.",
            "All of the rows together.": "Most of those are training rows, which mislead the "
            "repair, and the test rows would be spent too.",
        },
    )
