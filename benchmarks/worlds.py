"""Worlds whose true metrics are known, and a count of the intervals that hold them."""

import warnings
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator
from scipy.special import expit, softmax

import metricslib as ml

# Given a number of rows: the truth, one or two models' predictions, and any groups or weights.
World = Callable[[Generator, int], tuple[Any, ...]]
Method = Callable[..., Any]


def labels(share: float, recall: float, specificity: float) -> World:
    def world(rng: Generator, n: int) -> tuple[Any, ...]:
        y = rng.random(n) < share
        return y * 1, (y == (rng.random(n) < np.where(y, recall, specificity))) * 1

    return world


def classes(k: int, accuracy: float, skew: float = 1) -> World:
    def world(rng: Generator, n: int) -> tuple[Any, ...]:
        sizes = np.arange(1.0, k + 1) ** -skew
        y, other = rng.choice(k, (2, n), p=sizes / sizes.sum())
        return y, np.where(rng.random(n) < accuracy, y, other)

    return world


def tags(k: int, flipped: float, spoilt_rows: float = 0) -> World:
    def world(rng: Generator, n: int) -> tuple[Any, ...]:
        y = rng.random((n, k)) < np.linspace(0.5, 0.15, k)
        return y, y ^ (
            rng.random((n, k)) < np.where(rng.random((n, 1)) < spoilt_rows, 0.5, flipped)
        )

    return world


def grades(noise: float, wild: float = 0) -> World:
    def world(rng: Generator, n: int) -> tuple[Any, ...]:
        y, other = rng.integers(1, 6, (2, n))
        near = np.rint(rng.normal(y, noise)).clip(1, 5).astype(int)
        return y, np.where(rng.random(n) < wild, other, near)

    return world


def scores(share: float, gap: float, hard: float = 0) -> World:
    """The scores are true log odds, but for the `hard` positives, which look like negatives."""

    def world(rng: Generator, n: int) -> tuple[Any, ...]:
        y = (rng.random(n) < share) * 1
        x = rng.normal(gap * y * (rng.random(n) >= hard))
        return y, gap * (x - gap / 2) + np.log(share / (1 - share))

    return world


def probabilities(share: float, gap: float) -> World:
    def world(rng: Generator, n: int) -> tuple[Any, ...]:
        y, log_odds = scores(share, gap)(rng, n)
        return y, expit(log_odds)

    return world


def columns(k: int, gap: float) -> World:
    def world(rng: Generator, n: int) -> tuple[Any, ...]:
        y = rng.integers(k, size=n)
        return y, softmax(gap * rng.normal(gap * np.eye(k)[y]), axis=1)

    return world


def errors(kind: str, *shape: float, size: float = 1) -> World:
    def world(rng: Generator, n: int) -> tuple[Any, ...]:
        y = rng.normal(50, 8, n)
        return y, y + size * getattr(rng, kind)(*shape, size=n)

    return world


def rivals(world: World, noise: float) -> World:
    """A second model, which is the first with some noise added."""

    def both(rng: Generator, n: int) -> tuple[Any, ...]:
        y, a = world(rng, n)
        if a.dtype.kind == "i":
            return y, a, np.where(rng.random(n) < noise, rng.permutation(a), a)
        if a.min() >= 0 and a.max() <= 1:
            return y, a, expit(np.log(a / (1 - a)) + rng.normal(0, noise, n))
        return y, a, a + rng.normal(0, noise, n)

    return both


def questions(each: int, a: float, b: float, models: int = 1) -> World:
    """Each question has a chance of being answered rightly, drawn from Beta(a, b)."""

    def world(rng: Generator, n: int) -> tuple[Any, ...]:
        groups, y = np.arange(n) // each, rng.integers(2, size=n)
        chances = rng.beta(a, b, (models, n // each + 1))[:, groups]
        return y, *(y ^ (rng.random((models, n)) > chances)), {"groups": groups}

    return world


def patients(world: World, each: int, spread: float) -> World:
    """Groups of uneven size, in each of which all predictions are shifted alike."""

    def grouped(rng: Generator, n: int) -> tuple[Any, ...]:
        y, pred = world(rng, n)
        sizes = rng.gamma(2, size=n // each)
        groups = rng.choice(len(sizes), n, p=sizes / sizes.sum())
        return y, pred + rng.normal(0, spread, len(sizes))[groups], {"groups": groups}

    return grouped


def thinned(world: World, kept: float) -> World:
    """Only some negatives are kept, and weights make up for the rest."""

    def sample(rng: Generator, n: int) -> tuple[Any, ...]:
        y, pred = world(rng, n)
        rows = (y == 1) | (rng.random(n) < kept)
        return y[rows], pred[rows], {"sample_weight": np.where(y[rows] == 1, 1, 1 / kept)}

    return sample


def weighted(world: World, spread: float) -> World:
    return lambda rng, n: (*world(rng, n), {"sample_weight": rng.lognormal(0, spread, n)})


class Case(NamedTuple):
    name: str
    metric: Callable[..., Any]
    world: World
    rows: int


class Outcome(NamedTuple):
    covered: float
    width: float  # The median, over that of the middle 95% of the estimates.
    winners: float  # The share of intervals that leave out 0.


def ours(metric: Any, *data: Any, **options: Any) -> Any:
    method: Method = ml.bootstrap_interval if len(data) == 2 else ml.compare_models
    return method(metric, *data, **options)


def simulate(
    case: Case, trials: int, method: Method = ours, population: int = 1_000_000
) -> Outcome:
    rng = np.random.default_rng(0)

    def draw(n: int) -> tuple[list[Any], dict[str, Any]]:
        data = list(case.world(rng, n))
        return data, data.pop() if isinstance(data[-1], dict) else {}

    (y, *models), extras = draw(population)
    extras.pop("groups", None)
    values = [case.metric(y, model, **extras) for model in models]
    truth, found = values[0] - sum(values[1:]), []
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for trial in range(trials):
            data, extras = draw(case.rows)
            found.append(method(case.metric, *data, seed=trial, **extras))
    estimate, low, high = np.array([each for each in found if not np.isnan(each[0])]).T
    ideal = np.ptp(np.quantile(estimate, [0.025, 0.975]))
    covered = np.mean((low <= truth) & (truth <= high))
    return Outcome(covered, np.nanmedian(high - low) / ideal, np.mean(low * high > 0))


def macro(metric: Callable[..., Any]) -> Callable[..., Any]:
    return partial(metric, average="macro", zero_division=0)


ACCURACY, AUC, AP = ml.accuracy_score, ml.roc_auc_score, ml.average_precision_score
MSE, MAE, QWK = ml.mean_squared_error, ml.mean_absolute_error, ml.quadratic_weighted_kappa
MICRO_F1, SAMPLES_F1 = (
    partial(ml.f1_score, average=way, zero_division=1) for way in ("micro", "samples")
)
NORMAL, LAPLACE = errors("normal"), errors("laplace")

SCARCE = [
    Case("accuracy 0.87, 20 rows", ACCURACY, labels(0.5, 0.87, 0.87), 20),
    Case("accuracy 0.99, 100 rows", ACCURACY, labels(0.5, 0.99, 0.99), 100),
    Case("precision, about 12 calls", ml.precision_score, labels(0.04, 0.8, 0.992), 300),
    Case("F1, about 6 positives", ml.f1_score, labels(0.06, 0.8, 0.99), 100),
    Case("balanced accuracy, 8 positives", ml.balanced_accuracy_score, labels(0.04, 0.8, 0.9), 200),
    Case("MCC, 20 rows", ml.matthews_corrcoef, labels(0.3, 0.9, 0.9), 20),
    Case("kappa, 20 rows", ml.cohen_kappa_score, classes(3, 0.8), 20),
    Case("macro F1, 5 classes, 30 rows", macro(ml.f1_score), classes(5, 0.85), 30),
    Case("macro F1, 30 classes, 150 rows", macro(ml.f1_score), classes(30, 0.7), 150),
    Case("macro F1, 100 classes, 500 rows", macro(ml.f1_score), classes(100, 0.6, 0), 500),
    Case("macro precision, 10 classes", macro(ml.precision_score), classes(10, 0.9, 1.5), 60),
    Case("micro F1 of tags, 25 rows", MICRO_F1, tags(8, 0.001, 0.06), 25),
    Case("macro F1 of tags, 30 rows", macro(ml.f1_score), tags(8, 0.1), 30),
    Case("samples F1, 20 rows", SAMPLES_F1, tags(5, 0.02), 20),
    Case("QWK, 20 rows", QWK, grades(0.6), 20),
    Case("QWK with wild grades, 40 rows", QWK, grades(0.4, 0.07), 40),
    Case("AUC 0.85, 20 rows", AUC, scores(0.4, 1.5), 20),
    Case("AUC 0.99, 10 positives", AUC, scores(0.05, 3.3), 200),
    Case("AUC with hard positives, 12 of them", AUC, scores(0.06, 4, 0.18), 200),
    Case("AUC of 4 classes, 40 rows", partial(AUC, labels=range(4)), columns(4, 2), 40),
    Case("average precision 0.2, 10 positives", AP, scores(0.025, 1.5), 400),
    Case("average precision 0.97, 30 rows", AP, scores(0.3, 3), 30),
    Case("log loss, 20 rows", ml.log_loss, probabilities(0.5, 2), 20),
    Case("log loss, near perfect, 50 rows", ml.log_loss, probabilities(0.3, 4), 50),
    Case(
        "log loss of 4 classes, 30 rows", partial(ml.log_loss, labels=range(4)), columns(4, 3), 30
    ),
    Case("Brier score, 3 positives", ml.brier_score_loss, probabilities(0.03, 2), 100),
    Case("hinge loss, near perfect, 30 rows", ml.hinge_loss, scores(0.5, 3.5), 30),
    Case("MSE, 20 normal errors", MSE, NORMAL, 20),
    Case("MSE, 30 Laplace errors", MSE, LAPLACE, 30),
    Case("MSE, 200 Laplace errors", MSE, LAPLACE, 200),
    Case("MAE, 20 Laplace errors", MAE, LAPLACE, 20),
    Case("MAE, 20 uniform errors", MAE, errors("uniform"), 20),
    Case("MAE of grades, nearly all exact", MAE, grades(0.25), 30),
    Case("MAPE, 20 rows", ml.mean_absolute_percentage_error, NORMAL, 20),
    Case("pinball loss, 20 rows", partial(ml.mean_pinball_loss, alpha=0.9), NORMAL, 20),
    Case("Huber loss, 20 rows", ml.huber_loss, LAPLACE, 20),
    Case("R² 0.98, 20 rows", ml.r2_score, NORMAL, 20),
    Case("R² 0.4, 20 rows", ml.r2_score, errors("normal", size=6), 20),
    Case("gap in accuracy, 30 rows", ACCURACY, rivals(labels(0.5, 0.95, 0.95), 0.2), 30),
    Case("gap in F1, 15 positives", ml.f1_score, rivals(labels(0.05, 0.9, 0.99), 0.05), 300),
    Case("gap in AUC, 12 positives", AUC, rivals(scores(0.06, 2.3), 1.5), 200),
    Case("gap in log loss, 30 rows", ml.log_loss, rivals(probabilities(0.5, 3), 1), 30),
    Case("gap in MSE, 20 rows", MSE, rivals(NORMAL, 0.7), 20),
    Case("accuracy, 15 questions × 8", ACCURACY, questions(8, 1.2, 0.4), 120),
    Case("accuracy, 15 questions, few hard", ACCURACY, questions(8, 0.5, 0.04), 120),
    Case("accuracy, 15 like groups of 200", ACCURACY, questions(200, 90, 10), 3000),
    Case("accuracy, 15 skewed groups of 50", ACCURACY, questions(50, 6, 0.5), 750),
    Case("gap in accuracy, 15 questions", ACCURACY, questions(8, 1.2, 0.4, models=2), 120),
    Case("AUC, 15 patients", AUC, patients(scores(0.3, 1.5), 20, 1.5), 300),
    Case("MAE, 15 patients", MAE, patients(NORMAL, 20, 1.5), 300),
    Case("MSE, 15 patients", MSE, patients(NORMAL, 20, 1.5), 300),
    Case(
        "precision, negatives thinned",
        ml.precision_score,
        thinned(labels(0.02, 0.8, 0.98), 0.05),
        2000,
    ),
    Case("accuracy, uneven weights", ACCURACY, weighted(labels(0.5, 0.9, 0.9), 1), 40),
]
PLENTIFUL = [
    Case("accuracy 0.8, 1,000 rows", ACCURACY, labels(0.5, 0.8, 0.8), 1000),
    Case("F1, 5,000 rows", ml.f1_score, labels(0.1, 0.8, 0.95), 5000),
    Case("macro F1, 5 classes, 1,000 rows", macro(ml.f1_score), classes(5, 0.7), 1000),
    Case("QWK, 1,000 rows", QWK, grades(0.7), 1000),
    Case("AUC, 1,000 rows", AUC, scores(0.3, 1.2), 1000),
    Case("AUC 0.95, 2,000 rows", AUC, scores(0.3, 2.3), 2000),
    Case("average precision, 2,000 rows", AP, scores(0.2, 1.5), 2000),
    Case("log loss, 1,000 rows", ml.log_loss, probabilities(0.4, 1.5), 1000),
    Case("Brier score, 1,000 rows", ml.brier_score_loss, probabilities(0.4, 1.5), 1000),
    Case("MAE, 1,000 Laplace errors", MAE, LAPLACE, 1000),
    Case("MSE, 1,000 normal errors", MSE, NORMAL, 1000),
    Case("MSE, 2,000 Laplace errors", MSE, LAPLACE, 2000),
    Case("R², 1,000 rows", ml.r2_score, errors("normal", size=4), 1000),
    Case("gap in accuracy, 1,000 rows", ACCURACY, rivals(labels(0.5, 0.8, 0.8), 0.2), 1000),
    Case("gap in AUC, 1,000 rows", AUC, rivals(scores(0.3, 1.2), 0.3), 1000),
    Case("gap in log loss, 1,000 rows", ml.log_loss, rivals(probabilities(0.4, 1.5), 0.1), 1000),
    Case("gap in MSE, 1,000 rows", MSE, rivals(NORMAL, 0.3), 1000),
    Case("accuracy, 200 questions × 8", ACCURACY, questions(8, 1.2, 0.4), 1600),
    Case("accuracy, 300 like groups of 30", ACCURACY, questions(30, 90, 10), 9000),
    Case(
        "recall, negatives thinned", ml.recall_score, thinned(labels(0.05, 0.8, 0.9), 0.05), 10_000
    ),
    Case("accuracy, uneven weights", ACCURACY, weighted(labels(0.5, 0.8, 0.8), 0.7), 1000),
]
HEAVY = [
    Case("MSE, 30 log-normal errors", MSE, errors("lognormal"), 30),
    Case("MSE, 200 log-normal errors", MSE, errors("lognormal"), 200),
    Case("MAE, 50 log-normal errors", MAE, errors("lognormal"), 50),
    Case("MSE, 200 errors from t(3)", MSE, errors("standard_t", 3), 200),
    Case("MSE, 200 errors from t(5)", MSE, errors("standard_t", 5), 200),
]


class Judge(NamedTuple):
    """People's true mean mark, and a way to draw their marks and a judge's."""

    truth: float
    draw: Callable[[Generator, int], tuple[np.ndarray, np.ndarray]]


def verdicts(rate: float, tpr: float, tnr: float) -> Judge:
    def draw(rng: Generator, n: int) -> tuple[np.ndarray, np.ndarray]:
        right = rng.random(n) < rate
        return 1.0 * right, 1.0 * (rng.random(n) < np.where(right, tpr, 1 - tnr))

    return Judge(rate, draw)


def marks(shares: list[float], noise: float) -> Judge:
    def draw(rng: Generator, n: int) -> tuple[np.ndarray, np.ndarray]:
        human = rng.choice(np.arange(1.0, 6), n, p=shares)
        return human, rng.normal(human + noise / 3, noise).round().clip(1, 5)

    return Judge(float(np.arange(1, 6) @ shares), draw)


JUDGES = {
    "rate 0.5, good judge": verdicts(0.5, 0.95, 0.95),
    "rate 0.5, useless judge": verdicts(0.5, 0.5, 0.5),
    "rate 0.7, lenient judge": verdicts(0.7, 0.96, 0.44),
    "rate 0.8, good judge": verdicts(0.8, 0.97, 0.95),
    "rate 0.86, lenient judge": verdicts(0.86, 1, 0.6),
    "rate 0.9, lenient judge": verdicts(0.9, 1, 0.5),
    "rate 0.94, perfect judge": verdicts(0.94, 1, 1),
    "rate 0.95, useless judge": verdicts(0.95, 0.9, 0.1),
    "rate 0.99, good judge": verdicts(0.99, 0.99, 0.9),
    "grades, good judge": marks([0.1, 0.15, 0.25, 0.3, 0.2], 0.5),
    "grades, useless judge": marks([0.1, 0.15, 0.25, 0.3, 0.2], 20),
    "grades, nearly all 5": marks([0.03, 0, 0, 0.07, 0.9], 0.4),
}


def labelled(world: Judge, n: int, more: int, seed: int) -> tuple[np.ndarray, ...]:
    human, judge = world.draw(np.random.default_rng(seed), n + more)
    return human[:n], judge[:n], judge[n:]


def judged(method: Method, world: Judge, n: int, more: int, trials: int) -> tuple[float, float]:
    """The share of intervals that hold the truth, and their mean width."""
    ends = [np.ravel(method(*labelled(world, n, more, seed)))[-2:] for seed in range(trials)]
    low, high = np.transpose(ends)
    return float(np.mean((low <= world.truth) & (world.truth <= high))), float(np.mean(high - low))


def humans_alone(human: np.ndarray, *_: np.ndarray) -> ml.Interval:
    return ml.mean_interval(human)
