"""Did the chips go to the right players?"""

from ledger.events import BetReturned, Raked, Seat
from ledger.money import Chips
from replay.checks.registry import Fault, check
from replay.report import Severity
from replay.settlement.division import Portion, split
from replay.settlement.reasons import why_not, why_odd_chip
from replay.settlement.settlement import Settlement
from replay.table.table import Table


def _paid_at(settlement: Settlement, seat: Seat | None = None) -> int | None:
    at = settlement.payments.at
    return at[seat] if seat in at else max(at.values(), default=None)


def _wrong_returns(settlement: Settlement) -> dict[Seat, Chips]:
    made, due = settlement.payments.returned, settlement.returns
    if made == due:
        return {}
    errors = {seat: made.get(seat, 0) - due.get(seat, 0) for seat in {*made, *due}}
    return {seat: error for seat, error in errors.items() if error}


def _errors(settlement: Settlement) -> dict[Seat, Chips]:
    """Who was overpaid or underpaid, unless a wrong return or a wrong call accounts for it."""
    if settlement.matches or not settlement.payments.recorded:
        return {}
    errors = settlement.errors(settlement.as_raked)
    explained = sum(map(abs, _wrong_returns(settlement).values())) or abs(
        settlement.table.miscalled
    )
    over = sum(error for error in errors.values() if error > 0)
    return {} if max(over, over - sum(errors.values())) <= explained else errors


@check("wrong-uncalled-bet", Settlement)
def wrong_uncalled_bet(table: Table, settlement: Settlement) -> list[Fault]:
    """The part of a wager that nobody called was not returned, or the wrong amount was.

    The highest wager gets back its excess over the second highest, folded players' included.
    """
    errors = _wrong_returns(settlement)
    if not errors or not settlement.finished:
        return []
    faults = []
    # The net is right, if need be by a rake that is no more than likely.
    harmless = settlement.matches and 10 * settlement.shortfall <= settlement.total
    for seat, error in errors.items():
        # Antes that only one player covered may be handed back instead of won.
        own_pots = sum(c.pot.amount for c in settlement.contests[1:] if c.pot.eligible == (seat,))
        only_wording = error == own_pots or not table.wagers or not table.book.exact_returns
        if (harmless and only_wording) or abs(error) == abs(table.miscalled):
            continue
        due = settlement.returns.get(seat, 0)
        at = next((at for at, back in table.noted(BetReturned) if back.seat == seat), None)
        got, uncalled = table.money(due + error), table.money(due)
        message = f"{table.name(seat)} got back {got}, but {uncalled} was uncalled"
        faults.append(Fault(message, seat, at=at or _paid_at(settlement)))
    return faults


@check("chips-not-conserved", Settlement)
def chips_not_conserved(table: Table, settlement: Settlement) -> Fault | None:
    """The payouts and the rake do not add up to the pot."""
    payments, gap = settlement.payments, settlement.shortfall
    if not gap or not payments.recorded or not settlement.finished:
        return None
    if payments.cashed_out:
        gap = -sum(settlement.errors(settlement.as_raked).values())
        if any(seat in payments.won for seat in payments.cashed_out):
            return None  # A cashed-out player was paid twice, which is a wrong payout.
    explained = (0, -sum(_wrong_returns(settlement).values()), table.miscalled, -table.miscalled)
    if gap in explained or (payments.rake is None and gap > 0):
        return None
    if gap > 0 and table.book.unmarked_cash_outs and table.last_card_at > table.last_action_at:
        message = f"{table.money(gap)} of an all-in pot was not paid, which a cash-out may explain"
        return Fault(message, severity=Severity.UNDECIDED, at=_paid_at(settlement))
    out = table.money(settlement.total - gap - (payments.rake or 0))
    rake = f" and {table.money(payments.rake)} raked" if payments.rake else ""
    return Fault(
        f"the pot was {table.money(settlement.total)}, but {out} was paid{rake}: "
        f"{table.money(abs(gap))} {'is missing' if gap > 0 else 'too much'}",
        at=_paid_at(settlement),
    )


def _portions(settlement: Settlement) -> list[Portion]:
    return [portion for portions in settlement.as_raked for portion in portions]


def _undeserving(settlement: Settlement) -> Seat | None:
    """A player who was paid from a pot, a board or a half in which they had no share."""
    errors, portions = _errors(settlement), _portions(settlement)
    for seat in settlement.in_doubt(settlement.as_raked) if settlement.payments.recorded else ():
        within_reach = sum(c.pot.amount for c in settlement.contests if seat in c.possible_winners)
        if settlement.finished and settlement.paid.get(seat, 0) > within_reach < settlement.total:
            return seat
    overpaid = sorted((seat for seat in errors if errors[seat] > 0), key=lambda seat: -errors[seat])
    for seat in overpaid:
        if not any(seat in portion.shares for portion in portions):
            return seat
    if not overpaid or _odd_chip_error(settlement):
        return None
    for seat, error in errors.items():
        if error < 0:  # Somebody is short: was it of a whole share, or in another's favour?
            own = [portion.shares[seat] for portion in portions if seat in portion.shares]
            theirs = sum(portion.amount for portion in portions if overpaid[0] in portion.shares)
            if (
                -error >= min(own, default=0) - settlement.chip
                or settlement.paid[overpaid[0]] > theirs
            ):
                return overpaid[0]
    return None


def _odd_chip_error(settlement: Settlement) -> bool:
    """Whether the payouts would be right if only some odd chips were moved."""
    errors = _errors(settlement)
    if not errors or sum(errors.values()) != 0:
        return False
    if any(
        settlement.paid.get(seat, 0) <= 0 and -error > settlement.chip
        for seat, error in errors.items()
    ):
        return False
    for chip in settlement.chips_possible():
        division = next(settlement.divisions(chip))
        odd = 0
        sharing: set[Seat] = set()
        for portions in division:
            for ways in (
                [p.amount for p in portions],
                *(list(p.shares.values()) for p in portions),
            ):
                if len(set(ways)) > 1:
                    odd += sum(share > min(ways) for share in split(sum(ways), len(ways), chip))
                    sharing.update(seat for portion in portions for seat in portion.shares)
        if all(
            seat in sharing and abs(error) <= odd * chip
            for seat, error in settlement.errors(division).items()
        ):
            return True
    return False


@check("wrong-winner", Settlement)
def wrong_winner(table: Table, settlement: Settlement) -> Fault | None:
    """A player was paid a pot, or a share of one, that they had no right to.

    Cards speak: a tabled hand wins even if the dealer misread or killed it.
    """
    if settlement.matches and settlement.decided:
        return None
    seat = _undeserving(settlement)
    if seat is None:
        return None
    paid = table.money(settlement.paid[seat])
    message = f"{table.name(seat)} was paid {paid}, but {why_not(settlement, seat)}"
    return Fault(message, seat, at=_paid_at(settlement, seat))


def _against_due(table: Table, settlement: Settlement, errors: dict[Seat, Chips]) -> str:
    return "; ".join(
        f"{table.name(seat)} was paid {table.money(settlement.paid.get(seat, 0))} and due "
        f"{table.money(settlement.paid.get(seat, 0) - error)}"
        for seat, error in sorted(errors.items(), key=lambda each: -each[1])
    )


@check("wrong-odd-chip", Settlement)
def wrong_odd_chip(table: Table, settlement: Settlement) -> Fault | None:
    """A pot that would not divide evenly gave its odd chip to the wrong player.

    Each pot is split on its own. In button games the odd chip goes left of the button, in stud
    by suit, and between high and low to the high hand.
    """
    if (
        settlement.matches
        or not _odd_chip_error(settlement)
        or _undeserving(settlement) is not None
    ):
        return None
    errors = _errors(settlement)
    seat = max(errors, key=lambda seat: errors[seat])
    tie = next((p for p in _portions(settlement) if len(set(p.shares.values())) > 1), None)
    why = f": {why_odd_chip(table, tie)}" if tie else ""
    rule = tie.race.odd_chip_rule if tie else "odd_chip"
    return Fault(
        _against_due(table, settlement, errors) + why,
        seat,
        rule=rule,
        at=_paid_at(settlement, seat),
    )


@check("wrong-payout", Settlement)
def wrong_payout(table: Table, settlement: Settlement) -> Fault | None:
    """The right players were paid, but the wrong amounts. This includes bets against the house."""
    errors = _errors(settlement)
    paid_twice = settlement.payments.cashed_out & errors.keys()
    if not errors or (not paid_twice and not min(errors.values()) < 0 < max(errors.values())):
        return None  # If all are short or all are over, the chips were not conserved.
    if _odd_chip_error(settlement) or _undeserving(settlement) is not None:
        return None
    seat = max(errors, key=lambda seat: errors[seat])
    return Fault(_against_due(table, settlement, errors), seat, at=_paid_at(settlement, seat))


@check("wrong-rake", Settlement)
def wrong_rake(table: Table, settlement: Settlement) -> Fault | None:
    """The rake differs from the room's own schedule, or a tournament pot was raked.

    The shipped books have no schedule, since real rates vary by stake and licence.
    """
    if settlement.rake == settlement.right_rake or not settlement.finished:
        return None
    if not settlement.payments.recorded and not table.noted(Raked):
        return None
    taken = table.money(settlement.rake - settlement.right_rake + (settlement.rake_due or 0))
    due = f"{table.money(settlement.rake_due or 0)} was due on {table.money(settlement.total)}"
    why = "a tournament pot has no rake" if table.is_tournament else due
    at = next((at for at, _ in table.noted(Raked)), _paid_at(settlement))
    return Fault(f"the house took {taken}, but {why}", rule="rake", at=at)
