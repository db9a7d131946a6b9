"""The requests that the page makes. Each is JSON, and none names a path.

Each page that is opened gets a *turn*, a number that it sends with every request. Only the latest
turn is answered, so that two tabs cannot undo each other's work.
"""

import functools
import mimetypes
import threading
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any, Literal, TypeVar

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from xword_cp import XwordError
from xword_cp.editor import answers, filling, starting
from xword_cp.editor.compiling import Compilation
from xword_cp.editor.document import MAX_SIDE, Document
from xword_cp.editor.exporting import exported
from xword_cp.editor.notices import collected_notices
from xword_cp.editor.questions import Questions
from xword_cp.editor.replies import Reply, Send, failure, joined, worded
from xword_cp.editor.workspace import Workspace

# This is ample for the largest grid with all its clues, or for an upload of one.
MAX_REQUEST_BYTES = 4 * 2**20

Asked = TypeVar("Asked")
Endpoint = Callable[[Request], Awaitable[Response]]


class SaveRequest(msgspec.Struct):
    document: Document
    agreed: list[Literal["ipuz", "anyway", "replace"]] = []


class DownloadRequest(msgspec.Struct):
    document: Document
    ending: Literal["puz", "ipuz", "pdf"]
    sheet: Literal["submission"] | None = None
    paper: Literal["a4", "letter"] = "a4"
    enumerations: bool = False
    word_bank: bool = False


class Routes:
    def __init__(
        self, workspace: Workspace, questions: Questions, compilation: Compilation
    ) -> None:
        self._workspace = workspace
        self._questions = questions
        self._compilation = compilation
        self._turn = 0
        self._lock = threading.Lock()  # Requests that may write a file go one at a time.

    def all(self) -> list[BaseRoute]:
        mimetypes.add_type("text/javascript", ".js")  # Some Windows registries say text/plain.
        endpoints = {
            "open": self._open,
            "draft": self._one_reply(Document, self._draft),
            "save": self._one_reply(SaveRequest, self._save),
            "download": self._one_reply(DownloadRequest, self._download),
            "begin": self._one_reply(starting.StartRequest, self._begin),
            "ping": self._one_reply(dict, self._ping),
            "stop": self._one_reply(dict, lambda _: self._questions.stop()),
            "advise": self._question(answers.AdviceRequest, answers.advise),
            "fill": self._question(filling.FillRequest, filling.fill),
            "design": self._question(starting.StartRequest, starting.design),
            "crisscross": self._question(starting.StartRequest, starting.crisscross),
        }
        page = StaticFiles(directory=Path(__file__).with_name("page"), html=True)
        posts = (Route(f"/{name}", each, methods=["POST"]) for name, each in endpoints.items())
        return [*posts, Mount("", page)]

    async def _open(self, request: Request) -> Response:
        return _json(await run_in_threadpool(self._next_turn))

    def _next_turn(self) -> Reply:
        workspace = self._workspace
        scores = workspace.words.values()
        with self._lock:
            self._turn += 1
            notice = joined(workspace.notices)
            workspace.notices = []
            return self._file_state(notice) | {
                "turn": self._turn,
                "document": workspace.document,
                "list": {"words": len(scores), "scored": len(set(scores)) > 1},
                "limits": {"side": MAX_SIDE, "bytes": MAX_REQUEST_BYTES},
            }

    def _draft(self, document: Document) -> Reply:
        # A malformed document is refused here, so an error after this is one of writing.
        findings = answers.findings(self._workspace, document)
        try:
            state = self._file_state(self._workspace.update_draft(document))
        except XwordError as error:
            state = self._file_state() | {"alarm": worded(error.message)}
        return state | {"findings": findings}

    def _save(self, asked: SaveRequest) -> Reply:
        outcome = self._workspace.save(asked.document, asked.agreed)
        return self._file_state() | outcome

    def _download(self, asked: DownloadRequest) -> Reply:
        with collected_notices() as notices:
            content = exported(
                self._workspace.grid(asked.document),
                asked.ending,
                words=self._workspace.words,
                sheet=asked.sheet,
                paper=asked.paper,
                enumerations=asked.enumerations,
                word_bank=asked.word_bank,
            )
        name = self._workspace.target.with_suffix(f".{asked.ending}").name
        return {"name": name, "content": content, "notices": list(map(worded, notices))}

    def _begin(self, asked: starting.StartRequest) -> Reply:
        return starting.begin(self._workspace, asked)

    def _file_state(self, notice: str | None = None) -> Reply:
        return {
            "file": self._workspace.target.name,
            "draft": self._workspace.draft.name,
            "saved": self._workspace.is_saved,
            "notice": notice,
        }

    def _ping(self, _: object) -> dict[str, int]:
        return {"compile_seconds": self._compilation.expected_seconds}

    def _one_reply(self, kind: type[Asked], answer: Callable[[Asked], object]) -> Endpoint:
        """Make the endpoint of a request that takes no search, and so need not wait for one."""

        def answer_alone(asked: Asked) -> object:
            with self._lock:
                return answer(asked)

        async def respond(request: Request, asked: Asked) -> Response:
            return _json(await run_in_threadpool(answer_alone, asked))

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
