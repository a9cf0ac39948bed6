"""The statements that set the scene: `key: value`, and the seats."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeAlias

from ledger.errors import BadRecord
from ledger.events import Betting, Kill, Seated
from ledger.formats.sheet.amounts import AMOUNT
from ledger.formats.sheet.draft import Clash, Draft
from ledger.formats.sheet.lexing import Key, key_of, narrow
from ledger.formats.sheet.times import read_time
from ledger.formats.sheet.vocabulary import Vocabulary
from ledger.formats.sheet.words import Words, is_number
from ledger.hand import MAX_SEATS
from ledger.money import MAX_SCALE, Chips, FinerScale, currency_in

Fields: TypeAlias = dict[str, Any]
Setting: TypeAlias = Callable[[Words, Draft], Fields]

_BETTING = Vocabulary(
    {
        "limit|fixed limit|fixed|fl|限注": Betting.LIMIT,
        "no-limit|nolimit|nl|无限注": Betting.NO_LIMIT,
        "pot-limit|potlimit|pl|底池限注": Betting.POT_LIMIT,
        "pot-limit-preflop|pot limit pre flop": Betting.POT_LIMIT_PREFLOP,
    }
)
_KILLS = Vocabulary({"half|half kill": Kill.HALF, "full|full kill": Kill.FULL})
_ANSWERS = Vocabulary({"yes|true|on|是": True, "no|false|off|否": False})
_SITTING_OUT = (("sitting", "out"), ("sits", "out"), ("(sitting", "out)"))
_RANGE = re.compile(r"[0-9.]+-[0-9.]+")
_LIKE_A_STACK = re.compile(r"\?$|(?:[a-z]{0,2}\W{1,2})?[0-9]")


def _one(field: str, read: Callable[[Words, Draft], object]) -> Setting:
    return lambda words, draft: {field: read(words, draft)}


def _amount(words: Words, draft: Draft) -> Chips:
    return draft.amount(words)


def _number(words: Words, draft: Draft) -> int:
    return words.number("a number")


def _answer(words: Words, draft: Draft) -> bool:
    return words.choose(_ANSWERS, "an answer")


def _text(words: Words, draft: Draft) -> str:
    if not words.left:
        raise words.mistake("a value", "write it after the colon, in quotes if it holds '#' or ';'")
    return words.label()


def _name(words: Words, draft: Draft) -> str:
    """The name of a game, an option or a book, as far as the next comma."""
    if (exact := words.quoted()) is not None:
        return exact
    if words.peek() in ("", ",", ":"):
        raise words.mistake("a name", "write one, as in 'game: holdem' or 'rules: wsop-live'")
    return "-".join(narrow(words.label(words.find(","))).lower().split())


def _game(words: Words, draft: Draft) -> Fields:
    names = [_name(words, draft)]
    while words.skip(",") and words.left:
        names.append(_name(words, draft))
    return {"game": names[0], "options": tuple(names[1:])}


def _pair(words: Words, draft: Draft, kind: str) -> Fields:
    """Small and big, as in `4/8`. A `?` stands for one that is not known."""
    advice = f"write the small {kind}, a '/' and the big {kind}, as in 4/8"
    if not words.left or _RANGE.fullmatch(words.peek()):
        raise words.mistake(f"two {kind}s", advice)
    small = None if words.skip("?") else draft.amount(words)
    if not words.skip("/"):
        raise words.mistake(f"the big {kind}", advice)
    big = None if words.skip("?") else draft.amount(words)
    sizes = {f"small_{kind}": small, f"big_{kind}": big}
    return {field: size for field, size in sizes.items() if size is not None}


def _betting(words: Words, draft: Draft) -> Fields:
    betting = words.choose(_BETTING, "a betting structure")
    if betting is Betting.LIMIT:
        return {"betting": betting, **_pair(words, draft, "bet")}
    if AMOUNT.match(words.peek()):
        sizes = words.written(words.at)[:40]
        raise BadRecord(f"{betting} has no bet sizes; did you mean '{betting}; blinds: {sizes}'?")
    return {"betting": betting}


def _seat(words: Words, draft: Draft) -> int:
    """By number, which may be that of an empty seat, or by who sits there."""
    if is_number(words.peek(words.left - 1)) and words.ahead()[:-1] in ((), ("seat",)):
        words.skip("seat")
        return words.number("a seat's number")
    return draft.player(words)


def _currency(words: Words, draft: Draft) -> str:
    if (exact := words.quoted()) is not None:
        return exact
    text = narrow(_text(words, draft))
    if len(text) == 1:
        return currency_in(text) or text
    return text.upper() if len(text) <= 4 else text


def _time(words: Words, draft: Draft) -> Fields:
    if (exact := words.quoted()) is not None:
        return {"time": exact}
    time, zone = read_time(narrow(_text(words, draft)))
    return {"time": time, "zone": zone} if zone and "zone" not in draft.header else {"time": time}


def _tournament(words: Words, draft: Draft) -> Fields:
    answer = _ANSWERS.meanings.get(words.ahead(2))
    name = words.label()
    return {"tournament": name if answer is None else "" if answer else None}


def _precision(words: Words, draft: Draft) -> Fields:
    unit = re.fullmatch(r"0?[.,](0*1)", words.peek())
    places = len(unit[1]) if unit else int(words.peek()) if is_number(words.peek()) else None
    if places is None or places > MAX_SCALE:
        raise words.mistake("a number of decimal places", f"write 0 to {MAX_SCALE}; cents are 2")
    words.at += 1
    if places > draft.scale:
        raise FinerScale(places)
    return {}


_RAKE = Vocabulary({"unstated|unknown|not stated": True, "none": False})

KEYS: Vocabulary[Setting] = Vocabulary(
    {
        "hand|牌局": lambda words, draft: {
            "hand": None if words.skip("?") else _text(words, draft)
        },
        "game|游戏|玩法": _game,
        "betting|structure": _betting,
        "bets|limits": lambda words, draft: _pair(words, draft, "bet"),
        "blinds|盲注": lambda words, draft: _pair(words, draft, "blind"),
        "small-blind|小盲": _one("small_blind", _amount),
        "big-blind|大盲": _one("big_blind", _amount),
        "button-blind": _one("button_blind", _amount),
        "ante|antes|底注|前注": _one("ante", _amount),
        "bring-in|bringin": _one("bring_in", _amount),
        "min-bet|minimum bet|minimum|min|最小下注": _one("min_bet", _amount),
        "maximum|max|上限|封顶": _one("maximum", _amount),
        "kill": lambda words, _: {"kill": words.choose(_KILLS, "a kind of kill")},
        "chip|smallest chip": _one("chip", _amount),
        "button|按钮|庄位": _one("button", _seat),
        "rules|rule book|规则": _one("rules", _name),
        "site": _one("site", _name),
        "table|桌号": _one("table", _text),
        "table-size": _one("table_size", _number),
        "dealer|荷官": _one("dealer", _text),
        "time|date|时间": _time,
        "zone|time zone|timezone": _one("zone", _text),
        "currency|货币": _one("currency", _currency),
        "precision|decimals": _precision,
        "tournament": _tournament,
        "players-left": _one("players_left", _number),
        "hero": _one("hero", _seat),
        "fast-fold": _one("fast_fold", _answer),
        "pooled-antes": _one("pooled_antes", _answer),
        "uncalled-in-winnings": _one("uncalled_in_winnings", _answer),
        "rake": lambda words, _: {"rake_unstated": words.choose(_RAKE, "an amount of rake")},
    }
)


def key_in(words: Words) -> str | None:
    """The usual spelling of the key that a header statement sets, or `seat`."""
    if ":" not in words.keys:
        return None
    key = key_named(words.keys[: words.keys.index(":")])
    if key == "rake" and any(map(str.isdigit, "".join(words.keys))):
        return None  # The rake that was taken, which is an event.
    return key


def key_named(typed: Key) -> str | None:
    return KEYS.usual.get(typed) or (None if _seat_named(typed) is None else "seat")


@lru_cache(maxsize=1 << 8)
def _seat_named(typed: Key) -> int | None:
    seat = re.fullmatch(r"(?:seat|座位)([0-9]{1,9})|([0-9]{1,9})号[位座]?", "".join(typed))
    return int(seat[1] or seat[2]) if seat else None


def read_setting(words: Words, draft: Draft) -> Fields:
    setting = words.choose(KEYS, "a key")
    words.skip(":")
    fields = setting(words, draft)
    words.finish()
    return fields


def read_seat(words: Words, draft: Draft) -> Seated:
    """`seat 1: Ana 200`, where the stack may be left out, and `sitting out` may follow."""
    colon = words.find(":")
    seat = _seat_named(words.keys[:colon]) or 0
    words.at = colon + 1
    if out := words.keys[-2:] in _SITTING_OUT:
        words = words.without_last(2)
    exact = words.quoted()
    name = words.label(_end_of_name(words)) if exact is None else exact
    words.skip(",")
    stack = None if not words.left or words.skip("?") else draft.amount(words)
    words.skip(",")
    words.finish()
    if seat in draft.players:
        free = draft.free_seat()
        raise Clash(
            f"seat {seat} is taken twice; did you mean 'seat {free}'? 'hand:' begins a new hand"
        )
    if exact is None and draft.seats_by_name.get(key_of(name)):
        raise Clash(
            f"'{name}' is seated twice; give each player a name of their own, "
            "in quotes if it ends in a number"
        )
    if len(draft.players) == MAX_SEATS:
        raise Clash(f"a table has at most {MAX_SEATS} seats; begin a new hand with 'hand:'")
    return Seated(seat, name, stack, out)


def _end_of_name(words: Words) -> int:
    """A name runs up to the stack, which is the last word that begins like a figure."""
    keys = words.keys
    if not words.left or (words.left == 1 and AMOUNT.fullmatch(words.peek())):
        raise words.mistake("a name", "write the name and then the stack, as in 'seat 1: Ana 200'")
    if ":" in keys[words.at :]:
        raise BadRecord("a seat has one colon; put a name that holds another in quotes")
    for place in range(len(keys) - 1, words.at, -1):
        if _LIKE_A_STACK.match(keys[place]) and (not words.joined(place) or keys[place - 1] == ","):
            # No stack begins with a needless zero, so `1 000` is all one figure.
            while place - 1 > words.at and (
                re.match(r"0[0-9]{2}", keys[place]) or re.fullmatch(r"\W", keys[place - 1])
            ):
                place -= 1
            return place
    return len(keys) - (keys[-1] == ",")
