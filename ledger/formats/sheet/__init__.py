"""Hand sheets: a hand in plain words, one statement for each event."""

from ledger.formats.format import Format
from ledger.formats.sheet.carrying import read
from ledger.formats.sheet.live import LiveSheet
from ledger.formats.sheet.splitting import SIGNATURE, split, starts_hand
from ledger.formats.sheet.writer import predicate, statement, write_sheet

FORMAT = Format(name="sheet", title="Hand sheet", signature=SIGNATURE, split=split, read=read)

__all__ = ["FORMAT", "LiveSheet", "predicate", "read", "starts_hand", "statement", "write_sheet"]
