"""Checks for games against the house."""

from ledger.events import Action, Checked, Folded, Outcome, Seat, Spot, Wagered
from ledger.money import Chips
from replay.checks.registry import Fault, against_house, check
from replay.checks.turns import ACTIONS
from replay.report import Blame, Severity
from replay.settlement.house import HouseBet, HouseSettlement
from replay.table.table import Table


def _staked(table: Table, seat: Seat, spot: Spot) -> list[Chips]:
    return [bet.amount for _, bet in table.noted(Wagered) if bet.seat == seat and bet.spot is spot]


def _whose(table: Table, bet: HouseBet) -> str:
    return f"{table.name(bet.seat)}'s {bet.spot} bet"


@check("wrong-bet-size", Wagered, where=against_house)
def raise_is_not_the_ante(table: Table, event: Wagered) -> Fault | None:
    ante = sum(_staked(table, event.seat, Spot.ANTE))
    if event.spot is not Spot.RAISE or not ante or event.amount == ante:
        return None
    raised = f"{table.name(event.seat)} raised {table.money(event.amount)}"
    return Fault(f"{raised}, but a raise must equal the ante of {table.money(ante)}", event.seat)


@check("illegal-wager", Wagered, where=against_house, blame=Blame.PLAYER)
def illegal_wager(table: Table, event: Wagered) -> Fault | None:
    """A bet against the house was placed when it was not open.

    The ante and the side bets come before the deal. A player who has anted may then raise once
    after each of the first two shared cards, and must make the first raise to make the second.
    """
    why = objection_to_wager(table, event.seat, event.spot)
    wagered = f"{table.name(event.seat)} wagered {table.money(event.amount)} on {event.spot}"
    return Fault(f"{wagered}, but {why}", event.seat) if why else None


def objection_to_wager(table: Table, seat: Seat, spot: Spot) -> str | None:
    player, turned = table.players[seat], len(table.deal.board)
    raises = len(_staked(table, seat, Spot.RAISE))
    if spot is not Spot.RAISE:
        return "the cards were already out" if turned or player.down_dealt else None
    if not player.live:
        return "had folded"
    if not _staked(table, seat, Spot.ANTE):
        return "had not anted"
    if turned >= table.game.board_size:
        return "the last card was already out"
    if raises >= max(1, turned):
        return "only one raise is allowed at each decision"
    return "the second card was out before their first raise" if raises < turned - 1 else None


@check("illegal-action", ACTIONS, where=against_house, blame=Blame.PLAYER)
def illegal_action(table: Table, event: Action) -> Fault | None:
    """A player did what the house game does not offer.

    The first decision is to raise or fold, and the second to raise or check.
    """
    name, raised = table.name(event.seat), _staked(table, event.seat, Spot.RAISE)
    if isinstance(event, Checked):
        return None if raised else Fault(f"{name} checked, but had to raise or fold", event.seat)
    if not isinstance(event, Folded):
        return Fault(f"{name} bet as if for a pot, but wagers here go on a spot", event.seat)
    return Fault(f"{name} folded, but could only raise or check", event.seat) if raised else None


def _result(table: Table, chips: Chips | None) -> str:
    if chips is None:
        return "won"
    return f"{'won' if chips > 0 else 'lost'} {table.money(abs(chips))}" if chips else "pushed"


@check("wrong-payout", HouseSettlement, where=against_house)
def wrong_house_payout(table: Table, settlement: HouseSettlement) -> list[Fault]:
    faults = []
    for bet in settlement.bets:
        if bet.paid is None or bet.outcome is None:
            continue
        was = f"{_whose(table, bet)} {_result(table, bet.paid)}"
        wrong = bet.paid <= 0 if bet.due is None else bet.paid != bet.due
        if bet.paid and not bet.stake:
            faults.append(Fault(f"{was}, but was never placed", bet.seat, at=bet.at))
        elif wrong and bet.stake:
            message = f"{was}, but should have {_result(table, bet.due)}: {bet.why}"
            priced = bet.spot in table.book.pay_tables and bet.outcome is Outcome.WIN
            faults.append(
                Fault(message, bet.seat, rule="pay_tables" if priced else None, at=bet.at)
            )
    return faults


@check("no-payout", HouseSettlement, where=against_house)
def unsettled_bet(table: Table, settlement: HouseSettlement) -> Fault | None:
    for bet in settlement.bets:
        if bet.paid is None:
            return Fault(f"the record does not settle {_whose(table, bet)}", bet.seat)
    return None if settlement.bets else Fault("the record holds no bets")


@check("unknown-cards", HouseSettlement, where=against_house)
def undecided_bet(table: Table, settlement: HouseSettlement) -> Fault | None:
    for bet in settlement.bets:
        if bet.outcome is None:
            return Fault(f"the cards that decide {_whose(table, bet)} are not known", bet.seat)
    return None


@check(
    "no-pay-table", HouseSettlement, where=against_house, severity=Severity.NOTE, blame=Blame.RECORD
)
def no_pay_table(table: Table, settlement: HouseSettlement) -> list[Fault]:
    """A side bet rightly won, but its amount can be checked only against the room's pay table."""
    return [
        Fault(f"{_whose(table, bet)} wins, at odds that the book lacks", bet.seat, at=bet.at)
        for bet in settlement.bets
        if bet.outcome is Outcome.WIN and bet.due is None
    ]
