"""Digests of files, values and code, from which cache keys are made."""

import ast
import hashlib
import json
from functools import cache
from pathlib import Path

from core.paths import CORE


def of_file(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def of_values(*values: object) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True, default=repr).encode()).hexdigest()


@cache
def of_core() -> str:
    """A digest of all the code in `core`."""
    return of_values([of_file(path) for path in sorted(CORE.rglob("*.py"))])


def of_module(module: str) -> str:
    """A digest of a module and of every `core` module that it imports, however indirectly."""
    digests: dict[str, str] = {}
    pending = [module]
    while pending:
        name = pending.pop()
        if name not in digests and (path := _source_file(name)):
            tree = ast.parse(path.read_bytes())
            digests[name] = of_values(ast.dump(_WithoutDocstrings().visit(tree)))
            pending += _imported_names(tree)
    return of_values(digests)


class _WithoutDocstrings(ast.NodeTransformer):
    def visit_Expr(self, node: ast.Expr) -> ast.Expr | None:
        return None if isinstance(node.value, ast.Constant) else node


def _source_file(module: str) -> Path | None:
    package, *parts = module.split(".")
    stem = CORE.joinpath(*parts)
    candidates = (stem / "__init__.py", stem.with_suffix(".py")) if package == "core" else ()
    return next((path for path in candidates if path.is_file()), None)


def _imported_names(tree: ast.AST) -> list[str]:
    names = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            names += [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    return names
