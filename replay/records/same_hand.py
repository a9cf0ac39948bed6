"""All the records of one hand: which agree, which conflict, and which of them counts."""

from itertools import combinations

from attrs import evolve

from ledger.events import HOUSE, Amended, Decision, Ruled, Seat, Transfer, Voided
from replay.judging.floor_decisions import identified
from replay.judging.report import Finding
from replay.records.conflicts import conflict, counterparts, differences
from replay.records.record import Record


class SameHand:
    def __init__(self, records: list[Record]) -> None:
        self.records = sorted(records, key=lambda record: record.key)
        current = [record for record in self.records if not isinstance(record.ending, Amended)]
        self.views: dict[Record, list[Record]] = {record: [] for record in records}
        for one, other in combinations(current, 2):
            if not differences(one, other):
                self.views[one].append(other)
                self.views[other].append(one)
        self._current = current
        self._unended = [record for record in current if not record.ending]
        self.standing = [record for record in self._unended if not self._voiding(record)]

    def rivals(self, record: Record) -> list[Record]:
        """The standing records that contradict one."""
        others = self.standing if record in self.standing else []
        return [other for other in others if other not in (record, *self.views[record])]

    def conflicts(self, record: Record) -> list[Finding]:
        return [
            conflict(record, rival, differences(record, rival)) for rival in self.rivals(record)
        ]

    def shared(self, record: Record) -> list[Decision]:
        """A decision is about the hand, and so holds for each view of it, even a withdrawn one's.

        Chips that were paid stay paid whichever record proves true, so of a record that differs,
        the payments pass and nothing else. A superseded record's have passed to its successor.
        """
        if record not in self._current:
            return []
        views = self.views[record]
        held = set(identified(record.trail, record.header.scale))
        decisions: list[Decision] = []
        for other in [*views, *(each for each in self._current if each not in (record, *views))]:
            for mark, ruling in identified(other.trail, other.header.scale).items():
                if mark not in held and (other in views or ruling.transfers):
                    held.add(mark)
                    passed = ruling if other in views else _only_payments(ruling)
                    decisions.append(_reseated(passed, other, record))
        return decisions + ([] if record.ending else [*self._voiding(record)])

    def _voiding(self, record: Record) -> list[Voided]:
        """A void that only threw out a false record does not reach those that say too little."""
        views = self.views[record]
        others = [view for view in views if view in self._unended]
        return [
            view.ending
            for view in views
            if isinstance(view.ending, Voided)
            and not view.ending.record_only
            and all(o in self.views[view] for o in others)
        ]


def _only_payments(ruling: Ruled) -> Ruled:
    return evolve(ruling, codes=(), forgiven=(), number=ruling.number or 1)


def _reseated(ruling: Ruled, source: Record, target: Record) -> Ruled:
    seats: dict[Seat, Seat] = {
        player.seat: target.named[name].seat
        for name, player in source.named.items()
        if name in target.named
    }
    seats |= {a.seat: b.seat for a, b in counterparts(source, target)}

    def moved(each: Transfer) -> Transfer:
        amount = each.amount * 10**target.header.scale // 10**source.header.scale
        return Transfer(seats.get(each.payer, HOUSE), seats.get(each.payee, HOUSE), amount)

    paid, forgiven = map(moved, ruling.transfers), map(moved, ruling.forgiven)
    return evolve(ruling, transfers=tuple(paid), forgiven=tuple(forgiven))
