"""Puts the API, its OpenAPI document and the web page together."""

import mimetypes
from asyncio import CancelledError
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.types import ASGIApp

from cli.web.errors import answer_errors
from cli.web.gate import OPENAPI, Gate
from cli.web.routes import (
    evenings,
    fairness,
    hands,
    live,
    room,
    rulings,
    session,
    uploads,
    who_wins,
)
from cli.web.service import Service
from cli.web.settings import API
from cli.web.shapes import Error
from cli.web.wire import Json

_STATIC = Path(__file__).parent / "static"
# Windows takes these from its registry, where a script is often plain text.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_ERRORS: dict[int | str, dict[str, Any]] = {
    401: {"model": Error, "description": "The token is missing or wrong"},
    422: {"model": Error, "description": "The request cannot be acted on"},
    "default": {"model": Error, "description": "Any other failure"},
}


class _App(FastAPI):
    def openapi(self) -> dict[str, Any]:
        """Adds the token, which the gate asks for and no route declares."""
        document = super().openapi()
        document["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        return document | {"security": [{"token": []}]}


def create_app(service: Service) -> ASGIApp:
    """The app closes the service when it shuts down."""

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        with suppress(CancelledError):  # By a second Ctrl-C.
            yield
        service.close()

    app = _App(
        title="floorcall",
        summary="Audits poker hands: what was done wrong, by which rule, and who owes whom.",
        version=version("floorcall"),
        openapi_url=OPENAPI,
        docs_url=None,  # Both of these pages load scripts from elsewhere.
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        generate_unique_id_function=lambda route: route.name,
        lifespan=lifespan,
    )
    app.state.service = service
    answer_errors(app)
    for routes in (live, uploads, hands, rulings, room, evenings, fairness, who_wins, session):
        app.include_router(routes.router, prefix=API, responses=_ERRORS)
    app.add_route("/openapi.json", lambda _: Json(app.openapi()), include_in_schema=False)
    app.add_route("/", lambda _: FileResponse(_STATIC / "index.html"), include_in_schema=False)
    app.mount("/static", StaticFiles(directory=_STATIC))
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    return Gate(app, service.settings)
