"""The findings that take more than one hand to make."""

from ledger.findings import Blame
from replay.checks.codes import Code, declare

CONFLICTING_RECORDS = declare(
    Code(
        "conflicting-records",
        """Two records of one hand disagree about its stacks, actions, cards or payouts.

    At least one was mistyped or doctored, and the ledger cannot tell which. Void the false one.
    Records that differ only in whose cards they show are views of the hand, and no fault.
    """,
        blame=Blame.RECORD,
        ruled_on_by_name=True,
    )
)
STACK_NOT_CARRIED = declare(
    Code(
        "stack-not-carried",
        """A player began a hand with fewer chips than they had at the end of the hand before.

    A larger stack is taken for a top-up, and in a tournament is noted. In a live cash game, a
    small loss that could be a tip or a time charge is only noted.
    """,
        blame=Blame.RECORD,
        tells_no_cards=True,
    )
)
WRONG_BUTTON = declare(
    Code(
        "wrong-button",
        """The button and blinds did not move on by one player from the hand before.

    With a dead button it is the big blind that must move on, and with a moving button the button.
    """,
        settings=("button",),
        tells_no_cards=True,
    )
)
KILL_NOT_EARNED = declare(
    Code(
        "kill-not-earned",
        """A player posted a kill that the hands before did not call for.

    A kill follows two pots in a row, the second winning a full bet beyond the blinds; or in a
    split game, a scoop of five big bets.
    """,
        settings=("kills",),
        tells_no_cards=True,
    )
)
KILL_NOT_POSTED = declare(
    Code(
        "kill-not-posted",
        """A player earned a kill at a table that plays them, and the next hand was not a kill pot.

    A table is known to play kills once an earlier hand of the same session was a kill pot.
    """,
        settings=("kills",),
        tells_no_cards=True,
    )
)
