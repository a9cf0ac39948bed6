"""What the record says that each player got back, however its format says it."""

from attrs import define

from ledger.events import BetReturned, CashedOut, PaidAside, Raked, Seat, StackCounted, Won
from ledger.money import Chips
from replay.table.table import Table


@define
class Payments:
    recorded: bool  # Whether the record pays anything out at all.
    won: dict[Seat, Chips]  # From the pots.
    returned: dict[Seat, Chips]  # Of uncalled bets, stated or evidently meant.
    aside: dict[Seat, Chips]  # From the house, outside the pots.
    cashed_out: set[Seat]
    rake: Chips  # As stated, with any other drop.
    rake_unstated: bool  # The house may have taken more than that.
    misstated: list[Seat]  # Those whose stated winnings disagree with their final stacks.
    at: dict[Seat, int]  # The position of the event that pays each player.


def read_payments(table: Table, pot: Chips) -> Payments:
    won: dict[Seat, Chips] = {}
    returned: dict[Seat, Chips] = {}
    aside: dict[Seat, Chips] = {}
    at: dict[Seat, int] = {}
    for position, win in table.noted(Won):
        won[win.seat] = won.get(win.seat, 0) + win.amount
        at.setdefault(win.seat, position)
    for _, back in table.noted(BetReturned):
        returned[back.seat] = returned.get(back.seat, 0) + back.amount
    deals: list[tuple[int, CashedOut | PaidAside]] = [
        *table.noted(CashedOut),
        *table.noted(PaidAside),
    ]
    for _, deal in deals:
        aside[deal.seat] = aside.get(deal.seat, 0) + deal.amount
    cashed_out = {event.seat for _, event in table.noted(CashedOut)}
    rake = sum([event.amount for _, event in table.noted(Raked)])
    unstated = table.header.rake_unstated and not table.is_tournament

    recorded = bool(won or cashed_out) or (not pot and table.actions > 0)
    payments = Payments(recorded, won, returned, aside, cashed_out, rake, unstated, [], at)
    if not (table.noted(StackCounted) and _read_stacks(table, payments)):
        _find_unstated_returns(table, payments, pot)
    return payments


def _read_stacks(table: Table, payments: Payments) -> bool:
    """Final stacks say what each player ended with, and so outrank any list of winnings."""
    counted = {event.seat: (at, event.stack) for at, event in table.noted(StackCounted)}
    if any(player.stack is None or player.seat not in counted for player in table.order):
        return False
    stated, payments.won, payments.recorded = payments.won, {}, True
    for player in table.order:
        seat = player.seat
        position, stack = counted[seat]
        back = payments.returned.setdefault(seat, player.uncalled)
        got = stack - (player.stack or 0) + player.paid_in - back - payments.aside.get(seat, 0)
        if stated and stated.get(seat, 0) not in (got, got + back):
            payments.misstated.append(seat)
        if got < 0 and back:
            payments.returned[seat], got = max(0, back + got), min(0, back + got)
        if got:
            payments.won[seat], payments.at[seat] = got, position
    return True


def _find_unstated_returns(table: Table, payments: Payments, pot: Chips) -> None:
    """A record with no line for an uncalled bet either counts it in the winnings, or omits it."""
    if any(chips and not table.players[seat].uncalled for seat, chips in payments.returned.items()):
        return  # It was returned, but to somebody else.
    for player in table.order:
        due, seat = player.uncalled, player.seat
        if not due or seat in payments.returned:
            continue
        surplus = sum(payments.won.values()) + payments.rake - pot
        paid_out = surplus > (0 if payments.rake_unstated else due // 2)
        won = payments.won.get(seat, 0)
        if won >= due and (paid_out or table.header.uncalled_in_winnings):
            payments.won[seat] = won - due
        # If it was paid out, but not to its owner, then it was never returned.
        payments.returned[seat] = 0 if paid_out and won < due else due
