"""What the sites' header lines have in common: the game, the stakes and the time."""

import re
from datetime import date
from functools import lru_cache
from typing import Final

from ledger.errors import BadRecord
from ledger.events import Betting
from ledger.formats.builder import Builder

_HI_LO = r" ?(?:Hi[-/ ]?Low?|H/?L|8)"
_OMAHA = r"(?:Omaha|PLO|NLO)"
_OMAHA_5 = rf"(?:5[- ]Card {_OMAHA}|{_OMAHA}[- ]?5(?: Cards?)?)"
_OMAHA_6 = rf"(?:6[- ]Card {_OMAHA}|{_OMAHA}[- ]?6(?: Cards?)?)"
_STUD = r"(?:(?:7|Seven)[- ]?(?:Card )?)?Stud"

# The first that fits is the game, so a name comes before any that it begins with.
_GAMES: Final = {
    "short-deck": r"6\+ Hold[' ]?em|Short ?Deck(?: Hold[' ]?em)?",
    "holdem": r"(?:Texas )?Hold['’ ]?em|NLHE?",
    "five-card-omaha-hi-lo": _OMAHA_5 + _HI_LO,
    "six-card-omaha-hi-lo": _OMAHA_6 + _HI_LO,
    "five-card-omaha": _OMAHA_5,
    "six-card-omaha": _OMAHA_6,
    "omaha-hi-lo": _OMAHA + _HI_LO,
    "omaha": _OMAHA + r"(?:[- ]?4)?",
    "courchevel-hi-lo": r"Courchevel" + _HI_LO,
    "courchevel": r"Courchevel",
    "five-card-stud": r"5[- ]Card Stud",
    "stud-hi-lo": _STUD + _HI_LO,
    "seven-card-stud": _STUD,
    "razz": r"Razz",
    "2-7-triple-draw": r"2-7 Triple Draw|Triple Draw 2-7(?: Lowball)?",
    "2-7-single-draw": r"2-7 Single Draw|Single Draw 2-7(?: Lowball)?",
    "a-5-triple-draw": r"A-5 Triple Draw|Triple Draw A-5(?: Lowball)?",
    "five-card-draw": r"5[- ]Card Draw",
    "badugi": r"Badugi",
    "badacey": r"Badace?y",
    "badeucey": r"Bade?uce?y",
}
_BETTING: Final = {
    Betting.POT_LIMIT_PREFLOP: r"Pot Limit Pre-?Flop(?:, No Limit Post-?Flop)?|\(NL post-?flop\)",
    Betting.NO_LIMIT: r"No[- ]Limit|\bNL\b",
    Betting.POT_LIMIT: r"Pot[- ]Limit|\bPL\b",
    Betting.LIMIT: r"(?:Fixed[- ])?Limit|\bFL\b",
}
_ANY_BETTING = "|".join(_BETTING.values())
_ANY_GAME = rf"(?i)\b(?P<betting>(?:{_ANY_BETTING}) )?(?P<game>{'|'.join(_GAMES.values())})(?!\w)"
_CLOCK: Final = re.compile(
    r"([0-9][0-9]?):([0-9]{2})(?::([0-9]{2}))?(?: \(?([A-Z]{2,5}(?:[-+][0-9:]{1,5})?))?"
)
_DATE: Final = re.compile(r"(\d{4})[-/](\d\d?)[-/](\d\d?)")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


@lru_cache(maxsize=256)
def name_game(words: str) -> tuple[str, Betting]:
    """The game and the betting that words such as `PL Omaha H/L` name, with nothing left over."""
    betting = next((kind for kind, name in _BETTING.items() if re.search(name, words, re.I)), None)
    rest = re.sub(rf"(?i){_ANY_BETTING}| Hi(?:gh)?\b(?![-/ ]?Lo)", "", words).strip()
    game = next((game for game, name in _GAMES.items() if re.fullmatch(name, rest, re.I)), None)
    if game is None:
        raise BadRecord(f"'{words.strip()[:80]}' is not a game that floorcall knows")
    if abbreviated := re.search(r"\b(?:(PLO)|NL[HO])", rest):
        betting = betting or (Betting.POT_LIMIT if abbreviated[1] else Betting.NO_LIMIT)
    if betting is None:
        raise BadRecord(f"'{words.strip()[:80]}' does not say what the betting limit is")
    return game, betting


def from_last_game(title: str) -> str:
    """A title from its last game's name on, since an event's own name may mention other games."""
    games = list(re.finditer(_ANY_GAME, title))
    if not games:
        return title
    betting_follows = re.search(f"(?i){_ANY_BETTING}", title[games[-1].end() :])
    return title[games[-1].start("game" if betting_follows else 0) :]


def game_in(title: str) -> str:
    """Of a title's parts, the one that names the game. Others may come and go around it."""
    parts = re.split(r" - |,|\((?!NL post)", title)
    return next((part for part in reversed(parts) if re.search(_ANY_GAME, part)), title).strip(" -")


def set_game(hand: Builder, words: str) -> None:
    hand.header["game"], hand.header["betting"] = name_game(words)


def set_stakes(hand: Builder, low: str, high: str, **others: str | None) -> None:
    """The two figures are the bets in a limit game, and the blinds in any other."""
    limit = hand.header["betting"] is Betting.LIMIT
    hand.header["small_bet" if limit else "small_blind"] = hand.chips(low)
    hand.header["big_bet" if limit else "big_blind"] = hand.chips(high)
    for field, amount in others.items():
        if amount and (chips := hand.chips(amount)):
            hand.header[field] = chips


def set_time(hand: Builder, text: str) -> None:
    """The first date and clock in the text, in either order, and the zone after the clock."""
    clock = _CLOCK.search(text, max(0, text.find(":") - 2))
    day = _day_in(f"{text[: clock.start()]} {text[clock.end() :]}") if clock else None
    if not (clock and day):
        return
    hour, minute, second, zone = clock.groups()
    hour, seconds = hour.zfill(2), f":{second}" if second else ""
    # No finding rests on the time, so an impossible one is merely unknown.
    if hour < "24" and minute < "60" and seconds < ":60":
        hand.header["time"] = f"{day}T{hour}:{minute}{seconds}"
        hand.header["zone"] = zone


@lru_cache(maxsize=256)
def _day_in(text: str) -> str | None:
    if found := _DATE.search(text):
        year, month, day = int(found[1]), int(found[2]), int(found[3])
    elif found := re.search(rf"(?i)({'|'.join(_MONTHS)})[a-z]{{0,6}} (\d\d?), (\d{{4}})", text):
        year, month, day = int(found[3]), _MONTHS.index(found[1].lower()) + 1, int(found[2])
    else:
        return None
    try:
        return date(year, month, day).isoformat()
    except ValueError:
        return None
