"""Tells what kind of statement some words make, or what they were meant to be."""

from ledger.errors import BadRecord
from ledger.events import Event
from ledger.formats.sheet.draft import Draft
from ledger.formats.sheet.header import KEYS, key_in, read_seat, read_setting
from ledger.formats.sheet.players import VERBS
from ledger.formats.sheet.table import OPENINGS
from ledger.formats.sheet.words import Words, is_number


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
    for seat, words.at in draft.named(words):
        words.skip(":")
        if verb := words.take(VERBS):
            made = verb(words, draft, seat)
            words.finish()
            return made
    raise mistake or _diagnose(words, draft)


def _diagnose(words: Words, draft: Draft) -> BadRecord:
    words.at = 0
    named = draft.named(words)
    if named and named[0][0] in draft.players and words.peek() != "seat":
        words.at = named[0][1]
        words.skip(":")
        return words.mistake("an action", VERBS.advice(words.ahead()))
    if guess := meant_key(words, draft):
        typed = words.written(0, words.find(":"))[:40]
        if guess == "seat":
            number = next(filter(is_number, words.keys[1:2]), "1")
            return BadRecord(
                f"'{typed}' is not a statement; did you mean 'seat {number}:'? "
                "A name and a stack follow it"
            )
        return BadRecord(f"'{typed}' is not a statement; did you mean '{guess}:'?")
    if named:
        words.at = named[0][1]
        return words.mistake("an action", VERBS.advice(words.ahead()))
    if guess := OPENINGS.nearest(words.ahead(), 0.7):
        if not (has_verb(words) and draft.nearest_name(words)):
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
    if key := key_in(words):
        return key
    words.at = 0
    if has_verb(words) and not KEYS.usual.get(words.ahead(2)):
        return None
    first = words.peek().rstrip("0123456789")
    if len(first) in range(3, 6) and len(set(first) & set("seat")) >= 3 and first[0] == "s":
        if is_number(words.peek(1)) or first != words.peek() or first == "seat":
            return "seat"
    colon = words.find(":")
    if colon < len(words.keys):
        return (
            None
            if draft.nearest_name(words) and not KEYS.nearest(words.keys[:colon], 0.75)
            else KEYS.nearest(words.keys[:colon])
        )
    return KEYS.usual.get(words.ahead(2)) or KEYS.usual.get(words.ahead(1))


def has_verb(words: Words) -> bool:
    """Whether a verb comes where one would after a name."""
    return any(
        words.keys[start : start + size] in VERBS.meanings for start in (1, 2, 3) for size in (1, 2)
    )
