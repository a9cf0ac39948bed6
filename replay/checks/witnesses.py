"""Does the record agree with itself? What a site's log says twice is a witness to our reading."""

from ledger.cards import known
from ledger.events import (
    Bet,
    BetReturned,
    BroughtIn,
    Called,
    Fact,
    Post,
    Posted,
    PotStated,
    Raised,
    Restated,
)
from ledger.findings import Blame, Severity
from ledger.money import Chips
from replay.checks.codes import Caveat, Fault, Proved
from replay.checks.payouts import wrong_uncalled_bet
from replay.checks.registry import also, anywhere, check, for_pots, in_site_log
from replay.checks.sizes import Payment, over_maximum, over_stack
from replay.settlement.settlement import Settlement
from replay.table.player import Player
from replay.table.table import Table


@check(
    "record-inconsistent",
    Restated,
    where=anywhere,
    severity=Severity.UNDECIDED,
    blame=Blame.RECORD,
    discredits=True,
)
def claim_in_passing(table: Table, claim: Restated) -> Fault | None:
    """A site's log says something twice, and the two do not agree with the play as it was read.

    It may be a raise's size, the pot, a stack, or a player's line in the summary. Either the log
    was changed or it was misread, so nobody is accused and no debt arises.
    """
    if claim.fact is Fact.BOARD:
        dealt = " and ".join(" ".join(board) for board in table.deal.boards()) or "no cards"
        return Fault(f"the board is given as {' '.join(claim.cards)}, but was dealt as {dealt}")
    if claim.seat is None:
        return None
    player = table.players[claim.seat]
    still_in = player.live or player.lapsed or player not in table.order
    if claim.fact is Fact.FOLDED and still_in and not player.mucked_at:
        return Fault(
            f"{player.name} is said to have folded, but no line has them fold", player.seat
        )
    if claim.fact is Fact.CARDS and not {*player.cards, *table.deal.board}.issuperset(
        known(claim.cards)
    ):
        given, shown = " ".join(claim.cards), " ".join(player.cards)
        return Fault(
            f"{player.name}'s hand is given as {given}, but was shown as {shown}", player.seat
        )
    if claim.fact is Fact.RAISE_BY:
        return _differs(table, claim, "raise", _rises(table, player))
    if claim.fact is Fact.RAISE_ADDING:
        return _differs(table, claim, "raise", [table.last_added])
    return None


def _rises(table: Table, player: Player) -> list[Chips]:
    """Some sites measure a first raise from the blinds as they were posted, however short."""
    big = table.big_blind
    blinds = [post.amount for post in table.posts if post.kind is Post.SMALL_BLIND]
    short = [big.put, *blinds] if big and big.posted_all else []
    return [player.put - level for level in (table.level_before, *short)]


def _unreturned(table: Table, player: Player) -> Chips:
    """What no line gives back of an uncalled bet. It may be counted as staked, pooled and won."""
    returned = sum(back.amount for _, back in table.noted(BetReturned) if back.seat == player.seat)
    return player.uncalled - returned


def _differs(
    table: Table, claim: Restated, what: str, readings: list[Chips], at: int | None = None
) -> Fault | None:
    """The first of `readings` is the plain one. Sites differ on the others."""
    if claim.amount is None or claim.seat is None or claim.amount in readings:
        return None
    given, made = table.money(claim.amount), table.money(readings[0])
    message = f"{table.name(claim.seat)}'s {what} is given as {given}, but the play makes it {made}"
    return Fault(message, claim.seat, at=at)


@also("record-inconsistent", Settlement)
def claims_in_the_summary(table: Table, settlement: Settlement) -> list[Fault]:
    faults = []
    for at, claim in table.noted(Restated):
        if claim.seat is None:
            continue
        player, fault = table.players[claim.seat], None
        if claim.fact is Fact.WON:
            won = settlement.payments.won.get(player.seat, 0)
            fault = _differs(table, claim, "win", [won, won + _unreturned(table, player)], at)
        elif claim.fact is Fact.PUT_IN:
            put_in = player.paid_in - player.uncalled
            fault = _differs(
                table, claim, "stake", [put_in, put_in + _unreturned(table, player)], at
            )
        faults += [fault] if fault else []
    return faults


@also("record-inconsistent", (Bet, Raised, Called, BroughtIn, Posted), where=in_site_log)
def stack_as_listed(table: Table, event: Payment) -> Fault | None:
    """No software lets a player wager past their stack or a cap, so one of the figures is wrong."""
    fault = over_stack(table, event)
    if fault is None and table.header.maximum is not None and isinstance(event, Bet | Raised):
        return over_maximum(table, event)
    return fault


@also("record-inconsistent", Called, where=in_site_log)
def call_as_owed(table: Table, call: Called) -> Fault | None:
    """A call repeats the wager that it answers. We hand an excess back, so the pot cannot tell."""
    player = table.players[call.seat]
    owed = table.round.level - player.put
    if (call.amount or 0) <= owed or player.put < player.seen:
        return None
    given, made = table.money(call.amount or 0), table.money(max(0, owed))
    return Fault(
        f"{player.name}'s call is given as {given}, but the play makes it {made}", call.seat
    )


@also("record-inconsistent", Settlement, where=in_site_log)
def return_as_uncalled(table: Table, settlement: Settlement) -> list[Fault]:
    """The line that returns a bet is the only witness to the part of it that the pot never held."""
    if settlement.payments.returned == settlement.returns:
        return []
    returned_at = {at for at, _ in table.noted(BetReturned)}
    return [fault for fault in wrong_uncalled_bet(table, settlement) if fault.at in returned_at]


@also("record-inconsistent", Settlement, where=in_site_log)
def figures_of_a_log(table: Table, settlement: Settlement) -> Fault | None:
    return _wrong_balance(table, settlement) or _wrong_pot(table, settlement)


@check(
    "pot-misstated",
    Settlement,
    where=lambda setup: for_pots(setup) and not setup.is_site_log,
    severity=Severity.NOTE,
    blame=Blame.RECORD,
    final=Proved.ONCE_OVER,
)
def pot_misstated(table: Table, settlement: Settlement) -> Fault | None:
    """A sheet, events or PHH give a pot that differs from the wagers, but the payouts are right.

    If the winnings and the final stacks disagree, what was really paid is undecided.
    """
    return _wrong_balance(table, settlement) or (
        _wrong_pot(table, settlement) if settlement.matches else None
    )


def _wrong_balance(table: Table, settlement: Settlement) -> Fault | None:
    for seat, (stated, by_stack) in settlement.payments.misstated.items():
        message = (
            f"{table.name(seat)}'s winnings of {table.money(stated)} do not agree with their "
            f"final stack, which makes them {table.money(by_stack)}"
        )
        return Fault(message, seat, Caveat.LEFT_OPEN)
    return None


def _wrong_pot(table: Table, settlement: Settlement) -> Fault | None:
    """Sites cut the pots in their own ways, so only the whole is compared, and the parts' sum."""
    stated = table.noted(PotStated)
    if not stated or not settlement.over:
        return None
    if len(stated) == 1 and stated[0][1].amount == settlement.total and not stated[0][1].after_rake:
        return None  # As in nearly every hand.
    totals = [(at, pot.amount, pot.after_rake) for at, pot in stated if pot.pot is None]
    parts = {pot.pot: pot for _, pot in stated if pot.pot is not None}
    if 0 in parts and (totals or len(parts) >= len(settlement.contests)):
        at = max(at for at, pot in stated if pot.pot is not None)
        totals.append((at, sum(pot.amount for pot in parts.values()), parts[0].after_rake))
    for at, amount, after_rake in totals:
        total = amount + (settlement.rake if after_rake else 0)
        if total == settlement.total:
            continue
        # Sites differ on whether an uncalled bet is in the pot, and trackers take the rake out.
        unreturned = sum(_unreturned(table, player) for player in table.order)
        rake = settlement.payments.rake
        holds_rake = total == sum(settlement.paid.values()) + rake  # Then none was taken out.
        if total not in (settlement.total + unreturned, settlement.total - rake * (not holds_rake)):
            given, made = table.money(total), table.money(settlement.total)
            raked = " with the rake" * (total > amount)
            return Fault(f"the pot is given as {given}{raked}, but the wagers make {made}", at=at)
    return None
