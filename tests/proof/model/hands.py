"""Hand values by brute force. A value is a tuple, and the greater one wins, in low games too."""

from collections import Counter
from itertools import combinations

STANDARD = "HC 1P 2P 3K ST FL FH 4K SF"
FLUSH_OVER_FULL = "HC 1P 2P 3K ST FH FL 4K SF"
TRIPS_OVER_STRAIGHT = "HC 1P 2P ST 3K FH FL 4K SF"
SOKO = "HC 1P 4ST 4FL 2P 3K ST FL FH 4K SF"
THREE_CARD = "HC 1P FL ST 3K SF"

SHAPES = {(4, 1): "4K", (3, 2): "FH", (2, 2, 1): "2P"}


def rank(card, ace=14):
    return ace if card[0] == "A" else "23456789TJQK".index(card[0]) + 2


def sets(cards, ace=14):
    """The sizes of the groups of a rank, and their ranks: larger groups first, then higher."""
    counted = Counter(rank(card, ace) for card in cards)
    ranks = sorted(counted, key=lambda each: (counted[each], each), reverse=True)
    return tuple(counted[each] for each in ranks), tuple(ranks)


def suited(cards):
    return len({card[1] for card in cards}) == 1


def straight_top(cards, low_ace):
    for ace in (14, low_ace or 14):
        ranks = sorted(rank(card, ace) for card in cards)
        if ranks == list(range(ranks[0], ranks[0] + len(cards))):
            return ranks[-1]
    return None


class High:
    low = False

    def __init__(self, order=STANDARD, low_ace=1, size=5):
        self.order, self.low_ace, self.size = order.split(), low_ace, size

    def readings(self, cards):
        shape, ranks = sets(cards)
        yield SHAPES.get(shape) or {1: "HC", 2: "1P", 3: "3K"}[shape[0]], ranks
        if suited(cards):
            yield "FL", ranks
        if top := straight_top(cards, self.low_ace):
            yield "SF" if suited(cards) else "ST", (top,)
        for four in combinations(cards, 4) if "4FL" in self.order else ():
            (fifth,) = (rank(card) for card in cards if card not in four)
            if suited(four):
                yield "4FL", (*sets(four)[1], fifth)
            if top := straight_top(four, self.low_ace):
                yield "4ST", (top, fifth)

    def value(self, cards):
        return max((self.order.index(kind), ranks) for kind, ranks in self.readings(cards))

    def kind(self, cards):
        return self.order[self.value(cards)[0]]

    def ace(self, cards):
        """How an ace ranks in this hand."""
        in_a_straight = self.kind(cards) in ("ST", "SF", "4ST")
        return self.low_ace if in_a_straight and self.value(cards)[1][0] != 14 else 14


class Low:
    low, size = True, 5

    def __init__(self, ace):
        self.ace = lambda cards: ace


class AceToFive(Low):
    def __init__(self, qualifier=None):
        super().__init__(1)
        self.qualifier = qualifier

    def value(self, cards):
        shape, ranks = sets(cards, ace=1)
        if self.qualifier and (len(ranks) < 5 or ranks[0] > self.qualifier):
            return None
        return tuple(-size for size in shape), tuple(-each for each in ranks)


class DeuceToSeven(Low):
    def __init__(self):
        super().__init__(14)

    def value(self, cards):
        kind, ranks = High(low_ace=None).value(cards)
        return -kind, tuple(-each for each in ranks)


class Badugi(Low):
    size = 4

    def value(self, cards):
        return max(
            (size, tuple(-each for each in sets(some, self.ace(cards))[1]))
            for size in (1, 2, 3, 4)
            for some in combinations(cards, size)
            if len({card[0] for card in some}) == len({card[1] for card in some}) == size
        )


def best(order, hole, board=(), two_from_hand=False):
    """A player's best value and every choice of cards that makes it; `None` for no low."""
    if two_from_hand:
        choices = [two + three for two in combinations(hole, 2) for three in combinations(board, 3)]
    else:
        choices = list(combinations((*hole, *board), order.size))
    valued = [(order.value(cards), cards) for cards in choices]
    top = max((value for value, _ in valued if value), default=None)
    return top, [cards for value, cards in valued if value == top]


def height(card, suits, ace=14):
    return rank(card, ace), -suits.index(card[1])


def deciding_suits(cards, suits, ace=14):
    """The suit of the top card, or of the best card in the higher pair, and then of the next."""
    held = Counter(card[0] for card in cards)
    read_out = sorted(cards, key=lambda card: (held[card[0]], height(card, suits, ace)))[::-1]
    return [-suits.index(card[1]) for card in read_out]
