"""Rulings, voids and amendments. Each is a new event, and leaves the original as it was."""

import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from attrs import evolve, frozen

from ledger.errors import FloorcallError, suggest
from ledger.events import HOUSE, Amended, Decision, Ruled, Seat, Transfer, Voided
from ledger.hand import Hand
from ledger.money import Chips, FinerScale, currency_in, money_text, parse_chips
from ledger.store import Ledger, prepare
from ledger.validation import vetted
from replay.index.assessing import assess, for_storing
from replay.index.review import book_of, review
from replay.index.stored_hands import audit_stored, remarks_of
from replay.judging.floor_decisions import describe, ending, is_open, trail_of
from replay.judging.report import Report
from replay.rules.book import Book
from replay.rules.book_files import BookChoice, book_from

_THE_HOUSE = ("house", "the house")


class Payment(NamedTuple):
    """Chips that a ruling moves, as a person would say it: by name, and in the hand's own unit."""

    payer: str
    payee: str
    amount: str


@frozen
class Decided:
    """A decision, with the hand as it then stands. For an amendment, that is the new record."""

    key: int
    position: int  # How many events the hand now holds.
    decision: Decision
    report: Report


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

    A payment may be written `Ben:Ana:2.85`. `book` is needed only if it is a room's own.
    """
    case = _Case(ledger, key, book)
    found = list(dict.fromkeys(finding.code for finding in case.report.findings))
    for code in codes:
        if code not in found:
            choices = suggest(code, found) if found else "it has no findings at all"
            raise FloorcallError(f"hand @{key} has no finding '{code}'; {choices}")
    # Named one by one, so that a fault that comes to light later is not settled unseen.
    codes = codes or [finding.code for finding in case.report.findings if is_open(finding)]
    ruling = Ruled(
        **_signed(by, why, at),
        codes=tuple(dict.fromkeys(codes)),
        transfers=tuple(_transfer(payment, case.hand) for payment in payments),
    )
    return case.record(ruling)


def void(
    ledger: Ledger, key: int, *, by: str, why: str, at: str | None = None, book: BookChoice = None
) -> Decided:
    """Cancel a hand, with its views. A record that contradicts it is left standing."""
    return _Case(ledger, key, book).record(Voided(**_signed(by, why, at)))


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
    """Store a corrected record to stand for a mistyped one. Rulings pass to it."""
    corrected = vetted(corrected)
    case, signed = _Case(ledger, key, book), _signed(by, why, at)
    rulings = [_carried(each, case.hand, corrected) for each in case.trail if type(each) is Ruled]
    successor = _store(ledger, corrected, case.book)
    if successor == key:
        raise FloorcallError(f"the correction is the same as hand @{key}, so nothing was amended")
    # The old record ends last, so that an amendment that is interrupted can be made again.
    for ruling in rulings:
        if ruling not in ledger.hand(successor).events:
            _append(ledger, successor, ledger.hand(successor), ruling, case.book)
    amended = case.record(Amended(**signed, successor=successor))
    report = audit_stored(ledger, successor, case.book)
    return Decided(successor, ledger.listing(successor).length, amended.decision, report)


class _Case:
    """A stored hand that is still open to a decision."""

    def __init__(self, ledger: Ledger, key: int, book: BookChoice) -> None:
        given = book_from(book)
        review(ledger, given)
        self.ledger, self.key, self.hand = ledger, key, ledger.hand(key)
        listing = ledger.listing(key)
        self.book = given or book_of(listing, self.hand, None)
        self.report = audit_stored(ledger, key, self.book)
        if not given and self.report.rules not in (None, listing.book):
            message = f"hand @{key} was stored under the rule book '{listing.book}'"
            raise FloorcallError(f"{message}; give its file with --rules")
        self.trail = [*trail_of(self.hand), *remarks_of(ledger, key).shared]
        if end := ending(self.trail):
            raise FloorcallError(f"hand @{key} was already {describe(end, self.report)}")

    def record(self, decision: Decision) -> Decided:
        position = _append(self.ledger, self.key, self.hand, decision, self.book)
        return Decided(self.key, position, decision, audit_stored(self.ledger, self.key, self.book))


def _append(ledger: Ledger, key: int, hand: Hand, decision: Decision, book: Book | None) -> int:
    assessment = assess(evolve(hand, events=(*hand.events, decision)), book)
    return ledger.extend(key, [decision], len(hand.events), assessment=assessment).position


def _store(ledger: Ledger, hand: Hand, book: Book | None) -> int:
    hand, assessment, _ = for_storing(hand, book)
    imported = ledger.append(prepare([(hand, assessment)]))
    (key,) = imported.keys
    if key is None:
        raise FloorcallError(imported.refused[0].cause)
    if ending(trail_of(ledger.hand(key))):
        # Going back to an earlier wording takes a new record, since the old one has ended.
        key = ledger.start(hand, assessment=assessment).key
    return key


def _signed(by: str, why: str, at: str | None) -> dict[str, str]:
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


def _transfer(payment: Payment | str, hand: Hand) -> Transfer:
    payer, payee, amount = _parsed(payment, hand) if isinstance(payment, str) else payment
    transfer = Transfer(_seat_of(payer, hand), _seat_of(payee, hand), _chips(amount, hand))
    if transfer.payer == transfer.payee:
        raise FloorcallError(f"'{payer}' cannot be both the payer and the one who is paid")
    return transfer


def _parsed(text: str, hand: Hand) -> Payment:
    """A name may hold a colon itself, so cut where the first part is somebody's name."""
    people, _, amount = text.rpartition(":")
    cuts = [(people[: c.start()], people[c.end() :]) for c in re.finditer(":", people)]
    if not cuts:
        raise FloorcallError(f"write the payment '{text}' as FROM:TO:AMOUNT, as in Ben:Ana:2.85")
    payer, payee = next((cut for cut in cuts if cut[0] in hand.names.values()), cuts[0])
    return Payment(payer, payee, amount)


def _seat_of(name: str, hand: Hand) -> Seat:
    seats = {player: seat for seat, player in hand.names.items()}
    if name in seats:
        return seats[name]
    wanted = name.strip().casefold()
    alike = [seat for player, seat in seats.items() if player.casefold() == wanted]
    if len(alike) == 1:
        return alike[0]
    if wanted in _THE_HOUSE:
        return HOUSE
    raise FloorcallError(f"'{name}' is not in this hand; {suggest(name, [*seats, 'house'])}")


def _chips(amount: str, hand: Hand) -> Chips:
    header = hand.header
    if currency_in(amount) not in (None, header.currency) and header.currency:
        raise FloorcallError(f"'{amount}' is not in {header.currency}, as the hand is")
    if not re.fullmatch(r"[^\w-]?\s*[0-9.,' ]+\s*(?:[A-Z]{3,4}|[^\w-])?", amount.strip()):
        raise FloorcallError(f"'{amount}' is not an amount")
    try:
        chips = parse_chips(amount, header.scale, ".")
    except FinerScale as finer:
        chips, rest = divmod(
            parse_chips(amount, finer.scale, "."), 10 ** (finer.scale - header.scale)
        )
        if rest:
            least = money_text(1, header.scale, header.currency)
            raise FloorcallError(f"'{amount}' is finer than this hand's unit, {least}") from None
    if not chips:
        raise FloorcallError("a payment of nothing moves no chips; leave it out")
    return chips


def _carried(ruling: Ruled, old: Hand, new: Hand) -> Ruled:
    """The chips that a ruling moved stay moved, whatever was mistyped."""

    def seat(was: Seat) -> Seat:
        seats = {name: seat for seat, name in new.names.items()}
        if was != HOUSE and old.names[was] not in seats and was not in new.names:
            raise FloorcallError(f"a ruling moved chips of {old.names[was]}, who is now left out")
        return was if was == HOUSE else seats.get(old.names[was], was)

    def chips(amount: Chips) -> Chips:
        whole, rest = divmod(amount * 10**new.header.scale, 10**old.header.scale)
        if rest:
            moved = money_text(amount, old.header.scale, old.header.currency)
            raise FloorcallError(
                f"a ruling moved {moved}, which is finer than the correction's unit"
            )
        return int(whole)

    moved = [Transfer(seat(t.payer), seat(t.payee), chips(t.amount)) for t in ruling.transfers]
    return evolve(ruling, transfers=tuple(moved))
