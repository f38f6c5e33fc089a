"""Imports point one way, from the command down to the problem, and never in a circle."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import optsum

PACKAGE = Path(optsum.__file__).parent
LAYERS = [
    {"__main__", "cli"},
    {"reports", "integrations"},
    {"studies"},
    {"summary"},
    {"config", "pack_settings"},
    {"objectives"},
    {"text", "solvers", "settings"},
    {"problem"},
    {"support"},
    {"errors"},
]
DEPTH = {part: depth for depth, layer in enumerate(LAYERS) for part in layer}
STRANGERS = {("text", "solvers"), ("solvers", "text"), ("objectives", "solvers")}
MODULES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
    if path != PACKAGE / "__init__.py"
}


def imported(path):
    """The package's modules that a file imports anywhere, for type checking or inside functions."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            for alias in node.names:
                whole = f"{node.module}.{alias.name}"
                yield whole if whole in MODULES else node.module
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


IMPORTS = {name: set(imported(path)) & MODULES.keys() for name, path in MODULES.items()}


def test_imports_point_down():
    wrong = {
        f"{name} imports {other}"
        for name, others in IMPORTS.items()
        for other in others
        for upper, lower in [(name.split(".")[1], other.split(".")[1])]
        if DEPTH[lower] < DEPTH[upper] or (upper, lower) in STRANGERS
    }
    assert wrong == set()


def test_no_imports_go_in_a_circle():
    assert set(TopologicalSorter(IMPORTS).static_order()) == MODULES.keys()
