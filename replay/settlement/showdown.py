"""Decides who wins each pot: on every board, in every half."""

from collections.abc import Collection

from ledger.cards import JOKER, Card, Cards
from ledger.events import RunsAgreed, Seat
from replay.ranking.ranking import NO_HAND
from replay.rules.game import Half
from replay.settlement.plays import Play, makes_a_hand
from replay.settlement.pots import Pot
from replay.settlement.suitless import in_any_suits, lacks_suits, plays_whatever_the_suits
from replay.table.player import Player
from replay.table.table import Table


class Race:
    """One way of winning part of a pot."""

    def __init__(
        self, half: str, winners: list[Seat], plays: list[Play], odd_chip_rule: str = "odd_chip"
    ) -> None:
        self.half = half
        self.winners = winners  # In the order in which they take odd chips.
        self.plays = plays  # Every contender's, best first. Empty if nobody had to show.
        self.odd_chip_rule = odd_chip_rule  # The book's setting that gave the winners' order.


class Contest:
    def __init__(self, pot: Pot, boards: list[list[Race]], unknown: tuple[Seat, ...] = ()) -> None:
        self.pot = pot
        self.boards = boards
        self.unknown = unknown  # If any, the races are among the known hands only.

    @property
    def possible_winners(self) -> set[Seat]:
        return {s for races in self.boards for race in races for s in race.winners} | {
            *self.unknown
        }


class Showdown:
    def __init__(self, table: Table, claimants: Collection[Seat] | None) -> None:
        """`claimants` are those whom the record pays; `None` if it pays nobody."""
        self.table = table
        self.claimants = claimants
        self.suits_matter = False  # A pot turns on suits that the record does not give.
        self._plays: dict[tuple[Seat, str, Cards], Play] = {}

    def contest(self, pot: Pot) -> Contest:
        if len(pot.eligible) == 1:
            return Contest(pot, [[Race("pot", [pot.eligible[0]], [])]])
        players = [self.table.players[seat] for seat in pot.eligible]
        players = [player for player in players if not self.is_dead(player)] or players
        contenders = [player for player in players if not self.gave_up(player)]
        if not contenders:
            # The last hand to be mucked had already won.
            silent = [player for player in players if not player.mucked_at]
            contenders = silent or sorted(players, key=lambda player: player.mucked_at)[-1:]
        if len(contenders) == 1:
            return Contest(pot, [[Race("pot", [contenders[0].seat], [])]])
        return self.compare(pot, contenders)

    def compare(self, pot: Pot, players: list[Player]) -> Contest:
        known = [player for player in players if self.is_known(player)]
        boards = self._boards_for(pot) if known else []
        halves = self.table.game.halves
        if known and self.table.deal.suitless:
            if plays := plays_whatever_the_suits(self.table, known, boards):
                races = [
                    [self._ranked(*each) for each in zip(halves, run, strict=True)] for run in plays
                ]
                unseen = tuple(player.seat for player in players if player not in known)
                return Contest(
                    pot, [[race for race in run if race.winners] for run in races], unseen
                )
            self.suits_matter = True
            known = [player for player in known if not lacks_suits(self.table, player)]
            boards = boards if known else []
        unknown = tuple(player.seat for player in players if player not in known)
        races = [[self._race(half, known, board) for half in halves] for board in boards]
        return Contest(pot, [[race for race in run if race.winners] for run in races], unknown)

    def is_dead(self, player: Player) -> bool:
        """A hand with the wrong number of cards cannot win, nor in some books one with a joker."""
        game, first = self.table.game, self.table.game.streets[0].down
        dealt = player.down_dealt + player.up_dealt
        if (
            player.showed_too_many
            or (game.is_draw and player.draw_due < 0)
            or dealt > game.held_by[-1]
        ):
            return True
        # A stud or draw hand that is short of a card may still be ruled live.
        if 0 < player.first_down < first > len(player.down) and not (game.is_stud or game.is_draw):
            return True
        return JOKER in player.down and self.table.book.joker == "dead-hand"

    def gave_up(self, player: Player) -> bool:
        if player.tabled:
            return False  # Cards speak, even if the dealer then kills them.
        another_showed = any(
            other.tabled and other.live and not self.is_dead(other) for other in self.table.order
        )
        if self.claimants is not None and player.seat in self.claimants:
            may_play = self.table.book.mucked_hands_play or not another_showed
            return bool(player.mucked_at) and not (may_play and self.is_known(player))
        if player.mucked_at:
            return True
        if self.claimants is None and self.is_known(player):
            return False
        return another_showed

    def is_known(self, player: Player) -> bool:
        """Whether the record gives exactly the cards that this player's hand is made from."""
        game, deal = self.table.game, self.table.deal
        shared = 0 if game.board_size else len(deal.board)  # Stud's card for a short deck.
        boards, cards = deal.boards(), player.cards
        if deal.suitless:
            cards, boards = in_any_suits(self.table, player, boards)
        agreed = [event.boards for _, event in self.table.noted(RunsAgreed)]
        return (
            len(cards) + shared == game.held_by[-1]
            and len(boards) >= max([game.boards, *agreed])
            and all(len(board) == game.board_size + shared for board in boards)
            and all(makes_a_hand(game, cards, board) for board in boards)
        )

    def _boards_for(self, pot: Pot) -> list[Cards]:
        boards = self.table.deal.boards()
        agreed = [event for _, event in self.table.noted(RunsAgreed)]
        if not agreed or not all(event.pots for event in agreed):
            return boards
        runs = next((event.boards for event in agreed if pot.number in event.pots), 1)
        return boards[: max(runs, self.table.game.boards)]

    def _race(self, half: Half, players: list[Player], board: Cards) -> Race:
        return self._ranked(half, [self._play(player, half, board) for player in players])

    def _ranked(self, half: Half, plays: list[Play]) -> Race:
        plays = sorted(plays, key=Play.standing, reverse=True)
        best = [p for p in plays if p.strength != NO_HAND and p.standing() == plays[0].standing()]
        rule, winners = in_odd_chip_order(self.table, best)
        return Race(half.name, winners, plays, rule)

    def _play(self, player: Player, half: Half, board: Cards) -> Play:
        key = (player.seat, half.name, board)
        if key not in self._plays:
            self._plays[key] = Play(self.table.game, half.ranking, player, board)
        return self._plays[key]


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
    held = [(play.ranking.value(c), play.game.suit_rank(c), c) for c in play.held]
    return sorted(held, reverse=rule != "lowest-held")
