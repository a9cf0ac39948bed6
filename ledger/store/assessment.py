"""What an audit made of a hand. The ledger indexes it, but it is no part of the record."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple, TypeAlias

from attrs import frozen

from ledger.findings import Blame
from ledger.hand import Hand
from ledger.money import Chips


class Status(StrEnum):
    OPEN = "open"  # Still being recorded.
    CLOSED = "closed"  # Over, and standing as recorded.
    SETTLED = "settled"  # The floor has ruled on it.
    VOID = "void"
    SUPERSEDED = "superseded"


@frozen
class IndexedFinding:
    """As much of a finding as searching and counting need."""

    code: str
    severity: str
    player: str | None
    blame: Blame
    settled: bool = False


class Trace(NamedTuple):
    """What lets a review find a hand's other records, and its neighbours, without reading it."""

    clues: tuple[int, ...]  # Hands that share one may be records of one hand.
    run: int | None = None  # Stands for its table. Hands that share it may follow one another.
    moment: int = 0  # Its time in seconds. This and `ordinal` put a run in order.
    ordinal: int = 0  # From the hand's number.
    # The stacks and blinds with which it begins and ends, packed. With none, it leaves its run.
    carry_over: bytes = b""
    is_kill: bool = False


@frozen(kw_only=True)
class Assessment:
    book: str
    engine: str  # Whatever else the verdict depends on, such as the engine's version.
    verdict: str
    findings: tuple[IndexedFinding, ...] = ()
    misdirected: Chips = 0  # At the hand's own scale.
    status: Status = Status.CLOSED
    owing: bool = False  # Chips may be owed, whatever the verdict.
    origin: bytes | None = None  # A digest of the text that it was read from, if it was.
    trace: Trace | None = None  # With none, the hand is compared with no other.


Assess: TypeAlias = Callable[[Hand], Assessment]
