import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import nbformat
import pytest
from babel.messages.pofile import read_po

from metricslib import course
from metricslib.locale import catalogues, language, later, now, speaking, tr, trn, use_language
from metricslib.plots.scores import plot_scores
from metricslib.plots.text import wrapped
from metricslib.practice import load_practice
from metricslib.practice.progress import SWITCH, learner_progress
from metricslib.practice.sheet import load_sheet
from metricslib.saving import show_progress

POLISH = """msgid ""
msgstr "Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 ? 1 : 2);\\n"

msgid "{n} row"
msgid_plural "{n} rows"
msgstr[0] "{n} wiersz"
msgstr[1] "{n} wiersze"
msgstr[2] "{n} wierszy"

#, fuzzy
msgid "score"
msgstr "partytura"
"""


@pytest.mark.japanese
def test_english_reads_no_translation_and_japanese_needs_no_babel():
    script = """
import sys
from metricslib.locale import catalogues
from metricslib.practice import load_practice
assert "Predict" in load_practice("05_roc_auc").ask("the worst AUC").markdown
assert catalogues.catalogue.cache_info().misses == 0
assert "予想" in load_practice("ja/05_roc_auc").ask("the worst AUC").markdown
assert "babel" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.japanese
def test_our_reader_agrees_with_babel():
    for file in (catalogues.FOLDER / "ja").rglob("*.po"):
        with file.open("rb") as opened:
            theirs = [m.string if m.pluralizable else (m.string,) for m in read_po(opened) if m.id]
        assert [tuple(forms) for (_, text), forms in catalogues.entries(file) if text] == theirs


@pytest.mark.japanese
def test_a_notebooks_code_names_its_edition_also_in_json():
    code = ['load_practice(\\"ja/05_roc_auc', 'load_practice("05', "1 + 1"]
    assert [*map(course.edition_named_in, code)] == ["ja", "en", None]


def test_a_third_language_is_a_folder(tmp_path, monkeypatch, request):
    (tmp_path / "pl").mkdir()
    (tmp_path / "pl/locale.po").write_text(POLISH, encoding="utf-8")
    monkeypatch.setattr(catalogues, "FOLDER", tmp_path)
    catalogues.translations.cache_clear()
    request.addfinalizer(catalogues.translations.cache_clear)
    with speaking("pl"):
        said = [trn("{n} row", "{n} rows", n) for n in (1, 3, 5)]
        assert (said, tr("score")) == (["1 wiersz", "3 wiersze", "5 wierszy"], "score")
    with pytest.raises(ValueError, match="no edition in 'de'"):
        use_language("de")


@pytest.mark.japanese
def test_a_block_keeps_its_language_to_itself_and_leaves_the_users_words_alone():
    with ThreadPoolExecutor(1) as other:
        other.submit(language).result()
        with speaking("ja"):
            assert (now(later("score")), now("score")) == ("スコア", "score")
            assert other.submit(language).result() == "en"
            picture = plot_scores([0, 1], [0.2, 0.7], 0.5)
    assert language() == "en"
    assert "陽性" in picture.narrow.figure.axes[0].get_title("left")


@pytest.mark.japanese
def test_an_answer_in_japanese_counts_in_english_and_is_shown_on_reopening(tmp_path, monkeypatch):
    monkeypatch.delenv(SWITCH)
    for code in ("en", "ja"):
        course.copy_lessons(tmp_path, code)
    with speaking("ja"):
        load_sheet("roc_auc", learner_progress(tmp_path / "ja")).pick("the worst AUC", 2)
    for folder, tally in ((tmp_path, "1 of 5 solved"), (tmp_path / "ja", "5問中1問")):
        notebook = nbformat.read(folder / "05_roc_auc.ipynb", as_version=4)
        show_progress(notebook, folder)
        assert tally in nbformat.writes(notebook)


@pytest.mark.japanese
def test_the_checker_diagnoses_in_japanese():
    with speaking("en"):
        practice = load_practice("ja/05_roc_auc")
        assert "順序が入れ替わって" in practice.check("timid", lambda s: 0.1 / (700 + s)).markdown
        assert "1つの数を返すはず" in practice.check("pair_auc", lambda y, s: s).markdown


@pytest.mark.parametrize("points", range(45, 200, 14))
def test_no_japanese_line_starts_with_a_closing_mark_or_ends_with_an_opening_one(points):
    text = "スコアが0.5以上なら「陽性」と予測し、（キャリブレーションの）ずれを見ます。"
    lines = wrapped(text, points).split("\n")
    assert "".join(lines) == text
    assert not any(line[0] in "、。」）ーャョ" or line[-1] in "「（" for line in lines)
