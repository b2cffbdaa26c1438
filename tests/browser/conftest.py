import pytest

from metricslib import course
from metricslib.export.site import export
from tests.export.notebooks import awkward_notebook, lecturers_notebook


@pytest.fixture(scope="session")
def plain_site(tmp_path_factory):
    """The course and a lecturer's two notebooks, exported once for every test that reads them."""
    root = tmp_path_factory.mktemp("export")
    course.copy_lessons(root / "lessons")
    lecturers_notebook(root / "lessons")
    awkward_notebook(root / "lessons")
    return export(root / "lessons", root / "site", answer_key=root / "site/answer_key.html").parent
