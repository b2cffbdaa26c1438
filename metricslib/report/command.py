"""`metricslib report`."""

import argparse
import sys
from pathlib import Path

from metricslib.locale import ENGLISH, languages, later, now, refusal, speaking, trc

from .limits import MAX_BYTES
from .options import TASKS, OptionNeeded, split_labels, split_thresholds
from .output import check_target

_PLAIN_SIGNS = str.maketrans("−²…", "-2~")
_FILE_ERRORS: dict[type, str] = {
    FileNotFoundError: later("No such file or directory"),
    IsADirectoryError: later("Is a directory"),
    PermissionError: later("Permission denied"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="CSV, TSV, xlsx, JSON Lines, gzip or Parquet; - is stdin")
    add("--truth", metavar="COLUMN", help="the true values; without it, --pred holds scores")
    add(
        "--pred",
        required=True,
        action="append",
        metavar="COLUMN",
        help="a model's predictions, or 'p_*' for a column per class; repeat it to compare models",
    )
    add("--metric", metavar="KEY", help="the metric that decides, such as mape or mean_loss")
    add("--lang", choices=languages(), default=ENGLISH, help="the language of the report")
    add("--json", action="store_true", help="print JSON instead of tables")
    add("-o", "--output", type=Path, metavar="report.html", help="write one self-contained page")

    add = parser.add_argument_group("the rows").add_argument
    add("--group", metavar="COLUMN", help="resample whole groups, such as patients or questions")
    add("--independent", action="store_true", help="the rows are, despite ids, dates or folds")
    add("--by", metavar="COLUMN", help="give the leading metric for each slice")
    add("--weight", metavar="COLUMN", help="how much each row counts")
    add("--truth-file", metavar="FILE", help="a second file, which holds the truth")
    add("--join", metavar="COLUMN", help="the id on which the two files are joined")
    add("--seed", type=int, default=0, help="of the resamples (default: 0)")

    add = parser.add_argument_group("what the report asks for, if it needs to").add_argument
    add("--task", choices=TASKS)
    add("--positive", metavar="LABEL", help="the positive class of a binary task")
    add("--labels", type=split_labels, metavar="A,B,C", help="all the classes; grades lowest first")
    add("--threshold", action="append", metavar="T", help="where positive starts; or MODEL=T,...")
    add("--as-is", action="store_true", help="odd values, and rows like totals, are real")
    add("--sheet", metavar="NAME", help="the sheet of a workbook")
    add("--header-row", type=int, metavar="N", help="the row that names the columns")
    add("--decimal", choices=[".", ","], metavar="MARK", help="the decimal mark, '.' or ','")
    add("--encoding", metavar="NAME", help="the text encoding, such as cp1251")


def run(args: argparse.Namespace) -> None:
    with speaking(args.lang):
        try:
            _report(args)
        except OSError as error:
            if type(error) in _FILE_ERRORS:
                error.strerror = now(_FILE_ERRORS[type(error)])
            raise


def _report(args: argparse.Namespace) -> None:
    from .files import report_file

    if args.output:
        check_target(args.output)
    options = {name: getattr(args, name) for name in report_file.__kwdefaults__ or ()}
    options["threshold"] = split_thresholds("、".join(args.threshold or ()))
    file = sys.stdin.buffer.read(MAX_BYTES + 1) if args.file == "-" else args.file
    try:
        result = report_file(file, args.truth, args.pred, **options)
    except OptionNeeded as question:
        raise ValueError(question.for_command()) from None
    except MemoryError:
        raise refusal("There is not enough memory for this file. Use a random sample.") from None

    if args.output:
        result.save(args.output)
        print(
            trc("report", "Wrote {file}", file=args.output),
            file=sys.stderr if args.json else sys.stdout,
        )
    if args.json:
        print(result.to_json())
    elif not args.output:
        unicode = (sys.stdout.encoding or "utf").lower().startswith("utf")
        print(result if unicode else str(result).translate(_PLAIN_SIGNS))
