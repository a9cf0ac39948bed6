"""The words in which findings are reported and indexed. Ledgers hold their values."""

from enum import StrEnum


class Severity(StrEnum):
    VIOLATION = "violation"
    UNDECIDED = "undecided"
    NOTE = "note"


class Blame(StrEnum):
    """Whose slip a finding is: the dealer's, a player's, or only a gap in the log."""

    DEALER = "dealer"
    PLAYER = "player"
    RECORD = "record"
