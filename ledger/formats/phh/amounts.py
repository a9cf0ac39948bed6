"""TOML numbers as exact chips."""

from decimal import Decimal

from ledger.errors import BadRecord
from ledger.money import MAX_CHIPS, MAX_SCALE, Chips, parse_chips

_UNKNOWN_STACK = Decimal("inf")
_FLOAT_NOISE = Decimal("1e-10")


def chips_of(number: object, scale: int) -> Chips:
    if isinstance(number, int) and not isinstance(number, bool):
        chips: Chips = number * 10**scale if scale else number
        if 0 <= chips <= MAX_CHIPS:
            return chips
    if type(number) is not int and type(number) is not Decimal:
        raise BadRecord("an amount must be a number, without quotes")
    exact = Decimal(number)
    if not exact.is_finite() or (exact and exact.adjusted() > 18):
        raise BadRecord(f"'{exact:.6g}' is not an amount that a table can hold")
    rounded = round(exact, MAX_SCALE)
    if abs(exact - rounded) >= _FLOAT_NOISE:
        exact = rounded  # A third of a pot. The settlement allows for what is lost.
    elif exact != rounded:
        exact = rounded.normalize()  # Binary floats make 0.30000000000000004 of 0.1 + 0.2.
    return parse_chips(f"{exact if exact else abs(exact):f}", scale, ".")


def stack_of(number: object, scale: int) -> Chips | None:
    """A stack, which PHH gives as `inf` if it is unknown."""
    unknown = type(number) is Decimal and number == _UNKNOWN_STACK
    return None if unknown else chips_of(number, scale)


def is_negative(number: object) -> bool:
    return number.is_signed() if type(number) is Decimal else type(number) is int and number < 0


def is_count(number: object) -> bool:
    return type(number) is int and 0 <= number < 1 << 63
