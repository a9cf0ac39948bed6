"""Settles an evening in few transfers."""

from heapq import heapify, heappop, heappush
from typing import TypeVar

Party = TypeVar("Party")


def few_payments(balances: list[tuple[Party, int]]) -> list[tuple[Party, Party, int]]:
    """Payer, payee and amount, for balances that are above zero if they are to be received.

    Two that cancel are paired first. Then the largest loser pays the largest winner, so there is
    always at least one transfer fewer than there are parties.
    """
    transfers: list[tuple[int, int, int]] = []
    unpaired: dict[int, list[int]] = {}
    for place, (_, chips) in enumerate(balances):
        if unpaired.get(-chips):
            other = unpaired[-chips].pop()
            transfers.append((other, place, chips) if chips > 0 else (place, other, -chips))
        elif chips:
            unpaired.setdefault(chips, []).append(place)
    losers = [(chips, place) for chips, each in unpaired.items() for place in each if chips < 0]
    winners = [(-chips, place) for chips, each in unpaired.items() for place in each if chips > 0]
    heapify(losers)
    heapify(winners)
    while losers and winners:
        (lost, payer), (won, payee) = heappop(losers), heappop(winners)
        chips = -max(lost, won)
        transfers.append((payer, payee, chips))
        if lost + chips:
            heappush(losers, (lost + chips, payer))
        if won + chips:
            heappush(winners, (won + chips, payee))
    return [(balances[payer][0], balances[payee][0], chips) for payer, payee, chips in transfers]
