"""Writes a hand as PHH, and says what PHH cannot carry."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import datetime

from ledger.errors import FloorcallError
from ledger.events import (
    Amended,
    Betting,
    BoughtIn,
    BroughtIn,
    Burned,
    Cancelled,
    CashedOut,
    DealerErred,
    Event,
    HandStarted,
    HouseMoneyAdded,
    LineUnread,
    PaidAside,
    PlayerEvent,
    Post,
    Posted,
    Raked,
    Ruled,
    Seat,
    Seated,
    StackCounted,
    Voided,
    Won,
)
from ledger.formats.phh.entry_posts import without_entry_posts
from ledger.formats.phh.narration import Narration
from ledger.formats.phh.variants import VARIANTS, Variant
from ledger.hand import Hand
from ledger.money import Chips, decimal_text

_LOST_EVENTS: dict[type[Event], str] = {
    Amended: "the amendment",
    BoughtIn: "buy-ins",
    Burned: "burn cards",
    Cancelled: "that the hand was cancelled",
    CashedOut: "cash-outs",
    DealerErred: "dealing errors",
    HouseMoneyAdded: "house money in the pot",
    LineUnread: "lines that were not understood",
    PaidAside: "payments outside the pot",
    Raked: "rake",
    Ruled: "floor rulings",
    Voided: "that the hand was voided",
}
_LOST_FIELDS = {
    "options": "the game's options",
    "maximum": "the cap on the hand",
    "chip": "the smallest chip",
    "rules": "the rule book",
    "fast_fold": "that players could fold out of turn",
}


def write_phh(hand: Hand, finishing: Mapping[Seat, Chips] | None = None) -> tuple[str, list[str]]:
    """The text of one `.phh` file, and a phrase for each thing that it leaves out.

    `finishing` is the final stacks as recorded. In a `.phhs`, put `[1]`, `[2]`... above each hand.
    """
    header = hand.header
    events = [event for _, event in hand.standing()]
    code, variant = _variant_of(header)
    players = _players(header, events, variant)
    lost = _losses(header, events)
    if (moved := without_entry_posts(events, variant)) != events:
        events = moved
        lost.append("posts out of position, which are written as calls or as antes")
    posts = [event for event in events if isinstance(event, Posted)]

    def amounts(chips: Iterable[Chips | None]) -> str:
        return _array("inf" if c is None else decimal_text(c, header.scale) for c in chips)

    def in_order(chips: Mapping[Seat, Chips]) -> list[Chips]:
        return [chips.get(seat, 0) for seat in players]

    step = -1 if len(players) == 2 else 1  # Heads-up, forced bets are listed in reverse.
    antes, blinds = _antes(header, posts, players), _blinds(header, posts, players)
    stakes = _stakes(header, events, blinds or antes)
    even_antes = len(set(in_order(antes))) == 1
    fields = {
        "variant": _string(code),
        "ante_trimming_status": "true" if even_antes and not header.pooled_antes else "false",
        "antes": amounts(in_order(antes)[::step]),
    }
    if not variant.stud:
        fields["blinds_or_straddles"] = amounts(in_order(blinds)[::step])
    elif blinds:
        raise FloorcallError("PHH has no blinds in stud")
    for stake in variant.stakes:
        if not stakes.get(stake):
            raise FloorcallError(f"PHH needs the {stake.replace('_', ' ')}, which is not recorded")
        fields[stake] = decimal_text(stakes[stake], header.scale)
    stacks = {seat: player.stack for seat, player in players.items()}
    narration = Narration(variant, stacks, stakes, header.scale)
    fields["starting_stacks"] = amounts(stacks.values())
    fields["actions"] = _array(map(_string, narration.tell(events)))
    fields |= _particulars(header)
    fields["seats"] = _array(map(str, players))
    fields["players"] = _array(_string(player.name) for player in players.values())
    finishing = finishing or {e.seat: e.stack for e in events if isinstance(e, StackCounted)}
    if finishing:
        fields["finishing_stacks"] = amounts(map(finishing.get, players))
    winnings: Counter[Seat] = Counter()
    for win in (event for event in events if isinstance(event, Won)):
        winnings[win.seat] += win.amount
    if winnings and not header.uncalled_in_winnings:
        fields["winnings"] = amounts(in_order(winnings))
    elif winnings and not finishing:
        lost.append("the payouts")
    if len(players) < len(hand.names):
        lost.append("players who were not dealt in")
    text = "".join(f"{key} = {value}\n" for key, value in fields.items())
    return text, list(dict.fromkeys(lost + narration.lost))


def _variant_of(header: HandStarted) -> tuple[str, Variant]:
    if header.kill:
        raise FloorcallError("PHH has no kill pots")
    if header.betting is None:
        raise FloorcallError("PHH needs the betting structure, which is not recorded")
    for code, variant in VARIANTS.items():
        if (variant.game, variant.betting) == (header.game, header.betting):
            return code, variant
    raise FloorcallError(f"PHH has no variant for {header.betting} {header.game}")


def _players(header: HandStarted, events: Sequence[Event], variant: Variant) -> dict[Seat, Seated]:
    """Those who were dealt in, clockwise, so that the last has the button."""
    active = {
        event.seat
        for event in events
        if isinstance(event, PlayerEvent) and not isinstance(event, Seated | BoughtIn)
    }
    settled = any(isinstance(event, Won | StackCounted) for event in events)
    seated = {
        event.seat: event
        for event in events
        if isinstance(event, Seated)
        and (event.seat in active or not (event.sitting_out or settled))
    }
    if len(seated) < 2 or active - seated.keys():
        raise FloorcallError("PHH needs two players or more, each with a seat")
    seats = sorted(seated)
    button = None if variant.stud else header.button
    blinds = [e.seat for e in events if isinstance(e, Posted) and e.kind is Post.SMALL_BLIND]
    if blinds and button not in seats:  # An empty seat may hold the button, or none be named.
        button = blinds[0] if len(seats) == 2 else blinds[0] - 1
    if button is not None:
        seats.sort(key=lambda seat: seat <= button)
    return {seat: seated[seat] for seat in seats}


def _antes(
    header: HandStarted, posts: list[Posted], players: Mapping[Seat, Seated]
) -> Counter[Seat]:
    """What was due, even from a player who could not pay it all. Dead blinds behave like antes."""
    paid = [post for post in posts if post.kind is Post.ANTE]
    full = max([header.ante or 0, *(post.amount for post in paid)])
    antes: Counter[Seat] = Counter()
    for post in paid:
        antes[post.seat] += full if post.amount == players[post.seat].stack else post.amount
    for post in posts:
        if post.kind is Post.DEAD:
            antes[post.seat] += post.amount
    return antes


def _blinds(
    header: HandStarted, posts: list[Posted], players: Mapping[Seat, Seated]
) -> dict[Seat, Chips]:
    """What was due, even from a player who could not pay it all."""
    due = {Post.SMALL_BLIND: header.small_blind, Post.BIG_BLIND: header.big_blind}
    blinds: Counter[Seat] = Counter()
    paid: Counter[Seat] = Counter()
    for post in posts:
        paid[post.seat] += post.amount
        if post.kind in (Post.ANTE, Post.DEAD):
            continue
        short = paid[post.seat] == players[post.seat].stack
        blinds[post.seat] += max(post.amount, due.get(post.kind) or 0) if short else post.amount
    if len(blinds) == 1 and header.big_blind and any(p.kind is Post.SMALL_BLIND for p in posts):
        seats = list(players)
        following = seats[(seats.index(min(blinds)) + 1) % len(seats)]
        if paid[following] == players[following].stack:  # The ante left nothing for the big blind.
            blinds[following] = header.big_blind
    return blinds


def _stakes(
    header: HandStarted, events: Sequence[Event], forced: Mapping[Seat, Chips]
) -> dict[str, Chips]:
    """The stakes as stated, or else as the forced bets imply."""
    posted = (e.amount for e in events if isinstance(e, Posted) and e.kind is Post.BIG_BLIND)
    big_blind = header.big_blind or header.button_blind or next(posted, 0)
    brought_in = (event.amount or 0 for event in events if isinstance(event, BroughtIn))
    small_bet = header.small_bet or (big_blind if header.betting is Betting.LIMIT else 0)
    return {
        "big_blind": big_blind,
        "min_bet": header.min_bet or big_blind or max(forced.values(), default=0),
        "small_bet": small_bet,
        "big_bet": header.big_bet or 2 * small_bet,
        "bring_in": header.bring_in or next(brought_in, 0),
    }


def _losses(header: HandStarted, events: Sequence[Event]) -> list[str]:
    lost = [phrase for field, phrase in _LOST_FIELDS.items() if getattr(header, field)]
    for event in events:
        if type(event) in _LOST_EVENTS and getattr(event, "amount", True):
            lost.append(_LOST_EVENTS[type(event)])
        elif isinstance(event, Posted) and event.kind is Post.DEAD:
            lost.append("dead blinds, which are written as antes")
    return lost


def _particulars(header: HandStarted) -> dict[str, str]:
    """Where and when the hand was played."""
    iso_currency = len(header.currency or "") == 3
    labels = {
        "venue": header.site,
        "event": header.tournament,
        "table": header.table,
        "hand": header.hand,
        "currency": header.currency if iso_currency else None,
        "currency_symbol": header.currency if len(header.currency or "") == 1 else None,
        "time_zone" if "/" in (header.zone or "") else "time_zone_abbreviation": header.zone,
    }
    fields = {key: _string(label) for key, label in labels.items() if label}
    if header.tournament is not None:
        fields["level"] = "0"  # Only this field marks a tournament. Real levels count from 1.
    if header.table_size:
        fields["seat_count"] = str(header.table_size)
    with suppress(ValueError):
        when = datetime.fromisoformat(header.time or "")
        if len(header.time or "") > len("2024-01-31"):
            fields["time"] = when.time().isoformat()
        if when.tzinfo and not header.zone:
            fields["time_zone_abbreviation"] = _string(when.tzname() or "")
        fields |= {"day": str(when.day), "month": str(when.month), "year": str(when.year)}
    return fields


def _array(entries: Iterable[str]) -> str:
    return f"[{', '.join(entries)}]"


def _string(text: str) -> str:
    if text.isprintable() and "'" not in text:
        return f"'{text}'"
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")  # Also valid TOML.
