"""Winamax text: cash, Go Fast and tournament hands."""

import re

from ledger.events import BroughtIn, Post, Raised, Seat, Seated
from ledger.formats.builder import Builder, Flag, posting
from ledger.formats.implied import paid_in
from ledger.formats.sites.shared import banners
from ledger.formats.sites.shared.absences import CashAbsences
from ledger.formats.sites.shared.banners import ALL_IN
from ledger.formats.sites.shared.headers import game_in, set_game, set_stakes, set_time
from ledger.formats.sites.shared.patterns import Patterns, expand
from ledger.formats.sites.shared.scanner import Site
from ledger.money import currency_in

HEADER = r"Winamax Poker [-–—] (?P<kind>.{1,300}?) [-–—] HandId: #(?P<number>[-0-9]+)"
_STAKES = re.compile(expand(r"\((?:{amount:ante}/)?{amount:low}/{amount:high}\)"))


def start(hand: Builder, kind: str, number: str, rest: str) -> None:
    tournament = re.match(r'Tournament(?: "(.*)")?', kind)
    hand.header.update(
        hand=number,
        tournament=(tournament[1] or "") if tournament else None,
        fast_fold=kind.upper().startswith(("GO FAST", "HOLD-UP", "ESCAPE")),
        uncalled_in_winnings=True,
    )
    stakes = _STAKES.search(rest)
    set_game(hand, game_in(rest[: stakes.start()] if stakes else rest))
    if stakes:
        hand.use_currency(None if tournament else currency_in(stakes["high"]))
        set_stakes(hand, stakes["low"], stakes["high"], ante=stakes["ante"])
    set_time(hand, rest)


def post_small_blind_late(hand: Builder, seat: Seat, amount: str, all_in: Flag) -> None:
    """Both missed blinds may be given here in one sum, and the big one then as nothing."""
    if hand.chips(amount) > hand.header.get("big_blind", hand.chips(amount)):
        hand.post_both_blinds(seat, amount, all_in)
    else:
        hand.post(seat, Post.DEAD, hand.chips(amount), all_in)


def post_big_blind_late(hand: Builder, seat: Seat, amount: str, all_in: Flag) -> None:
    if chips := hand.chips(amount):
        hand.post(seat, Post.ENTRY, chips, all_in)


def sit(hand: Builder, number: str, who: str, amount: str | None) -> None:
    hand.sit(number, who, amount, out=amount is None)


def raise_to(hand: Builder, seat: Seat, size: str, amount: str, all_in: Flag) -> None:
    """The total after a bring-in may leave that out, which the limit or the stack then shows."""
    if hand.street or hand.boards or not hand.has(BroughtIn):
        hand.raise_by_to(seat, size, amount, all_in)
        return
    if not hand.has(BroughtIn, seat) or hand.has(Raised, seat):
        hand.raise_to(seat, amount, all_in)
        return
    stack = next(e.stack or 0 for e in hand.events if type(e) is Seated and e.seat == seat)
    full_raise = max(hand.wagers.values(), default=0) + hand.header.get("small_bet", 0)
    added = hand.chips(amount)
    if added in (stack - paid_in(hand.events)[seat], full_raise - hand.wagers.get(seat, 0)):
        hand.raise_adding(seat, amount, all_in)
    else:
        hand.raise_to(seat, amount, all_in)


def total_pot(hand: Builder, amount: str, rounded: Flag, rake: str | None) -> None:
    if not rounded:
        hand.state_pot(amount, after_rake=True)
    hand.rake(rake or "0")


PLAY = Patterns(
    (r"{player} folds", Builder.fold),
    (r"{player} checks", Builder.check),
    (r"{player} calls {amount}" + ALL_IN, Builder.call),
    (r"{player} bets {amount}" + ALL_IN, Builder.bet),
    (r"{player} raises -?{amount:size} to {amount}" + ALL_IN, raise_to),
    (r"{player} posts ante {amount}" + ALL_IN, posting(Post.ANTE)),
    (r"{player} posts small blind {amount}" + ALL_IN, posting(Post.SMALL_BLIND)),
    (r"{player} posts big blind {amount}" + ALL_IN, posting(Post.BIG_BLIND)),
    (r"{player} posts small blind {amount}" + ALL_IN + " out of position", post_small_blind_late),
    (r"{player} posts big blind {amount}" + ALL_IN + " out of position", post_big_blind_late),
    (r"{player} (?:posts straddle|straddles) {amount}" + ALL_IN, posting(Post.STRADDLE)),
    (r"{player} (?:brings in|bring-in) {amount}" + ALL_IN, Builder.bring_in),
    (r"{player} discards (?P<count>\d) cards?(?: \[{cards}\])?", Builder.discard),
    (r"{player} discards \[{cards}\]", Builder.discard),
    (r"{player} stands pat(?: \[{cards:}\])?", Builder.discard),
    (r"{player} shows \[{cards}\](?: .*)?", Builder.show),
    (r"{player} mucks(?: hand)?", Builder.muck),
    (
        r"{player} collected {amount} from (?P<pot>(?:main |side )?pot(?: \d+)?)"
        r"(?: ?\((?:HI|LO)\))?",
        Builder.win,
    ),
    (r"Seat (?P<number>\d\d?): (?P<who>.{1,100}) \({amount}?(?:, {amount:} bounty)?\)", sit),
    *banners.DEALING,
    (HEADER + r"(?P<rest>.{0,500})", start),
    *banners.TABLE,
    (
        r"\*\*\* (?:[4-7]th STREET|FOURTH|FIFTH|SIXTH|SEVENTH|(?:[A-Z]{5,6}-)?DRAW) \*\*\*",
        Builder.next_street,
    ),
    (r"\*\*\* (?:ANTE/BLINDS|3rd STREET|THIRD|[A-Z]{5,6}-BET) \*\*\*", Builder.ignore),
    (r"(?:Hold-up|Escape) to Pot: total {amount}", Builder.add_house_money),
    (r".{1,100} (?:denies (?:big|small) blind|deny [BS]B {amount:})", Builder.ignore),
)

SUMMARY = Patterns(
    *banners.SEAT_SUMMARIES,
    (r"Total pot {amount}(?P<rounded>[kM])? \| (?:No rake|Rake {amount:rake})", total_pot),
    *banners.TOTALS,
)

FORMAT = Site(
    name="winamax",
    title="Winamax",
    header=HEADER,
    hint="HandId: #",
    landmark=banners.LANDMARK,
    play=PLAY,
    summary=SUMMARY,
    builder=CashAbsences,
).format
