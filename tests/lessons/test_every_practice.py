import ast
import importlib
import inspect
import re

import numpy as np
import pytest

import metricslib
from metricslib import course
from metricslib.practice import Exercise, Question, load_practice
from metricslib.practice.attempt import attempt
from metricslib.practice.checker import Status, check
from metricslib.practice.items import items_of
from tests.lessons.running import cells, run, tagged

RECORDS = {lesson.stem: its for lesson in course.LESSONS.values() if (its := items_of(lesson))}
PRACTISED = list(RECORDS)
LIGHTER = {"start_here", "your_own_predictions"}
each_lesson = pytest.mark.parametrize("lesson", PRACTISED)


def items(lesson, kind):
    return [item for item in load_practice(lesson).items.values() if isinstance(item, kind)]


def tag_of(item):
    return "question" if isinstance(item, Question) else "bug-hunt" if item.bug else "exercise"


@each_lesson
def test_cells_and_records_match_one_to_one(lesson):
    in_notebook = [
        (name, cell.metadata.get("tags"))
        for cell in cells(lesson)
        if cell.cell_type == "code"
        for name in re.findall(r'practice\.(?:ask|check)\(\s*"([^"]+)"', cell.source)
    ]
    records = RECORDS[lesson]
    assert in_notebook == [(item.name, [tag_of(item)]) for item in records]
    assert len(tagged(lesson, "exercise", "bug-hunt", "question")) == len(records)


@pytest.mark.parametrize("lesson", [name for name in PRACTISED if name[3:] not in LIGHTER])
def test_there_is_enough_practice(lesson):
    assert len(tagged(lesson, "exercise")) >= 2
    assert len(tagged(lesson, "bug-hunt")) >= 1
    assert len(tagged(lesson, "question")) >= 3
    assert any(question.prediction for question in items(lesson, Question))


@each_lesson
def test_the_solution_passes_as_a_learner_would_paste_it(lesson):
    for exercise in items(lesson, Exercise):
        names = {"np": np, "ml": metricslib}
        exec(inspect.getsource(exercise.solution), names)
        verdict = check(exercise, names[exercise.name])
        assert verdict.status is Status.RIGHT, verdict.text


@each_lesson
def test_the_solution_agrees_with_an_independent_value(lesson):
    """A lesson's tests hold a function per exercise: `INDEPENDENT[name](answer, *case)` is true."""
    for exercise in items(lesson, Exercise):
        independent = importlib.import_module(f"tests.lessons.test_{lesson}").INDEPENDENT
        for case in exercise.cases:
            answer = attempt(exercise.solution, case).numbers
            assert independent[exercise.name](answer, *map(np.asarray, case)), (exercise.name, case)


@each_lesson
def test_stubs_and_bugs_as_they_stand_are_untried(lesson):
    for exercise in items(lesson, Exercise):
        as_shipped = run(lesson).names[exercise.name]
        assert check(exercise, as_shipped).status is Status.UNTRIED, exercise.name
        parameters = [
            list(inspect.signature(f).parameters) for f in (as_shipped, exercise.solution)
        ]
        assert parameters[0] == parameters[1]


@each_lesson
def test_a_memorised_answer_fails(lesson):
    for exercise in items(lesson, Exercise):
        for case in exercise.cases:
            memorised = attempt(exercise.solution, case).returned
            assert check(exercise, lambda *_, m=memorised: m).status is Status.WRONG, exercise.name


@each_lesson
def test_each_typical_mistake_gets_its_own_message(lesson):
    for exercise in items(lesson, Exercise):
        assert exercise.mistakes or exercise.judge, exercise.name
        assert len(exercise.hints) >= 2
        assert len({mistake.message for mistake in exercise.mistakes}) == len(exercise.mistakes)
        for mistake in exercise.mistakes:
            verdict = check(exercise, mistake.function)
            assert verdict.status is Status.WRONG, mistake.message
            assert mistake.message in verdict.text


@each_lesson
def test_no_other_cell_uses_a_learners_answer(lesson):
    for answered in tagged(lesson, "exercise", "bug-hunt"):
        *definitions, _ = ast.parse(answered.source).body
        assert all(isinstance(statement, ast.FunctionDef) for statement in definitions)
        for cell in cells(lesson):
            if cell.cell_type == "code" and cell is not answered:
                used = {n.id for n in ast.walk(ast.parse(cell.source)) if isinstance(n, ast.Name)}
                assert not used & {definition.name for definition in definitions}


@each_lesson
def test_questions_have_one_right_option_that_does_not_stand_out(lesson):
    questions = items(lesson, Question)
    for question in questions:
        assert sum(option.right for option in question.options) == 1
        assert len({option.why for option in question.options}) == len(question.options) >= 3
    assert len({[o.right for o in q.options].index(True) for q in questions}) > 1
    longest = [max(q.options, key=lambda option: len(option.text)).right for q in questions]
    assert sum(longest) <= len(questions) / 2


@each_lesson
def test_the_stored_notebook_shows_the_options_and_gives_nothing_away(lesson):
    stored = "\n".join(
        text
        for cell in cells(lesson)
        for text in (
            cell.source,
            *(o.get("data", {}).get("text/markdown", "") for o in cell.get("outputs", [])),
        )
    )
    for question in items(lesson, Question):
        assert question.prompt in stored
        assert all(o.text in stored and o.why not in stored for o in question.options)
    for exercise in items(lesson, Exercise):
        secrets = [*exercise.hints, exercise.explanation, *(m.message for m in exercise.mistakes)]
        assert not [secret for secret in secrets if secret in stored]
