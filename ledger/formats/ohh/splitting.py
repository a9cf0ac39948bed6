"""Finds each hand's wrapper in a file of Open Hand History."""

import re
from collections.abc import Iterable, Iterator

from ledger.formats.format import Passage, cut

SIGNATURE = r'"ohh"\s{0,200}:\s{0,200}\{'
KEY = re.compile(r'"ohh"\s*+:\s*+')


def split(blocks: Iterable[str]) -> Iterator[Passage]:
    """Cut at each hand's wrapper. No brackets are matched, so a broken hand spoils no other."""
    return cut(_with_whole_wrappers(blocks), _wrappers)


def _with_whole_wrappers(blocks: Iterable[str]) -> Iterator[str]:
    """A block may end between a wrapper's brace and its key."""
    brace = ""
    for block in blocks:
        text = brace + block
        end = len(text.rstrip())
        end = end - 1 if text[end - 1 : end] == "{" and len(text) - end < 200 else len(text)
        brace = text[end:]
        yield text[:end]
    yield brace


def _wrappers(block: str) -> Iterator[int]:
    floor = 0
    for key in KEY.finditer(block):
        brace = block.rfind("{", floor, key.start())
        opens = brace >= 0 and block.find("}", brace, key.start()) < 0
        yield brace if opens else key.start()
        floor = key.end() + 1
