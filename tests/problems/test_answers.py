import pytest

from metricslib.problems import calculation, judgement
from metricslib.problems.answers import mark


def asking_for(answer, question="What is its recall, or F1?"):
    situation = (
        "Of 40 rows, 12 took 3 minutes or 2 times less, at 5 km/h and £4. 7ポンド、8分です。"
    )
    slips = {"{given} is the precision.": 2 / 7}
    return calculation({}, situation, question, answer=answer, solution="", slips=slips)


@pytest.mark.parametrize(
    ("answer", "forms"),
    [
        (
            0.75,
            ["0.75", "3/4", "75%", "0,75", "０．７５", "３／４", "７５％", ".75", "0.750", "0,750"],
        ),
        (0.75, ["6 / 8", "¾", "75 %", "75,0%", "7.5e-1", "0。75", "+0.75", " 0.75. ", "1.5/2"]),
        (
            0.75,
            ["6/8 = 0.75", "recall = 3/4", "F1 is 0.75", "0.75 (3/4)", "答えは0.75です", "~0.75"],
        ),
        (0.75, ["４分の３", "75パーセント", "7割5分", "約０．７５", "０．７５（３／４）"]),
        (
            0.75,
            ["75 percent", "75 per cent", "6/(6+2)", "1 - 0.25", "3 × 0.25", "6/8*100%", "03/04"],
        ),
        (0.75, ["Answer: 0.75", "The answer is 3/4.", "= 0.75", "6/(6+2) = 6/8 = 75%", "1-(1/4)"]),
        (0.75, ["3 out of 4", "3 x 0.25", "3x(1/4)"]),
        (-0.5, ["1 - 1.5 = -0.5", "1 - 3/2"]),
        (25, ["25 minutes", "25 min", "25mins", "25分", "50 / 2 = 25 minutes", "時速25km"]),
        (-0.8, ["minus 0.8", "-£0.80", "マイナス0.8", "ー８割", "−5分の4"]),
        (12_000, ["1.2万", "１２０００ポンド", "12千ポンド", "12，000件"]),
        (2 / 3, ["0.67", "0.667", "0.666", "67%", "66.7%", "0.6666667", "2/3 ≈ 0.667"]),
        (0.125, ["0.12", "0.13", "12.5%", "13%"]),
        (20 / 7, ["2.9", "2.86", "2.857 km/h", "2 6/7"]),
        (1.5, ["1½", "1 1/2", "1,5", "1,500"]),
        (-0.25, ["-0.25", "−1/4", "－０．２５", "ー0.25", "-25%", "- 0.25"]),
        (1200, ["1200", "1,200", "£1,200", "1200 rows", "1200.0", "about 1,200", "1 200"]),
        (0, ["0", "0.0", "0%", "0/5"]),
    ],
)
def test_these_are_all_the_same_answer(answer, forms):
    assert [form for form in forms if mark(asking_for(answer), form).outcome != "right"] == []


@pytest.mark.parametrize(
    ("answer", "typed", "words"),
    [
        (0.75, "0.29", "0.286 is the precision."),
        (0.75, "2/7", "0.286 is the precision."),
        (0.75, "75", "% sign"),
        (2 / 3, "0.7", "rounded too far"),
        (2.6, "3", "rounded too far"),
        (0.96, "1", "rounded too far"),
        (0.75, "0.76", "not one of the usual"),
        (0.75, "0.754", "not one of the usual"),
        (0.75, "-0.75", "not one of the usual"),
        (0.75, "minus 0.75", "not one of the usual"),
        (0.75, "0.75 percent", "not one of the usual"),
        (0.75, "0.75%", "not one of the usual"),
        (1200, "1201", "not one of the usual"),
    ],
)
def test_a_wrong_number_is_diagnosed(answer, typed, words):
    verdict = mark(asking_for(answer), typed)
    assert verdict.outcome == "wrong"
    assert words in verdict.diagnosis


@pytest.mark.parametrize(
    "typed",
    [
        *["0.75 or 0.5", "0.75 (or 0.5)", "3/0", "nan", "inf", "sqrt(5)", "√5", "9**9**9", "2(3)"],
        *["0.75 because TP = 12", "less than 0.75", "not 0.75", "0.75 is wrong", "x != 0.75"],
        *[">= 0.75", "recall <= 0.75", "0.75以下", "0.75ではない", "0.75 less", "0.75 times"],
        *["0.75 thousand", "0.75k", "0.75 hours", "$0.75", "1/2 = 0.75", "0.75 (I think not)"],
        *["0.7-0.8", "0.75 +- 0.1", "0.75 ± 0.1", "0.75, 0.5", "0.75 0.5", "TP = 0.75", "0.75?"],
        *["300/4%", "1e99*1e99*1e99*1e99", "(" * 290, "-" * 290, "0.75 =", "75 7", "1¹²³"],
        *["0.75か0.5", "1万2000", "0,7-0,8", "0.75 = 0.7-0.8", "3 out of 4 or 5", "わかりません"],
        *["tp / (tp + fp)", "0.7.5", "x1", "B", "1e999", "9" * 400, "5²", "a" * 290 + "?"],
    ],
)
def test_what_is_not_one_number_is_unreadable_and_never_guessed_at(typed):
    assert mark(asking_for(0.75), typed).outcome == "unreadable"


def test_where_the_question_names_a_unit_no_other_will_do():
    problem = asking_for(25, "How many different rows?")
    assert [mark(problem, f"25 {u}").outcome for u in ("rows", "min")] == ["right", "unreadable"]


def test_an_option_is_given_by_its_letter_or_its_words():
    wrong = {"A recall of 0.9.": "No.", "Accuracy.": "Nor that."}
    problem = judgement({}, "", "", right="The Brier score.", solution="", wrong=wrong)
    for typed in [
        "A",
        "a",
        "Ａ",
        "（Ａ）",
        "答えはＡです。",
        "(a)",
        "Option A",
        "Answer: option (a)",
        "選択肢Ａ",
        "A.",
        "the brier score",
        "A. The Brier score.",
        "A - the Brier score",
    ]:
        assert mark(problem, typed).outcome == "right"
    assert mark(problem, "A recall of 0.9").diagnosis == "No."
    for typed in ["A or B", "AB", "not A", "A because B", "D", "1", "B. The Brier score."]:
        assert mark(problem, typed).outcome == "unreadable"
    assert mark(problem, " ").outcome == "blank"
