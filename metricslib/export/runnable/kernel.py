"""Answers a page's requests. It runs in the browser, on the notebooks' own checker and cards.

The browser owns the progress. Each request brings the file and the actions not yet in it, and each
reply takes back the new lines, so that ending this Python at any moment loses nothing.
"""

import contextlib
import io
import json
import textwrap
from pathlib import Path
from typing import Any

from metricslib.course import top_folder
from metricslib.export.runnable.running import CannotRun, value_of
from metricslib.locale import speaking, tr
from metricslib.practice.cards import tally_card, verdict_card
from metricslib.practice.checker import MOST_SHOWN, Status, Verdict
from metricslib.practice.progress import FILE_NAME, RESET, Progress, learner_progress
from metricslib.practice.records import Question
from metricslib.practice.sheet import Sheet, load_sheet

Json = dict[str, Any]

_panes: dict[str, Any] = {}


def answer(message: str) -> str:
    request = json.loads(message)
    with speaking(request["language"]):
        return json.dumps(_reply(request))


def _reply(request: Json) -> Json:
    file = top_folder(Path.cwd()) / FILE_NAME
    file.write_text(request["progress"], encoding="utf-8")
    size, progress = file.stat().st_size, learner_progress()
    for action in sorted(request["actions"], key=lambda action: action["time"]):
        # The site may have been updated since, and lost a lesson, an item or an option.
        with contextlib.suppress(ValueError, IndexError):
            load_sheet(action["lesson"], progress, Path.cwd()).receive(action["item"], action)
    reply = _REQUESTS[request["do"]](request, progress)
    lines = file.read_bytes()[size:].decode()
    changed = {json.loads(line)["lesson"] for line in lines.splitlines() if line}
    lessons = {}
    for lesson in changed | {request.get("lesson", "")}:
        with contextlib.suppress(ValueError):  # The review has no sheet.
            lessons[lesson] = _shown_of(load_sheet(lesson, progress, Path.cwd()))
    return reply | {"lines": lines, "lessons": lessons}


def _shown_of(sheet: Sheet) -> Json:
    """All that a lesson's page shows of the progress, so that a reload needs no Python."""
    items = {
        name: {"picked": sheet.picked(name)}
        if isinstance(sheet.items[name], Question)
        else {
            "code": sheet.code(name) or None,
            "opened": sheet.hints_opened(name),
            "standing": standing.value,
        }
        for name, standing in sheet.standings().items()
    }
    shown: Json = {"items": items, "tally": tally_card(sheet).state}
    restarts = [e for e in sheet.progress.history(sheet.lesson, "") if e.event == RESET]
    return shown | ({"restarted": len(restarts)} if restarts else {})


def _check(request: Json, progress: Progress) -> Json:
    sheet, name = load_sheet(request["lesson"], progress, Path.cwd()), request["item"]
    printed = io.StringIO()
    try:
        function = value_of(request["subject"], request["source"], request["earlier"], printed)
        verdict = sheet.check(name, function, request["source"])
    except CannotRun as obstacle:
        verdict = Verdict(Status.WRONG, str(obstacle))
    if text := printed.getvalue()[: 5 * MOST_SHOWN].strip():
        parts = [verdict.text, tr("Your code printed:"), textwrap.indent(text, "    ")]
        verdict = Verdict(verdict.status, "\n\n".join(parts))
    return verdict_card(sheet, name, verdict).state


def _tally(request: Json, progress: Progress) -> Json:
    load_sheet(request["lesson"], progress, Path.cwd()).receive("", request["message"])
    return {}


def _pane(request: Json, _: Progress) -> Json:
    if (subject := request["subject"]) not in _panes:
        _panes[subject] = value_of(subject, request["source"], request["earlier"], io.StringIO())
    _panes[subject].receive(request["message"])
    return {"state": _panes[subject].state}


def _download(_: Json, progress: Progress) -> Json:
    return {"text": progress.text()}


def _load(request: Json, progress: Progress) -> Json:
    try:
        new = progress.merge(request["text"])
    except ValueError as refusal:
        return {"said": str(refusal)}
    if not new:
        return {"said": tr("That file holds nothing that is not already here.")}
    return {"said": tr("Loaded, and added to what was already here.")}


_REQUESTS = {"check": _check, "tally": _tally, "pane": _pane, "download": _download, "load": _load}
