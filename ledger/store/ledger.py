"""The ledger, as the rest of floorcall sees it."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Self

from attrs import evolve

from ledger.events import Event
from ledger.hand import Hand, Source
from ledger.store import importing, index, live, reviews, search, tallies, verification
from ledger.store.assessment import Assess, Assessment
from ledger.store.batch import Batch
from ledger.store.checkpoint import Checkpoint
from ledger.store.database import Database, Mode
from ledger.store.entries import Parcel, fetch, ledger_id
from ledger.store.search import EVERY_HAND, Filters, Listing

_PARCEL = 256  # Hands.


class Ledger:
    """An append-only file of hands. A hand's key is an integer, which people write as `@17`.

    Only the mode `create` ever makes a file. Any number of processes may have one open. Threads
    may share a `Ledger`, but wait for each other; `timeout` is the wait for other programs.
    """

    def __init__(self, path: str | Path, mode: Mode = "read", *, timeout: float = 30) -> None:
        self.path = Path(path)
        self._db = Database(self.path, mode, timeout)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def is_writable(self) -> bool:
        return self._db.mode != "read"

    def close(self) -> None:
        self._db.close()

    @property
    def id(self) -> str:
        with self._db.reading():
            return ledger_id(self._db)

    # Appending

    def append(self, batch: Batch) -> importing.Imported:
        """Store the hands that are new, all or none. Give a file's batches in their order."""
        with self._db.writing(bulk=True):
            return importing.append(self._db, batch)

    def start(
        self, hand: Hand, request_id: str | None = None, *, assessment: Assessment
    ) -> live.Receipt:
        """Begin a live hand. It is a new one, unless the request has been made before."""
        with self._db.writing():
            return live.start(self._db, hand, request_id, assessment)

    def extend(
        self,
        key: int,
        events: Sequence[Event],
        expected_position: int,
        request_id: str | None = None,
        *,
        assessment: Assessment,
        lines: Sequence[int] = (),
        text: str = "",
    ) -> live.Receipt:
        """Add events to a hand that holds `expected_position` of them, derived ones included.

        `assessment` is of the hand with these events. `text` is added to the end of its source.
        """
        more = Hand(tuple(events), tuple(lines), Source("", None, text=text))
        with self._db.writing():
            return live.extend(self._db, key, more, expected_position, request_id, assessment)

    def together(self) -> AbstractContextManager[None]:
        """Appends within this share one commit, and are not durable until it ends."""
        return self._db.gathering()

    # Finding

    def find(self, ref: str) -> int:
        """The key of the hand with a source's number, or of one written as `@17`."""
        with self._db.reading():
            return search.find(self._db, ref)

    def hands(
        self,
        filters: Filters = EVERY_HAND,
        limit: int | None = None,
        *,
        offset: int = 0,
        after: int | None = None,
        newest_first: bool = False,
    ) -> list[Listing]:
        """A page of the index, in the order of appending. `after` is the last page's last key."""
        with self._db.reading():
            return search.listings(self._db, filters, limit, offset, after, newest_first)

    def listing(self, key: int) -> Listing:
        with self._db.reading():
            return search.listing(self._db, key)

    def count(self, filters: Filters = EVERY_HAND) -> int:
        with self._db.reading():
            return search.count(self._db, filters)

    def tally(self, by: str, filters: Filters = EVERY_HAND) -> list[tallies.Tally]:
        """Counts by one of `GROUPINGS`. A hand counts once, and a void one not at all."""
        with self._db.reading():
            return tallies.tally(self._db, by, filters)

    # Reading

    def hand(self, key: int) -> Hand:
        """A hand with all that was added to it, its lines and its source."""
        ((_, hand),) = self._parcel([key]).open()
        return hand

    def stream(self, filters: Filters = EVERY_HAND) -> Iterator[tuple[int, Hand]]:
        """Whole hands after their keys, in the order of appending."""
        for parcel in search.parcels(self._db, filters, _PARCEL):
            yield from parcel.open()

    def parcels(self, filters: Filters = EVERY_HAND, size: int = _PARCEL) -> Iterator[Parcel]:
        """The same hands still encoded, with their reviews, for other processes to open."""
        for parcel in search.parcels(self._db, filters, size):
            keys = [entries[0].hand for entries in parcel.entries]
            yield evolve(parcel, remarks=self.remarks(keys))

    def remarks(self, keys: Sequence[int]) -> dict[int, str]:
        """What a review said of these hands. Of most it says nothing."""
        with self._db.reading():
            return reviews.remarks_on(self._db, keys)

    def every_remark(self) -> Iterator[tuple[int, str]]:
        with self._db.reading():
            yield from self._db.run("SELECT hand, remarks FROM reviews ORDER BY hand")

    def _parcel(self, keys: Sequence[int]) -> Parcel:
        with self._db.reading():
            return fetch(self._db, keys)

    # Reviewing

    def awaits_review(self) -> bool:
        with self._db.reading():
            return reviews.is_behind(self._db)

    @contextmanager
    def reviewing(self) -> Iterator[reviews.Reviews]:
        """One transaction in which to compare hands. Nothing is added to the record."""
        with self._db.writing(bulk=True):
            yield reviews.Reviews(self._db)

    # Keeping

    def rebuild(self, assess: Assess) -> int:
        """Make the index afresh from the record, and count its hands. Writers wait meanwhile."""
        with self._db.writing(bulk=True):
            index.clear(self._db)
            for parcel in self.parcels():
                hands = [(key, index.project(hand, assess(hand))) for key, hand in parcel.open()]
                index.insert(self._db, hands)
            return self.count()

    def verify(
        self, against: Checkpoint | None = None, assess: Assess | None = None
    ) -> verification.Verification:
        """Check the file, schema, chain, sources and index; with `assess`, the verdicts too."""
        return verification.verify(self._db, against, assess)

    def checkpoint(self) -> Checkpoint:
        with self._db.reading():
            return verification.checkpoint(self._db)

    def backup(self, path: str | Path) -> None:
        """Copy the ledger to a file that does not exist yet. Writers carry on meanwhile."""
        self._db.back_up(Path(path))
