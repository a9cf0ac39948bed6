"""What a version 1 ledger kept only in its index: the `--rules` that a hand was imported with."""

import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import suppress

from ledger.codec import compact_json, decode_event
from ledger.errors import BadRecord
from ledger.events import HandStarted
from ledger.store.database import Database


def books_chosen(db: Database, hands: Iterable[tuple[int, Sequence[str]]]) -> dict[int, str]:
    """By key, the name of each book that is not the hand's own. A hand is given as its events.

    A derived event names its book within the chain, so it outranks what the index says.
    """
    texts, indexed = dict(hands), {}
    with suppress(sqlite3.OperationalError):  # The index may be lost.
        among = "key IN (SELECT value FROM json_each(?))"
        rows = db.rows("hands", "key, book", among, compact_json(list(texts)))
        indexed = dict(rows)
    chosen = {}
    for key, events in texts.items():
        with suppress(BadRecord, ValueError, IndexError):  # Opening the hand reports any damage.
            header, name = decode_event(events[0]), _named_in(events) or indexed.get(key)
            if isinstance(name, str) and type(header) is HandStarted and name not in _own(header):
                chosen[key] = name
    return chosen


def _named_in(events: Sequence[str]) -> str | None:
    for text in reversed(events):
        if '"derived":{' in text:
            return getattr(getattr(decode_event(text), "derived", None), "book", None)
    return None


def _own(header: HandStarted) -> tuple[str, ...]:
    """The names that version 1 would have indexed if no book had been chosen."""
    if header.rules:
        return "", header.rules
    return ("", header.site, "online") if header.site else ("", "wsop-live")
