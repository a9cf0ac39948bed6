"""Tells what kind of statement some words make, or what they were meant to be."""

import re

from ledger.errors import BadRecord
from ledger.events import Event
from ledger.formats.sheet.draft import Draft
from ledger.formats.sheet.header import KEYS, key_in, read_seat, read_setting
from ledger.formats.sheet.players import VERBS
from ledger.formats.sheet.table import OPENINGS
from ledger.formats.sheet.words import Words

_LIKE_A_SEAT = re.compile(r"(?:s[aet]{2,4}|s[ae]\wt|s\wat|sea\w|\weat) ?[0-9]+$|seat[0-9]*\b")


def read_statement(words: Words, draft: Draft, restate: bool = False) -> None:
    """Add a statement to the draft, or raise and add none of it.

    With `restate`, a key may be given again, and its last value stands.
    """
    words.at = 0
    key = key_in(words)
    if key == "seat":
        draft.add(read_seat(words, draft))
    elif key:
        fields = read_setting(words, draft)
        if not restate and any(draft.header.get(f, new) != new for f, new in fields.items()):
            raise BadRecord(
                f"'{key}:' contradicts an earlier statement; "
                "remove one of them, or begin a new hand with 'hand:'"
            )
        draft.header.update(fields)
    else:
        made = _read_play(words, draft)
        for event in made if isinstance(made, list) else [made]:
            draft.add(event)


def _read_play(words: Words, draft: Draft) -> Event | list[Event]:
    """A player may be called Rake or Board, so a keyword that leads nowhere is tried as a name."""
    mistake = None
    if opening := words.take(OPENINGS):
        try:
            made = opening(words, draft)
            words.finish()
            return made
        except BadRecord as error:
            mistake = error
    words.at = 0
    for seat, end in draft.named(words):
        words.at = end
        words.skip(":")
        if verb := words.take(VERBS):
            made = verb(words, draft, seat)
            words.finish()
            return made
    raise mistake or _diagnose(words, draft)


def _diagnose(words: Words, draft: Draft) -> BadRecord:
    key = meant_key(words, draft)
    words.at = 0
    if key:
        typed = words.written(0, words.find(":"))[:40]
        number = next(iter(re.findall("[0-9]{1,3}", typed)), "1")
        meant = f"seat {number}" if key == "seat" else key
        if ":" not in words.keys and words.take(KEYS) is not None and words.left:
            return BadRecord(f"a key needs a colon; did you mean '{key}: {words.text()[:40]}'?")
        return BadRecord(f"'{typed}' is not a statement; did you mean '{meant}:'?")
    if named := draft.named(words):
        words.at = named[0][1]
        words.skip(":")
        return words.mistake("an action", VERBS.advice(words.ahead()))
    guess = OPENINGS.nearest(words.ahead(), 0.7)
    if guess and (" " in guess or not has_verb(words)):  # `everyone antes` holds a verb itself.
        return words.mistake("a statement", f"did you mean '{guess}'?")
    if has_verb(words) or draft.nearest_name(words):
        return draft.stranger(words)
    if ":" in words.keys:
        return words.mistake("a key", KEYS.advice(()))
    return words.mistake(
        "a statement", "begin with a key, a player's name, 'deal' or 'board', or '#' for a comment"
    )


def meant_key(words: Words, draft: Draft) -> str | None:
    """The header key that a statement has, or would have but for a slip or a missing colon."""
    words.at = 0
    if (key := key_in(words)) or draft.named(words):
        return key
    if ":" not in words.keys and has_verb(words):
        return None
    if _LIKE_A_SEAT.match(" ".join(words.ahead(2))):
        return "seat"
    if ":" in words.keys:
        typed = words.keys[: words.find(":")]
        return None if OPENINGS.nearest(typed, 0.8) else KEYS.nearest(typed)
    usual = KEYS.usual.get(words.ahead(2)) or KEYS.usual.get(words.ahead(1))
    return None if words.ahead(1) in OPENINGS.usual else usual


def has_verb(words: Words) -> bool:
    """Whether a verb comes where one would after a name."""
    return any(
        words.keys[start : start + size] in VERBS.meanings for start in (1, 2, 3) for size in (1, 2)
    )
