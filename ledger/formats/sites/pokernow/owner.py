"""The cards of whoever saved the log. It does not say whose they are, so no event deals them."""

import re

from ledger.cards import Cards, parse_cards
from ledger.errors import BadRecord
from ledger.formats.sites.pokernow.entries import _with_suits
from ledger.hand import Source, legible

# The words must open a cell and cards must fill the rest of it, so that no name can pass for them.
_CARD = r"(?:10|[2-9TJQKA])[^\s,;\"|]{1,3}+ ?+"
_OWN_CARDS = re.compile(
    rf"(?m)(?:^|[,;\t|]) ?\"?Your hand is ({_CARD}(?:, {_CARD}){{1,6}}+)\"?(?:[,;\t|]|$)"
)


def owners_cards(source: Source) -> Cards:
    """None at all if the owner sat out, or if the rows leave any doubt."""
    found = _OWN_CARDS.findall(legible(source.text))
    try:
        return parse_cards(_with_suits(found[0])) if len(found) == 1 else ()
    except BadRecord:
        return ()
