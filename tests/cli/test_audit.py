import csv
import io

import pytest

import replay
from cli.terminal.data import csv_line
from cli.terminal.text import plain, table
from replay import audit_paths
from tests.cli.harness import ROOT, floorcall, sheet, write

pytestmark = pytest.mark.usefixtures("scratch")
BROKEN = sheet(9).replace("Ben calls", "Ben cals").replace("Ana wins", "Anna wins")


def test_a_finding_gives_its_place_its_line_its_rule_and_the_debt():
    result = floorcall("audit", write("a.hand", sheet(1), sheet(2, "Ben", more="currency: USD")))
    heading, quote, rule, hand, debt, _, summary = result.out.splitlines()
    assert heading.startswith("a.hand:12: violation[wrong-winner]: Ben was paid $20")
    assert quote == "  12 | Ben wins 20"
    assert rule.startswith("  rule: WSOP Live Action Rules")
    assert hand == "  hand 2 (holdem, wsop-live rules)"
    assert debt == "    Ben owes Ana $20"
    assert summary == "Audited 2 hands: 1 clean, 1 with a violation."


def test_a_hand_with_no_payout_gets_the_answer():
    assert "Ana wins 20 from the pot" in floorcall("audit", write("a.hand", sheet(paid=None))).out


def test_notes_are_shown_only_when_asked_for():
    path = write("a.hand", sheet(more="rake: unstated").replace("wins 20", "wins 19"))
    assert floorcall("audit", path).out.count("\n") == 1
    assert "note[rake-not-stated]" in floorcall("audit", path, "--notes").out


@pytest.mark.parametrize(
    ("text", "plainly", "strictly"),
    [
        (sheet(), 0, 0),
        (sheet(paid=None), 0, 1),
        (sheet(paid="Ben"), 1, 1),
        (BROKEN + sheet(paid="Ben"), 2, 2),
    ],
    ids=["clean", "unverifiable", "violation", "unreadable"],
)
def test_exit_status(text, plainly, strictly):
    path = write("a.hand", text)
    assert floorcall("audit", path).status == plainly
    assert floorcall("audit", path, "--strict").status == strictly


def test_jsonl_has_an_object_for_everything_in_order_and_errors_besides():
    path = write("a.hand", sheet(1), BROKEN, sheet(3, "Ben"))
    result = floorcall("audit", path, "gone.txt", "--format", "jsonl")
    assert [(each["hand"], each["verdict"]) for each in result.objects] == [
        ("1", "clean"),
        ("9", "unreadable"),
        ("3", "violation"),
        (None, "unreadable"),
    ]
    broken, missing = result.err.splitlines()
    assert broken.startswith("floorcall: a.hand:10: hand 9: 'cals'")
    assert missing == "floorcall: gone.txt: there is no such file or folder"


def test_each_typing_mistake_is_shown_once_at_its_own_line():
    result = floorcall("audit", write("a.hand", BROKEN))
    assert [line[:9] for line in result.err.splitlines()] == [
        *("a.hand:4:", "  4 | Ana"),
        *("a.hand:6:", "  6 | Ann"),
    ]
    assert result.out == "Audited 1 hand: 1 unreadable.\n"


def test_a_folders_other_files_are_counted():
    write("in/a.txt", "Buy more chips.\n")
    write("in/b.hand", sheet())
    write("in/c.txt", "Order the felt.\n")
    result = floorcall("audit", "in")
    summary = b"Audited 1 hand: 1 clean. Skipped 2 files with no hands. --notes says which.\n"
    assert result == (0, summary, "")


def test_an_internal_error_costs_one_hand(monkeypatch):
    def fragile(hand, book):
        return 1 / 0 if hand.header.hand == "2" else replay.audit(hand, book)

    monkeypatch.setattr("replay.batch.auditing.judge", fragile)
    result = floorcall("audit", write("a.hand", *map(sheet, (1, 2, 3))), "--format", "jsonl")
    assert [each["verdict"] for each in result.objects] == ["clean", "unreadable", "clean"]
    assert result.err.startswith("floorcall: a.hand:7: hand 2: internal error")
    assert result.status == 2


def test_a_settled_finding_shows_and_does_not_fail():
    ruling = 'ruling by Dana at 2025-03-03T21:00 because "the result stands"\n'
    result = floorcall("audit", write("a.hand", sheet(paid="Ben"), ruling))
    assert result.status == 0
    assert "settled[wrong-winner]" in result.out
    assert "owes" not in result.out


def test_colour_is_for_terminals_that_want_it(monkeypatch):
    path = write("a.hand", sheet(paid="Ben"))
    assert "\x1b" not in floorcall("audit", path).out
    assert "\x1b[1;31mviolation" in floorcall("audit", path, terminal=True).out
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in floorcall("audit", path, terminal=True).out


def test_a_long_run_shows_progress_on_a_terminal_only(monkeypatch):
    monkeypatch.setattr("cli.terminal.progress._PATIENCE", 0)
    path = write("a.hand", sheet())
    assert "100%  audited 1 hand" in floorcall("audit", path, terminal=True).err
    assert floorcall("audit", path).err == ""


@pytest.mark.parametrize("format", ["text", "jsonl", "csv"])
def test_a_name_is_only_text(format):
    path = write("a.hand", sheet(paid="Ben", ana='"[red]A\x1b[2J\u202e\x9b"'))
    out = floorcall("audit", path, "--format", format).out
    assert "[red]A" in out
    assert not {"\x1b", "\u202e", "\x9b"} & set(out)


def test_csv_has_a_row_a_finding_and_gives_no_formula():
    path = write("a.hand", sheet(1), sheet(2, paid="Ben").replace("Ben", '"=1+1"'))
    clean, wrong = csv.DictReader(io.StringIO(floorcall("audit", path, "--format", "csv").out))
    assert (clean["verdict"], clean["code"]) == ("clean", "")
    assert (wrong["code"], wrong["line"], wrong["player"]) == ("wrong-winner", "12", "'=1+1")
    assert wrong["debts"] == "'=1+1 owes Ana 20"


def test_a_negative_amount_stays_a_number():
    assert csv_line(["-2.85", -3, "-2+3", "\t@x", None]) == "-2.85,-3,'-2+3,' @x,\n"


def test_columns_allow_for_wide_characters():
    assert table([("小陈", 5), ("Ana", 120)], right={1}) == ["小陈    5", "Ana   120"]
    assert plain("a\nb\udc80") == r"a\nb\udc80"


@pytest.mark.parametrize("command", ["audit", "replay", "events"])
def test_each_typing_mistake_gets_its_own_line(tmp_path, command):
    path = tmp_path / "typed.hand"
    path.write_text("game: suoha\nseat 1: Ana 200\nAna cals 4\nAnna folds\n", "utf-8")
    result = floorcall(command, path)
    assert result.status == 2
    assert result.err.splitlines() == [
        f"{path}:3: unreadable: 'cals' is not an action; did you mean 'calls'?",
        "  3 | Ana cals 4",
        f"{path}:4: unreadable: 'Anna' is not a seated player; did you mean 'Ana'?",
        "  4 | Anna folds",
    ]


@pytest.mark.parametrize("format", ["text", "jsonl"])
def test_skipped_files_do_not_fail_a_run_but_can_be_seen(format):
    write("out/a.hand", sheet())
    write("out/README.md", "The server writes here.\n")
    write("out/b.jsonl", "")
    plain = floorcall("audit", "out", "--format", format)
    assert "kipped 2 files with no hands" in plain.out + plain.err
    for flag in ("--strict", "--notes"):
        result = floorcall("audit", "out", "--format", format, flag)
        readme, empty = result.err.splitlines()
        assert (result.status, "README.md" in readme) == (0, True)
        assert empty.endswith("b.jsonl: the file is empty")


def test_only_so_many_skipped_files_are_named(monkeypatch):
    monkeypatch.setattr("replay.batch.totals.MOST_NAMED", 2)
    monkeypatch.setattr("replay.batch.chunks.CHUNK_SIZE", 1)
    write("out/a.hand", sheet())
    for name in "bcdef":
        write(f"out/{name}.txt", "")
    first, second, rest = floorcall("audit", "out", "--strict").err.splitlines()
    assert ("b.txt" in first, "c.txt" in second) == (True, True)
    assert rest.endswith("skipped 3 more files with no hands")


@pytest.mark.parametrize(
    "statement",
    [
        "规则：澳门",
        "規則： 澳門",
        "rules: card hall",
        "ante: 1; Rule Book : Tad",
        'table: "#1"; rules: x',
    ],
)
def test_an_unknown_book_is_given_its_line(statement):
    text = sheet().replace("rules: wsop-live; ", "").replace("seat 1", f"{statement}\nseat 1")
    path = write("a.hand", "# House rules: card room, x or 澳门\n", text)
    assert "a.hand:4: " in floorcall("audit", path).err


def test_leaving_out_flawless_hands_changes_no_total_and_hides_no_finding():
    folder = ROOT / "fixtures"
    paths = [folder / "cases", folder / "tables", folder / "formats" / "pokerstars"]
    whole, brief = audit_paths(paths), audit_paths(paths, flawless=False)
    reports, kept = list(whole), list(brief)
    telling = [each for each in reports if each.findings or each.debts()]
    assert [each for each in kept if each.findings or each.debts()] == telling
    assert telling and len(kept) < len(reports)
    assert brief.finish() == whole.finish()
