"""The floor's decisions."""

from functools import partial
from typing import Any

from fastapi import APIRouter
from pydantic import Field, StrictBool, StrictInt

from cli.web import shapes
from cli.web.jobs import Desk
from cli.web.jobs.desk import Terms, amend_with_text
from cli.web.routes.parameters import HandFilters, HandId, JsonBody, Judge, Visitor
from cli.web.wire import Json, JsonRoute
from replay.index.stored_hands import find_record, find_standing, find_void
from replay.rulings.decisions import Payment, reinstate, rule, void
from replay.rulings.settling import settle

router = APIRouter(tags=["rulings"], route_class=JsonRoute)


class Signature(JsonBody):
    by: str = Field(description="Who decided.")
    why: str
    at: str | None = Field(None, description="When, in ISO 8601. The default is now.")


class Signed(Signature):
    expected_position: StrictInt | None = Field(
        None, description="With this, the decision is refused if the hand has changed."
    )
    expected_decisions: StrictInt | None = Field(
        None, description="How many `/rulings` listed. This notices one made on another record."
    )
    preview: StrictBool = Field(False, description="Say what it would do, and record nothing.")

    @property
    def terms(self) -> Terms:
        return Terms(self.expected_position, self.expected_decisions, self.preview)

    def decided(self, reply: dict[str, Any]) -> Json:
        return Json(reply, 200 if self.preview else 201)


class NewPayment(JsonBody):
    payer: str = Field(description="A player's name, or `house`.")
    payee: str
    amount: str | StrictInt = Field(description="In the hand's own unit.", examples=["2.85"])


class NewRuling(Signed):
    codes: list[str] = Field([], description="The findings to settle. The default is all.")
    transfers: list[NewPayment] = Field([], description="With none, what is owed is forgiven.")


class NewVoid(Signed):
    record_only: StrictBool = Field(False, description="Withdraw this record, and leave the hand.")


class NewAmendment(Signed):
    text: str = Field(description="The hand as it should have been recorded, in any format.")


class NewSettlement(Signature):
    payer: str | None = Field(description="A player's name, or null for the house.")
    payee: str | None
    amount: str | StrictInt | None = Field(None, description="It must be what is owed.")
    currency: str | None = Field(None, description="As `/owed` gives it, or `chips`.")
    where: str | None = None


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
    return body.decided(await visit.ask(Desk.decide, id, decide, body.terms))


@router.post("/hands/{id}/void", status_code=201, response_model=shapes.Decided)
async def void_hand(visit: Visitor, id: HandId, body: NewVoid) -> Json:
    """Cancel a hand, or withdraw one record of it. The record stays."""
    decide = partial(void, by=body.by, why=body.why, at=body.at, record_only=body.record_only)
    find = find_record if body.record_only else find_standing
    return body.decided(await visit.ask(Desk.decide, id, decide, body.terms, find))


@router.post("/hands/{id}/withdraw", status_code=201, response_model=shapes.Decided)
async def withdraw_record(visit: Visitor, id: HandId, body: Signed) -> Json:
    """Take this record out of account, and leave the hand's others standing."""
    decide = partial(void, by=body.by, why=body.why, at=body.at, record_only=True)
    return body.decided(await visit.ask(Desk.decide, id, decide, body.terms, find_record))


@router.post("/hands/{id}/amend", status_code=201, response_model=shapes.Decided)
async def amend_hand(visit: Visitor, id: HandId, body: NewAmendment) -> Json:
    """Store a corrected record to stand for this one. The reply is about the new record."""
    decide = partial(amend_with_text, text=body.text, by=body.by, why=body.why, at=body.at)
    return body.decided(await visit.ask(Desk.decide, id, decide, body.terms))


@router.post("/hands/{id}/reinstate", status_code=201, response_model=shapes.Decided)
async def reinstate_hand(visit: Visitor, id: HandId, body: Signed) -> Json:
    """Reverse a void that was made by mistake."""
    decide = partial(reinstate, by=body.by, why=body.why, at=body.at)
    return body.decided(await visit.ask(Desk.decide, id, decide, body.terms, find_void))


@router.post("/settlements", status_code=201, response_model=shapes.Settled)
async def settle_debt(visit: Judge, filters: HandFilters, body: NewSettlement) -> Json:
    """Record the payment of a debt as `/owed` gives it, with a ruling on each of its hands."""
    given: dict[str, Any] = body.model_dump()
    given["amount"] = None if body.amount is None else str(body.amount)
    return Json(await visit.ask(Desk.settle, partial(settle, **given), filters), 201)
