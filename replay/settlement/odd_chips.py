"""Which of several equal hands takes an odd chip first."""

from ledger.cards import Card
from ledger.events import Seat
from replay.settlement.plays import Play
from replay.table.table import Table


def in_odd_chip_order(table: Table, tied: list[Play]) -> tuple[str, list[Seat]]:
    """The book's setting that applies, and the order. Hands come clockwise from the button."""
    setting = "odd_chip"
    if table.is_stud and tied:
        setting = "stud_low_odd_chip" if tied[0].ranking.low else "stud_odd_chip"
    rule = getattr(table.book, setting)
    if len(tied) > 1 and rule.endswith(("played", "held")):
        tied = sorted(
            tied, key=lambda play: ranked_cards(play, rule), reverse=rule != "lowest-held"
        )
    return setting, [play.player.seat for play in tied]


def ranked_cards(play: Play, rule: str) -> list[tuple[int, int, Card]]:
    """The cards that a stud odd-chip rule looks at, the one that counts most first."""
    if rule == "highest-played":
        return play.from_the_top(play.cards)
    held = [(play.ranking.value(c), play.game.suit_rank(c), c) for c in play.player.cards]
    return sorted(held, reverse=rule != "lowest-held")
