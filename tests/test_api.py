"""The public functions, as the author of a poker server calls them."""

from decimal import Decimal
from pathlib import Path

import pytest
from attrs import evolve

import replay
from ledger import BadRecord, FloorcallError, Hand, Ledger, read_text
from ledger import events as e
from replay import audit, audit_paths, import_paths, live
from tests.cli.harness import sheet, write

HEADER = e.HandStarted(
    hand="7", game="holdem", betting=e.Betting.LIMIT, small_blind=1, big_blind=2, button=1
)
BLINDS = (
    HEADER,
    e.Seated(1, "Ana", 100),
    e.Seated(2, "Ben", 100),
    e.Posted(1, e.Post.SMALL_BLIND, 1),
    e.Posted(2, e.Post.BIG_BLIND, 2),
)
UNSOUND = [
    ((), 0, "must begin with a 'hand-started' event"),
    (BLINDS[1:], 0, "must begin with a 'hand-started' event"),
    ((*BLINDS, HEADER), 5, "already started"),
    ((*BLINDS, e.Called(1, 1.0)), 5, "'called' event, 'amount' must be a whole number"),
    ((*BLINDS, e.Raised(1, -4)), 5, "'raised' event, 'to' must be a whole number .* not -4"),
    ((*BLINDS, e.Won(1, Decimal(4))), 5, "'won' event, 'amount' must be a whole number"),
    ((*BLINDS, e.Shown(1, ("AS", "kd"))), 5, "'shown' event, 'cards' must be cards"),
    ((*BLINDS, e.Folded(3)), 5, "nobody is seated in seat 3"),
    ((*BLINDS, {"type": "folded", "seat": 1}), 5, "'dict' is no event; event_from_data"),
    ((*BLINDS, e.Ruled(by="a", why="b", at="c", transfers=((1, 2, 3),))), 5, "'ruling' event"),
]


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("a.hand", sheet(1, paid="Ben"), sheet(2), sheet(3))


@pytest.mark.parametrize(("events", "position", "cause"), UNSOUND)
def test_unsound_events_are_named_with_the_cause(events, position, cause):
    hand = Hand(events)
    report = audit(hand)
    [finding] = report.findings
    assert (report.verdict, finding.event) == ("unreadable", position)
    assert report.hand == ("7" if position else None)
    with Ledger("a.db", "create") as ledger:
        for call in (
            replay.tell,
            replay.compare,
            lambda hand: replay.export_hand(hand, "sheet"),
            lambda hand: live.start(ledger, hand),
        ):
            with pytest.raises(BadRecord, match=f"at position {position}, .*{cause}") as refusal:
                call(hand)
            assert str(refusal.value) == finding.message


def test_an_unsound_live_event_is_not_stored():
    with Ledger("a.db", "create") as ledger:
        key = live.start(ledger, Hand(BLINDS)).key
        with pytest.raises(BadRecord, match="at position 6, in the 'raised' event"):
            live.append(ledger, key, [e.Called(1, 1), e.Raised(2, "4")], 5)
        assert ledger.hand(key).events == BLINDS


def test_lists_and_plain_words_mean_what_tuples_and_enums_do():
    header = evolve(HEADER, betting="limit", small_bet=2, big_bet=4)
    events = [header, *BLINDS[1:], e.Dealt(1, down=["As", "Kd"]), e.Raised(1, 5)]
    assert "wrong-bet-size" in [finding.code for finding in audit(Hand(events)).findings]


def test_a_run_gives_its_results_once():
    run, finished = audit_paths("a.hand"), audit_paths("a.hand")
    assert len(list(run)) == run.finish().hands == finished.finish().hands == 3
    for spent in (run, finished):
        with pytest.raises(RuntimeError, match="only once"):
            iter(spent)


def test_a_run_that_was_left_is_finished_whole(monkeypatch):
    monkeypatch.setattr("replay.batch.chunks.CHUNK_SIZE", 1)
    run = audit_paths("a.hand")
    assert any(report.verdict == "violation" for report in run)
    assert run.finish().verdicts == {"violation": 1, "clean": 2}


def test_a_run_that_was_stopped_has_no_totals():
    closed, failed = audit_paths("a.hand"), audit_paths("a.hand", on_progress=lambda _: 1 / 0)
    closed.close()
    with pytest.raises(ZeroDivisionError):
        list(failed)
    for run in (closed, failed):
        with pytest.raises(RuntimeError, match="stopped before its end"):
            run.finish()


def test_a_pattern_that_matches_nothing_is_not_clean():
    assert audit_paths(Path().glob("*.hand")).finish().hands == 3
    with pytest.raises(FloorcallError, match="no file or folder"):
        audit_paths(Path().glob("*.jsonl"))


def test_an_import_is_done_when_it_returns():
    assert import_paths("a.hand", "a.db").hands == 3
    with Ledger("a.db") as ledger:
        assert ledger.count() == 3


@pytest.mark.parametrize("book", ["tda", "club.toml", Path("club.toml")])
def test_a_book_may_be_given_by_name_or_path(book):
    write("club.toml", 'extends = "roberts"\n')
    [hand], stored, signed = read_text(sheet(4)), [], {"by": "Floor", "why": "Asked", "book": book}
    import_paths("a.hand", "a.db", book, on_hand=stored.append)
    with Ledger("a.db", "write") as ledger:
        assert [debt.amount for debt in replay.who_owes(ledger, book=book).debts] == [20]
        begun = live.start(ledger, Hand(BLINDS), book=book)
        reports = [
            stored[0].report,
            audit(hand, book),
            *audit_paths("a.hand", book),
            *replay.audit_ledger(ledger, book),
            replay.audit_stored(ledger, 1, book),
            replay.tell(hand, book).report,
            replay.rule(ledger, 1, **signed).report,
            replay.void(ledger, 2, **signed).report,
            replay.amend(ledger, 3, hand, **signed).report,
            live.append(ledger, begun.key, [e.Folded(1)], begun.position, book=book).report,
        ]
    name = Path(book).stem
    assert {report.rules for report in reports} == {name}
    assert name in [report.rules for report in replay.compare(hand, book).reports]
    assert next(replay.simulate("holdem", book=book)).header.rules == name
    assert "NT" in replay.export_hand(hand, "phh", book)[0]
