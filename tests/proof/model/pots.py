"""Who wins what."""

from collections import Counter

from tests.proof.model import hands
from tests.proof.model.state import State, stretches


def settle(hand):
    """Each pot as its amount, its eligible seats and its awards; and every seat's net."""
    state = State(hand)
    for dealing, actions in stretches(hand):
        for event in dealing + actions:
            state.apply(event)
        state.gather()
    pots = [(amount, seats, divide(state, amount, seats)) for amount, seats in layers(state)]
    won = sum((awards for _, _, awards in pots), Counter())
    return pots, {seat: won[seat] - state.stake[seat] - state.dead[seat] for seat in state.seats}


def layers(state):
    tops = sorted({state.stake[seat] for seat in state.live})
    for floor, top in zip([0, *tops], tops, strict=False):
        ceiling = max(state.stake.values()) if top == tops[-1] else top
        amount = sum(max(0, min(stake, ceiling) - floor) for stake in state.stake.values())
        amount += state.dead.total() if top == tops[0] else 0
        if amount:
            yield amount, [seat for seat in state.live if state.stake[seat] >= top]


def deal_out(chips, takers):
    """One chip at a time, round and round."""
    return [len(range(place, chips, takers)) for place in range(takers)]


def divide(state, amount, seats):
    if len(seats) == 1:
        return Counter({seats[0]: amount})
    chip, first, awards = state.header.chip, state.runs[1], Counter()
    boards = [first[: len(first) - len(own)] + own for _, own in sorted(state.runs.items())]
    for board, chips in zip(boards, deal_out(amount // chip, len(boards)), strict=True):
        halves = [
            won for order in state.game.orders if (won := winners(state, order, seats, board))
        ]
        if state.game.odd_half_by_seat:
            halves.sort(key=lambda won: state.seats.index(won[0]))
        if state.book.hi_lo_evenly and set(halves[0]) == set(halves[-1]):
            halves = halves[:1]
        for won, half in zip(halves, deal_out(chips, len(halves)), strict=True):
            for seat, share in zip(won, deal_out(half, len(won)), strict=True):
                awards[seat] += share * chip
    return +awards


def winners(state, order, seats, board):
    """In the order in which they take odd chips."""
    game = state.game
    held = {seat: state.down[seat] + state.up[seat] for seat in seats}
    made = {seat: hands.best(order, held[seat], board, game.two_from_hand) for seat in seats}
    if game.suits_decide:
        return [max(seats, key=lambda seat: max(with_suits(game, order, c) for c in made[seat][1]))]
    top = max((value for value, _ in made.values() if value), default=None)
    tied = [seat for seat in seats if top and made[seat][0] == top]
    if game.family != "stud" or state.book.stud_odd_chip == "seat":
        return tied

    def heights(cards, ace):
        return sorted((hands.height(card, game.suits, ace) for card in cards), reverse=True)

    def highest_played(seat):
        return max(heights(cards, order.ace(cards)) for cards in made[seat][1])

    if state.book.stud_odd_chip == "played":
        return sorted(tied, key=highest_played, reverse=True)
    if order.low:
        return sorted(tied, key=lambda seat: heights(held[seat], 1)[-1])
    return sorted(tied, key=lambda seat: heights(held[seat], 14), reverse=True)


def with_suits(game, order, cards):
    kind, ranks = order.value(cards)
    suits = hands.deciding_suits(cards, game.suits, order.ace(cards))
    made = {"HC": 1, "1P": 1, "2P": 2}.get(order.kind(cards))
    if game.suit_before_kickers and made:
        return kind, ranks[:made], suits[0], ranks, suits
    return kind, ranks, suits
