"""Exact money. An amount is a whole number of the hand's smallest unit, 10 ** -scale."""

import re
from decimal import Decimal
from typing import Final, TypeAlias

from ledger.errors import BadRecord

Chips: TypeAlias = int

MAX_SCALE: Final = 8
# Units at the finest scale by which sums of rounded floats, such as thirds of a pot, may be out.
ROUNDING: Final = 24
MAX_CHIPS: Final = 10**17  # A full table of these still fits SQLite's 64-bit integers.

SYMBOLS: Final = {"USD": "$", "EUR": "€", "GBP": "£", "CNY": "¥", "INR": "₹", "USDT": "₮"}
CODES: Final = (
    "USDT|USD|EUR|GBP|CAD|AUD|NZD|CHF|CNY|HKD|TWD|JPY|KRW|INR|PHP|RUB|UAH|SEK|NOK|DKK|PLN|CZK|HUF"
    "|RON|BRL|MXN|ZAR"
)

_UNITS: Final[list[int]] = [10**scale for scale in range(MAX_SCALE + 1)]
_RECENT: Final[list[dict[str, Chips]]] = [{} for _ in _UNITS]  # By scale.
_REMEMBERED: Final = 2048
_CODE = re.compile(rf"\b(?:{CODES})\b")
_SIGN = re.compile(r"\b(?:Rs\.|kr\b|zł|Kč)|[$£¥฿\u20a0-\u20bf]")
_CURRENCY_OF = {sign: code for code, sign in SYMBOLS.items()}
_NUMBER = re.compile(
    r"(?P<whole>[0-9]*|[1-9][0-9]{0,2}(?P<group>[,. '’])(?:[0-9]{2,3}(?P=group))*[0-9]{3})"
    r"(?:(?P<point>[.,])(?P<fraction>[0-9]+))?"
)
_THREE_PLACES = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}")
_FIGURE = re.compile(r"(?:(?<![A-Za-z])\.)?[0-9](?:[0-9,. '’]*[0-9])?")


class FinerScale(Exception):
    """An amount has more decimal places than the hand was being read with."""

    def __init__(self, scale: int) -> None:
        self.scale = scale


def parse_chips(text: str, scale: int, point: str | None = None) -> Chips:
    """Read `$1,234.50`, `1.234,50 €` or `1 234,50` as a whole number of units.

    `1,500` and `1.500` are fifteen hundred, unless `point` says that the record uses that
    mark for decimals.
    """
    if point is not None:
        return _parse_any_notation(text, scale, point)
    recent = _RECENT[scale]
    chips = recent.get(text)
    if chips is None:
        if len(recent) >= _REMEMBERED:
            recent.clear()
        chips = recent[text] = _parse_plain(text, scale) or _parse_any_notation(text, scale, None)
    return chips


def _parse_plain(text: str, scale: int) -> Chips | None:
    """`$12.50` or `1500`, which need no pattern."""
    figure = text[1:] if text[:1] in "$€£" else text
    places = 2 if figure[-3:-2] == "." else 0
    digits = figure.replace(".", "", 1) if places else figure
    if places > scale or len(digits) > 9 or not (digits.isascii() and digits.isdigit()):
        return None
    return int(digits) * _UNITS[scale - places]


def _parse_any_notation(text: str, scale: int, point: str | None) -> Chips:
    figures = _FIGURE.findall(text) if len(text) < 64 else []
    number = _NUMBER.fullmatch(figures[0]) if len(figures) == 1 and "-" not in text else None
    if number is None:
        raise BadRecord(f"'{text[:40]}' is not an amount")
    whole, fraction = number["whole"], number["fraction"] or ""
    if doubtful := _THREE_PLACES.fullmatch(figures[0]):
        whole, _, fraction = figures[0].partition(doubtful[1])
        if doubtful[1] != point:
            whole, fraction = whole + fraction, ""
    elif number["group"]:
        whole = whole.replace(number["group"], "")
    if fraction == "0":
        fraction = ""  # `250.0` is how programs print a whole number, and claims no precision.
    if len(fraction) > MAX_SCALE:
        raise BadRecord(f"'{text}' has more than {MAX_SCALE} decimal places")
    if len(fraction) > scale:
        raise FinerScale(len(fraction))
    chips = int(whole + fraction.ljust(scale, "0") or "0")
    if chips > MAX_CHIPS:
        raise BadRecord(f"'{text}' is beyond the largest amount, {MAX_CHIPS:,} units")
    return chips


def decimal_text(chips: Chips, scale: int) -> str:
    """An amount in the source's own unit: `285` at scale 2 is `2.85`."""
    if not scale:
        return str(chips)
    digits = str(abs(chips)).zfill(scale + 1)
    return f"{'-' if chips < 0 else ''}{digits[:-scale]}.{digits[-scale:]}"


def to_decimal(chips: Chips, scale: int) -> Decimal:
    return Decimal(decimal_text(chips, scale))


def money_text(chips: Chips, scale: int, currency: str | None) -> str:
    """An amount for people: `$2.85`, `2.85 SEK` or `300`."""
    figure = decimal_text(abs(chips), scale)
    sign = "-" if chips < 0 else ""
    if currency in SYMBOLS:
        return f"{sign}{SYMBOLS[currency]}{figure}"
    return f"{sign}{figure} {currency}" if currency else sign + figure


def currency_in(text: str) -> str | None:
    """The currency that a piece of text names, by its code or else by its sign."""
    if code := _CODE.search(text):
        return code[0]
    sign = _SIGN.search(text)
    return _CURRENCY_OF.get(sign[0], sign[0]) if sign else None
