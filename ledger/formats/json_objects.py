"""JSON with exact numbers, in which every object knows its line."""

import json
import re
from decimal import Decimal
from functools import lru_cache
from typing import Any

from ledger.errors import BadRecord
from ledger.money import MAX_SCALE

MAX_DEPTH = 32  # The formats themselves nest seven deep at most.

_TO_BRACKET = re.compile(
    r'[^"{}\[\]]*+(?:"[^"\\]*+(?:\\.[^"\\]*+)*+"[^"{}\[\]]*+)*+(.?)', re.DOTALL
)
_NUMBER = re.compile(r"-?[0-9]{1,24}(?:\.[0-9]{1,40})?(?:[eE][-+]?[0-9]{1,2})?")


class Node(dict[str, Any]):
    """A JSON object. Numbers with a fraction are kept as text. `null` is the same as absent."""

    __slots__ = ("line",)
    line: int

    def refuse(self, key: str, wanted: str) -> BadRecord:
        fault = "is missing" if self.get(key) is None else f"should be {wanted}"
        return BadRecord(f"'{key}' {fault}", self.line)

    def text(self, key: str) -> str | None:
        value = self.get(key)
        if value is None or value == "":
            return None
        if type(value) is str and value.isascii():
            return value
        if type(value) not in (str, int):
            raise self.refuse(key, "text")
        return str(value).encode(errors="replace").decode()  # JSON can spell half a character.

    def whole(self, key: str) -> int:
        value = self.get(key)
        if type(value) is int and 0 <= value < 10**18:
            return value
        if type(value) is str and re.fullmatch(r"[0-9]{1,18}(?:\.0+)?", value):
            return int(value.partition(".")[0])
        raise self.refuse(key, "a whole number")

    def flag(self, key: str) -> bool:
        return self.get(key) in (True, "true", "True")

    def node(self, key: str) -> "Node":
        value = self.get(key)
        if type(value) is Node:
            return value
        if value:
            raise self.refuse(key, "an object")
        empty = Node()
        empty.line = self.line
        return empty

    def each(self, key: str, kind: type) -> list[Any]:
        items = self.get(key) or []
        if type(items) is not list or not {kind}.issuperset(map(type, items)):
            raise self.refuse(key, "a list of objects" if kind is Node else "a list of strings")
        return items

    def cards(self) -> str:
        cards = self.get("cards")
        return cards if type(cards) is str else " ".join(self.each("cards", str))

    def figure(self, key: str) -> str:
        """An amount in plain decimal notation, or `0` if there is none."""
        value = self.get(key)
        if value is None or value == "":
            return "0"
        if type(value) in (str, int) and (plain := _plain(str(value))):
            return plain
        raise self.refuse(key, "a number")


@lru_cache(maxsize=1 << 12)
def _plain(number: str) -> str | None:
    if not _NUMBER.fullmatch(number):
        return None
    exact = Decimal(number)
    plain = f"{exact:f}"
    if len(plain.partition(".")[2]) > 11:
        # Programs that count in floats write 0.1 + 0.2 as 0.30000000000000004.
        near = f"{exact:.{MAX_SCALE}f}"
        plain = near if abs(Decimal(near) - exact) < Decimal("1e-10") else plain
    whole, _, fraction = plain.partition(".")
    fraction = fraction if len(fraction) == 2 else fraction.rstrip("0")
    return f"{whole}.{fraction}" if fraction else whole


def parse(text: str, start: int, first_line: int) -> tuple[Node, int]:
    """The object that opens at `start`, and where it ends."""
    line = first_line + text.count("\n", 0, start)
    if text[start : start + 1] != "{":
        raise BadRecord("a hand should be a JSON object", line)
    lines = iter(_object_lines(text, start, line))

    def node(pairs: list[tuple[str, Any]]) -> Node:
        made = Node(pairs)
        made.line = next(lines, line)
        if len(made) < len(pairs):
            raise BadRecord("this object has the same key twice", made.line)
        return made

    decoder = json.JSONDecoder(
        object_pairs_hook=node, parse_float=str, parse_constant=str, strict=False
    )
    try:
        return decoder.raw_decode(text, start)
    except json.JSONDecodeError as error:
        where = first_line + text.count("\n", 0, min(error.pos, len(text.rstrip())))
        raise BadRecord(f"this is not valid JSON: {error.msg.lower()}", where) from None
    except ValueError:
        raise BadRecord("a number in this hand has too many digits", line) from None


def _object_lines(text: str, position: int, line: int) -> list[int]:
    """The line on which each object opens, in the order in which they close."""
    unclosed: list[int] = []
    lines: list[int] = []
    for stretch in _TO_BRACKET.finditer(text, position):
        bracket = stretch[1]
        line += stretch[0].count("\n")
        if bracket == "{" or bracket == "[":
            unclosed.append(line)
            if len(unclosed) > MAX_DEPTH:
                raise BadRecord(f"the JSON is nested more than {MAX_DEPTH} deep", line)
        elif bracket == "}":
            lines.append(unclosed.pop())
        elif bracket == "]":
            unclosed.pop()
        else:
            break
        if not unclosed:
            break
    return lines
