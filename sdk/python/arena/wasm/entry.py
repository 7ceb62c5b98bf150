"""Runs `bot.py` as `python3 bot.py` would.

componentize-py imports this module at build time and saves the interpreter's memory.
The sandbox restores that memory and calls `Run.run`.
"""

import gc
import os
import random
import sys
import traceback
from pathlib import Path
from types import ModuleType

from .snapshot import prepare

FOLDER = Path(__file__).parents[2]
SCRIPT = FOLDER / "bot.py"
CODE = prepare(SCRIPT)

# Otherwise a full collection walks the whole snapshot, at the price of a missed tick.
gc.collect()
gc.freeze()


class Run:
    """The export `wasi:cli/run`."""

    def run(self) -> None:
        # Otherwise every game would draw the numbers that were saved in the snapshot.
        random.seed()
        status = _run_script()
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(status)


def _run_script() -> int:
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__file__ = str(SCRIPT)
    sys.argv = [SCRIPT.name]
    try:
        exec(CODE, vars(main))
    except SystemExit as request:
        if request.code is None or isinstance(request.code, int):
            return request.code or 0
        print(request.code, file=sys.stderr)
        return 1
    except BaseException as error:
        frames = error.__traceback__ and error.__traceback__.tb_next
        report = "".join(traceback.format_exception(type(error), error, frames))
        # The folder's name at build time means nothing to the bot's author.
        sys.stderr.write(report.replace(f'File "{FOLDER}/', 'File "'))
        return 1
    return 0
