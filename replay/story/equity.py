"""What each hand was worth when the betting ended with cards to come."""

from decimal import Decimal

from attrs import frozen

from ledger.events import Seat
from replay.equity.all_ins import PotEquity, all_in_of, equities
from replay.judging.replayer import Replayer
from replay.story.secrets import Secrets
from replay.story.wire import amount
from replay.table.table import Table


@frozen
class ShareView:
    seat: Seat
    name: str
    equity: float  # The part of the pot that they would win on average.
    percent: str


@frozen
class PotEquityView:
    name: str
    amount: Decimal  # Before rake.
    shares: tuple[ShareView, ...]
    error: float  # The standard error of a sampled equity; 0 if every run-out was counted.
    words: str


@frozen
class Equity:
    event: int  # The last decision, or else the last card or post before the run-out.
    pots: tuple[PotEquityView, ...]


def equity_at_all_in(settled: Replayer, secrets: Secrets) -> Equity | None:
    """A card that nobody saw is taken to be in the deck, so that no figure can give it away."""
    all_in = all_in_of(settled)
    if all_in is None or not all(map(secrets.are_public, all_in.seats, all_in.hands)):
        return None
    seen = all_in if secrets.reveal else all_in.without(all_in.dead - secrets.printable)
    pots = equities(settled, seen)
    views = tuple(_view(settled.table, each, is_only=len(pots) == 1) for each in pots)
    return Equity(all_in.at, views) if views else None


def _view(table: Table, equity: PotEquity, is_only: bool) -> PotEquityView:
    pot, error = equity.pot, equity.error
    shares = tuple(
        ShareView(seat, table.name(seat), round(share, 6), _percent(share))
        for seat, share in sorted(equity.shares.items(), key=lambda each: -each[1])
    )
    where = "at the all-in" if is_only else f"in {pot.name} of {table.money(pot.amount)}"
    words = f"Equity {where}: {', '.join(f'{each.name} {each.percent}' for each in shares)}"
    if error:
        words += f" (sampled, and good to about {max(0.1, 200 * error):.1f} of a point)"
    return PotEquityView(pot.name, amount(table, pot.amount), shares, round(error, 6), words)


def _percent(share: float) -> str:
    """A hand with any chance at all is never shown as having none."""
    if 1e-9 < share < 1 - 1e-9:
        return f"{min(0.999, max(0.001, share)):.1%}"
    return f"{share:.0%}"
