"""The record's tables, which are permanent."""

from typing import Final

APPLICATION_ID: Final = int.from_bytes(b"Flor")
MAX_INTEGER: Final = 2**63 - 1
PAGE_SIZE: Final = 16384  # An entry is nearly 2 kB, so small pages would be left part empty.


def _guards(table: str, out_of_place: str) -> tuple[str, ...]:
    refuse = "BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END"
    return (
        f"CREATE TRIGGER {table}_no_update BEFORE UPDATE ON {table} {refuse}",
        f"CREATE TRIGGER {table}_no_delete BEFORE DELETE ON {table} {refuse}",
        # REPLACE fires neither of those, but it has to name a row that already exists.
        f"CREATE TRIGGER {table}_no_replace BEFORE INSERT ON {table} WHEN {out_of_place} {refuse}",
    )


_VERSION_1 = (
    "CREATE TABLE ledger (id TEXT NOT NULL)",
    "CREATE TABLE chunks (id INTEGER PRIMARY KEY, data BLOB NOT NULL)",
    """CREATE TABLE entries (
        seq INTEGER PRIMARY KEY,
        hand INTEGER NOT NULL,
        position INTEGER NOT NULL,
        appended TEXT NOT NULL,
        request TEXT,
        chunk INTEGER,
        chunk_hash BLOB,
        source TEXT NOT NULL,
        lines TEXT NOT NULL,
        events TEXT NOT NULL,
        hash BLOB NOT NULL
    )""",
    "CREATE INDEX entries_by_hand ON entries (hand)",
    "CREATE INDEX entries_by_request ON entries (request) WHERE request IS NOT NULL",
    """CREATE VIEW events AS SELECT
        entries.hand AS hand,
        entries.position + item.key AS position,
        json_extract(item.value, '$.type') AS type,
        json_extract(item.value, '$.seat') AS seat,
        item.value AS event
    FROM entries, json_each(entries.events) AS item""",
    *_guards("ledger", "EXISTS (SELECT 1 FROM ledger)"),
    *_guards("chunks", "NEW.id != coalesce((SELECT max(id) FROM chunks), 0) + 1"),
    *_guards("entries", "NEW.seq != coalesce((SELECT max(seq) FROM entries), 0) + 1"),
    "INSERT INTO ledger VALUES (lower(hex(randomblob(16))))",
)

# Step n takes a ledger from version n to n + 1. Add steps; never change one, or a stored entry.
# Version 2 has the same tables. Its entries may hold a rule book, and events that are new with it.
MIGRATIONS: Final[tuple[tuple[str, ...], ...]] = (_VERSION_1, ())
VERSION: Final = len(MIGRATIONS)
