import numpy as np

from metricslib.locale import tr
from metricslib.practice import Right, exercise, prediction


def accuracy_interval(right: np.ndarray, resamples: np.ndarray) -> np.ndarray:
    accuracies = [np.mean(right[rows]) for rows in resamples]
    return np.percentile(accuracies, [2.5, 97.5])


def rows_needed(rows_now: int, width_now: float, width_wanted: float) -> float:
    return rows_now * (width_now / width_wanted) ** 2


def new_is_better(old: np.ndarray, new: np.ndarray) -> bool:
    low, _ = np.percentile(new - old, [2.5, 97.5])
    return low > 0


def _judge_rows(rows: np.ndarray, rows_now: int, now: float, wanted: float) -> str | None:
    if rows <= 0:
        return "The number of rows must be above 0."
    if abs(rows - rows_needed(rows_now, now, wanted)) < 1.001:  # Rounded up or down.
        return None
    width = now * np.sqrt(rows_now / rows)
    return tr(
        "With {rows:g} rows the width would be about {width:.3g}, and we want {wanted:g}.",
        rows=rows,
        width=width,
        wanted=wanted,
    )


def _test_set(seed: int) -> tuple[np.ndarray, np.ndarray]:
    rng, rows = np.random.default_rng(seed), 10 + 7 * seed
    return (np.arange(rows) % 4 > 0).astype(int), rng.integers(rows, size=(60, rows))


def _resampled(gain: float, disagreement: float) -> tuple[np.ndarray, np.ndarray]:
    shared, own = np.random.default_rng(0).normal(size=(2, 200))
    old = 0.7 + 0.03 * shared
    return old, old + gain + disagreement * own


ITEMS = [
    prediction(
        "a larger test set",
        "On test sets of 100 rows, one model's measured AUCs are spread over a range about 0.1 "
        "wide. How many rows would bring that down to 0.05?",
        {
            "About 200": (
                "Doubling the rows shrinks the spread only to about 70%. Luck cancels slowly."
            ),
            Right("About 400"): (
                "The spread goes as one over the square root of the rows, so to halve it takes "
                "four times as many."
            ),
            "About 10,000": (
                "That is a hundred times the rows, and would cut the spread to a tenth."
            ),
            "No number would: only a better model could do it": (
                "The model is the same on every one of these test sets. The spread comes from "
                "which rows were drawn, and more rows reduce it."
            ),
        },
    ),
    exercise(
        accuracy_interval,
        cases=[([1, 1, 0], [[0, 0, 1], [2, 1, 2], [0, 1, 2]]), *map(_test_set, range(4))],
        hints=[
            "For one list `rows`, the resample is `right[rows]`, and its accuracy is its mean.",
            "Collect one accuracy for each list in `resamples`. The middle 95% leaves out 2.5% at "
            "each end.",
        ],
        explanation="That is the plain bootstrap. Put any other metric in place of the mean, and "
        "the rest stays the same.",
        mistakes={
            "From the 5th percentile to the 95th is the middle 90%. Leave out 2.5% at each end.": (
                lambda right, rows: np.percentile(right[rows].mean(axis=1), [5, 95])
            ),
            "`np.percentile` counts from 0 to 100, so ask for 2.5 and 97.5.": (
                lambda right, rows: np.percentile(right[rows].mean(axis=1), [0.025, 0.975])
            ),
            "These are percentiles of single rows, each 0 or 1. First work out one accuracy for "
            "each resample.": lambda right, resamples: np.percentile(right[resamples], [2.5, 97.5]),
            "You averaged across the resamples. Average within each one: `axis=1`.": (
                lambda right, rows: np.percentile(right[rows].mean(axis=0), [2.5, 97.5])
            ),
            "These are counts of right answers. Accuracy is their share, so take the mean.": (
                lambda right, rows: np.percentile(right[rows].sum(axis=1), [2.5, 97.5])
            ),
            "You averaged the row numbers. Use them to look up the results: `right[rows]`.": (
                lambda right, rows: np.percentile(rows.mean(axis=1), [2.5, 97.5])
            ),
        },
    ),
    exercise(
        rows_needed,
        cases=[(100, 0.1, 0.05), (20, 0.3, 0.1), (400, 0.05, 0.01), (900, 0.02, 0.06)],
        judge=_judge_rows,
        hints=[
            "To halve the width took four times the rows. What would a third of the width take?",
            "The rows grow by the square of the factor by which the width shrinks.",
        ],
        explanation="Width goes as 1/√n, so each further digit of certainty costs a hundred times "
        "the rows. It is worth doing this sum before you collect a test set.",
        mistakes={
            "You took the width to shrink in step with the rows. It shrinks only with their square "
            "root.": lambda rows, now, wanted: rows * now / wanted,
            "The root is on the wrong side. The width goes as one over the root of the rows, "
            "so the rows go as a *square*.": lambda rows, now, wanted: rows * (now / wanted) ** 0.5,
            "The fraction is upside down: a narrower interval needs more rows.": (
                lambda rows, now, wanted: rows * (wanted / now) ** 2
            ),
            "That is how many *more* rows are needed. Return the total.": (
                lambda rows, now, wanted: rows_needed(rows, now, wanted) - rows
            ),
        },
    ),
    prediction(
        "overlapping intervals",
        "Two models were measured on the same test rows, and their 95% intervals overlap. What "
        "can we conclude?",
        {
            "The gap between them is within the noise": (
                "Much of each interval is luck that the two share, such as how many hard cases "
                "were drawn. That part cancels in the difference."
            ),
            "The two are equally good, with 95% confidence": (
                "Even a failure to show a difference would not show that there is none. And we "
                "have not yet looked at the difference."
            ),
            Right("The gap may or may not be more than noise"): (
                "The difference has an interval of its own, and that can leave out 0 even "
                "when these two overlap."
            ),
        },
    ),
    exercise(
        new_is_better,
        bug=lambda old, new: np.percentile(new, 2.5) > np.percentile(old, 97.5),
        cases=[
            ([0.7, 0.8, 0.9], [0.72, 0.83, 0.92]),
            ([0.7, 0.8, 0.9], [0.75, 0.78, 0.93]),
            ([0.7, 0.8, 0.9], [0.68, 0.85, 0.93]),
            *(_resampled(gain, 0.01) for gain in (0.2, 0.03, 0.016, 0.01, -0.005, -0.05)),
        ],
        hints=[
            "In the case shown, compare the two models one resample at a time. How often does the "
            "new one win?",
            "Subtract first, and take the percentiles of the differences.",
        ],
        explanation="Each resample gives one value of the gain. The question is whether the middle "
        "95% of those lies above 0, and the two separate intervals cannot answer it.",
        mistakes={
            "This asks only which is higher on average, so any gain passes, however lucky. Ask "
            "whether the *low end* of the gain's interval is above 0.": (
                lambda old, new: np.mean(new) > np.mean(old)
            ),
            "This says whether the *old* model is better. The gain is `new - old`.": (
                lambda old, new: np.percentile(old - new, 2.5) > 0
            ),
            "This says whether the models differ, in either direction. Only an interval wholly "
            "*above* 0 means that the new one is better.": (
                lambda old, new: np.prod(np.percentile(new - old, [2.5, 97.5])) > 0
            ),
            "The high end says only that the new model *might* be better. It is the low end of the "
            "gain's interval that must be above 0.": (
                lambda old, new: np.percentile(new - old, 97.5) > 0
            ),
            "This still compares two separate intervals. Subtract first, resample by resample.": (
                lambda old, new: np.percentile(new, 2.5) > np.percentile(old, 2.5)
            ),
            "The 5th percentile is the low end of the middle 90%. For the middle 95%, use 2.5.": (
                lambda old, new: np.percentile(new - old, 5) > 0
            ),
            "This asks the new model to win in every resample, which is too strict. The middle 95% "
            "of the gains is enough.": lambda old, new: np.all(new > old),
        },
    ),
    prediction(
        "the best of many",
        "A hundred models each have a true accuracy of exactly 0.80. We measure them on 200 rows "
        "and keep the best. What will it score there, and then on fresh rows?",
        {
            Right("Well above 0.80, and then about 0.80"): (
                "The highest of a hundred noisy measurements is high by luck, and luck does not "
                "come along to new rows."
            ),
            "About 0.80, and then about 0.80 again": (
                "That is true of a model picked at random. We picked this one *because* its "
                "measurement was the highest."
            ),
            "Well above 0.80, and then still well above it": (
                "That would need it to be truly better, and all of them are the same."
            ),
            "Well above 0.80, and then well below it": (
                "Luck keeps no accounts. On fresh rows the winner is an ordinary model, as likely "
                "to be a little above 0.80 as a little below."
            ),
        },
    ),
    prediction(
        "a nearly perfect model",
        "A model's true accuracy is 0.95. A hundred teams each test it on 20 rows, and make a 95% "
        "interval by our recipe. About how many of their intervals will contain 0.95?",
        {
            "About 95, as promised": (
                "That would need nearly every team to meet a mistake. How often does a model that "
                "errs once in twenty get through twenty rows with none?"
            ),
            Right("About 65"): (
                "The chance of twenty right in a row is 0.95²⁰, or 0.36. Those teams all report "
                "1 to 1, and miss. Nearly all of the others catch the truth."
            ),
            "All of them, since so few rows make a very wide interval": (
                "Few rows ought to make it wide. But the recipe takes its width from the "
                "differences among the rows, and some test sets will show none."
            ),
            "Hardly any": (
                "A team that meets even one mistake gets an interval of about 0.85 to 1, and most "
                "teams do meet one."
            ),
        },
        further=True,
    ),
]
