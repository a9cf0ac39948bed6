"""partypoker text: the old layout, the one with a summary, and other rooms converted to it."""

import re

from attrs import evolve

from ledger.events import (
    Action,
    Betting,
    CashedOut,
    CutShort,
    Post,
    Posted,
    Raised,
    Seat,
    Seated,
    StackCounted,
)
from ledger.formats.builder import Builder, Flag, posting
from ledger.formats.sites.shared import banners
from ledger.formats.sites.shared.absences import CashAbsences
from ledger.formats.sites.shared.headers import set_game, set_stakes, set_time
from ledger.formats.sites.shared.patterns import AMOUNT, Patterns, expand
from ledger.formats.sites.shared.scanner import Site
from ledger.hand import UNPLACED, Hand
from ledger.money import CODES, currency_in

HEADER = r"\*{5} Hand History [Ff]or Game \w+ \*{5}"

# All that a title may hold besides the game and its betting.
_NOT_THE_GAME = re.compile(
    expand(r"^{amount:}(?:/{amount:})?(?! Card)|(?:{amount:} ?\+ ?){0,2}{amount:} Buy-in.*")
    + r"|Trny.*|\([\w ]{0,40}Tournament.*|Tourney(?: Hand)?|Game Table|(?i:fastforward)|[()]"
)
_STAKES = re.compile(expand(r"{amount:low}/{amount:high}"))
_WHOLE = re.compile(
    rf"(?:(?:[^0-9]|with .*)\.|[\])]|[0-9] (?:{CODES}|chips)|from main pot"
    r"| (?:folds|checks|sits out|sitting out))$"
)
_NEXT_WINNER = re.compile(rf"\.([^.]{{1,100}}?) wins (?:Lo \()?({AMOUNT})")
_POT_FIGURE = re.compile(rf"(Main Pot|Side Pot(?: \d+)?|Rake|Jackpot[A-Za-z ]*): ({AMOUNT})")


class PartyHand(CashAbsences):
    """A player who joins during the blinds is dealt in, yet missing from the list of seats."""

    def admit(self, who: str) -> Seat:
        if who not in self.seats:
            self.unread(who, "this player was dealt in, but their seat and stack are not recorded")
            self.sit(UNPLACED + len(self.seats), who, None)
        return self.seats[who]

    def join(self, seat: Seat) -> None:
        """One who has only just sat down may be listed before their chips have come."""
        self.events = [
            evolve(e, stack=None) if type(e) is Seated and e.seat == seat and not e.stack else e
            for e in self.events
        ]

    def _doubt_last_line(self) -> None:
        """The old layout marks no end to a hand, so only its wording shows a line to be whole."""
        if self.source.text.endswith(("\n", "\r")):
            return
        lines = self.source.lines()
        last, number = lines[-1].strip(), self.source.line + len(lines) - 1
        spoken = any(f"{who} ".startswith(last[: len(who) + 1]) for who in self.seats)
        if not last or not spoken or not lines[-2].strip() or _WHOLE.search(last[-200:]):
            return
        if ":" in last and self.lines[-1] != number:
            return  # Chat.
        kept = sum(line != number for line in self.lines)
        del self.events[kept:], self.lines[kept:]
        self.line = number
        self.unread(last, "the file stops in this line, so it may not be whole")
        self.add(CutShort())

    def finish(self) -> Hand:
        self._doubt_last_line()
        if self.in_summary:
            playing = {event.seat for event in self.events if isinstance(event, Action | Posted)}
            if not all(self.has(StackCounted, seat) for seat in playing):
                self.add(CutShort())
        return super().finish()


def start(hand: PartyHand, number: str) -> None:
    hand.header.update(hand=number, uncalled_in_winnings=True)


def title(
    hand: PartyHand, words: str, month: str, day: str, clock: str, zone: str, year: str
) -> None:
    game = " ".join(_NOT_THE_GAME.sub(" ", words).split())
    set_game(hand, game if re.search(r"\b[NPF]L\b|Limit", game) else f"Limit {game}")
    set_time(hand, f"{month} {day}, {year} {clock}")
    hand.header.update(zone=zone or None, fast_fold="fastforward" in words.lower())
    if re.search(r"Trny|Tourney|Buy-?in", words):
        number = re.search(r"(?:Trny: ?|Tournament #)(\d+)", words)
        hand.header["tournament"] = number[1] if number else ""
    else:
        hand.use_currency(currency_in(words))
    # A single figure is the buy-in. Short deck has no blinds, whatever its tables are called.
    stakes = None if hand.header["game"] == "short-deck" else _STAKES.match(words)
    # The newer layout might name a limit table for its bets or its blinds, so the posts decide.
    if stakes and not (hand.header["betting"] is Betting.LIMIT and "Game Table" in words):
        set_stakes(hand, stakes["low"], stakes["high"])


def table(hand: PartyHand, title: str, button: str | None) -> None:
    hand.header["table"] = " ".join(title.split())
    if button:
        place_button(hand, button)


def place_button(hand: PartyHand, number: str) -> None:
    hand.header["button"] = int(number) or None  # Stud says `Seat 0`.


def count_seats(hand: PartyHand, size: str | None) -> None:
    hand.header["table_size"] = size and int(size)


def name_tournament(hand: PartyHand, number: str) -> None:
    hand.header["tournament"] = number


def level(hand: PartyHand, kind: str, low: str, high: str, ante: str | None) -> None:
    """The level in force. The one in the title may have just ended."""
    betting = hand.header.get("betting")
    if betting and (betting is Betting.LIMIT) == (kind == "Stakes"):
        set_stakes(hand, low, high, ante=ante)


def sit(hand: PartyHand, number: str, who: str, amount: str) -> None:
    if hand.header.get("tournament") is None and not hand.header.get("currency"):
        hand.use_currency(currency_in(amount))
    hand.sit(number, who, amount)


def small_blind(hand: PartyHand, seat: Seat, amount: str) -> None:
    """A later small blind makes up for a missed one, and is live."""
    first = hand.poster_of(Post.SMALL_BLIND) is None and hand.poster_of(Post.BIG_BLIND) is None
    hand.post(seat, Post.SMALL_BLIND if first else Post.ENTRY, hand.chips(amount))


def sit_out_and_post(hand: PartyHand, seat: Seat, who: str, amount: str) -> None:
    """The Mac client loses the line end after `is sitting out`."""
    join_and_post(hand, who, amount)


def join_and_post(hand: PartyHand, who: str, amount: str, dead: str | None = None) -> None:
    if dead:
        hand.post_both_blinds(hand.admit(who), amount)
    else:
        banners.big_blind(hand, hand.admit(who), amount)


def win(hand: PartyHand, seat: Seat, amount: str, rest: str | None) -> None:
    """The Mac client loses the line end between two winners."""
    hand.win(seat, amount)
    for who, more in _NEXT_WINNER.findall(rest or ""):
        hand.win(hand.seat_of(who), more)


def complete(hand: PartyHand, seat: Seat, amount: str) -> None:
    """Like a raise, a completion is given as the chips added."""
    to = hand.wagers[seat] = hand.wagers.get(seat, 0) + hand.chips(amount)
    hand.add(Raised(seat, to, completes=True))


def pots(hand: PartyHand, figures: str) -> None:
    for label, figure in _POT_FIGURE.findall(figures):
        if "Pot" in label:
            hand.state_pot(figure, label, after_rake=True)
        else:
            hand.rake(figure, label.split()[0].lower())


def balance(
    hand: PartyHand,
    seat: Seat,
    stack: str,
    bet: str | None,
    won: str | None,
    folded: Flag,
    cards: str | None,
) -> None:
    if bet:
        hand.restate_put_in(seat, hand.chips(bet))
    if folded:
        hand.dealt_in.add(seat)
        hand.restate_fold(seat)
    if cards:
        hand.show(seat, cards)
    if won and not hand.has(CashedOut, seat):
        hand.win(seat, won)
    if seat not in hand.silent():  # Whoever was not dealt in has no part in the hand's result.
        hand.add(StackCounted(seat, hand.chips(stack)))


SUM = r" {0,2}[\[(] ?{amount} ?[\])]\.?"
ABOUT = r"(?:(?:did|could) not respond in time|will be using|has been reconnected|is disconnected)"

PLAY = Patterns(
    (r"{player} folds\.?", Builder.fold),
    (r"{player} checks\.?", Builder.check),
    (r"{player} calls" + SUM, Builder.call),
    (r"{player} bets" + SUM, Builder.bet),
    (r"{player} raises" + SUM, Builder.raise_adding),
    (r"{player} raises {amount:size} to {amount}", Builder.raise_adding_to),
    (r"{player} is all-In" + SUM, Builder.put_in),
    (r"{player} posts small blind" + SUM, small_blind),
    (r"{player} posts big blind" + SUM, banners.big_blind),
    (r"{player} posts big blind \+ dead" + SUM, Builder.post_both_blinds),
    (r"{player} posts ante(?: of)?" + SUM, posting(Post.ANTE)),
    (r"{player} posts button blind" + SUM, posting(Post.BUTTON_BLIND)),
    (r"{player} (?:posts straddle|straddles)" + SUM, posting(Post.STRADDLE)),
    (r"{player} bring-ins" + SUM, Builder.bring_in),
    (r"{player} completes" + SUM, complete),
    (r"{player} shows \[{cards}\].*", Builder.show),
    (r"{player} doesn't show \[{cards}\].*", Builder.muck),
    (r"{player} wins (?:Lo \()?{amount}(?: chips)?\)?(?P<rest>\..*| from .*| with .*)?", win),
    (
        r"{player}(?: Cashed out ?)? balance {amount:stack}, "
        r"(?:bet {amount:bet}, collected {amount:won}, )?"
        r"(?:net [+-]?{amount:}|lost -?{amount:}|didn't bet|sits out)"
        r"(?:(?P<folded> ?\(folded\)).*| ?\[{cards}\].*)?",
        balance,
    ),
    (r"{player} Cashout Amount is {amount}", Builder.cash_out),
    (r"{player} has joined the table\.", PartyHand.join),
    (r"{player} is sitting out(?P<who>.{1,100}) posts big blind" + SUM, sit_out_and_post),
    (
        r"{player}(?: does not show cards\.| is all-In\.| opens| shows[^\[]{1,30} for low\.|: .*"
        r"| opted for cash-out| (?:Cash-?out Premium %|probabili?ty) is .*)",
        Builder.ignore,
    ),
    (
        r"[Ss]eat ?(?P<number>\d\d?): (?P<who>.{1,100}?) \( ?{amount} ?\)(?: - .*)?",
        sit,
    ),
    (r"\*\* Dealing (?:Flop|Turn|River) \*\*[ :]{1,5}\[{cards}\]", banners.deal_board),
    (r"\*\* Dealing (?:(?:Fourth|Fifth|Sixth) street|River) \*\*", Builder.next_street),
    (r"\*\* Dealing(?: down cards)? \*\*", Builder.ignore),
    (r"Dealt to {name} \[{cards}\]", Builder.deal),
    (r"Seat (?P<number>\d\d?) is the button", place_button),
    (r"Total number of players ?: \d+(?:/(?P<size>\d\d?))?", count_seats),
    (r"\*{5} Hand History [Ff]or Game (?P<number>\w+) \*{5}(?: \(.*\))?", start),
    (
        r"Table (?P<title>.{1,200}?) ?\( ?(?:Real|Play) Money ?\)"
        r"(?: -- Seat (?P<button>\d\d?) is the button)?",
        table,
    ),
    (
        r"(?P<words>[^:]{1,200}?(?:Trny:.{1,100}?)?)- {0,3}[^\W\d]{2,12}(?:, ?| )"
        r"(?P<month>\w{3,12}) (?P<day>\d\d?),? (?P<clock>\d\d?:\d\d:\d\d)"
        r" (?P<zone>[^ ]{0,12}) (?P<year>\d{4})(?: .{0,100})?",
        title,
    ),
    (r"Trny: ?(?P<number>\d+) Level: ?\d+", name_tournament),
    (
        r"(?P<kind>Blinds|Stakes)(?:-Antes)? ?"
        r"\({amount:low}/{amount:high}(?: ?- ?{amount:ante})?\)",
        level,
    ),
    (r"\*\* Summary \*\*", Builder.begin_summary),
    (r"(?P<figures>(?:Main|Side) Pot[ \d]{0,3}: .*)", pots),
    (r"Board: ?\[{cards}\]", Builder.restate_board),
    (r"(?P<who>[^:]{1,100}) posts big blind(?P<dead> \+ dead)?" + SUM, join_and_post),
    (
        r"#Game No ?: \w+|Game #\w+ starts\.|Creating (?:Main|Side) Pot .*|Your time bank .*"
        r"|There was no qualifying low hand\.?|Congratulations to .*|Due to current high memory .*"
        rf"|.{{1,100}} (?:has (?:joined|left) the table\.|is sitting out|{ABOUT}.*)"
        r"|.{1,100} finished in \d.*"
        r"|(?!Board|Trny|Rake|[Ss]eat\d)[^ :]{1,30}: .*",  # An onlooker's chat.
        Builder.ignore,
    ),
)

FORMAT = Site(
    name="partypoker",
    title="partypoker",
    header=HEADER,
    hint="Hand History",
    landmark=r"^\*\* (?:Dealing down cards|Summary) \*\*|^Total number of players",
    play=PLAY,
    builder=PartyHand,
).format
