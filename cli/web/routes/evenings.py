"""Sessions and results."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query
from pydantic import Field

from cli.web.jobs import evenings
from cli.web.routes.parameters import HandFilters, Judge
from cli.web.shapes import Amount, Finding, Shape
from cli.web.wire import Json

router = APIRouter(tags=["room"])

_ADJUSTED = "The net, had each all-in paid everybody their equity."
_Limit = Annotated[int, Query(ge=1, le=1000)]
_Offset = Annotated[int, Query(ge=0, le=10**9, description="The last page's `next`.")]


class SessionPlayer(Shape):
    name: str
    hands: int
    bought_in: Amount | None
    cashed_out: Amount | None = Field(description="With the chips that they still have.")
    net: Amount = Field(description="After rake, tips and charges.")
    adjusted_net: Amount = Field(description=_ADJUSTED)
    owed: Amount = Field(description="From wrong payouts that are still open.")
    unexplained: Amount | None


class SessionPayment(Shape):
    payer: str
    payee: str
    amount: Amount
    house: Literal["pays", "is paid"] | None


class SessionFinding(Finding):
    hand: str | None
    ref: str | None
    source: str


class PlayerStack(Shape):
    name: str
    stack: Amount | None = Field(description="As the hand began.")
    net: Amount


class HandStacks(Shape):
    hand: str | None
    ref: str | None
    time: str | None
    players: list[PlayerStack]


class TableSession(Shape):
    version: Literal[1] = Field(alias="schema")
    site: str | None
    table: str | None
    tournament: str | None
    fast_fold: bool
    source: str
    began: str | None
    ended: str | None
    hands: int
    unfinished: bool = Field(description="The record stops during its last hand.")
    currency: str | None
    rake: Amount
    charges: Amount
    imbalance: Amount | None = Field(description="How much more went out than came in.")
    players: list[SessionPlayer]
    payments: list[SessionPayment]
    findings: list[SessionFinding]
    stacks: list[HandStacks] = Field([], description="Only if they were asked for.")


class PlayerResult(Shape):
    version: Literal[1] = Field(alias="schema")
    name: str
    site: str | None
    currency: str | None
    tournament: bool
    hands: int
    net: Amount
    adjusted_net: Amount = Field(description=_ADJUSTED)
    rake: Amount
    bb_per_100: float | None
    low: float | None = Field(description="With `high`, the rate's 95% interval.")
    high: float | None


class EveningsPage(Shape):
    next: int | None
    unreadable: int = Field(
        description="Stored hands that could not be replayed, and are left out."
    )


class Sessions(EveningsPage):
    sessions: list[TableSession]


class Results(EveningsPage):
    results: list[PlayerResult]


@router.get("/sessions", response_model=Sessions)
async def list_sessions(
    visit: Judge,
    filters: HandFilters,
    limit: _Limit = 100,
    offset: _Offset = 0,
    stacks: Annotated[bool, Query(description="Add each player's stack hand by hand.")] = False,
) -> Json:
    """Each table's evening, whole, if any of its hands matches."""
    return Json(await visit.ask(evenings.sessions, filters, limit, offset, stacks))


@router.get("/results", response_model=Results)
async def list_results(
    visit: Judge, filters: HandFilters, limit: _Limit = 1000, offset: _Offset = 0
) -> Json:
    """Each player's hands, net, big blinds per 100 hands and rake, over the hands that match."""
    return Json(await visit.ask(evenings.results, filters, limit, offset))
