"""A few bytes about each hand, from which a review picks the few that are worth reading again.

A trace proves nothing. It is made for every imported hand, so it has to be cheap.
"""

from collections.abc import Callable
from struct import Struct
from typing import Final, NamedTuple
from zlib import crc32

from ledger.events import Betting, Won
from ledger.store import Spot, Trace
from replay.judging.replayer import Replayer
from replay.records.numbering import Stamp, stamp_of
from replay.table.table import Table

_TELLING_CARDS = 4
_TELLING_ACTIONS = 6
_PRIME: Final = 2**32 - 5
_PACKED: Final = Struct("<5I2H2?")


class Carryover(NamedTuple):
    """How a hand begins and ends. All but the last two are checksums."""

    lineup: int
    stacks_in: int
    stacks_out: int
    chips_in: int
    chips_out: int
    big_blind: int
    next_big_blind: int
    is_kill: bool
    may_earn_kill: bool


def trace_of(replayer: Replayer, stands: bool = True) -> Trace:
    """A record that no longer `stands` is still a record of its hand, but leaves its run."""
    table, header = replayer.table, replayer.table.header
    stamp = stamp_of(header)
    clues = _clues(replayer, stamp)
    if header.fast_fold or stamp.ordinal is None:
        return Trace(clues)
    where = (header.site, header.tournament, header.table or replayer.hand.source.name)
    seam = _PACKED.pack(*_carryover(replayer)) if stands else b""
    return Trace(
        clues, _sum(where), stamp.seconds or 0, stamp.ordinal, seam, bool(table.stakes.kill)
    )


def _sum(value: object) -> int:
    return crc32(ascii(value).encode())


def _clues(replayer: Replayer, stamp: Stamp) -> tuple[int, ...]:
    """Several, so that whatever one change was made to a copy, a clue is left that finds it."""
    table, source = replayer.table, replayer.hand.source
    header = table.header
    # A clue begins with the number, so that hands imported together are filed together.
    shelf = (stamp.ordinal or 0) % 2**31 << 32
    number = stamp.series, stamp.ordinal
    if stamp.is_serial and header.site:
        return (shelf | _sum(number),)
    names = sorted([player.name for player in table.order])
    place = (number, names, header.table, (header.time or "")[:10])
    play = (table.actions, table.wagers, table.street, [p.name for p in table.order if p.live])
    parts: list[object] = [(place, play, is_distinctive(table) or (source.name, source.line))]
    if stamp.is_serial:
        parts.append(number)
    if stamp.has_clock and header.hand:
        parts.append((number, header.table, stamp.seconds))
    if board := table.deal.board:
        parts.append((place, sorted(board)))
    clues = [shelf | _sum(part) for part in parts]
    cards = [card for player in table.order for card in sorted(player.cards)]
    if len(cards) >= _TELLING_CARDS:
        half = len(cards) // 2
        halves = [cards[:half], cards[half:]] if half >= _TELLING_CARDS else [cards]
        shelf = _sum(names) >> 1 << 32  # Another format may give it another number.
        clues += [shelf | _sum(each) for each in halves]
    return tuple(clues)


def is_distinctive(table: Table) -> bool:
    """Whether a numbered hand is long enough to be known by its betting alone."""
    long = table.actions >= _TELLING_ACTIONS and table.wagers >= _TELLING_ACTIONS // 2
    return long and bool(table.header.hand)


def _carryover(replayer: Replayer) -> Carryover:
    table = replayer.table
    # Sums of checksums, so that the players' order does not matter.
    lineup = stacks_in = stacks_out = chips_in = chips_out = 0
    has_stacks = any(player.stack for player in table.seated)
    for player in table.seated:
        name, stack = crc32(player.name.encode("utf-8", "replace")), player.stack or 0
        left = stack + (replayer.net(player)[0] or 0) if has_stacks else 0
        lineup += name
        stacks_in += (name >> 8) * stack
        stacks_out += (name >> 8) * left
        chips_in += stack
        chips_out += left
    return Carryover(
        lineup % _PRIME,
        stacks_in % _PRIME,
        stacks_out % _PRIME,
        chips_in % 2**32,
        chips_out % 2**32,
        *_big_blinds(table),
        bool(table.stakes.kill),
        table.header.betting is Betting.LIMIT and not table.header.site and bool(table.noted(Won)),
    )


def _big_blinds(table: Table) -> tuple[int, int]:
    """Whose it is, and whose it should be next."""
    if table.big_blind not in table.order:
        return 0, 0
    order = table.order
    following = order[(order.index(table.big_blind) + 1) % len(order)]
    return table.big_blind.seat % 2**16, following.seat % 2**16


def may_not_join(earlier: Spot, later: Spot, last_kill: Callable[[Spot], int | None]) -> bool:
    """False if the checks across these two hands could find nothing."""
    a, b = Carryover(*_PACKED.unpack(earlier.seam)), Carryover(*_PACKED.unpack(later.seam))
    carried = a.lineup == b.lineup and a.stacks_out == b.stacks_in
    turned = a.next_big_blind == b.big_blind
    if later.ordinal != earlier.ordinal + 1:
        shrank = 0 < (a.chips_out - b.chips_in) % 2**32 < 2**31
        return a.lineup == b.lineup and (shrank if turned else carried)
    if a.stacks_in == b.stacks_in != a.stacks_out:
        return False  # The stacks were reset.
    return not (carried and turned) or b.is_kill or (a.may_earn_kill and bool(last_kill(later)))
