import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy.special import expit
from sklearn import metrics

from metricslib.explore.calibration import explore_temperature
from metricslib.explore.decisions import explore_costs
from metricslib.explore.margins import explore_boundary
from metricslib.plots import style
from metricslib.plots.dress import legend
from metricslib.plots.glyphs import japanese_css
from metricslib.plots.inputs import as_named, as_two_names
from metricslib.plots.margins import plot_who_pays
from metricslib.plots.roc import plot_one_vs_rest
from metricslib.plots.text import shortened, width, wrapped
from tests.lessons.looking import words
from tests.plots.table import own_data


@pytest.mark.parametrize("reverse", [False, True])
def test_a_legend_keeps_each_name_with_its_line(reverse):
    ax = style.new_figure().subplots()
    colours = {"_first": "red", "_child model": "blue", "third": "green"}
    ax.plot([0, 1])
    for name, colour in colours.items():
        ax.plot([0, 1], label=name, color=colour)
    legend(ax, reverse=reverse)
    entries = zip(ax.get_legend().get_texts(), ax.get_legend().legend_handles, strict=True)
    assert {text.get_text(): line.get_color() for text, line in entries} == colours


@pytest.mark.japanese
def test_japanese_is_measured_cut_wrapped_and_given_a_small_font():
    assert width("陽性率") == 3 * style.NORMAL
    assert shortened("勾配ブースティング", 10) == "勾配…ング"
    assert wrapped("しきい値を左へ動かす", 100) == "しきい値を\n左へ動かす"
    assert 0 < len(japanese_css("しきい値")) < 9000


def test_models_can_be_the_columns_of_a_data_frame():
    assert list(as_named(pd.DataFrame({"a": [1] * 9, 2: [1] * 9}), most=2)) == ["a", "2"]


@pytest.mark.parametrize("models", [[0.1, 0.9], np.array([0.1, 0.9]), pd.Series([0.1, 0.9])])
def test_predictions_without_a_name_are_refused(models):
    with pytest.raises(ValueError, match="models has no names"):
        as_named(models, most=3)


@pytest.mark.parametrize("names", ["no", ["one"], ("a", "b", "c")])
def test_names_come_in_twos(names):
    with pytest.raises(ValueError, match="pass two names"):
        as_two_names(names)


@pytest.mark.parametrize("scale", [0.01, 1, 1000])
def test_the_boundary_has_the_costs_of_all_the_rows(scale):
    data = own_data(500, scale)
    y, x = data["word"] == "fraud", data["score"]
    explorer = explore_boundary(y, x)
    hinge, logistic = (ax.lines[0].get_xydata()[::20] for ax in explorer.figure.axes[1::2])
    margins = np.where(y, 1, -1) * (x - hinge[:, :1])
    assert hinge[:, 1] == approx(np.maximum(0, 1 - margins).mean(axis=1))
    assert logistic[:, 1] == approx(np.logaddexp(0, -margins).mean(axis=1))


def test_the_curve_is_the_log_loss_at_every_temperature():
    data = own_data(500)
    y, scores = data["word"] == "fraud", data["score"]
    curve = explore_temperature(y, expit(scores)).figure.axes[1].lines[0].get_xydata()[::10]
    expected = [metrics.log_loss(y, expit(scores / temperature)) for temperature in curve[:, 0]]
    assert curve[:, 1] == approx(expected)


def test_the_dearest_examples_are_counted_with_their_share():
    p = np.repeat([1e-4, 0.9], [3, 97])
    share = 3 * np.log(1e-4) / np.log(p).sum()
    assert f"3 of 100\nmake {share:.0%}\nof the loss" in words(plot_who_pays([1] * 100, {"a": p}))


def test_both_dots_of_the_bill_stay_in_view_at_every_price():
    data = own_data(300)
    explorer = explore_costs(data["word"] == "fraud", data["p"], 1, 9)
    bill, heights = explorer.figure.axes[1], []
    for price in explorer.controls[0].values:
        explorer.at(price)
        heights += [dot.get_ydata()[0] for dot in bill.lines[1:]]
    assert 0.8 < max(heights) / bill.get_ylim()[1] < 1


def test_curves_follow_columns_that_are_named_after_the_classes():
    y = ["a", "b", "c"] * 2
    perfect = pd.get_dummies(y, dtype=float)[["c", "a", "b"]] * 0.7 + 0.1
    each = plot_one_vs_rest(y, perfect, list(perfect)).figure.axes[0]
    assert all([0, 1] in line.get_xydata().tolist() for line in each.lines[1:])
