"""PokerStars text: cash, Zoom, Home Game and tournament hands, and rooms that borrow the layout."""

import re
from typing import Final

from ledger.errors import BadRecord
from ledger.events import Dealt, Post, Seat, Shown, Won
from ledger.formats.builder import Builder, Flag, posting
from ledger.formats.implied import BIG_OMAHA
from ledger.formats.sites.shared import banners
from ledger.formats.sites.shared.banners import ALL_IN
from ledger.formats.sites.shared.patterns import Patterns
from ledger.formats.sites.shared.scanner import Site

ROOMS: Final = {
    "POKERSTARS": "pokerstars",
    "FULL TILT": "pokerstars",  # It ran on PokerStars' software from 2016.
    "RUN IT ONCE POKER": "run-it-once",
    "POKERMASTER": "poker-club",
    "POKERBROS": "poker-club",
    "PPPOKER": "poker-club",
    "MPLPOKER": "poker-club",
    "SUPREMAPOKER": "poker-club",
}
LONGEST_NUMBER: Final = 15  # Digits. PPPoker's converters borrow the name, but number by the time.
HEADER = (
    rf"(?<!\")(?i:(?P<room>{'|'.join(ROOMS)}) (?P<zoom>Zoom )?(?:Home Game )?(?:Hand|Game))"
    r" #(?P<number>[0-9]+):"
)
# These sound like games that we know, and are played by other rules.
NOVELTIES: Final = (
    "Swap Hold'em",
    "Deep Water",
    "Tempest Hold'em",
    "Unfold Hold'em",
    "Fusion",
    "Power Up",
)


def start(hand: Builder, room: str, zoom: Flag, number: str, rest: str) -> None:
    if "{" in rest:
        rest = re.sub(r"^ *\{[^{}]*\}", "", rest)  # A Home Game's club.
    fast = bool(zoom) or "Zoom" in rest
    site = "poker-club" if len(number) > LONGEST_NUMBER else ROOMS[room.upper()]
    hand.header.update(hand=number, site=site, fast_fold=fast)
    for novelty in NOVELTIES:
        if novelty in rest:
            raise BadRecord(f"'{novelty}' is not a game that floorcall knows")
    banners.start(hand, number, rest)


def raise_to(hand: Builder, seat: Seat, size: str, amount: str, all_in: Flag) -> None:
    """Converters, which give no time zone or write for a club, may give the total twice."""
    converted = hand.header.get("zone") is None or hand.header["site"] == "poker-club"
    if converted and size == amount:
        hand.raise_to(seat, amount, all_in)
    else:
        hand.raise_by_to(seat, size, amount, all_in)


def post_bomb(hand: Builder, seat: Seat, amount: str, all_in: Flag) -> None:
    hand.add_option("bomb-pot")
    hand.post(seat, Post.ANTE, hand.chips(amount), all_in)


def total_pot(hand: Builder, amount: str, rake: str) -> None:
    """MPL gives winnings before the rake, so the winner pays that beside the pot."""
    hand.state_pot(amount)
    wins = [e for e in hand.events if type(e) is Won] if "MPL" in hand.source.text[:9] else []
    if len({win.seat for win in wins}) == 1 and sum(w.amount for w in wins) == hand.chips(amount):
        hand.pay_aside(wins[0].seat, -hand.chips(rake), "rake")
        rake = "0"
    hand.rake(rake)


def summarise(hand: Builder) -> None:
    hand.begin_summary()
    _count_omaha_cards(hand)
    if hand.header.get("zone") is None and hand.header.get("table", "").startswith("#"):
        hand.header["site"] = "online"  # A converter wrote this, from another room's hand.


def deal(hand: Builder, seat: Seat, cards: str) -> None:
    hand.deal(seat, cards)
    if cards.count(" ") + 1 in BIG_OMAHA:
        _count_omaha_cards(hand)  # Now, in case the record stops before its summary.


def _count_omaha_cards(hand: Builder) -> None:
    """The club apps' converters call every size of Omaha by the one name."""
    if hand.header["site"] != "poker-club" or hand.header["game"] != "omaha":
        return
    sizes = {len(event.down) for event in hand.events if type(event) is Dealt}
    sizes |= {len(event.cards) for event in hand.events if type(event) is Shown}
    if len(sizes) == 1:
        hand.header["game"] = BIG_OMAHA.get(sizes.pop(), "") + "omaha"


PLAY = Patterns(
    (banners.RAISES, raise_to),
    *banners.COLON_ACTIONS,
    (r"\*\*\* SUMMARY \*\*\*", summarise),
    (banners.DEALT, deal),
    *banners.DEALING,
    *banners.TABLE,
    (HEADER + r"(?P<rest>.{0,500})", start),
    (r"{player}: posts straddle {amount}" + ALL_IN, posting(Post.STRADDLE)),
    (r"{player}: posts (?:the )?bomb pot(?: ante)? {amount}" + ALL_IN, post_bomb),
    (r"{player}: brings[- ]in (?:low )?for {amount}" + ALL_IN, Builder.bring_in),
    (r"{player}: completes it to {amount}" + ALL_IN, Builder.complete),
    (r"{player}: discards (?P<count>\d) cards?(?: \[{cards}\])?", Builder.discard),
    (r"{player}: stands pat(?: on \[{cards:}\])?", Builder.discard),
    (r"{player} said, \".*", Builder.ignore),
    (
        r"\*\*\* (?:[456]th STREET|RIVER|(?:FIRST |SECOND |THIRD )?DRAW) \*\*\*",
        Builder.next_street,
    ),
    (r"Betting is capped", Builder.announce_cap),
    (r"Hand cancell?ed.{0,100}", Builder.cancel),
    (r"STP added: {amount}", Builder.add_house_money),
    (
        r"\*\*\* (?:DEALING HANDS|3rd STREET) \*\*\*|No low hand qualified|The deck is reshuffled"
        r"|Pair on board - a double bet is allowed|# \{.*",
        Builder.ignore,
    ),
    (
        r".{1,100}(?:: sits out| is sitting out| leaves the table| joins the table at seat #\d+"
        r"| has timed out(?: while (?:being )?disconnected)?| is (?:dis)?connected| has returned"
        r"| was removed from the table.*| will be allowed to play after the button| said, \".*"
        r"| finished the tournament.*| wins the tournament.*| (?:re-buys|takes the add-on) and .*"
        r"| wins .{1,40} for (?:eliminating|splitting the elimination of) .*"
        r"| wins an? (?:entry|.{1,100} ticket).*)",
        Builder.ignore,
    ),
)

SUMMARY = Patterns(
    *banners.SEAT_SUMMARIES,
    # Run It Once lists its splash as one more pot, so its other figures are not the pots as won.
    (r"Total pot {amount} (?:.{0,500}\| STP {amount:} )?\| Rake {amount:rake}", total_pot),
    *banners.TOTALS,
    (r"Hand ended at .*", Builder.ignore),
)

FORMAT = Site(
    name="pokerstars",
    title="PokerStars",
    header=HEADER,
    hint=r"#[0-9]+:",
    landmark=banners.LANDMARK,
    play=PLAY,
    summary=SUMMARY,
    after_name=":",
).format
