"""A Jupyter Server extension, by which a lesson is true to its learner before any cell is run.

Installing the course enables it, by saving.json. To open a notebook runs nobody's code, so whatever
depends on a lecturer's own practice stays as it was saved until its cell is run.
"""

import inspect
import re
from collections.abc import Awaitable
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import Any

from metricslib.course import MATERIAL, edition_named_in, id_of, lessons_in, top_folder
from metricslib.links import relinked
from metricslib.locale import ENGLISH, speaking
from metricslib.practice.progress import learner_progress
from metricslib.practice.sheet import Sheet, load_sheet
from metricslib.review import MapPane
from metricslib.stills import MARK, drop_widget_views

Model = dict[str, Any]

_LOAD = re.compile(r"""^(\w+) *= *load_practice\(\s*["'](?:\w+/)?(\w+)["']""", re.M)
_CALL = re.compile(r"""^(\w+)\.(ask|check|progress)\(\s*(?:(["'])(.*?)\3)?""", re.M)
# A lesson saved before progress had a file holds the only record of its tally.
_OLD_TALLY = re.compile(r"\*\*[1-9]\d* of \d+ solved\.\*\*")


def show_progress(notebook: Model, folder: Path) -> None:
    """Bring the stored text of each question, verdict, tally and map up to date."""
    cells = [cell for cell in notebook.get("cells", []) if cell.get("cell_type") == "code"]
    with speaking(_edition(notebook) or ENGLISH):
        _update(cells, folder)


def show_links(notebook: Model, path: Path) -> None:
    """Lead a lesson's links round those that its folder lacks, until `restore_links`."""
    if not (edition := _edition(notebook)):
        return
    lessons = lessons_in(path.parent)
    with speaking(edition):
        for cell in (cell for cell in notebook["cells"] if cell["cell_type"] == "markdown"):
            if (shown := relinked(cell["source"], path, lessons)) != cell["source"]:
                cell["metadata"][MARK] = {"written": cell["source"], "shown": shown}
                cell["source"] = shown


def restore_links(notebook: Model) -> None:
    """The file keeps each cell as it was written, unless it has been edited since it was shown."""
    for cell in notebook.get("cells", []):
        match cell.get("metadata", {}).pop(MARK, None):
            case {"written": written, "shown": shown} if shown == "".join(cell["source"]):
                cell["source"] = written


def _edition(notebook: Model) -> str | None:
    cells = (cell for cell in notebook.get("cells", []) if cell.get("cell_type") == "code")
    return edition_named_in("".join("".join(cell["source"]) for cell in cells))


def _update(cells: list[Model], folder: Path) -> None:
    lessons: dict[str, str] = {}
    adapted = {id_of(file.parent.name) for file in top_folder(folder).glob(f"{MATERIAL}/*/*.py")}
    for cell in cells:
        source = "".join(cell["source"])
        lessons.update(_LOAD.findall(source))
        calls = [call for call in _CALL.findall(source) if call[0] in lessons]
        for output in cell.get("outputs", []):
            kind = output.get("metadata", {}).get(MARK)
            if kind == MapPane.kind and "".join(output["data"]["text/plain"]) == "<map>":
                if not adapted:
                    output["data"]["text/html"] = MapPane(learner_progress(folder), folder).still()
            elif calls and kind and output["output_type"] == "execute_result":
                variable, method, _, name = calls[-1]
                if id_of(lessons[variable]) in adapted and kind != "verdict":
                    continue
                # A lesson or an item that the course does not have keeps its stored text.
                with suppress(ValueError, KeyError):
                    sheet = load_sheet(lessons[variable], learner_progress(folder))
                    stored = "".join(output["data"]["text/markdown"])
                    text = _text(sheet, (method, kind), name, stored, source)
                    output["data"].update({"text/markdown": text, "text/plain": text})


def _text(sheet: Sheet, shown: tuple[str, str], name: str, stored: str, source: str) -> str:
    match shown:
        case "ask", "question":
            return sheet.question_text(name)
        case "check", "verdict":
            return sheet.with_kept_code(name, stored, source)
        case "progress", "progress":
            if sheet.progress.entries(sheet.lesson) or not _OLD_TALLY.match(stored):
                return sheet.tally().text
    return stored


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    contents = server.contents_manager
    get = contents.get

    def update(model: Model, path: str, opening: bool = True) -> Model:
        if model.get("type") == "notebook" and model.get("content"):
            # Whatever is odd about a notebook, it must still open.
            try:
                file = Path(contents.root_dir, path.strip("/"))
                show_progress(model["content"], file.parent)
                if opening:
                    show_links(model["content"], file)
            except Exception:
                server.log.exception("Could not show the progress in %s", path)
        return model

    def before_saving(model: Model, path: str, **_: object) -> None:
        if model.get("type") == "notebook":
            drop_widget_views(model.get("content") or {})
            restore_links(model.get("content") or {})
            update(model, path, opening=False)

    async def update_later(model: Awaitable[Model], path: str) -> Model:
        return update(await model, path)

    @wraps(get)
    def get_with_progress(path: str, *arguments: Any, **options: Any) -> Any:
        model = get(path, *arguments, **options)
        return update_later(model, path) if inspect.isawaitable(model) else update(model, path)

    # Registering adds a hook; setting `pre_save_hook` would displace the user's own.
    contents.register_pre_save_hook(before_saving)
    # A click does not count as an edit, so it may never be saved, and must be shown on opening.
    # Jupyter has no hook for that. Its one other way, a contents manager of our own, would displace
    # the user's, such as Jupytext's.
    contents.get = get_with_progress
