import numpy as np

from metricslib.locale import tr
from metricslib.practice import Right, cases, exercise, prediction, question


def group_folds(groups: np.ndarray, k: int) -> np.ndarray:
    _, place = np.unique(groups, return_inverse=True)
    return place % k


def mean_so_far(delays: np.ndarray) -> np.ndarray:
    means = [np.mean(delays[:today]) for today in range(1, len(delays))]
    return np.array(means)


def standardised(train: np.ndarray, test: np.ndarray) -> np.ndarray:
    return (test - train.mean()) / train.std()


def held_out_means(y: np.ndarray, fold: np.ndarray) -> np.ndarray:
    return np.array([np.mean(y[fold != own]) for own in fold])


def _judge_folds(fold: np.ndarray, groups: np.ndarray, k: int) -> str | None:
    if len(strays := np.setdiff1d(fold, range(k))):
        return tr(
            "There is no fold {fold:g}. The folds are numbered from 0 to {last}.",
            fold=strays[0],
            last=k - 1,
        )
    for group in np.unique(groups):
        if len(np.unique(fold[groups == group])) > 1:
            return tr(
                "Group {group} is in more than one fold, so its rows have twins in training.",
                group=group,
            )
    if len(empty := np.setdiff1d(range(k), fold)):
        return tr("Fold {fold} is empty.", fold=empty[0])
    return None


def _grouped(seed: int) -> tuple[np.ndarray, int]:
    rng, k = np.random.default_rng(seed), 2 + seed
    names = rng.choice(90, size=k + seed, replace=False)
    return rng.permutation(names.repeat(rng.integers(1, 4, len(names)))), k


def _scaled(test: np.ndarray, centre_of: np.ndarray, spread_of: np.ndarray) -> np.ndarray:
    return (test - centre_of.mean()) / spread_of.std()


ITEMS = [
    question(
        "a second look",
        "A model scores 0.78 on the test rows. Its maker changes a setting and tests again, a "
        "dozen times, until it scores 0.83. No test row was ever fitted on. What is the 0.83?",
        {
            "A fair test score, since the model never saw those rows": (
                "The maker saw them, and kept the changes that suited them. That is fitting too, "
                "done slowly and by hand."
            ),
            Right("A validation score, and probably too high"): (
                "Rows that are used to choose are validation rows, whatever their file is "
                "called. To learn what the model is worth now takes fresh ones."
            ),
            "Worthless: the model is really still at 0.78": (
                "Some of the changes may be real gains. The trouble is that these rows can no "
                "longer say how much of the rise is real."
            ),
        },
    ),
    prediction(
        "whole days",
        "The model got all thirty flights right. We cross-validate again, but now a day's three "
        "flights always go into the same fold. About how many will it get right?",
        {
            "All thirty, since it has as many training rows as before": (
                "It has as many, but not the ones that it relied on: the other flights of the "
                "same day."
            ),
            "About 25, since the folds are less well mixed": (
                "That would need the neighbouring days to say something about this one, and in "
                "this world they say nothing."
            ),
            Right("Half or so, as a coin would"): (
                "The nearest training flight is now on another day, whose weather is no guide. "
                "That is also how it will be in use."
            ),
            "None, since it has never seen that day": (
                "To be always wrong takes as much knowledge as to be always right. A guess is "
                "right by luck about half the time."
            ),
        },
    ),
    exercise(
        group_folds,
        cases=[([7, 7, 3, 3], 2), ([4, 2, 4, 6, 2], 2), *map(_grouped, range(1, 5))],
        judge=_judge_folds,
        hints=[
            "Give each *group* a fold, and let every row take the fold of its group.",
            "`np.unique(groups, return_inverse=True)` also returns each row's group renumbered "
            "as 0, 1, 2 and so on. The remainder `% k` deals those out in turn.",
        ],
        explanation="The fold depends on the group alone, so twins cannot be parted. `GroupKFold` "
        "does the same, and by default also tries to make the folds equally large.",
        mistakes={
            "This deals out the rows, so twins land in different folds. Deal out the groups.": (
                lambda groups, k: np.arange(len(groups)) % k
            ),
            "This keeps each group together, but can leave a fold empty, as when all "
            "the numbers are even. Renumber the groups from 0 first.": lambda groups, k: groups % k,
        },
    ),
    question(
        "a new hospital",
        "You have X-rays from six hospitals, several for each patient. The model will be sold to "
        "other hospitals. What should each fold hold out?",
        {
            Right("One hospital"): (
                "What will be new is a hospital, with its own machines and its own kind of "
                "patient. Holding one out keeps its patients together too."
            ),
            "A sixth of the patients, from all the hospitals": (
                "That measures the model on new patients at these six hospitals. It could still "
                "score by recognising a hospital's machine, which is of no use to a buyer."
            ),
            "A sixth of the X-rays, at random": (
                "Then most held-out X-rays have another of the same patient in training."
            ),
            "The latest X-rays of each patient": (
                "That imitates following up people whom the model already knows. A buyer's "
                "patients will all be strangers."
            ),
        },
    ),
    exercise(
        standardised,
        bug=lambda train, test: _scaled(test, np.append(train, test), np.append(train, test)),
        cases=[
            ([1, 3], [4, 8]),
            *((y[:-3], 1.5 * later[-3:]) for y, later in cases.measured()[:4]),
        ],
        hints=[
            "In use, rows arrive one at a time. Which numbers could you have worked out before "
            "the first of them came?",
            "Take both the mean and the standard deviation from `train` alone.",
        ],
        explanation="The mean and the standard deviation are part of the model. In scikit-learn "
        "that is `fit` on the training rows, and only `transform` on the others.",
        mistakes={
            "Now the test rows are on a scale of their own, which the model never learnt. Use the "
            "training rows' mean and standard deviation.": (
                lambda train, test: _scaled(test, test, test)
            ),
            "The mean is mended, but the standard deviation still sees the test rows.": (
                lambda train, test: _scaled(test, train, np.append(train, test))
            ),
            "The standard deviation is mended, but the mean still sees the test rows.": (
                lambda train, test: _scaled(test, np.append(train, test), train)
            ),
        },
    ),
    prediction(
        "pure noise",
        "The 10,000 columns have nothing to do with the illness. We keep the best 20, judged on "
        "all 60 patients, and then cross-validate a model on those. What accuracy will it report?",
        {
            "About 0.5, since noise cannot predict anything": (
                "That is what it would score on new patients. But the held-out patients are not "
                "new: their labels helped to choose the columns."
            ),
            "About 0.6, since a little luck gets through": (
                "One lucky column would give a little. Twenty, each among the luckiest of "
                "10,000, add up to far more."
            ),
            "Below 0.5, since the model will overfit": (
                "Overfitting shows only on rows that played no part in the fitting, and every "
                "row played a part in choosing the columns."
            ),
            Right("Above 0.9"): (
                "The columns were kept because they happen to match these very labels, "
                "the held-out ones included."
            ),
        },
        further=True,
    ),
    exercise(
        mean_so_far,
        bug=lambda delays: np.cumsum(delays)[1:] / np.arange(2, len(delays) + 1),
        cases=[([2, 4, 60],), *((delays,) for delays, _ in cases.measured()[:4])],
        hints=[
            "In the case shown, the third day has a storm. Should that day's entry know of it?",
            "A slice stops just short of its end, so `delays[:today]` is every day before today.",
        ],
        explanation="Each day's entry included that day's own delay, which is what the model was "
        "to predict. Running means and totals often leak in this way, by one row.",
        mistakes={
            "That is yesterday's delay alone. It does not leak, but we want the mean of all the "
            "earlier days.": lambda delays: delays[:-1],
            "This leaves out today, but takes in the days after it, which have not happened.": (
                lambda delays: (delays.sum() - delays[1:]) / (len(delays) - 1)
            ),
            "The sum now stops at yesterday, but the count still includes today.": (
                lambda delays: np.cumsum(delays)[:-1] / np.arange(2, len(delays) + 1)
            ),
        },
        further=True,
    ),
    exercise(
        held_out_means,
        cases=[
            ([1, 3, 8], [0, 0, 1]),
            ([0, 1, 1, 0, 1], [0, 0, 1, 2, 2]),
            *((y, np.arange(len(y)) ** 2 % 5) for y, _ in cases.measured()[:4]),
        ],
        hints=[
            "For a row in fold 2, the training rows are `y[fold != 2]`.",
            "Go through `fold`, and for each entry take the mean of `y` where the fold differs.",
        ],
        explanation="That is `cross_val_predict` for the simplest model there is. The higher a "
        "fold's own values, the lower its predictions, which is what upset the pooled AUC.",
        mistakes={
            "This is the mean of the row's own fold, which is just what it must not see.": (
                lambda y, fold: np.array([y[fold == own].mean() for own in fold])
            ),
            "This mean includes the held-out rows. Leave out the row's own fold.": (
                lambda y, fold: np.full(len(y), y.mean())
            ),
            "This leaves out only the row itself. Leave out its whole fold.": (
                lambda y, fold: (y.sum() - y) / (len(y) - 1)
            ),
            "That is one mean for each fold. Return one for each row.": (
                lambda y, fold: np.array([y[fold != own].mean() for own in np.unique(fold)])
            ),
        },
        further=True,
    ),
    prediction(
        "asked eight times",
        "We ask a chatbot 80 questions, 8 times each. Some it nearly always gets right, and the "
        "others nearly always wrong. How many different questions, each asked once, would tell us "
        "as much as these 640 answers?",
        {
            "640, since every answer is a row": (
                "Once you have seen one answer to a question, you can all but guess the other "
                "seven. They add little."
            ),
            Right("Somewhat more than 80"): (
                "The luck lies mostly in which questions we wrote, and asking again does "
                "nothing about that. It only smooths out the chatbot's own wavering."
            ),
            "About 360, halfway between": (
                "It would be so only if two answers to one question were almost unrelated. Here "
                "they nearly always agree."
            ),
            "Fewer than 80, since repeats add noise": (
                "Repeats do no harm. At worst they are copies, and leave us with 80."
            ),
        },
        further=True,
    ),
]
