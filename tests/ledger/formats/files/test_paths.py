import io
import sys
from pathlib import Path

import pytest

from ledger.errors import FloorcallError
from ledger.formats.files.reading import Skipped, read_paths, read_text, split_paths, split_stream
from tests.ledger.formats.files.samples import many, outcomes, stars

PHH = Path(__file__).parents[4] / "fixtures" / "formats" / "phh" / "holdem.phh"
PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256))
OTHER_ROOM = b"Deal 5\nSeat 1 Ana 100\nSeat 2 Ben 100\nAna bets 4\nBen folds\n"


def save(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(data if isinstance(data, bytes) else data.encode())


@pytest.mark.parametrize("kind", [str, Path])
def test_one_path_needs_no_list(tmp_path, kind):
    save(tmp_path, {"a.txt": stars(2)})
    assert outcomes(read_paths(kind(tmp_path / "a.txt"))) == ["2"]


def test_folders_are_read_in_order_of_name(tmp_path):
    save(tmp_path, {"c.txt": stars(4), "b/x.png": stars(3), "a.txt": stars(2), ".a": stars(1)})
    assert outcomes(read_paths([tmp_path])) == ["1", "2", "3", "4"]


@pytest.mark.skipif(sys.platform == "win32", reason="links need privileges")
def test_a_loop_of_links_is_walked_once(tmp_path):
    save(tmp_path, {"a/hands.txt": stars()})
    (tmp_path / "a" / "loop").symlink_to(tmp_path)
    assert outcomes(read_paths([tmp_path])) == ["1"]


def test_a_folder_skips_only_what_is_plainly_not_a_hand_history(tmp_path):
    clutter = {
        ".git/HEAD": "",
        "README.md": OTHER_ROOM,
        "empty": "",
        "logo.png": PNG,
        "todo": "Tea",
    }
    save(tmp_path, clutter | {"room.txt": OTHER_ROOM, "stars.txt": stars()})
    assert sum(isinstance(piece, Skipped) for piece in split_paths([tmp_path])) == len(clutter)
    unknown, hand = outcomes(read_paths([tmp_path]))
    assert ("--from FORMAT" in unknown, hand) == (True, "1")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "the file is empty"),
        ("\ufeff\n\n", "the file is empty"),
        (PNG, "binary"),
        (b"Rar!\x1a\x07\x00" + bytes(50), "RAR archives are not read"),
        ("Dear Ana,\nsee you on Monday.\n", "no hand-history format"),
        ("entry,at,order\n", "holds no hand"),
        ('<description type="Holdem" stakes="Limit $1/$2"/>\n', "Merge"),
        ("#12: Limit Badugi - 30/60\n2024-03-09 21:05:00\n", "KingsClub"),
        ("STATE:0:f:2c3c|4d5d:-5|5:Ana|Ben\n", "ACPC"),
        ("PokerStars Tournament #12, No Limit Hold'em\n9 players\n", "tournament summary"),
    ],
)
def test_a_chosen_file_without_hands_says_why(tmp_path, data, cause):
    save(tmp_path, {"file": data})
    (refusal,) = split_paths([tmp_path / "file"])
    assert cause in refusal.cause
    assert (refusal.source.name, refusal.hand) == (str(tmp_path / "file"), None)


def test_a_missing_path_or_an_empty_folder_does_not_stop_the_run(tmp_path):
    assert outcomes(read_paths([tmp_path / "gone", tmp_path, PHH])) == [
        "there is no such file or folder",
        "there are no hand histories in here",
        "2286",
    ]


def test_a_dash_is_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(many(2).encode())))
    assert outcomes(read_paths(["-"])) == ["1", "2"]


def test_hands_are_found_behind_a_long_preface(tmp_path):
    save(tmp_path, {"mail": "We talked about this at length.\n" * 6000 + stars()})
    (hand,) = read_paths([tmp_path])
    assert hand.source.line == 6001


def test_formats_may_be_joined_in_one_file():
    phh = PHH.read_text(encoding="utf-8").partition("\n")[2]
    hands = list(read_text(stars(1) + phh + stars(2)))
    assert [(hand.source.format, hand.source.line) for hand in hands] == [
        ("pokerstars", 1),
        ("phh", 14),
        ("pokerstars", 52),
    ]


def test_a_format_may_be_named():
    assert "holds no hand" in outcomes(read_text(stars(), format="phh"))[0]
    with pytest.raises(FloorcallError, match="did you mean 'pokerstars'"):
        split_paths([], format="pokerstar")


def test_the_first_hand_comes_before_the_file_is_all_read():
    file = io.BytesIO(many(3000).encode())
    next(split_stream(file, "hands.txt"))
    assert file.tell() < len(file.getvalue()) / 2


@pytest.mark.parametrize(
    "text",
    [
        "Winamax Poker - Tournament summary : Owl(12)\nPlayer : Ana\nYou finished in 2nd place\n",
        "PokerStars Tournament #12, No Limit Hold'em\n1: As (Peru)\n2: 2cKd (Peru)\n3: AhAd (Mali)",
        "Tournament #12, Owl $5, Hold'em No Limit\nBuy-in: $5\n2nd : Hero, $9\n",
        "***** Tournament Summary *****\nTournament ID: 12\nAna finished 2/9\n",
        "Full Tilt Poker Tournament Summary Owl (12) Hold'em No Limit\nBuy-In: $5 + $0.50\n",
        '{"ots": {"spec_version": "1.1.4", "tournament_number": "12"}}\n',
        "player_nickname,player_id,session_start_at,session_end_at,buy_in,buy_out,stack,net\n"
        + '"calls",x1,2025-01-01T20:00:00.000Z,,500,,700,200\n' * 2
        + '"AsKd",x2,2025-01-01T20:00:00.000Z,,500,,300,-200\n' * 3,
    ],
    ids=lambda text: text[:20],
)
def test_what_a_site_writes_beside_its_hands_is_skipped(tmp_path, text):
    save(tmp_path, {"a.txt": stars(), "b.txt": text})
    _, beside = split_paths([tmp_path])
    assert (type(beside), "holds no hands" in beside.cause) == (Skipped, True)


def test_play_under_a_summary_s_title_is_not_skipped(tmp_path):
    text = b"Tournament summary\n" + OTHER_ROOM + b"Chen calls 4\nDana checks\n"
    save(tmp_path, {"a.txt": stars(), "b.txt": text})
    assert "looks like poker" in outcomes(read_paths([tmp_path]))[1]


@pytest.mark.parametrize(
    ("name", "data", "kind"),
    [
        ("b.txt", "{\\rtf1\\ansi\n" + stars(2).replace("\n", "\\\n") + "}", "an RTF document"),
        ("b.doc", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500), "a Word document"),
    ],
)
def test_a_word_processor_s_file_is_refused_by_name_in_a_folder(tmp_path, name, data, kind):
    save(tmp_path, {"a.txt": stars(), name: data})
    hand, refusal = outcomes(read_paths([tmp_path]))
    assert (hand, kind in refusal) == ("1", True)
