"""The table carries over: from a finished hand, the events that open the next.

The game, seats, stacks and dealer stay. The button moves as the rule book says, and the blinds,
antes and any kill are posted.
"""

import re
from collections.abc import Container, Mapping, Sequence
from datetime import datetime, timedelta
from datetime import time as time_of_day
from itertools import chain, count
from typing import Any, NamedTuple

from attrs import define, evolve

from ledger.errors import BadRecord, FloorcallError
from ledger.events import (
    Amended,
    Betting,
    BetweenHands,
    BlindsChanged,
    ChargePaid,
    ChipsBought,
    DealerChanged,
    Event,
    HandStarted,
    Kill,
    LeftTable,
    OfPlayer,
    Post,
    Posted,
    Renamed,
    SatDown,
    Seat,
    Seated,
    Spot,
    StackChanged,
    StackCounted,
    StoodUp,
    Wagered,
)
from ledger.events.seating import AnteFrom
from ledger.hand import Hand
from ledger.money import Chips
from replay.dealer.posts import forced_bets
from replay.dealer.setup import Setup, fewest_players
from replay.judging.auditor import open_hand, report_on
from replay.judging.ending import is_played_out
from replay.judging.floor_decisions import ending
from replay.judging.replayer import Replayer
from replay.rules.book import Book
from replay.rules.book_files import book_for
from replay.rules.games import find_game
from replay.sessions.hand_result import HandResult, hand_result
from replay.sessions.kills import LOOK_BACK, KillFacts, renamed, who_kills
from replay.table.blinds import post
from replay.table.player import player_at
from replay.table.table import Table

_OFFSET = re.compile(r"T.*[+-][0-9]{2}:[0-9]{2}$")
_CLOCKS_DIFFER = timedelta(minutes=30)


class TooFewPlayers(BadRecord):
    """Somebody has yet to sit down or buy chips."""


def next_hand(
    hands: Sequence[Hand],
    between: Sequence[BetweenHands | Seated] = (),
    book: Book | None = None,
    time: str | None = None,
    changes: Mapping[str, Any] | None = None,
) -> list[Event]:
    """The header, the seats, the events of `between`, and then the forced bets.

    `hands` are the table's hands so far, in order. The last is enough, except that a kill may be
    earned over several: at most `LOOK_BACK` are read. What the last hand records after its play is
    allowed for, so `between` is only what is not stored with it. A `Seated` there gives a player a
    seat of their choice. With no `time`, the clock stays as it was. `changes` are new values
    for the header, and may place the button.

    Raises `BadRecord` if the last hand is not finished, or too few players are left.
    """
    last = _played(hands[-1], book)
    table, chairs = last.table, _chairs_after(last)
    header = _same_game(table, time)
    former = {name: seat for hand in hands for seat, name in hand.names.items()}
    for event in (*(each.event for each in last.result.after), *between):
        header = _with_change(header, event)
        _enter(chairs, event, former)
    changes = _completed(changes or {}, table.header)
    blinds = BlindsChanged(*(changes.get(name) for name in ("small_blind", "big_blind", "ante")))
    header = evolve(_with_change(header, blinds), **changes)
    game = table.game
    if "game" in changes:
        try:
            game = find_game(header.game, header.options)
        except FloorcallError as error:
            raise BadRecord(str(error)) from None
    if sum(chair.plays for chair in chairs) < (fewest := fewest_players(game)):
        who = "a player" if fewest == 1 else "two players"
        raise TooFewPlayers(f"the next hand needs {who} with chips")
    if sum(chair.plays for chair in chairs) > (most := game.most_players):
        raise BadRecord(f"{game.name} seats at most {most} players")

    before = [_played(hand, book) for hand in hands[-2:-1] if _lacks_small_blind(table)]
    places = _places(last, before, sorted(chair.seat for chair in chairs if chair.plays))
    if changes.get("button", places.button) != places.button:
        places = _Places(changes["button"])
    kill, killer = _kill(last, hands[-LOOK_BACK:-1], between, book, chairs, places)
    if game != table.game or header.betting is not Betting.LIMIT:
        kill, killer = None, None
    header = evolve(header, button=places.button, kill=changes.get("kill", kill))
    seats = [
        Seated(each.seat, each.name, each.stack, not each.plays or each.seat in places.waiting)
        for each in sorted(chairs, key=lambda chair: chair.seat)
    ]
    # So that the hand after this one can tell who was only waiting for the button to pass.
    waiting = [SatDown(each.name) for each in chairs if each.seat in places.waiting]
    told = [event for event in between if isinstance(event, BetweenHands)]
    one_ante = _pays_for_all(table)
    setup = Setup(
        _with_posted_sizes(header, table, changes),
        seats,
        book=table.book,
        big_blind_ante=one_ante is Post.BIG_BLIND,
        dead_small_blind=places.dead_small_blind,
        killer=killer,
    )
    return [header, *seats, *told, *waiting, *posts(setup, one_ante is Post.BUTTON_BLIND)]


def posts(setup: Setup, only_button_antes: bool = False) -> list[Event]:
    """What is put up before the deal. Against the house, that is the ante if the table has one."""
    players = [player_at(seated) for seated in setup.seats if not seated.sitting_out]
    table = Table(setup.header, setup.game, setup.book, players)
    if table.is_banked:
        ante = setup.header.ante or 0
        return [Wagered(p.seat, Spot.ANTE, ante) for p in table.order if 0 < ante <= p.behind]
    button, made = table.order[-1].seat, list[Event]()
    for each in forced_bets(table, setup):
        if not (only_button_antes and each.kind is Post.ANTE and each.seat != button):
            post(table, each)
            made.append(each)
    return made


def seats_after(replayer: Replayer) -> list[Seated]:
    """Who is at the table once a hand and all that it records are over, and with what."""
    last = _Played(replayer)
    chairs = _chairs_after(last)
    for happening in last.result.after:
        _enter(chairs, happening.event, {player.name: player.seat for player in last.table.seated})
    return [Seated(each.seat, each.name, each.stack, each.away) for each in chairs]


def time_now() -> str:
    """As a header gives it: the local time, with its offset."""
    return datetime.now().astimezone().isoformat(timespec="seconds")


def is_stamped(header: HandStarted) -> bool:
    """A time that was typed has no offset, and is of an evening that is being entered later."""
    return bool(_OFFSET.search(header.time or ""))


def keeps_typed_clock(last: HandStarted) -> bool:
    """Otherwise a live table's next hand is given the time."""
    return last.time is not None and not is_stamped(last)


class _Played:
    def __init__(self, replayer: Replayer) -> None:
        self.replayer = replayer
        self.table, self.report = self.replayer.table, report_on(self.replayer)
        self.ending = ending(self.replayer.trail)
        self.result: HandResult = hand_result(self.replayer, self.report, None, replayer.trail)


def _played(hand: Hand, book: Book | None) -> _Played:
    return _Played(open_hand(hand, book_for(hand, book)).run())


# The seats and stacks


@define
class _Chair:
    seat: Seat
    name: str
    stack: Chips | None
    away: bool = False

    @property
    def plays(self) -> bool:
        return not self.away and (self.stack is None or self.stack > 0)


def _chairs_after(last: _Played) -> list[_Chair]:
    """A hand that was left unpaid is taken to have been paid rightly, if its winners are known."""
    if isinstance(last.ending, Amended):
        raise BadRecord(f"that hand was amended, so go on from hand @{last.ending.successor}")
    table, result = last.table, last.result
    counted = {event.seat: event.stack for _, event in table.noted(StackCounted)}
    came = {each.event.name for each in result.before if isinstance(each.event, SatDown)}
    chairs = []
    for player, outcome in zip(table.seated, last.report.players, strict=True):
        net = outcome.recorded_net
        if result.is_void or not (player in table.order or player.paid_in):
            net = 0 if result.is_void else net or 0
        elif net is None and is_played_out(last.replayer):
            net = outcome.correct_net
        if net is None and player.seat not in counted:
            raise BadRecord("the last hand is not finished: say who won it, or cancel it")
        stack = None if player.stack is None else max(0, player.stack + (net or 0))
        away = player not in table.order and player.stack != 0 and player.name not in came
        chairs.append(_Chair(player.seat, player.name, counted.get(player.seat, stack), away))
    return [chair for chair in chairs if chair.stack != 0 or not table.is_tournament]


def _enter(chairs: list[_Chair], event: BetweenHands | Seated, former: dict[str, Seat]) -> None:
    """One who comes back has their `former` seat again, if it is free."""
    if not isinstance(event, OfPlayer | Seated):
        return
    chair = next((each for each in chairs if each.name == event.name), None)
    if chair is None:
        if isinstance(event, LeftTable):
            return  # They had left already, and only now are their chips counted.
        if not isinstance(event, Seated | SatDown | ChipsBought):
            raise BadRecord(f"'{event.name}' has no seat at this table")
        taken = {each.seat for each in chairs}
        seat = next(
            seat for seat in chain([former.get(event.name, 1)], count(1)) if seat not in taken
        )
        chairs.append(chair := _Chair(seat, event.name, None))
        if isinstance(event, ChipsBought):
            chair.stack = 0
    match event:
        case LeftTable():
            chairs.remove(chair)
        case Renamed(new_name=name):
            chair.name = name
        case ChipsBought(amount=amount) if chair.stack is not None:
            chair.stack += amount
        case ChargePaid(amount=amount) if chair.stack is not None:
            chair.stack = max(0, chair.stack - amount)
        case StackChanged(stack=stack):
            chair.stack = stack
        case SatDown(stack=stack) | StoodUp(stack=stack) | Seated(stack=stack):
            chair.away = event.sitting_out if isinstance(event, Seated) else type(event) is StoodUp
            if stack is not None:
                chair.stack = stack
            elif chair.stack is None and all(c.stack is not None for c in chairs if c is not chair):
                chair.stack = 0  # A newcomer to a table of known stacks has yet to buy in.
    if isinstance(event, Seated):
        if any(each.seat == event.seat and each is not chair for each in chairs):
            raise BadRecord(f"seat {event.seat} is taken")
        chair.seat = event.seat


# The game and its stakes


def _same_game(table: Table, time: str | None) -> HandStarted:
    header = table.header
    number = header.hand and re.sub(
        r"\d{1,30}(?=\D*$)", lambda n: f"{int(n[0]) + 1:0{len(n[0])}}", header.hand
    )
    header = evolve(header, hand=None if number == header.hand else number)
    if time and header.hand is None and header.time:
        time = _later_than(header.time, time)
    return evolve(header, time=time, zone=None) if time else header


def _later_than(before: str, time: str) -> str:
    """Only its time puts a hand with no number in order, and several may be sent in a second."""
    try:
        soonest = datetime.fromisoformat(before) + timedelta(seconds=1)
        return soonest.isoformat() if datetime.fromisoformat(time) < soonest else time
    except (ValueError, TypeError, OverflowError):
        return time


def _completed(changes: Mapping[str, Any], last: HandStarted) -> dict[str, Any]:
    """With what they imply: a date for a time of day, and that one kind of blind ends the other."""
    implied: dict[str, Any] = {}
    if changes.get("button_blind"):
        implied = {"small_blind": None, "big_blind": None}
    elif changes.get("small_blind") and changes.get("big_blind"):
        implied = {"button_blind": None}
    if changes.get("time") and last.time:
        changes = {**changes, "time": _dated(changes["time"], last.time)}
    return implied | dict(changes)


def _dated(time: str, before: str) -> str:
    """A time of day alone is the first after the hand before, on a clock of 12 or 24 hours."""
    try:
        clock, last = time_of_day.fromisoformat(time), datetime.fromisoformat(before)
        moment = datetime.combine(last, clock, clock.tzinfo or last.tzinfo)
        step = timedelta(hours=12 if 0 < clock.hour <= 12 else 24)
        while moment < last - _CLOCKS_DIFFER:
            moment += step
    except (ValueError, TypeError, OverflowError):
        return time
    return moment.isoformat() if ":" in time else time


def _with_change(header: HandStarted, event: Event) -> HandStarted:
    if isinstance(event, DealerChanged):
        return evolve(header, dealer=event.dealer)
    if not isinstance(event, BlindsChanged):
        return header
    sizes: dict[str, Any] = {}
    if event.small_blind is not None:
        sizes["small_blind"] = event.small_blind
    if event.ante is not None:
        sizes["ante"] = event.ante
        if header.button_blind and header.button_blind == header.ante:
            sizes["button_blind"] = event.ante
    if event.big_blind is not None:
        sizes["button_blind" if header.button_blind else "big_blind"] = event.big_blind
        # The bets keep their proportion to the blind.
        for name in ("small_bet", "big_bet", "min_bet") if header.big_blind else ():
            if size := getattr(header, name):
                sizes[name] = size * event.big_blind // (header.big_blind or 1)
    return evolve(header, **sizes)


def _with_posted_sizes(header: HandStarted, table: Table, changed: Container[str]) -> HandStarted:
    """Stakes that a header leaves out are what was posted last time."""
    sizes: dict[str, Any] = {}
    for kind in (Post.SMALL_BLIND, Post.BIG_BLIND, Post.BUTTON_BLIND, Post.ANTE):
        name = kind.name.lower()
        if getattr(header, name) is None and name not in changed:
            sizes[name] = max((p.amount for p in table.posts if p.kind is kind), default=None)
    return evolve(header, **sizes)


def _pays_for_all(table: Table) -> Post | None:
    """The blind whose owner pays one ante for the whole table, if anybody does."""
    antes = [each.seat for each in table.posts if each.kind is Post.ANTE]
    blind = table.big_blind
    if stated := table.header.ante_from:
        return Post.BIG_BLIND if stated is AnteFrom.BIG_BLIND else Post.BUTTON_BLIND
    if table.is_stud or len(antes) > 1:
        return None
    if not antes:  # The blind may have taken all that its owner had.
        return Post.BIG_BLIND if blind and blind.posted_all else None
    if blind and antes == [blind.seat] and not table.has_button_blind:
        return Post.BIG_BLIND
    return Post.BUTTON_BLIND if antes == [table.button] else None


# The button


class _Places(NamedTuple):
    button: Seat | None
    dead_small_blind: bool = False
    waiting: tuple[Seat, ...] = ()  # Newcomers between the button and the small blind.


def _places(last: _Played, before: list[_Played], seats: list[Seat]) -> _Places:
    """`seats` are those that can be dealt in, in order."""
    table = last.table
    if table.is_stud or table.is_banked:
        return _Places(table.header.button)
    button, big = table.button, _big_blind_seat(table)
    if button is None:
        return _Places(seats[-1])
    if last.result.is_void and seats == sorted(player.seat for player in table.order):
        return _Places(button, _lacks_small_blind(table))  # It is dealt again.
    if big is None or table.has_button_blind:
        return _Places(_round_from(button, seats)[0])
    if len(seats) == 2:  # Nobody takes the big blind twice running, and the other has the button.
        return _Places(_round_from(big, seats)[1])
    if table.book.button == "moving":
        return _Places(_round_from(button, seats)[0])
    # The big blind moves on by one player. The small blind and the button follow it, even to an
    # empty seat.
    small = _small_blind_seat(table, big, before)
    behind = _round_from(small, seats)
    waiting = tuple(seat for seat in behind if _is_between(small, seat, big))
    if len(table.order) == 2 or len(seats) - len(waiting) < 3:
        last_to_act = [seat for seat in _round_from(big, seats) if seat != big][-1]
        return _Places(last_to_act, big not in seats)
    return _Places(small, big not in seats, waiting)


def _round_from(seat: Seat, seats: list[Seat]) -> list[Seat]:
    """Clockwise, from the seat after this one."""
    return sorted(seats, key=lambda other: (other <= seat, other))


def _is_between(first: Seat, seat: Seat, last: Seat) -> bool:
    return first < seat < last if first < last else seat > first or seat < last


def _big_blind_seat(table: Table) -> Seat | None:
    """A killer in the big blind posts only the kill."""
    killed = any(each.kind is Post.KILL for each in table.posts)
    owner = table.big_blind or (
        table.blind_seats()[1] if killed or table.stakes.big_blind else None
    )
    return owner.seat if owner and table.game.streets[0].betting else None


def _lacks_small_blind(table: Table) -> bool:
    return len(table.order) > 2 and not table.small_blind and table.big_blind is table.order[0]


def _small_blind_seat(table: Table, big: Seat, before: list[_Played]) -> Seat:
    """A dead small blind lay where the big blind was a hand earlier."""
    if not _lacks_small_blind(table):
        seats = [player.seat for player in table.order]
        return table.small_blind.seat if table.small_blind else seats[seats.index(big) - 1]
    button = table.button or 0
    empty = _big_blind_seat(before[0].table) if before else None
    return empty if empty is not None and _is_between(button, empty, big) else button


# The kill


def _kill(
    last: _Played,
    hands: Sequence[Hand],
    between: Sequence[Event],
    book: Book | None,
    chairs: list[_Chair],
    places: _Places,
) -> tuple[Kill | None, Seat | None]:
    """Its size and who posts it, where the hands prove that one was earned."""
    table, rule = last.table, last.table.book.kill
    if table.header.betting is not Betting.LIMIT or last.result.kill is None:
        return None, None
    is_kill_pot = any(_is_kill(event) for hand in hands for event in hand.events)
    if not (rule or table.stakes.kill or is_kill_pot):
        return None, None
    played = [last, *(_played(hand, book) for hand in reversed(hands))]
    facts: list[KillFacts] = []
    for result in (each.result for each in reversed(played)):
        facts = renamed(facts, (each.event for each in result.before))
        if result.kill and (result is last.result or not result.is_void):
            facts.insert(0, result.kill)
        facts = renamed(facts, (each.event for each in result.after))
    facts = renamed(facts, between)
    name = next(iter(facts[0].killers), None) if last.result.is_void else who_kills(facts)[0]
    killer = next((each.seat for each in chairs if each.name == name and each.plays), None)
    if killer is None or killer in places.waiting:
        return None, None
    if rule:
        return Kill(rule.size), killer
    half = any(each.table.stakes.is_half_kill for each in played)
    return Kill.HALF if half else Kill.FULL, killer


def _is_kill(event: Event) -> bool:
    return type(event) is Posted and event.kind is Post.KILL
