"""What a wager is, given what the player said and what they pushed out.

Whichever came first defines it. The table is told the book's answer, unless the record shows that
play went on from the chips as they lay.
"""

from typing import Final

from ledger.events import (
    Action,
    Bet,
    BetReturned,
    Betting,
    BroughtIn,
    Called,
    Checked,
    Declared,
    Event,
    Folded,
    Move,
    Moved,
    PlayerEvent,
    PushedOut,
    Raised,
    Spoken,
    TookBack,
    WentAllIn,
)
from ledger.money import Chips
from replay.interpreting.table_talk.amounts import sized, wager_to
from replay.interpreting.table_talk.transcript import Transcript
from replay.table.account import Construal, Ground
from replay.table.player import BOTTOMLESS
from replay.table.round import Raising

# The chips that rooms use, in cents.
_CHIPS: Final = (
    *(5, 10, 25, 50, 100, 500, 2_500, 10_000, 50_000, 100_000, 500_000),
    *(2_500_000, 10_000_000, 50_000_000, 100_000_000),
)
_RAISING: Final = (Spoken.BET, Spoken.RAISE, Spoken.POT)


def construe(transcript: Transcript, first: Action, pulled_back: Chips = 0) -> list[Action]:
    """The plain actions for this player's words and chips, which are taken from the record."""
    return _Wager(transcript, first, pulled_back).actions()


class _Wager:
    def __init__(self, transcript: Transcript, first: Action, pulled_back: Chips) -> None:
        self.transcript, self.table = transcript, transcript.table
        self.seat, self.player = first.seat, transcript.table.players[first.seat]
        self.turn, self.level = self.table.turn_for(self.player), self.table.round.level
        self.least = min(self.turn.least, self.turn.all_in)
        self.ruling = Construal(self.seat, self.level, self.least)
        self.figure: Chips | None = None
        self.motions: list[PushedOut] = []
        self._hear(first)
        while isinstance(more := self._own_next(), Declared | PushedOut):
            self._hear(more)
            transcript.drop()
        onto = self.motions[0].onto if self.motions else None
        self.lying = self.player.put if onto is None else onto
        self.left_out = max(0, self.lying - pulled_back)
        self.pushed = self.left_out + sum(self.motions[0].chips) if self.motions else 0
        self.in_all = self.pushed + sum(sum(each.chips) for each in self.motions[1:])
        transcript.account.construals[transcript.at] = self.ruling

    def _own_next(self) -> Event | None:
        event = self.transcript.peek()
        return event if isinstance(event, PlayerEvent) and event.seat == self.seat else None

    def _hear(self, event: Action) -> None:
        ruling = self.ruling
        unspoken = ruling.word is None and self.figure is None
        if isinstance(event, PushedOut):
            self.motions.append(event)
            ruling.silent |= event.silently and unspoken
        elif isinstance(event, Declared):
            if unspoken and (self.motions or (event.word is None and event.amount is None)):
                ruling.silent = True  # Words that follow the chips come too late.
            elif unspoken:
                ruling.word, self.figure = event.word, event.amount
                ruling.silent = event.word is None  # An amount alone is as good as silent chips.
            elif ruling.word is Spoken.CALL and event.word in _RAISING:
                ruling.strung_to = max(self.least, event.amount or 0)
            elif self.figure is None and not self.motions:
                self.figure = event.amount

    def actions(self) -> list[Action]:
        word, deed = self.ruling.word, self._take_deed()
        if self.table.round.bring_in and word is None:
            return [deed or self._opening()]
        if word is None:
            return self._unannounced(deed)
        if word in _RAISING:
            return self._announced(deed)
        if word is Spoken.ALL_IN:
            return [self._bound_to(self._all_in(), deed)]
        if word is Spoken.FOLD:
            return [self._bound_to(Folded(self.seat), deed)]
        return self._said_check(deed) if word is Spoken.CHECK else self._said_call(deed)

    def _take_deed(self) -> Action | None:
        """An action that the record goes on to give in so many words."""
        deed = self._own_next()
        if not isinstance(deed, Action) or deed == Moved(self.seat, Move.SHOW_HAND):
            return None
        self.transcript.drop()
        return sized(self.transcript, deed)

    def _total(self, action: Action) -> Chips:
        if isinstance(action, Raised):
            return action.to
        if isinstance(action, Bet):
            return self.player.put + action.amount
        if isinstance(action, WentAllIn):
            return self.turn.all_in
        return -1 if isinstance(action, Folded) else self.player.put + self.turn.call

    def _bound_to(self, bound: Action, deed: Action | None) -> Action:
        self.ruling.to = max(0, self._total(bound))
        if deed is None or self._total(deed) == self._total(bound):
            return bound
        self.ruling.instead = deed
        return deed

    def _opening(self) -> Action:
        chips = self.figure or self.pushed
        lone = bool(self.motions) and self._is_one_chip() and self.ruling.silent
        return BroughtIn(self.seat) if lone else Bet(self.seat, chips)

    def _all_in(self) -> Action:
        if self.turn.all_in < BOTTOMLESS // 2:
            return WentAllIn(self.seat)
        if not (to := self.figure or self.in_all):
            name = self.player.name
            raise self.transcript.question(f"an all-in needs its amount, or {name}'s stack")
        return wager_to(self.table, self.player, to, all_in=True)

    def _said_call(self, deed: Action | None) -> list[Action]:
        ruling, call = self.ruling, self.player.put + self.turn.call
        if not self.level:
            ruling.ground = Ground.SAID_CALL_WITH_NO_BET
        elif self.motions and self.in_all != call:
            ruling.ground, ruling.pushed = Ground.SAID_CALL, self.in_all
            self._take_change(self.in_all - call)
        return [self._bound_to(Called(self.seat), deed)]

    def _said_check(self, deed: Action | None) -> list[Action]:
        if not self.turn.call:
            if self.motions and deed is None:
                deed = wager_to(self.table, self.player, self.in_all)
            return [self._bound_to(Checked(self.seat), deed)]
        self.ruling.ground = Ground.SAID_CHECK_TO_A_BET
        if isinstance(deed, Folded):
            return [deed]
        if deed is not None or self.motions:
            return [self._bound_to(Called(self.seat), deed)]
        self.ruling.to = self.player.put + self.turn.call
        self.ruling.played_as_pushed = bool(self.transcript.pending)
        return [Checked(self.seat)] if self.transcript.pending else []

    def _announced(self, deed: Action | None) -> list[Action]:
        """A player who says "raise" must make at least the smallest one."""
        ruling, turn = self.ruling, self.turn
        if ruling.word is Spoken.POT and turn.most < BOTTOMLESS // 2 and not turn.sizes:
            return self._said_pot(deed)
        in_motions = self.table.book.announced_raise == "any-motions"
        pushed = self.in_all if in_motions else self.pushed
        if deed is not None and self._total(deed) > self.level and not self.motions:
            pushed = self._total(deed)
            deed = deed if self.figure else None
        named = self.figure or pushed
        ruling.pushed, to = named, max(named, self.least)
        if ruling.word is Spoken.POT:
            ruling.ground = Ground.POT_OUTSIDE_POT_LIMIT
        elif not named and len(turn.sizes) != 1 and self.least < turn.all_in:
            ruling.ground = Ground.SAID_NO_AMOUNT
        elif 0 < named < self.least:
            ruling.ground = Ground.SAID_RAISE
        elif self.figure and self.motions and self.in_all < self.figure:
            ruling.ground, ruling.pushed = Ground.SAID_MORE, self.in_all
        elif not self.figure and self.motions and self._gives_change(to):
            ruling.ground, to = Ground.OVER_THE_LIMIT, self._within_limit(to)
        if not self.figure and pushed < self.in_all != to:
            ruling.strung_to = self.in_all
        ruling.to = to
        if not (named or deed or self.transcript.pending) and ruling.ground is not Ground.PLAIN:
            return []  # They have yet to name it.
        return self._settled(deed)

    def _said_pot(self, deed: Action | None) -> list[Action]:
        ruling, pot = self.ruling, min(self.turn.most, self.turn.all_in)
        counted = self.figure or (self.pushed if self._is_a_count() else 0)
        if not counted and deed is not None and self._total(deed) > self.level:
            counted, deed = self._total(deed), None
        if not counted or counted == pot:
            return [self._bound_to(wager_to(self.table, self.player, pot), deed)]
        ruling.pushed, ruling.to = counted, pot
        if counted < pot:
            ruling.ground = Ground.POT_MISCOUNTED
            if self.in_all == pot or (deed is not None and self._total(deed) == pot):
                return [wager_to(self.table, self.player, pot)]
        ruling.played_as_pushed = True
        return [wager_to(self.table, self.player, counted), *([deed] if deed else [])]

    def _is_a_count(self) -> bool:
        """Chips that are named one by one may overshoot the pot, and expect change."""
        if not self.motions:
            return False
        return self.pushed < self.turn.most or not (
            self._is_one_chip() or len(self.motions[0].chips) > 1
        )

    def _unannounced(self, deed: Action | None) -> list[Action]:
        ruling, turn = self.ruling, self.turn
        if self.figure is None and not self.motions:
            return [deed] if deed else []
        pushed = ruling.pushed = self.pushed if self.figure is None else self.figure
        if pushed < self.player.put + turn.call:
            return self._undercall(deed)
        ruling.ground, ruling.to = self._by_the_chips(pushed)
        if self.figure is not None and self.motions and self.in_all < pushed:
            ruling.ground, ruling.pushed = Ground.SAID_MORE, self.in_all
        elif self.figure is None and self.pushed < self.in_all != ruling.to:
            ruling.strung_to = self.in_all
            ruling.if_announced = 0 if ruling.silent else self._within_limit(self.in_all)
        elif ruling.to <= self.level < pushed and not ruling.silent and self._may_raise():
            ruling.if_announced = self._within_limit(max(pushed, self.least))
        return self._settled(deed)

    def _by_the_chips(self, pushed: Chips) -> tuple[Ground, Chips]:
        """What the chips come to with nothing said, and why."""
        turn, level, ruling = self.turn, self.level, self.ruling
        call = self.player.put + turn.call
        if pushed == call or (pushed > turn.all_in and not self._is_one_chip()):
            return Ground.PLAIN, pushed
        if level and not self._may_raise():
            return Ground.RAISING_CLOSED, call
        as_a_raise = self._by_half(pushed)
        # Once earlier chips are disturbed, or cover the call, all count towards a raise.
        apart = self.lying < level and self.left_out in (0, self.lying)
        if not apart or self.figure is not None:
            return as_a_raise
        chips = self.motions[0].chips
        if self._is_one_chip() and (ruling.silent or self.motions[0].one_chip):
            if not self.motions[0].one_chip and as_a_raise[1] > level:
                ruling.if_other_chips = as_a_raise[1]
            return Ground.ONE_CHIP, call
        if len(chips) > 1:
            return (Ground.EVERY_CHIP_NEEDED, call) if pushed - min(chips) < level else as_a_raise
        all_needed = any(not sum(chips) % c and pushed - c < level for c in self._chips_in_use())
        if all_needed and as_a_raise[1] > level and (ruling.silent or as_a_raise[1] != pushed):
            ruling.if_other_chips = call
        elif not ruling.silent and sum(chips) == level:
            ruling.if_other_chips = call  # The figure may have been meant as their whole wager.
            return as_a_raise[0], as_a_raise[1]
        return as_a_raise

    def _by_half(self, pushed: Chips) -> tuple[Ground, Chips]:
        turn, level = self.turn, self.level
        if self._gives_change(pushed):
            return Ground.OVER_THE_LIMIT, self._within_limit(pushed)
        if pushed >= turn.least:
            return Ground.PLAIN, pushed
        if pushed == turn.all_in:
            return Ground.LAST_CHIPS if level else Ground.PLAIN, pushed
        if not level:
            return Ground.SMALL_BET, self.least
        if 2 * (pushed - level) >= turn.least - level:
            return Ground.HALF_OR_MORE, self.least
        return Ground.UNDER_HALF, self.player.put + turn.call

    def _may_raise(self) -> bool:
        return self.turn.raising in (Raising.OPEN, Raising.CAPPED_UNLESS_LAST_TWO)

    def _chips_in_use(self) -> list[Chips]:
        unit, smallest = 10**self.table.header.scale, self.table.header.chip or 1
        chips = [cents * unit // 100 for cents in _CHIPS if cents * unit % 100 == 0]
        return [chip for chip in chips if chip >= smallest]

    def _is_one_chip(self) -> bool:
        if not self.motions or len(chips := self.motions[0].chips) != 1:
            return False
        return self.motions[0].one_chip or chips[0] in self._chips_in_use()

    def _gives_change(self, pushed: Chips) -> bool:
        """A fixed bet takes only its size, and one chip only as much as the pot allows."""
        fixed = self.table.stakes.betting is Betting.LIMIT and bool(self.turn.sizes)
        by_chip = self._is_one_chip() and (self.ruling.silent or self.ruling.word is not None)
        return self._within_limit(pushed) < pushed and (fixed or by_chip)

    def _within_limit(self, pushed: Chips) -> Chips:
        sizes = [size for size in self.turn.sizes if size <= pushed]
        return min(sizes[-1] if sizes else pushed, self.turn.most, self.turn.all_in)

    def _undercall(self, deed: Action | None) -> list[Action]:
        ruling, put = self.ruling, self.player.put
        ruling.ground, ruling.to = Ground.UNDERCALL, put + self.turn.call
        actions: list[Action] = [Called(self.seat, max(0, ruling.pushed - put))]
        if isinstance(deed, Folded):
            self._take_change(0)
            return [*actions, deed]
        made_up = deed is not None or self.in_all > ruling.pushed
        if made_up or self.table.round.holds_to_a_full_call:
            actions.append(Called(self.seat))
        if self.in_all > ruling.to or (deed is not None and self._total(deed) > ruling.to):
            ruling.strung_to = max(self.in_all, self._total(deed) if deed else 0)
        return actions

    def _settled(self, deed: Action | None) -> list[Action]:
        """The book's answer, unless the record shows that the table took it otherwise."""
        ruling = self.ruling
        lying = ruling.strung_to or ruling.pushed
        others = (ruling.if_announced, ruling.if_other_chips)
        taken = self._total(deed) if deed else self._taken_as(ruling.to, lying, *others)
        if taken == ruling.to:
            self._take_change(lying - taken)
        elif taken in others and taken > 0 and not ruling.strung_to:
            # Where the record left two answers open, what followed shows which it was.
            was_announced = taken == ruling.if_announced and ruling.pushed < taken
            ruling.ground = Ground.SAID_RAISE if was_announced else Ground.PLAIN
            ruling.to, ruling.if_announced, ruling.if_other_chips = taken, 0, 0
        elif deed is not None:
            ruling.instead = deed
            return [deed]
        else:
            ruling.played_as_pushed = True
        return [wager_to(self.table, self.player, taken)]

    def _taken_as(self, ruled: Chips, *others: Chips) -> Chips:
        """Which of these totals the next players answered."""
        for event in self.transcript.rest_of_round():
            if isinstance(event, Bet | Raised | WentAllIn | Moved) or not isinstance(event, Action):
                break
            other = self.table.players[event.seat]
            if isinstance(event, Called) and event.amount is not None:
                return other.put + event.amount if other.put + event.amount in others else ruled
            if other.seen == self.level == ruled and other is not self.player:
                return max(others)  # One who had matched the bet acts again, as after a raise.
        return ruled

    def _take_change(self, change: Chips) -> None:
        """Chips that never counted need no taking back."""
        back = self._own_next()
        if isinstance(back, TookBack) or (isinstance(back, BetReturned) and back.amount == change):
            self.transcript.drop()
