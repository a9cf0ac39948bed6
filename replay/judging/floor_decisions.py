"""What the floor's later decisions make of a hand's report."""

from collections import Counter
from collections.abc import Sequence

from attrs import evolve

from ledger.events import HOUSE, Amended, Decision, Ruled, Seat, Voided
from ledger.events.trail import DECISIONS
from ledger.findings import Severity
from ledger.hand import Hand
from ledger.money import Chips
from replay.checks.codes import CODES, moves_chips
from replay.judging.report import Finding, PlayerResult, Report, verdict_of


def trail_of(hand: Hand) -> list[Decision]:
    if DECISIONS.isdisjoint(map(type, hand.events)):
        return []
    return [event for _, event in hand.standing() if isinstance(event, Decision)]


def ending(trail: Sequence[Decision]) -> Voided | Amended | None:
    """The decision that took a record out of account, if one did."""
    return next((each for each in trail if isinstance(each, Voided | Amended)), None)


def is_open(finding: Finding) -> bool:
    return finding.severity is not Severity.NOTE and not finding.settled


def with_trail(report: Report, trail: Sequence[Decision]) -> Report:
    """The report once these decisions are allowed for. Findings stay, marked as settled.

    Chips that a ruling moved count in the recorded nets. A ruling that moves none lets the result
    stand; one that leaves somebody short keeps the payout open for the rest.
    """
    if not trail:
        return report
    rulings = [each for each in trail if isinstance(each, Ruled)]
    payouts = [f for f in report.findings if moves_chips(f.code)]
    on_payout = [ruling for ruling in rulings if any(_covers(ruling, f) for f in payouts)]
    repaid = _moved(on_payout)
    short = all(ruling.transfers for ruling in on_payout) and _leaves_short(report, repaid)
    end = ending(trail)

    def settle(finding: Finding) -> Finding:
        if end:
            return evolve(finding, settled=describe(end, report))
        said = "; then ".join(describe(r, report) for r in rulings if _covers(r, finding))
        if said and short and finding in payouts:
            return evolve(finding, message=f"{finding.message}. Not yet made good: {said}")
        return evolve(finding, settled=said or None)

    findings = tuple(map(settle, report.findings))
    closed = bool(end or on_payout) and not any(
        is_open(finding) for finding in findings if moves_chips(finding.code)
    )
    moved = _moved(rulings)
    return evolve(
        report,
        findings=findings,
        verdict=verdict_of(tuple(filter(is_open, findings))),
        players=tuple(_after(p, moved[p.seat], repaid[p.seat], closed) for p in report.players),
    )


def describe(decision: Decision, report: Report) -> str:
    """A decision in a line: who made it, when and why, and the chips that it moved."""
    stamp = f"by {decision.by} at {decision.at} ({decision.why})"
    if isinstance(decision, Amended):
        return f"superseded by hand @{decision.successor}, as amended {stamp}"
    if not isinstance(decision, Ruled):
        return f"voided {stamp}"
    payments = ", ".join(
        f"{report.name(each.payer)} paid {report.name(each.payee)} {report.money(each.amount)}"
        for each in decision.transfers
    )
    return f"ruled on {stamp}: {payments or 'no chips moved'}"


def _covers(ruling: Ruled, finding: Finding) -> bool:
    if ruling.codes:
        return finding.code in ruling.codes
    code = CODES.get(finding.code)  # The index may hold a later release's.
    return is_open(finding) and not (code and code.ruled_on_by_name)


def _moved(rulings: Sequence[Ruled]) -> Counter[Seat]:
    moved: Counter[Seat] = Counter()
    for ruling in rulings:
        for transfer in ruling.transfers:
            moved[transfer.payer] -= transfer.amount
            moved[transfer.payee] += transfer.amount
    return moved


def _leaves_short(report: Report, repaid: Counter[Seat]) -> bool:
    """Only those who were short count, so the house may make good what a player will not."""
    owed = {player.seat: player.owed or 0 for player in report.players}
    owed[HOUSE] = sum(debt.amount for debt in report.debts() if debt.payee == HOUSE)
    return any(chips > max(0, repaid[seat]) for seat, chips in owed.items())


def _after(player: PlayerResult, moved: Chips, repaid: Chips, closed: bool) -> PlayerResult:
    """Chips that were moved for any other reason are the floor's award, and so are correct."""
    recorded = None if player.recorded_net is None else player.recorded_net + moved
    correct = None if player.correct_net is None else player.correct_net + moved - repaid
    if closed and recorded is not None:
        correct = recorded
    return PlayerResult(player.name, player.seat, recorded, correct, player.proved or closed)
