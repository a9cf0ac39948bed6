"""Did the chips go to the right players?"""

from ledger.events import BetReturned, PaidAside, Raked, Seat, StackCounted, WagerSettled, Won
from replay.checks.codes import UNCITED, Caveat, Fault, Proved, Upset
from replay.checks.registry import also, check, needs
from replay.settlement.mispayment import Mispayment, Mistake, mispayment, wrong_returns
from replay.settlement.rake import likely_rake
from replay.settlement.reasons import part_name, why_not, why_odd_chip, why_won
from replay.settlement.settlement import Settlement, VoidHand
from replay.table.streets import has_final_stacks
from replay.table.table import Table


def _paid_at(settlement: Settlement, seat: Seat | None = None) -> int | None:
    """Where a player was paid from a pot that was not theirs, or else paid at all."""
    for position, win in settlement.table.noted(Won):
        named = [contest for contest in settlement.contests if contest.pot.number == win.pot]
        if win.seat == seat and named and seat not in named[0].possible_winners:
            return position
    at = settlement.payments.at
    return at[seat] if seat is not None and seat in at else max(at.values(), default=None)


def _contenders(settlement: Settlement) -> tuple[Seat, ...]:
    """Those whose wagers decide how the pots are cut, so that a slip of theirs moves the shares."""
    return settlement.contests[0].pot.eligible if settlement.contests else ()


def _if_all_told(table: Table) -> Caveat | None:
    """Betting that was left out may be what makes an amount look wrong."""
    return Caveat.LEFT_OPEN if table.account.has_gaps else None


@check("premature-payout", Settlement, echoes=Upset.BETTING, final=Proved.ONCE_OVER)
def premature_payout(table: Table, settlement: Settlement) -> Fault | None:
    """The pot was paid while a player still had to act, or before the last cards were dealt.

    Who should have won cannot then be known, but the chips are still counted.
    """
    if table.chopped and table.is_tournament:
        message = "the blinds were chopped, which is not how a tournament hand is played out"
        return Fault(message, caveat=Caveat.LEFT_OPEN)
    if settlement.finished or not settlement.over:
        return None
    at = min(settlement.payments.at.values(), default=None)
    waiting = table.left_to_act
    if waiting is None:
        street = table.game.streets[table.street + 1].phrase
        caveat = Caveat.LEFT_OPEN if table.account.in_part else None
        return Fault(f"the pot was paid before {street} was dealt", caveat=caveat, at=at)
    message = f"the pot was paid while {waiting.name} still had to act"
    if table.on_last_street and table.street_at(table.last_action_at) < table.street:
        return Fault(f"{message}, unless the checks were left out", caveat=Caveat.LEFT_OPEN, at=at)
    return Fault(message, at=at, involves=(waiting.seat,))


@check(
    "wrong-uncalled-bet",
    Settlement,
    moves_chips=True,
    final=Proved.ONCE_OVER,
    stated_by=BetReturned,
    rests_on_amounts=True,
    sums_the_pot=True,
    settings=("exact_returns",),
)
def wrong_uncalled_bet(table: Table, settlement: Settlement) -> list[Fault]:
    """The part of a wager that nobody called was not returned, or the wrong amount was.

    The highest wager gets back its excess over the second highest, folded players' included.
    """
    faults = []
    for seat, error in wrong_returns(settlement).items() if settlement.over else ():
        # Antes that only one player covered, and the blinds in a walk, may be handed back or won.
        own_pots = sum(c.pot.amount for c in settlement.contests[1:] if c.pot.eligible == (seat,))
        only_wording = error == own_pots or not table.wagers or not table.book.exact_returns
        only_wording |= any(player.skipped for player in table.order)
        nets_right = settlement.matches and settlement.shortfall <= likely_rake(settlement.total)
        stated = [at for at, back in table.noted(BetReturned) if back.seat == seat]
        if (only_wording and nets_right) or (not stated and mispayment(settlement)):
            continue  # With no return stated, it went to the wrong winner along with the pot.
        due = settlement.returns.get(seat, 0) - table.players[seat].cut_back
        got, uncalled = table.money(due + error), table.money(due)
        message = f"{table.name(seat)} got back {got}, but {uncalled} was uncalled"
        at = stated[-1 if table.players[seat].cut_back else 0] if stated else _paid_at(settlement)
        faults.append(
            Fault(message, seat, _if_all_told(table), at=at, error=-error, off_by=abs(error))
        )
    return faults


@check(
    "chips-not-conserved",
    Settlement,
    moves_chips=True,
    final=Proved.ONCE_OVER,
    rests_on_amounts=True,
    sums_the_pot=True,
)
def chips_not_conserved(table: Table, settlement: Settlement) -> Fault | None:
    """The payouts and the rake do not add up to the pot."""
    payments, gap = settlement.payments, settlement.shortfall
    if not gap or not payments.recorded or not settlement.over:
        return None
    if payments.cashed_out:
        if not settlement.decided or not payments.cashed_out.isdisjoint(payments.won):
            return None  # We cannot tell what the house kept, or it paid twice: a wrong payout.
        gap = -sum(settlement.errors(settlement.as_raked).values())
    gap -= sum(table.account.unawarded.values())
    explained = (0, -sum(wrong_returns(settlement).values()))
    if gap in explained or (settlement.may_hide_rake and gap > 0):
        return None
    if gap > 0 and table.book.unmarked_cash_outs and table.last_card_at > table.last_action_at:
        message = f"{table.money(gap)} of an all-in pot was not paid, which a cash-out may explain"
        return Fault(message, caveat=Caveat.LEFT_OPEN, at=_paid_at(settlement))
    paid = table.money(settlement.total - gap - payments.rake)
    raked = f" and {table.money(payments.rake)} raked" if payments.rake else ""
    return Fault(
        f"the pot was {table.money(settlement.total)}, but {paid} was paid{raked}: "
        f"{table.money(abs(gap))} {'is missing' if gap > 0 else 'too much'}",
        caveat=_if_all_told(table),
        at=_paid_at(settlement),
        error=-gap,
    )


@also("chips-not-conserved", VoidHand)
def stacks_grew(table: Table, _: VoidHand) -> Fault | None:
    """Whatever became of a void hand's pot, no more chips can leave the table than came to it."""
    if not has_final_stacks(table):
        return None
    counted = {event.seat: event.stack for _at, event in table.noted(StackCounted)}
    aside = sum(event.amount for _at, event in table.noted(PaidAside))
    gained = sum(counted[p.seat] - (p.stack or 0) for p in table.order) - table.house_money - aside
    message = f"the final stacks hold {table.money(max(0, gained))} more than the first ones"
    return Fault(message) if gained > 0 else None


@check("wrong-winner", Settlement, moves_chips=True, settings=("mucked_hands_play",))
def wrong_winner(table: Table, settlement: Settlement) -> Fault | None:
    """A player was paid a pot, or a share of one, that they had no right to.

    Cards speak: a tabled hand wins even if the dealer misread or killed it.
    """
    wrong = mispayment(settlement)
    if not wrong or wrong.mistake is not Mistake.WINNER:
        return None
    seat, paid = wrong.seat, table.money(settlement.paid[wrong.seat])
    message = f"{table.name(seat)} was paid {paid}, but {why_not(settlement, seat)}"
    rule = UNCITED if table.game.own_ranking else None
    if table.game.suits_break_ties:
        rule = "suit_order"  # Only a room's own book can cite one.
    # A slip in a wager can make a small side pot, to which each player adds that much.
    a_winner = any(seat in contest.possible_winners for contest in settlement.contests)
    error = wrong.errors.get(seat, 0)
    if a_winner:
        off_by = -(-error // len(table.order))
    else:
        off_by = error if error == wrong_returns(settlement).get(seat) else 0
    at = _paid_at(settlement, seat)
    caveat = _if_all_told(table) if a_winner and len(settlement.contests) > 1 else None
    contenders = _contenders(settlement)
    return Fault(message, seat, caveat, rule, at=at, involves=contenders, off_by=off_by)


@also("wrong-winner", Settlement)
def wrong_winner_of_any_pot(table: Table, settlement: Settlement) -> Fault | None:
    """With no word of a pot's size, no amounts can show who was wrongly given it."""
    if settlement.total or not settlement.contests or not settlement.decided:
        return None
    contest, wins = settlement.contests[0], table.noted(Won)
    for at, win in wins:
        if not win.amount and win.seat not in contest.possible_winners:
            message = f"{table.name(win.seat)} was paid, but {why_not(settlement, win.seat)}"
            return Fault(message, win.seat, at=at)
    unpaid = contest.possible_winners - {win.seat for _, win in wins}
    if not wins or not unpaid or any(win.amount for _, win in wins):
        return None
    race = next(race for run in contest.boards for race in run if min(unpaid) in race.winners)
    message = f"{table.name(min(unpaid))} was not paid, but {why_won(table, race)}"
    return Fault(message, wins[0][1].seat, at=wins[0][0])


def _against_due(settlement: Settlement, wrong: Mispayment) -> str:
    table, paid = settlement.table, settlement.paid
    return "; ".join(
        f"{table.name(seat)} was paid {table.money(paid.get(seat, 0))} "
        f"and due {table.money(paid.get(seat, 0) - wrong.errors[seat])}"
        for seat in sorted(wrong.errors, key=lambda seat: -wrong.errors[seat])
    )


@check(
    "wrong-odd-chip",
    Settlement,
    settings=("odd_chip", "stud_odd_chip", "stud_low_odd_chip", "identical_hi_lo"),
    moves_chips=True,
    final=Proved.ONCE_OVER,
    rests_on_amounts=True,
)
def wrong_odd_chip(table: Table, settlement: Settlement) -> Fault | None:
    """A pot that would not divide evenly gave its odd chip to the wrong player.

    Each pot is split on its own. In button games the odd chip goes left of the button, in stud
    by suit, and between high and low to the high hand.
    """
    wrong = mispayment(settlement)
    if not wrong or wrong.mistake is not Mistake.ODD_CHIP:
        return None
    message, rule = _against_due(settlement, wrong), "odd_chip"
    ties = [
        (part_name(contest, each.race), each)
        for contest in settlement.contests
        for each in settlement.as_raked[contest.pot.number]
        if len({*each.shares.values()}) > 1 and not each.shares.keys().isdisjoint(wrong.errors)
    ]
    if ties:
        where = len(settlement.contests) > 1 or len(ties) > 1
        whys = [why_odd_chip(table, each) + f" (in {name})" * where for name, each in ties]
        message, rule = f"{message}: {'; '.join(whys)}", ties[0][1].race.odd_chip_rule
    if table.is_stud and not table.game.shared_last_card:
        rule = UNCITED  # The books speak only of seven-card stud.
    at, off_by = _paid_at(settlement, wrong.seat), wrong.errors[wrong.seat]
    return Fault(
        message, wrong.seat, rule=rule, at=at, involves=_contenders(settlement), off_by=off_by
    )


@check(
    "wrong-payout",
    Settlement,
    moves_chips=True,
    final=Proved.ONCE_OVER,
    stated_by=WagerSettled,
    rests_on_amounts=True,
)
def wrong_payout(table: Table, settlement: Settlement) -> Fault | None:
    """A pot's winner, or a bet against the house, was not paid what was due."""
    wrong = mispayment(settlement)
    if not wrong or wrong.mistake is not Mistake.AMOUNT:
        return None
    at, off_by = _paid_at(settlement, wrong.seat), wrong.errors[wrong.seat]
    message = _against_due(settlement, wrong)
    caveat = _if_all_told(table) if len(settlement.contests) > 1 else None
    contenders = _contenders(settlement)
    return Fault(message, wrong.seat, caveat, at=at, involves=contenders, off_by=off_by)


@check(
    "wrong-rake",
    Settlement,
    settings=("rake",),
    moves_chips=True,
    final=Proved.ONCE_OVER,
    stated_by=Raked,
    rests_on_amounts=True,
)
def wrong_rake(table: Table, settlement: Settlement) -> Fault | None:
    """The rake differs from the room's own schedule, or a tournament pot was raked.

    The shipped books have no schedule, since real rates vary by stake and licence.
    """
    if settlement.rake == settlement.right_rake or not settlement.over:
        return None
    stated = table.noted(Raked)
    if not settlement.payments.recorded and not stated:
        return None
    due = settlement.rake_due or 0
    why = f"{table.money(due)} was due on {table.money(settlement.total)}"
    return Fault(
        f"the house took {table.money(due + settlement.rake - settlement.right_rake)}, "
        f"but {'a tournament pot has no rake' if table.is_tournament else why}",
        rule="rake",
        at=stated[0][0] if stated else _paid_at(settlement),
    )


@needs("wrong-rake")
def rake_schedule(table: Table) -> str | None:
    may_be_raked = table.header.rake_unstated or table.noted(Raked)
    if may_be_raked and table.book.rake is None and not (table.is_tournament or table.is_banked):
        return "The size of the rake: the rule book has no schedule"
    return None
