"""The ruling in plain words, who owes whom, and what the floor has already decided."""

from decimal import Decimal
from typing import Final

from attrs import frozen

from ledger.events import Amended, Decision, Transfer
from ledger.findings import Severity
from ledger.hand import Hand
from replay.checks.mishaps import REDEAL
from replay.judging.floor_decisions import ending, is_open, rulings_in, trail_of
from replay.judging.replayer import Replayer
from replay.judging.report import Finding, Report, Verdict
from replay.settlement.reasons import listed
from replay.story import sentences
from replay.story.showdown import Showdown
from replay.story.turns import to_act
from replay.story.wire import amount
from replay.table.table import Table

_UNTOLD_BETTING: Final = frozenset({"betting-left-out", "blinds-not-recorded"})
_ONLY_UNTOLD: Final = _UNTOLD_BETTING | {"no-payout", "hand-cut-short"}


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
    if _open_codes(report) <= _ONLY_UNTOLD and not ruled and (turn := _left_to_act(replayer)):
        paragraphs.append(turn)
    end = ending(trail_of(hand))
    due = [
        f"{payout.name} {table.money(int(payout.correct.scaleb(report.scale)))}"
        for payout in showdown.payouts
        if payout.correct and payout.recorded is None and not end
    ]
    redealt = any(is_open(f) and f.remedy and f.remedy.endswith(REDEAL) for f in serious)
    is_void = replayer.void or (redealt and not any(p.recorded for p in showdown.payouts))
    due = [] if is_void else due
    # A pot whose size is not known has a winner all the same.
    unsized = [f"{part.why}." for pot in showdown.pots if not pot.amount for part in pot.parts]
    unsized += _unsized_bets(showdown)
    paragraphs += unsized + [
        f"Assumed: {f.message}." for f in report.findings if f.code == "taken-as-read"
    ]
    if due:
        odd_chips = [part.odd_chip for pot in showdown.pots for part in pot.parts if part.odd_chip]
        paragraphs += [f"{sentences.capital(words)}." for words in odd_chips]
        paragraphs.append(f"Due from the table: {listed(due)}.")
        paragraphs += [
            f"{each.name} takes back {table.money(int(each.returned.scaleb(report.scale)))}, "
            "which nobody called."
            for each in showdown.payouts
            if each.returned
        ]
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
        if is_void and not end and not debts:
            headline += " Nobody wins this hand, and all chips go back."
        elif not end and report.verdict is Verdict.UNVERIFIABLE:
            headline += _why_unverifiable(report, bool(due or unsized))
    headline += "".join(f" {debt.words}." for debt in debts)
    return Ruling(headline, tuple(paragraphs), debts)


def _headline(report: Report, due: list[str]) -> str:
    decided = due and all(player.correct_net is not None for player in report.players)
    pay = f" Pay {listed(due)}." if decided else ""
    if report.verdict is Verdict.VIOLATION:
        count = sum(is_open(f) and f.severity is Severity.VIOLATION for f in report.findings)
        return ("A rule was broken." if count == 1 else f"{count} faults are proved.") + pay
    if report.verdict is Verdict.UNVERIFIABLE:
        right = " The right players were paid." if _is_rightly_paid(report) else ""
        return f"No fault is proved.{pay or right}"
    if report.debts():
        return "Chips that the floor moved are owed back."
    if any(finding.settled for finding in report.findings):
        return "The floor has ruled on this hand, and it is settled."
    return "The hand was played and paid correctly."


def _open_codes(report: Report) -> set[str]:
    return {f.code for f in report.findings if is_open(f) and f.severity is not Severity.NOTE}


def _is_rightly_paid(report: Report) -> bool:
    nets = [(player.recorded_net, player.correct_net) for player in report.players]
    settled = all(paid is not None and paid == due for paid, due in nets)
    return settled and _open_codes(report) <= _UNTOLD_BETTING


def _why_unverifiable(report: Report, is_answered: bool) -> str:
    """The word alone would make a plain answer sound doubtful."""
    codes = _open_codes(report)
    if not codes <= _ONLY_UNTOLD:
        return "" if is_answered else " The record leaves something undecided."
    gaps = [
        words
        for words, signs in (
            ("all the betting", _UNTOLD_BETTING),
            ("the payout", {"no-payout"}),
            ("the end of the hand", {"hand-cut-short"}),
        )
        if codes & signs
    ]
    return f" It is unverifiable only because the record does not give {' or '.join(gaps)}."


def _left_to_act(replayer: Replayer) -> str | None:
    """What the player may do, where the record stops at their turn."""
    table = replayer.table
    turn = to_act(table, None) if table.left_to_act and not table.is_banked else None
    return turn.words if turn and turn.seat == getattr(table.left_to_act, "seat", None) else None


def _unsized_bets(showdown: Showdown) -> list[str]:
    """Against the house, the cards decide a bet whose stake is not known."""
    results = {"win": "wins", "push": "pushes", "lose": "loses"}
    return [
        f"{bet.name}'s {bet.spot} {results[bet.outcome]}: {bet.why}."
        for bet in showdown.bets
        if bet.outcome and not bet.stake and not bet.recorded
    ]


def _paragraph(finding: Finding) -> str:
    message = finding.message
    if message.startswith(("the ", "a ", "this ", "no betting ", "nobody ")):
        message = sentences.capital(message)
    rule = finding.rule and f"The rule: {finding.rule}."
    settled = finding.settled and f"This was {finding.settled}."
    return " ".join(filter(None, (f"{message}.", finding.remedy, rule, settled)))
