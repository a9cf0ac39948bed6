"""Checks that a ledger still holds what was appended to it."""

import sqlite3
import struct
from collections.abc import Callable
from contextlib import closing
from functools import cache
from hashlib import sha256

from attrs import frozen

from ledger.errors import FloorcallError
from ledger.store import indexing
from ledger.store.assessment import Assess
from ledger.store.checkpoint import Checkpoint
from ledger.store.database import REBUILD, Database
from ledger.store.entries import SELECT_ENTRIES, Entry, genesis, head, ledger_id, link
from ledger.store.errors import LedgerDamaged, NoSuchHand
from ledger.store.index_tables import index_schema, schema_of
from ledger.store.record_tables import MIGRATIONS
from ledger.store.reviews import is_behind


@frozen
class Problem:
    """`kind` is `file`, `schema`, `altered`, `removed`, `reordered`, `source`, `checkpoint`
    or `index`."""

    kind: str
    message: str
    entry: int | None = None
    hand: int | None = None  # Its key.


@frozen
class Verification:
    """The first problem of each check. After a break in the chain, nothing later can be trusted."""

    problems: tuple[Problem, ...]
    entries: int  # Those before the first break in the chain.
    hands: int  # The hands that begin in those entries.
    not_reassessed: int  # Hands whose rows were not compared: all in a stale index, or else none.
    stale: bool = False  # Another version made the index. It is not used, and will be remade.
    holds_books: bool = True  # Version 1 kept the choice of a hand's rule book outside the chain.

    @property
    def ok(self) -> bool:
        return not self.problems


def checkpoint(db: Database) -> Checkpoint:
    length, last = head(db)
    return Checkpoint(ledger_id(db), length, last.hex())


def verify(
    db: Database, against: Checkpoint | None, assess: Assess | None, jobs: int | None
) -> Verification:
    with db.reading():
        db.value("PRAGMA schema_version")  # A lock shows here, and is not mistaken for damage.
        # Damaged text must reach the hash as it is, and not stop the reading.
        db.connection.text_factory = lambda data: data.decode("utf-8", "surrogateescape")
        try:
            return _Inspection(db, against, assess, jobs).run()
        finally:
            db.connection.text_factory = str


class _Inspection:
    def __init__(
        self, db: Database, against: Checkpoint | None, assess: Assess | None, jobs: int | None
    ) -> None:
        self.db, self.against, self.assess, self.jobs = db, against, assess, jobs
        self.entries = self.hands = 0
        self.stale = False

    def run(self) -> Verification:
        problems = [
            _attempt("file", self._file),
            _attempt("schema", self._schema),
            broken := _attempt("file", self._chain),
            _attempt("checkpoint", self._checkpoint),
            None if broken or self.stale else _attempt("index", self._index),
        ]
        found = tuple(dict.fromkeys(filter(None, problems)))
        skipped, holds_books = self.hands * self.stale, self.db.version() > 1
        return Verification(found, self.entries, self.hands, skipped, self.stale, holds_books)

    def _file(self) -> Problem | None:
        verdict = " ".join(self.db.value("PRAGMA integrity_check(1)").split())
        return None if verdict == "ok" else Problem("file", f"the file is damaged: {verdict}")

    def _schema(self) -> Problem | None:
        self.stale = indexing.is_stale(self.db)
        expected = _record_schema(self.db.version()) | ({} if self.stale else index_schema())
        actual = schema_of(self.db.connection)
        faults = [
            f"the {kind} {name} {'was changed' if (kind, name) in actual else 'is missing'}"
            for (kind, name), sql in expected.items()
            if actual.get((kind, name)) != sql
        ]
        # A reader's own views and indexes are harmless. A trigger could swallow an append.
        added = sorted(actual.keys() - expected.keys())
        faults += [f"the trigger {name!r} was added" for kind, name in added if kind == "trigger"]
        return Problem("schema", "; ".join(faults)) if faults else None

    def _chain(self) -> Problem | None:
        if self.db.value("SELECT count(*) FROM ledger") != 1:
            return Problem("altered", "the ledger's id was removed, or another was added")
        previous = genesis(ledger_id(self.db))
        chunk, chunks = None, 0
        for entry in map(Entry._make, self.db.run(f"{SELECT_ENTRIES} ORDER BY seq")):
            seq = self.entries + 1
            if entry.seq != seq or link(previous, entry[:-1]) != entry.hash:
                return self._describe_break(seq, entry, previous)
            if entry.chunk not in (None, chunk):
                chunk, chunks = entry.chunk, chunks + 1
                data = self.db.value("SELECT data FROM chunks WHERE id = ?", chunk)
                if not isinstance(data, bytes) or sha256(data).digest() != entry.chunk_hash:
                    fate = "removed" if data is None else "altered"
                    what = f"has its source in chunk {chunk}, which was {fate}"
                    return self._problem("source", seq, entry.hand, what)
            previous = entry.hash
            self.entries += 1
            self.hands += entry.position == 0
        seq = self.entries + 1
        if self._ask_index("SELECT 1 FROM hands WHERE key = ?", seq) and not self.stale:
            return self._problem(
                "removed", seq, seq, "is in the index, but was removed from the record"
            )
        if self.db.value("SELECT count(*) FROM chunks") != chunks:
            return Problem("source", "a chunk of source text belongs to no entry")
        return None

    def _describe_break(self, seq: int, found: Entry, previous: bytes) -> Problem:
        """Say what became of entry `seq`, in whose place stands another."""
        began = self._ask_index("SELECT key FROM hands WHERE key = ?", seq)
        if found.seq > seq:
            owner = (
                began or self._hand_that_lost_events() or self._hand_of_moved_entry(seq, previous)
            )
            return self._problem("removed", seq, owner, "was removed")
        own = found.hand if isinstance(found.hand, int) else None
        moved = self.db.value(
            "SELECT seq FROM entries WHERE hand = ? AND position = 0 AND seq != hand", seq
        )
        if moved or found.seq < seq:
            return self._problem("reordered", seq, began or own, "is out of its place")
        what = "was altered" if began else "was altered or moved"
        return self._problem("altered", seq, began or own, what)

    def _hand_that_lost_events(self) -> int | None:
        """The first hand that holds fewer events than the index remembers."""
        return self._ask_index(
            "SELECT key FROM hands WHERE length > (SELECT sum(json_array_length(events))"
            " FROM entries WHERE hand = hands.key) ORDER BY key LIMIT 1"
        )

    def _hand_of_moved_entry(self, seq: int, previous: bytes) -> int | None:
        """The hand of a later entry that would fit the chain here."""
        later = map(Entry._make, self.db.run(f"{SELECT_ENTRIES} WHERE seq > ?", seq))
        return next((e.hand for e in later if link(previous, (seq, *e[1:-1])) == e.hash), None)

    def _checkpoint(self) -> Problem | None:
        kept = self.against
        if kept is None:
            return None
        now = checkpoint(self.db)
        then = self.db.value("SELECT hash FROM entries WHERE seq = ?", kept.length)
        if kept.ledger != now.ledger:
            fault = f"the checkpoint is of ledger {kept.ledger!r}, and this is {now.ledger!r}"
        elif kept.length > now.length:
            fault = f"the ledger was cut short from {kept.length:,} entries to {now.length:,}"
        elif (then if kept.length else genesis(now.ledger)) != bytes.fromhex(kept.head):
            fault = f"the ledger was rewritten at or before entry {kept.length:,}"
        else:
            return None
        return Problem("checkpoint", fault)

    def _index(self) -> Problem | None:
        """The index is a function of the record, so make it again and compare."""
        db = self.db
        with closing(db.private()) as right, right.writing():
            indexing.make(db, right, self.jobs, self.assess)
            indexing.finish(db, right)
            db.connection.text_factory = str  # Much quicker, and what is not text is wrong anyway.
            wrong = self._once_reviewed(right) if is_behind(db) else indexing.difference(db, right)
        if not wrong:
            return None
        about = f" about {self._name(wrong.hand)}" if wrong.hand else ""
        message = f"the index is wrong{about}, in `{wrong.table}`: {wrong.what}; {REBUILD}"
        return Problem("index", message, hand=wrong.hand)

    def _once_reviewed(self, right: Database) -> indexing.Difference | None:
        """Every reader finishes the comparing of hands first, so do as they would, on a copy."""
        with closing(self.db.private()) as copy, copy.writing():
            indexing.copy(self.db, copy)
            try:
                indexing.finish(self.db, copy)
            except (FloorcallError, ValueError, TypeError, LookupError, struct.error):
                return indexing.Difference("unreviewed", None, "its queue cannot be worked off")
            return indexing.difference(copy, right)

    def _problem(self, kind: str, seq: int, key: int | None, what: str) -> Problem:
        whose = f", of {self._name(key)}," if key else ""
        return Problem(kind, f"entry {seq}{whose} {what}", seq, key)

    def _name(self, key: int) -> str:
        number = self._ask_index("SELECT number FROM hands WHERE key = ?", key)
        return f"hand @{key} (number {number!r})" if number else f"hand @{key}"

    def _ask_index(self, sql: str, *values: object) -> int | None:
        """Ask the index, which only helps to name a hand here and may itself be gone."""
        try:
            answer: int | None = self.db.value(sql, *values)
        except sqlite3.DatabaseError:
            return None
        return answer


def _attempt(kind: str, check: Callable[[], Problem | None]) -> Problem | None:
    try:
        return check()
    except (sqlite3.DatabaseError, LedgerDamaged, NoSuchHand, UnicodeError) as error:
        return Problem(kind, f"the {kind} could not be checked: {error}")


@cache
def _record_schema(version: int) -> dict[tuple[str, str], list[str]]:
    with closing(sqlite3.connect(":memory:")) as blank:
        for step in MIGRATIONS[:version]:
            for statement in step:
                blank.execute(statement)
        return schema_of(blank)
