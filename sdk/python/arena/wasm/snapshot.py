"""Loads, at build time, what a script will need in a sandbox that has no files."""

import ast
import linecache
import sys
import tokenize
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from types import CodeType

# The standard library imports these on first use, as `Counter.most_common` does `heapq`.
LATE_IMPORTS = (
    "_strptime",
    "_suggestions",
    "annotationlib",
    "copy",
    "difflib",
    "encodings.ascii",
    "encodings.latin_1",
    "encodings.unicode_escape",
    "hashlib",
    "heapq",
    "inspect",
    "unicodedata",
    "warnings",
    "weakref",
)

Import = ast.Import | ast.ImportFrom


def prepare(script: Path) -> CodeType:
    """Compiles `script` without running it, and imports all that it and its own modules name."""
    tree = _read(script)
    code = compile(tree, script, "exec")
    for name in LATE_IMPORTS:
        with suppress(ImportError):
            import_module(name)
    # A mistake in these would end every game at once, so let it end the build.
    for statement in tree.body:
        if isinstance(statement, Import):
            _execute(statement, script, package="")
    _import_all(tree, script, package="")
    _follow_modules_in(script.parent)
    return code


def _follow_modules_in(folder: Path) -> None:
    done: set[str] = set()
    while names := [name for name in sys.modules if name not in done]:
        done.update(names)
        for module in [sys.modules[name] for name in names]:
            path = Path(getattr(module, "__file__", None) or "")
            if path.suffix == ".py" and path.is_relative_to(folder):
                _import_all(_read(path), path, module.__package__ or "")


def _read(path: Path) -> ast.Module:
    """Parses a file, and keeps its text for tracebacks."""
    with tokenize.open(path) as file:
        lines = file.readlines()
    source = "".join(lines)
    # With no modification time, linecache never looks for the file again.
    linecache.cache[str(path)] = (len(source), None, lines, str(path))
    return ast.parse(source, str(path))


def _import_all(tree: ast.Module, path: Path, package: str) -> None:
    """Tries every import, though some may be optional or in a function that never runs."""
    for node in ast.walk(tree):
        if isinstance(node, Import):
            with suppress(ImportError):
                _execute(node, path, package)


def _execute(statement: Import, path: Path, package: str) -> None:
    exec(compile(ast.Module([statement], []), path, "exec"), {"__package__": package})
