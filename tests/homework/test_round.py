"""The whole round, through the command, as a lecturer and careless students go through it."""

import csv
import json
import re
import shutil
import zipfile
from pathlib import Path

import nbformat
import openpyxl
import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from metricslib.cli import main
from metricslib.homework import submissions
from metricslib.homework.key import read_key

TEN = "3.1,3.2,3.3,3.4,3.5,5.1,5.2,5.3,5.4,5.5"
NAMES = ["Ann Lee", "山田 太郎", "=1+1", "../x", "<b>*Bo*</b> $x$", "Cy", "Di", "Ed", "Flo"]


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()


def set_for(roster, *options):
    Path("roster.csv").write_text(roster, encoding="utf-8")
    return main(["homework", "set", "roster.csv", "hw", "--lessons", TEN, *options])


@pytest.fixture
def papers():
    assert set_for("ID,Name\n" + "".join(f"00{i},{name}\n" for i, name in enumerate(NAMES))) == 0
    return read_key(Path("hw/key.json")).papers


def answered(paper, wrong=(), **lines):
    """The paper's notebook with every answer right, but for the slips and whole lines given."""
    notebook = nbformat.read(f"hw/papers/{paper.stem}.ipynb", 4)
    for i, problem in enumerate(paper.problems, 1):
        value = problem.slips[0].answer if i in wrong else problem.answer
        typed = "ABCD"[value] if problem.options else f"{value:.3f}"
        cell = notebook.cells[2 * i]
        cell.source = lines.get(f"line_{i}", cell.source.replace('""', f'"{typed}"'))
    return notebook


def hand_in(name, notebook):
    Path("in", name).parent.mkdir(exist_ok=True)
    Path("in", name).write_text(json.dumps(notebook), encoding="utf-8")


def marks(place="in", key="hw/key.json", *options):
    assert main(["homework", "mark", str(key), str(place), "-o", "marks.csv", *options]) == 0
    with open("marks.csv", encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_paper_is_a_plain_notebook_with_its_own_numbers_and_no_answers(papers):
    assert len({str(paper.problems) for paper in papers}) == len(NAMES)
    assert sorted(path.name for path in Path("hw").iterdir()) == ["key.json", "papers"]
    for paper, path in zip(papers, sorted(Path("hw/papers").iterdir()), strict=True):
        notebook = nbformat.read(path, 4)
        nbformat.validate(notebook)
        markdown = "\n\n".join(c.source for c in notebook.cells if c.cell_type == "markdown")
        shown = BeautifulSoup(MarkdownIt().render(markdown), "html.parser").text
        assert f"For {paper.student.name} (" in shown
        assert all(p.situation in shown and p.solution not in shown for p in paper.problems)
        code = [cell.source.split("#")[0] for cell in notebook.cells if cell.cell_type == "code"]
        assert code == [f'answer_{i} = ""  ' for i in range(1, 11)]


def test_careless_students_are_marked_or_listed_and_no_code_is_run(papers, capsys):
    ann, taro, formula, dots, bo, cy, di, ed, _ = papers
    hand_in("Untitled (1).ipynb", answered(ann, wrong=[1, 7]))
    hand_in(".ipynb_checkpoints/Untitled (1)-checkpoint.ipynb", answered(ann))
    shuffled = answered(taro, wrong=[7])
    shuffled.cells = [nbformat.v4.new_code_cell("open('ran', 'w')"), *shuffled.cells[:0:-1]]
    hand_in("宿題.txt", shuffled)
    hand_in("f.ipynb", answered(formula, line_1="answer_1 = tp / (tp + fp)", line_3="answer_3=''"))
    hand_in("first.ipynb", answered(dots, wrong=[2]))
    hand_in("second.ipynb", answered(dots))
    hand_in("bo.ipynb", answered(bo, line_4='answer_4 = "<script>"'))
    shutil.copy(f"hw/papers/{bo.stem}.ipynb", "in")
    Path("in/cut.ipynb").write_text(json.dumps(answered(cy))[:900])
    shutil.copy(f"hw/papers/{di.stem}.ipynb", "in")
    Path(f"in/{ed.stem}.pdf").write_bytes(b"%PDF")
    shutil.copy("hw/key.json", "in")
    Path("in/broken.zip").write_bytes(b"PK")
    hand_in("other.ipynb", nbformat.v4.new_notebook())
    archive = shutil.make_archive("platform", "zip", "in")

    rows = marks(archive)
    assert [(row["Mark"], row["Status"]) for row in rows] == [
        ("8", "marked"),
        ("9", "marked"),
        ("8", "check"),
        ("", "repeated"),
        ("9", "check"),
        ("", "unreadable"),
        ("", "blank"),
        ("", "unreadable"),
        ("", "missing"),
    ]
    assert [row["Name"] for row in rows] == [name.replace("=", "'=") for name in NAMES]
    assert rows[1]["ID"] == "001"
    assert [rows[2][f"Problem {i}"] for i in (1, 2, 3)] == ["", "1", "0"]
    assert not Path("ran").exists()
    told = capsys.readouterr().out
    assert all(word in told for word in [*NAMES[2:], "broken.zip", "other.ipynb", "tp / (tp + fp)"])
    assert "2  Problem 7" in told

    pages = {p.stem: p.read_text(encoding="utf-8") for p in Path("marks-feedback").iterdir()}
    assert pages.keys() == {paper.stem for paper in (ann, taro, formula, bo)}
    feedback = BeautifulSoup(pages[ann.stem], "html.parser").text
    assert ann.problems[0].slips[0].diagnosis in feedback
    assert all(problem.solution in feedback for problem in ann.problems)
    for page in (pages[bo.stem], Path("marks-class.html").read_text(encoding="utf-8")):
        assert not BeautifulSoup(page, "html.parser").select("b, script")


PLACE = 'answer_1 = ""  # a number'
# What stands in place of the first answer's cell, and its point. "" is left to the lecturer.
PUT = {
    ("answer_1 = RIGHT",): "1",
    ("answer_1=“RIGHT”  # I think",): "1",
    ("x = 2\n  Answer_1 = 'RIGHT'\nprint(answer_1)",): "1",
    ("ａｎｓｗｅｒ＿１　＝　「RIGHT」　＃２回目",): "1",
    ('answer_1 = ""RIGHT  # a number',): "1",
    ('# answer_1 = "9"\nanswer_1 = "RIGHT"',): "1",
    (f"{PLACE} RIGHT",): "1",
    (f"{PLACE}\nRIGHT",): "1",
    (PLACE, "RIGHT"): "1",
    ("answer = RIGHT",): "1",
    ("6 + 2", "answer_1 = 9"): "0",
    (PLACE, "", " "): "0",
    ("answer_1=''",): "0",
    (PLACE, "6 + 2"): "",
    ("I make it RIGHT", PLACE): "",
    (PLACE, "![photo](attachment:working.png)"): "",
    (): "",
    ("answer_1 = 4 * RIGHT\nanswer_1 /= 4",): "",
    ("answer_1 = RIGHT\nif True: answer_1 = 9",): "",
    ("answer_1 = 8", "answer_1 = 9"): "",
    ('answer_1 = "less than RIGHT"',): "",
}


def test_a_problem_is_blank_only_if_nothing_near_it_was_changed_or_added():
    assert set_for("Name\n" + "".join(f"S{i}\n" for i in range(len(PUT) + 3))) == 0
    *papers, edited, struck, listed = read_key(Path("hw/key.json")).papers
    for paper, sources in zip(papers, PUT, strict=True):
        notebook, right = answered(paper), f"{paper.problems[0].answer:.4f}"
        notebook.cells[2:3] = [{"source": source.replace("RIGHT", right)} for source in sources]
        hand_in(f"{paper.stem}.ipynb", notebook)
    books = [answered(paper, line_1=PLACE) for paper in (edited, struck, listed)]
    books[0].cells[1].source += " 0.5"
    books[1].cells[1].source = books[1].cells[1].source.rpartition("\n")[0]
    books[2].cells.append({"source": "Problem 1: a half"})
    for letter, notebook in zip("abc", books, strict=True):
        hand_in(f"{letter}.ipynb", notebook)
    rows = marks()
    assert dict(zip(PUT, (row["Problem 1"] for row in rows), strict=False)) == PUT
    assert [row["Status"] == "check" for row in rows] == [not p for p in [*PUT.values(), 0, 0, 0]]


CLASS = "Name,Number,Email\nAnn Lee,20341,al@x.org\nBo Ásh,20342,bjash@x.org\nLee,20343,le@x.org\n"
CLASS += '"de la Cruz, Mary Ann",20344,mc@x.org\n'


@pytest.mark.parametrize(
    ("name", "statuses"),
    [
        ("002_Bo_Ásh.ipynb", "check check missing"),
        ("Bo Ásh_77_assignsubmission_file/001_Ann_Lee.ipynb", "check check missing"),
        ("ashbo_LATE_12_345_001_Ann_Lee.ipynb", "check check missing"),
        ("BoAshHW1.ipynb", "check check missing"),
        ("bjash/work.ipynb", "check check missing"),
        ("20342.ipynb", "check check missing"),
        ("Mary Cruz/work.ipynb", "check missing missing check"),
        ("devoir de la semaine.ipynb", "marked missing missing"),
        ("Ann Lee_76_assignsubmission_file/001_Ann_Lee.ipynb", "marked missing missing"),
        ("leeann_11_345_sleep (2).ipynb", "marked missing missing"),
    ],
)
def test_a_paper_under_another_students_name_earns_nothing_and_flags_both(name, statuses):
    assert set_for(CLASS) == 0
    hand_in(name, answered(read_key(Path("hw/key.json")).papers[0]))
    rows = marks()
    assert [row["Status"] for row in rows] == [*statuses.split(), "missing"][:4]
    assert [row["Mark"] for row in rows[:2]] == ["" if "check" in statuses else "10", ""]


CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (88),Current Score{}
,,,,,Manual Posting,{}
Points Possible,,,,,{},(read only){}
"Ash, Bo",11,s1,bo,A,{},70{}
"Cole, Di",12,s2,di,A,,{}
"""
MOODLE = """Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade)
Participant 7,Bo Ash,Submitted,{},25.00,-
Participant 8,Di Cole,Submitted,,25.00,-
"""
CLASSROOM = """\ufeffLast Name;First Name;HW;HW{}
Date;;1-Jan;8-Jan{}
Points;;10;10{}
Date;Masamune;7;-{}
Cole;Di;9;8{}
"""
AS_IT_CAME = CANVAS.format("", "", "5.00", "", "", "", "")


@pytest.mark.parametrize(
    ("roster", "options", "expected"),
    [
        (AS_IT_CAME, [], CANVAS.format(",hw", ",", "5.00", ",10", "", ",9", ",")),
        (AS_IT_CAME, ["--column", "Quiz 1"], CANVAS.format("", "", "5.00", "", "4.5", "", "")),
        (MOODLE.format(""), [], MOODLE.format("22.5")),
        (
            CLASSROOM.format(*[""] * 5),
            [],
            CLASSROOM.format(";hw (homework)", ";", ";10", ";9", ";"),
        ),
        ("Name\nBo Ash\nDi Cole\n", [], "Name,hw\nBo Ash,9\nDi Cole,\n"),
        ("Given name,Family name\nB,A\nD,C\n", [], "Given name,Family name,hw\nB,A,9\nD,C,\n"),
        ("Name,Grade\nBo,3\nDi,4\n", [], "Name,Grade,hw\nBo,3,9\nDi,4,\n"),
    ],
    ids=["Canvas", "Canvas's own column", "Moodle", "Classroom", "names", "given", "school years"],
)
def test_the_gradebook_gets_its_roster_back_with_each_final_mark(roster, options, expected, capsys):
    assert set_for(roster) == 0
    bo, di = read_key(Path("hw/key.json")).papers
    hand_in("1.ipynb", answered(bo, wrong=[1]))
    hand_in("2.ipynb", answered(di, line_1="answer_1 = tp / n"))
    assert "'-" not in marks("in", "hw", *options)[0].values()
    assert Path("marks-gradebook.csv").read_text("utf-8") == expected
    has_others = roster == AS_IT_CAME and not options
    to_import = "marks-canvas.csv" if has_others else "marks-gradebook.csv"
    assert f"final marks only: {to_import}" in capsys.readouterr().out
    assert Path("marks-canvas.csv").exists() == has_others
    if has_others:
        rows = [row[:5] + row[6:] for row in csv.reader(expected.splitlines())]
        assert [*csv.reader(Path(to_import).read_text("utf-8").splitlines())] == rows


def test_problems_are_picked_singly_and_from_the_lecturers_own_folder(capsys):
    Path("own/lessons/clinic").mkdir(parents=True)
    for stem in ("03_confusion_matrix", "20_clinic"):
        nbformat.write(nbformat.v4.new_notebook(), f"own/{stem}.ipynb")
    Path("own/lessons/clinic/problems.py").write_text(
        "from metricslib.problems import calculation, topic\n"
        "@topic('Waiting', 'Queues')\n"
        "def wait(draw): return calculation({}, '', '?', answer=3, solution='', slips={})\n"
        "@topic('Beds', 'Wards', further=True)\n"
        "def beds(draw): return wait.recipe(draw)\n"
    )
    Path("roster.csv").write_text("Name\nAnn\n")

    def titles(folder, *options):
        main(["homework", "set", "roster.csv", folder, "--from", "own", "--lessons", *options])
        return [heading.title for heading in read_key(Path(folder, "key.json")).headings]

    assert titles("a", "20.beds,20.1,20.2") == titles("b", "20") == ["Waiting", "Beds"]
    assert titles("c", "3-20", "--core")[-1] == "Waiting"
    assert main(["homework", "list", "--from", "own"]) == 0
    assert re.search(r"20\.2 +beds +Beds \(Going further\)", capsys.readouterr().out)
    with pytest.raises(FileNotFoundError):
        titles("d", "5")
    assert "Choose among 3, 20" in capsys.readouterr().err


def test_two_answers_to_a_problem_and_two_papers_in_a_file_are_left_to_the_lecturer(papers):
    ann, taro, formula, *_ = papers
    hedged = answered(ann)
    hedged.cells.append(answered(ann, wrong=[1]).cells[2])
    hand_in("hedged.ipynb", hedged)
    mixed = answered(taro)
    mixed.cells += answered(formula).cells
    hand_in("mixed.ipynb", mixed)
    rows = marks()
    assert (rows[0]["Problem 1"], rows[0]["Status"]) == ("", "check")
    assert all("more than one paper" in row["Notes"] and not row["Mark"] for row in rows[1:3])


def test_a_zip_in_a_zip_is_opened_and_a_file_past_the_limit_is_listed(papers, monkeypatch):
    monkeypatch.setattr(submissions, "MOST_MB", 1)
    with zipfile.ZipFile("in/ann.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("../work.ipynb", json.dumps(answered(papers[0])))
        archive.writestr(f"{papers[1].stem}.ipynb", " " * 1_000_001)
    rows = marks(shutil.make_archive("platform", "zip", "in"))
    assert rows[0]["Mark"] == "10"
    assert "larger than the limit" in rows[1]["Notes"]


def test_neither_a_set_nor_its_marks_are_ever_replaced(papers, capsys):
    hand_in("a.ipynb", answered(papers[0]))
    marks()
    before = {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}
    assert main(["homework", "set", "roster.csv", "hw", "--lessons", "4"]) == 1
    assert main(["homework", "mark", "hw/key.json", "in"]) == 1
    assert capsys.readouterr().err.count("never replaced") == 2
    assert before == {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def test_an_excel_roster_under_a_title_with_namesakes():
    book = openpyxl.Workbook()
    for row in (
        ["統計学 名簿"],
        [],
        ["学籍番号", "氏名"],
        [7, "佐藤 花"],
        [8, "佐藤　花"],
        [9, "林"],
    ):
        book.active.append(row)
    book.save("roster.xlsx")
    assert main(["homework", "set", "roster.xlsx", "hw", "--lessons", "3-4"]) == 0
    names = [paper.student.name for paper in read_key(Path("hw/key.json")).papers]
    assert names == ["佐藤 花 (7)", "佐藤 花 (8)", "林"]


@pytest.mark.parametrize(
    ("roster", "options", "words"),
    [
        ("Ann\nBo\nCy\n", [], "put a row of headings"),
        ("name\nAnn\nBo\nAnn\n", [], "'Ann' is in row 2 and row 4"),
        ("id,name\n1,Ann\n2,\n", [], "no name in row 3"),
        ("name\nAnn\n", ["--name", "pupil"], "no column 'pupil'"),
        ("name\nAnn\n", ["--lessons", "99"], "no problems for lesson '99'"),
        ("name\nAnn\n", ["--lessons", "3.99"], "3.1  "),
        ("name\nAnn\n", ["--from", "in"], "no lesson with problems in in"),
        ("name,HW\nPoints Possible,10\n", [], "no students"),
    ],
)
def test_what_is_unclear_is_named_and_nothing_is_written(roster, options, words, capsys):
    assert set_for(roster, *options) == 1
    assert words in capsys.readouterr().err
    assert not Path("hw").exists()


@pytest.mark.parametrize("version", [1, pytest.param(2, marks=pytest.mark.japanese), 3])
def test_a_key_of_each_version_marks_its_papers(version):
    stored = Path(__file__).with_name(f"version-{version}")
    (row,) = marks(stored / "answered.json", stored / "key.json", "--lang", "en")
    assert (row["Mark"], row["Out of"], row["Status"]) == ("4", "5", "marked")
    assert Path("marks-gradebook.csv").read_text("utf-8").endswith(",4\n")


@pytest.mark.japanese
@pytest.mark.parametrize(
    ("version", "options", "columns", "page_language"),
    [
        ("version-1", ["--lang", "ja"], ("得点", "状態", "採点済み"), "en-GB"),
        ("version-2", [], ("得点", "状態", "採点済み"), "ja"),
        ("version-2", ["--lang", "en"], ("Mark", "Status", "marked"), "ja"),
    ],
)
def test_the_lecturer_may_choose_a_language_and_the_student_keeps_the_papers(
    version, options, columns, page_language
):
    stored = Path(__file__).with_name(version)
    (row,) = marks(stored / "answered.json", stored / "key.json", *options)
    mark, status, marked = columns
    assert (row[mark], row[status]) == ("4", marked)
    (file,) = Path("marks-feedback").iterdir()
    page = BeautifulSoup(file.read_text(encoding="utf-8"), "html.parser")
    assert page.html["lang"] == page_language
    assert ("@font-face" in page.style.string) == (page_language == "ja")
    assert bool(re.search("[a-z]+ [a-z]+", page.body.text)) == (page_language != "ja")


@pytest.mark.japanese
def test_a_round_in_japanese(capsys):
    assert set_for("学籍番号,氏名\n1,佐藤 花\n2,佐藤 花\n3,林 蓮\n", "--lang", "ja") == 0
    first, second, third = read_key(Path("hw/key.json")).papers
    opening = MarkdownIt().render(answered(first).cells[0].source)
    assert "<strong>佐藤 花 (1)</strong>" in opening
    with zipfile.ZipFile("in.zip", "w") as archive:
        archive.writestr("a.ipynb", json.dumps(answered(first, line_1='answer_1 = ""  # a number')))
        archive.write(f"hw/papers/{second.stem}.ipynb")
        archive.writestr("X" * len(name := f"{third.stem}.pdf".encode("cp932")), "%PDF")
    # As Windows writes a name: in the local code, with nothing to say so.
    Path("in.zip").write_bytes(Path("in.zip").read_bytes().replace(b"X" * len(name), name))
    rows = marks("in.zip")
    assert [(row["得点"], row["状態"]) for row in rows] == [
        ("9", "採点済み"),
        ("", "白紙"),
        ("", "読み取れず"),
    ]
    assert not re.search("[a-z]+ [a-z]+", capsys.readouterr().out)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ('{"format": "metricslib homework key", "version": 4}', "format version 4"),
        ('{"format": "metricslib homework key", "version": 2, "language": "xx"}', "language xx"),
        ('{"cells": []}', "not a homework key"),
        ('{"format": "metricslib hom', "damaged"),
    ],
)
def test_any_other_key_is_refused(content, words, capsys):
    Path("key.json").write_text(content)
    assert main(["homework", "mark", "key.json", "in"]) == 1
    assert words in capsys.readouterr().err
