"""Whether a hand has come to its end, or more of it may still be recorded."""

from typing import Final

from ledger.events import Cancelled, CutShort, StackCounted, Won
from ledger.hand import Hand
from replay.judging.replayer import Replayer
from replay.settlement.rake import likely_rake
from replay.settlement.settlement import Settlement
from replay.table.streets import has_final_stacks

# The names that stand for a file in the source of a live hand.
TYPED: Final = "<record>"
SENT: Final = "<live>"


def is_live(hand: Hand) -> bool:
    """A file's hand is over however it ends. Only one that is being recorded can go on."""
    return hand.source.name in (TYPED, SENT)


def awaits_more(replayer: Replayer) -> bool:
    """Whether the record plainly lacks its end. A pot that every winner has had some of is paid."""
    settlement = replayer.settlement
    if replayer.void or replayer.trail:
        return False
    if not isinstance(settlement, Settlement):
        return is_live(replayer.hand) and not is_over(replayer)
    if not settlement.over:
        return True
    if not is_live(replayer.hand) or is_over(replayer):
        return False
    due = sum(len(contest.possible_winners) for contest in settlement.contests)
    return not settlement.finished or len(replayer.table.noted(Won)) < due


def is_played_out(replayer: Replayer) -> bool:
    """Whether the betting and dealing are over, so that only showing and paying remain."""
    table, settlement = replayer.table, replayer.settlement
    if isinstance(settlement, Settlement):
        ended = settlement.finished or has_final_stacks(table)
        return ended and (table.actions > 0 or len(table.order) > 1)
    return len(table.deal.board) >= table.game.board_size


def is_over(replayer: Replayer) -> bool:
    """It is once it is played out and paid in full, called off, or before the floor."""
    table, settlement = replayer.table, replayer.settlement
    if any([table.noted(Cancelled), table.noted(CutShort), replayer.trail]):
        return True
    if not isinstance(settlement, Settlement):
        settled = all(bet.paid is not None for bet in settlement.bets)
        return settled and any(bet.at is not None for bet in settlement.bets)
    payments = settlement.payments
    # After a pot that was pushed early, the last fold or card may still be recorded.
    if not (settlement.finished or has_final_stacks(table)) or not payments.recorded:
        return False
    if settlement.shortfall <= 0 or len(table.noted(StackCounted)) >= len(table.order):
        return True
    # Where a rake goes unstated or a claim was sold, the payments need not add up to the pot.
    winners = {seat for contest in settlement.contests for seat in contest.possible_winners}
    all_paid = winners <= {*payments.won, *payments.cashed_out}
    raked = payments.rake_unstated and settlement.shortfall <= likely_rake(settlement.total)
    return raked or (all_paid and bool(payments.cashed_out))
