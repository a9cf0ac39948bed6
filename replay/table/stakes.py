"""The sizes that a hand is played for, from its header or else from what was posted."""

from decimal import Decimal

from ledger.events import Betting, HandStarted, Kill, Post, Posted
from ledger.money import Chips
from replay.rules.game import Game
from replay.table.player import Player


class Stakes:
    """A size of 0 is one that the table does not use, or that the record does not give."""

    certain = True  # False if the only sign of the blind's size is an all-in for perhaps less.
    kill: Chips = 0  # The kill blind, in a kill pot.
    is_half_kill = False
    other_big_bet: Chips = 0  # Twice a small bet that a half kill had to round.

    def __init__(
        self, header: HandStarted, game: Game, posts: list[Posted], blind: Player | None
    ) -> None:
        self.betting = header.betting or Betting.NO_LIMIT
        self.small_blind: Chips = header.small_blind or 0
        # In full, whatever a short stack posted. A button blind counts as one.
        self.big_blind: Chips = header.big_blind or header.button_blind or 0
        if not self.big_blind and not game.is_stud:
            self._infer_big_blind(header, posts, blind)
        self.bring_in: Chips = header.bring_in or (game.bring_in_antes or 0) * (header.ante or 0)
        self.small_bet = self._small_bet(header, game)  # In no limit and pot limit, the minimum.
        self.big_bet: Chips = header.big_bet or 2 * self.small_bet
        kills = [post.amount for post in posts if post.kind is Post.KILL]
        if kills or header.kill:
            self._raise_for_kill(header.kill, kills)

    def _infer_big_blind(
        self, header: HandStarted, posts: list[Posted], blind: Player | None
    ) -> None:
        blinds = [post.amount for post in posts if post.kind in (Post.BIG_BLIND, Post.BUTTON_BLIND)]
        if blinds and self.betting is Betting.LIMIT and header.small_bet:
            self.big_blind = header.small_bet
        elif blinds:
            self.big_blind = max(blinds)
            self.certain = len(blinds) > 1 or not (blind and blind.posted_all)

    def _small_bet(self, header: HandStarted, game: Game) -> Chips:
        if self.betting is Betting.LIMIT:
            return header.small_bet or self.big_blind
        if header.betting is None and game.is_stud:
            return header.min_bet or 1  # It may be fixed limit, so the bring-in is no guide.
        return header.min_bet or self.big_blind or self.bring_in or header.ante or 1

    def _raise_for_kill(self, kill: Kill | None, posted: list[Chips]) -> None:
        unit = self.big_blind or self.small_bet
        is_half = kill is Kill.HALF if kill else abs(2 * posted[0] - 3 * unit) <= 1 < unit
        self.is_half_kill = is_half
        halves = 3 if is_half else 4
        # Half as much again of an odd amount is rounded whichever way the killer did.
        up = any(2 * chips == unit * halves + 1 for chips in posted)
        doubles = self.big_bet == 2 * self.small_bet
        self.small_bet = (self.small_bet * halves + up) // 2
        self.big_bet = (self.big_bet * halves + up) // 2
        if doubles and self.big_bet != 2 * self.small_bet:
            self.other_big_bet = 2 * self.small_bet
        self.kill = (unit * halves + up) // 2


def in_chips(amount: Decimal, scale: int) -> Chips:
    """A book's amount in a hand's units, dropping whatever is finer than the record."""
    return int(amount.scaleb(scale))
