from functools import partial
from math import sqrt
from statistics import fmean, median

from metricslib.problems import Draw, Problem, by_case, calculation, topic


def _deliveries(draw: Draw, residuals: list[int]) -> dict[str, list[int]]:
    promised = draw.wholes(len(residuals), 20, 45)
    took = [time + r for time, r in zip(promised, residuals, strict=True)]
    return {"Order": list(range(1, len(took) + 1)), "Took, y": took, "Promised, ŷ": promised}


@topic("RMSE", "Two price lists", ["mse", "two_models"])
def rmse(draw: Draw) -> Problem:
    residuals = draw.wholes(4, -9, 9)
    squares = [r**2 for r in residuals]
    mse = fmean(squares)
    draw.require(sqrt(sum(squares)).is_integer() and min(residuals) < 0 < max(residuals))
    return calculation(
        locals(),
        "An app promised these delivery times, in minutes.",
        "What is its RMSE?",
        table=_deliveries(draw, residuals),
        answer=sqrt(mse),
        solution="The residuals are {residuals}. The mean of their squares is ({squares:+}) / 4 = "
        "{mse}, and the root of that is {answer}.",
        slips={
            "{given} is the MSE, in squared minutes. Take its root.": mse,
            "{given} is the MAE. RMSE squares the misses before it averages them.": fmean(
                map(abs, residuals)
            ),
            "{given} is the root of the sum of the squares. Take their mean first.": 2 * sqrt(mse),
            "{given} takes the root and then divides by 4. The mean goes inside the root.": (
                sqrt(mse) / 2
            ),
        },
    )


@topic("The best constant", "What each price list teaches a model", ["one number for everyone"])
def best_constant(draw: Draw) -> Problem:
    times = draw.shuffled([*draw.some(4, range(12, 32)), draw.whole(45, 80)])
    ordered = sorted(times)
    mean, middle = fmean(times), median(times)
    ask = partial(
        calculation,
        locals(),
        "Five deliveries to one street took {times} minutes. The menu must print a single time.",
    )
    if draw.pick([True, False]):
        return ask(
            "Which time has the lowest MAE?",
            answer=middle,
            solution="Under absolute error every delivery pulls equally, so they balance at the "
            "median. In order the times are {ordered}, and the middle one is {answer}.",
            slips={
                "{given} is the mean, which is where MSE is lowest.": mean,
                "{given} is the middle of the list as it stands. Sort it first.": times[2],
            },
        )
    return ask(
        "Which time has the lowest MSE?",
        answer=mean,
        solution="Under squared error each delivery pulls in proportion to its distance, so they "
        "balance at the mean: ({times:+}) / 5 = {answer}.",
        slips={
            "{given} is the median, which is where MAE is lowest.": middle,
            "{given} is halfway between the extremes, and ignores the other three.": (
                (min(times) + max(times)) / 2
            ),
        },
    )


@topic("Huber loss", "Huber loss: some of each", ["huber"])
def huber(draw: Draw) -> Problem:
    delta = draw.pick([2, 3, 4])
    sizes = [*draw.wholes(2, 1, delta), draw.whole(0, 6), draw.whole(7, 14)]
    residuals = draw.shuffled(size * draw.pick([-1, 1]) for size in sizes)
    losses = [r**2 / 2 if abs(r) <= delta else delta * (abs(r) - delta / 2) for r in residuals]
    return calculation(
        locals(),
        "An app promised these delivery times, in minutes. Huber loss charges r²/2 for a residual "
        "r no larger in size than δ, and δ(|r| − δ/2) otherwise.",
        "What is the mean Huber loss, with δ = {delta}?",
        table=_deliveries(draw, residuals),
        answer=fmean(losses),
        solution="The residuals are {residuals}. Each takes the piece that its size calls for, so "
        "the mean is ({losses:+}) / 4 = {answer}.",
        slips={
            "{given} squares every residual. Beyond δ the loss is a straight line.": fmean(
                r**2 / 2 for r in residuals
            ),
            "{given} compares r with δ, sign and all. It is the size |r| that counts.": fmean(
                r**2 / 2 if r <= delta else delta * (r - delta / 2) for r in residuals
            ),
            "{given} is the sum of the losses. Divide by the four orders.": sum(losses),
        },
    )


@topic("Outliers", "One outlier, three lines", ["the puncture", "the typing slip"])
def outlier(draw: Draw) -> Problem:
    count, distance, minutes = draw.whole(10, 14), draw.whole(3, 5), draw.whole(18, 28)
    far, slow = 100 * distance, 10 * minutes
    wrong = {
        "The squared line alone.": "That is so for a wild y. A wild x has leverage, and even a "
        "capped pull turns the line.",
        "All three lines.": "That is so for a wild x. Here the distance is ordinary, and Huber and "
        "absolute error cap the pull.",
        "The absolute line alone.": "Squared error pulls harder the larger the miss, so the "
        "squared line is always the first to go.",
        "None of the lines.": "Under squared error one point's pull has no limit.",
    }
    situations = [
        "Three lines predict minutes from distance, fitted by squared error, Huber loss and "
        "absolute error to {count} deliveries of 1 to 7 km. One, of {distance} km, took {minutes} "
        "minutes, but is typed in as taking {slow}.",
        "Three lines predict minutes from distance, fitted by squared error, Huber loss and "
        "absolute error to {count} deliveries of 1 to 7 km. One took {minutes} minutes and was of "
        "{distance} km, but is typed in as {far} km.",
    ]
    solutions = [
        "The wild value is in y, at an ordinary distance. Its pull on the squared line grows with "
        "the miss. Its pull on the other two is capped, so they give a little and stop.",
        "The wild value is in x, so it has leverage. With a lever that long even a capped pull "
        "turns the line. Robust losses guard against a wild y, and not against a wild input.",
    ]
    case = draw.whole(0, 1)
    return by_case(locals(), case, situations, "Which lines does the slip ruin?", wrong, solutions)


@topic("R²", "R²: better than the mean?", ["an old tutorial", "rmse"], further=True)
def r_squared(draw: Draw) -> Problem:
    mean, spread, residuals = draw.whole(20, 40), draw.wholes(3, -6, 6), draw.wholes(4, -4, 4)
    spread.append(-sum(spread))
    y = [mean + step for step in spread]
    y_pred = [truth - r for truth, r in zip(y, residuals, strict=True)]
    model, baseline = sum(r**2 for r in residuals), sum(step**2 for step in spread)
    draw.require(model and 10 <= baseline <= 80 and abs(1 - model / baseline) > 0.05)
    return calculation(
        locals(),
        "A model predicts how many minutes four deliveries will take.",
        "What is its R²?",
        table={"Order": range(1, 5), "Took, y": y, "Predicted, ŷ": y_pred},
        answer=1 - model / baseline,
        solution="The residuals are {residuals}, and their squares add up to {model}. Always "
        "saying the mean, {mean}, would leave {spread}, whose squares add up to {baseline}. So R² "
        "is 1 − {model} / {baseline} = {answer}.",
        slips={
            "{given} is the share of the baseline's error that remains. R² is 1 minus that.": (
                model / baseline
            ),
            "{given} sets the model's mean squared error against the baseline's sum.": (
                1 - model / 4 / baseline
            ),
            "{given} compares absolute errors. R² compares squared ones.": (
                1 - sum(map(abs, residuals)) / sum(map(abs, spread))
            ),
        },
    )


@topic(
    "Pinball loss", "Pinball loss: when late is worse than early", ["best_promise"], further=True
)
def pinball(draw: Draw) -> Problem:
    alpha = draw.pick([0.7, 0.8, 0.9])
    residuals = draw.shuffled([*draw.wholes(2, 1, 10), *draw.wholes(2, -10, -1)])
    late, early = sum(r for r in residuals if r > 0), -sum(r for r in residuals if r < 0)
    other, total = 1 - alpha, alpha * late + (1 - alpha) * early
    return calculation(
        locals(),
        "A restaurant minds a late dinner more than an early one, so it scores its promises, in "
        "minutes, by pinball loss with α = {alpha}.",
        "What is the mean loss?",
        table=_deliveries(draw, residuals),
        answer=total / 4,
        solution="The residuals are {residuals}. A promise that is too low pays α a minute, and "
        "one too high pays 1 − α. So the mean is ({alpha} × {late} + {other} × {early}) / 4 = "
        "{answer}.",
        slips={
            "{given} has the prices swapped. α is the price of a promise that is too low.": (
                (other * late + alpha * early) / 4
            ),
            "{given} is the MAE, which charges both directions alike.": (late + early) / 4,
            "{given} is the sum of the losses. Divide by the four orders.": total,
        },
    )
