"""The ledger as a whole."""

from typing import Annotated

from fastapi import APIRouter, Query

from cli.web import shapes
from cli.web.jobs import Desk
from cli.web.routes.parameters import HandFilters, Judge, Visitor
from cli.web.wire import Json
from ledger.store import GROUPINGS

router = APIRouter(tags=["room"])

_Grouping = Annotated[str, Query(json_schema_extra={"enum": list(GROUPINGS)})]


@router.get("/report", response_model=shapes.Rates)
async def get_rates(visit: Visitor, filters: HandFilters, by: _Grouping = "dealer") -> Json:
    """How often things go wrong, by dealer or otherwise, with confidence intervals."""
    return Json(await visit.ask(Desk.rates, by, filters))


@router.get("/owed", response_model=shapes.Owed)
async def get_owed(visit: Judge, filters: HandFilters) -> Json:
    """Who owes whom, over every hand whose payout is still open."""
    return Json(await visit.ask(Desk.owed, filters))


@router.get("/checkpoint", response_model=shapes.Checkpoint)
async def get_checkpoint(visit: Visitor) -> Json:
    """Where the ledger stands, to be kept by someone who cannot write to it."""
    return Json(await visit.ask(Desk.checkpoint))
