"""Appends whole hands, and passes over those that are already stored."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from attrs import frozen

from ledger.errors import FloorcallError
from ledger.hand import Unreadable
from ledger.store import index
from ledger.store.batch import Batch, Bundle, Draft
from ledger.store.chain import chain
from ledger.store.database import Database
from ledger.store.entries import fetch, head
from ledger.store.index import Facts
from ledger.store.origins import read_again

# Kept on disk by SQLite for as long as the ledger is open, so memory does not grow with a file.
_SIGHTINGS = """CREATE TEMP TABLE IF NOT EXISTS sightings (
    fingerprint BLOB, file TEXT, line INTEGER, nth INTEGER,
    PRIMARY KEY (fingerprint, file, line, nth)
) WITHOUT ROWID"""
_MOST_AT_ONCE = 2_000  # Hands in one query. SQLite limits the number of its values.
_MOST_READ_AGAIN = 8  # Stored hands with one number and time, for each hand that is imported.


@frozen
class Imported:
    """What became of a batch. `keys` and `fresh` follow the hands as `prepare` was given them."""

    keys: tuple[int | None, ...]  # A duplicate has the stored hand's key, and a refused one none.
    fresh: tuple[bool, ...]
    refused: tuple[Unreadable, ...]

    @property
    def added(self) -> int:
        return sum(self.fresh)

    @property
    def duplicates(self) -> int:
        return len(self.keys) - self.added - len(self.refused)


class _Stored(NamedTuple):
    key: int
    fingerprint: bytes
    origin: bytes | None
    successor: int | None


def append(db: Database, batch: Batch) -> Imported:
    index.require_current(db)
    keys: list[int | None] = []
    fresh: list[bool] = []
    sighted: Counter[tuple[bytes, str, int]] = Counter()
    for bundle in batch.bundles:
        last, _ = head(db)
        places: list[int] = []
        pending: dict[bytes, list[int]] = {}
        for place, (draft, stored) in enumerate(_with_copies(db, bundle)):
            facts = draft.projection.facts
            copy = _earlier_copies(db, draft, sighted) if _is_anonymous(facts) else 0
            copies = stored + pending.get(facts.fingerprint, [])
            fresh.append(copy >= len(copies))
            if fresh[-1]:
                places.append(place)
                pending.setdefault(facts.fingerprint, []).append(last + len(places))
            keys.append(last + len(places) if fresh[-1] else copies[copy])
        for new in bundle.only(places):
            projections = [draft.projection for draft in new.drafts]
            index.insert(db, list(zip(chain(db, new), projections, strict=True)))
    for place in batch.refused:
        keys.insert(place, None)
        fresh.insert(place, False)
    return Imported(tuple(keys), tuple(fresh), tuple(batch.refused.values()))


def _with_copies(db: Database, bundle: Bundle) -> Iterator[tuple[Draft, list[int]]]:
    """Each draft with the keys of the stored records that are the same as it."""
    if _are_all_new(db, bundle):
        yield from ((draft, []) for draft in bundle.drafts)
        return
    columns = ", ".join(_Stored._fields)
    for draft in bundle.drafts:
        facts, origin = draft.projection.facts, draft.projection.judgement.origin
        where, values = "number IS ? AND time IS ?", list[object]((facts.number, facts.time))
        if not (draft.was_read and facts.number and facts.time):
            where, values = f"{where} AND fingerprint = ?", [*values, facts.fingerprint]
        if draft.was_read and origin:
            where, values = f"({where}) OR origin = ?", [*values, origin]
        alike = sorted(map(_Stored._make, db.rows("hands", columns, where, *values)))
        yield draft, _same(db, draft, alike) if alike else []


def _are_all_new(db: Database, bundle: Bundle) -> bool:
    """Whether no stored hand has the number or the text of any. It spares a query a hand."""
    numbers = [draft.projection.facts.number for draft in bundle.drafts]
    origins = [draft.projection.judgement.origin for draft in bundle.drafts]
    if None in numbers or len(numbers) > _MOST_AT_ONCE:
        return False
    marks = ", ".join("?" * len(numbers))
    where = f"number IN ({marks}) OR origin IN ({marks})"
    return not db.rows("hands", "key", where, *numbers, *origins, limit=1)


def _same(db: Database, draft: Draft, alike: list[_Stored]) -> list[int]:
    """Those with its events, and those that another release read from the same text."""
    fingerprint, origin = draft.projection.facts.fingerprint, draft.projection.judgement.origin
    same = [each for each in alike if each.fingerprint == fingerprint]
    if draft.was_read and (not same or _is_anonymous(draft.projection.facts)):
        others = [each for each in alike if each not in same]
        nearby = [each for each in others if each.origin != origin][:_MOST_READ_AGAIN]
        for each in [each for each in others if each.origin == origin] + nearby:
            if _is_read_from(db, each, draft):
                same.append(each)
    keys = {each.key for each in same}
    return sorted(each.key for each in same if each.successor not in keys)


def _is_read_from(db: Database, stored: _Stored, draft: Draft) -> bool:
    """A release may also cut a file in other places, or take more from the top of it."""
    with suppress(FloorcallError):
        ((_, hand),) = fetch(db, [stored.key]).open()
        heads = hand.source.preamble.split(), draft.preamble.split()
        same_text = stored.origin and stored.origin == draft.projection.judgement.origin
        if same_text and (heads[0] == heads[1] or not all(heads)):
            return True
        return index.describe(read_again(hand))[0].fingerprint == draft.projection.facts.fingerprint
    return False


def _is_anonymous(facts: Facts) -> bool:
    """With no number and no time of day, two hands can be alike in everything: two walks, say."""
    return not facts.number and "T" not in (facts.time or "")


def _earlier_copies(db: Database, draft: Draft, sighted: Counter[tuple[bytes, str, int]]) -> int:
    """How often this very hand came earlier in its file. The ledger should hold as many."""
    spot = (draft.projection.facts.fingerprint, ascii(draft.file), draft.line)
    sighted[spot] += 1
    db.run(_SIGHTINGS)
    db.run("INSERT OR IGNORE INTO sightings VALUES (?, ?, ?, ?)", *spot, sighted[spot])
    sql = (
        "SELECT count(*) FROM sightings WHERE fingerprint = ? AND file = ? AND (line, nth) < (?, ?)"
    )
    return int(db.value(sql, *spot, sighted[spot]))
