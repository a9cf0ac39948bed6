"""Chooses among the ways to read a PHH hand in which a stack falls short of its forced bets."""

from ledger.findings import Severity
from ledger.formats.phh.readings import possible_readings
from ledger.hand import Hand
from replay.judging.replayer import Replayer
from replay.rules.book import Book
from replay.rules.game import Game
from replay.settlement.rake import likely_rake
from replay.settlement.settlement import Settlement


def likeliest_reading(hand: Hand, game: Game, book: Book) -> Hand:
    """The one that the payouts bear out. Of several, the one that breaks the fewest rules."""
    readings = possible_readings(hand)
    if len(readings) == 1:
        return readings[0]
    return min(readings, key=lambda reading: _misfit(Replayer(reading, game, book).run()))


def _misfit(replayer: Replayer) -> tuple[int, int, int]:
    settlement, mispaid = replayer.settlement, 0
    if isinstance(settlement, Settlement) and settlement.payments.recorded:
        mispaid = len(settlement.errors(settlement.as_raked)) + len(settlement.payments.misstated)
        mispaid += settlement.shortfall < 0 or settlement.rake > likely_rake(settlement.total)
    faults = [each.code.name for each in replayer.found if each.code.severity is Severity.VIOLATION]
    # Short calls are what a reading may mean. Other faults suggest that it is the wrong one.
    return mispaid, len(faults) - faults.count("wrong-call-amount"), len(faults)
