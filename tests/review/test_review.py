"""The review as a learner uses it: by reading each pane's HTML and pressing its buttons."""

import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup

from metricslib.course import LESSONS, ORIGINALS
from metricslib.locale import speaking
from metricslib.practice.items import items_of
from metricslib.practice.progress import HELP, RIGHT, SWITCH, WRONG, Progress, learner_progress
from metricslib.problems.topics import assessed_lessons, topics_of
from metricslib.review import ExamPane, MapPane, ReviewPane
from metricslib.review.exam import abandon, sittings
from metricslib.review.mastery import due_for_review, survey
from metricslib.saving import show_progress


@pytest.fixture
def progress(tmp_path):
    return Progress(tmp_path / "progress.jsonl")


def page(pane):
    return BeautifulSoup(pane.state["html"], "html.parser")


def message(pane, label, **typed):
    button = page(pane).find("button", string=label)
    fields = button.find_parent("form").select("[type=hidden], [checked], input:not([type])")
    return {f["name"]: f.get("value", "on") for f in fields} | typed | {"do": button["value"]}


def press(pane, label, **typed):
    pane.receive(message(pane, label, **typed))


def written(problem, right=True):
    value = problem.answer if right else problem.slips[0].answer
    return "ABCDE"[value] if problem.options else f"{value:.3f}"


def practise(progress, lesson, missing=()):
    for item in items_of(LESSONS[lesson]):
        if item.name in missing:
            progress.record(lesson, item.name, WRONG)
        progress.record(lesson, item.name, RIGHT)


def stages(progress):
    stops = page(MapPane(progress)).select(".ml-stop")
    found = zip(assessed_lessons(), stops, strict=True)
    staged = {lesson.id: stop["class"][1].removeprefix("ml-stage-") for lesson, stop in found}
    return {lesson: stage for lesson, stage in staged.items() if stage != "new"}


def due(progress):
    return [record.topic.name for record in due_for_review(survey(progress))]


def on_show(progress):
    return due_for_review(survey(progress))[0].fresh_problem()[1]


def test_the_map_tells_mastered_from_shaky_and_begun_and_says_where_to_go(progress):
    assert stages(progress) == {}
    assert "0. Start here" in page(MapPane(progress)).select_one(".ml-next").text
    practise(progress, "regression_errors")
    practise(progress, "confusion_matrix", missing=["a quieter mailbox"])
    progress.record("roc_auc", "pair_auc", RIGHT)
    assert stages(progress) == {
        "regression_errors": "mastered",
        "confusion_matrix": "shaky",
        "roc_auc": "begun",
    }
    shown = page(MapPane(progress))
    assert shown.select_one("[aria-current] .ml-title")["href"] == "05_roc_auc.ipynb"
    link = shown.select_one(".ml-stage-shaky > p > a")
    assert link["href"] == "03_confusion_matrix.ipynb#When-spam-is-rare"


def test_the_saved_map_is_true_before_any_cell_is_run(tmp_path, monkeypatch):
    monkeypatch.delenv(SWITCH)
    practise(learner_progress(tmp_path), "roc_auc")
    notebook = nbformat.read(ORIGINALS / LESSONS["review_and_final_test"].notebook, 4)
    show_progress(notebook, tmp_path)
    shown = [o.data["text/html"] for cell in notebook.cells for o in cell.get("outputs", [])]
    assert [">1 of " in html for html in shown] == [True, False, False]


def test_help_is_due_for_review_and_a_wrong_option_clicked_after_the_right_one_is_not(progress):
    for event in (RIGHT, WRONG):
        progress.record("roc_auc", "reading an AUC", event)
    for event in (HELP, RIGHT):
        progress.record("roc_auc", "pair_auc", event)
    assert due(progress) == ["auc_by_pairs"]


def test_review_goes_oldest_first_with_new_numbers_until_each_is_right_unaided(progress):
    practise(progress, "roc_auc", missing=["pair_auc"])
    practise(progress, "regression_errors", missing=["huber"])
    pane, first = ReviewPane(progress), on_show(progress)
    assert first.situation in page(ReviewPane(Progress(progress.path))).text

    press(pane, "Check", answer="no idea")
    assert due(progress) == ["auc_by_pairs", "huber"]
    press(pane, "Check", answer=written(first, right=False))
    assert first.slips[0].diagnosis in page(pane).text
    assert due(progress) == ["huber", "auc_by_pairs"]
    press(pane, "Next problem")
    press(pane, "Show me how")
    assert due(progress) == ["auc_by_pairs", "huber"]
    assert not on_show(progress).asks_the_same(first)

    for _ in range(2):
        press(pane, "Next problem")
        assert on_show(progress).solution not in page(pane).text
        press(pane, "Check", answer=written(on_show(progress)))
    assert set(stages(progress).values()) == {"mastered"}


def test_a_solution_seen_in_one_window_cannot_be_handed_in_from_another(progress):
    practise(progress, "roc_auc", missing=["pair_auc"])
    here, there = ReviewPane(progress), ReviewPane(Progress(progress.path))
    copied = message(there, "Check", answer=written(on_show(progress)))
    press(here, "Show me how")
    there.receive(copied)
    assert due(progress) == ["auc_by_pairs"]


@pytest.mark.japanese
def test_a_test_begun_in_english_is_finished_in_japanese(progress):
    pane = ExamPane(progress)
    press(pane, "Start on the whole course")
    answers = [written(problem) for problem in sittings(progress)[0].problems]
    for typed in answers[:10]:
        press(pane, "Save and go on", answer=typed)
    with speaking("ja"):
        pane = ExamPane(Progress(progress.path))
        for typed in answers[10:]:
            press(pane, "保存して次へ", answer=typed)
        press(pane, "提出する")
        assert "20問中20問正解" in page(pane).text
    assert "20 of 20 right" in page(MapPane(progress)).text


@pytest.mark.japanese
def test_a_seed_gives_the_same_answers_in_each_edition():
    def drawn():
        topics = [topic for lesson in assessed_lessons() for topic in topics_of(lesson)]
        problems = [topic.problem(seed) for topic in topics for seed in range(3)]
        return [(p.answer, [(slip.answer, slip.kind) for slip in p.slips]) for p in problems]

    with speaking("ja"):
        japanese = drawn()
    assert japanese == drawn()


def test_the_test_survives_a_restart_keeps_its_feedback_to_the_end_and_can_be_retaken(progress):
    pane = ExamPane(progress)
    press(pane, "Start on the whole course")
    (exam,) = sittings(progress)
    by_lesson = Counter(topic.lesson for topic in exam.topics)
    assert by_lesson.keys() == set(assessed_lessons())
    assert by_lesson.total() == 20
    for i, problem in enumerate(exam.problems[:-1]):
        if i == 10:
            pane = ExamPane(Progress(progress.path))
        assert f"Problem {i + 1} of 20" in page(pane).text
        press(pane, "Save and go on", answer=written(problem, right=i > 0))
    assert stages(progress) == {}
    press(pane, "End the test…")
    assert "Problems with no answer: 1" in page(pane).text
    press(pane, "Hand in")

    results = page(ExamPane(Progress(progress.path)))
    assert "18 of 20 right" in results.text
    assert len(results.select(".ml-results summary")) == len(by_lesson)
    assert exam.problems[0].slips[0].diagnosis in results.text
    assert {a["href"] for a in results.select(".ml-reread a")} == {t.link for t in exam.topics}
    assert due(progress) == [exam.topics[0].name, exam.topics[-1].name]

    press(pane, "Start on the whole course")
    assert not set(sittings(progress)[-1].topics) & set(exam.topics)


def test_the_test_can_be_limited_to_the_lessons_done_and_thrown_away(progress):
    pane = ExamPane(progress)
    press(pane, "Start on the ticked lessons")
    assert "Tick at least one" in page(pane).text
    practise(progress, "roc_auc")
    press(pane, "Start on the ticked lessons")
    assert {topic.lesson.id for topic in sittings(progress)[0].topics} == {"roc_auc"}
    press(pane, "Save and go on", answer="<b>what</b>")
    assert "Problem 1 of" in page(pane).text
    assert "could not be read" in page(pane).text
    assert "<b>what" not in pane.state["html"]
    press(pane, "End the test…")
    press(pane, "Throw away all my answers")
    assert sittings(progress) == []
    assert stages(progress) == {"roc_auc": "mastered"}


def test_one_press_too_many_skips_no_problem_and_the_place_is_kept(progress):
    pane = ExamPane(progress)
    press(pane, "Start on the whole course")
    press(pane, "Save and go on", answer=written(sittings(progress)[0].problems[0]))
    press(pane, "Save and go on")
    assert "Problem 2 of" in page(pane).text
    assert "no answer yet" in page(pane).text
    press(pane, "Save and go on")
    assert "Problem 3 of" in page(ExamPane(Progress(progress.path))).text
    press(pane, "End the test…")
    assert page(pane).select_one(".ml-main").text == "Go to the first of them"
    assert page(pane).find("button", value="abandon").find_parent("details", open=False)


def test_the_core_alone_masters_a_lesson_and_makes_its_test(progress):
    lesson = next(
        x for x in assessed_lessons() if any(t.further and t.revises for t in topics_of(x))
    )
    further = next(topic for topic in topics_of(lesson) if topic.further and topic.revises)
    for item in items_of(lesson):
        if not item.further:
            progress.record(lesson.id, item.name, RIGHT)

    def tested():
        press(ExamPane(progress), "Start on the ticked lessons")
        exam = sittings(progress)[-1]
        abandon(progress, exam)
        return set(exam.topics)

    core = {topic for topic in topics_of(lesson) if not topic.further}
    assert (stages(progress), tested()) == ({lesson.id: "mastered"}, core)
    progress.record(lesson.id, further.revises[0], WRONG)
    assert (stages(progress), due(progress)) == ({lesson.id: "mastered"}, [further.name])
    assert tested() == core | {further}


def test_a_stored_test_opens_with_its_answers_still_right(progress):
    shutil.copy(Path(__file__).with_name("progress-1.jsonl"), progress.path)
    first, second = sittings(progress)
    assert (first.finished, first.score, len(first.topics)) == (True, 4, 5)
    assert (second.finished, second.score) == (False, 2)
    assert "Problem 3 of 5" in page(ExamPane(progress)).text


def test_it_needs_nothing_that_a_reading_page_lacks():
    script = (
        "import sys; from metricslib import review; "
        "review.course_map().state, review.missed().state, review.final_test().state; "
        "print(*{name.split('.')[0] for name in sys.modules})"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    heavy = {"IPython", "anywidget", "traitlets", "matplotlib", "pandas", "scipy", "jinja2"}
    assert not heavy & set(done.stdout.decode().split())
