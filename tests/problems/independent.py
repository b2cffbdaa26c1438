"""Each topic solved a second time, by the library or by brute force, from what the page shows.

A solver takes the numbers in the text, the table's rows and the text itself. It returns the
answer or, for a judgement, words that only the right option has.
"""

import re
from itertools import combinations, product

import numpy as np
from scipy.stats import binom
from scipy.stats import t as student

import metricslib as ml

GRID = np.linspace(0, 1, 10_001)


def solve(topic, problem):
    words = f"{problem.situation} {problem.question}"
    found = re.findall(r"(?<![\w.])([−+]?\d+(?:,\d{3})*(?:\.\d+)?)(%?)", words)
    numbers = [number(digits) / (100 if percent else 1) for digits, percent in found]
    rows = [np.array([number(cell) for cell in row[1:]]) for row in problem.table]
    return SOLVERS[topic.lesson.id][topic.name](numbers, rows, words)


def number(cell):
    plain = cell.replace("−", "-").replace(",", "")
    return float(plain) if re.fullmatch(r"[-+]?[\d.]+", plain) else cell


def cases(words, answers):
    """The answer under the one phrase that the text has."""
    (answer,) = {answer for phrase, answer in answers.items() if phrase in words}
    return answer


def labels(tp, fp, fn, tn):
    counts = np.rint([tp, fp, fn, tn]).astype(int)
    return np.repeat([1, 0, 1, 0], counts), np.repeat([1, 1, 0, 0], counts)


def graded(matrix):
    cells = np.array(list(product(range(len(matrix)), repeat=2)))
    return np.repeat(cells, np.ravel(matrix).astype(int), axis=0).T


def two_winners(n, t, words):
    mae, rmse = (
        min({"Steady": t[1], "Sharp": t[2]}.items(), key=lambda app: metric(0 * t[1], app[1]))[0]
        for metric in (ml.mean_absolute_error, ml.root_mean_squared_error)
    )
    return f"Both prefer {mae}" if mae == rmse else f"MAE prefers {mae}, and"


def kind_of_output(n, t, words):
    if set(t[1]) == {0, 1}:
        return "no more"
    return "its chance" if 0 < min(t[1]) <= max(t[1]) < 1 else "order of risk"


def best_constant(n, t, words):
    guesses = np.arange(0, 100, 0.2)
    losses = np.abs(guesses[:, None] - n) ** cases(words, {"MAE": 1, "MSE": 2})
    return guesses[losses.sum(axis=1).argmin()]


def average_speed(n, t, words):
    hours = np.array([n[0], n[2]]) / ([1, 1] if "hours" in words else [n[1], n[3]])
    return hours @ [n[1], n[3]] / hours.sum()


def entry(n):
    frauds, payments, tp, fp = n[:4]
    return tp, fp, frauds - tp, payments - frauds - fp


def more_payments(n, t, words):
    tp, fp, fn, tn = entry(n)
    alarms = 0 if "every one alone" in words else n[4] * fp / (fp + tn)
    before, after = labels(tp, fp, fn, tn), labels(tp, fp + alarms, fn, tn + n[4] - alarms)
    assert ml.recall_score(*after) == ml.recall_score(*before)
    if ml.f1_score(*after) < ml.f1_score(*before):
        return "F1 falls, and recall stays"
    assert ml.accuracy_score(*after) > ml.accuracy_score(*before)
    return "F1 stays"


def changed_scores(n, t, words):
    won = round(100 * n[0])
    y, s = np.array([0] + [1] * 100), np.array([2] + [3] * won + [1] * (100 - won))
    if "counted" in words:
        y, s = (np.append(column, [column[0]] * int(n[1] - 1)) for column in (y, s))
    else:
        s = s / n[1] if "divided" in words else s * n[1] if "multiplied" in words else 0 * s + n[1]
    return f" {ml.roc_auc_score(y, s):.2f}."


def auc_of_labels(n, t, words):
    y, y_pred = labels(n[1], n[3], n[2] - n[1], n[4] - n[3])
    return ml.roc_auc_score(y, y_pred + 0.5)


def who_pays(n, t, words):
    y, s = np.array([n[0], -n[0]]), np.array([n[1], -n[1]])
    losses = ml.zero_one_loss(y, np.sign(s)), ml.hinge_loss(y, s), ml.logistic_loss(y, s)
    return ["None", "Logistic alone", "Hinge and", "All three"][np.count_nonzero(losses)]


def three_classes(n, t, words):
    oak, elm = (ml.log_loss([1], [row], labels=[0, 1, 2]) for row in t[1:])
    return "equal" if np.isclose(oak, elm) else "Oak's is lower" if oak < elm else "Elm's is lower"


def samples_f1(n, t, words):
    birds = "owl", "robin", "wren"
    y, y_pred = ([[int(bird in row[i]) for bird in birds] for row in t[1:]] for i in (0, 1))
    return ml.f1_score(y, y_pred, average="samples")


def macro_or_micro(n, t, words):
    y, y_pred = np.stack([labels(*row, 100 - sum(row)) for row in t[1:]], axis=-1)
    return ml.f1_score(y, y_pred, average=cases(words, {"macro": "macro", "micro": "micro"}))


def multiclass_micro(n, t, words):
    y = np.arange(int(n[2])) % n[0]
    return ml.f1_score(y, np.where(np.arange(n[2]) < n[1], y, (y + 1) % n[0]), average="micro")


def second_town(n, t, words):
    total, mistakes, alike, grade = int(n[0]), int(n[3]), n[4], int(n[5])
    spread = np.arange(total) % 4 + 1
    same = np.where(np.arange(total) < alike * total, grade, spread)
    scores = [
        ml.quadratic_weighted_kappa(y, y + (np.arange(total) < mistakes) * np.where(y > 2, -1, 1))
        for y in (spread, same)
    ]
    towns = ["Northby", "Southby"] if "Northby the four" in words else ["Southby", "Northby"]
    return towns[np.argmax(scores)]


def whole_scale(n, t, words):
    scale = re.search(r"scale ([^.]+)", words)[1].split(", ")
    y, y_pred = ([scale.index(grade) for grade in row] for row in t[1:])
    return ml.squared_error(y, y_pred).sum()


def reliability(n, t, words):
    low, middle, high = t[2] / t[1] - t[0]
    if max(abs(low), abs(middle), abs(high)) < 0.02:
        return "well calibrated"
    return {(1, -1): "overconf", (-1, 1): "underconf", (-1, -1): "too high"}[
        np.sign(low), np.sign(high)
    ]


def brier_skill(n, t, words):
    y = np.arange(100) < round(100 * n[0])
    return 1 - n[1] / ml.brier_score_loss(y, np.full(100, y.mean()))


def best_report(n, t, words):
    power = 2 if "²" in words else 1
    return GRID[np.argmin(n[0] * (1 - GRID) ** power + (1 - n[0]) * GRID**power)]


def temperature(n, t, words):
    p = n[0] / n[1]
    return 1 / (1 + np.exp(-np.log(p / (1 - p)) / n[4]))


def no_mistakes(n, t, words):
    (exact_lower_end,) = GRID[1:][np.diff(GRID ** n[1] > 0.025)]
    return f"from about {exact_lower_end:.2f} to"


def paired_comparison(n, t, words):
    assert t[1][2] > t[2][1], "the models' own intervals overlap, or there is no trap"
    assert np.isclose(t[2][0] - t[1][0], t[3][0])
    return "is better, by" if t[3][1] > 0 else "cannot tell"


def folds(n, t, words):
    each = [labels(*counts, 5) for counts in zip(*t[1:], strict=True)]
    if "pooled" in words:
        return ml.f1_score(*np.concatenate(each, axis=1))
    return np.mean([ml.f1_score(*fold) for fold in each])


def overall_recall(n, t, words):
    slices = zip(t[2] * t[3], [0, 0], t[2] * (1 - t[3]), t[1] - t[2], strict=True)
    return ml.recall_score(*np.concatenate([labels(*counts) for counts in slices], axis=1))


def weak_slice(n, t, words):
    overall, slices, caught, positives = n
    by_luck = 1 - binom.sf(caught, positives, overall) ** slices
    assert not 0.001 < by_luck < 0.5, "the case must be a clear one"
    return "only luck" if by_luck > 0.5 else "real weak spot"


def same_mix(n, t, words):
    old, new, later = (np.dot(t[i], [n[j], 1 - n[j]]) for i, j in [(1, 1), (2, 1), (2, 2)])
    assert later < old < new
    assert np.isclose(old, n[0])
    return new


def thinned_negatives(n, t, words):
    y, y_pred = labels(n[3], n[4] * n[1], n[2] - n[3], (n[2] - n[4]) * n[1])
    return ml.precision_score(y, y_pred)


def two_base_rates(n, t, words):
    recall, precision, _, ill = n
    found = ill * recall
    return GRID[np.abs(found / (found + GRID * (1 - ill)) - precision).argmin()]


def one_query(n, t):
    ranked = [f"good {i}" if good else f"bad {i}" for i, good in enumerate(t[1])]
    relevant = [name for name in ranked if "good" in name] + [f"lost {i}" for i in range(9)]
    return {"q": set(relevant[: int(n[0])])}, {"q": ranked}


def at_k(n, t, words):
    metric = ml.recall_at_k if "recall" in words else ml.precision_at_k
    return metric(*one_query(n, t), k=int(n[2]))


def mean_reciprocal_rank(n, t, words):
    judgments = {query: {rank} for query, rank in enumerate([*map(int, n), 1])}
    return ml.mean_reciprocal_rank(judgments, {query: list(range(1, 11)) for query in range(3)})


def ndcg(n, t, words):
    return ml.ndcg_at_k({"q": dict(enumerate([*t[1], n[0]]))}, {"q": [0, 1, 2]}, k=3)


def agreement(n, t, words):
    y, y_pred = graded(t[1:])
    assert np.isclose(ml.accuracy_score(y, y_pred), n[1])
    tpr, tnr = ml.recall_score(y, y_pred), ml.specificity_score(y, y_pred)
    (kind,) = np.array(["lenient", "harsh", "alike"])[[tnr < 0.5, tpr < 0.8, min(tpr, tnr) > 0.9]]
    return kind


def reported_rate(n, t, words):
    def reported(true):
        return 1 - (true * (1 - n[0]) + (1 - true) * n[1])

    return reported(n[2]) if "will it" in words else GRID[np.abs(reported(GRID) - n[2]).argmin()]


def pass_at_k(n, t, words):
    return np.mean([min(picked) < n[1] for picked in combinations(range(int(n[0])), int(n[2]))])


def by_phrase(answers):
    return lambda n, t, words: cases(words, answers)


def sign_of_a_loss(n, t, words):
    scores = -t[1] if "neg_" in words else t[1]
    return f"Depth {t[0][scores.argmax()]:.0f}."


def corrected_error(n, t, _):
    folds, count = n[0], int(n[0] * n[1])
    gaps = np.arange(count) * np.sqrt(n[2] / np.arange(count).var(ddof=1))
    gap, _, high = ml.compare_folds(gaps, 0 * gaps, test_share=1 / folds)
    return (high - gap) / student.ppf(0.975, count - 1)


def against_the_naive(n, t, _):
    at = list(t[0]).index(n[0])
    return "beats" if t[1][at] < t[2][at] else "loses"


SOLVERS = {
    "start_here": {
        "two_winners": two_winners,
        "accuracy_at_a_threshold": lambda n, t, _: ml.accuracy_score(t[1], t[2] >= n[2]),
        "baseline": lambda n, t, _: ml.accuracy_score(*labels(0, 0, n[1], n[0] - n[1])),
        "kind_of_output": kind_of_output,
    },
    "loss_cost_objective": {
        "penalised_cost": lambda n, t, _: (
            ml.mean_squared_error(t[2], n[0] * t[1]) + n[1] * n[0] ** 2
        ),
        "choosing_a_penalty": lambda n, t, _: f"= {t[0][t[2].argmin()]:g}\n",
        "share_on_time": lambda n, t, _: np.mean(ml.absolute_error(t[2], n[0] * t[1]) <= 0.5),
        "which_word": by_phrase(
            {"One of": "loss", "penalty": "A cost", "product": "high", "new jobs": "metric"}
        ),
    },
    "regression_errors": {
        "rmse": lambda n, t, _: ml.root_mean_squared_error(t[1], t[2]),
        "best_constant": best_constant,
        "huber": lambda n, t, _: ml.huber_loss(t[1], t[2], delta=n[-1]),
        "outlier": lambda n, t, words: "squared" if "as taking" in words else "All three",
        "r_squared": lambda n, t, _: ml.r2_score(t[1], t[2]),
        "pinball": lambda n, t, _: ml.mean_pinball_loss(t[1], t[2], alpha=n[0]),
    },
    "confusion_matrix": {
        "one_rate": lambda n, t, words: getattr(ml, f"{words.split()[-1][:-1]}_score")(
            *graded(t[1:])
        ),
        "which_rate": by_phrase(
            dict.fromkeys(["100 cards that", "100 parts that"], "precision")
            | dict.fromkeys(["100 cancers", "100 faulty"], "recall")
            | dict.fromkeys(["100 healthy", "100 genuine"], "specificity")
        ),
        "raised_threshold": lambda n, t, _: ml.precision_score(
            [1] * 5 + [0] * 5, np.append(t[1], t[2]) >= n[1]
        ),
        "quieter_mailbox": lambda n, t, _: ml.precision_score(
            *labels(
                *1000 * np.array([n[0], 1 - n[1], 1 - n[0], n[1]]) * ([n[2], 1 - n[2]] * 2),
            )
        ),
        "balanced_accuracy": lambda n, t, _: ml.balanced_accuracy_score(
            *labels(n[2], n[3], n[0] - n[2], n[1] - n[3])
        ),
    },
    "harmonic_mean": {
        "average_speed": average_speed,
        "f1": lambda n, t, _: ml.f1_score(*labels(*entry(n))),
        "f_beta": lambda n, t, _: ml.fbeta_score(*labels(*entry(n)), beta=n[4]),
        "baseline_f1": lambda n, t, _: ml.f1_score(*labels(n[1], n[0] - n[1], 0, 0)),
        "more_payments": more_payments,
    },
    "roc_auc": {
        "false_positive_rate": lambda n, t, _: (
            1 - ml.specificity_score([1] * 4 + [0] * 5, np.array(n[:9]) >= n[9])
        ),
        "auc_by_pairs": lambda n, t, _: ml.roc_auc_score([1] * 3 + [0] * 4, n),
        "changed_scores": changed_scores,
        "reading_an_auc": lambda n, t, _: f"orders {n[1]:.0%}",
        "auc_of_labels": auc_of_labels,
    },
    "classification_losses": {
        "who_pays": who_pays,
        "hinge": lambda n, t, _: ml.hinge_loss(t[1], t[2]),
        "log_loss": lambda n, t, _: ml.log_loss(t[1], t[2]),
        "three_classes": three_classes,
    },
    "multilabel_f1": {
        "samples_f1": samples_f1,
        "macro_or_micro": macro_or_micro,
        "which_average": by_phrase(
            {"each species": "Macro", "one photograph": "Samples", "wherever": "Micro"}
        ),
        "multiclass_micro": multiclass_micro,
    },
    "quadratic_weighted_kappa": {
        "kappa": lambda n, t, _: ml.cohen_kappa_score(*graded(t[1:])),
        "weighted_kappa": lambda n, t, _: ml.quadratic_weighted_kappa(*graded(t[1:])),
        "second_town": second_town,
        "whole_scale": whole_scale,
        "cut_points": by_phrase({"Oak's estimates are rounded": "tune Oak's"}),
    },
    "thresholds_and_costs": {
        "average_precision": lambda n, t, _: ml.average_precision_score(t[2], t[1]),
        "rare_positives": lambda n, t, _: "AP falls" if n[3] > n[1] else "AP rises",
        "cheapest_threshold": lambda n, t, _: min(n[0] * t[1] + n[1] * t[2]),
        "threshold_from_costs": lambda n, t, _: GRID[np.argmax(GRID * n[1] >= (1 - GRID) * n[0])],
        "what_went_wrong": by_phrase(
            {"keeps the cheapest": "flattered", "two costs": "formula", "other ordinary": "Nothing"}
        ),
    },
    "calibration": {
        "reliability": reliability,
        "brier": lambda n, t, _: ml.brier_score_loss(t[2], t[1]),
        "brier_skill": brier_skill,
        "best_report": best_report,
        "temperature": temperature,
        "rows_for_the_repair": lambda n, t, _: f"{n[1]:.0f} validation",
    },
    "is_the_gain_real": {
        "rows_needed": lambda n, t, _: (n[1] * np.sqrt(n[0]) / n[2]) ** 2,
        "one_resample": lambda n, t, _: t[1][np.array(n[1:], int) - 1].mean(),
        "no_mistakes": no_mistakes,
        "paired_comparison": paired_comparison,
        "best_of_many": lambda n, t, _: f"About {n[4]:.2f}",
    },
    "your_own_predictions": {
        "choose_the_metric": by_phrase(
            {"needless": "cost per", "in order": "AUC", "chance": "Brier"}
        ),
        "beyond_the_usual": by_phrase(
            {"too few": "Pinball", "the top": "Average", "equally": "Macro"}
        ),
        "cost_per_case": lambda n, t, _: min(n[1] * t[1] + n[2] * t[2]) / n[0],
        "taken_on_trust": by_phrase(
            {"did best": "scores", "whose each is": "intervals", "will screen": "precision"}
        ),
    },
    "validation_and_leakage": {
        "score_to_report": lambda n, t, _: f"{n[3]:.2f}",
        "which_split": by_phrase(
            {"new patient": "patients", "other clinics": "clinics", "next month": "months"}
        ),
        "name_the_leak": by_phrase(
            {"reminder": "column", "final bill": "column", "keeps": "step", "photographs": "Twins"}
        ),
        "standardised": lambda n, t, _: (n[0] - t[1][0]) / t[2][0],
        "folds": folds,
        "twins_in_an_interval": lambda n, t, _: n[3] * np.sqrt(n[2] / n[0]),
    },
    "slices_and_weights": {
        "overall_recall": overall_recall,
        "weak_slice": weak_slice,
        "same_mix": same_mix,
        "thinned_negatives": thinned_negatives,
        "two_base_rates": two_base_rates,
    },
    "retrieval": {
        "at_k": at_k,
        "average_precision": lambda n, t, _: ml.mean_average_precision(*one_query(n, t)),
        "mean_reciprocal_rank": mean_reciprocal_rank,
        "ndcg": ndcg,
        "which_metric": by_phrase({"reranker": "Recall", "Just one": "rank", "graded": "nDCG"}),
        "unjudged": lambda n, t, _: "Either" if n[2] + n[3] > n[1] else "The old one",
    },
    "judging_a_judge": {
        "token_f1": lambda n, t, _: ml.f1_score(*labels(n[2], n[1] - n[2], n[0] - n[2], 0)),
        "agreement": agreement,
        "reported_rate": reported_rate,
        "corrected_rate": lambda n, t, _: n[3] / n[2] + (n[0] - n[5] / n[4]),
        "pass_at_k": pass_at_k,
        "questions_needed": lambda n, t, _: n[2] * (np.sqrt(n[0]) / n[3]) ** 2,
    },
    "tuning_and_folds": {
        "sign_of_a_loss": sign_of_a_loss,
        "nested_score": lambda n, t, _: np.where(t[1] > t[2], t[3], t[4]).mean(),
        "corrected_error": corrected_error,
        "winner_on_folds": lambda n, t, _: "A is better" if n[4] > 0 else "cannot tell",
        "making_a_scorer": by_phrase(
            {"F1": "Neither", "cost": "Only greater", "precision": "Only resp", "Brier": "Both"}
        ),
    },
    "forecasts": {
        "seasonal_baseline": lambda n, t, _: ml.mean_absolute_error(t[2], t[1]),
        "scaled_error": lambda n, t, _: ml.mean_absolute_scaled_error(n[5:8], n[8:], y_train=n[:5]),
        "against_the_naive": against_the_naive,
        "choose_the_groups": lambda n, t, _: f"Runs of {2 * n[1]:.0f} consecutive",
        "reading_a_mase": lambda n, t, _: "Yes" if n[2] < n[3] else "No,",
    },
}
