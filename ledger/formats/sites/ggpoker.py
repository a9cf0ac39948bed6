"""GGPoker text, as its PokerCraft service exports it: cash, Rush & Cash and tournament hands."""

from ledger.events import Post
from ledger.formats.builder import Builder, paying, posting
from ledger.formats.sites.shared import banners
from ledger.formats.sites.shared.banners import ALL_IN
from ledger.formats.sites.shared.patterns import Patterns
from ledger.formats.sites.shared.scanner import Site

# Other rooms' headers end in the same words, after their own names.
HEADER = r"(?<![A-Za-z\"])(?<![A-Za-z] )(?:GG)?Poker Hand #(?P<number>[A-Z]{0,4}[0-9]+):"


def start(hand: Builder, number: str, rest: str) -> None:
    banners.start(hand, number, rest)
    hand.header["fast_fold"] = number.startswith("RC")


PLAY = Patterns(
    *banners.COLON_ACTIONS,
    *banners.DEALING,
    (HEADER + r"(?P<rest>.{0,500})", start),
    *banners.TABLE,
    (r"{player}: (?:posts )?straddle {amount}" + ALL_IN, banners.straddle_to),
    (r"{player}: posts missed blind {amount}" + ALL_IN, posting(Post.DEAD)),
    (r"{player}: Bet & Muck {amount}" + ALL_IN, Builder.bet),
    (r"{player}: Bet & Muck folds", Builder.muck),
    (r"Cash Drop to Pot ?: total {amount}", Builder.add_house_money),
    # A cash-out here is insurance: the pot is still played for, and the house settles beside it.
    (r"{player}: Receives Cashout \({amount}\)", paying("cash-out")),
    (r"{player}: Pays Cashout Risk \({amount}\)", paying("cash-out", to_house=True)),
    (
        r"{player}: pays? premium of all-in insurance \({amount}\)",
        paying("insurance", to_house=True),
    ),
    (
        r"{player}: (?:get|receive)s? (?:a |the )?compensation .{0,30}insurance \({amount}\)",
        paying("insurance"),
    ),
    (r"{player}: (?:Chooses to EV Cashout|gets? an all-in insurance .*)", Builder.ignore),
)

SUMMARY = Patterns(
    *banners.SEAT_SUMMARIES,
    *banners.TOTALS,
    (r"FIRST|SECOND|THIRD", Builder.ignore),
)

FORMAT = Site(
    name="ggpoker",
    title="GGPoker",
    header=HEADER,
    hint="Poker Hand #",
    landmark=banners.LANDMARK,
    play=PLAY,
    summary=SUMMARY,
    after_name=":",
).format
