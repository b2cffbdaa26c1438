import asyncio
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup

from metricslib.export import typesetter
from metricslib.export.cells import convert
from metricslib.export.sources import Lesson
from tests.export.notebooks import prose


def rendered(markdown):
    notebook = nbformat.v4.new_notebook(cells=[prose(markdown)])
    (cell,) = convert(Lesson(Path(__file__).with_name("01_a.ipynb"), notebook), exported=())
    return BeautifulSoup("".join(block.html for block in cell.blocks), "html.parser")


@pytest.mark.parametrize(
    ("markdown", "formulas"),
    [
        (r"2$\times$2 and 10$^{-3}$", ["×", "−3"]),
        ("Text\n$$\na\n+ b\n$$", ["a+b"]),
        (r"`$a$` and $x_1 * y_2 * z$", ["x1∗y2∗z"]),
        (r"From \\$5 to \\$6", []),
        (r"\\(a\\) and \\[b\\]", ["a", "b"]),
        (r"$\newcommand{\E}{e}$ then $\E$", ["", "e"]),
        (r"$\require{cancel} \cancel{x}$", ["x"]),
        (r"$\require{physics} \dv{x}{t}$", ["dxdt"]),
        ("a $x\n\ny$ b", []),
        ("```\n$a\n\n```\n$b*c*d$", ["b∗c∗d"]),
        (r"$a \label{e}$ $b \label{e}$ $c<d$", ["a", "b", "c<d"]),
    ],
)
def test_formulas_are_found_by_jupyterlabs_rules(markdown, formulas):
    assert [math.text for math in rendered(markdown).select("math")] == formulas


def test_the_typesetter_outlives_an_event_loop_that_it_began_in():
    async def start():
        return typesetter._engine.__wrapped__()

    assert asyncio.run(start()).call("openNotebook") == 0


def test_a_macro_stays_in_its_notebook():
    rendered(r"$\newcommand{\mine}{m}$")
    with pytest.raises(ValueError, match="Undefined control sequence"):
        rendered(r"$\mine$")


@pytest.mark.parametrize(
    ("formula", "drawn"),
    [
        (r"\boxed{x}", "rect"),
        (r"\cancel{x}", "line"),
        (r"\begin{array}{c|c} a & b \end{array}", "line"),
    ],
)
def test_boxes_and_rules_are_drawn(formula, drawn):
    assert rendered(f"$${formula}$$").svg.select(drawn)


def test_only_a_long_formula_has_a_version_in_lines():
    assert len(rendered("$$a + b$$").select("svg")) == 1
    drawn = rendered(f"$${' + '.join('abcdefghijklmnopqrst')}$$").select("mjx-container > svg")
    whole, broken = (float(svg["width"].removesuffix("ex")) for svg in drawn)
    assert broken <= 42 < whole


@pytest.mark.parametrize(
    "formula",
    [
        r"$$y = \left(SUM\right)$$",
        r"$$SUM \tag{1}$$",
        r"\begin{align} y &= SUM \end{align}",
        "$SUM$",
    ],
)
def test_a_long_sum_fits_a_phone_wherever_it_stands(formula):
    last = rendered(formula.replace("SUM", " + ".join("abcdefghijklmnopqrst"))).select("svg[width]")
    assert float(last[-1]["width"].removesuffix("ex")) < 55


def test_an_operators_name_keeps_its_space():
    spaced, tight = (rendered(f"${name} p$").svg["width"] for name in (r"\log", r"\mathrm{log}"))
    assert spaced > tight


def test_definitions_side_by_side_get_a_line_each():
    one = r"\text{recall} = \frac{TP}{TP + FN}"
    three = r" \qquad ".join([one] * 3)
    alone = rendered(f"$${one}$$").svg
    assert rendered(f"$${three}$$").select("mjx-container > svg")[1]["width"] == alone["width"]


def test_bars_in_a_formula_do_not_split_a_tables_cell():
    soup = rendered("| a | b |\n|-|-|\n| $|r|$ | $\\|w\\|$ |\n")
    assert [cell.text for cell in soup.select("td")] == ["|r|", "‖w‖"]


def test_text_in_a_formula_stays_text():
    assert rendered(r"$\text{<b>\&}$").math.text == "<b>&"


@pytest.mark.parametrize(
    "formula",
    [
        r"$$\begin{aligned} a &= b \\ c &= d \end{aligned}$$",
        r"\begin{align} a &= b \\ c &= d \end{align}",
        r"\begin{gather} a = b \\ c = d \end{gather}",
        r"$$a = b \\ c = d$$",
    ],
)
def test_aligned_equations_are_rows(formula):
    assert [row.text[:3] for row in rendered(formula).select("mtr")] == ["a=b", "c=d"]


def test_a_markdown_cell_is_cleaned_as_in_jupyterlab():
    soup = rendered('<style>p {}</style><div onclick="x()" style="color: red">Unclosed')
    assert str(soup) == '<div style="color:red">Unclosed</div>'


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
    assert len(soup.select("a")) == 1


@pytest.mark.parametrize(
    ("markdown", "cause"),
    [
        (r"$\nosuch x$", r"Undefined control sequence \\nosuch"),
        ("From $5 & up to $6", r"A dollar sign that starts no formula is written \\\\\$"),
        ("$x^$", "Missing superscript"),
        ("```mermaid\ngraph TD\n```", "Mermaid"),
        ("![](gone.png)", "no picture at"),
        (f"![]({Path(__file__).name})", "no picture at"),
        ("![](attachment:gone.png)", "attachment gone.png"),
    ],
)
def test_what_cannot_be_shown_is_named_with_its_cell(markdown, cause):
    with pytest.raises(ValueError, match=f"01_a.ipynb, cell 1 .* failed: .*{cause}"):
        rendered(markdown)
