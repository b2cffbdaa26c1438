"""Four retrievers and a judge, run once on Python 3.11's FAQ (Python Software Foundation).

A question's own passages are its relevant ones. Question "design-3" is the third on the page
"design", "design-3b" is its second paragraph, and "design-3b1" that paragraph's first sentence.
Paragraphs of under 80 characters, lists and code are left out. Only ids and figures are here:
`tools/build_faq.py` makes them from the text.
"""

from pathlib import Path

import pandas as pd

RETRIEVERS = ("words", "letters", "dense", "reranked")


def judgments(chunk: str = "paragraph") -> dict[str, set[str]]:
    """Each question's own passages. A chunk is a "sentence", a "paragraph" or a whole "answer".

    >>> len(judgments()), sum(map(len, judgments().values()))
    (168, 463)
    """
    passages = _chosen(_table("passages"), "chunk", chunk)
    return passages.groupby("question", sort=False).passage.agg(set).to_dict()


def run(retriever: str, chunk: str = "paragraph") -> dict[str, dict[str, float]]:
    """The scores of up to 20 passages for each question, best first.

    "words" and "letters" are TF-IDF on words and on runs of 3 to 5 characters. "dense" is
    all-MiniLM-L6-v2, and only it has every kind of chunk. "reranked" is its 20 paragraphs, scored
    again by ms-marco-MiniLM-L6-v2.
    """
    rows = _chosen(_chosen(_table("runs"), "retriever", retriever), "chunk", chunk)
    questions = rows.groupby("question", sort=False)
    return {name: dict(zip(own.passage, own.score, strict=True)) for name, own in questions}


def verdicts() -> pd.DataFrame:
    """Each retriever's first paragraph for each question, model-labelled by flan-t5-base.

    `right` is 1 if the paragraph is the question's own. `passed` is 1 if the judge, asked whether
    it is a correct answer, prefers "yes" to "no", and `p_yes` is its probability of doing so.

    >>> list(verdicts())
    ['retriever', 'question', 'passage', 'words', 'right', 'p_yes', 'passed']
    """
    table = _table("verdicts")
    return table.assign(passed=(table.p_yes >= 0.5).astype(int))


def duels() -> pd.DataFrame:
    """flan-t5-base's choice between a question's own first paragraph and a rival, in both orders.

    The rival is the dense retriever's best paragraph from another answer. `p_own_as_first` and
    `p_own_as_second` are the judge's probability of choosing the question's own.
    """
    return _table("duels")


def _table(name: str) -> pd.DataFrame:
    return pd.read_csv(Path(__file__).parents[1] / "data" / f"faq_{name}.csv.gz")


def _chosen(table: pd.DataFrame, column: str, value: str) -> pd.DataFrame:
    if value not in (known := list(table[column].unique())):
        raise ValueError(f"There is no {column} {value!r} here. Choose from {known}.")
    return table[table[column] == value]
