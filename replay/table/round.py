"""One round of betting: who is to act, and what is open to them."""

from enum import Enum, auto

from ledger.events import Seat
from ledger.money import Chips
from replay.rules.book import Book
from replay.table.player import NOT_YET, Player


class Raising(Enum):
    """Whether the player to act may bet or raise, and if not, why."""

    OPEN = auto()
    CAPPED = auto()
    CAPPED_UNLESS_LAST_TWO = auto()  # In the whole event, which the record does not say.
    NOT_REOPENED = auto()
    NOBODY_TO_CALL = auto()
    NO_CHIPS = auto()


class Turn:
    """What a player may do. Bets and raises are totals for the street."""

    def __init__(self, round: "Round", player: Player, pot_limit: Chips, ceiling: Chips) -> None:
        self.seat: Seat = player.seat
        self.call = round.call_for(player)  # To add; 0 means that they may check.
        self.bring_in = round.bring_in  # If not 0, they must open for this much or a full bet.
        # All that they may wager, under any table maximum.
        self.all_in = min(player.put + player.behind, max(ceiling, round.level))
        self.raising = round.raising_for(player, self.all_in)
        self.sizes = round.fixed_sizes()  # In fixed limit, the only full ones.
        # The smallest full bet or raise (an all-in may be less), and the largest allowed.
        self.least = self.sizes[0] if self.sizes else round.least_wager()
        self.most = self.sizes[-1] if self.sizes else max(pot_limit, self.least)


class Round:
    level: Chips = 0  # The total to match.
    base: Chips = 0  # The level after the last wager that counted as full.
    count = 0  # Full wagers so far. The big blind is the first.
    big_step: Chips = 0  # A larger fixed bet that anyone may still choose.
    cap = 0  # The count at which raising closes; 0 for none.
    cap_in_doubt = False
    started = False
    to_act: Player | None = None
    turn: Turn | None = None  # Theirs, once somebody has asked.
    passed_over: Player | None = None
    jumped_in: tuple[Player, ...] = ()  # Those who acted out of turn.
    openers: tuple[Player, ...] = ()  # Who else may start, where rules or cards leave it open.
    bring_in: Chips = 0  # Still to be made by whoever starts.
    completing = False  # A bring-in stands that nobody has yet made a full bet.
    completed_from: Chips = NOT_YET
    short_blind: Chips = 0  # What a call costs, in rooms that let a short big blind lower it.

    def __init__(self, players: list[Player], book: Book, fixed: bool, step: Chips) -> None:
        self.players = players
        self.book = book
        self.fixed = fixed
        self.step = step  # The fixed bet, or the least that a raise must add.
        self._before_raises: list[tuple[Chips, Chips, int, Chips, Chips, bool]] = []
        self.live = self.active = 0
        for player in players:
            if player.live:
                self.live += 1
                self.active += player.behind > 0

    @property
    def capped(self) -> bool:
        return 0 < self.cap <= self.count

    @property
    def levels(self) -> list[Chips]:
        """Each total that has been the one to match in this round, the latest last."""
        return [
            level for level in [*[each[0] for each in self._before_raises], self.level] if level
        ]

    @property
    def holds_to_a_full_call(self) -> bool:
        """Whether the book leaves no choice about a player who puts in too little."""
        return self.book.undercalls == "opener-or-heads-up" and (
            self.live == 2 or len(self.levels) == 1
        )

    def start_from(self, place: int) -> None:
        """Give the turn to the first player, clockwise from this place, who has to act."""
        level, players = self.level, self.players
        self.to_act = self.turn = None
        if self.live < 2:
            return
        for offset in range(place - len(players), place):
            player = players[offset]
            if player.seen < level and player.live and player.behind > 0:
                if self.active > 1 or player.put < self._largest_against(player):
                    self.to_act = player
                return

    def _place(self, player: Player) -> int:
        return next(place for place, other in enumerate(self.players) if other is player)

    def _largest_against(self, player: Player) -> Chips:
        largest = 0
        for other in self.players:
            if other is not player:
                largest = max(largest, other.put)
        return largest

    def covers_everyone(self, player: Player, to: Chips) -> bool:
        """Whether no opponent could match more than this, so that a larger wager adds nothing."""
        return all(p.put + p.behind <= to for p in self.players if p.live and p is not player)

    def call_for(self, player: Player) -> Chips:
        # A lone player with chips need only match real wagers, not a blind that fell short.
        level = self.level if self.active > 1 else min(self.level, self._largest_against(player))
        owed = level - player.put
        return 0 if owed < 0 else owed if owed < player.behind else player.behind

    def is_call(self, player: Player, chips: Chips) -> bool:
        """Whether adding these chips is a proper call."""
        if chips == self.call_for(player) or chips == min(self.level - player.put, player.behind):
            return True
        if player.put < player.seen and chips == self.level - player.seen:
            return True  # It would be, had their last call not been short.
        to = player.put + chips
        if not self._largest_against(player) <= to < self.level:
            return False
        return 0 < self.short_blind <= to or self.covers_everyone(player, to)

    def least_wager(self) -> Chips:
        return self.step if self.completing else self.level + max(self.step, 1)

    def fixed_sizes(self) -> tuple[Chips, ...]:
        if not (self.fixed and self.step):
            return ()
        starts = [self.base]
        if self.book.after_short_all_in == "either":
            starts += [self.level, self.level - self.level % self.step]
        steps = (self.step, self.big_step or self.step)
        sizes = {start + step for start in starts for step in steps if start + step > self.level}
        return tuple(sorted(sizes)) or (self.level + self.step,)

    def raising_for(self, player: Player, all_in: Chips) -> Raising:
        if self.capped and not self.cap_in_doubt:
            return Raising.CAPPED
        if player.seen != NOT_YET and not self._reopened(player):
            return Raising.NOT_REOPENED
        if self.capped:
            return Raising.CAPPED_UNLESS_LAST_TWO
        if all_in <= self.level:
            return Raising.NO_CHIPS
        return Raising.OPEN if self.active > 1 else Raising.NOBODY_TO_CALL

    def _reopened(self, player: Player) -> bool:
        """The test is per player, so several short all-ins can add up for one and not another."""
        faced = self.level - player.seen
        needs = self.book.limit_reopens if self.fixed else self.book.no_limit_reopens
        if needs == "any" or player.seen <= self.completed_from:
            return True
        return (2 * faced if needs == "half" else faced) >= self.step

    def raise_to(self, to: Chips, all_in: bool) -> Chips | None:
        """Lift the level. For an all-in that is short, return what a full wager would have been."""
        self._before_raises.append(
            (self.level, self.base, self.count, self.step, self.big_step, self.completing)
        )
        if not self.step and not all_in:
            # The record gives no stakes, so the first full bet shows the size.
            self.step, self.big_step = to - self.base, 2 * (to - self.base)
        full = self.base + self.step if self.fixed or self.completing else self.level + self.step
        counts = not all_in or (to >= full and self.step > 0)
        if not self.fixed:
            if to >= full and self.book.min_raise == "last-raise":
                self.step = to - (self.base if self.completing else self.level)
        elif self.big_step and to - self.base >= self.big_step:
            self.step, self.big_step = self.big_step, 0
        elif self.book.after_short_all_in != "grid" and self.book.limit_reopens != "full":
            counts = counts or 2 * (to - self.base) >= self.step > 0
        if counts:
            on_grid = self.fixed and all_in and self.book.after_short_all_in == "grid"
            if self.completing:
                self.completing, self.completed_from = False, self.level
            self.base = self.base + self.step if on_grid else to
            self.count += 1
        self.level = to
        return full if all_in and to < full else None

    def lower_to(self, level: Chips) -> None:
        """Undo the raises above a level, and let what is left of them stand as one."""
        while self.level > level and self._before_raises:
            before = self._before_raises.pop()
            self.level, self.base, self.count, self.step, self.big_step, self.completing = before
        if level > self.level:
            self.raise_to(level, all(p.all_in for p in self.players if p.put == level))

    def resume(self, cut_back: list[Player]) -> None:
        """Go on after wagers were cut back. One who withdrew a wager outright acts again."""
        for player in self.players:
            player.seen = min(player.seen, self.level)
        first = cut_back[0]
        if first.put < self.level or not first.put:
            first.seen = NOT_YET
        waiting = self.to_act if first in self.jumped_in else None
        self.start_from(self._place(waiting or first))

    def pass_turn(self, player: Player, was_active: bool) -> None:
        """Note that a player has acted. One who was passed over keeps the turn."""
        self.started = True
        self.bring_in = 0
        player.seen = max(self.level, player.put)
        is_active = player.live and player.behind > 0
        if is_active != was_active:
            self.active += is_active - was_active
            if self.cap and self.active <= 2 and self.book.heads_up == "before-cap":
                self.cap = self.cap if self.capped else 0
        waiting = self.to_act
        if waiting is None or waiting is player:
            self.start_from(self._place(player) + 1)
        else:
            self.passed_over = waiting
            self.jumped_in += (player,)
            self.start_from(self._place(waiting))

    def readmit(self, player: Player) -> None:
        """Follow a log in which a player who seemed to be out plays on."""
        player.live, player.lapsed = True, False
        self.live += 1
        self.active += player.behind > 0
        if self.to_act is None or not self.started:
            self.start_from(self._place(player))
