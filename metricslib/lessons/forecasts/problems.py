from itertools import pairwise
from statistics import fmean

from metricslib.problems import Draw, Problem, calculation, judgement, topic


def _misses(values: list[int], forecasts: list[int]) -> list[int]:
    return [abs(value - forecast) for value, forecast in zip(values, forecasts, strict=True)]


def _changes(values: list[int]) -> list[int]:
    return [abs(after - before) for before, after in pairwise(values)]


@topic("A seasonal baseline", "The baseline is yesterday", ["flights each day", "seasonal_naive"])
def seasonal_baseline(draw: Draw) -> Problem:
    last_year = draw.some(4, range(20, 70, 5))
    this_year = [sales + draw.whole(-6, 8) for sales in last_year]
    misses = _misses(this_year, last_year)
    return calculation(
        locals(),
        "Here are a shop's sales in each quarter of two years. The season is one year long.",
        "What is the MAE of the seasonal naive forecast, on this year?",
        table={"Quarter": range(1, 5), "Last year": last_year, "This year": this_year},
        answer=fmean(misses),
        solution="It repeats the same quarter of last year, so its MAE is ({misses:+}) / 4 = "
        "{answer}.",
        slips={
            "{given} is for the plain naive forecast, which repeats the quarter before.": fmean(
                _changes([last_year[-1], *this_year])
            ),
            "{given} lets misses in opposite directions cancel.": (
                abs(fmean(this_year) - fmean(last_year))
            ),
        },
    )


@topic("MASE", "An error without units", ["scaled_error"])
def scaled_error(draw: Draw) -> Problem:
    past, truth = draw.wholes(5, 10, 20), draw.wholes(3, 10, 20)
    forecast = [value + draw.whole(-4, 4) for value in truth]
    misses, changes = _misses(truth, forecast), _changes(past)
    error, scale = fmean(misses), fmean(changes)
    draw.require(error and scale and any(_changes(truth)) and error % 1 == scale % 0.5 == 0)
    return calculation(
        locals(),
        "The training days of a series, with no season, are {past}. The test days are {truth}, "
        "and a model forecasts {forecast}.",
        "What is its MASE?",
        answer=error / scale,
        solution="The model's MAE is ({misses:+}) / 3 = {error}. On the training days, the naive "
        "forecast's is ({changes:+}) / 4 = {scale}. So the MASE is {error} / {scale} = {answer}.",
        slips={
            "{given} takes its scale from the test days. Use the training days.": (
                error / fmean(_changes(truth))
            ),
            "{given} is the MAE. Divide it by the naive forecast's.": error,
            "{given} is upside down. The naive forecast's MAE goes underneath.": scale / error,
        },
    )


@topic("The same horizon", "How far ahead?", ["a week ahead"])
def against_the_naive(draw: Draw) -> Problem:
    horizon, start, case = draw.whole(3, 10), draw.whole(8, 20), draw.whole(0, 1)
    lead = [1, -1][case] * draw.whole(2, 4)
    naive = [start, start + draw.whole(9, 14)]
    model = [naive[0] + lead, naive[1] - lead]
    wrong = {
        "The model beats the naive forecast.": "It does at one day, which is not the shop's use.",
        "The model loses to the naive forecast.": "Compare the two at the shop's horizon. The "
        "naive forecast cannot know yesterday's sales either.",
        "The two cannot be compared.": "They can, on the same days and at the same horizon.",
    }
    return judgement(
        locals(),
        "A shop must order its stock {horizon} days ahead. Here are the MAEs of two forecasts of "
        "its sales, on the same test days.",
        "For the shop's use, what do these days show?",
        table={"Horizon": [1, horizon], "Model": model, "Naive": naive},
        right=list(wrong)[case],
        solution="Only the horizon of {horizon} days matters. There the model's MAE is "
        "{model[1]}, and the naive forecast's is {naive[1]}.",
        wrong=wrong,
    )


@topic("Runs of days", "Errors come in runs", ["a cold spell", "run_means"])
def choose_the_groups(draw: Draw) -> Problem:
    spell, runs = draw.whole(4, 10), draw.whole(16, 30, 2)
    length = 2 * spell
    days, half = length * runs, length * runs // 2
    return judgement(
        locals(),
        "You have a forecast's errors on {days} days. Large ones come in spells of about {spell} "
        "days.",
        "Which groups give a fair interval for its MAE?",
        right="Runs of {length} consecutive days.",
        solution="A run of {length} days is longer than a spell, so the runs are nearly "
        "independent. And there are {runs} of them, which is enough to show their spread.",
        wrong={
            "Each day as a group of its own.": "That counts every day of a spell as new evidence.",
            "Groups of {length} days, drawn at random.": "That shares each spell among many "
            "groups, and hides it.",
            "Two runs of {half} consecutive days.": "Two groups say almost nothing of the spread.",
        },
    )


@topic("Reading a MASE", "A MASE above 1", ["above one"], further=True)
def reading_a_mase(draw: Draw) -> Problem:
    scale, horizon, case = draw.pick([4, 5, 10]), draw.whole(5, 14), draw.whole(0, 1)
    error = scale + draw.whole(3, 9)
    mase, naive = error / scale, error + [1, -1][case] * draw.whole(1, 2)
    wrong = {
        "Yes, since its MAE is the lower.": "Its MAE is {error}, which is above {naive}.",
        "No, since its MAE is the higher.": "Its MAE is {error}, which is below {naive}.",
        "It cannot have, with a MASE above 1.": "MASE is scaled by other days, at another horizon. "
        "It does not settle this either way.",
    }
    return judgement(
        locals(),
        "At a horizon of {horizon} days, a model has a MASE of {mase} and an MAE of {error}. On "
        "the same days and at the same horizon, the naive forecast has an MAE of {naive}.",
        "Did the model beat the naive forecast?",
        right=list(wrong)[case],
        solution="Compare like with like: the model's MAE of {error} against {naive}. The MASE "
        "compares it with something else, a one-day change on the training days.",
        wrong=wrong,
    )
