"""The amounts in a statement."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import Final

from ledger.errors import BadRecord
from ledger.formats.sheet.numerals import begins_numeral, numeral_in
from ledger.formats.sheet.words import Words
from ledger.money import Chips, currency_in, parse_chips

_SIGN: Final = r"[$£¥฿\u20a0-\u20bf]"
AMOUNT: Final = re.compile(rf"(?:[a-z]{{0,2}}{_SIGN})?(?P<figure>\.?[0-9][0-9.,'’]*+){_SIGN}?")
_LONE_SIGN: Final = re.compile(_SIGN)
_FIGURED: Final = re.compile(rf"{_SIGN}$|.*\d")
_THOUSANDS: Final = re.compile(rf"[0-9]{{3}}(?:[.,][0-9]+)?{_SIGN}?")
_DOUBTFUL: Final = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")
_UNITS: Final = "chips|chip|dollars|bucks|euros|quid|pounds|元|块|块钱|筹码|个筹码"
_MULTIPLES: Final = {"k": 1000, "千": 1000, "thousand": 1000, "w": 10_000, "万": 10_000} | {
    "m": 10**6,
    "million": 10**6,
}
_SHORT: Final = re.compile(rf"{_SIGN}?([0-9]{{1,9}}(?:\.[0-9]{{1,6}})?)({'|'.join(_MULTIPLES)})")
_PENCE: Final = re.compile(r"([0-9]{1,2})[p¢]|(25|50|75)c")  # `5c` is a card.
_LOOKALIKES: Final = str.maketrans("oil", "011")


def amount_in(words: Words, scale: int) -> Chips:
    """Take an amount, with any sign before it and any unit after it."""
    if (spelt := _spelt_out(words)) is not None:
        words.skip(_UNITS)
        return parse_chips(spelt, scale, ".")
    figure = _figure(words.peek())
    if figure is None and _LONE_SIGN.fullmatch(words.peek()):
        words.at += 1
        figure = _figure(words.peek())
    if figure is None:
        raise words.mistake("an amount", _advice(words.peek()))
    words.at += 1
    if words.left:
        while _THOUSANDS.fullmatch(words.peek()):
            figure += f" {words.peek()}"
            words.at += 1
        if not words.skip(_UNITS) and _is_currency(words.peek()):
            words.at += 1
    if 0 < scale < 3 and _DOUBTFUL.fullmatch(figure):
        raise BadRecord(
            f"'{figure}' may be thousands or decimals; "
            f"did you mean '{figure.replace('.', '')}'? If not, add 'precision: 3'"
        )
    try:
        return parse_chips(figure, scale, "." if scale else None)
    except BadRecord as error:
        raise BadRecord(f"{error}; write one figure, as in 1500 or 2.50") from None


def amount_if_any(words: Words, scale: int) -> Chips | None:
    return amount_in(words, scale) if begins_amount(words) else None


def begins_amount(words: Words) -> bool:
    return bool(_FIGURED.match(words.peek())) or begins_numeral(words)


def _spelt_out(words: Words) -> str | None:
    """The figure for `2.5k`, `1.5万`, `50p` or a number in words."""
    if begins_numeral(words):
        return str(numeral_in(words))
    key, unit = words.peek(), words.peek(1)
    parted = unit in ("k", "千", "万", "thousand", "million")
    if pence := _PENCE.fullmatch(key):
        words.at += 1
        return f"0.{pence[1] or pence[2]:0>2}"
    short = _SHORT.fullmatch(key + unit if parted else key)
    if short is None:
        return None
    words.at += 1 + parted
    return format((Decimal(short[1]) * _MULTIPLES[short[2]]).normalize(), "f")


@lru_cache(maxsize=1 << 12)
def _figure(key: str) -> str | None:
    amount = AMOUNT.fullmatch(key)
    return amount["figure"] if amount and amount["figure"][-1].isdigit() else None


@lru_cache(maxsize=1 << 6)
def _is_currency(key: str) -> bool:
    return currency_in(key.upper()) == key.upper() or bool(_LONE_SIGN.fullmatch(key))


def _advice(key: str) -> str:
    figure = key.translate(_LOOKALIKES).strip("-+.()")
    if any(map(str.isdigit, key)) and AMOUNT.fullmatch(figure):
        return f"did you mean '{figure[:40]}'?"
    return "write it in digits, as in 20 or 2.50"
