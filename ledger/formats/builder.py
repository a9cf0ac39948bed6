"""Turns what a source says into events. It does arithmetic, and knows no poker rules."""

import re
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, Final, TypeAlias, TypeVar

from mypy_extensions import mypyc_attr

from ledger.cards import UNKNOWN, Cards, parse_cards
from ledger.errors import BadRecord
from ledger.events import (
    Bet,
    BetReturned,
    BoardDealt,
    BroughtIn,
    Called,
    Cancelled,
    CashedOut,
    Checked,
    Dealt,
    Discarded,
    Event,
    Fact,
    Folded,
    HandStarted,
    HouseMoneyAdded,
    LineUnread,
    Mucked,
    PaidAside,
    Post,
    Posted,
    PotStated,
    RaiseCapHit,
    Raised,
    Raked,
    Restated,
    Seat,
    Seated,
    Shown,
    StreetBegan,
    Won,
)
from ledger.formats.format import check_size
from ledger.formats.implied import paid_in
from ledger.hand import MAX_SEATS, Hand, Reading, Source, Unreadable
from ledger.money import Chips, FinerScale, parse_chips

_DECIMAL_COMMA = re.compile(r"[0-9],[0-9]{1,2}(?![0-9,])")
_DECIMAL_POINT = re.compile(
    r"(?<![0-9.])(?:0\.[0-9]|[0-9]{1,20}\.(?:[0-9]{1,2}|[0-9]{4,8})(?!\.?[0-9]))"
)
_BOARD_NUMBERS = {"FIRST": 1, "SECOND": 2, "THIRD": 3, "1": 1, "2": 2, "3": 3}
_SEAT_NUMBERS: Final = {str(seat): seat for seat in range(MAX_SEATS + 1)}
_STUD_DOWN_CARDS: Final = {"five-card-stud": 1, "seven-card-stud": 2, "stud-hi-lo": 2, "razz": 2}

# Finding an event again is several times cheaper than making it, and many soon recur.
# A longer memory would be slower, since it would not fit the processor's cache.
_recurring = lru_cache(maxsize=128)
_seated: Final = _recurring(Seated)
_posted: Final = _recurring(Posted)
_folded: Final = _recurring(Folded)
_checked: Final = _recurring(Checked)
_called: Final = _recurring(Called)
_bet: Final = _recurring(Bet)
_raised: Final = _recurring(Raised)
_bet_returned: Final = _recurring(BetReturned)
_won: Final = _recurring(Won)
_raked: Final = _recurring(Raked)
_pot_stated: Final = _recurring(PotStated)

Flag: TypeAlias = str | bool | None  # An optional part of a line: true if it was there.


@mypyc_attr(allow_interpreted_subclasses=True)
class Builder:
    """Collects one hand. Its verbs take the source's own text for amounts and cards."""

    def __init__(self, source: Source, scale: int) -> None:
        self.source = source
        self.scale = scale
        self.line = source.line  # Where the next event was found.
        self.header: dict[str, Any] = {}  # The fields of `HandStarted`.
        self.seats: dict[str, Seat] = {}
        self.names: dict[Seat, str] = {}
        self.events: list[Event] = []
        self.lines: list[int] = []
        self.wagers: dict[Seat, Chips] = {}  # On this street, as stated.
        self.boards: dict[int, Cards] = {}  # With the cards that a later run shares.
        self.street = 0
        self.in_summary = False
        self.summary_gives_parts = False  # A seat's line may give one pot or board of several.
        self.paid_in_play = False  # Whether anyone had collected when the summary began.
        self._folders: set[Seat] = set()
        self._point: str | None = None
        self._counted = False  # Whether any amount has been read at this scale.

    def add(self, event: Event) -> None:
        self.events.append(event)
        self.lines.append(self.line)

    def has(self, kind: type[Event], seat: Seat | None = None) -> bool:
        """Whether an event of this kind has been added, for one seat or for any."""
        return any(
            type(event) is kind and (seat is None or getattr(event, "seat", None) == seat)
            for event in reversed(self.events)
        )

    def poster_of(self, kind: Post) -> Seat | None:
        """The first seat that has posted a forced bet of this kind."""
        for event in self.events:
            if type(event) is Posted and event.kind is kind:
                return event.seat
        return None

    def add_option(self, option: str) -> None:
        if option not in (options := self.header.get("options", ())):
            self.header["options"] = (*options, option)

    def chips(self, text: str) -> Chips:
        self._counted = True
        if len(text) < 4 or text[-4] != ".":
            return parse_chips(text, self.scale)
        if self.scale and self._point is None:
            # `1.500` has decimals only if the hand's other amounts show that mark for them.
            record = self.source.text
            plain = _DECIMAL_POINT.search(record) and not _DECIMAL_COMMA.search(record)
            self._point = "." if plain else ","
        return parse_chips(text, self.scale, self._point)

    def use_currency(self, currency: str | None) -> None:
        """Money is counted in cents at least, even where every amount happens to be whole."""
        self.header["currency"] = currency
        if currency and self.scale < 2:
            if self._counted:
                raise FinerScale(2)
            self.scale = 2

    def seat_of(self, name: str) -> Seat:
        if name not in self.seats:
            raise BadRecord(f"'{name}' is not seated at this table")
        return self.seats[name]

    def unread(self, text: str, cause: str = "this line was not understood") -> None:
        self.add(LineUnread(text, cause))

    def ignore(self) -> None:
        """For lines that cannot bear on the hand, such as chat."""

    def begin_summary(self) -> None:
        self.in_summary = True
        self.paid_in_play = self.has(Won)

    def cancel(self) -> None:
        self.add(Cancelled())

    # Seats

    def sit(self, number: str | int, who: str, amount: str | None, out: Flag = None) -> None:
        seat = seat_number(number) if isinstance(number, str) else number
        if who in self.seats:
            raise BadRecord(f"'{who}' is seated twice")
        if seat in self.names:
            raise BadRecord(f"seat {seat} is taken twice")
        if len(self.seats) == MAX_SEATS:
            raise BadRecord(f"a table has at most {MAX_SEATS} seats")
        self.seats[who], self.names[seat] = seat, who
        self.add(_seated(seat, who, None if amount is None else self.chips(amount), bool(out)))

    def place_button(self, number: str) -> None:
        self.header["button"] = int(number)

    # Forced bets

    def post(self, seat: Seat, kind: Post, chips: Chips, all_in: Flag = None) -> None:
        if kind is not Post.ANTE and kind is not Post.DEAD:
            self.wagers[seat] = self.wagers.get(seat, 0) + chips
        self.add(_posted(seat, kind, chips, bool(all_in)))

    def post_both_blinds(self, seat: Seat, amount: str, all_in: Flag = None) -> None:
        """One sum for missed blinds: a big blind of it is live, and the rest is dead."""
        chips = self.chips(amount)
        live = min(chips, self.header.get("big_blind") or max(self.wagers.values(), default=chips))
        if chips > live:
            self.post(seat, Post.DEAD, chips - live)
        self.post(seat, Post.ENTRY, live, all_in)

    def add_house_money(self, amount: str) -> None:
        self.add(HouseMoneyAdded(self.chips(amount)))

    # Actions

    def bring_in(self, seat: Seat, amount: str, all_in: Flag = None) -> None:
        self.wagers[seat] = self.chips(amount)
        self.add(BroughtIn(seat, self.wagers[seat], bool(all_in)))

    def fold(self, seat: Seat, cards: str | None = None) -> None:
        self._folders.add(seat)
        self.add(_folded(seat))
        if cards:
            self.show(seat, cards)

    def check(self, seat: Seat) -> None:
        self.add(_checked(seat))

    def call(self, seat: Seat, amount: str, all_in: Flag = None) -> None:
        self._call(seat, self.chips(amount), all_in)

    def call_to(self, seat: Seat, amount: str, all_in: Flag = None) -> None:
        """A call that is given as the player's total for the street."""
        added = self.chips(amount) - self.wagers.get(seat, 0)
        if added < 0:
            raise BadRecord(f"a call to {amount} is less than the player has already put in")
        self._call(seat, added, all_in)

    def bet(self, seat: Seat, amount: str, all_in: Flag = None) -> None:
        chips = self.chips(amount)
        self.wagers[seat] = self.wagers.get(seat, 0) + chips
        self.add(_bet(seat, chips, bool(all_in)))

    def raise_to(self, seat: Seat, amount: str, all_in: Flag = None) -> None:
        self._raise(seat, self.chips(amount), all_in)

    def raise_adding(self, seat: Seat, amount: str, all_in: Flag = None) -> None:
        """A raise that is given as the chips added."""
        self._raise(seat, self.wagers.get(seat, 0) + self.chips(amount), all_in)

    def raise_by_to(self, seat: Seat, size: str, amount: str, all_in: Flag = None) -> None:
        """`raises 4 to 6`, where the first figure is the rise over the last wager."""
        self.raise_chips(seat, self.chips(size), self.chips(amount), all_in)

    def raise_chips(self, seat: Seat, rise: Chips, to: Chips, all_in: Flag) -> None:
        level = max(self.wagers.values(), default=0)
        self._raise(seat, to, all_in)
        self._restate(Fact.RAISE_BY, seat, rise, to - level)

    def raise_adding_to(self, seat: Seat, size: str, amount: str, all_in: Flag = None) -> None:
        """`raises 5 to 6`, where the first figure is the chips added."""
        before = self.wagers.get(seat, 0)
        self.raise_to(seat, amount, all_in)
        self._restate(Fact.RAISE_ADDING, seat, self.chips(size), self.wagers[seat] - before)

    def complete(self, seat: Seat, amount: str, all_in: Flag = None) -> None:
        self._raise(seat, self.chips(amount), all_in, completes=True)

    def put_in(self, seat: Seat, amount: str, all_in: Flag = True) -> None:
        """Chips added, where the source does not say whether they bet, call or raise."""
        level = max(self.wagers.values(), default=0)
        if not level:
            self.bet(seat, amount, all_in)
        elif self.wagers.get(seat, 0) + self.chips(amount) > level:
            self.raise_adding(seat, amount, all_in)
        else:
            self.call(seat, amount, all_in)

    def announce_cap(self) -> None:
        self.add(RaiseCapHit())

    def _call(self, seat: Seat, chips: Chips, all_in: Flag) -> None:
        self.wagers[seat] = self.wagers.get(seat, 0) + chips
        self.add(_called(seat, chips, bool(all_in)))

    def _raise(self, seat: Seat, to: Chips, all_in: Flag, completes: bool = False) -> None:
        self.wagers[seat] = to
        self.add(_raised(seat, to, bool(all_in), completes))

    # Cards

    def next_street(self) -> None:
        """A new street of a stud or draw game."""
        self.street += 1
        self.wagers = {}
        self.add(StreetBegan())

    def deal(self, seat: Seat, cards: str | None = None) -> None:
        """New cards for a player. In stud, the street tells which of them are face up."""
        new = parse_cards(cards or "")
        hole = _STUD_DOWN_CARDS.get(self.header.get("game", ""))
        if hole is None or (hole == 2 and self.street >= 4):
            if new and not self.street:
                self._note_hero(seat)
            self.add(Dealt(seat, new))
        elif self.street:
            self.add(Dealt(seat, up=new))
        else:
            if any(card != UNKNOWN for card in new[:-1]):
                self._note_hero(seat)
            self.add(Dealt(seat, new[:-1], new[-1:]))

    def _note_hero(self, seat: Seat) -> None:
        # A log that deals several hands face up is nobody's view.
        self.header["hero"] = seat if self.header.get("hero", seat) == seat else None

    def deal_board(self, cards: str, run: str | None = None, earlier: str | None = None) -> None:
        """New board cards, after the `earlier` ones if the source repeats those."""
        board = _BOARD_NUMBERS[run.upper()] if run else 1
        new = parse_cards(cards)
        if earlier and board in self.boards:
            self.restate_board(earlier, run)
        self.boards[board] = self.boards.get(board, parse_cards(earlier or "")) + new
        if len(self.boards[board]) > 1 or self.street:  # Courchevel's first card ends no round.
            self.wagers = {}
        self.add(BoardDealt(new, board))

    def restate_board(self, cards: str, run: str | None = None) -> None:
        dealt = self.boards.get(_BOARD_NUMBERS[run.upper()] if run else 1, ())
        stated = parse_cards(cards)
        shortest = min(len(dealt), len(stated)) if run else 0  # A later run may omit shared cards.
        if stated != dealt and sorted(stated[-shortest:]) != sorted(dealt[-shortest:]):
            self.add(Restated(Fact.BOARD, cards=stated))

    def discard(self, seat: Seat, count: str | int = 0, cards: str | None = None) -> None:
        thrown = parse_cards(cards or "")
        self.wagers = {}
        self.add(Discarded(seat, thrown + (UNKNOWN,) * (int(count) - len(thrown))))

    def show(self, seat: Seat, cards: str) -> None:
        if shown := parse_cards(cards):
            self.add(Shown(seat, shown))

    def muck(self, seat: Seat, cards: str | None = None) -> None:
        self.add(Mucked(seat, parse_cards(cards or "")))

    # Payouts

    def return_bet(self, seat: Seat, amount: str) -> None:
        self.add(_bet_returned(seat, self.chips(amount)))

    def win(self, seat: Seat, amount: str, pot: str | None = None) -> None:
        self.add(_won(seat, self.chips(amount), pot_number(pot)))

    def rake(self, amount: str, kind: str = "rake") -> None:
        chips = self.chips(amount)
        if chips or kind == "rake":
            self.add(_raked(chips, kind))

    def state_pot(self, amount: str, pot: str | None = None, after_rake: bool = False) -> None:
        self.add(_pot_stated(self.chips(amount), pot_number(pot), after_rake))

    def cash_out(self, seat: Seat, amount: str, fee: str | None = None) -> None:
        self.add(CashedOut(seat, self.chips(amount), self.chips(fee) if fee else 0))

    def pay_aside(self, seat: Seat, chips: Chips, reason: str) -> None:
        self.add(PaidAside(seat, chips, reason))

    # What the log says a second time

    def restate_win(self, seat: Seat, chips: Chips) -> None:
        wins = [e.amount for e in self.events if type(e) is Won and e.seat == seat]
        # Of wins that are all alike, one might be a line written twice.
        is_part = self.summary_gives_parts and chips in wins
        if not (is_part and (len(set(wins)) > 1 or len(self.boards) > 1)):
            self._restate(Fact.WON, seat, chips, sum(wins))

    def restate_put_in(self, seat: Seat, chips: Chips) -> None:
        self._restate(Fact.PUT_IN, seat, chips, paid_in(self.events)[seat])

    def restate_fold(self, seat: Seat) -> None:
        if seat not in self._folders and seat in self.names:
            self.add(Restated(Fact.FOLDED, seat))

    def restate_cards(self, seat: Seat, cards: str) -> None:
        stated = parse_cards(cards)
        if not any(type(e) is Shown and e.seat == seat and e.cards == stated for e in self.events):
            self.add(Restated(Fact.CARDS, seat, cards=stated))

    def _restate(self, fact: Fact, seat: Seat, stated: Chips, read: Chips) -> None:
        if stated != read:
            self.add(Restated(fact, seat, stated))

    def finish(self) -> Hand:
        if "game" not in self.header:
            raise BadRecord("the hand does not say which game it is", self.source.line)
        if not self.seats:
            raise BadRecord("the hand seats no players", self.source.line)
        self.header["scale"] = self.scale
        events = (HandStarted(**self.header), *self.events)
        return Hand(events, (self.source.line, *self.lines), self.source)


def posting(kind: Post) -> Callable[..., None]:
    """The verb for one kind of forced bet."""
    return partial(_post, kind)


def _post(kind: Post, hand: Builder, seat: Seat, amount: str, all_in: Flag = None) -> None:
    hand.post(seat, kind, hand.chips(amount), all_in)


def paying(reason: str, to_house: bool = False) -> Callable[..., None]:
    """The verb for one kind of payment outside the pot."""
    return partial(_pay, reason, -1 if to_house else 1)


def _pay(reason: str, sign: int, hand: Builder, seat: Seat, amount: str) -> None:
    hand.pay_aside(seat, sign * hand.chips(amount), reason)


def seat_number(text: str) -> Seat:
    """Every hand gives each seat's number twice, and looking it up is quicker than `int`."""
    seat = _SEAT_NUMBERS.get(text)
    return int(text) if seat is None else seat


def pot_number(words: str | None) -> int | None:
    """`main pot` is 0, `side pot` is 1, `side pot-2` is 2, and a bare `pot` says nothing."""
    if not words or words == "pot":
        return None
    if "main" in words.lower():
        return 0
    digits = re.search(r"[0-9]{1,2}", words)
    return int(digits[0]) if digits else 1


B = TypeVar("B", bound=Builder)


def build(source: Source, kind: Callable[[Source, int], B], fill: Callable[[B], None]) -> Reading:
    """Have `fill` read a source into a builder, at the finest scale that its amounts use."""
    scale = 0
    while True:
        hand = kind(source, scale)
        try:
            check_size(source)
            fill(hand)
            return hand.finish()
        except FinerScale as finer:
            scale = finer.scale
        except BadRecord as error:
            return Unreadable(source, str(error), error.line or hand.line, hand.header.get("hand"))
