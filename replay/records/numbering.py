"""What a hand's number and time are worth as evidence."""

import re
from datetime import UTC, datetime, timedelta
from typing import Final, NamedTuple

from ledger.events import HandStarted
from ledger.hand import Hand, Source

DAY: Final = 86_400
_LEAST_SERIAL: Final = 10**6  # Numbers as long as this do not restart with each game.
_QUARTER_HOUR = 900
_FURTHEST_ZONES = 14 * 3600
_EPOCH, _LOCAL_EPOCH = datetime(1970, 1, 1, tzinfo=UTC), datetime(1970, 1, 1)
_SECOND = timedelta(seconds=1)
_DIGITS = re.compile(r"[0-9]{1,18}")
_TABLE_COUNT_CLOCK = re.compile(r"([0-9]{1,20}-)([0-9]{1,7})-[0-9]{10}")


class Stamp(NamedTuple):
    series: str  # The number without its last figures, such as `RC` or `B-`.
    ordinal: int | None
    is_serial: bool
    is_count: bool  # The number counts one table's hands, and not all of a site's.
    seconds: int | None  # On the record's own clock, unless it gives an offset.
    has_clock: bool  # A time of day, and not only a date.


def stamp_of(header: HandStarted) -> Stamp:
    number, time = header.hand or "", header.time or ""
    runs = _DIGITS.findall(number)
    series = "".join(number.rsplit(runs[-1], 1)) if runs else number
    figures = [int(run) for run in runs]
    is_serial = any(figure >= _LEAST_SERIAL for figure in figures)
    try:
        moment = datetime.fromisoformat(time)
        seconds = (moment - (_EPOCH if moment.tzinfo else _LOCAL_EPOCH)) // _SECOND
    except ValueError:
        seconds = None
    ordinal = figures[-1] if runs else None
    is_count = bool(runs) and not is_serial
    if len(runs) > 1 and (parts := _TABLE_COUNT_CLOCK.fullmatch(number)):
        series, ordinal, is_count = parts[1], int(parts[2]), True
    return Stamp(series, ordinal, is_serial, is_count, seconds, seconds is not None and ":" in time)


def is_carried_over(source: Source) -> bool:
    """Whether a sheet's hand begins with `next hand`. Its preamble then gives the table."""
    return source.format == "sheet" and bool(source.preamble)


def must_carry_over(hand: Hand) -> bool:
    """Some records reset the stacks for each hand. `next hand` and a site's tournament do not."""
    return is_carried_over(hand.source) or bool(hand.header.site and hand.header.tournament)


def same_moment(one: HandStarted, other: HandStarted) -> bool | None:
    """Whether two records give one time, whatever their zones. `None` if they leave it open."""
    a, b = stamp_of(one), stamp_of(other)
    if a.seconds is None or b.seconds is None:
        return None
    apart, shifted = abs(a.seconds - b.seconds), one.zone != other.zone
    if not (a.has_clock and b.has_clock):
        days = abs(a.seconds // DAY - b.seconds // DAY)
        return None if days <= shifted else False
    return not apart or (shifted and apart <= _FURTHEST_ZONES and not apart % _QUARTER_HOUR)
