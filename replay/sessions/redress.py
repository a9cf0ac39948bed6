"""What puts a wrong payout right, as the stacks show it.

It may come in chips or in cash, at once or some hands later, whole or in parts, and with or without
a ruling.
"""


class Redress:
    """One party's, over a session. Amounts are above zero where they are received."""

    def __init__(self) -> None:
        self.presumed = 0  # Ruled since the last count, and until the next taken to be in chips.
        self.change = 0  # How far from that the counts since the last deal have found the stack.
        self.outside = 0  # Ruled, and evidently not paid in chips.
        self.unruled = 0  # Handed over in chips, with no ruling.
        self._may_rise = 0
        self._may_fall = 0

    def expect(self, ruled: int, owed: int, forgiven: int) -> None:
        self.presumed += ruled
        for chips in (ruled, owed, forgiven):
            self._may_rise += max(0, chips)
            self._may_fall += max(0, -chips)

    @property
    def chips(self) -> int:
        """What has moved in chips since the last deal."""
        return self.presumed + self.change

    def allows(self, chips: int) -> bool:
        return -self._may_fall <= chips <= self._may_rise

    def confirm(self) -> None:
        """The stack has been counted, so nothing is presumed any more."""
        chips, ruled = self.chips, self.outside + self.presumed
        as_ruled = part_of(chips, ruled)
        self.presumed, self.change, self.outside = 0, 0, ruled - as_ruled
        self.unruled += chips - as_ruled
        self._may_rise = max(0, self._may_rise - max(0, chips))
        self._may_fall = max(0, self._may_fall - max(0, -chips))

    def absorb(self, other: "Redress") -> None:
        self.outside += other.outside
        self.unruled += other.unruled


def part_of(chips: int, whole: int) -> int:
    """As much of a signed amount as lies between nothing and the whole."""
    return max(min(chips, max(whole, 0)), min(whole, 0))
