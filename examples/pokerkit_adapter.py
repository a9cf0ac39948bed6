"""floorcall's adapter for PokerKit's no-limit hold'em: `python examples/pokerkit_adapter.py`."""

from pokerkit import Automation, Mode, NoLimitTexasHoldem

from ledger.events import Bet, Called, Checked, Folded, Raised
from replay.conformance import check_all, suite

BY_HAND = {Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING}


class PokerKitAdapter:
    def start(self, deal):
        header, self.seats, self.board = deal.header, list(deal.stacks), list(deal.board)
        blinds, automations = (header.small_blind, header.big_blind), {*Automation} - BY_HAND
        game = NoLimitTexasHoldem((*automations,), True, 0, blinds, blinds[1], mode=Mode.TOURNAMENT)
        self.state = game(list(deal.stacks.values()), len(self.seats))  # The button comes last.
        for place, seat in enumerate(self.seats):
            self.state.deal_hole("".join(deal.hands[seat]), place)
        self.deal_on()

    def act(self, action):
        state = self.state
        if state.actor_index != self.seats.index(action.seat):
            return False
        match action:
            case Folded() if state.can_fold():
                state.fold()
            case Checked() if state.checking_or_calling_amount == 0:
                state.check_or_call()
            case Called(amount=amount) if state.checking_or_calling_amount == amount:
                state.check_or_call()
            case Bet(amount=to) | Raised(to=to) if state.can_complete_bet_or_raise_to(to):
                state.complete_bet_or_raise_to(to)
            case _:
                return False
        self.deal_on()
        return True

    def deal_on(self):
        state = self.state
        while state.status:
            with_chips = sum(
                bool(state.statuses[i] and state.stacks[i]) for i in state.player_indices
            )
            if state.card_burning_status:
                state.burn_card("??")
            elif count := state.board_dealing_count:
                state.deal_board("".join(self.board.pop(0) for _ in range(count)))
            elif with_chips == 1 and state.checking_or_calling_amount == 0:
                state.check_or_call()  # It gives a turn to a player whom nobody can bet against.
            else:
                return

    def stacks(self):
        return dict(zip(self.seats, self.state.stacks, strict=True))


if __name__ == "__main__":
    print(check_all(PokerKitAdapter(), suite("holdem", betting="no-limit", plain=True)))
