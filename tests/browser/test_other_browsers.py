"""A lesson and a lecturer's edits, exported, in Firefox and WebKit."""

import pytest

from tests.browser.measures import FORMULAS_ON_SHOW, SLIDE_FAULTS
from tools.other_browsers import firefox, webkit

pytestmark = pytest.mark.browser

LESSON, EDITS = "03_confusion_matrix", "21_awkward"
PAGE_DOWN, END = "\ue00f", "\ue010"
READY = """new Promise((done) => {
  const look = () => (document.querySelector(".reveal.ready") ? done() : setTimeout(look, 50));
  look();
})"""


@pytest.fixture(scope="module", params=[firefox, webkit])
def window(request, plain_site):
    with request.param() as opened:
        yield opened


@pytest.mark.parametrize("name", [LESSON, EDITS])
def test_every_slide_fits_and_is_legible(name, plain_site, window):
    window.open((plain_site / f"slides/{name}.html").as_uri())
    window.evaluate(READY)
    window.press(PAGE_DOWN)
    assert window.evaluate("Reveal.getIndices().h") == 1
    assert window.evaluate(SLIDE_FAULTS) == []


@pytest.mark.parametrize("folder", ["pages", "slides"])
def test_a_slider_moves_its_picture_and_a_question_answers(folder, plain_site, window):
    window.open((plain_site / f"{folder}/{LESSON}.html").as_uri())
    window.evaluate("void (window.slider = document.querySelector('.explorer input[type=range]'))")
    if folder == "slides":
        window.evaluate(READY)
        window.evaluate("Reveal.slide(Reveal.getIndices(slider.closest('section')).h)")
    caption = "slider.closest('.explorer').querySelector('[role=img]').getAttribute('aria-label')"
    before = window.evaluate(caption)
    window.evaluate("slider.focus()")
    window.press(END)
    assert window.evaluate(f"new Promise(requestAnimationFrame).then(() => {caption})") != before
    window.evaluate("document.querySelector('.ml-pick').click()")
    assert window.evaluate("document.querySelector('.ml-why').textContent")


@pytest.mark.parametrize("name", [LESSON, EDITS])
def test_formulas_wrap_on_a_phone(name, plain_site, window):
    window.open((plain_site / f"pages/{name}.html").as_uri())
    # Neither browser's window can be made as narrow as a phone.
    window.evaluate("document.querySelector('main').style.width = '328px'")
    formulas = window.evaluate(FORMULAS_ON_SHOW)
    assert formulas
    assert [f for f in formulas if f["versions"] != 1 or f["spill"] > 1 or f["scale"] < 0.7] == []
