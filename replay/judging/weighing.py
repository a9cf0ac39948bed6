"""From all that the checks saw to the findings. Nothing else sets a finding's severity."""

from collections.abc import Iterator

from attrs import evolve

from ledger.events import BoardDealt, CutShort, LineUnread, Post
from ledger.findings import Severity
from replay.checks.codes import Caveat, Code, Fault, Found, Proved, Upset, moves_chips
from replay.judging.replayer import Replayer
from replay.judging.report import Finding, Verdict, verdict_of
from replay.rules.book_files import LIVE_BOOKS, shipped_book
from replay.rules.games import find_game
from replay.settlement.reasons import listed


def weigh(replayer: Replayer) -> tuple[Finding, ...]:
    if not replayer.found:
        return ()
    findings = tuple(_sifted(replayer))
    if verdict_of(findings) is Verdict.VIOLATION:
        return _with_benefit_of_doubt(replayer, findings)
    return findings


def weigh_alone(replayer: Replayer, code: Code, fault: Fault) -> Finding:
    """A fault that a comparison with other hands found in this one."""
    return _finding(replayer, Found(fault.at or 0, 0, code, fault))


def is_final(finding: Finding, replayer: Replayer) -> bool:
    found = next(f for f in replayer.found if (f.code.name, f.at) == (finding.code, finding.event))
    if found.fault.caveat is Caveat.NOT_YET:
        return False
    stated = type(replayer.hand.events[found.at]) is found.code.stated_by
    return found.code.final is Proved.AT_ONCE or stated


def _finding(replayer: Replayer, found: Found) -> Finding:
    code, fault, table = found.code, found.fault, replayer.table
    severity = code.severity
    if fault.caveat is Caveat.LEFT_OPEN or (
        fault.caveat is Caveat.HOUSE_RULE and replayer.book_is_assumed
    ):
        severity = Severity.UNDECIDED
    elif fault.caveat is Caveat.HARMLESS:
        severity = Severity.NOTE
    elif fault.caveat is Caveat.GRAVE:
        severity = Severity.VIOLATION
    rule = fault.rule or code.name
    return Finding(
        code=code.name,
        severity=severity,
        message=fault.message,
        blame=code.blame,
        line=replayer.hand.line_of(found.at),
        event=found.at,
        player=None if fault.seat is None else table.name(fault.seat),
        rule=None if table.is_banked and rule != "pay_tables" else table.book.citations.get(rule),
        remedy=fault.remedy,
    )


def _sifted(replayer: Replayer) -> Iterator[Finding]:
    clouded, table = False, replayer.table
    for found in _without_echoes(sorted(replayer.found, key=lambda each: each.at)):
        finding = _finding(replayer, found)
        gap = (found.fault.at is not None and bool(table.noted(LineUnread))) or (
            found.code.moves_chips and bool(table.noted(CutShort))
        )
        if (
            finding.severity is Severity.VIOLATION
            and (clouded or gap)
            and not found.code.on_its_face
        ):
            message = f"{finding.message}; but the record is in doubt"
            finding = evolve(finding, severity=Severity.UNDECIDED, message=message)
        yield finding
        clouded |= found.code.clouds and found.fault.caveat is not Caveat.DEALT_AGAIN


def _without_echoes(faults: list[Found]) -> Iterator[Found]:
    causes: list[Found] = []
    slips = 0
    for found in faults:
        echo = 0 < found.fault.off_by <= slips or any(_echoes(found, cause) for cause in causes)
        slips += found.fault.slip
        if not echo:
            causes.append(found)
            yield found


def _echoes(found: Found, cause: Found) -> bool:
    code = found.code
    if found.street != cause.street and cause.code.upsets is not Upset.DECK:
        return False
    return bool(code.echoes & cause.code.upsets) or (code.repeats and code is cause.code)


_OTHER_ORDER = "trips-beat-straight"


def _with_benefit_of_doubt(
    replayer: Replayer, findings: tuple[Finding, ...]
) -> tuple[Finding, ...]:
    hand, table = replayer.hand, replayer.table
    options = hand.header.options
    if replayer.book_is_assumed:
        rivals = {n: Replayer(hand, table.game, shipped_book(n), True) for n in LIVE_BOOKS[1:]}
        findings = _weighed(findings, rivals, "No rule book is named")
    if table.book.short_deck_order == "either" and _OTHER_ORDER in table.game.options:
        swapped = tuple(sorted({*options} ^ {_OTHER_ORDER}))
        rival = Replayer(hand, find_game(table.game.name, swapped), table.book)
        doubt = "The log does not say whether trips beat a straight"
        findings = _weighed(findings, {"the other order": rival}, doubt)
    if untold := _options_cut_off(replayer):
        rival = Replayer(hand, find_game(table.game.name, (*options, *untold)), table.book)
        doubt = "The record stops before the play shows what was dealt"
        findings = _weighed(findings, {f"a {' '.join(untold[::-1])} game": rival}, doubt)
    return findings


def _options_cut_off(replayer: Replayer) -> list[str]:
    """A log names neither a bomb pot nor a double board. Only the betting on them shows them."""
    table = replayer.table
    stops = table.header.site and replayer.settlement.cut_short
    if not (stops or table.noted(CutShort)):
        return []
    second = [
        at for at, event in replayer.events if isinstance(event, BoardDealt) and event.board == 2
    ]
    possible = {
        "bomb-pot": not table.actions and {post.kind for post in table.posts} == {Post.ANTE},
        "double-board": bool(second) and table.last_action_at < second[0],
    }
    untold = table.game.options.keys() - {*table.header.options}
    return [option for option in possible if possible[option] and option in untold]


def _weighed(
    findings: tuple[Finding, ...], rivals: dict[str, Replayer], doubt: str
) -> tuple[Finding, ...]:
    for rival in rivals.values():
        rival.run()
    weighed = []
    for finding in findings:
        allowing = [name for name, rival in rivals.items() if _allows(rival, finding)]
        if finding.severity is Severity.VIOLATION and allowing:
            message = f"{finding.message}. {doubt}, and {listed(allowing)} would allow it"
            finding = evolve(finding, severity=Severity.UNDECIDED, message=message)
        weighed.append(finding)
    return tuple(weighed)


def _allows(rival: Replayer, finding: Finding) -> bool:
    """Rules that object earlier on the same ground do not allow the play either."""
    return not any(
        other.event == finding.event
        or (moves_chips(other.code) and moves_chips(finding.code))
        or (other.code == finding.code and (other.event or 0) < (finding.event or 0))
        for other in _sifted(rival)
        if other.severity is Severity.VIOLATION
    )
