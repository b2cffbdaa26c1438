"""Learners keep their copies, so the lessons of f0350f0 (v1) and 37c32aa (v2) must still run."""

import json
import re
from pathlib import Path

import pytest

from metricslib.course import ORIGINALS

LESSONS = {
    f"{release}-{lesson}": cells
    for release in ("v1", "v2")
    for lesson, cells in json.loads(
        Path(__file__).with_name(f"lessons_{release}.json").read_text(encoding="utf-8")
    ).items()
}
# A figure that today's lessons draw by the same call is tested with them.
DRAWN_TODAY = {
    code
    for path in ORIGINALS.glob("*.ipynb")
    for cell in json.loads(path.read_text(encoding="utf-8"))["cells"]
    if re.fullmatch(r"(explore|plot)_\w+\(.*(\n[ )].*)*", code := "".join(cell["source"]))
}


def without_ends(printed):
    return re.sub(r"low=.*?\)|from -?[\d.]+ to -?[\d.]+", "", printed)


@pytest.mark.filterwarnings("ignore:This value is mostly decided")
@pytest.mark.parametrize("lesson", LESSONS)
def test_it_runs_and_prints_the_same_but_for_the_ends_of_intervals(
    lesson, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    names = {}
    for cell in LESSONS[lesson]:
        if cell["code"] not in DRAWN_TODAY:
            exec(cell["code"], names)
        assert without_ends(capsys.readouterr().out) == without_ends(cell["printed"]), cell["code"]
