"""Who gets in. Any site in the browser and any user of the machine can reach a loopback port.

So a request must name our own host, come from our own page, and have the run's secret *token*.
"""

import secrets

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# A response has these unless it has its own. The page runs only its own files, and its address is
# passed to no one.
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Guard:
    """The token is the first part of every path, since a cookie would go to other ports too."""

    def __init__(self, app: ASGIApp, port: int, token: str) -> None:
        self._app = app
        self._token = token.encode()
        # A browser leaves the usual port out of the Host header.
        self._hosts = [f"{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = self._refusal(scope)
        app = PlainTextResponse(refusal, 403) if refusal else self._app
        await app(scope, receive, with_headers)

    def _refusal(self, scope: Scope) -> str | None:
        headers = Headers(scope=scope)
        host = headers.get("host")
        own_origin = f"http://{host}"
        if host not in self._hosts or headers.get("origin", own_origin) != own_origin:
            return "The editor answers its own page only."
        first_part = scope["raw_path"][1:].partition(b"/")[0]
        if not secrets.compare_digest(first_part, self._token):
            return "Open the whole address that `xword-cp editor` printed. Each run has another."
        return None
