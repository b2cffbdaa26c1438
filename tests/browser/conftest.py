import pytest
from playwright.sync_api import expect

from metricslib import course
from metricslib.export import running, site
from metricslib.export.site import export
from metricslib.export.sources import Lesson
from tests.export.notebooks import awkward_notebook, lecturers_notebook
from tools.browser import PATIENCE_MS

expect.set_options(timeout=PATIENCE_MS / 2)


@pytest.fixture(scope="session", autouse=True)
def each_lesson_is_run_once():
    """Several sites are exported from the same notebooks."""
    ran = {}

    def run_all(lessons):
        new = {key: lesson for lesson in lessons if (key := lesson.path.read_bytes()) not in ran}
        ran.update(zip(new, running.run_all(list(new.values())), strict=True))
        return [Lesson(lesson.path, ran[lesson.path.read_bytes()].notebook) for lesson in lessons]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(site, "run_all", run_all)
        yield


@pytest.fixture(scope="session")
def plain_site(tmp_path_factory):
    """The course and a lecturer's two notebooks, exported once for every test that reads them."""
    root = tmp_path_factory.mktemp("export")
    course.copy_lessons(root / "lessons")
    lecturers_notebook(root / "lessons")
    awkward_notebook(root / "lessons")
    return export(root / "lessons", root / "site", answer_key=root / "site/answer_key.html").parent
