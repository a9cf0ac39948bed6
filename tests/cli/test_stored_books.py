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


@pytest.mark.parametrize(
    "decision", [("ruling", "1", "--pay", "house:Ana:2"), ("settle", "house", "Ana", "2")]
)
def test_a_debt_that_is_paid_under_a_book_is_not_owed_back_without_it(decision):
    floorcall("import", write("a.hand", OVER_RAKED))
    assert floorcall(*decision, *SIGNED, "--rules", write("club.toml", CLUB)).status == 0
    assert floorcall("owed").out == "Nobody owes anything.\n"
    assert floorcall("verify").status == 0


def test_filters_choose_the_hands_that_rebuild_puts_under_a_book():
    write("a.hand", sheet(1, more="table: Oak"), sheet(5, more="table: Elm"))
    floorcall("import", "a.hand")
    assert "keeps its rule book" in floorcall("import", "a.hand", "--rules", "tda").out
    assert floorcall("rebuild", "--table", "Elm").status == 2
    floorcall("rebuild", "--table", "Elm", "--rules", "tda")
    hands = floorcall("hands", "--format", "jsonl").objects
    assert [hand["rules"] for hand in hands] == ["wsop-live", "tda"]


FIVE_RAISES = """hand: 2
game: holdem; betting: limit 4/8; blinds: 2/4; rules: wsop-live
seat 1: Ana 200; seat 2: Ben 200; seat 3: Chen 200; button: 3
Ana posts small blind 2; Ben posts big blind 4
Chen raises to 8; Ana folds; Ben raises to 12; Chen raises to 16; Ben raises to 20
Chen raises to 24; Ben folds; Chen takes back 4; Chen wins 42
"""


@pytest.mark.parametrize(
    ("text", "verdict"), [(FIVE_RAISES, "unverifiable"), (sheet(paid="Ben"), "violation")]
)
def test_without_its_book_a_hand_is_accused_only_of_what_no_book_allows(text, verdict):
    floorcall("import", write("a.hand", text))
    with Ledger("floorcall.db", "write") as ledger:
        assert ledger.listing(1).verdict == "violation"
        ledger.rebuild(books={1: "club"})  # Only its name, as in a version 1 ledger.
        assert ledger.listing(1).verdict == audit_stored(ledger, 1).verdict == verdict
