"""Was each bet against the house settled as the cards say?"""

from ledger.events import HOUSE, Outcome, Seat, Spot, StackCounted, Wagered
from ledger.findings import Blame, Severity
from ledger.money import Chips
from replay.checks.codes import Caveat, Fault
from replay.checks.house import miscounted
from replay.checks.registry import against_house, also, check, needs
from replay.settlement.house import (
    MAIN_BETS,
    HouseBet,
    HouseSettlement,
    possible_results,
    showdown_results,
)
from replay.table.table import Table


def _whose(table: Table, bet: HouseBet) -> str:
    return f"{table.name(bet.seat)}'s {bet.spot} bet"


def _result(table: Table, chips: Chips | None) -> str:
    if chips is None:
        return "won"
    return f"{'won' if chips > 0 else 'lost'} {table.money(abs(chips))}" if chips else "pushed"


def _was(table: Table, bet: HouseBet) -> str:
    return f"{_whose(table, bet)} {_result(table, bet.paid)}"


def _paid_as_one_of(results: list[dict[Spot, int]], bets: list[HouseBet]) -> bool:
    return any(all(bet.paid == bet.stake * result[bet.spot] for bet in bets) for result in results)


def _wrong_bet(table: Table, bet: HouseBet) -> Fault | None:
    if bet.paid is None or (not bet.stake and not bet.paid):
        return None
    priced = bet.spot in table.book.pay_tables and bet.paid > 0
    if not bet.stake:
        return Fault(f"{_was(table, bet)}, but was never placed", bet.seat, at=bet.at)
    if bet.outcome is None:
        possible = possible_results(table, bet)
        wrong = bet.paid == 0 if possible is None else bet.paid not in possible
        why = f"no cards could give that on a stake of {table.money(bet.stake)}"
    else:
        wrong = bet.paid <= 0 if bet.due is None else bet.paid != bet.due
        why = f"should have {_result(table, bet.due)}: {bet.why}"
        priced = bet.spot in table.book.pay_tables and bet.outcome is Outcome.WIN
    rule = "pay_tables" if priced else None
    return (
        Fault(f"{_was(table, bet)}, but {why}", bet.seat, rule=rule, at=bet.at) if wrong else None
    )


def _wrong_bets(table: Table, bets: list[HouseBet]) -> list[Fault]:
    return [fault for bet in bets if (fault := _wrong_bet(table, bet))]


def _wrong_main_bets(table: Table, bets: list[HouseBet]) -> list[Fault]:
    """The ante and the raises stand or fall by one showdown, so to misread it is one fault."""
    faults = _wrong_bets(table, bets)
    if len(bets) < 2 or any(bet.paid is None or not bet.stake for bet in bets):
        return faults
    ante, raised = sorted(bets, key=lambda bet: MAIN_BETS.index(bet.spot))
    was = f"{_was(table, ante)} and the raise {_result(table, raised.paid)}"
    places = [bet.at for bet in bets if bet.at is not None]
    if ante.outcome is None and not faults and not _paid_as_one_of(showdown_results(table), bets):
        return [Fault(f"{was}, but no cards could give both", ante.seat, at=max(places))]
    if len(faults) == 2 and _paid_as_one_of(showdown_results(), bets):
        due = f"{_result(table, ante.due)} and {_result(table, raised.due)}"
        return [Fault(f"{was}, but they should have {due}: {ante.why}", ante.seat, at=min(places))]
    return faults


def _lacks_ante(settlement: HouseSettlement, seat: Seat) -> bool:
    staked = [bet.spot for bet in settlement.bets_of(seat) if bet.stake]
    return bool(staked) and Spot.ANTE not in staked


@also("wrong-payout", HouseSettlement, where=against_house)
def wrong_house_payout(table: Table, settlement: HouseSettlement) -> list[Fault]:
    faults = []
    for player in table.seated:
        bets = settlement.bets_of(player.seat)
        if _lacks_ante(settlement, player.seat):  # That is already an illegal wager.
            bets = [bet for bet in bets if bet.spot is not Spot.ANTE]
        faults += _wrong_main_bets(table, [bet for bet in bets if bet.spot in MAIN_BETS])
        faults += _wrong_bets(table, [bet for bet in bets if bet.spot not in MAIN_BETS])
    return faults


@also("wrong-payout", HouseSettlement, where=against_house)
def wrong_lump_sum(table: Table, settlement: HouseSettlement) -> list[Fault]:
    faults = []
    for lump in settlement.lump_sums:
        if lump.possible:
            continue
        if lump.due is None:
            why = "no cards could win that on their bets"
        elif lump.due:
            why = f"should have {_result(table, lump.due)}"
        else:
            why = "was due nothing more"
        paid = f"{table.name(lump.seat)} was paid {table.money(lump.amount)} with no bet named"
        faults.append(Fault(f"{paid}, but {why}", lump.seat, at=lump.at))
    return faults


@also("no-payout", HouseSettlement, where=against_house)
def unsettled_bet(table: Table, settlement: HouseSettlement) -> Fault | None:
    for lump in settlement.lump_sums:
        if lump.possible:
            won = f"{table.name(lump.seat)} won {table.money(lump.amount)}"
            return Fault(f"the record does not say on which bets {won}", lump.seat, at=lump.at)
    paid_in_one = {lump.seat for lump in settlement.lump_sums}
    for bet in settlement.bets:
        if bet.paid is None and bet.seat not in paid_in_one:
            return Fault(f"the record does not settle {_whose(table, bet)}", bet.seat)
    return None if settlement.bets else Fault("the record holds no bets")


@also("pot-misstated", HouseSettlement, where=against_house)
def stack_disagrees(table: Table, settlement: HouseSettlement) -> Fault | None:
    for at, counted in table.noted(StackCounted):
        player = table.players[counted.seat]
        net = settlement.net(player)[0]
        if player.stack is not None and net is not None and counted.stack != player.stack + net:
            message = f"{player.name}'s results do not agree with their final stack"
            return Fault(message, player.seat, Caveat.LEFT_OPEN, at=at)
    return None


@also("unknown-cards", HouseSettlement, where=against_house)
def undecided_bet(table: Table, settlement: HouseSettlement) -> Fault | None:
    # A miscount already says why a bet has no result. That of the board or the house is everyone's.
    spoiled = {fault.seat for fault in miscounted(table, settlement)}
    for bet in settlement.bets:
        if bet.outcome is None and spoiled.isdisjoint((bet.seat, HOUSE, None)):
            return Fault(f"the cards that decide {_whose(table, bet)} are not known", bet.seat)
    return None


@check(
    "no-pay-table", HouseSettlement, where=against_house, severity=Severity.NOTE, blame=Blame.RECORD
)
def no_pay_table(table: Table, settlement: HouseSettlement) -> list[Fault]:
    """A side bet rightly won, but its amount can be checked only against the room's pay table."""
    unchecked = "the amount is not checked, since no pay table was supplied for it"
    return [
        Fault(f"{_whose(table, bet)} wins; {unchecked}", bet.seat, at=bet.at)
        for bet in settlement.bets
        if bet.outcome is Outcome.WIN and bet.due is None
    ]


@needs("wrong-payout")
def pay_tables(table: Table) -> str | None:
    for _, bet in table.noted(Wagered):
        if bet.spot not in MAIN_BETS and bet.spot not in table.book.pay_tables:
            return "The odds of side bets: the rule book has no pay table for them"
    return None
