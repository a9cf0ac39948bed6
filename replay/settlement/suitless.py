"""Decides a showdown in which some suits are not known, if they make no difference."""

from collections.abc import Iterator
from itertools import islice, product
from typing import Any, Final

from ledger.cards import OFFSUIT, SUITED, SUITLESS, SUITS, UNKNOWN, Card, Cards
from replay.ranking.ranking import NO_HAND, Strength
from replay.settlement.plays import Play
from replay.table.player import Player
from replay.table.table import Table

_MOST_WAYS: Final = 40_000  # Hands to rank. With more suits open than this allows, they may matter.

Runs = list[list[list[Play]]]  # By board, then by half, then by player.


def lacks_suits(table: Table, player: Player) -> bool:
    told = table.deal.suitless.get(player.seat, ()) + table.deal.board_as_told
    return not SUITLESS.isdisjoint(told)


def in_any_suits(table: Table, player: Player, boards: list[Cards]) -> tuple[Cards, list[Cards]]:
    """A player's cards and the boards, with a spade for each missing suit, to count them by."""

    def spades(cards: Cards) -> Cards:
        return tuple([card[0] + "s" if card in SUITLESS else card for card in cards])

    own = player.cards + spades(table.deal.suitless.get(player.seat, ()))
    return own, _with_board(boards, spades(table.deal.board_as_told))


def _with_board(boards: list[Cards], first: Cards) -> list[Cards]:
    """Later runs share the first board's early cards."""
    return [
        tuple([first[n] if c == UNKNOWN and n < len(first) else c for n, c in enumerate(board)])
        for board in boards
    ]


def _ways(told: Cards, taken: set[Card]) -> Iterator[Cards]:
    """Each set of real cards that these could be."""
    for suits in product(*[SUITS if card in SUITLESS else card[1] for card in told]):
        cards = tuple([card[0] + suit for card, suit in zip(told, suits, strict=True)])
        new = [card for card, was in zip(cards, told, strict=True) if was in SUITLESS]
        same = {suit for suit, was in zip(suits, told, strict=True) if was[1] == SUITED}
        apart = [suit for suit, was in zip(suits, told, strict=True) if was[1] == OFFSUIT]
        fits = len(same) < 2 and len(set(apart)) == len(apart)
        if fits and len(set(new)) == len(new) and taken.isdisjoint(new):
            yield cards


class _Search:
    def __init__(self, table: Table, players: list[Player], qualifier: Strength) -> None:
        self.table, self.players, self.qualifier = table, players, qualifier
        self.left = _MOST_WAYS
        self.outcomes: dict[Any, Runs] = {}

    def on(self, boards: list[Cards], stand_ins: Cards) -> None:
        """Ways that rank alike are one choice, which keeps the combinations few."""
        taken = {*self.table.deal.places, *stand_ins}
        choices = [self._by_standing(player, boards, stand_ins, taken) for player in self.players]
        for chosen in product(*choices):
            self.left -= 1
            if self.left < 0 or len(self.outcomes) > 1:
                return
            outcome = self._outcome([ways[0][1] for ways in chosen])
            best = self.outcomes.get(outcome)
            if (best is None or self._is_plainer(chosen, best)) and (hands := _apart(chosen)):
                halves = len(self.table.game.halves)
                by_race = [list(plays) for plays in zip(*hands, strict=True)]
                runs = [by_race[n : n + halves] for n in range(0, len(by_race), halves)]
                self.outcomes[outcome] = runs

    def _by_standing(
        self, player: Player, boards: list[Cards], shared: Cards, taken: set[Card]
    ) -> list[list[tuple[Cards, list[Play]]]]:
        game = self.table.game
        groups: dict[str, list[tuple[Cards, list[Play]]]] = {}
        told = self.table.deal.suitless.get(player.seat, ())
        for cards in islice(_ways(told, taken), max(0, self.left)):
            self.left -= 1
            plays = [
                Play(game, half.ranking, player, board, cards, shared)
                for board in boards
                for half in game.halves
            ]
            groups.setdefault(repr([play.standing() for play in plays]), []).append((cards, plays))
        return list(groups.values())

    def _outcome(self, hands: list[list[Play]]) -> Any:
        races = []
        for plays in zip(*hands, strict=True):
            best = max([play.standing() for play in plays])
            won = [play.strength != NO_HAND and play.standing() == best for play in plays]
            races.append((*won, won[0] and plays[-1].strength < self.qualifier))
        return tuple(races)

    def _is_plainer(self, chosen: Any, best: Runs) -> bool:
        """Each hand is described as the least that it can be, so that no flush is made up."""
        return bool(sum(w[0][1][0].strength for w in chosen) < sum(p.strength for p in best[0][0]))


def _apart(choices: Any, used: frozenset[Card] = frozenset()) -> list[list[Play]] | None:
    """A way for each player, with no card given to two of them."""
    if not choices:
        return []
    for cards, plays in choices[0]:
        if used.isdisjoint(cards) and (rest := _apart(choices[1:], used | {*cards})) is not None:
            return [plays, *rest]
    return None


def plays_whatever_the_suits(
    table: Table, players: list[Player], boards: list[Cards], qualifier: Strength = NO_HAND
) -> Runs | None:
    """The hands, if the same players win in every way that the suits could lie.

    Against the house, the last player's must also fall on the same side of the `qualifier`.
    """
    search, told = _Search(table, players, qualifier), table.deal.board_as_told
    held = [card for player in players for card in table.deal.suitless.get(player.seat, ())]
    ranks = [card[0] for card in (*held, *[c for c in told if c in SUITLESS], *table.deal.places)]
    if any(ranks.count(card[0]) > len(SUITS) for card in (*held, *told) if card in SUITLESS):
        return None
    for first in _ways(told, set(table.deal.places)):
        stand_ins = tuple([card for card, was in zip(first, told, strict=True) if was in SUITLESS])
        search.on(_with_board(boards, first), stand_ins)
        if search.left < 0 or len(search.outcomes) > 1:
            return None
    return next(iter(search.outcomes.values()), None)
