"""The little that an append needs of a hand's earlier events, however many there are."""

from collections.abc import Iterable
from hashlib import sha256
from typing import Any, Self

from attrs import evolve, frozen

from ledger.codec import encode_event
from ledger.events import Decision, Event, HandStarted, Seated, TakenBack
from ledger.hand import Hand
from ledger.store.index import FINGERPRINT, play_of
from ledger.validation import incoherence


@frozen
class Outline:
    events: tuple[Event, ...]  # The header, and the seats and decisions that stand.
    digest: Any  # A hash that has been fed the play so far.

    @classmethod
    def of(cls, hand: Hand) -> Self:
        standing = hand.standing_positions()
        play = play_of(hand.events, standing, list(map(encode_event, hand.events)))
        return cls(_outlined(hand.events[at] for at in standing), sha256(play))

    @property
    def fingerprint(self) -> bytes:
        return bytes(self.digest.digest()[:FINGERPRINT])

    def admits(self, events: tuple[Event, ...]) -> bool:
        """Whether these events can be seen to belong to the hand, without a look at all of it."""
        takes_back = any(type(event) is TakenBack for event in events)
        return not takes_back and not incoherence(Hand(self.events + events))

    def grown(self, events: tuple[Event, ...]) -> Self:
        """With more events, which it admits."""
        digest = self.digest.copy()
        encoded = list(map(encode_event, events))
        if play := play_of(events, Hand(events).standing_positions(), encoded):
            digest.update(b"\n" + play)
        return evolve(self, events=self.events + _outlined(events), digest=digest)


def _outlined(events: Iterable[Event]) -> tuple[Event, ...]:
    return tuple(each for each in events if isinstance(each, HandStarted | Seated | Decision))
