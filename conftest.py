import gc
import os
import re

import pytest

# Here, above notebooks/ and tests/ alike, so that every kernel that a test starts inherits them.
# Each core has a worker of its own, so more threads would only wait for each other.
os.environ.setdefault("OMP_NUM_THREADS", "1")

from metricslib.course import ORIGINALS
from metricslib.locale import languages
from metricslib.practice.progress import SWITCH

os.environ[SWITCH] = "off"
# Figures are kept for many tests, and every full collection walks them all.
gc.set_threshold(100_000)
ON_A_SITE = {"test_editions", "test_export", "test_other_browsers", "test_phones", "test_runnable"}


def pytest_ignore_collect(collection_path, config):
    """The browser tests import Playwright, which a learner does not install."""
    if config.getoption("markexpr") == "not browser" and collection_path.name == "browser":
        return True
    return None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    has_japanese = "ja" in languages() and any(ORIGINALS.glob("ja/*.ipynb"))
    for item in items:
        # A worker runs a lesson once and keeps it, so all the tests of one lesson go to one worker.
        file = item.nodeid.partition("::")[0]
        lesson = file.startswith("tests/lessons/") and re.search(r"(\d\d)_[a-z]", item.nodeid)
        group = lesson[1] if lesson else file
        if file.startswith("tests/browser/"):
            # Two at a time, since each has a browser and more. One worker exports every site.
            group = "site" if item.path.stem in ON_A_SITE else "lab"
        item.add_marker(pytest.mark.xdist_group(group))
        in_japanese = item.get_closest_marker("japanese") or file.startswith("notebooks/ja/")
        if in_japanese and not has_japanese:
            item.add_marker(pytest.mark.skip("There is no Japanese edition."))


def pytest_make_parametrize_id(val, argname):
    """A workbook's bytes hold the time, and every worker must give a test the same name."""
    return argname if isinstance(val, bytes) else None
