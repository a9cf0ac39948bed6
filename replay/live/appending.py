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

from ledger.errors import BadRecord
from ledger.events import (
    Decision,
    Event,
    Milestone,
)
from ledger.hand import Hand
from ledger.recorded_book import book_text
from ledger.store import Assessment, Ledger, Receipt, StalePosition
from ledger.store.live import Growing
from ledger.validation import BadEvent, incoherence, vetted, vetted_events
from replay.index.assessing import assess, assess_replayed
from replay.index.stored_books import under
from replay.judging.ending import SENT, TYPED
from replay.judging.floor_decisions import ending, trail_of
from replay.judging.milestones import ENGINE, milestones
from replay.judging.replayer import Replayer
from replay.judging.report import Finding, Report
from replay.live.progress import follow, progress
from replay.rules.book import Book
from replay.rules.book_files import BookChoice, book_from, shipped_book
from replay.rules.games import find_game
from replay.story import sentences
from replay.story.frames import Landmark
from replay.story.turns import ToAct
from replay.story.wire import to_json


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
    ledger: Ledger, hand: Hand, request_id: str | None = None, book: BookChoice = None
) -> Reply:
    """Begin a live hand with its `HandStarted` and any events after that."""
    hand, book = vetted(hand), book_from(book)
    source = hand.source if hand.source.name == TYPED else evolve(hand.source, name=SENT)
    step = _Step(under(Hand((), (), source), book), hand.events, hand.lines, book)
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
    book: BookChoice = None,
    *,
    lines: Sequence[int] = (),
    text: str = "",
) -> Reply:
    """Store more events durably, all or none, and judge them. An illegal action is stored too.

    A retry, known by its request id or by the same events at the same position, stores nothing
    and gets the same reply. Raises `StalePosition`, `RequestReused`, `NoSuchHand`, or `BadRecord`
    for events that cannot belong to the hand. `text` is added to the hand's source, and `lines`
    gives each event's line in that.
    """
    events, book = vetted_events(events, expected_position), book_from(book)
    held = ledger.growing(key)
    hand = held.hand
    if not 0 < expected_position <= len(hand.events):
        raise StalePosition(key, expected_position, len(hand.events))
    if expected_position < len(hand.events):
        before = Hand(hand.events[:expected_position], hand.lines[:expected_position], hand.source)
        # Hands only grow, so this stores nothing: the ledger knows the retry, or refuses it.
        unused = Assessment(book="", engine=ENGINE, verdict="")
        receipt = ledger.extend(key, events, expected_position, request_id, assessment=unused)
        return _Step(before, events, lines, book).reply(receipt)
    if hand.source.name not in (TYPED, SENT):
        raise BadRecord(f"hand @{key} was imported, so it takes no live events; amend it instead")
    return add_to(ledger, key, held, events, request_id, book, lines, text)


def add_to(
    ledger: Ledger,
    key: int,
    held: Growing,
    events: Sequence[Event],
    request_id: str | None,
    book: Book | None,
    lines: Sequence[int],
    text: str,
) -> Reply:
    """Store events after all that are held, whether the hand is live or from a file that grew."""
    hand, outline = held.hand, held.outline
    if ending(trail_of(Hand(outline.events))):
        raise BadRecord(f"hand @{key} was voided or amended, so it takes no more events")
    step = _Step(under(hand, book), events, lines, book, text, outline.admits(tuple(events)))
    position = len(hand.events)
    chosen = book_text(step.hand.source)
    receipt = ledger.extend(
        key,
        step.hand.events[position:],
        position,
        request_id,
        assessment=step.assessment(),
        lines=step.hand.lines[position:],
        text=text,
        book="" if chosen == book_text(hand.source) else chosen,
    )
    return step.reply(receipt)


class _Step:
    """One append, worked out before the ledger is touched."""

    def __init__(
        self,
        before: Hand,
        events: Sequence[Event],
        lines: Sequence[int],
        book: Book | None,
        text: str = "",
        is_coherent: bool = False,
    ) -> None:
        for event in events:
            if isinstance(event, Decision) or (isinstance(event, Milestone) and event.derived):
                raise BadRecord(f"a derived event or a decision ('{event.tag}') is not sent live")
        source = evolve(before.source, text=before.source.text + text)
        hand = _joined(evolve(before, source=source), events, lines)
        if not is_coherent and (fault := incoherence(hand)):
            raise BadEvent(fault[1], fault[0])
        followed = follow(hand, book)
        self.now, self.replayer = followed.progress, followed.replayer
        self.known = progress(before, book).findings if self.now.findings else ()
        self.derived = _not_yet_stored(self.replayer, hand) if self.replayer else []
        self.hand = _joined(hand, self.derived, tuple(lines[-1:]) * len(self.derived))

    def assessment(self) -> Assessment:
        return assess_replayed(self.replayer) if self.replayer else assess(self.hand)

    def reply(self, receipt: Receipt) -> Reply:
        now, replayer = self.now, self.replayer
        known = set(map(_gist, self.known))
        return Reply(
            key=receipt.key,
            position=receipt.position,
            repeated=receipt.repeated,
            findings=tuple(f for f in now.findings if _gist(f) not in known),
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


def _gist(finding: Finding) -> tuple[object, ...]:
    return finding.code, finding.severity, finding.player, finding.event


def _joined(hand: Hand, events: Sequence[Event], lines: Sequence[int]) -> Hand:
    padded = (*hand.lines, *(0,) * (len(hand.events) - len(hand.lines)), *lines)
    return Hand((*hand.events, *events), padded if lines else hand.lines, hand.source)


def _not_yet_stored(replayer: Replayer, hand: Hand) -> list[Milestone]:
    if not (derived := milestones(replayer)):
        return []
    stored = Counter(
        evolve(event, derived=None)
        for event in hand.events
        if isinstance(event, Milestone) and event.derived
    )
    fresh = []
    for _, milestone in derived:
        plain = evolve(milestone, derived=None)
        stored[plain] -= 1
        if stored[plain] < 0:
            fresh.append(milestone)
    return fresh
