"""Finds the players of a sheet that lists no seats, as a dispute over a showdown seldom does."""

import re
from itertools import count
from typing import Final

from ledger import events as ev
from ledger.errors import BadRecord
from ledger.events import Event, Seated
from ledger.formats.sheet.cards import cards_in
from ledger.formats.sheet.draft import POSITIONS
from ledger.formats.sheet.holdings import stack_in
from ledger.formats.sheet.lexing import Key, is_chinese, key_of
from ledger.formats.sheet.players import CROWD, VERBS
from ledger.formats.sheet.remarks import without_brackets
from ledger.formats.sheet.table import OPENINGS
from ledger.formats.sheet.words import Words
from ledger.hand import MAX_SEATS
from ledger.money import Chips

_NOBODY: Final = (
    "dealer",
    "house",
    "the",
    "floor",
    "who",
    "he",
    "she",
    "i",
    "we",
    "there",
    "what",
    "then",
    "it",
    "庄",
    "荷",
    "谁",
)
_LONGEST_CHINESE_NAME: Final = 3
_LONGEST_NAME: Final = 4  # Words or Chinese characters, where cards follow it.
_BY_SEAT: Final = re.compile("seat [1-9][0-9]?")
_MOST_WORDS: Final = 100  # Of one statement that are searched for names.
_NO_SIGN_OF_A_SEAT: Final = ("wins", "gets", "scoops", "split", "receives", "says", "loses")


def players_named_in(statements: list[Words], scale: int) -> list[Seated]:
    """Those who begin a statement, or are dealt to, in the order in which they first act."""
    parts = [part for words in statements for part in _clauses(words)]
    found = [(each, words) for words in parts if (each := _subject(words))]
    names: dict[Key, str] = {}
    stacks: dict[Key, Chips | None] = {}
    for (name, _), words in sorted(found, key=lambda each: not each[0][1]):
        names.setdefault(key := key_of(name), name)
        words.at = len(key)
        if words.skip("has|had|有") and (stack := stack_in(words, scale)):
            stacks.setdefault(key, stack)
    # One who is known only as `seat 3` sits there.
    own = {key: int(key[1]) for key in names if _BY_SEAT.fullmatch(" ".join(key))}
    free = (seat for seat in count(1) if seat not in own.values())
    seated = [Seated(own.get(key) or next(free), names[key], stacks.get(key)) for key in names]
    return seated[:MAX_SEATS]


def _clauses(words: Words) -> list[Words]:
    """A statement without its brackets, and each part of it that follows a comma or an "and"."""
    bare = next(without_brackets(words), [words])[:1] or [words]
    keys = bare[0].keys[:_MOST_WORDS]
    starts = [at + 1 for at, key in enumerate(keys[:-1]) if key in (",", "and", "vs", "against")]
    later = [bare[0].part(start) for start in starts]
    return [bare[0], *[part for part in later if _holder(part)]]


def needs_seats(events: list[Event], players: int) -> bool:
    """A showdown needs none. But among three or more, only the seats say whose turn it was."""
    if not any(isinstance(event, ev.Shown | ev.Held | ev.Dealt) for event in events):
        return True
    wagers = (ev.Checked, ev.Bet, ev.Raised, ev.Posted, ev.PostedDue, ev.JumpedIn)
    return players > 2 and any(isinstance(event, wagers) for event in events)


def _subject(words: Words) -> tuple[str, bool] | None:
    """A name, and whether the statement is an action of theirs."""
    if holder := _holder(words):
        return holder, False
    words.at = 0
    is_dealt = words.skip("deal to|deal|发牌")
    start, keys = words.at, words.keys
    if _begins_no_name(words):
        return None
    longest = _LONGEST_CHINESE_NAME if is_chinese(keys[start]) else 1
    if longest == 1 and not words.written(start, start + 1)[0].isupper():
        return None
    for end in range(start + 1, min(start + longest, len(keys) - 1) + 1):
        holds_cards = _are_cards_from(words, end + (keys[end] == ":"))
        if holds_cards or (not is_dealt and (keys[end] == ":" or VERBS.phrase_at(keys, end))):
            verb = VERBS.usual.get(VERBS.phrase_at(keys, end) or ())
            if verb in _NO_SIGN_OF_A_SEAT:
                return None  # Nobody is in the hand just for that, so it is a slip in a name.
            name = re.sub("['’]s$", "", words.written(start, end))
            return name, verb not in (None, "shows", "has", "is dealt")
    return None


def _holder(words: Words) -> str | None:
    """Whoever is said to have some cards is a player, however the name is written."""
    words.at, keys = 0, words.keys
    if _begins_no_name(words) or (is_chinese(keys[0]) and len(keys) < 3):
        return None
    for end in range(1, min(_LONGEST_NAME, len(keys) - 1) + 1):
        verb = VERBS.phrase_at(keys, end) or ()
        if VERBS.usual.get(verb) in ("has", "shows", "all-in") or keys[end] in (":", "是"):
            words.at = end + max(1, len(verb))
            words.skip("with|has|:")
            is_cards = _are_cards_from(words, words.at, words.find(",", "and", "for", "vs"))
            return re.sub("['’]s$", "", words.written(0, end)) if is_cards else None
        if verb or keys[end] in (",", "and", "he", "she", "claims", "thinks"):
            return None
    return None


def _begins_no_name(words: Words) -> bool:
    known = (OPENINGS, CROWD, POSITIONS, VERBS)
    taken = any(each.phrase_at(words.keys, words.at) for each in known)
    return taken or words.peek() in ("", *_NOBODY)


def _are_cards_from(words: Words, at: int, end: int | None = None) -> bool:
    words.at = at
    try:
        return bool(cards_in(words, end))
    except BadRecord:
        return False
