"""Takes out of a hand and its report every card that was never shown, and every hint of one."""

from typing import Final

from attrs import evolve

from ledger.cards import UNKNOWN
from ledger.events import (
    BoardDealt,
    Burned,
    Cancelled,
    ChargePaid,
    Commented,
    DealerErred,
    Dealt,
    Decision,
    Discarded,
    Event,
    LineUnread,
    Mucked,
    PaidAside,
    Restated,
    Shown,
)
from ledger.findings import Severity
from ledger.hand import Hand
from replay.checks.codes import CODES
from replay.judging.auditor import judge
from replay.judging.report import Finding, Report
from replay.rules.book import Book
from replay.story.masking import is_harmless, mask_source
from replay.story.secrets import Secrets

WITHHELD: Final = "(withheld)"


def redact_hand(hand: Hand, *, reasons: bool = False) -> Hand:
    """The hand as the table saw it, with `??` for each card that was never shown.

    Events keep their positions, and the source text its line numbers. Remarks are withheld whole,
    since words can give a hand away in any spelling. So is the reason for each of the floor's
    decisions, unless `reasons` keeps it as written. Audit the original, never this.
    """
    secrets = Secrets(hand)
    standing = {position for position, _ in hand.standing()}
    drew = {event.seat for event in hand.events if type(event) is Discarded}
    events = []
    for position, event in enumerate(hand.events):
        if type(event) is Shown and not event.cards and event.seat in drew:
            # With the discards hidden, the deal no longer says what a bare `shows` turned up.
            event = Shown(event.seat, secrets.turned_up.get(position, ()))
        if isinstance(event, Decision) and not reasons:
            event = evolve(event, why=WITHHELD)
        events.append(_redact(event, secrets, position in standing))
    return Hand(tuple(events), hand.lines, mask_source(hand, secrets))


def _redact(event: Event, secrets: Secrets, stands: bool) -> Event:
    veil = secrets.veil
    match event:
        case Dealt(seat, down, up):
            return Dealt(seat, veil(seat, down), veil(seat, up))
        case Shown(seat, cards) | Mucked(seat, cards) | Discarded(seat, cards):
            return evolve(event, cards=veil(seat, cards))
        case BoardDealt(cards) if not stands:
            return evolve(event, cards=veil(None, cards))
        case Burned(cards):
            return Burned((UNKNOWN,) * len(cards))
        case DealerErred(_, seat, cards, remark):
            return evolve(event, cards=veil(seat, cards), remark=remark and WITHHELD)
        case Restated(_, seat, _, cards):
            return evolve(event, cards=veil(seat, cards))
        case Commented():
            return Commented(WITHHELD)
        case LineUnread():
            return LineUnread(WITHHELD, "a line of the record was not understood")
        case Cancelled(reason):
            return Cancelled(reason and WITHHELD)
        case PaidAside(reason=reason):
            return evolve(event, reason=_label(reason))
        case ChargePaid(kind=kind):
            return evolve(event, kind=_label(kind))
    return event


def _label(words: str) -> str:
    return words if is_harmless(words) else WITHHELD


def redact_report(
    report: Report, hand: Hand, book: Book | None = None, *, reasons: bool = False
) -> Report:
    """The report of `hand` under `book`, with its verdict and amounts but no unshown card.

    A finding keeps only the words that an audit of the redacted hand would use, so no check can
    give a card away. A note that such an audit would not make is left out.
    """
    public = redact_hand(hand, reasons=reasons)
    twins = judge(public, book).findings
    findings = []
    for finding in report.findings:
        same = [twin for twin in twins if _gist(twin) == _gist(finding)]
        words = [twin.message for twin in same]
        if finding.code in CODES and CODES[finding.code].tells_no_cards:
            words = [finding.message]
        if not words and finding.severity is Severity.NOTE:
            continue
        words = words or [_in_general(finding)]
        message = finding.message if finding.message in words else words[0]
        settled = finding.settled
        if settled and not reasons:
            settled = next((twin.settled for twin in same if twin.settled), "decided by the floor")
        findings.append(evolve(finding, message=message, settled=settled))
    return evolve(report, source=public.source, findings=tuple(findings))


def _gist(finding: Finding) -> tuple[object, ...]:
    return finding.code, finding.severity, finding.event, finding.player


def _in_general(finding: Finding) -> str:
    manual = CODES[finding.code].explanation if finding.code in CODES else finding.code
    fault = " ".join(manual.split(".")[0].split())
    return (
        f"{fault}. The details are withheld, since they could tell of cards that were never shown"
    )
