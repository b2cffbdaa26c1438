"""The guide's first page, followed word for word with the package installed from a wheel."""

import os
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat import v4
from playwright.sync_api import expect

from tests.browser.test_runnable import run
from tools.browser import PATIENCE_MS, OpenNotebook, chromium, jupyter_lab
from tools.hosting import hosted

pytestmark = pytest.mark.browser

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs/authoring.md").read_text(encoding="utf-8").split("\n## ")[1]
LESSON = "03_confusion_matrix"
ANSWER = "def missed(y, y_pred):\n    return np.sum(y > y_pred)\n"


def shell(script, folder):
    subprocess.run(["sh", "-ec", script], cwd=folder, check=True)


def test_copy_drop_add_and_publish(tmp_path, monkeypatch):
    wheel, course = tmp_path / "wheel", tmp_path / "my-course"
    install = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", wheel, ROOT]
    subprocess.run(install, check=True)
    monkeypatch.setenv("PYTHONPATH", str(wheel))
    monkeypatch.setenv("PATH", str(wheel / "bin"), prepend=os.pathsep)
    shell(f"{sys.executable} -c 'import metricslib as m; print(m.__file__)' >where", tmp_path)
    assert (tmp_path / "where").read_text().startswith(str(wheel))

    copy, data, practice, prose, *code, publish = re.findall(r"(?s)```\w+\n(.*?)```", GUIDE)
    shell(copy, tmp_path)
    for name, text in zip(
        re.findall(r"Save this as `(.*?)`", GUIDE), (data, practice), strict=True
    ):
        (course / name).parent.mkdir(parents=True, exist_ok=True)
        (course / name).write_text(text, encoding="utf-8")
    lesson = nbformat.read(course / f"{LESSON}.ipynb", 4)
    lesson.cells += [v4.new_markdown_cell(prose), *map(v4.new_code_cell, code)]
    nbformat.write(lesson, course / f"{LESSON}.ipynb")
    shell(publish, course)

    with chromium() as page:
        with (
            jupyter_lab(course, ["metricslib", "lab", "."]) as server,
            OpenNotebook(page, server, f"{LESSON}.ipynb") as notebook,
        ):
            assert len(list(course.glob("*.ipynb"))) == 3
            shown = "\n".join(cell["source"] for cell in notebook.cells())
            assert "Next: [Review and final test](review_and_final_test.ipynb)." in shown
            last = len(lesson.cells) - 1
            notebook.run_cell(next(i for i, c in enumerate(lesson.cells) if c.cell_type == "code"))
            notebook.run_cell(last, f'{ANSWER}practice.check("missed", missed)')
            expect(notebook.show(last)).to_contain_text("These are the false negatives.")

        with hosted(tmp_path / "site") as address:
            page.goto(f"{address}worksheet.html")
            expect(page.locator("h2")).to_have_text(["0Start here", "3The confusion matrix"])
            page.goto(f"{address}pages/{LESSON}.html")
            link = page.get_by_role("link", name="our clinic").evaluate("link => link.href")
            assert page.request.get(link).text() == data
            wrong = ANSWER.replace(">", "!=")
            assert "That counts false alarms too." in run(page, "missed", wrong)["html"]
            assert "These are the false negatives." in run(page, "missed", ANSWER)["html"]
            page.goto(f"{address}pages/review_and_final_test.html")
            titles = page.locator(".ml-title")
            expect(titles).to_have_text(["Start here", "The confusion matrix"])
            page.get_by_role("button", name="Start on the whole course").click()
            expect(page.get_by_text(re.compile(r"Problem 1 of \d"))).to_be_visible(
                timeout=PATIENCE_MS
            )
            expect(titles).to_have_count(2)
