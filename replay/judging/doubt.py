"""Where the record leaves the rules open, nobody is accused of what some of them allow."""

from attrs import evolve

from ledger.events import BoardDealt, CutShort, Post
from ledger.findings import Severity
from replay.judging.floor_decisions import PAYOUT_CODES
from replay.judging.replayer import Replayer
from replay.judging.report import Finding
from replay.rules.book_files import LIVE_BOOKS, shipped_book
from replay.rules.games import find_game
from replay.settlement.reasons import listed

_OTHER_ORDER = "trips-beat-straight"


def with_benefit_of_doubt(replayer: Replayer) -> tuple[Finding, ...]:
    hand, table, findings = replayer.hand, replayer.table, replayer.findings
    options = hand.header.options
    if table.book_is_assumed:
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
    stops = table.header.site and any(each.code == "hand-cut-short" for each in replayer.findings)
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
        or {other.code, finding.code} <= PAYOUT_CODES
        or (other.code == finding.code and (other.event or 0) < (finding.event or 0))
        for other in rival.findings
        if other.severity is Severity.VIOLATION
    )
