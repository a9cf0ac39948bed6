"""Sessions and results."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query
from pydantic import Field

from cli.web.jobs import evenings
from cli.web.routes.parameters import HandFilters, Judge, Visitor
from cli.web.routes.uploads import RAW_BODY, Received
from cli.web.shapes import Amount, Finding, Shape
from cli.web.wire import Json

router = APIRouter(tags=["room"])

_ADJUSTED = "The net, had each all-in paid everybody their equity."
_Limit = Annotated[int, Query(ge=1, le=1000)]
_Offset = Annotated[int, Query(ge=0, le=10**9, description="The last page's `next`.")]
_Stacks = Annotated[bool, Query(description="Add each player's stack hand by hand.")]
_FILE = "[0-9]{1,12}:[^/]{1,255}"
_Files = Annotated[
    str | None,
    Query(
        pattern=f"^{_FILE}(/{_FILE})*$",
        max_length=20_000,
        description="For several files end to end, their bytes and names: `912:a.csv/80:b.csv`.",
    ),
]


class SessionPlayer(Shape):
    name: str
    hands: int
    bought_in: Amount | None
    cashed_out: Amount | None = Field(description="With the chips that they still have.")
    net: Amount = Field(description="After rake, tips and charges.")
    adjusted_net: Amount = Field(description=_ADJUSTED)
    owed: Amount = Field(description="From wrong payouts that are still open.")
    paid_outside: Amount = Field(description="What rulings gave them other than in chips.")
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
    unpaid: int = Field(description="Earlier hands that are left out, with no known result.")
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


class Problem(Shape):
    source: str
    line: int | None
    message: str


class FileSessions(Shape):
    sessions: list[TableSession]
    unreadable: int = Field(description="Hands or files that could not be read, and are left out.")
    problems: list[Problem] = Field(description="Why, for the first 20 of them.")
    skipped_files: int = Field(description="Files in an archive that hold no hands.")
    unmatched_sheets: list[str] = Field(description="Buy-in sheets of none of these sessions.")


class Results(EveningsPage):
    results: list[PlayerResult]


@router.get("/sessions", response_model=Sessions)
async def list_sessions(
    visit: Judge,
    filters: HandFilters,
    limit: _Limit = 100,
    offset: _Offset = 0,
    stacks: _Stacks = False,
) -> Json:
    """Each table's evening, whole, if any of its hands matches."""
    return Json(await visit.ask(evenings.sessions, filters, limit, offset, stacks))


@router.post("/audit/sessions", response_model=FileSessions, openapi_extra=RAW_BODY)
async def sessions_in_files(
    visit: Visitor, upload: Received, files: _Files = None, stacks: _Stacks = False
) -> Json:
    """Each table's evening in some files, such as a log and its buy-in sheet. Nothing is stored."""
    parts = [each.split(":", 1) for each in files.split("/")] if files else []
    sized = [(name, int(size)) for size, name in parts]
    return Json(await visit.service.porters.run(evenings.sessions_in, upload, sized, stacks))


@router.get("/results", response_model=Results)
async def list_results(
    visit: Judge, filters: HandFilters, limit: _Limit = 1000, offset: _Offset = 0
) -> Json:
    """Each player's hands, net, big blinds per 100 hands and rake, over the hands that match."""
    return Json(await visit.ask(evenings.results, filters, limit, offset))
