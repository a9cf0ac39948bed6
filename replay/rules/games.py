"""Every game that floorcall deals and audits."""

import re
from difflib import get_close_matches
from functools import lru_cache

from attrs import evolve

from ledger.cards import FULL_DECK, RANKS, Cards
from ledger.errors import FloorcallError, suggest
from replay.ranking.high import (
    FLUSH_OVER_FULL,
    HIGH,
    SOKO,
    STANDARD,
    THREE_CARD,
    TRIPS_OVER_STRAIGHT,
    High,
)
from replay.ranking.low import ACE_TO_FIVE, BADUGI, BADUGI_ACE_HIGH, DEUCE_TO_SEVEN, EIGHT_OR_BETTER
from replay.ranking.ranking import Ranking
from replay.rules.game import Game, Half, Opener, Size, Street
from replay.rules.options import FIVE_STUD_OPTIONS, FLOP_OPTIONS, SUOHA_OPTIONS, ranking, setting


def _deck_from(lowest: str) -> Cards:
    return FULL_DECK[4 * RANKS.index(lowest) :]


def _high(ranking: Ranking) -> tuple[Half, ...]:
    return (Half("high", ranking),)


def _low(ranking: Ranking) -> tuple[Half, ...]:
    return (Half("low", ranking),)


def _flop_streets(hole: int, early: int = 0) -> tuple[Street, ...]:
    return (
        Street("pre-flop", down=hole, board=early),
        Street("flop", board=3 - early),
        Street("turn", Size.BIG, board=1),
        Street("river", Size.BIG, board=1),
    )


def _seven_stud_streets(fourth: Size) -> tuple[Street, ...]:
    return (
        Street("third street", down=2, up=1),
        Street("fourth street", fourth, up=1),
        Street("fifth street", Size.BIG, up=1),
        Street("sixth street", Size.BIG, up=1),
        Street("seventh street", Size.BIG, down=1),
    )


def _triple_draw_streets(cards: int) -> tuple[Street, ...]:
    return (
        Street("deal", down=cards),
        Street("first draw", draw=True),
        Street("second draw", Size.BIG, draw=True),
        Street("third draw", Size.BIG, draw=True),
    )


def _hi_lo(game: Game, name: str, *aliases: str) -> Game:
    halves = (Half("high", HIGH), Half("low", EIGHT_OR_BETTER))
    return evolve(game, name=name, title=f"{game.title} hi-lo", aliases=aliases, halves=halves)


HOLDEM = Game(
    name="holdem",
    title="Texas hold'em",
    aliases=("texas-holdem", "hold-em", "德州扑克"),
    streets=_flop_streets(2),
    most_players=10,
    options=FLOP_OPTIONS,
)
SHORT_DECK = Game(
    name="short-deck",
    title="Short deck hold'em",
    aliases=("short-deck-holdem", "six-plus", "6+", "短牌"),
    streets=_flop_streets(2),
    deck=_deck_from("6"),
    most_players=9,
    halves=_high(High(FLUSH_OVER_FULL, low_ace=5)),  # A-6-7-8-9 is nine high.
    button_blind=True,
    own_ranking=True,
    options=FLOP_OPTIONS
    | {
        "trips-beat-straight": ranking("Three of a kind beats a straight", TRIPS_OVER_STRAIGHT, 5),
        "antes-count": setting("Antes count towards the first bet", antes_count=True),
    },
)
OMAHA = Game(
    name="omaha",
    title="Omaha",
    aliases=("plo", "omaha-high"),
    streets=_flop_streets(4),
    most_players=10,
    hole_cards_used=2,
    options=FLOP_OPTIONS,
)
OMAHA_5 = evolve(
    OMAHA,
    name="five-card-omaha",
    title="Five-card Omaha",
    aliases=("omaha-5", "5-card-omaha", "plo5"),
    streets=_flop_streets(5),
    most_players=8,
)
OMAHA_6 = evolve(
    OMAHA,
    name="six-card-omaha",
    title="Six-card Omaha",
    aliases=("omaha-6", "6-card-omaha", "plo6"),
    streets=_flop_streets(6),
    most_players=7,
)
COURCHEVEL = evolve(
    OMAHA_5, name="courchevel", title="Courchevel", aliases=(), streets=_flop_streets(5, early=1)
)

FIVE_CARD_STUD = Game(
    name="five-card-stud",
    title="Five-card stud",
    aliases=("5-card-stud",),
    streets=(
        Street("second street", down=1, up=1),
        Street("third street", Size.OPEN_PAIR, up=1),
        Street("fourth street", Size.BIG, up=1),
        Street("fifth street", Size.BIG, up=1),
    ),
    most_players=10,
    opener=Opener.WORST_CARD_BRINGS_IN,
    options=FIVE_STUD_OPTIONS,
)
SUOHA_52 = Game(
    name="suoha-52",
    title="梭哈 (show hand) with 52 cards",
    aliases=("梭哈-52", "梭哈52", "hong-kong-stud"),
    streets=FIVE_CARD_STUD.streets,
    most_players=10,
    opener=Opener.BEST_SHOWING,  # On every street: there is no bring-in.
    suits="shcd",  # Clubs beat diamonds, unlike in Western stud.
    suits_break_ties=True,
    own_ranking=True,
    show_hand_wagers=True,
    options=SUOHA_OPTIONS,
)
SUOHA = evolve(
    SUOHA_52,
    name="suoha",
    title="梭哈 (show hand)",
    aliases=("梭哈", "沙蟹", "話事啤", "话事啤", "港式五张", "港式五張", "show-hand", "suo-ha"),
    deck=_deck_from("8"),
    most_players=4,
    # With 28 cards a flush is rarer than quads, yet it loses to a full house.
    halves=_high(High(STANDARD, low_ace=None)),
    options=SUOHA_OPTIONS | {"ace-low": ranking("A-8-9-T-J is the lowest straight", STANDARD, 7)},
)
ASIAN_STUD = evolve(
    FIVE_CARD_STUD,
    name="asian-stud",
    title="Asian five-card stud",
    aliases=("asian-five-card-stud", "americana"),
    deck=_deck_from("7"),
    most_players=6,
    halves=_high(High(FLUSH_OVER_FULL, low_ace=None)),
    own_ranking=True,
    options=FIVE_STUD_OPTIONS
    | {"ace-low": ranking("A-7-8-9-T is the lowest straight", FLUSH_OVER_FULL, 6)},
)
SOKO_STUD = evolve(
    FIVE_CARD_STUD,
    name="soko",
    title="Sökö",
    aliases=("sökö", "canadian-stud"),
    most_players=8,
    opener=Opener.BEST_CARD_BRINGS_IN,
    bring_in_antes=2,
    halves=_high(SOKO),
    own_ranking=True,
)
TELESINA = Game(
    name="telesina",
    title="Telesina",
    streets=(*FIVE_CARD_STUD.streets, Street("vela", Size.BIG, board=1)),
    deck=_deck_from("7"),
    most_players=6,
    opener=Opener.BEST_CARD_BRINGS_IN,
    bring_in_antes=2,
    halves=_high(High(FLUSH_OVER_FULL, low_ace=6)),
    suits="hdcs",
    suits_break_ties=True,
    own_ranking=True,
    options=FIVE_STUD_OPTIONS
    | {
        "split-ties": setting("Equal hands split the pot", suits_break_ties=False),
        "ace-high-only": ranking("A-7-8-9-T is no straight", FLUSH_OVER_FULL, None),
    },
)

SEVEN_CARD_STUD = Game(
    name="seven-card-stud",
    title="Seven-card stud",
    aliases=("stud", "7-card-stud"),
    streets=_seven_stud_streets(Size.OPEN_PAIR_IF_ALLOWED),
    most_players=8,
    opener=Opener.WORST_CARD_BRINGS_IN,
    shared_last_card=True,
)
_STUD_NO_OPEN_PAIR = evolve(SEVEN_CARD_STUD, streets=_seven_stud_streets(Size.SMALL))
RAZZ = evolve(_STUD_NO_OPEN_PAIR, name="razz", title="Razz", aliases=(), halves=_low(ACE_TO_FIVE))

FIVE_CARD_DRAW = Game(
    name="five-card-draw",
    title="Five-card draw",
    aliases=("5-card-draw", "draw"),
    streets=(Street("deal", down=5), Street("draw", Size.BIG, draw=True)),
    most_players=7,
)
SINGLE_DRAW = evolve(
    FIVE_CARD_DRAW,
    name="2-7-single-draw",
    title="Deuce-to-seven single draw",
    aliases=("deuce-to-seven-single-draw", "single-draw"),
    halves=_low(DEUCE_TO_SEVEN),
)
TRIPLE_DRAW = Game(
    name="2-7-triple-draw",
    title="Deuce-to-seven triple draw",
    aliases=("deuce-to-seven-triple-draw", "triple-draw"),
    streets=_triple_draw_streets(5),
    most_players=6,
    halves=_low(DEUCE_TO_SEVEN),
)
ACE_TO_FIVE_DRAW = evolve(
    TRIPLE_DRAW,
    name="a-5-triple-draw",
    title="Ace-to-five triple draw",
    aliases=("ace-to-five-triple-draw",),
    halves=_low(ACE_TO_FIVE),
)
BADUGI_DRAW = Game(
    name="badugi",
    title="Badugi",
    streets=_triple_draw_streets(4),
    most_players=8,
    halves=(Half("badugi", BADUGI),),
)
BADACEY = Game(
    name="badacey",
    title="Badacey",
    streets=_triple_draw_streets(5),
    most_players=6,
    halves=(Half("low", ACE_TO_FIVE), Half("badugi", BADUGI)),
    odd_half_by_position=True,
    options={
        "odd-chip-to-low": setting(
            "The five-card hand takes the odd chip", odd_half_by_position=False
        )
    },
)
BADEUCEY = evolve(
    BADACEY,
    name="badeucey",
    title="Badeucey",
    aliases=("baducey",),
    halves=(Half("low", DEUCE_TO_SEVEN), Half("badugi", BADUGI_ACE_HIGH)),
)

THREE_CARD_HOLDEM = Game(
    name="three-card-holdem",
    title="3 Card Hold'em",
    aliases=("3-card-holdem",),
    streets=(
        Street("first decision", down=2, board=1),
        Street("second decision", board=1),
        Street("showdown", board=1, betting=False),
    ),
    most_players=7,
    opener=Opener.HOUSE_GAME,
    halves=_high(THREE_CARD),
)

GAMES = {
    game.name: game
    for game in (
        HOLDEM,
        SHORT_DECK,
        OMAHA,
        _hi_lo(OMAHA, "omaha-hi-lo", "omaha-8", "plo8"),
        OMAHA_5,
        _hi_lo(OMAHA_5, "five-card-omaha-hi-lo", "omaha-5-hi-lo", "5-card-omaha-hi-lo", "big-o"),
        OMAHA_6,
        _hi_lo(OMAHA_6, "six-card-omaha-hi-lo", "omaha-6-hi-lo", "6-card-omaha-hi-lo"),
        COURCHEVEL,
        _hi_lo(COURCHEVEL, "courchevel-hi-lo"),
        FIVE_CARD_STUD,
        SUOHA,
        SUOHA_52,
        ASIAN_STUD,
        SOKO_STUD,
        TELESINA,
        SEVEN_CARD_STUD,
        _hi_lo(_STUD_NO_OPEN_PAIR, "stud-hi-lo", "seven-card-stud-hi-lo", "stud-8"),
        RAZZ,
        FIVE_CARD_DRAW,
        SINGLE_DRAW,
        TRIPLE_DRAW,
        ACE_TO_FIVE_DRAW,
        BADUGI_DRAW,
        BADACEY,
        BADEUCEY,
        THREE_CARD_HOLDEM,
    )
}
_BY_ANY_NAME = {alias: game for game in GAMES.values() for alias in (game.name, *game.aliases)}

# What else people call them. Spaces, hyphens and the spelling of numbers make no difference.
_ALSO_KNOWN_AS = {
    "holdem": "he|texas|德州|德扑|德撲|德州撲克|得州扑克|德克萨斯扑克",
    "short-deck": "6+ holdem|six plus holdem|sd|short deck 6+|6+ short deck|短牌德州|短牌德州扑克"
    "|德州短牌|短牌扑克",
    "omaha": "omaha hi|omaha 4|four card omaha|奥马哈|奧馬哈",
    "omaha-hi-lo": "o8|奥马哈高低",
    "five-card-omaha": "5 card plo",
    "six-card-omaha": "6 card plo",
    "five-card-stud": "5 stud|5cs",
    "suoha": "香港梭哈|港式梭哈|梭哈 show hand",
    "seven-card-stud": "7 stud|7cs|stud hi|stud high|seven card stud high|七张梭哈|七张牌梭哈",
    "stud-hi-lo": "7 stud hi lo|s8",
    "2-7-single-draw": "2-7 sd|single draw 2-7|2-7 single draw lowball",
    "2-7-triple-draw": "2-7 td|triple draw 2-7|2-7 triple draw lowball",
    "five-card-draw": "5cd|draw poker",
    "three-card-holdem": "3ch|3 card texas holdem|三张德州|三张德州扑克|三卡德州",
}
_NUMBERS = {"three": "3", "four": "4", "five": "5", "six": "6", "seven": "7", "eight": "8"}


def _loosely(name: str) -> str:
    spelt = re.sub(r"[\s'’`/_.()-]|poker$", "", name.lower())
    spelt = re.sub("|".join(_NUMBERS), lambda word: _NUMBERS[word[0]], spelt)
    split = r"(?:(?:hi(?:gh)?low?|hl)(?:split)?|8(?:orbetter|ob|b)?)+$"
    return re.sub(split, "8", spelt).replace("cards", "card")


_BY_LOOSE_NAME = {_loosely(alias): game for alias, game in _BY_ANY_NAME.items()} | {
    _loosely(alias): GAMES[name]
    for name, aliases in _ALSO_KNOWN_AS.items()
    for alias in aliases.split("|")
}


@lru_cache(maxsize=256)
def find_game(name: str, options: tuple[str, ...] = ()) -> Game:
    """A game by any of its names, with these options applied."""
    spelt = name.lower().replace("'", "").replace("’", "").replace(" ", "-")
    game = _BY_ANY_NAME.get(spelt) or _BY_LOOSE_NAME.get(_loosely(name))
    if game is None:
        guess = _with_commas(spelt) or _nearest_name(spelt)
        meant = f"did you mean '{guess}'? " if guess else ""
        raise FloorcallError(
            f"there is no game '{name}'; {meant}The choices are {', '.join(GAMES)}"
        )
    for option in options:
        if option not in game.options:
            choices = suggest(option, game.options) if game.options else "it has none"
            raise FloorcallError(f"{game.name} has no option '{option}'; {choices}")
        game = game.options[option].apply(game)
    return game


def _with_commas(spelt: str) -> str | None:
    """A game and its options that were run together, as they should be written."""
    for name, game in _BY_ANY_NAME.items():
        if spelt.startswith(f"{name}-"):
            rest = spelt.removeprefix(name)
            options = sorted((each for each in game.options if each in rest), key=rest.index)
            if "-".join([name, *options]) == spelt:
                return ", ".join([name, *options])
    return None


def _nearest_name(spelt: str) -> str | None:
    # One wrong character is half of a short Chinese name.
    nearest = get_close_matches(spelt, _BY_ANY_NAME, n=1, cutoff=0.6 if spelt.isascii() else 0.5)
    return nearest[0] if nearest else None
