"""Each player's chips through a session: what they bought, won, paid and cashed out.

Hands may differ in precision, so amounts here count the finest unit that any can have.
"""

from decimal import Decimal
from typing import Final, NamedTuple

from ledger.events import (
    ChargePaid,
    ChipsBought,
    LeftTable,
    OfPlayer,
    Renamed,
    SatDown,
    StackChanged,
    StoodUp,
)
from ledger.money import MAX_SCALE, to_decimal
from replay.records.people import person
from replay.sessions.hand_result import HandResult, Happening, PlayerNet

# How many of those make one of a hand's units, by its scale.
FINE: Final[list[int]] = [10 ** (MAX_SCALE - scale) for scale in range(MAX_SCALE + 1)]


def amount_of(fine: int, scale: int) -> Decimal:
    return to_decimal(fine // FINE[scale], scale)


class Account:
    def __init__(self, name: str) -> None:
        self.name = name
        self.hands = 0
        self.bought_in = 0
        self.cashed_out = 0  # Without the chips that they still have.
        self.won = 0  # In the hands, after rake.
        self.luck = 0  # The part of that which all-ins gave them beyond their equity.
        self.charges = 0
        self.owed = 0  # From wrong payouts.
        self.paid_outside = 0  # By a ruling, and evidently not in chips.
        self.unexplained = 0
        self.was_reduced = False  # An administrator took chips off their stack.

        self.stack = 0  # What they should have now.
        self.is_counted = False  # The record has given their stack since they last came.
        self.is_known = False  # And has shown all that happened to it since.
        self.stood_up = False
        self.left_with: int | None = None  # If they have left, and nobody has counted it yet.
        self.last: PlayerNet | None = None  # Their part in the last hand, until the next count.
        self.last_hand: HandResult | None = None  # The last in which they had a seat.
        self.last_index = -1  # Its place in the session.

    @property
    def net(self) -> int:
        return self.won - self.charges

    @property
    def adjusted_net(self) -> int:
        return self.net - self.luck

    def cash_out(self, chips: int) -> None:
        self.cashed_out += chips
        self.stack -= chips

    def buy(self, chips: int) -> None:
        self.bought_in += chips
        self.stack += chips


class Change(NamedTuple):
    """A count of a player's chips that is not what the record had led us to expect."""

    account: Account
    left: int
    found: int
    began: int | None  # Their last hand, if nothing has happened to the stack since.
    since: HandResult | None
    deed: str  # What they did with the chips that were found.
    at: int | None  # The event that gives the count, if it is in the hand now being dealt.


class Counts:
    """All the counts from the end of one hand to the next deal."""

    def __init__(self) -> None:
        self.changes: list[Change] = []
        self.returns: list[Change] = []  # Of players whom the record had lost sight of.
        self.agreeing = 0
        self.moved = 0  # Of those, the stacks that the last hand had changed. They bear witness.


class Accounts:
    def __init__(self) -> None:
        self.by_person: dict[str, Account] = {}  # A player with two ids is here twice.
        self.all: list[Account] = []
        self.counts = Counts()
        self.previous: HandResult | None = None  # The hand before, at the table now dealing.
        self.unbroken_from = 0  # No hand is missing from this place in the session on.
        self.saw_the_start = False  # So a player whom we have not met has no chips here.

    def of(self, name: str) -> Account:
        account = self.by_person.get(person(name))
        if account is None:
            account = self.by_person[person(name)] = Account(name)
            self.all.append(account)
        return account

    def take_counts(self) -> Counts:
        counts, self.counts = self.counts, Counts()
        return counts

    def deal(self, hand: HandResult) -> None:
        """Count the stacks with which a hand begins."""
        unit = FINE[hand.scale]
        for player in hand.players:
            if player.stack is not None:
                account = self.of(player.name)
                self._count(account, player.stack * unit, "began this one", player.at)

    def settle(self, hand: HandResult, index: int) -> None:
        """Enter a hand's results."""
        unit, is_known = FINE[hand.scale], hand.is_paid and not hand.in_doubt
        for player in hand.players:
            account = self.of(player.name)
            account.name = player.name
            account.hands += player.dealt_in and not hand.is_void
            account.won += player.net * unit
            account.luck += player.luck * unit
            account.stack += player.net * unit
            account.owed += player.owed * unit
            account.is_known = is_known and player.stack is not None
            account.stood_up, account.left_with = False, None
            account.last, account.last_hand, account.last_index = player, hand, index

    def enter(self, happening: Happening, hand: HandResult, is_before: bool) -> None:
        event, unit = happening.event, FINE[hand.scale]
        if not isinstance(event, OfPlayer):
            return
        account, at = self.of(event.name), happening.at if is_before else None
        if isinstance(event, Renamed):
            self._rename(account, event.new_name)
        elif isinstance(event, ChipsBought):
            is_new = not account.is_counted and hand.is_recorded and self.saw_the_start
            account.buy(event.amount * unit)
            if is_new:
                account.is_counted = account.is_known = account.stood_up = True
                account.last_index = self.unbroken_from
            account.left_with = None
        elif isinstance(event, ChargePaid):
            account.charges += event.amount * unit
            account.stack -= event.amount * unit
        elif isinstance(event, StackChanged):
            if event.was is not None:
                self._count(account, event.was * unit, "was then counted", at)
            added = event.stack * unit - account.stack
            account.was_reduced |= added < 0
            (account.buy if added > 0 else account.cash_out)(abs(added))
            account.is_counted = account.is_known = True
        elif isinstance(event, LeftTable):
            self._leave(account, None if event.stack is None else event.stack * unit, at)
        elif isinstance(event, SatDown | StoodUp):
            if event.stack is not None:
                deed = "sat down" if isinstance(event, SatDown) else "stood up"
                self._count(account, event.stack * unit, deed, at)
            account.stood_up = True  # Either way, the record is following their chips.

    def _leave(self, account: Account, stack: int | None, at: int | None) -> None:
        if account.left_with is not None:  # They left, and only now are their chips counted.
            account.cash_out(-account.left_with)
            account.is_counted = True
        if stack is not None:
            self._count(account, stack, "cashed out", at)
        account.left_with = account.stack if stack is None else None
        account.cash_out(account.stack)
        account.is_counted, account.stood_up = False, True

    def _rename(self, account: Account, name: str) -> None:
        other = self.by_person.get(person(name))
        if other is not None and other is not account:  # They have played under that id before.
            other.cash_out(other.stack)
            for total in ("hands", "bought_in", "cashed_out", "won", "luck", "charges", "owed"):
                setattr(account, total, getattr(account, total) + getattr(other, total))
            account.unexplained += other.unexplained
            account.paid_outside += other.paid_outside
            self.all.remove(other)
            self.by_person |= {key: account for key, a in self.by_person.items() if a is other}
        self.by_person[person(name)], account.name = account, name

    def _count(self, account: Account, found: int, deed: str, at: int | None) -> None:
        last, since, left = account.last, account.last_hand, account.stack
        if not account.is_counted:
            account.buy(found - left)
        elif found == left:
            self.counts.agreeing += 1
            self.counts.moved += last is not None and last.net != 0
        elif not self._is_followed(account):  # They may have gone home, and bought in afresh.
            account.cash_out(left)
            account.buy(found)
            if account.is_known:
                self.counts.returns.append(Change(account, left, found, None, since, deed, at))
        elif not (last and since and _is_excused(account, last, found - left, FINE[since.scale])):
            account.unexplained += found - left
            was_missed = since is not self.previous and account.last_index < self.unbroken_from
            if account.is_known and not was_missed:
                began = (last.stack or 0) * FINE[since.scale] if last and since else None
                self.counts.changes.append(Change(account, left, found, began, since, deed, at))
        account.stack, account.last, account.left_with = found, None, None
        account.is_counted = account.is_known = True

    def _is_followed(self, account: Account) -> bool:
        """Whether the record would have told us, had a player cashed out."""
        previous = self.previous
        if previous is None:
            return False
        return account.last_hand is previous or previous.is_logged or account.stood_up


def _is_excused(account: Account, last: PlayerNet, change: int, unit: int) -> bool:
    """A wrong payout may be put right in chips or in cash, with or without a ruling."""
    if last.ruled and change == -last.ruled * unit:
        account.paid_outside -= change
        return True
    return change == last.owed * unit or -last.unstated_rake * unit <= change < 0
