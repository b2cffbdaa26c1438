from functools import partial
from math import comb

from metricslib.problems import Draw, Problem, calculation, judgement, topic


@topic("Token F1", "Matching words", ["token_f1"], further=True)
def token_f1(draw: Draw) -> Problem:
    reference, length = draw.whole(3, 8), draw.whole(6, 20)
    shared = draw.whole(2, min(reference, length))
    precision, recall = shared / length, shared / reference
    return calculation(
        locals(),
        "A reference answer has {reference} words, and a chatbot's answer has {length}. They have "
        "{shared} words in common, and neither repeats a word.",
        "What is the token F1?",
        answer=2 * shared / (reference + length),
        solution="Precision is {shared} / {length} and recall is {shared} / {reference}, so F1 is "
        "2 × {shared} / ({length} + {reference}) = {answer}. It says nothing of whether the answer "
        "is true.",
        slips={
            "{given} is the precision, which divides by the chatbot's words.": precision,
            "{given} is the recall, which divides by the reference's words.": recall,
            "{given} is the arithmetic mean of precision and recall. F1 is the harmonic.": (
                (precision + recall) / 2
            ),
        },
    )


@topic("Agreement is not enough", "A judge is a classifier", ["ninety per cent agreement"])
def agreement(draw: Draw) -> Problem:
    bad, case = draw.whole(16, 24), draw.whole(0, 2)
    good = 200 - bad
    caught = [draw.whole(2, 5), bad - draw.whole(0, 1), bad - draw.whole(0, 1)][case]
    wronged = [draw.whole(1, 5), draw.whole(38, 48), draw.whole(4, 10)][case]
    passed, agreed = good - wronged, (good - wronged + caught) / 200
    tpr, tnr = passed / good, caught / bad
    wrong = {
        "It is lenient: it passes most wrong answers.": "It fails {caught} of those {bad}.",
        "It is harsh: it fails many right answers.": "It passes {passed} of those {good}.",
        "It is good on right and wrong answers alike.": "Agreement mixes the two rows, and most "
        "answers are right. Read each row by itself.",
    }
    return judgement(
        locals(),
        "A language model judges 200 answers that people have also marked. It agrees with them on "
        "{agreed:%}.",
        "What kind of judge is it?",
        table={
            "People say": ["Judge fails", "Judge passes"],
            "Wrong": [caught, bad - caught],
            "Right": [wronged, passed],
        },
        right=list(wrong)[case],
        solution="A judge is a classifier, so take its two rates. Its TPR is {passed} / {good} = "
        "{tpr:.2f}, and its TNR is {caught} / {bad} = {tnr:.2f}. Agreement alone shows little, "
        "since passing everything would agree on {good} of the 200.",
        wrong=wrong,
    )


@topic("What a judge reports", "The reported rate is biased", ["a real gain", "corrected_rate"])
def reported_rate(draw: Draw) -> Problem:
    true, tpr = draw.hundredths(30, 80, 10), draw.hundredths(80, 95, 5)
    tnr = draw.hundredths(30, 70, 10)
    false, slipped, slope = 1 - true, 1 - tnr, tpr + tnr - 1
    reported = true * tpr + false * slipped
    ask = partial(
        calculation,
        locals(),
        "A judge passes {tpr:%} of right answers, and fails {tnr:%} of wrong ones.",
    )
    if draw.pick([True, False]):
        return ask(
            "If {true:%} of a chatbot's answers are right, what pass rate will it report?",
            answer=reported,
            solution="An answer passes by being right and recognised, or wrong and slipping "
            "through: {true} × {tpr} + {false} × {slipped} = {answer}. Judging more answers would "
            "not remove that bias.",
            slips={
                "{given} is the true rate. The two kinds of mistake do not cancel.": true,
                "{given} counts only the right answers that pass. Some wrong ones pass too.": (
                    true * tpr
                ),
                "{given} is how often the judge agrees with the truth.": true * tpr + false * tnr,
            },
        )
    return ask(
        "It reports a pass rate of {reported:%}. What share of the answers are right?",
        answer=true,
        solution="With no right answers it would report {slipped}, and from there the line rises "
        "with a slope of TPR + TNR − 1 = {slope}. So the true rate is ({reported} − "
        "{slipped}) / {slope} = {answer}.",
        slips={
            "{given} is the reported rate, with its bias still in it.": reported,
            "{given} forgets that wrong answers pass too.": reported / tpr,
            "{given} has not been divided by the slope, TPR + TNR − 1.": reported - slipped,
        },
    )


@topic("Correcting the judge", "Correct it with a few labels", ["which answers to label"])
def corrected_rate(draw: Draw) -> Problem:
    many, rate, few = draw.whole(2000, 9000, 1000), draw.hundredths(66, 88), draw.pick([50, 100])
    by_judge = round(rate * few) + draw.whole(-4, 4)
    by_people = by_judge + draw.pick([-9, -8, -7, -6, -5, -4, 3, 4])
    error = (by_people - by_judge) / few
    draw.require(by_people < few)
    return calculation(
        locals(),
        "A judge passes {rate:%} of {many} answers. People mark a further {few}, drawn at random, "
        "and pass {by_people}. Of those same {few}, the judge passes {by_judge}.",
        "What is the judge's pass rate, once it is corrected by its mean error on that sample?",
        answer=rate + error,
        solution="On the sample, people minus judge is ({by_people} − {by_judge}) / {few} = "
        "{error}. Add that to the judge's {rate} on the many, and the estimate is {answer}.",
        slips={
            "{given} is the judge's raw rate, with its bias still in it.": rate,
            "{given} corrects the wrong way. Add people minus judge.": rate - error,
            "{given} is the small sample alone, which wastes the judge's other verdicts.": (
                by_people / few
            ),
        },
    )


@topic("pass@k", "Several tries at each question", ["pass_chance"], further=True)
def pass_at_k(draw: Draw) -> Problem:
    n, c, k = draw.whole(5, 12), draw.whole(1, 4), draw.whole(2, 4)
    failing = n - c
    draw.require(k <= failing)
    hopeless, ways = comb(failing, k), comb(n, k)
    return calculation(
        locals(),
        "A model writes {n} programs for one task, and the number that pass its tests is {c}.",
        "What is the unbiased estimate of pass@{k} for that task?",
        answer=1 - hopeless / ways,
        solution="There are C({n}, {k}) = {ways} ways to pick {k} of the programs, and "
        "C({failing}, {k}) = {hopeless} of them hold only failures. So pass@{k} is 1 − {hopeless} "
        "/ {ways} = {answer}.",
        slips={
            "{given} is 1 − (1 − c/n)ᵏ, which picks with replacement and comes out too low.": (
                1 - (failing / n) ** k
            ),
            "{given} is pass@1, the share of the programs that pass.": c / n,
            "{given} is the chance that every try fails. pass@k is 1 minus that.": hopeless / ways,
        },
    )


@topic("How many questions", "How many questions?", ["more samples"], further=True)
def questions_needed(draw: Draw) -> Problem:
    differ, gap = draw.hundredths(12, 40, 2), draw.pick([0.02, 0.04, 0.05, 0.1])
    tries = draw.whole(3, 5)
    needed = 8 * differ / gap**2
    return calculation(
        locals(),
        "On {differ:%} of questions, one of two models is right and the other wrong. Each will be "
        "asked every question {tries} times, and always repeats itself. To detect a gap takes "
        "about 8d / gap² questions, where d is the share on which they differ.",
        "By that rule, how many different questions does a gap of {gap} need?",
        answer=needed,
        solution="It needs 8 × {differ} / {gap}² = {answer}. Asking again adds nothing when the "
        "answer is always the same: an interval counts questions.",
        slips={
            "{given} counts each try as a new question. Repeats tell us nothing.": needed / tries,
            "{given} divides by the gap. Half the gap takes four times the questions.": needed
            * gap,
        },
    )
