"""Files as people save them give the clean file's result, or a message that names the cause."""

import gzip
import io
import json
import zipfile

import pandas as pd
import pytest

from metricslib.report import limits, report, report_file
from metricslib.report.reading.header import find_header
from metricslib.report.reading.sheets import open_sheets
from tests.report.samples import HEADER, ROWS, estimates, text, workbook

TABLE = [HEADER, *ROWS]
CLEAN = text(TABLE)
COMMAS = text(TABLE, ";").replace(".", ",")
EXPECTED = estimates(report([row[0] for row in ROWS], [row[2] for row in ROWS], positive="spam"))

SAME = {
    "clean": CLEAN,
    "tabs": text(TABLE, "\t"),
    "bars": text(TABLE, "|"),
    "semicolons": text(TABLE, ";"),
    "decimal commas": COMMAS,
    "quoted decimal commas": '"' + COMMAS.replace(";", '","').replace("\n", '"\n"')[:-1],
    "sep line": "sep=;\r\n" + COMMAS,
    "old Mac": text(TABLE, end="\r"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": text(TABLE, "\t", "\r\n").encode("utf-16"),
    "UTF-16, big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "title": "Results\n\n" + CLEAN,
    "title with separators": "Spam filter, test set, spring\n" + CLEAN,
    "title with another separator": "Results, by model\n;;\n" + COMMAS,
    "padded title and details": "Results,,\nExported,2024-05-01,\nRows,6,\n,,\n" + CLEAN,
    "group names": ",Model,Model\n" + CLEAN,
    "empty rows": CLEAN.replace("\nham", "\n\n,,\n  \nham", 1) + ",,\n\n",
    "spaces": text(TABLE, " , "),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "index column": text([[i or "", *row] for i, row in enumerate(TABLE)]),
    "header case": CLEAN.replace("label", " LABEL ").replace("second", "Second"),
    "percent": text([HEADER, *([y, a, f"{100 * b:g} %"] for y, a, b in ROWS)]),
    "full-width digits": CLEAN.replace("0.55", "０．５５"),
    "exponents": text([HEADER, *([y, a, f"{b:e}"] for y, a, b in ROWS)]),
    "gzip": gzip.compress(COMMAS.encode()),
    "JSON Lines": "".join(json.dumps(dict(zip(HEADER, row, strict=True))) + "\n" for row in ROWS),
    "xlsx": workbook(data=TABLE),
    "xlsx, offset": workbook(data=[["Results"], [], *([None, *row] for row in TABLE)]),
    "xlsx, numbers as text": workbook(data=[list(map(str, row)) for row in TABLE]),
    "xlsx, empty sheet first": workbook(blank=[], data=TABLE),
}


def as_bytes(content):
    return content if isinstance(content, bytes) else content.encode()


def read(content, truth="y", predictions="p", **options):
    return report_file(as_bytes(content), truth, predictions, **options)


@pytest.mark.parametrize("content", SAME.values(), ids=SAME)
def test_the_same_table_saved_differently(content):
    result = read(content, "label", "second", positive="spam")
    assert result.rows == len(ROWS)
    assert estimates(result) == pytest.approx(EXPECTED)
    # The form must find the columns with no names to go by.
    columns = find_header(open_sheets(as_bytes(content), None, None)).columns
    assert [column.lower() for column in columns] == HEADER


JAPANESE = ["陽性 陰性", "猫 犬", "良 可", "有 無", "ｽﾊﾟﾑ ﾊﾑ", "あり なし", "①髙 表", "○ ×"]
WESTERN = ["café thé", "groß klein", "sí no", "não sim", "schön hässlich", "dårlig god", "très peu"]


@pytest.mark.parametrize(
    ("pair", "encoding"),
    [
        *((pair, "cp932") for pair in JAPANESE),
        *((pair, "cp1252") for pair in WESTERN),
        *((pair, e) for pair in JAPANESE + WESTERN for e in ("utf-8", "utf-8-sig", "utf-16")),
    ],
)
def test_a_short_file_in_each_encoding(pair, encoding):
    a, b = pair.split()
    (sheet, *_) = open_sheets(f"y\tp\r\n{a}\t0.9\r\n{b}\t0.2\r\n".encode(encoding), None, None)
    assert [cells[0] for *_, cells in sheet.rows()] == ["y", a, b]


def test_shift_jis_that_starts_late_in_a_long_file():
    content = ("y,p\n" + "other,other\n" * 30_000 + "猫,猫\n犬,猫\n").encode("cp932")
    assert read(content).classes == ["other", "犬", "猫"]


def test_another_encoding_can_be_named():
    content = "y,p\nда,да\nнет,да\n".encode("cp1251")
    assert read(content, positive="да", encoding="cp1251").classes == ["нет", "да"]


@pytest.mark.parametrize(
    ("content", "options", "classes", "accuracy"),
    [
        ("y,p\nTRUE,1.0\nfalse,0\nTrue,0\nFALSE,FALSE\n", {}, [False, True], 0.75),
        (workbook(s=[["y", "p"], [True, 1], [False, 1]]), {}, [False, True], 0.5),
        ("y,p\nNone,NA\nNA,None\nnull,null\nnan,nan\n", {}, ["NA", "None", "nan", "null"], 0.5),
        ("y,p\n1,1.0\n2,2.0\nother,2.0\nother,1.0\n", {}, ["1", "2", "other"], 0.5),
        (
            "y,p\ntrue,true\nfalse,true\nmaybe,false\ntrue,true\n",
            {},
            ["false", "maybe", "true"],
            0.5,
        ),
        ("y,p\n1,1\nNone,2\n", {"labels": ["1", "2", "None"]}, ["1", "2", "None"], 0.5),
        ("y,p\n1.1,1.10\n1.10,1.10\n", {"task": "multiclass"}, ["1.1", "1.10"], 0.5),
        (
            "y,p\n7,007\n007,007\n",
            {"task": "multiclass", "labels": ["7", "007"]},
            ["7", "007"],
            0.5,
        ),
        ("y,p\n2,2\n1,2\n", {"positive": "1"}, [2, 1], 0.5),
        (
            "y,p\ngood,good\npoor,good\ngood,good\naverage,poor\n",
            {},
            ["average", "good", "poor"],
            0.5,
        ),
    ],
)
def test_labels_as_people_write_them(content, options, classes, accuracy):
    result = read(content, **options)
    assert (result.classes, estimates(result)["accuracy"]) == (classes, accuracy)


@pytest.mark.parametrize(
    ("content", "options", "mae"),
    [
        ('y,p\n"1,234","1,230.5"\n', {}, 3.5),
        ("y;p\n1.234;1.230,5\n", {}, 3.5),
        ("y;p\n1 234,5;−0,5\n", {}, 1235),
        ("y;p\n1,234;1,231\n", {}, 0.003),
        ("y,p\n1.234,1.231\n", {}, 0.003),
        ("y\tp\n1.234\t1.231\n", {}, 0.003),
        ("y;p\n245.000;251.300\n", {"decimal": ","}, 6300),
        ("y\tp\n1,234\t1,231\n", {"decimal": "."}, 3),
        ("y\tp\n1,234\t1,231\n", {"decimal": ","}, 0.003),
        ('y,p\n"$1,200.50",-$0.50\n', {}, 1201),
        (workbook(s=[["y", "p"], [1.234, "1,2"]]), {}, 0.034),
    ],
)
def test_numbers_as_people_write_them(content, options, mae):
    assert estimates(read(content, task="regression", **options))["mae"] == pytest.approx(mae)


@pytest.mark.parametrize(
    ("content", "rows"),
    [
        ("y,p\na b,a\n,\nb,b\n,\n", 4),
        ("y,p\na b,a\n\nb,b\n", 2),
        ("id,y,p\n1,a b,a\n2,,\n,,\n3,b,b\n,,\n", 3),
        ("y,p,q\na b,a,\n,,\nb,b,b\n", 3),
        (workbook(s=[["y", "p"], ["a b", "a"], [], ["b", "b"]]), 3),
    ],
)
def test_a_row_with_no_tags_is_still_a_row(content, rows):
    result = read(content, task="multilabel")
    assert result.rows == rows
    assert any("empty" in note for note in result.notes)


@pytest.mark.parametrize(
    "content",
    [
        't,y,p\n"a,1,0.5\nb,0,0.2\nc",1,0.7\nd,0,0.1\n',
        'y;p;t\r\n1;0,5;"a\r\n\r\n1;0,7;c"',
    ],
)
def test_rows_joined_by_stray_quotation_marks_stop_it(content):
    with pytest.raises(ValueError, match="marks in lines 2 and 4 join whole rows"):
        read(content)


def test_prose_may_have_a_line_that_looks_like_a_row():
    assert read('t,y,p\n"Yes, well, no\nBye",1,0.7\n"Hello\nthere",0,0.1\n').rows == 2


def test_a_gap_in_the_truth_is_a_class_only_if_it_is_predicted_or_listed():
    gap = "y,p\nNA,no\nno,no\nyes,no\n"
    with pytest.raises(ValueError, match=r"missing value \('NA'\) in row 2.*Pass labels="):
        read(gap)
    assert read(gap, labels=["NA", "no", "yes"]).rows == 3
    assert "Scored 'NA' like any other label" in read(gap + "NA,NA\n").notes[0]


def archive(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, content in parts.items():
            zipped.writestr(name, content)
    return file.getvalue()


def with_far_cell():
    with zipfile.ZipFile(io.BytesIO(workbook(s=[["y", "p"], [0, 1]]))) as zipped:
        parts = {name: zipped.read(name) for name in zipped.namelist()}
    sheet = "xl/worksheets/sheet1.xml"
    return archive(parts | {sheet: parts[sheet].replace(b'r="B2"', b'r="XFD1048576"')})


REFUSED = [
    ("Title\n\ny,p\n0,0.1\n\n1,\n", "'p' has a missing value in row 6"),
    ('t,y,p\n"a\nb",0,0.1\nc,1,NaN\n', r"missing value \('NaN'\) in row 3 \(line 4\)"),
    ("id,y,p\n1,a,a\n2,,\n3,b,c\n", "'y' has a missing value in row 3"),
    ("y,p\n0,\n1,\n", "'p' has a missing value in row 2 and row 3"),
    (workbook(s=[[], [], [None, "y", "p"], [None, 0, 0.1], [None, 1]]), "missing value in row 5"),
    (workbook(s=[["y", "p"], ["a", "a"], ["#N/A", "b"]]), r"\('#N/A'\) in row 3"),
    ("y,p\n0,0.1\n1,about 0.9\n1,0.7\n", "row 3, 'p' holds 'about 0.9'"),
    ("y,p\n0,0.1\n1,1_0\n1,0.7\n", "row 3, 'p' holds '1_0'"),
    ("y,p\n0,0.1\n1,inf\n", "row 3, 'p' holds 'inf'"),
    ("y,p\n0,0.1\n1,0,9\n", "more cells in row 3"),
    ("y,p\n0,0.1\n1\n", "fewer cells in row 3"),
    ("y,p\n0,0.1\n1,0.9\n\nSource: our logs\n", "row 5 .* 'Source: our logs'"),
    ("id,y,p\na,1.5,2\nb,2.5,2\nAverage,2,2\n", "'Average' in row 4"),
    ("y,p\n" + "1.5,2\n" * 6 + "9,12\n", "row 8, .* hold the sums"),
    ("y,p\na,b\ny,p\nb,b\n", "come again in row 3"),
    ("y,p,p\n0,1,1\n", "columns are called 'p'"),
    ("Results\ny;q;r\n0;1;1\n1;1;0\n", "no column 'p'. The columns in row 2 are 'y', 'q' and 'r'"),
    ('t,y,p\n"open,0,1\nb,1,1\n', "Line 2 has a quotation mark"),
    ("y\tp\n1,234\t900\n", "row 2, 'y' holds '1,234'.* decimal="),
    ("y;p\n987;900\n1.234;1.100\n", "row 3, 'y' holds '1.234'.* decimal="),
    ("y;p\n245.000;251.300\n", "row 2, 'y' holds '245.000'.* decimal="),
    ("y\tp\n987\t900\n1.235\t1.100\n", "row 3, 'y' holds '1.235'.* decimal="),
    ('"y"\t"p"\n"1"\t1\t0.5\n', "row names needs a name"),
    ("y;p\n0;0.5\n1;0,7\n", "point and some a comma. In row 2, .* In row 3"),
    ("y,p\n", "no rows under the header"),
    ("", "empty"),
    (workbook(a=[["y", "p"], [0, 1]], b=[["y", "p"], [1, 1]]), "sheet='a' or sheet='b'"),
    (workbook(s=[["y", "p"]])[:200], "damaged"),
    (archive({"a.csv": "y,p"}), "zip archive"),
    (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", r"\.xls"),
    (bytes(40), "neither an xlsx workbook nor"),
    (b"%PDF-1.4\n%\xe2\xe3\n1 0 obj", "This is a PDF"),
    (b"y,p" + b",0.5" * 1_000_000, "line longer than the limit of 2 MB"),
    (b"y,p" + b",0" * 30_000 + b"\n1,1\n", "columns: the limit is 20,000"),
    (gzip.compress(b"y,p\n0,1\n")[:-9], "gzip file is damaged"),
    ('{"y": 0, "p": 0.1}\n{"y": 1, "p": 0.\n', "Line 2 is not"),
    ('{"y": 0, "p": 0.1}\n{"y": 1}\n', "'p' has a missing value in record 2"),
    (b"PAR1" + bytes(20), "Parquet"),
    (with_far_cell(), "spans 17,179,869,184 cells"),
    (b"y,p\n" + b"0,1\n" * 5_000_001, "limit is 5,000,000"),
]


@pytest.mark.parametrize(("content", "message"), REFUSED, ids=[case[1] for case in REFUSED])
def test_a_file_that_cannot_be_trusted_names_the_cause(content, message):
    with pytest.raises(ValueError, match=message):
        read(content)


def test_the_sheet_with_the_columns_is_found_or_can_be_named():
    content = workbook(notes=[["about"]], a=[["y", "p"], [0, 1]], b=[["y", "q"], [0, 0]])
    assert estimates(read(content))["accuracy"] == 0
    assert estimates(read(content, "y", "q", sheet="B"))["accuracy"] == 1


def test_the_size_limit_counts_a_workbook_unzipped(monkeypatch, tmp_path):
    monkeypatch.setattr(limits, "MAX_BYTES", 1_000_000)
    with pytest.raises(ValueError, match="what it unpacks to, is over the size limit of 1 MB"):
        read(archive({"xl/workbook.xml": bytes(2_000_000)}))
    (tmp_path / "big.csv").write_bytes(bytes(2_000_000))
    with pytest.raises(ValueError, match="over the size limit"):
        report_file(tmp_path / "big.csv", "y", "p")


def test_parquet_with_a_list_in_each_cell():
    pytest.importorskip("pyarrow")
    content = pd.DataFrame({"y": [["a", "b"], []], "p": [["a"], ["b"]]}).to_parquet()
    assert estimates(read(content))["f1_micro"] == 0.5


@pytest.mark.parametrize("header", ["label,ham,spam", "label,2023,2024", "id,2023,2024"])
@pytest.mark.parametrize("title", ["Results", "Results,,", "Results,,\nExported,2024-05-01,"])
def test_a_header_that_looks_like_data_is_found_under_a_title(header, title):
    rows = ROWS if "label" in header else [[f"m{i}", *row[1:]] for i, row in enumerate(ROWS)]
    sheets = open_sheets(f"{title}\n{header}\n{text(rows)}".encode())
    assert find_header(sheets).columns == header.split(",")


@pytest.mark.parametrize(
    ("content", "truth", "accuracy"),
    [
        ("1,0.9\n0,0.7\n0,0.2\n1,0.6\n", "column 1", 0.75),
        ("\n1;0\n1;1\n0;0\n1;1\n", "column 1", 0.75),
        ("cat,dog\n" + "cat,cat\ndog,dog\nox,ox\n" * 3, "column_1", 0.9),
        (workbook(s=[[1, 0.25], [0, 0.4], [1, 0.8], [1, 0.7]]), "column 1", 0.75),
    ],
)
def test_a_file_with_no_header_keeps_its_first_row(content, truth, accuracy):
    assert estimates(read(content, truth, "column 2"))["accuracy"] == accuracy
    with pytest.raises(ValueError, match="are 'column 1' and 'column 2'"):
        read(content, "1", "0.9")


def test_the_numbers_that_pandas_gives_to_columns_are_a_header():
    assert read("0,1\n1,0.9\n0,0.2\n", "0", "1").rows == 2


def test_the_sheet_may_be_that_of_the_truth_s_file():
    truth = workbook(old=[["id", "y"], [7, 0]], new=[["id", "y"], [7, 1]])
    result = read("id,p\n7,1\n", truth_file=truth, join="id", sheet="new")
    assert estimates(result)["accuracy"] == 1
