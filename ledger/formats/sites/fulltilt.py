"""Full Tilt Poker text, from before the room moved to PokerStars' software in 2016."""

import re

from ledger.errors import BadRecord
from ledger.events import Action, CutShort, Dealt, Post, Posted, Seat
from ledger.formats.builder import Builder, posting
from ledger.formats.implied import paid_in
from ledger.formats.sites.shared import banners
from ledger.formats.sites.shared.absences import NotedAbsences
from ledger.formats.sites.shared.headers import set_game, set_stakes, set_time
from ledger.formats.sites.shared.patterns import Patterns, Verb, expand
from ledger.formats.sites.shared.scanner import Site
from ledger.money import currency_in

HEADER = r"(?<!\")Full ?Tilt ?Poker(?:\.[a-z]{2,3})? Game #(?P<number>[0-9]+):"
ALL_IN = r"(?P<all_in>,? and is (?:all in|capped))?"
RUNNING_POT = r"(?: \((?:Total )?Pot: .*)?"

STAKES = expand(r"{amount:low}/{amount:high}(?: Ante {amount:ante})?")
GAME = expand(r"(?:{amount:cap} )?(?i:Cap )?(?P<game>.*)")
ZEROS = {"K": 3, "M": 6, "B": 9}


def start(hand: Builder, number: str, place: str, first: str, second: str, at: str) -> None:
    """The stakes and the game come in either order."""
    hand.header["hand"] = number
    if not re.fullmatch(STAKES, _in_full(first)):
        first, second = second, first
    stakes, game = re.fullmatch(STAKES, _in_full(first)), re.fullmatch(GAME, second)
    if not (stakes and game):
        raise BadRecord("the header gives no stakes")
    set_game(hand, game["game"])
    _read_place(hand, place)
    hand.use_currency(currency_in(stakes[0]))
    set_stakes(hand, stakes["low"], stakes["high"], ante=stakes["ante"], maximum=game["cap"])
    set_time(hand, at)
    if "(partial)" in at:
        hand.add(CutShort())


def _in_full(stakes: str) -> str:
    """Large stakes are shortened: `1.5K` is 1500."""

    def spell(figure: re.Match[str]) -> str:
        return figure[1] + (figure[2] or "").ljust(ZEROS[figure[3]], "0")

    return re.sub(r"(\d{1,3})(?:\.(\d{1,3}))?([KMB])\b", spell, stakes)


def _read_place(hand: Builder, place: str) -> None:
    """`Table Aspen (6 max, deep)`, or `Daily Dollar (123456), Table 7` in a tournament."""
    if event := re.search(r"\((\d+)\), (?:Table )?(.*)", place):
        hand.header.update(tournament=event[1], table=event[2])
    else:
        hand.header["table"] = place.removeprefix("Table ").partition(" (")[0]
    if size := re.search(r"[( ](\d\d?) max|\(heads up", place):
        hand.header["table_size"] = int(size[1] or 2)
    hand.header["fast_fold"] = bool(re.search(r"\bRush\b|^Table Mach \d", place))


def wagering(verb: Verb) -> Verb:
    """A header may say only that there is a cap. The first player to reach it shows its size."""

    def wager(hand: Builder, seat: Seat, amount: str, all_in: str | None) -> None:
        verb(hand, seat, amount, all_in)
        if all_in and "capped" in all_in:
            hand.header.setdefault("maximum", paid_in(hand.events)[seat])

    return wager


def check(hand: Builder, seat: Seat) -> None:
    """Where the antes take every chip, a check stands in for each blind that is not posted."""
    last = hand.events[-1]
    if not (type(last) is Posted and last.kind is Post.ANTE and last.all_in):
        hand.check(seat)


def numbered_street(hand: Builder, number: str) -> None:
    """Stud streets are numbered by the cards that a player holds."""
    if int(number) > (2 if hand.header.get("game") == "five-card-stud" else 3):
        hand.next_street()


def total_pot(hand: Builder, amount: str, figures: str) -> None:
    """A hand that never began, because a blind went unposted, has a pot of nothing."""
    played = any(isinstance(event, Action | Dealt) for event in hand.events)
    if played or hand.chips(amount):
        banners.total_pot(hand, amount, figures)
    else:
        hand.cancel()


def summarise_one_run(hand: Builder) -> None:
    hand.summary_gives_parts = True


def sat_out(hand: NotedAbsences, number: str) -> None:
    hand.excuse(int(number))


def folded(hand: NotedAbsences, number: str) -> None:
    hand.dealt_in.add(int(number))
    banners.folded_in_summary(hand, number)


PLAY = Patterns(
    (r"{player} folds", Builder.fold),
    (r"{player} checks", check),
    (r"{player} calls {amount}" + ALL_IN, wagering(Builder.call)),
    (r"{player} bets {amount}" + ALL_IN, wagering(Builder.bet)),
    (r"{player} raises to {amount}" + ALL_IN, wagering(Builder.raise_to)),
    (r"{player} antes {amount}" + ALL_IN, posting(Post.ANTE)),
    (r"{player} posts the small blind of {amount}" + ALL_IN, posting(Post.SMALL_BLIND)),
    (r"{player} posts the big blind of {amount}" + ALL_IN, banners.big_blind),
    (r"{player} posts a dead small blind of {amount}" + ALL_IN, posting(Post.DEAD)),
    (r"{player} posts {amount}" + ALL_IN, posting(Post.ENTRY)),
    (r"{player} (?:straddles(?: for)?|posts a straddle of) {amount}" + ALL_IN, banners.straddle_to),
    (r"{player} brings in for {amount}" + ALL_IN, Builder.bring_in),
    (r"{player} completes it to {amount}" + ALL_IN, Builder.complete),
    (r"{player} discards (?P<count>\d) cards?(?: \[{cards}\])?", Builder.discard),
    (r"{player} stands pat(?: on \[{cards:}\])?", Builder.discard),
    (r"{player} shows \[{cards}\](?: .*)?", Builder.show),
    (r"{player} mucks", Builder.muck),
    (
        # `pot 2` is the second run's share, and the order of numbered side pots is not known.
        r"{player} (?:wins|ties for) (?:the )?(?:high |low )?"
        r"(?:(?P<pot>(?:main |side )?pot)|(?:main |side )?pot #?\d\d?) \({amount}\)(?: with .*)?",
        Builder.win,
    ),
    (
        r"{player}(?:: .*| shows [^\[]*| is dealt \d cards?| is (?:high|low) with \[{cards:}\])",
        Builder.ignore,
    ),
    (
        r"Seat (?P<number>\d\d?): (?P<who>.{1,100}) \({amount}\)(?P<out>, is sitting out)?",
        Builder.sit,
    ),
    (r"The button is in seat #(?P<number>\d\d?)", Builder.place_button),
    (r"Uncalled bet of {amount} returned to {name}", Builder.return_bet),
    *banners.DEALING,
    (
        HEADER + r" (?P<place>.{1,200}) - (?P<first>.{1,60}?) - (?P<second>.{1,60}?)"
        r" - (?P<at>\d\d?:\d\d.{0,100})",
        start,
    ),
    (r"\*\*\* (?P<number>[2-7])(?:ND|RD|TH) STREET \*\*\*" + RUNNING_POT, numbered_street),
    (r"\*\*\* (?:FIRST |SECOND |THIRD )?DRAW \*\*\*" + RUNNING_POT, Builder.next_street),
    (r"Hand #?\d* ?(?:has been|was) cancell?ed.{0,100}", Builder.cancel),
    (
        r"Seats: \d+|\([2-8A,]{9}\)|No low hand qualified|Time has expired|The blinds are now .*"
        r"|The (?:deck|discards?) (?:is|are|has been) (?:being )?(?:re)?shuffled.*"
        r"|(?!Seat \d|Board)[^:]{1,15}: .*",  # Chat from a player who is not in the hand.
        Builder.ignore,
    ),
    (
        r".{1,100}(?: has \d+ seconds (?:left )?to (?:act|reconnect)| has requested TIME"
        r"| has (?:timed out|returned|reconnected|been disconnected)| is sitting out| sits down"
        r"| stands up| adds {amount:}| is feeling \w+| \(Observer\):.*"
        r"| (?:rebuys|adds on|has registered late|finishes in|wins the tournament|cashes out).*)",
        Builder.ignore,
    ),
)

SUMMARY = Patterns(
    (r"Seat (?P<number>\d\d?): .* is sitting out", sat_out),
    (r"Seat (?P<number>\d\d?): .* (?:didn't bet \(folded\)|folded before the Flop)", folded),
    *banners.SEAT_SUMMARIES,
    (r"Total pot {amount}(?P<figures>(?: .{0,1000})?)", total_pot),
    *banners.TOTALS,
    (r"\*\*\* SUMMARY \d \*\*\*", summarise_one_run),
    (r"Duration \d.{0,20}|Pot \d {amount:}.{0,200}", Builder.ignore),
)

FORMAT = Site(
    name="fulltilt",
    title="Full Tilt Poker",
    header=HEADER,
    hint=" Game #",
    landmark=banners.LANDMARK,
    play=PLAY,
    summary=SUMMARY,
    builder=NotedAbsences,
).format
