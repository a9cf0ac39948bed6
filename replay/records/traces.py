"""A few bytes about each hand, from which a review picks the few that are worth reading again.

A trace proves nothing. It is made for every imported hand, so it has to be cheap.
"""

from collections.abc import Callable, Iterator
from struct import Struct
from typing import Final
from zlib import crc32

from ledger.events import Betting, BreakLogged, Voided
from ledger.store import Place, Trace
from replay.judging.ending import is_live
from replay.judging.floor_decisions import ending
from replay.judging.replayer import Replayer
from replay.records.numbering import Stamp, is_carried_over, must_carry_over, stamp_of
from replay.records.people import people_in, person
from replay.table.table import Table

_TELLING_CARDS = 4
_TELLING_ACTIONS = 6
# How a hand begins and ends: its scale, the seats of this big blind and the next, and five flags.
_CARRY_OVER: Final = Struct("<3B5?")
_STACK: Final = Struct("<H2I")  # Then for each player: a checksum of the name, and two stacks.
_WRAP: Final = 2**32


def trace_of(replayer: Replayer, stands: bool = True) -> Trace:
    """A record that no longer `stands` is still a record of its hand, but leaves its run."""
    table, header, source = replayer.table, replayer.table.header, replayer.hand.source
    stamp = stamp_of(header)
    clues = _clues(replayer, stamp)
    if header.fast_fold or (stamp.ordinal is None and not stamp.has_clock):
        return Trace(clues)
    run = _sum((header.site, header.tournament, header.table or source.name))
    # A void hand was dealt all the same, so it keeps its place and leaves no gap.
    carry_over = _carry_over(replayer, stamp) if stands or _was_dealt(replayer) else b""
    # `next hand` keeps the clock, so with no number such a hand of a file goes by its line.
    has_line = is_carried_over(source) and not is_live(replayer.hand)
    ordinal = stamp.ordinal or (source.line if has_line else 0)
    return Trace(clues, run, stamp.seconds or 0, ordinal, carry_over, bool(table.stakes.kill))


def _was_dealt(replayer: Replayer) -> bool:
    end = ending(replayer.trail)
    return isinstance(end, Voided) and not end.record_only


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


def _carry_over(replayer: Replayer, stamp: Stamp) -> bytes:
    hand, table, seating = replayer.hand, replayer.table, replayer.seating
    header = table.header
    between = {type(event) for _, event in seating.between}
    may_kill = header.betting is Betting.LIMIT and bool(table.book.kill or not header.site)
    parts = [
        _CARRY_OVER.pack(
            header.scale,
            *_big_blinds(table),
            stamp.is_count,
            must_carry_over(hand) or BreakLogged in between,
            bool(between) or not header.site or table.is_tournament,  # A rise may be a fault.
            bool(between - {BreakLogged} or (may_kill and (table.stakes.kill or table.book.kill))),
            may_kill,
        )
    ]
    for name, player in people_in(hand, table.seated):
        if player.stack is not None:
            left = player.stack + (replayer.net(player)[0] or 0)
            checksum = crc32(person(name).encode("utf-8", "replace")) % 2**16
            parts.append(_STACK.pack(checksum, player.stack % _WRAP, left % _WRAP))
    return b"".join(parts)


def _big_blinds(table: Table) -> tuple[int, int]:
    """Whose it is, and whose it should be next."""
    if table.big_blind not in table.order:
        return 0, 0
    order = table.order
    following = order[(order.index(table.big_blind) + 1) % len(order)]
    return table.big_blind.seat % 2**8, following.seat % 2**8


def may_not_follow(earlier: Place, later: Place, last_kill: Callable[[Place], int | None]) -> bool:
    """False if a session could find nothing between these two hands."""
    scale, _, next_blind, is_count, carries, minds_rises, eventful, _ = _CARRY_OVER.unpack_from(
        earlier.carry_over
    )
    new_scale, blind, _, _, also_carries, _, also_eventful, may_kill = _CARRY_OVER.unpack_from(
        later.carry_over
    )
    step = later.ordinal - earlier.ordinal
    if eventful or also_eventful or scale != new_scale or (is_count and step > 1):
        return True
    before = {name: (began, left) for name, began, left in _stacks(earlier)}
    changed, matters, moved = 0, False, False
    for name, found, _ in _stacks(later):
        began, left = before.get(name, (found, found))
        if found != left:
            changed += 1
            matters = matters or minds_rises or (found - left) % _WRAP > _WRAP // 2
        moved = moved or found != began
    if changed > 1 and not (moved or carries or also_carries):
        return False  # The stacks were reset.
    unturned = step == 1 and next_blind != blind
    return bool(matters or unturned or (may_kill and last_kill(later)))


def _stacks(place: Place) -> Iterator[tuple[int, ...]]:
    return _STACK.iter_unpack(place.carry_over[_CARRY_OVER.size :])
