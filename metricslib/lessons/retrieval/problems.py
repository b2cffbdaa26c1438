from functools import partial
from math import log2
from statistics import fmean

from metricslib.problems import Draw, Problem, by_case, calculation, topic


def _ranked(ranks: list[int], length: int) -> dict[str, list[int]]:
    places = list(range(1, length + 1))
    return {"Rank": places, "Relevant": [int(place in ranks) for place in places]}


@topic("Precision and recall at k", "One ranked list", ["a longer list", "recall_of_one"])
def at_k(draw: Draw) -> Problem:
    ranks, k = draw.some(draw.whole(2, 4), range(1, 9)), draw.whole(3, 6)
    listed, found = len(ranks), sum(rank <= k for rank in ranks)
    relevant = listed + draw.whole(1, 3)
    draw.require(0 < found < listed)
    ask = partial(
        calculation,
        locals(),
        "A query has {relevant} relevant passages in all. Here are a retriever's top eight, with 1 "
        "for a relevant one.",
        table=_ranked(ranks, 8),
    )
    if draw.pick([True, False]):
        return ask(
            "What is the recall at {k}?",
            answer=found / relevant,
            solution="The top {k} hold {found} of the query's {relevant} relevant passages, so the "
            "recall at {k} is {found} / {relevant} = {answer}.",
            slips={
                "{given} is the precision at {k}, which divides by k.": found / k,
                "{given} is the hit rate, which asks only whether any was found.": 1,
                "{given} divides by the relevant passages in the list. Some are not in it.": (
                    found / listed
                ),
            },
        )
    return ask(
        "What is the precision at {k}?",
        answer=found / k,
        solution="Precision at k divides by k. Of the top {k}, the share that are relevant is "
        "{found} / {k} = {answer}.",
        slips={
            "{given} is the recall at {k}, which divides by all that are relevant.": (
                found / relevant
            ),
            "{given} is the precision of the whole list. Stop at rank {k}.": listed / 8,
        },
    )


@topic("Average precision of a list", "Where in the list?", ["average_precision"])
def average_precision(draw: Draw) -> Problem:
    ranks = sorted(draw.some(draw.whole(2, 3), range(1, 7)))
    relevant = len(ranks) + draw.whole(1, 2)
    precisions = [found / rank for found, rank in enumerate(ranks, 1)]
    return calculation(
        locals(),
        "A query has {relevant} relevant passages in all. A retriever returns these six, with 1 "
        "for a relevant one.",
        "What is the average precision for that query?",
        table=_ranked(ranks, 6),
        answer=sum(precisions) / relevant,
        solution="Note the precision at ranks {ranks}, where the relevant passages are. One that "
        "is never retrieved adds 0, so divide by all that are relevant: ({precisions:+}) / "
        "{relevant} = {answer}.",
        slips={
            "{given} divides by those retrieved, and so forgives the ones that were missed.": (
                fmean(precisions)
            ),
            "{given} is the reciprocal rank, which stops at the first relevant one.": 1 / ranks[0],
        },
    )


@topic("Mean reciprocal rank", "Many questions", ["one passage sinks"])
def mean_reciprocal_rank(draw: Draw) -> Problem:
    ranks = [draw.pick([1, 2, 2, 3, 4, 5, 10]) for _ in range(3)]
    reciprocals = [1 / rank for rank in ranks]
    return calculation(
        locals(),
        "A retriever is tested on four queries. For three, the first relevant passage is at ranks "
        "{ranks}. For the fourth it returns nothing at all.",
        "What is its mean reciprocal rank?",
        answer=sum(reciprocals) / 4,
        solution="Each query scores 1 over the rank of its first relevant passage, and 0 if none "
        "is found. The mean is ({reciprocals:+} + 0) / 4 = {answer}.",
        slips={
            "{given} leaves out the query that failed. It counts, as 0.": fmean(reciprocals),
            "{given} is 1 over the mean rank. Take each reciprocal first.": 1 / fmean(ranks),
        },
    )


@topic("nDCG", "nDCG and its ideal list", ["ndcg"], further=True)
def ndcg(draw: Draw) -> Problem:
    grades, missed = draw.shuffled([0, *draw.wholes(2, 1, 3)]), draw.whole(1, 3)
    discounts = [round(1 / log2(rank + 1), 2) for rank in (1, 2, 3)]

    def dcg(gains: list[int]) -> float:
        return sum(gain * discount for gain, discount in zip(gains, discounts, strict=True))

    best = sorted([*grades, missed], reverse=True)[:3]
    got, ideal = dcg(grades), dcg(best)
    return calculation(
        locals(),
        "A retriever's top three passages have these grades. The query's only other relevant "
        "passage has grade {missed}, and was not retrieved. The gain is the grade, and the "
        "discount is 1/log₂(rank + 1).",
        "What is the nDCG at 3?",
        table={"Rank": range(1, 4), "Grade": grades, "Discount": discounts},
        answer=got / ideal,
        solution="The DCG is {grades[0]} × 1 + {grades[1]} × 0.63 + {grades[2]} × 0.5 = {got}. The "
        "ideal list is made from all the judgments: grades {best}, with a DCG of {ideal}. So the "
        "nDCG is {got} / {ideal} = {answer}.",
        slips={
            "{given} takes the ideal list from what was retrieved. It must hold what was missed.": (
                got / dcg(sorted(grades, reverse=True))
            ),
            "{given} is the DCG. Divide it by that of the ideal list.": got,
        },
    )


@topic("Which metric for a ranked list", "Where in the list?", ["a second stage"])
def which_metric(draw: Draw) -> Problem:
    k, top = draw.whole(20, 100, 5), draw.whole(3, 5)
    wrong = {
        "Recall at {k}.": "That ignores the order within the top {k}, and any grades.",
        "Mean reciprocal rank.": "That looks at the first relevant result, and at nothing after.",
        "nDCG at {k}.": "That is for a list that is read in order, with results of several grades.",
        "Precision at {k}.": "That divides by {k} however few are relevant, and ignores the order.",
    }
    situations = [
        "A retriever hands its top {k} passages to a reranker, which puts them in order afresh. A "
        "question may need up to {top} of them for its answer.",
        "A help page lists up to {k} articles. Just one answers each question, and the reader goes "
        "down the list until they reach it.",
        "A shop lists {k} products for a search, and shoppers read from the top. Each has been "
        "graded from 0, useless, to {top}, perfect.",
    ]
    solutions = [
        "The reranker can mend the order, but cannot bring back what is missing. So ask only how "
        "much of what is relevant is in the top {k}.",
        "There is one right answer, and all that matters is how soon it comes.",
        "Both the order and the grades matter, and nDCG alone sees the two together.",
    ]
    case = draw.whole(0, 2)
    return by_case(locals(), case, situations, "Which metric fits that use best?", wrong, solutions)


@topic("Unjudged passages", "What the judgments cannot see", ["a new retriever"], further=True)
def unjudged(draw: Draw) -> Problem:
    old, gap = draw.hundredths(50, 70, 2), draw.hundredths(4, 12, 2)
    case = draw.whole(0, 1)
    unknown = [draw.hundredths(20, 30, 2), draw.hundredths(1, 2)][case]
    new = old - gap
    most = new + unknown
    wrong = {
        "Either may be better: judge the rest first.": "Even if every unjudged passage were "
        "relevant, the new retriever would reach only {most}.",
        "The old one is better on these queries.": "An unjudged passage counts as wrong, but "
        "nobody has said that it is. Only the new retriever pays for that.",
        "The new one is better on these queries.": "To be unjudged is not to be relevant. Nothing "
        "here shows that the new retriever is ahead.",
    }
    solutions = [
        "The new retriever's true precision is somewhere from {new} to {new} + {unknown} = {most}, "
        "and the old one's {old} lies in between. Judge the unjudged passages, and then compare.",
        "The new retriever's true precision is at most {new} + {unknown} = {most}, which is still "
        "below {old}. Unjudged passages do punish a newcomer, but here they are too few.",
    ]
    situation = (
        "All of an old retriever's top ten passages were judged, and its precision at 10 is {old}. "
        "On the same judgments a new one scores {new}, but {unknown:%} of its top ten have never "
        "been judged."
    )
    return by_case(locals(), case, situation, "What can you say?", wrong, solutions)
