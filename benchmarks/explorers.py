"""Time every lesson and explorer in real JupyterLab, beside the same drawing under `interact`.

uv run python -m benchmarks.explorers [LESSON ...]
"""

import argparse
import ast
import itertools
import random
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from playwright.sync_api import Locator, Page

from metricslib.course import NOTEBOOKS, ORIGINALS
from metricslib.stills import MARK
from tools.browser import OpenNotebook, Server, chromium, jupyter_lab

MOVES = 9
PAUSE_MS = 100
COUNT_BYTES = """
window.received = 0;
window.WebSocket = class extends WebSocket {
  constructor(...args) {
    super(...args);
    this.addEventListener("message", ({ data }) => (received += data.byteLength ?? data.length));
  }
};"""
# From the mouse event to just after the browser has painted the changed picture.
WATCH = """cell => {
  let moved;
  for (const type of ["pointermove", "pointerup"]) {
    document.addEventListener(type, (event) => (moved = event.timeStamp), true);
  }
  const changed = () => requestAnimationFrame(() => {
    const afterPaint = new MessageChannel();
    afterPaint.port1.onmessage = () => window.report?.(performance.now() - moved);
    afterPaint.port2.postMessage(0);
  });
  const overlay = cell.querySelector("svg[role=img]");
  if (overlay) new MutationObserver(changed).observe(overlay, { subtree: true, childList: true });
  else cell.addEventListener("load", changed, true);
}"""
ARM = """() => { window.latency = new Promise((resolve, reject) => {
  window.report = resolve;
  setTimeout(reject, 10000, new Error("the picture did not change"));
}); }"""
PEAK_MEGABYTES = """import resource, sys
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
peak // (10**6 if sys.platform == "darwin" else 977)"""


def moves(page: Page, cell: Locator) -> Iterator[None]:
    """Each step changes the picture: it drags the first slider, or else clicks something."""
    handle = cell.locator(".noUi-handle").first
    if not handle.count():
        buttons = cell.locator(".ml-switch").all() or cell.locator(".widget-toggle-button").all()
        for button in itertools.islice(itertools.cycle(buttons), 1, MOVES + 2):
            button.click()
            yield
        return
    handle.hover()
    track = cell.locator(".noUi-base").first.bounding_box()
    assert track
    now, last = (float(handle.get_attribute(f"aria-value{v}") or 0) for v in ("now", "max"))
    stops = (1, 0.2, 0.8, 0) if now < last / 2 else (0, 0.8, 0.2, 1)
    page.mouse.down()
    for share in itertools.islice(itertools.cycle(stops), MOVES + 1):
        page.mouse.move(track["x"] + share * track["width"], track["y"])
        yield


def median_latency(page: Page, cell: Locator) -> float:
    cell.evaluate(WATCH)
    times = []
    page.evaluate(ARM)
    for _ in moves(page, cell):
        times.append(page.evaluate("latency"))
        page.wait_for_timeout(PAUSE_MS + random.uniform(0, 17))  # Any phase of the refresh.
        page.evaluate(ARM)
    page.evaluate("report()")
    page.mouse.up()
    return statistics.median(times[1:])


def time_explorer(notebook: OpenNotebook, index: int, source: str) -> str:
    page, cell = notebook.page, notebook.show(index)
    page.wait_for_timeout(300)
    page.evaluate("received = 0")
    started = time.perf_counter()
    notebook.run_cell(index)
    cell.locator(".ml-stage").wait_for()
    ready, sent = time.perf_counter() - started, page.evaluate("received")
    ours = median_latency(page, notebook.show(index))

    *setup, call = map(ast.unparse, ast.parse(source).body)
    probe = f"e = {call}\n[d['kind'] == 'choice' for d in e.dials]"
    is_choice = value_of(notebook, index, "\n".join([*setup, probe]))
    dial = is_choice.index(min(is_choice))
    baseline = "from benchmarks.under_interact import under_interact"
    notebook.run_cell(index, f"{baseline}\nunder_interact(lambda: {call}, {dial})")
    cell.locator(".jp-OutputArea img").wait_for()
    theirs = median_latency(page, notebook.show(index))

    race = f"{ours:.0f} / {theirs:.0f} ms, {theirs / ours:.1f}×"
    name = f"`{call.partition('(')[0]}`"
    return f"{name} | {race} | {ready:.1f} s | {sent / 1e6:.2f} MB"


def value_of(notebook: OpenNotebook, index: int, source: str) -> Any:
    notebook.run_cell(index, source)
    return ast.literal_eval(notebook.cells()[index]["outputs"][-1]["data"]["text/plain"])


def time_lesson(page: Page, server: Server, lesson: str, sliders: bool) -> str:
    with OpenNotebook(page, server, lesson) as notebook:
        page.wait_for_timeout(2000)
        started = time.perf_counter()
        notebook.run_all()
        seconds = time.perf_counter() - started
        code = {i: cell for i, cell in enumerate(notebook.cells()) if cell["cell_type"] == "code"}
        megabytes = value_of(notebook, max(code), PEAK_MEGABYTES)
        notebook.run_cell(max(code), f"sys.path.append({str(Path(__file__).parents[1])!r})")
        for i, cell in code.items():
            if sliders and any(
                o.get("metadata", {}).get(MARK) == "explorer" for o in cell["outputs"]
            ):
                print(f"| {lesson[:2]} | {time_explorer(notebook, i, cell['source'])} |")
    return f"| {Path(lesson).stem} | {seconds:.1f} s | {megabytes} MB |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*", help="the start of a name, such as 05")
    parser.add_argument("--run-all-only", action="store_true", help="leave the sliders alone")
    arguments = parser.parse_args()
    chosen = [name for name in NOTEBOOKS if name.startswith(tuple(arguments.lessons or [""]))]
    if not chosen:
        sys.exit(f"No lesson's name starts with {arguments.lessons}.")
    print("| Lesson | Explorer | Ours / interact | Run to usable | Sent |")
    print("|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(ORIGINALS, folder, dirs_exist_ok=True)
        with jupyter_lab(Path(folder)) as server, chromium() as page:
            page.add_init_script(COUNT_BYTES)
            sliders = not arguments.run_all_only
            rows = [time_lesson(page, server, lesson, sliders) for lesson in chosen]
    print("\n| Lesson | Run All | Kernel's peak memory |\n|---|---|---|", *rows, sep="\n")


if __name__ == "__main__":
    main()
