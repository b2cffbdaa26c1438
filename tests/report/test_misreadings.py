"""Files that could give a confident wrong answer, and honest ones that look like them."""

import json

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy.special import softmax
from sklearn import metrics as sk

from metricslib.report import report, report_file
from tests.report.samples import estimates, scored

RNG = np.random.default_rng(0)
Y, P, _ = scored(200)
BINARY = pd.DataFrame({"y": Y, "p": P.round(4)})
CALLS = BINARY.assign(p=(P >= 0.5).astype(int))
PRICES = pd.DataFrame({"y": RNG.normal(50, 10, 200)}).assign(
    p=lambda t: t.y + RNG.normal(0, 7, 200)
)
PRICES = PRICES.round(1)
GRADES = pd.DataFrame({"y": RNG.integers(1, 6, 200)})
GRADES["p"] = (GRADES.y + RNG.integers(-1, 2, 200)).clip(1, 5)
TIERS = GRADES * 10 - 1
ORDINAL = {"task": "ordinal"}


def read(table, predictions="p", **options):
    return report_file(table.to_csv(index=False).encode(), "y", predictions, **options)


def with_cell(table, column, value, rows=(17,)):
    table = table.astype(object)
    table.loc[list(rows), column] = value
    return table


def with_sum(table, at, of=slice(None)):
    return pd.concat([table[:at], table[of].sum().to_frame().T.round(1), table[at:]])


STRAYS = {
    "99 among flags": (with_cell(BINARY, "y", 99), {}),
    "-100 in a tenth of the flags": (with_cell(BINARY, "y", -100, range(17, 37)), {}),
    "-1 among flags": (with_cell(CALLS, "y", -1), {}),
    "a half among flags": (with_cell(BINARY, "y", 0.5), {}),
    "a word among flags": (with_cell(CALLS, "y", "unsure"), {}),
    "a slip among words": (with_cell(CALLS.replace({0: "ham", 1: "spam"}), "y", "spma"), {}),
    "99 among calls": (with_cell(CALLS, "p", 99), {"task": "binary"}),
    "-1 among probabilities": (with_cell(BINARY, "p", -1), {}),
    "-1 in a fifth of the probabilities": (with_cell(BINARY, "p", -1, range(17, 57)), {}),
    "a percentage among probabilities": (with_cell(BINARY, "p", 85), {}),
    "-1 among percentages": (with_cell(BINARY * [1, 100], "p", -1), {}),
    "99 among grades": (with_cell(GRADES, "y", 99, (17, 50, 90)), ORDINAL),
    "-1 among predicted grades": (with_cell(GRADES, "p", -1), ORDINAL),
    "99 among estimates of grades": (with_cell(GRADES.add([0, 0.3]), "p", 99), ORDINAL),
    "-999 among prices": (with_cell(PRICES, "y", -999), {}),
    "999 among percentages": (with_cell(BINARY * [1, 100], "p", 999), {}),
    "-9999 in a regression": (with_cell(PRICES, "y", -9999), {"task": "regression"}),
    "-9999 in most rows": (with_cell(PRICES - 50, "y", -9999, range(17, 150)), {}),
    "999.9 among temperatures": (with_cell(PRICES - 50, "y", 999.9), {}),
    "-1 among large prices": (with_cell(PRICES * 1e4, "p", -1, range(17, 47)), {}),
    "-1 among classes": (with_cell(GRADES, "p", -1, range(17, 77)), {"task": "multiclass"}),
    "-1 among calls": (with_cell(CALLS, "p", -1, range(17, 77)), {"task": "binary"}),
    "-1 among counts": (with_cell((GRADES - [1, 0.5]), "y", -1, range(17, 47)), {}),
    "-1 among words": (with_cell(GRADES.map("abcdef".__getitem__), "p", -1), {}),
    "1.7 among probabilities": (with_cell(BINARY, "p", 1.7), {}),
    "7 in a sixth of the probabilities": (with_cell(BINARY, "p", 7, range(17, 50)), {}),
    "-1 in the same rows of both": (with_cell(GRADES - 1, ["y", "p"], -1, range(17, 47)), ORDINAL),
    "a total of all": (with_sum(PRICES, 17), {}),
    "a total of those above": (with_sum(PRICES, 17, slice(17)), {}),
    "a total of some below": (with_sum(PRICES, 17, slice(17, 40)), {}),
    "a total of grades": (with_sum(GRADES, 17), {"task": "regression"}),
}


@pytest.mark.parametrize(("table", "options"), STRAYS.values(), ids=STRAYS)
def test_what_does_not_fit_is_named(table, options):
    with pytest.raises(ValueError, match="row 19"):
        read(table, **options)


HONEST = {
    "a windfall": (with_cell(PRICES, "y", 900), {}),
    "a windfall that was foreseen": (with_cell(PRICES, ["y", "p"], 900), {}),
    "mostly no claim": (PRICES.assign(y=np.where(Y * P > 0.9, PRICES.y * 40, 0)), {}),
    "a large count": (with_cell(GRADES, "y", 98), {"task": "regression"}),
    "a dear tier": (with_cell(TIERS, "y", 149), {"task": "regression"}),
    "a tier of 99": (with_cell(TIERS, "y", 99), {"task": "regression"}),
    "a tier of 999": (with_cell(TIERS.add([0, 0.5]), "y", 999), {}),
    "one 1 under 8 to 10": (with_cell(GRADES.clip(3) + 5, "y", 1), ORDINAL),
    "999, foreseen": (with_cell(with_cell(PRICES, "y", 999), "p", 950), {}),
    "an age of 99": (with_cell(PRICES, "y", 99), {}),
    "a one-star rating": (with_cell(GRADES.clip(4), "y", 1), {"labels": range(1, 6), **ORDINAL}),
    "a frost": (pd.DataFrame({"y": np.arange(-1, 29), "p": np.arange(-1.4, 28)}), {}),
    "against, neutral and for": ((GRADES - 3).clip(-1, 1), ORDINAL),
    "a scale around 0": (GRADES - 3, ORDINAL),
    "a large count among counts": (
        with_cell(pd.DataFrame({"y": RNG.poisson(2, 200), "p": 4 * P}), "y", 60),
        {},
    ),
    "a real 99": (with_cell(GRADES, "y", 99), {"as_is": True, **ORDINAL}),
    "a shop called Total": (with_cell(PRICES.assign(shop=range(200)), "shop", "Total"), {}),
    "ages that repeat": (PRICES.assign(age=RNG.integers(20, 70, 200)), {}),
}


@pytest.mark.parametrize(("table", "options"), HONEST.values(), ids=HONEST)
def test_real_outliers_are_taken(table, options):
    assert estimates(read(table, **options))["mae"] == approx((table.y - table.p).abs().mean())


@pytest.mark.parametrize("share", [0.01, 0.15, 0.6])
@pytest.mark.parametrize("scale", [range(2), range(11), range(5, 11), range(101), P])
def test_minus_one_for_not_scored_is_named_at_any_share(scale, share):
    a, b = RNG.choice(scale, (2, 200))
    b[: int(200 * share)] = -1
    with pytest.raises(ValueError, match=r"position 0, 'b' holds '?-1"):
        report(None, {"a": a, "b": b})


def test_minus_one_in_every_system_s_passes_is_asked_about():
    table = pd.DataFrame(RNG.choice([-1, 0, 1], (200, 2), p=[0.15, 0.25, 0.6]))
    with pytest.raises(ValueError, match=r"usual code for a missing value.*as_is"):
        report(None, table)
    assert estimates(report(None, table, as_is=True))["mean"] == approx(table[0].mean())


def test_answers_match_however_they_are_written():
    y = np.r_[2.5, RNG.integers(1, 9000, 99)]
    table = pd.DataFrame({"y": [f"{answer:,g}" for answer in y], "p": y})
    assert estimates(read(table, task="multiclass"))["accuracy"] == 1


def test_a_system_s_real_failures_are_scored():
    chances = np.array([1, 1, 1, 1, 1, 3, 15, 30, 30, 17]) / 100
    scales = RNG.choice(10, (6, 2, 30), p=chances) + 1
    seconds = np.c_[RNG.random((2, 99)), [8, 0.5]]
    for a, b in [*scales, seconds, RNG.integers(-2, 3, (2, 60)), RNG.choice([-1, 1], (2, 60))]:
        assert estimates(report(None, {"a": a, "b": b}))["mean"] == approx(a.mean())


@pytest.mark.parametrize("scores", [1.04 * P - 0.01, np.exp(4 * P) / 40, np.log(P / (1 - P))])
def test_a_tail_beyond_0_and_1_is_no_stray(scores):
    assert estimates(report(Y, scores))["roc_auc"] == approx(sk.roc_auc_score(Y, P))


def test_a_count_of_warning_signs_is_a_score():
    signs = (P > 0.3) * 1 + (P > 0.8)
    assert estimates(report(Y, signs, task="binary"))["roc_auc"] == approx(
        sk.roc_auc_score(Y, signs)
    )


TAGS = np.array(["news", "sport", "sci fi", "映画"])
FORMS = {
    **{sign: lambda row, sign=sign: sign.join(TAGS[row]) for sign in (",", "; ", "|", "、")},
    "Python": lambda row: str(TAGS[row].tolist()),
    "Python's sets": lambda row: str(set(TAGS[row].tolist())),
    "JSON": lambda row: json.dumps(TAGS[row].tolist()),
    "NumPy": lambda row: str(TAGS[row]),
    "numbers": lambda row: str(np.flatnonzero(row).tolist()),
    "flags": lambda row: str(row.astype(int)),
    "bare flags": lambda row: str(row.astype(int))[1:-1],
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_tags_however_they_are_joined(form):
    y, marks = np.random.default_rng(0).random((2, 80, 4)) < 0.4
    table = pd.DataFrame({"id": range(80), "y": map(form, y), "p": map(form, marks)})
    assert estimates(read(table))["f1_macro"] == approx(sk.f1_score(y, marks, average="macro"))


def test_a_tag_outside_the_labels_is_traced_to_its_row():
    y, guess = [{"a", "b"}, set(), {"b"}], [{"a", "b"}, set(), {"a", "c"}]
    with pytest.raises(ValueError, match="position 2, 'model' holds 'c'"):
        report(y, guess, labels=["a", "b"])
    assert estimates(report(y, [set()] * 3))["recall_micro"] == 0


def test_one_threshold_does_not_serve_two_scales():
    models = {"p": P, "percent": 100 * P, "logit": np.log(P / (1 - P))}
    for pair, threshold in ((["p", "percent"], 0.3), (["p", "logit"], 0.3), (["percent"], 0.5)):
        with pytest.raises(ValueError, match="Give each model its own"):
            report(Y, {name: models[name] for name in pair}, threshold=threshold)
    result = report(Y, models, threshold={"p": 0.5, "percent": 50})
    assert len({estimates(result, name)["f1"] for name in models}) == 1


def test_the_positive_class_does_not_turn_flags_upside_down():
    table = CALLS.assign(y=np.where(Y, "yes", "no"))
    with pytest.raises(ValueError, match="List the class of 0, then that of 1"):
        read(table, positive="no")
    found = estimates(read(table, positive="no", labels=["no", "yes"]))
    assert found["recall"] == approx(sk.recall_score(Y, CALLS.p, pos_label=0))


def test_codes_stay_apart_and_grades_keep_their_step():
    right = np.mean(GRADES.y == GRADES.p)
    codes = GRADES.replace(dict(enumerate(["250.0", "250.00", "401.1", "401.10", "428.0"], 1)))
    assert estimates(read(codes, task="multiclass"))["accuracy"] == approx(right)
    with pytest.raises(ValueError, match="one number or two codes"):
        read(codes)
    for off in (0, 3, 2.5):
        result = read(GRADES.mul(10).add([0, off]), **ORDINAL)
        assert (result.classes, estimates(result)["accuracy"]) == ([10, 20, 30, 40, 50], right)


def test_two_files_are_joined_on_an_id():
    def joined(rows):
        truth = BINARY.assign(id=range(200), w=1 + Y)[["id", "y", "w"]].to_csv(index=False)
        file = pd.DataFrame({"id": np.array(rows, float), "y": P[rows]}).to_csv(index=False)
        return report_file(
            file.encode(), "y", "y", truth_file=truth.encode(), join="id", weight="w"
        )

    expected = sk.average_precision_score(Y, P, sample_weight=1 + Y)
    assert estimates(joined(RNG.permutation(200)))["average_precision"] == approx(expected)
    with pytest.raises(ValueError, match=r"one side.*row 199, .*truth.* '197'. It is one of 3"):
        joined(range(197))
    with pytest.raises(ValueError, match=r"each id once.*row 202, .* holds '5.* Recipes"):
        joined([*range(200), 5])
    shuffled = report(BINARY.y, BINARY.p[::-1], join=True)
    assert estimates(shuffled) == estimates(report(BINARY.y, BINARY.p))


@pytest.mark.parametrize("chosen", [["a_*", "b_*"], ["a_ox,a_cat,a_dog", "b_cat", "b_dog", "b_ox"]])
def test_a_probability_column_for_each_class(chosen):
    y, (a, b) = RNG.choice(["cat", "dog", "ox"], 90), RNG.dirichlet([1, 1, 1], (2, 90))
    columns = [f"{model}_{label}" for model in "ab" for label in ("cat", "dog", "ox")]
    result = read(pd.DataFrame(np.c_[a, 100 * b], columns=columns).assign(y=y), chosen)
    losses = [estimates(result, name)["log_loss"] for name in "ab"]
    assert losses == approx([sk.log_loss(y, a), sk.log_loss(y, b)])


@pytest.mark.parametrize(
    ("labels", "prefix", "options"),
    [
        ([0, 1, 2], "logit_", {}),
        ([0, 1], "logit_", {}),
        ([0, 1, 2], "out", {"task": "multiclass"}),
        (["cat", "dog", "ox"], "", {}),
        (["ham", "spam"], "score_", {"positive": "spam"}),
    ],
)
def test_a_column_of_logits_for_each_class(labels, prefix, options):
    y = RNG.integers(len(labels), size=90)
    logits, truth = RNG.normal(2 * np.eye(len(labels))[y]), np.array(labels)[y]
    table = pd.DataFrame(logits, columns=labels).add_prefix(prefix).iloc[:, ::-1]
    expected = approx(sk.log_loss(y, softmax(logits, axis=1)))
    assert estimates(read(table.assign(y=truth), list(table), **options))["log_loss"] == expected
    assert estimates(report(truth, logits, **options))["log_loss"] == expected


def test_columns_that_are_numbered_follow_the_labels():
    y = RNG.integers(3, size=90)
    logits, labels = RNG.normal(2 * np.eye(3)[y]), ["ox", "cat", "dog"]
    table = pd.DataFrame(logits).add_prefix("logit_").assign(y=np.array(labels)[y])
    with pytest.raises(ValueError, match="list the classes in the columns' order"):
        read(table, "logit_*")
    assert estimates(read(table, "logit_*", labels=labels))["accuracy"] == np.mean(
        logits.argmax(1) == y
    )


def test_models_that_are_numbered_like_the_classes_stay_apart():
    logit = np.log(P / (1 - P))
    assert len(report(Y, {"run_0": logit, "run_1": logit + 0.1}).models) == 2
    assert (
        len(report(np.where(Y, "A", "B"), {"A": logit, "B": 2 * logit}, positive="A").models) == 2
    )
