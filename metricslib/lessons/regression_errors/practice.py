from collections.abc import Callable

import numpy as np

import metricslib as ml
from metricslib.locale import joined, tr
from metricslib.practice import Right, cases, exercise, prediction, question


def mse(y: np.ndarray, y_pred: np.ndarray) -> float:
    return np.mean((y - y_pred) ** 2)


def two_models(y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    a = y.astype(float)  # a copy, perfect so far
    a[0] += 0.9 * len(y)  # one miss, a little smaller than all of b's together
    b = y + 1
    return a, b


def huber(y: np.ndarray, y_pred: np.ndarray, delta: float) -> float:
    size = np.abs(y - y_pred)
    losses = np.where(size <= delta, size**2 / 2, delta * (size - delta / 2))
    return np.mean(losses)


def best_promise(times: np.ndarray, late_price: float, early_price: float) -> float:
    bills = []
    for promise in times:
        late, early = np.maximum(times - promise, 0), np.maximum(promise - times, 0)
        bills.append(np.sum(late_price * late + early_price * early))
    return times[np.argmin(bills)]


def rmse(y: np.ndarray, y_pred: np.ndarray) -> float:
    return np.sqrt(np.mean((y - y_pred) ** 2))


def _judge_two_models(models: np.ndarray, y: np.ndarray) -> str | None:
    mae_a, mae_b = (ml.mean_absolute_error(y, model) for model in models)
    mse_a, mse_b = (ml.mean_squared_error(y, model) for model in models)
    scores = tr(
        "`a` has MAE {mae_a:.3g} and MSE {mse_a:.3g}; `b` has {mae_b:.3g} and {mse_b:.3g}.",
        mae_a=mae_a,
        mse_a=mse_a,
        mae_b=mae_b,
        mse_b=mse_b,
    )
    if np.isclose([mae_a, mse_a], [mae_b, mse_b], rtol=1e-9, atol=0).any():
        why = tr("A tie is not a win: each model must be strictly better on one metric.")
    elif mae_a < mae_b and mse_a < mse_b:
        why = tr("So `a` wins both. Gather its error into one miss, and make that larger.")
    elif mae_a > mae_b and mse_a > mse_b:
        why = tr("So `b` wins both. The misses of `a` must add up to less than those of `b`.")
    elif mae_a > mae_b:
        why = tr("The metrics do disagree, but the other way round. Swap the two models.")
    else:
        return None
    return joined([scores, why])


def _judge_promise(
    promise: np.ndarray, times: np.ndarray, late_price: float, early_price: float
) -> str | None:
    def bill(promise: float) -> float:
        alpha = late_price / (late_price + early_price)
        losses = ml.pinball_error(times, np.full(len(times), promise), alpha=alpha)
        return (late_price + early_price) * losses.sum()

    paid, least = bill(float(promise)), min(map(bill, times))
    if paid <= least * (1 + 1e-5):  # Leaves room for an optimiser's last digits.
        return None
    if promise < best_promise(times, late_price, early_price):
        return tr(
            "Your promise costs {paid:.6g} in all, and one that is later costs only {least:.6g}.",
            paid=paid,
            least=least,
        )
    return tr(
        "Your promise costs {paid:.6g} in all, and one that is earlier costs only {least:.6g}.",
        paid=paid,
        least=least,
    )


def _huber_from(near: Callable[..., np.ndarray], far: Callable[..., np.ndarray]) -> Callable:
    """Huber's loss with other pieces, each a function of |r| and δ."""

    def loss(y: np.ndarray, y_pred: np.ndarray, delta: float) -> float:
        size = np.abs(y - y_pred)
        return np.where(size <= delta, near(size, delta), far(size, delta)).sum() / len(y)

    return loss


def _bowl(size: np.ndarray, _: float) -> np.ndarray:
    return size**2 / 2


def _line(size: np.ndarray, delta: float) -> np.ndarray:
    return delta * (size - delta / 2)


_MEASURED: list[tuple] = [([5, 7], [1, 9]), *cases.measured()]
_PRICES = [(9, 1), (1, 3), (4, 1), (2, 2), (5, 2), (1, 6), (3, 1)]

ITEMS = [
    exercise(
        mse,
        cases=_MEASURED,
        hints=[
            "The residuals are `y - y_pred`. NumPy squares them all at once with `** 2`.",
            "Square first, and take `np.mean` last. Mind the brackets.",
        ],
        explanation="Squaring comes before averaging, so that no miss can cancel another.",
        mistakes={
            "Errors of opposite sign cancelled: is the square missing?": (
                lambda y, y_pred: np.mean(y - y_pred)
            ),
            "Errors of opposite sign cancelled: is the square missing? Once it is there, "
            "the order of the subtraction will not matter.": lambda y, y_pred: np.mean(y_pred - y),
            "You squared the mean, in which errors of opposite sign had already cancelled. Square "
            "each residual first.": lambda y, y_pred: np.mean(y - y_pred) ** 2,
            "Only the prediction was squared. Put brackets round `y - y_pred`.": (
                lambda y, y_pred: np.mean(y - y_pred**2)
            ),
            "This is the difference of the squares. MSE squares the difference.": (
                lambda y, y_pred: np.mean(y**2 - y_pred**2)
            ),
            "That is the sum of the squares. Divide it by the number of rows.": (
                lambda y, y_pred: np.sum((y - y_pred) ** 2)
            ),
            "This is MAE. MSE squares each residual.": ml.mean_absolute_error,
            "This is RMSE. MSE has no root.": ml.root_mean_squared_error,
            "In Python `^` is not a power. Square with `** 2`.": (
                lambda y, y_pred: np.mean((y - y_pred) ^ 2)
            ),
            "These are the losses, one for each row. MSE is their mean.": (
                lambda y, y_pred: (y - y_pred) ** 2
            ),
        },
    ),
    exercise(
        two_models,
        cases=[([10, 20, 30],), ([4, 4, 9, 1],), *((y,) for y, _ in cases.measured())],
        judge=_judge_two_models,
        hints=[
            "MAE cares only about the total of the misses. MSE also cares how it is shared out.",
            "Let `b` miss every row by 1, so that its MAE and MSE are both 1. Let `a` be perfect "
            "except on one row: start from `y.astype(float)`, which makes a copy.",
            "With n rows, that one miss must be less than n, and its square more than n.",
        ],
        explanation="For the same total error, MSE is lowest when the misses are even and highest "
        "when they are all in one row. MAE cannot tell the two apart.",
    ),
    prediction(
        "one number for everyone",
        "Seven deliveries took 14, 17, 19, 22, 27, 35 and 62 minutes. Which single prediction has "
        "the lowest MAE?",
        {
            "28, the mean": (
                "Five deliveries lie below 28 and two above. Going down a minute saves five "
                "minutes of error and adds two. The mean is best for MSE."
            ),
            "38, halfway between the extremes": (
                "That makes the *worst* miss as small as it can be, at the expense of the six "
                "deliveries below it."
            ),
            Right("22, the middle one"): (
                "With three deliveries on each side, a step either way takes you further from "
                "four and nearer to only three."
            ),
            "18, where the times are most crowded": (
                "Five deliveries lie above 18 and two below, so going up still helps more of them "
                "than it hurts."
            ),
        },
    ),
    exercise(
        huber,
        bug=_huber_from(lambda size, delta: delta * size - 1 / delta, _bowl),
        cases=[
            ([10], [0], 1),
            ([3, 0], [2, 5], 2),
            *((y, y_pred, 1.5 + i % 3) for i, (y, y_pred) in enumerate(cases.measured())),
        ],
        hints=[
            "`np.where(condition, a, b)` takes `a` where the condition holds. Which piece belongs "
            "to the *small* residuals?",
            "Where the size equals δ, the two pieces must give the same loss. Try δ = 2 in each.",
        ],
        explanation="Small residuals get the square and large ones the straight line. The line is "
        "δ(|r| − δ/2) because that meets the square at |r| = δ, where both are δ²/2.",
        mistakes={
            "The branches are now the right way round. One fault is left: δ|r| − 1/δ does not meet "
            "r²/2 at |r| = δ, so the loss jumps there.": (
                _huber_from(_bowl, lambda size, delta: delta * size - 1 / delta)
            ),
            "The straight piece is now right. One fault is left: the branches are swapped, so it "
            "is the outliers that get squared.": _huber_from(_line, _bowl),
            "Nearly: δ must multiply the whole of |r| − δ/2. Check the brackets.": (
                _huber_from(_bowl, lambda size, delta: delta * size - delta / 2)
            ),
            "This is right only when δ is 1. The straight piece has a slope of δ.": (
                _huber_from(_bowl, lambda size, delta: size - delta / 2)
            ),
            "The straight piece starts too high. Take δ²/2 off, so that it meets the square.": (
                _huber_from(_bowl, lambda size, delta: delta * size)
            ),
            "The squared piece has lost its half, so it no longer meets the straight one.": (
                _huber_from(lambda size, _: size**2, _line)
            ),
            "The two pieces now meet only when δ is 1. Take off δ²/2, not 1/2.": (
                _huber_from(_bowl, lambda size, delta: delta * size - 1 / 2)
            ),
        },
    ),
    prediction(
        "the puncture",
        "Three lines are fitted, by squared error, Huber loss and absolute error. One delivery is "
        "far above them all, and we make it later still. Which lines follow it up?",
        {
            Right("Only the line fitted by squared error"): (
                "Its pull grows with the residual. Under the other two losses this point was "
                "already pulling as hard as a point can."
            ),
            "All three, though the squared one most": (
                "All three *costs* rise. But for absolute error and Huber they rise equally for "
                "every nearby line, so the best line stays the best."
            ),
            "The squared line, and Huber's about half as fast": (
                "Huber's loss is not an average of the other two. Beyond δ it is straight, and "
                "treats a point just as absolute error does."
            ),
            "None, since twelve points outvote one": (
                "Under squared error the votes are not equal. One residual of 36 pulls as hard as "
                "twelve of 3."
            ),
        },
    ),
    prediction(
        "the typing slip",
        "A 17-minute delivery of 2.5 km is typed in as 25 km, far to the right of all the others. "
        "Which lines are ruined?",
        {
            "Only the line fitted by squared error, as before": (
                "The other two cap the pull of a large *residual*. They put no cap on the length "
                "of the lever that it pulls on."
            ),
            "The squared line and Huber's, but not the absolute one": (
                "The absolute line holds out the longest, and then gives way all at once."
            ),
            "None, since 17 minutes is an ordinary time": (
                "It is not ordinary for 25 km. A good line predicts nearly two hours there, so the "
                "residual is huge."
            ),
            Right("All three lines, whatever their loss"): (
                "So far out, a small turn of the line takes more off that one residual than it "
                "adds to all the others together."
            ),
        },
    ),
    exercise(
        best_promise,
        cases=[
            ([20, 30, 70], 3, 1),
            ([12, 40, 15, 21], 1, 4),
            *((y, *prices) for (y, _), prices in zip(cases.measured(), _PRICES, strict=True)),
        ],
        judge=_judge_promise,
        hints=[
            "The total price runs straight between one delivery time and the next, so one of the "
            "times themselves is a best promise. Try each.",
            "`np.maximum(times - promise, 0)` holds each order's minutes late, and "
            "`np.maximum(promise - times, 0)` its minutes early.",
        ],
        explanation="This is pinball loss with α = late price / (late price + early price), so the "
        "best promise is that quantile of the times. Equal prices give the median.",
        mistakes={
            "The mean is best for squared error, and takes no notice of the two prices.": (
                lambda times, late, early: np.mean(times)
            ),
            "The median is best only when the two prices are equal.": (
                lambda times, late, early: np.median(times)
            ),
            "That promise is never broken, but every other order pays for being early.": (
                lambda times, late, early: np.max(times)
            ),
            "The prices are swapped. An order is late when its time is *above* the promise.": (
                lambda times, late, early: best_promise(times, early, late)
            ),
            "That is the right quantile, but `np.quantile` interpolates between two times, which "
            'misses the minimum. Pass `method="inverted_cdf"` to get one of the times.': (
                lambda times, late, early: np.quantile(times, late / (late + early))
            ),
            "That quantile is from the wrong end. The dearer lateness is, the later the promise "
            "should be.": lambda times, late, early: np.quantile(times, early / (late + early)),
            "`np.percentile` counts from 0 to 100. For a share from 0 to 1, use `np.quantile`.": (
                lambda times, late, early: np.percentile(times, late / (late + early))
            ),
            "0.9 belongs to prices of 90p and 10p. Work the share out from the prices passed in.": (
                lambda times, late, early: np.quantile(times, 0.9)
            ),
        },
        further=True,
    ),
    question(
        "an old tutorial",
        'A tutorial says: "scikit-learn has no RMSE, so take the root yourself or pass '
        '`squared=False`." Which part of that holds today?',
        {
            "All of it": (
                "`root_mean_squared_error` has been there since version 1.4, and `squared=False` "
                "has been removed."
            ),
            Right("Only that you can take the root yourself"): (
                "The root of the MSE is still the RMSE. But `root_mean_squared_error` has been "
                "there since version 1.4, and `squared=False` now raises an error."
            ),
            "There is an RMSE now, but both older ways still work": (
                "`squared=False` has been removed, and now raises an error. It is a common reason "
                "for old notebooks to stop."
            ),
        },
        further=True,
    ),
    exercise(
        rmse,
        bug=lambda y, y_pred: np.sqrt(np.mean(y - y_pred)),
        cases=_MEASURED,
        hints=[
            "Read the name backwards: error, squared, mean, root. Which step is not in the code?",
            "Each residual must be squared before the mean is taken.",
        ],
        explanation="Without the square, errors of opposite sign cancel, and a model that predicts "
        "too high on average has no root at all.",
        mistakes={
            "Errors of opposite sign cancelled: is the square missing from inside the mean?": (
                lambda y, y_pred: np.sqrt(np.mean(y - y_pred) ** 2)
            ),
            "That avoids the root of a negative number, but errors of opposite sign still "
            "cancelled: is the square missing?": (
                lambda y, y_pred: np.sqrt(np.abs(np.mean(y - y_pred)))
            ),
            "Nothing cancels now, but this is the root of MAE. The root is there to undo a "
            "square.": lambda y, y_pred: np.sqrt(np.mean(np.abs(y - y_pred))),
            "This is MAE, which is what you get if the root comes before the mean. Take it last.": (
                ml.mean_absolute_error
            ),
            "This is MSE. Keep the root.": ml.mean_squared_error,
        },
        further=True,
    ),
]
