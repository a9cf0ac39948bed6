"""What one caller may see. Every card and finding that leaves the service passes through here."""

from collections.abc import Iterator
from contextlib import contextmanager

from attrs import evolve, frozen

from ledger.errors import BadRecord
from ledger.events import Transfer
from ledger.findings import Severity
from ledger.hand import Hand, Reading
from ledger.money import decimal_text
from replay.checks.codes import CODES
from replay.judging.report import Report
from replay.rules.book import Book
from replay.story import redact_hand, redact_report

_WITHHELD = "this cannot be read; the cause is withheld, since it may quote an unshown card"


@frozen
class View:
    sees_all: bool

    def hand(self, hand: Hand) -> Hand:
        return hand if self.sees_all else redact_hand(hand)

    def report(self, report: Report, reading: Reading, book: Book | None) -> Report:
        if self.sees_all:
            return report
        if isinstance(reading, Hand) and report.game:
            return redact_report(report, reading, book)
        findings = tuple(evolve(finding, message=_WITHHELD) for finding in report.findings)
        return evolve(report, findings=findings)

    @contextmanager
    def discreetly(self) -> Iterator[None]:
        """For work that may fail with an error that quotes the record."""
        try:
            yield
        except BadRecord as error:
            raise error if self.sees_all else BadRecord(_WITHHELD, error.line) from None

    def shows(self, code: str | None) -> bool:
        """A note, such as that the winner mucked, may rest on cards that were never shown."""
        return self.sees_all or code not in CODES or CODES[code].severity is not Severity.NOTE


def payment(transfer: Transfer, report: Report) -> dict[str, str]:
    """Players by name, and the amount in the hand's own unit."""
    return {
        "payer": report.name(transfer.payer),
        "payee": report.name(transfer.payee),
        "amount": decimal_text(transfer.amount, report.scale),
    }
