"""Each site's habit, in a small hand of our own. A net is the winnings less the wagers."""

import json
from decimal import Decimal

import pytest

from ledger import Ledger
from ledger.events import Seated
from ledger.formats.files.reading import read_text
from replay import Severity, Verdict, audit, audit_stored, import_paths
from replay.judging.auditor import open_hand
from tests.ledger.formats.samples import FIXTURES, edited, read

HABITS = FIXTURES.parent / "habits"
NETS = {
    "888-one-cent-of-rake": "0.03 -0.04",
    "888-uncalled-ante": "-300 300",
    "coinpoker-all-in-for-the-ante": "8 52 -60",
    "coinpoker-automatic-blind": "-0.50 -1 1.50 0",
    "coinpoker-cash-out-under-each-pot": "-10 -11 30",
    "converted-second-small-blind-counts": "-1 3 -2",
    "fulltilt-run-twice": "8.50 -10.50",
    "ggpoker-header-gives-the-next-level": "-60 -120 180",
    "ggpoker-tax-that-the-pot-did-not-pay": "1.80 -2",
    "ignition-bovada-2012": "2 -2",
    "ipoker-lone-small-blind-is-live": "-0.50 -1 1.50 0",
    "ipoker-raise-after-short-all-ins": "34 -14 -10 -10",
    "ipoker-run-twice": "0 0",
    "partypoker-blinds-never-written": "400 -200 -200",
    "partypoker-cash-out": "19 -13",
    "partypoker-newcomer-listed-with-nothing": "-1 -2 3",
    "partypoker-two-winners-on-a-line": "-0.50 -0.50",
    "pokernow-blind-straddles": "2 -2 0",
    "pokernow-dead-small-blind": "0 -2 2",
    "pokernow-least-raise-over-straddle": "6 -2 -4",
    "pokernow-listed-before-joining": "-1 1 0 0",
    "pokernow-raise-to-an-all-in-is-a-call": "32 -2 -30",
    "pokernow-short-big-blind-called-in-full": "1 -1",
    "pokernow-small-blind-also-missed-both": "-3 -2 5",
    "pokerstars-home-game": "-1 3 -2",
    "pppoker-betting-before-the-game": "-450 450",
    "suprema-three-boards-in-five-cent-chips": "1.65 -1.65",
    "winamax-blind-passes-over-a-player": "600 -200 -400 0",
    "winamax-both-blinds-in-one-sum": "-1 -2 -3 6",
    "winamax-header-with-new-parts": "-1 1 0 0",
    "winamax-no-ante-so-not-dealt-in": "-230 260 0 -30",
    "winamax-raise-counts-a-dead-blind": "-1 -2 3 0",
    "wpn-least-raise-over-straddle": "6 -2 -4",
    "wpn-unstated-jackpot-fee": "8.75 -10",
}
DOWNLOAD = (FIXTURES / "pokernow-json/cash.json").read_text()


def text_of(habit):
    [path] = HABITS.glob(f"{habit}.*")
    return path.read_text(encoding="utf-8")


def codes(report, severity):
    return [finding.code for finding in report.findings if finding.severity is severity]


@pytest.mark.parametrize("habit", sorted(path.stem for path in HABITS.iterdir()))
def test_the_hand_is_clean_and_everybody_ends_with_what_the_wagers_give(habit):
    hand = read(text_of(habit))
    report = audit(hand)
    assert report.verdict is Verdict.CLEAN, report.findings
    nets = [Decimal(player.recorded_net).scaleb(-hand.header.scale) for player in report.players]
    assert nets == list(map(Decimal, NETS[habit].split()))


@pytest.mark.parametrize(
    ("habit", "old", "new"),
    [
        ("pokernow-listed-before-joining", "joined the game", "requested a seat"),
        ("pokernow-raise-to-an-all-in-is-a-call", " and go all in", ""),
        ("pokernow-least-raise-over-straddle", "raises to 6", "raises to 5"),
        ("ggpoker-header-gives-the-next-level", "(80/160)", "(60/160)"),
        ("ggpoker-tax-that-the-pot-did-not-pay", "Tax", "Bingo"),
        ("wpn-unstated-jackpot-fee", "( Beast )", "( Deep )"),
        ("partypoker-blinds-never-written", "wins 1,200", "wins 1,100"),
        ("converted-second-small-blind-counts", "20:00:00", "20:00:00 ET"),
    ],
)
def test_a_habit_excuses_nothing_beyond_itself(habit, old, new):
    assert audit(read(text_of(habit), (old, new))).verdict is not Verdict.CLEAN


def test_a_habit_is_its_own_sites_alone():
    hand = read(text_of("pokernow-raise-to-an-all-in-is-a-call"))
    assert codes(audit(hand, book="wsop-live"), Severity.VIOLATION) == ["raise-too-small"]


@pytest.mark.parametrize(
    ("habit", "changes"),
    [
        ("suprema-three-boards-in-five-cent-chips", [("Ben collected", "Ana collected")]),
        ("pppoker-betting-before-the-game", [("Ben collected", "Ana collected")]),
        ("ipoker-run-twice", [("SQ H5", "S4 H5")]),
    ],
)
def test_a_wrong_winner_is_still_a_violation(habit, changes):
    report = audit(read(text_of(habit), *changes))
    assert codes(report, Severity.VIOLATION) == ["wrong-winner"]


def test_a_converters_hand_is_not_judged_as_the_site_whose_name_it_borrows():
    assert audit(read(text_of("pppoker-betting-before-the-game"))).rules == "poker-club"


def test_two_conversions_of_one_hand_that_differ_accuse_nobody(tmp_path):
    text = text_of("pppoker-betting-before-the-game")
    (tmp_path / "a.txt").write_text(text)
    (tmp_path / "b.txt").write_text(text.replace("Ana (9000", "Ana (9200"))
    with Ledger(tmp_path / "room.db", "create") as ledger:
        import_paths([tmp_path / "a.txt", tmp_path / "b.txt"], ledger, jobs=1)
        assert codes(audit_stored(ledger, 1), Severity.UNDECIDED) == ["conflicting-records"]


def test_a_short_call_that_the_log_says_was_all_in_accuses_nobody():
    shows = (
        "*** FLOP *** [Kd 8s 3c]\n*** TURN *** [Kd 8s 3c] [2h]\n*** RIVER *** [Kd 8s 3c 2h] [9d]"
    )
    hand = read(
        text_of("pppoker-betting-before-the-game"),
        ("Ana: folds", "Ana: calls 500 and is all-in"),
        ("(600) returned to Ben", f"(100) returned to Ben\n{shows}\nBen: shows [Ac Ad]"),
        (" 900 ", " 1900 "),
    )
    report = audit(hand)
    assert (report.verdict, report.debts()) == (Verdict.UNVERIFIABLE, [])


def test_a_newcomer_with_no_listed_seat_is_placed_by_their_turn_and_not_by_the_reader():
    hand = read(
        text_of("partypoker-newcomer-listed-with-nothing"),
        ("Seat 3: Chen ( $0 USD )", "Seat 3: Dana ( $20 USD )"),
        ("Ana folds", "Dana folds\nAna folds"),
    )
    assert [e.seat for e in hand.events if type(e) is Seated and e.name == "Chen"] == [103]
    replayer = open_hand(hand, None).run()
    assert [player.name for player in replayer.table.order] == ["Ana", "Ben", "Chen", "Dana"]
    assert codes(audit(hand), Severity.UNDECIDED) == ["unread-line"]


@pytest.mark.parametrize("layout", [{"separators": (",", ":")}, {"indent": 4}])
def test_pokernows_download_gives_the_same_hands_on_one_line_or_indented(layout):
    again = read_text(json.dumps(json.loads(DOWNLOAD), **layout))
    assert [hand.events for hand in again] == [hand.events for hand in read_text(DOWNLOAD)]


def test_pokernows_download_counts_cents_and_knows_its_owner():
    first, bounty, *_ = read_text(DOWNLOAD)
    assert (first.header.scale, first.header.hero, first.header.table) == (2, 1, "pglSample")
    assert [player.recorded_net for player in audit(bounty).players] == [
        50 + 100,
        -40 - 50,
        -10 - 50,
    ]


def test_a_broken_hand_in_pokernows_download_costs_only_itself():
    broken = edited(DOWNLOAD, ('"type":6,', '"type":6,,'), ('"type":14', '"type":77'))
    assert [audit(each).verdict for each in read_text(broken)] == [
        Verdict.CLEAN,
        Verdict.UNREADABLE,
        Verdict.UNVERIFIABLE,
        Verdict.CLEAN,
    ]
