"""A hand's TOML fields, and the line that each stands on.

Programs write one field to a line, and scanning those is several times faster than parsing TOML.
Anything else goes to the real parser.
"""

import re
from decimal import Decimal, InvalidOperation
from functools import lru_cache
from typing import Any

from attrs import define

from ledger.errors import BadRecord

_PLAIN = re.compile(
    r"(?P<key>[a-z_]+) = (?:(?P<integer>0|[1-9][0-9]{0,17})"
    r"|\[(?P<integers>(?:(?:0|[1-9][0-9]{0,17})(?:, (?!\])|(?=\])))++)\]"
    r"|\['(?P<strings>[ -&(-~]*+(?:', '[ -&(-~]*+)*+)'\])"
)
_NUMBERED_TABLE = re.compile(r"\[[0-9]+\]")
_TOKEN = (
    r"(?s)(?P<string>\"\"\"(?:\\.|[^\\])*?\"{3,5}|'''.*?'{3,5}|\"(?:\\.|[^\\\"])*\"|'[^']*')"
    r"|#[^\n]*|(?P<word>[\w-]+)|[\[\]{}=\n]"
)


@define
class Fields:
    values: dict[str, Any]  # Arrays are shared between hands: never change them.
    lines: dict[str, int]
    action_lines: list[int] | None = None  # Only if the actions may run over several lines.


def read_fields(lines: list[str], first: int) -> Fields:
    """The fields in `lines`, of which the first has the number `first`."""
    return scan(lines, first) or parse(lines, first)


def scan(lines: list[str], first: int) -> Fields | None:
    """The fields, if each is on a line of its own."""
    values: dict[str, Any] = {}
    found: dict[str, int] = {}
    titled = bool(lines and _NUMBERED_TABLE.fullmatch(lines[0]))
    for number, line in enumerate(lines[titled:], first + titled):
        if line:
            field = _scan_line(line)
            if field is None or field[0] in values:
                return None
            values[field[0]] = field[1]
            found[field[0]] = number
    return Fields(values, found)


@lru_cache(maxsize=1 << 10)
def _scan_line(line: str) -> tuple[str, Any] | None:
    if plain := _PLAIN.fullmatch(line):
        key, integer, integers, strings = plain.groups()
        if integer:
            return key, int(integer)
        return key, list(map(int, integers.split(", "))) if integers else strings.split("', '")
    try:
        values = _load(line, 1)
    except BadRecord:
        return None
    return next((item for item in values.items() if type(item[1]) is not dict), None)


def parse(lines: list[str], first: int) -> Fields:
    """The fields, however they are laid out."""
    text = "\n".join(lines)
    values = _load(text, first)
    if len(values) == 1 and type(table := next(iter(values.values()))) is dict:
        values = table
    return Fields(values, *_locate(text, first))


def _load(text: str, first: int) -> dict[str, Any]:
    import tomli

    try:
        return tomli.loads(text, parse_float=Decimal)
    except tomli.TOMLDecodeError as error:
        cause = error.msg[:1].lower() + error.msg[1:200]
        raise BadRecord(f"this is not valid TOML: {cause}", first + error.lineno - 1) from None
    except RecursionError:
        raise BadRecord("the values are nested too deeply", first) from None
    except (ValueError, InvalidOperation):
        raise BadRecord("a number is far too large", first) from None


def _locate(text: str, line: int) -> tuple[dict[str, int], list[int]]:
    """The line of each key and of each action, in text that is known to be valid."""
    keys: dict[str, int] = {}
    actions: list[int] = []
    depth, word, in_actions = 0, "", False
    for token in re.finditer(_TOKEN, text):
        mark = token[0]
        if token.lastgroup:
            word = mark.strip("'\"")
            if depth and in_actions:
                actions.append(line)
        elif mark == "=" and not depth:
            in_actions = word == "actions" and word not in keys
            keys.setdefault(word, line)
        elif mark in "[]{}":
            depth += 1 if mark in "[{" else -1
        if mark == "\n" and not depth:
            in_actions = False
        line += mark.count("\n")
    return keys, actions
