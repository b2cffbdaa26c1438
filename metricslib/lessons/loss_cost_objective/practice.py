import numpy as np

import metricslib as ml
from metricslib.locale import tr
from metricslib.practice import Right, cases, exercise, prediction, question


def ridge_cost(w: np.ndarray, X: np.ndarray, y: np.ndarray, lam: float) -> float:
    r = y - X @ w
    return np.mean(r**2) + lam * np.sum(w**2)


def pick_slope(slopes: np.ndarray, x: np.ndarray, y: np.ndarray) -> float:
    results = [np.mean(np.abs(y - w * x) <= 0.5) for w in slopes]
    return slopes[np.argmax(results)]


def accurate_but_costly(y: np.ndarray) -> np.ndarray:
    p = np.where(y == 1, 0.6, 0.4)  # right, but only just
    p[0] = 0.0001 if y[0] == 1 else 0.9999  # wrong, and sure of it
    return p


def _weighted() -> list[tuple]:
    rng = np.random.default_rng(0)
    shapes = [(4, 2), (5, 3), (6, 2), (9, 4), (12, 3)]
    return [
        (rng.normal(size=k).round(1), rng.integers(5, size=(n, k)), rng.integers(9, size=n), k / 10)
        for n, k in shapes
    ]


def _jobs() -> list[tuple]:
    """Jobs that follow one of the slopes closely, but for one that went badly wrong."""
    rng = np.random.default_rng(0)
    jobs = []
    for rate, size in ((1.5, 5), (2, 6), (1, 8), (2.5, 9)):
        x = rng.integers(2, 7, size)
        y = (rate * x + rng.uniform(-0.3, 0.3, size)).round(1)
        y[x.argmax()] += 20
        jobs.append(([1, 1.5, 2, 2.5, 3], x, y))
    return jobs


def _residuals(slopes: np.ndarray, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """A row for each slope."""
    return y - slopes[:, None] * x


def _on_time(slopes: np.ndarray, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    return np.mean(np.abs(_residuals(slopes, x, y)) <= 0.5, axis=1)


def _judge_costly(p: np.ndarray, y: np.ndarray) -> str | None:
    if p.min() <= 0 or p.max() >= 1:
        return "Keep every probability above 0 and below 1, so that each has a logarithm."
    wrong = np.sum((p >= 0.5) != y)
    if wrong != 1:
        return tr(
            "These probabilities get {wrong} of the {total} labels wrong, and exactly one should "
            "be. Each is the probability of a 1, so a row whose truth is 0 is right below 0.5.",
            wrong=wrong,
            total=len(y),
        )
    if (loss := ml.log_loss(y, p)) <= np.log(2) + 1e-12:
        return tr(
            "One label is wrong, as asked, but the mean log loss is {loss:.3f}, and saying 0.5 "
            "every time loses 0.693. Make the mistake dearer, or the right answers less sure.",
            loss=loss,
        )
    return None


ITEMS = [
    prediction(
        "the best line",
        "We change the slope until the cost is as low as it can be. What is then true of the five "
        "jobs' losses?",
        {
            "Each one is as small as any slope can make it": (
                "Any one loss can be made 0, by putting the line through that job. No slope does "
                "that for all five, so they have to compromise."
            ),
            "As many as possible of them are zero": (
                "The cost does not count hits. The best line here passes through no job at all."
            ),
            Right("Their total is smallest, though some have grown"): (
                "The cost sees only the total. It will gladly let a small loss grow if that "
                "shrinks a large one by more."
            ),
            "They are all about the same size": (
                "Large losses do pull hardest, but one slope cannot even them out. At the best "
                "slope they run from 1 to 9."
            ),
        },
    ),
    exercise(
        ridge_cost,
        cases=[([2, -1], [[1, 0], [2, 1]], [5, 1], 0.5), *_weighted()],
        hints=[
            "The residuals are `y - X @ w`. The first part of the cost is the mean of their "
            "squares.",
            "For the penalty, square each weight, add the squares up, and multiply by `lam`.",
        ],
        explanation="The first part looks at the data and the second only at the weights. Squaring "
        "each weight keeps a positive one from cancelling a negative one.",
        mistakes={
            "Errors of opposite sign cancelled: is the square missing?": (
                lambda w, X, y, lam: np.mean(y - X @ w) + lam * np.sum(w**2)
            ),
            "You squared the mean residual, in which errors of opposite sign had already "
            "cancelled. Square first, and then average.": (
                lambda w, X, y, lam: np.mean(y - X @ w) ** 2 + lam * np.sum(w**2)
            ),
            "You added the losses up, as scikit-learn's `Ridge` does. Our cost takes their mean.": (
                lambda w, X, y, lam: np.sum((y - X @ w) ** 2) + lam * np.sum(w**2)
            ),
            "This is the MSE alone. Add the penalty to it.": (
                lambda w, X, y, lam: np.mean((y - X @ w) ** 2)
            ),
            "The penalty has not been multiplied by `lam`.": (
                lambda w, X, y, lam: np.mean((y - X @ w) ** 2) + np.sum(w**2)
            ),
            "You squared the sum of the weights, so two huge ones of opposite sign would go free. "
            "Square each, and then add.": (
                lambda w, X, y, lam: np.mean((y - X @ w) ** 2) + lam * np.sum(w) ** 2
            ),
            "The weights are not squared, so a negative one would earn a reward.": (
                lambda w, X, y, lam: np.mean((y - X @ w) ** 2) + lam * np.sum(w)
            ),
            "You averaged the squared weights. The losses are averaged, but the penalty is a "
            "sum.": lambda w, X, y, lam: np.mean((y - X @ w) ** 2) + lam * np.mean(w**2),
            "That is one number for each weight. Add the squared weights up.": (
                lambda w, X, y, lam: np.mean((y - X @ w) ** 2) + lam * w**2
            ),
        },
    ),
    prediction(
        "raising the penalty",
        "With almost no penalty, a flexible curve passes through all ten training jobs. What "
        "happens to its MSE on those jobs, and on new ones, as λ rises?",
        {
            Right("Training MSE rises; test MSE falls, and then rises"): (
                "Any penalty pulls the curve off the training jobs. At first it is only giving up "
                "their noise, which helps on new jobs. Later it gives up the trend as well."
            ),
            "Both rise, since a penalty only ever adds to the cost": (
                "The cost does rise, but the cost is measured on the training jobs. A calmer curve "
                "can be nearer to jobs that it has not seen."
            ),
            "Both fall, since the penalty makes a better model": (
                "Training MSE starts at its lowest possible value. A penalty can only trade some "
                "of that away."
            ),
            "Training MSE rises; test MSE falls all the way": (
                "A huge penalty drives every weight to 0 and leaves a flat line, which is bad for "
                "old and new jobs alike."
            ),
        },
    ),
    question(
        "rewriting the objective",
        "We fitted a slope by minimising the mean of r², with no penalty. Which of these could "
        "choose a *different* slope?",
        {
            "Minimising the sum of r²": (
                "The sum is the mean times the number of jobs. The bowl is taller, and its lowest "
                "point is in the same place."
            ),
            "Maximising minus the mean of r²": (
                "That turns the bowl over into a hill, whose top is where the bottom was."
            ),
            "Minimising the square root of the mean of r²": (
                "A smaller number has a smaller root, so the slopes stay in the same order."
            ),
            Right("Minimising the mean of |r|"): (
                "This changes each loss *before* they are added, so large misses weigh less "
                "against small ones. On our five jobs it chooses 1.8."
            ),
        },
    ),
    prediction(
        "a weaker penalty",
        "We weaken the penalty of a logistic regression, and fit it again to the same rows. Which "
        "of these cannot get worse?",
        {
            "Its accuracy on the training rows": (
                "The rows are the same, but the formula is not. Training never looks at accuracy, "
                "and will give up a narrowly right answer to make a bad mistake cheaper."
            ),
            Right("Its log loss on the training rows"): (
                "That is the one number that training sets against the penalty. Any other formula, "
                "or any other rows, can go either way."
            ),
            "Its log loss on the test rows": (
                "The formula is the same, but the rows are not. A freer model can learn the noise "
                "in the training rows, and be sure and wrong on new ones."
            ),
            "Its accuracy on the test rows": (
                "That is a different formula on different rows, and either difference is enough "
                "to send it the other way."
            ),
        },
    ),
    exercise(
        pick_slope,
        bug=lambda slopes, x, y: slopes[np.argmin([np.mean((y - w * x) ** 2) for w in slopes])],
        cases=[
            ([1, 2], [1, 2, 3], [1, 2, 6]),
            ([1.5, 3, 4], [1, 1, 5], [4, 4, 15]),
            ([1, 2], [2, 3, 4, 5], [2.5, 2.5, 8, 20]),
            *_jobs(),
        ],
        hints=[
            "In the case shown, how many jobs does each slope get to within half an hour? Is that "
            "what `results` holds?",
            "Put the owner's metric into `results`. Then ask whether she wants it low or high.",
        ],
        explanation="The code chose by the training loss, as though that were the metric. A loss "
        "is always made low, but a metric may point either way, so `argmin` had to change too.",
        mistakes={
            "That is the right metric, and you picked its *worst* slope. More jobs on time is "
            "better.": lambda slopes, x, y: slopes[_on_time(slopes, x, y).argmin()],
            "A job that ends hours early has a negative residual, and you counted it as on time. "
            "Compare the residual's size with 0.5.": (
                lambda slopes, x, y: slopes[(_residuals(slopes, x, y) <= 0.5).sum(1).argmax()]
            ),
            "This picks by MAE, which is still not what the owner asked for. Count the jobs that "
            "are within 0.5.": (
                lambda slopes, x, y: slopes[np.abs(_residuals(slopes, x, y)).sum(1).argmin()]
            ),
            "This picks the slope with the *highest* MSE. Change what `results` measures, too.": (
                lambda slopes, x, y: slopes[(_residuals(slopes, x, y) ** 2).sum(1).argmax()]
            ),
            "That is the best share. Return the slope that earns it.": (
                lambda slopes, x, y: _on_time(slopes, x, y).max()
            ),
            "That is the best slope's position in `slopes`. Return the slope itself.": (
                lambda slopes, x, y: _on_time(slopes, x, y).argmax()
            ),
            "Nearly. A job exactly half an hour out is still on time: use `<=`.": (
                lambda slopes, x, y: slopes[(abs(_residuals(slopes, x, y)) < 0.5).sum(1).argmax()]
            ),
        },
        further=True,
    ),
    exercise(
        accurate_but_costly,
        cases=[([1, 0, 1],), ([0, 0, 1, 1],), *((y,) for y, _ in cases.scored()[:4])],
        judge=_judge_costly,
        hints=[
            "Accuracy asks only on which side of 0.5 a probability lies. Log loss asks how far.",
            "Start from probabilities that are barely right, such as `np.where(y == 1, 0.6, 0.4)`.",
            "Then make the first row wrong, and very sure of it: −log 0.0001 is about 9.",
        ],
        explanation="Accuracy charges the same for every mistake, while log loss has no ceiling. "
        "So one model can be nearly perfect by the metric and worse than a coin by the loss.",
        further=True,
    ),
]
