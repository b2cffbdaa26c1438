import functools

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics as sk

import metricslib as ml
from metricslib import Interval, bootstrap_interval, compare_models
from metricslib.metrics.helpers import student_t

TRUTH = [0] * 10 + [1] * 10
SCORES = np.array([2, 3, 3, 2, 5, 4, 4, 3, 6, 4, 8, 4, 5, 7, 9, 8, 6, 5, 7, 6]) / 10


@pytest.mark.parametrize(("right", "n"), [(20, 20), (0, 20), (16, 20), (99, 100), (800, 1000)])
@pytest.mark.parametrize("confidence", [0.8, 0.95])
def test_a_share_gets_clopper_and_pearson_s_interval(right, n, confidence):
    exact = stats.binomtest(right, n).proportion_ci(confidence)
    hits, options = np.arange(n) < right, {"confidence": confidence, "n_resamples": 10_000}
    for interval in (
        bootstrap_interval(ml.accuracy_score, [1] * n, hits, **options),
        bootstrap_interval(ml.recall_score, [1] * n + [0] * 9, [*hits] + [0] * 9, **options),
        ml.mean_interval(hits, **options),
    ):
        assert interval == pytest.approx((right / n, *exact), abs=0.006)


@pytest.mark.parametrize("metric", [ml.f1_score, ml.roc_auc_score, ml.r2_score, ml.log_loss])
@pytest.mark.parametrize("wrap", [lambda f: f, lambda f: lambda *data, **w: f(*data, **w)])
def test_only_the_proportions_of_weights_matter_and_zero_is_gone(metric, wrap):
    rng = np.random.default_rng(0)
    y, weights, groups = np.arange(90) % 2, rng.integers(4, size=90), np.arange(90) // 3
    p = rng.beta(2 + 2 * y, 2)
    guess, kept = p > 0.55 if metric is ml.f1_score else p, weights > 0

    def interval(rows, scale):
        sampling = {"sample_weight": scale * weights[rows], "groups": groups[rows]}
        return bootstrap_interval(wrap(metric), y[rows], guess[rows], n_resamples=50, **sampling)

    assert interval(kept, 1).estimate == pytest.approx(metric(y, guess, sample_weight=weights))
    assert interval(kept, 2) == pytest.approx(interval(kept, 1)) == interval(slice(None), 1)


@pytest.mark.parametrize("name", [str, lambda day: np.datetime64(day, "D"), lambda i: i / 8])
def test_copies_of_a_row_in_one_group_are_no_more_evidence(name):
    right, groups = np.arange(80) % 4 > 0, np.array([name(i) for i in range(80)])
    once = ml.mean_interval(right)
    assert ml.mean_interval(right.repeat(8), groups=groups.repeat(8)) == pytest.approx(
        once, abs=0.02
    )


def test_scores_by_query_are_paired_by_their_keys():
    a, b = {q: (q % 5) / 5 + 0.1 for q in range(30)}, {q: (q % 5) / 5 for q in range(29, -1, -1)}
    assert ml.compare_means(a, {q: v + q / 1000 for q, v in b.items()}).low > 0.07
    with pytest.raises(ValueError, match=r"scores_b .* keys \[30\]"):
        ml.compare_means(a, b | {30: 0.5})


def test_a_retrieval_metric_resamples_its_queries():
    judgments = {q: {q % 4} for q in range(24)}
    run = dict.fromkeys(judgments, (0, 1, 2))
    each = ml.recall_at_k(judgments, run, k=2, per_query=True)
    assert bootstrap_interval(ml.recall_at_k, judgments, run, k=2) == ml.mean_interval(each)
    gap = compare_models(ml.recall_at_k, judgments, run, dict.fromkeys(run, (0, 9)), k=2)
    assert 0 < gap.low < gap.estimate == 0.25
    with pytest.warns(ml.UndefinedMetricWarning):
        assert np.isnan(bootstrap_interval(ml.recall_at_k, judgments | {0: set()}, run, k=2)).all()


@pytest.mark.parametrize("n", [80, 5000])
def test_rows_that_decide_the_value_are_named_and_the_ends_are_finite(n):
    y = np.random.default_rng(0).normal(size=n)
    with pytest.warns(UserWarning, match="decided by the row at position 7"):
        interval = bootstrap_interval(ml.r2_score, y, y + 300 * (np.arange(n) == 7))
    assert np.isfinite(interval).all()
    y[[3, 30]] = 300, 290
    with pytest.warns(UserWarning, match="position 3 and the row at position 30, so"):
        ml.mean_interval(y)
    with pytest.warns(UserWarning, match="by 'q3' and 'q30', so"):
        ml.mean_interval({f"q{i}": score for i, score in enumerate(y)})
    with pytest.warns(UserWarning, match="by group 1 and group 15, so"):
        ml.mean_interval(y, groups=np.arange(n) // 2)
    with pytest.warns(UserWarning, match="by the row at position 3, so"):
        ml.mean_interval(np.where(np.arange(n) == 3, 900, np.arange(n) % 3))


@pytest.mark.filterwarnings("error")
def test_ordinary_rows_bring_no_warning():
    for y in np.random.default_rng(0).normal(size=(20, 100)):
        assert bootstrap_interval(ml.mean_absolute_error, y, 0 * y).low > 0
    assert ml.mean_interval([1] * 99 + [0]).high < 1


@pytest.mark.parametrize("df", [1, 2, 4.5, 19, 999, 10**6])
def test_student_s_t_is_scipy_s(df):
    for confidence in 0.5, 0.95, 0.9999:
        assert student_t(confidence, df) == pytest.approx(
            stats.t.ppf(0.5 + confidence / 2, df), 1e-5
        )


def test_a_graded_mean_can_be_checked_by_hand():
    rng = np.random.default_rng(0)
    x, w = rng.exponential(size=40), rng.exponential(size=(20_000, 41))
    by_t = stats.ttest_1samp(x, 0).confidence_interval()
    by_weights = np.quantile(w @ np.append(x, x.max()) / w.sum(axis=1), 0.975)
    assert by_weights > by_t.high
    assert ml.mean_interval(x, n_resamples=20_000)[1:] == pytest.approx(
        (by_t.low, by_weights), 0.01
    )


@pytest.mark.parametrize("grades", [(1, 6), (4, 6)])
def test_a_gap_in_graded_means_is_the_paired_t_interval(grades):
    rng = np.random.default_rng(0)
    a, b = rng.integers(*grades, 20), rng.integers(1, 6, 20)
    expected = pytest.approx(stats.ttest_rel(a, b).confidence_interval(), 1e-4)
    assert ml.compare_means(a, b)[1:] == expected
    assert ml.compare_means(a.repeat(3), b.repeat(3), groups=np.arange(60) // 3)[1:] == expected


def test_folds_get_nadeau_and_bengio_s_correction():
    gaps = np.array([0.02, 0.04, 0, 0.03, 0.01])
    reach = 2.7764 * np.sqrt(0.00025 * (1 / 5 + 1 / 4))
    found = ml.compare_folds(0.8 + gaps, [0.8] * 5, test_share=0.2)
    assert found == pytest.approx((0.02, 0.02 - reach, 0.02 + reach), 1e-3)
    for scores, share, cause in (gaps, 5, "test_share is 5"), ([1], 0.2, "at least 2"):
        with pytest.raises(ValueError, match=cause):
            ml.compare_folds(scores, scores, test_share=share)


def test_the_order_of_labelled_rows_has_no_say():
    rng = np.random.default_rng(0)
    assert len({ml.mean_interval(rng.permutation(3000) < 1700) for _ in range(3)}) == 1


def test_flawless_groups_are_as_much_evidence_as_flawless_rows():
    grouped = ml.mean_interval([1] * 160, groups=np.arange(160) // 8)
    assert grouped == pytest.approx(ml.mean_interval([1] * 20), abs=0.01)


def test_a_total_is_not_taken_for_a_biased_mean():
    y, guess = np.arange(90) % 3, np.arange(90) % 3 * (np.arange(90) < 60)
    share = np.array(bootstrap_interval(ml.accuracy_score, y, guess, groups=np.arange(90) // 2))
    count = bootstrap_interval(
        ml.accuracy_score, y, guess, groups=np.arange(90) // 2, normalize=False
    )
    assert count == pytest.approx(90 * share, 0.03)


@pytest.mark.parametrize("metric", [ml.mean_absolute_error, lambda y, p: np.abs(y - p).max()])
def test_no_width_is_never_silent(metric):
    with pytest.warns(UserWarning, match="no width"):
        bootstrap_interval(metric, SCORES.cumsum() // 0.25 + 0.5, SCORES.cumsum() // 0.25)


@pytest.mark.parametrize(
    ("metric", "y", "guess"),
    [
        (functools.partial(ml.f1_score, average="macro"), [1] * 20, [1] * 20),
        (lambda y, guess: np.mean(y == guess), ["a"] * 20, ["a"] * 20),
        (ml.matthews_corrcoef, TRUTH, [0] * 20),
        (ml.mean_absolute_error, TRUTH, TRUTH),
    ],
)
def test_a_test_set_with_no_variety_leaves_room_for_doubt(metric, y, guess):
    _, low, high = bootstrap_interval(metric, y, guess)
    assert high - low > 0.08


def test_no_scale_is_made_up_for_a_constant_score():
    with pytest.warns(UserWarning, match="no width"):
        assert ml.mean_interval([100] * 40) == pytest.approx((100, 100, 100))


def test_few_groups_are_warned_of():
    with pytest.warns(UserWarning, match=r"too few groups \(4\)"):
        ml.mean_interval(SCORES, groups=np.arange(20) % 4)


@pytest.mark.parametrize("metric", [ml.roc_auc_score, ml.average_precision_score])
@pytest.mark.parametrize("gap", [1, 4.5])
def test_bundled_rows_and_thinned_thresholds_keep_the_width(metric, gap):
    rng, y = np.random.default_rng(0), np.arange(20_000) % 5 == 0
    spread = np.std([metric(y, rng.normal(gap * y)) for _ in range(100)])
    _, low, high = bootstrap_interval(metric, y, rng.normal(gap * y))
    assert 0.7 < (high - low) / (3.92 * spread) < (1.3 if gap == 1 else 3)


def test_the_seed_fixes_the_interval():
    one, again, other = (
        bootstrap_interval(ml.mean_squared_error, TRUTH, SCORES, seed=seed) for seed in (1, 1, 2)
    )
    assert one == again != other


@pytest.mark.parametrize("name", ["roc_auc_score", "log_loss", "r2_score", "mean_squared_error"])
def test_scikit_learn_s_metrics_get_the_same_intervals(name):
    ours, theirs = (bootstrap_interval(getattr(home, name), TRUTH, SCORES) for home in (ml, sk))
    assert theirs == pytest.approx(ours)


def test_an_option_or_a_wrapper_that_changes_the_value_is_respected():
    partial_auc = bootstrap_interval(sk.roc_auc_score, TRUTH, SCORES, max_fpr=0.2, n_resamples=20)
    assert partial_auc.estimate == sk.roc_auc_score(TRUTH, SCORES, max_fpr=0.2)
    in_percent = functools.wraps(ml.roc_auc_score)(lambda y, s: 100 * ml.roc_auc_score(y, s))
    assert bootstrap_interval(in_percent, TRUTH, SCORES, n_resamples=100).low > 50


def test_any_function_gets_arrays_and_an_imagined_mistake():
    _, low, high = bootstrap_interval(lambda y, p: np.mean(y == p), [1] * 20, [1] * 20)
    assert (low, high) == pytest.approx((0.832, 1), abs=0.02)


@pytest.mark.parametrize("wrap", [pd.Series, lambda grades: grades])
def test_ordered_categories_survive_resampling(wrap):
    rng, scale = np.random.default_rng(0), ["low", "mid", "high"]
    codes = rng.integers(3, size=(2, 60))
    words = [wrap(pd.Categorical.from_codes(row, scale, ordered=True)) for row in codes]
    by_word = bootstrap_interval(ml.quadratic_weighted_kappa, *words, n_resamples=50)
    assert by_word == bootstrap_interval(ml.quadratic_weighted_kappa, *codes, n_resamples=50)


@pytest.mark.parametrize("precision", [ml.precision_score, sk.precision_score])
def test_undefined_resamples_are_warned_of_once(precision):
    with pytest.warns(ml.UndefinedMetricWarning, match=r"undefined in \d+ of 50") as said:
        bootstrap_interval(lambda *data: precision(*data), TRUTH, [0] * 19 + [1], n_resamples=50)
    assert len(said) == 1


def test_a_metric_undefined_on_all_rows_has_no_interval():
    with pytest.warns(ml.UndefinedMetricWarning, match="only one class"):
        assert np.isnan(bootstrap_interval(ml.roc_auc_score, [1, 1], [0.2, 0.3])).all()


def test_pairing_sees_a_gain_that_overlapping_intervals_hide():
    y, a, b = [1] * 100, [1] * 80 + [0] * 20, [1] * 72 + [0] * 28
    assert (
        bootstrap_interval(ml.accuracy_score, y, a).low
        < bootstrap_interval(ml.accuracy_score, y, b).high
    )
    assert compare_models(ml.accuracy_score, y, a, b).low > 0
    # Models that agree on a hundred rows may yet differ on the next.
    assert compare_models(ml.accuracy_score, y, a, a) == pytest.approx(
        (0, -0.036, 0.036), abs=0.002
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"confidence": 95}, "confidence is 95"),
        ({"confidence": 1}, "confidence is 1"),
        ({"n_resamples": 0}, "n_resamples"),
        ({"average": None}, "one number"),
        ({"sample_weight": [-1] * 20}, "sample_weight is -1"),
        ({"groups": [1] * 19}, "groups has 19 rows"),
        ({"groups": ["a", None] * 10}, "groups has missing"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(ValueError, match=message):
        bootstrap_interval(ml.f1_score, TRUTH, TRUTH, **options)


def test_unequal_lengths_name_the_model():
    with pytest.raises(ValueError, match="pred_b has 19"):
        compare_models(ml.accuracy_score, TRUTH, TRUTH, TRUTH[1:])


def test_repr_keeps_the_digits_that_the_width_needs():
    assert repr(Interval(0.925, 0.7912, 1)) == "Interval(estimate=0.925, low=0.791, high=1.000)"
    assert repr(Interval(2e-5, 1e-5, 4e-5)).endswith("low=0.000010, high=0.000040)")


def test_two_models_in_different_orders_are_not_paired():
    scores = pd.Series(SCORES)
    with pytest.raises(ValueError, match="pred_a and pred_b have the same index in a different"):
        compare_models(ml.roc_auc_score, TRUTH, scores, scores.sort_values())


def test_an_interval_of_any_size_is_legible():
    assert "low=1.000e-18" in repr(Interval(2e-18, 1e-18, 3e-18))
    assert "low=1.000e+40" in repr(Interval(2e40, 1e40, 3e40))


@pytest.mark.parametrize(
    ("metric", "options", "cause"),
    [(ml.precision_recall_curve, {}, "one number"), (ml.roc_auc_score, {"seed": "a"}, "seed")],
)
def test_a_curve_or_a_bad_seed_is_named(metric, options, cause):
    with pytest.raises(ValueError, match=cause):
        bootstrap_interval(metric, TRUTH, SCORES, **options)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    ("metric", "least"),
    [
        (ml.matthews_corrcoef, -1),
        (ml.quadratic_weighted_kappa, -1),
        (ml.gini_score, -1),
        (ml.brier_score_loss, 0),
        (lambda y, y_hat: ml.f1_score(y, y_hat, average="macro", zero_division=0), 0),
    ],
)
@pytest.mark.parametrize("groups", [None, [0, 0, 1, 2]])
def test_an_interval_stays_within_the_metric_s_range(metric, least, groups):
    for seed in range(8):
        rng = np.random.default_rng(seed)
        data = rng.permutation(4), rng.permutation(4)
        if metric in (ml.gini_score, ml.brier_score_loss):
            data = data[0] % 2, rng.random(4)
        interval = bootstrap_interval(metric, *data, groups=groups, n_resamples=50)
        assert least - 1e-12 <= interval.low <= interval.high <= 1
