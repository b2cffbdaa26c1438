import numpy as np

import metricslib as ml
from metricslib.locale import joined, tr
from metricslib.practice import Right, cases, exercise, prediction, question


def precision(y: np.ndarray, y_pred: np.ndarray) -> float:
    tp = np.sum((y == 1) & (y_pred == 1))
    fp = np.sum((y == 0) & (y_pred == 1))
    return tp / (tp + fp)


def recall(y: np.ndarray, y_pred: np.ndarray) -> float:
    return ml.accuracy_score(y[y == 1], y_pred[y == 1])


def useless(y: np.ndarray) -> np.ndarray:
    y_pred = np.zeros(len(y), dtype=int)
    false_alarms = len(y) // 20 - np.sum(y == 1)
    negatives = np.flatnonzero(y == 0)
    y_pred[negatives[:false_alarms]] = 1
    return y_pred


def recall_and_specificity(matrix: np.ndarray) -> tuple[float, float]:
    tn, fp, fn, tp = matrix.ravel()
    return tp / (tp + fn), tn / (tn + fp)


def _judge_useless(y_pred: np.ndarray, y: np.ndarray) -> str | None:
    if not np.isin(y_pred, (0, 1)).all():
        return "Every prediction must be 0 or 1."
    (_, fp), (fn, tp) = ml.confusion_matrix(y, y_pred)
    if tp:
        return tr(
            "Recall is not zero, because TP = {tp}. Every positive must be predicted 0.", tp=tp
        )
    allowed = len(y) // 20
    if fp + fn == allowed:
        return None
    state = tr(
        "Recall is zero, but accuracy is {accuracy:.1%}. For exactly 95%, {allowed} of these "
        "{total} predictions must be wrong, and you have FN = {fn} and FP = {fp}.",
        accuracy=ml.accuracy_score(y, y_pred),
        allowed=allowed,
        total=len(y),
        fn=fn,
        fp=fp,
    )
    advice = tr("Flag fewer negatives.") if fp + fn > allowed else tr("Add false alarms.")
    return joined([state, advice])


def _mailbox(size: int, *positives: int) -> tuple[np.ndarray]:
    return (np.isin(np.arange(size), positives).astype(int),)


_LABELLED: list[tuple] = [([1, 1, 0, 0, 0], [1, 0, 1, 1, 0]), *cases.labelled()]

ITEMS = [
    exercise(
        precision,
        cases=_LABELLED,
        hints=[
            "Precision looks only at the flagged emails, where `y_pred == 1`. What share of those "
            "are spam?",
            "`np.sum((y == 1) & (y_pred == 1))` counts TP. Each comparison needs its brackets.",
            "Count FP in the same way, and divide TP by TP + FP.",
        ],
        explanation="The denominator is the column of everything flagged, so the same number is "
        "`y[y_pred == 1].mean()`.",
        mistakes={
            "This is recall: you divided by TP + FN, all the spam. Precision divides by TP + FP, "
            "all that was flagged. A false positive has `y` 0 and `y_pred` 1.": ml.recall_score,
            "This is accuracy, which looks at every email. Precision looks only at the flagged "
            "ones.": ml.accuracy_score,
            "This is specificity, a share of the wanted mail. Precision is a share of what was "
            "flagged.": ml.specificity_score,
            "You divided TP by all the emails. Divide by the flagged ones, TP + FP.": (
                lambda y, y_pred: np.mean((y == 1) & (y_pred == 1))
            ),
            "This is 1 − precision, the share of flags that are wrong. Put TP on top.": (
                lambda y, y_pred: np.mean(y[y_pred == 1] == 0)
            ),
            "`y == y_pred` counts the true negatives too. TP needs both to be 1.": (
                lambda y, y_pred: np.sum(y == y_pred) / np.sum(y_pred)
            ),
            "This is TP / FP. The denominator is everything flagged, so it includes TP.": (
                lambda y, y_pred: np.sum(y & y_pred) / np.sum(y_pred > y)
            ),
            "This is TP / TP + FP. Put brackets round the denominator.": (
                lambda y, y_pred: 1 + np.sum(y_pred > y)
            ),
            "`y[y_pred]` takes the 0s and 1s for positions. To pick the flagged emails, write "
            "`y[y_pred == 1]`.": lambda y, y_pred: y[y_pred].mean(),
        },
    ),
    exercise(
        recall,
        bug=ml.accuracy_score,
        cases=_LABELLED,
        hints=[
            "In the case shown, how many emails are spam, and how many of those were flagged? How "
            "many emails does the function look at?",
            "Recall uses one row of the matrix, the emails where `y == 1`. It is TP / (TP + FN).",
        ],
        explanation="Accuracy also gives credit for true negatives, and with many of those it "
        "stays high while every spam is missed. Recall is the accuracy on the positives alone, "
        "and `ml.recall_score` computes it.",
        mistakes={
            "This is precision: you divided by TP + FP, all that was flagged. Recall divides by TP "
            "+ FN, all the spam. If you called the library, put the truth first.": (
                ml.precision_score
            ),
            "This is specificity, the recall of the negatives. Use the row where `y == 1`.": (
                ml.specificity_score
            ),
            "This is 1 − recall, the share of the spam that was missed. Put TP on top.": (
                lambda y, y_pred: np.mean(y_pred[y == 1] == 0)
            ),
            "You divided TP by all the emails. Divide by the spam alone, TP + FN.": (
                lambda y, y_pred: np.mean((y == 1) & (y_pred == 1))
            ),
            "You put every flag on top, false alarms included. Count only the flags on spam, TP.": (
                lambda y, y_pred: np.sum(y_pred) / np.sum(y)
            ),
        },
    ),
    question(
        "lost orders",
        "You want a promise that at most 1 in 100 of your wanted emails will be junked. Which "
        "figure gives it?",
        {
            "A precision of 0.99": (
                "That is a promise about the *junk folder*: 99 in 100 of it is spam. With 990 "
                "spam and 10 wanted emails, a filter could junk all ten and still keep it."
            ),
            "A recall of 0.99": "Recall is a share of the spam. It never looks at wanted mail.",
            Right("A specificity of 0.99"): (
                "The promise is about a share of the wanted mail, which is the top row of the "
                "matrix: 99 in 100 of that row are left alone."
            ),
            "An accuracy of 0.99": (
                "That makes 1 in 100 of *all* emails a mistake. If wanted mail is scarce, those "
                "mistakes could be all of it."
            ),
        },
    ),
    prediction(
        "raising the threshold",
        "An email is flagged when its score reaches the threshold. As we raise the threshold, "
        "which of these is certain, whatever the scores?",
        {
            "Precision never falls": (
                "It tends to rise. But when the next email to lose its flag is spam, a right flag "
                "goes and all the wrong ones stay, so precision can fall."
            ),
            Right("Recall never rises"): (
                "The amount of spam is fixed, and a higher threshold can only take flags away."
            ),
            "Accuracy never falls": (
                "Each spam that loses its flag is a new mistake. Here accuracy rises at first, "
                "and then falls."
            ),
            "Specificity never rises": (
                "It is the other way round. Wanted emails can only lose their flags, so "
                "specificity never *falls*."
            ),
        },
    ),
    question(
        "two high numbers",
        "A tutorial says that precision and recall cannot both be high. A colleague reports 0.96 "
        "and 0.98 on a test set. What should you make of that?",
        {
            Right("It can happen, if the scores of the classes barely overlap"): (
                "The trade is along one model's threshold. A better model can raise both, and a "
                "perfect one has 1 and 1. Our tumour model has these very figures."
            ),
            "There is a slip, since the two cannot add up to much more than 1": (
                "Nothing ties their sum. With no false alarms and no misses, both are 1."
            ),
            "It can happen only if the two classes are equally common": (
                "Rare positives make high precision harder, but not impossible. It takes only "
                "that FP and FN are both small beside TP."
            ),
            "The two must have been measured at different thresholds": (
                "One threshold can give both. If the spam nearly all scores above the wanted "
                "mail, a line between them makes few mistakes of either kind."
            ),
        },
    ),
    prediction(
        "a quieter mailbox",
        "The filter flags 90% of spam and leaves 80% of wanted mail alone. In a mailbox where "
        "only 2% is spam, about how much of what it flags is spam?",
        {
            "90%, since that is how much spam it catches": (
                "That is recall, a share of the spam. We asked for a share of the flags, and "
                "wanted mail gets flagged too."
            ),
            "70%, the same as in the first mailbox": (
                "Precision belongs to the filter and the mailbox together. There is now far less "
                "spam to catch, and more wanted mail to flag by mistake."
            ),
            "50%, since its two mistakes roughly cancel": (
                "Misses do not cancel false alarms. Of 1,000 emails, try counting the flags among "
                "the 20 spam and among the 980 wanted."
            ),
            Right("8%, since most flags fall on wanted mail"): (
                "A small share of a large class outnumbers a large share of a small one: 196 "
                "false alarms to 18 spam, in 1,000 emails."
            ),
        },
    ),
    exercise(
        useless,
        cases=[
            _mailbox(20, 3),
            _mailbox(20, 0),
            _mailbox(40, 0),
            _mailbox(40, 7, 39),
            _mailbox(100, 1, 98),
            _mailbox(200, 0, 2, 4, 199),
        ],
        judge=_judge_useless,
        hints=[
            "Zero recall means that every positive is predicted 0. Start by predicting 0 for "
            "everyone. What is the accuracy?",
            "You need exactly `len(y) // 20` mistakes. The missed positives are some of them, and "
            "the rest must be false alarms.",
            "`np.flatnonzero(y == 0)` gives the positions of the negatives. Predict 1 at as many "
            "of them as you need.",
        ],
        explanation="This model finds nothing, and you sometimes had to make it worse to get "
        "*down* to 95%. Before admiring an accuracy, work out what always guessing the commonest "
        "class would score.",
        further=True,
    ),
    exercise(
        recall_and_specificity,
        bug=lambda matrix: matrix.diagonal() / matrix.sum(axis=0),
        cases=[([[9, 1], [2, 3]],), *((ml.confusion_matrix(*case),) for case in cases.labelled())],
        hints=[
            "Class 0 comes first, in the rows and in the columns. Which outcome is at the top "
            "left?",
            "Read row by row, the matrix is TN, FP, FN, TP.",
        ],
        explanation="scikit-learn's layout is [[TN, FP], [FN, TP]]. Reading it as "
        "[[TP, FP], [FN, TN]], which some books print, swaps TP with TN. What the function called "
        "specificity was really precision.",
        mistakes={
            "TN and TP are in place, but FP and FN are swapped, so the first number is precision. "
            "The truth is in the rows, and the top row is TN and then FP.": (
                lambda matrix: (matrix.diagonal() / matrix.sum(axis=0))[::-1]
            ),
            "These are the right two numbers in the wrong order. Recall comes from the bottom row, "
            "since class 0, the negative one, is at the top.": (
                lambda matrix: matrix.diagonal() / matrix.sum(axis=1)
            ),
        },
        further=True,
    ),
]
