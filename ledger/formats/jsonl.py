"""floorcall's own events as JSON Lines: one event a line, and `hand-started` begins a hand."""

import re
from itertools import islice

from attrs import evolve

from ledger.codec import decode_event, encode_event
from ledger.errors import BadRecord
from ledger.events import Event, HandStarted, Seated, Won
from ledger.formats.format import Format, check_size, split_at
from ledger.formats.fractions import DecimalHand
from ledger.hand import Hand, Reading, Source, Unreadable, with_hard_breaks
from ledger.validation import incoherence

_JSON = re.compile(r'[{}]|"\s?:')
_DECIMAL = re.compile(r'"\s*:\s*-?[0-9]+[.eE]')


def write_events(hand: Hand) -> str:
    """Every event of a hand, derived ones included, a line each."""
    return "".join(f"{encode_event(event)}\n" for event in hand.events)


def _read(source: Source) -> list[Reading]:
    events: list[Event] = []
    lines: list[int] = []
    try:
        check_size(source)
    except BadRecord as error:
        return [Unreadable(source, str(error), source.line)]
    texts = source.lines()
    # Lines with no trace of JSON, before the first event or after the last, are a message's.
    json = [line for line, text in enumerate(texts, source.line) if _JSON.search(text)]
    decimals = DecimalHand() if _DECIMAL.search(source.text) else None
    for line in range(json[0], json[-1] + 1) if json else ():
        if not (text := texts[line - source.line].strip()):
            continue
        try:
            events.append((decimals and decimals.decode(text)) or decode_event(text))
        except BadRecord as error:
            if _between_hands(events, texts[line - source.line + 1 :]):
                before, after = _cut(source, line)
                return [_hand(events, lines, before), Unreadable(after, str(error), line)]
            return [Unreadable(source, str(error), line, _number(events))]
        lines.append(line)
    return [_hand(events, lines, source)] if events else []


def _hand(events: list[Event], lines: list[int], source: Source) -> Reading:
    hand = Hand(tuple(events), tuple(lines), source)
    if fault := incoherence(hand):
        return Unreadable(source, fault[1], lines[fault[0]], _number(events))
    if not any(type(event) is Seated for event in events):
        return Unreadable(source, "the hand seats no players", lines[0], _number(events))
    return hand


def _between_hands(events: list[Event], rest: list[str]) -> bool:
    """A bad line after a payout and before a seating is the next hand's first line."""
    following = next(filter(str.strip, rest), "")
    return any(type(event) is Won for event in events) and '"seated"' in following


def _cut(source: Source, line: int) -> tuple[Source, Source]:
    ends = re.finditer(r"\r\n?|\n", with_hard_breaks(source.text))
    at = next(islice(ends, line - source.line - 1, None)).end()
    return evolve(source, text=source.text[:at]), evolve(source, line=line, text=source.text[at:])


def _number(events: list[Event]) -> str | None:
    return events[0].hand if events and isinstance(events[0], HandStarted) else None


FORMAT = Format(
    name="events",
    title="floorcall events (JSON Lines)",
    signature=r'^[ \t]*\{.{0,2000}?(?<!\\)"type"[ \t]*:[ \t]*"(?:hand-started|seated)"',
    split=split_at(r'^.*?(?<!\\)"type"\s*:\s*"hand-started"', '"hand-started"'),
    read=_read,
)
