"""The requests that the page makes. Each is JSON, and none names a path."""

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

from xword_cp.editor import answers, filling, starting
from xword_cp.editor.answers import Reply, Send
from xword_cp.editor.document import MAX_SIDE, Document
from xword_cp.editor.exporting import exported
from xword_cp.editor.notices import listening
from xword_cp.editor.questions import Questions, failure
from xword_cp.editor.workspace import Workspace
from xword_cp.errors import OutputError, XwordError

MAX_REQUEST_BYTES = 4 * 2**20

T = TypeVar("T")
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
    """Only the page that was opened last has its *turn*, so two cannot undo each other's work."""

    def __init__(self, workspace: Workspace, questions: Questions) -> None:
        self._workspace, self._questions = workspace, questions
        self._turn, self._lock = 0, threading.Lock()

    def all(self) -> list[BaseRoute]:
        mimetypes.add_type("text/javascript", ".js")  # Some Windows registries say text/plain.
        endpoints = {
            "open": self._open,
            "draft": self._plain(Document, self._draft),
            "save": self._plain(SaveRequest, self._save),
            "download": self._plain(DownloadRequest, self._download),
            "ping": self._plain(dict, lambda _: None),
            "stop": self._plain(dict, lambda _: self._questions.stop()),
            "advise": self._streamed(answers.AdviceRequest, answers.advise),
            "fill": self._streamed(filling.FillRequest, filling.fill),
            "begin": self._plain(
                starting.StartRequest, functools.partial(starting.begin, self._workspace)
            ),
            "design": self._streamed(starting.StartRequest, starting.design),
            "crisscross": self._streamed(starting.StartRequest, starting.crisscross),
        }
        page = StaticFiles(directory=Path(__file__).with_name("page"), html=True)
        posts = (Route(f"/{name}", each, methods=["POST"]) for name, each in endpoints.items())
        return [*posts, Mount("", page)]

    async def _open(self, request: Request) -> Response:
        def opened() -> Reply:
            with self._lock:
                self._turn += 1
                workspace, scores = self._workspace, self._workspace.words.scores.values()
                notices, workspace.notices = workspace.notices, []
                return self._state("; ".join(notices)) | {
                    "turn": self._turn,
                    "document": workspace.document,
                    "list": {"words": len(scores), "scored": len(set(scores)) > 1},
                    "limits": {"side": MAX_SIDE, "bytes": MAX_REQUEST_BYTES},
                }

        return _json(await run_in_threadpool(opened))

    def _draft(self, document: Document) -> Reply:
        try:
            state = self._state(self._workspace.update_draft(document))
        except OutputError as error:
            state = self._state() | {"alarm": str(error)}
        return state | {"findings": answers.findings(self._workspace, document)}

    def _save(self, asked: SaveRequest) -> Reply:
        outcome = self._workspace.save(asked.document, asked.agreed)
        return self._state() | outcome

    def _download(self, asked: DownloadRequest) -> Reply:
        options, notices = msgspec.structs.asdict(asked), list[str]()
        grid = self._workspace.grid(options.pop("document"))
        with listening(notices.append):
            content = exported(grid, words=self._workspace.words, **options)
        name = self._workspace.target.with_suffix(f".{asked.ending}").name
        # What follows a semicolon is advice for the command line.
        return {"name": name, "content": content, "notices": [x.split(";")[0] for x in notices]}

    def _state(self, notice: str | None = None) -> Reply:
        workspace = self._workspace
        names = {"file": workspace.target.name, "draft": workspace.draft.name}
        return names | {"saved": workspace.is_saved, "notice": notice}

    def _plain(self, kind: type[T], answer: Callable[[T], object]) -> Endpoint:
        def in_turn(asked: T) -> object:
            with self._lock:
                return answer(asked)

        async def respond(request: Request, asked: T) -> Response:
            return _json(await run_in_threadpool(in_turn, asked))

        return self._endpoint(kind, respond)

    def _streamed(
        self, kind: type[T], answer: Callable[[Workspace, T, Send, threading.Event], None]
    ) -> Endpoint:
        async def respond(request: Request, asked: T) -> Response:
            number = msgspec.json.decode(request.headers.get("x-number", "0"), type=int)
            question = functools.partial(answer, self._workspace, asked)
            lines = self._questions.answers((self._turn, number), question)
            return StreamingResponse(lines, media_type="application/x-ndjson")

        return self._endpoint(kind, respond)

    def _endpoint(
        self, kind: type[T], respond: Callable[[Request, T], Awaitable[Response]]
    ) -> Endpoint:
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
