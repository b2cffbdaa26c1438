"""All that there is to translate, and how a part of it is named."""

from metricslib.course import LESSONS, ORIGINALS
from metricslib.locale.catalogues import translations
from tools.translation.notebooks import Notebook
from tools.translation.pages import PAGES, Page
from tools.translation.sources import areas
from tools.translation.strings import Strings

Part = Notebook | Strings | Page


def editions() -> list[str]:
    """The translations that are there. A fork may delete one, or only its notebooks."""
    return [code for code in translations() if any(ORIGINALS.glob(f"{code}/*.ipynb"))]


def parts(language: str) -> list[Part]:
    return [
        *(Notebook(language, lesson) for lesson in LESSONS.values()),
        *(Strings(language, area) for area in areas()),
        *(Page(language, name) for name in PAGES),
    ]


def named(language: str, name: str) -> list[Part]:
    """A lesson by its number, an area such as `report` or `plots/roc`, all `plots`, or a page."""
    for lesson in LESSONS.values():
        if name in (lesson.stem.partition("_")[0], lesson.stem) and name != "review":
            return [Notebook(language, lesson), Strings(language, f"lessons/{lesson.id}")]
    found = [part for part in parts(language) if f"{part.name}/".startswith(f"{name}/")]
    if not found:
        raise ValueError(f"{name} is no lesson's number, area of metricslib or page in {PAGES}.")
    return found
