"""The Table page: the engine offers each choice, and the page sends back the one tapped."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from pydantic import Field, StrictInt
from starlette.exceptions import HTTPException

from cli.web.routes.parameters import HandId, JsonBody
from cli.web.schemas import shape_of
from cli.web.service import service_of
from cli.web.settings import Access
from cli.web.shapes import Error
from cli.web.wire import Json, JsonRoute
from ledger.events import Betting
from ledger.hand import MAX_SEATS
from ledger.store import Ledger
from replay.live import opening, tables
from replay.live.scene import Scene
from replay.rules.book import Book
from replay.story.wire import to_json

router = APIRouter(route_class=JsonRoute)

_Words = Annotated[str, Field(max_length=100)]
_CONFLICT: dict[int | str, dict[str, Any]] = {
    409: {"model": Error, "description": "Somebody else has added to the hand"}
}


class Seating(JsonBody):
    name: _Words
    stack: _Words


class TableToOpen(JsonBody):
    """The fields of `GET /tables/form`, filled in. Amounts are decimal strings."""

    id: str = Field(min_length=1, max_length=100, description="Unique. A retry repeats it.")
    game: _Words
    players: list[Seating] = Field(max_length=MAX_SEATS)
    options: list[_Words] = Field(default=[], max_length=20)
    betting: Betting | None = None
    stakes: dict[_Words, _Words] = Field(default={}, max_length=20)
    big_blind_ante: bool = False
    button: StrictInt | None = None
    rules: _Words | None = None
    currency: _Words | None = None
    table: _Words | None = None
    dealer: _Words | None = None


class Tap(JsonBody):
    events: list[dict[str, Any]] = Field(
        min_length=1, max_length=200, description="A move's events, with its questions answered."
    )
    expected_position: StrictInt = Field(ge=0, description="The `position` of the scene.")


class Seen(JsonBody):
    expected_position: StrictInt = Field(ge=0, description="The `position` of the scene.")


class TableScene(shape_of(Scene)):  # type: ignore[misc]
    key: int


class OpenTables(JsonBody):
    tables: list[shape_of(tables.OpenTable)]  # type: ignore[valid-type]


@router.get("/tables", response_model=OpenTables)
async def list_tables(request: Request) -> Json:
    """The tables that were last played at, each with its latest hand."""
    return Json({"tables": to_json(await service_of(request).writer.run(tables.open_tables))})


@router.get("/tables/form", response_model=shape_of(opening.Form))
async def get_table_form(
    request: Request,
    game: str = "holdem",
    options: Annotated[str, Query(description="With commas between them.")] = "",
    betting: Betting | None = None,
) -> Json:
    """The games, and the stakes that one of them needs."""
    chosen, book = options.split(",") if options else [], service_of(request).settings.book
    return Json(to_json(opening.form(game, chosen, betting, book)))


@router.post("/tables", status_code=201, response_model=TableScene, responses=_CONFLICT)
async def open_table(request: Request, body: TableToOpen) -> Json:
    """Seat the players, and begin the first hand with its forced bets."""
    service = service_of(request)
    return Json(await service.writer.run(_open, body, service.settings.book), 201)


@router.get("/tables/{id}", response_model=TableScene)
async def get_table(request: Request, id: HandId) -> Json:
    """The hand that is now being played at this hand's table."""
    if request.scope["access"] is not Access.FULL:
        raise HTTPException(403, "this token may not see a table in play")
    service = service_of(request)
    return Json(await service.writer.run(_look, id, service.settings.book))


@router.post("/tables/{id}/taps", response_model=TableScene, responses=_CONFLICT)
async def tap_at_table(request: Request, id: HandId, body: Tap) -> Json:
    """Store a move. Sending it again at the same position stores nothing more."""
    service = service_of(request)
    return Json(await service.writer.run(_tap, id, body, service.settings.book))


@router.post("/tables/{id}/next", response_model=TableScene, responses=_CONFLICT)
async def deal_next_hand(request: Request, id: HandId) -> Json:
    """Begin the hand after this one, unless somebody already has."""
    service = service_of(request)
    return Json(await service.writer.run(_next, id, service.settings.book))


@router.post("/tables/{id}/back", response_model=TableScene, responses=_CONFLICT)
async def undo_next_hand(request: Request, id: HandId, body: Seen) -> Json:
    """Withdraw a hand in which nothing has been tapped, and go back to the one before."""
    service = service_of(request)
    return Json(await service.writer.run(_back, id, body, service.settings.book))


def _shown(ledger: Ledger, key: int, book: Book | None) -> dict[str, Any]:
    key = tables.latest(ledger, key)
    return {"key": key, **to_json(tables.scene_of(ledger, key, book))}


def _open(ledger: Ledger, body: TableToOpen, book: Book | None) -> dict[str, Any]:
    players = [(each.name, each.stack) for each in body.players]
    asked = opening.NewTable(**body.model_dump(exclude={"id", "players"}), players=players)
    return _shown(ledger, tables.open_table(ledger, asked, body.id, book), book)


def _look(ledger: Ledger, ref: str, book: Book | None) -> dict[str, Any]:
    return _shown(ledger, ledger.find(ref), book)


def _tap(ledger: Ledger, ref: str, body: Tap, book: Book | None) -> dict[str, Any]:
    key = ledger.find(ref)
    with ledger.together():  # A tap that leaves nothing to draw is not stored.
        tables.tap(ledger, key, body.events, body.expected_position, book)
        return _shown(ledger, key, book)


def _back(ledger: Ledger, ref: str, body: Seen, book: Book | None) -> dict[str, Any]:
    key = ledger.find(ref)
    tables.undo_next(ledger, key, body.expected_position, book)
    return _shown(ledger, key, book)


def _next(ledger: Ledger, ref: str, book: Book | None) -> dict[str, Any]:
    key = ledger.find(ref)
    if not tables.following(ledger, key):
        tables.start_next(ledger, key, (), book)
    return _shown(ledger, key, book)
