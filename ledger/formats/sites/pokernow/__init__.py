"""PokerNow's game log: a CSV file of sentences, with the newest row first."""

from ledger.formats.format import Format
from ledger.formats.sites.pokernow.entries import read
from ledger.formats.sites.pokernow.rows import SIGNATURE, split

FORMAT = Format(name="pokernow", title="PokerNow", signature=SIGNATURE, split=split, read=read)
