"""Tells a second record of a hand from a second hand with the same cards.

Either would count one piece of luck twice, but only the second is a fault of the deal. Where the
records leave it open, they are taken for one hand.
"""

from collections.abc import Iterator
from enum import Enum
from typing import Final, NamedTuple

from ledger.cards import Cards
from replay.records.numbering import Stamp, stamp_of
from replay.statistics.glance import Glance

_A_DEAL: Final = 7  # Cards, with the board, that do not fall alike twice by chance.
_WHOLE_HOLDINGS: Final = 8  # The same without a board, since holdings may change seats.
_FLOP, _BOARD = 3, 5
_QUARTER_HOUR, _FURTHEST_ZONES = 900, 14 * 3600


class Likeness(Enum):
    NEW = "new"
    COPY = "copy"  # Another record of an earlier hand.
    REPEAT = "repeat"  # Another hand, with an earlier one's cards.


class _Seen(NamedTuple):
    file: str
    format: str | None
    number: str | None
    clock: int | None
    zone: str | None
    play: str
    flop: int | None


class Copies:
    """Remembers a few numbers for each hand that it is shown."""

    def __init__(self) -> None:
        self._certain: set[int] = set()
        self._likely: dict[int, _Seen] = {}
        self._last = 0

    def likeness(self, glance: Glance) -> Likeness:
        header, source, stamp = glance.header, glance.hand.source, stamp_of(glance.header)
        held, board = holdings_of(glance), in_order(glance.board)
        certain = [hash(mark) for mark in _certain_marks(glance, stamp, held, board)]
        is_copy = not self._certain.isdisjoint(certain)
        self._certain.update(certain)
        clock = stamp.seconds if stamp.has_clock else None
        flop = hash(board[:_FLOP]) if board else None
        seen = _Seen(source.name, source.format, header.hand, clock, header.zone, glance.play, flop)
        is_repeat = False
        for mark in _long_marks(held, board):
            earlier = self._likely.setdefault(hash(mark), seen)
            if earlier is not seen and (None in (flop, earlier.flop) or flop == earlier.flop):
                is_repeat = True
                is_copy |= _may_be_one_hand(earlier, seen)
        for mark in self._short_marks(glance, held, board):
            earlier = self._likely.setdefault(hash(mark), seen)
            is_copy |= earlier is not seen and _may_be_one_hand(earlier, seen)
        return Likeness.COPY if is_copy else Likeness.REPEAT if is_repeat else Likeness.NEW

    def _short_marks(
        self, glance: Glance, held: frozenset[Cards], board: Cards
    ) -> Iterator[tuple[object, ...]]:
        """Too few cards to go by alone, with whatever else makes a match telling."""
        stacks, play = glance.stacks, glance.play
        stacks_vary = bool(stacks) and stacks[0] != stacks[-1]
        if len(board) >= _BOARD or (board and stacks_vary):
            yield "board", board, play, stacks  # Two players' views share no other cards.
        if held and stacks_vary and len(stacks) > 2:
            yield "held", held, board, play, stacks
        if held:
            last, self._last = self._last, hash((held, board, play))
            yield "two in a row", last, self._last


def holdings_of(glance: Glance) -> frozenset[Cards]:
    """The cards that a record gives of its players, whatever their seats and names."""
    if glance.first:
        return frozenset([tuple(sorted(cards)) for cards in glance.first.values()])
    known = (sorted(glance.game.cards.intersection(cards)) for cards in glance.shown.values())
    return frozenset([tuple(cards) for cards in known if cards])


def in_order(board: Cards) -> Cards:
    """A flop may be written in any order."""
    return (*sorted(board[:_FLOP]), *board[_FLOP:]) if len(board) >= _FLOP else ()


def _certain_marks(
    glance: Glance, stamp: Stamp, held: frozenset[Cards], board: Cards
) -> Iterator[tuple[object, ...]]:
    header, source = glance.header, glance.hand.source
    if not (number := header.hand):
        if source.text:
            yield "place", source.name, source.line, source.text
        return
    if stamp.is_serial:
        yield "serial", number, None if header.site else header.table
    elif stamp.has_clock:
        yield "timed", number, stamp.seconds, glance.stacks, glance.play
    if board:
        yield "flop", number, board[:_FLOP], glance.play
    if held:
        yield "held", number, held, len(held) > 1 or glance.stacks
    elif glance.game.is_stud:
        yield "upcards", number, frozenset(card for event in glance.dealt for card in event.up)


def _long_marks(held: frozenset[Cards], board: Cards) -> Iterator[tuple[object, ...]]:
    cards = sum(map(len, held))
    if cards >= _WHOLE_HOLDINGS:
        yield ("holdings", held)
    elif cards + len(board) >= _A_DEAL and board:
        yield "deal", held, board


def _may_be_one_hand(one: _Seen, other: _Seen) -> bool:
    """Of two records with the same cards."""
    if one.format != other.format:
        return True  # Each format numbers hands in its own way.
    is_unnumbered = None in (one.number, other.number)
    if is_unnumbered and one.file != other.file:
        return True  # Perhaps a sheet and its correction.
    if one.play != other.play:
        return False
    if one.clock is not None and other.clock is not None:
        apart = abs(one.clock - other.clock)
        shifted = one.zone != other.zone and apart <= _FURTHEST_ZONES and not apart % _QUARTER_HOUR
        if shifted or not apart:
            return True
    # With the same play too, only one log that gives them two numbers shows that they are two.
    return one.file != other.file or is_unnumbered or one.number == other.number
