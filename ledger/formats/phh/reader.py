"""Cuts a PHH file into hands, and reads each by itself."""

import re
from collections.abc import Iterable, Iterator

from ledger.errors import BadRecord
from ledger.formats.format import Format, Passage, check_size, count_lines, cut
from ledger.formats.phh.fields import Fields, read_fields
from ledger.formats.phh.transcript import transcribe
from ledger.hand import Reading, Source, Unreadable

# A table of the user's own begins with an underscore, and one within a hand has a dot.
_TABLE = re.compile(
    r"""\n\ufeff?[ \t]*+\[ *+(?:(?!_)[\w-]++|"[^"\n]*+"|'[^'\n]*+') *+\][ \t]*+(?=[#\n]|\Z)"""
)
_VARIANT = r"(?<![^\r\n])\ufeff?variant[ \t]*="
_HAND_FIELD = re.compile(
    r"\s*+[\"']?(?:variant|antes|blinds_or_straddles|\w*_stacks|actions|winnings)[\"']?\s*+[=\[]"
)
_NUMBERED = re.compile(r"\s*\[[0-9]+\]")
_TOML_LINE = re.compile(r"""\s*+(?:[\w.-]++\s*+[=\[]|["'\]])""")


def split(blocks: Iterable[str]) -> Iterator[Passage]:
    for table in cut(blocks, _tables_in):
        text, line, start = table.text, table.line, 0
        if text.count("variant") > 1:  # Single hands, joined with nothing between them.
            for variant in list(re.finditer(_VARIANT, text))[1:]:
                yield Passage(line, hand := text[start : variant.start()])
                line, start = line + count_lines(hand), variant.start()
        yield Passage(line, text[start:]) if start else table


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
    return [transcribe(fields, source)]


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
)
