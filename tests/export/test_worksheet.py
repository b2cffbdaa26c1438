import pytest
from bs4 import BeautifulSoup

from metricslib.cli import main
from metricslib.course import ORIGINALS
from metricslib.export.worksheet import sheet
from metricslib.problems.topics import assessed_lessons, topics_of
from tests.export.notebooks import prose, save


def test_each_lesson_has_a_problem_to_work_out_and_then_one_to_judge_from_its_core():
    lessons = sheet(0, ORIGINALS).lessons
    assert list(lessons) == assessed_lessons(ORIGINALS)
    for lesson, pair in lessons.items():
        assert [bool(problem.options) for problem in pair] == [False, True], lesson.id
        core = [topic.problem(0) for topic in topics_of(lesson) if not topic.further]
        assert all(problem in core for problem in pair)


def test_a_seed_gives_the_same_sheet_again_and_another_seed_another():
    one, same, other = (sheet(seed, ORIGINALS) for seed in (7, 7, 8))
    assert one == same
    assert one.code != other.code
    assert all(one.lessons[lesson] != pair for lesson, pair in other.lessons.items())


@pytest.mark.usefixtures("without_kernels")
def test_the_answers_and_the_seed_are_in_the_key_alone(tmp_path):
    save(tmp_path / "05_roc_auc.ipynb", prose("# A", "slide"))
    files = tmp_path / "site/worksheet.html", tmp_path / "key.html"
    options = ["--from", tmp_path, "--seed", 918273645, "--answer-key", files[1]]
    assert main(["export", *map(str, [tmp_path / "site", *options])]) == 0
    questions, key = (BeautifulSoup(file.read_bytes(), "html.parser").main for file in files)
    made = sheet(918273645, tmp_path)
    assert [heading.text for heading in questions.select("h2")] == ["5A"]
    problems = [problem for pair in made.lessons.values() for problem in pair]
    assert [a.text for a in key.select(".answer")] == [p.written_answer for p in problems]
    for problem in problems:
        assert problem.situation in questions.text
        assert problem.solution in key.text
        assert problem.solution not in questions.text
    assert made.code in questions.text
    assert made.code in key.text
    assert "918273645" in key.text
    assert "918273645" not in files[0].read_text(encoding="utf-8")
