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


def stored():
    with Ledger("table.db") as ledger:
        return [ledger.hand(each.key) for each in ledger.hands()]


def evening(run, typed, *more):
    """Each player's buy-ins, cash-outs and net, and the findings, of one session."""
    _, printed = run("sessions", "evening.hand", "--format", "jsonl", *more, typed=typed)
    (session,) = map(json.loads, printed.splitlines())
    books = {p["name"]: (p["bought_in"], p["cashed_out"], p["net"]) for p in session["players"]}
    return books, [(f["code"], f["severity"], f["player"]) for f in session["findings"]]


@pytest.mark.parametrize(
    "play",
    [
        "Chen raises; Dana folds; Dana cashes out 200; everyone folds; Chen wins the pot",
        "Chen raises; everyone folds; Dana cashes out 200",
        "Chen raises; everyone folds; Chen cashes out 206; Dana cashes out 200",
    ],
)
def test_one_with_no_claim_on_the_pot_who_cashes_out_is_leaving(run, play):
    books, findings = evening(run, f"{TABLE}{play}\n")
    assert (books["Dana"], books["Chen"]) == (("200", "200", "0"), ("200", "206", "6"))
    assert findings == []


@pytest.mark.parametrize(
    "words", ["tops up to", "rebuys to", "buys in to", "adds on up to", "补码到"]
)
def test_a_top_up_to_a_figure_buys_only_the_difference(run, words):
    books, findings = evening(run, f"{FIRST}Ben {words} 200\nnext hand\nseat 2: Ben 200\n{WALK}")
    assert (books["Ben"], findings) == (("204", "198", "-6"), [])


def test_one_who_cashes_out_more_than_an_unpaid_pot_is_leaving(run):
    play = "Chen calls; folds to Ben; Ben checks; board Qh 7s 2d 9c 3s; checked down\n"
    shown = "Ben shows As Ad; Chen shows Ks Kd; Chen cashes out 196\n"
    books, findings = evening(run, TABLE + play + shown)
    assert (books["Chen"], findings) == (("200", "196", "-4"), [])


def test_a_charge_on_one_who_has_no_chips_comes_from_their_pocket(run):
    typed = ALL_IN.format("table: Oak", "Ana", "Ben") + "Ana wins the pot; Ana and Ben pay time 5"
    books, findings = evening(run, f"{typed}\nBen rebuys 50\nBen cashes out 50")
    assert (books["Ben"], findings) == (("155", "50", "-105"), [])


def test_everyone_else_buys_in_for_another_sum(run):
    bare = TABLE.replace(" 200", "") + "Ana buys in for 100; everyone else buys in for 200\n"
    books, _ = evening(run, FIRST.replace(TABLE, bare))
    assert (books["Ana"][0], books["Ben"][0]) == ("100", "200")


@pytest.mark.parametrize(
    ("before", "after"), [("Ana rebuys 50", ""), ("", "Ana rebuys 50"), ("", "Ana adds on 50")]
)
def test_a_rebuy_is_not_all_that_a_seat_with_no_stack_has(run, before, after):
    first = FIRST.replace(TABLE, f"{TABLE.replace(' 200', '')}{before}\n")
    assert evening(run, f"{first}{after}\nnext hand\n{WALK}Ana cashes out 248\n")[1] == []


def test_purchases_before_the_first_deal_are_in_its_stacks(run):
    typed = FIRST.replace(TABLE, f"{TABLE}Chen buys in for 100; Chen adds on 100\n")
    assert evening(run, typed)[0]["Chen"] == ("200", "206", "6")


@pytest.mark.parametrize(
    ("number", "findings"), [(2, [("unexplained-chips", "violation", "Dana")]), (5, [])]
)
def test_a_seat_with_no_stack_is_followed_from_its_buy_in_while_no_hand_is_missing(
    run, number, findings
):
    first = FIRST.replace(TABLE, TABLE.replace(" 200", "") + "everyone buys in for 200\n")
    books, found = evening(run, f"{first}next hand; hand: {number}\n{WALK}Dana cashes out 500\n")
    assert books["Dana"] == ("200", "500", "0")
    assert [each for each in found if each[1] != "note"] == findings


HEADS_UP = "hand: {}; game: no-limit holdem; blinds: 1/2; players: Ana {}, Ben {}; button: {}\n"


@pytest.mark.parametrize(
    ("second", "severity"),
    [
        ("next hand; seat 1: Ana 299; seat 2: Ben 101\n", "violation"),
        (HEADS_UP.format(2, 299, 101, "Ben"), "undecided"),
    ],
)
def test_chips_passed_heads_up_are_no_reset(run, second, severity):
    _, findings = evening(run, HEADS_UP.format(1, 200, 200, "Ana") + WALK + second + WALK)
    assert findings == [
        ("unexplained-chips", severity, "Ana"),
        ("stack-not-carried", severity, "Ben"),
    ]


ADDED = "seat 4: Dana 300\n"


def test_a_hand_with_no_time_is_of_the_session_that_follows_on_from_it(run):
    _, findings = evening(run, f"{FIRST}next hand; time: 2026-03-01 20:05\n{ADDED}{WALK}")
    assert findings == [("unexplained-chips", "violation", "Dana")]


def test_a_time_of_day_goes_on_past_midnight():
    typed = f"{FIRST}next hand; time: 2026-03-01 23:50\n{WALK}"
    typed += f"next hand; time: 11:55\n{WALK}next hand; time: 00:05\n{WALK}"
    times = [hand.header.time[:16] for hand in read(typed)[2:]]
    assert times == ["2026-03-01T23:55", "2026-03-02T00:05"]


@pytest.mark.parametrize("command", [["record"], ["import", "evening.hand"]])
def test_hands_with_no_numbers_and_one_time_are_compared_in_their_order(run, command):
    typed = FIRST.removeprefix("hand: 1; ")
    for minute in range(3):
        time = "" if command == ["record"] else f"time: 2026-03-01 20:0{minute}\n"
        typed += f"next hand\n{time}{WALK}" + f"next hand\n{WALK}" * 2
    run(*command, typed=typed)
    assert "10 hands: 10 clean" in run("audit")[1]
    times = {hand.header.time for hand in stored()[1:]}
    assert len(times) == (9 if command == ["record"] else 3)


@pytest.mark.parametrize(
    ("asked", "hands"),
    [
        (["--code", "unexplained-chips"], [1]),
        (["--verdict", "violation"], [1]),
        (["--verdict", "clean"], [2]),
        (["--code", "wrong-button"], []),
    ],
)
@pytest.mark.parametrize("path", [["evening.hand"], []])
def test_filters_see_the_findings_from_hand_to_hand(run, path, asked, hands):
    typed = f"{FIRST}next hand\n{ADDED}{WALK}next hand\n{WALK}"
    run("import", "evening.hand", typed=typed)

    def given(command, *more):
        printed = run(command, *path, *asked, *more, "--format", "jsonl", typed=typed)[1]
        return [json.loads(line)["hands"] for line in printed.splitlines()]

    assert given("results", "--player", "Eve") == hands
    assert given("sessions") == [3] * len(hands)


def test_a_filter_on_files_sees_a_short_cash_out_after_the_last_hand(run):
    _, findings = evening(run, f"{FIRST}Dana cashes out 100\n", "--code", "stack-not-carried")
    assert findings == [("stack-not-carried", "violation", "Dana")]


def test_record_keeps_a_rebuy_that_is_typed_in_a_later_run(run):
    run("record", typed=FIRST)
    assert run("record", typed="Ben rebuys 50\nAna tips 1\n")[0] == 0
    run("record", typed=f"next hand\n{WALK}")
    held = stacks(stored()[1])
    assert (held["Ana"], held["Ben"]) == (197, 246)


@pytest.mark.parametrize(
    "after", ["Chen is now called Cal\nnext hand", "next hand\nChen renamed Cal"]
)
def test_a_kill_stays_with_a_player_who_changes_their_name(run, tmp_path, after):
    (tmp_path / "kill.toml").write_text('[kill]\nearned_by = "scoop"\nthreshold = 10')
    typed = f"{FIRST}{after}\neveryone folds\n"
    assert evening(run, typed, "--rules", "kill.toml")[1] == []
    run("import", "evening.hand", "--rules", "kill.toml", typed=typed)
    posts = [e for e in stored()[1].events if isinstance(e, ev.Posted)]
    assert [post.seat for post in posts if post.kind is ev.Post.KILL] == [3]


ALL_IN = """hand: 1; game: NLHE; blinds: 1/2; {}; seat 2: Ana 200; seat 3: Ben 100; seat 4: Chen 50
button: Chen; Chen folds; Ana is all-in; Ben calls; flop Kd 8s 3c; turn 2h; river 9d
{} shows As Ah; {} shows Qs Qh
"""


@pytest.mark.parametrize(
    ("winner", "loser", "chips", "net"), [("Ana", "Ben", 300, 100), ("Ben", "Ana", 100, -100)]
)
def test_one_who_covered_an_all_in_leaves_with_what_nobody_called(run, winner, loser, chips, net):
    typed = (
        ALL_IN.format("table: Oak", winner, loser) + f"{winner} wins 200; Ana cashes out {chips}"
    )
    books, findings = evening(run, typed)
    assert (books["Ana"], findings) == (("200", str(chips), str(net)), [])


@pytest.mark.parametrize(
    ("old", "new", "net"),
    [
        ("flop Kd", "Chen stands up; Ana cashes out for 70; flop Kd", "-30"),
        ("Qh\n", "Qh; Ben wins 200; Ana cashes out for 70\n", "-30"),
        ("Qh\n", "Qh; Ben wins 200; Ana cashes out for 99; Ana ends with 199\n", "-1"),
        ("Qh\n", "Qh; Ben wins 200; Ana cashes out 99\n", "-100"),
        ("Qh\n", "Qh; Ana cashes out 100\n", "-100"),
    ],
)
def test_a_loser_with_100_left_sells_a_claim_or_leaves(run, old, new, net):
    typed = ALL_IN.format("table: Oak", "Ben", "Ana").replace(old, new)
    typed += "Ben wins 200" if old == "flop Kd" else ""
    assert evening(run, typed)[0]["Ana"][2] == net


def test_adds_is_a_wager_as_the_next_hand_opens():
    play = "next hand\nDana adds 4\n"
    assert not any(isinstance(each, ev.BetweenHands) for each in read(FIRST + play)[1].events)


def test_record_holds_a_buy_in_for_a_new_game_once_its_player_has_left(run):
    run("record", typed=f"{FIRST}Ana cashes out 198\n")
    run("record", typed=f"Ana buys in for 200\n{FIRST.replace('Oak', 'Elm')}")
    assert not any(isinstance(each, ev.ChipsBought) for each in stored()[0].events)


def test_record_with_a_typed_time_and_no_numbers_finds_no_gap(run):
    first = FIRST.replace("hand: 1;", "time: 2026-03-01 20:00;")
    run("record", typed=first + f"next hand\n{WALK}" * 2)
    assert "3 hands: 3 clean" in run("audit")[1]


def test_one_who_busts_and_rebuys_in_a_tournament_keeps_their_seat():
    typed = ALL_IN.format("tournament: Friday", "Ana", "Ben") + "Ana wins the pot; Ben rebuys 100\n"
    assert read(f"{typed}next hand\n{WALK}")[1].names == {2: "Ana", 3: "Ben", 4: "Chen"}


def test_a_straddle_that_is_typed_leaves_the_antes_to_the_table(run):
    folds = "; ".join(f"{name} folds" for name in NAMES[3:] + NAMES[:2])
    play = f"ante: 1; Chen posts straddle 8; {folds}; Chen wins 16"
    books, findings = evening(run, TABLE + play)
    assert (books["Chen"][2], findings) == ("11", [])  # Five antes, and the blinds.


def test_one_kind_of_blind_ends_the_other():
    short, long = (
        "game: short deck; ante: 2; button-blind: 2",
        "game: NLHE; blinds: 1/2; ante: none",
    )
    play = "\neveryone folds\nnext hand\n"
    typed = f"{short}; players: Ana 50, Ben 50, Chen 50; button: Ana{play}{long}{play}{short}"
    posts = [
        sorted(e.kind for e in hand.events if isinstance(e, ev.Posted | ev.PostedDue))
        for hand in read(typed + "\neveryone folds")[1:]
    ]
    assert posts == [["big-blind", "small-blind"], ["ante", "ante", "ante", "button-blind"]]


@pytest.mark.parametrize(
    ("words", "event"),
    [
        ("Later Ana leaves", ev.LeftTable("Ana")),
        ("Ana eventually leaves", ev.LeftTable("Ana")),
        ("然后Ana离桌", ev.LeftTable("Ana")),
        ("Ana不玩了", ev.LeftTable("Ana")),
        ("王先生坐下 200", ev.SatDown("王先生", 200)),
        ("Just Joe sits down", ev.SatDown("Just Joe")),
        ("Ana adds 100", ev.ChipsBought("Ana", 100, add_on=True)),
        ("Ana补了100", ev.ChipsBought("Ana", 100, add_on=True)),
    ],
)
def test_loose_words_after_the_pot_is_paid(words, event):
    assert read(FIRST + words)[0].events[-1] == event


@pytest.mark.parametrize(
    "words",
    [
        "Gus finally sits down with 100",
        "王五带100坐下",
        "王五又买入100",
        "Ana takes a break for 10",
        "Ana sits out 2",
        "Old Ana leaves",
        "everyone pays time 5",
    ],
)
def test_what_would_make_up_a_player_or_a_count_is_refused(words):
    assert read(FIRST + words)[0].line == 4


def test_a_hand_against_the_house_that_is_played_out_counts_as_paid_rightly(run):
    typed = """game: 3 card hold'em; seat 1: Ana 200; Ana antes 5; deal Ana Ks Kd; board Jh
    Ana raises 5; board 4h; Ana checks; board 2s; dealer shows Ac Ad; Ana leaves with 190"""
    assert evening(run, typed) == ({"Ana": ("200", "190", "-10")}, [])


def test_record_waits_for_a_second_player(run):
    first = HEADS_UP.format(1, 200, 200, "Ana") + WALK + "Ben leaves\nnext hand\n"
    assert "needs two players" in run("record", typed=first + "Ana folds\n")[1]
    assert run("record", typed=f"next hand\nGus sits down in seat 5 with 100\n{WALK}")[0] == 0
    assert stored()[1].names == {1: "Ana", 5: "Gus"}
