"""How one hand at a table is joined to the one before: whether any could lie between them."""

from enum import Enum, auto
from typing import Final

from replay.judging.ending import SENT, TYPED
from replay.records.numbering import DAY
from replay.records.people import person
from replay.sessions.hand_result import HandResult

LONGEST_BREAK: Final = 6 * 3600  # Seconds. After a longer one, it is another session.
LONGEST_HAND: Final = 20 * 60  # From one deal to the next.


class Link(Enum):
    NEXT = auto()  # No hand was dealt between them.
    OPEN = auto()  # Hands may have been.
    GAP = auto()  # Their numbers show that some were.
    APART = auto()  # They are of different sessions.


def pause_between(earlier: HandResult, later: HandResult) -> int | None:
    """In seconds, if both give a time of day."""
    a, b = earlier.stamp, later.stamp
    return (b.seconds or 0) - (a.seconds or 0) if a.has_clock and b.has_clock else None


def step_between(earlier: HandResult, later: HandResult) -> int | None:
    """By how much the number rose, if they are numbered alike."""
    a, b = earlier.stamp, later.stamp
    if a.ordinal is None or b.ordinal is None or a.series != b.series:
        return None
    return b.ordinal - a.ordinal


def is_another_day(earlier: HandResult, later: HandResult) -> bool:
    a, b = earlier.stamp, later.stamp
    if a.seconds is None or b.seconds is None:
        return False
    if a.has_clock and b.has_clock:
        return abs(b.seconds - a.seconds) > LONGEST_BREAK
    return a.seconds // DAY != b.seconds // DAY


def link_between(earlier: HandResult, later: HandResult) -> Link:
    step, pause = step_between(earlier, later), pause_between(earlier, later)
    is_prompt = pause is None or 0 <= pause <= LONGEST_HAND
    # With no table's name, only its file says where a hand was played, or else its players do.
    elsewhere = not later.table and not later.tournament and earlier.source != later.source
    if elsewhere and not (step == 1 and is_prompt and shared_players(earlier, later) > 1):
        return Link.APART
    if (people := company_of(later)) and not is_same_company(people_of(earlier), people):
        return Link.APART
    if step == 1 and earlier.is_logged:
        return Link.NEXT
    if step == 0 and earlier.is_void and is_prompt:  # It was dealt again.
        return Link.NEXT
    is_count = later.stamp.is_count
    if is_another_day(earlier, later) or (is_count and step is not None and step < 1):
        return Link.APART
    if step == 1:  # Whoever records a live table may number only the hands that they saw.
        return Link.NEXT if is_prompt or later.site else Link.OPEN
    return Link.GAP if is_count and step is not None else Link.OPEN


def people_of(hand: HandResult) -> frozenset[str]:
    return frozenset([person(player.name) for player in hand.players])


def company_of(hand: HandResult) -> frozenset[str] | None:
    """The players of a live hand that names no table. With no file either, only they place it."""
    is_placed = hand.table or hand.tournament or hand.fast_fold
    return None if is_placed or hand.source not in (SENT, TYPED) else people_of(hand)


def is_same_company(earlier: frozenset[str], later: frozenset[str]) -> bool:
    """One player alone may have come over from another table, unless the game is only for two."""
    return len(earlier & later) >= (2 if min(len(earlier), len(later)) > 2 else 1)


def shared_players(earlier: HandResult, later: HandResult) -> int:
    names = people_of(earlier)
    return sum([person(player.name) in names for player in later.players])
