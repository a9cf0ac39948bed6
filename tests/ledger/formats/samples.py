"""Small ways to read a site's text, and to look at the events that come of it."""

from pathlib import Path

from ledger.events import LineUnread
from ledger.formats.files.reading import read_text
from ledger.hand import Hand, Unreadable

FIXTURES = Path(__file__).parents[3] / "fixtures" / "formats"


def sample(path, index=0):
    """The text of one hand in a fixture."""
    readings = list(read_text((FIXTURES / path).read_text(encoding="utf-8")))
    return readings[index].source.text


def edited(text, *changes):
    """The text with each (old, new) change made. Every old text must be there."""
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return text


def read(text, *changes):
    [hand] = read_text(edited(text, *changes))
    assert isinstance(hand, Hand), hand.cause
    return hand


def refusal(text, *changes):
    [reading] = read_text(edited(text, *changes))
    assert isinstance(reading, Unreadable)
    return reading


def events(hand, *kinds):
    return [event for event in hand.events if isinstance(event, kinds)]


def unread(hand):
    return [event.text for event in events(hand, LineUnread)]
