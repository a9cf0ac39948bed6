"""The games and the six rule books, as plain tables."""

from dataclasses import dataclass, replace

from tests.proof.model import hands
from tests.proof.model.hands import AceToFive, Badugi, DeuceToSeven, High


@dataclass(frozen=True)
class Game:
    family: str  # flop, stud or draw
    sizes: str  # By round: small, Big, either, p if a pair shows, ? if the book allows that too.
    orders: tuple = (High(),)
    two_from_hand: bool = False
    bring_in: str | None = None  # The lowest or the highest upcard.
    suits: str = "shdc"
    suits_decide: bool = False
    suit_before_kickers: bool = False
    odd_half_by_seat: bool = False
    antes_count: bool = False
    vela: bool = False


HI_LO = (High(), AceToFive(qualifier=8))
HOLDEM = Game("flop", "ssBB")
OMAHA = replace(HOLDEM, two_from_hand=True)
OMAHAS = ("omaha", "five-card-omaha", "six-card-omaha", "courchevel")
FIVE_STUD = Game("stud", "spBB", bring_in="lowest")
SUOHA = Game("stud", "spBB", suits="shcd", suits_decide=True)
TRIPLE_DRAW = Game("draw", "ssBB", (DeuceToSeven(),))

GAMES = {
    "holdem": HOLDEM,
    "short-deck": replace(HOLDEM, orders=(High(hands.FLUSH_OVER_FULL, low_ace=5),)),
    **dict.fromkeys(OMAHAS, OMAHA),
    **{f"{name}-hi-lo": replace(OMAHA, orders=HI_LO) for name in OMAHAS},
    "five-card-stud": FIVE_STUD,
    "suoha": replace(SUOHA, orders=(High(low_ace=None),)),
    "suoha-52": SUOHA,
    "asian-stud": replace(FIVE_STUD, orders=(High(hands.FLUSH_OVER_FULL, low_ace=None),)),
    "soko": replace(FIVE_STUD, orders=(High(hands.SOKO),), bring_in="highest"),
    "telesina": Game(
        "stud",
        "spBBB",
        (High(hands.FLUSH_OVER_FULL, low_ace=6),),
        bring_in="highest",
        suits="hdcs",
        suits_decide=True,
        vela=True,
    ),
    "seven-card-stud": Game("stud", "s?BBB", bring_in="lowest"),
    "stud-hi-lo": Game("stud", "ssBBB", HI_LO, bring_in="lowest"),
    "razz": Game("stud", "ssBBB", (AceToFive(),), bring_in="highest"),
    "five-card-draw": Game("draw", "sB"),
    "2-7-single-draw": Game("draw", "sB", (DeuceToSeven(),)),
    "2-7-triple-draw": TRIPLE_DRAW,
    "a-5-triple-draw": replace(TRIPLE_DRAW, orders=(AceToFive(),)),
    "badugi": replace(TRIPLE_DRAW, orders=(Badugi(1),)),
    "badacey": replace(TRIPLE_DRAW, orders=(AceToFive(), Badugi(1)), odd_half_by_seat=True),
    "badeucey": replace(TRIPLE_DRAW, orders=(DeuceToSeven(), Badugi(14)), odd_half_by_seat=True),
}

OPTIONS = {
    "trips-beat-straight": {"orders": (High(hands.TRIPS_OVER_STRAIGHT, low_ace=5),)},
    "antes-count": {"antes_count": True},
    "high-card-opens": {"bring_in": None},
    "high-card-brings-in": {"bring_in": "highest"},
    "low-card-brings-in": {"bring_in": "lowest"},
    "diamonds-over-clubs": {"suits": "shdc"},
    "suit-before-kickers": {"suit_before_kickers": True},
    "split-ties": {"suits_decide": False},
    "ace-high-only": {"orders": (High(hands.FLUSH_OVER_FULL, low_ace=None),)},
    "odd-chip-to-low": {"odd_half_by_seat": False},
}
LOW_ACES = {"suoha": High(low_ace=7), "asian-stud": High(hands.FLUSH_OVER_FULL, low_ace=6)}


def game_named(name, options):
    game = GAMES[name]
    for option in options:
        game = replace(game, **OPTIONS.get(option, {}))
        if option == "ace-low":
            game = replace(game, orders=(LOW_ACES[name],))
        if option == "small-bets-late":
            game = replace(game, sizes=game.sizes.replace("B", "e"))
    return game


@dataclass(frozen=True)
class Book:
    raises: int
    heads_up: str
    two_round_raises: int | None = None
    grid: bool = False
    open_pair: bool = True
    equal_showing: str = "seat"
    small_blind_as_big: bool = False
    stud_odd_chip: str = "played"
    hi_lo_evenly: bool = True
    antes_count: bool = False


BOOKS = {
    "wsop-live": Book(4, "round start", small_blind_as_big=True),
    "wsop-tournament": Book(
        4, "final two", open_pair=False, equal_showing="suit in stud high", antes_count=True
    ),
    "tda": Book(4, "final two", open_pair=False, equal_showing="suit", hi_lo_evenly=False),
    "roberts": Book(
        3, "before cap", two_round_raises=4, small_blind_as_big=True, stud_odd_chip="held"
    ),
    "cardroom": Book(3, "before cap", stud_odd_chip="held"),
    "pokerstars": Book(3, "never", grid=True, stud_odd_chip="seat"),
}
