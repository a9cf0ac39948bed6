"""Rulings, voids and amendments. Each is a new event, and leaves the original as it was.

Each is checked and stored in one transaction, so neither a race nor a crash moves chips twice.
"""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

from attrs import evolve, frozen

from ledger.errors import FloorcallError, suggest
from ledger.events import (
    Amended,
    BetweenHands,
    CashedOut,
    Decision,
    Reinstated,
    Ruled,
    Transfer,
    Voided,
)
from ledger.hand import Hand
from ledger.recorded_book import book_text
from ledger.store import Ledger, RequestReused, prepare
from ledger.validation import vetted
from replay.checks.across_hands import OF_STACKS
from replay.checks.codes import moves_chips
from replay.index.assessing import assess, for_storing
from replay.index.review import review
from replay.index.stored_books import lacking, missing_book, under
from replay.index.stored_hands import audit_stored, remarks_of, whole_trail
from replay.judging.floor_decisions import (
    describe,
    ending,
    identified,
    in_words,
    is_open,
    rulings_in,
    trail_of,
)
from replay.judging.report import Report
from replay.rules.book_files import BookChoice, book_for, book_from
from replay.rulings import payments as paying
from replay.rulings.payments import Payment as Payment


@frozen
class Decided:
    """A decision, with the hand as it then stands. For an amendment, that is the new record."""

    key: int
    position: int  # How many events the hand now holds.
    decision: Decision
    report: Report
    notes: tuple[str, ...] = ()  # What it did that might not be expected, in sentences.
    warnings: tuple[str, ...] = ()
    records: tuple[int, ...] = ()  # The keys of those that a void cancelled, or that stand again.
    cautions: tuple[str, ...] = ()  # What to ask about before such a ruling is recorded.


def rule(
    ledger: Ledger,
    key: int,
    *,
    by: str,
    why: str,
    at: str | None = None,
    payments: Iterable[Payment | str] = (),
    codes: Sequence[str] = (),
    book: BookChoice = None,
) -> Decided:
    """Record a ruling on the findings with these `codes`, or else on all that are open.

    A payment may be written `Ben:Ana:2.85`. With none, what is still owed is forgiven. Raises
    `RequestReused` for a repeated ruling that would pay more than is still owed.
    """
    with ledger.together():
        case = Case(ledger, key, book).standing()
        report = case.report
        found = list(dict.fromkeys(finding.code for finding in report.findings))
        # A count between hands, such as the last cash-out, may be checked only by a whole session.
        has_counts = any(isinstance(event, BetweenHands | CashedOut) for event in case.hand.events)
        for code in codes:
            if code not in found and not (has_counts and code in OF_STACKS):
                choices = suggest(code, found) if found else "it has no findings at all"
                raise FloorcallError(f"hand @{key} has no finding '{code}'; {choices}")
        signed = signature(by, why, at)
        transfers = tuple(paying.transfer_of(payment, case.hand) for payment in payments)
        forgives = not transfers and (not codes or any(map(moves_chips, codes)))
        # Named one by one, so that a fault that comes to light later is not settled unseen.
        codes = codes or [finding.code for finding in report.findings if is_open(finding)]
        ruling = case.ruling(signed, transfers, codes, report.debts() if forgives else ())
        earlier = sum(paying.repeats(ruling, each) for each in rulings_in(case.trail))
        if earlier and paying.exceeds_debt(transfers, report):
            raise RequestReused(
                f"hand @{key} already has this ruling, and paying again would be more than is"
                f" still owed: {paying.still_owed(report)}. Nothing was recorded"
            )
        decided = case.record(ruling)
    after = decided.report
    notes = list(paying.notes_on(ruling, report, after))
    if earlier and transfers:
        which = "a second" if earlier == 1 else "a further"
        notes.insert(0, f"This is {which} instalment. Now {paying.still_owed(after)}.")
    warnings = tuple(paying.warnings_on(report, after))
    cautions = tuple(paying.cautions_on(ruling, report, after))
    return evolve(decided, notes=tuple(notes), warnings=warnings, cautions=cautions)


def void(
    ledger: Ledger,
    key: int,
    *,
    by: str,
    why: str,
    at: str | None = None,
    book: BookChoice = None,
    record_only: bool = False,
) -> Decided:
    """Cancel a hand, with its views. A record that contradicts it is left standing.

    With `record_only`, only this record is withdrawn. Its payments pass to those that stand.
    """
    with ledger.together():
        case = Case(ledger, key, book).standing()
        before = case.standing_records()
        decided = case.record(Voided(**signature(by, why, at), record_only=bool(record_only)))
        left = case.standing_records()
    ended = tuple(each for each in before if each not in left)
    notes = [f"This {'withdraws' if record_only else 'cancels'} {_named(ended)}."]
    if left:
        notes.append(f"The hand stands, as {_named(left)}.")
    elif record_only:
        notes.append("No other record of the hand stands, so it is out of account.")
    elif ended[1:]:
        notes.append("To withdraw only one of them, undo this and void it with --record-only.")
    if not left:
        report = case.report
        paid = [each for ruling in rulings_in(case.trail) for each in ruling.transfers]
        if debts := in_words(report.debts(), "owed", report):
            notes.append(f"Its debt goes with it: {debts}.")
        if paid:
            notes.append(f"What was paid stays paid: {in_words(paid, 'paid', report)}.")
    return evolve(decided, notes=tuple(notes), records=ended)


def reinstate(
    ledger: Ledger, key: int, *, by: str, why: str, at: str | None = None, book: BookChoice = None
) -> Decided:
    """Reverse the void that cancelled or withdrew a record. Its debts and payments count again."""
    with ledger.together():
        case, undoing = Case(ledger, key, book), Reinstated(**signature(by, why, at))
        end = ending(case.trail)
        if not isinstance(end, Voided):
            state = f"was {describe(end, case.report)}" if end else "is not void"
            raise FloorcallError(f"hand @{key} {state}, so there is no void to undo")
        before = case.standing_records()
        # The void may have been made on another view of the hand.
        views = remarks_of(ledger, key).views
        for holder in [key] if ending(trail_of(case.hand)) else _cancelling(ledger, views):
            _append(ledger, holder, ledger.hand(holder), undoing)
        report = audit_stored(ledger, key, case.book)
        back = tuple(each for each in case.standing_records() if each not in before)
        position = ledger.listing(key).length
    note = f"This brings back {_named(back)}." if back else "The hand is void on another record."
    return Decided(key, position, undoing, report, (note,), records=back)


def amend(
    ledger: Ledger,
    key: int,
    corrected: Hand,
    *,
    by: str,
    why: str,
    at: str | None = None,
    book: BookChoice = None,
) -> Decided:
    """Store a corrected record to stand for a mistyped one. Rulings and payments pass to it."""
    corrected = vetted(corrected)
    with ledger.together():
        case, signed = Case(ledger, key, book).standing(), signature(by, why, at)
        stored, assessment, _ = for_storing(corrected, book_for(case.hand, case.book))
        imported = ledger.append(prepare([(stored, assessment)]))
        (successor,) = imported.keys
        if successor is None:
            raise FloorcallError(imported.refused[0].cause)
        if successor == key:
            message = f"the correction is the same as hand @{key}, so nothing was amended"
            raise FloorcallError(message)
        held = ledger.hand(successor)
        end = None if imported.added else ending(trail_of(held))
        if isinstance(end, Voided):  # Its void would cancel any new record that agreed with it.
            _append(ledger, successor, held, Reinstated(**signed))
        elif end:
            # Going back to an earlier wording takes a new record, since the old one has ended.
            successor = ledger.start(stored, assessment=assessment).key
        amended = supersede(ledger, key, case.hand, case.trail, successor, signed)
        keep_standing(ledger, [successor], signed)
        report = audit_stored(ledger, successor, case.book)
        return Decided(successor, ledger.listing(successor).length, amended, report)


def supersede(
    ledger: Ledger,
    key: int,
    hand: Hand,
    trail: Sequence[Decision],
    successor: int,
    signed: dict[str, Any],
) -> Amended:
    """End a record, and copy to its successor each ruling that the successor does not yet hold."""
    rulings = identified(trail, hand.header.scale)
    if rulings:
        new = ledger.hand(successor)
        held = identified(trail_of(new), new.header.scale)
        for ruling in (each for mark, each in rulings.items() if mark not in held):
            if not (ruling.number or ruling.codes or _has_faults(hand)):
                ruling = evolve(ruling, number=1)  # Or it would settle whatever the new one shows.
            _append(ledger, successor, ledger.hand(successor), paying.carried(ruling, hand, new))
    amended = Amended(**signed, successor=successor)
    _append(ledger, key, hand, amended)
    return amended


def keep_standing(ledger: Ledger, successors: Iterable[int], signed: dict[str, Any]) -> None:
    """A void that threw out a false record must not cancel a hand that is mended to agree with it.

    So that record is withdrawn instead.
    """
    review(ledger)
    for successor in successors:
        remarks = remarks_of(ledger, successor)
        for key in _cancelling(ledger, remarks.views) if ending(remarks.shared) else ():
            for decision in (Reinstated(**signed), Voided(**signed, record_only=True)):
                _append(ledger, key, ledger.hand(key), decision)


def _cancelling(ledger: Ledger, views: Iterable[int]) -> list[int]:
    """Those of a hand's records that hold a void of the whole hand."""
    ends = {key: ending(trail_of(ledger.hand(key))) for key in views}
    return [key for key, end in ends.items() if isinstance(end, Voided) and not end.record_only]


class Case:
    """A stored hand that is before the floor. Make and use it within `Ledger.together`."""

    def __init__(self, ledger: Ledger, key: int, book: BookChoice) -> None:
        review(ledger)
        self.ledger, self.key, self.hand = ledger, key, ledger.hand(key)
        self.book = book_from(book)
        if (missing := missing_book(self.hand)) and not self.book:
            raise FloorcallError(f"hand @{key} cannot be ruled on, since {lacking(missing)}")
        self._lacks_book = bool(self.book and self.book.name == missing)
        self.report = audit_stored(ledger, key, self.book)
        self.trail = whole_trail(ledger, key, self.hand)

    def standing(self) -> "Case":
        if end := ending(self.trail):
            raise FloorcallError(f"hand @{self.key} was already {describe(end, self.report)}")
        return self

    def standing_records(self) -> list[int]:
        """The keys of this hand's records that are neither void nor superseded."""
        ledger = self.ledger
        keys = sorted([self.key, *remarks_of(ledger, self.key).records])
        return [key for key in keys if not ending(whole_trail(ledger, key, ledger.hand(key)))]

    def ruling(
        self,
        signed: dict[str, Any],
        transfers: tuple[Transfer, ...],
        codes: Iterable[str] = (),
        forgiven: Iterable[Transfer] = (),
    ) -> Ruled:
        """The hand's next ruling."""
        scale = self.hand.header.scale
        for other in self.standing_records() if transfers else ():
            unit = 10 ** max(0, scale - self.ledger.listing(other).scale)
            if any(each.amount % unit for each in transfers):
                raise FloorcallError(
                    f"the record @{other} of this hand counts only in {self.report.money(unit)};"
                    " withdraw it with `void --record-only` to pay a finer amount"
                )
        earlier = rulings_in(self.trail)
        return Ruled(
            **signed,
            codes=tuple(dict.fromkeys(codes)),
            transfers=transfers,
            forgiven=tuple(forgiven),
            number=max([len(earlier), *(each.number for each in earlier)]) + 1,
        )

    def record(self, decision: Decision) -> Decided:
        """A ruling puts the hand under the book that it was made by, or its debt would differ."""
        is_binding = isinstance(decision, Ruled) or self._lacks_book
        hand = under(self.hand, self.book if is_binding else None)
        book = book_text(hand.source)
        new_book = "" if book == book_text(self.hand.source) else book
        position = _append(self.ledger, self.key, hand, decision, new_book)
        return Decided(self.key, position, decision, audit_stored(self.ledger, self.key, self.book))


def _append(ledger: Ledger, key: int, hand: Hand, decision: Decision, book: str = "") -> int:
    assessment = assess(evolve(hand, events=(*hand.events, decision)))
    return ledger.extend(
        key, [decision], len(hand.events), assessment=assessment, book=book
    ).position


def _has_faults(hand: Hand) -> bool:
    return any(mark.severity != "note" for mark in assess(hand).findings)


def _named(keys: Sequence[int]) -> str:
    return f"the record{'s' * (len(keys) != 1)} {', '.join(f'@{key}' for key in keys)}"


def signature(by: str, why: str, at: str | None) -> dict[str, Any]:
    if not by.strip():
        raise FloorcallError("say who made the decision")
    if not why.strip():
        raise FloorcallError("say why the decision was made")
    try:
        moment = datetime.fromisoformat(at.strip()) if at else datetime.now().astimezone()
    except ValueError:
        raise FloorcallError(f"{at!r} is not a time; write it as 2025-03-31T21:30") from None
    when = moment.isoformat(timespec="seconds") if not at or ":" in at else str(moment.date())
    return {"by": by.strip(), "why": why.strip(), "at": when}
