"""Is it a fault of its own? One cause gives one finding, and two causes give two."""

from ledger.events import Bet, BetReturned, Called, Post, Posted, Raised, Seat
from ledger.money import Chips
from replay.checks.codes import Found, Upset
from replay.judging.replayer import Replayer


class Cause:
    def __init__(self, found: Found, is_proved: bool) -> None:
        self.found, self.is_proved = found, is_proved
        self.seats: set[Seat] = found.fault.seats  # Grows with each player whom it throws off.


class Causes:
    """The faults of a hand so far. Give it each in turn."""

    def __init__(self, replayer: Replayer) -> None:
        self.replayer = replayer
        self._causes: list[Cause] = []
        self._slips: list[Cause] = []  # That have not yet excused a later sum.

    def explain(self, found: Found, is_proved: bool) -> bool:
        """Whether an earlier fault, at least as sure as this one, accounts for it."""
        new = Cause(found, is_proved)
        causes = [each for each in self._causes if each.is_proved or not is_proved]
        cause = next((each for each in causes if self._echoes(found, each)), None)
        is_echo = cause is not None or self._uses_a_slip(new)
        if cause:
            cause.seats |= new.seats
        if not is_echo:
            self._causes.append(new)
        if found.fault.slip:
            self._slips.append(new)
        return is_echo

    def _echoes(self, found: Found, cause: Cause) -> bool:
        code, fault, first = found.code, found.fault, cause.found
        upset = code.echoes & first.code.upsets
        if found.street != first.street:
            return upset is Upset.DECK
        if code.repeats and code is first.code:
            return True
        if not upset:
            return False
        if upset & (Upset.CARDS | Upset.DECK) or found.at == first.at:
            return True
        if code.upsets & first.code.upsets & Upset.ORDER and _leaves_the_order(first, fault.seat):
            return False
        own_play = fault.seat == first.fault.seat and upset is not Upset.SIZE
        if not own_play and self._raised_rightly_between(first.at, found.at):
            return False  # Everybody now has that wager to answer, and not the wrong one.
        if fault.error and first.fault.mended_by is not None:
            made_again = code is first.code and fault.error == first.fault.error
            return made_again or fault.error in first.fault.mended_by
        return not cause.seats.isdisjoint(fault.seats)

    def _raised_rightly_between(self, start: int, end: int) -> bool:
        faulted = {each.at for each in self.replayer.found}
        return any(
            start < at < end and isinstance(event, Bet | Raised) and at not in faulted
            for at, event in self.replayer.events
        )

    def _uses_a_slip(self, later: Cause) -> bool:
        """A wrong wager excuses one later sum, if it is still wrong by then."""
        found, fault = later.found, later.found.fault
        if not (fault.off_by or (found.code.sums_the_pot and fault.error)):
            return False
        slips = [
            each
            for each in self._slips
            if (each.is_proved or not later.is_proved) and not self._made_good(each.found, found.at)
        ]
        own = [each for each in slips if each.found.fault.seat in later.seats]
        choices = (
            [own] if 0 < fault.off_by <= sum(abs(each.found.fault.slip) for each in own) else []
        )
        if found.code.sums_the_pot:
            groups = [*[[each] for each in slips], slips]
            choices += [group for group in groups if group and _total(group) == -fault.error]
        if choices and not found.code.moves_chips:  # The payout is one sum, however it shows.
            self._slips = [each for each in self._slips if each not in choices[0]]
        return bool(choices)

    def _made_good(self, slip: Found, by: int) -> bool:
        """Whether the player's wager came right in time. Few hands ask, so it is replayed."""
        replayer, wager = self.replayer, dict(self.replayer.events).get(slip.at)
        is_dead = isinstance(wager, Posted) and wager.kind in (Post.ANTE, Post.DEAD)
        if is_dead or slip.fault.seat is None:
            return False
        again = Replayer(replayer.hand, replayer.table.game, replayer.table.book)
        table, player = again.table, again.table.players[slip.fault.seat]
        for at, event in again.steps():
            if at >= by or replayer.table.street_at(at) > slip.street:
                break
            is_wager = isinstance(event, Called | Bet | Raised | BetReturned)
            own = at > slip.at and is_wager and getattr(event, "seat", None) == player.seat
            if (
                own
                and not player.overdrawn
                and (player.put == table.round.level or not player.left)
            ):
                return True
        return False


def _leaves_the_order(post: Found, actor: Seat | None) -> bool:
    """A wrong ante or small blind moves no turn, though one who overpaid may seem to be in."""
    fault = post.fault
    return bool(fault.slip) and not fault.involves and (fault.slip < 0 or actor == fault.seat)


def _total(slips: list[Cause]) -> Chips:
    return sum(each.found.fault.slip for each in slips)
