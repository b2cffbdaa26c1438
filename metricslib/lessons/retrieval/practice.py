import numpy as np

from metricslib.practice import Right, exercise, prediction, question


def recall_of_one(retrieved: np.ndarray, relevant: np.ndarray, k: int) -> float:
    return np.isin(retrieved[:k], relevant).sum() / len(relevant)


def average_precision(is_relevant: np.ndarray, n_relevant: int) -> float:
    ranks = np.arange(1, len(is_relevant) + 1)
    precisions = np.cumsum(is_relevant) / ranks
    return np.sum(precisions * is_relevant) / n_relevant


def ndcg(grades: np.ndarray, all_grades: np.ndarray, k: int) -> float:
    def dcg(listed: np.ndarray) -> float:
        return np.sum(listed / np.log2(np.arange(len(listed)) + 2))

    ideal = np.sort(all_grades)[::-1]
    return dcg(grades[:k]) / dcg(ideal[:k])


def _precisions(is_relevant: np.ndarray) -> np.ndarray:
    return np.cumsum(is_relevant) / np.arange(1, len(is_relevant) + 1)


def _dcg(grades: np.ndarray) -> float:
    return np.sum(grades / np.log2(np.arange(len(grades)) + 2))


ITEMS = [
    question(
        "a longer list",
        "The team raises k from 5 to 8, for another question whose list we have not seen. What "
        "can we be sure of?",
        {
            "Precision at k will not rise": (
                "It usually falls, as the later passages are worse. But if ranks 6 to 8 are all "
                "relevant and the first five were not, it rises."
            ),
            Right("Recall at k will not fall"): (
                "Whatever was found stays found, and the number of relevant passages does not "
                "depend on k. So recall alone would always ask for a longer list."
            ),
            "Recall at k will rise": (
                "Only if one of the three new passages is relevant. It may stay where it is."
            ),
            "If one of them rises, the other falls": (
                "They share a numerator. Three more relevant passages can lift both."
            ),
        },
    ),
    exercise(
        recall_of_one,
        cases=[
            ([7, 3, 9, 4], [3, 4, 8], 2),
            ([5, 1, 2, 8, 6], [1, 2], 4),
            ([4, 2, 6], [9], 3),
            ([11, 14, 12, 19, 13, 17], [12, 11, 17, 20, 19], 3),
            ([2, 5], [5, 6, 7, 2], 5),
        ],
        hints=[
            "`retrieved[:k]` is the first k. `np.isin(a, b)` marks each entry of `a` that is "
            "in `b`.",
            "Count the marks, and divide by how many passages there were to find.",
        ],
        explanation="The denominator comes from the judgments, never from the list. That is how "
        "recall knows about passages that the retriever never showed you.",
        mistakes={
            "That is a hit: 1 if anything relevant was found. Recall asks what share was.": (
                lambda retrieved, relevant, k: float(recall_of_one(retrieved, relevant, k) > 0)
            ),
            "Dividing by k gives precision. Recall divides by the number of relevant passages.": (
                lambda retrieved, relevant, k: np.isin(retrieved[:k], relevant).sum() / k
            ),
            "The mean over the list is its precision. Take the share of `relevant` instead.": (
                lambda retrieved, relevant, k: np.isin(retrieved[:k], relevant).mean()
            ),
            "You searched the whole list. Only the first k count.": (
                lambda retrieved, relevant, k: np.isin(relevant, retrieved).mean()
            ),
            "That is the number found. Divide it by the number of relevant passages.": (
                lambda retrieved, relevant, k: np.isin(retrieved[:k], relevant).sum()
            ),
        },
    ),
    exercise(
        average_precision,
        cases=[
            ([1, 0, 1], 2),
            ([0, 1, 0, 1], 3),
            ([1, 1, 0, 0, 1, 0], 5),
            ([0, 0, 1, 1, 0, 1, 0, 1], 4),
            ([0, 0, 0], 2),
        ],
        hints=[
            "`np.cumsum(is_relevant)` is the number found so far at each rank. Divide it by the "
            "ranks, which start at 1.",
            "Keep only the precisions at relevant ranks, as multiplying by `is_relevant` does.",
            "Add them up and divide by `n_relevant`, so that each missed passage counts 0.",
        ],
        explanation="A list is charged for what it misses as well as for what it puts late. "
        "Without that, returning one sure passage and stopping would score a perfect 1.",
        mistakes={
            "You averaged over the passages that were found, so a miss costs nothing. Divide by "
            "`n_relevant`.": lambda hits, n: _precisions(hits) @ hits / max(hits.sum(), 1),
            "You averaged the precision at every rank. Use only the relevant ranks.": (
                lambda hits, n: _precisions(hits).mean()
            ),
            "The ranks that are not relevant are in your sum too. Leave them out.": (
                lambda hits, n: _precisions(hits).sum() / n
            ),
            "You added 1/rank for each. The precision at the second relevant passage is 2/rank, "
            "and at the third 3/rank.": (
                lambda hits, n: np.sum(hits / np.arange(1, len(hits) + 1)) / n
            ),
        },
    ),
    prediction(
        "one passage sinks",
        "In our list, the relevant passage at rank 2 sinks to the bottom, one rank at a time. "
        "When does the reciprocal rank stop falling?",
        {
            "Never: it ends at 1/10": (
                "That would be so if it were the only relevant passage. There are two others in "
                "the list."
            ),
            "When the passage leaves the first five": (
                "That is where recall at 5 drops. Reciprocal rank has stopped falling by then."
            ),
            Right("When it meets the next relevant passage"): (
                "It meets it at rank 4. One step later they have swapped, so the other is the "
                "first, and the metric looks no further."
            ),
            "When it has become the last of the relevant passages": (
                "Sooner than that. Whether it is the second relevant passage or the third makes "
                "no difference."
            ),
        },
    ),
    prediction(
        "a second stage",
        "We add a reranker to the dense retriever. It reorders the first 20 passages, and the "
        "chatbot reads the first 5. Which of these cannot change, however good the reranker is?",
        {
            "Recall at 5": (
                "A passage lifted from rank 12 to rank 3 raises it. That is what a reranker is for."
            ),
            "nDCG at 20": "The same passages are there, but each is discounted by its new rank.",
            "Mean average precision": (
                "It reads the rank of every relevant passage, so a new order changes it."
            ),
            Right("Recall at 20"): (
                "The same twenty are there in any order. So this is the number by which to judge "
                "the first stage, and a ceiling on the second's recall."
            ),
        },
    ),
    exercise(
        ndcg,
        bug=lambda grades, all_grades, k: ndcg(grades, grades, k),
        cases=[
            ([1, 0, 0], [1, 2], 3),
            ([0, 2, 1, 0], [1, 2, 2, 1], 2),
            ([3, 0, 1, 2, 0], [1, 3, 2, 3, 1, 1], 4),
            ([0, 1, 0, 0, 2], [2, 1, 3], 5),
        ],
        hints=[
            "In the case shown, the list missed the best passage and still scores 1. Which "
            "argument does the function never read?",
            "The ideal list is the best that any retriever could have made, so sort `all_grades`.",
        ],
        explanation="An ideal made from the retrieved passages asks only whether they are in a "
        "good order. A retriever that finds one weak passage and puts it first would be perfect.",
        mistakes={
            "Cut the ideal list at k too, or even a perfect list may score below 1.": (
                lambda grades, judged, k: _dcg(grades[:k]) / _dcg(np.sort(judged)[::-1])
            ),
            "`all_grades` is in no special order. Sort it, highest first.": (
                lambda grades, judged, k: _dcg(grades[:k]) / _dcg(judged[:k])
            ),
            "`np.sort` puts the lowest first. Reverse it with `[::-1]`.": (
                lambda grades, judged, k: _dcg(grades[:k]) / _dcg(np.sort(judged)[:k])
            ),
        },
        further=True,
    ),
    question(
        "a new retriever",
        "A team made its judgments by marking the first five results of its old retriever, with "
        "no mistakes. On those judgments a new retriever has a lower recall at 5. What follows?",
        {
            Right("Little: no retriever could have beaten the old one"): (
                "Every passage known to be relevant is in the old one's first five, so its "
                "recall at 5 is 1. Whatever else the new one finds is counted as wrong."
            ),
            "The new one is worse, provided that there were enough questions": (
                "More questions shrink the noise, but this tilt is in every one of them."
            ),
            "The new one is worse, since both faced the same judgments": (
                "The same judgments are not always fair ones. Ask which passages had a chance of "
                "being marked relevant."
            ),
            "The new one is better, since it finds different passages": (
                "Different may be better or worse. Nobody knows until those passages are marked."
            ),
        },
        further=True,
    ),
]
