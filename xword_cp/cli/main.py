"""Where the process starts and ends."""

import contextlib
import gc
import io
import os
import sys
from typing import NoReturn

from xword_cp.cli import exits, signals


def main(arguments: list[str] | None = None, program: str = "xword-cp") -> NoReturn:
    signals.install()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    # No command multiplies matrices, and starting NumPy's threads for that takes time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports make a great many objects and no garbage; looking for it costs a tenth of a second.
    gc.set_threshold(100_000)
    code = run(sys.argv[1:] if arguments is None else arguments, program)
    for stream in (sys.stdout, sys.stderr):
        with contextlib.suppress(OSError, AttributeError):
            stream.flush()
    # A stopped job may have left a thread inside CP-SAT or LLVM, which Python would wait for.
    os._exit(code)


def ex14q1() -> NoReturn:
    main(program="ex14q1")


def run(arguments: list[str], program: str = "xword-cp") -> int:
    """Run one command, and return its exit code."""
    try:
        from xword_cp.cli.app import APPS

        APPS[program](arguments, prog_name=program)
    except SystemExit as stop:
        return int(stop.code or 0)
    except Exception as error:
        return exits.report(error)
    return exits.Exit.OK
