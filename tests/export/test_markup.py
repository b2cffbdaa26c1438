from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup

from metricslib.export.cells import convert
from metricslib.export.sources import Lesson
from tests.export.notebooks import prose


def rendered(markdown):
    notebook = nbformat.v4.new_notebook(cells=[prose(markdown)])
    (cell,) = convert(Lesson(Path(__file__).with_name("01_a.ipynb"), notebook), exported=())
    return BeautifulSoup("".join(block.html for block in cell.blocks), "html.parser")


def test_formulas_are_typeset_but_prices_and_code_are_not():
    soup = rendered("From $5 to $6.\n\n`$a$` and $x_1 * y_2 * z$.\n\n$$\\frac{a}{b}$$")
    assert [(math["display"], math.text) for math in soup.select("math")] == [
        ("inline", "x1*y2*z"),
        ("block", "ab"),
    ]
    assert soup.text.startswith("From $5 to $6.$a$ and")


def test_bars_in_a_formula_do_not_split_a_tables_cell():
    soup = rendered("| a | b |\n|-|-|\n| $|r|$ | $\\|w\\|$ |\n| $5 | $6 |")
    assert [cell.text for cell in soup.select("td")] == ["|r|", "‖w‖", "$5", "$6"]


@pytest.mark.parametrize(
    ("formula", "shown"),
    [
        (r"\arg\min_w L", "argminwL"),
        (r"\operatorname*{argmax}_w", "argmaxw"),
        (r"a \label{first} \nonumber", "a"),
        (r"\mathbb{1}", "𝟙"),
        (r"\text{5\%}", "5%"),
        (" ", ""),
    ],
)
def test_latex_that_jupyter_shows_is_shown(formula, shown):
    assert rendered(f"$${formula}$$").math.text == shown


def test_text_in_a_formula_stays_text():
    assert rendered(r"$\text{<b>&}$").math.text == "<b>&"


@pytest.mark.parametrize(
    "formula",
    [
        r"$$\begin{aligned} a &= b \\ c &= d \end{aligned}$$",
        r"\begin{align} a &= b \\ c &= d \end{align}",
    ],
)
def test_aligned_equations_are_rows(formula):
    assert [row.text[:3] for row in rendered(formula).select("mtr")] == ["a=b", "c=d"]


@pytest.mark.parametrize(("formula", "spaces"), [(r"y\log p", 2), (r"-\log(p)", 0), (r"\ln p", 1)])
def test_a_function_name_is_set_off_from_letters(formula, spaces):
    assert len(rendered(f"${formula}$").select("mspace")) == spaces


def test_a_comment_stays_unpublished():
    assert "exam" not in str(rendered("<!-- exam -->\n\nText <!-- exam --> here"))


def test_python_is_highlighted():
    assert rendered("```python\nreturn 1\n```").select_one("pre.code .k").text == "return"


def test_nothing_is_left_to_be_fetched():
    soup = rendered(
        '![Logo](https://example.org/a.png)\n\n<iframe src="//example.org/film"></iframe>\n\n'
        '<script src="https://example.org/a.js"></script>\n\n'
        '<video><source src="https://example.org/a.mp4"></video>'
    )
    assert soup.select("[src]") == []
    assert soup.a.text == "Logo (on the web)"
    assert len(soup.select("a")) == 3


@pytest.mark.parametrize(
    ("markdown", "cause"),
    [
        (r"$\nosuch x$", r"uses \\nosuch"),
        ("$x^$", "is malformed"),
        ("![](gone.png)", "no picture at"),
        (f"![]({Path(__file__).name})", "no picture at"),
        ("![](attachment:gone.png)", "attachment gone.png"),
    ],
)
def test_what_cannot_be_shown_is_named_with_its_cell(markdown, cause):
    with pytest.raises(ValueError, match=f"01_a.ipynb, cell 1 .* failed: .*{cause}"):
        rendered(markdown)
