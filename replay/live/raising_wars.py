"""Replays a hand that has grown, without going through its long runs of raises and calls again.

A later event can change what an earlier one meant, so a live hand is replayed from its start at
each append. But only raises and calls can make a lawful hand long, and they mean what they say.
So the table is pictured before and after each long run of them. A later replay that comes to the
run with the same table takes the table that it left. With any other, it goes through the run.
"""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import Any, Final, TypeAlias

from attrs import frozen

from ledger.events import Action, Called, Event, Raised
from ledger.hand import MAX_SEATS, Hand
from replay.interpreting.look_ahead import Play
from replay.interpreting.table_talk.plain_play import WRITTEN_BY_PEOPLE
from replay.judging.auditor import open_hand
from replay.judging.replayer import Replayer
from replay.rules.book import Book
from replay.table.account import AS_WRITTEN
from replay.table.player import Player
from replay.table.table import Table

SHORTEST: Final = 16  # Actions. Fewer are replayed as quickly as they are pictured.

_POSITION: Final = itemgetter(0)
_Picture: TypeAlias = list[dict[str, Any]]  # The attributes of each part of a table.


@frozen(eq=False)
class War:
    """Raises and calls in a row that drew no fault, by players who had just made the like."""

    play: Play
    before: _Picture
    after: _Picture


@frozen
class Lessons:
    """What a replay has learnt. It holds for the same hand grown, if nothing is taken back."""

    length: int = 0  # Of the hand.
    wars: tuple[War, ...] = ()
    rest: tuple[int, ...] = ()  # The positions that stand, and are in no war.
    faults: frozenset[int] = frozenset()  # The positions at which a war must end.


def replay(hand: Hand, book: Book | None, known: Lessons) -> tuple[Replayer, Lessons]:
    """Tell the table the whole hand. The replayer has then only to settle."""
    rest = [*known.rest, *hand.standing_positions(known.length)]
    replayer = _opened(hand, book, rest, known.wars)
    play, has_wars = replayer.events, _is_as_written(replayer)
    fought = {war.play[0][0]: war for war in known.wars}
    wars: list[War] = []
    made: set[object] = set()  # The kinds of raise and call since the last card or remark.

    def repeats(place: int) -> bool:
        position, event = play[place]
        return has_wars and _kind(event) in made and position not in known.faults

    place = 0
    while place < len(play):
        position, event = play[place]
        if repeats(place):
            earlier = fought.get(position)
            end = place + (len(earlier.play) if earlier else 1)
            while end < len(play) and repeats(end):
                end += 1
            if war := _fight(replayer, play[place:end], earlier):
                wars.append(war)
            place = end
        else:
            made = {*made, _kind(event)} - {None} if isinstance(event, Action) else set()
            replayer.interpreter.tell(position, event)
            place += 1
    outside, faults = _outside(rest, known.wars, wars), [each.at for each in replayer.found]
    return replayer, Lessons(len(hand.events), tuple(wars), outside, frozenset(faults))


def _outside(rest: list[int], old: Sequence[War], wars: Sequence[War]) -> tuple[int, ...]:
    """The positions that are in none of the `wars`, given those that were in no `old` one."""
    return tuple(sorted({*rest, *_beyond(old, wars)} - _beyond(wars, old)))


def _beyond(wars: Sequence[War], others: Sequence[War]) -> set[int]:
    """The positions that these wars have, and the others that begin with them have not."""
    lengths = {war.play[0][0]: len(war.play) for war in others}
    return {at for war in wars for at, _ in war.play[lengths.get(war.play[0][0], 0) :]}


def abridged(play: Play, wars: Sequence[War]) -> Play:
    """The play with only the end of each war, which has the last action of everybody in it."""
    rest = list(play)
    for war in wars:
        place = bisect_left(rest, war.play[0][0], key=_POSITION)
        del rest[place : place + max(0, len(war.play) - MAX_SEATS)]
    return rest


def _kind(event: Event) -> object:
    """All that tells one raise or call from another, to whoever asks what kind of record it is."""
    if type(event) is Raised:
        return Raised, event.seat, event.all_in
    if type(event) is Called:
        return Called, event.seat, event.all_in, event.amount is None
    return None


def _is_as_written(replayer: Replayer) -> bool:
    """Table talk, gaps and a site's habits are made out from the whole record, repeats and all."""
    table = replayer.table
    is_authored = replayer.hand.source.format in WRITTEN_BY_PEOPLE and not table.header.site
    return is_authored and table.account is AS_WRITTEN and not table.is_banked


def _opened(hand: Hand, book: Book | None, rest: list[int], wars: Sequence[War]) -> Replayer:
    """A repeat changes neither who was dealt in nor what kind of record this is."""
    if wars:
        replayer = open_hand(hand, book, rest)
        if _is_as_written(replayer):
            for war in wars:
                place = bisect_left(replayer.events, war.play[0][0], key=_POSITION)
                replayer.events[place:place] = war.play
            return replayer
    return open_hand(hand, book)


def _fight(replayer: Replayer, play: Play, earlier: War | None) -> War | None:
    """Tell the table a run of repeats, of which `earlier` is the beginning."""
    table, tell = replayer.table, replayer.interpreter.tell
    if len(play) < SHORTEST:
        for position, event in play:
            tell(position, event)
        return None
    before, round, faults = _picture(table), table.round, len(replayer.found)
    earlier = earlier if earlier and earlier.before == before else None
    if earlier:
        _bring_to(table, earlier)
    for position, event in play[len(earlier.play) if earlier else 0 :]:
        tell(position, event)
    if len(replayer.found) > faults or table.round is not round:
        return earlier
    return War(play, before, _picture(table))


@frozen
class _Part:
    """Stands for a player or a round in a picture, since each replay has its own."""

    number: int


def _parts(table: Table) -> list[Any]:
    return [table, table.round, table.stakes, table.deal, *table.players.values()]


def _picture(table: Table) -> _Picture:
    parts = _parts(table)
    numbers = {id(part): _Part(number) for number, part in enumerate(parts)}
    return [_copied(part.__getstate__(), lambda it: numbers.get(id(it), it)) for part in parts]


def _bring_to(table: Table, war: War) -> None:
    parts = _parts(table)

    def real(value: object) -> object:
        return parts[value.number] if type(value) is _Part else value

    for part, before, after in zip(parts, war.before, war.after, strict=True):
        for name, value in after.items():
            if name not in before or before[name] != value:
                setattr(part, name, _copied(value, real))


def _copied(value: Any, swap: Callable[[object], object]) -> Any:
    if type(value) is dict:
        return {key: _copied(each, swap) for key, each in value.items()}
    if type(value) in (list, tuple):
        has_players = bool(value) and type(value[0]) in (Player, _Part)
        return type(value)(map(swap, value) if has_players else value)
    return swap(value)
