"""Did the right player open a stud hand, for the right amount?"""

from ledger.events import Action, Bet, BroughtIn, Raised
from replay.checks.codes import UNCITED, Fault, Upset
from replay.checks.registry import also, check, needs
from replay.checks.turns import ACTIONS
from replay.rules.game import Opener
from replay.table.player import Player
from replay.table.table import Table
from replay.table.upcards import bring_in_owners


@check(
    "wrong-bring-in",
    ACTIONS,
    where=lambda setup: setup.game.is_stud,
    upsets=Upset.ORDER,
    settings=("all_in_bring_in",),
)
def wrong_bring_in(table: Table, event: Action) -> Fault | None:
    """The wrong player opened a stud hand, or the bring-in was skipped or the wrong amount.

    The lowest upcard brings in (the highest in razz, Sökö and Telesina), and suits break ties. It
    is corrected until the next player acts, and stands after that.
    """
    player, due = table.players[event.seat], table.stakes.bring_in
    if not table.round.bring_in or not (due or isinstance(event, BroughtIn)):
        return None  # None is due, or nothing says that this table has one.
    if table.round.to_act is not player:
        owner = bring_in_owners(table)[0]
        return Fault(
            f"{player.name} opened{_with(player)}, "
            f"but the bring-in was {owner.name}'s{_with(owner)}",
            player.seat,
            rule=UNCITED if table.game.opener is Opener.BEST_CARD_BRINGS_IN else None,
            remedy="It is corrected until the next player acts, and stands after that.",
            involves=tuple(table.players),
            mended_by=(-due, due),  # Either bring-in may have been given back.
        )
    if isinstance(event, BroughtIn):
        return _wrong_amount(table, player, event)
    if isinstance(event, Bet | Raised):
        return None
    message = f"{player.name} had to bring in for {table.money(due)}"
    return Fault(message, player.seat, involves=tuple(table.players), mended_by=None)


@also("wrong-bring-in", BroughtIn)
def needless_bring_in(table: Table, event: BroughtIn) -> Fault | None:
    round, player = table.round, table.players[event.seat]
    if round.bring_in or round.to_act is not player:
        return None
    has_one = table.is_stud and table.game.opener is not Opener.BEST_SHOWING
    if has_one and table.street == 0 and not round.started:
        # After an owner who was all-in for the ante, the next player's call is often so worded.
        return _wrong_amount(table, player, event)
    return Fault(f"{player.name} brought in, but no bring-in was due", player.seat)


def _with(player: Player) -> str:
    return f" with {player.up[0]}" if player.up else ""


def _wrong_amount(table: Table, player: Player, event: BroughtIn) -> Fault | None:
    due, chips, full_bet = table.stakes.bring_in, event.amount or 0, table.round.step
    all_in = chips == player.behind or (event.all_in and player.stack is None)
    a_bet = chips == full_bet or (chips > full_bet and not table.round.fixed)
    if not due or chips == due or a_bet or (all_in and chips < full_bet):
        return None
    brought, owed = table.money(chips), table.money(due)
    return Fault(
        f"{player.name} brought in for {brought}, but it was {owed}",
        player.seat,
        involves=tuple(table.players),
        mended_by=None,
    )


@needs("wrong-bring-in")
def upcards(table: Table) -> str | None:
    if table.is_stud and table.actions and not all(player.up for player in table.order):
        return "Who had to open: the record does not give every upcard"
    return None
