"""Faults in a game against the house."""

from random import Random

from attrs import evolve

from ledger.events import BoardDealt, Checked, Folded, Outcome, Spot, Wagered, WagerSettled
from replay.dealer.dealer import Dealer
from replay.dealer.faults.needs import HOUSE_GAME, NO_PAY_TABLES
from replay.dealer.faults.recipe import Events, chip_of, edit, places, replaced, slip
from replay.dealer.lineup import with_agreements
from replay.dealer.setup import Setup

_MAIN_BETS = (Spot.ANTE, Spot.RAISE)


def _wins(dealer: Dealer) -> list[tuple[int, WagerSettled]]:
    return [each for each in places(dealer, WagerSettled) if each[1].outcome is Outcome.WIN]


@slip("wrong-bet-size", Wagered, needs=(HOUSE_GAME,))
def raise_two_antes(dealer: Dealer, wager: Wagered, rng: Random) -> Events | None:
    return [evolve(wager, amount=2 * wager.amount)] if wager.spot is Spot.RAISE else None


def _with_one_ante_left(setup: Setup, rng: Random) -> Setup:
    return evolve(setup, seats=[evolve(setup.seats[0], stack=setup.header.ante), *setup.seats[1:]])


@slip("over-stack", Folded, needs=(HOUSE_GAME,), arrange=_with_one_ante_left)
def raise_on_credit(dealer: Dealer, fold: Folded, rng: Random) -> Events | None:
    raised = Wagered(fold.seat, Spot.RAISE, dealer.table.header.ante or 0)
    return [raised] if dealer.table.players[fold.seat].all_in else None


@slip("illegal-wager", BoardDealt, needs=(HOUSE_GAME,))
def place_a_side_bet_late(dealer: Dealer, board: BoardDealt, rng: Random) -> Events:
    seat = rng.choice(dealer.table.order).seat
    return [board, Wagered(seat, Spot.STRAIGHT_OR_UP, dealer.table.header.ante or 0)]


@slip("illegal-action", Checked, needs=(HOUSE_GAME,))
def fold_at_the_second_decision(dealer: Dealer, check: Checked, rng: Random) -> Events:
    return [Folded(check.seat)]


@edit("wrong-payout", needs=(HOUSE_GAME,))
def overpay_a_win(dealer: Dealer, rng: Random) -> Events | None:
    for at, win in _wins(dealer):
        if win.spot in _MAIN_BETS:
            return replaced(dealer, {at: [evolve(win, winnings=win.winnings + chip_of(dealer))]})
    return None


@edit("no-pay-table", needs=(HOUSE_GAME, NO_PAY_TABLES), arrange=with_agreements)
def win_a_side_bet(dealer: Dealer, rng: Random) -> Events | None:
    return dealer.events if any(win.spot not in _MAIN_BETS for _, win in _wins(dealer)) else None
