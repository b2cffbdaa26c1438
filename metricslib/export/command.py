"""`metricslib export`: run the lessons, and write them as slides and reading pages."""

import argparse
from pathlib import Path

from metricslib.locale import ENGLISH, languages, speaking, tr


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Without --from, the notebooks are those in the current folder if it holds a lesson, and "
        "else the course's own. They are never changed."
    )
    add, editions = parser.add_argument, ",".join(languages())
    add("folder", metavar="DIR", type=_path, help="where to write")
    add("--from", dest="source", metavar="FOLDER", type=_path, help="your copies of the lessons")
    add("--only", metavar="3,5", action="append", default=[], help="lessons, by number or by name")
    add(
        "--lang",
        metavar="CODE",
        type=_codes,
        action="extend",
        default=[],
        help=f"the edition, or several with a switch between them: {editions} or all",
    )
    add("--runnable", action="store_true", help="check exercises in the page (needs npm at first)")
    add(
        "--seed",
        metavar="N",
        type=int,
        default=0,
        help="another worksheet and key; if it will be marked, choose a long number and keep it",
    )
    add(
        "--answer-key",
        metavar="FILE",
        type=_path,
        help="write the worksheet's answers here; they are published only if FILE is inside DIR",
    )
    add("--replace", action="store_true", help="replace a site made from another folder, unasked")


def run(args: argparse.Namespace) -> None:
    with speaking(next((code for code in args.lang if code in languages()), ENGLISH)):
        _export(args)


def _export(args: argparse.Namespace) -> None:
    # Imported here so that --help is quick, and works without the extra.
    from metricslib.export.site import export, is_runnable
    from metricslib.export.sources import default_folder

    only = [name.strip() for names in args.only for name in names.split(",")]
    index = export(
        args.source or default_folder(),
        args.folder,
        only,
        languages=args.lang,
        answer_key=args.answer_key,
        seed=args.seed,
        replace=args.replace,
        runnable=args.runnable,
    )
    if is_runnable(index.parent):
        serve = "python -m http.server --bind 127.0.0.1"
        page = index.relative_to(args.folder).as_posix().removesuffix(index.name)
        print(tr("To try it, run this in {folder}: {command}", folder=args.folder, command=serve))
        print(tr("Then open {address}", address=f"http://127.0.0.1:8000/{page}".rstrip("/")))
    else:
        print(tr("Open {index}", index=index))


def _codes(text: str) -> list[str]:
    codes = [code.strip().lower() for code in text.split(",")]
    if not set(codes) <= {*languages(), "all"}:
        raise argparse.ArgumentTypeError(f"choose from {', '.join(languages())}, not {text!r}")
    return codes


def _path(name: str) -> Path:
    if not name:
        raise argparse.ArgumentTypeError("the name is empty")
    return Path(name).expanduser().absolute()
