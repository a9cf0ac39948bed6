"""Whether the deal was fair, and whether anybody saw it."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends
from pydantic import Field
from starlette.exceptions import HTTPException

from cli.web.jobs import statistics
from cli.web.routes.parameters import HandFilters, Visit, Visitor
from cli.web.shapes import Shape
from cli.web.wire import Json

router = APIRouter(tags=["room"])

_Outcome = Literal["looks-random", "not-random", "too-few-cards"]
_Kind = Literal["sees-cards", "shares-cards", "passes-chips"]


class Gauge(Shape):
    distance: float = Field(description="From what was expected, in standard errors.")
    limit: float = Field(description="The distance at which the range of chance ends.")


class DealTest(Gauge):
    name: str
    part: str
    p: float = Field(description="Corrected for all the other tests.")
    detail: str
    failed: bool


class DealScope(Shape):
    dealer: str | None
    hands: int
    holdings: int
    all_ins: int
    outcome: _Outcome
    tests: list[DealTest]


class Coverage(Shape):
    part: str
    size: int
    outcome: Literal[_Outcome, "not-tested"]
    words: str = Field(description="How large a bias would have shown, or why none could.")


class LuckSoFar(Shape):
    """In main pots. `deviation` is the standard deviation of `actual`."""

    all_ins: int
    time: str | None
    actual: float
    expected: float
    deviation: float


class Luck(Shape):
    player: str | None = Field(description="Null stands for the favourite in each all-in.")
    points: list[LuckSoFar]


class Fairness(Shape):
    outcome: _Outcome
    conclusion: str
    headline: str = Field(description="The conclusion, without what was and was not tested.")
    false_alarms: float
    overall: DealScope
    dealers: list[DealScope]
    left_out: dict[str, int]
    coverage: list[Coverage]
    never_tested: str
    unusable_all_ins: int
    luck: list[Luck]


class LeadHand(Shape):
    hand: str | None
    place: str = Field(description="Its key, such as @17.")


class Lead(Shape):
    kind: _Kind
    players: list[str] = Field(description="The first is the one whose decisions were tested.")
    site: str | None
    evidence: str
    p: float = Field(description="How often chance would give one as strong, over all the tests.")
    chance: str
    hands: list[LeadHand]


class PlayTest(Gauge):
    kind: _Kind
    players: list[str]
    subject: str
    is_lead: bool


class Leads(Shape):
    conclusion: str
    leads: list[Lead]
    hands: int
    full_hands: int = Field(description="Those with decisions and everybody's cards.")
    notes: list[str] = Field(description="What could not be tested, and why.")
    tests: dict[str, int]
    gauges: list[PlayTest] = Field(description="The tests that came nearest to a lead.")
    false_alarms: float


async def _seeing_all(visit: Visitor) -> Visit:
    # Narrowed to one hand by the filters, these counts would give its cards away.
    if not visit.view.sees_all:
        raise HTTPException(403, "this token may not see tests of cards that were never shown")
    return visit


_Analyst = Annotated[Visit, Depends(_seeing_all)]


@router.get("/fairness", response_model=Fairness)
async def get_fairness(visit: _Analyst, filters: HandFilters) -> Json:
    """Whether the deal looks random, and what could and could not be tested."""
    return Json(await visit.ask(statistics.fairness, filters))


@router.get("/leads", response_model=Leads)
async def get_leads(visit: _Analyst, filters: HandFilters) -> Json:
    """Play that deserves a closer look, strongest first. A lead is no proof of anything."""
    return Json(await visit.ask(statistics.leads, filters))
