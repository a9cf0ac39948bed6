"""Winning Poker Network text (Americas Cardroom and its skins), as written since 2019."""

import re

from ledger.errors import BadRecord
from ledger.events import Betting, Post, Posted, Seat, Shown
from ledger.formats.builder import Builder, Flag, posting
from ledger.formats.implied import paid_in
from ledger.formats.sites.shared import banners
from ledger.formats.sites.shared.absences import NotedAbsences
from ledger.formats.sites.shared.banners import ALL_IN
from ledger.formats.sites.shared.headers import set_game, set_stakes, set_time
from ledger.formats.sites.shared.patterns import Patterns, expand
from ledger.formats.sites.shared.scanner import Site
from ledger.money import currency_in

HEADER = r"(?<![\w\"] )(?:Game )?Hand #[0-9]+ - (?=.{0,200}Limit\))"

LEFT_OUT = r" (?:sits out|waits for big blind|will be allowed to play after the button)"
SPELLINGS = {"Card": " Card", "Six Plus": "6+", "All-in or Fold": "No"}

_TOURNAMENT = re.compile(r"Tournament #(\d+)")
_GAME = re.compile(r"(?:^|- )(?P<game>(?:(?! - )[^()]){1,40}?) ?\((?P<betting>[^()]{1,30} Limit)\)")
_STAKES = re.compile(
    expand(r"[ (]{amount:low}/{amount:high}\)?(?: ?- {amount:cap} Cap)?(?![/0-9])")
)


def start(hand: Builder, number: str, title: str) -> None:
    hand.header["hand"] = number
    hand.summary_gives_parts = True
    game = _GAME.search(title)
    stakes = _STAKES.search(title, game.end()) if game else None
    if not (game and stakes):
        raise BadRecord("the header does not give a game and its stakes")
    words = f"{game['betting']} {game['game']}"
    set_game(hand, re.sub("|".join(SPELLINGS), lambda word: SPELLINGS[word[0]], words))
    rank_short_deck(hand)
    tournament = _TOURNAMENT.search(title)
    hand.header["tournament"] = tournament[1] if tournament else None
    hand.use_currency(None if tournament else currency_in(stakes["high"]))
    # A limit level might be named for its bets or for its blinds, so the posts decide.
    if not (tournament and hand.header["betting"] is Betting.LIMIT):
        set_stakes(hand, stakes["low"], stakes["high"], maximum=stakes["cap"])
    set_time(hand, title[stakes.end() :])


def rank_short_deck(hand: Builder) -> None:
    if hand.header["game"] == "short-deck":
        hand.add_option("trips-beat-straight")


def reach_cap(hand: Builder, seat: Seat, amount: str) -> None:
    """At a capped table, only a player who reaches the cap reveals how much it is."""
    hand.put_in(seat, amount, all_in=None)
    hand.header.setdefault("maximum", paid_in(hand.events)[seat])


def table(hand: Builder, title: str, size: str, button: str | None) -> None:
    title = title.removeprefix("Table '").removesuffix("'") if title[-1] == "'" else title
    hand.header.update(table=title, table_size=int(size), button=button and int(button))


def post_dead(hand: Builder, seat: Seat, amount: str, all_in: Flag) -> None:
    """A missed small blind alone, or both blinds in one sum."""
    if hand.chips(amount) < max(hand.wagers.values(), default=0):
        hand.post(seat, Post.DEAD, hand.chips(amount), all_in)
    else:
        hand.post_both_blinds(seat, amount, all_in)


def deal_one(hand: Builder, seat: Seat, cards: str) -> None:
    """Before the antes and blinds, a single card is the draw for the button."""
    if hand.has(Posted):
        hand.deal(seat, cards)


def show(hand: Builder, seat: Seat, cards: str) -> None:
    """A hand that is run twice is shown twice. A dash stands for a card that stays hidden."""
    if not hand.has(Shown, seat):
        hand.show(seat, cards.replace("-", ""))


def seat_summary(hand: Builder, number: str, outcome: str) -> None:
    """Where a split pot is run twice, the summary's winnings are not those that were paid."""
    garbled = hand.paid_in_play and len(hand.boards) > 1 and "hi-lo" in hand.header["game"]
    banners.seat_summary(hand, number, outcome.partition(" and won")[0] if garbled else outcome)


def total_pot(hand: Builder, amount: str, rake: str | None, jackpot: str | None) -> None:
    hand.state_pot(amount, after_rake=True)
    if rake:
        hand.rake(rake)
    if jackpot:
        hand.rake(jackpot, "jackpot")


PLAY = Patterns(
    (r"{player} folds", Builder.fold),
    (r"{player} checks", Builder.check),
    (r"{player} calls {amount}" + ALL_IN, Builder.call),
    (r"{player} raises {amount:size} to {amount}" + ALL_IN, Builder.raise_adding_to),
    (r"{player} bets {amount}" + ALL_IN, Builder.bet),
    (r"{player} caps {amount}", reach_cap),
    (r"{player} posts the small blind {amount}" + ALL_IN, banners.small_blind),
    (r"{player} posts the big blind {amount}" + ALL_IN, banners.big_blind),
    (r"{player} posts (?:the )?ante {amount}" + ALL_IN, posting(Post.ANTE)),
    (r"{player} posts {amount}" + ALL_IN, posting(Post.ENTRY)),
    (r"{player} posts dead {amount}" + ALL_IN, post_dead),
    (r"{player} (?:posts (?:the )?straddle|straddles?) {amount}" + ALL_IN, posting(Post.STRADDLE)),
    (r"{player} brings in {amount}" + ALL_IN, Builder.bring_in),
    (r"{player} shows \[{cards}\](?: .*)?", show),
    (r"{player} mucks(?: hand)?(?: \[{cards}\])?", Builder.muck),
    (r"{player} collected {amount} from (?P<pot>main pot|side pot-\d+)(?: [123])?", Builder.win),
    (r"{player} does not show", Builder.ignore),
    (
        r"Seat (?P<number>\d\d?): (?P<who>.{1,100}) \({amount}\)(?P<out> is sitting out)?",
        Builder.sit,
    ),
    (r"(?:Main pot|Side pot ?\(\d+\))(?: [123])? {amount:}(?: \| Rake {amount:})?", Builder.ignore),
    (r"Uncalled bet \({amount}\) returned to {name}", Builder.return_bet),
    (r"Dealt to {name}(?<![cdhs]\]) \[(?P<cards>\w\w)\]", deal_one),
    *banners.DEALING,
    (r"\*\*\* [4-7]th STREET \*\*\*", Builder.next_street),
    (r"\*\*\* (?:3rd STREET|RUN IT TWICE) \*\*\*", Builder.ignore),
    (r"(?:Game )?Hand #(?P<number>\d+) - (?P<title>.*)", start),
    (
        r"(?P<title>.{1,100}) (?P<size>\d\d?)-max(?: Seat #(?P<button>\d\d?) is the button)?",
        table,
    ),
    (r"{player}" + LEFT_OUT, NotedAbsences.excuse),
    (r".{1,110}" + LEFT_OUT, Builder.ignore),
)

SUMMARY = Patterns(
    (r"Seat (?P<number>\d\d?): (?P<outcome>.* showed .* and won .*)", seat_summary),
    *banners.SEAT_SUMMARIES,
    (r"Total pot {amount}(?: \| Rake {amount:rake})?(?: \| JP Fee {amount:jackpot})?", total_pot),
    (r"Board(?: (?P<run>[123]))? \[{cards}\]", Builder.restate_board),
)

FORMAT = Site(
    name="wpn",
    title="Winning Poker Network",
    header=HEADER,
    hint="Hand #",
    landmark=r"^\*\*\* (?:HOLE CARDS|SUMMARY) \*\*\*|-max Seat #\d+ is the button",
    play=PLAY,
    summary=SUMMARY,
    builder=NotedAbsences,
).format
