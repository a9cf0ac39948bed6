"""PokerStars text: cash, Zoom and tournament hands, and the rooms that borrow the layout."""

import re
from functools import lru_cache
from typing import Any

from ledger.errors import BadRecord
from ledger.events import Betting, Post, Seat, Shown, Won
from ledger.formats.builder import Builder, posting
from ledger.formats.scanner import AMOUNT, Patterns, Site, expand
from ledger.money import currency_in

ROOMS = {
    "POKERSTARS": "pokerstars",
    "FULL TILT": "pokerstars",  # It ran on PokerStars' software from 2016.
    "RUN IT ONCE POKER": "run-it-once",
    "POKERMASTER": "poker-club",
    "POKERBROS": "poker-club",
    "PPPOKER": "poker-club",
    "MPLPOKER": "poker-club",
}
HEADER = (
    r"(?<!\")(?i:(?P<room>PokerStars|Full Tilt|Run It Once Poker|PokerMaster|PokerBros|PPPoker"
    r"|MPLPoker) (?P<zoom>Zoom )?(?:Home Game )?(?:Hand|Game)) #(?P<number>[0-9]+):"
)

# The first that fits is the game, so a name comes before any that it contains.
GAMES = {
    r"6\+ Hold'em": "short-deck",
    r"Hold'em": "holdem",
    r"(5 Card Omaha|Omaha 5 Cards) Hi/Lo": "five-card-omaha-hi-lo",
    r"(6 Card Omaha|Omaha 6 Cards) Hi/Lo": "six-card-omaha-hi-lo",
    r"5 Card Omaha|Omaha 5 Cards": "five-card-omaha",
    r"6 Card Omaha|Omaha 6 Cards": "six-card-omaha",
    r"Omaha Hi/Lo": "omaha-hi-lo",
    r"Omaha": "omaha",
    r"Courchevel Hi/Lo": "courchevel-hi-lo",
    r"Courchevel": "courchevel",
    r"7 Card Stud Hi/Lo": "stud-hi-lo",
    r"7 Card Stud": "seven-card-stud",
    r"Razz": "razz",
    r"Triple Draw 2-7": "2-7-triple-draw",
    r"Single Draw 2-7": "2-7-single-draw",
    r"5 Card Draw": "five-card-draw",
    r"Badugi": "badugi",
}
BETTING = {
    "pot limit pre-flop": Betting.POT_LIMIT_PREFLOP,
    "no limit": Betting.NO_LIMIT,
    "pot limit": Betting.POT_LIMIT,
    "limit": Betting.LIMIT,
}

_HEADER = re.compile(HEADER)
_TIME = re.compile(
    r" - (\d{4})/(\d\d?)/(\d\d?)(?: -)? (\d\d?):(\d\d)(?::(\d\d))?(?: \(?([A-Z]{2,5}))?"
)
_STAKES = re.compile(expand(r"[( ]{amount:low}/{amount:high}(?: - {amount:cap} Cap)?[^()]*\)"))
_BUTTON_BLIND = re.compile(expand(r"\(Button Blind {amount:blind} - Ante {amount:ante}"))
_POT_FIGURE = re.compile(rf"(Main pot|Side pot(?:-\d+)?|Rake) ({AMOUNT})")


@lru_cache(maxsize=256)
def _read_title(title: str) -> tuple[dict[str, Any], dict[str, str]]:
    """The header's facts between the hand's number and its time, and its stakes as written."""
    game = next((name for words, name in GAMES.items() if re.search(words, title, re.I)), None)
    betting = next((kind for words, kind in BETTING.items() if words in title.lower()), None)
    if game is None or betting is None:
        raise BadRecord(f"'{title.strip()}' is not a game that floorcall knows")
    tournament = re.search(r"Tournament #(\d+)", title)
    facts = {"game": game, "betting": betting, "tournament": tournament and tournament[1]}
    facts["currency"] = None if tournament else currency_in(title)
    if stakes := _BUTTON_BLIND.search(title):
        return facts, {"button_blind": stakes["blind"], "ante": stakes["ante"]}
    if not (stakes := _STAKES.search(title)):
        raise BadRecord("the header gives no stakes")
    limit = betting is Betting.LIMIT
    low, high = ("small_bet", "big_bet") if limit else ("small_blind", "big_blind")
    written = {low: stakes["low"], high: stakes["high"], "maximum": stakes["cap"]}
    return facts, {field: text for field, text in written.items() if text}


def start(hand: Builder, line: str) -> None:
    opening = _HEADER.match(line)
    assert opening
    hand.header.update(hand=opening["number"], site=ROOMS[opening["room"].upper()])
    time = _TIME.search(line)
    title = line[opening.end() : time.start() if time else None]
    facts, stakes = _read_title(title)
    hand.use_currency(facts["currency"])
    hand.header.update(facts, fast_fold=bool(opening["zoom"]) or "Zoom" in title)
    for field, amount in stakes.items():
        hand.header[field] = hand.chips(amount)
    if time:
        year, month, day, hour, minute, second, hand.header["zone"] = time.groups()
        clock = f"{hour:0>2}:{minute}" + (f":{second}" if second else "")
        hand.header["time"] = f"{year}-{month:0>2}-{day:0>2}T{clock}"


def table(hand: Builder, title: str, size: str | None, button: str | None) -> None:
    hand.header.update(table=title, table_size=size and int(size), button=button and int(button))


def deal(hand: Builder, seat: Seat, cards: str, new: str | None) -> None:
    """After the first street, a player's earlier cards are repeated before the new ones."""
    hand.deal(seat, new or cards)


def stand_pat(hand: Builder, seat: Seat) -> None:
    hand.discard(seat)


def total_pot(hand: Builder, amount: str, figures: str) -> None:
    hand.state_pot(amount)
    for label, figure in _POT_FIGURE.findall(figures):
        if label == "Rake":
            hand.rake(figure)
        else:
            hand.state_pot(figure, label, after_rake=True)


def seat_summary(hand: Builder, number: str, outcome: str) -> None:
    """Only the summary reveals mucked cards, and in converted logs only it names the winner."""
    seat = int(number)
    name = next((name for name, at in hand.seats.items() if at == seat), None)
    if name is None or not outcome.startswith(name):
        return
    outcome = outcome[len(name) :]
    if cards := re.search(r"(showed|mucked) \[([^\[\]]*)\]", outcome):
        if cards[1] == "mucked":
            hand.muck(seat, cards[2])
        elif not hand.has(Shown, seat):
            hand.show(seat, cards[2])
    if "cashed out" not in outcome and not _paid_in_play(hand):
        for amount in _SUMMARY_WIN.findall(outcome):
            hand.win(seat, amount)


_SUMMARY_WIN = re.compile(rf"(?:won|collected) \(?({AMOUNT})")


def _paid_in_play(hand: Builder) -> bool:
    return any(
        type(event) is Won and not (hand.source.quote(line) or "").startswith("Seat ")
        for event, line in zip(reversed(hand.events), reversed(hand.lines), strict=True)
    )


ALL_IN = r"(?P<all_in> and is all-in| and has reached the {amount:} cap)?"
RUN = r"(?:(?P<run>FIRST|SECOND|THIRD) )?"

PLAY = Patterns(
    (r"{player}: folds(?: \[{cards}\]| \(disconnect\))?", Builder.fold),
    (r"{player}: checks", Builder.check),
    (r"{player}: calls {amount}" + ALL_IN, Builder.call),
    (r"{player}: raises {amount:} to {amount}" + ALL_IN, Builder.raise_to),
    (r"{player}: bets {amount}" + ALL_IN, Builder.bet),
    (r"{player} collected {amount} from (?P<pot>(?:main |side )?pot(?:[- ]\d+)?)", Builder.win),
    (r"{player}: posts small blind {amount}" + ALL_IN, posting(Post.SMALL_BLIND)),
    (r"{player}: posts big blind {amount}" + ALL_IN, posting(Post.BIG_BLIND)),
    (r"{player}: posts the ante {amount}" + ALL_IN, posting(Post.ANTE)),
    (r"{player}: posts button blind {amount}" + ALL_IN, posting(Post.BUTTON_BLIND)),
    (r"{player}: posts straddle {amount}" + ALL_IN, posting(Post.STRADDLE)),
    (r"{player}: posts small & big blinds {amount}" + ALL_IN, Builder.post_both_blinds),
    (r"{player}: brings[- ]in (?:low )?for {amount}" + ALL_IN, Builder.bring_in),
    (r"{player}: completes it to {amount}" + ALL_IN, Builder.complete),
    (r"{player}:? shows \[{cards}\](?: .*)?", Builder.show),
    (r"{player}: mucks(?: hand)?", Builder.muck),
    (r"{player}: discards (?P<count>\d) cards?(?: \[{cards}\])?", Builder.discard),
    (r"{player}: stands pat(?: on \[{cards:}\])?", stand_pat),
    (
        r"{player} cashed out the hand for {amount}(?: \| Cash Out Fee {amount:fee})?",
        Builder.cash_out,
    ),
    (r"{player}(?::|: doesn't show hand| said, \".*)", Builder.ignore),
    (
        r"Seat (?P<number>\d\d?): (?P<who>.+) \({amount} in chips(?:, {amount:} bounty)?\)"
        r"(?:(?P<out> is sitting out| out of hand.*)| \[hero\])?",
        Builder.sit,
    ),
    (
        rf"\*\*\* {RUN}(?:FLOP|TURN|RIVER) \*\*\* (?:\[{{cards:earlier}}\] )?\[{{cards}}\]"
        r"(?: \{Rake: .*\})?",
        Builder.deal_board,
    ),
    (r"Uncalled bet \({amount}\) returned to {name}", Builder.return_bet),
    (r"Dealt to {name}(?<!\]) \[{cards}\](?: \[{cards:new}\])?", deal),
    (r"Dealt to {name} \[{cards}\](?: \[{cards:new}\])?", deal),
    (rf"(?P<line>{re.sub(r'[?]P<[a-z]+>', '?:', HEADER)}.*)", start),
    (
        r"Table (?:ID )?'(?P<title>.*)'(?:\(\d+\))?(?: (?P<size>\d\d?)-[Mm]ax)?"
        r"(?: \((?:Play|Real) Money\))?(?: Seat #(?P<button>\d\d?) is the button)?",
        table,
    ),
    (r"\*\*\* SUMMARY \*\*\*", Builder.begin_summary),
    (
        r"\*\*\* (?:[456]th STREET|RIVER|(?:FIRST |SECOND |THIRD )?DRAW) \*\*\*",
        Builder.next_street,
    ),
    (
        r"\*\*\* (?:HOLE CARDS|DEALING HANDS|3rd STREET|(?:FIRST |SECOND )?SHOW ?DOWN) \*\*\*",
        Builder.ignore,
    ),
    (r"Betting is capped", Builder.announce_cap),
    (r"STP added: {amount}", Builder.add_house_money),
    (
        r"No low hand qualified|The deck is reshuffled|Pair on board - a double bet is allowed"
        r"|# \{.*",
        Builder.ignore,
    ),
    (
        r".{1,100}(?:: sits out| is sitting out| leaves the table| joins the table at seat #\d+"
        r"| has timed out(?: while (?:being )?disconnected)?| is (?:dis)?connected| has returned"
        r"| was removed from the table.*| will be allowed to play after the button| said, \".*"
        r"| finished the tournament.*| wins the tournament.*| (?:re-buys|takes the add-on) and .*"
        r"| wins .{1,40} for (?:eliminating|splitting the elimination of) .*)",
        Builder.ignore,
    ),
)

SUMMARY = Patterns(
    (r"Seat \d\d?: [^\[]* folded [^\[]*", Builder.ignore),
    (r"Seat (?P<number>\d\d?): (?!.* in chips)(?P<outcome>.*)", seat_summary),
    (r"Total pot {amount}(?P<figures>(?: .*)?)", total_pot),
    (RUN + r"Board \[{cards}\]", Builder.restate_board),
    (r"Hand was run twice|Hand ended at .*", Builder.ignore),
)

FORMAT = Site(
    name="pokerstars",
    title="PokerStars",
    header=HEADER,
    hint="#",
    landmark=r"^\*\*\* (?:HOLE CARDS|SUMMARY) \*\*\*|^Seat \d+: .* in chips",
    play=PLAY,
    summary=SUMMARY,
    after_name=":",
).format
