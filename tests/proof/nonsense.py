"""Events that a file could hold, in orders that no table would see."""

from enum import Enum
from functools import cache
from types import NoneType
from typing import get_args, get_origin, get_type_hints

import attrs

from ledger import events as ev
from ledger.cards import FULL_DECK, JOKER, UNKNOWN
from ledger.codec import EVENT_TYPES
from ledger.hand import Hand
from ledger.money import MAX_CHIPS, MAX_SCALE
from replay.rules.book_files import book_names
from replay.rules.games import GAMES

# Play is likelier than remarks, so that a sequence gets somewhere.
KINDS = [kind for kind in EVENT_TYPES.values() if kind not in (ev.HandStarted, ev.Seated)]
KINDS += 3 * [ev.Posted, ev.Called, ev.Checked, ev.Raised, ev.Dealt, ev.BoardDealt, ev.Won]
HINTS = cache(get_type_hints)  # Without their bounds.
CARDS = (*FULL_DECK, JOKER, *[UNKNOWN] * 5)
AMOUNTS = (0, 1, 1, 2, 2, 3, 4, 4, 5, 8, 10, 20, 25, 100, 1_001, MAX_CHIPS)


def any_value(rng, name, kind, seats):
    if NoneType in get_args(kind):
        return None if rng.random() < 0.4 else any_value(rng, name, get_args(kind)[0], seats)
    if get_origin(kind) is tuple:
        size = rng.choice((0, 1, 1, 1, 2, 2, 3, 3, 4, 5, 9))
        return tuple(any_value(rng, name, get_args(kind)[0], seats) for _ in range(size))
    if attrs.has(kind):
        return any_event(rng, seats, kind)
    if issubclass(kind, Enum):
        return rng.choice(list(kind))
    if kind is bool:
        return rng.random() < 0.2
    if name in ("seat", "seats", "eligible", "payer", "payee"):
        return ev.HOUSE if rng.random() < 0.02 else rng.choice(seats)
    return rng.choice(
        {
            **dict.fromkeys(("cards", "down", "up"), CARDS),
            **dict.fromkeys(("pot", "pots", "button", "hero", "table_size"), range(8)),
            **dict.fromkeys(("board", "boards"), (1, 1, 1, 1, 2, 3, 99)),
            **dict.fromkeys(("rules", "site"), book_names()),
            "game": list(GAMES),
            "position": range(1, 30),
            "scale": range(MAX_SCALE + 1),
        }.get(name, AMOUNTS if kind is int else ("", "rake", "梭哈"))
    )


def any_event(rng, seats, kind=None):
    kind = kind or rng.choice(KINDS)
    return kind(
        **{f.name: any_value(rng, f.name, HINTS(kind)[f.name], seats) for f in attrs.fields(kind)}
    )


def any_hand(rng):
    seats = rng.sample(range(12), rng.choice((1, 2, 2, 3, 3, 4, 6, 12)))
    header = any_event(rng, seats, ev.HandStarted)
    options = tuple(option for option in GAMES[header.game].options if rng.random() < 0.2)
    seated = [attrs.evolve(any_event(rng, [s], ev.Seated), name=f"Player {s}") for s in seats]
    play = [any_event(rng, seats) for _ in range(rng.randrange(40))]
    return Hand((attrs.evolve(header, options=options), *seated, *play))


def damaged(hand, rng):
    """With a few events dropped, repeated, swapped, altered or made up."""
    events, seats = list(hand.events), list(hand.names)
    for _ in range(rng.choice((1, 1, 2, 3, 8))):
        if len(events) < 2:
            break
        at, other = rng.randrange(1, len(events)), rng.randrange(1, len(events))
        match rng.choice(("drop", "repeat", "swap", "alter", "alter", "add", "end", "restate")):
            case "drop":
                del events[at]
            case "repeat":
                events.insert(rng.choice((at, other)), events[at])
            case "swap":
                events[at], events[other] = events[other], events[at]
            case "alter":
                events[at] = altered(events[at], rng, seats)
            case "add":
                events.insert(at, any_event(rng, seats))
            case "end":
                del events[at + 1 :]
            case "restate":
                events[0] = altered(events[0], rng, seats)
    return Hand(tuple(events))


def altered(event, rng, seats):
    if not (fields := attrs.fields(type(event))):
        return event
    field = rng.choice(fields)
    hint = HINTS(type(event))[field.name]
    return attrs.evolve(event, **{field.name: any_value(rng, field.name, hint, seats)})
