"""Cuts a line into words."""

import re
from functools import lru_cache
from typing import Final, TypeAlias
from unicodedata import normalize

from ledger.errors import BadRecord
from ledger.formats.format import MAX_LINE

Key: TypeAlias = tuple[str, ...]  # Words, without regard to case, width or typography.

HAN: Final = r"\u3400-\u9fff"  # Chinese is written without spaces, so each character is a word.

# A bullet or a number that opens an item in a list.
BULLET: Final = (
    r"(?:[•◦‣⁃∙·●○▪▫■□►▶➢➤✓✔\uf0a7\uf0b7①-⑳]|[-*+–—][ \t]|o\t"
    rf"|[(（]?(?:\d{{1,3}}|[a-z])[)）]|\d{{1,3}}(?:、|[.．](?=[ \t{HAN}])| [-–] ))"
)

# One character for another, so that a word keeps its place in the line.
_NARROW: Final = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "。、￥‐‑–—\ufeff\u200b" + chr(0xDCA0), ";,¥----   "
)
_SIMPLIFIED: Final = str.maketrans(
    "發棄過遊戲規則贏讓蓋開換攤買號貨幣時間轉燒邊頂鈕莊備註無紅塊給說聲搶輪滿個兩萬籌碼雙與補對順條獲勝歸廢圈",
    "发弃过游戏规则赢让盖开换摊买号货币时间转烧边顶钮庄备注无红块给说声抢轮满个两万筹码双与补对顺条获胜归废圈",
)
_APOSTROPHES: Final = str.maketrans("’‘ʼ´′`", "''''''")
_BULLETS: Final = re.compile(rf"(?:[\s\ufeff]*+{BULLET})++")
_WORD: Final = re.compile(
    rf"""\s*+(?:
     (?P<quoted>"(?:[^"\\]|\\.)*+"|[“„][^“”"]*+[”“"]|「[^「」]*+」|'[^']*+'(?!\w)|‘[^‘’]*+’)
    |(?P<unclosed>["“„「].*)
    |(?<=[a-zA-Z])[-_](?=[a-zA-Z])
    |(?P<plain>[;\#:,/{HAN}]
      |(?:[^-_\s;\#:,/"“「{HAN}]++|(?<![a-zA-Z])[-_]|[-_](?![a-zA-Z])|(?<=[0-9]),(?=[0-9]))++)
    |\Z)""",
    re.VERBOSE,
)
_QUOTE: Final = re.compile("[\"“„「'‘]")
_ESCAPE: Final = re.compile(r'\\(["\\n]|u[0-9a-f]{4}|U(?:000[0-9a-f]|0010)[0-9a-f]{4})')


class Word:
    """Where a word stands in its line."""

    def __init__(self, start: int, end: int) -> None:
        self.start = start
        self.end = end


def narrow(text: str) -> str:
    """Text with ordinary letters, digits and punctuation in place of full-width ones."""
    return text if text.isascii() else text.translate(_NARROW)


def simplified(text: str) -> str:
    """Narrow text, with the keywords' traditional Chinese characters in their simple forms."""
    return text if text.isascii() else narrow(text).translate(_SIMPLIFIED)


def is_chinese(word: str) -> bool:
    return bool(re.match(f"[{HAN}]", word))


def without_bullet(line: str) -> str:
    """A line with spaces in place of any bullet, so that its words keep their places."""
    bullet = _BULLETS.match(line)
    return " " * bullet.end() + line[bullet.end() :] if bullet else line


def _folded(word: str) -> str:
    """Keyboards and word processors differ in how they type an apostrophe or an accent."""
    plain = word.isascii() and "`" not in word
    return (word if plain else normalize("NFC", word).translate(_APOSTROPHES)).casefold()


def quote(text: str) -> str:
    """Any text at all as one word."""
    return f'"{"".join(map(_escape, text))}"'


def unquote(word: str) -> str:
    return _ESCAPE.sub(_unescape, word[1:-1])


def _escape(char: str) -> str:
    if narrow(char) in '"\\':
        return f"\\{char}" if char.isascii() else f"\\u{ord(char):04x}"
    if char.isprintable():
        return char
    return f"\\u{ord(char):04x}" if ord(char) <= 0xFFFF else f"\\U{ord(char):08x}"


def _unescape(escape: re.Match[str]) -> str:
    code = escape[1]
    return chr(int(code[1:], 16)) if len(code) > 1 else code.replace("n", "\n")


@lru_cache(maxsize=1 << 11)
def key_of(text: str) -> Key:
    return tuple(_folded(m[m.lastgroup]) for m in _WORD.finditer(simplified(text)) if m.lastgroup)


@lru_cache(maxsize=1 << 9)
def keys_in(line: str) -> Key:
    """A key for each word before any comment. That of quoted text is empty: it is no keyword."""
    if len(line) > MAX_LINE:
        raise BadRecord(f"the line is longer than {MAX_LINE:,} characters; break it up")
    keys: list[str] = []
    if not _QUOTE.search(narrow(line)):
        # Only quoted text holds spaces, and what lies between spaces recurs, so it is remembered.
        for part in line.split():
            keys += key_of(part)
        return tuple(keys[: keys.index("#")] if "#" in keys else keys)
    for match in _WORD.finditer(simplified(line)):
        if match["plain"] == "#":
            break
        if match["unclosed"]:
            typed = line[match.start("unclosed") :][:20]
            raise BadRecord(f"the quote at {typed} is never closed; close it")
        if match.lastgroup:
            keys.append(_folded(match["plain"] or ""))
    return tuple(keys)


@lru_cache(maxsize=1 << 8)
def words_in(line: str) -> list[Word]:
    """The word for each of a line's keys. Few statements need to know."""
    found = _WORD.finditer(simplified(line))
    return [Word(m.start(kind), m.end()) for m in found if (kind := m.lastgroup)]
