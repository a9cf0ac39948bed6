"""Was a wager the right size?"""

from typing import Final, TypeAlias

from attrs import evolve

from ledger.events import Bet, Betting, BroughtIn, Called, Posted, Raised, Wagered
from ledger.findings import Blame, Severity
from ledger.money import Chips
from replay.checks.codes import UNCITED, Caveat, Fault, Upset
from replay.checks.declarations import ruling_on
from replay.checks.hindsight import Hindsight, while_it_lasts
from replay.checks.raising import WAGERS
from replay.checks.registry import check, for_pots, in_limit, in_site_log, needs
from replay.table.meanings import CutBack
from replay.table.player import Player
from replay.table.round import Raising, Turn
from replay.table.table import Table

Payment: TypeAlias = Bet | Raised | Called | BroughtIn | Posted | Wagered

_SIZE_MATTERS: Final = (Raising.OPEN, Raising.CAPPED_UNLESS_LAST_TWO, Raising.NO_CHIPS)
_POT_LIMIT: Final = (Betting.POT_LIMIT, Betting.POT_LIMIT_PREFLOP)


def _total(table: Table, event: Bet | Raised) -> Chips:
    return event.to if isinstance(event, Raised) else table.players[event.seat].put + event.amount


def _turn(table: Table, event: Bet | Raised) -> Turn | None:
    """The player's turn, if the size is the only thing left to judge."""
    turn = None if table.street in table.account.any_order else table.turn
    return turn if turn and turn.seat == event.seat and turn.raising in _SIZE_MATTERS else None


def _did(table: Table, event: Bet | Raised) -> str:
    verb = "raised to" if table.round.level else "bet"
    return f"{table.name(event.seat)} {verb} {table.money(_total(table, event))}"


def _left_behind(table: Table, event: Bet | Raised) -> Chips:
    """What the stack still holds after a wager that the record calls all-in."""
    player = table.players[event.seat]
    return max(0, player.put + player.behind - _total(table, event)) if event.all_in else 0


def _wrong_size(table: Table, event: Bet | Raised, fault: Fault, right: tuple[Chips, ...]) -> Fault:
    """Others may play on as if the wager had been put right, or a small one taken as a call."""
    to, level = _total(table, event), table.round.level
    is_small = to < right[0]
    return evolve(
        fault,
        seat=event.seat,
        involves=tuple([p.seat for p in table.order if is_small and p.seen == level]),
        error=to - min(right, key=lambda size: abs(to - size)),
        mended_by=tuple([size - to for size in ((*right, level) if is_small else right)]),
        off_by=fault.off_by or _left_behind(table, event),
    )


def _may_be_short(table: Table, event: Bet | Raised, turn: Turn) -> bool:
    player, to = table.players[event.seat], _total(table, event)
    return to > table.round.level and (
        to >= turn.all_in
        or (event.all_in and player.stack is None)
        or table.round.covers_everyone(player, to)
        or not table.stakes.certain
    )


@check(
    "wrong-bet-size",
    WAGERS,
    where=in_limit,
    blame=Blame.PLAYER,
    settings=("after_short_all_in", "open_pair", "limit_reopens"),
    upsets=Upset.SIZE,
    echoes=Upset.BETTING,
    rests_on_amounts=True,
)
def wrong_bet_size(table: Table, event: Bet | Raised) -> Fault | None:
    """A bet or raise was not the fixed size for its street.

    After an all-in of less than half a bet, the next player completes the bet and does not add a
    whole one. Against the house, each raise equals the ante.
    """
    round, to, turn = table.round, _total(table, event), _turn(table, event)
    if not turn or not turn.sizes or to in turn.sizes:
        return None
    if to < turn.most and _may_be_short(table, event, turn):
        return None
    rule = None if to < turn.least else UNCITED  # The books speak only of wagers that are short.
    if any(player.live and player.all_in and player.put == round.level for player in table.order):
        rule = "after_short_all_in"
    elif table.game.shared_last_card and table.street == 1:
        rule = "open_pair"
    sizes = " or ".join(map(table.money, turn.sizes))
    message = f"{_did(table, event)}, but the fixed size was {sizes}"
    nearest = min(turn.sizes, key=lambda size: abs(size - to))
    words = f"The wager is cut back to {table.money(nearest)}."
    if to < turn.least:
        words = _if_short(table, event, turn)
    elif to < nearest:
        words = f"The wager is brought up to {table.money(nearest)}."
    fault = Fault(message, rule=rule, hindsight=_in_time(words))
    return _wrong_size(table, event, fault, turn.sizes)


def _in_time(words: str) -> Hindsight:
    return lambda since: while_it_lasts(since, words)


def _if_short(table: Table, event: Bet | Raised, turn: Turn) -> str:
    """What a short wager comes to turns on what was said, which few records give."""
    if wager := table.account.construals.get(table.position):
        return ruling_on(table, wager)
    to, level, name = _total(table, event), table.round.level, table.name(event.seat)
    least = min(turn.least, turn.all_in)
    up = f"brought up to {table.money(least)}"
    call = f"a call of {table.money(level)}"
    if not level or table.round.completing:
        return f"The wager is {up}."
    if 2 * (to - level) < turn.least - level:
        return (
            f'If {name} said "raise" first, the wager is {up}. If not, it is less than half a '
            f"raise, and is taken as {call}."
        )
    return (
        f"It is at least half a raise, so the wager is {up}. But if nothing was said, and it was "
        f"one chip or the call needed every chip, it is {call}."
    )


@check(
    "raise-too-small",
    WAGERS,
    where=lambda setup: for_pots(setup) and (not in_limit(setup)),
    blame=Blame.PLAYER,
    settings=("min_raise", "short_deck_antes_count", "raise_over_straddle"),
    upsets=Upset.SIZE,
    echoes=Upset.BETTING,
    rests_on_amounts=True,
)
def raise_too_small(table: Table, event: Bet | Raised) -> Fault | None:
    """A player with chips behind bet less than the minimum, or raised by less than the last raise.

    It is corrected while the street lasts, and stands afterwards.
    """
    to, turn = _total(table, event), _turn(table, event)
    if not turn or to >= turn.least or _may_be_short(table, event, turn):
        return None
    fault = Fault(
        f"{_did(table, event)}, but the minimum was {table.money(turn.least)}",
        rule=_minimum_rule(table),
        hindsight=_in_time(_if_short(table, event, turn)),
    )
    return _wrong_size(table, event, fault, (turn.least,))


def _minimum_rule(table: Table) -> str:
    """No book gives stud's least bet, or the first raise over a button blind."""
    if table.has_button_blind and table.street == 0 and table.round.count <= 1:
        return "short_deck_antes_count"
    return UNCITED if table.is_stud and not table.round.level else "min_raise"


@check(
    "over-pot-limit",
    WAGERS,
    where=lambda setup: setup.betting in _POT_LIMIT,
    blame=Blame.PLAYER,
    upsets=Upset.SIZE,
    echoes=Upset.ORDER,
    rests_on_amounts=True,
    sums_the_pot=True,
    settings=("pot_limit_blinds", "pot_limit_antes"),
)
def over_pot_limit(table: Table, event: Bet | Raised) -> Fault | None:
    """A pot-limit wager was more than a call plus the pot after that call."""
    turn = _turn(table, event)
    if not turn or _total(table, event) <= turn.most:
        return None
    if table.round.covers_everyone(table.players[event.seat], turn.most):
        return None
    most = table.money(turn.most)
    rounds_up = table.street == 0 and table.book.pot_limit_blinds == "small-as-big"
    fault = Fault(
        f"{_did(table, event)}, but the pot allowed at most {most}"
        + " (the book counts the small blind as a big one)" * rounds_up,
        hindsight=_in_time(f"The wager is cut back to {most}."),
        off_by=_total(table, event) - turn.most,
    )
    return _wrong_size(table, event, fault, (turn.most,))


@check(
    "over-maximum",
    WAGERS,
    blame=Blame.PLAYER,
    upsets=Upset.SIZE,
    repeats=True,
    rests_on_amounts=True,
)
def over_maximum(table: Table, event: Bet | Raised) -> Fault | None:
    """A wager took a player past the table's maximum for the hand, or for that round."""
    if table.header.maximum is None and not table.game.capped_by_shortest_stack:
        return None
    player = table.players[event.seat]
    room = table.turn_for(player).all_in
    if _total(table, event) <= room or room - player.put >= player.left:
        return None
    most, whole_hand = table.header.maximum, ""
    if most is not None and room < most:
        whole_hand = f" The maximum of {table.money(most)} is for a player's whole hand, ante too."
    fault = Fault(
        f"{_did(table, event)}, but the table's maximum left room for {table.money(room)}",
        remedy=f"The wager is cut back to {table.money(room)}.{whole_hand}",
    )
    return _wrong_size(table, event, fault, (room,))


@check(
    "over-stack",
    (Bet, Raised, Called, BroughtIn, Posted, Wagered),
    where=lambda setup: not in_site_log(setup),
    blame=Blame.PLAYER,
    upsets=Upset.SIZE,
    echoes=Upset.BETTING | Upset.WAGER,
    rests_on_amounts=True,
)
def over_stack(table: Table, event: Payment) -> Fault | None:
    """A player put in more than they had. Only chips on the table when the hand began may play."""
    player = table.players[event.seat]
    chips = event.to - player.put if isinstance(event, Raised) else event.amount or 0
    if chips <= player.behind:
        return None
    left = player.behind if table.is_banked else player.left
    overcalled = isinstance(event, Called) and chips > table.round.level - player.put
    if chips <= left or left < 0 or overcalled:
        return None
    message = f"{player.name} put in {table.money(chips)}, with only {table.money(left)} left"
    over = chips - left
    return Fault(message, player.seat, mended_by=(-over,), slip=over, off_by=over)


@check(
    "wrong-call-amount",
    Called,
    settings=("short_big_blind",),
    upsets=Upset.WAGER,
    echoes=Upset.BETTING,
    rests_on_amounts=True,
)
def wrong_call_amount(table: Table, event: Called) -> Fault | None:
    """A call was not the amount owed. A player may call for less only by going all-in."""
    round, player, chips = table.round, table.players[event.seat], event.amount or 0
    if round.to_act is not player or round.is_call(player, chips):
        return None
    due = round.call_for(player)
    if chips == round.level - player.put or (event.all_in and player.stack is None and chips < due):
        return None  # The first is more than they have, which is a fault of its own.
    message = f"{player.name} called {table.money(chips)}, but the call was {table.money(due)}"
    blind = table.big_blind if table.street == 0 and round.count == 1 else None
    if blind and not table.stakes.certain:
        return Fault(f"{message}, if the big blind was whole", player.seat, Caveat.LEFT_OPEN)
    words = f"{player.name} takes back {table.money(abs(due - chips))}."
    short = blind and blind.put < table.stakes.big_blind and not table.has_button_blind
    return Fault(
        message,
        player.seat,
        rule="short_big_blind" if short else "undercalls" if chips < due else None,
        hindsight=_in_time(_undercall(table, player, chips, due) if chips < due else words),
        error=chips - due,
        slip=chips - due,
        off_by=max(0, player.behind - chips) if event.all_in else 0,
    )


def _undercall(table: Table, player: Player, chips: Chips, due: Chips) -> str:
    round, name, money = table.round, player.name, table.money
    adds = f"{name} adds {money(due - chips)}"
    if round.holds_to_a_full_call:
        why = "Heads-up" if round.live == 2 else "Against the opening bet"
        return f"{why}, an undercall must be made a full call: {adds}."
    if table.book.undercalls == "always":
        return (
            f"The call must be made up: {adds}. If {name} was misled or had not seen a raise, and "
            f"nobody has acted since, the floor may let {name} take the chips back and think again."
        )
    # They forfeit what they meant to call, and not the change from a larger chip.
    meant = max([level for level in round.levels if level <= player.put + chips], default=0)
    forfeit = meant - player.put if meant > player.put else chips
    change = f", with {money(chips - forfeit)} going back" * (chips > forfeit)
    choice = (
        f"the book leaves it to the floor: either {adds} for a full call, or {name} forfeits "
        f"{money(forfeit)} and folds{change}."
    )
    wager = table.account.construals.get(table.position)
    if wager and wager.silent:
        return f"Against a raise with others still in, {choice}"
    return f'If {name} said "call", that binds for the whole wager. If not, {choice}'


@check(
    "wager-taken-back",
    CutBack,
    severity=Severity.UNDECIDED,
    blame=Blame.RECORD,
    echoes=Upset.BETTING | Upset.WAGER,
)
def wager_taken_back(table: Table, cut: CutBack) -> Fault:
    """A wager that looks legal was cut back, and play went on from what was left.

    A ruling that the record does not give, such as on a string bet, may explain it.
    """
    event = cut.back
    took = f"{table.name(event.seat)} took back {table.money(event.amount)}"
    message = f"{took} of a wager that looks legal, and the record does not say why"
    return Fault(message, event.seat, involves=tuple(cut.cuts))


@needs("raise-too-small")
def betting_structure(table: Table) -> str | None:
    if table.header.betting is None and not table.is_banked:
        return "Fixed sizes, caps and pot limits: the record names no betting structure"
    return None


@needs("over-stack")
def stacks(table: Table) -> str | None:
    for player in table.order:
        if player.stack is None:
            return "Wagers against stacks: the record does not give every stack"
    return None
