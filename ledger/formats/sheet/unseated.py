"""Finds the players of a sheet that lists no seats, as a dispute over a showdown seldom does."""

from typing import Final

from ledger import events as ev
from ledger.errors import BadRecord
from ledger.events import Event, Seated
from ledger.formats.sheet.cards import cards_in
from ledger.formats.sheet.draft import POSITIONS
from ledger.formats.sheet.lexing import is_chinese
from ledger.formats.sheet.players import CROWD, VERBS
from ledger.formats.sheet.table import OPENINGS
from ledger.formats.sheet.words import Words
from ledger.hand import MAX_SEATS

_NOBODY: Final = (
    "dealer",
    "house",
    "the",
    "floor",
    "who",
    "he",
    "she",
    "i",
    "it",
    "庄",
    "荷",
    "谁",
)
_LONGEST_CHINESE_NAME: Final = 3


def players_named_in(statements: list[Words]) -> list[Seated]:
    """Those who begin a statement, or are dealt to, in the order in which they first act."""
    found = [each for words in statements if (each := _subject(words))]
    names: dict[str, str] = {}
    for name, _ in sorted(found, key=lambda each: not each[1]):
        names.setdefault(name.casefold(), name)
    return [Seated(seat, name) for seat, name in enumerate(names.values(), 1)][:MAX_SEATS]


def needs_seats(events: list[Event], players: int) -> bool:
    """A showdown needs none. But among three or more, only the seats say whose turn it was."""
    if not any(isinstance(event, ev.Shown | ev.Held | ev.Dealt) for event in events):
        return True
    wagers = (ev.Checked, ev.Bet, ev.Raised, ev.Posted, ev.PostedDue, ev.JumpedIn)
    return players > 2 and any(isinstance(event, wagers) for event in events)


def _subject(words: Words) -> tuple[str, bool] | None:
    """A name, and whether the statement is an action of theirs."""
    words.at = 0
    is_dealt = words.skip("deal to|deal|发牌")
    start, keys = words.at, words.keys
    taken = any(each.phrase_at(keys, start) for each in (OPENINGS, CROWD, POSITIONS, VERBS))
    if taken or words.peek() in ("", *_NOBODY):
        return None
    longest = _LONGEST_CHINESE_NAME if is_chinese(keys[start]) else 1
    if longest == 1 and not words.written(start, start + 1)[0].isupper():
        return None
    for end in range(start + 1, min(start + longest, len(keys) - 1) + 1):
        holds_cards = _are_cards_from(words, end + (keys[end] == ":"))
        if holds_cards or (not is_dealt and (keys[end] == ":" or VERBS.phrase_at(keys, end))):
            verb = VERBS.usual.get(VERBS.phrase_at(keys, end) or ())
            if verb == "wins":
                return None  # Nobody is in the hand just for that, so it is a slip in a name.
            return words.written(start, end), verb not in (None, "shows", "has", "is dealt")
    return None


def _are_cards_from(words: Words, at: int) -> bool:
    words.at = at
    try:
        return bool(cards_in(words))
    except BadRecord:
        return False
