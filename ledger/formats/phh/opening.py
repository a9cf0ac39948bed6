"""How a PHH hand stands before the deal: its game, its players and their forced bets."""

from itertools import pairwise
from typing import Any

from ledger.errors import BadRecord, suggest
from ledger.events import Event, Post, Posted, Seat, Seated
from ledger.formats.phh.amounts import chips_of, is_count, is_negative, stack_of
from ledger.formats.phh.fields import Fields
from ledger.formats.phh.variants import VARIANTS
from ledger.hand import MAX_SEATS
from ledger.money import Chips, FinerScale, currency_in

# Every field that an opening depends on.
_KEYS = (
    *("variant", "ante_trimming_status", "antes", "blinds_or_straddles"),
    *("min_bet", "small_bet", "big_bet", "bring_in"),
    *("starting_stacks", "seats", "players", "seat_count", "table", "event", "level"),
    *("currency", "currency_symbol", "time_zone", "time_zone_abbreviation"),
)
_REMEMBERED = 256


class Opening:
    """Players are counted from 0, clockwise from the button's left. Never changed once made.

    Antes are taken before blinds here. `readings` has the other order, which PHH allows as well.
    """

    def __init__(self, fields: Fields, scale: int) -> None:
        self.events: list[Event] = []
        self.keys: list[str] = []  # The field that each event comes from.
        self.wagers: dict[Seat, Chips] = {}
        self.short_blinds: dict[Seat, Posted] = {}  # What was due, where it was not all paid.
        self._scale = scale
        code = fields.take("variant")
        if type(code) is not str or code not in VARIANTS:
            word = code[:20] if type(code) is str else ""
            raise BadRecord(f"'{word}' is not a PHH variant; {suggest(word, VARIANTS)}")
        self.variant = VARIANTS[code]
        self.header = self._describe(fields)
        stacks = fields.take("starting_stacks")
        if type(stacks) is not list or not 2 <= len(stacks) <= MAX_SEATS:
            raise BadRecord(f"'starting_stacks' must list from 2 to {MAX_SEATS} players' stacks")
        self._stacks = [stack_of(stack, scale) for stack in stacks]
        self.order = _seat_order(fields.values.get("seats"), len(stacks), self.variant.stud)
        self._seat_players(fields)
        self._post_antes(fields)
        if not self.variant.stud:
            self.header["button"] = self.order[-1]
            self._post_blinds(fields)
        self.level: Chips = max([self.header.get("big_blind", 0), *self.wagers.values()])

    def stacks_after_antes(self) -> list[Chips | None]:
        return [
            None if stack is None else stack + self.wagers.get(seat, 0)
            for seat, stack in zip(self.order, self._stacks, strict=True)
        ]

    def _describe(self, fields: Fields) -> dict[str, Any]:
        values, label = fields.values, fields.label
        tournament = (label("event") or "") if "level" in values else None
        money = (label("currency") or label("currency_symbol")) if tournament is None else None
        if money and self._scale < 2:
            raise FinerScale(2)  # Money is counted in cents at least.
        return {
            "game": self.variant.game,
            "betting": self.variant.betting,
            "scale": self._scale,
            "currency": (currency_in(money) or money) if money else None,
            "table": label("table"),
            "table_size": values["seat_count"] if is_count(values.get("seat_count")) else None,
            "zone": label("time_zone") or label("time_zone_abbreviation"),
            "tournament": tournament,
            "pooled_antes": values.get("ante_trimming_status") is not True,
            "rake_unstated": tournament is None,
        } | {stake: chips_of(fields.take(stake), self._scale) for stake in self.variant.stakes}

    def _seat_players(self, fields: Fields) -> None:
        count = len(self.order)
        names = fields.per_player("players", count) if "players" in fields.values else [""] * count
        seated = set()
        for player, name in enumerate(names):
            if type(name) is not str:
                raise BadRecord("each of the 'players' must be a name in quotes")
            if (name := name or f"p{player + 1}") in seated:
                raise BadRecord(f"'{name}' is seated twice")
            seated.add(name)
            self.events.append(Seated(self.order[player], name, self._stacks[player]))
            self.keys.append("starting_stacks")

    def _forced_bets(self, fields: Fields, key: str) -> list[tuple[int, Any]]:
        """Who posts what, in the order of posting. Heads-up, the array applies reversed."""
        entries = fields.per_player(key, len(self.order))
        players = (1, 0) if len(entries) == 2 else range(len(entries))
        return [bet for bet in zip(players, entries, strict=True) if bet[1] != 0]

    def _post(self, player: int, kind: Post, chips: Chips) -> None:
        if (stack := self._stacks[player]) is not None:
            if chips > stack and kind is not Post.ANTE:
                self.short_blinds[self.order[player]] = Posted(self.order[player], kind, chips)
            chips = min(chips, stack)
            self._stacks[player] = stack - chips
        if kind is not Post.ANTE:
            self.wagers[self.order[player]] = chips
        if chips:
            self.events.append(Posted(self.order[player], kind, chips))
            self.keys.append("antes" if kind is Post.ANTE else "blinds_or_straddles")

    def _post_antes(self, fields: Fields) -> None:
        antes = {p: chips_of(ante, self._scale) for p, ante in self._forced_bets(fields, "antes")}
        if len(antes) == len(self.order) and len(set(antes.values())) == 1:
            self.header["ante"] = antes[0]
        for player, ante in antes.items():
            self._post(player, Post.ANTE, ante)

    def _post_blinds(self, fields: Fields) -> None:
        blinds, entries = {}, {}
        for player, number in self._forced_bets(fields, "blinds_or_straddles"):
            if is_negative(number):  # PokerKit's mark for a post out of position.
                entries[player] = chips_of(-number, self._scale)
            else:
                blinds[player] = chips_of(number, self._scale)
        kinds = iter(self._blind_kinds(blinds))
        for player, chips in blinds.items():
            kind = next(kinds, Post.STRADDLE)
            if kind is not Post.STRADDLE:
                self.header[kind.replace("-", "_")] = chips
            self._post(player, kind, chips)
        for player, chips in entries.items():
            self._post(player, Post.ENTRY, chips)

    def _blind_kinds(self, blinds: dict[int, Chips]) -> tuple[Post, ...]:
        """What the first of these blinds are called. Any others are straddles."""
        players, heads_up = list(blinds), len(self.order) == 2
        if players == [len(self.order) - 1] and (self.variant.game == "short-deck" or not heads_up):
            return (Post.BUTTON_BLIND,)
        # If p1 posts nothing, either nobody has the small blind or it has passed p1 by.
        full_bet = self.header.get("min_bet") or self.header.get("small_bet", 0)
        if len(players) == 1 or (0 not in blinds and min(blinds.values(), default=0) >= full_bet):
            return (Post.BIG_BLIND,)
        return (Post.SMALL_BLIND, Post.BIG_BLIND)


_recent: dict[tuple[object, ...], Opening] = {}


def opening_of(fields: Fields, scale: int) -> Opening:
    """Matches and simulations reset the stacks for every hand, and so repeat their openings."""
    if not fields.spelling:
        return Opening(fields, scale)
    key = (scale, *map(fields.spelling.get, _KEYS))
    if (opening := _recent.get(key)) is None:
        if len(_recent) >= _REMEMBERED:
            _recent.clear()
        opening = _recent[key] = Opening(fields, scale)
    return opening


def _seat_order(stated: Any, players: int, stud: bool) -> tuple[Seat, ...]:
    """The seats as stated, unless they contradict the order of play."""
    if type(stated) is list and len(stated) == players and all(map(is_count, stated)):
        first = 0 if stud else stated.index(min(stated))  # A stud dealer sits before the lowest.
        if max(stated) < 100 and all(a < b for a, b in pairwise(stated[first:] + stated[:first])):
            return tuple(stated)
    return tuple(range(1, players + 1))
