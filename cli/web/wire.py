"""Bodies on their way in and out."""

import json
from collections.abc import Callable, Coroutine
from typing import Any, Final

from fastapi import Request, Response
from fastapi.responses import HTMLResponse, JSONResponse
from fastapi.routing import APIRoute
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException

from ledger.codec import compact_json

MAX_JSON: Final = 1 << 18  # Bytes. Unlike a file, such a body is parsed in the server's process.
SLASH: Final = "\0"  # Stands for `%2F` in a hand's number, where the router would cut the path.


class Json(JSONResponse):
    """Escapes all but ASCII, since a name from a damaged file may not be valid Unicode."""

    def render(self, content: Any) -> bytes:
        return compact_json(content).encode()


class Page(HTMLResponse):
    """A dispute page. It states a policy of its own, which allows its one inline script."""

    def __init__(self, content: str, status_code: int = 200) -> None:
        headers = {"Content-Security-Policy": "frame-ancestors 'none'"}
        super().__init__(content.encode(errors="replace"), status_code, headers)


class JsonRoute(APIRoute):
    """Takes its body for JSON, whatever the Content-Type, and reads it as strictly as a file."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_strictly(request: Request) -> Response:
            MutableHeaders(scope=request.scope)["content-type"] = "application/json"
            return await handle(_JsonRequest(request.scope, request.receive))

        return handle_strictly


class _JsonRequest(Request):
    async def json(self) -> Any:
        try:
            return json.loads(await self.body(), object_pairs_hook=_without_repeats)
        except (ValueError, RecursionError) as error:
            raise HTTPException(422, f"the body cannot be read as JSON: {error}") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(data := dict(pairs)) < len(pairs):
        raise ValueError("a key is given twice in one object")
    return data
