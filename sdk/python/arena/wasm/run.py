"""Runs compiled code as Python runs the file on its command line."""

import os
import sys
import traceback
from collections.abc import Callable
from types import CodeType, ModuleType
from typing import NoReturn

Advice = Callable[[BaseException], str | None]


def run_main(code: CodeType, folders: list[str], advice: Advice = lambda error: None) -> NoReturn:
    """A traceback leaves out `folders`, which mean nothing to the bot's author."""
    status = _status_of(code, folders, advice)
    for stream in (sys.stdout, sys.stderr):
        if not stream.closed:
            stream.flush()
    os._exit(status)


def _status_of(code: CodeType, folders: list[str], advice: Advice) -> int:
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__file__ = code.co_filename
    sys.argv = [os.path.basename(code.co_filename)]
    try:
        exec(code, vars(main))
    except SystemExit as request:
        if request.code is None or isinstance(request.code, int):
            return request.code or 0
        print(request.code, file=sys.stderr)
        return 1
    except BaseException as error:
        if note := advice(error):
            error.add_note(note)
        frames = error.__traceback__ and error.__traceback__.tb_next
        report = "".join(traceback.format_exception(type(error), error, frames))
        for folder in folders:
            report = report.replace(f'File "{folder}', 'File "')
        sys.stderr.write(report)
        return 1
    return 0
