"""A hand as far as its sheet has been read, and the names, amounts and cards in a statement."""

import re
from collections import Counter
from difflib import get_close_matches
from typing import Any

from ledger.cards import RANKS, Cards, parse_cards
from ledger.errors import BadRecord
from ledger.events import (
    HOUSE,
    Dealt,
    Discarded,
    Event,
    HandStarted,
    Posted,
    Seat,
    Seated,
    TakenBack,
    Wagered,
)
from ledger.formats.sheet.words import Key, Words, is_number, key_of, narrow
from ledger.money import Chips, currency_in, parse_chips

_SIGN = r"[$£¥฿\u20a0-\u20bf]"
AMOUNT = re.compile(rf"(?:[a-z]{{0,2}}{_SIGN})?(?P<figure>\.?[0-9][0-9.,'’]*+){_SIGN}?")
_THOUSANDS = re.compile(rf"[0-9]{{3}}(?:[.,][0-9]+)?{_SIGN}?")
_DOUBTFUL = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")
_LOOKALIKES = str.maketrans("oil", "011")
_SUIT_WORDS = {
    "黑桃": "s",
    "红桃": "h",
    "红心": "h",
    "草花": "c",
    "梅花": "c",
    "方片": "d",
    "方块": "d",
}
_SUIT_FIRST = re.compile(rf"({'|'.join(_SUIT_WORDS)}) ?(10|[2-9TJQKAtjqka])")


class NotSeated(BadRecord):
    """A statement names somebody who has no seat."""

    def __init__(self, cause: str, word: str) -> None:
        super().__init__(cause)
        self.word = word


class Draft:
    def __init__(self, scale: int = 0) -> None:
        self.scale = scale
        self.header: dict[str, Any] = {}  # The fields of `HandStarted`.
        self.events: list[Event] = []  # Those that follow it.
        self.players: dict[Seat, Seated] = {}
        self.name_keys: dict[Seat, Key] = {}
        self.posted: Counter[Seat] = Counter()
        self.drawing: set[Seat] = set()  # Who has discarded, and waits for cards.
        self.banked = False

    def add(self, event: Event) -> None:
        match event:
            case Seated():
                self.players[event.seat] = event
                self.name_keys[event.seat] = key_of(event.name)
            case Posted():
                self.posted[event.seat] += event.amount
            case Discarded():
                self.drawing.add(event.seat)
            case Dealt():
                self.drawing.discard(event.seat)
            case Wagered():
                self.banked = True
            case TakenBack(position) if 0 < position <= len(self.events):
                self._forget(self.events[position - 1])
        self.events.append(event)

    def _forget(self, slip: Event) -> None:
        match slip:
            case Posted():
                self.posted[slip.seat] -= slip.amount
            case Discarded():
                self.drawing.discard(slip.seat)
            case Seated():
                self.players.pop(slip.seat, None)
                self.name_keys.pop(slip.seat, None)

    def omissions(self) -> dict[str, str]:
        """The keys that a hand needs and this one lacks, each with what to do about it."""
        lacking = {}
        if "game" not in self.header:
            lacking["game"] = (
                "the hand does not say which game it is; add one, as in 'game: holdem'"
            )
        if not self.players:
            lacking["seat"] = "the hand seats no players; add each, as in 'seat 1: Ana 200'"
        return lacking

    def started(self) -> HandStarted:
        return HandStarted(scale=self.scale, **self.header)

    # Names

    def named(self, words: Words) -> list[tuple[Seat, int]]:
        """Whom the next words may name, each with where the name ends. The longest comes first."""
        at = words.at
        if words.ahead(2) == ("the", "house"):
            return [(HOUSE, at + 2)]
        if words.peek() == "seat" and is_number(seat_number := words.peek(1)):
            return [(int(seat_number), at + 2)] if int(seat_number) in self.players else []
        if words.left and not words.peek():
            text = words.words[at].text
            key = key_of(text)
            alike = [seat for seat, name in self.name_keys.items() if name == key]
            return [(self._tell_apart(alike, text), at + 1)] if alike else []
        ends: dict[int, list[Seat]] = {}
        for seat, key in self.name_keys.items():
            if key and words.ahead(len(key)) == key:
                ends.setdefault(at + len(key), []).append(seat)
        found = [
            (self._tell_apart(ends[end], words.written(at, end)), end)
            for end in sorted(ends, reverse=True)
        ]
        # Where nobody bets against the house, "dealer" more likely means the button.
        if words.peek() == "house" or (self.banked and words.peek() == "dealer"):
            found.append((HOUSE, at + 1))
        elif self.banked and words.ahead(2) == ("庄", "家"):
            found.append((HOUSE, at + 2))
        return found

    def _tell_apart(self, seats: list[Seat], text: str) -> Seat:
        exact = [seat for seat in seats if self.players[seat].name == text] or seats
        if len(exact) > 1:
            raise BadRecord(f"'{text}' fits several players; did you mean 'seat {exact[0]}'?")
        return exact[0]

    def player(self, words: Words) -> Seat:
        found = self.named(words)
        if not found:
            raise self.stranger(words)
        seat, words.at = found[0]
        return seat

    def nearest_name(self, words: Words) -> str | None:
        names = {" ".join(key): self.players[seat].name for seat, key in self.name_keys.items()}
        typed = words.ahead() if words.peek() else key_of(words.written(words.at)[1:40])
        for size in (1, 2, 3):
            if guesses := get_close_matches(" ".join(typed[:size])[:40], names, 1):
                return names[guesses[0]]
        return None

    def stranger(self, words: Words) -> NotSeated:
        if guess := self.nearest_name(words):
            advice = f"did you mean '{guess}'?"
        elif self.players:
            advice = f"the players are {', '.join(p.name[:40] for p in self.players.values())}"
        else:
            advice = "seat the players first, as in 'seat 1: Ana 200'"
        word = words.words[words.at].text if words.left else ""
        return NotSeated(str(words.mistake("a seated player", advice)), word)

    # Amounts

    def amount(self, words: Words) -> Chips:
        if re.fullmatch(_SIGN, words.peek()):
            words.at += 1
        amount = AMOUNT.fullmatch(words.peek())
        if amount is None or not amount["figure"][-1].isdigit():
            raise words.mistake("an amount", _amount_advice(words.peek()))
        figure = amount["figure"]
        words.at += 1
        while _THOUSANDS.fullmatch(words.peek()):
            figure += f" {words.peek()}"
            words.at += 1
        if not words.skip("chips|chip|元|块") and _is_currency(words.peek()):
            words.at += 1
        if 0 < self.scale < 3 and _DOUBTFUL.fullmatch(figure):
            raise BadRecord(
                f"'{figure}' may be thousands or decimals; "
                f"did you mean '{figure.replace('.', '')}'? If not, add 'precision: 3'"
            )
        try:
            return parse_chips(figure, self.scale, "." if self.scale else None)
        except BadRecord as error:
            raise BadRecord(f"{error}; write one figure, as in 1500 or 2.50") from None

    def amount_if_any(self, words: Words) -> Chips | None:
        key = words.peek()
        figured = any(map(str.isdigit, key)) or re.fullmatch(_SIGN, key)
        return self.amount(words) if figured else None


def _is_currency(key: str) -> bool:
    return currency_in(key.upper()) == key.upper() or bool(re.fullmatch(_SIGN, key))


def _amount_advice(key: str) -> str:
    if re.fullmatch(r"[0-9]{1,9}k", key):
        return f"did you mean '{key[:-1]}000'?"
    figure = key.translate(_LOOKALIKES).strip("-+.()")
    if any(map(str.isdigit, key)) and AMOUNT.fullmatch(figure):
        return f"did you mean '{figure[:40]}'?"
    return "write it in digits, as in 20 or 2.50"


def cards_in(words: Words, end: int | None = None) -> Cards:
    """Take the words up to `end`, or all that are left, as cards."""
    text = narrow(words.written(words.at, end))
    words.at = len(words.words) if end is None else end
    text = _SUIT_FIRST.sub(lambda card: f"{card[2]}{_SUIT_WORDS[card[1]]} ", text)
    return tuple(card for run in text.replace(",", " ").split() for card in _run_of_cards(run))


def are_cards(text: str) -> bool:
    try:
        parse_cards(narrow(text))
    except BadRecord:
        return False
    return True


def _run_of_cards(run: str) -> Cards:
    try:
        return parse_cards(run)
    except BadRecord:
        guess = _nearest_card(run.lower())
        hint = f"did you mean '{guess}'? A card is" if guess else "write"
        raise BadRecord(
            f"'{run[:40]}' is not a card; {hint} rank then suit (c, d, h or s), as in Ks, 10h or ??"
        ) from None


def _nearest_card(typed: str) -> str | None:
    turned = typed[1:] + typed[0]
    for guess in (turned, typed.replace("1o", "t"), typed.replace("1", "a"), typed[:2]):
        guess = guess.replace("10", "t").capitalize()
        if len(guess) == 2 and guess[0] in RANKS and guess[1] in "cdhs" and len(typed) < 4:
            return guess
    return None
