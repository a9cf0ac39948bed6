"""The one place where the record grows."""

from datetime import UTC, datetime
from hashlib import sha256

from ledger.store.batch import Bundle
from ledger.store.database import Database
from ledger.store.entries import Entry, head, link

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
    chunk = chunk_hash = None
    if bundle.chunk:
        chunk = db.value("SELECT coalesce(max(id), 0) + 1 FROM chunks")
        chunk_hash = sha256(bundle.chunk).digest()
        db.run("INSERT INTO chunks VALUES (?, ?)", chunk, bundle.chunk)
    length, previous = head(db)
    numbers = range(length + 1, length + 1 + len(bundle.drafts))
    now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    rows = []
    for seq, draft, source in zip(numbers, bundle.drafts, bundle.sources, strict=True):
        row = (seq, key or seq, position, now, request, chunk, chunk_hash, source)
        previous = link(previous, (*row, draft.lines, draft.events))
        rows.append((*row, draft.lines, draft.events, previous))
        chunk_hash = None  # Once in the chain, it holds for the entries that follow.
    db.run_many(_INSERT, rows)
    return numbers
