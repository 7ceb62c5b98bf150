"""Makes stdout and stderr take text of any length."""

import io
import sys
from typing import Any


class _Unbuffered(io.BufferedWriter):
    def write(self, data: Any) -> int:
        length = super().write(data)
        self.flush()
        return length


def write_whole() -> None:
    """WASI takes 4 KiB at a time, and Python's own unbuffered streams would drop the rest."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        whole = io.TextIOWrapper(
            _Unbuffered(stream.detach()), "utf-8", stream.errors, write_through=True
        )
        setattr(sys, name, whole)
        setattr(sys, f"__{name}__", whole)
