"""The time of a hand, from the ways in which people write one to ISO 8601."""

import re
from contextlib import suppress
from datetime import date, datetime
from functools import lru_cache

from ledger.errors import BadRecord

MAX_TIME = 100  # Characters.

_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:T\d\d:\d\d[\d:.+-]*Z?(?: ?[A-Z]{1,4}T| UTC)?)?")
_SPACED = re.compile(r"^(\d{4}-\d\d-\d\d)[ t]+(?=\d\d:)")
_CLOCK = re.compile(r"(?i)\d{1,2}(?:[:.h]\d\d){0,2}\s*(?:[ap]\.?m\.?)?(?: [a-z]+)?|\D*")
_YEAR_FIRST = re.compile(r"\b\d{4}[-/. ]+\d{1,2}[-/. ]+\d|\b\d{8}")
_FIGURES_ONLY = re.compile(r"\b\d\d[-/.]\d{1,2}[-/.]\d{1,2}\b")
# What dateutil does not know, in words that it does.
_RESPELLINGS = (
    (r"(\d+) ?年 ?(\d+) ?月 ?(\d+) ?[日号號]?", r"\1-\2-\3 "),
    (r"\(?(?:星期|[周週])[一二三四五六日天]\)?", " "),
    (r"(\d+)[点點时時](\d\d)分?", r"\1:\2"),
    (r"(\d+)[点點时時]半", r"\1:30"),
    (r"(\d+)[点點时時]", r"\1:00"),
    (r"(?:下午|晚上) ?((?:0?\d|1[01]):[\d:]+)", r" \1 pm"),
    (r"(?:上午|早上|凌晨) ?([\d:]+)", r" \1 am"),
    (r"下午|中午|晚上(?! ?12)", " "),
    (r"(?<=\d[-/.]) (?=\d{1,2}[-/.]|\d{4})", ""),
    (r"(?<= )(\d{1,2})\.(\d\d)(?![\d.])", r"\1:\2"),
    (r" [-@] ", " "),
    (r"(?:UTC|GMT) ?(?=[-+]\d)", ""),  # dateutil would turn the sign round, as POSIX does.
)
# Whatever differs between a reading with each of these defaults was not stated.
_DEFAULTS = (datetime(2000, 1, 1, 1), datetime(2004, 3, 2, 2))
_ADVICE = "write it as in 2026-03-01 21:40"


@lru_cache(maxsize=64)
def read_time(text: str) -> tuple[str, str | None]:
    """The time, and any zone that it names. Text that gives no day at all stays as it is."""
    if _CLOCK.fullmatch(text):
        return text, None
    joined = _SPACED.sub(r"\1T", text)
    is_dated = _begins_with_a_day(joined)
    if is_dated and _ISO.fullmatch(joined):
        return joined, None
    readings = _readings(text) if len(text) <= MAX_TIME else []
    if is_dated and not readings:
        return joined, None  # As in `2026-03-01 evening`, which sorts by its day.
    if not readings:
        raise BadRecord(f"'{text[:40]}' is not a date with a day, a month and a year; {_ADVICE}")
    if len(readings) > 1:
        swap = "day and month" if len({time[:4] for time, _ in readings}) == 1 else "day and year"
        guesses = " or ".join(f"'{time.replace('T', ' ')}'" for time, _ in readings)
        raise BadRecord(f"'{text}' is ambiguous, since {swap} could swap; did you mean {guesses}?")
    return readings[0]


def _begins_with_a_day(text: str) -> bool:
    with suppress(ValueError):
        return date.fromisoformat(text[:10]).isoformat() == text[:10]
    return False


def _readings(text: str) -> list[tuple[str, str | None]]:
    """One for each order of day, month and year that people use, and that makes a date."""
    for pattern, respelt in _RESPELLINGS:
        text = re.sub(pattern, respelt, text)
    orders = [(False, False)]
    if not _YEAR_FIRST.search(text):
        orders += [(True, False), *[(False, True)] * bool(_FIGURES_ONLY.search(text))]
    return sorted({found for order in orders if (found := _parsed(text, *order))}, key=str)


def _parsed(text: str, day_first: bool, year_first: bool) -> tuple[str, str | None] | None:
    from dateutil.parser import parse

    zones: list[str | None] = [None]

    def offset_of(name: str | None, offset: int | None) -> int | None:
        zones.append(name if offset is None else None)  # A name alone tells no offset.
        return offset

    try:
        one, other = (
            parse(text, default=d, dayfirst=day_first, yearfirst=year_first, tzinfos=offset_of)
            for d in _DEFAULTS
        )
        time = one.isoformat(timespec="seconds" if one.second else "minutes")
    except (ValueError, ArithmeticError):
        return None
    if one.date() != other.date():
        return None
    return time if one.hour == other.hour else one.date().isoformat(), zones[-1]
