"""The layout that many sites share: `*** FLOP ***` banners, and a summary of the seats.

A site takes the groups of rows that it writes alike, and adds its own.
"""

import re
from functools import lru_cache
from typing import Final

from ledger.cards import parse_cards
from ledger.errors import BadRecord
from ledger.events import Dealt, Post, Seat, Shown
from ledger.formats.builder import Builder, Flag, posting, seat_number
from ledger.formats.sites.shared.headers import from_last_game, set_game, set_stakes, set_time
from ledger.formats.sites.shared.patterns import AMOUNT, Rows, expand
from ledger.money import currency_in

ALL_IN: Final = r"(?P<all_in> and is all-in| and has reached the {amount:} cap)?"
RAISES: Final = r"{player}: raises {amount:size} to {amount}" + ALL_IN
CASHES_OUT: Final = r"{player} cashed out the hand for {amount}(?: \| Cash Out Fee {amount:fee})?"
RUN: Final = r"(?:(?P<run>FIRST|SECOND|THIRD) )?"
EARLIER: Final = r"(?P<earlier>(?:\[[^\[\]]{0,40}\] ?){0,3})"  # Board cards, repeated.
LANDMARK: Final = (
    r"^(?:\*\*\* (?:HOLE CARDS|PRE-FLOP|SUMMARY) \*\*\*|Seat \d+: .* in chips|Table:? '.*' \d+-max)"
)
DATE: Final = r"[0-9][0-9]{3}/[0-9][0-9]?/[0-9][0-9]?"
DEALT: Final = r"Dealt to (?P<name>[^\[]{1,100}) \[{cards}\]"  # Unless the name has a bracket.

_DATE: Final = re.compile(DATE)
_TABLE_SIZE: Final = re.compile(r"\b(\d\d?)-[Mm]ax")
_BUTTON: Final = re.compile(r"Seat #?(\d{1,8}) is the button")
_CARDS_IN_SUMMARY: Final = re.compile(r"(showed|mucked) \[([^\[\]]*)\]")
_WON_IN_SUMMARY: Final = re.compile(rf"(?:won|collected) \(?({AMOUNT})")
_ONE_HALF: Final = re.compile(r" with (?:HI|LO) : ")  # The other half has a line of its own.
_STAKES = expand(
    r"\((?:Button Blind {amount:blind} - Ante {amount:ante}|{amount:only}(?=\)))"
    r"|[( ]{amount:low}/{amount:high}(?:[/(]{amount:extra})?(?: - {amount:cap} Cap)?"
)

# The header


def start(hand: Builder, number: str, rest: str) -> None:
    """A header that goes on `Tournament #1, ... Hold'em No Limit - Level I (10/20) - 2020/...`."""
    hand.header["hand"] = number
    date = _DATE.search(rest)
    cut = date.start() if date else len(rest)
    tournament, game, stakes, currency = _read_title(rest[:cut])
    set_game(hand, game)
    hand.use_currency(currency)
    hand.header["tournament"] = tournament
    if blind := stakes["blind"] or stakes["only"]:
        hand.header["button_blind"] = hand.chips(blind)
        hand.header["ante"] = hand.chips(stakes["ante"]) if stakes["ante"] else None
    else:
        set_stakes(hand, stakes["low"], stakes["high"], ante=stakes["extra"], maximum=stakes["cap"])
    set_time(hand, rest[cut:])


@lru_cache(maxsize=256)
def _read_title(title: str) -> tuple[str | None, str, re.Match[str], str | None]:
    """The tournament's number, the game's words, the stakes and their currency."""
    tournament = re.search(r"Tournament #(\d+)", title)
    title = from_last_game(title)
    stakes = re.search(_STAKES, title)
    if stakes is None:
        raise BadRecord("the header gives no stakes")
    # A mixed game brackets the game in play, and a tournament adds its level.
    game = re.split(r" - |(?<!flop)\)|,$", title[: stakes.start()], maxsplit=1)[0]
    if tournament:
        return tournament[1], game, stakes, None
    return None, game, stakes, currency_in(title[stakes.start() :])


def table(hand: Builder, title: str, rest: str) -> None:
    size, button = _size_and_button(rest)
    hand.header["table"], hand.header["table_size"] = title, size
    if button:  # A stud table may put its button at seat 0.
        hand.header["button"] = button
    elif button is None and "Seat" in rest:
        hand.unread(rest.strip(), "this does not say where the button is")


@lru_cache(maxsize=64)
def _size_and_button(rest: str) -> tuple[int | None, int | None]:
    size, button = _TABLE_SIZE.search(rest), _BUTTON.search(rest)
    return int(size[1]) if size else None, int(button[1]) if button else None


# Blinds


def small_blind(hand: Builder, seat: Seat, amount: str, all_in: Flag = None) -> None:
    """A second small blind makes up for one that was missed, and is dead."""
    missed = hand.poster_of(Post.SMALL_BLIND) is not None
    hand.post(seat, Post.DEAD if missed else Post.SMALL_BLIND, hand.chips(amount), all_in)


def big_blind(hand: Builder, seat: Seat, amount: str, all_in: Flag = None) -> None:
    """A later big blind buys a newcomer in, unless it is so large as to be a straddle."""
    chips, kind = hand.chips(amount), Post.BIG_BLIND
    if hand.poster_of(kind) is not None:
        full = hand.header.get("big_blind") or hand.header.get("small_bet") or chips
        kind = Post.STRADDLE if chips >= 2 * full else Post.ENTRY
    hand.post(seat, kind, chips, all_in)


def straddle_to(hand: Builder, seat: Seat, amount: str, all_in: Flag = None) -> None:
    """A straddle that is given as the player's total, a blind or an earlier straddle included."""
    added = hand.chips(amount) - hand.wagers.get(seat, 0)
    if added <= 0:
        raise BadRecord(f"a straddle to {amount} adds nothing to what the player has put in")
    hand.post(seat, Post.STRADDLE, added, all_in)


# Cards


def deal(hand: Builder, seat: Seat, held: str, cards: str) -> None:
    """Two groups of cards: those held and the new, or in a first deal the down and the up."""
    first = not hand.street and not hand.has(Dealt, seat)
    hand.deal(seat, f"{held} {cards}" if first else cards)


def deal_unseen(hand: Builder, seat: Seat) -> None:
    """A seated player got cards that the log passes over, which adds nothing to the record."""


def deal_board(hand: Builder, cards: str, run: str | None = None, earlier: str = "") -> None:
    first = hand.boards.get(1, ())
    if earlier and not first:
        _deal_missing(hand, earlier)
    elif len(first) == 1 and not run and parse_cards(cards)[:1] == first:
        cards = " ".join(parse_cards(cards)[1:])  # Courchevel's early card is written again.
    hand.deal_board(cards, run, earlier)


def _deal_missing(hand: Builder, earlier: str) -> None:
    """Cards that are repeated but were never dealt. Unless hands are face up, bets may be lost."""
    if not hand.has(Shown):
        hand.unread(earlier.strip(), "no line deals these board cards")
    hand.deal_board(earlier)


# The summary


def total_pot(hand: Builder, amount: str, figures: str) -> None:
    """`Total pot $9 Main pot $5. Side pot $3. | Rake $1`: the pots, then what the house took."""
    hand.state_pot(amount)
    pots = []
    # A lone side pot has no number, so that `Side pot 1 200` is then twelve hundred.
    number = r"(?:[- ]\d\d?)?" if figures.count("Side pot") > 1 else r"(?:-\d)?"
    labelled = rf"[ |]*(Main pot|Side pot{number}|[A-Z][A-Za-z ]{{1,20}}?) ({AMOUNT})\.?(?= |$)"
    *parts, unknown = re.split(labelled, figures)
    for stray, label, figure in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        unknown += stray
        if " pot" in label:
            pots.append((figure, label))
        else:
            hand.rake(figure, label.lower())
    if unknown:
        hand.unread(figures.strip(), "these figures were not understood")
    # Sites differ on whether the single pots are given before the rake, and their sum tells.
    after_rake = sum(hand.chips(figure) for figure, _ in pots) != hand.chips(amount)
    for figure, label in pots:
        hand.state_pot(figure, label, after_rake)


def restate_board(hand: Builder, cards: str, run: str | None) -> None:
    """Some sites say on a line of its own which run a board belongs to."""
    if run is None and len(hand.boards) > 1:
        stated = sorted(parse_cards(cards))
        run = next((str(n) for n, dealt in hand.boards.items() if sorted(dealt) == stated), "2")
    hand.restate_board(cards, run)


def seat_summary(hand: Builder, number: str, outcome: str) -> None:
    """Only the summary reveals mucked cards, and in some logs only it names the winner."""
    seat = seat_number(number)
    name = hand.names.get(seat)
    if name is None or not outcome.startswith(name):
        return
    outcome = outcome[len(name) :]
    if "[" in outcome and (cards := _CARDS_IN_SUMMARY.search(outcome)):
        if cards[1] == "mucked":
            hand.muck(seat, cards[2])
        elif not hand.has(Shown, seat):
            hand.show(seat, cards[2])
        else:
            hand.restate_cards(seat, cards[2])
    amounts = [] if "cashed out" in outcome else _WON_IN_SUMMARY.findall(outcome)
    if not hand.paid_in_play:
        for amount in amounts:
            hand.win(seat, amount)
    elif amounts and not (" : " in outcome and _ONE_HALF.search(outcome)):
        hand.restate_win(seat, sum([hand.chips(amount) for amount in amounts]))


def folded_in_summary(hand: Builder, number: str) -> None:
    hand.restate_fold(seat_number(number))


# Rows

COLON_ACTIONS: Final[Rows] = (
    (r"{player}: folds(?: \[{cards}\]| \((?:disconnect|timeout)\))?", Builder.fold),
    (r"{player}: checks(?: \((?:disconnect|timeout)\))?", Builder.check),
    (r"{player}: calls {amount}" + ALL_IN, Builder.call),
    (RAISES, Builder.raise_by_to),
    (r"{player}: bets {amount}" + ALL_IN, Builder.bet),
    (r"{player}:? collected {amount} from (?P<pot>(?:main |side )?pot(?:[- ]\d+)?)", Builder.win),
    (r"{player}: posts small blind {amount}" + ALL_IN, small_blind),
    (r"{player}: posts big blind {amount}" + ALL_IN, big_blind),
    (r"{player}: posts (?:the )?ante {amount}" + ALL_IN, posting(Post.ANTE)),
    (r"{player}: posts button blind {amount}" + ALL_IN, posting(Post.BUTTON_BLIND)),
    (r"{player}: posts small & big blinds {amount}" + ALL_IN, Builder.post_both_blinds),
    (r"{player}:? shows \[{cards}\](?: .*)?", Builder.show),
    (r"{player}: mucks(?: hand)?", Builder.muck),
    (r"{player}(?::|: doesn't show hand)", Builder.ignore),
    (CASHES_OUT, Builder.cash_out),
    (
        r"Seat (?P<number>\d\d?): (?P<who>.{1,100}) \({amount} in chips(?:, {amount:} bounty)?\)"
        r"(?:(?P<out> is sitting out| out of hand.*)| \[hero\])?",
        Builder.sit,
    ),
    (r"Uncalled bet \({amount}\) returned to {name}", Builder.return_bet),
)

DEALING: Final[Rows] = (
    (DEALT, Builder.deal),
    (r"Dealt to {name} \[(?P<held>(?:(?:\w[cdhs]|X) ?){1,12})\] \[?{cards}\]?", deal),
    (r"Dealt to {name} \[{cards}\]", Builder.deal),
    (r"Dealt to {name}", deal_unseen),
    (
        rf"\*\*\* {RUN}(?:FLOP|TURN|RIVER) \*\*\*:? +{EARLIER}\[{{cards}}\](?: [({{].*)?",
        deal_board,
    ),
    (
        rf"\*\*\* (?:FLOP|TURN|RIVER) (?P<run>[123]) \*\*\* {EARLIER}\[{{cards}}\](?: \(.*)?",
        deal_board,
    ),
    (
        # Courchevel's early card, and the one that stud players share when the deck runs out.
        r"\*\*\* (?:FLOPET|PRE-?FLOP|HOLE CARDS|7(?i:th) STREET) \*\*\* \[{cards}\](?: \(.*)?",
        Builder.deal_board,
    ),
    (r"\*\*\* SUMMARY \*\*\*", Builder.begin_summary),
    (
        r"\*\*\* (?:HOLE CARDS|PRE-?FLOP|(?:FIRST |SECOND |THIRD )?SHOW ?DOWN(?: \d)?) \*\*\*",
        Builder.ignore,
    ),
    (r"Players agree to Run It .{1,20}", Builder.ignore),
)

TABLE: Final[Rows] = (
    (
        r"Table:? (?:ID )?'(?P<title>.{0,200})'(?P<rest>[^']{0,200})",
        table,
    ),
)

SEAT_SUMMARIES: Final[Rows] = (
    (r"Seat (?P<number>\d\d?): (?=[^\[]*$).* folded .*", folded_in_summary),
    (r"Seat (?P<number>\d\d?): (?!.* in chips)(?P<outcome>.*)", seat_summary),
)

TOTALS: Final[Rows] = (
    (r"Total pot {amount}(?P<figures>(?: .{0,1000})?)", total_pot),
    (RUN + r"Board:? \[{cards}\]", restate_board),
    (r"Board (?P<run>[123]):? \[{cards}\]", Builder.restate_board),
    (r"Hand was run .{1,30}", Builder.ignore),
)
