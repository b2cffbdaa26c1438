"""The runnable site, served under a sub-path and used on a phone."""

import inspect
import json
import re
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from metricslib import course
from metricslib.export.site import export
from metricslib.practice import Exercise
from metricslib.practice.cards import verdict_card
from metricslib.practice.checker import check
from metricslib.practice.progress import FILE_NAME, Progress, Standing
from metricslib.practice.sheet import load_sheet
from metricslib.review.exam import sittings
from metricslib.review.mastery import due_for_review, survey
from tools.browser import PATIENCE_MS, chromium
from tools.hosting import hosted
from tools.other_browsers import firefox, webkit

pytestmark = pytest.mark.browser

ERRORS = "pages/02_regression_errors.html"
REVIEW = "pages/review_and_final_test.html"
MSE = "def mse(y, y_pred):\n    return np.mean((y - y_pred) ** 2)"
EVERY_PROBLEM = """import zlib
from metricslib.problems import markup, topics

for lesson in topics.assessed_lessons():
    made = [topic.problem(str(seed)) for topic in topics.topics_of(lesson) for seed in range(5)]
    text = "".join(markup.printed(problem) + markup.working(problem) for problem in made)
    print(lesson.id, zlib.crc32(text.encode()))
"""
REQUESTS = """views.filter((view) => view.editor).map(({ about, index, stub, untried }) =>
  [{ do: "check", ...about, ...cellRequest(index, stub) }, untried.html])"""
ASK = """async (request) => (await python.ask(
  () => ({ ...request, language: "en", progress: "", actions: [] }), (reply) => reply)).content"""
ENTER = "\ue007"
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return export(course.ORIGINALS, tmp_path_factory.mktemp("host") / "site", runnable=True).parent


@pytest.fixture(scope="module")
def address(site):
    with hosted(site) as address:
        yield address


@pytest.fixture(scope="module")
def window():
    with chromium() as page:
        yield page.context.browser


class Reader:
    def __init__(self, window, address, device):
        self.address, self.requests, self.errors = address, [], []
        self.context = window.new_context(**device)
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.on("request", lambda request: self.requests.append(request.url))
        self.context.on("weberror", lambda error: self.errors.append(str(error.error)))

    def open(self, name=ERRORS):
        page = self.context.new_page()
        page.goto(self.address + name)
        return page

    @property
    def python_files(self):
        return [url for url in self.requests if "/python/" in url]


@pytest.fixture
def new_reader(window, address):
    """The test fails if a browser asks for anything outside the site, or a script fails."""
    readers = []

    def new(device=PHONE, address=address):
        readers.append(Reader(window, address, device))
        return readers[-1]

    yield new
    for reader in readers:
        reader.context.close()
        own = (reader.address, "data:", "blob:")
        assert [url for url in reader.requests if not url.startswith(own)] == []
        assert reader.errors == []


def editor(page, name):
    return page.get_by_label(f"Your code for {name}", exact=True)


def exercise(page, name):
    return page.locator(".exercise").filter(has=editor(page, name))


def run(page, name, code=None):
    """The content of the card that results."""
    if code is not None:
        editor(page, name).fill(code)
    element = exercise(page, name)
    element.get_by_role("button", name="Run").click()
    expect(element).to_have_attribute("aria-busy", "false")
    return element.locator(".card").evaluate("card => card.model.get('content')")


def assert_unchecked(page, name):
    card = exercise(page, name).locator(".ml-card")
    expect(card.locator("> p")).to_have_count(0)
    assert "Press Run" in card.evaluate("card => getComputedStyle(card, '::before').content")


def download(page, folder):
    with page.expect_download() as started:
        page.get_by_role("button", name="Download progress").click()
    assert started.value.suggested_filename == FILE_NAME
    started.value.save_as(folder / FILE_NAME)
    return folder / FILE_NAME


def answer(pane, problem):
    if problem.options:
        pane.locator(".ml-choices label").nth(int(problem.answer)).tap()
    else:
        pane.get_by_label("Your answer").fill(problem.written_answer.split()[0])


def test_every_solution_bug_and_mistake_gets_the_notebooks_verdict(new_reader):
    """Each lesson's page puts its own requests together, and one Python answers them all."""
    reader = new_reader()
    python, page = reader.open(), reader.open("")
    # Or each page would start a Python of its own.
    page.add_init_script("Object.defineProperty(self, 'caches', { value: undefined })")
    for lesson in course.taught_in(None):
        sheet = load_sheet(lesson.id, Progress())
        page.goto(f"{reader.address}pages/{lesson.stem}.html")
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        shown = page.evaluate(REQUESTS)
        exercises = {name: x for name, x in sheet.items.items() if isinstance(x, Exercise)}
        assert [request["item"] for request, _ in shown] == list(exercises)
        for (request, in_notebook), item in zip(shown, exercises.values(), strict=True):
            assert python.evaluate(ASK, request)["html"] == in_notebook
            record = f"from metricslib.lessons.{lesson.id}.practice import ITEMS\n{item.name} = "
            record += f"ITEMS[{list(sheet.items).index(item.name)}].mistakes"
            answers = {f"{record}[{i}].function": m.function for i, m in enumerate(item.mistakes)}
            answers[inspect.getsource(item.solution)] = item.solution
            for code, function in answers.items():
                native = verdict_card(sheet, item.name, check(item, function)).state["content"]
                # Only here does the course's own file count as a learner's, with lines to point at.
                native["html"] = re.sub(r" +at  line .*\n", "", native["html"])
                assert python.evaluate(ASK, request | {"source": code}) == native
            assert native["tone"] == "right"


def test_python_comes_when_needed_and_once_and_work_is_there_the_next_day(new_reader, tmp_path):
    reader = new_reader()
    page = reader.open()
    page.locator(".ml-pick").first.tap()
    exercise(page, "mse").get_by_role("button", name="Hint").tap()
    expect(page.get_by_role("button", name="Count my answers")).to_be_visible()
    page.reload()
    expect(page.locator(".ml-why").first).not_to_be_empty()
    expect(exercise(page, "mse").locator(".ml-step")).to_contain_text("Hint 1 of")
    assert reader.python_files == []

    run(page, "mse", MSE)
    editor(page, "huber").fill("half a thought")
    fetched = reader.python_files
    page.close()
    page = reader.open()
    expect(page.locator(".ml-why").first).not_to_be_empty()
    expect(editor(page, "huber")).to_have_value("half a thought")
    expect(exercise(page, "mse").locator(".ml-card")).to_contain_text("Right.")
    expect(page.locator(".tally")).to_contain_text("1 after a miss or with help")
    own_mse = "def rmse(y, y_pred):\n    return mse(y, y_pred) ** 0.5"
    assert run(page, "rmse", own_mse)["tone"] == "right"
    assert reader.python_files == fetched

    page.get_by_role("button", name="Start again").tap()
    page.get_by_role("button", name="Clear it").tap()
    expect(page.locator(".tally")).to_contain_text("0 of")
    expect(page.locator(".ml-why").first).to_be_empty()
    assert_unchecked(page, "mse")
    expect(exercise(page, "mse").locator(".ml-step")).to_have_count(0)
    page.reload()
    expect(editor(page, "mse")).to_have_value(MSE)
    expect(editor(page, "huber")).to_have_value("half a thought")
    assert "Not counted" in run(page, "mse")["html"]
    assert load_sheet("regression_errors", Progress(download(page, tmp_path))).code("mse") == MSE


def test_two_tabs_share_their_work(new_reader):
    reader = new_reader()
    one, two = reader.open(), reader.open()
    run(one, "mse", MSE)
    run(two, "rmse", "def rmse(y, y_pred):\n    return mse(y, y_pred) ** 0.5")
    for page in (one, two):
        expect(page.locator(".standing", has_text="Solved at the first try")).to_have_count(2)
        expect(editor(page, "mse")).to_have_value(MSE)


def test_progress_goes_to_the_notebooks_and_comes_back(new_reader, tmp_path):
    page = new_reader().open()
    run(page, "mse", MSE)
    editor(page, "huber").fill("# 途中")
    file = download(page, tmp_path)
    sheet = load_sheet("regression_errors", Progress(file))
    assert (sheet.standings()["mse"], sheet.code("huber")) == (Standing.FIRST_TRY, "# 途中")

    load_sheet("roc_auc", Progress(file)).pick("the worst AUC", 0)
    other = new_reader()
    index = other.open("")
    index.locator("input[type=file]").set_input_files(file)
    expect(index.get_by_role("status")).to_contain_text("Loaded")
    loaded = other.open()
    expect(editor(loaded, "mse")).to_have_value(MSE)
    assert_unchecked(loaded, "mse")
    editor(page, "mse").fill(f"{MSE} ")
    page.reload()
    assert_unchecked(page, "mse")
    expect(other.open("pages/05_roc_auc.html").locator(".ml-why:not(:empty)")).to_have_count(1)


def test_review_brings_back_a_miss_and_marks_it_as_the_notebook_does(new_reader, tmp_path):
    reader = new_reader()
    lesson = reader.open()
    for option in lesson.locator(".ml-card").first.locator(".ml-pick").all():
        option.tap()
    run(lesson, "mse", "def mse(y, y_pred):\n    return 0")
    page = reader.open(REVIEW)
    course_map = page.locator(".ml-pane-map")
    expect(course_map).to_contain_text("Shaky")
    expect(course_map).to_contain_text("Topics to review")
    review = page.locator(".ml-pane-review")
    _, problem = due_for_review(survey(Progress(download(page, tmp_path))))[0].fresh_problem()
    answer(review, problem)
    review.get_by_role("button", name="Check").tap()
    expect(review).to_contain_text("Right")
    expect(course_map).not_to_contain_text("Topics to review")
    page.locator(".ml-title", has_text="Regression errors").tap()
    expect(page).to_have_url(reader.address + ERRORS)


def test_the_final_test_survives_a_reload_and_has_the_notebooks_numbers(new_reader, tmp_path):
    page = new_reader().open(REVIEW)
    page.get_by_role("button", name="Open").last.tap()
    test = page.locator(".ml-pane-test")
    test.get_by_role("button", name="Start on the whole course").tap()
    expect(test).to_contain_text("Problem 1 of")
    [exam] = sittings(Progress(download(page, tmp_path)))
    for number, problem in enumerate(exam.problems, 1):
        if number == 10:
            expect(test).to_contain_text("9 answered")
            page.reload()
        expect(test).to_contain_text(f"Problem {number} of")
        page.wait_for_timeout(500)  # Two quick taps on one spot would be a double click.
        answer(test, problem)
        test.get_by_role("button", name="Save and go on").tap()
    test.get_by_role("button", name="Hand in").tap()
    expect(test).to_contain_text(f"{len(exam.problems)} of {len(exam.problems)} right")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_seed_gives_every_problem_the_same_numbers_in_the_page(new_reader, capsys):
    exec(EVERY_PROBLEM, {})
    assert capsys.readouterr().out in run(new_reader().open(), "mse", EVERY_PROBLEM)["html"]


def test_what_the_first_runnable_site_kept_in_a_browser_still_opens(new_reader, tmp_path):
    kept = json.loads((Path(__file__).parent / "storage_version_1.json").read_text("utf-8"))
    page = new_reader().open()
    page.evaluate("kept => Object.assign(localStorage, kept)", kept)
    page.reload()
    expect(editor(page, "huber")).to_have_value("half a thought")
    sheet = load_sheet("regression_errors", Progress(download(page, tmp_path)))
    assert (sheet.standings()["mse"], sheet.code("huber")) == (Standing.FIRST_TRY, "half a thought")


def test_an_endless_loop_is_stopped_and_the_page_lives_on(new_reader):
    page = new_reader().open()
    for loop in ("    while True: pass", "    return sum(iter(int, 1))"):
        assert "still running" in run(page, "mse", f"def mse(y, y_pred):\n{loop}")["html"]
    editor(page, "mse").fill("while True: pass")
    exercise(page, "mse").get_by_role("button", name="Run").tap()
    page.get_by_role("button", name="Stop").tap()
    expect(exercise(page, "mse").locator(".ml-card")).to_contain_text("Stopped.")
    assert run(page, "mse", MSE)["tone"] == "right"


def test_a_failed_download_can_be_tried_again(new_reader):
    reader = new_reader()
    page = reader.open()
    reader.context.set_offline(True)
    run(page, "mse", MSE)
    expect(exercise(page, "mse").get_by_role("status")).to_contain_text("could not be loaded")
    reader.context.set_offline(False)
    assert run(page, "mse")["tone"] == "right"


def test_a_browser_that_keeps_nothing_says_so_and_still_works(new_reader, tmp_path):
    reader = new_reader()
    reader.context.add_init_script(
        "Object.defineProperty(self, 'localStorage', { get() { throw 0 } })"
    )
    page = reader.open()
    expect(exercise(page, "mse").get_by_text("will not keep your work")).to_be_visible()
    run(page, "mse", MSE)
    assert load_sheet("regression_errors", Progress(download(page, tmp_path))).code("mse") == MSE


def test_the_editor_suits_a_phones_keyboard(new_reader):
    page = new_reader().open()
    area, keys = editor(page, "mse"), exercise(page, "mse").locator(".keys")
    area.tap(position={"x": 300, "y": 45})
    # An on-screen keyboard inserts text, and presses no keys.
    for text in ["‘a’", "\n", "if y:", "\n", "pass", "\n"]:
        page.keyboard.insert_text(text)
    keys.get_by_label("Indent less").tap()
    keys.get_by_text("[").tap()
    expect(area).to_have_value(
        "def mse(y, y_pred):\n    return 'a'\n    if y:\n        pass\n    ["
    )
    expect(area).to_be_focused()
    assert area.evaluate(
        "a => [a.spellcheck, a.autocapitalize, a.getAttribute('autocorrect')]"
    ) == [False, "none", "off"]


def test_the_editor_suits_a_real_keyboard(new_reader):
    page = new_reader(device={}).open()
    area = editor(page, "mse")
    area.focus()
    page.keyboard.press("Tab")
    expect(area).not_to_be_focused()
    area.click()
    area.fill("a\nb")
    for key in ("ControlOrMeta+a", "Tab", "Tab", "Shift+Tab", "End", "Enter", "Tab", "Backspace"):
        page.keyboard.press(key)
    expect(area).to_have_value("    a\n    b\n    ")
    page.keyboard.press("Shift+Enter")
    expect(exercise(page, "mse").locator(".ml-card")).to_contain_text("IndentationError")
    for key in ("Escape", "Tab"):
        page.keyboard.press(key)
    expect(area).not_to_be_focused()
    exercise(page, "mse").get_by_role("button", name="Hint").click()
    page.keyboard.press("Shift+Enter")
    expect(exercise(page, "mse").locator(".ml-step")).to_have_count(1)


@pytest.mark.parametrize("browser", [firefox, webkit])
def test_other_browsers_check_an_exercise_and_keep_it(browser, address):
    def in_exercise(selector):
        return f"document.querySelector('.exercise {selector}')"

    with browser() as window:
        window.open(address + ERRORS)
        window.evaluate(f"({in_exercise('textarea')}.focus(), {in_exercise('textarea')}.select())")
        for key in MSE.replace("\n    ", ENTER):
            window.press(key)
        window.evaluate(f"{in_exercise('.check')}.click()")
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while "Right." not in window.evaluate(f"{in_exercise('.card')}.innerText"):
            assert time.monotonic() < deadline
            time.sleep(0.2)
        window.open(address + ERRORS)
        assert window.evaluate(f"{in_exercise('textarea')}.value") == MSE


def test_from_disk_the_page_says_how_to_serve_it_and_gives_help(new_reader, site):
    reader = new_reader(address=f"{site.as_uri()}/")
    page = reader.open()
    expect(page.locator(".notice")).to_contain_text("python -m http.server")
    page.get_by_role("button", name="Solution").first.tap()
    expect(page.locator(".ml-step")).to_contain_text("def mse")
    assert page.locator("textarea").count() == len(reader.python_files) == 0
