import itertools
import math
import random

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import metricslib as ml
from metricslib.datasets import faq

TREC = {
    ml.precision_at_k: "P_{k}",
    ml.recall_at_k: "recall_{k}",
    ml.hit_rate_at_k: "success_{k}",
    ml.ndcg_at_k: "ndcg_cut_{k}",
    ml.mean_reciprocal_rank: "recip_rank",
    ml.mean_average_precision: "map",
}
each = pytest.mark.parametrize("metric", TREC, ids=lambda metric: metric.__name__)
pytestmark = pytest.mark.filterwarnings("error")


def at(metric, k):
    return {"k": k} if "{k}" in TREC[metric] else {}


def world(seed, queries=30, deepest=25, levels=None):
    rng, judgments, run = random.Random(seed), {}, {}
    documents = [f"d{i}" for i in range(deepest + 3)]
    for query in map(str, range(queries)):
        judged = rng.sample(documents, rng.randint(1, deepest))
        judgments[query] = {d: rng.randint(-1, 3) for d in judged} | {judged[0]: 1}
        listed = rng.sample(documents, rng.choice([deepest, rng.randint(1, deepest)]))
        scores = rng.choices(levels, k=deepest) if levels else rng.sample(range(-50, 50), deepest)
        run[query] = dict(zip(listed, map(float, scores), strict=False))
    return judgments, run


@each
@pytest.mark.parametrize("k", [1, 5, 10])
def test_without_ties_each_query_equals_trec_eval(metric, k):
    pytrec_eval = pytest.importorskip("pytrec_eval")
    judgments, run = world(k)
    name = TREC[metric].format(k=k)
    theirs = pytrec_eval.RelevanceEvaluator(judgments, {name}).evaluate(run)
    expected = {query: values[name] for query, values in theirs.items()}
    assert metric(judgments, run, **at(metric, k), per_query=True) == approx(expected)
    assert metric(judgments, run, **at(metric, k)) == approx(np.mean([*expected.values()]))


@pytest.mark.parametrize(
    ("metric", "k", "value"),
    [
        (ml.precision_at_k, 4, 2 / 4),
        (ml.recall_at_k, 3, 1 / 3),
        (ml.hit_rate_at_k, 1, 0),
        (ml.hit_rate_at_k, 2, 1),
        (ml.mean_reciprocal_rank, None, 1 / 2),
        (ml.mean_reciprocal_rank, 2, 1 / 2),
        (ml.mean_reciprocal_rank, 1, 0),
        (ml.mean_average_precision, None, (1 / 2 + 2 / 4) / 3),
        (ml.mean_average_precision, 3, (1 / 2) / 3),
        (ml.ndcg_at_k, 4, (1 / math.log2(3) + 3 / math.log2(5)) / (3 + 2 / math.log2(3) + 1 / 2)),
    ],
)
def test_values_worked_by_hand(metric, k, value):
    judgments, run = {"q": {"a": 0, "b": 1, "d": 3, "z": 2}}, {"q": list("abcde")}
    assert metric(judgments, run, k=k) == approx(value)


@each
def test_a_tie_scores_the_mean_over_all_its_orders(metric):
    judgments, run = world(0, deepest=6, levels=[-math.inf, 0, math.inf])
    for query, got in metric(judgments, run, k=3, per_query=True).items():
        scores = run[query]
        ties = [[d for d in scores if scores[d] == s] for s in sorted({*scores.values()})[::-1]]
        orders = itertools.product(*map(itertools.permutations, ties))
        lists = {i: [*itertools.chain(*order)] for i, order in enumerate(orders)}
        assert got == approx(metric(dict.fromkeys(lists, judgments[query]), lists, k=3))


def test_small_and_huge_ties():
    assert ml.mean_reciprocal_rank({0: {"a"}}, {0: dict.fromkeys("abc", 1)}) == approx(11 / 18)
    everything = {0: dict.fromkeys(range(20_000), 1)}
    assert ml.mean_reciprocal_rank({0: range(10_000)}, everything) == approx(math.log(2), abs=1e-4)


@each
def test_the_names_and_order_of_tied_documents_change_not_one_bit(metric):
    judgments, run = world(1, levels=[1, 2, 3])
    judgments = {q: {d: grade / 7 for d, grade in judgments[q].items()} for q in judgments}
    renamed = [
        {q: {-int(d[1:]): table[q][d] for d in reversed(table[q])} for q in table}
        for table in (judgments, run)
    ]
    assert metric(*renamed, per_query=True) == metric(judgments, run, per_query=True)


@each
def test_sets_lists_arrays_and_series_mean_the_same_as_dicts(metric):
    expected = metric({"q": {1: 1, 3: 1, 2: 0}}, {"q": {3: 0.1, 2: 0.9, 1: 0.5}})
    for judged, ranked in [({1, 3}, [2, 1, 3]), ([3, 1], np.array([2, 1, 3])), ((1, 3), (2, 1, 3))]:
        assert metric({"q": judged}, {"q": ranked}) == expected
        assert metric(pd.Series({"q": judged}), pd.Series({"q": ranked})) == expected


@each
def test_a_query_that_the_run_lacks_counts_0_and_one_not_judged_is_left_out(metric):
    judgments, run = {"p": {"a"}, "q": {"a"}, "r": {"a"}}, {"p": ["a"], "q": [], "s": ["a"]}
    assert metric(judgments, run, **at(metric, 1), per_query=True) == {"p": 1, "q": 0, "r": 0}
    assert metric(judgments, {"q": []}) == metric(judgments, {"q": ["b"]}) == 0


@each
@pytest.mark.parametrize("nothing", [set(), {"a": 0}])
def test_a_query_with_nothing_relevant_is_0_over_0(metric, nothing):
    data = {"p": {"a"}, "q": nothing}, {"p": ["a"], "q": ["a"]}
    with pytest.warns(ml.UndefinedMetricWarning, match="1 of 2 queries, such as 'q'"):
        assert math.isnan(metric(*data))
    assert metric(*data, **at(metric, 1), zero_division=0) == 0.5


@pytest.mark.parametrize(
    ("judgments", "run", "cause"),
    [
        ({"q": {"a"}}, {"q": ["b", "a", "a"]}, "repeats document 'a'"),
        ({"q": {"a"}}, {"q": {"a": 1, "b": math.nan}}, "'b' the score NaN"),
        ({"q": {"a"}}, {"q": {"a": None}}, "the score None"),
        ({"q": {"a": "high"}}, {"q": ["a"]}, "the grade 'high'"),
        ({"q": {"a": math.inf}}, {"q": ["a"]}, "the grade inf"),
        ({1: {"a"}}, {"1": ["a"]}, "no query in common"),
        ({"q": {7}}, {"q": ["7"]}, "same type"),
        ({"q": {"a"}}, {"q": [("a", 0.9)]}, "same type"),
        ({"q": {"a"}}, {"q": [{"id": "a"}]}, "must list documents' ids"),
        ({"q": "abc"}, {"q": ["abc"]}, "of type str"),
        ({"q": {"a"}}, {"q": {"a", "b"}}, "of type set"),
        ([{"a"}], [["a"]], "pass a dict"),
        ({}, {"q": ["a"]}, "empty"),
    ],
)
def test_bad_input_is_refused_with_its_cause(judgments, run, cause):
    with pytest.raises(ValueError, match=cause):
        ml.ndcg_at_k(judgments, run)


@pytest.mark.parametrize("k", [0, 2.5, None])
def test_k_is_a_whole_number(k):
    with pytest.raises(ValueError, match="k is"):
        ml.recall_at_k({"q": {"a"}}, {"q": ["a"]}, k=k)


def test_values_by_query_go_straight_into_an_interval_and_a_comparison():
    judgments, runs = faq.judgments(), [faq.run("dense"), faq.run("words")]
    a, b = (ml.ndcg_at_k(judgments, run, k=5, per_query=True) for run in runs)
    assert ml.mean_interval(a) == ml.bootstrap_interval(ml.ndcg_at_k, judgments, runs[0], k=5)
    gap = ml.compare_means(a, dict(reversed(b.items())))
    assert gap == ml.compare_models(ml.ndcg_at_k, judgments, *runs, k=5)
    assert gap.low > 0
