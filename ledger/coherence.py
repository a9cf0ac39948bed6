"""Whether loose events make a hand at all. Whether it was played rightly is another matter."""

from collections.abc import Iterator

from ledger.events import HOUSE, Event, HandStarted, Ruled, Seat, Seated, TakenBack
from ledger.formats.format import MAX_SEATS
from ledger.hand import Hand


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
