"""Was it this player's turn, and could they check or fold?"""

from typing import Final

from ledger.events import Action, Bet, BroughtIn, Called, Checked, Discarded, Folded, Raised
from ledger.findings import Blame, Severity
from replay.checks.codes import Fault, Upset
from replay.checks.hindsight import Remedy, while_it_lasts
from replay.checks.out_of_turn import EarlyAction
from replay.checks.registry import also, check, for_pots
from replay.table.player import Player
from replay.table.streets import begins_street
from replay.table.table import Table

_VERBS: Final = {
    Folded: "folded",
    Checked: "checked",
    Called: "called",
    Bet: "bet",
    Raised: "raised",
    BroughtIn: "brought in",
}
ACTIONS: Final = tuple(_VERBS)


@check(
    "out-of-turn",
    ACTIONS,
    blame=Blame.PLAYER,
    settings=("equal_showing", "early_folds"),
    upsets=Upset.ORDER,
    echoes=Upset.BETTING,
)
def out_of_turn(table: Table, event: Action) -> Fault | None:
    """A player acted when it was another's turn, or after the betting was over.

    The action binds unless a bet or raise intervenes. A fold out of turn always binds. After
    substantial action behind a skipped player, what becomes of their hand is for the floor.
    """
    round, player = table.round, table.players[event.seat]
    waiting = round.to_act
    if waiting is player or round.bring_in or _is_harmless(table, player, event):
        return None
    if not player.live:
        why = "had already folded"
    elif player.all_in:
        why = "was already all-in"
    else:
        why = f"it was {waiting.name}'s turn" if waiting else "the betting was over"
    showing = table.game.ranking.showing
    opening = table.is_stud and table.street > 0 and not round.started
    tied = opening and waiting is not None and showing(waiting.up) == showing(player.up)
    message = f"{player.name} {_VERBS[type(event)]}, but {why}"
    rule = "suit_order" if table.game.suits_break_ties else "equal_showing"
    skipped = (waiting.seat,) if waiting else ()
    # Chips that went in out of turn may be ignored, or pulled back without a word.
    errors = () if isinstance(event, Checked | Folded) else None
    is_early = waiting and player.live and not player.all_in and player.seen < round.level
    early = EarlyAction(event, waiting.seat, round.level, False) if waiting and is_early else None
    return Fault(
        message,
        player.seat,
        rule=rule if tied else None,
        remedy=_too_late(table, player, event),
        involves=skipped,
        mended_by=errors,
        hindsight=early.remedy if early else None,
    )


def _too_late(table: Table, player: Player, event: Action) -> str:
    """For a player who had no turn to come."""
    back = "" if isinstance(event, Checked | Folded) else ", and the chips go back"
    if not player.live:
        return f"{player.name}'s hand is dead, so the action counts for nothing{back}."
    return f"{player.name} had already acted, and that binds. This counts for nothing{back}."


@also("out-of-turn", Table)
def held_back(table: Table, _: Table) -> list[Fault]:
    return [
        Fault(
            f"{table.name(jump.action.seat)} {_VERBS.get(type(jump.action), 'went all-in')}, "
            f"but it was {table.name(jump.waiting)}'s turn",
            jump.action.seat,
            at=jump.at,
            hindsight=EarlyAction(jump.action, jump.waiting, jump.level, jump.withdrawn).remedy,
        )
        for jump in table.account.jumps
    ]


def _is_harmless(table: Table, player: Player, event: Action) -> bool:
    if player.live and player.all_in:
        # Some rooms log a check for an all-in player, or fold one who is away.
        # A wager by one who is stopped only by the table's maximum is that fault, not this one.
        at_maximum = table.header.maximum is not None and player.left > 0
        return at_maximum or isinstance(event, Checked | Folded)
    if isinstance(event, Checked):
        # A bring-in that everyone calls has no option, but to check it changes nothing.
        return player.live and table.round.completing and table.round.to_act is None
    if not isinstance(event, Folded):
        return False
    early = table.book.early_folds
    allowed = early == "always" or (early == "fast-fold-tables" and table.header.fast_fold)
    return allowed or not player.live or table.round.to_act is None


@also("out-of-turn", Discarded, where=lambda setup: setup.game.is_draw)
def drew_out_of_turn(table: Table, event: Discarded) -> Fault | None:
    player = table.players[event.seat]
    street = table.street + begins_street(table, event)
    for later in table.order[table.order.index(player) + 1 :] if player.live else []:
        if later.drew_on == street:
            message = f"{later.name} drew before {player.name}, who was first"
            return Fault(message, later.seat, involves=(player.seat,))
    return None


@check("illegal-check", Checked, blame=Blame.PLAYER, echoes=Upset.BETTING, rests_on_amounts=True)
def illegal_check(table: Table, event: Checked) -> Fault | None:
    """A player checked when they had to put in chips or fold."""
    round, player = table.round, table.players[event.seat]
    if player.put >= round.level or round.to_act is not player or round.is_call(player, 0):
        return None
    call = table.money(round.call_for(player))
    remedy = f"{player.name} may now call {call} or fold, but may not raise."
    return Fault(
        f"{player.name} checked, but had to call {call} or fold",
        player.seat,
        hindsight=lambda since: while_it_lasts(since, remedy) if since.too_late else Remedy(remedy),
    )


@check(
    "needless-fold",
    Folded,
    where=lambda setup: for_pots(setup) and setup.book.tournament,
    severity=Severity.NOTE,
    blame=Blame.PLAYER,
)
def needless_fold(table: Table, event: Folded) -> Fault | None:
    """A tournament player folded with no bet to face. The fold binds, and may earn a warning."""
    round, player = table.round, table.players[event.seat]
    if round.to_act is not player or round.bring_in or player.put < round.level:
        return None
    if table.account.has_gaps:
        return None  # The fold may be only assumed.
    return Fault(f"{player.name} folded when they could have checked", player.seat)
