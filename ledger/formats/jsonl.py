"""floorcall's own events as JSON Lines: one event a line, and `hand-started` begins a hand."""

from ledger.codec import decode_event, encode_event
from ledger.coherence import incoherence
from ledger.errors import BadRecord
from ledger.events import Event, HandStarted, Seated
from ledger.formats.format import Format, check_size, split_at
from ledger.hand import Hand, Reading, Source, Unreadable


def write_events(hand: Hand) -> str:
    """Every event of a hand, derived ones included, a line each."""
    return "".join(f"{encode_event(event)}\n" for event in hand.events)


def _read(source: Source) -> list[Reading]:
    events: list[Event] = []
    lines: list[int] = []
    line = source.line
    try:
        check_size(source)
        for line, text in enumerate(source.lines(), source.line):
            if text := text.strip():
                events.append(decode_event(text))
                lines.append(line)
    except BadRecord as error:
        return [Unreadable(source, str(error), line, _number(events))]
    if not events:
        return []
    hand = Hand(tuple(events), tuple(lines), source)
    if fault := incoherence(hand):
        return [Unreadable(source, fault[1], lines[fault[0]], _number(events))]
    if not any(type(event) is Seated for event in events):
        return [Unreadable(source, "the hand seats no players", lines[0], _number(events))]
    return [hand]


def _number(events: list[Event]) -> str | None:
    return events[0].hand if events and isinstance(events[0], HandStarted) else None


FORMAT = Format(
    name="events",
    title="floorcall events (JSON Lines)",
    signature=r'^[ \t]*\{.{0,2000}?(?<!\\)"type"[ \t]*:[ \t]*"(?:hand-started|seated)"',
    # The match starts with the line, so a header that is damaged there still begins its own hand.
    split=split_at(r'^.*?(?<!\\)"type"\s*:\s*"hand-started"', '"hand-started"'),
    read=_read,
)
