"""How much rake was due, and which pots it may have come from."""

from collections.abc import Mapping
from decimal import ROUND_DOWN, ROUND_HALF_EVEN, ROUND_HALF_UP, ROUND_UP, Decimal
from fractions import Fraction

from ledger.events import CashedOut, PotStated, Raked, Seat, Won
from ledger.money import Chips, to_decimal
from replay.rules.book import RakeSchedule
from replay.settlement.showdown import Contest
from replay.table.stakes import in_chips
from replay.table.table import Table

_ROUNDING = {
    "half-even": ROUND_HALF_EVEN,
    "half-up": ROUND_HALF_UP,
    "down": ROUND_DOWN,
    "up": ROUND_UP,
}


def likely_rake(pot: Chips) -> Chips:
    """The most that a room which states no rake is taken to have kept of a pot.

    A small pot's rake may be rounded up to the smallest unit.
    """
    return max(1, pot // 10)


def rake_due(table: Table, pot: Chips) -> Chips | None:
    """The rake that the book prescribes, or `None` if it leaves that to the house."""
    schedule, scale = table.book.rake, table.header.scale
    if table.is_tournament:
        return 0
    if schedule is None:
        return None
    if schedule.no_flop_no_drop and table.street == 0:
        return 0
    unit = max(1, in_chips(schedule.unit, scale) if schedule.unit else table.header.chip or 1)
    percent, cap = _rate(schedule, table)

    def rounded(chips: Decimal) -> Chips:
        return int((chips / unit).quantize(Decimal(1), _ROUNDING[schedule.rounding])) * unit

    due = min(rounded(percent * pot / 100), pot, pot if cap is None else in_chips(cap, scale))
    if not schedule.surcharge:
        return due
    return _with_surcharge(table, pot, due, rounded(due * (1 + schedule.surcharge / 100)), unit)


def _rate(schedule: RakeSchedule, table: Table) -> tuple[Decimal, Decimal | None]:
    """The percent and the cap, for these stakes and this many players."""
    percent, cap, caps = schedule.percent, schedule.cap, schedule.cap_by_players
    stakes = table.stakes
    blind = to_decimal(stakes.big_blind or stakes.small_bet, table.header.scale)
    if reached := [each for each in schedule.by_big_blind if Decimal(each) <= blind]:
        own = schedule.by_big_blind[max(reached, key=Decimal)]
        percent = percent if own.percent is None else own.percent
        if own.cap is not None or own.cap_by_players:
            cap, caps = cap if own.cap is None else own.cap, own.cap_by_players
    for players in sorted(caps, key=int):
        if int(players) <= len(table.order):
            cap = caps[players]
    return percent, cap


def _with_surcharge(table: Table, pot: Chips, plain: Chips, full: Chips, unit: Chips) -> Chips:
    """No record says who pays the surcharge, so of the rakes allowed, the nearest to that taken."""
    rakes, wins = table.noted(Raked), table.noted(Won)
    taken = sum(event.amount for _, event in rakes if event.kind == "rake")
    if not rakes and wins:
        taken = pot - sum(event.amount for _, event in wins)
    if len({event.seat for _, event in wins}) + len(table.noted(CashedOut)) > 1:
        # Each winner's share is surcharged or not by itself, and rounded by itself.
        return min(max(plain, taken), full + unit, pot)
    return min(full, pot) if 2 * taken > plain + full else plain


def stated_shares(table: Table, contests: list[Contest], rake: Chips) -> list[Chips] | None:
    """Each pot's share of the rake, if the record's own figures give it and add up."""
    if len(contests) == 1 or not rake:
        return [rake, *[0] * (len(contests) - 1)]
    stated = [(e.pot, e.amount) for _, e in table.noted(PotStated) if e.after_rake]
    collected = [(event.pot, event.amount) for _, event in table.noted(Won)]
    for figures in (stated, collected):
        shares = [
            contest.pot.amount - sum(chips for pot, chips in figures if pot == contest.pot.number)
            for contest in contests
        ]
        if sum(shares) == rake and min(shares) >= 0 and any(pot for pot, _ in figures):
            return shares
    return None


def likely_shares(
    contests: list[Contest], rake: Chips, paid: Mapping[Seat, Chips]
) -> list[list[Chips]]:
    """No book says which pot the rake comes from, so any way that adds up must be allowed."""
    amounts = [contest.pot.amount for contest in contests]
    in_proportion = [rake * amount // sum(amounts) for amount in amounts]
    ways = (in_proportion, [0] * len(amounts), _inferred(contests, rake, paid))
    return [_topped_up(shares, amounts, rake) for shares in ways]


def _topped_up(shares: list[Chips], amounts: list[Chips], rake: Chips) -> list[Chips]:
    for place, amount in enumerate(amounts):
        shares[place] += min(rake - sum(shares), amount - shares[place])
    return shares


def _inferred(contests: list[Contest], rake: Chips, paid: Mapping[Seat, Chips]) -> list[Chips]:
    """From each pot, as much as all of its winners were paid short by."""
    parts = [_parts(contest) for contest in contests]
    short: dict[Seat, Fraction] = {}
    for contest, part in zip(contests, parts, strict=True):
        for seat, fraction in part.items():
            short[seat] = short.get(seat, -paid.get(seat, 0)) + fraction * contest.pot.amount
    shares = [0] * len(contests)
    for place in sorted(range(len(contests)), key=lambda place: -len(parts[place])):
        bearable = min((short[seat] / part for seat, part in parts[place].items()), default=0)
        shares[place] = max(0, min(int(bearable), contests[place].pot.amount, rake - sum(shares)))
        for seat, fraction in parts[place].items():
            short[seat] -= fraction * shares[place]
    return shares


def _parts(contest: Contest) -> dict[Seat, Fraction]:
    parts: dict[Seat, Fraction] = {}
    for races in contest.boards:
        for race in races:
            for seat in race.winners:
                ways = len(contest.boards) * len(races) * len(race.winners)
                parts[seat] = parts.get(seat, 0) + Fraction(1, ways)
    return parts
