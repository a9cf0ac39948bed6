"""An evening that is typed with `next hand`, in a sheet and in `record`."""

import io
import json
import sys

import pytest

from cli.main import main
from ledger import events as ev
from ledger.formats.files.reading import read_text, split_text
from ledger.hand import Hand
from ledger.store import Ledger
from replay import audit
from replay.batch.reading import read_source
from replay.batch.rereading import reread

NAMES = ["Ana", "Ben", "Chen", "Dana", "Eve", "Finn"]
TABLE = """hand: 1; game: limit holdem; bets: 4/8; blinds: 2/4; table: Oak; dealer: Mo
players: Ana 200, Ben 200, Chen 200, Dana 200, Eve 200, Finn 200; button: Finn
"""
# Chen wins Ana's 2 and Ben's 4.
FIRST = TABLE + "Chen raises; Dana, Eve, Finn, Ana and Ben fold; Chen wins the pot\n"
WALK = "folds around; BB wins the pot\n"


def ten_hands():
    """Under the gun raises, and takes the big blind's 8 and the small blind's 2, less 1 rake."""
    hands, nets = [], dict.fromkeys(NAMES, 0)
    for number in range(10):
        small, big, raiser, *others = (NAMES * 3)[number : number + 6]
        hands.append(
            f"{raiser} raises to 8\n{', '.join(others)} and {small} fold\n{big} calls\n"
            f"flop Qh 7s 2d\n{big} checks\n{raiser} bets 4\n{big} folds\n"
            f"{raiser} takes back 4\nrake 1\n{raiser} wins 17\n"
        )
        for name, net in ((small, -2), (big, -8), (raiser, 9)):
            nets[name] += net
    return TABLE + "next hand\n".join(hands), nets


def read(text):
    return [each for piece in split_text(text, format="sheet") for each in read_source(piece)]


def stacks(hand):
    return {e.name: e.stack for e in hand.events if type(e) is ev.Seated}


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    def run(*arguments, typed=""):
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        (tmp_path / "evening.hand").write_text(typed, encoding="utf-8")
        with pytest.raises(SystemExit) as stop:
            main([*arguments, "--ledger", "table.db"])
        return stop.value.code or 0, "".join(capsys.readouterr())

    return run


def players(run):
    status, out = run("sessions", "--format", "jsonl")
    session = json.loads(out.splitlines()[0])
    assert (status, session["findings"]) == (0, [])
    return {each["name"]: each for each in session["players"]}


@pytest.mark.parametrize("command", [("import", "evening.hand"), ("record",)])
def test_ten_hands_need_no_repeated_statement(run, tmp_path, command):
    text, nets = ten_hands()
    assert run(*command, typed=text)[0] == 0
    assert {name: int(each["net"]) for name, each in players(run).items()} == nets
    with Ledger(tmp_path / "table.db") as ledger:
        hands = [hand for _, hand in ledger.stream()]
    assert [hand.header.hand for hand in hands] == [str(n) for n in range(1, 11)]
    assert {(audit(hand).verdict, hand.header.dealer) for hand in hands} == {("clean", "Mo")}
    assert {hand.header.time is None for hand in hands} == {command[0] == "import"}


def test_a_stored_run_is_read_again_and_imported_again_unchanged(run, tmp_path):
    text = FIRST + f"next hand\n{WALK}" * 3 + f"next hand; Ana rebuys 50; Ben leaves\n{WALK}"
    for _ in range(2):
        assert run("import", "evening.hand", typed=text)[0] == 0
    with Ledger(tmp_path / "table.db", "write") as ledger:
        again = reread(ledger)
    assert (again.hands, again.amended, again.failed) == (5, {}, {})
    assert run("verify")[0] == 0
    assert run("replay", "evening.hand", "--hand", "5", typed=text)[0] == 0


@pytest.mark.parametrize("command", [("import", "evening.hand"), ("record",)])
def test_what_happens_between_hands_is_accounted_for(run, command):
    text = (
        f"{FIRST}Chen tips the dealer 1\nBen buys in for 50\nAna cashes out 198\n"
        f"下一手\nDana补码100\nGus sits down in seat 7 with 80\nblinds go up to 3/6\n{WALK}"
        "Chen leaves\nChen cashes out 208\n"
    )
    assert run(*command, typed=text)[0] == 0
    told = {n: (p["bought_in"], p["cashed_out"], p["net"]) for n, p in players(run).items()}
    # Ben has the small blind of 3, and Chen wins it in the big blind.
    assert told["Ana"] == ("200", "198", "-2")
    assert told["Ben"] == ("250", "243", "-7")
    assert told["Dana"] == ("300", "300", "0")
    assert told["Gus"] == ("80", "80", "0")
    assert told["Chen"] == ("200", "208", "8")


def test_record_goes_on_from_the_ledger_and_refuses_an_unfinished_hand(run):
    run("record", typed=FIRST)
    status, out = run("record", typed="next hand\nDana raises\nnext hand\n")
    assert "button: Ana" in out
    assert (status, "the last hand is not finished" in out) == (2, True)


def test_header_lines_change_the_table():
    text = f"{FIRST}next hand\nhand: 9\nbutton: Eve\ndealer: Jo\nseat 1: Ana 150.50\n{WALK}"
    _, hand = read(text)
    assert (hand.header.hand, hand.header.dealer, hand.header.big_blind) == ("9", "Jo", 400)
    assert [stacks(hand)[name] for name in NAMES[:3]] == [15050, 19600, 20600]
    assert hand.events[7:9] == (
        ev.PostedDue(6, ev.Post.SMALL_BLIND),
        ev.PostedDue(1, ev.Post.BIG_BLIND),
    )


@pytest.mark.parametrize(("blind", "status"), [(4, 0), (3, 1)])
@pytest.mark.parametrize("command", [("audit", "evening.hand"), ("record",)])
def test_a_typed_blind_takes_the_place_of_the_carried_one(run, command, blind, status):
    posts = f"Ben posts small blind 2\nChen posts big blind {blind}\n"
    assert run(*command, typed=f"{FIRST}next hand\n{posts}{WALK}")[0] == status


def test_a_player_who_is_skipped_in_a_carried_hand_is_noticed():
    _, hand = read(f"{FIRST}next hand\nEve raises\nFinn folds\nDana calls\n")
    assert "out-of-turn" in [finding.code for finding in audit(hand).findings]


def test_a_mistake_says_why_later_hands_cannot_be_worked_out():
    text = f"{FIRST}next hand\nDana fodls\nnext hand\n{WALK}{FIRST}"
    first, slip, waiting, afresh = read(text)
    assert (type(first), type(afresh), slip.line, waiting.line) == (Hand, Hand, 5, 6)
    assert "follow from the hand at line 4" in waiting.cause
    assert "not finished" in read(f"{TABLE}Chen raises\nnext hand\n{WALK}")[1].cause
    assert "needs a hand before it" in read(f"next hand\n{WALK}")[0].cause
    assert "takes the rules" in list(read_text(f"{FIRST}next hand\n{WALK}"))[1].cause


@pytest.mark.parametrize(
    ("words", "event"),
    [
        ("ben rebuys for another 200", ev.ChipsBought("Ben", 200)),
        ("Ben tops up 40", ev.ChipsBought("Ben", 40, True)),
        ("Ben加买40", ev.ChipsBought("Ben", 40, True)),
        ("Gus buys in for 100", ev.ChipsBought("Gus", 100)),
        ("王五坐下 带300", ev.SatDown("王五", 300)),
        ("Ben sits out", ev.StoodUp("Ben")),
        ("Ben leaves the table with 196", ev.LeftTable("Ben", 196)),
        ("Ben離桌了", ev.LeftTable("Ben")),
        ("Ben兑现196", ev.LeftTable("Ben", 196)),
        ("Ben pays 5 time charge", ev.ChargePaid("Ben", 5, "time")),
        ("Ben给小费2", ev.ChargePaid("Ben", 2)),
        ("Ben's stack is set to 300", ev.StackChanged("Ben", 300)),
        ("the floor sets Ben's stack to 300", ev.StackChanged("Ben", 300)),
        ("Ben is now called Benny", ev.Renamed("Ben", "Benny")),
        ("new dealer: Jo", ev.DealerChanged("Jo")),
        ("Jo takes over as dealer", ev.DealerChanged("Jo")),
        ("荷官换成小王", ev.DealerChanged("小王")),
        ("blinds go up to 5/10 with a 1 ante", ev.BlindsChanged(5, 10, 1)),
        ("盲注升到5/10", ev.BlindsChanged(5, 10)),
    ],
)
def test_plain_words_between_hands(words, event):
    (hand,) = read(FIRST + words)
    assert hand.events[-1] == event


@pytest.mark.parametrize("words", ["Chenn rebuys 20", "Chenn leaves"])
def test_a_slip_in_a_name_makes_no_new_player(words):
    assert "is not a seated player" in read(FIRST + words)[0].cause
