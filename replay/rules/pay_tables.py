"""The side bets of 3 Card Hold'em: which lines of a pay table a player's cards make."""

from collections.abc import Callable, Sequence
from itertools import combinations

from ledger.cards import Card
from ledger.events import Spot
from replay.ranking.high import THREE_CARD
from replay.ranking.ranking import Category

Test = Callable[[Sequence[Card]], bool]


def _ranks(cards: Sequence[Card]) -> str:
    return "".join(sorted(card[0] for card in cards))


def _suited(cards: Sequence[Card]) -> bool:
    return len({card[1] for card in cards}) == 1


def _paired(cards: Sequence[Card]) -> bool:
    return len({card[0] for card in cards}) == 1


def _royals(cards: Sequence[Card]) -> list[Sequence[Card]]:
    return [three for three in combinations(cards, 3) if _ranks(three) == "AKQ" and _suited(three)]


def _makes(category: Category) -> Test:
    return lambda cards: THREE_CARD.category(THREE_CARD.strength(cards)) is category


# Best first. Cards that make none of the lines lose.
PAY_LINES: dict[str, dict[str, Test]] = {
    Spot.PAIR_OR_SUITED: {
        "ace-king-suited": lambda hole: _ranks(hole) == "AK" and _suited(hole),
        "aces": lambda hole: _ranks(hole) == "AA",
        "kings": lambda hole: _ranks(hole) == "KK",
        "pair": _paired,
        "suited": _suited,
    },
    Spot.STRAIGHT_OR_UP: {
        "mini-royal-and-pair": lambda cards: any(
            _paired([card for card in cards if card not in royal]) for royal in _royals(cards)
        ),
        "mini-royal": lambda cards: bool(_royals(cards)),
        "straight-flush": _makes(Category.STRAIGHT_FLUSH),
        "three-of-a-kind": _makes(Category.THREE_OF_A_KIND),
        "straight": _makes(Category.STRAIGHT),
    },
}


def lines_made(spot: Spot, cards: Sequence[Card]) -> list[str]:
    return [line for line, test in PAY_LINES[spot].items() if test(cards)]
