"""Settles in one step a debt that `who_owes` nets across hands."""

from attrs import evolve, frozen

from ledger.errors import FloorcallError, suggest
from ledger.money import MAX_SCALE, currency_in, to_decimal
from ledger.store import Filters, Ledger
from ledger.store.search import EVERY_HAND
from replay.rules.book_files import BookChoice, book_from
from replay.rulings.debts import Account, Debt, accounts_of, netted
from replay.rulings.decisions import Case, Decided, signature
from replay.rulings.payments import THE_HOUSE, chips_in


@frozen
class Settled:
    debt: Debt  # As it stood. Its amount is 0 if the hands cancelled each other out.
    decisions: tuple[Decided, ...]  # One for each of its hands.


def settle(
    ledger: Ledger,
    payer: str | None,
    payee: str | None,
    amount: str | None = None,
    *,
    by: str,
    why: str,
    at: str | None = None,
    filters: Filters = EVERY_HAND,
    currency: str | None = None,
    where: str | None = None,
    book: BookChoice = None,
) -> Settled:
    """Record that `payer` paid `payee` the whole of a netted debt. `None` is the house.

    Each of its hands gets a ruling for its own part, in whichever direction, or none does. An
    `amount` must be the one that is owed. It, `currency` and `where` choose among several debts.
    """
    book, signed = book_from(book), signature(by, why, at)
    with ledger.together():
        accounts, _ = accounts_of(ledger, filters, book)
        debts = {account: netted(account, parts) for account, parts in accounts.items()}
        account = _chosen(debts, payer, payee, amount, currency, where)
        parts = accounts[account]
        if parts[1:]:
            signed["why"] += f"; netted across {len(parts):,} hands"
        decisions = []
        for part in parts:
            case = Case(ledger, part.key, book).standing()
            decisions.append(case.record(case.ruling(signed, (part.transfer,))))
    return Settled(debts[account], tuple(decisions))


def _chosen(
    debts: dict[Account, Debt],
    payer: str | None,
    payee: str | None,
    amount: str | None,
    currency: str | None,
    where: str | None,
) -> Account:
    names = {name for debt in debts.values() for name in (debt.payer, debt.payee) if name}
    payer, payee = _party(payer, names), _party(payee, names)
    between = {
        account: debt if debt.amount else evolve(debt, payer=payer, payee=payee)
        for account, debt in debts.items()
        if {debt.payer, debt.payee} == {payer, payee}
        and (currency is None or currency.upper() == (debt.currency or "chips").upper())
        and where in (None, debt.where or "")
    }
    fitting = [
        account
        for account, debt in between.items()
        if debt.payer == payer and (amount is None or _is_amount_of(debt, amount))
    ]
    if len(fitting) == 1:
        return fitting[0]
    if not between:
        parties = " and ".join(name or "the house" for name in (payer, payee))
        raise FloorcallError(f"nothing is owed between {parties}; `floorcall owed` lists the debts")
    shown = "; ".join(str(between[account]) for account in (fitting or list(between))[:8])
    if fitting:
        raise FloorcallError(f"choose a debt with its amount, --currency or --where: {shown}")
    raise FloorcallError(
        f"that is not what is owed: {shown}. Pay part of a debt with `floorcall ruling --pay`"
    )


def _party(name: str | None, names: set[str]) -> str | None:
    if name is None or name in names:
        return name
    wanted = name.strip().casefold()
    if len(alike := [each for each in names if each.casefold() == wanted]) == 1:
        return alike[0]
    if wanted in THE_HOUSE:
        return None
    advice = f"; {suggest(name, sorted(names))}" if 0 < len(names) <= 50 else ""
    raise FloorcallError(f"'{name}' neither owes nor is owed anything{advice}")


def _is_amount_of(debt: Debt, amount: str) -> bool:
    if not amount.strip("0. "):
        return not debt.amount
    if debt.currency and currency_in(amount) not in (None, debt.currency):
        return False
    exponent = debt.amount.as_tuple().exponent
    scale = min(MAX_SCALE, max(2, -int(exponent)))
    return to_decimal(chips_in(amount, scale, debt.currency), scale) == debt.amount
