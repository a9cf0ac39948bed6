"""Winning Poker Network text before 2019, which deals a card a line and pays in the summary."""

import re

from ledger.cards import UNKNOWN
from ledger.errors import BadRecord
from ledger.events import Betting, Cancelled, CutShort, Dealt, Event, Post, Posted, Seat, Seated
from ledger.formats.builder import Builder, posting
from ledger.formats.sites import wpn
from ledger.formats.sites.shared.absences import QuietAbsences
from ledger.formats.sites.shared.headers import set_time
from ledger.formats.sites.shared.patterns import Patterns
from ledger.formats.sites.shared.scanner import Site
from ledger.hand import Hand, Source
from ledger.money import Chips, currency_in

HEADER = r"Game started at: [0-9]{4}/"

GAMES = {
    "Hold'em": "holdem",
    "Six Plus Hold'em": "short-deck",
    "Omaha": "omaha",
    "Omaha HiLow": "omaha-hi-lo",
    "Seven Cards Stud": "seven-card-stud",
    "Seven Cards Stud HiLow": "stud-hi-lo",
}


class ClassicHand(QuietAbsences):
    """Gathers single cards into deals, and works out what the two stakes in the header are."""

    def __init__(self, source: Source, scale: int) -> None:
        super().__init__(source, scale)
        self.stakes: tuple[Chips, Chips] | None = None
        self.arriving: dict[Seat, list[str]] = {}
        self.ended = False

    def receive(self, seat: Seat, cards: str | None) -> None:
        self.arriving.setdefault(seat, []).append(cards or UNKNOWN)

    def add(self, event: Event) -> None:
        self._deal_arrivals()
        super().add(event)

    def next_street(self) -> None:
        self._deal_arrivals()
        super().next_street()

    def _deal_arrivals(self) -> None:
        arrived, self.arriving = self.arriving, {}
        for seat, cards in arrived.items():
            if set(cards) == {UNKNOWN}:
                self.add(Dealt(seat, tuple(cards)))
            else:
                self.deal(seat, " ".join(cards))

    def begin_summary(self) -> None:
        self._deal_arrivals()
        super().begin_summary()

    def end(self) -> None:
        self.ended = True

    def finish(self) -> Hand:
        if self.in_summary and not self.ended:
            self.add(CutShort())
        if self.stakes:
            low, high = self.stakes
            if "stud" in self.header["game"] or self._blinds_are_half(low):
                self.header.update(betting=Betting.LIMIT, small_bet=low, big_bet=high)
            else:
                self.header.update(small_blind=low, big_blind=high)
        return super().finish()

    def _blinds_are_half(self, low: Chips) -> bool:
        """No betting structure is named, but at a limit table the big blind is the lower stake."""
        stacks = {e.seat: e.stack or 0 for e in self.events if type(e) is Seated}
        votes = []
        for post in (e for e in self.events if type(e) is Posted):
            stacks[post.seat] -= post.amount
            if stacks[post.seat] > 0 and post.kind in (Post.SMALL_BLIND, Post.BIG_BLIND):
                votes.append(
                    post.amount == low if post.kind is Post.BIG_BLIND else post.amount < low
                )
        return bool(votes) and all(votes) and self.stakes != (low, low)


def start(hand: ClassicHand, time: str) -> None:
    hand.header["site"] = "wpn"
    set_time(hand, re.sub(r":(\d)\b", r":0\1", time))


def title(
    hand: ClassicHand, number: str, low: str, high: str, table: str, game: str, size: str | None
) -> None:
    hand.header.update(hand=number, table=table.strip() or None, table_size=size and int(size))
    if game not in GAMES:
        raise BadRecord(f"'{game}' is not a game that floorcall knows")
    hand.header["game"] = GAMES[game]
    wpn.rank_short_deck(hand)
    if event := re.fullmatch(r"(.*), Table (\d+)", table.strip()):
        hand.header.update(tournament=event[1], table=event[2])
    else:
        hand.use_currency(currency_in(high))
    hand.stakes = hand.chips(low), hand.chips(high)


def pot(hand: ClassicHand, amount: str, rake: str | None, jackpot: str | None) -> None:
    if not hand.chips(amount) and not hand.has(Dealt):
        hand.add(Cancelled("no cards were dealt"))
    if rake is None:
        hand.header.setdefault("tournament", "")  # A cash pot states its rake, even of nothing.
    wpn.total_pot(hand, amount, rake, jackpot)


def settle(hand: ClassicHand, seat: Seat, bets: str, amount: str, way: str, net: str) -> None:
    if hand.chips(amount):
        hand.win(seat, amount)
    if staked := hand.chips(bets):  # An observer's log gives 0 for everybody.
        hand.restate_put_in(seat, staked)
        gain = hand.chips(net) if way == "Wins" else -hand.chips(net)
        hand.restate_win(seat, abs(staked + gain))


def show(
    hand: ClassicHand, seat: Seat, cards: str, bets: str, amount: str, way: str, net: str
) -> None:
    hand.show(seat, cards)
    settle(hand, seat, bets, amount, way, net)


def muck(
    hand: ClassicHand, seat: Seat, cards: str | None, bets: str, amount: str, way: str, net: str
) -> None:
    hand.muck(seat, cards)
    settle(hand, seat, bets, amount, way, net)


SUM = r" \({amount}\)"
WHO = r"\*?Player {name} "
RESULT = r"\. ?Bets: {amount:bets}\. Collects: {amount}\. (?P<way>Wins|Loses): {amount:net}\.?"

PLAY = Patterns(
    (WHO + r"received (?:a )?card(?:\.|: \[{cards}\])", ClassicHand.receive),
    (WHO + r"folds", Builder.fold),
    (WHO + r"checks", Builder.check),
    (WHO + r"calls" + SUM, Builder.call),
    (WHO + r"raises" + SUM, Builder.raise_adding),
    (WHO + r"bets" + SUM, Builder.bet),
    (WHO + r"allin" + SUM, Builder.put_in),
    (WHO + r"caps" + SUM, wpn.reach_cap),
    (WHO + r"has small blind" + SUM, posting(Post.SMALL_BLIND)),
    (WHO + r"has big blind" + SUM, posting(Post.BIG_BLIND)),
    (WHO + r"posts ante" + SUM, posting(Post.ANTE)),
    (WHO + r"ante" + SUM, posting(Post.ANTE)),
    (WHO + r"posts" + SUM + r" as a dead bet", posting(Post.DEAD)),
    (WHO + r"posts" + SUM, posting(Post.ENTRY)),
    (WHO + r"straddles?" + SUM, posting(Post.STRADDLE)),
    (WHO + r"bring in" + SUM, Builder.bring_in),
    # The summary repeats a muck, and may add the cards.
    (WHO + r"(?:mucks cards|sitting out|is timed out\.|wait BB)", Builder.ignore),
    (r"Seat (?P<number>\d\d?): (?P<who>.{1,100}) \({amount}\)\.?", Builder.sit),
    (
        r"\*\*\* (?:FLOP|TURN|RIVER) \*\*\*: (?:\[{cards:earlier}\] )?\[{cards}\]",
        Builder.deal_board,
    ),
    (r"Uncalled bet \({amount}\) returned to {name}", Builder.return_bet),
    (r"-+ Summary -+", ClassicHand.begin_summary),
    (r"Seat (?P<number>\d\d?) is the button", Builder.place_button),
    (r"\*\*\* [A-Z][a-z]{3,6} street \*\*\*", ClassicHand.next_street),
    (r"Game started at: (?P<time>\d{4}/\d\d?/\d\d? \d\d?:\d\d?:\d\d?)", start),
    (
        r"Game ID: (?P<number>\d+) (?P<low>[^ /]{1,30})/(?P<high>[^ ]{1,30}) (?P<table>.{0,150})"
        r"\((?P<game>[^()]{1,40})\)(?: (?P<size>\d\d?)-max)?",
        title,
    ),
)

SUMMARY = Patterns(
    # It also lists those who sat down during the hand.
    (WHO + r"does not show cards\. ?Bets: 0\. Collects: 0\. \w+: 0\.", Builder.ignore),
    (WHO + r"(?:does not|doesn't) show cards" + RESULT, settle),
    (WHO + r"mucks \(does not show(?: cards|: \[{cards}\])\)" + RESULT, muck),
    (WHO + r"shows: [^\[\]]{0,80}\[{cards}\](?: Low hand \([^()]{0,40}\))?" + RESULT, show),
    (r"Pot: {amount}(?:\. Rake:? {amount:rake})?(?:\. JP fee:? {amount:jackpot})?\.?", pot),
    (r"Board: \[{cards}\]", Builder.restate_board),
    (r"Game ended at: .*", ClassicHand.end),
)

FORMAT = Site(
    name="wpn-classic",
    title="Winning Poker Network, before 2019",
    header=HEADER,
    hint="Game started at:",
    landmark=r"^-+ Summary -+$|^Game ID: \d",
    play=PLAY,
    summary=SUMMARY,
    builder=ClassicHand,
).format
