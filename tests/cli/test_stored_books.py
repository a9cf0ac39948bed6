"""A room's own book is part of the record."""

from pathlib import Path

import pytest

from ledger import Ledger, read_text
from replay import audit_stored, live, load_book
from replay.rules.book_files import book_for, text_of_book
from tests.cli.harness import floorcall, sheet, write

pytestmark = pytest.mark.usefixtures("scratch")
SIGNED = ("--by", "Eve", "--why", "Seen on the camera")
CLUB = 'extends = "wsop-live"\n[rake]\npercent = 5\n'
OVER_RAKED = sheet().replace("Ana wins 20", "rake 3; Ana wins 17")  # 5% of 20 is 1.


def assert_wrong_rake():
    for command in (("hands",), ("audit",), ("replay", "1")):
        assert "wrong-rake" in floorcall(*command).out
    floorcall("replay", "1", "--html", "report.html")
    assert "paid correctly" not in Path("report.html").read_text("utf-8")
    assert "the house owes Ana  2" in floorcall("owed").out
    assert floorcall("verify").status == 0


@pytest.mark.parametrize("name", ["club.toml", "wsop-live.toml", "tda.toml"])
def test_it_is_used_everywhere_with_no_file_at_hand(name):
    floorcall("import", write("a.hand", OVER_RAKED), "--rules", write(name, CLUB))
    Path(name).unlink()
    assert_wrong_rake()
    floorcall("rebuild")
    assert_wrong_rake()
    floorcall("amend", "1", write("b.hand", OVER_RAKED.replace("Jc", "Qc")), *SIGNED)
    assert_wrong_rake()
    assert floorcall("ruling", "1", *SIGNED, "--pay", "house:Ana:2").status == 0
    assert floorcall("audit").status == 0


def test_two_books_of_one_name_are_told_apart():
    floorcall("import", write("a.hand", OVER_RAKED), "--rules", write("club.toml", CLUB))
    later = OVER_RAKED.replace("hand: 1", "hand: 5")
    floorcall(
        "import", write("b.hand", later), "--rules", write("club.toml", CLUB.replace("5", "15"))
    )
    assert [h["verdict"] for h in floorcall("audit", "--format", "jsonl").objects] == [
        "violation",
        "clean",
    ]


def test_a_book_given_to_rebuild_goes_into_the_record():
    floorcall("import", write("a.hand", OVER_RAKED))
    write("kept.txt", floorcall("checkpoint").out)
    floorcall("rebuild", "--rules", write("club.toml", CLUB))
    floorcall("rebuild")
    assert_wrong_rake()
    assert "1 entry has been added" in floorcall("verify", "--against", "kept.txt").out


def test_a_live_hand_keeps_its_book():
    [hand] = read_text(OVER_RAKED)
    with Ledger("room.db", "create") as ledger:
        begun = live.start(ledger, type(hand)(hand.events[:5]), book=write("club.toml", CLUB))
        live.append(ledger, begun.key, hand.events[5:], begun.position)
        assert [finding.code for finding in audit_stored(ledger, 1).findings] == ["wrong-rake"]
        assert ledger.verify().ok


def test_every_setting_comes_back():
    book = load_book(
        write(
            "club.toml",
            'extends = "example-pay-tables"\nchip = 0.25\n'
            "[rake]\npercent = 4.5\ncap_by_players = {2 = 1}\n",
        )
    )
    floorcall("import", write("a.hand", sheet()), "--rules", "club.toml")
    with Ledger("floorcall.db") as ledger:
        stored = book_for(ledger.hand(1))
    assert (stored.chip, stored.rake, stored.pay_tables) == (book.chip, book.rake, book.pay_tables)
    assert text_of_book(stored) == text_of_book(book)


@pytest.mark.parametrize("text", ["", "\n# Our rules\n"])
def test_an_empty_book_is_refused(text):
    result = floorcall("import", write("a.hand", sheet()), "--rules", write("club.toml", text))
    assert (result.status, "is empty" in result.err, Path("floorcall.db").exists()) == (
        2,
        True,
        False,
    )
