import numpy as np

import metricslib as ml
from metricslib.locale import tr
from metricslib.practice import Right, cases, exercise, prediction, question


def reliability_dot(y: np.ndarray, p: np.ndarray, low: float, high: float) -> tuple[float, float]:
    in_bin = (low < p) & (p <= high)
    return p[in_bin].mean(), y[in_bin].mean()


def brier_skill(y: np.ndarray, p: np.ndarray) -> float:
    model = np.mean((y - p) ** 2)
    base_rate = np.mean((y - y.mean()) ** 2)
    return 1 - model / base_rate


def with_temperature(p: np.ndarray, temperature: float) -> np.ndarray:
    s = np.log(p / (1 - p))
    return 1 / (1 + np.exp(-s / temperature))


def perfect_order_poor_brier(y: np.ndarray) -> np.ndarray:
    return np.where(y == 1, 0.02, 0.01)


def _judge_order_and_brier(p: np.ndarray, y: np.ndarray) -> str | None:
    if p.min() < 0 or p.max() > 1:
        return "Probabilities must lie between 0 and 1."
    if p[y == 1].min() <= p[y == 0].max():
        return (
            "AUC is below 1. Every positive needs a higher probability than every negative, "
            "though the gap may be tiny. A tie is not enough."
        )
    yours, baseline = (ml.brier_score_loss(y, said) for said in (p, np.full(len(y), y.mean())))
    if yours <= baseline:
        return tr(
            "AUC is 1, but your Brier score of {yours:.3f} is no worse than the constant's "
            "{baseline:.3f}. Keep the order, and move everything far from the base rate.",
            yours=yours,
            baseline=baseline,
        )
    return None


def _dot(y: np.ndarray, p: np.ndarray, in_bin: np.ndarray) -> tuple[float, float]:
    return p[in_bin].mean(), y[in_bin].mean()


def _sigmoid(s: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-s))


ITEMS = [
    question(
        "a dry day",
        "A forecaster gave a 90% chance of rain, and the day stayed dry. What does that show "
        "about her forecasts?",
        {
            "She is overconfident, since she was sure and wrong": (
                "She may be, but even a flawless forecaster sees one such day in ten stay dry. "
                "If it always rained when she said 90%, she would be too timid."
            ),
            Right("Very little, until we see her other 90% days"): (
                "A probability can be checked only over many forecasts. About nine in ten of "
                "those days should be wet."
            ),
            "She should have given a chance below 50% that day": (
                "That judges a probability as if it were a label. Unlikely things happen, and a "
                "good forecaster tells you how often."
            ),
        },
    ),
    exercise(
        reliability_dot,
        cases=[
            ([0, 0, 1], [0.1, 0.7, 0.9], 0.5, 1.0),
            ([1, 0, 1, 1, 1], [0.2, 0.3, 0.4, 0.4, 0.8], 0.2, 0.4),
            *((y, p, 0.2, 0.6) for y, p in cases.scored()[2:]),
        ],
        hints=[
            "Make a mask of the rows in the bin: `(low < p) & (p <= high)`. The brackets matter.",
            "The mean of 0s and 1s is the share of 1s, so both numbers are means over that mask.",
        ],
        explanation="Across is what the model said and up is what happened, both over the same "
        "rows. `ml.calibration_curve` returns them the other way round, as scikit-learn does.",
        mistakes={
            "The two numbers are swapped. Return the mean probability first.": (
                lambda y, p, low, high: reliability_dot(y, p, low, high)[::-1]
            ),
            "You used the middle of the bin. Its rows may crowd to one side, so use the mean of "
            "their probabilities.": (
                lambda y, p, low, high: ((low + high) / 2, reliability_dot(y, p, low, high)[1])
            ),
            "The second number is the accuracy in the bin. We want the share of positives, which "
            "needs no threshold.": (
                lambda y, p, low, high: reliability_dot((p >= 0.5) == y, p, low, high)
            ),
            "You included both edges, so a row on an edge would fall in two "
            "bins. Leave out `low`.": lambda y, p, low, high: _dot(y, p, (low <= p) & (p <= high)),
            "The edges are the wrong way round: this bin includes `high` and leaves out `low`.": (
                lambda y, p, low, high: _dot(y, p, (low <= p) & (p < high))
            ),
            "You left out both edges, so a row on an edge would fall in no bin. Include `high`.": (
                lambda y, p, low, high: _dot(y, p, (low < p) & (p < high))
            ),
            "The second number is the count of positives. Divide it by the rows in the bin.": (
                lambda y, p, a, b: (p[(a < p) & (p <= b)].mean(), y[(a < p) & (p <= b)].sum())
            ),
        },
    ),
    prediction(
        "dividing the scores",
        "We take a calibrated model and divide all its scores by 5 before the sigmoid. What "
        "happens to its AUC and its log loss?",
        {
            Right("AUC stays, and log loss gets worse"): (
                "The order is untouched, but every probability is pulled towards 0.5 and away "
                "from the truth."
            ),
            "AUC stays, and log loss gets better": (
                "Its mistakes do become cheaper, but its many right answers become dearer. Log "
                "loss punishes false modesty too."
            ),
            "Both get worse, as the classes move closer": (
                "The scores move closer, but no two change places, and AUC sees only the order."
            ),
            "Both stay, as no prediction crosses 0.5": (
                "That keeps accuracy the same. Log loss reads the probabilities themselves."
            ),
        },
    ),
    exercise(
        with_temperature,
        bug=lambda p, temperature: _sigmoid(p / temperature),
        cases=[
            ([0.2, 0.9], 1.0),
            ([0.1, 0.5, 0.9], 2.0),
            *((p, t) for (_, p), t in zip(cases.scored(), (0.5, 3.0, 1.5, 0.8), strict=False)),
        ],
        hints=[
            "A temperature of 1 should change nothing. Does it, in the case shown?",
            "The sigmoid expects a score, and `p` has been through a sigmoid already. Turn it "
            "back into log-odds first.",
        ],
        explanation="Temperature divides the log-odds. A second sigmoid on a probability puts "
        "every answer above 0.5, and since the order survives, AUC would never have told you.",
        mistakes={
            "You multiplied by the temperature. Divide, so that a higher one is meeker.": (
                lambda p, temperature: with_temperature(p, 1 / temperature)
            ),
            "log p is only half of the log-odds, which are log(p / (1 − p)).": (
                lambda p, temperature: _sigmoid(np.log(p) / temperature)
            ),
            "p / (1 − p) is the odds. The score is their logarithm.": (
                lambda p, temperature: _sigmoid(p / (1 - p) / temperature)
            ),
            "You divided the odds, inside the logarithm. Take the logarithm first.": (
                lambda p, temperature: _sigmoid(np.log(p / (1 - p) / temperature))
            ),
            "A sign is flipped, so this is the probability of the other class.": (
                lambda p, temperature: with_temperature(p, -temperature)
            ),
            "Those are the new scores. Put them through the sigmoid to get probabilities.": (
                lambda p, temperature: np.log(p / (1 - p)) / temperature
            ),
            "Dividing a probability pulls it towards 0, not 0.5, and can push it past 1. Divide "
            "the log-odds.": lambda p, temperature: p / temperature,
        },
    ),
    question(
        "rows for the repair",
        "A colleague's decision tree has memorised its training rows. It always says 0 or 1, and "
        "on new rows it is wrong one time in five. She fits its calibration on the training "
        "rows, since there are most of them. What does the tree's 1 become?",
        {
            "About 0.8, since that is how often it is right": (
                "That is the repair that she needs, but only new rows show those mistakes. On the "
                "training rows the tree makes none."
            ),
            "About the base rate, since memorising is not knowing": (
                "The calibration cannot tell how the tree came by its answers. It sees only what "
                "was said and what happened, and on these rows the two always agree."
            ),
            Right("About 1, as it was before"): (
                "On those rows its certainty looks fully deserved, so nothing is repaired. She "
                "needs rows kept apart from both training and test."
            ),
        },
    ),
    prediction(
        "a known coin",
        "You know that a coin lands heads 70% of the time. On each toss you are fined the "
        "absolute error between your report and the result, 1 for heads or 0 for tails. Which "
        "report costs least in the long run?",
        {
            "0.7, because it is the truth": (
                "The truth costs 0.7 × 0.3 + 0.3 × 0.7 = 0.42 a toss. Under this rule you can do "
                "better by exaggerating."
            ),
            "0.5, because it limits the worst fine": (
                "It does, but it costs 0.5 on every toss, and leaning towards heads costs less on "
                "average."
            ),
            "About 0.85, a little beyond the truth": (
                "That beats the truth, but why stop? Each step up saves on 70% of the tosses what "
                "it loses on only 30%."
            ),
            Right("1, as if heads were certain"): (
                "You pay only for tails, 0.3 a toss, where the truth costs 0.42. This rule pays "
                "you to lie."
            ),
        },
        further=True,
    ),
    exercise(
        brier_skill,
        cases=[([0, 1], [0.2, 0.6]), ([0, 0, 0, 1], [0.1, 0.2, 0.4, 0.6]), *cases.scored()],
        hints=[
            "The model's Brier score is the mean of `(y - p) ** 2`.",
            "The base rate's is the same, with `y.mean()` in place of `p`.",
            "Divide the first by the second, and subtract the result from 1.",
        ],
        explanation="1 is perfect, 0 is no better than the base rate, and a negative skill is "
        "worse. This is the R² of lesson 2, applied to probabilities.",
        mistakes={
            "That is the Brier score itself. Now compare it with the base rate's.": (
                lambda y, p: np.mean((y - p) ** 2)
            ),
            "That is the ratio. Subtract it from 1, so that higher is better.": (
                lambda y, p: np.mean((y - p) ** 2) / y.var()
            ),
            "The ratio is upside down. The model's score goes on top.": (
                lambda y, p: 1 - y.var() / np.mean((y - p) ** 2)
            ),
            "You compared with always saying 0.5. That is the base rate only when the classes are "
            "the same size.": lambda y, p: 1 - np.mean((y - p) ** 2) / 0.25,
            "You divided by the base rate q. Divide by its Brier score, q(1 − q).": (
                lambda y, p: 1 - np.mean((y - p) ** 2) / y.mean()
            ),
            "You took the mean of `p` as the baseline. The base rate is the mean of `y`.": (
                lambda y, p: 1 - np.mean((y - p) ** 2) / np.mean((y - p.mean()) ** 2)
            ),
            "Those are absolute errors. The Brier score squares each one.": (
                lambda y, p: 1 - np.mean(np.abs(y - p)) / np.mean(np.abs(y - y.mean()))
            ),
            "You squared after averaging, so errors of opposite sign cancelled. Square first.": (
                lambda y, p: 1 - np.mean(y - p) ** 2 / y.var()
            ),
        },
        further=True,
    ),
    exercise(
        perfect_order_poor_brier,
        cases=[([0, 1],), ([1, 0, 0, 1, 0],), *((y,) for y, _ in cases.scored()[:5])],
        judge=_judge_order_and_brier,
        hints=[
            "An AUC of 1 needs the positives above the negatives. It does not say by how much, "
            "or where.",
            "Try two values close together at one end of the scale, such as 0.01 and 0.02.",
        ],
        explanation="A flawless ranking has lost to a forecaster who knows only the base rate. "
        "But yours can be repaired, and the constant cannot: the knowledge is in the order.",
        further=True,
    ),
]
