"""Cards that come face up whatever their owner wants: stud's upcards, and the house's hand."""

from typing import Final

from ledger.cards import UNKNOWN, Card, Cards
from ledger.events import HOUSE, Seat
from replay.statistics.chance import draws
from replay.statistics.fairness.counts import high_cards
from replay.statistics.fairness.evidence import Part, Sample, Test, counts_of
from replay.statistics.glance import Glance

_AGAINST: Final = "against {expected} expected"

LATER_HIGH: Final = Test(
    Part.UPCARDS, "later upcards", f"{{seen}} of {{count}} later upcards were high, {_AGAINST}", 50
)
PLAYERS_HIGH: Final = Test(
    Part.UPCARDS,
    "a player's later upcards",
    f"{{seen}} of {{who}}'s {{count}} later upcards were high, {_AGAINST}",
    50,
)
PLAYERS_PAIRS: Final = Test(
    Part.UPCARDS,
    "a player's pairing upcards",
    f"{{seen}} of {{who}}'s {{count}} later upcards paired a card of theirs, {_AGAINST}",
    50,
)
HOUSE_HIGH: Final = Test(
    Part.HOUSE, "the house's high cards", f"the house had {{seen}} high cards, {_AGAINST}"
)
HOUSE_PAIRS: Final = Test(
    Part.HOUSE, "the house's pairs", f"the house was dealt {{seen}} pairs, {_AGAINST}"
)
HOUSE_WINS: Final = Test(
    Part.HOUSE,
    "the house's hand",
    f"the house's hand was the better in {{seen}} of {{count}} deals, {_AGAINST}",
)

# More cards are dealt when the unseen ones are good. A chance of a high card may be out by this.
_STAYING: Final = 0.04
_FOLDING: Final = 0.002  # The same for the house, for each card of the players' that is not known.


def doors_of(glance: Glance) -> dict[Seat, Card]:
    """Everybody's first upcard, or none unless the record gives them all."""
    doors: dict[Seat, Card] = {}
    for event in glance.dealt:
        if event.up and event.seat in glance.names:
            doors.setdefault(event.seat, event.up[0])
    is_whole = len(glance.game.cards.intersection(doors.values())) == len(doors) > 1
    return doors if is_whole and doors.keys() >= glance.players else {}


def count_doors(sample: Sample, glance: Glance, doors: dict[Seat, Card]) -> None:
    holdings = [(glance.names[seat], (card,)) for seat, card in doors.items()]
    counts_of(sample.doors, glance.header.dealer, glance.game.deck).add(holdings)
    sample.sizes[glance.header.dealer, Part.UPCARDS] += len(doors)


def count_later_upcards(
    sample: Sample, glance: Glance, doors: dict[Seat, Card], first: dict[Seat, Cards]
) -> None:
    """Each against the cards that were left. `first` has the holdings that are always logged."""
    dealer, game, high = glance.header.dealer, glance.game, high_cards(glance.game.deck)
    held = {seat: {door, *first.get(seat, ())} for seat, door in doors.items()}
    left = set(game.cards).difference(*held.values())
    leeway = 0 if first.keys() >= doors.keys() else _STAYING
    for event in glance.dealt:
        for card in event.up if event.seat in doors else ():
            if card not in left:
                continue
            name, odds = glance.names[event.seat], draws(len(left), len(left & high), 1)
            sample.tallies[dealer, LATER_HIGH, None].add(card in high, odds, leeway)
            sample.tallies[dealer, PLAYERS_HIGH, name].add(card in high, odds, leeway)
            if event.seat in first:  # Players stay in with a hidden pair, so it must be known.
                ranks = {each[0] for each in held[event.seat]}
                odds = draws(len(left), sum(each[0] in ranks for each in left), 1)
                sample.tallies[dealer, PLAYERS_PAIRS, name].add(card[0] in ranks, odds, leeway / 2)
            left.remove(card)
            held[event.seat].add(card)


def house_cards(glance: Glance) -> Cards:
    """The house's whole hand, if the record gives it."""
    dealt = [
        card for event in glance.dealt if event.seat == HOUSE for card in event.down + event.up
    ]
    named = dict.fromkeys((*dealt, *glance.shown.get(HOUSE, ())))
    cards = tuple(card for card in named if card != UNKNOWN and card not in glance.board)
    is_whole = len(_stub(glance).intersection(cards)) == len(cards) == glance.game.held_by[0]
    return cards if is_whole else ()


def _stub(glance: Glance) -> frozenset[Card]:
    return glance.game.cards.difference(glance.board, *glance.first.values())


def count_house(sample: Sample, glance: Glance, house: Cards) -> None:
    """Given the players' cards and the board, any two of the rest are as likely as any others."""
    dealer, stub, high = glance.header.dealer, _stub(glance), high_cards(glance.game.deck)
    leeway = _FOLDING * len(house) * len(glance.players - glance.first.keys())
    odds = draws(len(stub), len(stub & high), len(house))
    sample.tallies[dealer, HOUSE_HIGH, None].add(len(high.intersection(house)), odds, leeway)
    # Given the first card, so that the odds are those of one draw.
    odds = draws(len(stub) - 1, sum(card[0] == house[0][0] for card in stub) - 1, 1)
    sample.tallies[dealer, HOUSE_PAIRS, None].add(house[0][0] == house[1][0], odds, leeway / 10)
    sample.sizes[dealer, Part.HOUSE] += 1


def count_house_wins(sample: Sample, glance: Glance, house: Cards) -> None:
    """The part of the players' hands that the house's beat, folded or not. A tie counts a half."""
    import numpy as np

    from replay.equity.strengths import numbers, strengths, subsets

    ranking, board = glance.game.ranking, glance.board
    theirs = [ranking.strength((*cards, *board)) for cards in glance.first.values()]
    stub = np.array(sorted(numbers(_stub(glance))))
    possible = strengths(
        ranking, list(stub[subsets(len(stub), len(house))].T), numbers(board), None
    )
    hands = np.concatenate((possible, [ranking.strength((*house, *board))]))
    halves = (1 + np.sign(hands[:, None] - theirs)).sum(axis=1)
    counts = enumerate(np.bincount(halves[:-1]).tolist())
    odds = tuple((n / 2 / len(theirs), times / len(possible)) for n, times in counts if times)
    seen = int(halves[-1]) / 2 / len(theirs)
    sample.tallies[glance.header.dealer, HOUSE_WINS, None].add(seen, odds)
