"""The Poker Hand History format: TOML, one hand in a `.phh` file and many in a `.phhs`."""

from ledger.formats.phh.reader import FORMAT

__all__ = ["FORMAT"]
