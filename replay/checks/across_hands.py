"""The findings that take more than one hand to make."""

from ledger.findings import Blame, Severity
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
        """A player had fewer chips than the hand before had left them, and nothing says why.

    Where hands may be missing, it is undecided. In a live cash game, a small loss that could be a
    tip or a time charge is only noted.
    """,
        blame=Blame.RECORD,
        tells_no_cards=True,
    )
)
UNEXPLAINED_CHIPS = declare(
    Code(
        "unexplained-chips",
        """A player's stack rose between hands, where the record would have shown a buy-in.

    That is so at a recorded table, in a log that states its buy-ins, and in a tournament. There,
    a rise that looks like a rebuy is only noted, unless the rule book says that there are none.
    """,
        blame=Blame.RECORD,
        tells_no_cards=True,
    )
)
HANDS_MISSING = declare(
    Code(
        "hands-missing",
        """The record lacks hands that were dealt here, which may explain a change of stack.

    The hands' numbers show it, or where a site numbers all its tables together, the stacks do.
    """,
        severity=Severity.NOTE,
        blame=Blame.RECORD,
        tells_no_cards=True,
    )
)
BUY_INS_DIFFER = declare(
    Code(
        "buy-ins-differ",
        """A site's own sheet of buy-ins, given beside its log, disagrees with the hands.

    It is undecided if the two may have been saved at different times, and only noted if the sheet
    was saved during a hand and lacks no more than the pot.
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
    split game, a scoop of five big bets. A room's book may say otherwise.
    """,
        settings=("kills",),
        tells_no_cards=True,
    )
)
KILL_NOT_POSTED = declare(
    Code(
        "kill-not-posted",
        """A player earned a kill at a table that plays them, and the next hand was not a kill pot.

    A table plays kills if its rule book has a kill game, or once a hand of the session was one.
    """,
        settings=("kills",),
        tells_no_cards=True,
    )
)

# These are about what lies between hands, and say nothing of how any one of them was read.
OF_A_SESSION = frozenset(
    {STACK_NOT_CARRIED, UNEXPLAINED_CHIPS, WRONG_BUTTON, KILL_NOT_EARNED, KILL_NOT_POSTED}
)
# Chips that went astray between hands are no part of any hand's payout.
OF_STACKS = frozenset({STACK_NOT_CARRIED.name, UNEXPLAINED_CHIPS.name})
