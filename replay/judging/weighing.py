"""From all that the checks saw to the findings. Nothing else sets a finding's severity.

Four questions are asked, in this order:

1. Is our reading of the record right? (`reading`)
2. Is the rule known? (`other_rules`)
3. Is it a fault of its own, or does it echo one that is as sure? (`echoes`)
4. Is it final, or could the rest of an open hand withdraw it?
"""

from typing import Final

from ledger.findings import Blame, Severity
from replay.checks.codes import Caveat, Code, Fault, Found, Proved
from replay.checks.hindsight import Since
from replay.judging.echoes import Causes
from replay.judging.ending import awaits_more, is_live
from replay.judging.other_rules import OtherRules, unobserved
from replay.judging.reading import Reading
from replay.judging.replayer import Replayer
from replay.judging.report import Finding
from replay.rules.book import Book

_BY_CAVEAT: Final = {
    Caveat.LEFT_OPEN: Severity.UNDECIDED,
    Caveat.HARMLESS: Severity.NOTE,
    Caveat.GRAVE: Severity.VIOLATION,
}


def weigh(replayer: Replayer, being_recorded: bool = False) -> tuple[Finding, ...]:
    """The findings of a finished replay."""
    if not replayer.found:
        return ()
    return tuple([finding for finding, _ in _weighed(replayer, being_recorded)])


def final_findings(replayer: Replayer) -> tuple[Finding, ...]:
    """Those findings of a hand that is being recorded which no later event could withdraw."""
    return tuple([finding for finding, is_final in _weighed(replayer, True) if is_final])


def weigh_across_hands(
    code: Code, fault: Fault, book: Book, line: int | None, player: str | None, doubt: str | None
) -> Finding:
    """A fault that a comparison of hands found. `doubt` says why their records may not prove it."""
    severity = _at_face_value(Found(fault.at or 0, 0, code, fault))
    doubt = (doubt or unobserved(book, code)) if severity is Severity.VIOLATION else None
    return Finding(
        code=code.name,
        severity=Severity.UNDECIDED if doubt else severity,
        message=fault.message + (doubt or ""),
        blame=code.blame,
        line=line,
        event=fault.at or 0,
        player=player,
        rule=book.citations.get(fault.rule or code.name),
    )


def _weighed(replayer: Replayer, being_recorded: bool) -> list[tuple[Finding, bool]]:
    is_open = being_recorded or awaits_more(replayer)
    being_recorded = being_recorded or is_live(replayer.hand)
    reading, rules, causes = Reading(replayer), OtherRules(replayer), Causes(replayer)
    findings = []
    for found in sorted(replayer.found, key=lambda each: each.at):
        unstated = replayer.book_is_assumed and replayer.hand.source.format == "phh"
        if unstated and found.fault.rule == "big_blind_ante":
            continue  # Neither the record nor a named book gives an order of ante and blind.
        severity, doubt = _at_face_value(found), None
        if severity is Severity.VIOLATION:
            doubt = reading.doubt(found) or rules.doubt(found)
            severity = Severity.UNDECIDED if doubt else severity
        if causes.explain(found, is_proved=severity is Severity.VIOLATION):
            continue
        is_final = not is_open or _is_final(replayer, found, being_recorded)
        if severity is Severity.VIOLATION and not is_final:
            severity, doubt = Severity.UNDECIDED, "; but the rest of the hand may put it right"
        findings.append((_finding(replayer, found, severity, doubt), is_final))
    return findings


def _at_face_value(found: Found) -> Severity:
    caveat = found.fault.caveat
    return found.code.severity if caveat is None else _BY_CAVEAT.get(caveat, found.code.severity)


def _is_final(replayer: Replayer, found: Found, being_recorded: bool) -> bool:
    if being_recorded and found.fault.caveat is Caveat.MAY_BE_LATE:
        return False
    not_yet_from = replayer.interpreter.ahead.not_yet_from
    if found.fault.caveat is Caveat.NOT_YET or (not_yet_from and found.at >= not_yet_from):
        return False
    stated = type(replayer.hand.events[found.at]) is found.code.stated_by
    return stated or found.code.final is Proved.AT_ONCE


def _finding(replayer: Replayer, found: Found, severity: Severity, doubt: str | None) -> Finding:
    code, fault, table = found.code, found.fault, replayer.table
    blame, rule = code.blame, fault.rule or code.name
    remedy = fault.remedy
    if fault.hindsight:
        now = fault.hindsight(Since(table, replayer.history(), found.at, found.street))
        remedy, rule = (
            now.words,
            now.rule if now.rule and now.rule in table.book.citations else rule,
        )
    if blame is Blame.PLAYER and (replayer.is_site_log or table.book.online):
        # A player can do only what the software offers.
        blame = Blame.RECORD if severity is Severity.NOTE else Blame.DEALER
    return Finding(
        code=code.name,
        severity=severity,
        message=fault.message + (doubt or ""),
        blame=blame,
        line=replayer.hand.line_of(found.at),
        event=found.at,
        player=None if fault.seat is None else table.name(fault.seat),
        # The books are for poker between players. Against the house only a room's odds are cited.
        rule=None if table.is_banked and rule != "pay_tables" else table.book.citations.get(rule),
        remedy=remedy,
    )
