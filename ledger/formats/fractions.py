"""Events whose amounts are written with a decimal point, as by an engine that halves a chip."""

import json
from decimal import Decimal
from functools import cache
from typing import Any, Final, TypeVar

import attrs

from ledger.codec import EVENT_TYPES, event_from_data
from ledger.errors import BadRecord
from ledger.events import Event, HandStarted
from ledger.money import MAX_CHIPS, MAX_SCALE, Chips

E = TypeVar("E", bound=Event)

# Amounts are plain integers, so only its name says that a field holds some other number.
_COUNTS: Final = frozenset(
    {"seat", "button", "hero", "table_size", "players_left", "scale"}
    | {"pot", "board", "boards", "position", "number", "successor"}
)


@cache
def amount_fields(kind: type) -> tuple[str, ...]:
    numbers = [field.name for field in attrs.fields(kind) if field.type in (int, int | None)]
    return tuple([name for name in numbers if name not in _COUNTS])


def multiplied(event: E, factor: int) -> E:
    kind: type = type(event)
    amounts = {name: getattr(event, name) for name in amount_fields(kind)}
    return attrs.evolve(event, **{name: n * factor for name, n in amounts.items() if n})


class DecimalHand:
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
            data = json.loads(text, parse_float=Decimal, object_pairs_hook=_without_repeats)
            kind: type = EVENT_TYPES[data["type"]]
        except (ValueError, RecursionError, LookupError, TypeError, ArithmeticError):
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


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(dict(pairs)) < len(pairs):
        raise ValueError(pairs)
    return dict(pairs)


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
