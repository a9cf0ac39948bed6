"""Makes the index from the record, keeps it current, and compares two indexes.

Whoever asks the index gets one that this code made. A stale index is remade in the ledger's file,
which also migrates an older ledger. A reader that may not write there gets a private index, which
lasts as long as the ledger is open.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cache
from hashlib import sha256
from itertools import islice, zip_longest
from pkgutil import resolve_name
from typing import Any, Final, NamedTuple, Protocol

from ledger.store import index
from ledger.store.assessment import Assess
from ledger.store.chain import chain_books
from ledger.store.database import Database
from ledger.store.entries import Parcel, fetch, head
from ledger.store.errors import LedgerError
from ledger.store.index import Projection
from ledger.store.index_tables import INDEX, index_schema
from ledger.store.reviews import Reviews, is_behind
from ledger.store.search import EVERY_HAND, parcels

PARCEL: Final = 256  # Hands that are read from the record, and handed to a worker, together.

# The ledger knows no poker, yet whoever opens an old one must get today's verdicts from it.
# So what judges its hands is a plug-in, which is found by this name.
_INDEXER: Final = "replay.batch.indexer"
_AT_A_TIME = 4096  # Rows to copy in one statement.


class Indexer(Protocol):
    def version(self) -> str:
        """It changes whenever anything does that a row of the index could depend on."""

    def project(
        self, parcels: Iterable[Parcel], jobs: int | None, assess: Assess | None
    ) -> Iterator[list[tuple[int, Projection]]]: ...

    def review_some(self, reviews: Reviews) -> object:
        """Take some hands off the queue, and compare them with the rest."""


def indexer() -> Indexer:
    found: Indexer = resolve_name(_INDEXER)
    return found


@cache
def version() -> str:
    return sha256(repr((indexer().version(), index_schema())).encode()).hexdigest()[:32]


def is_stale(db: Database) -> bool:
    """Whether other code than this made the index. Such an index is never asked anything."""
    if db.version() < 2 or not db.has_table("index_version"):
        return True
    return db.rows("index_version", "*") != [(version(),)]


def begin(target: Database) -> None:
    """Leave an empty index of this version."""
    target.clear_index()
    target.add("index_version", [(version(),)])


def make(record: Database, target: Database, jobs: int | None, assess: Assess | None) -> None:
    """Index every hand afresh. Comparing them is left in the queue."""
    begin(target)
    every = parcels(record, record, EVERY_HAND, PARCEL)
    for hands in indexer().project(every, jobs, assess):
        index.insert(target, hands)


def catch_up(record: Database, target: Database, covered: int) -> None:
    """Bring a private index up to date with the entries after `covered`."""
    sql = "SELECT DISTINCT hand FROM entries WHERE seq > ? ORDER BY hand"
    keys = [key for (key,) in record.run(sql, covered)]
    some = (fetch(record, keys[at : at + PARCEL]) for at in range(0, len(keys), PARCEL))
    for hands in indexer().project(some, 1, None):
        for key, hand in hands:
            index.update(target, key, hand, None if key <= covered else ())


def finish(record: Database, target: Database) -> None:
    """Compare every hand that is still in the queue with the rest."""
    while is_behind(target):
        indexer().review_some(Reviews(record, target))


def copy(source: Database, target: Database) -> None:
    target.clear_index()
    for name in INDEX:
        rows = _in_order(source, name)
        while some := list(islice(rows, _AT_A_TIME)):
            target.add(name, some)


class Difference(NamedTuple):
    table: str
    hand: int | None
    what: str


def difference(stored: Database, right: Database) -> Difference | None:
    """The first row in which two indexes differ. No table or column is left out."""
    for name, layout in INDEX.items():
        columns = list(layout.columns)
        for ours, theirs in zip_longest(_in_order(stored, name), _in_order(right, name)):
            if ours == theirs:
                continue
            size = len(layout.key)
            if ours and theirs and ours[:size] == theirs[:size]:
                row = ours
                what = ", ".join(c for c, a, b in zip(columns, ours, theirs, strict=True) if a != b)
            elif ours and not _holds(right, name, ours):
                row, what = ours, "a row that does not follow from the record"
            else:
                row, what = theirs or ours, "a row is missing"
            named = dict(zip(columns, row, strict=True))
            key = named.get("hand", named.get("key"))
            return Difference(name, key if isinstance(key, int) else None, what)
    return None


def _in_order(db: Database, name: str) -> Iterator[tuple[Any, ...]]:
    """Millions of rows pass through here, and the table API would make a dictionary of each."""
    layout = INDEX[name]
    return db.run(f"SELECT {_listed(layout.columns)} FROM {name} ORDER BY {_listed(layout.key)}")


def _holds(db: Database, name: str, row: tuple[Any, ...]) -> bool:
    key = INDEX[name].key
    where = " AND ".join(f'"{column}" IS ?' for column in key)
    return bool(db.table(name).count_where(where, row[: len(key)]))


def _listed(columns: Iterable[str]) -> str:
    return ", ".join(f"[{column}]" for column in columns)


class CurrentIndex:
    def __init__(self, record: Database) -> None:
        self._record = record
        self._private: Database | None = None
        self._covered = 0  # The entries that the private index knows of.
        if record.mode == "create":
            with record.reading():
                is_blank = not record.version()
            if is_blank:
                _renew(record)

    def close(self) -> None:
        if self._private:
            self._private.close()

    @contextmanager
    def reading(self) -> Iterator[Database]:
        record = self._record
        with record.reading():
            if not self._private and not is_stale(record):
                yield record
                return
        if not self._private:
            with suppress(LedgerError), self._writable() as writable:
                _renew(writable)
        with record.reading():
            if not self._private and not is_stale(record):
                yield record
                return
            with self._private_index().reading():
                yield self._private_index()

    @contextmanager
    def writing(self, bulk: bool = False) -> Iterator[None]:
        """One transaction, in which each further write is all or nothing by itself."""
        record = self._record
        with record.gathering(bulk):
            if not is_stale(record):
                yield
                return
            _renew(record)  # In a commit of its own, so that it is kept if the write is refused.
        with record.gathering(bulk):
            _renew(record)
            yield

    @contextmanager
    def reviewing(self) -> Iterator[Reviews]:
        record = self._record
        if record.mode != "read":
            with self.writing(bulk=True):
                yield Reviews(record, record)
            return
        with ExitStack() as stack:
            writable = None
            with suppress(LedgerError):  # It is read-only, or locked for too long.
                if not self._private:
                    opened = stack.enter_context(self._writable())
                    stack.enter_context(opened.gathering(bulk=True))
                    writable = opened
            if writable:
                _renew(writable)
                yield Reviews(writable, writable)
                return
        with record.reading(), self._private_index().writing():
            yield Reviews(record, self._private_index())

    def remake(self, jobs: int | None, assess: Assess | None, books: Mapping[int, str]) -> None:
        with self._record.gathering(bulk=True):
            _remake(self._record, jobs, assess, books)

    @contextmanager
    def _writable(self) -> Iterator[Database]:
        if self._record.mode != "read":
            yield self._record
            return
        with closing(self._record.for_writing()) as writable:
            yield writable

    def _private_index(self) -> Database:
        """The private index, up to date with the moment at which the record is being read."""
        record = self._record
        length, _ = head(record)
        if self._private and self._covered == length:
            return self._private
        private = self._private or record.private()
        with private.writing():
            if self._private:
                catch_up(record, private, self._covered)
            elif is_stale(record):
                make(record, private, 1, None)
            else:
                copy(record, private)
            finish(record, private)
        self._private, self._covered = private, length
        return private


def _renew(db: Database) -> None:
    with db.gathering():
        if is_stale(db):  # Another process may have won the race.
            _remake(db, 1, None, {})


def _remake(
    db: Database, jobs: int | None, assess: Assess | None, books: Mapping[int, str]
) -> None:
    """It is all one transaction, so a ledger is either migrated whole or as it was."""
    chosen: dict[int, str] = {}
    if db.version() == 1:
        for parcel in parcels(db, db, EVERY_HAND, PARCEL):
            chosen |= parcel.books
    db.migrate()
    chain_books(db, {**chosen, **books})
    make(db, db, jobs, assess)
    finish(db, db)
