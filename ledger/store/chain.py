"""The one place where the record grows."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from hashlib import sha256

from ledger.hand import Source
from ledger.recorded_book import with_book
from ledger.store.batch import Bundle
from ledger.store.database import Database
from ledger.store.entries import Entry, entries_of, head, link
from ledger.store.sources import Packer

_INSERT = f"INSERT INTO entries VALUES ({', '.join('?' * len(Entry._fields))})"


def chain(
    db: Database,
    bundle: Bundle,
    *,
    key: int | None = None,
    position: int = 0,
    request: str | None = None,
) -> range:
    """Append a bundle's entries and return their numbers. With no `key`, each begins a hand."""
    parts = [
        (key, position, source, draft.lines, draft.events)
        for draft, source in zip(bundle.drafts, bundle.sources, strict=True)
    ]
    return _append(db, parts, bundle.chunk, request)


def chain_books(db: Database, books: Mapping[int, str]) -> None:
    """Append, for each of these keys, an entry with no events that gives the hand a rule book."""
    packer = Packer()
    parts: list[tuple[int | None, int, str, str, str]] = []
    for key, book in books.items():
        last = entries_of(db, [key])[0][-1]
        source = packer.add(with_book(Source("", None), book))
        parts.append((key, last.position + len(last.texts()), source, "[]", "[]"))
    if parts:
        _append(db, parts, packer.chunk(), None)


def _append(
    db: Database,
    parts: Sequence[tuple[int | None, int, str, str, str]],
    data: bytes | None,
    request: str | None,
) -> range:
    chunk = chunk_hash = None
    if data:
        chunk = db.value("SELECT coalesce(max(id), 0) + 1 FROM chunks")
        chunk_hash = sha256(data).digest()
        db.run("INSERT INTO chunks VALUES (?, ?)", chunk, data)
    length, previous = head(db)
    numbers = range(length + 1, length + 1 + len(parts))
    now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    rows = []
    for seq, (key, position, source, lines, events) in zip(numbers, parts, strict=True):
        row = (seq, key or seq, position, now, request, chunk, chunk_hash, source)
        previous = link(previous, (*row, lines, events))
        rows.append((*row, lines, events, previous))
        chunk_hash = None  # Once in the chain, it holds for the entries that follow.
    db.run_many(_INSERT, rows)
    return numbers
