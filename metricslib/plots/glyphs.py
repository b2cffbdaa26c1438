"""The Japanese font: the part that a page uses, since the whole is 6 MB, and its missing bold."""

import base64
import io
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from matplotlib.figure import Figure
from matplotlib.patheffects import Stroke
from matplotlib.text import Text

from metricslib.locale import ENGLISH, language
from metricslib.plots.style import JAPANESE_FAMILY, JAPANESE_FILE

# Japanese punctuation starts here. The Latin font and the browser supply what comes before.
FIRST_LETTER = "\u3000"


@contextmanager
def thickened(figure: Figure) -> Iterator[None]:
    """Outline the Japanese text that should be bold, as a browser does by itself."""
    texts = figure.findobj(Text) if language() != ENGLISH else []
    bold = [
        t for t in texts if t.get_fontweight() == "bold" and max(t.get_text() + " ") >= FIRST_LETTER
    ]
    for text in bold:
        outline = Stroke(linewidth=float(text.get_fontsize()) / 26, foreground=text.get_color())
        text.set(path_effects=[outline], fontweight="normal")
    try:
        yield
    finally:
        for text in bold:
            text.set(path_effects=[], fontweight="bold")


def japanese_css(page: str) -> str:
    """A font face with the Japanese letters of `page`, or nothing if it has none.

    >>> japanese_css("AUC ≥ 0.5")
    ''
    """
    letters = "".join(sorted(letter for letter in set(page) if letter >= FIRST_LETTER))
    return _face(letters) if letters else ""


@lru_cache(maxsize=4)
def _face(letters: str) -> str:
    from fontTools import subset
    from fontTools.ttLib import TTFont

    font = TTFont(JAPANESE_FILE, recalcTimestamp=False, recalcBBoxes=False)
    # Names 0, 13 and 14 are the font's copyright and licence.
    options = subset.Options(name_IDs=[0, 1, 2, 13, 14], layout_features=[], hinting=False)
    options.drop_tables += ["GSUB", "GPOS", "GDEF", "vhea", "vmtx"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(text=letters)
    subsetter.subset(font)
    font.flavor = "woff"
    font.save(file := io.BytesIO())
    source = f"data:font/woff;base64,{base64.b64encode(file.getvalue()).decode()}"
    return f'@font-face {{ font-family: "{JAPANESE_FAMILY}"; src: url({source}); }}\n'
