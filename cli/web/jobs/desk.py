"""Questions about the ledger, and decisions on its hands, answered as the API words them."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeAlias, TypeVar
from unicodedata import normalize

from attrs import evolve, frozen

from cli.web.dispute import dispute_page
from cli.web.jobs.view import View, payment
from ledger.codec import event_to_data
from ledger.errors import BadRecord, FloorcallError
from ledger.events import Amended, Decision, Ruled
from ledger.formats.files.reading import read_text
from ledger.formats.sheet.writer import write_sheet
from ledger.hand import Hand, Unreadable, legible
from ledger.store import Filters, Ledger, Listing, RequestReused, StalePosition
from replay.index.review import review
from replay.index.stored_hands import audit_stored, find_standing, remarks_of, whole_trail
from replay.judging.ending import SENT, TYPED
from replay.judging.floor_decisions import ending, trail_of
from replay.judging.report import Report
from replay.rules.book import Book
from replay.rules.book_files import book_for
from replay.rulings.debts import who_owes
from replay.rulings.decisions import Decided, amend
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
class Terms:
    """What the sender of a decision saw of the hand, and whether it is only being tried."""

    position: int | None
    decisions: int | None
    preview: bool


class _Previewed(Exception):
    """Undoes the transaction in which a decision was tried."""


class _DecidedMeanwhile(StalePosition):
    def __str__(self) -> str:
        return f"the floor's decisions on hand @{self.key} have changed, perhaps on another record"


@frozen
class Desk:
    ledger: Ledger
    book: Book | None  # With none, each hand is judged by the one that it was stored under.
    view: View

    # The ledger

    def hands(
        self,
        filters: Filters,
        limit: int,
        offset: int,
        after: int | None,
        newest_first: bool,
        by_time: bool,
    ) -> Data:
        filters = self.as_spelt(filters)
        page = self.ledger.hands(
            filters,
            limit + 1,
            offset=offset,
            after=after,
            newest_first=newest_first,
            by_time=by_time,
        )
        return {
            "hands": list(map(self._listed, page[:limit])),
            "total": self.ledger.count(filters),
            "next": page[limit - 1].key if page[limit:] else None,
        }

    def rates(self, by: str, filters: Filters) -> Data:
        rates = fault_rates(self.ledger, by, self.as_spelt(filters))
        rows = tuple(row for row in rates.rows if by != "code" or self.view.shows(row.name))
        return evolve(rates, rows=rows).as_dict()

    def owed(self, filters: Filters) -> Data:
        return who_owes(self.ledger, self.as_spelt(filters), self.book).as_dict()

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

    def draft(self, ref: str) -> str:
        hand = self._find(ref)[1]
        if hand.source.name not in (SENT, TYPED) and hand.source.text:
            return self.source(ref)
        play = [
            each for _, each in self.view.hand(hand).standing() if not isinstance(each, Decision)
        ]
        return write_sheet(Hand(tuple(play)))

    def records(self, ref: str) -> Data:
        key, hand = self._find(ref)
        remarks = remarks_of(self.ledger, key)
        relations = {
            other: "agrees" if other in remarks.views else "other" for other in remarks.records
        }
        for earlier in self.ledger.hands(Filters(successor=key)):
            relations[earlier.key] = "was amended"
        if isinstance(end := ending(trail_of(hand)), Amended):
            relations[end.successor] = "amends"
        return {
            "records": [
                self._listed(self.ledger.listing(other)) | {"relation": relation}
                for other, relation in sorted(relations.items())
            ]
        }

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
        terms: Terms,
        find: Callable[[Ledger, str], int] = find_standing,
    ) -> Data:
        """One transaction, so that neither a race nor a retry can move chips twice."""
        with suppress(_Previewed), self.ledger.together():
            key = find(self.ledger, ref)
            hand = self.ledger.hand(key)
            trail, expected = whole_trail(self.ledger, key, hand), terms.position
            if expected not in (None, len(hand.events)):
                raise StalePosition(key, expected or 0, len(hand.events))
            if terms.decisions not in (None, len(trail)):
                raise _DecidedMeanwhile(key, len(hand.events), len(hand.events))
            decided = decide(self.ledger, key, book=self.book)
            if expected is None and any(_is_retry(decided.decision, each) for each in trail):
                raise RequestReused(
                    f"hand @{key} already has this ruling; to record it as another instalment, "
                    f"give 'expected_position' as {len(hand.events)}"
                )
            if terms.preview:
                raise _Previewed
        return _decided(decided)

    def settle(self, settle: Callable[..., Settled], filters: Filters) -> Data:
        settled = settle(self.ledger, filters=self.as_spelt(filters), book=self.book)
        return {"debt": settled.debt.as_dict(), "decisions": list(map(_decided, settled.decisions))}

    def as_spelt(self, filters: Filters) -> Filters:
        """A name that no hand has is taken for the one that differs only in case or spaces."""
        for kind in ("player", "dealer", "table", "site"):
            typed: dict[str, Any] = {kind: getattr(filters, kind)}
            if not typed[kind] or self.ledger.hands(Filters(**typed), 1):
                continue
            known = {tally.group for tally in self.ledger.tally(kind) if tally.group}
            alike = sorted(name for name in known if _bare(name) == _bare(typed[kind]))
            if alike[1:]:
                choices = " or ".join(f"'{name}'" for name in alike[:8])
                raise FloorcallError(f"the {kind} '{typed[kind]}' could be {choices}; say which")
            if alike:
                typed[kind] = alike[0]
                filters = evolve(filters, **typed)
        return filters

    def _find(self, ref: str) -> tuple[int, Hand]:
        key = find_standing(self.ledger, ref)
        return key, self.ledger.hand(key)

    def _story(self, ref: str, reveal: bool) -> Story:
        key = find_standing(self.ledger, ref)
        with self.view.discreetly():
            return tell_stored(
                self.ledger, key, self.book, reveal=reveal, reasons=self.view.sees_all
            )

    def _listed(self, listing: Listing) -> Data:
        return listing.as_dict() | {"codes": list(filter(self.view.shows, listing.codes))}


def amend_with_text(ledger: Ledger, key: int, text: str, **signed: Any) -> Decided:
    match list(read_text(text, f"the amendment of @{key}")):
        case [Hand() as corrected]:
            return amend(ledger, key, corrected, **signed)
        case [Unreadable(cause=cause, line=line)]:
            raise BadRecord(cause, line)
        case readings:
            raise FloorcallError(f"the correction must hold one hand, not {len(readings)}")


def _bare(name: str) -> list[str]:
    return normalize("NFKC", name).casefold().split()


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
        "cautions": decided.cautions,
        "debts": [payment(each, decided.report) for each in decided.report.debts()],
        "records": [f"@{key}" for key in decided.records],
    }


def _decision(decision: Decision, report: Report) -> Data:
    """Unlike the event, it gives players by name and amounts in the hand's own unit."""
    data: Data = {"codes": [], "transfers": []} | event_to_data(decision)
    if isinstance(decision, Ruled):
        data["transfers"] = [payment(each, report) for each in decision.transfers]
        data["forgiven"] = [payment(each, report) for each in decision.forgiven]
    return data
