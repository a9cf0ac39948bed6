"""Questions about the ledger, and decisions on its hands, answered as the API words them."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from attrs import evolve, frozen

from cli.web.dispute import dispute_page
from cli.web.jobs.view import View
from ledger.codec import event_to_data
from ledger.events import Decision, Ruled, Transfer
from ledger.hand import Hand, legible
from ledger.money import decimal_text
from ledger.store import Filters, Ledger, Listing, RequestReused, StalePosition
from replay.index.review import review
from replay.index.stored_hands import audit_stored, find_standing, remarks_of, whole_trail
from replay.judging.floor_decisions import trail_of
from replay.judging.report import Report
from replay.rules.book import Book
from replay.rules.book_files import book_for
from replay.rulings.debts import who_owes
from replay.rulings.decisions import Decided
from replay.rulings.payments import repeats
from replay.rulings.settling import Settled
from replay.statistics.rates import fault_rates
from replay.story import Story, tell_stored

T = TypeVar("T")
Data: TypeAlias = dict[str, Any]


def at_desk(
    path: Path, book: Book | None, view: View, question: Callable[..., T], *arguments: object
) -> T:
    with Ledger(path, "write") as ledger:
        review(ledger)
        return question(Desk(ledger, book, view), *arguments)


@frozen
class Desk:
    ledger: Ledger
    book: Book | None  # With none, each hand is judged by the one that it was stored under.
    view: View

    # The ledger

    def hands(
        self, filters: Filters, limit: int, offset: int, after: int | None, newest_first: bool
    ) -> Data:
        page = self.ledger.hands(
            filters, limit + 1, offset=offset, after=after, newest_first=newest_first
        )
        return {
            "hands": list(map(self._listed, page[:limit])),
            "total": self.ledger.count(filters),
            "next": page[limit - 1].key if page[limit:] else None,
        }

    def rates(self, by: str, filters: Filters) -> Data:
        rates = fault_rates(self.ledger, by, filters)
        rows = tuple(row for row in rates.rows if by != "code" or self.view.shows(row.name))
        return evolve(rates, rows=rows).as_dict()

    def owed(self, filters: Filters) -> Data:
        return who_owes(self.ledger, filters, self.book).as_dict()

    def checkpoint(self) -> Data:
        now = self.ledger.checkpoint()
        return {"ledger": now.ledger, "length": now.length, "head": now.head, "text": f"{now}\n"}

    # One hand

    def hand(self, ref: str) -> Data:
        key = find_standing(self.ledger, ref)
        return self._listed(self.ledger.listing(key)) | self.report(f"@{key}")

    def report(self, ref: str) -> Data:
        key, hand = self._find(ref)
        book = book_for(hand, self.book)
        return self.view.report(audit_stored(self.ledger, key, self.book), hand, book).as_dict()

    def events(self, ref: str) -> Data:
        key, hand = self._find(ref)
        events = list(map(event_to_data, self.view.hand(hand).events))
        return {"ref": f"@{key}", "position": len(events), "events": events}

    def source(self, ref: str) -> str:
        source = self.view.hand(self._find(ref)[1]).source
        return legible(source.preamble + source.text)

    def frames(self, ref: str, reveal: bool) -> Data:
        return self._story(ref, reveal).as_dict()

    def dispute(self, ref: str, reveal: bool) -> str:
        return dispute_page(self._story(ref, reveal), self.ledger.checkpoint())

    # Decisions

    def rulings(self, ref: str) -> Data:
        key, hand = self._find(ref)
        shared = remarks_of(self.ledger, key).shared
        seen = self.view.hand(evolve(hand, events=(*hand.events, *shared)))
        report = audit_stored(self.ledger, key, self.book)
        return {"rulings": [_decision(each, report) for each in trail_of(seen)]}

    def decide(
        self,
        ref: str,
        decide: Callable[..., Decided],
        expected: int | None,
        find: Callable[[Ledger, str], int] = find_standing,
    ) -> Data:
        """One transaction, so that neither a race nor a retry can move chips twice."""
        with self.ledger.together():
            key = find(self.ledger, ref)
            hand = self.ledger.hand(key)
            trail = whole_trail(self.ledger, key, hand)
            if expected is not None and expected != len(hand.events):
                raise StalePosition(key, expected, len(hand.events))
            decided = decide(self.ledger, key, book=self.book)
            if expected is None and any(_is_retry(decided.decision, each) for each in trail):
                raise RequestReused(
                    f"hand @{key} already has this ruling; to record it as another instalment, "
                    f"give 'expected_position' as {len(hand.events)}"
                )
        return _decided(decided)

    def settle(self, settle: Callable[..., Settled]) -> Data:
        settled = settle(self.ledger, book=self.book)
        return {"debt": settled.debt.as_dict(), "decisions": list(map(_decided, settled.decisions))}

    def _find(self, ref: str) -> tuple[int, Hand]:
        key = find_standing(self.ledger, ref)
        return key, self.ledger.hand(key)

    def _story(self, ref: str, reveal: bool) -> Story:
        key = find_standing(self.ledger, ref)
        with self.view.discreetly():
            return tell_stored(self.ledger, key, self.book, reveal=reveal)

    def _listed(self, listing: Listing) -> Data:
        return listing.as_dict() | {"codes": list(filter(self.view.shows, listing.codes))}


def _is_retry(new: Decision, old: Decision) -> bool:
    """A retry has a later time, and by default names only the findings that are still open."""
    if not (isinstance(new, Ruled) and isinstance(old, Ruled)):
        return False
    return set(new.codes) <= set(old.codes) and repeats(new, old)


def _decided(decided: Decided) -> Data:
    return {
        "ref": f"@{decided.key}",
        "position": decided.position,
        "ruling": _decision(decided.decision, decided.report),
        "report": decided.report.as_dict(),
        "notes": decided.notes,
        "warnings": decided.warnings,
        "records": [f"@{key}" for key in decided.records],
    }


def _decision(decision: Decision, report: Report) -> Data:
    """Unlike the event, it gives players by name and amounts in the hand's own unit."""
    data: Data = {"codes": [], "transfers": []} | event_to_data(decision)
    if isinstance(decision, Ruled):
        data["transfers"] = [_payment(each, report) for each in decision.transfers]
        data["forgiven"] = [_payment(each, report) for each in decision.forgiven]
    return data


def _payment(transfer: Transfer, report: Report) -> Data:
    return {
        "payer": report.name(transfer.payer),
        "payee": report.name(transfer.payee),
        "amount": decimal_text(transfer.amount, report.scale),
    }
