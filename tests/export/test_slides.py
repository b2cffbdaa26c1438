"""How cell metadata deals cells out to slides and notes."""

import re
from pathlib import Path

import nbformat

from metricslib.export.cells import convert
from metricslib.export.slides import deal
from metricslib.export.sources import Lesson
from tests.export.notebooks import code, prose


def slides_of(*cells):
    notebook = nbformat.v4.new_notebook(cells=[prose("# Title", "slide"), *cells])
    return deal(convert(Lesson(Path("01_a.ipynb"), notebook), exported=()))


def text(html):
    return re.sub("<[^>]*>", "", html).strip()


def notes(slides):
    return [[text(note) for note in slide.notes] for slide in slides]


def steps(slide):
    return [[text(block.html) for block in step] for step in slide.steps]


def printing(kind=None):
    return code("x", kind, outputs=[nbformat.v4.new_output("stream", text="1")])


def drawing(kind=None):
    data = {"image/svg+xml": "<svg/>", "text/plain": "A picture"}
    return code("draw()", kind, outputs=[nbformat.v4.new_output("display_data", data)])


def test_each_slide_type_has_its_meaning():
    kinds = ["slide", "-", "fragment", "notes", "skip", "subslide"]
    title, first, second = slides_of(*(prose(f"Cell {kind}", kind) for kind in kinds))
    assert (title.is_title, title.headline) == (True, "Title")
    assert steps(first) == [["Cell slide", "Cell -"], ["Cell fragment"]]
    assert notes([first]) == [["Cell notes"]]
    assert steps(second) == [["Cell subslide"]]


def test_the_headline_is_the_title_or_the_heading_or_the_section():
    slides = slides_of(
        prose("## Part", "notes"),
        prose("a", "slide", "x < y"),
        prose("### Heading\n\nb", "slide"),
        prose("c", "slide"),
        prose("## Summary\n\nd", "slide"),
    )
    assert [(slide.section, slide.headline) for slide in slides[1:]] == [
        ("Part", "x &lt; y"),
        ("Part", "Heading"),
        ("", "Part"),
        ("", "Summary"),
    ]


def test_notes_from_a_heading_onwards_introduce_the_next_slide():
    slides = slides_of(
        prose("closing\n\n## Part\n\nopening", "notes"),
        prose("more", "notes"),
        prose("shown", "slide"),
        prose("## No slides here", "notes"),
        prose("## Summary", "slide"),
    )
    assert notes(slides) == [["closing"], ["Part", "opening", "more", "No slides here"], []]


def test_the_paragraph_before_a_picture_introduces_it():
    slides = slides_of(
        prose("about the title\n\nlook at this", "notes"),
        drawing("slide"),
        prose("between", "notes"),
        drawing("slide"),
    )
    assert notes(slides) == [["about the title"], ["look at this", "between"], ["between"]]


def test_a_picture_shows_alone_and_other_code_shows_its_source():
    _, picture, computation = slides_of(drawing("slide"), printing("slide"))
    assert [block.kind for block in picture.steps[0]] == ["figure"]
    assert steps(computation) == [["x", "1"]]


def test_a_tag_leaves_the_source_off_a_slide():
    cell = printing("slide")
    cell.metadata.tags = ["output-only"]
    assert steps(slides_of(cell)[1]) == [["1"]]


def test_cells_with_no_metadata_never_crowd_a_slide_that_has_some():
    slides = slides_of(
        drawing("slide"),
        prose("short"),
        printing(),
        code("import this"),
        drawing(),
    )
    kinds = [[block.kind for block in slide.steps[0]] for slide in slides]
    assert kinds == [[], ["figure"], ["prose", "code", "result"], ["figure"]]


def test_a_cell_that_prints_and_draws_keeps_what_it_prints():
    cell = drawing("slide")
    handle = {"text/plain": "[<matplotlib.lines.Line2D at 0x7f>]"}
    cell.outputs[:0] = [*printing().outputs, nbformat.v4.new_output("execute_result", handle)]
    assert steps(slides_of(cell)[1]) == [["1", ""]]


def test_printed_text_keeps_its_place_between_pictures():
    cell = drawing("slide")
    pieces = [nbformat.v4.new_output("stream", text=piece) for piece in ("0%\r", "a", "b\n", "c")]
    cell.outputs = [*pieces[:3], *cell.outputs, pieces[3]]
    assert steps(slides_of(cell)[1]) == [["ab", "", "c"]]


def test_an_exercises_task_is_left_out_of_the_notes_in_any_language():
    exercise = code("def f(): ...", "skip", metadata={"tags": ["exercise"]})
    slides = slides_of(prose("**要点** です\n\n**演習** 書く\n\n続き", "notes"), exercise)
    assert notes(slides) == [["要点 です"]]


def test_a_deck_ends_with_the_core_though_a_cell_is_added_after_it():
    slides = slides_of(prose("## Summary", "slide"), prose("## Going further", "skip"), drawing())
    assert [slide.headline for slide in slides] == ["Title", "Summary"]


def test_what_is_collapsed_in_jupyterlab_stays_folded():
    cell = printing("slide")
    cell.metadata.jupyter = {"outputs_hidden": True}
    source, result = slides_of(cell)[1].steps[0]
    assert (source.html[:4], result.html[:9]) == ("<pre", "<details>")
