"""The editor's server, on loopback alone."""

import contextlib
import functools
import secrets
import socket
import threading
from collections.abc import Iterator

import uvicorn
from starlette.applications import Starlette
from starlette.routing import Mount

from xword_cp import api
from xword_cp.editor.guard import Guard
from xword_cp.editor.questions import Questions
from xword_cp.editor.routes import MAX_REQUEST_BYTES, Routes
from xword_cp.editor.workspace import Workspace
from xword_cp.errors import XwordError

HOST = "127.0.0.1"


@contextlib.contextmanager
def serving(workspace: Workspace, port: int = 0) -> Iterator[str]:
    """Yield the page's address. The server has a thread, so that signals stay the caller's."""
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise XwordError(f"cannot listen on port {port}: {cause}; choose another --port") from None
    # Or each answer after a stream's first would wait 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    port, token = listener.getsockname()[1], secrets.token_urlsafe(18)
    questions = Questions(functools.partial(_prepare, workspace))
    routes = [Mount(f"/{token}", routes=Routes(workspace, questions).all())]
    app = Guard(Starlette(routes=routes, max_body_size=MAX_REQUEST_BYTES), port, token)
    config = uvicorn.Config(
        app,
        ws="none",
        lifespan="off",
        proxy_headers=False,
        log_config=None,
        access_log=False,
        timeout_graceful_shutdown=2,
    )
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run, args=([listener],), name="xword-cp", daemon=True)
    thread.start()
    try:
        yield f"http://{HOST}:{port}/{token}/"
    finally:
        server.should_exit = True
        questions.close()
        thread.join()
        listener.close()


def _prepare(workspace: Workspace, cancel: threading.Event) -> None:
    """Have the kernel and the usual lengths ready by the first keystroke."""
    rows = ("0" * length + "*" * (15 - length) + "\n" + "*" * 15 for length in range(3, 16))
    options = workspace.options(workspace.settings, cancel)
    api.advise(workspace.words, api.parse_grid("\n".join(rows)), time_limit=5, **options)
