"""Tells a sheet from other text, and cuts a file of sheets into hands."""

import re
from collections.abc import Iterable, Iterator

from ledger.errors import BadRecord
from ledger.formats.format import MAX_HAND, Passage
from ledger.formats.sheet.between import is_next_hand, seems_between_hands
from ledger.formats.sheet.header import key_in
from ledger.formats.sheet.lexing import BULLET, simplified, without_bullet
from ledger.formats.sheet.titles import TITLE
from ledger.formats.sheet.words import Words, statements_in
from ledger.hand import with_hard_breaks

# Sites write `Seat 1:` and `Game:` too, and so do people. What marks a sheet is a seat with no
# bracketed stack beside another of its statements, or its keys in lower case.
_START = rf"(?:\A(?:\s*+#.*+)*+\s*+|^|[;；])[ \t]*+(?:{BULLET}[ \t]*+)?+"
_COLON = r"[ \t]*+[:：]"
_GAP = rf"(?:[\s;；]{{1,200}}+|#.{{0,300}}+|{BULLET}){{1,40}}+"
_VALUE = r"[^\n;；#]{0,200}+"
_STAKES = (
    r"betting|blinds|stakes|limits?|bets|players|stacks|ante|bring-in|button-blind|min-bet"
    r"|游戏|遊戲|玩法|底注|盲注|玩家"
)
_KEY = rf"(?:hand|game|rules|button|maximum|chip|kill|currency|table|dealer|time|{_STAKES}){_COLON}"
_SEAT = rf"(?:seat|座位)[ \t]*+\d{{1,3}}{_COLON}"
_BARE_SEAT = rf"{_SEAT}[^\n;；#()\[\]]{{1,200}}+(?![^\n;；#])"
_PLAY = r"(?:deal |everyone antes|\w{1,40} (?:posts|antes|folds|checks|calls|bets|wagers)\b)"
_CARD = r"(?:(?:10|[2-9TJQKA])[cdhs♣♦♥♠]|[桃花块片心黑红梅方♣♦♥♠](?:10|[2-9TJQKA]))"
_TWO_CARDS = rf"{_CARD}[ ,，、黑红梅草方]{{0,3}}{_CARD}"

SIGNATURE = (
    rf"{_START}(?:{_BARE_SEAT}"
    rf"|(?i:{_KEY}{_VALUE}{_GAP}{_BARE_SEAT})"
    rf"|(?i:{_BARE_SEAT}{_GAP}(?:{_KEY}|deal |everyone antes))"
    rf"|(?:hand|game){_COLON}{_VALUE}{_GAP}(?:(?:game|{_STAKES}){_COLON}|{_SEAT}|{_PLAY})"
    rf"|(?i:(?:game|游戏|遊戲|玩法){_COLON}{_VALUE}{_GAP}(?:{_STAKES})(?:{_COLON}| [$0-9])))"
    rf"|\A\s*+game{_COLON}{_VALUE}\s*+\Z"
    rf"|\A\s*+(?i:game|游戏|遊戲|玩法){_COLON}(?=[\s\S]{{0,1000}}?{_TWO_CARDS})"
    rf"|\A(?:\s*+(?:#|(?i:{_KEY})).*+){{0,9}}?\s*+"
    rf"(?i:(?:(?:game|游戏|遊戲|玩法)[ :：=-]{{1,3}})?{TITLE})(?:（.{{1,8}}）)?[ \t]*+[\r\n;；]"
    r"(?![\s\S]{0,600}in chips\))"
)

_MAY_BEGIN = re.compile("hand|next|牌局|下一")
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]++")


def starts_hand(line: str) -> bool:
    """Whether a line begins with `hand:`."""
    return any(key_in(words) == "hand" for words in _statements(line)[:1])


def _statements(line: str) -> list[Words]:
    try:
        return statements_in(line.rstrip("\r\n"))
    except BadRecord:
        return []  # The reader reports it.


class _Cutter:
    """Holds the lines of a hand until the next `hand:`, which takes the comments above it.

    Hands that follow by `next hand` stay with their first, unless it is such a run that is cut.
    """

    def __init__(self, in_run: bool) -> None:
        self.in_run = in_run
        self.line = 1
        self.done: list[Passage] = []
        self.held: list[str] = []
        self.size = 0
        self.lead: int | None = None  # Where the comments that lead to the next statement begin.
        self.spoken = False  # A statement is held.
        self.settled = False  # The held hand has an id or some play, so `hand:` is not its own.

    def feed(self, line: str) -> None:
        text = simplified(without_bullet(line)).strip()
        if text.startswith("#"):
            self.lead = len(self.held) if self.lead is None else self.lead
        elif not text:
            if self.lead and self.held[self.lead - 1].strip():
                self.lead = None  # Those comments were the last words on the hand above.
        else:
            if not self.spoken:
                self.cut(len(self.held) if self.lead is None else self.lead)
            if not self.settled or _MAY_BEGIN.search(text.lower()):
                line = self._cut_within(line)
            self.spoken, self.lead = True, None
        self.held.append(line)
        self.size += len(line)
        if self.size > 2 * MAX_HAND:  # For the reader to refuse, so that memory stays bounded.
            self.cut(len(self.held))

    def _cut_within(self, line: str) -> str:
        """Cut before each `hand:` in a line, and return what is left of the line."""
        rest = 0
        for place, words in enumerate(_statements(line)):
            key, is_next = key_in(words), is_next_hand(words)
            if is_next if self.in_run else key == "hand" and self.settled:
                if place:
                    start = words.words[0].start
                    self.done.append(Passage(self.line, "".join(self.held) + line[rest:start]))
                    self.line += len(self.held)
                    self.held, self.size, self.lead, rest = [], 0, None, start
                else:
                    self.cut(len(self.held) if self.lead is None else self.lead)
            if is_next:
                self.settled = False
            elif not self.settled:
                self.settled = key == "hand" or (key is None and not seems_between_hands(words))
        return line[rest:]

    def cut(self, count: int) -> None:
        if text := "".join(self.held[:count]):
            self.done.append(Passage(self.line, text))
        self.line += count
        self.held, self.size, self.lead = self.held[count:], self.size - len(text), None


def split(blocks: Iterable[str]) -> Iterator[Passage]:
    return _cut(blocks, _Cutter(False))


def hands_of_run(text: str) -> Iterator[Passage]:
    """Cut a passage before each `next hand`."""
    return _cut([text], _Cutter(True))


def _cut(blocks: Iterable[str], cutter: _Cutter) -> Iterator[Passage]:
    for block in blocks:
        for line in _LINE.finditer(with_hard_breaks(block)):
            cutter.feed(block[line.start() : line.end()])
            if cutter.done:
                yield from cutter.done
                cutter.done.clear()
    cutter.cut(len(cutter.held))
    yield from cutter.done
