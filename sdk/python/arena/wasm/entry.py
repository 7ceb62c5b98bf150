"""Runs `bot.py` as `python3 bot.py` would, or in a game's folder `game.py`.

componentize-py imports this module at build time and saves the interpreter's memory.
The sandbox restores that memory and calls `Run.run`.
"""

import gc
from pathlib import Path

from .output import write_whole
from .run import run_main
from .snapshot import prepare
from .thaw import thaw, watch

FOLDER = Path(__file__).parents[2]
write_whole()
watch()
CODE = prepare(FOLDER / ("bot.py" if (FOLDER / "bot.py").is_file() else "game.py"))

# Otherwise a full collection walks the whole snapshot, at the price of a missed tick.
gc.collect()
gc.freeze()


class Run:
    """The export `wasi:cli/run`."""

    def run(self) -> None:
        thaw()
        run_main(CODE, [f"{FOLDER}/"])
