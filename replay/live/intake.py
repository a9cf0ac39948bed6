"""Stores and audits the hands that a watcher finds."""

from collections.abc import Iterator, Sequence

from attrs import frozen

from ledger.errors import BadRecord
from ledger.hand import Hand, Unreadable
from ledger.store import Ledger, prepare
from replay.index.assessing import Assessed, for_storing
from replay.index.review import review
from replay.index.stored_hands import audit_stored
from replay.judging.auditor import judge, unreadable
from replay.judging.report import Report
from replay.live.appending import add_to
from replay.live.watching import Arrival
from replay.rules.book import Book


@frozen
class Stored:
    report: Report
    key: int | None = None  # `None` for what could not be read.
    is_new: bool = True  # Otherwise it was told before, and something about it has changed.


class Intake:
    def __init__(self, ledger: Ledger, book: Book | None = None) -> None:
        self.ledger, self.book = ledger, book
        self.duplicates = 0
        self._last_keys: dict[str, tuple[int, int]] = {}  # By file: its last hand's line and key.

    def store(self, arrivals: Sequence[Arrival]) -> Iterator[Stored]:
        """A hand that the ledger already holds is only counted."""
        whole: list[Assessed] = []
        for arrival in arrivals:
            if arrival.earlier:
                yield self._continue(arrival.earlier, arrival)
            elif isinstance(arrival.reading, Unreadable):
                yield Stored(unreadable(arrival.reading))
            else:
                try:
                    whole.append(for_storing(arrival.reading, self.book))
                except BadRecord:
                    yield Stored(judge(arrival.reading, self.book))
        imported = self.ledger.append(prepare((each[:2] for each in whole), were_read=True))
        self.duplicates += imported.duplicates
        yield from (Stored(unreadable(refusal)) for refusal in imported.refused)
        across = review(self.ledger)
        for each, key, fresh in zip(whole, imported.keys, imported.fresh, strict=True):
            if key is None:
                continue
            self._last_keys[each.hand.source.name] = each.hand.source.line, key
            if fresh:
                yield Stored(self._audit(key) if across.pop(key, None) else each.report, key)
        yield from (Stored(self._audit(key), key, is_new=False) for key in across)

    def _audit(self, key: int) -> Report:
        return audit_stored(self.ledger, key, self.book)

    def _continue(self, earlier: Hand, arrival: Arrival) -> Stored:
        """A hand that looked whole has grown. What was added joins the stored hand."""
        grown, known = arrival.reading, len(earlier.events)
        line, key = self._last_keys.get(earlier.source.name, (0, 0))
        adds = isinstance(grown, Hand) and grown.events[:known] == earlier.events
        if isinstance(grown, Hand) and adds and line == earlier.source.line:
            stored = self.ledger.growing(key)
            events, lines = grown.events[known:], grown.lines[known:]
            text = grown.source.text[len(stored.hand.source.text) :]
            add_to(self.ledger, key, stored, events, None, self.book, lines, text)
            return Stored(self._audit(key), key, is_new=False)
        cause = "this hand was changed after it was stored; put the ledger right with amend"
        return Stored(unreadable(Unreadable(grown.source, cause, grown.source.line)), is_new=False)
