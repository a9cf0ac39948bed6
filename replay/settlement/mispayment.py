"""What kind of mistake a wrong payout was, and in whose favour."""

from enum import Enum, auto

from attrs import frozen

from ledger.events import Seat
from ledger.money import Chips
from replay.settlement.division import Portion
from replay.settlement.settlement import Settlement


class Mistake(Enum):
    WINNER = auto()  # Somebody was paid from a pot, board or half in which they had no share.
    ODD_CHIP = auto()
    AMOUNT = auto()


@frozen
class Mispayment:
    mistake: Mistake
    seat: Seat  # Who was overpaid.
    errors: dict[Seat, Chips]  # How much too much each player was paid.


def wrong_returns(settlement: Settlement) -> dict[Seat, Chips]:
    """How much too much of an uncalled bet each player got back."""
    made, due = settlement.payments.returned, settlement.returns
    if made == due:
        return {}
    errors = {seat: made.get(seat, 0) - due.get(seat, 0) for seat in sorted({*made, *due})}
    return {seat: error for seat, error in errors.items() if error}


def mispayment(settlement: Settlement) -> Mispayment | None:
    """`None` too if all were short or all were over, for then the chips were not conserved."""
    if (settlement.matches and settlement.decided) or not settlement.payments.recorded:
        return None
    errors = _unexplained_errors(settlement)
    portions = [portion for pot in settlement.as_raked for portion in pot]
    overpaid = sorted([seat for seat in errors if errors[seat] > 0], key=lambda seat: -errors[seat])
    strangers = [seat for seat in overpaid if not any(seat in each.shares for each in portions)]
    if undeserving := _beyond_reach(settlement) or strangers:
        return Mispayment(Mistake.WINNER, undeserving[0], errors)
    if not overpaid:
        return None
    seat = overpaid[0]
    if seat in settlement.payments.cashed_out:
        return Mispayment(Mistake.AMOUNT, seat, errors)
    if min(errors.values()) > 0:
        return None
    if _only_odd_chips(settlement, errors):
        return Mispayment(Mistake.ODD_CHIP, seat, errors)
    over_reach = settlement.paid[seat] > sum(p.amount for p in portions if seat in p.shares)
    took_a_share = any(
        -errors.get(other, 0) >= (1 if over_reach else max(1, share - settlement.chip))
        for portion in portions
        for other, share in portion.shares.items()
    )
    return Mispayment(Mistake.WINNER if took_a_share else Mistake.AMOUNT, seat, errors)


def _unexplained_errors(settlement: Settlement) -> dict[Seat, Chips]:
    """Chips that a wrong return accounts for, wherever they went, are not counted a second time."""
    errors, returns = settlement.errors(settlement.as_raked), wrong_returns(settlement)
    rest = [errors.get(seat, 0) - returns.get(seat, 0) for seat in {*errors, *returns}]
    moved = sum(map(abs, rest))
    explained = not moved or (moved == abs(sum(rest)) and sum(rest) == -sum(returns.values()))
    return {} if explained else errors


def _beyond_reach(settlement: Settlement) -> list[Seat]:
    """Those paid more than they could have won, however the unknown cards lay."""

    def reach(seat: Seat) -> Chips:
        return sum(c.pot.amount for c in settlement.contests if seat in c.possible_winners)

    doubtful = sorted(settlement.in_doubt(settlement.as_raked)) if settlement.finished else []
    return [s for s in doubtful if settlement.paid.get(s, 0) > reach(s) < settlement.total]


def _only_odd_chips(settlement: Settlement, errors: dict[Seat, Chips]) -> bool:
    """Whether, in some chip that may have been in play, the right shares differ by odd chips."""
    left_out = any(
        settlement.paid.get(s, 0) <= 0 and -e > settlement.chip for s, e in errors.items()
    )
    if left_out or sum(errors.values()) != 0:
        return False
    for chip in settlement.chips_possible():
        division = settlement.nearest(chip)
        uneven = [pot for pot in division if _odd_chips(pot)]
        sharing = {seat for pot in uneven for portion in pot for seat in portion.shares}
        movable = chip * sum(map(_odd_chips, uneven))
        if all(
            seat in sharing
            and abs(error) <= movable
            and (settlement.stated_chip or not error % chip)
            for seat, error in settlement.errors(division).items()
        ):
            return True
    return False


def _odd_chips(pot: list[Portion]) -> int:
    splits = [[portion.amount for portion in pot], *(list(p.shares.values()) for p in pot)]
    return sum(share > min(shares) for shares in splits for share in shares)
