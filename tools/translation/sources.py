"""Finds the English in the library's source: what is marked for translation, and what is not."""

import ast
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from hashlib import sha256
from pathlib import Path

import jinja2
from jinja2 import nodes

from metricslib.locale import MARKED_IN_SCRIPT

PACKAGE = Path(__file__).parents[2] / "metricslib"
# Which of a marker's first arguments is what.
MARKERS = {
    "tr": ("text",),
    "refusal": ("text",),
    "trn": ("text", "plural"),
    "trc": ("context", "text"),
    "later": ("text", "context"),
}
# The library's own exceptions stay English, but these commands' messages about a file do not.
TRANSLATED_ERRORS = ("report", "homework")
STAYS_ENGLISH = ("metrics", "datasets", "cli", "material", "__init__")
EXCUSE = r"(#|//) English\b"
PROSE = re.compile(r"(?<![\w.#/-])[A-Za-z][a-z]+,? [a-z]{2,}(?![\w=(-])")
# "AUC." has no word to translate, but its full stop is English.
_WORDS = r"[A-Za-z][a-z]|[A-Z]\.$"
_ARGPARSE = ("ArgumentParser", "add_argument", "add_argument_group")
_FOR_DEVELOPERS = (*_ARGPARSE, "warn", "filterwarnings", "exception")
_MATPLOTLIB = r"(upper|lower|center) (left|right|center)|(offset|axes|figure) (points|fraction)"


@dataclass(frozen=True)
class Message:
    text: str
    context: str = ""
    plural: str = ""
    place: str = field(default="", compare=False)

    @property
    def id(self) -> str:
        return sha256(f"{self.context}|{self.text}".encode()).hexdigest()[:5]


@cache
def areas() -> dict[str, list[Path]]:
    """Each .po file's name and sources: a lesson, a module of figures, or any other package."""
    found: dict[str, list[Path]] = {}
    for file in sorted(PACKAGE.rglob("*")):
        parts = file.relative_to(PACKAGE).with_suffix("").parts
        if file.suffix in (".py", ".js", ".html") and parts[0] not in STAYS_ENGLISH:
            depth = 2 if parts[0] in ("lessons", "plots", "explore") else 1
            found.setdefault("/".join(parts[:depth]), []).append(file)
    return found


@cache
def marked(area: str) -> list[Message]:
    found = (item for file in areas().get(area, []) for item in _read(file))
    return list(dict.fromkeys(item for item in found if isinstance(item, Message)))


def unmarked(area: str) -> list[str]:
    """Literals that look like prose, and that no translation would reach."""
    return [item for file in areas().get(area, []) for item in _read(file) if isinstance(item, str)]


@cache
def _read(file: Path) -> list[Message | str]:
    source, name = file.read_text(encoding="utf-8"), file.relative_to(PACKAGE).as_posix()
    reader = {".py": _python, ".js": _script, ".html": _template}[file.suffix]
    lines, found = source.split("\n"), list[Message | str]()
    for line, item in reader(source, name):
        if isinstance(item, dict):
            found.append(Message(**item, place=f"{name}:{line}"))
        elif not re.search(EXCUSE, lines[line - 1]):
            found.append(f"{name}:{line}: not marked: {' '.join(item.split())[:70]!r}")
    return found


Found = Iterator[tuple[int, dict[str, str] | str]]


def _is_prose(text: str) -> bool:
    if re.fullmatch(f"(outside )?({_MATPLOTLIB})", text):
        return False
    return bool(PROSE.search(re.sub(r"<[^>]*>?|^[^<]*>|\{[^{}]*:[^{}]*\}", "|", text)))


def _python(source: str, name: str) -> Found:
    package, _, rest = name.partition("/")
    lesson = rest.partition("/")[0] if package == "lessons" else ""

    def visit(node: ast.AST, quiet: bool) -> Found:
        """`quiet` is for where a literal is no message unless it is marked."""
        children = list(ast.iter_child_nodes(node))
        match node:
            case ast.Expr(ast.Constant()):
                return
            case ast.Call(ast.Name(marker), arguments) if marker in MARKERS:
                given = dict(zip(MARKERS[marker], arguments, strict=False))
                texts = {k: v.value for k, v in given.items() if isinstance(v, ast.Constant)}
                if len(texts) == len(given):
                    yield node.lineno, {key: str(text) for key, text in texts.items()}
                    children = [child for child in children if child not in given.values()]
                elif package != "locale" and (marker != "trc" or "context" in texts):
                    yield node.lineno, f"{marker} needs a literal: {ast.unparse(node)}"
                    return
            case ast.Call(ast.Name("topic"), [title, section, *_]) if lesson:
                children = [title, section]
            case ast.Call(function):
                called = ast.unparse(function).split(".")
                quiet |= called[-1] in _FOR_DEVELOPERS or called[0] in ("np", "ml", "re")
            case ast.Assign([ast.Name("_esm" | "_css")]):
                return
            case ast.Raise():
                quiet |= package not in TRANSLATED_ERRORS
            case ast.keyword("cases" | "help") | ast.Assert() | ast.Assign([ast.Name("PART")]):
                quiet = True
            case ast.Assign([ast.Attribute(attr="epilog" | "usage")]):
                quiet = True
            case ast.JoinedStr(parts):
                text = "".join(str(p.value) if isinstance(p, ast.Constant) else "xx" for p in parts)
                if not quiet and _is_prose(re.sub(r"xx(,? xx)+", "xx", text)):
                    yield node.lineno, ast.unparse(node)
                children = [part.value for part in parts if isinstance(part, ast.FormattedValue)]
            case ast.Constant(str(text)) if not quiet:
                if lesson and re.search(_WORDS, re.sub(r"\{.*?\}", "", text)):
                    yield node.lineno, {"text": text, "context": lesson}
                elif _is_prose(text):
                    yield node.lineno, text
        for child in children:
            yield from visit(child, quiet)

    yield from visit(ast.parse(source), False)
    if lesson and name.endswith("practice.py"):
        yield from _comments_of_solutions(source, lesson)


def _comments_of_solutions(source: str, lesson: str) -> Found:
    for function in re.finditer(r"^def [a-z].*\n(?:[ )].*\n|\n)*", source, re.M):
        for comment in re.findall(r"(?<=  # ).*", function[0]):
            yield source.count("\n", 0, function.start()) + 1, {"text": comment, "context": lesson}


def _script(source: str, _: str) -> Found:
    comment, literal = r"(?<!:)//.*|/\*[\s\S]*?\*/", r'"(?:[^"\\\n]|\\.)*"|`[^`]*`'
    for found in re.finditer(f"{MARKED_IN_SCRIPT}|{comment}|({literal})", source):
        line = source.count("\n", 0, found.start()) + 1
        if found[1] or found[2]:
            yield line, {"text": found[2] or json.loads(f'"{found[1]}"')}
        elif found[3] and _is_prose(re.sub(r"\$\{.*?\}", "|", found[3])):
            yield line, found[3]


def _template(source: str, _: str) -> Found:
    for call in jinja2.Environment().parse(source).find_all(nodes.Call):
        if isinstance(call.node, nodes.Name) and call.node.name in MARKERS:
            given = zip(MARKERS[call.node.name], call.args, strict=False)
            yield call.lineno, {key: argument.as_const() for key, argument in given}
    code = r"\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}|<(style|script)\b.*?</\1>"
    plain = re.sub(code, lambda found: "\n" * found[0].count("\n"), source, flags=re.S)
    for found in re.finditer(r'>([^<]*)|\b(?:title|alt|aria-label|placeholder)="([^"]*)"', plain):
        if word := re.search(r"(?<!&)\b[A-Za-z][a-z]+.*", found[1] or found[2] or ""):
            yield plain.count("\n", 0, found.start() + word.start()) + 1, word[0]
