"""Where the process starts and ends. It imports next to nothing until it can catch Ctrl-C."""

import contextlib
import gc
import io
import os
import sys
import threading

from xword_cp.cli import signals

_DASK_LOGGERS = ("distributed", "distributed.client")


def main(arguments: list[str] | None = None, program: str = "xword-cp") -> None:
    signals.install()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    # No command multiplies matrices, and starting NumPy's threads for that takes time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # What goes wrong on a cluster is reported once, as an error, and not again in Dask's log.
    os.environ.setdefault("DASK_LOGGING", repr(dict.fromkeys(_DASK_LOGGERS, "critical")))
    # Imports make a great many objects and no garbage; looking for it costs a tenth of a second.
    gc.set_threshold(100_000)
    if sys.platform != "win32":
        # OR-Tools has a great many functions. This links only those that are called.
        sys.setdlopenflags(os.RTLD_LAZY)
    _end(run(sys.argv[1:] if arguments is None else arguments, program))


def ex14q1() -> None:
    main(program="ex14q1")


def run(arguments: list[str], program: str = "xword-cp") -> int:
    """Run one command, and return its exit code."""
    from xword_cp.cli import exits

    try:
        from xword_cp.cli.plain import plain_call

        if call := plain_call(program, arguments):
            frame, values = call
            return int(frame.run(values))

        from xword_cp.cli import app

        app.program(program, arguments)(arguments, prog_name=program)
    except SystemExit as stop:
        return int(stop.code or 0)
    except Exception as error:
        return exits.report(error)
    return exits.Exit.OK


def _end(code: int) -> None:
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:  # Python would try again at exit, and change the exit code.
            with contextlib.suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    ours = [thread for thread in threading.enumerate() if thread.name.startswith("xword-cp")]
    for thread in ours:
        thread.join(0.05)
        # A thread that is still inside CP-SAT, LLVM or a read would make Python wait for it.
        if thread.is_alive():
            os._exit(code)
    gc.freeze()  # This spares Python taking every library apart before it ends.
    sys.exit(code)
