"""Seeded predictions, and ways to save them."""

import io

import numpy as np
import openpyxl

HEADER = ["label", "first", "second"]
ROWS = [
    ["spam", 0.91, 0.625],
    ["ham", 0.2, 0.55],
    ["ham", 0.64, 0.1],
    ["spam", 0.45, 0.7],
    ["ham", 0.05, 0.3],
    ["spam", 0.8, 0.25],
]


def text(rows, separator=",", end="\n"):
    return "".join(separator.join(map(str, row)) + end for row in rows)


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def scored(n=300, prevalence=0.3, seed=0):
    """Labels, and the honest probabilities of a good model and a weaker one."""
    rng = np.random.default_rng(seed)
    y = rng.random(n) < prevalence
    odds = np.log(prevalence / (1 - prevalence))
    logits = (odds + d * (rng.normal(size=n) + d * y) - d * d / 2 for d in (2, 1))
    return y.astype(int), *(1 / (1 + np.exp(-logit)) for logit in logits)


def estimates(result, model=None):
    scores = result.models[model] if model else next(iter(result.models.values()))
    return {key: interval.estimate for key, interval in scores.metrics.items()}


def titles(result):
    return " | ".join(finding.title for finding in result.findings)
