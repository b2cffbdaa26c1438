import numpy as np
import pytest

import metricslib as ml
from metricslib.plots import style
from metricslib.plots.confusion import draw_confusion, plot_confusion
from metricslib.plots.picture import Picture
from metricslib.plots.svg import to_svg
from tests.lessons.looking import text_faults, texts, words


def predictions(k, rows):
    rng = np.random.default_rng(k)
    y = np.arange(rows) % k
    return y, np.where(rng.random(rows) < 0.8, y, rng.integers(k, size=rows))


@style.styled()
def drawn(matrix, labels, panels=1):
    figure = style.new_figure(4.3)
    for ax in figure.subplots(1, panels, squeeze=False)[0]:
        draw_confusion(ax, np.array(matrix), labels)
    return Picture(figure, "")


LONG = "a rather long name for class {}"


@pytest.mark.parametrize(
    ("k", "rows", "name"),
    [
        (2, 4, LONG),
        (2, 10**6, "{}"),
        (3, 90, LONG),
        (8, 10**6, LONG),
        (12, 900, "{}"),
        (30, 900, LONG),
        (31, 900, "{}"),
        (700, 10**5, LONG),
    ],
)
def test_any_number_of_classes_is_legible_and_light(k, rows, name):
    matrix = ml.confusion_matrix(*predictions(k, rows))
    figure = drawn(matrix, [name.format(i) for i in range(k)], panels=2).figure
    assert text_faults(figure) == []
    assert len(to_svg(figure)) < 500_000


def test_a_scale_of_agreement_is_written_out_on_a_phone():
    scale = ["Strongly disagree", "Somewhat disagree", "Somewhat agree", "Strongly agree"]
    written = words(plot_confusion(scale, scale[::-1], labels=scale).narrow)
    assert {name.replace(" ", "\n") for name in scale} <= set(written)


def test_each_count_stands_in_the_row_of_its_truth():
    matrix = [[11, 12, 13], [21, 22, 23], [31, 32, 0]]
    figure = drawn(matrix, list("abc")).figure
    places = {t.get_text(): t.get_position() for t, _ in texts(figure) if t.get_text().isdigit()}
    assert places == {str(n): (column, row) for (row, column), n in np.ndenumerate(matrix)}
    assert figure.axes[0].yaxis_inverted()


def test_two_classes_name_their_outcomes():
    names = {t.get_text(): t.get_position() for t in drawn(np.eye(2), "ab").figure.axes[0].texts}
    assert names == {"TN": (-0.5, -0.5), "FP": (0.5, -0.5), "FN": (-0.5, 0.5), "TP": (0.5, 0.5)}


@pytest.mark.parametrize(
    ("k", "right", "wrong", "shown"),
    [
        (3, 123_456, 1_234, {"123,456", "1,234"}),
        (7, 123_456, 1_234, {"123.5k", "1.2k"}),
        (10, 950, 35, {"950", "35"}),
        (14, 123_456, 12, {"12"}),
        (16, 123_456, 23_456, set()),
    ],
)
def test_counts_give_way_only_as_far_as_they_must(k, right, wrong, shown):
    labels = list("ABCDEFGHIJKLMNOP"[:k])
    picture = drawn(np.where(np.eye(k), right, wrong), labels)
    assert {word for word in words(picture) if word[0].isdigit()} == shown


def test_thinned_names_stay_beside_their_rows():
    picture = drawn(np.eye(300, dtype=int), [f"c{i}" for i in range(300)])
    named = [(t.get_text(), t.get_position()) for t, _ in texts(picture.figure)]
    named = [(name, place) for name, place in named if name[1:].isdigit()]
    assert len(named) >= 8
    assert all(int(name[1:]) in place for name, place in named)


def test_one_mistake_among_a_thousand_classes_still_shows():
    matrix = 50 * np.eye(1000, dtype=int)
    matrix[3, 998] = 1
    pixels = drawn(matrix, range(1000)).figure.axes[0].images[0].get_array()
    assert pixels[0, -1, 2] < pixels[0, -2, 2] - 0.1


def test_labels_stay_text_and_a_class_may_never_occur():
    picture = drawn([[3, 1, 0], [0, 0, 0], [0, 0, 2]], ["$1 to $5", "<b>", "_x"])
    assert {"$1 to $5", "<b>", "_x"} <= set(words(picture))
    svg = to_svg(picture.figure)
    assert "$1 to $5" in svg
    assert "<b>" not in svg


def test_the_commonest_mistake_is_described():
    picture = plot_confusion(list("aabbbc"), list("aaccba"))
    assert "3 of 6 are on the diagonal" in picture.description
    assert "b predicted as c, has a count of 2" in picture.description
    assert "mistake" not in plot_confusion([0, 1], [0, 1]).description


def test_bad_input_is_refused_with_its_cause():
    with pytest.raises(ValueError, match="3 labels"):
        drawn(np.eye(2), "abc")
    with pytest.raises(ValueError, match="only class"):
        plot_confusion([1, 1], [1, 1])
