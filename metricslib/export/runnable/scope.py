"""The names that a cell would find in its notebook, from just the earlier statements it needs.

Running every earlier cell would be slow, and most of them draw or fit, which a page cannot.
"""

import ast
import dis
import linecache
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from types import CodeType
from typing import Any

from metricslib.practice.diagnoses import globals_read


@dataclass(frozen=True, eq=False)
class Statement:
    code: CodeType
    reads: set[str]
    binds: set[str]
    # Objects that it may alter, as `rows[0] = 1` and `rng.random()` do.
    touches: set[str]
    is_import: bool


@dataclass
class Scope:
    names: dict[str, Any] = field(default_factory=lambda: {"__name__": "__main__"})
    # Names that the notebook has and the page cannot make, and what stood in the way.
    lacking: dict[str, Exception] = field(default_factory=dict)

    def replay(self, statement: Statement, changes: set[str]) -> None:
        try:
            for name in statement.reads & self.lacking.keys():
                raise self.lacking[name]
            exec(statement.code, self.names)
        except Exception as error:
            self.lacking |= dict.fromkeys(changes, error)
        else:
            for name in statement.binds:
                self.lacking.pop(name, None)


def statements(source: str, file: str) -> list[Statement]:
    # From here the checker quotes the learner's lines.
    linecache.cache[file] = (len(source), None, f"{source}\n".splitlines(keepends=True), file)
    return _compiled(source, file)


@lru_cache(256)
def _compiled(source: str, file: str) -> list[Statement]:
    return [_statement(node, file) for node in ast.parse(source, file).body]


def scope_for(wanted: set[str], earlier: Sequence[str]) -> Scope:
    before = []
    for number, source in enumerate(earlier, 1):
        with suppress(SyntaxError):  # In a notebook too, a half-written cell defines nothing.
            before += statements(source, f"<cell {number}>")
    imported = {name for s in before if s.is_import for name in s.binds}
    changes = {s: s.binds | (s.touches - imported) for s in before}
    needed: set[Statement] = set()
    while more := {s for s in before if changes[s] & wanted or "*" in s.binds} - needed:
        needed |= more
        wanted = wanted.union(*(s.reads for s in more))
    scope = Scope()
    for statement in filter(needed.__contains__, before):
        scope.replay(statement, changes[statement])
    return scope


def _statement(node: ast.stmt, file: str) -> Statement:
    code = compile(ast.Module([node], []), file, "exec")
    binds = {step.argval for step in dis.get_instructions(code) if step.opname == "STORE_NAME"}
    if isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
        binds.add("*")
    is_import = isinstance(node, ast.Import | ast.ImportFrom)
    return Statement(code, set(globals_read(code)), binds, set(_touched(node)), is_import)


def _touched(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.FunctionDef | ast.Lambda):
        return
    owner: ast.AST | None = None
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        owner = node.func
    elif isinstance(node, ast.Attribute | ast.Subscript) and isinstance(node.ctx, ast.Store):
        owner = node
    while isinstance(owner, ast.Attribute | ast.Subscript):
        owner = owner.value
    if isinstance(owner, ast.Name):
        yield owner.id
    for child in ast.iter_child_nodes(node):
        yield from _touched(child)
