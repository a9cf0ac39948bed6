"""From all that the checks found to the findings: one for each cause, and only as sure as it is."""

from collections.abc import Iterator
from typing import Final

from attrs import frozen

from ledger.events import CutShort, LineUnread
from ledger.findings import Severity
from ledger.hand import Hand
from replay.checks.registry import Code, Fault
from replay.judging.floor_decisions import PAYOUT_CODES
from replay.judging.report import Finding
from replay.table.table import Table

# After these the record may be missing something, or the cards may not be the ones that played.
_CLOUDS: Final = frozenset({"unread-line", "blinds-not-recorded", "misdeal", "hand-cancelled"})
_PLAIN_ON_THE_FACE: Final = frozenset(
    {"duplicate-card", "card-not-in-deck", "misdeal", "fouled-deck"}
)


@frozen
class Found:
    at: int  # The position of the event at fault.
    street: int
    code: Code
    fault: Fault


def sift(faults: list[Found], table: Table, hand: Hand) -> Iterator[Finding]:
    clouded = False
    for found in _without_echoes(sorted(faults, key=lambda each: each.at)):
        code, fault = found.code, found.fault
        severity, message = fault.severity or code.severity, fault.message
        doubted = clouded or _rests_on_a_gap(found, table)
        if severity is Severity.VIOLATION and doubted and code.name not in _PLAIN_ON_THE_FACE:
            severity, message = Severity.UNDECIDED, f"{message}; but the record is in doubt"
        yield Finding(
            code=code.name,
            severity=severity,
            message=message,
            blame=code.blame,
            line=hand.line_of(found.at),
            event=found.at,
            player=None if fault.seat is None else table.name(fault.seat),
            rule=_citation(table, fault.rule or code.name),
            remedy=fault.remedy,
        )
        dealt_again = code.name == "misdeal" and not 0 < table.first_action_at < found.at
        clouded |= code.name in _CLOUDS and not dealt_again


def _without_echoes(faults: list[Found]) -> Iterator[Found]:
    earlier: set[tuple[int, str]] = set()
    slips, fouled = 0, False
    for found in faults:
        code, fault = found.code, found.fault
        echo = (
            0 < fault.off_by <= slips
            or any((found.street, cause) in earlier for cause in code.echoes)
            or (fouled and code.name in ("duplicate-card", "shown-cards-differ"))
        )
        slips += fault.slip
        if not echo:
            earlier.add((found.street, code.name))
            fouled |= code.name == "duplicate-card"
            yield found


def _rests_on_a_gap(found: Found, table: Table) -> bool:
    """A fault that is found at the end rests on the whole record, wherever it points."""
    if found.fault.at is not None and table.noted(LineUnread):
        return True
    return found.code.name in PAYOUT_CODES and bool(table.noted(CutShort))


def _citation(table: Table, rule: str) -> str | None:
    """The books are for poker between players. Against the house only a room's odds are cited."""
    return None if table.is_banked and rule != "pay_tables" else table.book.citations.get(rule)
