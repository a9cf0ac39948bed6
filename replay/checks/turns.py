"""Was it this player's turn, and was the action open to them?"""

from ledger.events import (
    Action,
    Bet,
    BroughtIn,
    Called,
    Checked,
    Discarded,
    Folded,
    RaiseCapHit,
    Raised,
)
from replay.checks.registry import Fault, check
from replay.report import Blame, Severity
from replay.table.round import Raising
from replay.table.streets import begins_street
from replay.table.table import Table

DISORDER = ("out-of-turn", "wrong-bring-in", "premature-card", "wrong-forced-bet")
WRONG_SIZE = ("raise-too-small", "wrong-bet-size", "over-pot-limit", "over-maximum", "over-stack")

_VERBS = {Folded: "folded", Checked: "checked", Called: "called", Bet: "bet", Raised: "raised"}


def raising(table: Table, event: Action) -> Raising | None:
    """Whether this player could raise, if it is their turn."""
    turn = table.turn
    return turn.raising if turn and turn.seat == event.seat else None


@check(
    "out-of-turn",
    Folded, Checked, Called, Bet, Raised, BroughtIn,
    blame=Blame.PLAYER,
    echoes=("out-of-turn", "wrong-bring-in", "premature-card", *WRONG_SIZE),
)  # fmt: skip
def out_of_turn(table: Table, event: Action) -> Fault | None:
    """A player acted when it was another's turn, or after the betting was over.

    The action binds unless a bet or raise intervenes. A fold out of turn always binds.
    """
    round, player = table.round, table.players[event.seat]
    waiting = round.to_act
    if waiting is player or round.bring_in:
        return None
    if type(event) is Folded and (not waiting or not player.live or _may_fold_early(table)):
        return None
    if isinstance(event, Checked | Folded) and player.live and player.all_in:
        return None  # Some rooms log a check for an all-in player, or fold one who is away.
    if not player.live:
        why = "they had already folded"
    elif player.all_in:
        why = "they were already all-in"
    else:
        why = f"it was {waiting.name}'s turn" if waiting else "the betting was over"
    rule = "equal_showing" if table.game.is_stud and table.street and not round.started else None
    return Fault(
        f"{player.name} {_VERBS.get(type(event), 'brought in')}, but {why}", player.seat, rule=rule
    )


def _may_fold_early(table: Table) -> bool:
    allowed = table.book.early_folds
    return allowed == "always" or (allowed == "fast-fold-tables" and table.header.fast_fold)


@check("out-of-turn", Discarded)
def drew_out_of_turn(table: Table, event: Discarded) -> Fault | None:
    street = table.street + begins_street(table, event)
    player = table.players[event.seat]
    if not table.game.is_draw or not player.live:
        return None
    later = table.order[table.order.index(player) + 1 :]
    early = next((other for other in later if other.drew_on == street), None)
    return (
        Fault(f"{early.name} drew before {player.name}, who was first", early.seat)
        if early
        else None
    )


@check("raise-past-cap", Bet, Raised, blame=Blame.PLAYER, echoes=(*DISORDER, "raise-past-cap"))
def raise_past_cap(table: Table, event: Bet | Raised) -> Fault | None:
    """A player raised after a fixed-limit round was capped, when only a call or a fold was open.

    Rooms disagree on the number of raises, and on when two players may go past it.
    """
    state, round = raising(table, event), table.round
    if state is not Raising.CAPPED and state is not Raising.CAPPED_UNLESS_LAST_TWO:
        return None
    message = (
        f"{table.name(event.seat)} raised, but the round was capped at "
        f"{table.money(round.level)} after a bet and {round.cap - 1} raises"
    )
    if state is Raising.CAPPED_UNLESS_LAST_TWO:
        message += ", unless only two players were left in the event, which the record does not say"
        return Fault(message, event.seat, Severity.UNDECIDED, "heads_up")
    rule = "heads_up" if round.active == 2 and "heads_up" in table.book.citations else "raise_cap"
    return Fault(message, event.seat, rule=rule, remedy="The raise counts as a call.")


@check("wrong-cap", RaiseCapHit, echoes=(*DISORDER, *WRONG_SIZE))
def wrong_cap(table: Table, event: RaiseCapHit) -> Fault | None:
    """The dealer announced that the betting was capped, when the book allowed another raise."""
    round = table.round
    if round.capped or (round.count > table.book.raise_cap and round.active <= 2):
        return None
    raises = max(0, round.count - 1)
    return Fault(
        f"the betting was capped after {raises} raises, with more allowed", rule="raise_cap"
    )


@check("raise-not-reopened", Bet, Raised, blame=Blame.PLAYER, echoes=(*DISORDER, *WRONG_SIZE))
def raise_not_reopened(table: Table, event: Bet | Raised) -> Fault | None:
    """A player who had already acted raised a short all-in, which does not reopen the betting.

    It takes half a bet in fixed limit, and a full raise in no limit and pot limit. Several short
    all-ins add up, for each player from the last time that they acted.
    """
    if raising(table, event) is not Raising.NOT_REOPENED:
        return None
    round, player = table.round, table.players[event.seat]
    needed = f"{'half a bet of' if round.fixed else 'a full raise of'} {table.money(round.step)}"
    return Fault(
        f"{player.name} raised, but could only call or fold: the wager had risen by "
        f"{table.money(round.level - player.seen)} since they acted, less than {needed}",
        player.seat,
        rule="limit_reopens" if round.fixed else "no_limit_reopens",
        remedy="The raise counts as a call.",
    )


@check("needless-raise", Bet, Raised, severity=Severity.NOTE, blame=Blame.PLAYER, echoes=DISORDER)
def needless_raise(table: Table, event: Bet | Raised) -> Fault | None:
    """A player raised when every opponent was all-in. It harms nobody, and the excess goes back."""
    if raising(table, event) is not Raising.NOBODY_TO_CALL:
        return None
    return Fault(f"{table.name(event.seat)} raised with nobody left to call", event.seat)


@check("illegal-check", Checked, blame=Blame.PLAYER, echoes=(*DISORDER, *WRONG_SIZE))
def illegal_check(table: Table, event: Checked) -> Fault | None:
    """A player checked when they had to put in chips or fold."""
    round, player = table.round, table.players[event.seat]
    if player.put >= round.level or round.to_act is not player or round.is_call(player, 0):
        return None
    call = table.money(round.call_for(player))
    return Fault(f"{player.name} checked, but had to call {call} or fold", player.seat)


@check("needless-fold", Folded, severity=Severity.NOTE, blame=Blame.PLAYER)
def needless_fold(table: Table, event: Folded) -> Fault | None:
    """A tournament player folded with no bet to face. The fold binds, and may earn a warning."""
    if not table.book.tournament:
        return None
    round, player = table.round, table.players[event.seat]
    if round.to_act is not player or round.bring_in or player.put < round.level:
        return None
    return Fault(f"{player.name} folded when they could have checked", player.seat)
