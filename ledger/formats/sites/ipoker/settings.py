"""The game, the stakes and the time, from the `<general>` sections."""

import re
from datetime import datetime
from functools import lru_cache

from ledger.errors import BadRecord
from ledger.events import Betting
from ledger.formats.builder import Builder
from ledger.formats.implied import BIG_OMAHA
from ledger.formats.sites.ipoker.markup import tags_in
from ledger.formats.sites.shared.headers import name_game
from ledger.hand import legible
from ledger.money import currency_in

# The client translates the betting limit, but not the game.
BETTING = {
    **dict.fromkeys(("NL", "SL", "LZ", "БЛ", "NO LIMIT"), "NL"),
    **dict.fromkeys(("PL", "LP", "ПЛ", "POT LIMIT"), "PL"),
    **dict.fromkeys(("L", "FL", "Л", "LIMIT"), "Limit"),
}
TITLES = {"": "Omaha", "LH": "Holdem", "Six Plus": "6+ Holdem", "Six Plus Holdem": "6+ Holdem"}
MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]

_GAME_TYPE = re.compile(
    rf"(?:(?P<title>.*?) )??(?P<betting>{'|'.join(BETTING)})"
    r"(?: (?P<low>[^/]*[0-9][^/]*)/(?P<high>[^/(]*[0-9][^/(,]*(?:,[0-9][^/(,]*)*).*| [^/]*)?",
    re.IGNORECASE,
)
_BET_SIZES = re.compile(r"LH ([0-9.,]+)/([0-9.,]+)")
_TIME = re.compile(r"(\d{1,4})[-./](\w{1,3})[-./](\d{1,4}) (\d\d?):(\d\d)(?::(\d\d))?")


@lru_cache(maxsize=64)
def session_settings(preamble: str) -> dict[str, str]:
    return {tag.name: tag.text for tag in tags_in(legible(preamble)) if tag.text}


@lru_cache(maxsize=256)
def _read_game_type(text: str) -> tuple[re.Match[str], str]:
    """The parts of `Holdem SL $1/$2`, and its game in the usual words."""
    parts = _GAME_TYPE.fullmatch(" ".join(text[:120].split()))
    if parts is None:
        raise BadRecord(f"'{text[:80]}' is not a game that floorcall knows")
    title = "LH" if _BET_SIZES.match(text) else parts["title"] or ""
    return parts, f"{TITLES.get(title, title)} {BETTING[parts['betting'].upper()]}"


def set_scene(hand: Builder, session: dict[str, str], own: dict[str, str], hole_cards: int) -> None:
    """Fill the header from the session's settings and the hand's own."""
    settings = session | own
    if "gametype" not in settings:
        raise BadRecord("no <gametype> comes before this hand to say which game it is")
    parts, words = _read_game_type(settings["gametype"])
    game, betting = name_game(words)
    if not parts["title"] and hole_cards not in (4, *BIG_OMAHA):  # Big Omahas go unnamed.
        raise BadRecord(f"'{settings['gametype']}' does not say which game it is")
    table, time = settings.get("tablename"), _iso_time(own.get("startdate", ""))
    size = settings.get("tablesize", "")
    hand.header.update(
        site="ipoker",
        game=BIG_OMAHA.get(hole_cards, "") + game if game.startswith("omaha") else game,
        betting=betting,
        table=table,
        table_size=int(size) if re.fullmatch(r"[0-9]{1,2}", size) else None,
        time=time,
        fast_fold=bool(table and re.search(r"\bSpeed\b", table)),
        uncalled_in_winnings=_pays_uncalled_bets(settings, time),
    )
    tournament = settings.get("tournamentcode") or settings.get("tournamentname")
    if tournament or "totalbuyin" in settings or "place" in settings:
        hand.header["tournament"] = tournament or ""
        settings = own  # The session's blinds are those of one level only.
    else:
        hand.header["rake_unstated"] = True
        # <currency> is the player's account, which may differ from the table's.
        hand.use_currency(settings.get("tablecurrency") or currency_in(parts["high"] or ""))
    _set_stakes(hand, parts, settings)


def _set_stakes(hand: Builder, parts: re.Match[str], settings: dict[str, str]) -> None:
    stakes = {"small_blind": settings.get("smallblind"), "big_blind": settings.get("bigblind")}
    if sizes := _BET_SIZES.match(parts[0]):
        stakes.update(small_bet=sizes[1], big_bet=sizes[2])
    if hand.header.get("tournament") is None and parts["low"]:
        if hand.header["betting"] is Betting.LIMIT and not sizes:
            stakes = {"small_bet": parts["low"], "big_bet": parts["high"]}
        else:
            stakes.update(small_blind=parts["low"], big_blind=parts["high"])
    stakes["ante"] = settings.get("ante")
    for field, amount in stakes.items():
        if amount and any(map(str.isdigit, amount)):
            hand.header[field] = hand.chips(amount) or None


def _pays_uncalled_bets(settings: dict[str, str], time: str | None) -> bool:
    """Whether `win` is known to hold the uncalled bet, as it always did until 2018."""
    if "uncalled_bet_enabled" in settings:
        return settings["uncalled_bet_enabled"] == "false"
    return time is not None and time < "2018"


def _iso_time(text: str) -> str | None:
    """The client writes the year or the day first, never the month, and names no zone."""
    if not (time := _TIME.fullmatch(text)):
        return None
    first, month, last, hour, minute, second = time.groups()
    year, day = (first, last) if len(first) == 4 else (last, first)
    try:
        number = int(month) if month.isdigit() else MONTHS.index(month.lower()) + 1
        moment = datetime(int(year), number, int(day), int(hour), int(minute), int(second or 0))
    except ValueError:
        return None
    return moment.isoformat(timespec="seconds" if second else "minutes") if len(year) == 4 else None
