"""Where a hand that is still being played stands: what is proved so far, and what comes next."""

from attrs import frozen

from ledger.events import (
    Seated,
)
from ledger.hand import Hand
from replay.judging.auditor import open_hand, report_on
from replay.judging.ending import is_over, is_played_out
from replay.judging.replayer import Replayer
from replay.judging.report import Finding, Report
from replay.judging.weighing import final_findings
from replay.rules.book import Book
from replay.rules.book_files import book_for
from replay.settlement.settlement import Settlement
from replay.story.turns import ToAct, to_act


@frozen(kw_only=True)
class Progress:
    """Where a hand stands. Nothing in it is redacted."""

    played_out: bool = False  # The betting and dealing are over.
    over: bool = False  # And it is paid in full, or was called off.
    findings: tuple[Finding, ...] = ()  # Those that no later event could mend.
    to_act: ToAct | None = None
    waiting: str | None = None  # What the dealer does next, when it is nobody's turn.
    report: Report | None = None  # Of the record so far. There is none until somebody is seated.


def progress(hand: Hand, book: Book | None = None) -> Progress:
    return follow(hand, book)[0]


def follow(hand: Hand, book: Book | None) -> tuple[Progress, Replayer | None]:
    if not any(type(event) is Seated for _, event in hand.standing()):
        return Progress(waiting="the players' seats"), None
    replayer = open_hand(hand, book_for(hand, book))
    for _ in replayer.steps():
        pass
    turn = to_act(replayer.table)  # Before settling, which closes the round.
    is_open = not is_over(replayer.settle())
    report = report_on(replayer, is_open)
    if not is_open:
        over = Progress(played_out=True, over=True, findings=report.findings, report=report)
        return over, replayer
    now = Progress(
        played_out=is_played_out(replayer),
        findings=final_findings(replayer),
        to_act=turn,
        waiting=None if turn else _waiting_for(replayer),
        report=report,
    )
    return now, replayer


def _waiting_for(replayer: Replayer) -> str:
    table, settlement = replayer.table, replayer.settlement
    if not isinstance(settlement, Settlement):
        dealing = not is_played_out(replayer)
        return "wagers and cards" if dealing else "the house's hand, and each bet's result"
    if not table.actions and not is_played_out(replayer) and table.street == 0:
        return "the forced bets and the deal"
    if not settlement.finished:
        street = table.game.streets[table.street + (not table.left_to_act)]
        return f"the cards for {street.phrase}"
    if settlement.payments.recorded:
        return f"the last {table.money(settlement.shortfall)} of the pot"
    return "the payout" if settlement.decided else "the players' hands"
