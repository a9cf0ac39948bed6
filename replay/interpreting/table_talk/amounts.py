"""The amounts that a table knows without being told: fixed sizes, the pot and all-ins."""

from ledger.events import (
    Action,
    Bet,
    Betting,
    Called,
    Folded,
    Measure,
    Measured,
    Move,
    Moved,
    Raised,
    WentAllIn,
)
from ledger.money import Chips
from replay.interpreting.table_talk.transcript import Transcript
from replay.table.limits import pot_sized
from replay.table.player import BOTTOMLESS, Player
from replay.table.table import Table


def wager_to(table: Table, player: Player, to: Chips, all_in: bool = False) -> Action:
    """The plain action that brings a player's wager on this street to a total."""
    level = table.round.level
    if to <= level and level:
        return Called(player.seat, max(0, to - player.put), all_in)
    return Raised(player.seat, to, all_in) if level else Bet(player.seat, to - player.put, all_in)


def sized(transcript: Transcript, action: Action) -> Action:
    """An action with its amount, if it was told without one or by another measure."""
    player = transcript.table.players[action.seat]
    if isinstance(action, Moved):
        return _moved(transcript, player, action.move)
    if not isinstance(action, Measured):
        return action
    if action.measure is Measure.ALL_IN_FOR:
        return _all_in_for(transcript, player, action.amount)
    if action.measure is Measure.CALL_TO:
        if action.amount == transcript.table.round.call_for(player):
            return Called(player.seat)  # "For 4" names what it cost, which is just the call.
        return Called(player.seat, max(0, action.amount - player.put))
    by = transcript.table.round.level + action.amount
    if action.measure is Measure.RAISE_BY:
        return Raised(player.seat, by)
    sizes = transcript.table.turn_for(player).sizes
    fitting = {to for to in (by, action.amount) if to in sizes or not transcript.table.round.level}
    if len(fitting) == 1:
        return Raised(player.seat, fitting.pop())
    money = transcript.table.money
    raise transcript.question(
        f"did {player.name} raise to {money(action.amount)}, or by that much to {money(by)}? "
        "Write 'raises to' or 'raises by'"
    )


def _moved(transcript: Transcript, player: Player, move: Move) -> Action:
    table = transcript.table
    turn, round, name = table.turn_for(player), table.round, player.name
    if move is Move.SHOW_HAND:
        return WentAllIn(player.seat)
    if move is Move.PASS:
        if not round.call_for(player):
            raise transcript.question(f"with no bet to face, did {name} check or fold? Say which")
        return Folded(player.seat)
    if move is Move.POT or move is Move.HALF_POT:
        to = _share_of_pot(transcript, player, move)
    elif move is Move.MINIMUM or (move is Move.COMPLETE and not round.fixed):
        to = turn.least
    elif len(turn.sizes) == 1 or (turn.sizes and turn.all_in <= turn.sizes[0]):
        to = turn.sizes[0]
    elif turn.sizes:
        sizes = " or ".join(map(table.money, turn.sizes))
        raise transcript.question(f"{name} could make it {sizes} here; say which")
    elif round.fixed:
        raise transcript.question(
            f"{name}'s wager needs its amount, or a header such as 'bets: 4/8'"
        )
    else:
        raise transcript.question(f"{name}'s wager needs its amount, since the limit is not fixed")
    if move is Move.COMPLETE and not (round.completing or round.bring_in):
        return Called(player.seat)  # As the small blind does.
    if to >= turn.all_in:
        return WentAllIn(player.seat)
    if move is Move.COMPLETE:
        return Raised(player.seat, to, completes=True)
    return wager_to(table, player, to)


def _share_of_pot(transcript: Transcript, player: Player, move: Move) -> Chips:
    table = transcript.table
    level = table.round.level
    if table.stakes.betting is Betting.LIMIT:
        raise transcript.question(f"the limit is fixed, so {player.name}'s wager needs its amount")
    if table.account.pot_unknown:
        raise transcript.question(
            "the size of the pot is not known; give the wager's amount, or first say 'pot is 75'"
        )
    whole = pot_sized(table, player, level)
    if whole != (counted := level + table.pot + level - player.put):
        transcript.assume(
            f"as this book counts the pot, {player.name} could make it {table.money(whole)}; "
            f"by the chips alone it would be {table.money(counted)}"
        )
    if move is Move.POT:
        return max(whole, table.turn_for(player).least)
    half, odd = divmod(whole - level, 2)
    if odd:
        low, high = table.money(level + half), table.money(level + half + 1)
        raise transcript.question(f"half the pot may make it {low} or {high}; give the amount")
    return level + half


def _all_in_for(transcript: Transcript, player: Player, figure: Chips) -> Action:
    """People count an all-in with the chips already wagered, or without. The stack tells which."""
    table = transcript.table
    most, money = table.turn_for(player).all_in, table.money
    if most > BOTTOMLESS // 2:
        if player.put:
            transcript.assume(
                f"{player.name}'s all-in for {money(figure)} is taken to include the "
                f"{money(player.put)} that they had already wagered on this street"
            )
    elif figure in (most, most - player.put, player.stack, table.header.maximum):
        return WentAllIn(player.seat)
    elif figure < most and (table.account.has_gaps or table.account.any_order):
        transcript.assume(
            f"{player.name} is all-in for {money(figure)}, so the other {money(most - figure)} "
            "of their stack is taken to have gone before the record begins",
            is_gap=True,
        )
    elif figure < most:
        raise transcript.question(
            f"{player.name} could go to {money(most)}; was the wager {money(figure)} with chips "
            f"left, or all-in for {money(most)}? If neither, mend the stack"
        )
    else:
        return wager_to(table, player, figure)  # More than they had, which is a fault.
    return wager_to(table, player, figure, all_in=True)
