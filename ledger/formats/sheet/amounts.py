"""The amounts in a statement."""

import re
from functools import lru_cache
from typing import Final

from ledger.errors import BadRecord
from ledger.formats.sheet.words import Words
from ledger.money import Chips, currency_in, parse_chips

_SIGN: Final = r"[$£¥฿\u20a0-\u20bf]"
AMOUNT: Final = re.compile(rf"(?:[a-z]{{0,2}}{_SIGN})?(?P<figure>\.?[0-9][0-9.,'’]*+){_SIGN}?")
_LONE_SIGN: Final = re.compile(_SIGN)
_FIGURED: Final = re.compile(rf"{_SIGN}$|.*\d")
_THOUSANDS: Final = re.compile(rf"[0-9]{{3}}(?:[.,][0-9]+)?{_SIGN}?")
_DOUBTFUL: Final = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")
_LOOKALIKES: Final = str.maketrans("oil", "011")


def amount_in(words: Words, scale: int) -> Chips:
    """Take an amount, with any sign before it and any unit after it."""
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
        if not words.skip("chips|chip|元|块|块钱") and _is_currency(words.peek()):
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
    return amount_in(words, scale) if _FIGURED.match(words.peek()) else None


@lru_cache(maxsize=1 << 12)
def _figure(key: str) -> str | None:
    amount = AMOUNT.fullmatch(key)
    return amount["figure"] if amount and amount["figure"][-1].isdigit() else None


@lru_cache(maxsize=1 << 6)
def _is_currency(key: str) -> bool:
    return currency_in(key.upper()) == key.upper() or bool(_LONE_SIGN.fullmatch(key))


def _advice(key: str) -> str:
    if re.fullmatch(r"[0-9]{1,9}k", key):
        return f"did you mean '{key[:-1]}000'?"
    figure = key.translate(_LOOKALIKES).strip("-+.()")
    if any(map(str.isdigit, key)) and AMOUNT.fullmatch(figure):
        return f"did you mean '{figure[:40]}'?"
    return "write it in digits, as in 20 or 2.50"
