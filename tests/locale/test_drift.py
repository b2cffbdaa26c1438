"""The checks of a translation can fail, and say where."""

import re

import pytest

from metricslib.course import LESSONS
from tools.translation import drafts, sources, writing
from tools.translation.comparing import differences, same_code
from tools.translation.notebooks import Notebook


@pytest.mark.parametrize(
    ("english", "japanese", "fault"),
    [
        ("AUC is 0.76.", "AUCは0.67です。", "the number 0.76"),
        ("Ten patients", "12人の患者", "adds the number 12"),
        ("It falls to −1.", "1まで下がります。", "lacks the number -1"),
        ("So $a + b$.", "$a - b$です。", "the formula $a+b$"),
        ("See [it](09_a.ipynb).", "[これ](10_a.ipynb)", "the link 09_a.ipynb"),
        ("It is {auc:.2f}.", "{auc}です。", "the placeholder {auc:.2f}"),
        ("Call `predict`.", "`fit`を呼びます。", "the code `predict`"),
        ("## Summary", "まとめ", "headings"),
        ("Twenty-five of 10,000, or half a million", "1万のうち25、または100万の半分", None),
        (r"$\text{wins} / 2$ of {n}", r"{n}のうち$\text{勝ち} / 2$", None),
        (r"$1 \text{ if } r > 0$", r"$1 r > 0 \text{のとき}$", None),
        (r"$\text{wins} + \text{draws}$", r"$\text{勝ち} +$", "lacks the formula"),
    ],
)
def test_what_a_translation_must_keep(english, japanese, fault):
    found = "\n".join(differences(english, japanese))
    assert fault in found if fault else not found


def test_code_may_differ_only_in_strings_and_comments():
    english = 'print(f"{name:9} has {auc:.3f}", 2)  # why'
    assert same_code(english, 'print(f"{auc:.3f}が{name:4}の値", 2)')
    for old, new in (("2)", "3)"), (".3f", ".2f"), ("auc", "gini")):
        assert not same_code(english, english.replace(old, new))


@pytest.mark.japanese
@pytest.mark.parametrize("edition", ["english", "japanese"])
def test_a_changed_cell_is_named(edition):
    notebook = Notebook("ja", LESSONS["roc_auc"])
    cells = notebook.english.cells if edition == "english" else notebook.cells.values()
    cell = next(cell for cell in cells if "0.925" in cell.source)
    cell.source = cell.source.replace("0.925", "0.952")
    assert {fault.partition(":")[0] for fault in notebook.faults()} == {
        f"{notebook.name} {cell.id}"
    }
    waiting = drafts.read(drafts.write(notebook.entries(everything=False)))
    assert list(waiting) == [cell.id] * (edition == "english")


@pytest.mark.japanese
@pytest.mark.parametrize(
    ("text", "is_faulty"),
    [
        ("**正解。**次へ", True),
        ("**正解**。次へ", False),
        ("精度が高い", True),
        ("「精度」は", False),
    ],
)
def test_faults_of_the_prose(text, is_faulty):
    assert any(writing.faults("ja", [("here", text)])) == is_faulty


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.py", 'tr("Kept {x}", x=1)\nax.text(f"Left {x} out here", loc="lower right")'),
        ("a.js", 'say(/*tr*/ "Kept {x}", "ml-card ml-x");\nsay("Left out here"); // "not this"'),
        ("a.html", '<p class="a b">{{ tr("Kept {x}", x=1) }}</p>\n<p>Left out here</p>'),
    ],
)
def test_english_that_nobody_marked_is_found(name, source, tmp_path, monkeypatch):
    (tmp_path / name).write_text(source)
    monkeypatch.setattr(sources, "PACKAGE", tmp_path)
    monkeypatch.setattr(sources, "areas", lambda: {name: [tmp_path / name]})
    assert sources.marked(name) == [sources.Message("Kept {x}")]
    (found,) = sources.unmarked(name)
    assert re.match(rf"{name}:2: not marked: .*Left", found)
