"""Where a hand that is still being played stands: what is proved so far, and what comes next."""

from collections import deque
from copy import copy
from typing import Final

from attrs import field, frozen

from ledger.events import Milestone, Seated, TakenBack
from ledger.hand import Hand
from replay.judging.auditor import report_on
from replay.judging.ending import is_over, is_played_out
from replay.judging.replayer import Replayer
from replay.judging.report import Finding, Report
from replay.judging.weighing import final_findings
from replay.live.raising_wars import Lessons, replay
from replay.rules.book import Book
from replay.rules.book_files import book_for
from replay.settlement.settlement import Settlement
from replay.story.turns import ToAct, to_act
from replay.table.table import Table


@frozen(kw_only=True)
class Progress:
    """Where a hand stands. Nothing in it is redacted."""

    played_out: bool = False  # The betting and dealing are over.
    over: bool = False  # And it is paid in full, or was called off.
    findings: tuple[Finding, ...] = ()  # Those that no later event could mend.
    to_act: ToAct | None = None
    waiting: str | None = None  # What the dealer does next, when it is nobody's turn.
    report: Report | None = None  # Of the record so far. There is none until somebody is seated.


@frozen
class Followed:
    """A hand that has been replayed as far as it goes."""

    hand: Hand
    book: Book | None
    progress: Progress
    replayer: Replayer | None = None  # Settled. There is none until somebody is seated.
    table: Table | None = None  # As the last event left it, with the wagers still out.
    lessons: Lessons = field(factory=Lessons)


# An append asks what was proved before it, and the page then asks what the table looks like.
_RECENT: Final[deque[Followed]] = deque(maxlen=64)


def progress(hand: Hand, book: Book | None = None) -> Progress:
    return follow(hand, book).progress


def follow(hand: Hand, book: Book | None) -> Followed:
    book = book_for(hand, book)
    recent = reversed(tuple(_RECENT))
    last = next((each for each in recent if each.book is book and _leads_to(each.hand, hand)), None)
    if last and _is_the_same_play(last.hand, hand):
        return last
    _RECENT.append(followed := _replay(hand, book, last.lessons if last else Lessons()))
    return followed


def _leads_to(known: Hand, hand: Hand) -> bool:
    """Whether `hand` is the known one grown, with nothing of that taken back since."""
    size = len(known.events)
    return (
        known.events[:1] == hand.events[:1]
        and known.source.format == hand.source.format
        and known.events == hand.events[:size]
        and not any(type(e) is TakenBack and e.position < size for e in hand.events[size:])
    )


def _is_the_same_play(known: Hand, hand: Hand) -> bool:
    """Storing a hand adds its milestones, which no replay trusts."""
    size = len(known.events)
    is_alike = (known.source, known.lines) == (hand.source, hand.lines[:size])
    return is_alike and all(isinstance(e, Milestone) and e.derived for e in hand.events[size:])


def _replay(hand: Hand, book: Book | None, known: Lessons) -> Followed:
    if not known.wars and not any(
        type(hand.events[at]) is Seated for at in hand.standing_positions()
    ):
        return Followed(hand, book, Progress(waiting="the players' seats"))
    replayer, lessons = replay(hand, book, known)
    # Settling closes the round.
    turn, table = to_act(replayer.table), _copied(replayer.table)
    is_open = not is_over(replayer.settle())
    report = report_on(replayer, is_open)
    now = Progress(played_out=True, over=True, findings=report.findings, report=report)
    if is_open:
        now = Progress(
            played_out=is_played_out(replayer),
            findings=final_findings(replayer),
            to_act=turn,
            waiting=None if turn else _waiting_for(replayer),
            report=report,
        )
    return Followed(hand, book, now, replayer, table, lessons)


def _copied(table: Table) -> Table:
    """With its own chips. A round that has begun still names the players of the original."""
    same = copy(table)
    same.players = {seat: copy(player) for seat, player in table.players.items()}
    same.seated = [same.players[player.seat] for player in table.seated]
    same.order = [same.players[player.seat] for player in table.order]
    same.small_blind = table.small_blind and same.players[table.small_blind.seat]
    same.big_blind = table.big_blind and same.players[table.big_blind.seat]
    if not (table.betting_started or table.overtaken):
        same.forget_round()
    return same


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
