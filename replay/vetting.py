"""Checks the events that a program made itself. A reader's are sound already."""

from collections.abc import Iterable

from attrs.exceptions import NotAnAttrsClassError

from ledger.codec import EVENT_TYPES, decode_event, encode_event
from ledger.coherence import incoherence
from ledger.errors import BadRecord
from ledger.events import Event, HandStarted
from ledger.hand import Hand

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
