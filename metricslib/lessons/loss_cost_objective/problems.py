from statistics import fmean

from metricslib.problems import Draw, Problem, by_case, calculation, judgement, topic


@topic("A cost with a penalty", "A cost may include a penalty", ["ridge_cost", "the best line"])
def penalised_cost(draw: Draw) -> Problem:
    w, strength = draw.whole(2, 4), draw.pick([0.25, 0.5, 1.5, 2])
    x, residuals = sorted(draw.some(4, range(1, 8))), draw.wholes(4, -3, 3)
    y = [w * load + r for load, r in zip(x, residuals, strict=True)]
    draw.require(min(y) > 0)
    losses = [r**2 for r in residuals]
    mse, penalty = fmean(losses), strength * w**2
    return calculation(
        locals(),
        "A model predicts ŷ = wx hours for a move of x tonnes, with w = {w}. It is trained on the "
        "cost MSE + λw², with λ = {strength}.",
        "What is its cost on these four jobs?",
        table={"Job": range(1, 5), "Tonnes, x": x, "Hours, y": y},
        answer=mse + penalty,
        solution="The residuals are {residuals}, so the MSE is ({losses:+}) / 4 = {mse}. The "
        "penalty is {strength} × {w}² = {penalty}. Together they cost {answer}.",
        slips={
            "{given} is the MSE alone. The cost includes the penalty.": mse,
            "{given} adds the penalty to the sum of the losses. MSE is their mean.": (
                sum(losses) + penalty
            ),
            "{given} has a penalty of λw. The weight is squared.": mse + strength * w,
            "{given} averages the penalty over the jobs. It is added once, to the mean.": (
                mse + penalty / 4
            ),
        },
    )


@topic(
    "Choosing a penalty", "Why ask for a worse fit?", ["raising the penalty", "a weaker penalty"]
)
def choosing_a_penalty(draw: Draw) -> Problem:
    strengths = sorted(draw.some(4, [0.001, 0.01, 0.1, 1, 10]))
    training = [n / 100 for n in sorted(draw.some(4, range(2, 60)))]
    best = draw.whole(1, 2)
    held_out = [(draw.whole(62, 80) + 30 * abs(i - best)) / 100 for i in range(4)]
    held_out[3] = training[3] + draw.hundredths(5, 60)
    gaps = [new - old for new, old in zip(held_out, training, strict=True)]
    draw.require(held_out[3] > held_out[best] + 0.05 and gaps[3] < min(gaps[:3]) - 0.015)
    chosen, lowest, other = strengths[best], held_out[best], strengths[3 - best]
    return judgement(
        locals(),
        "A flexible curve is fitted four times to the same jobs, each time with another penalty.",
        "Which should be used for new customers?",
        table={"λ": strengths, "Training MSE": training, "Validation MSE": held_out},
        right="λ = {chosen}",
        solution="New customers are rows that the model has not seen, so go by the validation MSE. "
        "It is lowest, {lowest}, at λ = {chosen}. Training MSE only rises with the penalty, and "
        "cannot choose it.",
        wrong={
            "λ = {strengths[0]}": "That has the lowest training MSE, as the weakest penalty always "
            "does. It has learnt the noise.",
            "λ = {strengths[3]}": "That has the smallest gap between its two errors, but a small "
            "gap is not the aim. Its error on new jobs is higher.",
            "λ = {other}": "Another penalty has a lower error on rows that were not fitted.",
        },
    )


@topic(
    "The owner's metric",
    "Why not train on the metric?",
    ["pick_slope", "accurate_but_costly"],
    further=True,
)
def share_on_time(draw: Draw) -> Problem:
    w, x = draw.whole(2, 3), sorted(draw.some(5, range(2, 9)))
    residuals = [draw.pick([-2, -1, -0.25, 0, 0.25, 1, 3]) for _ in x]
    quotes = [w * load for load in x]
    y = [quote + r for quote, r in zip(quotes, residuals, strict=True)]
    on_time = sum(abs(r) <= 0.5 for r in residuals)
    draw.require(on_time)
    return calculation(
        locals(),
        "A removals firm quotes {w} hours for each tonne, a slope that was trained on MSE. To the "
        "owner, a job is on time if it ends within half an hour of the quote, either way.",
        "What is her metric, the share of jobs on time?",
        table={"Job": range(1, 6), "Tonnes": x, "Hours taken": y},
        answer=on_time / 5,
        solution="The quotes are {quotes}, which leave residuals of {residuals}. The share no "
        "further than 0.5 from zero is {on_time} / 5 = {answer}.",
        slips={
            "{given} is the MSE, the cost that training used. Her metric counts jobs.": fmean(
                r**2 for r in residuals
            ),
            "{given} counts every early job as on time. The half hour runs both ways.": fmean(
                r <= 0.5 for r in residuals
            ),
            "{given} is the share of jobs that are not on time.": 1 - on_time / 5,
        },
    )


@topic("Loss, cost, objective or metric", "How the four fit together", ["rewriting the objective"])
def which_word(draw: Draw) -> Problem:
    jobs, value, miss = draw.whole(20, 90, 5), draw.hundredths(55, 95), draw.whole(2, 6)
    square = miss**2
    wrong = {
        "The loss of one example.": "A loss scores one example, and this number is for many.",
        "A cost, which training makes low.": (
            "A cost sums or averages losses over the training rows, and may add a penalty."
        ),
        "An objective that training makes high.": (
            "That would be a number that the fit pushes up, as it does the likelihood."
        ),
        "A metric, which training never sees.": (
            "A metric judges the finished model, on rows that it was not fitted to."
        ),
    }
    situations = [
        "One of an analyst's {jobs} training jobs ran {miss} hours over its quote. Her program "
        "charges {square} for it.",
        "An analyst's program averages the squared errors of {jobs} jobs and adds a penalty. "
        "It keeps the weights that do best by that, and prints {value}.",
        "An analyst's program multiplies the probabilities that it gave to what happened on "
        "{jobs} jobs. It keeps the weights that do best by that product.",
        "An analyst fits a model, tries it on {jobs} new jobs, and tells the owner that "
        "{value:%} were on time.",
    ]
    solutions = [
        "It is the price of a single prediction, its squared error, so it is a loss.",
        "It is the mean of the losses with a penalty, and the fit makes it low: a cost. That "
        "makes it an objective too, but not one to be made high.",
        "The product is the likelihood, which the fit makes high. Minus its logarithm would "
        "be a cost, and would choose the same weights.",
        "It is measured after the fit, on new rows, for people to judge by: a metric.",
    ]
    case = draw.whole(0, 3)
    return by_case(locals(), case, situations, "What kind of number is that?", wrong, solutions)
