"""The `arena env` process, which plays the games. This module needs no other library."""

import json
import os
import shutil
import signal
import subprocess
import sys
import weakref
from collections.abc import Iterator, Mapping
from contextlib import suppress
from importlib import metadata
from typing import Any

from ..session import Json

#: A game or a bot, as the command line takes it.
Place = str | os.PathLike[str]


_decode = json.JSONDecoder().raw_decode


class ArenaError(RuntimeError):
    """arena refused a game, a setting or a bot, or the game broke down."""


class Host:
    """Starts `arena env` for one game, and sends it requests.

    `rules` and `limits` are those tables of a tournament file. `config` names such a file, and
    `server` a contest, to take the game from. `log` shows the logs of the bots and the game.

    The process ends when the host is closed or dropped, or when a request is interrupted.
    The next request starts another. A copy or a fork of the host has a process of its own.
    """

    def __init__(
        self,
        game: Place | None = None,
        *,
        rules: Mapping[str, Any] | None = None,
        limits: Mapping[str, int] | None = None,
        config: Place | None = None,
        server: str | None = None,
        log: bool = False,
    ) -> None:
        flags = {"game": game, "config": config, "server": server}
        self._command = [_program(), "env", *["--log"] * log]
        self._command += [f"--{key}={os.fspath(it)}" for key, it in flags.items() if it is not None]
        self._command += [f"--set={it}" for it in _settings("rules", rules or {})]
        self._command += [f"--set={it}" for it in _settings("limits", limits or {})]
        self._folder = os.getcwd()
        self._process: _Process | None = None
        #: The first line of `arena env`, with the game's name, seats and settings.
        self.greeting = self._exchange(b"")

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_process": None}

    @property
    def token(self) -> object | None:
        """Stands for the process that is running, if any, and so for the episodes that it holds."""
        process = self._process
        return process.token if process is not None and process.owner == os.getpid() else None

    def ask(self, request: str) -> Json:
        """Sends one line of JSON, and gives the reply."""
        if self.token is None:
            self._exchange(b"")
        return self._exchange(request.encode() + b"\n")

    def close(self) -> None:
        if self._process is not None:
            self._process.stop()
        self._process = None

    def _exchange(self, line: bytes) -> Json:
        """With no line, it starts the process and reads the greeting."""
        try:
            if self._process is None or not line:
                self._process = _Process(self._command, self._folder)
            reply: Json = _decode(self._process.exchange(line).decode())[0]
        except BaseException:
            # A reply that is still to come would be taken for that of the next request.
            self.close()
            raise
        if "error" in reply:
            if not line:
                self.close()
            raise ArenaError(reply["error"])
        return reply


class _Process:
    def __init__(self, command: list[str], folder: str) -> None:
        # In a session of its own, it survives a Ctrl-C that a notebook or a trainer catches.
        child = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=folder,
            start_new_session=True,
        )
        assert child.stdin and child.stdout
        self._child, self._requests, self._replies = child, child.stdin, child.stdout
        #: A fork of this process must neither speak to the child nor stop it.
        self.owner = os.getpid()
        self.token = object()
        self.stop = weakref.finalize(self, _stop, child, self.owner)

    def exchange(self, line: bytes) -> bytes:
        with suppress(BrokenPipeError):
            self._requests.write(line)
            self._requests.flush()
        reply = self._replies.readline()
        if not reply.endswith(b"\n"):
            raise ArenaError(f"`arena env` has ended, with the status {self._child.wait()}")
        return reply


def _stop(child: "subprocess.Popen[bytes]", owner: int) -> None:
    if owner != os.getpid():
        return
    if child.poll() is None:
        if sys.platform == "win32":
            child.terminate()
        else:
            # The group also has the compiler, if one is at work.
            os.killpg(child.pid, signal.SIGTERM)
    with suppress(BrokenPipeError), child:
        pass


def _program() -> str:
    """The one that `ARENA` names, or else the wheel's, or else the one on the path."""
    candidates = [os.environ.get("ARENA")]
    if not candidates[0]:
        with suppress(metadata.PackageNotFoundError):
            files = metadata.files("arena") or []
            candidates += [str(it.locate()) for it in files if it.name in ("arena", "arena.exe")]
        candidates.append("arena")
    for candidate in filter(None, candidates):
        if found := shutil.which(candidate):
            return os.path.abspath(found)
    raise ArenaError("the arena command is not on the path; install it, or set ARENA to its file")


def _settings(path: str, value: Any) -> Iterator[str]:
    """Each as `--set` takes it."""
    if isinstance(value, Mapping):
        for key, inner in value.items():
            yield from _settings(f"{path}.{key}", inner)
    else:
        yield f"{path}={_toml(value)}"


def _toml(value: Any) -> str:
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_toml(key)} = {_toml(it)}" for key, it in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_toml, value)) + "]"
    if value is None:
        raise ArenaError("a setting cannot be None; leave it out to keep its default")
    return json.dumps(value, ensure_ascii=False, default=os.fspath)
