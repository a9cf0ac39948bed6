"""Payments as people write them, and what one does to a debt."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from attrs import evolve

from ledger.errors import FloorcallError, suggest
from ledger.events import HOUSE, Ruled, Seat, Transfer
from ledger.hand import Hand
from ledger.money import Chips, FinerScale, currency_in, money_text, parse_chips
from replay.judging.floor_decisions import balances, in_words
from replay.judging.report import Report

THE_HOUSE = ("house", "the house")


class Payment(NamedTuple):
    """Chips that a ruling moves, as a person would say it: by name, and in the hand's own unit."""

    payer: str
    payee: str
    amount: str


def transfer_of(payment: Payment | str, hand: Hand) -> Transfer:
    payer, payee, amount = _parsed(payment, hand) if isinstance(payment, str) else payment
    transfer = Transfer(
        _seat_of(payer, hand),
        _seat_of(payee, hand),
        chips_in(amount, hand.header.scale, hand.header.currency),
    )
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
    if wanted in THE_HOUSE:
        return HOUSE
    raise FloorcallError(f"'{name}' is not in this hand; {suggest(name, [*seats, 'house'])}")


def chips_in(amount: str, scale: int, currency: str | None) -> Chips:
    if currency_in(amount) not in (None, currency) and currency:
        raise FloorcallError(f"'{amount}' is not in {currency}, as the hand is")
    if not re.fullmatch(r"[^\w-]?\s*[0-9.,' ]+\s*(?:[A-Z]{3,4}|[^\w-])?", amount.strip()):
        raise FloorcallError(f"'{amount}' is not an amount")
    try:
        chips = parse_chips(amount, scale, ".")
    except FinerScale as finer:
        chips, rest = divmod(parse_chips(amount, finer.scale, "."), 10 ** (finer.scale - scale))
        if rest:
            least = money_text(1, scale, currency)
            raise FloorcallError(f"'{amount}' is finer than this hand's unit, {least}") from None
    if not chips:
        raise FloorcallError("a payment of nothing moves no chips; leave it out")
    return chips


def carried(ruling: Ruled, old: Hand, new: Hand) -> Ruled:
    """The chips that a ruling moved stay moved, whatever was mistyped."""
    seats = {name: seat for seat, name in new.names.items()}

    def seat(was: Seat) -> Seat:
        if was != HOUSE and old.names.get(was) not in seats and was not in new.names:
            raise FloorcallError(f"a ruling moved chips of {old.names[was]}, who is now left out")
        return was if was == HOUSE else seats.get(old.names[was], was)

    def rescaled(amount: Chips) -> tuple[Chips, Chips]:
        whole, rest = divmod(amount * 10**new.header.scale, 10**old.header.scale)
        return whole, rest

    for each in ruling.transfers:
        if rescaled(each.amount)[1]:
            moved = money_text(each.amount, old.header.scale, old.header.currency)
            raise FloorcallError(
                f"a ruling moved {moved}, which is finer than the correction's unit"
            )
    paid = [Transfer(seat(t.payer), seat(t.payee), rescaled(t.amount)[0]) for t in ruling.transfers]
    forgiven = []
    for t in ruling.forgiven:
        with suppress(FloorcallError, KeyError):  # Somebody who was not there is owed nothing.
            forgiven.append(Transfer(seat(t.payer), seat(t.payee), rescaled(t.amount)[0]))
    return evolve(ruling, transfers=tuple(paid), forgiven=tuple(forgiven))


def repeats(new: Ruled, old: Ruled) -> bool:
    """The same person, reason and payments. A second try has a later time, and fewer findings."""
    return (new.by, new.why, Counter(new.transfers)) == (old.by, old.why, Counter(old.transfers))


def exceeds_debt(transfers: Sequence[Transfer], report: Report) -> bool:
    """Whether somebody would pay more than they owe, or be paid more than they are owed."""
    owed, moved = balances(report), Counter[Seat]()
    for each in transfers:
        moved[each.payer] -= each.amount
        moved[each.payee] += each.amount
    return any(
        not min(0, owed.get(seat, 0)) <= chips <= max(0, owed.get(seat, 0))
        for seat, chips in moved.items()
        if seat != HOUSE or chips > 0  # The house may make good what a player will not.
    )


def still_owed(report: Report) -> str:
    return in_words(report.debts(), "owes", report) or "nobody owes anything"


def notes_on(ruling: Ruled, before: Report, after: Report) -> Iterator[str]:
    if ruling.forgiven:
        total = after.money(sum(each.amount for each in ruling.forgiven))
        yield f"This forgives {total}: {in_words(ruling.forgiven, 'owed', after)}."
    was, now = balances(before), balances(after)
    paid = {each.payee for each in ruling.transfers} & was.keys() & now.keys()
    if not any(now.get(each.payer, 0) > 0 for each in ruling.transfers):
        paid.discard(HOUSE)  # It may only be passing the chips on.
    if excess := sum(max(0, -now[seat]) for seat in paid if was[seat] >= 0):
        yield (
            f"That is {after.money(excess)} more than was owed."
            f" The excess is owed back: {still_owed(after)}."
        )


def warnings_on(before: Report, after: Report) -> Iterator[str]:
    was, now = balances(before), balances(after)
    totals = [sum(debt.amount for debt in report.debts()) for report in (before, after)]
    deeper = any(0 > was[seat] > now.get(seat, 0) for seat in was if seat != HOUSE)
    if deeper or totals[1] > totals[0]:
        yield (
            f"this payment makes the debt larger. Before, {still_owed(before)};"
            f" now {still_owed(after)}"
        )


def cautions_on(ruling: Ruled, before: Report, after: Report) -> Iterator[str]:
    """What is more often a slip than meant: a debt let go, or chips that nobody owed."""
    if ruling.forgiven:
        yield f"No chips move, so this forgives the debt: {still_owed(before)}."
    if not exceeds_debt(ruling.transfers, before):
        return
    was = balances(before)
    paid = in_words(ruling.transfers, "pays", before)
    if any(
        was.get(t.payer, 0) > 0 or (t.payee != HOUSE and was.get(t.payee, 0) < 0)
        for t in ruling.transfers
    ):
        yield f"This payment goes the wrong way: {paid}, but {still_owed(before)}."
    elif before.debts():
        yield f"This pays more than is owed: {paid}, but {still_owed(before)}."
    else:
        yield f"The record shows no debt in this hand, yet {paid}."
    if after.debts():
        yield f"After it, {still_owed(after)}."
