"""Open Hand History: a JSON object for each hand, wrapped as `{"ohh": {...}}`."""

from ledger.formats.format import Format
from ledger.formats.ohh.reader import SIGNATURE, read, split
from ledger.formats.ohh.writer import write_ohh

__all__ = ["FORMAT", "write_ohh"]

FORMAT = Format(name="ohh", title="Open Hand History", signature=SIGNATURE, split=split, read=read)
