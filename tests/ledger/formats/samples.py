"""The sites' sample hands, with a few words changed to set a trap."""

from pathlib import Path

from ledger.events import LineUnread
from ledger.formats.reading import read_text

SAMPLES = Path(__file__).parents[3] / "fixtures" / "formats"


def sample(path, *changes, hand=0):
    """Read one hand of a fixture, after replacing each `(old, new)` in its text."""
    text = (SAMPLES / path).read_text(encoding="utf-8")
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return list(read_text(text))[hand]


def events(hand, *kinds):
    return [event for event in hand.events if isinstance(event, kinds)]


def unread(hand):
    return [event.text for event in events(hand, LineUnread)]
