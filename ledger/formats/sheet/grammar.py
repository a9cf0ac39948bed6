"""Tells what kind of statement some words make, and reads it."""

from ledger.errors import BadRecord
from ledger.events import Event
from ledger.formats.sheet.draft import Clash, Draft
from ledger.formats.sheet.header import Fields, key_in, read_seat, read_setting
from ledger.formats.sheet.players import VERBS
from ledger.formats.sheet.table import OPENINGS
from ledger.formats.sheet.words import Words


class NoStatement(BadRecord):
    """Words that begin as no statement does."""


def read_statement(words: Words, draft: Draft, restate: bool = False) -> None:
    """Add a statement to the draft, or raise and add none of it. `slips` words the error.

    With `restate`, a key may be given again, and its last value stands.
    """
    made = meaning_of(words, draft)
    if isinstance(made, list):
        for event in made:
            draft.add(event)
    elif isinstance(made, dict):
        for field, value in made.items():
            if not restate and draft.header.get(field, value) != value:
                raise Clash(
                    f"'{key_in(words)}:' contradicts an earlier statement; "
                    "remove one of them, or begin a new hand with 'hand:'"
                )
        draft.header.update(made)
    else:
        draft.add(made)


def meaning_of(words: Words, draft: Draft) -> Event | list[Event] | Fields:
    """What a statement would add to the draft."""
    words.at = 0
    key = key_in(words)
    if key is None:
        return _read_play(words, draft)
    return read_seat(words, draft) if key == "seat" else read_setting(words, draft)


def _read_play(words: Words, draft: Draft) -> Event | list[Event]:
    """A player may be called Rake or Board, so a keyword that leads nowhere is tried as a name."""
    mistake: BadRecord | None = None
    if opening := words.take(OPENINGS):
        try:
            made = opening(words, draft)
            words.finish()
            return made
        except BadRecord as error:
            mistake, words.at = error, 0
    for seat, end in draft.named(words):
        words.at = end
        words.skip(":")
        if verb := words.take(VERBS):
            made = verb(words, draft, seat)
            words.finish()
            return made
    raise mistake or NoStatement("this is not a statement")


def has_verb(words: Words) -> bool:
    """Whether a verb comes where one would after a name."""
    return any(VERBS.phrase_at(words.keys, at) for at in (1, 2, 3))
