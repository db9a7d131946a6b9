"""The requests that the page makes, each in JSON.

Each page that is opened gets a *turn*, a number that it sends with every request. Only the latest
turn is answered, so that two tabs cannot undo each other's work.
"""

import functools
import itertools
import mimetypes
import secrets
import threading
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any, Literal, TypeVar

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, HTMLResponse, Response, StreamingResponse
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from xword_cp import XwordError
from xword_cp.editor import answers, filling, repairing, starting
from xword_cp.editor.compiling import Compilation
from xword_cp.editor.document import MAX_SIDE, Document
from xword_cp.editor.downloading import DownloadRequest, download
from xword_cp.editor.keeper import Keeper
from xword_cp.editor.opening import read_target
from xword_cp.editor.questions import Questions
from xword_cp.editor.replies import Reply, Send, failure, joined
from xword_cp.editor.saving import save
from xword_cp.editor.workspace import Workspace

# This is ample for the largest grid with all its clues, or for an upload of one.
MAX_REQUEST_BYTES = 4 * 2**20
PAGES = Path(__file__).parents[1] / "pages"
_FOLDERS = ("editor", "shared")
# A page to solve has its script within it, and a policy of its own that allows nothing else.
_TRIAL_HEADERS = {"Content-Security-Policy": "frame-ancestors 'none'"}

Asked = TypeVar("Asked")
Endpoint = Callable[[Request], Awaitable[Response]]


class DraftRequest(msgspec.Struct):
    document: Document
    revision: int = 0


class SaveRequest(DraftRequest):
    agreed: list[Literal["ipuz", "anyway", "replace"]] = []
    name: str | None = None  # For Save as.


class ScoreRequest(msgspec.Struct):
    word: str
    score: float
    clue: str = ""


class Routes:
    def __init__(self, keeper: Keeper, questions: Questions, compilation: Compilation) -> None:
        self._keeper = keeper
        self._workspace = keeper.workspace
        self._questions = questions
        self._compilation = compilation
        self._turn = 0
        self._edited_in = 0  # The last turn that has changed the document.
        # What a browser has stored is of use only to the run whose origins it refers to.
        self._run = secrets.token_hex(8)
        self._accounts = itertools.count(1)
        self._trial = b""  # The latest page to try solving.
        self._lock = threading.Lock()  # Requests that may write a file go one at a time.

    def all(self) -> list[BaseRoute]:
        mimetypes.add_type("text/javascript", ".js")  # Some Windows registries say text/plain.
        endpoints = {
            "open": self._open,
            "draft": self._one_reply(DraftRequest, self._draft),
            "save": self._one_reply(SaveRequest, self._save),
            "load": self._one_reply(dict, self._load),
            "ping": self._one_reply(dict, self._ping),
            "score": self._one_reply(ScoreRequest, self._score),
            "download": self._one_reply(DownloadRequest, self._download),
            "try": self._one_reply(DownloadRequest, self._try),
            "begin": self._one_reply(starting.StartRequest, self._begin),
            "preview": self._one_reply(starting.StartRequest, self._preview),
            "stop": self._one_reply(dict, lambda _: self._questions.stop()),
            "advise": self._question(answers.AdviceRequest, answers.advise),
            "fill": self._question(filling.FillRequest, filling.fill),
            "repair": self._question(repairing.RepairRequest, repairing.repair),
            "design": self._question(starting.StartRequest, starting.design),
            "crisscross": self._question(starting.StartRequest, starting.crisscross),
        }
        posts = (Route(f"/{name}", each, methods=["POST"]) for name, each in endpoints.items())
        # The addresses mirror the folders, so that a module's imports hold on the disk too.
        folders = [Mount(f"/{name}", StaticFiles(directory=PAGES / name)) for name in _FOLDERS]
        index = Route("/", lambda _: FileResponse(PAGES / "editor/index.html"))
        trial = Route("/trial", lambda _: HTMLResponse(self._trial, headers=_TRIAL_HEADERS))
        return [*posts, index, trial, *folders]

    async def _open(self, request: Request) -> Response:
        return _json(await run_in_threadpool(self._next_turn))

    def _next_turn(self) -> Reply:
        keeper = self._keeper
        with self._lock:
            self._turn += 1
            return {
                "run": self._run,
                "turn": self._turn,
                "document": keeper.document,
                "account": keeper.account(),
                "edited_in": self._edited_in,
                "notice": joined(keeper.take_notices()),
                "list": answers.about_the_list(self._workspace),
                "limits": {"side": MAX_SIDE, "bytes": MAX_REQUEST_BYTES},
            }

    def _draft(self, asked: DraftRequest) -> Reply:
        findings = answers.findings(self._workspace, asked.document)
        self._receive(asked)
        return {"findings": findings, **self._account()}

    def _save(self, asked: SaveRequest) -> Reply:
        self._receive(asked)  # The draft has it, even if the user now cancels.
        with self._lock:
            outcome = save(self._keeper, asked.document, asked.agreed, asked.name)
        return outcome | self._account(outcome.get("notice", ""))

    def _load(self, _: object) -> Reply:
        with self._lock:
            document, notices = read_target(self._keeper)
        return {"document": document, **self._account(joined(notices))}

    def _ping(self, _: object) -> Reply:
        return {"compile_seconds": self._compilation.expected_seconds, **self._account()}

    def _receive(self, asked: DraftRequest) -> None:
        with self._lock:
            before = self._keeper.document
            self._keeper.receive(asked.document, asked.revision)
            if self._keeper.document != before:
                self._edited_in = self._turn

    def _account(self, notice: str = "") -> Reply:
        """Replies can overtake each other, so each account says when it was `taken`."""
        with self._lock:
            account = self._keeper.account()
            notice = " ".join([notice, *self._keeper.take_notices()]).strip()
            return {"account": account, "taken": next(self._accounts), "notice": notice}

    def _score(self, asked: ScoreRequest) -> Reply:
        with self._lock:
            self._workspace.set_score(asked.word, asked.score, asked.clue)
        return {"list": answers.about_the_list(self._workspace)}

    def _download(self, asked: DownloadRequest) -> Reply:
        return download(self._keeper, asked)

    def _try(self, asked: DownloadRequest) -> Reply:
        made = download(self._keeper, asked)
        self._trial = made["content"]
        return {"notices": made["notices"]}

    def _begin(self, asked: starting.StartRequest) -> Reply:
        with self._lock:
            return starting.begin(self._workspace, asked)

    def _preview(self, asked: starting.StartRequest) -> Reply:
        return starting.preview(self._workspace, asked)

    def _one_reply(self, kind: type[Asked], answer: Callable[[Asked], object]) -> Endpoint:
        """Make the endpoint of a request that takes no search, and so need not wait for one."""

        async def respond(request: Request, asked: Asked) -> Response:
            return _json(await run_in_threadpool(answer, asked))

        return self._endpoint(kind, respond)

    def _question(
        self, kind: type[Asked], answer: Callable[[Workspace, Asked, Send, threading.Event], None]
    ) -> Endpoint:
        """Make the endpoint of a request that takes a search, whose replies are streamed."""

        async def respond(request: Request, asked: Asked) -> Response:
            number = msgspec.json.decode(request.headers.get("x-number", "0"), type=int)
            question = functools.partial(answer, self._workspace, asked)
            lines = self._questions.replies((self._turn, number), question)
            return StreamingResponse(lines, media_type="application/x-ndjson")

        return self._endpoint(kind, respond)

    def _endpoint(
        self, kind: type[Asked], respond: Callable[[Request, Asked], Awaitable[Response]]
    ) -> Endpoint:
        """Check a request's turn and decode its body as a `kind`, before `respond` gets it."""

        async def endpoint(request: Request) -> Response:
            try:
                body = await request.body()
            except ClientDisconnect:  # The page gives a question up at the next keystroke.
                return Response(status_code=400)
            if request.headers.get("x-turn") != str(self._turn):
                return _json({"error": "the puzzle is now open in another tab"}, 409)
            try:
                return await respond(request, msgspec.json.decode(body, type=kind))
            except (XwordError, msgspec.DecodeError) as error:
                return _json(failure(error), 400)

        return endpoint


def _json(content: Any, status: int = 200) -> Response:
    return Response(msgspec.json.encode(content), status, media_type="application/json")
