"""Appends whole hands, and passes over those that are already stored."""

from collections import Counter

from attrs import frozen

from ledger.hand import Unreadable
from ledger.store import index
from ledger.store.batch import Batch, Draft
from ledger.store.chain import chain
from ledger.store.database import Database
from ledger.store.entries import head
from ledger.store.index import Facts

# Kept on disk by SQLite for as long as the ledger is open, so memory does not grow with a file.
_SIGHTINGS = """CREATE TEMP TABLE IF NOT EXISTS sightings (
    fingerprint BLOB, file TEXT, line INTEGER, nth INTEGER,
    PRIMARY KEY (fingerprint, file, line, nth)
) WITHOUT ROWID"""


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


def append(db: Database, batch: Batch) -> Imported:
    index.require_current(db)
    keys: list[int | None] = []
    fresh: list[bool] = []
    sighted: Counter[tuple[bytes, str, int]] = Counter()
    for bundle in batch.bundles:
        last, _ = head(db)
        places: list[int] = []
        pending: dict[bytes, list[int]] = {}
        for place, draft in enumerate(bundle.drafts):
            facts = draft.projection.facts
            copy = _earlier_copies(db, draft, sighted) if _is_anonymous(facts) else 0
            copies = _stored(db, facts) + pending.get(facts.fingerprint, [])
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


def _stored(db: Database, facts: Facts) -> list[int]:
    sql = "SELECT key FROM hands WHERE number IS ? AND fingerprint = ? ORDER BY key"
    return [key for (key,) in db.run(sql, facts.number, facts.fingerprint)]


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
