"""Who owes whom, over every hand whose payout is still open."""

import re
from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from typing import Any, NamedTuple

from attrs import evolve, frozen

from ledger.events import HOUSE, Seat
from ledger.findings import Severity
from ledger.hand import Hand
from ledger.money import to_decimal
from ledger.store import Filters, Ledger
from ledger.store.search import EVERY_HAND
from replay.checks.across_hands import CONFLICTING_RECORDS
from replay.checks.codes import moves_chips
from replay.index.review import book_of, review
from replay.index.stored_hands import audit_with_remarks
from replay.judging.report import Finding, Report, Verdict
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


class _Account(NamedTuple):
    """Two parties, in a fixed order, and the money in which they deal."""

    currency: str | None
    where: str | None
    first: str | None
    second: str | None


def who_owes(ledger: Ledger, filters: Filters = EVERY_HAND, book: BookChoice = None) -> Owed:
    """Debts are netted between each two parties, so that each can be traced to its hands."""
    book = book_from(book)
    review(ledger, book)
    entries: dict[_Account, list[tuple[int, Decimal]]] = defaultdict(list)
    left_out = {}
    for key, hand, report, stored_under in _suspects(ledger, filters, book):
        if not book and report.rules not in (None, stored_under):
            left_out[key] = f"it was stored under '{stored_under}'; give that book with --rules"
        elif any(f.code == CONFLICTING_RECORDS.name and not f.settled for f in report.findings):
            left_out[key] = "its records conflict; void the false one"
        elif any(map(_proves_a_debt, report.findings)):
            if any(player.owed is None for player in report.players):
                left_out[key] = (
                    "its payout was wrong, but the record does not prove all of the debt"
                )
            for account, amount in _entries(key, hand, report):
                entries[account].append((key, amount))
    debts = [debt for account in entries if (debt := _netted(account, entries[account]))]
    if filters.player is not None:
        debts = [debt for debt in debts if filters.player in (debt.payer, debt.payee)]
    debts.sort(key=lambda debt: (debt.currency or "~", debt.where or "", -debt.amount))
    return Owed(tuple(debts), left_out)


def _suspects(
    ledger: Ledger, filters: Filters, book: Book | None
) -> Iterator[tuple[int, Hand, Report, str]]:
    """The index says which hands to audit again, unless they are to be judged by another book."""
    verdict = filters.verdict or (None if book else Verdict.VIOLATION)
    for parcel in ledger.parcels(evolve(filters, verdict=verdict, counted=True)):
        for key, hand in parcel.open():
            listing = ledger.listing(key)
            judge = book or book_of(listing, hand, None)
            yield key, hand, audit_with_remarks(hand, parcel.remarks.get(key), judge), listing.book


def _proves_a_debt(finding: Finding) -> bool:
    proved = finding.severity is Severity.VIOLATION and not finding.settled
    return proved and moves_chips(finding.code)


def _entries(key: int, hand: Hand, report: Report) -> Iterator[tuple[_Account, Decimal]]:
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
        yield _Account(currency, where, first, second), amount if first == payer else -amount


def _netted(account: _Account, entries: list[tuple[int, Decimal]]) -> Debt | None:
    currency, where, first, second = account
    net = sum((amount for _, amount in entries), Decimal(0))
    payer, payee = (first, second) if net > 0 else (second, first)
    hands = tuple(key for key, _ in entries)
    return Debt(payer, payee, abs(net), currency, where, hands) if net else None
