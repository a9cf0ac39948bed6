"""Hands that are sent as they are played."""

import re
from typing import Annotated, Any, Self

from fastapi import APIRouter, Request
from pydantic import Field, PlainValidator, StrictInt, model_validator

from cli.web.routes import table
from cli.web.routes.parameters import HandId, IdempotencyKey, JsonBody
from cli.web.schemas import any_event, shape_of
from cli.web.service import service_of
from cli.web.shapes import Error
from cli.web.wire import Json, JsonRoute
from ledger.codec import event_from_data
from ledger.errors import BadRecord
from ledger.events import BetweenHands, Event, Seated
from ledger.formats.sheet import FORMAT, LiveSheet
from ledger.hand import Hand, Source, Unreadable, legible
from ledger.store import Ledger, StalePosition
from replay import live
from replay.judging.ending import SENT
from replay.live.recording import split_statements
from replay.live.tables import following, say_next, start_next
from replay.rules.book import Book

router = APIRouter(tags=["live"], route_class=JsonRoute)
router.include_router(table.router)

_MOST_EVENTS = 1000  # In one request. Other tables wait while they are judged.
_NEXT_HAND = re.compile(r"(?:next[\s-]*hand|下一[手局])\s*[.。]?\s*(?:#.*)?", re.IGNORECASE)


def _event(data: object) -> Event:
    try:
        return event_from_data(data)
    except BadRecord as error:
        raise ValueError(error) from None


_Event = Annotated[Any, PlainValidator(_event, json_schema_input_type=any_event())]


class Opening(JsonBody):
    """Give either `events` or `statements`."""

    events: list[_Event] = Field(default=[], max_length=_MOST_EVENTS)
    statements: str | list[str] = Field(
        default="", description="Hand-sheet statements, as one text or as a list of lines."
    )

    @property
    def text(self) -> str:
        said = self.statements
        text = legible(said if isinstance(said, str) else "\n".join(said)).rstrip()
        return text and f"{text}\n"

    @model_validator(mode="after")
    def _holds_one_kind(self) -> Self:
        if bool(self.events) == bool(self.text):
            raise ValueError("give either 'events' or 'statements'")
        if sum(map(self.text.count, "\n;")) > _MOST_EVENTS:
            raise ValueError(f"one request takes at most {_MOST_EVENTS:,} statements")
        return self


class Append(Opening):
    """Give either `events` or `statements`."""

    expected_position: StrictInt = Field(ge=0, description="The `position` of the last reply.")


class Between(JsonBody):
    """What happened since the last hand, and is not stored with it."""

    events: list[_Event] = Field(default=[], max_length=_MOST_EVENTS)


class Appended(shape_of(live.Reply)):  # type: ignore[misc]
    ref: str


_CONFLICT = {"model": Error, "description": "A stale position, or a key used for other events"}


@router.post("/hands", status_code=201, response_model=Appended, responses={409: _CONFLICT})
async def start_hand(request: Request, body: Opening, key: IdempotencyKey = None) -> Json:
    """Begin a live hand: `hand-started` and any events after it, or a sheet's header and seats."""
    service = service_of(request)
    reply = await service.writer.run(_start, body, key, service.settings.book)
    return Json(_told(reply), 201, {"Location": f"{request.url.path}/@{reply.key}"})


@router.post("/hands/{id}/events", response_model=Appended, responses={409: _CONFLICT})
async def append_events(
    request: Request, id: HandId, body: Append, key: IdempotencyKey = None
) -> Json:
    """Store events, legal or not, and hear what was wrong with them and who is to act."""
    service = service_of(request)
    return Json(_told(await service.writer.run(_append, id, body, key, service.settings.book)))


@router.post(
    "/hands/{id}/next", status_code=201, response_model=Appended, responses={409: _CONFLICT}
)
async def start_next_hand(request: Request, id: HandId, body: Between | None = None) -> Json:
    """Begin the next hand: the same table, with the button moved and the forced bets posted."""
    service, events = service_of(request), body.events if body else []
    reply = await service.writer.run(_next, id, events, service.settings.book)
    place = f"{request.url.path.rpartition('/hands/')[0]}/hands/@{reply.key}"
    return Json(_told(reply), 201, {"Location": place})


def _next(ledger: Ledger, ref: str, events: list[Event], book: Book | None) -> live.Reply:
    between = [event for event in events if isinstance(event, BetweenHands | Seated)]
    if len(between) < len(events):
        raise BadRecord("only a seat, or an event between hands, can come before the next hand")
    return start_next(ledger, ledger.find(ref), between, book)


def _told(reply: live.Reply) -> dict[str, Any]:
    return {"ref": f"@{reply.key}", **reply.as_dict()}


def _start(ledger: Ledger, body: Opening, request_id: str | None, book: Book | None) -> live.Reply:
    if body.events:
        hand = Hand(tuple(body.events), (), Source(SENT, "events"))
    else:
        hand = _one_hand(body.text)
    return live.start(ledger, hand, request_id, book)


def _one_hand(sheet: str) -> Hand:
    match FORMAT.read(Source(SENT, FORMAT.name, text=sheet)):
        case [Hand() as hand]:
            return hand
        case [Unreadable(cause=cause, line=line)]:
            raise BadRecord(cause, line)
    raise BadRecord("the statements must begin a hand: give its game and its seats")


def _append(
    ledger: Ledger, ref: str, body: Append, request_id: str | None, book: Book | None
) -> live.Reply:
    key, position = ledger.find(ref), body.expected_position
    if body.events:
        return live.append(ledger, key, body.events, position, request_id, book)
    first, *later = _by_hand(body.text)
    with ledger.together():
        if first.strip() or not later:
            reply = _say(ledger, key, position, first, request_id, book)
        elif position != (held := len(ledger.hand(key).events)) and not following(ledger, key):
            raise StalePosition(key, position, held)
        for text in later:
            statements = [each for line in text.split("\n") for each in split_statements(line)]
            reply, taken = say_next(ledger, key, statements, book)
            key = reply.key
            if taken:
                text = "".join(f"{each}\n" for each in statements[taken:])
            if text.strip():
                reply = _say(ledger, key, reply.position, text, None, book)
    return reply


def _by_hand(text: str) -> list[str]:
    """The statements for this hand, and then those after each `next hand`."""
    parts = [""]
    for line in text.removesuffix("\n").split("\n"):
        said = split_statements(line)
        for each in said if any(map(_NEXT_HAND.fullmatch, said)) else [line]:
            if _NEXT_HAND.fullmatch(each):
                parts.append("")
            else:
                parts[-1] += f"{each}\n"
    return parts


def _say(
    ledger: Ledger, key: int, position: int, text: str, request_id: str | None, book: Book | None
) -> live.Reply:
    events, lines = _stated(ledger.growing(key).hand, key, position, text)
    return live.append(ledger, key, events, position, request_id, book, lines=lines, text=text)


def _stated(hand: Hand, key: int, position: int, text: str) -> tuple[list[Event], list[int]]:
    """The events of some statements, and their lines once the text is added to the source."""
    stale = StalePosition(key, position, len(hand.events))
    if not 0 < position <= len(hand.events):
        raise stale
    sheet, events, lines = LiveSheet(hand.events[:position]), list[Event](), list[int]()
    before = hand.source.line + len(hand.source.lines()) - 2
    for number, line in enumerate(text.split("\n"), 1):
        try:
            events += sheet.feed(line)
        except BadRecord as error:
            raise BadRecord(str(error), number) if position == len(hand.events) else stale from None
        lines += [before + number] * (len(events) - len(lines))
    return events, lines
