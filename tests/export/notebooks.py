"""Small notebooks, as a lecturer might write them."""

import base64
import io

import nbformat
from PIL import Image


def _marked(cell, kind, title):
    if kind:
        cell.metadata.slideshow = {"slide_type": kind}
    if title:
        cell.metadata.slide_title = title
    return cell


def prose(source, kind=None, title=None, **fields):
    return _marked(nbformat.v4.new_markdown_cell(source, **fields), kind, title)


def code(source, kind=None, title=None, **fields):
    return _marked(nbformat.v4.new_code_cell(source, **fields), kind, title)


def save(path, *cells):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(nbformat.v4.new_notebook(cells=list(cells)), path)
    return path


def png(colour, size=(60, 40)):
    file = io.BytesIO()
    Image.new("RGB", size, colour).save(file, "png")
    return file.getvalue()


EXPLORERS = """
import numpy as np
from metricslib.explore.controls import Choice, Slider, Switches
from metricslib.explore.explorer import Explorer
from metricslib.plots import style
from metricslib.practice import load_practice

practice = load_practice("05_roc_auc")

def explorer(controls):
    figure = style.new_figure(3)
    ax = figure.subplots(subplot_kw={"xlim": (-0.5, 1.5), "ylim": (-0.5, 0.5)})
    label = ax.text(0, 0, "")
    def update(*values):
        label.set_text("</script><!-- " + " ".join(map(str, values)))
        return "At " + " and ".join(map(str, values))
    return Explorer(figure, [label], update, *controls(ax))
"""
SOLVED = """def pair_auc(y, s):
    my_own_gaps = s[y == 1][:, None] - s[y == 0]
    return np.mean((my_own_gaps > 0) + (my_own_gaps == 0) / 2)


print("my_own_gaps")
display(practice.check("pair_auc", pair_auc))"""
MENDED = """def false_positive_rate(y, y_pred):
    my_own_mending = y_pred[y == 0]
    return my_own_mending.mean()


practice.check("false_positive_rate", false_positive_rate)"""
FORMULAS = r"""## Formulas

With $\hat y$, $\bar y$, $-\log p$, $|r| \le \delta$ and $1{,}000$ rows, at \\$5 or \\$6 each:

$$L = \begin{cases} \tfrac12 r^2 & \text{if } |r| < 1 \\ \max(0, -m) & \text{else} \end{cases}$$

$$\begin{aligned} a &= \sqrt{\frac{1}{n} \sum_{i=1}^n (y_i - \hat y_i)^2} \\
b + c &= \log\left(1 + e^{-m}\right) \end{aligned}$$
"""


def lecturers_notebook(folder):
    """One of everything that the course's own lessons do not have."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "my photo.png").write_bytes(png("teal", (2000, 1600)))
    attached = {"a.png": {"image/png": base64.b64encode(png("purple")).decode()}}
    return save(
        folder / "13_my_own.ipynb",
        prose("# 13. Costs & <b>benefits</b>\n\n**What do I add?**"),
        code(EXPLORERS),
        prose(FORMULAS),
        code("explorer(lambda ax: [Slider('a', [1, 2, 3], 2), Choice('b', ['x', '<y>'])])"),
        code("explorer(lambda ax: [Switches(ax, np.array([[0, 1]]), ['r'], ['c', 'd'])])"),
        code("explorer(lambda ax: [Slider('many', range(401), 7)])"),
        code("practice.ask('the worst AUC')"),
        code(SOLVED),
        code(MENDED),
        code("import matplotlib.pyplot as plt\nplt.plot([1, 3, 2]);", "slide", "My plot"),
        code("import pandas as pd\npd.DataFrame({'<b>rows</b>': range(30), 'b': 0.5})"),
        prose("![Attached](attachment:a.png)", attachments=attached),
        prose('### Local\n\n<img src="my%20photo.png" width="2000">\n\nA caption.'),
        prose("## Long list\n\n" + "\n".join(f"{i}. Item {i}" for i in range(1, 31)), "slide"),
        prose("## Long paragraph\n\n" + "Words and more words. " * 150, "slide"),
        prose("## Steps\n\nFirst.", "slide"),
        prose("Second.", "fragment"),
        prose("Say this aloud, with $x^2$.", "notes"),
        code("print('wide ' * 60)\nprint(*range(300), sep='\\n')", "slide", "Long output"),
        code("import sys, warnings\nwarnings.warn('take care')\nprint('noise', file=sys.stderr)"),
        code("import ipywidgets\nipywidgets.interact(lambda k=3: print('k is', k));"),
        code("1 / 0", "skip", metadata={"tags": ["raises-exception"]}),
        code("practice.progress()"),
    )


def _table(columns, *rows):
    lines = [[f"column {i}" for i in range(columns)], ["-"] * columns, *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


AWKWARD = {
    "Picture in a table": _table(1, ["![](photo.png)"]),
    "Pictures in rows": _table(2, *[["![](photo.png)", "text"]] * 3),
    "Picture under a bullet": "- one\n\n  ![](photo.png)\n- two",
    "Caption": '<figure><img src="photo.png"><figcaption>A caption</figcaption></figure>',
    "Small": '<img src="photo.png" width="100">',
    "Pair": '<img src="photo.png" width="45%"> <img src="photo.png" width="45%">',
    "Wide table": _table(24, *[[f"{row}.{i:04}" for i in range(24)] for row in range(3)]),
    "Long item": "1. " + "Long item. " * 140 + "\n2. Short",
    "Japanese": "これは日本語の長い段落です。" * 60,
    "Long formula": "$$" + " + ".join(f"a_{{{i}}} x^{{{i}}}" for i in range(20)) + "$$",
    "Numbered": r"$$\boxed{x} = 1 \tag{1} \label{e}$$ as in $\eqref{e}$",
    "Boxes": '<div class="alert alert-info">Note</div><div class="card">Not a question</div>',
}


def awkward_notebook(folder):
    """Slides that do not fit as they are. It has no code, and so is quick to export."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "photo.png").write_bytes(png("teal", (1200, 900)))
    return save(
        folder / "21_awkward.ipynb",
        prose("# 21. Awkward"),
        *(prose(f"## {title}\n\n{text}", "slide") for title, text in AWKWARD.items()),
        prose("See [the page](21_awkward.ipynb).", "notes"),
        prose("短い文。"),
        prose("読み上げる長い文章です。" * 40),
    )
