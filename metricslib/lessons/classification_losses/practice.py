import numpy as np

from metricslib.practice import Right, cases, exercise, prediction, question


def zero_one_cost(y: np.ndarray, y_pred: np.ndarray) -> float:
    losses = np.where(y == y_pred, 0, 1)
    return losses.mean()


def hinge_cost(labels: np.ndarray, s: np.ndarray) -> float:
    margins = (2 * labels - 1) * s
    return np.maximum(0, 1 - margins).mean()


def smallest_stretch(y: np.ndarray, s: np.ndarray) -> float:
    margins = y * s
    return 1 / margins.min()


def mean_log_loss(labels: np.ndarray, p: np.ndarray) -> float:
    p_truth = np.where(labels == 1, p, 1 - p)
    return -np.log(p_truth).mean()


def _hinge(margins: np.ndarray) -> np.ndarray:
    return np.maximum(0, 1 - margins)


ITEMS = [
    exercise(
        zero_one_cost,
        bug=lambda y, y_pred: np.where(y == y_pred, 1, 0).mean(),
        cases=[
            ([1, -1], [1, -1]),
            ([1, 1, -1], [1, -1, -1]),
            *((2 * y - 1, 2 * y_pred - 1) for y, y_pred in cases.labelled()),
        ],
        hints=[
            "In the case shown every prediction is right. What should a perfect model pay?",
            "`np.where(condition, a, b)` gives `a` where the condition holds.",
        ],
        explanation="A loss is a price, so a match costs 0 and a mismatch 1. With 1 for a "
        "match it is accuracy, and minimising that would train the worst model there is.",
        mistakes={
            "That is the number of mistakes. The cost here is their share, so take the mean.": (
                lambda y, y_pred: np.sum(y != y_pred)
            ),
            "The labels are −1 and +1, which are 2 apart, so you charge 2 for each mistake.": (
                lambda y, y_pred: np.mean(np.abs(y - y_pred))
            ),
            "Minus the accuracy points the right way, but a perfect model should pay 0.": (
                lambda y, y_pred: -np.mean(y == y_pred)
            ),
            "A right answer now earns −1. The labels are −1 and +1, but the losses are 0 and 1.": (
                lambda y, y_pred: -np.mean(y * y_pred)
            ),
        },
    ),
    prediction(
        "a narrow success",
        "A tumour is classified rightly, but only just: its margin is 0.5. Which losses charge "
        "for it?",
        {
            "None, since the prediction is right": (
                "That is true of 0-1 loss alone. The other two care how far from the boundary an "
                "example is, as well as which side it is on."
            ),
            "Logistic loss, but not hinge": (
                "Hinge loss reaches 0 at a margin of 1, not of 0. At 0.5 it charges 1 − 0.5."
            ),
            Right("Both hinge and logistic loss"): (
                "Hinge charges 0.5 and logistic 0.47. Both want some room to spare."
            ),
            "Hinge loss, but not logistic": (
                "Logistic loss is above 0 at every margin. At 0.5 it charges 0.47."
            ),
        },
    ),
    prediction(
        "the shape of a cost",
        "We slide the boundary from left to right, and plot the share of mistakes. What "
        "shape will it have?",
        {
            "One smooth bowl, lowest between the two classes": (
                "A count of mistakes can only jump. The bowl belongs to the logistic cost."
            ),
            Right("Flat steps, with several dips"): (
                "The cost falls as the boundary passes a benign tumour and rises as it passes a "
                "malignant one. Where the two kinds are mixed, it goes down and up again."
            ),
            "Flat steps that go down to one dip, and then only up": (
                "Steps, yes. But each benign tumour passed is a step down and each malignant one "
                "a step up, and in the middle the two kinds are mixed."
            ),
        },
    ),
    exercise(
        mean_log_loss,
        cases=[([1], [0.8]), ([1, 0], [0.8, 0.1]), *cases.scored()],
        hints=[
            "First find the probability that each row gave to what happened: `p` where the label "
            "is 1, and `1 - p` where it is 0.",
            "Take `-np.log` of each of those, and then the mean.",
        ],
        explanation="Only the probability given to the truth counts. The textbook form, "
        "−(y log p + (1 − y) log(1 − p)), uses the label to switch the other term off.",
        mistakes={
            "The minus sign is missing. The logarithm of a probability is negative, and a loss "
            "should not be.": lambda labels, p: -mean_log_loss(labels, p),
            "Only the positives are paying. A negative pays −log(1 − p).": (
                lambda labels, p: np.mean(-labels * np.log(p))
            ),
            "You treated every row as a positive. Where the label is 0, the probability given to "
            "the truth is 1 − p.": lambda labels, p: np.mean(-np.log(p)),
            "You used the probability of the wrong class. `p` belongs to label 1.": (
                lambda labels, p: mean_log_loss(1 - labels, p)
            ),
            "That is the total. Divide by the number of rows.": (
                lambda labels, p: mean_log_loss(labels, p) * len(p)
            ),
            "That is the loss in bits. Use the natural logarithm, `np.log`.": (
                lambda labels, p: mean_log_loss(labels, p) / np.log(2)
            ),
            "That is base 10. Use the natural logarithm, `np.log`.": (
                lambda labels, p: mean_log_loss(labels, p) / np.log(10)
            ),
            "You averaged before taking the logarithm, which hides a single sure mistake. Take "
            "each row's loss first.": (
                lambda labels, p: -np.log(np.mean(np.where(labels == 1, p, 1 - p)))
            ),
            "That is the formula for raw scores. These are probabilities already, and need only "
            "−log.": lambda labels, p: np.mean(np.log1p(np.exp(-(2 * labels - 1) * p))),
        },
    ),
    prediction(
        "a surer mistake",
        "A model gives a malignant tumour a probability of 0.01 of being malignant. Another gives "
        "it 0.0001. How do their log losses on that tumour compare?",
        {
            "They are almost equal": (
                "The probabilities differ by less than 0.01, but a logarithm responds to their "
                "ratio, which is 100."
            ),
            "The second pays 100 times as much": (
                "That would be a loss of 1/p. The logarithm turns a factor of 100 into an extra "
                "4.6."
            ),
            "They are exactly equal: one mistake each": (
                "That is how 0-1 loss sees it. Log loss asks how sure the mistake was."
            ),
            Right("The second pays twice as much"): (
                "0.0001 is 0.01 squared, so the loss doubles, from 4.6 to 9.2."
            ),
        },
    ),
    exercise(
        hinge_cost,
        bug=lambda labels, s: _hinge(labels * s).mean(),
        cases=[
            ([0, 1], [-3.0, 3.0]),
            ([0, 1, 1], [0.5, 2.0, -1.0]),
            *((y, (8 * p - 4).round(1)) for y, p in cases.scored()),
        ],
        hints=[
            "In the case shown, both examples are right with room to spare. Work out the margin "
            "that the code gives to the first.",
            "The margin needs labels of −1 and +1. What arithmetic turns 0 into −1 and leaves 1 "
            "as it is?",
        ],
        explanation="With a label of 0 the margin is 0 whatever the score, so every negative paid "
        "exactly 1. A model trained on that would learn nothing from its negatives.",
        mistakes={
            "The signs are swapped. Label 1 becomes +1 and label 0 becomes −1.": (
                lambda labels, s: _hinge((1 - 2 * labels) * s).mean()
            ),
            "Your labels are now −0.5 and +0.5, which halves every margin. Double them.": (
                lambda labels, s: _hinge((labels - 0.5) * s).mean()
            ),
            "You kept only the sign of each score. The margin needs its size too.": (
                lambda labels, s: _hinge((2 * labels - 1) * np.sign(s)).mean()
            ),
            "The margins are right, but the 1 has gone from max(0, 1 − m), so a narrow success is "
            "free.": lambda labels, s: np.maximum(0, -(2 * labels - 1) * s).mean(),
            "The margins are right, but that is the total. Return the mean.": (
                lambda labels, s: _hinge((2 * labels - 1) * s).sum()
            ),
            "Your labels are now −1 and 0, so it is the positives whose margin is always 0.": (
                lambda labels, s: _hinge((labels - 1) * s).mean()
            ),
        },
        further=True,
    ),
    exercise(
        smallest_stretch,
        cases=[
            ([1, -1], [2.0, -0.5]),
            ([1, 1, -1], [0.25, 3.0, -1.0]),
            ([-1, 1, -1], [-4.0, 2.0, -8.0]),
            *((2 * y - 1, (2 * y - 1) * p) for y, p in cases.scored()),
        ],
        hints=[
            "The hinge cost is 0 when every margin is at least 1. Which example gets there last?",
            "Multiplying the scores by k multiplies the margins by k. What k takes the smallest "
            "margin to exactly 1?",
        ],
        explanation="Only the example nearest the boundary matters. A model that is always right "
        "can cut its cost just by shouting, and under logistic loss it would never stop. That is "
        "one reason why both losses are usually trained with a penalty on the weights.",
        mistakes={
            "That is the smallest margin. What must it be multiplied by to reach 1?": (
                lambda y, s: np.min(y * s)
            ),
            "That satisfies only the example with the largest margin. All must reach 1.": (
                lambda y, s: 1 / np.max(y * s)
            ),
            "That makes the mean margin 1, and those below the mean still pay.": (
                lambda y, s: 1 / np.mean(y * s)
            ),
            "You used the lowest score. Turn the scores into margins first.": (
                lambda y, s: 1 / np.min(s)
            ),
            "That is what you would add to the smallest margin. We are multiplying.": (
                lambda y, s: 1 - np.min(y * s)
            ),
            "If every margin is beyond 1 already, the scores can shrink: the answer may be below "
            "1.": lambda y, s: max(1, 1 / np.min(y * s)),
        },
        further=True,
    ),
    question(
        "the other columns",
        "A tumour is benign. For (normal, benign, malignant), model A says (0.3, 0.4, 0.3) and "
        "model B says (0.0, 0.4, 0.6). Which has the lower log loss on it?",
        {
            Right("Neither: their losses are equal"): (
                "Both gave the truth 0.4, so both pay 0.92, though only A's top class is right. "
                "Log loss does not ask where the rest went."
            ),
            "A, because its top class is the right one": (
                "A wins on accuracy. Log loss reads one entry, the true class's, and that is 0.4 "
                "in both."
            ),
            "A, because B's zero makes its loss infinite": (
                "A zero is ruinous only in the true class's column. This tumour was not normal."
            ),
            "B, because it rightly ruled out normal": (
                "Ruling out a class helps only if the probability saved goes to the true one. B "
                "gave it to malignant."
            ),
        },
        further=True,
    ),
]
