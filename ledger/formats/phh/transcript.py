"""Turns one hand's PHH fields into events."""

from contextlib import suppress
from datetime import date, time
from decimal import Decimal
from itertools import pairwise, repeat
from typing import Any

from ledger.cards import Cards
from ledger.errors import BadRecord, suggest
from ledger.events import (
    Bet,
    BoardDealt,
    BroughtIn,
    Called,
    Checked,
    Commented,
    Dealt,
    Discarded,
    Folded,
    Mucked,
    Post,
    Raised,
    Seat,
    Seated,
    Shown,
    StackCounted,
    Won,
)
from ledger.formats.builder import Builder
from ledger.formats.format import MAX_SEATS
from ledger.formats.phh.actions import parse_action
from ledger.formats.phh.fields import Fields
from ledger.formats.phh.variants import BIG_OMAHA, STUD_UP_CARDS, VARIANTS, Variant
from ledger.money import MAX_CHIPS, MAX_SCALE, Chips, currency_in, parse_chips

_UNKNOWN_STACK = Decimal("inf")
_FLOAT_NOISE = Decimal("1e-10")


class Transcript(Builder):
    """Collects a PHH hand. Players are counted from 0, clockwise from the button's left."""

    fields: Fields
    variant: Variant
    order: list[Seat]  # Each player's seat.
    stacks: list[Chips | None]  # What is left to post forced bets from.

    def fill(self, fields: Fields) -> None:
        self.fields = fields
        self._describe()
        self._seat_players()
        self._post_antes()
        if not self.variant.stud:
            self._post_blinds()
        self._play()
        self._settle()

    def _field(self, key: str) -> Any:
        if key not in self.fields.values:
            raise BadRecord(f"the hand has no '{key}' field", self.source.line)
        self.line = self.fields.lines.get(key, self.source.line)
        return self.fields.values[key]

    def _per_player(self, key: str) -> list[Any]:
        entries = self._field(key)
        if type(entries) is not list or len(entries) != len(self.stacks):
            raise BadRecord(f"'{key}' needs one entry for each of the {len(self.stacks)} players")
        return entries

    def _label(self, key: str) -> str | None:
        value = self.fields.values.get(key)
        return str(value) if type(value) is str or _is_count(value) else None

    def _amount(self, number: object) -> Chips:
        if type(number) is int and 0 <= (chips := number * 10**self.scale) <= MAX_CHIPS:
            return int(chips)
        return parse_chips(_figure(number), self.scale, ".")

    def _stack(self, number: object) -> Chips | None:
        return (
            None if type(number) is Decimal and number == _UNKNOWN_STACK else self._amount(number)
        )

    def _describe(self) -> None:
        values, label = self.fields.values, self._label
        self.header["hand"] = label("hand")
        code = self._field("variant")
        if type(code) is not str or code not in VARIANTS:
            word = str(code)[:20] if type(code) is str else ""
            raise BadRecord(f"'{word}' is not a PHH variant. {suggest(word, VARIANTS)}")
        self.variant = VARIANTS[code]
        tournament = (label("event") or "") if "level" in values else None
        if tournament is None and (currency := label("currency") or label("currency_symbol")):
            self.use_currency(currency_in(currency) or currency)
        self.header.update(
            game=self.variant.game,
            betting=self.variant.betting,
            table=label("table"),
            table_size=values["seat_count"] if _is_count(values.get("seat_count")) else None,
            time=_when(values) if "year" in values else None,
            zone=label("time_zone") or label("time_zone_abbreviation"),
            tournament=tournament,
            pooled_antes=values.get("ante_trimming_status") is not True,
            rake_unstated=tournament is None,
        )
        for stake in self.variant.stakes:
            self.header[stake] = self._amount(self._field(stake))

    def _seat_players(self) -> None:
        values = self.fields.values
        stacks = self._field("starting_stacks")
        if type(stacks) is not list or not 2 <= len(stacks) <= MAX_SEATS:
            raise BadRecord(f"'starting_stacks' must list from 2 to {MAX_SEATS} players' stacks")
        self.stacks = list(map(self._stack, stacks))
        self.order = _seat_order(values.get("seats"), len(stacks), self.variant.stud)
        names = self._per_player("players") if "players" in values else [""] * len(stacks)
        for number, (name, seat) in enumerate(zip(names, self.order, strict=True), 1):
            if type(name) is not str:
                raise BadRecord("each of the 'players' must be a name in quotes")
            if (name := name or f"p{number}") in self.seats:
                raise BadRecord(f"'{name}' is seated twice")
            self.seats[name] = seat
        self._field("starting_stacks")
        for (name, seat), stack in zip(self.seats.items(), self.stacks, strict=True):
            self.add(Seated(seat, name, stack))
        if not self.variant.stud:
            self.header["button"] = self.order[-1]

    def _forced_bets(self, key: str) -> list[tuple[int, Any]]:
        """Who posts what, in the order of posting. Heads-up, the array applies reversed."""
        entries = self._per_player(key)
        players = (1, 0) if len(entries) == 2 else range(len(entries))
        return [bet for bet in zip(players, entries, strict=True) if bet[1] != 0]

    def _post(self, player: int, kind: Post, chips: Chips) -> None:
        if (stack := self.stacks[player]) is not None:
            chips = min(chips, stack)
            self.stacks[player] = stack - chips
        if chips:
            self.post(self.order[player], kind, chips)

    def _post_antes(self) -> None:
        antes = {player: self._amount(ante) for player, ante in self._forced_bets("antes")}
        if len(antes) == len(self.order) and len(set(antes.values())) == 1:
            self.header["ante"] = antes[0]
        for player, ante in antes.items():
            self._post(player, Post.ANTE, ante)

    def _post_blinds(self) -> None:
        blinds, entries = {}, {}
        for player, number in self._forced_bets("blinds_or_straddles"):
            # PokerKit marks a post out of position with a minus sign.
            if type(number) in (int, Decimal) and not Decimal(number).is_nan() and number < 0:
                entries[player] = self._amount(-number)
            else:
                blinds[player] = self._amount(number)
        kinds = iter(self._blind_kinds(list(blinds)))
        for player, chips in blinds.items():
            kind = next(kinds, Post.STRADDLE)
            if kind is not Post.STRADDLE:
                self.header[kind.replace("-", "_")] = chips
            self._post(player, kind, chips)
        for player, chips in entries.items():
            self._post(player, Post.ENTRY, chips)

    def _blind_kinds(self, players: list[int]) -> tuple[Post, ...]:
        """What the first of these players' blinds are called. Any others are straddles."""
        heads_up = len(self.order) == 2
        if players == [len(self.order) - 1] and (self.variant.game == "short-deck" or not heads_up):
            return (Post.BUTTON_BLIND,)
        if len(players) == 1 or (players[:1] == [1] and not heads_up):
            return (Post.BIG_BLIND,)
        return (Post.SMALL_BLIND, Post.BIG_BLIND)

    def _play(self) -> None:
        actions = self._field("actions")
        if type(actions) is not list or not all(type(action) is str for action in actions):
            raise BadRecord("'actions' must be a list of actions in quotes")
        order, wagers, add = self.order, self.wagers, self.add
        # PHH has one word for a check or a call, and one for a bet or a raise.
        level = max([self.header.get("big_blind", 0), *wagers.values()])
        dealt = [0] * len(order)
        opened = False
        lines = self.fields.action_lines or repeat(self.line)
        for self.line, action in zip(lines, actions, strict=False):
            verb, player, cards, amount, commentary = parse_action(action)
            if player >= len(order):
                raise BadRecord(f"there is no p{player + 1} among the {len(order)} players")
            seat = order[player]
            if verb == "dh":
                add(self._deal(seat, cards, dealt[player]))
                dealt[player] += len(cards)
                if opened:
                    level, wagers = 0, {}
            elif verb == "f":
                add(Folded(seat))
            elif verb == "cc":
                add(Called(seat) if wagers.get(seat, 0) < level else Checked(seat))
                wagers[seat] = level
            elif verb == "cbr":
                wagers[seat] = chips = self._amount(amount)
                add(Raised(seat, chips) if level else Bet(seat, chips))
                level = max(level, chips)
            elif verb == "db" or verb == "sd":
                add(BoardDealt(cards) if verb == "db" else Discarded(seat, cards))
                level, wagers = 0, {}
            elif verb == "pb":
                add(BroughtIn(seat))
                wagers[seat] = level = self.header.get("bring_in", level)
            elif verb:
                add(Shown(seat, cards) if verb == "sm" else Mucked(seat))
            opened = opened or verb not in ("dh", "")
            if commentary:
                add(Commented(commentary))
        if self.variant.game.startswith("omaha") and len(set(dealt)) == 1:
            self.header["game"] = BIG_OMAHA.get(dealt[0], "") + self.variant.game

    def _deal(self, seat: Seat, cards: Cards, held: int) -> Dealt:
        if not self.variant.stud:
            return Dealt(seat, cards)
        start, stop = (max(0, edge - held) for edge in (STUD_UP_CARDS.start, STUD_UP_CARDS.stop))
        return Dealt(seat, cards[:start] + cards[stop:], cards[start:stop])

    def _settle(self) -> None:
        if "winnings" in self.fields.values:
            winnings = map(self._amount, self._per_player("winnings"))
            for seat, chips in zip(self.order, winnings, strict=True):
                if chips:
                    self.add(Won(seat, chips))
        if "finishing_stacks" in self.fields.values:
            stacks = map(self._stack, self._per_player("finishing_stacks"))
            for seat, stack in zip(self.order, stacks, strict=True):
                if stack is not None:
                    self.add(StackCounted(seat, stack))


def _is_count(value: object) -> bool:
    return type(value) is int and 0 <= value < 1 << 63


def _figure(number: object) -> str:
    """A TOML number in plain digits."""
    if type(number) is not int and type(number) is not Decimal:
        raise BadRecord("an amount must be a number, without quotes")
    exact = Decimal(number)
    if not exact.is_finite() or abs(exact.adjusted()) > 18:
        raise BadRecord(f"'{exact:.6g}' is not an amount that a table can hold")
    # A program that adds binary floats writes 0.1 + 0.2 as 0.30000000000000004.
    rounded = round(exact, MAX_SCALE)
    if 0 < abs(exact - rounded) < _FLOAT_NOISE:
        exact = rounded.normalize()
    return f"{exact:f}"


def _seat_order(stated: Any, players: int, stud: bool) -> list[Seat]:
    """The seats as stated, unless they contradict the order of play."""
    if type(stated) is list and len(stated) == players and all(map(_is_count, stated)):
        first = 0 if stud else stated.index(min(stated))  # A stud dealer sits before the lowest.
        if max(stated) < 100 and all(a < b for a, b in pairwise(stated[first:] + stated[:first])):
            return stated
    return list(range(1, players + 1))


def _when(values: dict[str, Any]) -> str | None:
    with suppress(KeyError, TypeError, ValueError, OverflowError):
        day = date(values["year"], values["month"], values["day"]).isoformat()
        clock = values.get("time")
        return f"{day}T{clock.isoformat()}" if type(clock) is time else day
    return None
