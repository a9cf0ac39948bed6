"""Faults that upset the rest of a street, so that what follows them is no new fault."""

from typing import Final

DISORDER: Final = ("out-of-turn", "wrong-bring-in", "premature-card", "wrong-forced-bet")
WRONG_SIZE: Final = (
    "raise-too-small",
    "wrong-bet-size",
    "over-pot-limit",
    "over-maximum",
    "over-stack",
)
UPSETS: Final = (*DISORDER, *WRONG_SIZE)
WRONG_WAGER: Final = (
    *UPSETS,
    "raise-past-cap",
    "raise-not-reopened",
    "needless-raise",
    "wrong-call-amount",
    "illegal-straddle",
)
