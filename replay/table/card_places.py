"""Where the cards are."""

from typing import Final

from ledger.cards import UNKNOWN, Card, Cards, known
from ledger.events import BoardDealt, Burned, Dealt, Discarded, Seat, Shown
from replay.rules.game import Game
from replay.table.player import Player

ON_BOARD: Final[Seat] = -2
BURNED: Final[Seat] = -3


class Deal:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.board: Cards = ()
        self.other_runs: dict[int, Cards] = {}  # Only the cards that the first does not share.
        self.board_counts: dict[int, tuple[int, int]] = {}  # By street: cards, and last position.
        self.places: dict[Card, Seat] = {}  # Where each known card was first seen.
        self.thrown: dict[Card, int] = {}  # Discards, and the street on which they went.
        self.suitless: dict[Seat, Cards] = {}  # Cards of which only the rank is known.
        self.drawn = 0
        self.ran_short = False  # In stud, too few cards were left to give each player their last.

    @property
    def board_as_told(self) -> Cards:
        """The first board, with the rank of each card whose suit is not known."""
        return self.suitless.get(ON_BOARD, self.board)[: len(self.board)]

    def boards(self) -> list[Cards]:
        """Every board whole. A later run begins with the cards that were already out."""
        size = len(self.board)
        runs = (self.other_runs[number] for number in sorted(self.other_runs))
        return [self.board, *(self.board[: max(0, size - len(own))] + own for own in runs)]

    def place(self, cards: Cards, where: Seat) -> None:
        for card in cards:
            if card != UNKNOWN:
                self.places[card] = where
                if self.thrown:
                    self.thrown.pop(card, None)

    def give(self, player: Player, event: Dealt, drawing: bool) -> None:
        down, up = event.down, event.up
        self.place(down + up, player.seat)
        if drawing:
            player.draw_due -= len(down)
        else:
            player.down_dealt += len(down)
            player.up_dealt += len(up)
        player.down += tuple(known(down)) if any(card == UNKNOWN for card in down) else down
        if up:
            player.up += tuple(known(up))

    def new_cards(self, event: BoardDealt) -> Cards:
        """A line may give a board whole, beginning with the flop that is already out."""
        cards, board = event.cards, self.board
        if len(cards) <= 3 or cards[:3] != board[:3] or UNKNOWN in cards[:3]:
            return cards
        return cards[4:] if len(cards) > 4 and cards[3:4] == board[3:4] else cards[3:]

    def turn_board(self, event: BoardDealt) -> None:
        cards = self.new_cards(event)
        self.place(cards, ON_BOARD)
        if event.board == 1:
            self.board += cards
        else:
            self.other_runs[event.board] = self.other_runs.get(event.board, ()) + cards

    def burn(self, event: Burned) -> None:
        self.place(event.cards, BURNED)

    def discard(self, player: Player, event: Discarded, street: int) -> None:
        self.place(event.cards, player.seat)
        self.thrown.update(dict.fromkeys(known(event.cards), street))
        self.drawn += len(event.cards)
        player.drew_on, player.draw_due = street, len(event.cards)
        if UNKNOWN in event.cards:
            # Any of the cards that were known may have gone.
            self.thrown.update(dict.fromkeys(player.down, -1))
            player.down = ()
        else:
            player.down = tuple(card for card in player.down if card not in event.cards)

    def show(self, player: Player, event: Shown, street: int) -> None:
        down_cards = self.game.downcards_by[street]
        down_cards -= 0 if self.game.board_size else len(self.board)
        self.reveal(player, event.cards)
        if len(self.without_shared(event.cards)) > self.game.held_by[-1] and not self.game.is_stud:
            player.showed_too_many = True
        player.shown = tuple(dict.fromkeys((*player.shown, *known(event.cards or player.down))))
        turned = len([card for card in player.shown if card not in player.up])
        player.tabled |= not event.cards or UNKNOWN in event.cards or turned >= down_cards

    def reveal(self, player: Player, cards: Cards) -> None:
        own = self.without_shared(cards)
        self.place(own, player.seat)
        player.learn(own)

    def without_shared(self, cards: Cards) -> Cards:
        """A hand may be shown with the shared cards that complete it."""
        if self.game.is_stud or len(cards) > self.game.held_by[-1]:
            return tuple([card for card in cards if card not in self.board])
        return cards
