"""The statements that seat players, each with a name and perhaps a stack and a position."""

import re
from functools import lru_cache

from ledger.errors import BadRecord
from ledger.events import Event, Seated
from ledger.formats.sheet.amounts import AMOUNT
from ledger.formats.sheet.cards import are_cards
from ledger.formats.sheet.draft import (
    BIG_SEAT,
    POSITIONS,
    SMALL_SEAT,
    Clash,
    Draft,
    Fields,
)
from ledger.formats.sheet.lexing import HAN, Key, key_of, narrow
from ledger.formats.sheet.players import VERBS
from ledger.formats.sheet.remarks import BEFORE_A_VERB
from ledger.formats.sheet.words import Words, statements_in
from ledger.hand import MAX_SEATS
from ledger.money import Chips

_MARKS = {"button": "button", "sb": SMALL_SEAT, "bb": BIG_SEAT}
_NOBODY = (("empty",), ("(empty)",), ("vacant",), ("空",), ("空", "位"))
_RUN_IN = re.compile(rf"(.*[{HAN}])([0-9０-９][0-9０-９.,]*[k万]?[元块]?)")
_BEFORE_A_STACK = re.compile(r"(.+?),? ?(\b(?:has|with|stack|has about|about)|筹码|有|带)")
_SITTING_OUT = (("sitting", "out"), ("sits", "out"), ("(sitting", "out)"))
_POSITION_IN_BRACKETS = re.compile(
    r"(?i)\((button|btn|dealer|sb|bb|small blind|big blind|庄家?|庄位|小盲|大盲)\)"
)
_LIKE_A_STACK = re.compile(r"\?$|(?:[a-z]{0,2}\W{1,2})?[0-9]")


@lru_cache(maxsize=1 << 8)
def seat_named(typed: Key) -> int | None:
    seat = re.fullmatch(
        r"(?:seat|座位|s(?=[0-9]{1,2}$))([0-9]{1,9})|([0-9]{1,9})号[位座]?", "".join(typed)
    )
    return int(seat[1] or seat[2]) if seat else None


def end_of_bare_seat(keys: Key) -> int:
    """How many words give the seat in `seat 1 Ana 200`, which has no colon. Otherwise 0."""
    if len(keys) < 3 or not (keys[0][:1] in ("s", "座") or keys[1] == "号"):
        return 0
    end = next((n for n in (3, 2, 1) if seat_named(keys[:n]) is not None), 0)
    rest = keys[end:]
    if not end or len(rest) < 2 or not any(map(str.isdigit, "".join(rest[1:]))):
        return 0
    places = range(end, len(keys)) if rest[0].isascii() else (end,)
    acts = any(VERBS.phrase_at(keys, at) for at in places) or BEFORE_A_VERB.phrase_at(keys, end)
    return 0 if acts or AMOUNT.match(rest[0]) or are_cards(keys[-1]) else end


def read_seat(words: Words, draft: Draft) -> list[Event | Fields]:
    """`seat 1: Ana 200`. The stack may be left out, and `sitting out` or a position may follow."""
    colon = end_of_bare_seat(words.keys) if ":" not in words.keys else words.keys.index(":")
    seat = seat_named(words.keys[:colon]) or 0
    if _POSITION_IN_BRACKETS.search(narrow(words.written())) and "" not in words.keys:
        text = narrow(words.written())
        mark = _POSITION_IN_BRACKETS.findall(text)[0].lower().replace("dealer", "button")
        seated = read_seat(statements_in(_POSITION_IN_BRACKETS.sub(" ", text))[0], draft)
        return [*seated, {_MARKS[POSITIONS.meanings[key_of(mark)]]: seat}]
    words.at = colon
    words.skip(":" if ":" in words.keys else "-|,")
    if out := words.keys[-2:] in _SITTING_OUT:
        words = words.without_last(2)
    out |= words.keys[words.at :] in _NOBODY
    is_exact = words.left > 0 and not words.peek()
    name, stack = _name_and_stack(words, draft)
    words.skip(",")
    position = words.take(POSITIONS)
    words.finish()
    _refuse_to_seat(draft, seat, None if is_exact else name, [])
    marks = [{_MARKS[position]: seat}] if position in _MARKS else []
    return [Seated(seat, name, stack, out), *marks]


def read_players(words: Words, draft: Draft) -> list[Event]:
    """`Ana 200, Ben 150`, who take the free seats in that order."""
    seated: list[Seated] = []
    while words.left:
        entry = words.part(words.at, end := words.find(",", "and"))
        name, stack = _name_and_stack(entry, draft)
        entry.finish()
        seat = max([0, *draft.players, *[each.seat for each in seated]]) + 1
        if draft.carries_over and (own := draft.seats_by_name.get(key_of(name))):
            seat = own[0]
        _refuse_to_seat(draft, seat, name, seated)
        seated.append(Seated(seat, name, stack))
        words.at = end
        words.skip(", and|,|and")
    if not seated:
        raise words.mistake("the players", "write them as in 'players: Ana 200, Ben 150'")
    return [*seated]


def _name_and_stack(words: Words, draft: Draft) -> tuple[str, Chips | None]:
    exact = words.quoted()
    name = words.label(_end_of_name(words)) if exact is None else exact
    words.skip(",")
    stack = None if not words.left or words.skip("?") else draft.amount(words)
    # In `张三200` and `Ana has 200`, only the rest of the sheet shows where the name ends.
    run_in = None if exact else run_into_stack(name, stack)
    if run_in and draft.text.count(name) == 1 < draft.text.count(run_in[1]):
        return run_in[1], draft.amount(statements_in(run_in[2])[0]) if stack is None else stack
    return name, stack


def run_into_stack(name: str, stack: Chips | None) -> re.Match[str] | None:
    """A shorter name and what follows it, where these words could be read so."""
    return (_RUN_IN if stack is None else _BEFORE_A_STACK).fullmatch(name)


def _refuse_to_seat(draft: Draft, seat: int, name: str | None, also: list[Seated]) -> None:
    if draft.carries_over:
        return  # Who is still in which seat is not known until the table is carried over.
    if seat in draft.players:
        free = draft.free_seat()
        raise Clash(
            f"seat {seat} is taken twice; did you mean 'seat {free}'? 'hand:' begins a new hand"
        )
    if name and (draft.seats_by_name.get(key_of(name)) or any(p.name == name for p in also)):
        raise Clash(
            f"'{name}' is seated twice; give each player a name of their own, "
            "in quotes if it ends in a number"
        )
    if len(draft.players) + len(also) >= MAX_SEATS:
        raise Clash(f"a table has at most {MAX_SEATS} seats; begin a new hand with 'hand:'")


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
