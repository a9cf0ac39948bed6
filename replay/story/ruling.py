"""The ruling in plain words, who owes whom, and what the floor has already decided."""

from decimal import Decimal

from attrs import frozen

from ledger.events import Amended, Decision, Transfer
from ledger.findings import Severity
from ledger.hand import Hand
from replay.judging.floor_decisions import ending, is_open, rulings_in, trail_of
from replay.judging.replayer import Replayer
from replay.judging.report import Finding, Report, Verdict
from replay.settlement.reasons import listed
from replay.story import sentences
from replay.story.showdown import Showdown
from replay.story.wire import amount
from replay.table.table import Table


@frozen
class Debt:
    payer: str
    payee: str
    amount: Decimal
    words: str


@frozen
class Ruling:
    headline: str
    paragraphs: tuple[str, ...]
    debts: tuple[Debt, ...]  # What is still owed, after any payments that the floor ordered.


@frozen(kw_only=True)
class Entry:
    """A decision that is on record."""

    event: int
    kind: str  # ruling, voided, reinstated or amended.
    by: str
    at: str
    why: str
    codes: tuple[str, ...]
    transfers: tuple[Debt, ...]
    successor: int | None  # The key of the hand that stands for an amended one.
    words: str


def _debt(table: Table, transfer: Transfer, verb: str) -> Debt:
    payer, payee = (sentences.party(table, seat) for seat in (transfer.payer, transfer.payee))
    words = sentences.payment(table, transfer, verb)
    return Debt(payer, payee, amount(table, transfer.amount), words)


def trail(table: Table, hand: Hand) -> tuple[Entry, ...]:
    return tuple(
        Entry(
            event=position,
            kind=event.tag,
            by=event.by,
            at=event.at,
            why=event.why,
            codes=getattr(event, "codes", ()),
            transfers=tuple(_debt(table, each, "pays") for each in getattr(event, "transfers", ())),
            successor=getattr(event, "successor", None),
            words=sentences.decision(table, event),
        )
        for position, event in hand.standing()
        if isinstance(event, Decision)
    )


def standing(hand: Hand, report: Report) -> str:
    """A hand that the floor has dealt with has no open finding, but "clean" would mislead."""
    decisions = trail_of(hand)
    if end := ending(decisions):
        return end.tag
    is_settled = rulings_in(decisions) and report.verdict is Verdict.CLEAN and not report.debts()
    return "settled" if is_settled else report.verdict.value


def ruling(replayer: Replayer, hand: Hand, report: Report, showdown: Showdown) -> Ruling:
    table = replayer.table
    debts = tuple(_debt(table, each, "owes") for each in report.debts())
    serious = [f for f in report.findings if f.severity is not Severity.NOTE]
    serious.sort(key=lambda finding: finding.severity is not Severity.VIOLATION)
    ruled = [f for f in report.findings if f.code == "wager-ruled" and f not in serious]
    paragraphs = [_paragraph(finding) for finding in ruled + serious]
    end = ending(trail_of(hand))
    due = [
        f"{payout.name} {table.money(int(payout.correct.scaleb(report.scale)))}"
        for payout in showdown.payouts
        if payout.correct and payout.recorded is None and not end
    ]
    # A pot whose size is not known has a winner all the same.
    unsized = [f"{part.why}." for pot in showdown.pots if not pot.amount for part in pot.parts]
    paragraphs += unsized + [
        f"Assumed: {f.message}." for f in report.findings if f.code == "taken-as-read"
    ]
    if due:
        paragraphs.append(f"Due from the table: {listed(due)}.")
    elif not serious:
        paragraphs.append("Every action was legal, and every chip went to the right player.")
    elif any(p.recorded for p in showdown.payouts) and all(p.owed == 0 for p in showdown.payouts):
        paragraphs.append("The payouts are right for the wagers as they were made.")
    paragraphs += [f"Not checked. {each.message}." for each in report.unchecked]
    assumed = ", which is assumed, since the record names no rule book" * replayer.book_is_assumed
    paragraphs.append(f"Judged under {table.book.title}{assumed}.")

    if isinstance(end, Amended):
        headline = f"This record was amended, and hand @{end.successor} stands for it."
    elif end and end.record_only:
        headline = "The floor has withdrawn this record."
    else:
        headline = "The floor has voided this hand." if end else _headline(report, due)
        if unsized and not end and report.verdict is Verdict.UNVERIFIABLE:
            headline = " ".join(["No fault is proved.", *unsized])
    headline += "".join(f" {debt.words}." for debt in debts)
    return Ruling(headline, tuple(paragraphs), debts)


def _headline(report: Report, due: list[str]) -> str:
    decided = due and all(player.correct_net is not None for player in report.players)
    pay = f" Pay {listed(due)}." if decided else ""
    if report.verdict is Verdict.VIOLATION:
        count = sum(is_open(f) and f.severity is Severity.VIOLATION for f in report.findings)
        return ("A rule was broken." if count == 1 else f"{count} faults are proved.") + pay
    if report.verdict is Verdict.UNVERIFIABLE:
        return f"No fault is proved.{pay or ' The record leaves something undecided.'}"
    if report.debts():
        return "Chips that the floor moved are owed back."
    if any(finding.settled for finding in report.findings):
        return "The floor has ruled on this hand, and it is settled."
    return "The hand was played and paid correctly."


def _paragraph(finding: Finding) -> str:
    message = finding.message
    if message.startswith(("the ", "a ", "this ")):
        message = sentences.capital(message)
    rule = finding.rule and f"The rule: {finding.rule}."
    settled = finding.settled and f"This was {finding.settled}."
    return " ".join(filter(None, (f"{message}.", finding.remedy, rule, settled)))
