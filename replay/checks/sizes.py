"""Was a wager the right size?"""

from ledger.events import Bet, BroughtIn, Called, Posted, Raised, Wagered
from ledger.money import Chips
from replay.checks.registry import Fault, Scope, check
from replay.checks.turns import DISORDER, WRONG_SIZE
from replay.report import Blame, Severity
from replay.table.player import Player
from replay.table.round import Raising, Turn
from replay.table.table import Table

_JUDGED = (Raising.OPEN, Raising.CAPPED_UNLESS_LAST_TWO, Raising.NO_CHIPS)


def _wager(table: Table, event: Bet | Raised) -> tuple[Player, Chips, Turn | None]:
    """The player, their total, and their turn if the size is the only thing left to judge."""
    player, turn = table.players[event.seat], table.turn
    to = player.put + event.amount if isinstance(event, Bet) else event.to
    judged = turn and turn.seat == event.seat and turn.raising in _JUDGED
    return player, to, turn if judged else None


def _did(table: Table, player: Player, to: Chips) -> str:
    return f"{player.name} {'raised to' if table.round.level else 'bet'} {table.money(to)}"


def _may_be_short(table: Table, player: Player, to: Chips, turn: Turn, said_all_in: bool) -> bool:
    if to <= table.round.level:
        return False
    return (
        to >= turn.all_in
        or (said_all_in and player.stack is None)
        or table.round.covers_everyone(player, to)
        or not table.stakes.certain
    )


@check("wrong-bet-size", Bet, Raised, blame=Blame.PLAYER, echoes=(*DISORDER, *WRONG_SIZE))
def wrong_bet_size(table: Table, event: Bet | Raised) -> Fault | None:
    """A bet or raise was not the fixed size for its street.

    After an all-in of less than half a bet, the next player completes the bet and does not add a
    whole one. Against the house, each raise equals the ante.
    """
    if not table.round.fixed:
        return None
    player, to, turn = _wager(table, event)
    if not turn or not turn.sizes or to in turn.sizes:
        return None
    if to < turn.most and _may_be_short(table, player, to, turn, event.all_in):
        return None
    round, rule = table.round, None
    if round.level != round.base and not round.completing:
        rule = "after_short_all_in"
    elif to - round.base == table.stakes.big_bet and table.game.shared_last_card:
        rule = "open_pair" if table.street == 1 else None
    sizes = " or ".join(map(table.money, turn.sizes))
    return Fault(
        f"{_did(table, player, to)}, but the fixed size was {sizes}", player.seat, rule=rule
    )


@check("raise-too-small", Bet, Raised, blame=Blame.PLAYER, echoes=(*DISORDER, *WRONG_SIZE))
def raise_too_small(table: Table, event: Bet | Raised) -> Fault | None:
    """A player with chips behind bet less than the minimum, or raised by less than the last raise.

    It is corrected while the street lasts, and stands afterwards.
    """
    player, to, turn = _wager(table, event)
    if not turn or table.round.fixed or to >= turn.least:
        return None
    if _may_be_short(table, player, to, turn, event.all_in):
        return None
    round = table.round
    half_way = 2 * (to - round.level) >= turn.least - round.level or not round.level
    put_right = f"brought up to {table.money(turn.least)}" if half_way else "taken as a call"
    return Fault(
        f"{_did(table, player, to)}, but the minimum was {table.money(turn.least)}",
        player.seat,
        rule="min_raise",
        remedy=f"While the street lasts the wager is {put_right}; afterwards it stands.",
    )


@check("over-pot-limit", Bet, Raised, blame=Blame.PLAYER, echoes=DISORDER)
def over_pot_limit(table: Table, event: Bet | Raised) -> Fault | None:
    """A pot-limit wager was more than a call plus the pot after that call."""
    if not table.round.pot_limit:
        return None
    player, to, turn = _wager(table, event)
    if not turn or to <= turn.most or table.round.covers_everyone(player, turn.most):
        return None
    return Fault(
        f"{_did(table, player, to)}, but the pot allowed at most {table.money(turn.most)}",
        player.seat,
        remedy=f"The wager is cut back to {table.money(turn.most)} if there is still time.",
    )


@check("over-maximum", Bet, Raised, blame=Blame.PLAYER, echoes=("over-maximum",))
def over_maximum(table: Table, event: Bet | Raised) -> Fault | None:
    """A wager took a player past the table's maximum for the hand, or for that round."""
    if table.header.maximum is None and not table.round.ceiling:
        return None
    player, to, _ = _wager(table, event)
    most = table.round.turn_for(player).all_in
    if to <= most or (
        player.stack is not None and most - player.put >= player.stack - player.paid_in
    ):
        return None
    return Fault(
        f"{_did(table, player, to)}, but the table's maximum left room for {table.money(most)}",
        player.seat,
        remedy=f"The wager is cut back to {table.money(most)}.",
    )


@check(
    "over-stack",
    Bet, Raised, Called, BroughtIn, Posted, Wagered,
    blame=Blame.PLAYER,
    echoes=("out-of-turn", "wrong-call-amount", *WRONG_SIZE[:-1]),
    scope=Scope.ANY,
)  # fmt: skip
def over_stack(
    table: Table, event: Bet | Raised | Called | BroughtIn | Posted | Wagered
) -> Fault | None:
    """A player put in more than they had. Only chips on the table when the hand began may play."""
    player = table.players[event.seat]
    chips = event.to - player.put if isinstance(event, Raised) else event.amount or 0
    if chips <= player.behind or player.stack is None:
        return None
    left = player.behind if table.game.is_banked else player.stack - player.paid_in
    if (
        chips <= left
        or left < 0
        or (
            isinstance(event, Called)
            and table.round.call_for(player) < chips > table.round.level - player.put
        )
    ):
        return None
    message = f"{player.name} put in {table.money(chips)}, with only {table.money(left)} left"
    return Fault(message, player.seat)


@check("wrong-call-amount", Called, echoes=(*DISORDER, *WRONG_SIZE))
def wrong_call_amount(table: Table, event: Called) -> Fault | None:
    """A call was not the amount owed. A player may call for less only by going all-in."""
    round, player, chips = table.round, table.players[event.seat], event.amount or 0
    if round.to_act is not player or round.is_call(player, chips):
        return None
    due = round.call_for(player)
    if chips == round.level - player.put or (event.all_in and player.stack is None and chips < due):
        return None  # The first is more than they have, which is a fault of its own.
    message = f"{player.name} called {table.money(chips)}, but the call was {table.money(due)}"
    if not table.stakes.certain and table.street == 0:
        return Fault(
            f"{message}, if the big blind was posted in full", player.seat, Severity.UNDECIDED
        )
    short_blind = (
        table.street == 0
        and table.big_blind
        and table.big_blind.put < round.level == round.base
        and round.count == 1
    )
    return Fault(
        message,
        player.seat,
        rule="short_big_blind" if short_blind else None,
        remedy=f"{player.name} {'adds' if chips < due else 'takes back'} {table.money(abs(due - chips))}"
        " if the street is not over.",
    )
