"""Hands played at random, for the faults that no script foresaw."""

from collections.abc import Iterator
from random import Random
from typing import Final, NamedTuple

from ledger.money import Chips
from replay.conformance.places.deals import any_deal
from replay.conformance.plan import DEEP, Plan, Spread
from replay.conformance.play import Play

_HANDS: Final = 60


class Move(NamedTuple):
    """A wish, which comes to something legal at any turn."""

    kind: str  # call, fold, least, more, greatest, or all-in with a stack that is made to fit.
    size: int = 0  # How many chips more than the least or the call; in a draw, cards.

    def make(self, play: Play) -> None:
        totals, offer = play.totals, play.offer
        if offer.cards:
            play.draw(self.size % (len(offer.cards) + 1))
        elif self.kind == "fold":
            play.fold()
        elif self.kind != "call" and play.table.is_banked:
            play.act(offer.moves[-1])
        elif self.kind == "call" or not totals:
            play.call()
        elif self.kind == "all-in":
            play.go_all_in(min(play.table.round.level + max(self.size, 1), totals[-1]))
        elif self.kind == "greatest":
            play.wager(totals[-1])
        else:
            play.wager_near(totals[0] + (self.size if self.kind == "more" else 0))


def any_move(play: Play, rng: Random) -> Move:
    """Short stacks are keen to go all-in, since that is where engines go wrong."""
    is_short = play.player.behind < 6 * play.table.stakes.small_bet
    chances = {"call": 10, "fold": 2, "least": 3, "greatest": 8 if is_short else 0.3, "more": 2}
    [kind] = rng.choices([*chances], [*chances.values()])
    return Move(kind, rng.randint(0, 2 * play.table.stakes.small_bet))


def any_table(spread: Spread, rng: Random) -> tuple[list[Chips], Chips]:
    """Stacks, of which two are deep, and the size of the bet."""
    bet = rng.choice((6, 10, 20) if spread.game.is_stud else (2, 6, 10, 50))
    players = rng.randint(2, min(spread.most_players, rng.choice((4, 6, 9))))
    least = bet if spread.game.is_banked else 1
    stacks = [
        rng.randint(DEEP * bet // 2, DEEP * bet) if place < 2 else rng.randint(least, 7 * bet)
        for place in range(players)
    ]
    return rng.sample(stacks, players), bet


def _at_random(play: Play) -> None:
    while not play.is_over:
        any_move(play, play.rng).make(play)


def random_hands(spread: Spread, rng: Random) -> Iterator[Plan]:
    for number in range(1, _HANDS + 1):
        stacks, bet = any_table(spread, rng)
        hands, board = any_deal(spread.game, rng, len(stacks), twins=rng.choice((0, 2, 3)))
        rng.shuffle(hands)
        rule = "All the rules together"
        yield Plan(f"random/{number}", rule, stacks, _at_random, None, hands, board, bet=bet)
