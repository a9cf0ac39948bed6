"""What the log's sentences mean. A player is `name @ id`, since names alone may repeat."""

import re
from collections import Counter
from functools import lru_cache
from typing import cast

from attrs import evolve
from mypy_extensions import mypyc_attr

from ledger.cards import Cards, parse_cards
from ledger.errors import BadRecord
from ledger.events import CutShort, Post, RunsAgreed, Seat, Seated
from ledger.formats.builder import Builder, Flag, build, posting
from ledger.formats.sites.pokernow.between_hands import tell_between
from ledger.formats.sites.pokernow.rows import (
    HEADINGS,
    MENDING,
    Row,
    rows_of,
    runs_backwards,
    starting_line,
    time_of,
)
from ledger.formats.sites.shared.banners import straddle_to
from ledger.formats.sites.shared.headers import set_game
from ledger.formats.sites.shared.patterns import Match, Patterns, expand
from ledger.hand import Hand, Reading, Source, Unreadable, legible
from ledger.money import Chips

_START = re.compile(r"['=]?-- starting hand #(?P<number>[0-9]{1,9})(?P<rest> .*)--")
_DEALER = re.compile(r'\(dealer: "(.*)"\)')
_NOT_THE_GAME = re.compile(r"\(id: [^()]*\)|\(dead button\)|\(?8 or [Bb]etter\)?|[()]")
_SEAT = re.compile(expand(r"#([0-9]{1,2}) \"(.{1,200}?)\" \({amount}\)(?: \| |$)"))
_ANOTHER_HAND = re.compile(r"Players? stacks: #|-- ending hand #")
# Suits that a spreadsheet read as Windows-1252, and then saved as it saw them.
_GARBLED_SUITS = {"â™£": "♣", "â™¦": "♦", "â™¥": "♥", "â™": "♠"}


@mypyc_attr(allow_interpreted_subclasses=True)
class PokerNowHand(Builder):
    def __init__(self, source: Source, scale: int) -> None:
        super().__init__(source, scale)
        self.dealer: str | None = None
        self.ended = False
        self.own_cards: Cards = ()
        self.bounties_paid_to: Counter[Seat] = Counter()
        self.bounties_collected: Counter[Seat] = Counter()

    def start(self, row: Row) -> None:
        start = _START.fullmatch(row.entry)
        if start is None:
            raise BadRecord(
                "the hand does not open with its starting row; if the log was sorted by another "
                "column, sort it by 'order'"
            )
        time, zone = time_of(row)
        self.header.update(hand=start["number"], site="pokernow", time=time, zone=zone)
        dealer = _DEALER.search(start["rest"])
        self.dealer = dealer[1] if dealer else None
        title = _NOT_THE_GAME.sub("", _DEALER.sub("", start["rest"])).strip()
        if not title:
            raise BadRecord("the hand does not say which game it is")
        set_game(self, title)

    def end(self) -> None:
        self.ended = True

    def seat_players(self, players: str) -> None:
        position = 0
        while position < len(players):
            if not (seat := _SEAT.match(players, position)):
                raise BadRecord("the list of players and stacks is damaged")
            self.sit(*seat.groups())
            position = seat.end()
        if self.dealer is not None:
            self.header["button"] = self.seat_of(self.dealer)

    def change_id(self, who: str, old: str, new: str) -> None:
        """A player who logs in during a hand finishes it under another id."""
        if (seat := self.seats.get(f"{who} @ {old}")) is not None:
            self.seats[f"{who} @ {new}"] = seat

    def come_in(self, who: str) -> None:
        """In 2020 and 2021, a player was listed in the hand before the one that they joined."""
        seat = self.seats.get(who)
        own = [n for n, event in enumerate(self.events) if getattr(event, "seat", None) == seat]
        if seat is not None and len(own) == 1:
            self.events[own[0]] = evolve(cast(Seated, self.events[own[0]]), sitting_out=True)

    def post_missed_blind(self, seat: Seat, amount: str, all_in: Flag) -> None:
        """Like every live amount here it is a total, of which a small blind may be a part."""
        added = self.chips(amount) - self.wagers.get(seat, 0)
        if added > 0:
            self.post(seat, Post.ENTRY, added, all_in)

    def post_bomb(self, seat: Seat, amount: str, all_in: Flag, all_in_after: Flag = None) -> None:
        self.add_option("bomb-pot")
        self.post(seat, Post.ANTE, self.chips(amount), all_in or all_in_after)

    def agree_to_run_twice(self) -> None:
        self.add(RunsAgreed(2))

    def hold(self, cards: str) -> None:
        """The log does not say whose cards these are, so no event can deal them."""
        self.own_cards = parse_cards(_with_suits(cards))

    def turn_over(self, second: str | None, earlier: str | None, cards: str) -> None:
        if second == "board":
            self.add_option("double-board")
        cards = _with_suits(cards)
        self.deal_board(cards, second and "2", earlier and _with_suits(earlier))
        for card in set(self.own_cards).intersection(parse_cards(cards)):
            self.unread(cards, f"{card} is also in the hand of the player who saved the log")

    def show(self, seat: Seat, cards: str) -> None:
        super().show(seat, _with_suits(cards))

    def pay_bounty(self, seat: Seat, amount: str, payee: str | None = None) -> None:
        chips = self.chips(amount)
        self.pay_aside(seat, -chips, "7-2 bounty")
        if payee:
            self._credit_bounty(self.bounties_paid_to, self.seat_of(payee), chips)

    def collect_bounty(self, seat: Seat, amount: str) -> None:
        self._credit_bounty(self.bounties_collected, seat, self.chips(amount))

    def _credit_bounty(self, tally: Counter[Seat], seat: Seat, chips: Chips) -> None:
        """The payers' rows and the winner's may tell of the same chips, which count once."""
        credited = max(self.bounties_paid_to[seat], self.bounties_collected[seat])
        tally[seat] += chips
        if tally[seat] > credited:
            self.pay_aside(seat, tally[seat] - credited, "7-2 bounty")


@lru_cache(maxsize=1 << 12)
def _with_suits(cards: str) -> str:
    if "?" in cards or "\ufffd" in cards:
        raise BadRecord(f"the suits were lost when this file was saved; {MENDING}")
    for garbled, suit in _GARBLED_SUITS.items():
        cards = cards.replace(garbled, suit)
    return cards


ALL_IN = r"(?P<all_in> and go(?:es)? all[ -]in)?"
BOUNTY = r"(?:the )?(?:7-?2|seven[- ]deuce) bounty"

ENTRIES = Patterns(
    (r"{player} folds", Builder.fold),
    (r"{player} checks", Builder.check),
    (r"{player} calls {amount}" + ALL_IN, Builder.call_to),
    (r"{player} raises to {amount}" + ALL_IN, Builder.raise_to),
    (r"{player} bets {amount}" + ALL_IN, Builder.bet),
    (r"{player} posts an ante of {amount}" + ALL_IN, posting(Post.ANTE)),
    (r"{player} posts a small blind of {amount}" + ALL_IN, posting(Post.SMALL_BLIND)),
    (r"{player} posts a big blind of {amount}" + ALL_IN, posting(Post.BIG_BLIND)),
    (r"{player} posts a straddle of {amount}" + ALL_IN, straddle_to),
    (r"{player} posts a miss(?:ing|ed) small blind of {amount}" + ALL_IN, posting(Post.DEAD)),
    (
        r"{player} posts a miss(?:ing|ed) big blind of {amount}" + ALL_IN,
        PokerNowHand.post_missed_blind,
    ),
    (
        rf"{{player}} (?:posts a bet of|posts an ante of|bets|calls) {{amount}}{ALL_IN}"
        r" \(bomb pot(?: bet)?\)(?P<all_in_after> and go all in)?",
        PokerNowHand.post_bomb,
    ),
    (r"{player} collected {amount} from (?:main |side )?pot\b.*", Builder.win),
    (r"{player} (?:gained|wins) {amount}(?: with .*)?", Builder.win),
    (r"{player} shows a (?P<cards>[^.]{1,120})\.?", PokerNowHand.show),
    (r"{player} chooses to +(?:not )?run it twice\.?", Builder.ignore),
    (
        rf"{{player}} (?:paid|pays) {{amount}} (?:for|to|of|as) {BOUNTY}"
        r"(?: to \"(?P<payee>.{1,200})\")?\.?",
        PokerNowHand.pay_bounty,
    ),
    (
        rf"{{player}} (?:paid|pays) {{amount}} to \"(?P<payee>.{{1,200}})\" for {BOUNTY}\.?",
        PokerNowHand.pay_bounty,
    ),
    (
        rf"{{player}} (?:collected|collects|wins) {{amount}} (?:from|for|as) {BOUNTY}\.?",
        PokerNowHand.collect_bounty,
    ),
    (
        r"(?i:flop|turn|river)(?: \(second (?P<second>run|board)\))?: ++{cards:earlier}\[{cards}\]",
        PokerNowHand.turn_over,
    ),
    (r"Players? stacks: (?P<players>.*)", PokerNowHand.seat_players),
    (r"Your hand is {cards}", PokerNowHand.hold),
    (r"Uncalled bet of {amount} returned to \"{name}\"", Builder.return_bet),
    (r"['=]?-- ending hand #[0-9]+ --", PokerNowHand.end),
    (
        r"All players in hand choose to run it twice\.?|The board will run it twice\b.*",
        PokerNowHand.agree_to_run_twice,
    ),
    (
        r"The player \"(?P<who>.{1,200})\" (?:joined the game|sit back) with .*",
        PokerNowHand.come_in,
    ),
    (
        r"The player \"(?P<who>.{1,100}) @ [\w-]{1,40}\" changed the ID"
        r" from (?P<old>[\w-]{1,40}) to (?P<new>[\w-]{1,40}).*",
        PokerNowHand.change_id,
    ),
    (
        r"Dead (?:Small|Big) Blind|Undealt cards\b.*|Remaining players decide whether to .*"
        r"|Some players choose to not run it twice\.?",
        Builder.ignore,
    ),
    # Seating, settings and changes to stacks are read in `between_hands`.
    (
        r"(?:The (?:player|admin|game|room|tournament)\b|WARNING:|IMPORTANT:"
        r"|Asking (?:to )?busted players|Waiting for the game owner).*",
        Builder.ignore,
    ),
    (r"Game Config Changes.*|\* .*|[,;\t][0-9TZ:.,;\t\"/ E+-]*", Builder.ignore),
)


def _match(seats: dict[str, Seat], entry: str) -> tuple[Seat | None, Match | None]:
    if entry[0] == '"':
        name = entry[1:].partition('" ')[0]
        if name not in seats:
            name = next((name for name in seats if entry.startswith(f'"{name}" ')), "")
        return seats.get(name), ENTRIES.after_name.fit(entry[len(name) + 2 :]) if name else None
    match = ENTRIES.whole_line.fit(entry)
    if match is None or match.name is None:
        return None, match
    seat = seats.get(match.name)
    return seat, None if seat is None else match


def _play(hand: PokerNowHand, rows: list[Row]) -> list[Row]:
    """Feed the builder, and return any rows that belong to a hand whose start is lost."""
    hand.line = rows[0].line
    hand.start(rows[0])
    strange: list[Row] = []  # Not understood, and perhaps only text around the log.
    rest: list[Row] = []
    for position, row in enumerate(rows[1:], 1):
        if (hand.ended or (hand.seats and row.entry[0] == "P")) and _ANOTHER_HAND.match(row.entry):
            rest = rows[position:]
            break
        seat, match = _match(hand.seats, row.entry)
        if match is None:
            strange.append(row)
        elif match.verb is not None:
            if strange:
                _report(hand, strange)
                strange = []
            hand.line = row.line
            match.tell(hand, seat)
    if not hand.seats:
        raise BadRecord(
            "no 'Player stacks' row follows the start of the hand; if the log was sorted by "
            "another column, sort it by 'order'",
            rows[0].line,
        )
    _report(hand, [row for row in strange if _was_logged(row)])
    return rest


def _report(hand: Builder, rows: list[Row]) -> None:
    for row in rows:
        hand.line = row.line
        hand.unread(row.entry)


def _was_logged(row: Row) -> bool:
    """Whether a row is the log's own, and not a title or the text of an e-mail."""
    return " @ " in row.entry or (len(row.cells) > 2 and time_of(row)[0] is not None)


def _without_a_start(source: Source, line: int) -> Unreadable:
    return Unreadable(source, "these rows belong to a hand whose starting row is missing", line)


def read(source: Source) -> list[Reading]:
    lines = source.lines()
    start = starting_line(lines)
    if start is None:
        stray = (n for n, line in enumerate(lines, source.line) if _ANOTHER_HAND.search(line))
        return [_without_a_start(source, line)] if (line := next(stray, None)) else []
    rows: list[Row] = []
    rest: list[Row] = []
    backwards = runs_backwards(lines, start)

    def fill(hand: PokerNowHand) -> None:
        hand.line = source.line + start
        rows[:] = rows or rows_of(lines, source.line, start)
        at = next(at for at, row in enumerate(rows) if row.line == source.line + start)
        if any(_ANOTHER_HAND.match(row.entry) for row in rows[:at]):
            at = 0  # The rows are out of order, which `_play` will say.
        rest[:] = _play(hand, rows[at:])
        last, is_newest = (
            hand.line,
            backwards and (source.line == 1 or bool(re.match(HEADINGS, lines[0]))),
        )
        tell_between(hand, rows[: len(rows) - len(rest)], at, is_newest or bool(rest))
        if not hand.ended:
            hand.line = last
            hand.add(CutShort())

    reading = build(source, PokerNowHand, fill)
    if isinstance(reading, Hand):
        reading = evolve(reading, lines=(source.line + start, *reading.lines[1:]))
    elif not rest and sum("stacks: #" in line for line in lines) > 1:
        rest = [row for row in rows if "stacks: #" in row.entry][1:]
    if not rest:
        return [reading]
    lost = _without_a_start(source, rest[0].line)
    return [lost, reading] if backwards else [reading, lost]


# The words must open a cell and cards must fill the rest of it, so that no name can pass for them.
_CARD = r"(?:10|[2-9TJQKA])[^\s,;\"|]{1,3}+ ?+"
_OWN_CARDS = re.compile(
    rf"(?m)(?:^|[,;\t|]) ?\"?Your hand is ({_CARD}(?:, {_CARD}){{1,6}}+)\"?(?:[,;\t|]|$)"
)


def owners_cards(source: Source) -> Cards:
    """The cards of whoever saved the log. Empty if they sat out, or the rows leave any doubt."""
    found = _OWN_CARDS.findall(legible(source.text))
    try:
        return parse_cards(_with_suits(found[0])) if len(found) == 1 else ()
    except BadRecord:
        return ()
