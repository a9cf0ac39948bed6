"""The floor's decisions, and who owes whom, as lines for a person and rows for a spreadsheet."""

from collections.abc import Iterator
from itertools import groupby

from cli.terminal.colour import Paint, stdout_paint
from cli.terminal.findings import debt_lines, is_quiet, report_lines
from cli.terminal.streams import complain, say
from cli.terminal.text import counted, money, plain, table
from ledger.events import Ruled
from replay.judging.floor_decisions import describe, is_open
from replay.rulings.debts import Owed
from replay.rulings.decisions import Decided
from replay.rulings.settling import Settled

_HANDS_LISTED = 6


def owed_lines(owed: Owed) -> Iterator[str]:
    for (currency, where), debts in groupby(owed.debts, lambda debt: (debt.currency, debt.where)):
        yield plain(f"In {currency or 'chips'}{f', {where}' if where else ''}:")
        rows = [
            (
                "",
                f"{_party(debt.payer)} owes {_party(debt.payee)}",
                money(debt.amount, currency),
                _listed(debt.hands),
            )
            for debt in debts
        ]
        yield from table(rows, right={2})
    if any(debt.hands[1:] for debt in owed.debts):
        yield "`floorcall settle FROM TO AMOUNT` records the payment of a debt across hands."
    if not owed.debts:
        yield "No debt is proved." if owed.left_out else "Nobody owes anything."
    for key, why in owed.left_out.items():
        yield plain(f"Hand @{key} may hold a debt that is not counted: {why}.")


def settled_lines(settled: Settled) -> Iterator[str]:
    debt = settled.debt
    payer, payee, hands = _party(debt.payer), _party(debt.payee), _listed(debt.hands)
    if debt.amount:
        paid = money(debt.amount, debt.currency)
        yield plain(f"Recorded that {payer} paid {payee} {paid}, which settles {hands}.")
    else:
        yield plain(f"What {payer} and {payee} owed each other cancels out, which settles {hands}.")
    for decided in settled.decisions:
        yield from (f"In hand @{decided.key}, {left}." for left in debt_lines(decided.report))


def owed_rows(owed: Owed) -> Iterator[list[object]]:
    columns = ["payer", "payee", "amount", "currency", "where", "house"]
    yield [*columns, "hands"]
    for debt in owed.debts:
        yield [*map(debt.as_dict().get, columns), " ".join(map(str, debt.hands))]


def _party(name: str | None) -> str:
    return "the house" if name is None else name


def _listed(keys: tuple[int, ...]) -> str:
    more = f" and {len(keys) - _HANDS_LISTED:,} more" if keys[_HANDS_LISTED:] else ""
    return ", ".join(f"@{key}" for key in keys[:_HANDS_LISTED]) + more


def show_decision(key: int, decided: Decided) -> None:
    say(_decision_lines(key, decided, stdout_paint()))
    for warning in decided.warnings:
        complain(f"warning: {warning}")


def _decision_lines(key: int, decided: Decided, paint: Paint) -> Iterator[str]:
    report = decided.report
    yield plain(f"Hand @{key} was {describe(decided.decision, report)}.")
    if not is_quiet(report):
        yield ""
        yield from report_lines(report, paint, decided.key)
        yield ""
    yield from map(plain, decided.notes)
    if isinstance(decided.decision, Ruled) and decided.decision.forgiven:
        yield "The payout stands as it was made. To move chips, rule again with --pay."
    still_open = sum(map(is_open, report.findings))
    left = counted(still_open, "finding is", "findings are") if still_open else "No finding is"
    yield f"{left} open on hand @{decided.key}."
