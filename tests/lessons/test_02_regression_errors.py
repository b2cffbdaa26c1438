import itertools

import numpy as np
import pytest
from pytest import approx
from scipy import optimize, special
from sklearn import metrics
from sklearn.linear_model import LinearRegression, QuantileRegressor

import metricslib as ml
from metricslib.explore.constant import explore_constant, explore_delta
from metricslib.explore.outlier import explore_leverage, explore_outlier
from metricslib.plots.fits import best_lines, huber_constant
from metricslib.plots.regression import plot_bills, plot_pinball, plot_r2, plot_worst_residual
from metricslib.practice.checker import check
from tests.lessons.looking import extremes, text_faults, words
from tests.lessons.running import run


def is_a_cheapest_promise(got, times, late, early):
    def bill(promise):
        promises = np.full(len(times), promise)
        return metrics.mean_pinball_loss(times, promises, alpha=late / (late + early))

    return bill(got) <= min(bill(got - 0.01), bill(got + 0.01)) + 1e-12


INDEPENDENT = {
    "mse": lambda got, y, y_pred: got == approx(metrics.mean_squared_error(y, y_pred)),
    "two_models": lambda got, y: (
        metrics.mean_absolute_error(y, got[0]) < metrics.mean_absolute_error(y, got[1])
        and metrics.mean_squared_error(y, got[0]) > metrics.mean_squared_error(y, got[1])
    ),
    "huber": lambda got, y, y_pred, delta: got == approx(special.huber(delta, y - y_pred).mean()),
    "best_promise": is_a_cheapest_promise,
    "rmse": lambda got, y, y_pred: got == approx(metrics.root_mean_squared_error(y, y_pred)),
}


@pytest.fixture
def lesson():
    return run("02_regression_errors")


def drawn(explorer, value):
    """The outlier, and the slope and intercept of each line, as they are in the picture."""
    explorer.at(value)
    _, *lines, outlier = explorer.figure.axes[0].lines[:5]
    return outlier.get_xydata()[0], [np.polyfit(*line.get_data(), 1) for line in lines]


def misses(lesson, explorer, value):
    lines = drawn(explorer, value)[1]
    return np.array([np.abs(lesson.took - np.polyval(line, lesson.km)).mean() for line in lines])


def assert_each_is_best(x, y, delta, lines):
    squared, huber, absolute = lines
    model = LinearRegression().fit(x[:, None], y)
    assert np.polyval(squared, x) == approx(model.predict(x[:, None]))
    # Huber's cost is convex, so it is lowest exactly where the capped pulls balance.
    pulls = np.clip((y - np.polyval(huber, x)) / delta, -1, 1)
    assert [pulls.mean(), np.mean(pulls * (x - x.mean()) / x.std())] == approx([0, 0], abs=1e-5)
    # Some line of least absolute error passes through two of the points.
    pairs = np.array([(i, j) for i, j in itertools.combinations(range(len(x)), 2) if x[i] != x[j]])
    (x0, x1), (y0, y1) = x[pairs.T, None], y[pairs.T, None]
    least = np.abs(y - y0 - (y1 - y0) / (x1 - x0) * (x - x0)).mean(axis=1).min()
    assert np.abs(y - np.polyval(absolute, x)).mean() == approx(least, abs=1e-9 * y.std())


@pytest.mark.parametrize("explore", [explore_outlier, explore_leverage])
def test_the_lines_are_the_best_wherever_the_outlier_is(lesson, explore):
    explorer = lesson.explorer(explore)
    for value in explorer.controls[0].values:
        (across, height), lines = drawn(explorer, value)
        assert value in (across, height)
        assert_each_is_best(np.append(lesson.km, across), np.append(lesson.took, height), 3, lines)


@pytest.mark.parametrize("delta", [0.02, 1, 1000])
@pytest.mark.parametrize("scale", [1e-6, 1, 1e7])
def test_the_lines_are_the_best_at_any_scale_and_with_ties(delta, scale):
    rng = np.random.default_rng(0)
    for rows in (3, 8, 40):
        x = 2000.0 + np.append([0, 1], rng.integers(6, size=rows - 2))
        y = scale * (x - 2000 + 3 * rng.standard_t(2, rows)).round()
        assert_each_is_best(x, y, delta * scale, best_lines(x, y, delta * scale).values())


def test_the_numbers_beside_the_lines_are_scikit_learns_and_scipys(lesson):
    explorer = lesson.explorer(explore_outlier)
    (across, height), _ = drawn(explorer, 70)
    X, y = np.append(lesson.km, across)[:, None], np.append(lesson.took, height)
    squared = LinearRegression().fit(X, y).predict(X)
    absolute = QuantileRegressor(alpha=0).fit(X, y).predict(X)
    huber = optimize.minimize(lambda w: special.huber(3, y - np.polyval(w, X[:, 0])).mean(), [4, 9])
    fits = squared, np.polyval(huber.x, X[:, 0]), absolute
    numbers = [
        metrics.mean_squared_error(y, squared),
        huber.fun,
        metrics.mean_absolute_error(y, absolute),
        *(metrics.mean_absolute_error(y[:-1], fit[:-1]) for fit in fits),
    ]
    assert [w for w in words(explorer.at(70)) if "." in w] == [f"{n:.1f}" for n in numbers]


def test_only_the_squared_line_follows_the_puncture(lesson):
    explorer = lesson.explorer(explore_outlier)
    among, high, top = (
        misses(lesson, explorer, v) for v in (33, 45, explorer.controls[0].values[-1])
    )
    assert np.ptp(among) < 0.1
    assert round(top[0] / among[0]) == 4
    assert top[1:] == approx(high[1:])
    assert top[1:] == approx(among[1:], abs=0.15)


def test_leverage_ruins_one_line_and_then_all_three(lesson):
    explorer = lesson.explorer(explore_leverage)
    sound, at_15, at_20, at_25 = (misses(lesson, explorer, km) for km in (2.5, 15, 20, 25))
    assert (at_15 > 4 * sound).tolist() == [True, False, False]
    assert at_15[2] < at_15[1]
    assert (np.minimum(at_20, at_25) > 4 * sound).all()
    (across, height), lines = drawn(explorer, 25)
    assert height == 17
    for line in lines:
        others = np.abs(lesson.took - np.polyval(line, lesson.km))
        assert abs(height - np.polyval(line, across)) < np.median(others)
    assert 105 < np.polyval(drawn(explorer, 2.5)[1][0], 25) < 120


@pytest.mark.parametrize(("guess", "below", "above"), [(18, 2, 5), (22, 3, 3), (28, 5, 2)])
def test_the_constant_and_its_costs(lesson, guess, below, above):
    explorer, y_pred = lesson.explorer(explore_constant), [guess] * 7
    assert guess in explorer.controls[0].values
    assert {
        f"MSE {metrics.mean_squared_error(lesson.times, y_pred):.0f}",
        f"MAE {metrics.mean_absolute_error(lesson.times, y_pred):.1f}",
        f"← {below}",
        f"{above} →",
        "mean 28.0",
        "median 22.0",
    } <= set(words(explorer.at(guess)))


def test_hubers_price_for_a_residual_of_ten():
    assert special.huber(1, 10) == ml.huber_loss([10], [0], delta=1) == 9.5


def test_delta_leads_from_the_median_to_the_mean(lesson):
    explorer, y = lesson.explorer(explore_delta), lesson.times
    deltas = explorer.controls[0].values
    assert "best constant is 22.0;" in explorer.at(deltas[0]).description
    assert "best constant is 28.0;" in explorer.at(deltas[-1]).description
    for delta in deltas[::7]:
        best = optimize.minimize_scalar(lambda c, d=delta: special.huber(d, y - c).sum())
        assert huber_constant(y, delta) == approx(best.x, abs=1e-4)


def test_the_shares_of_sharps_late_order(lesson):
    r = lesson.minutes - lesson.apps["Sharp"]
    assert (r.max(), np.abs(r).sum(), np.sum(r**2)) == (21, 30, 450)
    assert np.mean(lesson.minutes - lesson.apps["Steady"]) == 0
    assert {"21", "441"} <= set(words(plot_bills(lesson.minutes, lesson.apps)))


def test_the_verdict_prices_the_opening_orders(lesson):
    for name, predicted in lesson.apps.items():
        assert lesson.late_by[name].tolist() == (lesson.minutes - predicted).tolist()


def test_no_padding_beats_those_in_the_verdict(lesson):
    for name, padding in (("Steady", 4), ("Sharp", 1)):
        bills = [
            metrics.mean_pinball_loss(lesson.minutes, lesson.apps[name] + extra, alpha=0.9)
            for extra in range(30)
        ]
        assert bills[padding] == approx(min(bills))


def test_the_padding_for_the_flights_is_scikit_learns(lesson):
    losses = {
        extra: metrics.mean_pinball_loss(lesson.delay, np.full(24_000, extra), alpha=0.9)
        for extra in range(45, 60)
    }
    assert min(losses, key=losses.get) == 51
    assert "best constant is 51" in plot_pinball(np.minimum(lesson.delay, 180), 0.9).description


def test_the_longest_delays_pull_the_mean_above_zero(lesson):
    assert np.sort(lesson.delay)[:-2400].mean() < 0
    assert -120 < lesson.delay.min() < np.median(lesson.delay) < 0 < lesson.delay.mean()


def test_the_worst_household_is_the_richest(lesson):
    r = lesson.y_test - lesson.model.predict(lesson.income[1::2, None])
    assert len(lesson.income) == 235
    assert r.argmin() == np.abs(r).argmax()
    assert lesson.income[1::2][r.argmin()] == lesson.income.max()


def test_the_traps_in_scikit_learn():
    a, b = [1, 2, 6], [2, 4, 5]
    assert metrics.r2_score(a, b) != metrics.r2_score(b, a)
    assert metrics.mean_absolute_percentage_error([4], [5]) == 0.25
    assert metrics.mean_absolute_percentage_error([0, 1], [1, 1]) > 1e15
    with pytest.warns(ml.UndefinedMetricWarning):
        assert np.isnan(ml.mean_absolute_percentage_error([0, 1], [1, 1]))
    assert "neg_mean_absolute_error" in metrics.get_scorer_names()
    with pytest.raises(TypeError, match="squared"):
        metrics.mean_squared_error(a, b, squared=False)


def one_miss(y, size):
    return y + size * (np.arange(len(y)) == 1)


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        (lambda y: (y, y + 1), "`a` wins both"),
        (lambda y: (one_miss(y, 100), y + 1), "`b` wins both"),
        (lambda y: (y + 1, one_miss(y, len(y) - 1)), "other way round"),
        (lambda y: (one_miss(y, len(y)), y - 1), "A tie is not a win"),
        (lambda y: [list(one_miss(y, 1 - len(y))), list(y - 1)], "Right"),
        (lambda y: (y + 3 * (np.arange(len(y)) % 2), y + 1.6), "Right"),
    ],
)
def test_what_two_models_are_told(lesson, answer, told):
    assert told in check(lesson.practice.items["two_models"], answer).text


def by_optimiser(times, late, early):
    def bill(promise):
        return np.maximum(late * (times - promise), early * (promise - times)).sum()

    return optimize.minimize_scalar(bill, bounds=(times.min(), times.max())).x


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        (lambda times, late, early: times.min(), "one that is later costs only"),
        (lambda times, late, early: times.max() + 5, "one that is earlier costs only"),
        (
            lambda t, late, early: np.quantile(t, late / (late + early), method="inverted_cdf"),
            "Right",
        ),
        (by_optimiser, "Right"),
    ],
)
def test_what_a_promise_is_told(lesson, answer, told):
    assert told in check(lesson.practice.items["best_promise"], answer).text


EXPLORERS = [
    explore_outlier,
    explore_leverage,
    lambda x, y: explore_constant(y),
    lambda x, y: explore_delta(y),
]
FIGURES = [
    lambda x, y: plot_bills(y, {"$a$": x, "b": x[::-1]}),
    lambda x, y: plot_r2(x, y, {"a": x}, names=("x", "y")),
    lambda x, y: plot_pinball(y, 0.25),
    lambda x, y: plot_worst_residual(y, x),
]
each_size = pytest.mark.parametrize(("rows", "scale"), [(3, 1e-4), (50_000, -4e4)])


def own_data(rows, scale):
    rng = np.random.default_rng(rows)
    x = rng.uniform(-2, 9, rows)
    return abs(scale) * x, scale * (x + rng.normal(size=rows))


@each_size
@pytest.mark.parametrize("explore", EXPLORERS)
def test_a_learners_own_data_in_an_explorer(explore, rows, scale):
    explorer = explore(*own_data(rows, scale))
    for state in extremes(explorer):
        assert text_faults(explorer.at(*explorer.values(state)).figure) == []


@each_size
@pytest.mark.parametrize("plot", FIGURES)
def test_a_learners_own_data_in_a_figure(plot, rows, scale):
    assert text_faults(plot(*own_data(rows, scale)).figure) == []


def test_a_sample_is_declared():
    assert "x (a sample of 200 of the 5,000 rows)" in words(
        explore_outlier(*own_data(5000, 1)).at(0)
    )


@pytest.mark.parametrize("draw", EXPLORERS + FIGURES)
@pytest.mark.parametrize(
    ("y", "cause"), [([1, np.nan], "NaN"), (["a", "b"], "text"), ([], "empty")]
)
def test_bad_data_is_refused_with_its_cause(draw, y, cause):
    with pytest.raises(ValueError, match=cause):
        draw([1, 2], y)


@pytest.mark.parametrize("explore", [explore_outlier, explore_leverage])
@pytest.mark.parametrize(
    ("x", "y", "delta", "cause"),
    [
        ([1, 1], [1, 2], 1, "x is the same everywhere"),
        ([1, 2], [3, 3], 1, "y is the same everywhere"),
        ([1, 2], [1], 1, "length"),
        ([1, 2], [1, 2], 0, "delta is 0"),
    ],
)
def test_lines_that_cannot_be_fitted_are_refused(explore, x, y, delta, cause):
    with pytest.raises(ValueError, match=cause):
        explore(x, y, delta=delta)
