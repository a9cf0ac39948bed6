"""Whether a hand that is being recorded has come to its end."""

from ledger.events import Cancelled, CutShort, StackCounted
from replay.judging.floor_decisions import trail_of
from replay.judging.replayer import Replayer
from replay.settlement.rake import likely_rake
from replay.settlement.settlement import Settlement


def is_played_out(replayer: Replayer) -> bool:
    """Whether the betting and dealing are over, so that only showing and paying remain."""
    table, settlement = replayer.table, replayer.settlement
    if isinstance(settlement, Settlement):
        return settlement.finished and (table.actions > 0 or len(table.order) > 1)
    return len(table.deal.board) >= table.game.board_size


def is_over(replayer: Replayer) -> bool:
    """It is once it is played out and paid in full, called off, or before the floor."""
    table, settlement = replayer.table, replayer.settlement
    if any([table.noted(Cancelled), table.noted(CutShort), trail_of(replayer.hand)]):
        return True
    if not isinstance(settlement, Settlement):
        settled = all(bet.paid is not None for bet in settlement.bets)
        return settled and any(bet.at is not None for bet in settlement.bets)
    payments = settlement.payments
    if not settlement.finished or not payments.recorded:
        return False
    if settlement.shortfall <= 0 or len(table.noted(StackCounted)) >= len(table.order):
        return True
    # Where a rake goes unstated or a claim was sold, the payments need not add up to the pot.
    winners = {seat for contest in settlement.contests for seat in contest.possible_winners}
    all_paid = winners <= {*payments.won, *payments.cashed_out}
    raked = payments.rake_unstated and settlement.shortfall <= likely_rake(settlement.total)
    return raked or (all_paid and bool(payments.cashed_out))
