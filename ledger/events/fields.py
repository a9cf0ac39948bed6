"""What the fields of events may hold. `ledger.strict` holds every record to these."""

from typing import Annotated, NamedTuple, TypeAlias

from ledger.cards import EVERY_CARD
from ledger.money import MAX_CHIPS, MAX_SCALE


class Between(NamedTuple):
    least: int
    most: int
    is_money: bool = False  # So it is in the hand's smallest unit, and changes with the scale.


Amount: TypeAlias = Annotated[int, Between(0, MAX_CHIPS, is_money=True)]
SignedAmount: TypeAlias = Annotated[int, Between(-MAX_CHIPS, MAX_CHIPS, is_money=True)]
Count: TypeAlias = Annotated[int, Between(0, MAX_CHIPS)]
Scale: TypeAlias = Annotated[int, Between(0, MAX_SCALE)]
SeatOrHouse: TypeAlias = Annotated[int, Between(-1, 999)]
SeatNumber: TypeAlias = Annotated[int, Between(0, 999)]
PotNumber: TypeAlias = Annotated[int, Between(0, 999)]
BoardNumber: TypeAlias = Annotated[int, Between(1, 99)]
SomeCards: TypeAlias = tuple[Annotated[str, EVERY_CARD], ...]
