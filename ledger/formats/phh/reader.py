"""Cuts a PHH file into hands, and reads each by itself."""

import re
from collections.abc import Iterable, Iterator

from ledger.errors import BadRecord
from ledger.formats.format import Format, Passage, check_size, count_lines, cut
from ledger.formats.phh.fields import Fields, ends_within_a_value, read_fields
from ledger.formats.phh.transcript import transcribe
from ledger.hand import Reading, Source, Unreadable, legible, with_hard_breaks

# A table of the user's own begins with an underscore, and one within a hand has a dot.
_TABLE = re.compile(
    r"""\n\ufeff?[ \t]*+\[ *+(?:(?!_)[\w-]++|"[^"\n]*+"|'[^'\n]*+') *+\][ \t]*+(?=[#\n]|\Z)"""
    r"(?!\s*+[\],])"  # The last row of an array looks like a table's name.
)
_VARIANT = r"(?<![^\r\n])\ufeff?variant[ \t]*="
_HAND_FIELD = re.compile(
    r"\s*+[\"']?(?:variant|antes|blinds_or_straddles|\w*_stacks|actions|winnings)[\"']?\s*+[=\[]"
)
_REQUIRED = ("variant", "starting_stacks", "actions")
_USER_DATA = re.compile(r"""_(?<![^\s\["'.]_)""")
_USER_TABLE = re.compile(r"""(?m)^[ \t]*+\[\[? *+(?:[\w"'-]++\.)?["']?_""")
_MAX_SEARCHED = 20_000  # Characters of a hand, beyond which each new table is a new hand.
_NUMBERED = re.compile(r"\s*\[[0-9]+\]")
_TOML_LINE = re.compile(r"""\s*+(?:[\w.-]++\s*+[=\[]|["'\]])""")


def split(blocks: Iterable[str]) -> Iterator[Passage]:
    """A user's field or table may hold lines that only look like the start of a hand."""
    held: Passage | None = None
    for passage in _pieces(blocks):
        if held and _is_within_user_data(held.text, passage.text):
            held = Passage(held.line, held.text + passage.text)
            continue
        if held:
            yield held
        held = passage
        if not _USER_DATA.search(held.text):
            yield held  # As nearly always, it need not wait for the next.
            held = None
    if held:
        yield held


def _pieces(blocks: Iterable[str]) -> Iterator[Passage]:
    for table in cut(blocks, _tables_in):
        text, line, start = table.text, table.line, 0
        if text.count("variant") > 1:  # Single hands, joined with nothing between them.
            for variant in list(re.finditer(_VARIANT, with_hard_breaks(text)))[1:]:
                yield Passage(line, hand := text[start : variant.start()])
                line, start = line + count_lines(hand), variant.start()
        yield Passage(line, text[start:]) if start else table


def _is_within_user_data(before: str, text: str) -> bool:
    if len(before) > _MAX_SEARCHED or all(field in text for field in _REQUIRED):
        return False
    in_a_table = not _TABLE.match("\n" + legible(text)) and _USER_TABLE.search(legible(before))
    return bool(in_a_table) or ends_within_a_value(before)


def _tables_in(block: str) -> Iterator[int]:
    lined = "\n" + block.replace("\r", "\n")  # One character for another, so that offsets hold.
    return (table.start() for table in _TABLE.finditer(lined))


def read(source: Source) -> list[Reading]:
    lines = source.lines()
    if not _NUMBERED.match(lines[0]) and not any(map(_HAND_FIELD.match, lines)):
        return []
    try:
        check_size(source)
        fields = _fields_among(lines, source.line)
    except BadRecord as error:
        return [Unreadable(source, str(error), error.line)]
    if fields.values and all(key.startswith("_") for key in fields.values):
        return []
    return [transcribe(fields, source)]


def fields_of(source: Source) -> Fields:
    return _fields_among(source.lines(), source.line)


def _fields_among(lines: list[str], first: int) -> Fields:
    """The fields, without any message that they were pasted into."""
    try:
        return read_fields(lines, first)
    except BadRecord:
        toml = [number for number, line in enumerate(lines) if _TOML_LINE.match(line)]
        if not toml:
            raise
        return read_fields(lines[toml[0] : toml[-1] + 1], first + toml[0])


FORMAT = Format(
    name="phh",
    title="Poker Hand History (PHH)",
    signature=r"""^[ \t]*+(?:variant *= *["'][FNP][A-Z0-9/]{1,5}["']|starting_stacks *= *\[)""",
    split=split,
    read=read,
    quotation=r"""(?s)[\r\n][ \t]*+_[\w.-]*+[ \t]*+=[ \t]*+('''|"{3}).{0,20000}?\1""",
)
