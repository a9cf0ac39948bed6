"""3 Card Hold'em, with the example pay tables."""

from collections import Counter, defaultdict
from itertools import combinations

from ledger import events as ev
from tests.proof.model import hands

ORDER = hands.High(hands.THREE_CARD, size=3)
PAIR_OF_FOURS = (ORDER.order.index("1P"), (4,))


def pair_or_suited(hole):
    ranks = hands.sets(hole)[1]
    if len(ranks) == 1:
        return {14: 20, 13: 10}.get(ranks[0], 4)
    return -1 if not hands.suited(hole) else 30 if ranks == (14, 13) else 1


def straight_or_up(five):
    for three in combinations(five, 3):
        if hands.suited(three) and hands.sets(three)[1] == (14, 13, 12):
            return 100 if len({card[0] for card in five if card not in three}) == 1 else 40
    return {"SF": 10, "3K": 9, "ST": 1}.get(ORDER.kind(hands.best(ORDER, five)[1][0]), -1)


def nets(hand):
    hole = {event.seat: event.down for event in hand.events if type(event) is ev.Dealt}
    board = sum((event.cards for event in hand.events if type(event) is ev.BoardDealt), ())
    bets = defaultdict(Counter)
    for event in hand.events:
        if type(event) is ev.Wagered:
            bets[event.seat][event.spot] += event.amount
    house, results = hands.best(ORDER, hole[ev.HOUSE], board)[0], {}
    for seat, bet in bets.items():
        own = hands.best(ORDER, hole[seat], board)[0]
        if not bet["raise"] or own < house:
            net = -bet["ante"] - bet["raise"]
        else:
            net = 0 if own == house else bet["raise"] + bet["ante"] * (house >= PAIR_OF_FOURS)
        net += bet["pair-or-suited"] * pair_or_suited(hole[seat])
        results[seat] = net + bet["straight-or-up"] * straight_or_up(hole[seat] + board)
    return results
