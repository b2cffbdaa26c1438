import numpy as np

from metricslib.practice import Right, exercise, prediction, question


def scaled_error(y: np.ndarray, forecast: np.ndarray, y_train: np.ndarray, season: int) -> float:
    scale = np.mean(np.abs(y_train[season:] - y_train[:-season]))
    return np.mean(np.abs(y - forecast)) / scale


def seasonal_naive(known: np.ndarray, horizon: int, season: int) -> float:
    last_season = known[-season:]
    return last_season[(horizon - 1) % season]


def run_means(errors: np.ndarray, length: int) -> np.ndarray:
    starts = range(0, len(errors), length)
    return np.array([np.mean(errors[start : start + length]) for start in starts])


ITEMS = [
    prediction(
        "flights each day",
        "New York has about 950 flights on a weekday, and far fewer every Saturday. Which "
        "forecast of tomorrow's number will have the smallest MAE?",
        {
            "The number on the day before it": (
                "That is wrong twice a week: on Saturday, and again on Sunday."
            ),
            "The mean of all the training days": (
                "That is too high every Saturday, and so a little too low on every weekday."
            ),
            Right("The number a week before it"): (
                "It is older news, but it comes from the same day of the week."
            ),
        },
    ),
    exercise(
        scaled_error,
        bug=lambda y, forecast, y_train, season: scaled_error(y, forecast, y, season),
        cases=[
            ([20, 21], [17, 24], [10, 14, 12, 18], 1),
            ([6, 9, 8], [5, 11, 8], [2, 8, 5, 9, 4, 12], 2),
            ([3, 7, 4, 9], [4, 5, 4, 5], [1, 6, 2, 4, 8, 3, 2], 3),
            ([1.5, -2, 0.5], [1, 0, 1], [0, 2, -1, 3], 1),
        ],
        hints=[
            "Which argument does the function never read?",
            "The scale is the naive forecast's MAE on `y_train`.",
        ],
        explanation="Scaled on the test days, the number is no longer the MASE that others "
        "report. On a short or quiet stretch its scale can be 0, or not exist.",
        mistakes={
            "You compared each training day with the one before. Go back `season` days.": (
                lambda y, forecast, y_train, season: scaled_error(y, forecast, y_train, 1)
            ),
            "The test days are still in your scale. Use the training days alone.": (
                lambda y, forecast, past, m: scaled_error(y, forecast, np.append(past, y), m)
            ),
        },
    ),
    prediction(
        "a week ahead",
        "One day ahead, the vendor and the naive forecast both have an MAE near 4. What can we "
        "say from that about seven days ahead?",
        {
            "Both will still be near 4, as the test days are the same": (
                "The days are the same, but each is now forecast from news that is a week old."
            ),
            Right("Both will be worse, and perhaps not equally"): (
                "Older news is worth less, and some forecasts lean on it more than others. Each "
                "horizon is a contest of its own."
            ),
            "Both will be near 28, which is seven times as much": (
                "Changes partly cancel, and a warm spell ends. Errors grow far more slowly."
            ),
            "Both will be worse, and they will still be level": (
                "A tie at one horizon does not carry over. The latest day may be a good guide to "
                "tomorrow, and a poor one to next week."
            ),
        },
    ),
    exercise(
        seasonal_naive,
        cases=[
            ([10, 20, 30, 11, 21, 31], 1, 3),
            ([10, 20, 30, 11, 21, 31], 3, 3),
            ([5, 9, 2, 6, 8], 2, 4),
            ([4, 7, 1, 8, 3, 9, 6], 5, 3),
            ([3, 5, 4], 6, 1),
            ([12, 15, 13, 17], 7, 2),
        ],
        hints=[
            "`known[-season:]` is the last whole season. The forecast repeats it over and over.",
            "A horizon of 1 takes its first entry. `%` wraps a position round to the start.",
        ],
        explanation="Ten days ahead, the same day last week has not happened yet, so the forecast "
        "must go back two weeks. With a season of 1, this is the plain naive forecast.",
        mistakes={
            "That is the plain naive forecast, which ignores the season.": (
                lambda known, horizon, season: known[-1]
            ),
            "That is right for a horizon of 1. Later days lie further on in the season.": (
                lambda known, horizon, season: known[-season]
            ),
            "You are one day late. A horizon of 1 takes position 0 of the last season.": (
                lambda known, horizon, season: known[-season:][horizon % season]
            ),
        },
    ),
    prediction(
        "a cold spell",
        "A forecast's large errors come in spells of several days. We make a 95% interval for "
        "its MAE as if the 182 days were independent. What is wrong with it?",
        {
            Right("It is too narrow"): (
                "Five days of one spell tell us little more than one does, and it counts all five."
            ),
            "It is too wide": (
                "It treats every day as fresh evidence, so it is too sure, not too unsure."
            ),
            "It is centred too high": (
                "The MAE is the same in any order of the days. It is the width that suffers."
            ),
            "Nothing, since no forecast saw its own day": (
                "That keeps the MAE honest. But an interval also needs to know how many separate "
                "things happened."
            ),
        },
    ),
    exercise(
        run_means,
        cases=[
            ([1, 2, 6, 8], 2),
            ([4, 5, 7, 1, 0, 3, 9], 3),
            ([2.5, 1, 4], 1),
            ([3, 1, 4, 1, 5, 9, 2, 6, 5, 4], 4),
        ],
        hints=[
            "The runs start at `range(0, len(errors), length)`.",
            "A slice that goes past the end of an array simply stops there.",
        ],
        explanation="These means are nearly independent where the days were not, and it is their "
        "spread that sets the width of the interval.",
        mistakes={
            "You dropped the days that were left over. They make a last, shorter run.": (
                lambda errors, length: run_means(errors[: len(errors) // length * length], length)
            ),
            "The last run may be shorter, so divide it by its own number of days.": (
                lambda errors, n: np.bincount(np.arange(len(errors)) // n, errors / n)
            ),
            "You dealt the days in turn, which splits each spell. Keep neighbours together.": (
                lambda errors, length: np.array([errors[i::length].mean() for i in range(length)])
            ),
        },
    ),
    question(
        "above one",
        "A forecast of sales four weeks ahead has a MASE of 1.4, with a season of 1. What follows?",
        {
            "The naive forecast would have done better on those days": (
                "Four weeks ahead, the naive forecast might score 2 or 3. The scale is its error "
                "one day ahead, on other days."
            ),
            Right("Its errors are 1.4 times a usual daily change in training"): (
                "That is all that MASE says. Four weeks ahead, it may be very good."
            ),
            "On an average test day, it misses the true sales by 140%": (
                "That would be a MAPE of 1.4. MASE never divides by the true value."
            ),
        },
        further=True,
    ),
]
