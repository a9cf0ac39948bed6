"""Finds tags in what is often not well-formed XML.

An XML parser would refuse the fragments that trackers export, and might expand entities.
"""

import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from ledger.formats.format import Passage, cut

SIGNATURE = r"<session\s{1,20}sessioncode\s?=|<game\s{1,20}gamecode\s?=|<gametype>"
MAX_SETTINGS = 20_000  # Characters of a session's settings, which go with each of its hands.

_OPENING = re.compile(r"<(?:game|session|root)[\s>]")
_GAME = re.compile(r"<game[\s>]")
_TAG = re.compile(
    r"<!--.*?(?:-->|\Z)"
    r"""|<(/?[A-Za-z_][\w.-]*+)((?:[^<>"']++|"[^"<]*+"|'[^'<]*+')*+)>([^<]*+)"""
    r"|<(?=[A-Za-z_])([^<]*+)",
    re.DOTALL,
)
_ATTRIBUTE = re.compile(r"""\s(\w++)\s*+=\s*+("[^"]*+"|'[^']*+')""")
_REFERENCE = re.compile(r"&(?:(lt|gt|amp|quot|apos)|#([0-9]{1,7})|#x([0-9a-fA-F]{1,6}));")
_STANDARD = {"lt": "<", "gt": ">", "amp": "&", "quot": '"', "apos": "'"}


class Tag(NamedTuple):
    """An opening tag with the text after it, or a closing one such as `/game`.

    A tag that is too damaged to read has no name, and `text` is what is left of it.
    """

    line: int
    name: str
    attributes: Mapping[str, str]
    text: str


def split(blocks: Iterable[str]) -> Iterator[Passage]:
    """One passage a hand, each with the settings of the session that it is in."""
    settings = ""
    for passage in cut(blocks, lambda block: (m.start() for m in _OPENING.finditer(block))):
        between = passage.text
        if is_game(passage.text):
            yield Passage(passage.line, passage.text, settings)
            between = passage.text.partition("</game>")[2]
        else:
            yield passage
            if _OPENING.match(passage.text):
                settings = ""
        if "<gametype>" in between:
            settings = between.partition("</general>")[0][-MAX_SETTINGS:]


def is_game(text: str) -> bool:
    return _GAME.match(text) is not None


def tags_in(text: str, line: int = 1) -> Iterator[Tag]:
    position = 0
    for tag in _TAG.finditer(text):
        start = tag.start()
        line += text.count("\n", position, start)
        position = start
        name, written, inner, damaged = tag.groups()
        if name:
            yield Tag(line, name, _attributes(written), _unescaped(inner).strip())
        elif damaged:
            yield Tag(line, "", {}, "<" + damaged.strip())


@lru_cache(maxsize=1 << 12)  # Many tags recur word for word.
def _attributes(written: str) -> Mapping[str, str]:
    return {key: _unescaped(value[1:-1]) for key, value in _ATTRIBUTE.findall(written)}


def _unescaped(text: str) -> str:
    """Only XML's own five entities and character references; any other stays as written."""
    return _REFERENCE.sub(_character, text) if "&" in text else text


def _character(reference: re.Match[str]) -> str:
    if reference[1]:
        return _STANDARD[reference[1]]
    code = int(reference[2]) if reference[2] else int(reference[3], 16)
    return chr(code) if 0 < code < 0xD800 or 0xE000 <= code <= sys.maxunicode else reference[0]
