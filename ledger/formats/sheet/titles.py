"""The names of games and rule books as people write them, and what else such a name says."""

import re
from typing import Final, NamedTuple

from ledger.errors import BadRecord
from ledger.events import Betting
from ledger.formats.sheet.lexing import Key

# The longest come first, since `pot-limit` ends in `limit`.
_STRUCTURES: Final = {
    Betting.NO_LIMIT: r"\bno-?limit\b|\bnl\b|无限注|无限制|不限注|无限",
    Betting.POT_LIMIT: r"\bpot-?limit\b|\bpl\b|底池限注|限底池",
    Betting.LIMIT: r"\b(?:fixed-?)?limit\b|\bfl\b|固定限注|有限注|限注",
}
_PREFIXES: Final = {"nl": Betting.NO_LIMIT, "pl": Betting.POT_LIMIT}
_ABBREVIATION: Final = re.compile(r"(nl|pl|fl|l)(?:(he?|th)|(sd)|o(?=$|[-/0-9]))(.*)")
_USUAL: Final = {
    Betting.POT_LIMIT: r"(?:[56]-card-)?plo[568]?",
    Betting.NO_LIMIT: r"6\+.*|six-plus.*",
    Betting.LIMIT: r"(?:(?:7|seven)-?(?:card-?)?)?stud[-/]?8.*",
}
_FIGURE: Final = r"[$£€¥]?[0-9][0-9.,]*k?"
_STAKES: Final = re.compile(rf"{_FIGURE}-?/-?{_FIGURE}|[$£€¥][0-9.,]+-[$£€¥]?[0-9.,]+")
_SETTING: Final = re.compile(r"\b(?:cash|home|ring)(?:-game)?\b|现金局|现金桌")
_TOURNAMENT: Final = re.compile(r"\b(?:tournament|tourney|mtt)\b|锦标赛")
_BOOKS: Final = {
    "tda": r"(?:poker-?)?tda|tournament-directors-association",
    "roberts": r"robert'?s'?(?:-of-poker)?|rrop|罗伯特",
    "wsop-live": r"wsop-?(?:live|live-action|cash|cash-game|现金|现金局)",
    "wsop-tournament": r"wsop-?(?:tournaments?|tourney|锦标赛|比赛)",
    "cardroom": r"card-?room",
}


# Enough of a name to know that a line gives a game. The audit looks the game itself up.
_GAME_WORDS: Final = (
    r"hold ?['’]? ?em|nlhe?|lhe|plo[568]?|omaha|stud|razz|badugi|draw|short[- ]?deck|6\+"
    r"|德州|德扑|短牌|奥马哈|梭哈|港式五张"
)
_AROUND_A_GAME: Final = (
    r"texas|no|pot|fixed|limit|nl|pl|fl|card|three|five|seven|single|triple|hi|lo|high|low|or"
    r"|better|tournament|cash|game|poker|无限注?|限注|底池|扑克|[三五七]张"
    r"|[$£€]?[0-9.]++k?|[-/,() ]"
)
_AROUND: Final = rf"(?:{_AROUND_A_GAME}){{0,30}}"
TITLE: Final = rf"{_AROUND}(?:(?:{_GAME_WORDS}){_AROUND}){{1,2}}"
_TITLE: Final = re.compile(TITLE)


def is_a_title(keys: Key) -> bool:
    """Whether some words are a game's name and nothing else, as in `1/2 no limit holdem`."""
    return len(keys) < 16 and bool(_TITLE.fullmatch("".join(keys)))


class Title(NamedTuple):
    name: str  # What is left of it: a game or an option, or nothing.
    betting: Betting | None = None
    is_usual: bool = False  # The name is only a hint of the betting, which a header may overrule.
    stakes: str = ""
    tournament: bool = False


def title_of(spelt: str) -> Title:
    """Takes apart a name in lower case, with hyphens for its spaces: `$1/$2-no-limit-hold'em`."""
    stakes = _STAKES.search(spelt)
    name = _SETTING.sub("", _STAKES.sub("", spelt, 1))
    name, tournaments = _TOURNAMENT.subn("", name)
    betting = None
    for kind, words in _STRUCTURES.items():
        if betting is None and re.search(words, name):
            betting, name = kind, re.sub(words, "", name, count=1)
    name = spelt if name == spelt else re.sub(r"[-()]+", "-", name).strip("-")
    usual = next((kind for kind, names in _USUAL.items() if re.fullmatch(names, name)), None)
    if not usual and (short := _ABBREVIATION.fullmatch(name)) and (short[4][:1] in "-/0123456789"):
        game = "holdem" if short[2] else "short-deck" if short[3] else "omaha"
        betting, name = betting or _PREFIXES.get(short[1], Betting.LIMIT), game + short[4]
    sizes = stakes[0].replace("-/", "/").replace("/-", "/").replace("-", "/") if stakes else ""
    return Title(name, betting or usual, betting is None, sizes, tournaments > 0)


def book_named(spelt: str) -> str:
    """A shipped book's own name. Any other is left for the audit to look up."""
    bare = re.sub(r"\bthe\b|\brule(?:s|-?book)?\b|\b20[0-9]{2}\b|规则|\bofficial\b", "", spelt)
    bare = re.sub(r"[-()]+", "-", bare.replace("’", "'")).strip("-")
    bare = bare.replace("world-series-of-poker", "wsop")
    if bare == "wsop":
        raise BadRecord("the WSOP has two books; did you mean 'wsop-live' or 'wsop-tournament'?")
    return next((book for book, names in _BOOKS.items() if re.fullmatch(names, bare)), spelt)
