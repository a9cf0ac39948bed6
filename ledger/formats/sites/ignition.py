"""Ignition, Bovada and Bodog text. Players go by their positions, and every card is logged."""

import re
from collections.abc import Callable
from functools import cached_property, wraps

from ledger.cards import Cards, known, parse_cards
from ledger.errors import BadRecord
from ledger.events import Action, Betting, BroughtIn, Dealt, Post, Posted, Raised, Seat
from ledger.formats.builder import Builder, posting
from ledger.formats.implied import round_is_over
from ledger.formats.sites.shared.absences import QuietAbsences
from ledger.formats.sites.shared.headers import set_time
from ledger.formats.sites.shared.patterns import Patterns, expand
from ledger.formats.sites.shared.scanner import REPEATED, Site
from ledger.hand import Hand
from ledger.money import currency_in

HEADER = r"(?:Ignition|Bovada|Bodog)(?:\.[A-Za-z.]{2,6}| UK| Canada|88)? Hand #C?[0-9]+"

GAMES = {
    "HOLDEM": "holdem",
    "OMAHA": "omaha",
    "OMAHA HiLo": "omaha-hi-lo",
    "7CARD": "seven-card-stud",
    "7CARD HiLo": "stud-hi-lo",
}
BETTING = {"No": Betting.NO_LIMIT, "Pot": Betting.POT_LIMIT, "Fixed": Betting.LIMIT}

_TITLE = re.compile(
    r":? +(?:(?:TBL|Zone Poker ID)#(?P<table>\S+) )?(?P<game>\w+?(?: HiLo)?)(?P<zone>ZonePoker)?"
    r"(?: Tournament #(?P<tournament>\S+) TBL#(?P<tournament_table>\w+),)?"
    r" (?:(?P<betting>No|Pot|Fixed) Limit|[A-Za-z ]{1,20}(?=-))"
    + expand(r"(?:- Level \d+ \({amount:low}/{amount:high}\))?")
)
_WON = re.compile(expand(r"(?:^|HI |LO ){amount}(?= |$)"))
_BOARD = re.compile(expand(r"\nBoard \[{cards}\]"))


class IgnitionHand(QuietAbsences):
    """Supplies what Ignition leaves to the reader: where streets begin, and what a post was."""

    me: Seat | None = None
    cards_are_out = False

    @cached_property
    def written(self) -> list[str]:
        return [line.strip() for line in self.source.lines()]

    @cached_property
    def text(self) -> str:
        return "\n".join(self.written)

    @cached_property
    def lists_true_seats(self) -> bool:
        """Tournaments list players in table order, but often under their entry numbers."""
        listed = [
            int(number) for number in re.findall(r"\nSeat[ +](\d{1,6}).* in chips", self.text)
        ]
        return listed == sorted(set(listed))

    @cached_property
    def unannounced_board(self) -> Cards:
        """Some logs of 2012 mark no streets, and give the board only in the summary."""
        if not self.marks_streets and (board := _BOARD.search(self.text)):
            return parse_cards(board["cards"])
        return ()

    @cached_property
    def board_is_lost(self) -> bool:
        """Such a log may be cut off before the end of its summary."""
        ended = _BOARD.search(self.text) or "\nSeat" in self.text.partition("*** SUMMARY")[2]
        return not (self.marks_streets or ended)

    @cached_property
    def marks_streets(self) -> bool:
        return self.is_stud or bool(
            re.search(r"\*\*\* (?:FLOP|TURN|RIVER)|dealt to table", self.text)
        )

    @property
    def is_stud(self) -> bool:
        return "stud" in self.header["game"]

    def deal_unannounced(self) -> bool:
        """Deal the next street of such a board, if any is left."""
        dealt = len(self.boards.get(1, ()))
        if cards := self.unannounced_board[dealt : max(3, dealt + 1)]:
            self.deal_board(" ".join(cards))
        return bool(cards)

    def stutters(self) -> bool:
        """Some clients wrote a line several times over. If this is such a line, report it."""
        written, first = self.written, self.source.line
        line = written[self.line - first]
        if repeated := written[self.lines[-1] - first] == line and self.lines[-1] != self.line:
            self.unread(line, REPEATED)
        return repeated

    def cards_of(self, seat: Seat) -> Cards:
        deals = (e for e in self.events if type(e) is Dealt and e.seat == seat)
        return tuple(card for deal in deals for card in deal.down + deal.up)

    def finish(self) -> Hand:
        self.header["hero"] = self.me
        return super().finish()


def start(hand: IgnitionHand, number: str, title: str) -> None:
    hand.header["hand"] = number
    facts = _TITLE.match(title)
    if not facts or facts["game"] not in GAMES:
        raise BadRecord(f"'{title.strip()[:100]}' is not a game that floorcall knows")
    hand.header.update(
        game=GAMES[facts["game"]],
        betting=BETTING.get(facts["betting"]),
        table=facts["table"] or facts["tournament_table"],
        tournament=facts["tournament"],
        fast_fold=bool(facts["zone"]) or "Zone Poker" in title,
    )
    set_time(hand, title[facts.end() :])
    if facts["low"] and hand.chips(facts["high"]) and not hand.is_stud:
        hand.header.update(
            small_blind=hand.chips(facts["low"]), big_blind=hand.chips(facts["high"])
        )


def sit(hand: IgnitionHand, number: str, who: str, me: str | None, amount: str) -> None:
    if not hand.seats and hand.header["tournament"] is None:
        hand.use_currency(currency_in(amount))
    seat = int(number) if hand.lists_true_seats else len(hand.seats) + 1
    hand.sit(seat, who, amount)
    if me:
        hand.me = seat
    if who == "Dealer":
        hand.header["button"] = seat


def stakes(hand: IgnitionHand, low: str, high: str) -> None:
    if hand.header["betting"] is not Betting.LIMIT and not hand.is_stud:
        hand.header.update(small_blind=hand.chips(low), big_blind=hand.chips(high))


def big_blind(hand: IgnitionHand, seat: Seat, amount: str) -> None:
    if hand.is_stud:
        hand.bring_in(seat, amount)
    else:
        hand.post(seat, Post.BIG_BLIND, hand.chips(amount))


def begin_dealing(hand: IgnitionHand) -> None:
    hand.cards_are_out = True


def deal(hand: IgnitionHand, seat: Seat, cards: str) -> None:
    """Stud streets are not always marked: one begins when a player is dealt to again."""
    hand.cards_are_out = True
    if hand.is_stud and len(hand.cards_of(seat)) >= hand.street + 3:
        hand.next_street()
    hand.deal(seat, cards)


def all_in(hand: IgnitionHand, seat: Seat, amount: str) -> None:
    """The one word serves for an ante, a blind, a bring-in, a bet and a call."""
    if not hand.cards_are_out:
        hand.post(seat, _forced_bet_due(hand, seat), hand.chips(amount), all_in=True)
    elif hand.is_stud and not any(isinstance(event, Action) for event in hand.events):
        hand.bring_in(seat, amount, all_in=True)
    else:
        hand.put_in(seat, amount)


def _forced_bet_due(hand: IgnitionHand, seat: Seat) -> Post:
    if hand.is_stud or ("Ante chip" in hand.text and not hand.has(Posted, seat)):
        return Post.ANTE
    if seat == hand.seats.get("Big Blind"):
        return Post.BIG_BLIND
    heads_up = len(hand.seats) == 2 or hand.header["tournament"] is not None
    small = hand.seats.get("Small Blind", hand.seats.get("Dealer") if heads_up else None)
    return Post.SMALL_BLIND if seat == small else Post.ENTRY


def raise_to(
    hand: IgnitionHand, seat: Seat, size: str | None, amount: str, all_in: str | None = None
) -> None:
    """Old logs call an all-in a raise even when it opens the betting."""
    if all_in and not hand.wagers:
        hand.bet(seat, amount, all_in)
    elif not hand.street and hand.has(BroughtIn) and not hand.has(Raised):
        hand.complete(seat, amount, all_in)
    elif size:
        hand.raise_adding_to(seat, size, amount, all_in)
    else:
        hand.raise_to(seat, amount, all_in)


def show_down(hand: IgnitionHand, seat: Seat, cards: str | None) -> None:
    """The cards listed are the best five, so what is shown is the hand that was dealt."""
    held = hand.cards_of(seat)
    if not cards:
        return
    if not held:
        hand.unread(cards, "the log does not say which of these cards the player held")
        return
    hand.show(seat, " ".join(held))
    best = known(parse_cards(cards))
    high = best[:5]  # A low hand may follow, and share its cards.
    if len(set(high)) < len(high) or not {*held, *hand.boards.get(1, ())}.issuperset(best):
        hand.unread(cards, "the hand shown holds a card that was not dealt to it")


def win(hand: IgnitionHand, seat: Seat, side: str | None, amount: str) -> None:
    """Two side pots, or the halves of a split pot, may well be the same size."""
    if side or "hi-lo" in hand.header["game"] or not hand.stutters():
        hand.win(seat, amount)


def seat_summary(hand: IgnitionHand, number: str, who: str, outcome: str) -> None:
    """`$9 with Flush [...]`, or in a split game `HI $5 with Flush [...] LO $4 [...]`."""
    seat = hand.seats.get(who or f"Seat+{number}")  # Stud players have no positions.
    if seat is None:
        return
    if outcome.startswith("Folded"):
        hand.restate_fold(seat)
    elif amounts := _WON.findall(outcome):
        hand.restate_win(seat, sum(map(hand.chips, amounts)))


def total_pot(hand: IgnitionHand, amount: str, rake: str | None, jackpot: str | None) -> None:
    hand.state_pot(amount)
    if rake:
        hand.rake(rake)
    if jackpot:
        hand.rake(jackpot, "jackpot")


def acts(verb: Callable[..., None]) -> Callable[..., None]:
    """An action, which may be the first of a street that the log does not announce."""

    @wraps(verb)
    def act(hand: IgnitionHand, seat: Seat, *words: str | None) -> None:
        if hand.unannounced_board and round_is_over(hand.events):
            hand.deal_unannounced()
        if hand.board_is_lost and round_is_over(hand.events):
            hand.unread(hand.written[hand.line - hand.source.line], "the board is not recorded")
        elif not hand.stutters():
            verb(hand, seat, *words)

    return act


def closes(verb: Callable[..., None]) -> Callable[..., None]:
    """A line that comes only after the last card."""

    @wraps(verb)
    def close(hand: IgnitionHand, seat: Seat, *words: str | None) -> None:
        while hand.deal_unannounced():
            pass
        verb(hand, seat, *words)

    return close


ME = r"(?P<me> {1,3}\[ME\])?"
WHO = r"{player}(?: {1,3}\[ME\])? {0,3}: "
WHY = r"(?: ?\([A-Za-z -]{1,30}\))?"  # As in `(timeout)`.
COMINGS_AND_GOINGS = (
    r"(?:(?:Enter|Leave)\(Auto\)|Table (?:enter|leave) user|Re-join|Stand"
    r"|(?:Table deposit|Rebuyin|Double rebuys|Addon) {amount:}"
    r"|Seat (?:sit out|sit down|stand|re-join)|Sit ?out(?: \(wait for bb\))?"
    r"|Set dealer(?:/Bring in spot)?(?: \[\d+\])?)"
)

PLAY = Patterns(
    (WHO + r"Card dealt to a spot \[{cards}\]", deal),
    (WHO + COMINGS_AND_GOINGS, Builder.ignore),
    (WHO + rf"Folds?{WHY}(?: & [Ss]hows \[{{cards:}}\](?: Show1 .*)?)?", acts(Builder.fold)),
    (WHO + rf"Checks{WHY}", acts(Builder.check)),
    (WHO + rf"Calls?{WHY} {{amount}}", acts(Builder.call)),
    (WHO + rf"Raises{WHY}(?: {{amount:size}} to)? {{amount}}", acts(raise_to)),
    (WHO + rf"(?:Bets(?: chip info)?|D(?:ouble)? bets){WHY} {{amount}}", acts(Builder.bet)),
    (WHO + r"(?P<all_in>All-in)\(raise[a-z-]*\)(?: {amount:size} to)? {amount}", acts(raise_to)),
    (WHO + rf"All-in{WHY} {{amount}}", acts(all_in)),
    (WHO + r"Return uncalled portion of bet {amount}", Builder.return_bet),
    (WHO + r"Hand [Rr]esult(?P<side>-Side [Pp]ot)? {amount}", closes(win)),
    (WHO + rf"(?:Ante/)?Small [Bb]lind{WHY} {{amount}}", posting(Post.SMALL_BLIND)),
    (WHO + rf"Big [Bb]lind(?:/Bring in)?{WHY} {{amount}}", big_blind),
    (WHO + r"Ante chip {amount}", posting(Post.ANTE)),
    (WHO + rf"Bring_in chip{WHY} {{amount}}", Builder.bring_in),
    (WHO + r"Posts chip {amount}", posting(Post.ENTRY)),
    (WHO + r"Posts dead chip {amount}", Builder.post_both_blinds),
    (WHO + r"(?:Posts s|S)traddles?(?: chip)? {amount}", posting(Post.STRADDLE)),
    (WHO + r"Showdown(?: \[{cards}\])?(?: ?\(.*\))?", closes(show_down)),
    (WHO + r"Mucks(?: \[{cards}\])?(?: Show1 .*| ?\(.*\))?", closes(Builder.muck)),
    (WHO + r"(?:Does not show|Draw for dealer|Ranking|Prize|BOUNTY PRIZE)\b.*", Builder.ignore),
    (COMINGS_AND_GOINGS, Builder.ignore),
    (r"Seat (?P<number>\d{1,6}): (?P<who>[\w +]+?)" + ME + r" \({amount} in chips\)", sit),
    (r"(?P<who>Seat\+(?P<number>\d\d?))" + ME + r": {amount} in chips", sit),
    (
        r"\*\*\* (?:FLOP|TURN|RIVER) \*\*\* (?:\[{cards:earlier}\] )?\[{cards}\]",
        Builder.deal_board,
    ),
    (r"Card dealt to table \[{cards}\]", Builder.deal_board),
    (r"\*\*\* (?:HOLE CARDS|3RD STREET) \*\*\*", begin_dealing),
    (r"\*\*\* (?:[4-7]TH STREET|RIVER) \*\*\*", Builder.ignore),
    (r"\*\*\* SUMMARY \*\*\*", Builder.begin_summary),
    (rf"(?={HEADER})[^#]*#(?P<number>C?\d+)(?P<title>.*)", start),
    (r"Table Info: .{0,60}Stakes: {amount:low}-{amount:high},.*", stakes),
    (r"(?:Table|Player|Seating) Info: .*", Builder.ignore),
)

SUMMARY = Patterns(
    (
        r"Seat[ +](?P<number>\d+): (?P<who>Dealer|(?:Small|Big) Blind|UTG(?:\+\d)?|)(?: +\[ME\])?"
        r" +(?!.* in chips|lost )(?P<outcome>[^ ].*)",
        seat_summary,
    ),
    (r"Seat[ +]\d+(?: \[ME\])?:(?!.* in chips).*", Builder.ignore),
    (
        r"Total Pot ?\({amount}\)(?: \| Rake \({amount:rake}\))?"
        r"(?: \| Jackpot Rake \({amount:jackpot}\))?",
        total_pot,
    ),
    (r"Board \[{cards}\]", Builder.restate_board),
)

FORMAT = Site(
    name="ignition",
    title="Ignition, Bovada and Bodog",
    header=HEADER,
    hint="Hand #",
    landmark=r"^\*\*\* (?:HOLE CARDS|SUMMARY) \*\*\*|^Seat[ +]\d+.{1,60} in chips",
    play=PLAY,
    summary=SUMMARY,
    after_name=" :",
    builder=IgnitionHand,
).format
