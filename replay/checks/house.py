"""Checks for games against the house."""

from collections.abc import Iterator

from ledger.events import (
    Action,
    Bet,
    BroughtIn,
    Called,
    Checked,
    Folded,
    Outcome,
    Raised,
    Seat,
    Spot,
    Wagered,
)
from ledger.money import Chips
from replay.checks.registry import Fault, Scope, check
from replay.report import Blame, Severity
from replay.settlement.house import HouseSettlement
from replay.table.table import Table


def _staked(table: Table, seat: Seat, spot: Spot) -> list[tuple[int, Chips]]:
    return [(at, w.amount) for at, w in table.noted(Wagered) if w.seat == seat and w.spot is spot]


@check("wrong-bet-size", Wagered, scope=Scope.HOUSE)
def raise_is_not_the_ante(table: Table, event: Wagered) -> Fault | None:
    ante = sum(chips for _, chips in _staked(table, event.seat, Spot.ANTE))
    if event.spot is not Spot.RAISE or not ante or event.amount == ante:
        return None
    return Fault(
        f"{table.name(event.seat)} raised {table.money(event.amount)}, "
        f"but a raise must equal the ante of {table.money(ante)}",
        event.seat,
    )


@check("illegal-wager", Wagered, blame=Blame.PLAYER, scope=Scope.HOUSE)
def illegal_wager(table: Table, event: Wagered) -> Fault | None:
    """A bet against the house was placed when it was not open.

    The ante and the side bets come before the deal. A player who has anted may then raise once
    after each of the first two shared cards, and must make the first raise to make the second.
    """
    player, turned = table.players[event.seat], len(table.deal.board)
    raises = len(_staked(table, event.seat, Spot.RAISE))
    if event.spot is not Spot.RAISE:
        why = "the cards were already out" if turned or player.down_dealt else None
    elif not player.live:
        why = "they had folded"
    elif not _staked(table, event.seat, Spot.ANTE):
        why = "they had not anted"
    elif turned >= 3:
        why = "the last card was already out"
    elif raises >= max(1, turned):
        why = "only one raise is allowed at each decision"
    else:
        why = "the second card was out before their first raise" if raises < turned - 1 else None
    if why is None:
        return None
    return Fault(
        f"{player.name} wagered {table.money(event.amount)} on {event.spot}, but {why}", event.seat
    )


@check(
    "illegal-action",
    Checked,
    Folded,
    Called,
    Bet,
    Raised,
    BroughtIn,
    blame=Blame.PLAYER,
    scope=Scope.HOUSE,
)
def illegal_action(table: Table, event: Action) -> Fault | None:
    """A player did what the house game does not offer.

    The first decision is to raise or fold, and the second to raise or check.
    """
    name, raised = table.name(event.seat), _staked(table, event.seat, Spot.RAISE)
    if type(event) is Checked:
        return None if raised else Fault(f"{name} checked, but had to raise or fold", event.seat)
    if type(event) is Folded:
        return (
            Fault(f"{name} folded, but could only raise or check", event.seat) if raised else None
        )
    return Fault(f"{name} bet as if for a pot, but wagers here go on a spot", event.seat)


@check("wrong-payout", HouseSettlement, scope=Scope.HOUSE)
def wrong_house_payout(table: Table, settlement: HouseSettlement) -> Iterator[Fault]:
    def result(chips: Chips | None) -> str:
        if chips is None:
            return "won"
        return f"{'won' if chips > 0 else 'lost'} {table.money(abs(chips))}" if chips else "pushed"

    for bet in settlement.bets:
        whose = f"{table.name(bet.seat)}'s {bet.spot} bet"
        if bet.paid and not bet.stake:
            yield Fault(f"{whose} {result(bet.paid)}, but was never placed", bet.seat, at=bet.at)
        elif bet.paid is not None and bet.outcome and bet.stake:
            if bet.paid <= 0 if bet.due is None else bet.paid != bet.due:
                message = (
                    f"{whose} {result(bet.paid)}, but should have {result(bet.due)}: {bet.why}"
                )
                priced = bet.spot in table.book.pay_tables and bet.outcome is Outcome.WIN
                yield Fault(message, bet.seat, rule="pay_tables" if priced else None, at=bet.at)


@check("no-payout", HouseSettlement, scope=Scope.HOUSE)
def unsettled_bet(table: Table, settlement: HouseSettlement) -> Fault | None:
    if not settlement.bets:
        return Fault("the record holds no bets")
    bet = next((bet for bet in settlement.bets if bet.paid is None), None)
    return bet and Fault(
        f"the record does not settle {table.name(bet.seat)}'s {bet.spot} bet", bet.seat
    )


@check("unknown-cards", HouseSettlement, scope=Scope.HOUSE)
def undecided_bet(table: Table, settlement: HouseSettlement) -> Fault | None:
    bet = next((bet for bet in settlement.bets if bet.outcome is None), None)
    return bet and Fault(
        f"the cards that decide {table.name(bet.seat)}'s {bet.spot} bet are not all known", bet.seat
    )


@check(
    "no-pay-table", HouseSettlement, severity=Severity.NOTE, blame=Blame.RECORD, scope=Scope.HOUSE
)
def no_pay_table(table: Table, settlement: HouseSettlement) -> Iterator[Fault]:
    """A side bet rightly won, but its amount can be checked only against the operator's pay table."""
    for bet in settlement.bets:
        if bet.outcome is Outcome.WIN and bet.due is None:
            yield Fault(
                f"{table.name(bet.seat)}'s {bet.spot} bet wins, at odds that the book does not give",
                bet.seat,
                at=bet.at,
            )
