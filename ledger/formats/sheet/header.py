"""The statements that set the scene: `key: value`."""

import re
from collections.abc import Callable
from typing import TypeAlias

from ledger.errors import BadRecord
from ledger.events import Betting, CapStated, Commented, Event, Kill
from ledger.events.seating import AnteFrom
from ledger.formats.sheet.amounts import AMOUNT, begins_amount
from ledger.formats.sheet.draft import (
    BIG_SEAT,
    MORE_OPTIONS,
    NAMED,
    SMALL_SEAT,
    STAKES,
    USUAL,
    Draft,
    Fields,
)
from ledger.formats.sheet.lexing import Key, narrow
from ledger.formats.sheet.numerals import CHINESE, ENGLISH
from ledger.formats.sheet.seats import end_of_bare_seat, read_players, seat_named
from ledger.formats.sheet.titles import book_named, is_a_title, title_of
from ledger.formats.sheet.vocabulary import Vocabulary
from ledger.formats.sheet.words import Ambiguous, Words, is_number, statements_in
from ledger.money import MAX_SCALE, Chips, FinerScale, currency_in
from ledger.times import read_time

Setting: TypeAlias = Callable[[Words, Draft], Fields | list[Event]]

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
_PAYERS = Vocabulary({"big-blind|bb": AnteFrom.BIG_BLIND, "button": AnteFrom.BUTTON})
_ANTES: Vocabulary[Fields] = Vocabulary(
    {
        "ante|antes|前注|底注": {},
        "big-blind-ante|bb ante|bba|大盲前注": {"ante_from": AnteFrom.BIG_BLIND},
        "button-ante": {"ante_from": AnteFrom.BUTTON},
    }
)
# These need no colon before a figure, since nothing else begins so.
_STAKE_KEYS = (
    "blinds",
    "stakes",
    "limit",
    "ante",
    "big-blind-ante",
    "button-ante",
    "small-bet",
    "big-bet",
    "button-blind",
    "bring-in",
    "min-bet",
    "maximum",
)
_IS = (("is",), ("are",), ("of",), ("-",), ("=",), ("是",), ("为",))
_SIZES = ("blinds", "ante", "bets", "big-blind-ante")
_FORMATS = Vocabulary({"tournament|mtt|锦标赛": True, "cash|cash game|home game|现金局": False})
_RANGE = re.compile(r"\W?[0-9.,]+k?-\W?[0-9.,]+k?")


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
    """The game and its options, with whatever their names say of the betting and the stakes."""
    names: list[str] = []
    fields: Fields = {}
    while not (names or fields) or (words.skip(",") and words.left):
        if not words.peek():
            names.append(_name(words, draft))  # In quotes, it is exact.
            continue
        if ":" in words.keys[words.at : words.find(",")] or (names and _is_stakes(words)):
            raise words.mistake("a game or an option", "put ';' before another key")
        title = title_of(_name(words, draft))
        title = title._replace(name=re.sub(r"-?\(.*\)$", "", title.name))
        names += [title.name] if title.name else []
        if title.betting:
            fields[USUAL if title.is_usual else NAMED] = title.betting
        if title.stakes:
            fields |= _stakes(statements_in(title.stakes)[0], draft)
        if title.tournament and "tournament" not in draft.header:
            fields["tournament"] = ""
        fields["options"] = ()
    if not names:
        raise BadRecord("the game needs its name too, as in 'game: no-limit holdem'")
    return fields | {"game": names[0], "options": tuple(names[1:])}


def _is_stakes(words: Words) -> bool:
    phrase = KEYS.phrase_at(words.keys, words.at) or ()
    return KEYS.usual.get(phrase) in _SIZES and bool(AMOUNT.match(words.peek(len(phrase))))


def _rules(words: Words, draft: Draft) -> Fields:
    """A book, unless it says what beats what, which is an option of the game."""
    if "beat" in words.keys or "beats" in words.keys:
        return _options(words, draft)
    return {"rules": _book(words, draft)}


def _options(words: Words, draft: Draft) -> Fields:
    names = [_name(words, draft)]
    while words.skip(","):
        names.append(_name(words, draft))
    plain = [re.sub(r"-an?(?=-)|(?<=beat)s|(?<=straight)s", "", name) for name in names]
    return {MORE_OPTIONS: tuple(plain)}


def _cap(words: Words, draft: Draft) -> list[Event]:
    """Four bets are a bet and three raises."""
    words.skip("a bet and|one bet and|1 bet and|bet and|a bet plus|bet plus|bet +|一注")
    figure = words.peek()
    count = int(figure) if is_number(figure) else ENGLISH.get(figure, CHINESE.get(figure, -1))
    words.at += 1
    of_bets = words.skip("bets|bet|注")
    of_raises = words.skip("raises|raise|次加注|加") or "raises" in words.keys[:2]
    if not (of_bets or of_raises) or count < of_bets:
        raise Ambiguous(
            "is the cap a number of bets, of raises, or of chips? Write 'cap: 4 bets' or "
            "'cap: 3 raises', or 'maximum:' for chips"
        )
    words.skip("a round|per round|a street|per street")
    return [CapStated(count - of_bets)]


def _remark(words: Words, draft: Draft) -> list[Event]:
    """A heading that bears on no ruling."""
    words.at = 0
    return [Commented(words.text())]


def _format(words: Words, draft: Draft) -> Fields:
    return {"tournament": ""} if words.choose(_FORMATS, "cash or tournament") else {}


def _book(words: Words, draft: Draft) -> str:
    return book_named(_name(words, draft)) if words.peek() else _name(words, draft)


def _stakes(words: Words, draft: Draft) -> Fields:
    """The bets in fixed limit, and otherwise the blinds."""
    sizes = _pair(words, draft, "bet")
    fields: Fields = {STAKES: (sizes.get("small_bet"), sizes.get("big_bet"))}
    return fields | ({"betting": betting} if (betting := words.take(_BETTING)) else {})


def _blinds(words: Words, draft: Draft) -> Fields:
    fields = _pair(words, draft, "blind")
    if words.peek() == "/":
        raise Ambiguous(
            "is the third figure an ante or a straddle? Give it as 'ante:' or 'big blind ante:', "
            "or have a player straddle"
        )
    words.skip("with a|with an|with|+")
    if begins_amount(words):
        ante, key = draft.amount(words), words.choose(_ANTES, "a kind of ante")
        return fields | {"ante": ante} | key
    if (kind := words.take(_ANTES)) is not None:
        return fields | {"ante": draft.amount(words)} | kind
    return fields


def _ante_for_all(payer: AnteFrom) -> Setting:
    return lambda words, draft: {"ante": draft.amount(words), "ante_from": payer}


def _ante(words: Words, draft: Draft) -> Fields:
    if words.skip("none|no|无"):
        return {"ante": 0} if draft.carries_over else {}
    fields: Fields = {"ante": draft.amount(words)}
    words.skip("each|per player|a player|每人|from the|from|by the|paid by the")
    return (
        fields
        | (words.take(_ANTES) or {})
        | ({"ante_from": p} if (p := words.take(_PAYERS)) else {})
    )


def _blind(field: str, mark: str) -> Setting:
    """Its size, or whose it is."""
    return lambda words, draft: (
        {mark: draft.player(words)}
        if draft.named(words) and not begins_amount(words)
        else {field: draft.amount(words)}
    )


def _pair(words: Words, draft: Draft, kind: str) -> Fields:
    """Small and big, as in `4/8`. A `?` stands for one that is not known."""
    advice = f"write the small {kind}, a '/' and the big {kind}, as in 4/8"
    if not words.left:
        raise words.mistake(f"two {kind}s", advice)
    if _RANGE.fullmatch(words.peek()):
        words.at += 1
        return _pair(statements_in(words.keys[words.at - 1].replace("-", "/"))[0], draft, kind)
    small = None if words.skip("?") else draft.amount(words)
    if not words.skip("/|-|and"):
        raise words.mistake(f"the big {kind}", advice)
    big = None if words.skip("?") else draft.amount(words)
    sizes = {f"small_{kind}": small, f"big_{kind}": big}
    return {field: size for field, size in sizes.items() if size is not None}


def _betting(words: Words, draft: Draft) -> Fields:
    if begins_amount(words):
        fields = _stakes(words, draft)
        return (
            fields
            if "betting" in fields
            else fields | {"betting": words.choose(_BETTING, "a betting structure")}
        )
    betting = words.choose(_BETTING, "a betting structure")
    if not words.left:
        return {"betting": betting}
    words.skip(",")
    return {
        "betting": betting,
        **_pair(words, draft, "bet" if betting is Betting.LIMIT else "blind"),
    }


def _limit(words: Words, draft: Draft) -> Fields:
    if begins_amount(words):
        return {"betting": Betting.LIMIT, **_pair(words, draft, "bet")}
    return {"betting": Betting.NO_LIMIT} if words.skip("none") else _betting(words, draft)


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
    typed = _text(words, draft)
    try:
        time, zone = read_time(narrow(typed))
    except BadRecord:
        return {"time": typed}  # No ruling rests on the time, so the audit only notes it.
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
        "game|variant|游戏|玩法": _game,
        "betting|structure|下注方式": _betting,
        "limit|fixed limit|限注": _limit,
        "stakes|级别": _stakes,
        "bets|limits|bet sizes|注额|下注|下注额|限额": lambda words, draft: _pair(
            words, draft, "bet"
        ),
        "small-bet|小注": _one("small_bet", _amount),
        "big-bet|大注": _one("big_bet", _amount),
        "blinds|盲注|大小盲": _blinds,
        "small-blind|sb|小盲|小盲注": _blind("small_blind", SMALL_SEAT),
        "big-blind|bb|大盲|大盲注": _blind("big_blind", BIG_SEAT),
        "button-blind|庄家盲注|庄盲|庄位盲注|按钮盲注": _one("button_blind", _amount),
        "ante|antes|底注|前注": _ante,
        "big-blind-ante|bb ante|bba|大盲前注|大盲底注": _ante_for_all(AnteFrom.BIG_BLIND),
        "button-ante": _ante_for_all(AnteFrom.BUTTON),
        "ante-from": lambda words, _: {"ante_from": words.choose(_PAYERS, "who antes")},
        "bring-in|bringin": _one("bring_in", _amount),
        "min-bet|minimum bet|minimum|min|最小下注": _one("min_bet", _amount),
        "maximum|max|table maximum|maximum bet|上限|封顶|每手上限|总上限": _one("maximum", _amount),
        "kill": lambda words, _: {"kill": words.choose(_KILLS, "a kind of kill")},
        "chip|smallest chip": _one("chip", _amount),
        "button|btn|dealer button|按钮|按钮位|庄位|庄家|庄": _one("button", _seat),
        "rules|rule book|rulebook|book|规则": _rules,
        "options|option|house rule|house rules": _options,
        "cap|raise cap|betting cap|max raises|加注上限": _cap,
        "format|type": _format,
        "remark|level|event|venue|casino|room|location|shift|title|question"
        "|地点|场地|问题": _remark,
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
        "players|stacks|seats|玩家|筹码": read_players,
        "rake": lambda words, _: {"rake_unstated": words.choose(_RAKE, "an amount of rake")},
    }
)


def key_in(words: Words) -> str | None:
    """The usual spelling of the key that a header statement sets, or `seat`."""
    keys = words.keys
    if (phrase := KEYS.phrase_at(keys, 0)) and _needs_no_colon(phrase, keys[len(phrase) :]):
        return KEYS.usual[phrase]
    if ":" not in keys:
        return "seat" if end_of_bare_seat(keys) else "game" if is_a_title(keys) else None
    key = key_named(keys[: keys.index(":")])
    if key == "rake" and any(map(str.isdigit, "".join(keys))):
        return None  # The rake that was taken, which is an event.
    return key


def _needs_no_colon(phrase: Key, rest: Key) -> bool:
    """Whether what follows a key could follow nothing else."""
    key = KEYS.usual[phrase]
    is_named = rest[:1] in _IS
    value = rest[is_named:]
    if not value or phrase in (("max",), ("min",)):
        return False
    if key == "game":
        return is_a_title(value[: value.index(",")] if "," in value else value)
    if key == "bets":
        return bool(AMOUNT.match(value[0])) and (value[1:2] == ("/",) or "-" in value[0])
    return key in _STAKE_KEYS and bool(AMOUNT.match(value[0]))


def key_named(typed: Key) -> str | None:
    return KEYS.usual.get(typed) or (None if seat_named(typed) is None else "seat")


def read_setting(words: Words, draft: Draft) -> list[Event | Fields]:
    is_bare = is_a_title(words.keys) and words.keys[0] != "game"
    setting = _game if is_bare else words.choose(KEYS, "a key")
    if not words.skip(":") and words.ahead(1) in _IS:
        words.at += 1
    fields = setting(words, draft)
    words.finish()
    return [fields] if isinstance(fields, dict) else [*fields]
