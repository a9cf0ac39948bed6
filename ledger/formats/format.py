"""What every reader provides, and the splitting that most of them share."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Final, NamedTuple, TypeAlias

from attrs import frozen

from ledger.errors import BadRecord
from ledger.hand import Reading, Source, Unreadable, with_hard_breaks

MAX_LINE: Final = 10_000  # Characters, in a site's text or a sheet.
MAX_HAND: Final = 1_000_000  # Characters.

_NO_BREAK_SPACES: Final = f"\xa0{chr(0xDCA0)}\u202f"


class Passage(NamedTuple):
    """One hand's verbatim text and its first line, cut from a file but not yet read."""

    line: int
    text: str
    preamble: str = ""


Splitter: TypeAlias = Callable[[Iterable[str]], Iterator[Passage]]


@frozen(kw_only=True)
class Format:
    """A kind of file. Splitting is cheap and runs in order; reading can run anywhere."""

    name: str
    title: str
    signature: str  # A multi-line pattern. The format that matches earliest in a file reads it.
    split: Splitter  # Takes blocks of the file's text, each ending at a line end. Loses none.
    read: Callable[[Source], list[Reading]]  # Never raises; empty for text that holds no hand.
    quotation: str | None = None  # A pattern for text that may quote a hand in another format.


def count_lines(text: str) -> int:
    """How many line ends the text holds, of any kind."""
    text = with_hard_breaks(text)
    ends, at = text.count("\n"), text.find("\r")
    while at >= 0:
        ends += at + 1 == len(text) or text[at + 1] != "\n"
        at = text.find("\r", at + 1)
    return ends


def cut(blocks: Iterable[str], places: Callable[[str], Iterable[int]]) -> Iterator[Passage]:
    """Cut each block at its `places`, which are offsets in rising order. No text is lost."""
    line, held = 1, ""
    for block in blocks:
        start = 0
        for place in places(with_hard_breaks(block)):
            if text := held + block[start:place]:
                yield Passage(line, text)
                line += count_lines(text)
            held, start = "", place
        held += block[start:]
        if len(held) > 2 * MAX_HAND:
            # Hand it over for the reader to refuse, so that memory stays bounded.
            yield Passage(line, held)
            line, held = line + count_lines(held), ""
    if held:
        yield Passage(line, held)


def split_at(header: str, hint: str) -> Splitter:
    """Cut a file wherever the pattern `header` matches within a line.

    Only lines in which the pattern `hint` is found are tried. It begins with plain text, which is
    many times faster to search for. Text before the first header is a passage too.
    """

    def split(blocks: Iterable[str]) -> Iterator[Passage]:
        opens, hinted = re.compile(header), re.compile(hint)
        return cut(blocks, lambda block: _headers_in(block, opens, hinted))

    return split


def _headers_in(block: str, opens: re.Pattern[str], hint: re.Pattern[str]) -> list[int]:
    if not block.isascii():
        for space in _NO_BREAK_SPACES:
            block = block.replace(space, " ")
    places, end = [], 0
    while found := hint.search(block, end):
        start, end = line_around(block, found.start())
        if match := opens.search(block[start : min(end, start + MAX_LINE)]):
            places.append(start + match.start())
    return places


def line_around(block: str, at: int) -> tuple[int, int]:
    """The start and end of the line that holds an offset, whatever the line ends."""
    start, end = block.rfind("\n", 0, at) + 1, block.find("\n", at)
    end = len(block) if end < 0 else end
    start, early = block.rfind("\r", start, at) + 1 or start, block.find("\r", at, end)
    return start, end if early < 0 else early


def stray_play(source: Source, found: re.Match[str] | None, cause: str) -> list[Reading]:
    """Refuse play that was `found` in the source's legible text, outside any hand."""
    if found is None:
        return []
    return [Unreadable(source, cause, source.line + found.string.count("\n", 0, found.start()))]


def check_size(source: Source) -> None:
    if len(source.text) > MAX_HAND:
        raise BadRecord(f"more than {MAX_HAND:,} characters pass without a new hand", source.line)
