import ast
from importlib.util import resolve_name
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "metricslib"
LAYERS = [
    {"cli"},
    {"export", "homework"},
    {"lab", "saving", "report"},
    {"review"},
    {"lessons"},
    {"explore", "practice", "problems"},
    {"plots"},
    {"widgets", "datasets"},
    {"links"},
    {"course", "material", "stills"},
    {"files", "numerals"},
    {"locale"},
]
METRICS = len(LAYERS)


def layer(part):
    return next((depth for depth, parts in enumerate(LAYERS) if part in parts), METRICS)


def imported(file):
    package = ".".join(file.relative_to(PACKAGE.parent).parts[:-1])
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize(
    "part", sorted({p.relative_to(PACKAGE).parts[0] for p in PACKAGE.rglob("*.py")})
)
def test_imports_run_one_way(part):
    own = part.removesuffix(".py")
    files = [PACKAGE / part] if part.endswith(".py") else (PACKAGE / part).rglob("*.py")
    used = {
        name.split(".")[1] for f in files for name in imported(f) if name.startswith("metricslib.")
    }
    allowed_from = min(layer(own) + 1, METRICS)
    assert {other for other in used - {own} if layer(other) < allowed_from} == set()
