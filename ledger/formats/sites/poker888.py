"""888poker text, and that of its skins. The words are English; numbers and cards are local."""

import re

from ledger.errors import BadRecord
from ledger.events import Betting, Folded, Post, Seat
from ledger.formats.builder import Builder, posting
from ledger.formats.sites.shared import banners
from ledger.formats.sites.shared.absences import NotedAbsences
from ledger.formats.sites.shared.headers import game_in, set_game, set_time
from ledger.formats.sites.shared.patterns import Patterns
from ledger.formats.sites.shared.scanner import Site
from ledger.money import currency_in

HEADER = r"\*{5} [\w.-]{1,40}(?: [\w.-]{1,20}){0,3} Hand History for Game [0-9]+ \*{5}"

SUITS = {"Kreuz": "c", "Karo": "d", "Herz": "h", "Pik": "s"}
# Dutch, Swedish, Russian, and Russian read in a Western code page.
PICTURES = ("B V H A", "Kn D K E", "В Д К Т", "Â Ä Ê Ò")
RANKS = {local: rank for row in PICTURES for local, rank in zip(row.split(), "JQKA", strict=True)}
_LOCAL_CARD = re.compile(rf"\b(10|Kn|\w)({'|'.join(SUITS)}|[cdhs])\b")


def in_english(cards: str) -> str:
    return _LOCAL_CARD.sub(lambda c: RANKS.get(c[1], c[1]) + SUITS.get(c[2], c[2]), cards)


def start(hand: Builder, room: str, number: str) -> None:
    hand.header.update(hand=number, fast_fold="Snap" in room)


def title(hand: Builder, low: str, high: str, rest: str) -> None:
    """The stakes are the blinds, in limit games too."""
    set_game(hand, game_in(rest.replace("Fix Limit", "Fixed Limit").replace(" Jackpot table", "")))
    if not any(line.lstrip().startswith("Tournament #") for line in hand.source.lines()[:12]):
        hand.use_currency(currency_in(high))  # Tournament chips carry a currency sign as well.
    small, big = hand.chips(low), hand.chips(high)
    # Where the big blind will not halve, the header rounds: `$0.12/$0.25` is played with $0.10.
    hand.header.update(small_blind=None if big == 2 * small + 1 else small, big_blind=big)
    if hand.header["betting"] is Betting.LIMIT and hand.scale and (2 * big + 1) % 25 == 0:
        hand.header["big_bet"] = 2 * big + 1  # In the same way, blinds of $0.12 mean bets of $0.25.
    if at := re.search(r"\b(\d\d) (\d\d) (\d{4}) ([\d:]{5,8})", rest):
        set_time(hand, f"{at[3]}/{at[2]}/{at[1]} {at[4]}")


def table(hand: Builder, title: str | None, size: str | None, number: str | None = None) -> None:
    hand.header.update(table=title, table_size=size and int(size), tournament=number)


def sit(hand: Builder, number: str, who: str, amount: str) -> None:
    if not who.strip():
        raise BadRecord(f"the player in seat {number} has no name, so nobody's actions are known")
    hand.sit(number, who, amount)


def dead_blind(hand: Builder, seat: Seat, dead: str, live: str) -> None:
    for kind, amount in ((Post.DEAD, dead), (Post.ENTRY, live)):
        if chips := hand.chips(amount):
            hand.post(seat, kind, chips)


def big_blind(hand: NotedAbsences, seat: Seat, amount: str) -> None:
    excuse_refusals(hand)
    banners.big_blind(hand, seat, amount)


def excuse_refusals(hand: NotedAbsences) -> None:
    """A player who `folds` before the deal has declined a blind, and is not dealt in."""
    hand.excused.update(event.seat for event in hand.events if type(event) is Folded)
    kept = [n for n, event in enumerate(hand.events) if type(event) is not Folded]
    hand.events, hand.lines = [hand.events[n] for n in kept], [hand.lines[n] for n in kept]


def deal(hand: Builder, seat: Seat, cards: str) -> None:
    hand.deal(seat, in_english(cards))


def deal_board(hand: Builder, cards: str) -> None:
    banners.deal_board(hand, in_english(cards))


def show(hand: Builder, seat: Seat, cards: str) -> None:
    hand.show(seat, in_english(cards))


def muck(hand: Builder, seat: Seat, cards: str | None) -> None:
    hand.muck(seat, cards and in_english(cards))


SUM = r" \[ ?{amount} ?\]"
ROOM = r"(?: (?P<size>\d\d?) Max)? \((?:Real Money|Practice Play|Play Money)\)"
SHOWS = (r"{player} shows \[{cards}\]", show)
NEXT_HAND = (r"#Game No ?: \d+", Builder.ignore)

PLAY = Patterns(
    (r"{player} folds", Builder.fold),
    (r"{player} checks", Builder.check),
    (r"{player} calls" + SUM, Builder.call),
    (r"{player} raises" + SUM, Builder.raise_adding),
    (r"{player} bets" + SUM, Builder.bet),
    (r"{player} posts small blind" + SUM, banners.small_blind),
    (r"{player} posts big blind" + SUM, big_blind),
    (r"{player} posts ante" + SUM, posting(Post.ANTE)),
    (r"{player} (?:posts straddle|straddles)" + SUM, posting(Post.STRADDLE)),
    (r"{player} posts dead blind \[ ?{amount:dead} \+ {amount:live} ?\]", dead_blind),
    (r"Seat (?P<number>\d\d?): (?P<who>.{0,100}) \( {amount} \)", sit),
    (r"\*\* Dealing (?:flop|turn|river) \*\* \[{cards}\]", deal_board),
    (r"Dealt to {name} \[{cards}\]", deal),
    (r"\*\* Dealing down cards \*\*", excuse_refusals),
    (r"Total number of players ?: \d+", Builder.ignore),
    (r"\*\* Summary \*\*", Builder.begin_summary),
    (r"Seat (?P<number>\d\d?) is the button", Builder.place_button),
    (r"\*{5} (?P<room>.{1,120}) Hand History for Game (?P<number>\d+) \*{5}", start),
    (
        r"{amount:low}/{amount:high} Blinds (?P<rest>.{1,200})",
        title,
    ),
    (r"Table (?P<title>.{1,100}?)" + ROOM, table),
    (r"Tournament #(?P<number>\d+) .{0,100}?(?: - Table #(?P<title>\d+))?" + ROOM, table),
    SHOWS,
    NEXT_HAND,
)

SUMMARY = Patterns(
    (r"{player} collected" + SUM, Builder.win),
    SHOWS,
    (r"{player} mucks(?: \[{cards}\])?", muck),
    (r"{player} did not show (?:his|her|their) hand", Builder.ignore),
    (r"\((?:Hi|Lo): .*\)", Builder.ignore),
    NEXT_HAND,
)

FORMAT = Site(
    name="888",
    title="888poker",
    header=HEADER,
    hint="Hand History for Game",
    landmark=r"^\*\* (?:Dealing down cards|Summary) \*\*|^Seat \d+ is the button",
    play=PLAY,
    summary=SUMMARY,
    builder=NotedAbsences,
).format
