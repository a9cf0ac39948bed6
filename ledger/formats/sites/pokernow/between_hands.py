"""The rows that tell what happened between hands: seats taken and left, and chips bought."""

import re
from collections.abc import Callable
from itertools import takewhile
from typing import Final

from attrs import evolve

from ledger.errors import BadRecord
from ledger.events import (
    BetweenHands,
    BlindsChanged,
    BreakLogged,
    ChipsBought,
    LeftTable,
    OfPlayer,
    Renamed,
    SatDown,
    Seated,
    StackChanged,
    StoodUp,
)
from ledger.formats.builder import Builder
from ledger.formats.sites.pokernow.rows import Row
from ledger.money import FinerScale, parse_chips

_WHO = r'"(?P<who>.{1,200})"'
_STACK = r"(?:a|the) stack of (?P<chips>[0-9][0-9.,]{0,24}?)\.?"
_FROM_TO = r"from (?P<was>[0-9][0-9.,]{0,24}) to (?P<chips>[0-9][0-9.,]{0,24}?)\.?"

_MEANINGS: Final[dict[str, Callable[..., BetweenHands]]] = {
    rf"The player {_WHO} (?:joined the game|s[ia]ts? back) with {_STACK}": SatDown,
    rf"The player {_WHO} st(?:and|ands|ood) up with {_STACK}": StoodUp,
    rf"The player {_WHO} quits the game with {_STACK}": LeftTable,
    rf"The admin approved the player {_WHO} participation with {_STACK}": ChipsBought,
    rf"The player {_WHO} created the game with {_STACK}": ChipsBought,
    rf"The player {_WHO} rebought\. New stack (?P<chips>[0-9][0-9.,]{{0,24}}?)\.?": StackChanged,
    rf"The admin updated the player {_WHO} stack {_FROM_TO}": StackChanged,
}
_ROWS: Final = [(re.compile(pattern), kind) for pattern, kind in _MEANINGS.items()]
_STAKES = re.compile(rf"The game's (?P<what>small blind|big blind|ante) was changed {_FROM_TO}")
_NEW_ID = re.compile(
    r'The player "(.{1,100}) @ [\w-]{1,40}" changed the ID from ([\w-]{1,40}) to ([\w-]{1,40})\b.*'
)
# Any other row with these words may have moved chips in a way that we do not know.
_OF_CHIPS = re.compile(r"(?i)\b(?:stack|chips|re-?buy|rebought|add-?on|escrow|cents mode)\b")
_MOVES_NOTHING = re.compile(
    r"WARNING: the admin queued|Asking (?:to )?busted|Waiting for the game owner"
    r'|The player ".*" (?:requested|cancell?ed) '
)


def tell_between(hand: Builder, rows: list[Row], start: int, is_newest: bool) -> None:
    """Add to a hand what its rows say of the time around it. `start` is its starting row.

    The log may have been saved at any moment of its newest hand, so more may have followed that.
    """
    before: list[tuple[BetweenHands, int]] = []
    is_dealt = is_over = False
    is_whole = not is_newest
    for place, row in enumerate(rows):
        entry = row.entry
        if entry[0] == '"':
            continue
        if place >= start and "stacks: #" in entry[:20]:
            is_dealt = True
        elif place >= start and "-- ending hand" in entry[:20]:
            is_over = True
        elif entry.startswith(("The ", "WARNING", "Game Config", "* ")):
            event = _meaning(entry, hand.scale)
            if (
                is_dealt
                and not is_over
                and isinstance(event, OfPlayer)
                and event.name in hand.seats
            ):
                event = _during_play(event)
            if event is None:
                is_harmless = _MOVES_NOTHING.match(entry) or not _OF_CHIPS.search(_unnamed(entry))
                is_whole = is_whole and bool(is_harmless or not is_dealt)
            elif is_dealt:
                hand.line = row.line
                hand.add(event)
            else:
                before.append((event, row.line))
    if is_whole and is_over:
        before.append((BreakLogged(), rows[start].line))
    seated = sum(1 for _ in takewhile(lambda each: type(each) is Seated, hand.events))
    hand.events[seated:seated] = [event for event, _ in before]
    hand.lines[seated:seated] = [line for _, line in before]


def _meaning(entry: str, scale: int) -> BetweenHands | None:
    """An amount that is finer than the hand's own is not read, since the hand would then differ."""
    try:
        for pattern, kind in _ROWS:
            if found := pattern.fullmatch(entry):
                amounts = [found["chips"], found.groupdict().get("was")]
                return kind(found["who"], *[parse_chips(each, scale) for each in amounts if each])
        if found := _STAKES.fullmatch(entry):
            new = {found["what"].replace(" ", "_"): parse_chips(found["chips"], scale)}
            return BlindsChanged(**new)
    except (FinerScale, BadRecord):
        return None
    if found := _NEW_ID.fullmatch(entry):
        return Renamed(f"{found[1]} @ {found[2]}", f"{found[1]} @ {found[3]}")
    return None


def _during_play(event: OfPlayer) -> OfPlayer | None:
    """A stack that is given during its player's hand is not the one that they end with."""
    if isinstance(event, SatDown | StoodUp | LeftTable):
        return evolve(event, stack=None)
    return None if isinstance(event, StackChanged) else event


def _unnamed(entry: str) -> str:
    return re.sub(r'"[^"]*"', "", entry)
