"""Remarks in brackets, and the words around an action that say how it was made."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import Final

from ledger.formats.sheet.lexing import key_of, narrow
from ledger.formats.sheet.vocabulary import Vocabulary
from ledger.formats.sheet.words import Words, statements_in


class Manner(Enum):
    OUT_OF_TURN = auto()
    SILENTLY = auto()
    EACH = auto()
    PLAINLY = auto()  # It adds nothing.


_OUT_OF_TURN: Final = "out of turn|oot|抢先|抢话|越位|未轮到就|没轮到就|不按顺序|提前"
_SILENTLY: Final = (
    "silently|in silence|without a word|without speaking|without saying anything|saying nothing"
    "|with no declaration|without declaring|no declaration|silent|默默|默默地|无声|无声地"
    "|一言不发|没说话|不说话|未声明"
)
LATER: Final = "later|finally|meanwhile|afterwards|eventually|后来|随后|之后|最后|接着"
BEFORE_A_VERB: Final = Vocabulary(
    {
        f"{_OUT_OF_TURN}|acts out of turn and": Manner.OUT_OF_TURN,
        _SILENTLY: Manner.SILENTLY,
        "each|各|各自": Manner.EACH,
        "then|also|just|now|only|both|all|quickly|again|still|immediately|instantly|snap"
        "|verbally|thinks and|tanks and|也|都|又|再|先|就|直接|选择|然后|继续|只"
        f"|{LATER}": Manner.PLAINLY,
    }
)
_AFTER_A_VERB: Final = Vocabulary(
    {
        _OUT_OF_TURN: Manner.OUT_OF_TURN,
        _SILENTLY: Manner.SILENTLY,
        "each|apiece": Manner.EACH,
        "too|as well|again|back|behind|it|instead|in turn|total|in total|straight|uncalled"
        "|in the pot|into the pot|face up|preflop|pre-flop|uncontested|了|啦|!": Manner.PLAINLY,
    }
)
_RANKS: Final = "(?:ace|king|queen|jack|ten|nine|eight|seven|sixe|five|four|three|two|deuce)s"
# What a hand is called decides nothing, since cards speak.
_NAME_OF_A_HAND: Final = re.compile(
    r"(?:, |- |for |with |, for |, with )?(?:an? |the )?(?:(?:\w+|\w+ high|nut|top) )?"
    r"(?:pairs?|trips|set|of a kind|straight|flush|full house|quads|wheel|boat|high card"
    r"|(?:ace|king|queen|jack) high)(?: (?:of|,|over|and|to the|full of)(?: [a-z]+)+)?"
    rf"|(?:,|-|for|, for) (?:(?:two|three|four) )?{_RANKS}(?: (?:{_RANKS}|full|up|and|over|of))*"
    r"|(?:, )?(?:一 对|两 对|三 条|顺 子|同 花 顺|同 花|葫 芦|四 条|铁 支|高 牌|散 牌)"
)
_TOO_SOON: Final = re.compile(
    r"before .+ (?:acts?|acted|has acted|have acted|can act|could act)|ahead of \D+"
    r"|before (?:his|her|their) turn|(?:when|while|but) (?:it is|it's|it was) \S+ turn"
    r"|(?:when|while|but|with) (?:the )?action (?:is |was )?(?:still )?on \S+"
)
_BRACKETS: Final = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|【[^【】]*】")
# These bear on the hand, so they are read as if they had no brackets.
_TELLING: Final = re.compile(
    rf"(?i)all[- ]?in|全下|梭哈|button|btn|dealer|庄|庄家|庄位|sb|bb|small blind|big blind|小盲"
    rf"|大盲"
    rf"|up|down|{_OUT_OF_TURN}|{_SILENTLY}"
    r"|(?:and )?(?:is )?all[- ]?in(?: for \S+)?|(?:main|side)(?: pot)?"
)
_STAKES: Final = re.compile(r"(?i)\bantes?\b|straddle|\bbba\b|\bcap\b|\bkill\b|前注|底注")
# What a longer remark says of how an action was made.
_SIGNS: Final = (
    (
        "as single chips",
        re.compile(r"(?i)^(?:an? )?(?:one|single|1|oversized?) chip|^一[个枚]筹码"),
    ),
    (
        "silently",
        re.compile(
            rf"(?i){_SILENTLY}|(?:says|said) nothing|no verbal|nothing said|no announce|not a word"
        ),
    ),
    (", missed burn", re.compile(r"(?i)^(?:no|missed|without a) burn")),
    ("out of turn", re.compile(r"(?i)(?<!not )out of turn|not (?:his|her|their) turn|没轮到|抢先")),
)
_RAKE: Final = re.compile(r"(?i)(\S*[0-9]) (?:in |for )?rake|(?:rake(?: of)?|抽水) ?(\S*[0-9])")
_FIGURE: Final = re.compile(r"(?i)(?:to |for |到)?\W?[0-9][0-9.,]*k?")
_CARDS: Final = re.compile(r"(?i)(?:(?:(?:10|[2-9tjqka])[cdhs♣♦♥♠]|\?\?|xx)[ ,]*)+")


def without_last_manner(words: Words) -> tuple[Words, Manner] | None:
    """The statement without the words at its end that only say how, if it has any."""
    size = len(words.keys)
    for start in range(max(words.at + 1, size - 10), size):
        tail = words.keys[start + (words.keys[start] == ",") :]
        if tail in _AFTER_A_VERB.meanings:
            return words.without_last(size - start), _AFTER_A_VERB.meanings[tail]
        if _TOO_SOON.fullmatch(" ".join(tail)):
            return words.without_last(size - start), Manner.OUT_OF_TURN
        if _NAME_OF_A_HAND.fullmatch(" ".join(words.keys[start:])) and not _is_a_card(words, start):
            return words.without_last(size - start), Manner.PLAINLY
    return None


def _is_a_card(words: Words, at: int) -> bool:
    return any(map(str.isdigit, words.keys[at])) or bool(_CARDS.fullmatch(words.keys[at]))


def without_brackets(words: Words, is_header: bool = False) -> Iterator[list[Words]]:
    """The ways to read a statement that has brackets, the likelier first.

    What they hold is a remark, unless it is part of the action or the statement needs it.
    """
    text = words.written()
    found = [*_BRACKETS.finditer(narrow(text))]
    if not found:
        return
    bare = _BRACKETS.sub(" ", narrow(text))
    has_figure = any(_FIGURE.fullmatch(key) for key in key_of(bare.rpartition(":")[2])[1:])

    def is_telling(inner: str, after: str) -> bool:
        is_amount = _FIGURE.fullmatch(inner) and not after.lstrip().startswith(":")
        needed = (is_amount or _CARDS.fullmatch(inner)) and not has_figure
        return bool(needed or _TELLING.fullmatch(inner) or _TOO_SOON.fullmatch(inner.lower()))

    if words.keys[:2] == ("side", "pot"):  # The brackets may say who is in it.
        yield statements_in(_BRACKETS.sub(lambda each: f" {each[0][1:-1]} ", narrow(text)))
    if is_header and any(_STAKES.search(each[0]) for each in found):
        yield statements_in(_BRACKETS.sub(lambda each: f" {each[0][1:-1]} ", narrow(text)))
        yield statements_in(_BRACKETS.sub(lambda each: f", {each[0][1:-1]} ", narrow(text)))
        if any(map(str.isdigit, "".join([each[0] for each in found]))):
            return  # To pass over a figure would leave chips out.
    for opens_all in (False, True):
        for keeps_telling in (True, False) if not opens_all else (True,):
            kept = list(text)
            for each in found:
                start, end = each.span()
                inner = each[0][1:-1].strip()
                is_kept = opens_all or (keeps_telling and is_telling(inner, narrow(text[end:])))
                if not keeps_telling and re.fullmatch(rf"(?i)all[- ]?in|{_OUT_OF_TURN}", inner):
                    return
                how = "".join([f" {said}" for said, sign in _SIGNS if sign.search(inner)])
                if rake := _RAKE.search(inner):
                    how += f", rake {rake[1] or rake[2]}"
                kept[start:end] = [""] * (end - start)
                kept[start] = f" {text[start + 1 : end - 1]} " if is_kept else f"{how} "
            yield statements_in("".join(kept))
