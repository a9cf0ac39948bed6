"""Every failure is answered with JSON: a sentence in `error`, and a permanent name in `code`."""

from collections.abc import Mapping
from typing import Any, Final

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.routing import Match

from cli.web.settings import API
from cli.web.wire import Json
from ledger.errors import BadRecord, FloorcallError
from ledger.store import (
    AmbiguousHand,
    LedgerError,
    LedgerLocked,
    NoSuchHand,
    RequestReused,
    StalePosition,
)

_CODES: Final = {
    400: "bad-request",
    401: "unauthorized",
    403: "forbidden",
    404: "not-found",
    405: "method-not-allowed",
    413: "too-large",
    422: "invalid",
    500: "internal-error",
    503: "unavailable",
}
_KINDS: Final[dict[type[FloorcallError], tuple[int, str]]] = {
    NoSuchHand: (404, "no-such-hand"),
    AmbiguousHand: (409, "ambiguous-hand"),
    StalePosition: (409, "stale-position"),
    RequestReused: (409, "request-reused"),
    BadRecord: (422, "bad-record"),
    LedgerLocked: (503, "ledger-locked"),
    LedgerError: (500, "ledger-failed"),
    FloorcallError: (422, "invalid"),
}


def refusal(status: int, cause: str, headers: Mapping[str, str] | None = None) -> Json:
    return Json({"error": cause, "code": _CODES.get(status, "refused")}, status, headers)


def answer_errors(app: FastAPI) -> None:
    app.exception_handler(FloorcallError)(_of_the_library)
    app.exception_handler(HTTPException)(_of_http)
    app.exception_handler(RequestValidationError)(_invalid)
    app.exception_handler(ClientDisconnect)(_cut_short)
    app.exception_handler(Exception)(_unforeseen)


async def _of_the_library(_: Request, error: FloorcallError) -> Json:
    status, code = next(answer for kind, answer in _KINDS.items() if isinstance(error, kind))
    body: dict[str, Any] = {"error": str(error), "code": code}
    match error:
        case StalePosition():
            body["position"] = error.position
        case AmbiguousHand():
            body["choices"] = [f"@{key}" for key in error.keys]
        case BadRecord() if error.line:
            body["line"] = error.line
    return Json(body, status)


async def _of_http(request: Request, error: HTTPException) -> Json:
    path, cause = request.scope["path"], error.detail
    if cause == "Not Found":
        cause = f"there is nothing at {path}; /openapi.json lists the routes"
    elif cause == "Method Not Allowed" and path.startswith(API):
        allowed = ", ".join(each for each in ("GET", "POST") if _takes(request, each))
        return refusal(405, f"{path} does not take {request.method}", {"Allow": allowed})
    return refusal(error.status_code, cause, error.headers)


def _takes(request: Request, method: str) -> bool:
    """Left to itself, the router names only the methods of the first route with this path."""
    scope = {**request.scope, "method": method}
    return any(route.matches(scope)[0] is Match.FULL for route in request.app.routes)


async def _invalid(_: Request, error: RequestValidationError) -> Json:
    return refusal(422, "; ".join(map(_in_words, error.errors()[:5])))


def _in_words(problem: Mapping[str, Any]) -> str:
    part, *path = problem["loc"]
    what = f"'{'.'.join(map(str, path))}' in the {part}" if path else f"the {part}"
    match problem["type"]:
        case "missing":
            return f"{what} is missing"
        case "extra_forbidden":
            return f"{what} is unknown"
        case "model_type" | "model_attributes_type":
            return f"{what} must be a JSON object"
    return f"{what}: {problem['msg'].removeprefix('Value error, ')}"


async def _cut_short(_: Request, __: ClientDisconnect) -> Json:
    return refusal(400, "the connection closed before the whole body had come")


async def _unforeseen(_: Request, error: Exception) -> Json:
    # The error's own words could hold a card, so they go only to the log.
    return refusal(500, f"floorcall failed ({type(error).__name__}); the server's log says more")
