"""Divides a pot in whole chips: between boards, then halves, then equal hands."""

from ledger.events import Seat
from ledger.money import Chips
from replay.settlement.showdown import Contest, Race
from replay.table.table import Table


class Portion:
    """The part of a pot that one race decides."""

    def __init__(self, board: int, race: Race, shares: dict[Seat, Chips]) -> None:
        self.board = board  # From 1.
        self.race = race
        self.shares = shares

    @property
    def amount(self) -> Chips:
        return sum(self.shares.values())


def split(amount: Chips, ways: int, chip: Chips) -> list[Chips]:
    """Equal shares, with the odd chips one each to the first."""
    chips, fraction = divmod(amount, chip)
    each, odd = divmod(chips, ways)
    shares = [(each + (place < odd)) * chip for place in range(ways)]
    shares[odd] += fraction  # What a rake leaves of a chip goes to the next in line.
    return shares


def divide(table: Table, contest: Contest, amount: Chips, chip: Chips) -> list[Portion]:
    if contest.unknown or not contest.boards:
        return []
    first = contest.boards[0]
    if len(contest.boards) == len(first) == 1 and len(first[0].winners) == 1:
        return [Portion(1, first[0], {first[0].winners[0]: amount})]
    portions = []
    for board, on_board in enumerate(split(amount, len(contest.boards), chip), 1):
        races = _in_odd_chip_order(table, contest.boards[board - 1])
        if not races:
            return []
        if len(races) == 2 and _split_evenly(table, *races):
            whole = split(on_board, len(races[0].winners), chip)
            high = _high_parts(whole, split(on_board, 2, chip)[0], chip)
            shares = [high, [share - half for share, half in zip(whole, high, strict=True)]]
            seats = [races[0].winners] * 2
        else:
            halves = zip(races, split(on_board, len(races), chip), strict=True)
            shares = [split(half, len(race.winners), chip) for race, half in halves]
            seats = [race.winners for race in races]
        for race, winners, chips in zip(races, seats, shares, strict=True):
            portions.append(Portion(board, race, dict(zip(winners, chips, strict=True))))
    return portions


def _high_parts(shares: list[Chips], high_half: Chips, chip: Chips) -> list[Chips]:
    """How much of each player's even share of a pot comes from its high half."""
    parts = [share // (2 * chip) * chip for share in shares]
    for place, share in enumerate(shares):
        parts[place] += min(share - 2 * parts[place], high_half - sum(parts))
    return parts


def _in_odd_chip_order(table: Table, races: list[Race]) -> list[Race]:
    if len(races) < 2 or not table.game.odd_half_by_position:
        return races
    return sorted(races, key=lambda race: table.order.index(table.players[race.winners[0]]))


def _split_evenly(table: Table, high: Race, low: Race) -> bool:
    return table.book.identical_hi_lo != "half-by-half" and {*high.winners} == {*low.winners}


def awards(portions: list[Portion]) -> dict[Seat, Chips]:
    total: dict[Seat, Chips] = {}
    for portion in portions:
        for seat, chips in portion.shares.items():
            total[seat] = total.get(seat, 0) + chips
    return total
