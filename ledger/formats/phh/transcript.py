"""Turns one hand's PHH fields into events."""

from collections import Counter
from contextlib import suppress
from datetime import date, time
from functools import lru_cache
from itertools import repeat
from typing import Any

from ledger.errors import BadRecord
from ledger.events import (
    Bet,
    BoardDealt,
    BroughtIn,
    Called,
    Dealt,
    Discarded,
    Event,
    HandStarted,
    Raised,
    Seat,
    StackCounted,
    Won,
)
from ledger.formats.implied import BIG_OMAHA
from ledger.formats.phh.actions import parse_action
from ledger.formats.phh.amounts import chips_of, stack_of
from ledger.formats.phh.fields import Fields
from ledger.formats.phh.opening import Opening, opening_of
from ledger.formats.phh.variants import STUD_UP_CARDS
from ledger.hand import Hand, Reading, Source, Unreadable
from ledger.money import MAX_SCALE, ROUNDING, Chips, FinerScale

_stack_counted = lru_cache(maxsize=1 << 9)(StackCounted)  # Most stacks recur.


def transcribe(fields: Fields, source: Source, scale: int = 0) -> Reading:
    """The hand, at the finest scale that its amounts use."""
    try:
        opening = opening_of(fields, scale)
        events = opening.events.copy()
        lines = [source.line, *map(fields.lines.__getitem__, opening.keys)]
        _play(fields, opening, scale, events, lines)
        _settle(fields, opening.order, scale, events, lines)
    except FinerScale as finer:
        return transcribe(fields, source, finer.scale)
    except BadRecord as error:
        return Unreadable(source, str(error), fields.line or source.line, fields.label("hand"))
    header = opening.header
    if header["game"].startswith("omaha"):
        header = header | {"game": _omaha_prefix(events) + header["game"]}
    when = _when(fields.values) if "year" in fields.values else None
    started = HandStarted(**header, hand=fields.label("hand"), time=when)
    return Hand((started, *events), tuple(lines), source)


def _play(
    fields: Fields, opening: Opening, scale: int, events: list[Event], lines: list[int]
) -> None:
    actions = fields.take("actions")
    if type(actions) is not list or not all(isinstance(action, str) for action in actions):
        raise BadRecord("'actions' must be a list of actions in quotes")
    order, stud = opening.order, opening.variant.stud
    wagers, level = opening.wagers.copy(), opening.level
    # At the start of the street. Only amounts that were rounded need it.
    behind = (
        dict(zip(order, opening.stacks_after_antes(), strict=True)) if scale == MAX_SCALE else {}
    )
    held: dict[Seat, int] = {}  # Cards, in stud.
    for line, action in zip(fields.action_lines or repeat(fields.line), actions, strict=False):
        try:
            event, facing, remark = parse_action(action, order, scale)
        except BadRecord:
            fields.line = line
            raise
        if facing is not None:
            if behind and type(facing) is Raised:
                event, facing = _rounded_to_all_in(facing, behind)
            if type(facing) is Raised:
                event = facing if level else event
                wagers[facing.seat] = facing.to
                level = max(level, facing.to)
            elif type(facing) is Called and wagers.get(facing.seat, 0) < level:
                event = facing
                wagers[facing.seat] = level
        elif type(event) is BoardDealt or type(event) is Discarded:
            wagers, level = _gathered(wagers, behind), 0
        elif stud and type(event) is Dealt:
            before = held.get(event.seat, 0)
            held[event.seat] = before + len(event.down)
            event = _turn_up(event, before)
            wagers, level = _gathered(wagers, behind), 0
        elif stud and type(event) is BroughtIn:
            wagers[event.seat] = level = opening.header["bring_in"]
        if event is not None:
            events.append(event)
            lines.append(line)
        if remark is not None:
            events.append(remark)
            lines.append(line)


def _gathered(wagers: dict[Seat, Chips], behind: dict[Seat, Chips | None]) -> dict[Seat, Chips]:
    """A new street's wagers, once the last one's have left the stacks."""
    for seat, stack in behind.items():
        behind[seat] = stack and stack - wagers.get(seat, 0)
    return {}


def _rounded_to_all_in(wager: Raised, behind: dict[Seat, Chips | None]) -> tuple[Bet, Raised]:
    """A stack and an all-in that were equal as floats must be equal as whole units too."""
    stack = behind[wager.seat]
    to = stack if stack and abs(stack - wager.to) <= ROUNDING else wager.to
    return Bet(wager.seat, to), Raised(wager.seat, to)


def _turn_up(dealt: Dealt, held: int) -> Dealt:
    """A stud card lies face up or down by its place among the player's seven."""
    start, stop = (max(0, edge - held) for edge in (STUD_UP_CARDS.start, STUD_UP_CARDS.stop))
    return Dealt(dealt.seat, dealt.down[:start] + dealt.down[stop:], dealt.down[start:stop])


def _settle(
    fields: Fields, order: tuple[Seat, ...], scale: int, events: list[Event], lines: list[int]
) -> None:
    if "winnings" in fields.values:
        for seat, number in zip(order, fields.per_player("winnings", len(order)), strict=True):
            if chips := chips_of(number, scale):
                events.append(Won(seat, chips))
                lines.append(fields.line)
    if "finishing_stacks" in fields.values:
        stacks = fields.per_player("finishing_stacks", len(order))
        for seat, number in zip(order, stacks, strict=True):
            if (stack := stack_of(number, scale)) is not None:
                events.append(_stack_counted(seat, stack))
                lines.append(fields.line)


def _omaha_prefix(events: list[Event]) -> str:
    """If every player was dealt five cards, or six, that is the game."""
    held = Counter(e.seat for e in events if type(e) is Dealt for _ in e.down)
    counts = set(held.values())
    return BIG_OMAHA.get(counts.pop(), "") if len(counts) == 1 else ""


def _when(values: dict[str, Any]) -> str | None:
    with suppress(KeyError, TypeError, ValueError, OverflowError):
        day = date(values["year"], values["month"], values["day"]).isoformat()
        clock = values.get("time")
        return f"{day}T{clock.isoformat()}" if type(clock) is time else day
    return None
