"""A form that takes a file, offers its columns, and shows the report."""

import base64
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import ipywidgets as w
from anywidget import AnyWidget
from IPython.display import display
from markupsafe import Markup
from traitlets import Int, TraitError, Unicode

from metricslib.locale import joined, later, now, refusal, tr, trc
from metricslib.widgets import Bundle, Live

from . import page
from .catalogue import METRICS
from .files import report_file
from .limits import MAX_UPLOAD_BYTES
from .options import FIELDS, TASKS, OptionNeeded, split_labels, split_thresholds
from .reading.header import find_header
from .reading.sheets import open_sheets
from .result import Report
from .wording import shown

_KINDS = (".csv", ".tsv", ".txt", ".xlsx", ".json", ".jsonl", ".ndjson", ".gz", ".parquet")
_STILL = later(
    "Run this cell for a form that takes a file of predictions, lets you pick its columns, and "
    "shows the report."
)
_HINT = later(
    "Hold Ctrl or ⌘ to pick several models, or a column for each class. The truth needs a file of "
    "its own only if it is not beside the predictions."
)
_NO_TRUTH = _UPLOADED = "\0"
_READING = "header_row", "sheet", "encoding"
# These few appear only when the file raises their question.
_RARE = "as_is", "sheet", "decimal", "encoding"

# So that running the cell again, as after a reload, brings back the last report's files and fields.
_last_used: dict[Path, tuple[list[Any], dict[str, Any]]] = {}


def upload_form(folder: str | Path = ".") -> "UploadForm":
    """A form for an uploaded file, or one in `folder`. Its `result` is the last report made."""
    return UploadForm(Path(folder))


class UploadButton(AnyWidget):
    _esm = Path(__file__).with_name("upload_button.js").read_text()
    label = Unicode().tag(sync=True)
    accept = Unicode(",".join(_KINDS)).tag(sync=True)
    limit = Int(MAX_UPLOAD_BYTES).tag(sync=True)


class UploadForm(Live):
    kind, name = "form", "upload"

    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.result: Report | None = None
        self._output: Any = None

    def still(self) -> Bundle:
        return {"text/html": _notice(now(_STILL)), "text/plain": now(_STILL)}, {}

    def widgets(self) -> list[w.Widget]:
        self.controls = Controls(self)
        return [self.controls.box]

    def _ipython_display_(self) -> None:
        self._data, self._metadata = self._repr_mimebundle_()
        self._output = display(self._data, metadata=self._metadata, raw=True, display_id=True)
        if self.folder in _last_used:
            self.controls.resume(*_last_used[self.folder])

    def keep(self, html: str) -> None:
        """Make the report the still version, which is what a saved notebook reopens with."""
        if self._output:
            data = self._data | {"text/html": _notice(now(_STILL)) + html}
            self._output.update(data, metadata=self._metadata, raw=True)


class _FilePicker:
    """An upload, or a file in the folder, which is read afresh. The menu shows which is in use."""

    def __init__(self, folder: Path, action: str, title: str, taken: Callable[[], None]) -> None:
        self._folder, self._taken = folder, taken
        self.button, self.menu = UploadButton(label=action), _field(w.Dropdown, title)
        self.button.on_msg(lambda _, name, sent: self.take(name, bytes(sent[0]) if sent else None))
        self.menu.observe(self._pick, "value")
        self.hold("", None)

    def hold(self, name: str, source: Path | bytes | None) -> None:
        """With a name, a `source` of None is an upload that was too big to send."""
        self.name, self.source = name, source
        value = _UPLOADED if name and not isinstance(source, Path) else name
        files = {one.name for one in self._folder.glob("*") if one.suffix.lower() in _KINDS}
        held = tr("{name} (uploaded)", name=shown(name)) if value != name else shown(name)
        options = {"": trc("file", "none")} | {one: shown(one) for one in sorted(files)}
        options |= {value: held} if name else {}
        self.menu.unobserve(self._pick, "value")
        self.menu.options = [(label, value) for value, label in options.items()]
        self.menu.value = value
        self.menu.observe(self._pick, "value")

    def take(self, name: str, source: Path | bytes | None) -> None:
        self.hold(name, source)
        self._taken()

    def _pick(self, change: Any) -> None:
        self.take(change.new, self._folder / change.new if change.new else None)

    def columns(self, row: int | None, sheet: str | None, encoding: str | None) -> list[str]:
        if self.source is not None:
            sheets = open_sheets(self.source, sheet, encoding, one_of_two=True)
            return find_header(sheets, (), row).columns
        if self.name:
            raise refusal(
                "A file over {limit} MB is too big to upload here. Drag it into JupyterLab's "
                "file browser, beside this notebook, press Refresh and pick it.",
                limit=MAX_UPLOAD_BYTES // 10**6,
            )
        return []


class Controls:
    """One showing of the form."""

    def __init__(self, form: UploadForm) -> None:
        self._form, self._busy = form, False
        self._served = set[str]()  # The predictions' columns when the truth's file was last used.
        folder = form.folder
        self.file = _FilePicker(folder, tr("Upload a file"), trc("form", "File"), self._take_file)
        self.truth_file = _FilePicker(
            folder, tr("Upload the truth"), trc("form", "Truth's file"), self._take_truth
        )
        self.refresh = w.Button(description=trc("form", "Refresh"))
        self.go = w.Button(description=tr("Make the report"), button_style="primary")
        self.message, self.output = w.HTML(), w.HTML()
        self.fields = field = _fields()
        left = "join", "truth", "models", "metric", "task", "independent"
        right = "positive", "labels", "threshold", "group", "by", "weight", "header_row"
        rows = [
            _row([self.file.menu, self.file.button, self.refresh]),
            _row([self.truth_file.menu, self.truth_file.button]),
            _row([w.VBox([field[name] for name in side]) for side in (left, right)]),
            w.HTML(_notice(now(_HINT))),
            _row([field[name] for name in _RARE]),
        ]
        self.box = w.VBox([*rows, self.go, self.message, self.output])
        self.box.layout.max_width = "830px"
        self._take_file()
        self.refresh.on_click(lambda _: self._refresh())
        self.go.on_click(lambda _: self._make_report())
        for name, one in field.items():
            changed = self._list_columns if name in _READING else self._outdate
            one.observe(lambda _, changed=changed: changed(), "value")

    def resume(self, files: list[Any], values: dict[str, Any]) -> None:
        self.file.take(*files[0])
        self.truth_file.take(*files[1])
        for name in [*_READING, *values]:
            with suppress(TraitError):  # The file may no longer have that column.
                self.fields[name].value = values[name]
            if values[name]:
                self.fields[name].layout.display = None
        self._make_report()

    def _take_file(self) -> None:
        """No option holds for the next file, and the truth's file only if it suits it."""
        self._busy = True
        for name, field in self.fields.items():
            field.value = type(field.value)()
            field.layout.display = "none" if name in _RARE else None
        self._busy, self._is_new = False, True
        self._list_columns()

    def _check_truth_file(self, own: set[str], sheet: str | None, encoding: str | None) -> str:
        """Corrected predictions have the same columns as before, and any have an id to join on."""
        try:
            shared = own & set(self.truth_file.columns(None, sheet, encoding))
            suits = shared <= self._served <= own if self._served else bool(shared)
        except (ValueError, OSError) as error:
            suits = isinstance(error, OptionNeeded) and error.option == "sheet"
        name = shown(self.truth_file.name)
        if suits:
            return tr("The truth comes from {file}.", file=name)
        self.truth_file.hold("", None)
        return tr("It does not go with {file}, which is no longer used.", file=name)

    def _take_truth(self) -> None:
        self._served = set()
        self._list_columns()

    def _refresh(self) -> None:
        had_report = self._form.result is not None
        for picker in (self.file, self.truth_file):
            picker.hold(picker.name, picker.source)
        self._list_columns()
        if had_report:
            self._make_report()

    def _given(self) -> dict[str, Any]:
        given = {name: field.value for name, field in self.fields.items()}
        given |= {name: one.strip() or None for name, one in given.items() if isinstance(one, str)}
        if (row := given["header_row"]) and not row.isdecimal():
            raise refusal("Header row must be a row's number, such as 3.")
        return given | {"header_row": row and int(row)}

    def _list_columns(self) -> None:
        if self._busy:
            return
        field, self.go.disabled = self.fields, True
        with self._explaining(self.file.name):
            row, sheet, encoding = map(self._given().get, _READING)
            own, news = self.file.columns(row, sheet, encoding), ""
            if own and self._is_new and self.truth_file.name:
                news = self._check_truth_file(set(own), sheet, encoding)
            self._is_new = not own
            with self._explaining(self.truth_file.name):
                others = self.truth_file.columns(None, sheet, encoding)
                no_truth = (tr("none: each row has a score"), _NO_TRUTH)
                _offer(field["truth"], ["", *(others or own)], *[no_truth] * bool(own))
                _offer(field["models"], own)
                for name in ("group", "by", "weight"):
                    _offer(field[name], ["", *others, *own])
                _offer(field["join"], ["", *(own if others else ())])
                field["join"].layout.display = None if others else "none"
                self.go.disabled = not own
                told = tr("Read {file}.", file=shown(self.file.name))
                told = joined([told, news, tr("Now pick its columns.")])
                self.message.value = _notice(told) if own else ""

    def _make_report(self) -> None:
        with self._explaining():
            given, file, truth_file = self._given(), self.file, self.truth_file
            truth, models = given.pop("truth"), given.pop("models")
            if not truth or not models or file.source is None:
                raise refusal("Pick the truth column and at least one column of predictions.")
            self.message.value = _notice(trc("form", "Working…"))
            self._served = {column for _, column in self.fields["models"].options}
            given["labels"] = split_labels(given["labels"] or "") or None
            given["threshold"] = split_thresholds(given["threshold"] or "")
            truth = None if truth == _NO_TRUTH else truth
            result = report_file(file.source, truth, models, truth_file=truth_file.source, **given)
            result.source, self._form.result = file.name, result
            self.output.value, self.message.value = _download(result) + result._repr_html_(), ""
            files = [(one.name, one.source) for one in (file, truth_file)]
            _last_used[self._form.folder] = files, {n: f.value for n, f in self.fields.items()}
            self._form.keep(self.output.value)

    def _outdate(self) -> None:
        """A report never stands under fields that it was not made with."""
        if self._form.result:
            self._form.keep("")
            self.output.value, self._form.result = "", None
            self.message.value = _notice(tr("Something has changed. Make the report again."))

    @contextmanager
    def _explaining(self, file: str = "") -> Iterator[None]:
        """Say in the form what goes wrong, since a callback has no cell."""
        self._outdate()
        try:
            yield
            return
        except OptionNeeded as question:
            for name, _ in question.answers:
                self.fields[name].layout.display = None
            problem = question.for_form()
        except FileNotFoundError as error:
            gone = shown(Path(error.filename).name)
            problem, file = tr("{file} is no longer in the folder. Pick another.", file=gone), ""
        except (ValueError, OSError) as error:
            problem = str(error)
        except Exception as error:
            problem = tr("The report failed: {error}", error=repr(error))
        about = tr("{file} cannot be read yet.", file=shown(file)) if file else ""
        self.message.value = _notice(joined([about, problem]), alert=True)


def _fields() -> dict[str, Any]:
    tasks = [(tr("from the data"), ""), *((now(task), str(task)) for task in TASKS)]
    metrics = [(tr("the usual one"), ""), *((one.title, key) for key, one in METRICS.items())]
    kinds: dict[str, Any] = {
        "task": (w.Dropdown, {"options": tasks}),
        "metric": (w.Dropdown, {"options": metrics}),
        "positive": (w.Text, {"placeholder": tr("for two classes")}),
        "labels": (w.Text, {"placeholder": tr("low, mid, high")}),
        "threshold": (w.Text, {"placeholder": tr("0.5, or forest=0.3, svm=0")}),
        **dict.fromkeys(("group", "by", "weight", "join"), (w.Dropdown, {"options": [("", "")]})),
        **dict.fromkeys(("independent", "as_is"), (w.Checkbox, {})),
        **dict.fromkeys(("decimal", *_READING), (w.Text, {"continuous_update": False})),
    }
    fields = {name: _field(kind, now(FIELDS[name]), **more) for name, (kind, more) in kinds.items()}
    fields["header_row"].placeholder = tr("found by itself")
    fields["truth"] = _field(w.Dropdown, trc("form", "Truth"), options=[("", "")])
    return fields | {"models": _field(w.SelectMultiple, trc("form", "Predictions"), rows=5)}


def _offer(field: Any, columns: Iterable[str], *more: tuple[str, str]) -> None:
    """New options, and still the same choice if it is among them."""
    options = [*((shown(column), column) for column in dict.fromkeys(columns)), *more]
    if list(field.options) != options:
        chosen, values = field.value, [value for _, value in options]
        field.options = options
        if isinstance(chosen, tuple):
            field.value = [one for one in chosen if one in values]
        else:
            field.value = chosen if chosen in values else ""


def _download(result: Report) -> str:
    link = '<a download="{}-report.html" href="data:text/html;base64,{}" style="{}">{}</a>'
    content = base64.b64encode(result.to_html().encode()).decode()
    stem = re.sub(r"(?i)(\.[a-z]+)?(\.gz)?$", "", result.source or "", count=1)
    look = "color:#3b86cf;text-decoration:underline"
    return str(Markup(link).format(stem, content, look, tr("Download this report")))


def _field(kind: type[w.Widget], description: str, **more: Any) -> Any:
    return kind(description=description, layout={"width": "310px", "max_width": "99%"}, **more)


def _row(children: list[w.Widget]) -> w.Box:
    return w.Box(children, layout={"flex_flow": "row wrap", "margin": "6px 0 0"})  # English


def _notice(text: str, *, alert: bool = False) -> str:
    look = "border-left:3px solid #d98a12;padding:2px 12px" if alert else "opacity:0.75"
    role = "alert" if alert else "status"
    style = f"line-height:1.45;margin:4px 0;{look}"
    return f'<div role="{role}" style="{style}">{page.literal(text)}</div>'
