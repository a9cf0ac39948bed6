"""Was raising open to this player at all?"""

from typing import Final

from ledger.events import Bet, RaiseCapHit, Raised
from ledger.findings import Blame, Severity
from replay.checks.codes import Caveat, Fault, Upset
from replay.checks.hindsight import Hindsight, while_it_lasts
from replay.checks.registry import check, in_limit
from replay.table.round import Raising
from replay.table.table import Table

WAGERS: Final = (Bet, Raised)


def _as_a_call(table: Table, event: Bet | Raised) -> Hindsight:
    player, level = table.players[event.seat], table.round.level
    to = event.to if isinstance(event, Raised) else player.put + event.amount
    back = f", and {table.money(to - level)} goes back to {player.name}" * (to > level)
    words = f"The raise counts as a call of {table.money(level)}{back}."
    return lambda since: while_it_lasts(since, words)


def _raising(table: Table, event: Bet | Raised) -> Raising | None:
    turn = None if table.street in table.account.any_order else table.turn
    return turn.raising if turn and turn.seat == event.seat else None


@check(
    "raise-past-cap",
    WAGERS,
    where=in_limit,
    blame=Blame.PLAYER,
    settings=("raise_cap", "two_round_raise_cap", "heads_up"),
    upsets=Upset.WAGER,
    echoes=Upset.ORDER,
    repeats=True,
    rests_on_amounts=True,
)
def raise_past_cap(table: Table, event: Bet | Raised) -> Fault | None:
    """A player raised after a fixed-limit round was capped, when only a call or a fold was open.

    Rooms disagree on the number of raises, and on when two players may go past it.
    """
    raising, round = _raising(table, event), table.round
    if raising is not Raising.CAPPED and raising is not Raising.CAPPED_UNLESS_LAST_TWO:
        return None
    message = (
        f"{table.name(event.seat)} raised, but the round was capped at "
        f"{table.money(round.level)} after a bet and {round.cap - 1} raises"
    )
    if raising is Raising.CAPPED_UNLESS_LAST_TWO:
        message += ", unless only two players were left in the event, which the record does not say"
        return Fault(message, event.seat, Caveat.LEFT_OPEN, "heads_up")
    rule = "heads_up" if round.active == 2 else "raise_cap"
    return Fault(message, event.seat, rule=rule, hindsight=_as_a_call(table, event))


@check("wrong-cap", RaiseCapHit, where=in_limit, settings=("raise_cap",), echoes=Upset.BETTING)
def wrong_cap(table: Table, event: RaiseCapHit) -> Fault | None:
    """The dealer announced that the betting was capped, when the book allowed another raise."""
    round = table.round
    if round.capped or (round.count > table.book.raise_cap and round.active <= 2):
        return None
    message = f"the betting was capped after {max(0, round.count - 1)} raises, with more allowed"
    return Fault(message, rule="raise_cap", involves=tuple(table.players))


@check(
    "raise-not-reopened",
    WAGERS,
    blame=Blame.PLAYER,
    settings=("limit_reopens", "no_limit_reopens"),
    upsets=Upset.WAGER,
    echoes=Upset.BETTING,
    rests_on_amounts=True,
)
def raise_not_reopened(table: Table, event: Bet | Raised) -> Fault | None:
    """A player who had already acted raised a short all-in, which does not reopen the betting.

    It takes half a bet in fixed limit, and a full raise in no limit and pot limit. Several short
    all-ins add up, for each player from the last time that they acted.
    """
    if _raising(table, event) is not Raising.NOT_REOPENED:
        return None
    round, player = table.round, table.players[event.seat]
    needed = f"{'half a bet of' if round.fixed else 'a full raise of'} {table.money(round.step)}"
    return Fault(
        f"{player.name} raised, but could only call or fold: the wager had risen by "
        f"{table.money(round.level - player.seen)} since they acted, less than {needed}",
        player.seat,
        # Half a bet would do in fixed limit, and the record may not say which game this is.
        None if table.header.betting else Caveat.LEFT_OPEN,
        "limit_reopens" if round.fixed else "no_limit_reopens",
        hindsight=_as_a_call(table, event),
    )


@check(
    "needless-raise",
    WAGERS,
    severity=Severity.NOTE,
    blame=Blame.PLAYER,
    upsets=Upset.WAGER,
    echoes=Upset.BETTING,
)
def needless_raise(table: Table, event: Bet | Raised) -> Fault | None:
    """A player raised when every opponent was all-in. It harms nobody, and the excess goes back."""
    if _raising(table, event) is not Raising.NOBODY_TO_CALL:
        return None
    message = f"{table.name(event.seat)} raised with nobody left to call"
    return Fault(message, event.seat, involves=tuple(table.players))
