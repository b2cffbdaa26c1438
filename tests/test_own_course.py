"""A lecturer's folder of notebooks is the course."""

import json
import re
import shutil
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat import v4

from metricslib import course, review, saving
from metricslib.links import relinked
from metricslib.locale import speaking
from metricslib.practice import load_practice
from metricslib.practice.items import items_of
from metricslib.practice.progress import RIGHT, Progress
from metricslib.problems.topics import assessed_lessons, topics_of
from metricslib.review import exam
from metricslib.review.mastery import survey

KEPT = ["00_start_here.ipynb", "03_confusion_matrix.ipynb", "review_and_final_test.ipynb"]
QUESTION = """from metricslib.practice import Exercise, Option, Question
ITEMS = [Question("who", "Who is first?", [Option("The ill", "Yes.", True), Option("All", "No.")])]
"""
PROBLEM = """from metricslib.problems import calculation, topic
@topic("Queues", "The queue", ["who"])
def queue(draw):
    a, b = draw.wholes(2, 2, 12)
    return calculation(locals(), "{a} wait, {b} come.", "How many?", answer=a + b, solution="Add.",
        slips={"Add both.": a})
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    for name in KEPT:
        shutil.copy(course.ORIGINALS / name, tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")


def add_lesson(stem="10_triage"):
    cells = [v4.new_markdown_cell("# 10. Triage <b>\n\n**Who is first?**")]
    cells.append(v4.new_code_cell(f'practice = load_practice("{stem}")'))
    nbformat.write(v4.new_notebook(cells=cells), f"{stem}.ipynb")


def on_the_map():
    page = BeautifulSoup(review.course_map().state["html"], "html.parser")
    return [(a.text, a["href"]) for a in page.select(".ml-title")]


def test_the_map_and_the_test_have_just_the_folders_lessons(folder):
    assert [href for _, href in on_the_map()] == KEPT[:2]
    assert "of 2 lessons mastered" in review.course_map().state["html"]
    pane = review.ExamPane(Progress(), folder)
    pane.receive({"do": "whole"})
    (sitting,) = exam.sittings(pane.progress, folder)
    assert {topic.lesson.notebook for topic in sitting.topics} == set(KEPT[:2])


def test_the_review_alone_has_the_whole_course():
    for name in KEPT[:2]:
        Path(name).unlink()
    assert [href for _, href in on_the_map()] == list(course.NOTEBOOKS[:-1])


def test_a_test_that_was_sat_keeps_its_score_when_lessons_are_dropped(folder):
    progress = Progress()
    exam.start(progress, survey(progress))
    exam.finish(progress, exam.sittings(progress)[0])
    page = BeautifulSoup(review.ExamPane(progress, folder).state["html"], "html.parser")
    assert "0 of 20 right" in page.text
    assert {a["href"].partition("#")[0] for a in page.select("a")} == set(KEPT[:2])


def test_spare_copies_scratch_work_and_an_older_review_are_no_lessons(folder):
    for name in ("03_mine", "03_confusion_matrix-Copy1", "Untitled"):
        shutil.copy(KEPT[1], f"{name}.ipynb")
    shutil.copy(KEPT[2], "17_review_and_final_test.ipynb")
    assert [lesson.notebook for lesson in course.lessons_in(folder)] == KEPT


@pytest.mark.parametrize("name", ["1_confusion_matrix.ipynb", "1 week one.ipynb"])
def test_a_renamed_lesson_keeps_its_practice_and_the_links_to_it(name, folder):
    Path(KEPT[1]).rename(name)
    lesson = assessed_lessons(folder)[1]
    assert (lesson.number, lesson.id) == (1, "confusion_matrix")
    link = relinked(f"[it]({KEPT[1]}#Recall)", folder / KEPT[0], course.lessons_in(folder))
    assert link == f"[it]({name.replace(' ', '%20')}#Recall)"


def test_a_new_lesson_has_its_own_practice_and_problems(folder):
    add_lesson()
    write("lessons/triage/practice.py", QUESTION)
    assert list(load_practice("10_triage").items) == ["who"]
    assert on_the_map()[-1] == ("Triage <b>", "10_triage.ipynb")
    progress = Progress()
    progress.record("triage", "who", RIGHT)
    assert survey(progress, folder)[-1].stage == "mastered"
    write("lessons/triage/problems.py", PROBLEM)
    (topic,) = topics_of(assessed_lessons(folder)[-1])
    problem = topic.problem(1)
    assert problem.answer == sum(map(int, re.findall(r"\d+", problem.situation)))
    assert topic.link == "10_triage.ipynb#The-queue"


def test_own_items_join_a_lessons_and_an_edit_counts_without_a_restart():
    own = [item.name for item in items_of(course.LESSONS["confusion_matrix"])]
    write("lessons/03_confusion_matrix/practice.py", QUESTION)
    assert list(load_practice("03_confusion_matrix").items) == [*own, "who"]
    write("lessons/03_confusion_matrix/practice.py", QUESTION.replace('"who"', repr(own[0])))
    items = load_practice("03_confusion_matrix").items
    assert (list(items), items[own[0]].prompt) == (own, "Who is first?")


def test_an_outline_is_the_same_course(folder, tmp_path_factory):
    add_lesson()
    write("lessons/triage/practice.py", QUESTION)
    write("lessons/triage/problems.py", PROBLEM)
    other = tmp_path_factory.mktemp("outline")
    for name, content in course.outline(folder).items():
        write(other / name, content.decode())
    here, there = (review.MapPane(Progress(), place).state for place in (folder, other))
    assert here == there


EXERCISE = "from metricslib.practice import Exercise\ndef f(y):\n    return {}\nITEMS = [{}]"


@pytest.mark.parametrize(
    ("name", "source", "cause"),
    [
        ("practice", "ITEMS = [\n", "line 1: SyntaxError"),
        ("practice", "\nITEMS = [Question()]", "line 2: NameError: name 'Question'"),
        ("practice", "items = []", "it needs ITEMS"),
        ("practice", QUESTION.replace(", True", ""), "'who': exactly one Option"),
        ("practice", QUESTION + "ITEMS *= 2", "two items have this name"),
        ("practice", EXERCISE.format("y", "Exercise(f, [[1]], ['h'], '')"), "list of tuples"),
        ("practice", EXERCISE.format("y", "Exercise(f, [(1,)], 'h', '')"), "hints must be"),
        ("practice", EXERCISE.format("z", "Exercise(f, [(1,)], ['h'], '')"), "line 3, 'f': Name"),
        ("practice", EXERCISE.format("y", "Exercise(f, [(1,)])"), "'hints' and 'explanation'"),
        ("problems", "def queue(draw): ...", "under @topic"),
        ("problems", PROBLEM.replace('["who"]', '["what"]'), "it revises 'what'"),
        ("problems", PROBLEM.replace("{b} come", "{c} come"), "queue: KeyError: 'c'"),
        ("problems", PROBLEM.replace(": a}", ": a + b}"), "two answers were alike"),
    ],
)
def test_a_mistake_names_its_file_and_its_cause(name, source, cause, folder):
    add_lesson()
    write("lessons/triage/practice.py", QUESTION)
    write(f"lessons/triage/{name}.py", source)
    with pytest.raises(ValueError, match=rf"triage.{name}\.py.*{re.escape(cause)}"):
        survey(Progress(), folder)[-1].topics[0].topic.problem(0)


def test_practice_that_is_missing_names_where_it_belongs():
    with pytest.raises(ValueError, match=r"lessons.triage.practice\.py does not exist"):
        load_practice("10_triage")


def links(notebook):
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    return set(re.findall(r"\]\((\w+\.ipynb)", prose)), re.findall(r"(?m)^Next: .*", prose)


def test_jupyterlab_shows_no_dangling_link_and_saves_what_was_written(folder):
    written = nbformat.read(KEPT[0], 4)
    shown = nbformat.read(KEPT[0], 4)
    saving.show_links(shown, folder / KEPT[0])
    next_line = "Next: [3. The confusion matrix](03_confusion_matrix.ipynb)."
    assert links(shown) == (set(KEPT[1:]), [next_line])
    edited = next(i for i, cell in enumerate(shown.cells) if next_line in cell.source)
    shown.cells[edited].source = written.cells[edited].source = "My own words"
    saving.restore_links(shown)
    assert shown == written


def test_the_last_lesson_leads_nowhere(folder):
    Path(KEPT[2]).unlink()
    lessons = course.lessons_in(folder)
    shown = relinked("Next: [4. F1](04_f1.ipynb), on it.", folder / KEPT[1], lessons)
    assert shown == "This is the last lesson."


def test_the_whole_course_needs_no_link_changed():
    for path in course.ORIGINALS.glob("**/[!.]*.ipynb"):
        notebook = json.loads(path.read_bytes())
        lessons = course.lessons_in(path.parent)
        with speaking(saving._edition(notebook)):
            for cell in ("".join(cell["source"]) for cell in notebook["cells"]):
                assert relinked(cell, path, lessons) == cell


@pytest.mark.japanese
def test_the_next_link_is_mended_in_japanese(folder):
    course.copy_lessons(folder, "ja")
    notebook = nbformat.read(folder / "ja" / KEPT[1], 4)
    saving.show_links(notebook, folder / "ja" / KEPT[1])
    line = "次は[復習と修了テスト](review_and_final_test.ipynb)です。"
    assert any(cell.source.startswith(line) for cell in notebook.cells)


def test_opening_a_notebook_runs_none_of_the_folders_code(folder):
    for name in ("practice", "problems"):
        write(f"lessons/confusion_matrix/{name}.py", "open('was run', 'w')")
    for name in KEPT:
        notebook = nbformat.read(name, 4)
        saving.show_progress(notebook, folder)
        saving.show_links(notebook, folder / name)
    assert not Path("was run").exists()
