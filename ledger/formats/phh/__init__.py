"""The Poker Hand History format: TOML, one hand in a `.phh` file and many in a `.phhs`."""

from ledger.formats.phh.reader import FORMAT
from ledger.formats.phh.writer import write_phh

__all__ = ["FORMAT", "write_phh"]
