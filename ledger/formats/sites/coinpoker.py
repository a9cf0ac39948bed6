"""CoinPoker text: cash and tournament hands, bomb pots and splashes."""

from ledger.events import CashedOut, Commented, Post, PotStated, Seat
from ledger.formats.builder import Builder, Flag, posting
from ledger.formats.sites.shared import banners
from ledger.formats.sites.shared.patterns import Patterns
from ledger.formats.sites.shared.scanner import Site
from ledger.hand import Source
from ledger.money import Chips

HEADER = r"(?<!\")CoinPoker Hand #(?P<number>[0-9]+):"
ALL_IN = r"(?P<all_in> ALLIN| and is all-in)?"


class CoinPokerHand(Builder):
    def __init__(self, source: Source, scale: int) -> None:
        super().__init__(source, scale)
        self.splash: Chips = 0
        self.summary_gives_parts = True
        self.auto_blinds: dict[Seat, Chips] = {}

    def start(self, number: str, rest: str) -> None:
        banners.start(self, number, rest.replace(" BombPot", ""))
        if " BombPot" in rest:
            self.add_option("bomb-pot")

    def join_tournament(self, title: str, number: str, rest: str) -> None:
        banners.table(self, title, rest)
        self.header.update(tournament=number, currency=None)

    def post_auto_blind(self, seat: Seat, amount: str, all_in: Flag) -> None:
        self.auto_blinds[seat] = self.chips(amount)
        self.post(seat, Post.ENTRY, self.auto_blinds[seat], all_in)

    def raise_over_post(self, seat: Seat, size: str, amount: str, all_in: Flag) -> None:
        """Both figures of a raise leave out the raiser's own automatic blind."""
        left_out = 0 if self.boards else self.auto_blinds.get(seat, 0)
        self.raise_chips(seat, self.chips(size) + left_out, self.chips(amount) + left_out, all_in)

    def sell_hand(self, seat: Seat, amount: str, fee: str | None) -> None:
        """One cash-out is written again under each pot that the player was in."""
        if not any(
            type(e) is CashedOut and (e.seat, e.amount) == (seat, self.chips(amount))
            for e in self.events
        ):
            self.cash_out(seat, amount, fee)

    def drop_splash(self, amount: str) -> None:
        """The total counts a splash, but nobody collects it: the record never says who got it."""
        self.splash += self.chips(amount)
        self.add(Commented(f"a splash of {amount} was paid outside the pot"))

    def state_pot(self, amount: str, pot: str | None = None, after_rake: bool = False) -> None:
        if self.splash and pot is None:
            self.add(PotStated(max(self.chips(amount) - self.splash, 0)))
        else:
            super().state_pot(amount, pot, after_rake)


PLAY = Patterns(
    (banners.RAISES, CoinPokerHand.raise_over_post),
    (banners.CASHES_OUT, CoinPokerHand.sell_hand),
    *banners.COLON_ACTIONS,
    *banners.DEALING,
    (HEADER + r"(?P<rest>.{0,500})", CoinPokerHand.start),
    *banners.TABLE,
    (r"{player}: RETURN {amount}", Builder.return_bet),
    (r"{player}: ALLIN {amount}", Builder.put_in),
    (r"{player}: posts auto big blind {amount}" + ALL_IN, posting(Post.ENTRY)),
    (r"{player}: (?:STRADDLE|(?:posts )?straddle) {amount}" + ALL_IN, posting(Post.STRADDLE)),
    (r"{player}: AUTOBB {amount}" + ALL_IN, CoinPokerHand.post_auto_blind),
    (r"{player}: posts ante {amount}" + ALL_IN, posting(Post.ANTE)),
    (r"{player}: posts small blind {amount}" + ALL_IN, banners.small_blind),
    (r"{player}: posts big blind {amount}" + ALL_IN, banners.big_blind),
    (r"(?:MEGA )?SPLASH dropped {amount}", CoinPokerHand.drop_splash),
    (
        r"Tournament '(?P<title>.{0,200})' '(?P<number>\d+)'(?P<rest>[^']{0,200})",
        CoinPokerHand.join_tournament,
    ),
)

SUMMARY = Patterns(*banners.SEAT_SUMMARIES, *banners.TOTALS, (r"Game ended: .*", Builder.ignore))

FORMAT = Site(
    name="coinpoker",
    title="CoinPoker",
    header=HEADER,
    hint="CoinPoker Hand #",
    landmark=banners.LANDMARK,
    play=PLAY,
    summary=SUMMARY,
    after_name=":",
    builder=CoinPokerHand,
).format
