"""Waives the findings that somebody already knows of, for one run. Nothing is stored."""

from collections.abc import Iterable
from typing import Final

from attrs import evolve

from ledger.errors import FloorcallError, suggest
from ledger.findings import Severity
from replay.checks.codes import CODES, moves_chips
from replay.checks.gaps import UNREADABLE
from replay.judging.report import Finding, PlayerResult, Report, verdict_of

WAIVED: Final = "waived as a known departure"  # As a finding's `settled`.


def waivable(codes: Iterable[str]) -> frozenset[str]:
    """A mistyped code is an error, since it would quietly waive nothing."""
    wanted = frozenset([codes] if isinstance(codes, str) else codes)
    if UNREADABLE.name in wanted:
        raise FloorcallError("unreadable cannot be ignored, since such a hand was never audited")
    for code in sorted(wanted - CODES.keys()):
        raise FloorcallError(
            f"there is no finding '{code}' to ignore; {suggest(code, sorted(CODES))}"
        )
    return wanted


def waive(report: Report, codes: frozenset[str]) -> Report:
    """The findings stay in the report, but decide neither its verdict nor its debts."""
    waived = [each for each in report.findings if each.code in codes and not each.settled]
    if not waived:
        return report
    findings = [
        evolve(each, settled=WAIVED) if each in waived else each for each in report.findings
    ]
    standing = tuple([each for each in findings if not each.settled])
    players = report.players
    if _debts_go(waived, standing):
        players = tuple(
            PlayerResult(p.name, p.seat, p.recorded_net, p.correct_net, p.proved and not p.owed)
            for p in players
        )
    return evolve(report, findings=tuple(findings), verdict=verdict_of(standing), players=players)


def _debts_go(waived: Iterable[Finding], standing: Iterable[Finding]) -> bool:
    """Debts rest on the violations that move chips, or failing those on any."""
    gone, left = (
        [f for f in each if f.severity is Severity.VIOLATION] for each in (waived, standing)
    )
    if any(moves_chips(finding.code) for finding in left):
        return False
    return bool(gone) and (not left or any(moves_chips(finding.code) for finding in gone))
