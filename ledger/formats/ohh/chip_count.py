"""Follows the chips of a hand that is being written, to state its pot as the standard does.

The standard has no action for an uncalled bet: it is simply left out of the pot and the winnings.
"""

from collections import Counter
from typing import Any

from ledger import events as ev
from ledger.errors import FloorcallError
from ledger.events import HandStarted, Post, Seat
from ledger.money import Chips, to_decimal


class ChipCount:
    def __init__(self, header: HandStarted, lost: dict[str, None]) -> None:
        self.header = header
        self.lost = lost  # What the standard cannot carry, each once and in order.
        self.pot: Chips = 0
        self.behind: dict[Seat, Chips | None] = {}  # Of those who can still wager.
        self.stacks: dict[Seat, Chips] = {}  # What is left of those that are known.
        self.wagers: Counter[Seat] = Counter()  # On this street.
        self.uncalled: Counter[Seat] = Counter()
        self.returned: Counter[Seat] = Counter()
        self.won: Counter[Seat] = Counter()
        self.aside: Counter[Seat] = Counter()
        self.cashed: Counter[Seat] = Counter()
        self.fees: Counter[Seat] = Counter()
        self.drops: Counter[str] = Counter()

    def add(self, event: ev.Event) -> Chips:
        """Take account of an event, and return the chips that it adds to the pot."""
        added = 0
        match event:
            case ev.Posted(kind=Post.ANTE | Post.DEAD) | ev.HouseMoneyAdded():
                added = event.amount
            case ev.Posted() | ev.Bet() | ev.Called() | ev.BroughtIn() if event.amount is not None:
                added = event.amount
                self.wagers[event.seat] += added
            case ev.Raised() if event.to >= self.wagers[event.seat]:
                added = event.to - self.wagers[event.seat]
                self.wagers[event.seat] = event.to
            case ev.Called() | ev.BroughtIn() | ev.Raised() | ev.WentAllIn():
                raise FloorcallError("Open Hand History needs the chips that each wager added")
            case ev.Wagered() | ev.WagerSettled():
                raise FloorcallError("Open Hand History cannot express bets against the house")
            case ev.BetReturned():
                self.returned[event.seat] += event.amount
            case ev.Won():
                self.won[event.seat] += event.amount
                if event.pot:
                    self.lost["which pot each payout came from"] = None
            case ev.PaidAside():
                self.aside[event.seat] += event.amount
                self.lost[f"{event.reason} outside the pot, written as a bonus"] = None
            case ev.CashedOut():
                self.cashed[event.seat] += event.amount
                self.fees[event.seat] += event.fee
            case ev.Raked():
                self.drops["rake" if event.kind == "rake" else "jackpot"] += event.amount
                if event.kind not in ("rake", "jackpot"):
                    self.lost[f"the {event.kind} drop, written as a jackpot drop"] = None
        self.pot += added
        if isinstance(event, ev.PlayerEvent):
            self._follow_stack(event, added)
        return added

    def _follow_stack(self, event: ev.PlayerEvent, added: Chips) -> None:
        if isinstance(event, ev.Seated) and event.stack is not None:
            self.stacks[event.seat] = event.stack
        elif event.seat in self.stacks:
            self.stacks[event.seat] -= added
        if isinstance(event, ev.Seated) and not event.sitting_out:
            self.behind[event.seat] = min(
                filter(None, (event.stack, self.header.maximum)), default=None
            )
        elif behind := self.behind.get(event.seat):
            self.behind[event.seat] = behind - added
        spent = (behind := self.behind.get(event.seat)) is not None and behind <= 0
        if spent or isinstance(event, ev.Folded) or getattr(event, "all_in", False):
            self.behind.pop(event.seat, None)

    def end_street(self) -> None:
        (seat, highest), (_, second) = [*self.wagers.most_common(2), (0, 0), (0, 0)][:2]
        # A rival who is still in with chips should have matched it, so it is not uncalled.
        if not self.behind.keys() - {seat}:
            self.uncalled += Counter({seat: highest - second})
        self.wagers.clear()

    def pots(self) -> list[dict[str, Any]]:
        """All the pots as one."""
        self.end_street()
        pot = self.pot - self.uncalled.total()
        self._leave_out_uncalled(pot)
        if self.returned.total() and self.won.total() + self.drops.total() > pot:
            # Left alone, the surplus would be mistaken for the uncalled bet.
            self.lost["the uncalled bet of an overpaid pot, written as winnings"] = None
            self.won.update(self.returned)
        wins = [self._win(seat, pot) for seat in sorted({*self.won, *self.cashed, *self.aside})]
        drops = {} if self.header.rake_unstated else {"rake": 0}
        figures = {"amount": pot, **drops, **self.drops}
        return [{"number": 0, **self._money(figures), "player_wins": wins}]

    def _leave_out_uncalled(self, pot: Chips) -> None:
        if self.returned.total():
            if +self.returned != self.uncalled:
                raise FloorcallError(
                    "Open Hand History cannot express a returned bet that differs from the "
                    "uncalled one"
                )
        elif self.header.uncalled_in_winnings or self.won.total() + self.drops.total() > pot:
            self.returned.update({s: n for s, n in self.uncalled.items() if self.won[s] >= n})
            self.won.subtract(self.returned)

    def _win(self, seat: Seat, pot: Chips) -> dict[str, Any]:
        figures = {"win_amount": self.won[seat]}
        bonus = self.aside[seat]
        if self.cashed[seat] and self.won[seat]:
            self.lost["a cash-out by a player who was also paid, written as a bonus"] = None
            bonus += self.cashed[seat]
        elif self.cashed[seat]:
            # What the showdown would have paid is what nobody collected.
            unclaimed = max(pot - self.drops.total() - self.won.total(), 0)
            if unclaimed and len(self.cashed) > 1:
                self.lost["which cashed-out hand would have won"] = None
                unclaimed = 0
            figures = {
                "win_amount": unclaimed,
                "cashout_amount": self.cashed[seat],
                "cashout_fee": self.fees[seat],
            }
        if bonus:
            figures["bonus_amount"] = bonus
        return {"player_id": seat, **self._money(figures)}

    def _money(self, figures: dict[str, Chips]) -> dict[str, Any]:
        return {key: to_decimal(chips, self.header.scale) for key, chips in figures.items()}
