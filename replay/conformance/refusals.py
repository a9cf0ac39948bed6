"""The wrong actions that engines are apt to allow. The audit's own checks say which are wrong."""

from collections.abc import Iterator, Sequence

from ledger.events import (
    BroughtIn,
    Called,
    Checked,
    Discarded,
    Folded,
    PlayerEvent,
    Spot,
    Wagered,
)
from ledger.findings import Severity
from ledger.money import Chips
from replay.checks.registry import Checker
from replay.dealer.offer import Offer, empties, wager
from replay.table.player import Player
from replay.table.round import Raising, Turn
from replay.table.table import Table


def refusals(tables: Sequence[Table], offer: Offer) -> tuple[PlayerEvent, ...]:
    """What is a violation at this turn on every one of these readings of the book."""
    tried = dict.fromkeys(_temptations(tables[0], offer))
    return tuple([action for action in tried if all(_is_violation(t, action) for t in tables)])


def _is_violation(table: Table, action: PlayerEvent) -> bool:
    checker = Checker(table.game, table.book, table.header.betting, False)
    checker.see(table, action)
    return any(
        found.code.severity is Severity.VIOLATION and found.fault.caveat is None
        for found in checker.found
    )


def _temptations(table: Table, offer: Offer) -> Iterator[PlayerEvent]:
    seat, player, turn = offer.seat, table.players[offer.seat], table.turn
    if table.is_banked:
        ante = table.header.ante or 0
        yield from (Checked(seat), Folded(seat))
        yield from (Wagered(seat, Spot.RAISE, chips) for chips in (ante - 1, ante, 2 * ante))
    elif offer.cards:
        yield Discarded(seat, (next(c for c in table.game.deck if c not in table.deal.places),))
    elif turn:
        yield from _wrong_calls(player, turn)
        floor = max(table.round.level, turn.bring_in)
        yield from (wager(table, seat, to) for to in sorted(_sizes(table, turn)) if to > floor)
        yield from _out_of_turn(table, player, turn)


def _wrong_calls(player: Player, turn: Turn) -> Iterator[PlayerEvent]:
    if turn.bring_in > 0:
        yield from (Folded(player.seat), Checked(player.seat))
        if (less := min(turn.bring_in, player.behind) - 1) > 0:
            yield BroughtIn(player.seat, less)
    elif turn.call:
        yield Checked(player.seat)
        yield from (Called(player.seat, chips) for chips in (turn.call - 1, turn.call + 1) if chips)


def _sizes(table: Table, turn: Turn) -> set[Chips]:
    """Each side of every bound, and what a wrong rule would give."""
    round, stakes = table.round, table.stakes
    level, most = round.level, min(turn.most, turn.all_in)
    if turn.raising is Raising.NO_CHIPS:
        return {max(turn.least, level + 1)}
    if turn.raising is not Raising.OPEN:
        return {min(to, turn.all_in) for to in (turn.least, level + round.step, turn.most)}
    sizes = {min(turn.least, turn.all_in) - 1, most + 1, level + stakes.small_bet}
    if round.fixed:
        sizes |= {
            start + step for start in (level, round.base) for step in (round.step, stakes.big_bet)
        }
        sizes |= {turn.least + 1, turn.least + round.step, level + round.step - level % round.step}
    else:
        sizes.add(round.base + round.step)
    return {to for to in (*sizes, turn.all_in) if to <= turn.all_in or to == most + 1}


def _out_of_turn(table: Table, player: Player, turn: Turn) -> Iterator[PlayerEvent]:
    """Anybody else at the start of a round; later the next player, and one who has folded."""
    place, round = table.order.index(player), table.round
    others = [each for each in table.order[place + 1 :] + table.order[:place] if each.behind > 0]
    live = [each for each in others if each.live]
    folded = [each for each in others if not each.live]
    for other in (live[:1] if round.started else live) + folded[:1]:
        if turn.bring_in > 0:
            chips = min(turn.bring_in, other.behind)
            yield BroughtIn(other.seat, chips, empties(other, chips))
        elif chips := round.call_for(other):
            yield Called(other.seat, chips, empties(other, chips))
        else:
            yield Checked(other.seat)
