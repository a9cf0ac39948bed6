"""Other ways of putting things, each beside the plain words that it comes to.

A row is a regular expression and its replacement. `@` is any player, and `<pot>` is one of the
`TERMS`. The rows are applied in turn, so one may lead to another. A row must hold for everything
that it matches: what could mean two things is left for the grammar to ask about.
"""

from typing import Final

from ledger.formats.sheet.phrasings import chinese, english, house

TERMS: Final = english.TERMS | chinese.TERMS | house.TERMS


def rows(banked: bool) -> list[tuple[str, str]]:
    asides, play = english.ASIDES + chinese.ASIDES, english.PLAY + chinese.PLAY
    payouts = english.PAYOUTS + chinese.PAYOUTS
    return [*english.SCENE, *asides, *play, *payouts, *(house.BETS if banked else [])]
