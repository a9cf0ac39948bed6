"""The record: one row an append, each chained to the one before."""

import json
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from hashlib import sha256
from itertools import groupby
from typing import Final, NamedTuple, cast

from attrs import evolve, field, frozen

from ledger.codec import compact_json, decode_event
from ledger.errors import BadRecord
from ledger.events import Event, HandStarted
from ledger.hand import Hand
from ledger.recorded_book import book_text, with_book
from ledger.store.database import Database
from ledger.store.errors import LedgerDamaged, NoSuchHand
from ledger.store.sources import unpack
from ledger.store.version_1 import books_chosen

_UNDECODABLE = (BadRecord, ValueError, TypeError, AttributeError, LookupError, zlib.error)
_inflate: Final = lru_cache(maxsize=8)(zlib.decompress)  # Neighbours are fetched one by one.


class Entry(NamedTuple):
    """A row of `entries`."""

    seq: int
    hand: int  # The hand's key, which is the `seq` of its first entry.
    position: int  # How many of the hand's events came before these.
    appended: str
    request: str | None
    chunk: int | None
    chunk_hash: bytes | None  # Only in the first entry to use the chunk.
    source: str
    lines: str
    events: str
    hash: bytes

    def texts(self) -> list[str]:
        """Each event as JSON. An entry that only gives its hand a rule book has none."""
        # Cutting the array unparsed lets the codec's cache work. It is safe because quotes within
        # text are escaped, and only an event has a `type`.
        if not isinstance(events := cast(object, self.events), str):
            raise _damaged(self)
        return events[1:-1].replace(',{"type":', '\n{"type":').split("\n") if events != "[]" else []

    def decode(self) -> tuple[Event, ...]:
        try:
            return tuple([decode_event(text) for text in self.texts()])
        except _UNDECODABLE as error:
            raise _damaged(self) from error


SELECT_ENTRIES: Final = f"SELECT {', '.join(Entry._fields)} FROM entries"


def join_events(encoded: Iterable[str]) -> str:
    return f"[{','.join(encoded)}]"


def join_lines(lines: tuple[int, ...], last: int) -> str:
    """Each line as a step from the one before, which is mostly a single digit."""
    steps = []
    for line in lines:
        steps.append(str(line - last) if line else "null")
        last = line or last
    return f"[{','.join(steps)}]"


def _split_lines(steps: str, last: int) -> tuple[int, ...]:
    return tuple([0 if step is None else (last := last + step) for step in json.loads(steps)])


def genesis(ledger_id: str) -> bytes:
    """The hash that the first entry is chained to."""
    return link(b"", [ledger_id])


def link(previous: bytes, columns: Iterable[object]) -> bytes:
    """An entry's hash. Each column goes in with its type and length, so no two rows look alike."""
    parts = [previous]
    for value in columns:
        if isinstance(value, str):
            kind, data = b"t", value.encode("utf-8", "surrogateescape")
        elif isinstance(value, bytes):
            kind, data = b"b", value
        else:
            kind, data = (b"n", b"") if value is None else (b"i", b"%a" % value)
        parts += (b"%b%d:" % (kind, len(data)), data)
    return sha256(b"".join(parts)).digest()


def ledger_id(db: Database) -> str:
    return str(db.value("SELECT id FROM ledger"))


def head(db: Database) -> tuple[int, bytes]:
    """How many entries there are, and the hash of the last."""
    row = db.run("SELECT seq, CAST(hash AS BLOB) FROM entries ORDER BY seq DESC LIMIT 1").fetchone()
    return row or (0, genesis(ledger_id(db)))


@frozen
class Parcel:
    """Some hands as they are stored. It is cheap to fetch and to pickle; `open` does the work."""

    entries: tuple[tuple[Entry, ...], ...]  # A hand's together.
    chunks: Mapping[int, bytes]
    remarks: Mapping[int, str] = field(factory=dict)  # By key, for hands that have a review.
    books: Mapping[int, str] = field(factory=dict)  # By key, those that version 1 did not record.

    def __len__(self) -> int:
        return len(self.entries)

    def open(self) -> Iterator[tuple[int, Hand]]:
        """Each hand with its key, just as it was read from its file."""
        held, inflated = None, b""
        for entries in self.entries:
            hand = None
            for entry in entries:
                try:
                    if entry.chunk not in (None, held):
                        held, inflated = entry.chunk, _inflate(self.chunks[entry.chunk or 0])
                    hand = joined(hand, entry, inflated)
                except _UNDECODABLE as error:
                    raise _damaged(entry) from error
            assert hand
            if book := self.books.get(entries[0].hand):
                hand = Hand(hand.events, hand.lines, with_book(hand.source, book))
            yield entries[0].hand, hand


def joined(hand: Hand | None, entry: Entry, inflated: bytes) -> Hand:
    """The hand so far, and one entry more."""
    if entry.position != (len(hand.events) if hand else 0):
        raise _damaged(entry)
    events = entry.decode()
    if hand and not hand.lines and entry.chunk is None and entry.lines == "[]":
        return Hand(hand.events + events, (), hand.source)  # Most live appends bring no text.
    source = unpack(entry.source, inflated)
    lines = _split_lines(entry.lines, source.line)
    if hand is None:
        if type(events[0]) is not HandStarted:
            raise _damaged(entry)
        return Hand(events, lines, source)
    if hand.lines or lines:
        lines = _padded(hand.lines, len(hand.events)) + _padded(lines, len(events))
    grown = evolve(hand.source, text=hand.source.text + source.text)
    return Hand(
        hand.events + events, lines, with_book(grown, book_text(source) or book_text(grown))
    )


def _padded(lines: tuple[int, ...], length: int) -> tuple[int, ...]:
    return lines + (0,) * (length - len(lines))


def _damaged(entry: Entry) -> LedgerDamaged:
    return LedgerDamaged(f"hand @{entry.hand} is damaged in the ledger, at entry {entry.seq}")


def entries_of(db: Database, keys: Sequence[int]) -> tuple[tuple[Entry, ...], ...]:
    """The entries of each of these hands."""
    rows = db.run(
        f"{SELECT_ENTRIES} WHERE hand IN (SELECT value FROM json_each(?)) ORDER BY hand, seq",
        compact_json(list(keys)),
    )
    found = {key: tuple(group) for key, group in groupby(map(Entry._make, rows), lambda e: e.hand)}
    try:
        return tuple(found[key] for key in keys)
    except KeyError as missing:
        raise NoSuchHand(f"the ledger has no hand @{missing}") from None


def _is_of_version_1(entry: Entry) -> bool:
    """A book that is in the chain stands, whatever version the file claims to be."""
    return type(entry.events) is str and '"book":' not in str(entry.source)


def fetch(db: Database, keys: Sequence[int]) -> Parcel:
    entries = entries_of(db, keys)
    wanted = {entry.chunk for hand in entries for entry in hand if isinstance(entry.chunk, int)}
    chunks = db.run(
        "SELECT id, data FROM chunks WHERE id IN (SELECT value FROM json_each(?))",
        compact_json(list(wanted)),
    )
    if db.version() > 1:
        return Parcel(entries, dict(chunks))
    sound = [hand for hand in entries if all(map(_is_of_version_1, hand))]
    texts = [(hand[0].hand, [text for entry in hand for text in entry.texts()]) for hand in sound]
    return Parcel(entries, dict(chunks), books=books_chosen(db, texts))
