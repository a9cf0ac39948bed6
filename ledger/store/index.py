"""The projections: what is kept about each hand so that it can be found and counted."""

import re
from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import NamedTuple, TypeAlias

from ledger.codec import encode_event
from ledger.events import Amended, Event, Seated
from ledger.events.between_hands import BETWEEN_HANDS
from ledger.events.trail import DECISIONS
from ledger.hand import Hand
from ledger.store.assessment import Assessment, IndexedFinding, Trace
from ledger.store.database import REBUILD, Database
from ledger.store.errors import LedgerDamaged
from ledger.store.index_tables import ERA
from ledger.store.record_tables import MAX_INTEGER

FINGERPRINT = 16  # Bytes.
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
_BESIDE_THE_PLAY = DECISIONS | BETWEEN_HANDS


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
    successor: int | None


class Judgement(NamedTuple):
    """The columns of `hands` that follow from an audit."""

    book: str
    engine: str
    verdict: str
    status: str
    misdirected: int
    owing: bool
    origin: bytes | None


FindingRow: TypeAlias = tuple[int, str, str, str | None, str, int]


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
    play = play_of(events, standing, encoded)
    successors = [e.successor for at in standing if type(e := events[at]) is Amended]
    header = hand.header
    facts = Facts(
        header.hand,
        sha256(play).digest()[:FINGERPRINT],
        header.site,
        header.game,
        header.table,
        header.dealer,
        _sortable(header.time),
        header.currency,
        header.scale,
        len(hand.events),
        successors[0] if successors else None,
    )
    return facts, tuple([e.name for at in standing if type(e := events[at]) is Seated])


def play_of(events: tuple[Event, ...], standing: list[int], encoded: list[str]) -> bytes:
    """What a fingerprint is taken of. No ruling or rebuy makes it another hand."""
    play = [encoded[at] for at in standing if type(events[at]) not in _BESIDE_THE_PLAY]
    return "\n".join(play).encode()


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
        assessment.owing,
        assessment.origin,
    )
    return judgement, tuple(finding_row(*each) for each in enumerate(assessment.findings))


def finding_row(ordinal: int, mark: IndexedFinding) -> FindingRow:
    return ordinal, str(mark.code), str(mark.severity), mark.player, str(mark.blame), mark.settled


def of_damaged() -> Projection:
    """What stands in the index for a hand whose entries cannot be read."""
    facts = Facts(None, b"", None, "", None, None, None, None, 0, 0, None)
    unreadable = Assessment(book="", engine="", verdict="unreadable")
    return Projection(facts, (), *judged(unreadable), None)


def insert(db: Database, hands: Sequence[tuple[int, Projection]]) -> None:
    db.add("hands", [(key, *hand.facts, *hand.judgement) for key, hand in hands])
    # A player sits through many hands, and one statement for them all is quicker than one each.
    db.run_many(
        "INSERT OR IGNORE INTO players (era, name, hand)"
        f" SELECT value / {ERA}, ?, value FROM json_each(?)",
        _keys_by_player(hands),
    )
    db.add("findings", [(key, *finding) for key, hand in hands for finding in hand.findings])
    traces = [(key, hand.trace or Trace(())) for key, hand in hands]
    db.add("unreviewed", [(key, str(list(trace.clues)), *trace[1:]) for key, trace in traces])


def _keys_by_player(hands: Sequence[tuple[int, Projection]]) -> list[tuple[str, str]]:
    keys: dict[str, list[str]] = {}
    for key, hand in hands:
        number = str(key)
        for name in hand.players:
            keys.setdefault(name, []).append(number)
    return [(name, f"[{','.join(numbers)}]") for name, numbers in keys.items()]


def update(db: Database, key: int, hand: Projection, ever_seated: Iterable[str] | None) -> None:
    """Knowing who was `ever_seated` spares a search for the players who have been taken back."""
    db.table("findings").delete_where("hand = ? AND ordinal >= 0", [key])
    players = db.table("players")
    if ever_seated is None:
        players.delete_where("era = ? AND hand = ?", [key // ERA, key])
    for name in set(ever_seated or ()) - set(hand.players):
        players.delete_where("era = ? AND name = ? AND hand = ?", [key // ERA, name, key])
    insert(db, [(key, hand)])


def require_current(db: Database) -> None:
    """Without its index, an import would store hands twice and a search would miss them."""
    if db.is_private:
        return
    if db.value("SELECT (SELECT max(key) FROM hands) IS NOT (SELECT max(hand) FROM entries)"):
        raise LedgerDamaged(f"the index of {db.path} does not match its record; {REBUILD}")
