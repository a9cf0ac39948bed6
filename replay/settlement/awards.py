"""Puts figures to payouts that are told without them, as in "wins the pot".

The figures are what those words come to, whoever should have won. The audit then judges them.
"""

from ledger.errors import BadRecord
from ledger.events import HOUSE, Awarded, Event, Raked, Seat, Share, Won
from ledger.hand import Hand
from ledger.money import Chips
from replay.settlement.division import awards, divide, split
from replay.settlement.pots import Pot, build_pots
from replay.settlement.rake import rake_due
from replay.settlement.showdown import Showdown
from replay.table.stakes import in_chips
from replay.table.table import Table


def as_wins(hand: Hand, table: Table, told: list[tuple[int, Awarded]]) -> list[tuple[int, Event]]:
    """The payments, each at the position of its award. `table` is as the hand ended."""
    pots = build_pots(table) or [Pot(0, 0, tuple([p.seat for p in table.order if p.live]))]
    left = {pot.number: pot.amount for pot in pots}
    wins: list[tuple[int, Event]] = []
    rake = sum(each.amount for _, each in table.noted(Raked))
    if not rake and (rake := rake_due(table, sum(left.values())) or 0):
        wins.append((told[0][0], Raked(rake)))
    for number in left:
        taken = min(rake, left[number])
        left[number], rake = left[number] - taken, rake - taken
    stated = [win for _, win in table.noted(Won) if win.amount]
    for win in stated:
        if (paid := _paid_from(win, pots, left, told)) is not None:
            left[paid] = max(0, left[paid] - win.amount)
    claims: dict[int, list[tuple[int, Awarded]]] = {}
    for at, award in told:
        for pot in _pots_meant(hand, table, at, award, pots, left, told):
            claims.setdefault(pot.number, []).append((at, award))
    unawarded = {n: c for n, c in left.items() if c == pots[n].amount and n not in claims}
    for number, claimed in claims.items():
        _refuse_a_doubtful_split(hand, table, pots[number], claimed)
        shares = _shared_out(table, pots[number], left[number], claimed)
        wins += [(at, Won(seat, chips, number if pots[1:] else None)) for at, seat, chips in shares]
        unawarded[number] = left[number] - sum(chips for _, _, chips in shares)
    table.account.unawarded = {number: chips for number, chips in unawarded.items() if chips}
    return wins


def _paid_from(
    win: Won, pots: list[Pot], left: dict[int, Chips], told: list[tuple[int, Awarded]]
) -> int | None:
    if win.pot is not None or len(pots) == 1:
        return (win.pot or 0) if (win.pot or 0) in left else None
    named = {award.pot for _, award in told}
    free = [n for n in left if n not in named and left[n] >= win.amount]
    return next((n for n in free if left[n] == win.amount), free[-1] if free else None)


def _pots_meant(
    hand: Hand,
    table: Table,
    at: int,
    award: Awarded,
    pots: list[Pot],
    left: dict[int, Chips],
    told: list[tuple[int, Awarded]],
) -> list[Pot]:
    if HOUSE in award.seats or award.share in (Share.ANTE, Share.RAISE):
        raise BadRecord(f"{table.game.name} has no bets against the house", hand.line_of(at))
    if strangers := [seat for seat in award.seats if seat not in table.players]:
        raise BadRecord(f"nobody sits in seat {strangers[0]}", hand.line_of(at))
    if award.pot == len(pots) and [table.players[s].uncalled > 0 for s in award.seats] == [True]:
        return []  # The table may call it a side pot, but it is only their own chips going back.
    if award.pot is not None and award.pot >= len(pots):
        there = "only one pot" if len(pots) == 1 else f"only {len(pots)} pots"
        raise BadRecord(f"the wagers make {there}; give the amount that was paid", hand.line_of(at))
    if award.pot is not None:
        return [pots[award.pot]]
    named = {other.pot for _, other in told}
    free = [pot for pot in pots if pot.number not in named and left[pot.number]] or pots[:1]
    if award.share is Share.EVERY_POT or len(free) == 1:
        return free
    short = [seat for seat in award.seats if any(seat not in pot.eligible for pot in free)]
    if short and any(table.players[seat].live for seat in short):
        name = table.name(short[0])
        raise BadRecord(
            f"there is a side pot that {name} was not in, so was {name} paid from the main pot, "
            "or from everything? Write 'wins main pot' or 'wins everything'",
            hand.line_of(at),
        )
    return free


def _refuse_a_doubtful_split(
    hand: Hand, table: Table, pot: Pot, claims: list[tuple[int, Awarded]]
) -> None:
    """A split that names nobody is between all who are left, if that can be all that it means."""
    left = [seat for seat in pot.eligible if not table.players[seat].mucked_at]
    for at, award in claims if len(left) > 2 else []:
        if not award.seats and Showdown(table, left).contest(pot).possible_winners != {*left}:
            raise BadRecord(
                f"did all {len(left)} share the pot, or only some? "
                "Name them, as in 'Ana and Ben split the pot'",
                hand.line_of(at),
            )


def _shared_out(
    table: Table, pot: Pot, chips: Chips, claims: list[tuple[int, Awarded]]
) -> list[tuple[int, Seat, Chips]]:
    header, book = table.header, table.book
    chip = header.chip or (max(1, in_chips(book.chip, header.scale)) if book.chip else 1)
    said_at: dict[Seat, int] = {}
    halves: dict[bool, list[Seat]] = {}  # Whether it is the low half, and who shared it.
    for at, award in claims:
        everyone = [seat for seat in pot.eligible if not table.players[seat].mucked_at]
        for seat in award.seats or everyone:
            said_at.setdefault(seat, at)
            sharing = halves.setdefault(award.share is Share.LOW, [])
            sharing += [seat] if seat not in sharing else []
    contest = Showdown(table, list(said_at)).contest(pot)
    has_low = any(len(races) > 1 for races in contest.boards)
    halved = True in halves or (has_low and all(a.share is Share.HIGH for _, a in claims))
    shares: dict[Seat, Chips] = {}
    for low, seats in halves.items():
        half = split(chips, 2, chip)[low] if halved else chips
        for seat, share in zip(seats, split(half, len(seats), chip), strict=True):
            shares[seat] = shares.get(seat, 0) + share
    # Nobody has said where an odd chip went, so it is taken to have gone where it should.
    due = awards(divide(table, contest, chips, chip))
    odd = chip * len(halves)
    if due.keys() == shares.keys() and all(abs(due[s] - shares[s]) <= odd for s in due):
        shares = due
    return [(said_at[seat], seat, share) for seat, share in shares.items()]
