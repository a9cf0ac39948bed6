"""Stored hands."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query
from fastapi.responses import PlainTextResponse

from cli.web import shapes
from cli.web.jobs import Desk
from cli.web.routes.parameters import HandFilters, HandId, Judge, Reveal, Visitor
from cli.web.schemas import any_event, shape_of
from cli.web.wire import Json, Page
from replay.story import Story

router = APIRouter(tags=["hands"])

_Order = Literal["oldest", "newest"]


class Events(shapes.Shape):
    ref: str
    position: int
    events: list[any_event()]  # type: ignore[valid-type]


@router.get("/hands", response_model=shapes.Hands)
async def list_hands(
    visit: Visitor,
    filters: HandFilters,
    limit: Annotated[int, Query(ge=1, le=1000)] = 50,
    offset: Annotated[int, Query(ge=0)] = 0,
    after: Annotated[int | None, Query(ge=0, description="The last page's `next`.")] = None,
    order: _Order = "oldest",
    sort: Literal["stored", "played"] = "stored",
) -> Json:
    """A page of the hands that match, in the order in which they were stored or played."""
    way = order == "newest", sort == "played"
    return Json(await visit.ask(Desk.hands, filters, limit, offset, after, *way))


@router.get("/hands/{id}", response_model=shapes.StoredHand)
async def get_hand(visit: Judge, id: HandId) -> Json:
    """A hand's report, together with its line in the list."""
    return Json(await visit.ask(Desk.hand, id))


@router.get("/hands/{id}/report", response_model=shapes.Report)
async def get_report(visit: Judge, id: HandId) -> Json:
    """A hand's report, with findings across hands and the floor's decisions allowed for."""
    return Json(await visit.ask(Desk.report, id))


@router.get("/hands/{id}/events", response_model=Events)
async def get_events(visit: Visitor, id: HandId) -> Json:
    """Every stored event. An event's position is its index."""
    return Json(await visit.ask(Desk.events, id))


@router.get("/hands/{id}/frames", response_model=shape_of(Story))
async def get_frames(visit: Judge, id: HandId, reveal: Reveal) -> Json:
    """The table at each event, the showdown, and the ruling in plain words."""
    return Json(await visit.ask(Desk.frames, id, reveal))


@router.get("/hands/{id}/source", response_class=PlainTextResponse)
async def get_source(visit: Visitor, id: HandId) -> str:
    """The text that the hand was read from, in UTF-8."""
    return await visit.ask(Desk.source, id)


@router.get("/hands/{id}/draft", response_class=PlainTextResponse)
async def get_draft(visit: Visitor, id: HandId) -> str:
    """The text to correct and send to `/amend`: the source, or a sheet if the hand was live."""
    return await visit.ask(Desk.draft, id)


@router.get("/hands/{id}/records", response_model=shapes.Records)
async def list_records(visit: Visitor, id: HandId) -> Json:
    """The ledger's other records of this same hand."""
    return Json(await visit.ask(Desk.records, id))


@router.get("/hands/{id}/dispute", response_class=Page)
async def get_dispute_page(visit: Judge, id: HandId, reveal: Reveal) -> Page:
    """One self-contained page for the players, with the ledger's checkpoint."""
    return Page(await visit.ask(Desk.dispute, id, reveal))
