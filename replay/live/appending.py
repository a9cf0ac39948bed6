"""Hands that are stored as they are played, and judged at each event.

A position counts every event that a hand holds, derived ones included. The events of one append
take the positions from the expected one on, in their order, and any milestones that they give
rise to follow them. So a sender knows where each of its own events lies, and needs only the
reply's `position` for its next append.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from attrs import evolve, frozen

from ledger.coherence import incoherence
from ledger.errors import BadRecord
from ledger.events import (
    BetReturned,
    Decision,
    Event,
    Milestone,
    Post,
    Posted,
    Raked,
    Seated,
    WagerSettled,
)
from ledger.hand import Hand
from ledger.store import Assessment, Ledger, Receipt, StalePosition
from replay.assessing import SENT, TYPED, assess, assess_replayed
from replay.auditor import open_hand, report_on
from replay.milestones import ENGINE, milestones
from replay.replayer import Replayer
from replay.report import Finding, Report
from replay.rules.book import Book
from replay.rules.games import find_game
from replay.rules.shelf import shipped_book
from replay.settlement.settlement import Settlement
from replay.story import sentences
from replay.story.frames import Landmark
from replay.story.turns import ToAct, to_act
from replay.story.wire import to_json
from replay.trail import ending, trail_of
from replay.unfinished import is_over, is_played_out

# While a hand is open, what is still to come may mend these.
_PROVISIONAL = frozenset(
    {
        "hand-cut-short",
        "no-payout",
        "unknown-cards",
        "hand-not-shown",
        "winner-mucked",
        "pot-misstated",
        "rake-not-stated",
        "uneven-rake",
        "chips-not-conserved",
        "wrong-odd-chip",
    }
)
# These stand only once they point at the event that states the amount.
_PROVED_BY = {"wrong-uncalled-bet": BetReturned, "wrong-rake": Raked, "wrong-payout": WagerSettled}


@frozen(kw_only=True)
class Progress:
    """Where a hand stands. Nothing in it is redacted."""

    played_out: bool = False  # The betting and dealing are over.
    over: bool = False  # And it is paid in full, or was called off.
    findings: tuple[Finding, ...] = ()  # Those that no later event could mend.
    to_act: ToAct | None = None
    waiting: str | None = None  # What the dealer does next, when it is nobody's turn.
    report: Report | None = None  # Of the record so far. There is none until somebody is seated.


@frozen(kw_only=True)
class Reply:
    """`as_dict` gives these fields under the same names, with amounts as decimal strings."""

    key: int
    position: int  # For the next append to expect.
    repeated: bool  # It was a retry, and nothing more was stored.
    findings: tuple[Finding, ...]  # Only those that these events proved.
    milestones: tuple[Landmark, ...]  # Stored after these events.
    to_act: ToAct | None
    waiting: str | None
    over: bool
    report: Report | None  # Once the betting and dealing are over: it says who should win what.

    def as_dict(self) -> dict[str, Any]:
        data: dict[str, Any] = to_json(self)
        return data


def start(
    ledger: Ledger, hand: Hand, request_id: str | None = None, book: Book | None = None
) -> Reply:
    """Begin a live hand with its `HandStarted` and any events after that."""
    source = hand.source if hand.source.name == TYPED else evolve(hand.source, name=SENT)
    step = _Step(Hand((), (), source), hand.events, hand.lines, book)
    # With nobody seated yet, nothing has been replayed. Once stored, a header cannot be mended.
    find_game(hand.header.game, hand.header.options)
    if hand.header.rules and not book:
        shipped_book(hand.header.rules)
    return step.reply(ledger.start(step.hand, request_id, assessment=step.assessment()))


def append(
    ledger: Ledger,
    key: int,
    events: Sequence[Event],
    expected_position: int,
    request_id: str | None = None,
    book: Book | None = None,
    *,
    lines: Sequence[int] = (),
    text: str = "",
    _from_its_file: bool = False,  # A watched file has added to a hand that was imported from it.
) -> Reply:
    """Store more events durably, all or none, and judge them. An illegal action is stored too.

    A retry, known by its request id or by the same events at the same position, stores nothing
    and gets the same reply. Raises `StalePosition`, `RequestReused`, `NoSuchHand`, or `BadRecord`
    for events that cannot belong to the hand. `text` is added to the hand's source, and `lines`
    gives each event's line in that.
    """
    hand = ledger.hand(key)
    if not 0 < expected_position <= len(hand.events):
        raise StalePosition(key, expected_position, len(hand.events))
    before = Hand(hand.events[:expected_position], hand.lines[:expected_position], hand.source)
    if expected_position < len(hand.events):
        # Hands only grow, so this stores nothing: the ledger knows the retry, or refuses it.
        unused = Assessment(book="", engine=ENGINE, verdict="")
        receipt = ledger.extend(key, events, expected_position, request_id, assessment=unused)
        return _Step(before, events, lines, book).reply(receipt)
    if hand.source.name not in (TYPED, SENT) and not _from_its_file:
        raise BadRecord(f"hand @{key} was imported, so it takes no live events; amend it instead")
    if ending(trail_of(hand)):
        raise BadRecord(f"hand @{key} was voided or amended, so it takes no more events")
    step = _Step(before, events, lines, book)
    receipt = ledger.extend(
        key,
        step.hand.events[expected_position:],
        expected_position,
        request_id,
        assessment=step.assessment(),
        lines=step.hand.lines[expected_position:],
        text=text,
    )
    return step.reply(receipt)


def progress(hand: Hand, book: Book | None = None) -> Progress:
    return _follow(hand, book)[0]


def _follow(hand: Hand, book: Book | None) -> tuple[Progress, Replayer | None]:
    if not any(type(event) is Seated for _, event in hand.standing()):
        return Progress(waiting="the players' seats"), None
    replayer = open_hand(hand, book)
    for _ in replayer.steps():
        pass
    turn = to_act(replayer.table)  # Before settling, which closes the round.
    report = report_on(replayer.settle())
    if is_over(replayer):
        over = Progress(played_out=True, over=True, findings=report.findings, report=report)
        return over, replayer
    now = Progress(
        played_out=is_played_out(replayer),
        findings=tuple(finding for finding in report.findings if _is_proved(finding, replayer)),
        to_act=turn,
        waiting=None if turn else _waiting_for(replayer),
        report=report,
    )
    return now, replayer


def _is_proved(finding: Finding, replayer: Replayer) -> bool:
    event = replayer.hand.events[finding.event or 0]
    if finding.code in _PROVED_BY:
        return isinstance(event, _PROVED_BY[finding.code])
    if type(event) is Posted and event.kind in (Post.KILL, Post.ENTRY):
        return replayer.table.actions > 0  # Until then, a blind may make up the difference.
    return finding.code not in _PROVISIONAL


def _waiting_for(replayer: Replayer) -> str:
    table, settlement = replayer.table, replayer.settlement
    if not isinstance(settlement, Settlement):
        dealing = not is_played_out(replayer)
        return "wagers and cards" if dealing else "the house's hand, and each bet's result"
    if not table.actions and not is_played_out(replayer) and table.street == 0:
        return "the forced bets and the deal"
    if not settlement.finished:
        street = table.game.streets[table.street + (not table.left_to_act)]
        return f"the cards for {street.phrase}"
    if settlement.payments.recorded:
        return f"the last {table.money(settlement.shortfall)} of the pot"
    return "the payout" if settlement.decided else "the players' hands"


class _Step:
    """One append, worked out before the ledger is touched."""

    def __init__(
        self, before: Hand, events: Sequence[Event], lines: Sequence[int], book: Book | None
    ) -> None:
        for event in events:
            if isinstance(event, Decision) or (isinstance(event, Milestone) and event.derived):
                raise BadRecord(f"a derived event or a decision ('{event.tag}') is not sent live")
        hand = _joined(before, events, lines)
        if fault := incoherence(hand):
            raise BadRecord(f"at position {fault[0]}, {fault[1]}")
        self.book = book
        self.now, self.replayer = _follow(hand, book)
        self.known = progress(before, book).findings if self.now.findings else ()
        self.derived = _not_yet_stored(self.replayer) if self.replayer else []
        self.hand = _joined(hand, self.derived, tuple(lines[-1:]) * len(self.derived))

    def assessment(self) -> Assessment:
        return assess_replayed(self.replayer) if self.replayer else assess(self.hand, self.book)

    def reply(self, receipt: Receipt) -> Reply:
        now, replayer = self.now, self.replayer
        known = {(finding.code, finding.player, finding.event) for finding in self.known}
        return Reply(
            key=receipt.key,
            position=receipt.position,
            repeated=receipt.repeated,
            findings=tuple(f for f in now.findings if (f.code, f.player, f.event) not in known),
            milestones=tuple(
                Landmark(each.tag, sentences.milestone(replayer.table, each))
                for each in self.derived
                if replayer
            ),
            to_act=now.to_act,
            waiting=now.waiting,
            over=now.over,
            report=now.report if now.played_out else None,
        )


def _joined(hand: Hand, events: Sequence[Event], lines: Sequence[int]) -> Hand:
    padded = (*hand.lines, *(0,) * (len(hand.events) - len(hand.lines)), *lines)
    return Hand((*hand.events, *events), padded if lines else hand.lines, hand.source)


def _not_yet_stored(replayer: Replayer) -> list[Milestone]:
    stored = Counter(
        evolve(event, derived=None)
        for event in replayer.hand.events
        if isinstance(event, Milestone) and event.derived
    )
    fresh = []
    for _, milestone in milestones(replayer):
        plain = evolve(milestone, derived=None)
        stored[plain] -= 1
        if stored[plain] < 0:
            fresh.append(milestone)
    return fresh
