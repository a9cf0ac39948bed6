"""Winning Poker Network text (Americas Cardroom and its skins), as written since 2019."""

import re

from ledger.errors import BadRecord
from ledger.events import Betting, Post, Seat, Shown, Won
from ledger.formats.builder import Builder, posting
from ledger.formats.implied import board_options, paid_in
from ledger.formats.scanner import AMOUNT, Patterns, Site, expand
from ledger.hand import Hand
from ledger.money import currency_in

HEADER = r"(?<![\w\"] )(?:Game )?Hand #[0-9]+ - (?=.{0,200}Limit\))"

GAMES = {
    "Holdem": "holdem",
    "Six Plus Holdem": "short-deck",
    "Omaha": "omaha",
    "Omaha H/L": "omaha-hi-lo",
    "5Card Omaha": "five-card-omaha",
    "5Card Omaha H/L": "five-card-omaha-hi-lo",
    "6Card Omaha": "six-card-omaha",
    "6Card Omaha H/L": "six-card-omaha-hi-lo",
    "7Stud": "seven-card-stud",
    "7Stud H/L": "stud-hi-lo",
}
BETTING = {
    "No": Betting.NO_LIMIT,
    "All-in or Fold": Betting.NO_LIMIT,
    "Pot": Betting.POT_LIMIT,
    "Fixed": Betting.LIMIT,
}

_TITLE = re.compile(
    r"(?:.{0,150}Tournament #(?P<tournament>\d+) - )?(?P<game>[^()]{1,40}?) ?"
    r"\((?P<betting>[^()]{1,30}) Limit\) - "
    + expand(r"(?:Level \d+ \()?{amount:low}/{amount:high}\)?(?: ?- {amount:cap} Cap)?")
    + r"(?:.{0,40}?- (?P<day>\d{4}/\d\d/\d\d) (?P<clock>\d\d:\d\d:\d\d)(?: (?P<zone>[A-Z]{2,5}))?)?"
)
_DROP = re.compile(rf"\| ([A-Za-z ]{{1,30}}) ({AMOUNT})")
_SUMMARY_WIN = re.compile(rf" and won ({AMOUNT})")


class Table(Builder):
    """What the network's two layouts have in common."""

    def name_game(self, game: str | None, words: str) -> None:
        if game is None:
            raise BadRecord(f"'{words[:100]}' is not a game that floorcall knows")
        options = ("trips-beat-straight",) if game == "short-deck" else ()
        self.header.update(site="wpn", game=game, options=options)

    def reach_cap(self, seat: Seat, amount: str) -> None:
        """At a capped table, only a player who reaches the cap reveals how much it is."""
        self.put_in(seat, amount, all_in=None)
        self.header.setdefault("maximum", paid_in(self.events)[seat])

    def finish(self) -> Hand:
        self.sit_out_the_silent()
        if "game" in self.header and self.header.get("tournament") is None:
            self.header["options"] += board_options(self.events)
        return super().finish()


def start(hand: Table, number: str, title: str) -> None:
    hand.header["hand"] = number
    facts = _TITLE.match(title)
    if not facts or facts["betting"] not in BETTING:
        raise BadRecord(f"'{title[:100]}' is not a game that floorcall knows")
    hand.name_game(GAMES.get(facts["game"]), facts["game"])
    hand.header.update(betting=BETTING[facts["betting"]], tournament=facts["tournament"])
    if not facts["tournament"]:
        hand.use_currency(currency_in(facts["high"]))
    # A limit cash table is named for its bets, but a tournament level for its blinds.
    bets = facts["betting"] == "Fixed" and ("Stud" in facts["game"] or not facts["tournament"])
    low, high = ("small_bet", "big_bet") if bets else ("small_blind", "big_blind")
    hand.header.update({low: hand.chips(facts["low"]), high: hand.chips(facts["high"])})
    if facts["cap"]:
        hand.header["maximum"] = hand.chips(facts["cap"])
    if facts["day"]:
        hand.header["time"] = f"{facts['day'].replace('/', '-')}T{facts['clock']}"
        hand.header["zone"] = facts["zone"]


def table(hand: Table, title: str, size: str, button: str | None) -> None:
    title = title.removeprefix("Table '").removesuffix("'") if title[-1] == "'" else title
    hand.header.update(table=title, table_size=int(size), button=button and int(button))


def post_dead(hand: Table, seat: Seat, amount: str, all_in: str | None) -> None:
    """A missed small blind alone, or both blinds in one sum."""
    if hand.chips(amount) < max(hand.wagers.values(), default=0):
        hand.post(seat, Post.DEAD, hand.chips(amount), all_in)
    else:
        hand.post_both_blinds(seat, amount, all_in)


def deal(hand: Table, seat: Seat, cards: str, new: str | None) -> None:
    hand.deal(seat, new or cards)


def show(hand: Table, seat: Seat, cards: str) -> None:
    """A hand that is run twice is shown twice. A dash stands for a card that stays hidden."""
    if not hand.has(Shown, seat):
        hand.show(seat, cards.replace("-", ""))


def total_pot(hand: Table, amount: str, drops: str) -> None:
    hand.state_pot(amount, after_rake=True)
    for label, figure in _DROP.findall(drops):
        hand.rake(figure, {"JP Fee": "jackpot"}.get(label, label.lower()))


def seat_summary(hand: Table, number: str, outcome: str) -> None:
    """A pot won without a showdown is paid only here."""
    seat = int(number)
    name = next((name for name, at in hand.seats.items() if at == seat), None)
    if name is None or not outcome.startswith(name):
        hand.unread(outcome, f"the summary names another player for seat {seat}")
    elif (won := _SUMMARY_WIN.search(outcome, len(name))) and not _paid_in_play(hand):
        hand.win(seat, won[1])


def _paid_in_play(hand: Table) -> bool:
    return any(type(event) is Won and event.pot is not None for event in hand.events)


ALL_IN = r"(?P<all_in> and is all-in)?"
RUN = r"(?: (?P<run>[123]))?"

PLAY = Patterns(
    (r"{player} folds", Builder.fold),
    (r"{player} checks", Builder.check),
    (r"{player} calls {amount}" + ALL_IN, Builder.call),
    (r"{player} raises {amount:} to {amount}" + ALL_IN, Builder.raise_to),
    (r"{player} bets {amount}" + ALL_IN, Builder.bet),
    (r"{player} caps {amount}", Table.reach_cap),
    (r"{player} posts the small blind {amount}" + ALL_IN, posting(Post.SMALL_BLIND)),
    (r"{player} posts the big blind {amount}" + ALL_IN, posting(Post.BIG_BLIND)),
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
    (
        rf"\*\*\* (?:FLOP|TURN|RIVER){RUN} \*\*\* (?:\[{{cards:earlier}}\] )?\[{{cards}}\]",
        Builder.deal_board,
    ),
    (r"Dealt to {name}(?<!\]) \[{cards}\](?: \[{cards:new}\])?", deal),
    (r"Dealt to {name} \[{cards}\](?: \[{cards:new}\])?", deal),
    (r"Uncalled bet \({amount}\) returned to {name}", Builder.return_bet),
    (r"\*\*\* SUMMARY \*\*\*", Builder.begin_summary),
    (r"\*\*\* [4-7]th STREET \*\*\*", Builder.next_street),
    (r"\*\*\* (?:HOLE CARDS|3rd STREET|RUN IT TWICE|SHOW DOWN(?: [123])?) \*\*\*", Builder.ignore),
    (r"(?:Game )?Hand #(?P<number>\d+) - (?P<title>.*)", start),
    (
        r"(?P<title>.{1,100}) (?P<size>\d\d?)-max(?: Seat #(?P<button>\d\d?) is the button)?",
        table,
    ),
    (
        r".{1,110} (?:sits out|waits for big blind|will be allowed to play after the button)",
        Builder.ignore,
    ),
)

SUMMARY = Patterns(
    (
        r"Seat (?P<number>\d\d?): (?P<outcome>.* (?:folded|showed|not show|mucked)\b.*)",
        seat_summary,
    ),
    (r"Total pot {amount}(?P<drops>(?: \| [A-Za-z ]{1,30} {amount:}){0,6})", total_pot),
    (rf"Board{RUN} \[{{cards}}\]", Builder.restate_board),
    (r"Seat \d\d?: .*[^)]", Builder.ignore),
)

FORMAT = Site(
    name="wpn",
    title="Winning Poker Network",
    header=HEADER,
    hint="Hand #",
    landmark=r"^\*\*\* (?:HOLE CARDS|SUMMARY) \*\*\*|-max Seat #\d+ is the button",
    play=PLAY,
    summary=SUMMARY,
    builder=Table,
).format
