"""The editor's server, on loopback alone."""

import asyncio
import contextlib
import functools
import secrets
import socket
import threading
from collections.abc import Iterator

import uvicorn
from starlette.applications import Starlette
from starlette.routing import Mount

import xword_cp
from xword_cp.editor.compiling import Compilation
from xword_cp.editor.guard import Guard
from xword_cp.editor.keeper import Keeper
from xword_cp.editor.questions import Questions
from xword_cp.editor.routes import MAX_REQUEST_BYTES, Routes
from xword_cp.editor.workspace import Workspace

HOST = "127.0.0.1"
# At the end, a request that is under way gets this long to finish.
SHUTDOWN_SECONDS = 2
# The preparation covers the lengths of a daily puzzle's entries.
USUAL_LENGTHS = range(3, 16)
# The first question waits for the preparation, which must therefore not get lost in a search.
PREPARATION_SECONDS = 5


def listen(port: int = 0) -> socket.socket:
    """Take a port, or a free one for 0. Raises `OSError` if it cannot be had."""
    listener = socket.create_server((HOST, port))
    # Without this, each reply after a stream's first would wait 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


@contextlib.contextmanager
def serving(keeper: Keeper, listener: socket.socket) -> Iterator[str]:
    """Serve the page from a thread, so that signals stay the caller's, and yield its address."""
    port = listener.getsockname()[1]
    token = secrets.token_urlsafe(18)
    compilation = Compilation()
    compilation.follow()  # Before the preparation, which may start one.
    questions = Questions(functools.partial(_prepare, keeper.workspace))
    routes = [Mount(f"/{token}", routes=Routes(keeper, questions, compilation).all())]
    app = Guard(Starlette(routes=routes, max_body_size=MAX_REQUEST_BYTES), port, token)
    config = uvicorn.Config(
        app,
        ws="none",
        lifespan="off",
        proxy_headers=False,
        log_config=None,
        access_log=False,
        timeout_graceful_shutdown=SHUTDOWN_SECONDS,
    )
    server = uvicorn.Server(config)
    thread = threading.Thread(target=_run, args=(server, listener), name="xword-cp", daemon=True)
    thread.start()
    try:
        yield f"http://{HOST}:{port}/{token}/"
    finally:
        server.should_exit = True
        questions.close()
        thread.join()
        listener.close()
        compilation.close()


def _run(server: uvicorn.Server, listener: socket.socket) -> None:
    """Serve on a selector loop, on every system.

    On Windows `server.run` would take a proactor loop, which prints a traceback when a client has
    reset its connection. The page does that whenever a keystroke makes it give a question up.
    """
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(server.serve([listener]))


def _prepare(workspace: Workspace, cancel: threading.Event) -> None:
    """Ask about a slot of each usual length, so that the solver is ready by the first keystroke."""
    width = max(USUAL_LENGTHS)
    rows = []
    for length in USUAL_LENGTHS:
        rows += [("0" * length).ljust(width, "*"), "*" * width]
    xword_cp.advise(
        workspace.words,
        xword_cp.parse_grid("\n".join(rows)),
        time_limit=PREPARATION_SECONDS,
        **workspace.search_options(workspace.settings, cancel),
    )
