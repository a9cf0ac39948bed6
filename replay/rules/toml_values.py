"""Builds a rule book's values from TOML, naming whatever is mistyped.

Every command loads a book. cattrs would add 20 ms to each, a twentieth of auditing one hand, and
would still need a hook for each case below to word the mistake.
"""

from collections.abc import Mapping
from decimal import Decimal, InvalidOperation
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin

import attrs

from ledger.errors import FloorcallError, suggest


class BadSetting(FloorcallError):
    def __init__(self, key: str, cause: str) -> None:
        super().__init__(cause)
        self.keys = [key]  # With those of the tables that hold it, the outermost first.


def convert(value: Any, kind: Any, key: str) -> Any:
    """`value` as the annotated `kind`. Hyphens and underscores are alike in keys and choices."""
    try:
        return _converted(value, kind, key)
    except BadSetting as error:
        if error.keys[0] != key:
            error.keys.insert(0, key)
        raise


def _converted(value: Any, kind: Any, key: str) -> Any:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return convert(value, arguments[0], key)
    if origin is Literal:
        if (choice := str(value).replace("_", "-")) not in arguments:
            raise BadSetting(key, f"{key} cannot be '{value}'; {suggest(choice, arguments)}")
        return choice
    if origin is Mapping:
        return {name: convert(v, arguments[1], name) for name, v in _table(value, key).items()}
    if attrs.has(kind):
        values = convert_fields(_table(value, key), kind)
        for field in attrs.fields(kind):
            if field.default is attrs.NOTHING and field.name not in values:
                raise BadSetting(key, f"{key} needs a value for {field.name}")
        return kind(**values)
    if kind is Decimal:
        return _amount(value, key)
    if type(value) is not kind or (kind is int and value < 0):
        wanted = {bool: "true or false", int: "a whole number", str: "text in quotes"}[kind]
        raise BadSetting(key, f"{key} must be {wanted}, not '{value}'")
    return value


def convert_fields(table: Mapping[str, Any], kind: Any) -> dict[str, Any]:
    kinds = {field.name: field.type for field in attrs.fields(kind)}
    values = {}
    for key, value in table.items():
        if (name := key.replace("-", "_")) not in kinds:
            raise BadSetting(key, f"there is no setting '{key}'; {suggest(name, kinds)}")
        values[name] = convert(value, kinds[name], key)
    return values


def _table(value: Any, key: str) -> Mapping[str, Any]:
    if not isinstance(value, dict):
        raise BadSetting(key, f"{key} must be a table, under a line [{key}]")
    return value


def _amount(value: Any, key: str) -> Decimal:
    try:
        amount = Decimal(str(value))
        if 0 <= amount < 10**12 and amount == round(amount, 8):
            return amount
    except InvalidOperation:
        pass
    raise BadSetting(key, f"{key} must be an amount such as 5 or 0.25, not '{value}'")
