"""floorcall's own events as JSON Lines: one event a line, and `hand-started` begins a hand."""

import json
import re
from decimal import Decimal
from itertools import islice
from typing import Any

from attrs import evolve

from ledger.codec import (
    EVENT_TYPES,
    amount_fields,
    decode_event,
    encode_event,
    event_from_data,
    without_repeats,
)
from ledger.errors import BadRecord
from ledger.events import Event, HandStarted, Seated, Won
from ledger.formats.format import Format, check_size, split_at
from ledger.hand import Hand, Reading, Source, Unreadable, with_hard_breaks
from ledger.money import MAX_CHIPS, MAX_SCALE, Chips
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
    held = [line for line, text in enumerate(texts, source.line) if _JSON.search(text)]
    decimals = _DecimalHand() if _DECIMAL.search(source.text) else None
    for line in range(held[0], held[-1] + 1) if held else ():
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


class _DecimalHand:
    """Reads the lines of one hand. `12.5` counts chips, and at a scale of 1 is 125 units.

    A bare `12` counts units. Whoever wrote it beside `12.5` may well have meant chips, so a hand
    that has both is refused and not guessed at.
    """

    def __init__(self) -> None:
        self.scale = 0
        self._examples: dict[type, str] = {}  # One amount that is written in each way.

    def decode(self, text: str) -> Event | None:
        """`None` for a line that is wrong in some other way."""
        try:
            data = json.loads(text, parse_float=Decimal, object_pairs_hook=without_repeats)
            kind: type = EVENT_TYPES[data["type"]]
        except (ValueError, RecursionError, LookupError, TypeError, ArithmeticError, BadRecord):
            return None
        if kind is HandStarted and data.get("scale") in range(MAX_SCALE + 1):
            self.scale = int(data["scale"])
        amounts = {name: data[name] for name in amount_fields(kind) if name in data}
        units = {name: self._units(name, value) for name, value in amounts.items()}
        # Any other number stays as it was written, for the usual error.
        return event_from_data(json.loads(text) | units)

    def _units(self, name: str, value: Any) -> Chips | Any:
        if type(value) not in (int, Decimal) or not value:
            return 0 if type(value) is Decimal else value
        if type(value) is Decimal and not (-99 < value.adjusted() < 99 and abs(value) <= MAX_CHIPS):
            raise BadRecord(f"'{name}' is too large or too small to be an amount")
        self._examples.setdefault(type(value), f"{value}"[:40])
        if self.scale and len(self._examples) > 1:
            raise BadRecord(
                f"this hand has {self._examples[Decimal]}, which counts chips, and "
                f"{self._examples[int]}, which at a scale of {self.scale} counts units of "
                f"{Decimal(1).scaleb(-self.scale):f}; give every amount a decimal point, or none"
            )
        if type(value) is int:
            return value
        numerator, denominator = value.as_integer_ratio()
        units, rest = divmod(numerator * 10**self.scale, denominator)
        if rest:
            raise BadRecord(_needs_scale(name, value, denominator))
        return units


def _needs_scale(name: str, value: Decimal, denominator: int) -> str:
    scale = next((n for n in range(MAX_SCALE + 1) if 10**n % denominator == 0), None)
    if scale is None:
        return (
            f"'{name}' is {f'{value}'[:40]}, but an amount has at most {MAX_SCALE} decimal places"
        )
    return (
        f"'{name}' is {value:f}, which is finer than this hand's scale; give 'hand-started' "
        f'"scale": {scale}, and write every amount either with a decimal point, or multiplied by '
        f"{10**scale:,} as in {int(value.scaleb(scale))}"
    )


FORMAT = Format(
    name="events",
    title="floorcall events (JSON Lines)",
    signature=r'^[ \t]*\{.{0,2000}?(?<!\\)"type"[ \t]*:[ \t]*"(?:hand-started|seated)"',
    split=split_at(r'^.*?(?<!\\)"type"\s*:\s*"hand-started"', '"hand-started"'),
    read=_read,
)
