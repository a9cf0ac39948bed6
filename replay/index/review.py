"""Compares newly stored hands with the rest of the ledger, and keeps the results in its index.

What is kept must depend only on the record, and not on the steps in which it grew, because
`verify` works it all out again. So a round looks again at every hand that a change could bear on.
"""

from functools import cache, lru_cache

from ledger.errors import BadRecord
from ledger.findings import Severity
from ledger.store import Ledger, LedgerDamaged, Place, Review, Reviews
from replay.checks.across_hands import CONFLICTING_RECORDS, OF_STACKS
from replay.index.assessing import mark_of, may_hold_debt
from replay.index.remarks import Remarks
from replay.index.stored_books import as_stored
from replay.judging.floor_decisions import is_open, merged, with_trail
from replay.judging.report import Finding, Report
from replay.records.identity import one_hand
from replay.records.record import Record
from replay.records.same_hand import SameHand
from replay.records.traces import may_not_follow
from replay.rules.book_files import book_for
from replay.sessions.hand_result import HandResult, hand_result
from replay.sessions.kills import LOOK_BACK
from replay.sessions.session import findings_after

_AT_A_TIME = 2000  # Hands to a transaction. Live tables get their turn between two.
_READ_AT_A_TIME = 200
_KEPT_OPEN = 256
_MOST_RECORDS = 32  # Of one hand, compared each with each. Past it, each only with its nearest.
_REACH = 10  # Places after a hand that a change to it can bear on, as a kill's leg or a debt does.


def review(ledger: Ledger) -> dict[int, tuple[Finding, ...]]:
    """Bring the findings across hands up to date. Returns the open ones of the hands it looked at.

    Call it after appending, and before reading.
    """
    found: dict[int, tuple[Finding, ...]] = {}
    while ledger.awaits_review():
        with ledger.reviewing() as reviews:
            for key, findings in review_some(reviews).items():
                found[key] = findings
                if not findings:
                    del found[key]
    return found


def review_some(reviews: Reviews) -> dict[int, tuple[Finding, ...]]:
    return _Round(reviews).run()


class _Round:
    def __init__(self, reviews: Reviews) -> None:
        self.reviews = reviews
        self.record = lru_cache(_KEPT_OPEN)(self._record)
        self.same_hand = lru_cache(_KEPT_OPEN)(self._same_hand)
        self.result = lru_cache(_KEPT_OPEN)(self._result)
        self.matches = cache(self._matches)
        self.found: dict[int, tuple[Finding, ...]] = {}
        self.previous: dict[int, Place] = {}

    def run(self) -> dict[int, tuple[Finding, ...]]:
        reviews = self.reviews
        keys, alike, places, kills = reviews.file_traces(_AT_A_TIME, _READ_AT_A_TIME)
        self.previous = {later.hand: earlier for earlier, later in reviews.neighbours(places)}
        followed = {earlier.hand for earlier in self.previous.values()}
        for changed in sorted({*alike, *reviews.remarks(keys)}):
            for key in self._touched_by(changed):
                if key not in self.found:
                    places += filter(None, (record.place for record in self._judge(key)))
        nearby = {place.hand: place for place in places}
        for place in {place[:3]: place for place in places if place.hand not in followed}.values():
            nearby |= {later.hand: later for later in reviews.after(place, _REACH)}
        for place in kills:
            nearby |= {later.hand: later for later in reviews.until_next_kill(place)}
        faulted = reviews.faulted(list(nearby))
        for key, place in nearby.items():
            if key not in self.found and (key in faulted or self._is_suspect(place)):
                self._judge(key)
        self.record.cache_clear()  # They refer back to this round, so nothing else would free them.
        self.same_hand.cache_clear()
        self.result.cache_clear()
        return self.found

    def _touched_by(self, key: int) -> list[int]:
        """A record, those that it matches, and all that were last taken to be of their hand."""
        near = [key, *self.matches(key)]
        known = map(Remarks.decode, self.reviews.remarks(near).values())
        return near + [other for remarks in known for other in remarks.records]

    def _is_suspect(self, place: Place) -> bool:
        if not place.carry_over:
            return False
        known = self.previous.get(place.hand)
        earlier = [known] if known else self.reviews.before(place)
        return bool(earlier) and all(
            may_not_follow(e, place, self.reviews.last_kill) for e in earlier
        )

    def _record(self, key: int) -> Record | None:
        try:
            hand = self.reviews.hand(key)
            return Record(key, hand, book_for(hand))
        except (BadRecord, LedgerDamaged):
            return None

    def _matches(self, key: int) -> list[int]:
        record, found = self.record(key), []
        for other in map(self.record, self.reviews.alike(key, record.trace) if record else ()):
            # Always asked the same way round, so that each of two finds the other or neither does.
            if record and other and one_hand(*sorted((record, other), key=lambda r: r.key)):
                found.append(other.key)
        return found

    def _every_record(self, key: int) -> list[int] | None:
        """The keys of all the records of one hand, unless there are too many."""
        keys = [key]
        for each in keys:
            keys += [other for other in self.matches(each) if other not in keys]
            if len(keys) > _MOST_RECORDS:
                return None
        return keys

    def _same_hand(self, key: int) -> SameHand:
        keys = self._every_record(key) or [key, *self.matches(key)]
        return SameHand(list(filter(None, map(self.record, keys))))

    def _judge(self, key: int) -> list[Record]:
        """Review every record of one hand, and return them."""
        same_hand = self.same_hand(key)
        records = same_hand.records
        judged = records if self._every_record(key) else [r for r in records if r.key == key]
        remarks = {
            record: Remarks(
                tuple(same_hand.conflicts(record) or self._across(record, same_hand)),
                tuple(view.key for view in same_hand.views[record]),
                tuple(same_hand.shared(record)),
                tuple(other.key for other in records if other is not record),
            )
            for record in records
        }
        reports = {r: remarks[r].added_to(as_stored(r.replayer), r.trail) for r in records}
        counted = min(same_hand.standing, key=lambda r: _rank(reports[r]), default=None)
        if not records:
            self.reviews.keep(key, None)
        for record in judged:
            report, said = reports[record], remarks[record]
            across = report.findings[len(report.findings) - len(said.findings) :]
            counts = record is counted or bool(record.ending)
            owing = may_hold_debt(report, record.hand)
            kept = Review(report.verdict, counts, owing, tuple(map(mark_of, across)), said.encode())
            self.reviews.keep(record.key, None if counts and said == Remarks() else kept)
            self.found[record.key] = tuple(filter(is_open, across))
        return judged

    def _across(self, record: Record, same_hand: SameHand) -> list[Finding]:
        """What a session finds in a hand, given the few before it.

        If the hand could follow any of several, it is enough that it follows one rightly.
        """
        place = record.place
        if not place or record not in same_hand.standing or not self._is_suspect(place):
            return []
        if (later := self.result(record.key)) is None:
            return []
        last_kill = self.result(key) if (key := self.reviews.last_kill(place)) else None
        verdicts = [self._after(earlier, later, last_kill) for earlier in self._predecessors(place)]
        return min(verdicts, key=len, default=[])

    def _after(self, last: Place, later: HandResult, last_kill: HandResult | None) -> list[Finding]:
        found = findings_after(
            self._history(last, LOOK_BACK if later.kill else 1), later, last_kill
        )
        if later.kill or not any(map(_accuses_a_stack, found)):
            return found
        # The chips may put right a wrong payout of some hands ago.
        history = self._history(last, LOOK_BACK)
        if not any(player.amends for hand in history for player in hand.players):
            return found
        still = {(each.code, each.player) for each in findings_after(history, later, last_kill)}
        return [each for each in found if (each.code, each.player) in still]

    def _result(self, key: int) -> HandResult | None:
        same_hand = self.same_hand(key)
        for record in same_hand.records:
            if record.key == key:
                trail = merged(record.trail, same_hand.shared(record))
                report = with_trail(as_stored(record.replayer), trail)
                return hand_result(record.replayer, report, key, trail)
        return None

    def _predecessors(self, place: Place) -> list[Place]:
        """Nothing is proved by a record that another contradicts."""
        found = []
        for earlier in self.reviews.before(place):
            same_hand = self.same_hand(earlier.hand)
            if any(r.key == earlier.hand and not same_hand.rivals(r) for r in same_hand.standing):
                found.append(earlier)
        return found

    def _history(self, last: Place, hands: int) -> list[HandResult]:
        """So many hands, in their order, that end with this one."""
        places = [last]
        while len(places) < hands and (earlier := self._predecessors(places[-1])):
            places.append(earlier[0])
        return [result for place in reversed(places) if (result := self.result(place.hand))]


def _accuses_a_stack(finding: Finding) -> bool:
    return finding.code in OF_STACKS and finding.severity is Severity.VIOLATION


def _rank(report: Report) -> tuple[int, int]:
    """Of views, the one that proves most counts. Of rivals, the one ruled on, or else the first."""
    conflicts = [f for f in report.findings if f.code == CONFLICTING_RECORDS.name]
    if conflicts:
        return any(map(is_open, conflicts)), 0
    severities = {finding.severity for finding in report.findings}
    return 0, -1 if Severity.VIOLATION in severities else Severity.UNDECIDED in severities
