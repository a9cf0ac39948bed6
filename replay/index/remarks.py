"""What a review keeps about a hand, and the hand's report with that allowed for."""

import json
from typing import Self

from attrs import asdict, evolve, frozen

from ledger.codec import compact_json, decode_event, encode_event
from ledger.events import Decision
from ledger.findings import Blame, Severity
from replay.judging.floor_decisions import merged, with_trail
from replay.judging.report import Finding, Report, verdict_of


@frozen
class Remarks:
    findings: tuple[Finding, ...] = ()
    views: tuple[int, ...] = ()  # The keys of the other records that agree with this one.
    shared: tuple[Decision, ...] = ()  # Decisions that were recorded on those, with our seats.
    records: tuple[int, ...] = ()  # The keys of all the hand's other records.

    def encode(self) -> str:
        shared = list(map(encode_event, self.shared))
        return compact_json([list(map(asdict, self.findings)), self.views, shared, self.records])

    @classmethod
    def decode(cls, text: str | None) -> Self:
        if not text:
            return cls()
        findings, views, shared, records = json.loads(text)
        return cls(
            tuple(
                Finding(**f | {"severity": Severity(f["severity"]), "blame": Blame(f["blame"])})
                for f in findings
            ),
            tuple(views),
            tuple(each for each in map(decode_event, shared) if isinstance(each, Decision)),
            tuple(records),
        )

    def added_to(self, played: Report, trail: list[Decision]) -> Report:
        """`played` is the hand's report before any decision, and `trail` its own decisions."""
        if self.findings:
            findings = played.findings + self.findings
            played = evolve(played, findings=findings, verdict=verdict_of(findings))
        return with_trail(played, merged(trail, self.shared))
