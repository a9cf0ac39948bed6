"""What happens at a table between two hands: chips are bought, players come and go.

These events are kept with a hand, but are no part of its play or of its identity. One that stands
before the hand's first post, card or action came before the deal, and the hand's stacks include
it. Any other came after. They name a player, since whoever they concern may have no seat yet.
"""

from typing import Final

from attrs import frozen

from ledger.events.base import Event
from ledger.events.fields import (
    Amount,
)


@frozen
class BetweenHands(Event):
    """Something that happened at the table, outside the play of any hand."""


@frozen
class OfPlayer(BetweenHands):
    """Something that one player did between hands, or that was done to their chips."""

    name: str


@frozen
class SatDown(OfPlayer):
    """A player took a seat, or came back to it. One who had no chips here brought their `stack`."""

    tag = "sat-down"
    stack: Amount | None = None


@frozen
class ChipsBought(OfPlayer):
    """A player bought in, bought in again, or added on to the chips that they had."""

    tag = "chips-bought"
    amount: Amount
    add_on: bool = False


@frozen
class StoodUp(OfPlayer):
    """A player stopped playing for now, and kept their chips."""

    tag = "stood-up"
    stack: Amount | None = None


@frozen
class LeftTable(OfPlayer):
    """A player left and cashed out: `stack`, or if that is not stated, whatever they had."""

    tag = "left-table"
    stack: Amount | None = None


@frozen
class ChargePaid(OfPlayer):
    """A player paid from their stack, outside any pot: a `tip`, or for `time`."""

    tag = "charge-paid"
    amount: Amount
    kind: str = "tip"


@frozen
class StackChanged(OfPlayer):
    """An administrator set a player's stack, which counts as buying or cashing the difference."""

    tag = "stack-changed"
    stack: Amount
    was: Amount | None = None


@frozen
class Renamed(OfPlayer):
    """A player goes by another name or id from now on."""

    tag = "renamed"
    new_name: str


@frozen
class DealerChanged(BetweenHands):
    """Another dealer took over."""

    tag = "dealer-changed"
    dealer: str


@frozen
class BlindsChanged(BetweenHands):
    """The stakes changed. What is `None` stays as it was."""

    tag = "blinds-changed"
    small_blind: Amount | None = None
    big_blind: Amount | None = None
    ante: Amount | None = None


@frozen
class BreakLogged(BetweenHands):
    """A site's log states every change to a stack from this hand's deal to the next one's.

    Without this, a site's silence about a larger stack proves nothing.
    """

    tag = "break-logged"


BETWEEN_HANDS: Final = frozenset({*OfPlayer.__subclasses__(), *BetweenHands.__subclasses__()})
