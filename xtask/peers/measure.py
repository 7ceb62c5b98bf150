"""Prints how many calls, turns, games or steps a second another arena makes with trivial bots."""

import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from random import Random

SECONDS = 3.0
# Answers each read with the word that ends a turn.
TRIVIAL_BOT = r"""(module
  (import "wasi_snapshot_preview1" "fd_read" (func $read (param i32 i32 i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "fd_write" (func $write (param i32 i32 i32 i32) (result i32)))
  (import "env" "memory" (memory 2 512 shared))
  (data (i32.const 0) "\00\01\00\00\00\10\00\00\20\00\00\00\08\00\00\00")
  (data (i32.const 32) "ENDTURN\n")
  (func (export "_start")
    (loop $turns
      (drop (call $read (i32.const 0) (i32.const 0) (i32.const 1) (i32.const 16)))
      (if (i32.eqz (i32.load (i32.const 16))) (then return))
      (drop (call $write (i32.const 1) (i32.const 8) (i32.const 1) (i32.const 16)))
      (br $turns))))"""


def unswbc_calls() -> float:
    """Its metered runner alone, with no game."""
    import wasmtime
    from unswbc.sandbox import SandboxBot, WasmPool

    with tempfile.TemporaryDirectory() as folder:
        module = Path(folder, "bot.wasm")
        module.write_bytes(wasmtime.wat2wasm(TRIVIAL_BOT))
        bot = SandboxBot(WasmPool([str(module)]))
        bot.ask(b"TURN\n")
        calls, began = 0, time.perf_counter()
        while time.perf_counter() - began < SECONDS:
            bot.ask(b"TURN\n")
            if bot.error:
                raise RuntimeError(bot.error)
            calls += 1
        rate = calls / (time.perf_counter() - began)
        bot.stop()
        return rate


def crawl_turns() -> float:
    """Whole games, between agents that do nothing and run in its own process."""
    from kaggle_environments import make

    def idle(_observation: object, _configuration: object) -> dict[str, str]:
        return {}

    turns, began = 0, time.perf_counter()
    while time.perf_counter() - began < SECONDS:
        turns += (
            len(make("crawl", configuration={"randomSeed": turns}).run([idle, idle]))
            - 1
        )
    return turns / (time.perf_counter() - began)


def connectx_games() -> float:
    """Between its own random agents, in one environment that is reset for each game."""
    from kaggle_environments import make

    environment = make("connectx")
    games, began = 0, time.perf_counter()
    while time.perf_counter() - began < SECONDS:
        environment.run(["random", "random"])
        games += 1
    return games / (time.perf_counter() - began)


def connectx_steps() -> float:
    """Of its trainer, with a learner that plays at random against its own random agent."""
    from kaggle_environments import make

    trainer, rng = make("connectx").train([None, "random"]), Random(0)
    observation, steps, began = trainer.reset(), 0, time.perf_counter()
    while time.perf_counter() - began < SECONDS:
        columns = [it for it in range(7) if observation["board"][it] == 0]
        observation, _, is_over, _ = trainer.step(rng.choice(columns))
        observation, steps = trainer.reset() if is_over else observation, steps + 1
    return steps / (time.perf_counter() - began)


if __name__ == "__main__":
    peers: dict[str, Callable[[], float]] = {
        "unswbc": unswbc_calls,
        "crawl": crawl_turns,
        "connectx": connectx_games,
        "connectx-steps": lambda: max(connectx_steps() for _ in range(3)),
    }
    print(peers[sys.argv[1]]())
