"""iPoker's XML: a session's settings, then one `<game>` for each hand."""

from ledger.formats.format import Format
from ledger.formats.sites.ipoker.markup import SIGNATURE, split
from ledger.formats.sites.ipoker.play import read

FORMAT = Format(name="ipoker", title="iPoker", signature=SIGNATURE, split=split, read=read)
