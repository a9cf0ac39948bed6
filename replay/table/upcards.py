"""What stud upcards decide: who brings in, who opens, and whether a pair is showing.

Where the upcards are not all known, or the book leaves a tie open, several players qualify.
"""

from ledger.cards import JOKER, Card, Cards
from replay.rules.game import Opener
from replay.rules.suits import suits_by_weight
from replay.table.player import Player
from replay.table.state import TableState


def _live_if_all_known(table: TableState) -> tuple[list[Player], bool]:
    live = [player for player in table.order if player.live]
    due = table.game.upcards_by[table.street]
    return live, bool(live) and all(len(p.up) == due and JOKER not in p.up for p in live)


def bring_in_owners(table: TableState) -> list[Player]:
    game = table.game
    live, known = _live_if_all_known(table)
    if not known:
        return live
    if table.book.all_in_bring_in == "next-card":
        live = [player for player in live if not player.all_in] or live

    def height(player: Player) -> tuple[int, int]:
        card: Card = player.up[0]
        return game.ranking.value(card), game.suit_rank(card)

    highest = (game.opener is Opener.BEST_CARD_BRINGS_IN) != game.ranking.low
    return [max(live, key=height) if highest else min(live, key=height)]


def best_showing(table: TableState) -> list[Player]:
    game, rule = table.game, table.book.equal_showing
    live, known = _live_if_all_known(table)
    if not known:
        return live
    # Telesina's vela is part of every hand showing. Stud's emergency card leaves the order alone.
    shared = tuple(card for card in table.deal.board if game.board_size and card in game.cards)

    def showing(player: Player) -> Cards:
        return player.up + shared

    best = max(game.ranking.showing(showing(player)) for player in live)
    tied = [player for player in live if game.ranking.showing(showing(player)) == best]
    if len(tied) == 1:
        return tied
    high_only = len(game.halves) == 1 and not game.ranking.low
    if game.suits_break_ties or table.street == 0:
        return [max(tied, key=lambda player: suits_by_weight(game, showing(player)))]
    if rule == "suit" or (rule == "suit-in-stud-high" and high_only):
        return [
            max(tied, key=lambda p: max((game.ranking.value(c), game.suit_rank(c)) for c in p.up))
        ]
    return tied if rule == "any" else tied[:1]


def pair_showing(table: TableState) -> bool:
    """True too where the upcards are unknown, since a pair cannot then be ruled out."""
    live, known = _live_if_all_known(table)
    return not known or any(len({card[0] for card in p.up}) < len(p.up) for p in live)
