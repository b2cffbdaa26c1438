"""Record the README's animation from the running lesson.

uv run python -m tools.record
"""

import io
import shutil
import tempfile
from pathlib import Path

from PIL import Image

from metricslib.course import ORIGINALS
from tools.browser import OpenNotebook, chromium, jupyter_lab

LESSON, CALL = "05_roc_auc.ipynb", "explore_roc(y"
ANIMATION = Path(__file__).parent.parent / "docs/explorer.gif"


def record() -> list[Image.Image]:
    frames = []
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(ORIGINALS / LESSON, folder)
        with (
            jupyter_lab(Path(folder)) as server,
            chromium(density=1.5) as page,
            OpenNotebook(page, server, LESSON) as notebook,
        ):
            notebook.run_all()
            index = next(i for i, cell in enumerate(notebook.cells()) if CALL in cell["source"])
            explorer = notebook.show(index).locator(".ml-explorer")
            handle = explorer.locator(".noUi-handle")
            while float(handle.get_attribute("aria-valuenow") or 0):
                handle.press("ArrowLeft")
                frames.append(Image.open(io.BytesIO(explorer.screenshot())).convert("RGB"))
    return frames


if __name__ == "__main__":
    first, *rest = record()
    milliseconds = [700, *[80] * (len(rest) - 1), 2000]
    first.save(ANIMATION, save_all=True, append_images=rest, duration=milliseconds, loop=0)
