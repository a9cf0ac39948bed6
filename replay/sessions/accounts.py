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
from replay.sessions.hand_result import HandResult, Happening
from replay.sessions.player_net import PlayerNet
from replay.sessions.redress import Redress, part_of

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
        self.redress: Redress | None = None  # Once they are party to one, or to a ruling.
        self.unexplained = 0
        self.was_reduced = False  # An administrator took chips off their stack.

        self.stack = 0  # What they should have now.
        self.is_counted = False  # The record has given their stack since they last came.
        self.is_known = False  # And has shown all that happened to it since.
        self.stood_up = False
        self.left_with: int | None = None  # If they have left, and it may yet be counted.
        self.took_away: int | None = None  # When they last left, counted or not.
        self.last: PlayerNet | None = None  # Their part in the last hand, until the next count.
        self.last_hand: HandResult | None = None  # The last in which they had a seat.
        self.last_index = -1  # The place in the session of that, or of a later hand with a count.

    @property
    def net(self) -> int:
        return self.won - self.charges

    @property
    def adjusted_net(self) -> int:
        return self.net - self.luck

    @property
    def paid_outside(self) -> int:
        """What rulings have given them, or below zero taken, other than in chips."""
        return self.redress.outside if self.redress else 0

    @property
    def due(self) -> int:
        """What squares them. A debt that was forgiven, but handed back in chips, stays paid."""
        unruled = self.redress.unruled if self.redress else 0
        return self.net + self.owed - self.paid_outside + unruled - part_of(unruled, self.owed)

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
        self.redressed: list[Redress] = []  # Of those who were counted.


class Accounts:
    def __init__(self, is_whole: bool) -> None:
        self.is_whole = is_whole  # They begin where the record of the session does.
        self.hands = 0  # That have been settled, void or not.
        self.by_person: dict[str, Account] = {}  # A player with two ids is here twice.
        self.all: list[Account] = []
        self.counts = Counts()
        self.house = Redress()
        self.previous: HandResult | None = None  # The hand before, at the table now dealing.
        self.unbroken_from = 0  # No hand is missing from this place in the session on.

    def of(self, name: str) -> Account:
        account = self.by_person.get(person(name))
        if account is None:
            account = self.by_person[person(name)] = Account(name)
            self.all.append(account)
        return account

    def take_counts(self) -> Counts:
        counts, self.counts = self.counts, Counts()
        if counts.redressed:
            self._allow_redress(counts)
        return counts

    def _allow_redress(self, counts: Counts) -> None:
        """Late or in part, chips put a payout right only if whoever owed them gave them up."""
        fitting = [change for change in counts.changes if _may_be_redress(change)]
        moved = sum([each.chips for each in counts.redressed])
        moved += sum([change.found - change.left for change in fitting])
        for change in fitting if self.house.allows(-moved) else []:
            counts.changes.remove(change)
            change.account.unexplained -= change.found - change.left
            if change.account.redress:
                change.account.redress.change += change.found - change.left
        for each in counts.redressed:
            each.confirm()

    def deal(self, hand: HandResult) -> None:
        """Count the stacks with which a hand begins."""
        unit = FINE[hand.scale]
        for player in hand.players:
            if player.stack is not None:
                account = self.of(player.name)
                self._count(account, player.stack * unit, "began this one", player.at)

    def lose_track_of_uncounted(self, hand: HandResult) -> None:
        """Hands may be missing before this one, which does not say what these players have."""
        for player in hand.players:
            if player.stack is None:
                self.of(player.name).is_known = False

    def settle(self, hand: HandResult) -> None:
        """Enter a hand's results."""
        unit, is_known = FINE[hand.scale], hand.is_paid and not hand.in_doubt
        ruled = owed = forgiven = 0
        for player in hand.players:
            account = self.of(player.name)
            account.name = player.name
            account.hands += player.dealt_in and not hand.is_void
            net = player.net * unit
            account.won += net
            account.stack += net
            account.luck += player.luck * unit
            if amends := player.amends:
                moved = amends.ruled + amends.restored
                account.stack += amends.restored * unit
                account.unexplained += amends.restored * unit
                account.owed += amends.owed * unit
                account.redress = account.redress or Redress()
                own = moved * unit, amends.owed * unit, amends.forgiven * unit
                account.redress.expect(*own)
                ruled, owed, forgiven = ruled + own[0], owed + own[1], forgiven + own[2]
            is_carried = account.is_known and not hand.is_presumed
            account.is_known = is_known and (player.stack is not None or is_carried)
            account.stood_up, account.left_with, account.took_away = False, None, None
            account.last, account.last_hand, account.last_index = player, hand, self.hands
        if ruled or owed or forgiven:
            self.house.expect(-ruled, -owed, -forgiven)
        self.hands += 1

    def enter(self, happening: Happening, hand: HandResult, is_before: bool) -> None:
        event, unit = happening.event, FINE[hand.scale]
        if not isinstance(event, OfPlayer):
            return
        account, at = self.of(event.name), happening.at if is_before else None
        if isinstance(event, Renamed):
            self._rename(account, event.new_name)
        elif isinstance(event, ChipsBought):
            may_be_first = not (account.is_counted or event.add_on)
            is_new = may_be_first and self._has_no_chips(account, hand, is_before)
            account.buy(event.amount * unit)
            if is_new:
                account.is_counted = account.is_known = account.stood_up = True
                account.last_index = self.unbroken_from
            account.left_with = None
        elif isinstance(event, ChargePaid):
            account.charges += event.amount * unit
            account.stack -= event.amount * unit
            if account.is_known and account.stack < 0:
                account.buy(-account.stack)  # What they lacked came from their pocket.
        elif isinstance(event, StackChanged):
            if event.was is not None:
                self._count(account, event.was * unit, "was then counted", at)
            added = event.stack * unit - account.stack
            account.was_reduced |= added < 0
            (account.buy if added > 0 else account.cash_out)(abs(added))
            account.is_counted = account.is_known = True
        elif isinstance(event, LeftTable):
            self._leave(account, None if event.stack is None else event.stack * unit, at)
            if hand.is_recorded and account.left_with is None and event.stack is not None:
                account.left_with = event.stack * unit  # A host may write one cash-out twice.
        elif isinstance(event, SatDown | StoodUp):
            if event.stack is not None:
                deed = "sat down" if isinstance(event, SatDown) else "stood up"
                self._count(account, event.stack * unit, deed, at)
            account.stood_up = True  # Either way, the record is following their chips.

    def _has_no_chips(self, account: Account, hand: HandResult, is_before: bool) -> bool:
        """Of a player whose chips have not been counted."""
        if not (hand.is_recorded and self.is_whole):
            return False
        if is_before and not self.hands:  # A stack in the first hand may hold older chips too.
            return any(p.name == account.name and p.stack is None for p in hand.players)
        return account.last_hand is None or account.took_away is not None

    def _leave(self, account: Account, stack: int | None, at: int | None) -> None:
        if account.left_with is not None:  # They left, and only now are their chips counted.
            account.cash_out(-account.left_with)
            account.is_counted = True
        if stack is not None:
            self._count(account, stack, "cashed out", at)
        account.left_with = account.stack if stack is None else None
        account.took_away = account.stack
        account.cash_out(account.stack)
        account.is_counted, account.stood_up = False, True

    def _rename(self, account: Account, name: str) -> None:
        other = self.by_person.get(person(name))
        if other is not None and other is not account:  # They have played under that id before.
            other.cash_out(other.stack)
            for total in ("hands", "bought_in", "cashed_out", "won", "luck", "charges", "owed"):
                setattr(account, total, getattr(account, total) + getattr(other, total))
            account.unexplained += other.unexplained
            if other.redress:
                account.redress = account.redress or Redress()
                account.redress.absorb(other.redress)
            self.all.remove(other)
            self.by_person |= {key: account for key, a in self.by_person.items() if a is other}
        self.by_person[person(name)], account.name = account, name

    def _count(self, account: Account, found: int, deed: str, at: int | None) -> None:
        last, since, left = account.last, account.last_hand, account.stack
        redress, unit = account.redress, FINE[since.scale] if since else 0
        if redress and redress not in self.counts.redressed:
            self.counts.redressed.append(redress)
        if not account.is_counted:
            if not self._took_some_off(account, found):
                account.buy(found - left)
                if account.took_away not in (None, found) and account.is_known:
                    took = account.took_away or 0
                    self.counts.returns.append(Change(account, took, found, None, since, deed, at))
        elif found == left:
            self.counts.agreeing += 1
            self.counts.moved += last is not None and last.net != 0
        elif not self._is_followed(account):  # They may have gone home, and bought in afresh.
            account.cash_out(left)
            account.buy(found)
            if account.is_known:
                self.counts.returns.append(Change(account, left, found, None, since, deed, at))
        elif (
            redress
            and (amends := last.amends if last else None)
            and found - left in (-(amends.ruled + amends.restored) * unit, amends.owed * unit)
        ):
            redress.change += found - left
        elif not (last and -last.unstated_rake * unit <= found - left < 0):
            account.unexplained += found - left
            was_missed = since is not self.previous and account.last_index < self.unbroken_from
            if account.is_known and not was_missed:
                began = (last.stack or 0) * unit if last else None
                self.counts.changes.append(Change(account, left, found, began, since, deed, at))
        account.stack, account.last, account.left_with = found, None, None
        account.is_counted = account.is_known = True
        account.last_index = self.hands - (at is None)

    def _took_some_off(self, account: Account, found: int) -> bool:
        """Whether a cash-out that seemed short was of a part, as they play on with the rest."""
        for change in self.counts.changes if account.left_with is not None else []:
            if change.account is account and change.left - change.found == found > 0:
                self.counts.changes.remove(change)
                account.unexplained += found
                return True
        return False

    def _is_followed(self, account: Account) -> bool:
        """Whether the record would have told us, had a player cashed out."""
        previous = self.previous
        if previous is None:
            return account.stood_up
        return account.last_hand is previous or previous.is_logged or account.stood_up


def _may_be_redress(change: Change) -> bool:
    redress, since = change.account.redress, change.since
    if redress is None or since is None or change.found == change.began:  # Or it was reset.
        return False
    # Where buy-ins go unrecorded, it is more likely to be one of those.
    is_watched = since.is_recorded or since.is_logged
    return is_watched and redress.allows(redress.chips + change.found - change.left)
