"""floorcall's adapter for texasholdem 0.11.0: `python examples/texasholdem_adapter.py`."""

from unittest.mock import patch

from texasholdem import ActionType, Card, Deck, TexasHoldEm

from ledger.events import Bet, Called, Checked, Folded, Raised
from replay.conformance import check_all, suite


class TexasHoldemAdapter:
    def start(self, deal):
        header, self.seats = deal.header, list(deal.stacks)  # The button comes last.
        self.game = TexasHoldEm(0, header.big_blind, header.small_blind, len(self.seats))
        for player, stack in zip(self.game.players, deal.stacks.values(), strict=True):
            player.chips = stack
        self.game.btn_loc = len(self.seats) - 2  # Starting a hand moves it on.
        deck = Deck()
        if deal.deck:  # It deals two cards at a time from the button's left, and burns none.
            cards = [card for seat in self.seats for card in deal.hands[seat]] + [*deal.board]
            deck.cards = [Card(card) for card in dict.fromkeys([*cards, *deal.deck])]
        with patch("texasholdem.game.game.Deck", lambda: deck):
            self.game.start_hand()

    def act(self, action):
        game, player = self.game, self.seats.index(action.seat)
        match action:
            case Folded():
                move, total = ActionType.FOLD, None
            case Checked():
                move, total = ActionType.CHECK, None
            case Called(amount=amount):
                if amount != min(game.chips_to_call(player), game.players[player].chips):
                    return False
                move, total = ActionType.CALL, None
            case Bet(amount=total) | Raised(to=total):
                move = ActionType.RAISE
        if not (game.is_hand_running() and game.validate_move(player, move, total=total)):
            return False
        game.take_action(move, total=total)
        return True

    def stacks(self):
        return {seat: self.game.players[place].chips for place, seat in enumerate(self.seats)}

    def cards(self):
        hands = {self.seats[place]: cards for place, cards in self.game.hands.items()}
        return hands, self.game.board


if __name__ == "__main__":
    print(check_all(TexasHoldemAdapter(), suite("holdem", betting="no-limit", plain=True)))
