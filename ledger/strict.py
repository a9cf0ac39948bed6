"""What each field of an event may hold. Reading and writing both ask."""

import json
from collections.abc import Callable
from enum import StrEnum
from functools import partial
from types import NoneType
from typing import Annotated, Any, NoReturn, TypeAlias, get_args, get_origin

import attrs

from ledger.errors import BadRecord
from ledger.events.fields import Between

_HALVES = '; for half chips, give the hand "scale": 1 and multiply every amount by 10'

Hook: TypeAlias = Callable[..., Any]


def check_for(name: str, kind: Any, nested: Callable[[Any], Hook]) -> Hook:
    """The hook for one field. It converts nothing: a value is right as it stands, or refused."""
    origin, parts = get_origin(kind), get_args(kind)
    if NoneType in parts:
        present = check_for(name, parts[0], nested)
        return lambda value, _=None: None if value is None else present(value)
    if origin is tuple:
        return partial(_several, name, check_for(name, parts[0], nested))
    if origin is Annotated:
        return partial(_whole if parts[0] is int else _card, name, parts[1])
    if attrs.has(kind):
        return nested(kind)
    if issubclass(kind, StrEnum):
        return partial(_choice, name, {member.value: member for member in kind})
    if kind not in (bool, str):
        raise TypeError(f"the field '{name}' needs a type from ledger.events.fields")
    return partial(_flag if kind is bool else _text, name)


def is_money(kind: Any) -> bool:
    """Whether a field of this type holds one amount, if it holds anything."""
    parts = get_args(kind)
    if NoneType in parts:
        return is_money(parts[0])
    return any(isinstance(part, Between) and part.is_money for part in parts)


def _several(name: str, each: Hook, value: object, _: object = None) -> tuple[Any, ...]:
    if not isinstance(value, list | tuple):
        _refuse(name, "a list", value)
    return tuple(map(each, value))


def _choice(name: str, members: dict[str, StrEnum], value: object, _: object = None) -> StrEnum:
    if not isinstance(value, str) or value not in members:
        _refuse(name, f"one of {', '.join(members)}", value)
    return members[value]


def _whole(name: str, bounds: Between, value: object, _: object = None) -> int:
    least, most, of_chips = bounds
    if type(value) is not int or not least <= value <= most:
        is_part_chip = of_chips and type(value) is float and 0 < value % 1 < 1
        _refuse(name, f"a whole number from {least:,} to {most:,}", value, _HALVES * is_part_chip)
    return value


def _flag(name: str, value: object, _: object = None) -> bool:
    if type(value) is not bool:
        _refuse(name, "true or false", value)
    return value


def _card(name: str, cards: frozenset[str], value: object, _: object = None) -> str:
    if not isinstance(value, str) or value not in cards:
        _refuse(name, 'cards such as "Ks", "Th" or "??"', value)
    return value


def _text(name: str, value: object, _: object = None) -> str:
    if not isinstance(value, str):
        _refuse(name, "text", value)
    if not value.isascii() and any(0xD800 <= ord(letter) <= 0xDFFF for letter in value):
        _refuse(name, "valid Unicode text", value)
    return value


def _refuse(name: str, wanted: str, value: object, advice: str = "") -> NoReturn:
    raise BadRecord(f"'{name}' must be {wanted}, not {shown(value)}{advice}")


def shown(value: object) -> str:
    """A value for a message: short, and with nothing in it that a terminal would obey."""
    if isinstance(value, list | tuple | dict):
        return "an object" if isinstance(value, dict) else "a list"
    text = json.dumps(value, default=repr)
    return text if len(text) <= 40 else f"{text[:37]}..."
