"""A site with both editions: the switch, and the progress that they share."""

import shutil

import pytest
from playwright.sync_api import expect

from metricslib import course
from metricslib.export.site import export
from tests.browser.measures import SLIDE_FAULTS
from tests.export.notebooks import SOLVED
from tools.browser import PATIENCE_MS, chromium
from tools.hosting import hosted

pytestmark = [pytest.mark.browser, pytest.mark.japanese]

TOP = "e => e.getBoundingClientRect().top"
LINES = """e => {
  const range = new Range();
  range.selectNodeContents(e);
  return range.getClientRects().length;
}"""
SLIDE = "[Reveal.getCurrentSlide().dataset.place, Reveal.getIndices().f]"


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    root = tmp_path_factory.mktemp("host")
    site, source = root / "site", root / "lessons"
    (source / "ja").mkdir(parents=True)
    for name in ("05*", "review*", "ja/0[058]*", "ja/review*"):
        for path in course.ORIGINALS.glob(f"{name}.ipynb"):
            shutil.copy(path, source / path.relative_to(course.ORIGINALS))
    export(source, site, languages=["en", "ja"], runnable=True)
    with hosted(site) as address:
        yield address


@pytest.fixture(scope="module")
def window():
    with chromium() as page:
        yield page.context.browser


@pytest.fixture
def page(window):
    errors, page = [], window.new_page()
    page.set_default_timeout(PATIENCE_MS)
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    page.close()
    assert errors == []


def switch(page, name):
    """As a finger would, without scrolling first."""
    box = page.locator(":is(.bar, .present) .switch").get_by_text(name).bounding_box()
    with page.expect_navigation():
        page.mouse.click(box["x"] + 5, box["y"] + 5)


@pytest.mark.parametrize("width", [360, 1280])
def test_the_switch_keeps_the_place_in_a_page(width, address, page):
    page.set_viewport_size({"width": width, "height": 740})
    page.goto(f"{address}pages/05_roc_auc.html")
    heading = page.locator("main > h2").nth(3)
    heading.evaluate("e => scrollBy(0, e.getBoundingClientRect().top - 54)")
    for name in ("日本語", "English"):
        switch(page, name)
        page.wait_for_function(f"e => Math.abs(({TOP})(e) - 54) < 4", arg=heading.element_handle())
        assert page.evaluate("document.documentElement.scrollWidth") == width


def test_the_switch_keeps_the_slide_and_the_speaker_reads_japanese(address, page):
    page.goto(f"{address}slides/05_roc_auc.html")
    page.locator(".reveal.ready").wait_for()
    poll = page.locator("section:has(.poll)").last
    poll.evaluate("e => Reveal.slide(Reveal.getIndices(e).h, 0, 0)")
    before = page.evaluate(SLIDE)
    switch(page, "日本語")
    expect(page.locator(".present .ml-right")).to_contain_text("正解です")
    assert page.evaluate(SLIDE) == before
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    expect(opened.value.locator("#upcoming-slide")).to_have_text("次のスライド")
    assert opened.value.evaluate("[...document.fonts].some(font => /IPAex/.test(font.family))")


def test_work_in_one_edition_counts_in_the_other_and_in_its_words(address, page):
    page.goto(f"{address}ja/pages/05_roc_auc.html")
    exercise = page.locator(".exercise:has([aria-label*=pair_auc])")
    solution = SOLVED.partition("\n\n")[0]
    exercise.locator("textarea").fill(solution)
    exercise.get_by_role("button", name="実行").click()
    expect(exercise.locator(".ml-card")).to_contain_text("正解です")
    expect(page.locator(".tally .ml-card")).to_contain_text("1回目で")
    switch(page, "English")
    expect(exercise.locator("textarea")).to_have_value(solution)
    expect(exercise.locator(".standing")).to_have_text("Solved at the first try")
    assert "正解" not in exercise.inner_text()
    page.locator(".tally").scroll_into_view_if_needed()
    expect(page.locator(".tally .ml-card")).to_contain_text("solved, at the first try")
    page.goto(f"{address}ja/pages/review_and_final_test.html")
    expect(page.locator(".pane a[href='05_roc_auc.html']").first).to_contain_text("ROC曲線とAUC")


def test_the_test_keeps_its_place_and_problem_at_a_reload_and_a_switch(address, page):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(f"{address}pages/review_and_final_test.html")
    test = page.locator(".pane").last
    test.get_by_role("button", name="Open").click()
    test.get_by_role("button", name="Start on the whole course").click()
    test.get_by_role("button", name="Save and go on").click()
    expect(test).to_contain_text("no answer yet")
    test.get_by_role("button", name="Save and go on").press("Enter")
    expect(test).to_contain_text("Problem 2 of")
    test.evaluate("e => scrollBy(0, e.getBoundingClientRect().top - 150)")
    for leave, second in [(page.reload, "Problem 2 of"), (lambda: switch(page, "日本語"), "第2問")]:
        leave()
        expect(test.get_by_text(second)).to_be_in_viewport()
        assert test.evaluate(TOP) == pytest.approx(150, abs=60)


@pytest.mark.parametrize("lesson", ["05_roc_auc", "08_quadratic_weighted_kappa"])
def test_japanese_slides_fit_and_a_title_takes_one_line(lesson, address, page):
    page.goto(f"{address}ja/slides/{lesson}.html")
    page.locator(".reveal.ready").wait_for()
    assert page.locator(".opening h1").evaluate(LINES) == 1
    assert page.evaluate(SLIDE_FAULTS) == []


def test_a_phone_does_not_squeeze_a_japanese_column_to_one_letter(address, page):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(f"{address}ja/pages/00_start_here.html")
    assert page.get_by_role("cell", name="高いほど陽性らしい").evaluate(LINES) <= 3
    assert page.evaluate("document.documentElement.scrollWidth") == 360
