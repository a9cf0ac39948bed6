"""All the records of one hand: which agree, which conflict, and which of them counts."""

from itertools import combinations

from attrs import evolve

from ledger.events import HOUSE, Amended, Decision, Ruled, Transfer, Voided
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
        """A decision is about the hand, and so holds for each view of it."""
        rulings = [
            reseated(ruling, view, record)
            for view in self.views[record]
            for ruling in view.trail
            if isinstance(ruling, Ruled) and not view.ending
        ]
        decisions = dict.fromkeys([*rulings, *self._voiding(record)])
        return [decision for decision in decisions if decision not in record.trail]

    def _voiding(self, record: Record) -> list[Voided]:
        """A void that only threw out a false record does not reach those that say too little."""
        views = self.views[record]
        others = [view for view in views if view in self._unended]
        return [
            view.ending
            for view in views
            if isinstance(view.ending, Voided) and all(o in self.views[view] for o in others)
        ]


def reseated(ruling: Ruled, source: Record, target: Record) -> Ruled:
    seats = {a.seat: b.seat for a, b in counterparts(source, target)}
    finer = target.header.scale - source.header.scale
    transfers = [
        Transfer(
            seats.get(each.payer, HOUSE),
            seats.get(each.payee, HOUSE),
            each.amount * 10**finer if finer >= 0 else each.amount // 10**-finer,
        )
        for each in ruling.transfers
    ]
    return evolve(ruling, transfers=tuple(transfers))
