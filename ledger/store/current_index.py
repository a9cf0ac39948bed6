"""Sees to it that whoever asks the index gets one that this code made from the record.

A stale index is remade in the ledger's file, which also migrates an older ledger. A reader that
may not write there gets a private index, which lasts as long as the ledger is open.
"""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress

from ledger.store import indexing
from ledger.store.assessment import Assess
from ledger.store.chain import chain_books
from ledger.store.database import Database
from ledger.store.entries import head
from ledger.store.errors import LedgerError
from ledger.store.reviews import Reviews
from ledger.store.search import EVERY_HAND, parcels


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
            if not self._private and not indexing.is_stale(record):
                yield record
                return
        if not self._private:
            with suppress(LedgerError), self._writable() as writable:
                _renew(writable)
        with record.reading():
            if not self._private and not indexing.is_stale(record):
                yield record
                return
            with self._own().reading():
                yield self._own()

    @contextmanager
    def writing(self, bulk: bool = False) -> Iterator[None]:
        """One transaction, in which each further write is all or nothing by itself."""
        record = self._record
        with record.gathering(bulk):
            if not indexing.is_stale(record):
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
        with record.reading(), self._own().writing():
            yield Reviews(record, self._own())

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

    def _own(self) -> Database:
        """The private index, up to date with the moment at which the record is being read."""
        record = self._record
        length, _ = head(record)
        if self._private and self._covered == length:
            return self._private
        private = self._private or record.private()
        with private.writing():
            if self._private:
                indexing.catch_up(record, private, self._covered)
            elif indexing.is_stale(record):
                indexing.make(record, private, 1, None)
            else:
                indexing.copy(record, private)
            indexing.finish(record, private)
        self._private, self._covered = private, length
        return private


def _renew(db: Database) -> None:
    with db.gathering():
        if indexing.is_stale(db):  # Another process may have won the race.
            _remake(db, 1, None, {})


def _remake(
    db: Database, jobs: int | None, assess: Assess | None, books: Mapping[int, str]
) -> None:
    """It is all one transaction, so a ledger is either migrated whole or as it was."""
    chosen: dict[int, str] = {}
    if db.version() == 1:
        for parcel in parcels(db, db, EVERY_HAND, indexing.PARCEL):
            chosen |= parcel.books
    db.migrate()
    chain_books(db, {**chosen, **books})
    indexing.make(db, db, jobs, assess)
    indexing.finish(db, db)
