"""`metricslib report`."""

import argparse
import io
import re
import sys
from pathlib import Path

from .limits import MAX_BYTES
from .options import TASKS, OptionNeeded, split_labels
from .output import check_target

_PLAIN_SIGNS = str.maketrans("−²…", "-2~")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    # Before Python 3.14, argparse takes the scale -1,0,1 for an unknown option.
    parser._negative_number_matcher = re.compile(r"-\.?\d")
    add = parser.add_argument
    add("file", metavar="FILE", help="a CSV, TSV or xlsx file with one row per example; - is stdin")
    add("--truth", required=True, metavar="COLUMN", help="the column of true values")
    add(
        "--pred",
        required=True,
        action="append",
        metavar="COLUMN",
        help="a column of predictions; repeat it to compare models",
    )
    add("--json", action="store_true", help="print JSON instead of tables")
    add("-o", "--output", type=Path, metavar="report.html", help="write one self-contained page")

    add = parser.add_argument_group(
        "the task", "The report asks for these if it needs them."
    ).add_argument
    add("--task", choices=TASKS)
    add("--positive", metavar="LABEL", help="the positive class of a binary task")
    add("--labels", type=split_labels, metavar="A,B,C", help="all the classes; grades lowest first")
    add("--threshold", type=float, metavar="T", help="the score from which a row is positive")
    add("--seed", type=int, default=0, help="of the resamples (default: 0)")

    add = parser.add_argument_group(
        "the file", "Needed only where the file is unclear."
    ).add_argument
    add("--sheet", metavar="NAME", help="the sheet of a workbook")
    add("--decimal", choices=[".", ","], metavar="MARK", help="the decimal mark, '.' or ','")
    add("--encoding", metavar="NAME", help="the text encoding, such as cp1251")


def run(args: argparse.Namespace) -> None:
    from .files import report_file

    if args.output:
        check_target(args.output)
    passed_on = "task", "positive", "labels", "threshold", "seed", "sheet", "decimal", "encoding"
    options = {name: getattr(args, name) for name in passed_on}
    file = sys.stdin.buffer.read(MAX_BYTES + 1) if args.file == "-" else args.file
    try:
        result = report_file(file, args.truth, args.pred, **options)
    except OptionNeeded as question:
        raise ValueError(question.for_command()) from None
    except MemoryError:
        raise ValueError("There is not enough memory for this file. Use a random sample.") from None

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A terminal may lack a label's letters.
    if args.output:
        result.save(args.output)
        print(f"Wrote {args.output}", file=sys.stderr if args.json else sys.stdout)
    if args.json:
        print(result.to_json())
    elif not args.output:
        unicode = (sys.stdout.encoding or "utf").lower().startswith("utf")
        print(result if unicode else str(result).translate(_PLAIN_SIGNS))
