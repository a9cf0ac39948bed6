"""Who owes whom, over every hand in which something is still owed."""

import re
from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from typing import Any, NamedTuple

from attrs import evolve, frozen

from ledger.events import HOUSE, Seat, Transfer
from ledger.findings import Severity
from ledger.hand import Hand
from ledger.money import to_decimal
from ledger.store import Filters, Ledger
from ledger.store.search import EVERY_HAND
from replay.checks.across_hands import CONFLICTING_RECORDS
from replay.checks.codes import moves_chips
from replay.index.remarks import Remarks
from replay.index.review import review
from replay.index.stored_books import lacking, missing_book
from replay.index.stored_hands import audit_with_remarks
from replay.judging.floor_decisions import rulings_in, trail_of
from replay.judging.report import Finding, Report
from replay.rules.book import Book
from replay.rules.book_files import BookChoice, book_from

# Some logs call people by their place, which means somebody else in the next hand.
_PLACE = re.compile(r"(?:UTG(?:\+\d)?|(?:Small|Big) Blind|(?:p|Player ?|Seat ?)\d+)")


@frozen
class Debt:
    """`None` stands for the house, so that no player can pass for it by name."""

    payer: str | None
    payee: str | None
    amount: Decimal
    currency: str | None
    where: str | None  # The site, tournament or hand within which these names and chips hold.
    hands: tuple[int, ...]

    def __str__(self) -> str:
        where = f" ({self.where})" if self.where else ""
        amount = f"{self.amount:f} {self.currency or 'chips'}"
        return f"{self.payer or 'the house'} owes {self.payee or 'the house'} {amount}{where}"

    def as_dict(self) -> dict[str, Any]:
        return {
            "payer": "the house" if self.payer is None else self.payer,
            "payee": "the house" if self.payee is None else self.payee,
            "house": "pays" if self.payer is None else "is paid" if self.payee is None else None,
            "amount": f"{self.amount:f}",
            "currency": self.currency,
            "where": self.where,
            "hands": [f"@{key}" for key in self.hands],
        }


@frozen
class Owed:
    debts: tuple[Debt, ...]
    left_out: dict[int, str]  # Hands that may hold a debt, and why it could not be counted.

    def as_dict(self) -> dict[str, Any]:
        return {
            "debts": [debt.as_dict() for debt in self.debts],
            "left_out": [{"hand": f"@{key}", "why": why} for key, why in self.left_out.items()],
        }


class Account(NamedTuple):
    """Two parties, in a fixed order, and the money in which they deal."""

    currency: str | None
    where: str | None
    first: str | None
    second: str | None


class Part(NamedTuple):
    """One hand's debt within an account."""

    key: int
    transfer: Transfer
    amount: Decimal  # Below zero if it is the second party who owes.


def who_owes(ledger: Ledger, filters: Filters = EVERY_HAND, book: BookChoice = None) -> Owed:
    """Debts are netted between each two parties, so that each can be traced to its hands."""
    accounts, left_out = accounts_of(ledger, filters, book_from(book))
    debts = [debt for each in accounts.items() if (debt := netted(*each)).amount]
    if filters.player is not None:
        debts = [debt for debt in debts if filters.player in (debt.payer, debt.payee)]
    debts.sort(key=lambda debt: (debt.currency or "~", debt.where or "", -debt.amount))
    return Owed(tuple(debts), left_out)


def accounts_of(
    ledger: Ledger, filters: Filters, book: Book | None
) -> tuple[dict[Account, list[Part]], dict[int, str]]:
    """Every debt by its account, and the hands that may hold one that could not be counted."""
    review(ledger)
    accounts: dict[Account, list[Part]] = defaultdict(list)
    left_out = {}
    # The index says which hands to audit again, unless they are to be judged by another book.
    for parcel in ledger.parcels(evolve(filters, owing=not book, counted=True)):
        for key, hand in parcel.open():
            remarks = parcel.remarks.get(key)
            report = audit_with_remarks(hand, remarks, book)
            rulings = rulings_in([*trail_of(hand), *Remarks.decode(remarks).shared])
            proved = any(map(_proves_a_debt, report.findings))
            if not book and (missing := missing_book(hand)):
                left_out[key] = lacking(missing)
            elif any(f.code == CONFLICTING_RECORDS.name and not f.settled for f in report.findings):
                left_out[key] = "its records conflict; void the false one"
            elif proved or any(ruling.transfers for ruling in rulings):
                if proved and any(player.owed is None for player in report.players):
                    left_out[key] = (
                        "its payout was wrong, but the record does not prove all of the debt"
                    )
                for account, part in _parts(key, hand, report):
                    accounts[account].append(part)
    return accounts, left_out


def _proves_a_debt(finding: Finding) -> bool:
    proved = finding.severity is Severity.VIOLATION and not finding.settled
    return proved and moves_chips(finding.code)


def _parts(key: int, hand: Hand, report: Report) -> Iterator[tuple[Account, Part]]:
    header = hand.header
    where, currency = header.site, header.currency
    if header.tournament is not None:
        where, currency = f"{where or ''} tournament {header.tournament}".strip(), None
    if 2 * sum(bool(_PLACE.fullmatch(p.name)) for p in report.players) >= len(report.players):
        where = f"hand @{key}"

    def party(seat: Seat) -> str | None:
        return None if seat == HOUSE else report.name(seat)

    for debt in report.debts():
        payer, payee = party(debt.payer), party(debt.payee)
        first, second = sorted((payer, payee), key=lambda name: (name is None, name))
        amount = to_decimal(debt.amount, report.scale)
        part = Part(key, debt, amount if first == payer else -amount)
        yield Account(currency, where, first, second), part


def netted(account: Account, parts: list[Part]) -> Debt:
    currency, where, first, second = account
    net = sum((part.amount for part in parts), Decimal(0))
    payer, payee = (first, second) if net > 0 else (second, first)
    return Debt(payer, payee, abs(net), currency, where, tuple(part.key for part in parts))
