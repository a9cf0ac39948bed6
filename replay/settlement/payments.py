"""What the record says that each player got back, however its format says it."""

from ledger.events import BetReturned, CashedOut, PaidAside, Raked, Seat, StackCounted, Won
from ledger.money import MAX_SCALE, ROUNDING, Chips
from replay.table.player import Player
from replay.table.streets import has_final_stacks
from replay.table.table import Table


class Payments:
    def __init__(self, table: Table, pot: Chips) -> None:
        self.won: dict[Seat, Chips] = {}  # From the pots.
        self.returned: dict[Seat, Chips] = {}  # Of uncalled bets, stated or evidently meant.
        self.aside: dict[Seat, Chips] = {}  # From the house, outside the pots.
        self.cashed_out: set[Seat] = set()
        # Stated winnings, and those that the final stack makes, where the two disagree.
        self.misstated: dict[Seat, tuple[Chips, Chips]] = {}
        self.rounding = _rounding(table)
        self.at: dict[Seat, int] = {}  # The position of the event that pays each player.
        for position, win in table.noted(Won):
            _add(self.won, win.seat, win.amount)
            self.at.setdefault(win.seat, position)
        for _, back in table.noted(BetReturned):
            _add(self.returned, back.seat, back.amount)
        for _, sale in table.noted(CashedOut):
            _add(self.aside, sale.seat, sale.amount)
            self.cashed_out.add(sale.seat)
        for _, payment in table.noted(PaidAside):
            _add(self.aside, payment.seat, payment.amount)
        self.rake: Chips = sum(event.amount for _, event in table.noted(Raked))  # With any drop.
        # Whether the house may have taken more than that.
        self.rake_unstated = table.header.rake_unstated and not table.is_tournament
        # Whether the record pays anything out at all.
        self.recorded = bool(self.won or self.cashed_out) or table.chopped
        self.recorded |= not pot and table.actions > 0 and not table.account.pot_unknown
        if table.noted(StackCounted) and has_final_stacks(table):
            _read_stacks(table, self)
        else:
            _find_unstated_returns(table, self, pot)


def _rounding(table: Table) -> Chips:
    """By how much an amount may be out, if the record counted in floats and was rounded.

    That is so when it uses the finest scale, although its stakes are a million times as coarse.
    """
    header = table.header
    if header.scale < MAX_SCALE or header.chip or header.site:
        return 0
    return ROUNDING if (header.min_bet or header.small_bet or 0) >= 10**6 else 0


def _add(totals: dict[Seat, Chips], seat: Seat, chips: Chips) -> None:
    totals[seat] = totals.get(seat, 0) + chips


def _read_stacks(table: Table, payments: Payments) -> None:
    """Final stacks say what each player ended with, and so outrank any list of winnings."""
    counted = {event.seat: (at, event.stack) for at, event in table.noted(StackCounted)}
    stated, payments.won, payments.recorded = payments.won, {}, True
    for player in table.order:
        seat = player.seat
        position, stack = counted[seat]
        if player.uncalled and not _states_return(payments, player):
            payments.returned[seat] = player.uncalled
        back = payments.returned.get(seat, 0)
        got = stack - (player.stack or 0) + player.paid_in - back - payments.aside.get(seat, 0)
        got = got if abs(got) > payments.rounding else 0
        gap = stated.get(seat, 0) - got
        if stated and min(abs(gap), abs(gap - back)) > payments.rounding:
            payments.misstated[seat] = stated.get(seat, 0), got
        if got < 0 and back:
            payments.returned[seat], got = max(0, back + got), min(0, back + got)
        if got:
            payments.won[seat], payments.at[seat] = got, position


def _find_unstated_returns(table: Table, payments: Payments, pot: Chips) -> None:
    """A record with no line for an uncalled bet either counts it in the winnings, or omits it."""
    if any(chips and not table.players[seat].uncalled for seat, chips in payments.returned.items()):
        return  # It was returned, but to somebody else.
    for player in table.order:
        if not player.uncalled:
            continue
        due, seat = player.uncalled - player.cut_back, player.seat
        if not due or _states_return(payments, player):
            continue
        surplus = sum(payments.won.values()) + payments.rake - pot
        paid_out = surplus > (payments.rounding if payments.rake_unstated else due // 2)
        won = payments.won.get(seat, 0)
        if won >= due and (paid_out or table.header.uncalled_in_winnings):
            payments.won[seat] = won - due
        # If it was paid out, but not to its owner, then it was never returned.
        payments.returned[seat] = player.cut_back + (0 if paid_out and won < due else due)


def _states_return(payments: Payments, player: Player) -> bool:
    """Whether a line gives back a player's uncalled bet, beyond any wager that was cut back."""
    returned = payments.returned.get(player.seat)
    return returned is not None and (returned > player.cut_back or not player.cut_back)
