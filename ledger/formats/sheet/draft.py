"""A hand as far as its sheet has been read, and whom the names in a statement mean."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from itertools import takewhile
from typing import Any, Final, TypeAlias

from ledger.cards import UNKNOWN
from ledger.errors import BadRecord
from ledger.events import (
    HOUSE,
    Action,
    Awarded,
    Betting,
    BoardDealt,
    Cancelled,
    Chopped,
    Dealt,
    Discarded,
    Event,
    Folded,
    HandKilled,
    HandStarted,
    Measure,
    Measured,
    Move,
    Moved,
    Mucked,
    OfPlayer,
    Post,
    Posted,
    PostedDue,
    Renamed,
    Seat,
    Seated,
    Shown,
    SmallBlindDead,
    TakenBack,
    Wagered,
    WagerSettled,
    WentAround,
    Won,
)
from ledger.formats.sheet.amounts import amount_in
from ledger.formats.sheet.lexing import Key, key_of
from ledger.formats.sheet.vocabulary import Vocabulary
from ledger.formats.sheet.words import Words, is_number
from ledger.money import MAX_CHIPS, Chips

Fields: TypeAlias = dict[str, Any]  # Of the header.

# What the header says in passing, and is not a field of `HandStarted`.
NAMED: Final = "_named_betting"
USUAL: Final = "_usual_betting"
MORE_OPTIONS: Final = "_more_options"
SAYS_HIDDEN: Final = "_says_hidden"
STAKES: Final = "_stakes"
SMALL_SEAT: Final = "_small_blind_seat"
BIG_SEAT: Final = "_big_blind_seat"

POSITIONS: Final = Vocabulary(
    {
        "button|the button|btn|on the button|按钮|按钮位|庄位|庄家|庄": "button",
        "sb|small blind|the small blind|the sb|小盲|小盲位": "sb",
        "bb|big blind|the big blind|the bb|大盲|大盲位": "bb",
        "utg|under the gun|枪口|枪口位": "utg",
    }
)
_OWNED: Final = (("hand",), ("cards",), ("ante",), ("stack",))
_ENDS: Final = (Won, Awarded, Chopped, Cancelled, WagerSettled)
_PLAY: Final = (Action, WentAround, BoardDealt, *_ENDS)
_BIG_BLINDS: Final = re.compile(r"([0-9]{1,5}(?:\.[0-9]{1,2})?)bbs?")
_STUD: Final = re.compile("stud|razz")
_HOUSE_GAME: Final = re.compile(r"(?:3|three)-?(?:card-?(?:texas-)?hold|ch$)|[三3][张卡]牌?德州")


def _needs_a_limit(event: Event) -> bool:
    if isinstance(event, Measured):
        return event.measure is Measure.RAISE_BY_OR_TO
    return isinstance(event, Moved) and event.move in (Move.BET, Move.RAISE, Move.COMPLETE)


def is_play(event: Event) -> bool:
    """Whether it shows that the hand is past its deal."""
    return isinstance(event, _PLAY)


class NotSeated(BadRecord):
    """A statement names somebody who has no seat. The name begins at its word `at`."""

    def __init__(self, words: Words) -> None:
        super().__init__(str(words.mistake("a seated player", "name one")))
        self.at = words.at


class Clash(BadRecord):
    """A statement is well made, but contradicts an earlier one."""


class Draft:
    def __init__(self, scale: int = 0) -> None:
        self.scale = scale
        self.header: dict[str, Any] = {}  # The fields of `HandStarted`.
        self.events: list[Event] = []  # Those that follow it.
        self.players: dict[Seat, Seated] = {}
        self.posted: dict[Seat, Chips] = {}
        self.drawing: set[Seat] = set()  # Who has discarded, and waits for cards.
        self.dealt_to: dict[Seat, int] = {}  # How many cards.
        self._wagered = False
        self.seats_by_name: dict[Key, list[Seat]] = {}
        self._longest_name = 0  # In words.
        self.visitors: dict[Key, str] = {}  # Names that came up between hands, seated or not.
        self.text = ""  # The whole sheet, where it is known in advance.
        self.carries_over = False  # It is what follows `next hand`, with the last hand's seats.

    def add(self, event: Event) -> None:
        if type(event) is Dealt:
            self.drawing.discard(event.seat)
            self.dealt_to[event.seat] = self.dealt_to.get(event.seat, 0) + len(
                event.down + event.up
            )
        elif type(event) is Seated:
            self._unseat(event.seat)
            self.players[event.seat] = event
            name = key_of(event.name)
            self.seats_by_name.setdefault(name, []).append(event.seat)
            self._longest_name = max(self._longest_name, len(name))
        elif type(event) is Posted:
            self.posted[event.seat] = self.posted.get(event.seat, 0) + event.amount
        elif type(event) is Discarded:
            self.drawing.add(event.seat)
        elif type(event) is Wagered:
            self._wagered = True
        elif type(event) is TakenBack and 0 < event.position <= len(self.events):
            self._forget(self.events[event.position - 1])
        elif isinstance(event, OfPlayer):
            known = event.new_name if isinstance(event, Renamed) else event.name
            self.visitors[key_of(known)] = known
        self.events.append(event)

    @contextmanager
    def trying(self, made: list[Event | dict[str, Any]]) -> Iterator[None]:
        """For a while, the draft as it would be with the first part of a statement."""
        saved = dict(self.header), list(self.events), self._wagered
        try:
            for each in made:
                if isinstance(each, dict):
                    self.header.update(each)
                else:
                    self.add(each)
            yield
        finally:
            self.header, events, self._wagered = saved
            self.events, self.players, self.posted, self.seats_by_name = [], {}, {}, {}
            self.drawing, self.dealt_to, self.visitors = set(), {}, {}
            for event in events:
                self.add(event)

    @property
    def has_play(self) -> bool:
        return any(is_play(event) for event in self.events)

    @property
    def is_paid(self) -> bool:
        """Whether the last thing in the play was a payout."""
        return isinstance(next(filter(is_play, reversed(self.events)), None), _ENDS)

    @property
    def has_betting(self) -> bool:
        return any(isinstance(event, Action | WentAround) for event in self.events)

    @property
    def banked(self) -> bool:
        """Whether the game is played against the house."""
        return self._wagered or bool(_HOUSE_GAME.match(self.header.get("game", "")))

    @property
    def betting(self) -> Betting | None:
        """As stated, or else as the game's name has it."""
        header = self.header
        stated: Betting | None = header.get("betting") or header.get(NAMED) or header.get(USUAL)
        if not stated and STAKES in header and _STUD.search(header.get("game", "")):
            return Betting.LIMIT  # There are no blinds, so two sizes can only be the bets.
        return stated

    @property
    def may_be_limit(self) -> bool:
        return self.betting is Betting.LIMIT or (
            not self.betting and bool(self.header.get("small_bet"))
        )

    def not_folded(self) -> list[Seat]:
        folded = {event.seat for event in self.events if isinstance(event, Folded)}
        return sorted(self.players.keys() - folded)

    def tabled(self) -> list[Seat]:
        """Those whose hands are given, and were not thrown away."""
        mucked = {event.seat for event in self.events if isinstance(event, Mucked | HandKilled)}
        given = {event.seat for event in self.events if isinstance(event, Shown | Dealt)}
        return [seat for seat in self.not_folded() if seat in given - mucked]

    def blinds(self) -> list[Seat]:
        """Whose the small and big blinds are: by who posted them, or else by the button."""
        posts = {e.kind: e.seat for e in reversed(self.events) if isinstance(e, Posted | PostedDue)}
        if Post.SMALL_BLIND in posts and Post.BIG_BLIND in posts:
            return [posts[Post.SMALL_BLIND], posts[Post.BIG_BLIND]]
        order = self._from_button()
        if any(type(event) is SmallBlindDead for event in self.events):
            return []
        return order[::-1] if len(order) == 2 else order[:2]

    def _button(self) -> Seat | None:
        """A seat may be marked as a blind's, which places the button too."""
        header = self.header
        seats = sorted(seat for seat, player in self.players.items() if not player.sitting_out)
        for mark, back in ((SMALL_SEAT, 1), (BIG_SEAT, 2)):
            if header.get("button") is None and header.get(mark) in seats:
                return seats[(seats.index(header[mark]) - back + (len(seats) == 2)) % len(seats)]
        button: Seat | None = header.get("button")
        return button

    def _from_button(self) -> list[Seat]:
        button = self._button()
        seats = sorted(seat for seat, player in self.players.items() if not player.sitting_out)
        return [] if button is None else sorted(seats, key=lambda seat: seat <= button)

    def _by_position(self, position: str) -> Seat | None:
        if position == "button":
            return self._button() if self._button() in self.players else None
        blinds, order = self.blinds(), self._from_button()
        if len(blinds) < 2 or (position == "utg" and blinds[1] not in order):
            return None
        if position == "utg":
            return order[(order.index(blinds[1]) + 1) % len(order)]
        return blinds[position == "bb"]

    def _forget(self, slip: Event) -> None:
        if type(slip) is Posted:
            self.posted[slip.seat] -= slip.amount
        elif type(slip) is Discarded:
            self.drawing.discard(slip.seat)
        elif type(slip) is Seated:
            self._unseat(slip.seat)

    def _unseat(self, seat: Seat) -> None:
        if seat in self.players:
            self.seats_by_name[key_of(self.players.pop(seat).name)].remove(seat)

    def free_seat(self) -> Seat:
        return min(set(range(1, len(self.players) + 2)) - set(self.players))

    def omissions(self) -> dict[str, str]:
        """The keys that a hand needs and this one lacks, each with what to do about it."""
        lacking = {}
        if "game" not in self.header:
            lacking["game"] = (
                "the hand does not say which game it is; add one, as in 'game: holdem'"
            )
        if not self.players:
            lacking["seat"] = "the hand seats no players; add each, as in 'seat 1: Ana 200'"
        named, stated = self.header.get(NAMED), self.header.get("betting")
        if named and stated and named is not stated:
            lacking["betting"] = f"the game's name says {named}, but 'betting:' says {stated}"
        if STAKES in self.header and not self.betting and not self.header.get("big_blind"):
            lacking["stakes"] = "are the stakes the blinds or the bets? Write 'blinds:' or 'limit:'"
        if SAYS_HIDDEN in self.header and (lone := self._lone_hole_card()):
            card, name = lone.down[0], self.players[lone.seat].name
            lacking["deal"] = (
                f"is {card} {name}'s hole card, or the up card beside an unseen one? "
                f"Write '发牌 {name} {card} ??' or '发牌 {name} ?? {card}'"
            )
        return lacking

    def _lone_hole_card(self) -> Dealt | None:
        """A deal of one down card, which is all that its player holds when the betting begins."""
        opening = [*takewhile(lambda event: not isinstance(event, Action), self.events)]
        deals = [e for e in opening if type(e) is Dealt and e.seat in self.players]
        lone = [e for e in deals if len(e.down) == 1 and not e.up and e.down[0] != UNKNOWN]
        lone = [e for e in lone if sum(each.seat == e.seat for each in deals) == 1]
        # If that is all that anybody is given, they are the cards that the whole table could see.
        all_alike = 1 < len(lone) == len(deals) and not any(
            isinstance(e, Dealt) and e.up for e in self.events
        )
        return lone[0] if lone and not all_alike and len(opening) < len(self.events) else None

    def started(self) -> HandStarted:
        header = {field: value for field, value in self.header.items() if field[0] != "_"}
        if len(header) < len(self.header):
            header |= {"betting": self.betting, "button": self._button()}
        if more := self.header.get(MORE_OPTIONS):
            header["options"] = (*header.get("options", ()), *more)
        unsized = any(type(e) in (Moved, Measured) and _needs_a_limit(e) for e in self.events)
        if unsized and self.may_be_limit:
            header["betting"] = Betting.LIMIT  # Only a fixed limit lets a bet go without its size.
        if stakes := self.header.get(STAKES):
            kind = "bet" if self.betting is Betting.LIMIT else "blind"
            header = {f"small_{kind}": stakes[0], f"big_{kind}": stakes[1]} | header
        return HandStarted(**{**header, "scale": self.scale})

    def amount(self, words: Words) -> Chips:
        blind = self.header.get("big_blind")
        if blind and (blinds := _BIG_BLINDS.fullmatch(words.peek())):
            chips = Fraction(blinds[1]) * blind
            if chips.denominator == 1 and chips <= MAX_CHIPS:
                words.at += 1
                return int(chips)
        return amount_in(words, self.scale)

    def named(self, words: Words) -> list[tuple[Seat, int]]:
        """Whom the next words may name, each with where the name ends. The longest comes first."""
        at, first = words.at, words.peek()
        if first == "the" and words.peek(1) == "house":
            return [(HOUSE, at + 2)]
        if (
            is_number(first)
            and words.peek(1) == "号"
            and int(first) in self.players
            and words.keys[at : at + 2] not in self.seats_by_name
        ):
            return [(int(first), at + 2 + (words.peek(2) in ("位", "座")))]
        if first == "seat" and is_number(number := words.peek(1).removesuffix("'s")):
            return [(int(number), at + 2)] if int(number) in self.players else []
        if not first:
            seats = self.seats_by_name.get(key_of(words.said(at, at + 1))) if words.left else None
            return [(self._tell_apart(seats, words, at + 1), at + 1)] if seats else []
        found: list[tuple[Seat, int]] = []
        for end in range(min(at + self._longest_name, len(words.keys)), at, -1):
            if seats := self.seats_by_name.get(words.keys[at:end]):
                found.append((self._tell_apart(seats, words, end), end))
        for end in range(min(at + self._longest_name, len(words.keys)), at, -1):
            owner = (*words.keys[at : end - 1], words.keys[end - 1].removesuffix("'s").rstrip("'"))
            if words.keys[end : end + 1] in _OWNED and (seats := self.seats_by_name.get(owner)):
                found.append((self._tell_apart(seats, words, end), end))
        if words.stop and len(words.keys) - at <= self._longest_name:  # As in `Dana Jr.`
            seats = self.seats_by_name.get(key_of(words.written(at) + words.stop))
            if seats:
                found.insert(0, (self._tell_apart(seats, words, len(words.keys)), len(words.keys)))
        # Where nobody bets against the house, "dealer" more likely means the button.
        if first == "house" or (self.banked and first == "dealer"):
            found.append((HOUSE, at + 1))
        elif (self.banked and words.ahead(2) == ("庄", "家")) or (
            self.banked and words.ahead(2) in (("the", "dealer"), ("荷", "官"))
        ):
            found.append((HOUSE, at + 2))
        elif not found and (phrase := POSITIONS.phrase_at(words.keys, at)):
            seat = self._by_position(POSITIONS.meanings[phrase])
            found += [] if seat is None else [(seat, at + len(phrase))]
        return found

    def _tell_apart(self, seats: list[Seat], words: Words, end: int) -> Seat:
        if len(seats) == 1:
            return seats[0]
        text = words.said(words.at, end)
        exact = [seat for seat in seats if self.players[seat].name == text] or seats
        if len(exact) > 1:
            raise Clash(f"'{text}' fits several players; did you mean 'seat {exact[0]}'?")
        return exact[0]

    def player(self, words: Words) -> Seat:
        found = self.named(words)
        if not found:
            raise NotSeated(words)
        seat, words.at = found[0]
        return seat


# Reads what follows a player's name and a verb.
Verb: TypeAlias = Callable[[Words, Draft, Seat], Event | list[Event]]
