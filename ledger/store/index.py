"""The projections: what is kept about each hand so that it can be found and counted."""

import re
from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import Final, NamedTuple, TypeAlias

from ledger.codec import encode_event
from ledger.events import Seated
from ledger.events.trail import DECISIONS
from ledger.hand import Hand
from ledger.store.assessment import Assessment, Mark, Trace
from ledger.store.database import REBUILD, Database
from ledger.store.errors import LedgerDamaged
from ledger.store.schema import ERA, INDEX, INDEX_TABLES, MAX_INTEGER

_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")


class Facts(NamedTuple):
    """The columns of `hands` that follow from the events alone."""

    number: str | None
    fingerprint: bytes
    site: str | None
    game: str
    table_name: str | None
    dealer: str | None
    time: str | None
    currency: str | None
    scale: int
    length: int


class Judgement(NamedTuple):
    """The columns of `hands` that follow from an audit."""

    book: str
    engine: str
    verdict: str
    status: str
    misdirected: int


FindingRow: TypeAlias = tuple[int, str, str, str | None, str, int]

HAND_COLUMNS: Final = ", ".join((*Facts._fields, *Judgement._fields))
FINDING_COLUMNS: Final = "ordinal, code, severity, player, blame, settled"


class Projection(NamedTuple):
    """All that the index holds about one hand."""

    facts: Facts
    players: tuple[str, ...]
    judgement: Judgement
    findings: tuple[FindingRow, ...]
    trace: Trace | None


def project(hand: Hand, assessment: Assessment, encoded: list[str] | None = None) -> Projection:
    return Projection(*describe(hand, encoded), *judged(assessment), assessment.trace)


def describe(hand: Hand, encoded: list[str] | None = None) -> tuple[Facts, tuple[str, ...]]:
    """A hand's facts and its players. Pass its events `encoded` if that is already done."""
    encoded = encoded or list(map(encode_event, hand.events))
    events, standing = hand.events, hand.standing_positions()
    # A ruling does not make it another hand, so its file can still be imported again.
    play = "\n".join([encoded[at] for at in standing if type(events[at]) not in DECISIONS])
    header = hand.header
    facts = Facts(
        header.hand,
        sha256(play.encode()).digest()[:16],
        header.site,
        header.game,
        header.table,
        header.dealer,
        _sortable(header.time),
        header.currency,
        header.scale,
        len(hand.events),
    )
    return facts, tuple([e.name for at in standing if type(e := events[at]) is Seated])


def _sortable(time: str | None) -> str | None:
    """A time that does not begin with an ISO date would fall between the wrong days."""
    return time.replace(" ", "T", 1) if time and _DATE.match(time) else None


def judged(assessment: Assessment) -> tuple[Judgement, tuple[FindingRow, ...]]:
    judgement = Judgement(
        assessment.book,
        assessment.engine,
        str(assessment.verdict),
        str(assessment.status),
        min(assessment.misdirected, MAX_INTEGER),
    )
    return judgement, tuple(finding_row(*each) for each in enumerate(assessment.findings))


def finding_row(ordinal: int, mark: Mark) -> FindingRow:
    return ordinal, str(mark.code), str(mark.severity), mark.player, str(mark.blame), mark.settled


def insert(db: Database, hands: Sequence[tuple[int, Projection]]) -> None:
    blanks = ", ?" * (len(Facts._fields) + len(Judgement._fields))
    db.run_many(
        f"INSERT OR REPLACE INTO hands (key, {HAND_COLUMNS}) VALUES (?{blanks})",
        [(key, *hand.facts, *hand.judgement) for key, hand in hands],
    )
    db.run_many(
        "INSERT OR IGNORE INTO players (era, name, hand)"
        f" SELECT value / {ERA}, ?, value FROM json_each(?)",
        _keys_by_player(hands),
    )
    db.run_many(
        f"INSERT INTO findings (hand, {FINDING_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?)",
        [(key, *finding) for key, hand in hands for finding in hand.findings],
    )
    db.run_many(
        "INSERT OR REPLACE INTO unreviewed VALUES (?, ?, ?, ?, ?, ?, ?)",
        [(key, str(list(t.clues)), *t[1:]) for key, hand in hands if (t := hand.trace)],
    )


def _keys_by_player(hands: Sequence[tuple[int, Projection]]) -> list[tuple[str, str]]:
    """A player sits through many hands, and one statement for them all is much quicker."""
    keys: dict[str, list[str]] = {}
    for key, hand in hands:
        number = str(key)
        for name in hand.players:
            keys.setdefault(name, []).append(number)
    return [(name, f"[{','.join(numbers)}]") for name, numbers in keys.items()]


def update(db: Database, key: int, hand: Projection, ever_seated: Iterable[str]) -> None:
    db.run("DELETE FROM findings WHERE hand = ? AND ordinal >= 0", key)
    db.run_many(
        "DELETE FROM players WHERE era = ? AND name = ? AND hand = ?",
        [(key // ERA, name, key) for name in ever_seated if name not in hand.players],
    )
    insert(db, [(key, hand)])


def clear(db: Database) -> None:
    for statement in (*(f"DROP TABLE IF EXISTS {table}" for table in INDEX_TABLES), *INDEX):
        db.run(statement)


def require_current(db: Database) -> None:
    """Without its index, an import would store hands twice and a search would miss them."""
    if db.value("SELECT (SELECT max(key) FROM hands) IS NOT (SELECT max(hand) FROM entries)"):
        raise LedgerDamaged(f"the index of {db.path} does not match its record; {REBUILD}")
