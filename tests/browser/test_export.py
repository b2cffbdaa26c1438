"""The exported course, opened from disk."""

from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
from playwright.sync_api import expect

from metricslib import course
from metricslib.export.sources import read_lesson
from tests.browser.measures import FORMULAS_ON_SHOW, SLIDE_FAULTS
from tests.lessons.running import tagged
from tools.browser import chromium

pytestmark = pytest.mark.browser

MINE = "13_my_own"
AWKWARD = "21_awkward"
PAGES = [Path(name).stem for name in course.NOTEBOOKS]
DECKS = [name for name in PAGES if read_lesson(course.ORIGINALS / f"{name}.ipynb").has_deck]
LECTURES = [name for name in PAGES if tagged(name, "bug-hunt")]
OTHERS = ["index", "worksheet", "answer_key"]
SMALLEST_SCALE = 0.7
CUT_OFF_IN_SILENCE = """[...document.querySelectorAll("main > .printed, main .wide")]
  .filter((box) => box.scrollWidth > box.clientWidth + 2 && !box.dataset.hint)
  .map((box) => box.textContent)"""

# Goes through every step, opening each option of a poll, and says what spills or is too small.
WALK = """async (smallest) => {
  const outside = (element, { left, top, right, bottom }) => {
    const box = element.getBoundingClientRect();
    const spill = Math.max(left - box.left, top - box.top, box.right - right, box.bottom - bottom);
    const cut = element.matches("pre") && element.scrollWidth > element.clientWidth + 1;
    return box.width > 0 && (spill > 2 || cut);
  };
  const faults = [];
  const look = () => {
    const slide = Reveal.getCurrentSlide();
    const body = slide.querySelector(".body");
    const room = (e) => (body.contains(e) ? body.getBoundingClientRect() : new DOMRect(0, 0, 1280, 720));
    const parts = slide.querySelectorAll(".sheet *:not(svg *, mjx-assistive-mml, mjx-assistive-mml *)");
    const found = [...parts].filter((e) => outside(e, room(e)));
    if ((body.style.getPropertyValue("--scale") || 1) < smallest) found.push(body);
    faults.push(...found.map((e) => `slide ${Reveal.getIndices().h + 1}: ${e.outerHTML.slice(0, 60)}`));
  };
  for (look(); !Reveal.isLastSlide() || Reveal.availableFragments().next; look()) {
    await Reveal.next();
    for (const i of document.querySelectorAll(".present .card:has(.ml-right) .ml-pick").keys()) {
      document.querySelectorAll(".present .ml-pick")[i].click();
      look();
    }
  }
  return faults;
}"""  # noqa: E501
# How many pictures each control of an explorer gives: at its ends, or at its first press.
PICTURES = """async (explorer) => {
  const picture = async () => {
    await new Promise(requestAnimationFrame);
    return explorer.querySelector("svg[role=img][aria-label]").innerHTML;
  };
  const counts = [];
  for (const slider of explorer.querySelectorAll("[type=range]")) {
    const drawn = new Set();
    for (const position of [0, 1, slider.max]) {
      slider.value = position;
      slider.dispatchEvent(new Event("input"));
      drawn.add(await picture());
    }
    counts.push(drawn.size);
  }
  const button = explorer.querySelector(".choice [aria-pressed=false], .ml-switch");
  const before = await picture();
  button?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  return button ? [...counts, new Set([before, await picture()]).size] : counts;
}"""


@pytest.fixture(scope="module")
def window():
    with chromium() as page:
        yield page.context.browser


@pytest.fixture
def visit(plain_site, window):
    """Opens a file. The test fails if anything else is requested, or a script fails."""
    context = window.new_context(offline=True)
    trouble = []
    context.on("weberror", lambda error: trouble.append(str(error.error)))

    def open_file(name, width=1280, height=720):
        page, address = context.new_page(), (plain_site / name).as_uri()
        own = ("data:", address)
        page.on("request", lambda r: r.url.startswith(own) or trouble.append(r.url))
        page.set_viewport_size({"width": width, "height": height})
        page.goto(address)
        if name.startswith("slides/"):
            page.locator(".reveal.ready").wait_for()
        return page

    yield open_file
    context.close()
    assert trouble == []


def go_to(page, element):
    element.evaluate("e => Reveal.slide(Reveal.getIndices(e.closest('section')).h, 0, -1)")
    return slide_number(page)


def slide_number(page):
    return page.evaluate("Reveal.getIndices().h")


@pytest.mark.parametrize("lesson", [*DECKS, MINE])
def test_a_deck_fits_at_every_step_and_its_explorers_are_live(lesson, visit):
    page = visit(f"slides/{lesson}.html")
    assert page.evaluate(WALK, 0 if lesson == MINE else SMALLEST_SCALE) == []
    assert slide_number(page) >= (10 if lesson in LECTURES else 1)
    assert page.locator(".sheet header", has_text="Going further").count() == 0
    if lesson in LECTURES:
        assert page.locator(".body .explorer svg[role=img]").count()


@pytest.mark.parametrize("name", [*(f"pages/{name}" for name in [*PAGES, MINE, AWKWARD]), *OTHERS])
def test_every_file_works_on_a_phone(name, visit):
    page = visit(f"{name}.html", 360, 740)
    formulas = page.evaluate(FORMULAS_ON_SHOW)
    assert [f for f in formulas if f["versions"] != 1 or f["spill"] > 1 or f["scale"] < 0.7] == []
    for explorer in page.locator(".explorer").all():
        explorer.scroll_into_view_if_needed()
        assert min(explorer.evaluate(PICTURES)) > 1
    page.evaluate("document.querySelectorAll('.ml-pick, .ml-more').forEach(b => b.click())")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.locator("img:not([alt]), img[alt='']").count() == 0
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
    assert page.evaluate(CUT_OFF_IN_SILENCE) == []
    links = map(urlsplit, page.evaluate("[...document.links].map(link => link.href)"))
    files = {Path(url2pathname(link.path)) for link in links if link.scheme == "file"}
    assert [file for file in files if not file.is_file()] == []


def test_a_slider_takes_tab_and_the_arrows_and_leaves_a_clickers_keys_to_the_deck(visit):
    page = visit(f"slides/{MINE}.html")
    slider = page.locator("[type=range][aria-label=a]")
    number = go_to(page, slider)
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowLeft")
    assert (slide_number(page), slider.input_value()) == (number, "0")
    for key, turn in [("PageDown", 1), ("Space", 1), ("PageUp", -1)]:
        go_to(page, slider)
        slider.press(key)
        assert (slide_number(page), slider.input_value()) == (number + turn, "0")


def test_dragging_a_scaled_picture_moves_its_slider(visit):
    page = visit("slides/05_roc_auc.html", 1920, 1080)
    explorer = page.locator(".explorer").first
    go_to(page, explorer)
    area = explorer.locator(".ml-drag").first
    area.drag_to(area, target_position={"x": 2, "y": 50})
    assert explorer.locator("input[type=range]").input_value() == "0"


def test_a_poll_is_answered_by_keys_its_button_or_a_click_on_the_right_option(visit):
    page = visit(f"slides/{MINE}.html")
    poll = page.locator(".body .card")
    number = go_to(page, poll)
    expect(poll).not_to_contain_text("Right.")
    page.keyboard.press("ArrowRight")
    expect(poll.locator(".ml-right .ml-why")).to_be_visible()
    page.keyboard.press("ArrowLeft")
    expect(poll).not_to_contain_text("Right.")
    page.get_by_role("button", name="Show the answer").click()
    expect(poll.locator(".ml-right .ml-why")).to_be_visible()
    page.keyboard.press("ArrowLeft")
    assert slide_number(page) == number

    poll.get_by_text("AUC stops at 0.5").click()
    expect(poll.locator(".ml-wrong .ml-why")).to_be_visible()
    expect(poll).not_to_contain_text("Right.")
    poll.get_by_text("AUC falls towards 0").click()
    expect(poll.locator(".ml-why:visible")).to_contain_text("Right.")
    page.keyboard.press("Space")
    assert slide_number(page) == number + 1


def test_an_overlong_cell_continues_on_further_slides_in_order(visit):
    page = visit(f"slides/{MINE}.html")
    lists = page.locator(".sheet:has(h2:text('Long list')) ol")
    numbered = (
        "ls => ls.flatMap(l => [...l.children].map((li, i) => [l.start + i, li.textContent]))"
    )
    assert lists.count() > 1
    assert lists.evaluate_all(numbered) == [[i, f"Item {i}"] for i in range(1, 31)]
    assert page.get_by_text("The reading page has the rest.").count() == 1
    assert page.locator(".body tbody tr").count() == 30
    assert page.locator(".body thead").count() == page.locator(".body table").count() > 1


def test_the_speakers_window_follows_the_slides_and_works_their_controls(visit):
    page = visit(f"slides/{MINE}.html")
    slider = page.locator("[type=range][aria-label=a]")
    number = go_to(page, slider)
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    preview = opened.value.frame_locator("#current-slide iframe")
    preview.locator(".ready .present [type=range][aria-label=a]").press("End")
    expect(slider).to_have_value("2", timeout=30_000)
    assert slide_number(page) == number

    go_to(page, page.locator(".body .card"))
    preview.locator(".present .ml-pick").first.click()
    expect(page.locator(".ml-wrong .ml-why")).to_be_visible(timeout=30_000)
    notes = opened.value.locator(".speaker-controls-notes .value")
    go_to(page, page.get_by_text("Second."))
    expect(notes).to_contain_text("Say this aloud", timeout=30_000)


def test_a_page_unfolds_answers_hints_and_solutions_on_request(visit):
    page = visit("pages/05_roc_auc.html")
    question = page.locator(".ml-question").first
    expect(question).not_to_contain_text("No.")
    question.locator(".ml-pick").first.click()
    expect(question.locator(".ml-why").first).not_to_be_empty()
    exercise = page.locator(".card:has(.ml-help)").first
    expect(exercise.locator(".ml-step")).to_have_count(0)
    exercise.get_by_role("button", name="Hint").click()
    expect(exercise).to_contain_text("Hint 1 of")
    expect(exercise).not_to_contain_text("def ")
    exercise.get_by_role("button", name="Solution").click()
    expect(exercise).to_contain_text("def false_positive_rate")


def test_awkward_slides_are_whole_and_legible(visit):
    page = visit(f"slides/{AWKWARD}.html")
    assert page.evaluate(SLIDE_FAULTS) == []
    bodies = ".sheet:has(h2:text-is('{}')) .body".format
    go_to(page, page.locator(bodies("Small")))
    assert page.locator(".present img").bounding_box()["width"] == 100
    numbers = {f"{row}.{i:04}" for row in range(3) for i in range(24)}
    assert set(page.locator(f"{bodies('Wide table')} td").all_text_contents()) == numbers
    paragraph = "".join(page.locator(f"{bodies('Japanese')} p").all_text_contents())
    assert paragraph == "これは日本語の長い段落です。" * 60
    # Unmarked prose is shown if short, and spoken if long.
    last = page.locator(".slides > section").last
    expect(last.locator(".body")).to_have_text("短い文。")
    expect(last.locator(".notes")).to_contain_text("読み上げる")


def test_a_link_in_the_notes_leaves_the_speakers_window_open(visit):
    page = visit(f"slides/{AWKWARD}.html")
    go_to(page, page.get_by_text("Not a question"))
    with page.expect_popup() as speaker:
        page.keyboard.press("s")
    with speaker.value.expect_popup() as linked:
        speaker.value.get_by_role("link", name="the page").click()
    expect(linked.value.locator("h1")).to_have_text("21. Awkward")
    expect(speaker.value.locator("#current-slide")).to_be_visible()


def test_deck_4_asks_before_it_answers(visit):
    page = visit("slides/04_harmonic_mean.html")
    asked = go_to(page, page.locator(".body p", has_text="You walk 1 km up a hill"))
    assert go_to(page, page.locator(".body .printed", has_text="2.86 km/h")) == asked + 1
