"""The standard library and the kit, kept in memory, since the sandbox has no files for them."""

import linecache
import marshal
import os
import sys
import zlib
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import CodeType, ModuleType

import arena

KIT_PARENT = Path(arena.__file__).parents[1]

# They need a screen, a network or a second process, or are Python's own tests.
LEFT_OUT = {"ensurepip", "idlelib", "pydoc_data", "test", "tkinter", "turtle", "turtledemo", "venv"}

# These are imported at build time, so a script gets them for no fuel.
PRELOADED = """
    __future__ _strptime _suggestions abc annotationlib argparse array base64 bisect cmath
    collections collections.abc contextlib copy csv dataclasses datetime decimal difflib
    encodings.ascii encodings.latin_1 encodings.unicode_escape encodings.utf_8_sig enum fractions
    functools graphlib hashlib heapq importlib.util inspect itertools json logging math numbers
    operator pathlib pickle pprint queue random re statistics string struct textwrap threading
    tokenize traceback types typing unicodedata warnings weakref
""".split()  # noqa: SIM905

# The kit's files, by their paths in a bot's folder.
kit: dict[str, bytes] = {}


class Library:
    """Finds and loads the modules of the standard library."""

    def __init__(self, folder: Path) -> None:
        # The script's own modules, which come first as they do natively.
        self.shadowed: set[str] = set()
        self._modules: dict[str, tuple[str, bytes]] = {}
        for name, path in _modules_in(folder):
            if name.partition(".")[0] not in LEFT_OUT:
                code = compile(path.read_bytes(), path, "exec", dont_inherit=True)
                self._modules[name] = (str(path), zlib.compress(marshal.dumps(code)))

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in self._modules or name.partition(".")[0] in self.shadowed:
            return None
        origin, _ = self._modules[name]
        is_package = origin.endswith("/__init__.py")
        spec = ModuleSpec(name, self, origin=origin, is_package=is_package)  # type: ignore[arg-type]
        spec.has_location = True
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        code: CodeType = marshal.loads(zlib.decompress(self._modules[module.__name__][1]))
        exec(code, vars(module))


def load() -> Library:
    """Call it at build time, while the files are still there."""
    library = Library(Path(sys.prefix))
    for name in PRELOADED:
        import_module(name)
    for name, path in _modules_in(KIT_PARENT):
        if name.partition(".")[0] == "arena":
            kit[str(path.relative_to(KIT_PARENT))] = path.read_bytes()
            lines = path.read_text().splitlines(keepends=True)
            # With no modification time, linecache never looks for the file again.
            linecache.cache[str(path)] = (0, None, lines, str(path))
            if not name.startswith(("arena.env", "arena.wasm")):
                import_module(name)
    sys.meta_path.insert(sys.meta_path.index(PathFinder), library)
    sys.path[:] = ["/"]
    sys.path_importer_cache.clear()
    os.environ.clear()
    return library


def _modules_in(folder: Path) -> list[tuple[str, Path]]:
    def name(path: Path) -> str:
        return ".".join(path.relative_to(folder).with_suffix("").parts).removesuffix(".__init__")

    return [(name(path), path) for path in sorted(folder.rglob("*.py"))]
