import numpy as np
import pytest
from matplotlib.collections import PolyCollection
from pytest import approx
from sklearn import metrics
from sklearn.linear_model import LogisticRegression, Ridge

from metricslib.explore.cost import explore_penalty, explore_squares
from metricslib.explore.overfitting import explore_overfitting
from metricslib.plots.cost import plot_cost_and_metric, plot_likelihood, plot_nesting
from metricslib.practice.checker import check
from tests.lessons.looking import extremes, text_faults, words
from tests.lessons.running import cells, run


def is_the_one_best_slope(got, slopes, x, y):
    hits = {w: sum(abs(b - w * a) <= 0.5 for a, b in zip(x, y, strict=True)) for w in slopes}
    return [w for w in slopes if hits[w] == max(hits.values())] == [got]


INDEPENDENT = {
    "ridge_cost": lambda got, w, X, y, lam: (
        got == approx(metrics.mean_squared_error(y, X @ w) + lam * np.linalg.norm(w) ** 2)
    ),
    "pick_slope": is_the_one_best_slope,
    "accurate_but_costly": lambda p, y: (
        metrics.zero_one_loss(y, p >= 0.5, normalize=False) == 1
        and metrics.log_loss(y, p) > metrics.log_loss(y, np.full(len(y), 0.5))
    ),
}


@pytest.fixture
def lesson():
    return run("01_loss_cost_objective")


def ridge(lesson, x, y, lam):
    model = Ridge(alpha=lam * len(y), solver="svd").fit(lesson.powers(x), y)
    return lambda x: model.predict(lesson.powers(x))


@pytest.mark.parametrize("w", [1.28, 2, 2.72])
def test_the_squares_are_square_and_their_areas_are_the_losses(lesson, w):
    explorer = lesson.explorer(explore_squares)
    picture = explorer.at(w)
    (squares,) = (a for a in explorer.moving if isinstance(a, PolyCollection))
    ax = squares.axes
    boxes = [path.get_extents(ax.transData) for path in squares.get_paths()]
    assert [box.width for box in boxes] == approx([box.height for box in boxes])
    hour = ax.bbox.height / np.ptp(ax.get_ylim())
    losses = (lesson.hours - w * lesson.tonnes) ** 2
    assert [box.width * box.height / hour**2 for box in boxes] == approx(losses)
    assert all(ax.bbox.padded(1).contains(*p) for box in boxes for p in (box.min, box.max))
    assert f"= {metrics.mean_squared_error(lesson.hours, w * lesson.tonnes):.2f}" in words(picture)


def test_the_end_of_the_line_is_where_the_mouse_drags_it(lesson):
    explorer = lesson.explorer(explore_squares)
    slopes, stops = explorer.controls[0].values, explorer.drag[0].area(lambda _: 0)["y"]["stops"]
    handle = next(a for a in explorer.figure.axes[0].lines if a.get_markersize() > 10)
    for i in (0, 30, -1):
        explorer.at(slopes[i])
        height = handle.axes.transData.transform(handle.get_xydata())[0, 1]
        assert 1 - height / explorer.figure.bbox.height == approx(stops[i], abs=1e-3)


def test_the_best_line(lesson):
    explorer = lesson.explorer(explore_squares)
    assert 2 in explorer.controls[0].values
    assert {"(4.00 + 1.00 + 9.00 + 1.00 + 1.00) / 5", "= 3.20"} <= set(words(explorer.at(2)))
    assert np.sign(lesson.r).tolist() == [1, -1, 1, -1, -1]
    errors = [metrics.mean_absolute_error(lesson.hours, w * lesson.tonnes) for w in lesson.slopes]
    assert lesson.slopes[np.argmin(errors)] == 1.8


@pytest.mark.parametrize("lam", [0, 4, 11])
def test_the_penalised_slope_is_scikit_learns(lesson, lam):
    x, y = lesson.tonnes, lesson.hours
    (w,) = Ridge(alpha=5 * lam, fit_intercept=False).fit(x[:, None], y).coef_
    error, penalty = metrics.mean_squared_error(y, w * x), lam * w**2
    shown = {f"Best slope: {w:.2f}", *(f"{v:.1f}" for v in (error, penalty, error + penalty))}
    assert shown <= set(words(lesson.explorer(explore_penalty).at(lam)))


def test_training_and_test_error_part_ways_as_in_scikit_learn(lesson):
    explorer = lesson.explorer(explore_overfitting)
    rows = (lesson.x_train, lesson.y_train), (lesson.x_test, lesson.y_test)
    errors = []
    for lam in explorer.controls[0].values[::10]:
        predict = ridge(lesson, *rows[0], lam)
        errors.append([metrics.mean_squared_error(y, predict(x)) for x, y in rows])
        told = "training MSE is {:.2f} and test MSE is {:.2f}.".format(*errors[-1])
        assert explorer.at(lam).description.endswith(told)
    training, test = np.transpose(errors)
    assert training[0] < 0.005
    assert (np.diff(training) > 0).all()
    assert min(test[0], test[-1]) > 3 * test.min()


def test_the_second_analyst_does_not_win_by_a_lucky_seed(lesson):
    rng = np.random.default_rng(0)
    x, x_test = lesson.x_train, lesson.x_test
    wins = []
    for _ in range(50):
        y, y_test = (2 * loads + rng.normal(0, 0.7, len(loads)) for loads in (x, x_test))
        first, second = (ridge(lesson, x, y, lam)(x_test) for lam in (0, 0.01))
        wins.append(lesson.on_time(y_test, second) > lesson.on_time(y_test, first))
    assert np.mean(wins) > 0.9


def test_a_weaker_penalty_promises_only_a_lower_training_loss(lesson):
    def losses_and_accuracies(C, *parts):
        model = LogisticRegression(C=C, max_iter=1000).fit(*parts[0])
        return np.array(
            [(metrics.log_loss(y, model.predict_proba(X)), model.score(X, y)) for X, y in parts]
        )

    tumours = (lesson.X_seen, lesson.y_seen), (lesson.X_new, lesson.y_new)
    change = losses_and_accuracies(100, *tumours) - losses_and_accuracies(1, *tumours)
    assert np.sign(change[:, 0]).tolist() == [-1, 1]
    assert change[1, 1] < 0
    few = [[1], [2], [3], [3], [3], [7], [8]], [0, 1, 0, 0, 1, 0, 0]
    change = losses_and_accuracies(100, few) - losses_and_accuracies(0.01, few)
    assert np.sign(change).tolist() == [[-1, -1]]


def test_the_opening_quotes_the_costs_of_the_ending(lesson):
    assert f"The second reports {lesson.cost:.2f}." in cells("01_loss_cost_objective")[1].source


def test_the_likelihood_drawn_is_the_product_of_the_probabilities(lesson):
    hill, bowl = (ax.lines[0] for ax in plot_likelihood(lesson.ran_over).figure.axes)
    p, height = hill.get_data()
    assert height == approx(p**3 * (1 - p) ** 7 / (0.3**3 * 0.7**7))
    assert bowl.get_ydata()[50] == approx(metrics.log_loss(lesson.ran_over, [p[50]] * 10))


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        (lambda y: np.append(1 - y[0], y[1:]), "above 0 and below 1"),
        (lambda y: 0.4 + 0.2 * y, "get 0 of the 3 labels wrong"),
        (lambda y: 0.6 - 0.2 * y, "get 3 of the 3 labels wrong"),
        (lambda y: np.append(0.6 - 0.2 * y[0], 0.1 + 0.8 * y[1:]), "Make the mistake dearer"),
        (lambda y: [0.49 + 0.02 * v for v in y[:-1]] + [0.9 - 0.8 * y[-1]], "Right"),
        (lambda y: np.append(abs(1 - y[0] - 1e-9), abs(y[1:] - 0.01)), "Right"),
    ],
)
def test_what_an_accurate_but_costly_model_is_told(lesson, answer, told):
    assert told in check(lesson.practice.items["accurate_but_costly"], answer).text


def overfit(x, y):
    return explore_overfitting(x, y, x, y[::-1], lambda x: np.column_stack([x, x**2]))


@pytest.mark.parametrize("explore", [explore_squares, explore_penalty, overfit])
@pytest.mark.parametrize(("rows", "scale"), [(3, 1e-4), (50_000, -4e4)])
def test_a_learners_own_data(explore, rows, scale):
    rng = np.random.default_rng(rows)
    x = rng.uniform(-2, 9, rows)
    explorer = explore(x, scale * (x + rng.normal(size=rows)))
    for state in extremes(explorer):
        assert text_faults(explorer.at(*explorer.values(state)).figure) == []


def test_every_row_is_counted_when_few_are_drawn():
    x, y = np.random.default_rng(0).normal(size=(2, 5000))
    shown = words(explore_squares(x, y).at(1))
    assert {"30 of 5,000 points drawn", f"= {metrics.mean_squared_error(y, x):.2f}"} <= set(shown)


def test_a_perfect_fit_can_be_explored():
    assert explore_squares([1, 2, 3], [2, 4, 6]).at(2).description.endswith("MSE = 0.000.")
    assert text_faults(plot_nesting([1, 2], [1, 2]).figure) == []


@pytest.mark.parametrize("explore", [explore_squares, explore_penalty, overfit])
@pytest.mark.parametrize(
    ("x", "y", "cause"),
    [
        ([0, 0], [1, 2], "everywhere"),
        ([1, 2], [1], "length"),
        ([1, 2], [1, np.nan], "NaN"),
        (["a", "b"], [1, 2], "text"),
    ],
)
def test_bad_data_is_refused_with_its_cause(explore, x, y, cause):
    with pytest.raises(ValueError, match=cause):
        explore(x, y)


def test_figures_refuse_bad_data():
    with pytest.raises(ValueError, match="one class"):
        plot_likelihood([1, 1])
    with pytest.raises(ValueError, match="length"):
        plot_cost_and_metric([1, 2], [3, 4], [5], names=("cost", "metric"))
