import gzip
import time
from pathlib import Path

import pytest

from ledger.formats.files import tailing
from ledger.formats.files.reading import read_paths
from ledger.store import Ledger
from replay.live.intake import Intake
from replay.live.watching import Watcher

FORMATS = Path(__file__).parents[3] / "fixtures" / "formats"
STARS = (FORMATS / "pokerstars" / "cash.txt").read_text("utf-8")
SHEET = """hand: 1; game: holdem; blinds: 1/2; seat 1: Ana 50; seat 2: Ben 50; button: 1
Ana posts small blind 1; Ben posts big blind 2; Ana folds
Ben takes back 1; Ben wins 2
"""


def after_a_long_pause(watcher):
    return list(watcher.poll(time.time() + 200))


def events(arrivals):
    return [arrival.reading.events for arrival in arrivals]


@pytest.mark.parametrize(
    "name",
    [
        "888/cash.txt",
        "coinpoker/cash.txt",
        "events/two-hands.jsonl",
        "fulltilt/cash.txt",
        "ggpoker/cash.txt",
        "ignition/cash.txt",
        "ipoker/stud.xml",
        "ohh/tournament.ohh",
        "partypoker/classic.txt",
        "partypoker/with-summary.txt",
        "pokernow/cash.csv",
        "pokerstars/cash.txt",
        "winamax/cash.txt",
        "wpn/cash.txt",
        "wpn-classic/cash.txt",
    ],
)
def test_a_writer_that_pauses_after_every_line_gives_each_hand_whole_and_once(tmp_path, name):
    log, watcher, arrivals = tmp_path / "log", Watcher([tmp_path]), []
    for line in [*(FORMATS / name).read_bytes().splitlines(keepends=True), b"\n\n"]:
        with log.open("ab") as file:
            file.write(line)
        if b"starting hand #1 " not in line:  # PokerNow's first buy-ins lie below this row.
            arrivals += after_a_long_pause(watcher)
    whole = list(read_paths([log]))
    assert events(arrivals) == [hand.events for hand in whole]
    assert [arrival.reading.lines for arrival in arrivals] == [hand.lines for hand in whole]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_writes_may_stop_inside_a_character(tmp_path, encoding):
    data = (STARS.replace("Ana", "张三").replace("\n", "\r\n") + "\r\n").encode(encoding)
    log, watcher, arrivals = tmp_path / "log.txt", Watcher([tmp_path]), []
    for end in [*range(1, len(data), 61), len(data)]:
        log.write_bytes(data[:end])
        arrivals += after_a_long_pause(watcher)
    assert events(arrivals) == [hand.events for hand in read_paths([log])]


def test_a_summary_that_lacks_a_seat_is_waited_for_however_long(tmp_path):
    (tmp_path / "log.txt").write_text(STARS[: STARS.index("Seat 3: Chen (big blind)")], "utf-8")
    watcher = Watcher([tmp_path])
    assert not list(watcher.poll(time.time() + 86_400))
    assert [piece.line for piece in watcher.waiting] == [1]


def test_a_large_file_is_read_in_windows_and_never_again(tmp_path, monkeypatch):
    sizes, split = [], tailing.split_stream
    monkeypatch.setattr(tailing, "WINDOW", 4096)
    monkeypatch.setattr(
        tailing,
        "split_stream",
        lambda file, *args, **more: (
            sizes.append(len(file.getvalue())) or split(file, *args, **more)
        ),
    )
    first = STARS[: STARS.index("PokerStars", 10)]
    log, watcher = tmp_path / "log.txt", Watcher([tmp_path])
    log.write_text("".join(first.replace("100000001", str(n)) for n in range(1, 31)), "utf-8")
    assert [a.reading.header.hand for a in watcher.poll()] == [str(n) for n in range(1, 31)]
    sizes.clear()
    with log.open("a", encoding="utf-8") as file:
        file.write(first.replace("100000001", "31"))
    assert [a.reading.header.hand for a in watcher.poll()] == ["31"]
    assert sum(sizes) < 3 * len(first)


def test_a_file_that_is_replaced_is_read_from_its_top(tmp_path):
    log, watcher = tmp_path / "log.txt", Watcher([tmp_path])
    log.write_text(STARS + "\n", "utf-8")
    count = len(after_a_long_pause(watcher))
    log.write_text(STARS.replace("Ana", "Anita") + "\n", "utf-8")
    assert len(after_a_long_pause(watcher)) == count > 1


def test_an_archive_is_read_once_it_is_all_there(tmp_path):
    data, watcher = gzip.compress((STARS + "\n").encode()), Watcher([tmp_path])
    (tmp_path / "log.gz").write_bytes(data[:200])
    arrivals = after_a_long_pause(watcher)
    (tmp_path / "log.gz").write_bytes(data)
    arrivals += after_a_long_pause(watcher)
    assert events(arrivals) == [hand.events for hand in read_paths([tmp_path])]


def test_a_sheet_that_grows_after_it_was_taken_is_no_new_hand(tmp_path):
    log, watcher = tmp_path / "table.hand", Watcher([tmp_path])
    log.write_text(SHEET)
    (first,) = after_a_long_pause(watcher)
    log.write_text(SHEET + "Ben shows As Kd\n")
    (second,) = after_a_long_pause(watcher)
    assert (first.earlier, second.earlier) == (None, first.reading)


def test_what_a_sheet_gains_joins_its_stored_hand(tmp_path):
    log, path = tmp_path / "table.hand", tmp_path / "ledger.db"
    with Ledger(path, "create") as ledger:
        watcher, intake = Watcher([tmp_path], ignore=path), Intake(ledger)
        for text in (SHEET, SHEET + "Ben shows As Kd\n"):
            log.write_text(text)
            assert [each.key for each in intake.store(after_a_long_pause(watcher))] == [1]
        assert ledger.hand(1).source.text == text
        again = Intake(ledger)
        assert not list(again.store(after_a_long_pause(Watcher([tmp_path], ignore=path))))
        assert (again.duplicates, ledger.count()) == (1, 1)
