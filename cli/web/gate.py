"""What a request must pass before a byte of its body is read, and what every reply carries."""

from typing import Final

from attrs import frozen
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cli.web.errors import refusal
from cli.web.settings import API, Access, Settings
from cli.web.wire import MAX_JSON

OPENAPI: Final = f"{API}/openapi.json"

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
        async def send_secured(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*(_HEADERS | dict(message["headers"])).items()]
            await send(message)

        app = self.app
        if scope["type"] == "http" and _is_guarded(scope["path"]):
            try:
                scope["access"] = self._admit(scope)
                receive = self._limited(scope, receive)
            except HTTPException as error:
                app = refusal(error.status_code, error.detail, error.headers)
        await app(scope, receive, send_secured)

    def _admit(self, scope: Scope) -> Access:
        scheme, _, token = Headers(scope=scope).get("authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            raise _unauthorized("this call needs the header 'Authorization: Bearer TOKEN'")
        access = self.settings.tokens.access(token.strip())
        if access is None:
            raise _unauthorized("this token is not one of the server's")
        reads = scope["method"] in ("GET", "HEAD") or _is_audit(scope["path"])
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


def _is_guarded(path: str) -> bool:
    return path.startswith("/api/") and path != OPENAPI


def _is_audit(path: str) -> bool:
    return f"{path}/".startswith(f"{API}/audit/")


def _unauthorized(cause: str) -> HTTPException:
    return HTTPException(401, cause, {"WWW-Authenticate": "Bearer"})
