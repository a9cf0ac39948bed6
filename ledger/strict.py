"""What each field of an event may hold. Reading and writing both ask."""

import json
from collections.abc import Callable
from enum import StrEnum
from functools import partial
from types import UnionType
from typing import Any, NoReturn, TypeAlias, get_args, get_origin

import attrs

from ledger.cards import EVERY_CARD
from ledger.errors import BadRecord
from ledger.events import HOUSE, PaidAside
from ledger.money import MAX_CHIPS, MAX_SCALE

# Amounts, seats and cards are plain integers and strings, so a field's name says which it holds.
_CARD_FIELDS = {"cards", "down", "up"}
_BOUNDS = {
    **dict.fromkeys(("seat", "seats", "eligible", "payer", "payee"), (HOUSE, 999)),
    **dict.fromkeys(("button", "hero", "table_size", "pot", "pots"), (0, 999)),
    **dict.fromkeys(("board", "boards"), (1, 99)),
    "scale": (0, MAX_SCALE),
}
_HALVES = '; for half chips, give the hand "scale": 1 and multiply every amount by 10'

Hook: TypeAlias = Callable[..., Any]


def check_for(owner: type, name: str, kind: Any, nested: Callable[[Any], Hook]) -> Hook:
    """The hook for one field. It converts nothing: a value is right as it stands, or refused."""
    if isinstance(kind, UnionType):
        present = check_for(owner, name, get_args(kind)[0], nested)
        return lambda value, _=None: None if value is None else present(value)
    if get_origin(kind) is tuple:
        return partial(_several, name, check_for(owner, name, get_args(kind)[0], nested))
    if attrs.has(kind):
        return nested(kind)
    if issubclass(kind, StrEnum):
        return partial(_choice, name, {member.value: member for member in kind})
    if kind is int:
        signed = owner is PaidAside
        return partial(_whole, name, *_BOUNDS.get(name, (-MAX_CHIPS if signed else 0, MAX_CHIPS)))
    return partial(_card if name in _CARD_FIELDS else {bool: _flag, str: _text}[kind], name)


def _several(name: str, each: Hook, value: object, _: object = None) -> tuple[Any, ...]:
    if not isinstance(value, list | tuple):
        _refuse(name, "a list", value)
    return tuple(map(each, value))


def _choice(name: str, members: dict[str, StrEnum], value: object, _: object = None) -> StrEnum:
    if not isinstance(value, str) or value not in members:
        _refuse(name, f"one of {', '.join(members)}", value)
    return members[value]


def _whole(name: str, least: int, most: int, value: object, _: object = None) -> int:
    if type(value) is not int or not least <= value <= most:
        is_part_chip = most == MAX_CHIPS and type(value) is float and 0 < value % 1 < 1
        _refuse(name, f"a whole number from {least:,} to {most:,}", value, _HALVES * is_part_chip)
    return value


def _flag(name: str, value: object, _: object = None) -> bool:
    if type(value) is not bool:
        _refuse(name, "true or false", value)
    return value


def _card(name: str, value: object, _: object = None) -> str:
    if not isinstance(value, str) or value not in EVERY_CARD:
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
