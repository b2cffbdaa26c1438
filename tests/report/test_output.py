"""The text, the JSON, the page and the notebook's display."""

import base64
import json
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output

from metricslib.locale import columns
from metricslib.report import report
from tests.lessons.looking import words
from tests.report.samples import scored

Y, GOOD, WEAK = scored(120)
RNG = np.random.default_rng(0)
CODES = RNG.integers(3, size=(2, 120))
AWKWARD = np.array(["<b>x</b>", "$a^{$", "猫\x1b[31m"])
NAME = "_<script>$\\frac$"
TASKS = {
    "regression": (GOOD, WEAK, {}),
    "binary": (AWKWARD[2 * Y], GOOD, {"positive": AWKWARD[2]}),
    "multiclass": (*AWKWARD[CODES], {}),
    "ordinal": (*AWKWARD[CODES], {"labels": AWKWARD}),
    "multilabel": (*AWKWARD[CODES], {}),
}


def displayed(result):
    InteractiveShell.instance()
    with capture_output() as captured:
        result._ipython_display_()
    return [output.data for output in captured.outputs]


@pytest.mark.parametrize("task", TASKS)
def test_names_stay_text_everywhere(task, recwarn):
    y, guess, options = TASKS[task]
    result = report(y, {NAME: guess, "予測": guess[::-1]}, task=task, **options)
    page = result.to_html()
    assert not re.search("<script|<b>|\x1b", page + result._repr_html_())
    assert not re.search(r'(src|href)="(?!data:|#)|url\((?!data:|#)', page)
    drawings = [ElementTree.fromstring(svg) for svg in re.findall("<svg.*?</svg>", page, re.S)]
    assert {NAME, "予測"} <= {text.strip() for one in drawings for text in one.itertext()}
    assert "\x1b" not in str(result)
    assert list(json.loads(result.to_json())["models"]) == [NAME, "予測"]
    assert not recwarn


@pytest.mark.parametrize(
    ("y", "guess", "task"),
    [
        ([1], [0.5], "binary"),
        ([1.5], [1.5], "regression"),
        ([0.0, 0.0], [0.0, 0.0], "regression"),
        ([1e-30, 3e-30], [1e20, 0], "regression"),
        (["a"], ["a"], "multiclass"),
        ([3, 3], [3.2, 3.1], "ordinal"),
        (["", ""], ["a", ""], "multilabel"),
        (np.arange(80) % 40, np.arange(80) // 2, "multiclass"),
    ],
)
def test_extreme_inputs_give_strict_json_and_a_page(y, guess, task, recwarn):
    result = report(y, {"a": guess, "b": guess}, task=task)
    assert json.loads(result.to_json(), parse_constant=pytest.fail)["task"] == task
    assert not re.search(r"\b(nan|inf)\b", str(result) + result.to_html())
    assert not recwarn


def test_json_has_null_where_a_metric_is_undefined():
    data = json.loads(report(Y, {"none": 0 * Y, "good": GOOD}).to_json())
    assert set(data["models"]["none"]["metrics"]["precision"].values()) == {None}
    (gap,) = (one for one in data["differences"] if one["metric"] == "recall")
    assert (gap["a"], gap["b"], gap["better"]) == ("none", "good", "good")
    assert gap["low"] < gap["estimate"] < gap["high"] < 0


def test_round_off_is_not_written_as_a_gap():
    assert "×10" not in str(report(Y, {"a": GOOD, "b": GOOD**4, "c": 1 - (1 - GOOD)}))
    assert "×10" not in str(report(GOOD, {"a": WEAK, "b": 1 - (1 - WEAK)}))


def test_columns_line_up_under_wide_letters():
    lines = (
        str(report(Y, {"とても長いモデルの名前その一です": GOOD})).split("\n\n")[-2].splitlines()
    )
    assert columns(lines[0].split("Constant")[0]) == lines[1].rindex(" ") + 1


def test_a_notebook_gets_the_same_tables_each_time_and_pictures_apart():
    first, again = (displayed(report(Y, {"a": GOOD**4, "b": WEAK})) for _ in range(2))
    assert first[0] == again[0]
    assert 'href="10_calibration.ipynb"' in first[0]["text/html"]
    assert not re.search("<style|<svg|<img", first[0]["text/html"])
    assert ["image/png" in data for data in first[1:]] == [True, True]


def test_japanese_reaches_a_notebook_as_text_for_the_browser_to_draw():
    _, picture = displayed(report(GOOD, {"予測": WEAK}))
    assert "予測" in base64.b64decode(re.search('base64,(.*?)"', picture["text/html"])[1]).decode()


def test_large_numbers_stand_at_their_ticks_and_not_over_the_title():
    for picture in report(3e7 * GOOD, 3e7 * WEAK, by=Y).pictures:
        assert not any(re.search(r"\de\d", word) for word in words(picture))


def test_the_page_names_lessons_without_linking_to_them():
    page = report(Y, GOOD**4).to_html()
    assert "Lesson 10: Calibration" in page
    assert ".ipynb" not in page


def test_japanese_class_names_alone_are_enough_to_keep_the_picture_as_text():
    _, picture = displayed(report(list("猫犬鳥"), list("猫犬犬")))
    assert "猫" in base64.b64decode(re.search('base64,(.*?)"', picture["text/html"])[1]).decode()
