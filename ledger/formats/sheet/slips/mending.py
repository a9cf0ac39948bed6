"""Small changes to a statement that cannot be read, any of which may be what was meant.

A mend is only ever suggested, and only if the statement that it makes can be read.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import TypeAlias

from ledger.formats.sheet.cards import SUITS
from ledger.formats.sheet.header import KEYS, key_named
from ledger.formats.sheet.holdings import FACES
from ledger.formats.sheet.lexing import HAN, is_chinese, key_of, simplified
from ledger.formats.sheet.players import VERBS
from ledger.formats.sheet.table import OPENINGS
from ledger.formats.sheet.vocabulary import resembling

# Takes a statement's text, and yields what was wrong with it and the text put right.
Mend: TypeAlias = Callable[[str], Iterator[tuple[str, str]]]

_MARK = r"[^\w\s?$£¥฿\u20a0-\u20bf♠-♧\"“”„「」]"
_NOT_IN_A_FIGURE = r"(?:(?<![0-9])|(?!.[0-9]))"
_BREAK = rf"\s*{_NOT_IN_A_FIGURE}{_MARK}\s*|\s+(?:and |then )?|(?<=[{HAN}])|(?=[{HAN}])"
_LONGEST_VALUE = 2  # Words, or Chinese characters.
_LINKS = ("up", "down", "to", "from", "on", "for")
_CHINESE_LINKS = ("加注到", "座位", "小盲", "大盲", "主池", "边池")


def _found(pattern: str, text: str) -> Iterator[tuple[str, str, str]]:
    """Each match, between the text before it and the text after it."""
    for match in re.finditer(pattern, simplified(text)):
        yield text[: match.start()], text[match.start() : match.end()], text[match.end() :]


def colon(text: str) -> Iterator[tuple[str, str]]:
    for before, _, after in reversed([*_found(_BREAK, text)]):  # The longest key first.
        key = key_named(key_of(before))
        # What the dealer did is no dealer's name, although it would be read as one.
        is_deed = key in ("dealer", "hand", "remark") and len(key_of(after)) > _LONGEST_VALUE
        if after and key and not is_deed and not re.search(r"\D:", simplified(after)):
            mark = "：" if any(map(is_chinese, before)) else ": "
            yield "a key needs a colon", f"{before.rstrip()}{mark}{after}"


def semicolon(text: str) -> Iterator[tuple[str, str]]:
    for before, _, after in _found(_BREAK, text):
        if before and after:
            mark = "；" if any(word in simplified(text) for word in _chinese_keywords()) else "; "
            yield "statements are parted by ';'", f"{before}{mark}{after}"


def stray_mark(text: str) -> Iterator[tuple[str, str]]:
    """Punctuation that means nothing here."""
    for before, mark, after in _found(rf"{_NOT_IN_A_FIGURE}{_MARK}", text):
        mended = f"{before.rstrip()} {after.lstrip()}".strip()
        yield f"'{mark.strip()}' does not belong here", mended


def missing_space(text: str) -> Iterator[tuple[str, str]]:
    for before, _, after in _found(r"(?<=[A-Za-z]{2})(?=[A-Za-z0-9])", text):
        yield "a space is missing", f"{before} {after}"


def extra_space(text: str) -> Iterator[tuple[str, str]]:
    for before, _, after in _found(r"(?<=[A-Za-z]) +(?=[A-Za-z])|(?<=\d) +(?=\d\b|[cdhs]\b)", text):
        yield "there is a space too many", before + after


def link(text: str) -> Iterator[tuple[str, str]]:
    """The little words that stand between a verb and its cards or amount."""
    for before, typed, after in _found(r"\b[A-Za-z]{2,5}\b", text):
        if guess := resembling(typed.lower(), _LINKS, 0.5):
            yield f"'{typed}' is not understood here", before + guess + after


def wrong_character(text: str) -> Iterator[tuple[str, str]]:
    """Typing by sound gives a character that sounds the same."""
    return _in_a_keyword(text, f"[{HAN}]")


def missing_character(text: str) -> Iterator[tuple[str, str]]:
    return _in_a_keyword(text, "")


def extra_character(text: str) -> Iterator[tuple[str, str]]:
    for before, typed, after in _found(f"[{HAN}]", text):
        yield f"'{typed}' does not belong here", before + after


@cache
def _chinese_keywords() -> tuple[str, ...]:
    keys = [key for known in (VERBS, OPENINGS, KEYS, FACES, SUITS) for key in known.usual]
    chinese = ["".join(key) for key in keys if len(key) > 1 and is_chinese(key[0])]
    # Any text at all may follow these, so that a mend which reads would prove nothing.
    sure = [keyword for keyword in chinese if not re.search("谁|荷官.|.荷官", keyword)]
    return tuple(dict.fromkeys([*sure, *_CHINESE_LINKS]))


def _in_a_keyword(text: str, slip: str) -> Iterator[tuple[str, str]]:
    """Chinese keywords that have the pattern `slip` in place of one of their characters."""
    if text.isascii():
        return
    keywords, plain = _chinese_keywords(), simplified(text)
    for keyword in keywords:
        for at in range(len(keyword)):
            head, tail = keyword[:at], keyword[at + 1 :]
            if head not in plain or tail not in plain:
                continue  # A pattern with every Chinese character in it is slow to compile.
            for before, typed, after in _found(head + slip + tail, text):
                if typed not in keywords:
                    yield f"'{typed}' is not understood", before + keyword + after


# The likeliest come first. Free text reads however it is spelt, so a key's value takes only some.
OF_VALUES: tuple[Mend, ...] = (semicolon, stray_mark)
OF_KEYWORDS = (colon, *OF_VALUES, link, wrong_character, missing_character)
OF_ANY_WORD = (missing_space, extra_space, extra_character)  # These may change a name too.
