"""The floor's decisions."""

from functools import partial

from fastapi import APIRouter
from pydantic import Field, StrictInt

from cli.web import shapes
from cli.web.jobs import Desk
from cli.web.routes.parameters import HandId, JsonBody, Visitor
from cli.web.wire import Json, JsonRoute
from replay.rulings.decisions import Payment, rule, void

router = APIRouter(tags=["rulings"], route_class=JsonRoute)


class Signed(JsonBody):
    by: str = Field(description="Who decided.")
    why: str
    at: str | None = Field(None, description="When, in ISO 8601. The default is now.")
    expected_position: StrictInt | None = Field(
        None, description="With this, the decision is refused if the hand has changed."
    )


class NewPayment(JsonBody):
    payer: str = Field(description="A player's name, or `house`.")
    payee: str
    amount: str | StrictInt = Field(description="In the hand's own unit.", examples=["2.85"])


class NewRuling(Signed):
    codes: list[str] = Field([], description="The findings to settle. The default is all.")
    transfers: list[NewPayment] = Field([], description="With none, the result stands.")


@router.get("/hands/{id}/rulings", response_model=shapes.Decisions)
async def list_rulings(visit: Visitor, id: HandId) -> Json:
    """A hand's rulings, and its void or amendment if it has one."""
    return Json(await visit.ask(Desk.rulings, id))


@router.post("/hands/{id}/rulings", status_code=201, response_model=shapes.Decided)
async def add_ruling(visit: Visitor, id: HandId, body: NewRuling) -> Json:
    """Record a ruling, with any chips that it moved."""
    payments = [Payment(each.payer, each.payee, str(each.amount)) for each in body.transfers]
    decide = partial(
        rule, by=body.by, why=body.why, at=body.at, payments=payments, codes=body.codes
    )
    return Json(await visit.ask(Desk.decide, id, decide, body.expected_position), 201)


@router.post("/hands/{id}/void", status_code=201, response_model=shapes.Decided)
async def void_hand(visit: Visitor, id: HandId, body: Signed) -> Json:
    """Cancel a hand. Its record stays."""
    decide = partial(void, by=body.by, why=body.why, at=body.at)
    return Json(await visit.ask(Desk.decide, id, decide, body.expected_position), 201)
