"""A form that takes a file, offers its columns, and shows the report."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import ipywidgets as w
from anywidget import AnyWidget
from traitlets import Int, Unicode

from metricslib.widgets import Bundle, Live

from . import page
from .files import contents, report_file
from .limits import MAX_UPLOAD_BYTES
from .options import TASKS, OptionNeeded, split_labels
from .reading.header import find_header
from .reading.sheets import open_sheets
from .result import Report
from .wording import shown

_KINDS = (".csv", ".tsv", ".txt", ".xlsx")
_STILL = (
    "Run this cell for a form that takes a CSV, TSV or xlsx file, lets you pick its truth and "
    "prediction columns, and shows the report."
)


def upload_form(folder: str | Path = ".") -> "UploadForm":
    """A form for an uploaded file, or one in `folder`. Its `result` is the last report made."""
    return UploadForm(Path(folder))


class UploadGuard(AnyWidget):
    """Empties an upload in the browser if it is too big to send, and sends its name instead."""

    _esm = Path(__file__).with_name("upload_guard.js").read_text()
    upload_id = Unicode().tag(sync=True)
    limit = Int(MAX_UPLOAD_BYTES).tag(sync=True)


class UploadForm(Live):
    kind, name = "form", "upload"

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.result: Report | None = None

    def still(self) -> Bundle:
        return {"text/html": _notice(_STILL), "text/plain": _STILL}, {}

    def widgets(self) -> list[w.Widget]:
        self.controls = Controls(self)
        return [self.controls.box]


class Controls:
    """One showing of the form."""

    def __init__(self, form: UploadForm) -> None:
        self._form, self._data, self._source = form, b"", ""
        self.upload = w.FileUpload(accept=",".join(_KINDS), description="Upload a file")
        self.local = _field(w.Dropdown, "Or pick one")
        self.refresh = w.Button(description="Refresh", tooltip="Look in the folder again")
        self.truth = _field(w.Dropdown, "Truth")
        self.models = _field(w.SelectMultiple, "Predictions", rows=5)
        self.task = _field(
            w.Dropdown, "Task", options=[("from the data", None), *zip(TASKS, TASKS, strict=True)]
        )
        self.positive = _field(w.Text, "Positive", placeholder="for two classes")
        self.labels = _field(w.Text, "Labels", placeholder="low, mid, high")
        # These few appear only when the file raises their question.
        self.rare = {
            name: _field(w.Text, name.capitalize()) for name in ("sheet", "decimal", "encoding")
        }
        self.go = w.Button(description="Make the report", button_style="primary", disabled=True)
        self.message, self.output = w.HTML(), w.HTML()
        guard = UploadGuard(upload_id=self.upload.model_id)
        hint = w.HTML(_notice("Hold Ctrl or ⌘ to pick several columns of predictions."))
        choices = [
            w.VBox([self.truth, self.models]),
            w.VBox([self.task, self.positive, self.labels, *self.rare.values()]),
        ]
        rows = [_row([self.upload, self.local, self.refresh, guard]), _row(choices), hint]
        self.box = w.VBox(
            [*rows, self.go, self.message, self.output], layout={"max_width": "830px"}
        )

        self._hide_rare()
        self._list_folder()
        self.refresh.on_click(lambda _: self._list_folder())
        self.upload.observe(lambda _: self._take_upload(), "value")
        guard.on_msg(lambda _, name, __: self._take(name, _too_big))
        self.local.observe(lambda _: self._take_local(), "value")
        for name in ("sheet", "encoding"):
            self.rare[name].continuous_update = False
            self.rare[name].observe(lambda _: self._list_columns(), "value")
        self.go.on_click(lambda _: self._make_report())

    def _list_folder(self) -> None:
        files = (one for one in self._form.folder.glob("*") if one.suffix.lower() in _KINDS)
        self.local.options = [("", None), *((shown(one.name), one) for one in sorted(files))]
        self.local.value = None

    def _take_upload(self) -> None:
        if self.upload.value:
            file = self.upload.value[0]
            self.local.value = None
            self._take(file["name"], lambda: bytes(file["content"]))

    def _take_local(self) -> None:
        if path := self.local.value:
            self._take(path.name, lambda: contents(path))

    def _take(self, name: str, read: Callable[[], bytes]) -> None:
        self._data, self._source = b"", name
        self._hide_rare()
        self._offer([])
        with self._explaining():
            self._data = read()
            self._list_columns(even_if_empty=True)

    def _hide_rare(self) -> None:
        for field in self.rare.values():
            field.value, field.layout.display = "", "none"

    def _list_columns(self, even_if_empty: bool = False) -> None:
        if not (self._data or even_if_empty):
            return
        with self._explaining():
            sheet, encoding = (_typed(self.rare[name]) for name in ("sheet", "encoding"))
            columns = find_header(open_sheets(self._data, sheet, encoding)).columns
            self._offer(list(dict.fromkeys(columns)))
            self.message.value = _notice(f"Read {shown(self._source)}. Now pick its columns.")

    def _offer(self, columns: list[str]) -> None:
        options = [(shown(column), column) for column in columns]
        self.truth.options, self.models.options = options, options
        self.truth.value, self.models.value = None, ()
        self.go.disabled = not columns

    def _make_report(self) -> None:
        with self._explaining():
            if self.truth.value is None or not self.models.value:
                raise ValueError("Pick the truth column and at least one column of predictions.")
            self.message.value = _notice("Working…")
            result = report_file(
                self._data,
                self.truth.value,
                self.models.value,
                task=self.task.value,
                positive=_typed(self.positive),
                labels=split_labels(self.labels.value) or None,
                sheet=_typed(self.rare["sheet"]),
                decimal=_typed(self.rare["decimal"]),
                encoding=_typed(self.rare["encoding"]),
            )
            result.source, self._form.result = self._source, result
            self.output.value = page.fragment(result, with_pictures=True)
            self.message.value = ""

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        """Clear the last report, and say in the form what goes wrong: a callback has no cell."""
        self.output.value, self._form.result = "", None
        try:
            yield
        except OptionNeeded as question:
            if question.option in self.rare:
                self.rare[question.option].layout.display = None
            self.message.value = _notice(question.for_form(), alert=True)
        except (ValueError, OSError) as error:
            self.message.value = _notice(str(error), alert=True)
        except Exception as error:
            self.message.value = _notice(f"The report failed: {error!r}", alert=True)
            raise


def _too_big() -> bytes:
    raise ValueError(
        f"A file over {MAX_UPLOAD_BYTES // 10**6} MB is too big to upload here. Drag it into "
        "JupyterLab's file browser, beside this notebook, then press Refresh and pick it."
    )


def _field(kind: type[w.Widget], description: str, **more: Any) -> Any:
    return kind(description=description, layout={"width": "310px"}, **more)


def _row(children: list[w.Widget]) -> w.Box:
    return w.Box(children, layout={"flex_flow": "row wrap", "margin": "0 0 6px"})


def _typed(field: w.Text) -> str | None:
    return field.value.strip() or None


def _notice(text: str, *, alert: bool = False) -> str:
    look = "border-left:3px solid #d98a12;padding:2px 12px" if alert else "opacity:0.75"
    role = "alert" if alert else "status"
    style = f"line-height:1.45;margin:4px 0;{look}"
    return f'<div role="{role}" style="{style}">{page.literal(text)}</div>'
