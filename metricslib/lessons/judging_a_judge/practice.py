import math

import numpy as np

from metricslib.practice import Right, exercise, prediction, question


def token_f1(answer: np.ndarray, reference: np.ndarray) -> float:
    shared = sum(min(np.sum(answer == word), np.sum(reference == word)) for word in set(answer))
    return 2 * shared / (len(answer) + len(reference))


def corrected_rate(reported: float, tpr: float, tnr: float) -> float:
    return np.clip((reported - (1 - tnr)) / (tpr + tnr - 1), 0, 1)


def pass_chance(n: int, c: int, k: int) -> float:
    from math import comb

    return 1 - comb(n - c, k) / comb(n, k)


def _shared(answer: np.ndarray, reference: np.ndarray) -> float:
    return token_f1(answer, reference) * (len(answer) + len(reference)) / 2


ITEMS = [
    question(
        "ninety per cent agreement",
        "A vendor's judge agrees with expert labels on 90% of 1,000 answers. The experts passed "
        "900 of those answers. How many of the wrong answers does the judge catch?",
        {
            "About 90% of them": (
                "That assumes it is as good on wrong answers as on right ones. Agreement is "
                "mostly made of the 900 right ones."
            ),
            "At least half of them, or it could not agree so often": (
                "Try a judge that passes everything. On how many of the 1,000 does it agree?"
            ),
            Right("Anything from none to all"): (
                "Its 100 mistakes could be the 100 wrong answers, all passed, or 100 right ones, "
                "failed. Ask for the TPR and the TNR."
            ),
            "None, since it must be passing everything": (
                "It may be, but failing all 100 wrong answers and 100 right ones also gives 90%."
            ),
        },
    ),
    prediction(
        "a real gain",
        "The team improves its chatbot, and the true rate rises by 10 points. The judge still "
        "has a TPR of 0.96 and a TNR of 0.44. By how much does the reported rate rise?",
        {
            "10 points, since the bias cancels in a difference": (
                "It would if the bias were the same at every rate. But it comes from wrong "
                "answers that pass, and now there are fewer."
            ),
            Right("4 points"): (
                "An answer that turns right goes from a 56% chance of passing to 96%. So the "
                "judge shows only 0.4 of any gain."
            ),
            "9.6 points": (
                "It passes 96% of the mended answers, but it was already passing 56% of them "
                "when they were wrong."
            ),
            "12 points, since the judge is generous": (
                "A generous judge raises the level, and leaves less room for a gain to show."
            ),
        },
    ),
    exercise(
        corrected_rate,
        cases=[
            (0.75, 1.0, 0.5),
            (0.84, 0.96, 0.44),
            (0.4, 0.6, 0.9),
            (0.62, 0.9, 0.8),
            (0.98, 0.95, 0.7),
            (0.1, 0.9, 0.8),
        ],
        hints=[
            "The line starts at `1 - tnr`, where the true rate is 0. How far above that is "
            "`reported`?",
            "Divide that height by the slope, `tpr + tnr - 1`. Then use `np.clip`.",
        ],
        explanation="You divided by the slope, so any error in the three inputs is magnified, "
        "and most for a weak judge. At a slope of 0 the report says nothing about the truth.",
        mistakes={
            "The formula is right, but luck can put a report beyond the ends of the line. Clip the "
            "result to between 0 and 1.": (
                lambda reported, tpr, tnr: (reported - 1 + tnr) / (tpr + tnr - 1)
            ),
            "That goes from a true rate to a reported one. We need the way back.": (
                lambda reported, tpr, tnr: reported * tpr + (1 - reported) * (1 - tnr)
            ),
            "That is the height above the start of the line. Now divide by the slope.": (
                lambda reported, tpr, tnr: np.clip(reported - 1 + tnr, 0, 1)
            ),
            "The TNR is the share of wrong answers that fail. The share that pass is 1 − TNR.": (
                lambda reported, tpr, tnr: np.clip((reported - tnr) / (tpr - tnr), 0, 1)
            ),
        },
    ),
    question(
        "which answers to label",
        "Next month the team has a new chatbot, and the same judge marks 2,000 of its answers. "
        "Which 100 human labels should go into the correction?",
        {
            "This month's, since the judge has not changed": (
                "The judge's mean error depends on how many answers are wrong, and on how "
                "convincing they are. Both belong to the chatbot."
            ),
            "New ones, on the answers that the judge failed": (
                "Those show the right answers that it fails, and never a wrong one that it "
                "passes. The correction could only go up."
            ),
            "New ones, on the answers that the judge was least sure of": (
                "Good for finding its faults, but its error there is not its error on the rest."
            ),
            Right("New ones, on answers drawn by lot"): (
                "Only then does the judge's mean error on the sample stand for its mean error on "
                "all of this chatbot's answers."
            ),
        },
    ),
    exercise(
        token_f1,
        cases=[
            (answer.split(), reference.split())
            for answer, reference in [
                ("in ten days", "ten days"),
                ("days days days", "ten days"),
                ("the day after the sale", "the end of the day"),
                ("by post", "in the shop or online"),
                ("yes it is", "it is what it is"),
            ]
        ],
        hints=[
            "Go through `set(answer)`. `np.sum(answer == word)` is how often the answer has a "
            "word.",
            "A word is shared as many times as the smaller of its two counts.",
            "F1 is twice the shared words, over the sum of the two lengths.",
        ],
        explanation="Each word of the reference can be matched only once, so an answer gains "
        "nothing by repeating a likely word. It is still blind to order and to meaning.",
        mistakes={
            "You counted each shared word once. One that is twice in both is shared twice.": (
                lambda a, r: 2 * len(set(a) & set(r)) / (len(a) + len(r))
            ),
            "Sets drop the repeats, so padding an answer with them costs nothing. Count them.": (
                lambda a, r: 2 * len(set(a) & set(r)) / (len(set(a)) + len(set(r)))
            ),
            "Every repeat in the answer earned a match. A word is shared no more often "
            "than the reference has it.": lambda a, r: 2 * np.isin(a, r).sum() / (len(a) + len(r)),
            "That is the precision. F1 also counts the reference's words that are missing.": (
                lambda a, r: _shared(a, r) / len(a)
            ),
            "That is the recall. F1 also counts the answer's extra words.": (
                lambda a, r: _shared(a, r) / len(r)
            ),
            "A perfect answer would score only a half. Double the numerator.": (
                lambda a, r: _shared(a, r) / (len(a) + len(r))
            ),
        },
        further=True,
    ),
    exercise(
        pass_chance,
        bug=lambda n, c, k: 1 - (1 - c / n) ** k,
        cases=[(2, 1, 2), (4, 1, 2), (10, 3, 1), (10, 3, 5), (20, 2, 10), (6, 0, 3), (5, 4, 3)],
        hints=[
            "In the case shown we take both tries, and one is right. How could we miss it?",
            "The power lets the same wrong try be picked again and again. Count the sets of k "
            "different tries that are all wrong, with `comb`.",
        ],
        explanation="The power would be right if c/n were the true chance. It is only an "
        "estimate, and put through that curve it comes out too low on average.",
        mistakes={
            "That is the chance that all k are wrong. Subtract it from 1.": (
                lambda n, c, k: math.comb(n - c, k) / math.comb(n, k)
            ),
            "A set that fails is made of wrong tries, and there are n − c of those.": (
                lambda n, c, k: 1 - math.comb(c, k) / math.comb(n, k)
            ),
            "That is the chance that all k are right. One is enough.": (
                lambda n, c, k: math.comb(c, k) / math.comb(n, k)
            ),
        },
        further=True,
    ),
    question(
        "more samples",
        "A model is tried once on each of 100 questions, and the interval for its pass rate is "
        "too wide. Asked again, it nearly always repeats itself. Which plan halves the width?",
        {
            Right("400 questions, with one try each"): (
                "The luck is in which questions were drawn, so it takes four times the questions."
            ),
            "The same 100 questions, with four tries each": (
                "That makes four times the rows, but they are near copies. The interval would "
                "halve only if you wrongly counted them as independent."
            ),
            "200 questions, with two tries each": (
                "The second tries add almost nothing, and twice the questions narrow it by only "
                "about 30%."
            ),
            "Any of these, since each has 400 answers": (
                "They cost the same, but a repeated answer tells you nothing new."
            ),
        },
        further=True,
    ),
]
