"""Whether loose events make a hand at all. Whether it was played rightly is another matter.

A reader's events are sound already. Those that a program made itself are vetted here.
"""

from collections.abc import Iterable, Iterator

from attrs.exceptions import NotAnAttrsClassError

from ledger.codec import EVENT_TYPES, decode_event, encode_event
from ledger.errors import BadRecord
from ledger.events import HOUSE, Event, HandStarted, Ruled, Seat, Seated, TakenBack
from ledger.hand import MAX_SEATS, Hand


def incoherence(hand: Hand) -> tuple[int, str] | None:
    """The position of the first event that cannot belong to the hand, and why not."""
    if not hand.events or type(hand.events[0]) is not HandStarted:
        return 0, "a hand must begin with a 'hand-started' event"
    for position, event in enumerate(hand.events[1:], 1):
        if type(event) is HandStarted:
            return position, "the hand has already started"
        if type(event) is TakenBack and not 0 < event.position < position:
            return position, "only an earlier event can be taken back, and not the first"
        if type(event) is TakenBack and type(hand.events[event.position]) is TakenBack:
            return position, "taking back cannot be taken back; record the event again"
    names: dict[Seat, str] = {}
    for position, event in hand.standing():
        if type(event) is not Seated:
            for seat in _seats_in(event):
                if seat not in names and seat != HOUSE:
                    return position, f"nobody is seated in seat {seat}"
        elif event.seat == HOUSE:
            return position, f"seat {HOUSE} stands for the house"
        elif event.seat in names:
            return position, f"seat {event.seat} is taken twice"
        elif event.name in names.values():
            return position, f"'{event.name}' is seated twice"
        elif len(names) == MAX_SEATS:
            return position, f"a table has at most {MAX_SEATS} seats"
        else:
            names[event.seat] = event.name
    return None


def _seats_in(event: Event) -> Iterator[Seat]:
    if (seat := getattr(event, "seat", None)) is not None:
        yield seat
    yield from getattr(event, "seats", ())
    yield from getattr(event, "eligible", ())
    if type(event) is Ruled:
        for transfer in event.transfers:
            yield from (transfer.payer, transfer.payee)


_EVENTS = tuple(EVENT_TYPES.values())


class BadEvent(BadRecord):
    def __init__(self, cause: str, position: int = 0, line: int | None = None) -> None:
        super().__init__(cause, line)
        self.position = position

    def __str__(self) -> str:
        return f"at position {self.position}, {self.args[0]}"


def vetted(hand: Hand) -> Hand:
    """The hand as a file of its events would give it. Raises `BadEvent` where that is refused."""
    sound = Hand(vetted_events(hand.events), tuple(hand.lines), hand.source)
    if fault := incoherence(sound):
        position, cause = fault
        raise BadEvent(cause, position, sound.line_of(position))
    return sound


def number_of(hand: Hand) -> str | None:
    """The hand's id, if even an unsound hand gives one."""
    header = next(iter(hand.events), None)
    return header.hand if type(header) is HandStarted and type(header.hand) is str else None


def vetted_events(events: Iterable[object], first: int = 0) -> tuple[Event, ...]:
    """Written and read back, so that a list of cards is a tuple and "limit" is `Betting.LIMIT`."""
    return tuple(_vetted(event, position) for position, event in enumerate(events, first))


def _vetted(event: object, position: int) -> Event:
    if not isinstance(event, _EVENTS):
        advice = "; event_from_data makes one of it" * isinstance(event, dict)
        raise BadEvent(f"a value of type '{type(event).__name__}' is no event{advice}", position)
    try:
        return decode_event(encode_event(event))
    except BadRecord as error:
        raise BadEvent(str(error), position) from None
    except NotAnAttrsClassError:
        raise BadEvent(f"a part of the '{event.tag}' event has the wrong type", position) from None
