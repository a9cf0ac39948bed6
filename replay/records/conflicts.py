"""Where two records of one hand disagree. What only one of them states is no disagreement."""

from collections.abc import Iterator
from decimal import Decimal
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import NamedTuple

from ledger.cards import Cards, known
from ledger.events import (
    BoardDealt,
    CashedOut,
    Dealt,
    Mucked,
    PaidAside,
    Posted,
    Raked,
    Seat,
    Shown,
    StackCounted,
    WagerSettled,
    Won,
)
from replay.checks.across_hands import CONFLICTING_RECORDS
from replay.checks.codes import Caveat, Fault
from replay.judging.report import Finding
from replay.records.record import Record
from replay.table.player import Player

_MOST_QUOTED = 4


class Difference(NamedTuple):
    """`here` and `there` are positions of events, where each record has one to point at."""

    about: str
    here: int | None
    there: int | None


def counterparts(one: Record, other: Record) -> list[tuple[Player, Player]]:
    """The same people in both records. Names may be aliases, and seats may be renumbered."""
    if all(player.name in other.named for player in one.players):
        return [(player, other.named[player.name]) for player in one.players]
    if one.table.players.keys() == other.table.players.keys() and (
        one.table.button == other.table.button
    ):
        return [(player, other.table.players[player.seat]) for player in one.players]
    return list(zip(one.players, other.players, strict=False))


def differences(one: Record, other: Record) -> list[Difference]:
    pairs = counterparts(one, other)
    return [
        *_stacks(one, other, pairs),
        *_cards(one, other, pairs),
        *(list(_moves(one, other, pairs)) or _forced_bets(one, other, pairs)),
        *_boards(one, other),
        *_payouts(one, other, pairs),
    ]


def conflict(one: Record, other: Record, found: list[Difference]) -> Finding:
    """The finding for `one`, which quotes the lines of both."""
    quoted = [
        f"{about}: {_quote(one, here)} here, {_quote(other, there)} there"
        for about, here, there in found[:_MOST_QUOTED]
    ]
    if len(found) > _MOST_QUOTED:
        quoted.append(f"and {len(found) - _MOST_QUOTED} more")
    source = f", from {other.hand.source.name}," if other.hand.source.name else ""
    message = f"the record @{other.key}{source} is of this same hand, but they differ in "
    doubt = "; but a line was not understood" * (one.has_unread_lines or other.has_unread_lines)
    if one.table.book.converted and other.table.book.converted:
        doubt = doubt or "; but a converter wrote them, and may have erred"
    at = next((each.here for each in found if each.here is not None), 0)
    message += "; ".join(quoted) + doubt
    fault = Fault(message, caveat=Caveat.LEFT_OPEN if doubt else None, at=at)
    return one.finding(CONFLICTING_RECORDS, fault)


def _quote(record: Record, position: int | None) -> str:
    if position is None:
        return "nothing"
    line = record.hand.line_of(position)
    text = line and record.hand.source.quote(line)
    return f'line {line} "{text.strip()[:120]}"' if text else f"event {position}"


def _stacks(one: Record, other: Record, pairs: list[tuple[Player, Player]]) -> Iterator[Difference]:
    for a, b in pairs:
        if None not in (a.stack, b.stack) and one.stack_of(a) != other.stack_of(b):
            yield Difference(f"{a.name}'s stack", one.seated_at(a.seat), other.seated_at(b.seat))


def _cards(one: Record, other: Record, pairs: list[tuple[Player, Player]]) -> Iterator[Difference]:
    most = one.table.game.held_by[max(one.table.street, other.table.street)]
    for a, b in pairs:
        upcards_differ = any(x != y for x, y in zip(a.up, b.up, strict=False))
        holds = max(most, len(a.cards), len(b.cards))
        if upcards_differ or len({*a.cards, *b.cards}) > holds:
            here, there = _showing(one, a, b.cards), _showing(other, b, a.cards)
            yield Difference(f"{a.name}'s cards", here, there)


def _showing(record: Record, player: Player, others: Cards) -> int | None:
    """The first event that gives a player a card that the other record does not."""
    own = set(player.cards) - set(others) or set(player.cards)
    for position, event in record.hand.standing():
        if isinstance(event, Dealt | Shown | Mucked) and event.seat == player.seat:
            cards = event.down + event.up if isinstance(event, Dealt) else event.cards
            if own.intersection(cards):
                return position
    return None


def _moves(one: Record, other: Record, pairs: list[tuple[Player, Player]]) -> Iterator[Difference]:
    seats = {b.seat: a.seat for a, b in pairs}
    ours = [(move.seat, move.paid_in) for move in one.moves]
    theirs = [(seats.get(move.seat), move.paid_in) for move in other.moves]
    if one.is_cut_short:
        theirs = theirs[: len(ours)]
    if other.is_cut_short:
        ours = ours[: len(theirs)]
    if ours == theirs:
        return
    astray: set[Seat] = set()  # One changed amount shows in all of that player's later totals.
    for kind, a, a_end, b, b_end in SequenceMatcher(None, ours, theirs, False).get_opcodes():
        for here, there in zip_longest(one.moves[a:a_end], other.moves[b:b_end]):
            if kind != "equal" and not (here and there and here.seat in astray):
                astray.update([here.seat] if here else [])
                yield Difference("the action", here and here.position, there and there.position)


def _forced_bets(
    one: Record, other: Record, pairs: list[tuple[Player, Player]]
) -> Iterator[Difference]:
    if one.is_cut_short or other.is_cut_short:
        return
    for a, b in pairs:
        if one.exactly(a.paid_in) != other.exactly(b.paid_in):
            here, there = _last(one, a.seat, Posted), _last(other, b.seat, Posted)
            yield Difference(f"what {a.name} put in", here, there)


def _boards(one: Record, other: Record) -> Iterator[Difference]:
    for ours, theirs in zip(one.table.deal.boards(), other.table.deal.boards(), strict=False):
        # The cards of a flop come together, so their order means nothing.
        flop = len({*known(ours[:3]), *known(theirs[:3])}) > 3
        later = zip(ours[3:], theirs[3:], strict=False)
        if flop or any(len(set(known(cards))) > 1 for cards in later):
            yield Difference("the board", _turning(one, theirs), _turning(other, ours))
            return


def _turning(record: Record, others: Cards) -> int | None:
    turned = [(at, e.cards) for at, e in record.hand.standing() if type(e) is BoardDealt]
    return next((at for at, cards in turned if set(cards) - set(others)), turned[-1][0])


def _payouts(
    one: Record, other: Record, pairs: list[tuple[Player, Player]]
) -> Iterator[Difference]:
    if one.is_cut_short or other.is_cut_short:
        return
    # Not every record can tell of money that the house paid outside the pot.
    outside = [bool(r.table.noted(CashedOut) or r.table.noted(PaidAside)) for r in (one, other)]
    if any(outside) and one.hand.source.format != other.hand.source.format:
        return
    paying = (Won, WagerSettled, CashedOut, StackCounted)
    for a, b in pairs:
        ours, theirs = _collected(one, a), _collected(other, b)
        if None not in (ours, theirs) and ours != theirs:
            here, there = _last(one, a.seat, *paying), _last(other, b.seat, *paying)
            yield Difference(f"what {a.name} collected", here, there)
    rakes = [record.table.noted(Raked) for record in (one, other)]
    if all(rakes) and _rake(one) != _rake(other):
        yield Difference("the rake", rakes[0][0][0], rakes[1][0][0])


def _collected(record: Record, player: Player) -> Decimal | None:
    net = record.nets[player.seat][0]
    aside = sum(e.amount for _, e in record.table.noted(PaidAside) if e.seat == player.seat)
    return None if net is None else record.exactly(net + player.paid_in - aside)


def _rake(record: Record) -> Decimal:
    return record.exactly(sum(event.amount for _, event in record.table.noted(Raked)))


def _last(record: Record, seat: Seat, *kinds: type) -> int | None:
    """The position of a player's last event of the first of these kinds that they have."""
    own = [(at, type(e)) for at, e in record.hand.standing() if getattr(e, "seat", None) == seat]
    return next((at for kind in kinds for at, found in reversed(own) if found is kind), None)
