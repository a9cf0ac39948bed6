"""What can go wrong with a ledger. Each has its own type so that a service can answer in kind."""

from collections.abc import Sequence

from ledger.errors import FloorcallError


class LedgerError(FloorcallError):
    """The ledger's file cannot be used as was asked."""


class NoLedger(LedgerError):
    """Nothing has been stored at this path yet."""


class LedgerLocked(LedgerError):
    """Another program kept the file for longer than we would wait."""


class LedgerDamaged(LedgerError):
    """The file does not hold what was written to it."""


class NoSuchHand(FloorcallError):
    """No stored hand has this key or number."""


class AmbiguousHand(FloorcallError):
    """Several stored hands carry one number."""

    def __init__(self, number: str, keys: Sequence[int]) -> None:
        super().__init__(number, keys)
        self.number, self.keys = number, tuple(keys)

    def __str__(self) -> str:
        listed = ", ".join(f"@{key}" for key in self.keys[:20])
        more = f" and {len(self.keys) - 20:,} more" if len(self.keys) > 20 else ""
        return f"{len(self.keys):,} hands have the number {self.number}; choose from {listed}{more}"


class StalePosition(FloorcallError):
    """The hand does not stand where the writer thought. It holds `position` events."""

    def __init__(self, key: int, expected: int, position: int) -> None:
        super().__init__(key, expected, position)
        self.key, self.expected, self.position = key, expected, position

    def __str__(self) -> str:
        return f"hand @{self.key} is at position {self.position}, not {self.expected}"


class RequestReused(FloorcallError):
    """A request id that is already stored came again with other events."""
