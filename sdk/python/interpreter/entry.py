"""Compiles or runs the script that the sandbox shows as the folder `/`.

componentize-py imports this module at build time and saves the interpreter's memory.
The sandbox restores that memory for each game, and calls `Run.run`.
"""

import gc
import os
import sys
from importlib.machinery import SourceFileLoader

from arena.wasm.output import write_whole
from arena.wasm.run import run_main
from arena.wasm.thaw import thaw, watch

from . import library
from .compiler import compile_all

NATIVE_PACKAGES = {"jax", "numba", "numpy", "pandas", "scipy", "sklearn", "tensorflow", "torch"}

write_whole()
watch()
LIBRARY = library.load()
sys.dont_write_bytecode = True

# Otherwise a full collection walks the whole snapshot, at the price of a missed tick.
gc.collect()
gc.freeze()


class Run:
    """The export `wasi:cli/run`. Its one argument is `--compile`, or the file to run."""

    def run(self) -> None:
        thaw()
        # These names are the script's to use.
        for name in ("", ".compiler", ".entry", ".library"):
            del sys.modules["interpreter" + name]
        if sys.argv[1] == "--compile":
            compile_all()
            # Waiting for input tells the host that nothing more will come.
            sys.stdin.read()
            return
        _put_own_modules_first()
        path = "/" + sys.argv[1]
        code = SourceFileLoader("__main__", path).get_code("__main__")
        assert code is not None
        run_main(code, [f"{library.KIT_PARENT}/", "/"], _advice)


def _put_own_modules_first() -> None:
    """Unloads whatever the script has a module of its own for, such as a changed kit."""
    for name in os.listdir("/"):
        # The compiler has been through every package but an unchanged kit.
        is_package = all(os.path.exists(f"/{name}/{it}") for it in ("__init__.py", "__pycache__"))
        if name.endswith(".py") or is_package:
            LIBRARY.shadowed.add(name.removesuffix(".py"))
    LIBRARY.shadowed.difference_update(sys.builtin_module_names)
    if not LIBRARY.shadowed.isdisjoint(sys.modules):
        for name in [it for it in sys.modules if it.partition(".")[0] in LIBRARY.shadowed]:
            del sys.modules[name]


def _advice(error: BaseException) -> str | None:
    name = error.name if isinstance(error, ModuleNotFoundError) else None
    if name is None or "." in name:
        return None
    if name in NATIVE_PACKAGES:
        return f"{name} is made of native code, and the sandbox runs only pure Python."
    if name in sys.stdlib_module_names:
        return f"{name} needs something of an operating system that the sandbox does not have."
    return (
        "A script has only the standard library, `arena` and its own files. "
        "If it has several files, give arena their folder."
    )
