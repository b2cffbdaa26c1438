import numpy as np
import pytest
from pytest import approx

import metricslib as ml
from metricslib.datasets import faq
from metricslib.explore.retrieval import explore_cutoff, explore_rank
from metricslib.plots.retrieval import plot_dcg, plot_ranking
from tests.lessons.looking import words
from tests.lessons.running import run


def evaluator_of(judgments, measures):
    return pytest.importorskip("pytrec_eval").RelevanceEvaluator(judgments, measures)


def trec_eval(measure, judged, ranked):
    judgments = {"q": {str(document): int(grade) for document, grade in judged.items()}}
    scores = {"q": {str(document): -float(place) for place, document in enumerate(ranked)}}
    return evaluator_of(judgments, {measure}).evaluate(scores)["q"][measure]


def is_the_ndcg(got, grades, all_grades, k):
    missed = list(all_grades)
    for grade in grades[grades > 0]:
        missed.remove(grade)
    judged = dict(enumerate([*grades, *missed]))
    return got == approx(trec_eval(f"ndcg_cut_{k}", judged, range(len(grades))))


def is_the_average_precision(got, is_relevant, n):
    judged = dict(enumerate([*is_relevant, *[1] * (n - is_relevant.sum())]))
    return got == approx(trec_eval("map", judged, range(len(is_relevant))))


INDEPENDENT = {
    "recall_of_one": lambda got, retrieved, relevant, k: (
        got == approx(trec_eval(f"recall_{k}", dict.fromkeys(relevant, 1), retrieved))
    ),
    "average_precision": is_the_average_precision,
    "ndcg": is_the_ndcg,
}


@pytest.fixture
def lesson():
    return run("15_retrieval")


def test_the_list_counted_by_eye(lesson):
    assert {"2/5 = 0.40", "2/4 = 0.50"} <= set(words(plot_ranking(lesson.grades, lesson.missed)))
    assert "nDCG at 5 = 1.65 / 4.19 = 0.39" in words(plot_dcg(lesson.grades, lesson.missed))
    each = ml.mean_average_precision(lesson.judged, lesson.names["run"], per_query=True)
    assert each["refund"] == approx((1 / 2 + 2 / 5 + 3 / 7) / 4)


def test_where_each_metric_is_blind(lesson):
    panels = lesson.explorer(explore_rank).figure.axes[1:]
    recall, reciprocal, average, ndcg = (ax.lines[0].get_ydata() for ax in panels)
    assert list(recall) == [0.5] * 5 + [0.25] * 5
    assert list(reciprocal) == approx([1, 1 / 2, 1 / 3] + [1 / 4] * 7)
    assert np.sign(np.diff(ndcg)).tolist() == [-1] * 5 + [0] * 4
    assert np.sign(np.diff(average)).tolist() == [-1, -1, -1, 0, -1, 0, -1, -1, -1]


def test_trec_eval_9_breaks_ties_by_name_and_drops_a_query_that_the_run_lacks():
    evaluator = evaluator_of({q: {q: 1} for q in "abc"}, {"recip_rank"})
    found = evaluator.evaluate({q: dict.fromkeys("abc", 0.5) for q in "ac"})
    assert found == {"a": {"recip_rank": approx(1 / 3)}, "c": {"recip_rank": 1}}


def test_what_is_said_of_the_faq(lesson):
    sizes = np.array([len(own) for own in lesson.judgments.values()])
    assert (len(sizes), sizes.sum()) == (168, 463)
    assert sizes.mean() < 3
    by_words = [ml.recall_at_k(lesson.judgments, lesson.words, k=k) for k in (16, 17)]
    assert by_words[0] < ml.recall_at_k(lesson.judgments, lesson.dense, k=3) <= by_words[1]
    by_words, by_dense = (
        np.mean([not own & set([*found[q]][:5]) for q, own in lesson.judgments.items()])
        for found in (lesson.words, lesson.dense)
    )
    assert by_words == approx(0.3, abs=0.005)
    assert by_dense < 0.1
    assert ml.hit_rate_at_k(lesson.judgments, lesson.words, k=5) == approx(1 - by_words)
    assert all(lesson.reranked[q].keys() == lesson.dense[q].keys() for q in lesson.dense)


def test_the_cutoff_shows_trec_evals_numbers(lesson):
    judgments = {query: dict.fromkeys(own, 1) for query, own in lesson.judgments.items()}
    found = evaluator_of(judgments, {"P_20", "recall_20"}).evaluate(lesson.dense)
    means = [np.mean([each[name] for each in found.values()]) for name in ("P_20", "recall_20")]
    shown = words(lesson.explorer(explore_cutoff).at(20))
    assert {f"{mean:.2f}  dense" for mean in means} <= set(shown)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: plot_ranking([0, 0, 0], k=2), "nothing is relevant"),
        (lambda: plot_ranking([1] * 50), "room to draw 12"),
        (lambda: plot_dcg([1, 0], k=3), "from 1 to 2"),
        (lambda: explore_rank([0, 0], [1], k=1), "nothing to move"),
        (lambda: faq.run("bm25"), "no retriever 'bm25'"),
        (lambda: faq.run("words", "sentence"), "no chunk 'sentence'"),
    ],
)
def test_bad_data_is_refused_with_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
