import itertools
import sys
import time
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from nbclient import NotebookClient
from nbformat import v4

from metricslib.practice import Exercise, Mistake, Option, Practice, Question, load_practice, watch
from metricslib.practice.checker import Status, check
from metricslib.practice.records import Right, exercise, prediction, question
from tests.practice.cells import run_cells


def mse(y, y_pred):
    return np.mean((y - y_pred) ** 2)


EXERCISE = Exercise(
    mse,
    cases=[([1, 2, 4], [2, 4, 1]), ([3], [2]), ([1, 2], [2, 1.5])],
    hints=["Subtract.", "Square."],
    explanation="Squares cannot cancel.",
    mistakes=[Mistake(lambda y, y_pred: np.mean(y - y_pred), "Is the square missing?")],
)
QUESTION = Question("signs", "Why?", [Option("a", "no"), Option("b", "yes", right=True)])


def in_place(y, y_pred):
    y = y.astype(float)
    y_pred *= -1
    return ((y + y_pred) ** 2).mean()


@pytest.mark.parametrize(
    "answer",
    [
        mse,
        in_place,
        lambda a, b: sum((p - q) ** 2 for p, q in zip(a, b, strict=True)) / len(a),
        lambda y, y_pred: np.float32(mse(y, y_pred)),
        lambda y, y_pred: Fraction(mse(y, y_pred)),
        lambda y, y_pred: pd.Series(y).sub(y_pred).pow(2).mean(),
    ],
)
def test_any_right_answer_passes(answer):
    assert check(EXERCISE, answer).status is Status.RIGHT


def test_a_stub_is_not_attempted():
    assert check(EXERCISE, lambda y, y_pred: ...).status is Status.UNTRIED


def test_the_smallest_failing_case_is_shown_with_both_values():
    verdict = check(EXERCISE, lambda y, y_pred: np.sum((y - y_pred) ** 2))
    rows = [line.split(None, 1) for line in verdict.text.splitlines()[2:]]
    assert rows == [
        ["y", "[1, 2]"],
        ["y_pred", "[2, 1.5]"],
        ["expected", "0.625"],
        ["returned", "1.25"],
    ]


def raises(y, y_pred):
    errors = y - y_pred
    return np.reshape(errors, (7, 7))


def forgets(y, y_pred):
    print(mse(y, y_pred))


def divides(y, y_pred):
    return np.sum(y - y) / np.sum(y - y)


def unaveraged(y, y_pred):
    return (y - y_pred) ** 2


def leaves(y, y_pred):
    sys.exit()


def recurses(y, y_pred):
    return recurses(y, y_pred)


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        (raises, ["ValueError", ": return np.reshape(errors, (7, 7))"]),
        (forgets, ["`return` missing", ": print(mse(y, y_pred))", "printed  1.0"]),
        (divides, ["`nan`", ": return np.sum(y - y) / np.sum(y - y)"]),
        (unaveraged, ["a single number, not a sequence", ": return (y - y_pred) ** 2"]),
        (lambda y, y_pred: itertools.count(), ["a single number"]),
        (lambda y, y_pred: y.count(1), ["AttributeError", "numpy.ndarray"]),
        (leaves, ["SystemExit", ": sys.exit()"]),
        (recurses, ["RecursionError"]),
        (lambda y: 0, ["TypeError", "argument"]),
        (lambda y, y_pred: str(mse(y, y_pred)), ["something else"]),
        (lambda y, y_pred: {"mse": 1}, ["something else"]),
        (lambda y, y_pred: [[1], [1, 2]], ["something else"]),
        (lambda y, y_pred: 100 * mse(y, y_pred), ["percentage"]),
        (lambda y, y_pred: round(mse(y, y_pred), 3), ["rounded"]),
        (lambda y, y_pred: sum(y - y_pred) / len(y), ["Is the square missing?"]),
        (0.625, ["needs your function"]),
    ],
)
def test_what_went_wrong_is_named(answer, told, capsys):
    verdict = check(EXERCISE, answer)
    assert verdict.status is Status.WRONG
    assert [words for words in told if words not in verdict.text] == []
    assert capsys.readouterr().out == ""


def test_a_learners_text_stays_text():
    card = Practice([EXERCISE]).check("mse", lambda y, y_pred: "\n\n<img src=x>")
    assert "&lt;img src=x&gt;" in card.content["html"]


def test_hints_come_one_at_a_time_and_the_solution_is_explained():
    practice = Practice([EXERCISE])
    hints = [practice.hint("mse").data for _ in range(3)]
    assert hints == ["**Hint 1 of 2.** Subtract.", *["**Hint 2 of 2.** Square."] * 2]
    assert "def mse" in practice.solution("mse").data
    assert "Squares cannot cancel." in practice.solution("mse").data


def test_unknown_names_list_the_known_ones():
    with pytest.raises(ValueError, match=r"no exercise 'msa'.*mse"):
        Practice([EXERCISE]).check("msa", mse)
    with pytest.raises(ValueError, match="roc_auc"):
        load_practice("05_rock")


def test_true_and_false_are_answers_too():
    exercise = Exercise(lambda x: x > 0, cases=[([1, -1],)], hints=[], explanation="")
    assert check(exercise, lambda x: [1, 0]).status is Status.RIGHT
    assert "expected  [True, False]" in check(exercise, lambda x: x < 0).text


def test_an_answer_that_trips_the_judge_is_wrong_and_stops_nothing():
    def judge(answer, y, y_pred):
        return None if y[int(answer)] else "no"

    exercise = Exercise(mse, EXERCISE.cases, [], "", judge=judge)
    assert "cannot be scored" in check(exercise, lambda y, y_pred: 99).text


def test_code_that_is_right_on_lists_alone_passes_and_is_shown_its_error():
    verdict = check(EXERCISE, lambda y, p: np.mean([(y.pop() - p.pop()) ** 2 for _ in list(y)]))
    assert verdict.status is Status.RIGHT
    assert "no attribute 'pop'" in verdict.text


def hits(y, y_pred):
    return np.sum((y == 1) & (y_pred == 1))


@pytest.mark.parametrize(
    ("expression", "told"),
    [
        ("np.sum(y == 1 and y_pred == 1)", "Use `&`"),
        ("np.sum((y == 1) or (y_pred == 1))", "Use `|`"),
        ("np.sum(not y)", "Use `~`"),
        ("np.sum(y==1 & y_pred==1)", "before it compares"),
        ("len(y) and np.sum(y == 1 &\n y_pred == 1)", "before it compares"),
        ("np.sum(y == 1 & (y_pred == 1))", "before it compares"),
        ("np.sum((y == 1) | y_pred / 2 >= 0.5)", "before it compares"),
        ("np.sum((y | y_pred) == 1)", "smallest case"),
        ("np.sum(0 < y <= 1)", "A chain"),
        ("max(y, y_pred)  # this and that", "np.maximum"),
        ("1 if (y == 1) & (y_pred == 1) else 0", "np.where"),
        ("tp", "reads `tp` from the notebook"),
        ("sum(tp for _ in y)", "reads `tp` from the notebook"),
        ("fp", "does not know the name `fp`"),
    ],
)
def test_a_slip_in_python_itself_is_diagnosed(expression, told):
    names = run_cells("tp = 12", f"def hits(y, y_pred):\n    return {expression}")
    verdict = check(Exercise(hits, [([1, 1, 0, 0], [1, 0, 1, 0])], [], ""), names["hits"])
    assert verdict.status is Status.WRONG
    assert told in verdict.text


@pytest.mark.parametrize(("kind", "status"), [(None, Status.WRONG), (float, Status.RIGHT)])
def test_whole_numbers_are_tried_as_integers_too(kind, status):
    def halves(y):
        half = np.zeros_like(y, kind)
        half[:] = y / 2
        return half

    verdict = check(Exercise(lambda y: y / 2, [([1.0, 4.0],), ([0.5],)], [], ""), halves)
    assert verdict.status is status
    assert ("array of integers" in verdict.text) == (status is Status.WRONG)


def test_a_solution_that_fails_on_integers_fails_no_right_answer():
    exercise = Exercise(np.reciprocal, [([2.0, 4.0],)], [], "")
    assert check(exercise, lambda y: 1 / y).status is Status.RIGHT


@pytest.mark.japanese
def test_in_japanese_an_error_that_stops_a_cell_is_explained_below_it():
    told = {
        "def f():\nreturn 1": "インデント",
        "print（1）": "「（」",
        "x =\u30001": "半角",
        "np.mean(tp)": "`np`",
    }
    load = "from metricslib.practice import load_practice\nload_practice('ja/00_start_here');"
    notebook = v4.new_notebook(cells=[*map(v4.new_code_cell, [load, load, *told])])
    NotebookClient(notebook, allow_errors=True).execute()
    for cell in notebook.cells[2:]:
        _, advice = cell.outputs
        assert told[cell.source] in advice.data["text/markdown"]


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(watch, "MOST_SECONDS", 0.05)
    monkeypatch.setattr(watch, "MOST_SECONDS_A_STEP", 0.001)


@pytest.mark.parametrize(
    "body",
    [
        "while True: pass",
        "return spin()",
        "while True: __import__('time').sleep(0.001)",
        "return [0 for _ in iter(int, 1)]",
        "while True:\n        try: spin()\n        except: pass",
    ],
)
def test_an_endless_loop_is_stopped(body, impatient):
    names = run_cells("def spin():\n    while True: pass", f"def mse(y, y_pred):\n    {body}")
    tracer = sys.gettrace()
    verdict = check(EXERCISE, names["mse"])
    assert verdict.status is Status.WRONG
    assert "still running" in verdict.text
    assert sys.gettrace() is tracer


def test_one_slow_step_is_no_endless_loop(impatient):
    def slow(y, y_pred):
        time.sleep(0.06)
        return mse(y, y_pred)

    assert check(EXERCISE, slow).status is Status.RIGHT


def test_the_short_forms_make_the_same_records():
    why = {"a": "no", Right("b"): "yes"}
    assert question("signs", "Why?", why) == QUESTION
    guess = replace(QUESTION, prediction=True, further=True)
    assert prediction("signs", "Why?", why, further=True) == guess
    parts = {name: getattr(EXERCISE, name) for name in ("cases", "hints", "explanation")}
    (slip,) = EXERCISE.mistakes
    assert exercise(mse, mistakes={slip.message: slip.function}, **parts) == EXERCISE


def test_an_array_of_integers_is_diagnosed_whichever_argument_it_copies():
    def weights(slices, wanted):
        each = np.zeros_like(slices)
        for i, share in enumerate(wanted):
            each[slices == i] = share / np.mean(slices == i)
        return each

    mix_weights = load_practice("slices_and_weights").items["mix_weights"]
    assert "array of integers" in check(mix_weights, weights).text
