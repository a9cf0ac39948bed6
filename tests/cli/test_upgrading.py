"""Ledgers of earlier versions, and hands that an earlier reader misread."""

import os
import pickle
import random
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import pytest
from attrs import evolve

import replay
from ledger import Checkpoint, Filters, Ledger, read_text
from ledger.events import Won
from ledger.store import prepare
from replay.index.assessing import for_storing
from replay.index.stored_books import under
from replay.rules.book_files import book_for
from tests.cli.harness import ROOT, floorcall, sheet, start, write
from tests.ledger.store.samples import sql
from tests.ledger.store.test_files import ordinary_user, posix

pytestmark = pytest.mark.usefixtures("scratch")
LEDGERS = ROOT / "fixtures/ledgers"
SIGNED = ("--by", "Eve", "--why", "Seen on the camera")
KILLS = int(os.environ.get("FLOORCALL_KILLS", "2"))
CLUB = 'extends = "wsop-live"\n[rake]\npercent = 5\n'


def listed(*flags):
    hands = floorcall("hands", "--format", "jsonl", *flags).objects
    return [(hand["hand"], hand["rules"], hand["verdict"]) for hand in hands]


def owed():
    return floorcall("owed", "--format", "csv").out.splitlines()[1:]


def verify(name):
    return floorcall("verify", "--against", LEDGERS / f"{name}.checkpoint")


def misread(text, name="a.hand", book=None):
    """Store hands as a reader would have that took Ben for the one who was paid."""

    def wrongly(hand):
        return evolve(
            hand, events=tuple(evolve(e, seat=2) if type(e) is Won else e for e in hand.events)
        )

    with Ledger("floorcall.db", "create") as ledger:
        ledger.append(prepare(for_storing(wrongly(h), book)[:2] for h in read_text(text, name)))


def test_version_1_is_called_stale_and_then_migrated():
    shutil.copy(LEDGERS / "version-1.db", "floorcall.db")
    record = sql("floorcall.db", "SELECT * FROM entries")
    assert (verify("version-1").status, "stale" in verify("version-1").out) == (0, True)
    assert "not proved" in verify("version-1").out
    assert [number for number, *_ in listed()] == ["101", "102", "103"]
    assert (verify("version-1").status, "stale" in verify("version-1").out) == (0, False)
    assert sql("floorcall.db", "PRAGMA user_version") == [(2,)]
    assert sql("floorcall.db", "SELECT * FROM entries") == record


def test_version_1_keeps_the_books_that_were_chosen_and_asks_for_a_rooms_own():
    shutil.copy(LEDGERS / "version-1-books.db", "floorcall.db")
    assert listed() == [
        ("1", "tda", "violation"),
        ("3", "club", "unverifiable"),
        ("5", "roberts", "clean"),
    ]
    assert "rebuild --rules" in floorcall("owed").out
    floorcall("rebuild", "--rules", write("club.toml", CLUB))
    assert listed() == [
        ("1", "tda", "violation"),
        ("3", "club", "violation"),
        ("5", "roberts", "clean"),
    ]
    assert sorted(owed()) == ["Ben,Ana,10,,,,1", "the house,Ana,2,,,pays,2"]
    assert verify("version-1-books").status == 0


@posix
def test_version_1_is_read_whole_where_it_cannot_be_written():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(shutil.copy(LEDGERS / "version-1-books.db", folder))
        sql(path, "UPDATE hands SET verdict = 'clean'")
        before = path.read_bytes()
        path.chmod(0o444)
        path.parent.chmod(0o555)
        with ordinary_user(), Ledger(path) as ledger:
            assert [each.book for each in ledger.hands(Filters(verdict="violation"))] == ["tda"]
            assert [debt.amount for debt in replay.who_owes(ledger).debts] == [10]
            assert ledger.verify().ok
        assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


def test_version_2_opens_whole():
    shutil.copy(LEDGERS / "version-2.db", "floorcall.db")
    assert verify("version-2").status == 0
    assert listed("--figure", "hands") == [
        ("1", "wsop-live", "violation"),
        ("3", "club", "violation"),
        ("5", "wsop-live", "clean"),
    ]
    assert sorted(owed()) == ["Ben,Ana,15,,,,1", "the house,Ana,2,,,pays,3"]
    assert verify("version-2").status == 0


def test_reread_mends_a_hand_and_keeps_its_payments_its_book_and_old_checkpoints():
    misread(sheet(1) + sheet(3, paid="Ben"), book=replay.load_book("tda"))
    floorcall("ruling", "1", *SIGNED, "--pay", "Ben:Ana:5")
    write("kept.txt", floorcall("checkpoint").out)
    told = floorcall("reread").out
    assert "Hand 1 (@1, now @4): violation -> clean" in told
    assert "Ana owes Ben 5" in told
    assert "Read 2 hands again, and 1 was amended. 1 verdict changed." in told
    assert listed("--figure", "hands") == [("3", "tda", "violation"), ("1", "tda", "clean")]
    assert owed() == ["Ben,Ana,15,,,,2 4"]
    assert floorcall("verify", "--against", "kept.txt").status == 0
    assert "none was amended" in floorcall("reread").out


def test_reread_does_not_let_a_void_of_a_rival_record_cancel_the_hand():
    def paid_to_ana(hand):
        return evolve(hand, events=(*hand.events[:-1], Won(1, 20)))

    mispaid = sheet(paid="Ben")
    with Ledger("floorcall.db", "create") as ledger:
        ledger.append(prepare(for_storing(paid_to_ana(h))[:2] for h in read_text(mispaid, "a")))
    floorcall("import", write("b.hand", mispaid, "note: the second copy\n"))
    assert "The hand stands" in floorcall("void", "@2", *SIGNED).out
    floorcall("reread")
    assert owed() == ["Ben,Ana,20,,,,4"]


def test_reread_undoes_no_void_and_no_correction():
    misread(sheet(1))
    floorcall("void", "1", *SIGNED)
    floorcall("import", write("b.hand", sheet(3)))
    with Ledger("floorcall.db", "write") as ledger:
        hand = ledger.hand(key := ledger.find("3"))
        corrected = evolve(hand, events=(*hand.events[:-1], Won(2, 20)))
        replay.amend(ledger, key, corrected, by="Eve", why="The sheet is wrong")
    assert "none was amended" in floorcall("reread").out


@pytest.mark.parametrize("is_reread", [False, True])
@pytest.mark.parametrize("text", [sheet(1), sheet("?") * 2], ids=["numbered", "twins"])
def test_the_same_file_is_known_though_it_now_gives_other_events(text, is_reread):
    misread(text)
    if is_reread:
        floorcall("reread")
    kept = floorcall("checkpoint").out
    assert (
        "already there" in floorcall("import", write("renamed.txt", text.replace("\n", "\r\n"))).out
    )
    assert floorcall("checkpoint").out == kept


def test_a_third_twin_is_new_after_two_were_mended():
    misread(sheet("?") * 2)
    floorcall("reread")
    assert "Imported 1 hand" in floorcall("import", write("a.hand", sheet("?") * 3)).out


def test_a_hand_is_known_when_its_file_is_cut_in_another_place():
    text = sheet(more="time: 2025-03-01 20:00")
    misread(text + "# the next table's notes\n")
    assert "1 hand was already there" in floorcall("import", write("a.hand", text)).out


def test_a_new_reading_comes_whole_from_a_worker():
    [hand] = read_text(sheet())
    sent = pickle.loads(pickle.dumps(under(hand, replay.load_book("tda"))))
    assert (sent, book_for(sent).name) == (hand, "tda")


def test_a_reread_that_is_killed_at_random_loses_and_doubles_nothing():
    hands, chance = 150 * KILLS, random.Random(1)
    misread("".join(sheet(2 * n + 1) for n in range(hands)))
    floorcall("ruling", "@1", *SIGNED, "--pay", "Ben:Ana:5")
    kept = Checkpoint.parse(floorcall("checkpoint").out)
    for _ in range(KILLS):
        with start("reread", stdout=subprocess.DEVNULL) as process:
            length = sql("floorcall.db", "SELECT max(seq) FROM entries")
            while (
                process.poll() is None
                and sql("floorcall.db", "SELECT max(seq) FROM entries") == length
            ):
                time.sleep(0.02)
            time.sleep(chance.uniform(0, 0.05))
            process.kill()
    assert floorcall("reread").status == 0
    with Ledger("floorcall.db") as ledger:
        assert ledger.verify(kept).ok
        assert (ledger.count(), ledger.count(Filters(counted=True))) == (2 * hands, hands)
        assert [(d.payer, d.amount) for d in replay.who_owes(ledger).debts] == [("Ana", 5)]


def test_a_migration_that_stops_half_way_leaves_version_1_as_it_was():
    shutil.copy(LEDGERS / "version-1-books.db", "floorcall.db")
    with Ledger("floorcall.db", "write") as ledger, pytest.raises(ZeroDivisionError):
        ledger.rebuild(lambda hand: 1 / 0)
    assert sql("floorcall.db", "PRAGMA user_version") == [(1,)]
    assert "Nothing has been added" in verify("version-1-books").out
    assert [rules for _, rules, _ in listed()] == ["tda", "club", "roberts"]
