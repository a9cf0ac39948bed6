"""What a request must pass before a byte of its body is read, and what every reply carries."""

import re
from asyncio import CancelledError
from typing import Final
from urllib.parse import unquote

from attrs import frozen
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cli.web.errors import refusal
from cli.web.settings import API, Access, Settings
from cli.web.wire import MAX_JSON, SLASH
from cli.web.workers import CLIENT

OPENAPI: Final = f"{API}/openapi.json"

_ORIGIN = re.compile(rb"^https?://[^/]*/+")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'"
)
_HEADERS = dict(
    Headers(
        {
            "Content-Security-Policy": _POLICY,
            "X-Content-Type-Options": "nosniff",
            "X-Frame-Options": "DENY",
            "Referrer-Policy": "no-referrer",
            "Cross-Origin-Opener-Policy": "same-origin",
            "Cross-Origin-Resource-Policy": "same-origin",
            "Cache-Control": "no-store",
        }
    ).raw
)


@frozen
class Gate:
    """Wraps the whole app, so that no route can forget it. It leaves `access` in the scope."""

    app: ASGIApp
    settings: Settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        app, scope, has_begun = self.app, _as_routed(scope), False

        async def send_secured(message: Message) -> None:
            nonlocal has_begun
            if message["type"] == "http.response.start":
                has_begun, headers = True, _HEADERS | dict(message["headers"])
                if b"location" in headers:  # Only the client knows by what address it came.
                    headers[b"location"] = _ORIGIN.sub(b"/", headers[b"location"])
                message["headers"] = [*headers.items()]
            await send(message)

        CLIENT.set(receive)
        if _is_guarded(scope["path"]):
            try:
                scope["access"] = self._admit(scope)
                receive = self._limited(scope, receive)
            except HTTPException as error:
                app = refusal(error.status_code, error.detail, error.headers)
        try:
            await app(scope, receive, send_secured)
        except CancelledError:  # Nothing but a shutdown cancels a request.
            if not has_begun:
                stopping = refusal(503, "the server is stopping; try again later")
                await stopping(scope, receive, send_secured)

    def _admit(self, scope: Scope) -> Access:
        scheme, _, token = Headers(scope=scope).get("authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            raise _unauthorized("this call needs the header 'Authorization: Bearer TOKEN'")
        access = self.settings.tokens.access(token.strip())
        if access is None:
            raise _unauthorized("this token is not one of the server's")
        reads = scope["method"] == "GET" or _is_audit(scope["path"])
        if access is Access.READ and not reads:
            raise HTTPException(403, "this token can only read")
        return access

    def _limited(self, scope: Scope, receive: Receive) -> Receive:
        limit, came = self.settings.max_body, 0
        if not (_is_audit(scope["path"]) or scope["path"] == f"{API}/imports"):
            limit = min(limit, MAX_JSON)

        def check(size: int) -> None:
            if size > limit:
                raise HTTPException(413, f"the body is too large: the limit is {limit:,} bytes")

        async def receive_counted() -> Message:
            nonlocal came
            message = await receive()
            check(came := came + len(message.get("body", b"")))
            return message

        check(int(Headers(scope=scope).get("content-length", 0)))
        return receive_counted


def _as_routed(scope: Scope) -> Scope:
    """A copy, since uvicorn reads its own to know that the reply to a HEAD has no body."""
    path = scope["path"]
    if path.startswith(f"{API}/hands/"):
        path = unquote(re.sub("%2[Ff]", SLASH, scope["raw_path"].decode("latin-1")))
    return {**scope, "path": path, "method": scope["method"].replace("HEAD", "GET")}


def _is_guarded(path: str) -> bool:
    return path.startswith("/api/") and path != OPENAPI


def _is_audit(path: str) -> bool:
    return f"{path}/".startswith(f"{API}/audit/")


def _unauthorized(cause: str) -> HTTPException:
    return HTTPException(401, cause, {"WWW-Authenticate": "Bearer"})
