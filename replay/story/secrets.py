"""Which of a record's cards the whole table saw."""

from collections import defaultdict
from collections.abc import Iterable

from ledger.cards import UNKNOWN, Card, Cards, known
from ledger.events import (
    BoardDealt,
    Burned,
    DealerErred,
    Dealt,
    Discarded,
    Event,
    Mishap,
    Mucked,
    Seat,
    Shown,
)
from ledger.hand import Hand
from replay.judging.auditor import plain_play


class Secrets:
    """A card is public if it came face up or was shown. With `reveal`, every card is.

    That is decided seat by seat: after a reshuffle, one player's discard may be another's ace.
    """

    def __init__(self, hand: Hand, reveal: bool = False) -> None:
        self.reveal = reveal
        self.turned_up: dict[int, Cards] = {}  # By the position of the event that did it.
        self._seen: defaultdict[Seat | None, set[Card]] = defaultdict(set)
        held: defaultdict[Seat, list[Card]] = defaultdict(list)
        for position, event in plain_play(hand):
            if cards := tuple(known(_turned_up(event, held))):
                self.turned_up[position] = cards
                self._seen[getattr(event, "seat", None)].update(cards)
        hidden = {card for event in hand.events for card in self._hidden_in(event)}
        # Running text does not say whose a card is, so there it must be public for everyone.
        self.printable = frozenset(set().union(*self._seen.values()) - hidden)

    def veil(self, seat: Seat | None, cards: Iterable[Card]) -> Cards:
        """A seat's cards, with `??` for each that was never shown."""
        seen = self._seen[seat]
        return tuple(card if self.reveal or card in seen else UNKNOWN for card in cards)

    def are_public(self, seat: Seat, cards: Iterable[Card]) -> bool:
        return self.reveal or self._seen[seat].issuperset(cards)

    def _hidden_in(self, event: Event) -> set[Card]:
        match event:
            case Dealt(seat, cards) | Discarded(seat, cards) | Mucked(seat, cards):
                return set(cards) - self._seen[seat]
            case Burned(cards):
                return set(cards)
        return set()


def _turned_up(event: Event, held: defaultdict[Seat, list[Card]]) -> Iterable[Card]:
    """Keeps `held` to each seat's down cards, since a bare `shows` means those."""
    match event:
        case Dealt(seat, down, up):
            held[seat] += down
            return up
        case Discarded(seat, cards):
            # After an unknown discard, any card that was known may have gone.
            held[seat] = [] if UNKNOWN in cards else [c for c in held[seat] if c not in cards]
        case Shown(seat, cards):
            return cards or held[seat]
        case BoardDealt(cards) | DealerErred(Mishap.PREMATURE_BOARD, _, cards):
            return cards
        case DealerErred(mishap, _, cards):
            for seat, own in held.items():
                held[seat] = [] if mishap is Mishap.MISDEAL else [c for c in own if c not in cards]
    return ()
