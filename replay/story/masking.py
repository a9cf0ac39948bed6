"""Masks unshown cards in text.

No search could find every way of writing a card, so source text is read the other way round: a
line is kept only as far as each word in it is known to be harmless, and ends in `…` from there.
"""

import re
from collections import defaultdict
from collections.abc import Collection
from functools import cache
from typing import Final

from attrs import evolve

from ledger.cards import UNKNOWN, Card, parse_cards
from ledger.events import (
    Cancelled,
    Commented,
    DealerErred,
    Dealt,
    Decision,
    Event,
    LineUnread,
    Spot,
)
from ledger.hand import Hand, Source, legible
from replay.story.secrets import Secrets
from replay.story.vocabulary import CHINESE_SUITS, HARMLESS, HARMLESS_CHINESE

CUT: Final = "…"

_RANK = r"(?:10|[2-9tjqka])"
_GLYPH = r"[♣♦♥♠♧♢♡♤][\ufe0e\ufe0f]?"
_RANK_FIRST = rf"{_RANK}(?:[cdhs]|\ ?{_GLYPH})|joker|jk|\?\?"
_SUIT_FIRST = rf"(?:[cdhs]|{_GLYPH})(?:10|[2-9jqka])"
_CHINESE = rf"(?:{'|'.join(CHINESE_SUITS)})\ ?{_RANK}"
_CARD = f"{_CHINESE}|{_RANK_FIRST}|{_SUIT_FIRST}"
_RUN = rf"(?<![a-z0-9])(?:(?:{_RANK_FIRST})+|(?:{_SUIT_FIRST})+)(?![a-z0-9])"
_CARDS = f"{_CHINESE}|{_RUN}"
_CHARGES = "adjustment bonus charge insurance payout premium tip tips toke 小费 保险 台费"
_COMMENT_MARKS = {"sheet": "#＃", "phh": "#"}
_PHRASES = ('"kind"',)  # A key in JSON, and unquoted the end of a hand's name.
_HEADER_TEXT = ("hand", "game", "currency", "rules", "table", "dealer", "zone", "tournament")


def _card(written: str) -> Card:
    written = written.replace(" ", "").replace("\ufe0f", "").replace("\ufe0e", "")
    if written[:2] in CHINESE_SUITS:
        written = written[2:] + CHINESE_SUITS[written[:2]]
    elif written[0].lower() in "cdhs♣♦♥♠♧♢♡♤":
        written = written[1:] + written[0]
    return parse_cards(written)[0]


def _cards_in(run: str) -> list[Card]:
    return [_card(written) for written in re.findall(_CARD, run, re.I | re.A)]


def _mask_cards(run: str, allowed: Collection[Card]) -> str:
    return re.sub(
        _CARD, lambda c: c[0] if _card(c[0]) in allowed else UNKNOWN, run, flags=re.I | re.A
    )


def is_harmless(words: str) -> bool:
    """Whether a label, such as `tip` or `time charge`, is made only of words that tell no card."""
    known = {*HARMLESS, *HARMLESS_CHINESE, *_CHARGES.split()}
    return known.issuperset(words.lower().replace("-", " ").split())


def mask_source(hand: Hand, secrets: Secrets) -> Source:
    """The hand's source, line for line, with nothing left that tells of an unshown card."""
    source, masker = hand.source, _Masker(hand, secrets)
    lines = [masker.mask(text, number) for number, text in enumerate(source.lines(), source.line)]
    preamble = [masker.mask(text, None) for text in legible(source.preamble).split("\n")]
    return evolve(source, text="\n".join(lines), preamble="\n".join(preamble), encoding="utf-8")


@cache
def _tokens() -> tuple[re.Pattern[str], re.Pattern[str]]:
    chinese = "|".join(sorted(HARMLESS_CHINESE, key=len, reverse=True))
    others = rf"""
         (?P<ranks>{_RANK}(?:(?:[,\ ]{_RANK}){{3}}|-{_RANK})(?![a-z0-9]))
        |(?P<word>[a-z0-9]*[a-z][a-z0-9]*(?:'[a-z]+)?)
        |(?P<number>[0-9]+)
        |(?P<chinese>{chinese})
        |(?P<mark>[\t\ -/:-@\[-`{{-~£¥\u20a0-\u20bf：；，。、（）“”「」–—])
        |(?P<other>.)"""
    return re.compile(_CARDS, re.I | re.A), re.compile(others, re.I | re.A | re.X | re.S)


class _Masker:
    def __init__(self, hand: Hand, secrets: Secrets) -> None:
        self.secrets = secrets
        self.comment_marks = _COMMENT_MARKS.get(hand.source.format or "", "")
        self.players = tuple(name for name in hand.names.values() if name)
        stated = [getattr(hand.header, field) for field in _HEADER_TEXT]
        names = {*self.players, *hand.header.options, *Spot, *_PHRASES, *filter(None, stated)}
        spelt = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
        self.names = re.compile(f"(?:{spelt})(?![A-Za-z0-9])|(?:{spelt})(?<![A-Za-z0-9])", re.I)
        self.events: defaultdict[int | None, dict[int, Event]] = defaultdict(dict)
        for position, event in enumerate(hand.events):
            self.events[hand.line_of(position) or 0][position] = event

    def mask(self, line: str, number: int | None) -> str:
        events = self.events[number]
        if any(map(_is_free_text, events.values())):
            return CUT
        allowed: Collection[Card] = self.secrets.printable
        written = {card for run in _tokens()[0].findall(line) for card in _cards_in(run)}
        if not written <= {*allowed, UNKNOWN}:
            # Even the board's cards, listed beside hidden ones as a best five, give a hand away.
            dealt = {card for at in events for card in self.secrets.turned_up.get(at, ())}
            for event in events.values():
                if type(event) is Dealt:
                    dealt.update(self.secrets.veil(event.seat, event.down))
            allowed = dealt.intersection(allowed)
        speaker = next((name for name in self.players if line.lstrip().startswith(f"{name}:")), "")
        if speaker and not events:
            return f"{self._harmless_part(speaker, allowed)}: {CUT}"  # It may be chat.
        return self._harmless_part(line, allowed)

    def _harmless_part(self, line: str, allowed: Collection[Card]) -> str:
        cards, others = _tokens()
        kept: list[str] = []
        place = sure = 0  # A cut goes back to the last word, for `8 high` begins with a number.
        while place < len(line):
            if token := cards.match(line, place):
                kept.append(_mask_cards(token[0], allowed))
            elif token := self.names.match(line, place):
                kept.append(token[0])
            else:
                token = others.match(line, place)
                assert token
                if not self._is_harmless(token):
                    return f"{''.join(kept[:sure])} {CUT}".lstrip()
                kept.append(token[0])
            place = token.end()
            if token.lastgroup not in ("number", "mark") or token[0] in ")]|;":
                sure = sure if token[0] == "a" else len(kept)
        return "".join(kept)

    def _is_harmless(self, token: re.Match[str]) -> bool:
        kind, text = token.lastgroup, token[0]
        if kind == "word":
            figure = re.fullmatch(r"[0-9](?:st|nd|rd|th)|p[0-9]+|[0-9]{2}T[0-9]{2}|[0-9]+Z", text)
            return bool(figure) or (text.lower() in HARMLESS and text != "A")
        if kind == "mark":
            return text not in self.comment_marks
        return kind in ("chinese", "number")


def _is_free_text(event: Event) -> bool:
    if isinstance(event, DealerErred):
        return bool(event.remark)
    return isinstance(event, Commented | LineUnread | Cancelled | Decision)
