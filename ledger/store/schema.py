"""The tables. The record's are permanent; the index's can be dropped and made again."""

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
MIGRATIONS: Final[tuple[tuple[str, ...], ...]] = (_VERSION_1,)
VERSION: Final = len(MIGRATIONS)

# Players are filed by era, a run of keys, before their name. An import then writes to the same
# few pages however large the ledger is, and a search costs one seek an era.
ERA: Final = 4096

INDEX_TABLES: Final = ("hands", "players", "findings", "unreviewed", "clues", "runs", "reviews")
INDEX: Final = (
    """CREATE TABLE hands (
        key INTEGER PRIMARY KEY,
        number TEXT,
        fingerprint BLOB NOT NULL,
        site TEXT,
        game TEXT NOT NULL,
        table_name TEXT,
        dealer TEXT,
        time TEXT,
        currency TEXT,
        scale INTEGER NOT NULL,
        length INTEGER NOT NULL,
        book TEXT NOT NULL,
        engine TEXT NOT NULL,
        verdict TEXT NOT NULL,
        status TEXT NOT NULL,
        misdirected INTEGER NOT NULL
    )""",
    # Numbers mostly rise, so this grows at its end, where fingerprints alone would scatter.
    "CREATE INDEX hands_by_number ON hands (number, fingerprint)",
    "CREATE INDEX hands_by_table ON hands (table_name)",
    """CREATE TABLE players (
        era INTEGER NOT NULL,
        name TEXT NOT NULL,
        hand INTEGER NOT NULL,
        PRIMARY KEY (era, name, hand)
    ) WITHOUT ROWID""",
    """CREATE TABLE findings (
        hand INTEGER NOT NULL,
        ordinal INTEGER NOT NULL,
        code TEXT NOT NULL,
        severity TEXT NOT NULL,
        player TEXT,
        blame TEXT NOT NULL,
        settled INTEGER NOT NULL,
        PRIMARY KEY (hand, ordinal)
    ) WITHOUT ROWID""",
    """CREATE TABLE unreviewed (
        hand INTEGER PRIMARY KEY,
        clues TEXT NOT NULL,
        run INTEGER,
        moment INTEGER NOT NULL,
        ordinal INTEGER NOT NULL,
        seam BLOB NOT NULL,
        is_kill INTEGER NOT NULL
    )""",
    """CREATE TABLE clues (
        clue INTEGER NOT NULL,
        hand INTEGER NOT NULL,
        PRIMARY KEY (clue, hand)
    ) WITHOUT ROWID""",
    """CREATE TABLE runs (
        run INTEGER NOT NULL,
        moment INTEGER NOT NULL,
        ordinal INTEGER NOT NULL,
        hand INTEGER NOT NULL,
        seam BLOB NOT NULL,
        is_kill INTEGER NOT NULL,
        PRIMARY KEY (run, moment, ordinal, hand)
    ) WITHOUT ROWID""",
    "CREATE INDEX runs_with_kills ON runs (run, moment, ordinal) WHERE is_kill",
    # A review's findings are in `findings` too, with ordinals below zero.
    """CREATE TABLE reviews (
        hand INTEGER PRIMARY KEY,
        verdict TEXT NOT NULL,
        counted INTEGER NOT NULL,
        remarks TEXT NOT NULL
    )""",
)
