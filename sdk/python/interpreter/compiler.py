"""Compiles a script's modules once, so that no game pays for that. It runs none of their code."""

import base64
import codecs
import json
import marshal
import sys
import traceback
import warnings
from importlib.util import MAGIC_NUMBER, cache_from_source
from pathlib import Path

from .library import kit

# What begins a `.pyc` file that is never compared with its source.
HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def compile_all() -> None:
    """Prints a line of JSON for each `.pyc` file, or for the first mistake."""
    warnings.simplefilter("ignore")
    paths = sorted(path for path in Path().rglob("*.py") if path.is_file())
    sources = {str(path): path.read_bytes() for path in paths}
    own_kit = {name: source for name, source in sources.items() if name.startswith("arena/")}
    # A copy of the kit that nobody has changed is already loaded.
    skipped = kit if own_kit == kit else {}
    for name, source in sources.items():
        if name in skipped:
            continue
        # So that the host can name the file if the compiler runs out of stack or fuel.
        print(name, file=sys.stderr)
        try:
            code = compile(source, "/" + name, "exec", dont_inherit=True)
        except (SyntaxError, RecursionError, MemoryError) as error:
            print(json.dumps({"path": name, "mistake": _describe(error, source)}))
            return
        contents = base64.b64encode(HEADER + marshal.dumps(code)).decode()
        print(json.dumps({"path": cache_from_source(name), "contents": contents}))


def _describe(error: Exception, source: bytes) -> dict[str, object]:
    if source.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return {"line": 1, "text": "Python cannot read UTF-16; save the file as UTF-8"}
    if not isinstance(error, SyntaxError):
        return {"line": 1, "text": "the file is too large or too deeply nested to compile"}
    lines = "".join(traceback.format_exception_only(error)).splitlines()
    quoted = [line for line in lines if line.startswith("    ")]
    headline = f"{type(error).__name__}: {error.msg}"
    return {"line": max(error.lineno or 1, 1), "text": "\n".join([headline, *quoted])}
