"""A hand's TOML fields, and the line that each stands on.

Programs write one field to a line, and scanning those is several times faster than parsing TOML.
Anything else goes to the real parser.
"""

import re
from decimal import Decimal, InvalidOperation
from functools import lru_cache
from typing import Any

from ledger.errors import BadRecord
from ledger.formats.phh.amounts import is_count

_NUMBERED_TABLE = re.compile(r"\[[0-9]+\]")
_TOKEN = (
    r"(?s)(?P<string>\"\"\"(?:\\.|[^\\])*?\"{3,5}|'''.*?'{3,5}|\"(?:\\.|[^\\\"])*\"|'[^']*')"
    r"|#[^\n]*|(?P<word>[\w.-]+)|[\[\]{}=\n]"
)


class Fields:
    def __init__(
        self,
        values: dict[str, Any],
        lines: dict[str, int],
        action_lines: list[int] | None = None,
        spelling: dict[str, str] | None = None,
    ) -> None:
        self.values = values  # Arrays are shared between hands: never change them.
        self.lines = lines
        self.action_lines = action_lines  # Only if the actions may run over several lines.
        self.spelling = spelling  # Each field's text, if each is a single line.
        self.line = 0  # Of the field last taken, which is to blame for any error.

    def take(self, key: str) -> Any:
        self.line = self.lines.get(key, 0)
        if not self.line or key not in self.values:
            raise BadRecord(f"the hand has no '{key}' field")
        return self.values[key]

    def per_player(self, key: str, players: int) -> list[Any]:
        entries = self.take(key)
        if type(entries) is not list or len(entries) != players:
            raise BadRecord(f"'{key}' needs one entry for each of the {players} players")
        return entries

    def label(self, key: str) -> str | None:
        """An optional name or number."""
        value = self.values.get(key)
        return str(value) if type(value) is str or is_count(value) else None


def read_fields(lines: list[str], first: int) -> Fields:
    """The fields in `lines`, of which the first has the number `first`."""
    return scan(lines, first) or parse(lines, first)


def scan(lines: list[str], first: int) -> Fields | None:
    """The fields, if each is on a line of its own."""
    values: dict[str, Any] = {}
    numbers, spelling = {}, {}
    for place, line in enumerate(lines):
        if not line or (place == 0 and _NUMBERED_TABLE.fullmatch(line)):
            continue
        try:
            key, value = _scan_line(line)
        except BadRecord:
            return None
        if key in values:
            return None
        values[key], numbers[key], spelling[key] = value, first + place, line
    return Fields(values, numbers, None, spelling)


@lru_cache(maxsize=256)
def _scan_line(line: str) -> tuple[str, Any]:
    key, _, text = line.partition(" = ")
    if key.isascii() and key.isidentifier() and (plain := _plain_value(text)) is not None:
        return key, plain
    for key, value in _load(line, 1).items():
        if type(value) is not dict and not line.lstrip().startswith("["):
            return key, value
    raise BadRecord("the line is not a field")


def _plain_value(text: str) -> object:
    """A whole number, a list of them, or a list of strings in single quotes; or else `None`."""
    if _is_whole(text):
        return int(text)
    if len(text) >= 4 and text.startswith("['") and text.endswith("']") and text.isprintable():
        strings = text[2:-2].split("', '")
        return strings if text.count("'") == 2 * len(strings) else None
    if text.startswith("[") and text.endswith("]"):
        figures = text[1:-1].split(", ")
        if all(_is_whole(figure) for figure in figures):
            return [int(figure) for figure in figures]
    return None


def _is_whole(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) < 19 and (text[0] != "0" or text == "0")


def parse(lines: list[str], first: int) -> Fields:
    """The fields, however they are laid out."""
    text = "\n".join(lines)
    values = _load(text, first)
    tables = [table for name, table in values.items() if not name.startswith("_")]
    if len(tables) == 1 and type(tables[0]) is dict:
        values = tables[0]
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


def ends_within_a_value(text: str) -> bool:
    """Whether the last field is the user's own, and its array or long string is not yet closed."""
    depth, word, key = 0, "", ""
    for token in re.finditer(_TOKEN, text):
        mark = token[0]
        if len(mark) == 2 and token["string"] and text.startswith(mark[0], token.end()):
            return key.startswith("_")  # Three quotes, with no three to match them.
        if token.lastgroup:
            word = mark.strip("'\"")
        elif mark == "=" and not depth:
            key = word
        elif mark in "[]{}":
            depth += 1 if mark in "[{" else -1
    return depth > 0 and key.startswith("_")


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
