"""A finished report, and the forms that it takes."""

import json
import math
import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from metricslib import Interval
from metricslib.course import LESSONS
from metricslib.files import replace_file
from metricslib.locale import tr

from . import page, text
from .assessment import CONFIDENCE
from .output import check_target
from .summary import Scores, Summary

_LAST_LATIN = "\u024f"


@dataclass(repr=False, eq=False, kw_only=True)
class Report(Summary):
    """Shown by a notebook, printed as text, or turned into JSON or one self-contained page."""

    draw: Callable[[Any], list[Any]]

    @cached_property
    def pictures(self) -> list[Any]:
        from . import figures

        key = self.metric
        whole = {name: m.metrics[key] for name, m in self.models.items() if key in m.metrics}
        if self.slices:
            parts = [*self.slices, (tr("all rows"), self.rows, whole)]
            values = {name: [part[2][name] for part in parts] for name in self.slices[0].metrics}
            rows = [part[:2] for part in parts]
        else:
            values, rows = {tr("every model"): [*whole.values()]}, [(m, self.rows) for m in whole]
        if values and (self.slices or self.task == "scores"):
            return [figures.intervals(values, rows, key, self.roles.get("by")), *self.draw(figures)]
        return self.draw(figures)

    def __repr__(self) -> str:
        return text.render(self)

    def _repr_html_(self) -> str:
        return page.fragment(self, self.pictures)

    def _ipython_display_(self) -> None:
        """Show pictures apart from the tables, whose HTML is then the same on every machine."""
        from IPython.display import display

        display({"text/html": page.fragment(self, []), "text/plain": repr(self)}, raw=True)
        named = [*self.models, *(self.classes or []), *self.roles.values()]
        letters = "".join(map(str, [*named, *(part.name for part in self.slices)]))
        for picture in self.pictures:
            if max(letters, default="") <= _LAST_LATIN:
                display(picture)
            else:  # A PNG may lack the font, which the browser can supply to an SVG.
                forms = {"text/html": page.image(picture), "text/plain": picture.description}
                display(forms, raw=True)

    def to_html(self) -> str:
        return page.document(self, self.pictures)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the page. Only an earlier report that nobody has edited is ever replaced."""
        check_target(path)
        replace_file(Path(path).resolve(), self.to_html().encode())

    def to_json(self) -> str:
        return json.dumps(self.to_dict(), indent=2, allow_nan=False)

    def to_dict(self) -> dict[str, Any]:
        """Plain lists, text and numbers, with None for whatever is undefined."""
        taken = "task", "rows", "truth", "classes", "positive", "metric", "verdict", "groups"
        return {
            "version": 2,
            **{key: getattr(self, key) for key in taken},
            **{role: self.roles.get(role) for role in ("group", "by", "weight")},
            "confidence": CONFIDENCE,
            "resamples": self.resamples,
            "models": {name: _scores(scores) for name, scores in self.models.items()},
            "baseline": _scores(self.baseline),
            "differences": [
                dict(a=a, b=b, metric=k, **_ends(gap), better=better[k], higher=higher[k])
                for a, b, gaps, better, higher in self.comparisons
                for k, gap in gaps.items()
            ],
            "slices": [
                {"name": name, "rows": rows, "models": {m: _ends(v) for m, v in values.items()}}
                for name, rows, values in self.slices
            ],
            "findings": [
                {"title": title, "detail": detail, "lesson": LESSONS[id].stem, "warning": warning}
                for title, detail, id, warning in self.findings
            ],
            "notes": self.notes,
        }


def _scores(scores: Scores) -> dict[str, Any]:
    return {"holds": scores.holds, "metrics": {k: _ends(v) for k, v in scores.metrics.items()}}


def _ends(interval: Interval) -> dict[str, float | None]:
    return {end: float(x) if math.isfinite(x) else None for end, x in interval._asdict().items()}
