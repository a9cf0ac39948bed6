"""`sessions` and `results`: an evening's chips, from files and from the ledger."""

import csv
import io
import json
from decimal import Decimal
from random import Random

import pytest
from attrs import evolve

from ledger import events as ev
from ledger.anonymize import Anonymizer
from ledger.formats.files.reading import read_paths, read_text
from ledger.formats.jsonl import write_events
from replay import tell
from replay.sessions import results
from replay.sessions.payments import few_payments
from tests.cli.harness import floorcall, sheet, write
from tests.replay.stored.test_succession import limit_hands, walk

pytestmark = pytest.mark.usefixtures("scratch")

ANA, BEN, CHEN = "Ana @ aaa", "Ben @ bbb", "Chen @ ccc"


def sessions(*args):
    return floorcall("sessions", *args, "--format", "jsonl").objects


def found(session):
    return [(f["hand"], f["code"], f["severity"], f["player"]) for f in session["findings"]]


def books(session):
    return {p["name"]: (p["bought_in"], p["cashed_out"], p["net"]) for p in session["players"]}


def recorded(*hands):
    """Sheets as events, each with what came after it."""
    texts = []
    for text, *after in hands:
        (hand,) = read_text(text)
        texts.append(write_events(evolve(hand, events=(*hand.events, *after))))
    return write("table.jsonl", *texts)


FIRST = walk(1, (200, 200, 200, 200), 4)  # Ben wins Ana's small blind of 5.


def test_a_recorded_evening_balances():
    path = recorded(
        (FIRST, ev.ChipsBought("Ana", 100, add_on=True), ev.ChargePaid("Ben", 2)),
        (walk(2, (295, 203, 200, 200), 1), ev.LeftTable("Ben"), ev.LeftTable("Ben", 198)),
    )
    (session,) = sessions(path)
    assert books(session) == {
        "Chen": ("200", "205", "5"),
        "Dana": ("200", "200", "0"),
        "Ben": ("200", "198", "-2"),
        "Ana": ("300", "295", "-5"),
    }
    assert (session["hands"], session["imbalance"], found(session)) == (2, "0", [])
    paid = {(each["payer"], each["payee"], each["amount"]) for each in session["payments"]}
    assert paid == {("Ana", "Chen", "5"), ("Ben", "the house", "2")}


@pytest.mark.parametrize(
    ("hands", "findings", "imbalance"),
    [
        (
            [(FIRST,), (walk(2, (195, 205, 250, 200), 1),)],
            [("2", "unexplained-chips", "violation", "Chen")],
            "50",
        ),
        (
            [(FIRST, ev.LeftTable("Ana", 150))],
            [("1", "stack-not-carried", "violation", "Ana")],
            "-45",
        ),
        (
            [(FIRST,), (walk(2, (195, 205, 150, 250), 1),)],
            [
                ("2", "stack-not-carried", "violation", "Chen"),
                ("2", "unexplained-chips", "violation", "Dana"),
            ],
            "0",
        ),
        (
            [(FIRST,), (walk(3, (195, 200, 205, 200), 2),)],
            [("3", "hands-missing", "note", None), ("3", "stack-not-carried", "undecided", "Ben")],
            "0",
        ),
        ([(FIRST,), (walk(5, (195, 205, 200, 200), 1),)], [], "0"),
        ([(FIRST,), (walk(2, (200, 200, 200, 200), 1),)], [], None),
    ],
    ids=["added", "short at the cage", "passed", "a gap", "numbers shared", "stacks reset"],
)
def test_chips_astray(hands, findings, imbalance):
    (session,) = sessions(recorded(*hands))
    assert (found(session), session["imbalance"]) == (findings, imbalance)


def test_a_log_that_states_no_buy_ins_proves_no_passing_of_chips():
    header = "table: Oak; site: winamax"
    hands = walk(1, (200,) * 4, 4, header), walk(2, (195, 205, 150, 250), 1, header)
    assert found(*sessions(write("t.hand", *hands))) == [
        ("2", "stack-not-carried", "undecided", "Chen"),
        ("2", "unexplained-chips", "undecided", "Dana"),
    ]


def test_a_player_who_stands_up_comes_back_with_the_same_chips():
    path = recorded(
        (FIRST, ev.StoodUp("Dana")),
        (walk(2, (195, 205, 200, None), 1),),
        (walk(3, (195, 200, 205, 260), 2),),
    )
    assert found(*sessions(path)) == [("3", "unexplained-chips", "violation", "Dana")]


@pytest.mark.parametrize(
    ("rise", "rules", "severity"),
    [
        (1500, "", "note"),
        (100, "", "undecided"),
        (37, "", "violation"),
        (1500, "none", "violation"),
    ],
)
def test_a_rise_in_a_tournament_is_weighed_by_whether_it_could_be_bought(rise, rules, severity):
    header = "table: Oak; tournament: Sunday"
    hands = walk(1, (200,) * 4, 4, header), walk(2, (195, 205, 200 + rise, 200), 1, header)
    book = write("book.toml", f'rebuys = "{rules or "possible"}"')
    (session,) = sessions(write("t.hand", *hands), "--rules", book)
    assert found(session) == [("2", "unexplained-chips", severity, "Chen")]
    assert (session["payments"], session["players"][0]["bought_in"]) == ([], None)


def test_a_tournament_is_one_session_and_another_night_is_another():
    def at(table, time, more=""):
        return f"table: {table}; time: 2025-03-{time}{more}"

    cup = "; tournament: Cup"
    path = write(
        "week.hand",
        walk(1, (200,) * 4, 4, at("Oak", "01 20:00")),
        walk(2, (100,) * 4, 1, at("Oak", "08 20:00")),
        walk(1, (200,) * 4, 4, at("One", "02 20:00", cup)),
        walk(1, (195, 205, 200, 170), 4, at("Two", "02 20:05", cup)),
    )
    oak, again, tournament = sessions(path)
    assert [each["hands"] for each in (oak, again, tournament)] == [1, 1, 2]
    assert found(tournament) == [("1", "stack-not-carried", "undecided", "Dana")]
    assert sessions(path, "--since", "2025-03-05") == [again]


def test_tournaments_of_one_name_at_a_site_are_kept_apart():
    def at(table, day):
        return f'site: winamax; tournament: Cup; table: "{table}"; time: 2025-03-{day} 20:00'

    tables = [("Cup(701)#0", 10), ("Cup(701)#1", 10), ("Cup(702)#0", 10), ("A", 10), ("B", 17)]
    hands = [walk(n, (200,) * 4, 4, at(*each)) for n, each in enumerate(tables, 1)]
    assert [(each["tournament"], each["hands"]) for each in sessions(write("t.hand", *hands))] == [
        ("Cup", 1),
        ("Cup", 1),
        ("Cup(701)", 2),
        ("Cup(702)", 1),
    ]


UNDONE = [("stack-not-carried", "undecided"), ("unexplained-chips", "undecided")]


@pytest.mark.parametrize(
    ("header", "number", "findings"),
    [
        ("site: winamax; tournament: 701", 2, UNDONE),
        ("site: winamax", 2, []),
        ("site: winamax", 3, [("hands-missing", "note")]),
    ],
)
def test_a_sites_tournament_never_resets_its_stacks(header, number, findings):
    hands = [walk(n, (200,) * 4, b, f"table: Oak; {header}") for n, b in ((1, 4), (number, 1))]
    (session,) = sessions(write("t.hand", *hands))
    assert sorted(each[1:3] for each in found(session)) == findings
    floorcall("import", "t.hand")
    stored = floorcall("audit", "--format", "jsonl").objects[1]["findings"]
    assert sorted((each["code"], each["severity"]) for each in stored) == findings


def test_a_table_whose_stacks_have_carried_over_is_not_taken_to_reset_them():
    carried = (195, 205, 200, 200)
    (session,) = sessions(write("t.hand", FIRST, walk(2, carried, 1), walk(3, carried, 2)))
    assert (sorted(each[1:3] for each in found(session)), session["imbalance"]) == (UNDONE, "0")


def test_payments_include_an_open_debt_until_it_is_ruled_on():
    floorcall("import", write("a.hand", sheet(paid="Ben")))
    (session,) = sessions()
    assert books(session)["Ana"][2] == "-10"
    assert [(p["payer"], p["payee"], p["amount"]) for p in session["payments"]] == [
        ("Ben", "Ana", "10")
    ]
    assert floorcall("sessions").status == 1


def test_payments_clear_every_balance_in_few_transfers():
    rng = Random(1)
    for _ in range(100):
        chips = [rng.randint(-9, 9) for _ in range(7)]
        left = dict(enumerate([*chips, -sum(chips)]))
        transfers = few_payments(list(left.items()))
        assert len(transfers) < max(1, sum(map(bool, left.values())))
        for payer, payee, amount in transfers:
            left[payer] += amount
            left[payee] -= amount
        assert set(left.values()) == {0}


def test_a_void_hand_leaves_no_gap():
    hands = FIRST, walk(2, (195, 205, 200, 200), 1), walk(3, (195, 205, 200, 200), 2)
    floorcall("import", write("a.hand", *hands))
    floorcall("void", "2", "--by", "Eve", "--why", "Fouled deck")
    (session,) = sessions()
    assert (session["hands"], found(session), session["imbalance"]) == (2, [], "0")
    assert floorcall("audit", "--strict").status == floorcall("verify").status == 0


def test_a_book_states_its_kill_game():
    path = write("kills.hand", limit_hands("Ana", "Ana", "Ben", kills={}))  # Pots of 16.

    def under(setting, hands=path):
        book = write("book.toml", f"[kill]\n{setting}")
        return [each[:2] for each in found(*sessions(hands, "--rules", book))]

    assert found(*sessions(path)) == []
    assert under("") == under("threshold = 16") == [("3", "kill-not-posted")]
    assert under("threshold = 17") == []
    assert under('earned_by = "scoop"\nthreshold = 16') == [
        ("2", "kill-not-posted"),
        ("3", "kill-not-posted"),
    ]
    floorcall("import", path, "--rules", write("book.toml", "[kill]"))
    assert floorcall("hands", "--code", "kill-not-posted", "--format", "jsonl").out.count("\n") == 1


@pytest.mark.parametrize(
    ("setting", "code"),
    [
        ('size = "full"', None),
        ('size = "half"', "wrong-forced-bet"),
        ('killer_acts = "last"', "turn"),
    ],
)
def test_a_kill_pot_is_played_as_the_book_says(setting, code):
    # Ana, who kills, is first after the blinds in hand 3.
    path = write("kills.hand", limit_hands("Ana", "Ana", "Ben", kills={3: "Ana"}))
    book = write("book.toml", f"[kill]\n{setting}")
    findings = floorcall("audit", path, "--rules", book, "--format", "jsonl").objects[2]["findings"]
    assert code in findings[0]["code"] if code else findings == []


# PokerNow


def pokernow_hand(number, stacks, *after):
    """The small blind folds, and loses 1 to the big blind."""
    names = list(stacks)
    dealer, small, big = (names[(number + n) % 3] for n in range(3))
    seats = " | ".join(f'#{n} "{name}" ({stacks[name]})' for n, name in enumerate(names, 1))
    return [
        f'-- starting hand #{number}  (No Limit Texas Hold\'em) (dealer: "{dealer}") --',
        f"Player stacks: {seats}",
        f'"{small}" posts a small blind of 1',
        f'"{big}" posts a big blind of 2',
        f'"{dealer}" folds',
        f'"{small}" folds',
        f'Uncalled bet of 1 returned to "{big}"',
        f'"{big}" collected 2 from pot',
        f"-- ending hand #{number} --",
        *after,
    ]


NEW_BEN = "Ben @ new"
OPENING = [
    f'The admin approved the player "{name}" participation with a stack of 100.'
    for name in (ANA, BEN, CHEN)
]
HANDS = [
    pokernow_hand(
        1,
        {ANA: 100, BEN: 100, CHEN: 100},
        f'The admin updated the player "{ANA}" stack from 101 to 151.',
    ),
    pokernow_hand(
        2,
        {ANA: 151, BEN: 100, CHEN: 99},
        f'The player "{NEW_BEN}" changed the ID from bbb to new because authenticated login.',
    ),
    pokernow_hand(3, {ANA: 150, NEW_BEN: 101, CHEN: 99}),
    pokernow_hand(
        4,
        {ANA: 150, NEW_BEN: 100, CHEN: 100},
        f'The player "{CHEN}" quits the game with a stack of 99.',
    ),
]
ROWS = [*OPENING, *(row for hand in HANDS for row in hand)]
SHEET = """player_nickname,player_id,session_start_at,session_end_at,buy_in,buy_out,stack,net
"Ana",aaa,2025-03-01T20:00:03.000Z,,150,,151,1
"Ben",new,2025-03-01T20:00:03.000Z,,100,,100,0
"Chen",ccc,2025-03-01T20:00:03.000Z,2025-03-01T20:00:50.000Z,100,99,0,-1
"""


def log(rows=ROWS, name="log.csv"):
    text = io.StringIO()
    stamped = [
        (row, f"2025-03-01T20:00:{n:02}.000Z", 174085920000000 + 100_000 * n)
        for n, row in enumerate(rows)
    ]
    csv.writer(text).writerows([("entry", "at", "order"), *reversed(stamped)])
    return write(name, text.getvalue())


def changed(old, new):
    assert sum(old in row for row in ROWS) == 1
    return [row.replace(old, new) for row in ROWS]


def test_pokernow_states_what_happened_between_hands():
    (session,) = sessions(log(), write("sheet.csv", SHEET), "--stacks")
    assert books(session) == {
        ANA: ("150", "151", "1"),
        NEW_BEN: ("100", "100", "0"),
        CHEN: ("100", "99", "-1"),
    }
    assert (found(session), session["imbalance"]) == ([], "0")
    ben = [(each["players"][1]["name"], each["players"][1]["stack"]) for each in session["stacks"]]
    assert ben == [(NEW_BEN, stack) for stack in ("100", "100", "101", "100")]


@pytest.mark.parametrize(
    ("rows", "findings"),
    [
        (ROWS, []),
        (changed("to 151.", "to 101."), [("2", "unexplained-chips", "violation", ANA)]),
        (changed("from 101 to", "from 90 to"), [("2", "stack-not-carried", "violation", ANA)]),
        (changed("stack from 101 to 151.", "with a gift of 50 chips."), []),
        (
            [*ROWS[: -len(HANDS[3])], *pokernow_hand(4, {ANA: 150, NEW_BEN: 101, CHEN: 99})],
            [
                ("4", "unexplained-chips", "violation", NEW_BEN),
                ("4", "stack-not-carried", "violation", CHEN),
            ],
        ),
        (
            [row for row in ROWS if row not in HANDS[2][:2]][:23] + HANDS[3],
            [
                ("4", "hands-missing", "note", None),
                ("4", "stack-not-carried", "undecided", NEW_BEN),
            ],
        ),
    ],
    ids=[
        "whole",
        "chips added",
        "chips gone",
        "an unknown row",
        "a pot returned",
        "a hand removed",
    ],
)
def test_files_and_the_ledger_agree_on_a_pokernow_log(rows, findings):
    assert found(*sessions(log(rows))) == findings
    floorcall("import", "log.csv")
    assert found(*sessions()) == findings
    reports = floorcall("audit", "--format", "jsonl").objects
    stored = [(r["hand"], f["code"], f["severity"]) for r in reports for f in r["findings"]]
    assert stored == [each[:3] for each in findings]
    assert floorcall("verify").status == 0


def joins(name, chips):
    return f'The player "{name}" joined the game with a stack of {chips}.'


def test_a_stack_with_which_somebody_joins_is_held_against_their_first_hand():
    dana = "Dana @ ddd"
    second = pokernow_hand(2, {ANA: 101, BEN: 100, dana: 70})
    gone = f'The player "{CHEN}" quits the game with a stack of 99.'
    rows = [*OPENING, *HANDS[0][:-1], gone, joins(dana, 20), *second]
    assert found(*sessions(log(rows))) == [("2", "unexplained-chips", "violation", dana)]
    (session,) = sessions(log([*OPENING[1:], joins(ANA, 60), *HANDS[0]]))
    assert found(session) == [("1", "unexplained-chips", "undecided", ANA)]
    assert (books(session)[ANA][0], session["imbalance"]) == ("110", "40")


@pytest.mark.parametrize("step", [1, -1])
def test_two_downloads_of_one_game_are_one_session_in_either_order(tmp_path, step):
    lines = (tmp_path / log()).read_text().splitlines(keepends=True)
    early, late = lines[-len(ROWS) + len(HANDS[3]) :], lines[1 : 1 + len(HANDS[2] + HANDS[3])]
    parts = write("early.csv", lines[0], *early), write("late.csv", lines[0], *late)
    floorcall("import", *parts[::step])
    for paths in (parts[::step], ()):
        (session,) = sessions(*paths)
        assert (session["hands"], found(session), books(session)[ANA][0]) == (4, [], "150")


def test_a_game_that_lacks_a_hand_is_not_joined_to_another_beside_it(tmp_path):
    lines = (tmp_path / log()).read_text().splitlines(keepends=True)
    third = slice(1 + len(HANDS[3]), 1 + len(HANDS[3] + HANDS[2]))
    kept = write("kept.csv", *lines[: third.start], *lines[third.stop :])
    beside = write(
        "beside.csv", lines[0], *[e.replace(" @ ", " @ x") for e in lines[1 : third.stop]]
    )
    assert sorted(each["hands"] for each in sessions(kept, beside)) == [2, 3]


@pytest.mark.parametrize("rows", range(4, 10))
def test_a_log_that_is_saved_again_later_accuses_nobody_and_counts_once(rows):
    early = ROWS[: 3 + rows]  # From the blinds on, and before Ana's stack was raised.
    floorcall("import", log(early))
    floorcall("import", log())
    for paths in ((), (log(early, "early.csv"), "log.csv")):
        (session,) = sessions(*paths)
        assert (session["hands"], found(session), books(session)[ANA][0]) == (4, [], "150")


@pytest.mark.parametrize(
    ("old", "new", "findings"),
    [
        ("150,,151,1", "150,,171,21", [("violation", ANA)]),
        ("150,,151,1", "130,,151,1", [("violation", ANA)]),
        ("150,,151,1", "100,,101,1", [("undecided", ANA)]),
    ],
)
def test_a_buy_in_sheet_that_differs(old, new, findings):
    (session,) = sessions(log(), write("sheet.csv", SHEET.replace(old, new)))
    assert found(session) == [(None, "buy-ins-differ", *each) for each in findings]


def test_a_buy_in_sheet_that_was_saved_during_a_hand():
    rows = ROWS[: -len(HANDS[3]) + 4]  # Chen has posted 1, and Ana 2.
    text = SHEET.replace("151,1", "148,-2")
    (session,) = sessions(log(rows), write("sheet.csv", text))
    (note,) = session["findings"]
    assert (session["unfinished"], note["severity"]) == (True, "note")
    assert "short by the 3 then in the pot" in note["message"]


def test_a_sheet_that_is_damaged_or_of_another_evening_is_named():
    result = floorcall("sessions", log(), write("sheet.csv", SHEET.replace(",150,", ",lots,")))
    assert result.status == 2
    assert "sheet.csv:2" in result.err and "'lots' under buy_in" in result.err
    result = floorcall("sessions", log(), write("sheet.csv", SHEET.replace("03-01", "03-08")))
    assert "none of these games" in result.err


def test_events_between_hands_are_exported_and_anonymized():
    write("copy.jsonl", floorcall("export", log(), "--to", "events").out)
    assert books(*sessions("copy.jsonl")) == books(*sessions("log.csv"))
    disguise = Anonymizer()
    text = "".join(write_events(disguise(hand)) for hand in read_paths("copy.jsonl"))
    assert " @ " not in text and '"renamed"' in text
    assert not any(map(found, sessions(write("hidden.jsonl", text))))
    assert "151" in floorcall("events", "log.csv", "--hand", 1).out
    first = list(read_paths("log.csv"))[-1]
    assert (
        f"{ANA} has their stack set to 151" in [frame.sentence for frame in tell(first).frames][-1]
    )


# Results


def rows_of(*args):
    return floorcall("results", *args, "--format", "jsonl").objects


@pytest.mark.parametrize("in_memory", [1, 100])
def test_results_count_a_hand_once_and_follow_a_new_id(in_memory, monkeypatch):
    monkeypatch.setattr(results, "_IN_MEMORY", in_memory)
    rows = rows_of(log(), log(name="again.csv"))
    assert [(r["name"], r["hands"], r["net"], r["bb_per_100"]) for r in rows] == [
        (ANA, 4, "1", 12.5),
        (NEW_BEN, 4, "0", 0),
        (CHEN, 4, "-1", -12.5),
    ]
    assert [row["name"] for row in rows_of("log.csv", "--player", "ben")] == [NEW_BEN]


def test_results_keep_currencies_apart_and_share_the_rake():
    raked = sheet(2, more="currency: EUR").replace("Ana wins 20", "rake 1; Ana wins 19")
    path = write("a.hand", sheet(more="currency: USD"), raked, sheet(3, more="tournament: Cup"))
    floorcall("import", path)
    for paths in ((), (path,)):
        rows = rows_of(*paths, "--player", "Ana")
        nets = [(row["currency"], row["tournament"], Decimal(row["net"])) for row in rows]
        assert nets == [("EUR", False, 9), ("USD", False, 10), (None, True, 10)]
        assert sum(Decimal(row["rake"]) for row in rows_of(*paths)) == 1
        assert rows_of(*paths, "--game", "razz") == []


def test_the_interval_comes_from_the_spread():
    # Ana wins or loses 5 big blinds, 18 times each: the standard error is 5 / sqrt(35).
    wins = sheet().replace("hand: 1", "hand: {}")
    loses = wins.replace("As Ad", "Qs Qd").replace("Ana wins", "Ben wins")
    path = write("a.hand", *[(wins, loses)[n % 2].format(n + 1) for n in range(36)])
    (row,) = rows_of(path, "--player", "Ana")
    assert (row["low"], row["bb_per_100"], row["high"]) == (-165.7, 0, 165.7)


def test_places_are_not_people():
    text = sheet(more="hero: 1", ana='"Small Blind"').replace("Ben", '"Big Blind"')
    assert [(row["name"], row["net"]) for row in rows_of(write("a.hand", text))] == [("Hero", "10")]


def test_text_and_csv():
    path = write("a.hand", sheet(ana='"=Ana"', more="table: Oak"))
    text = floorcall("sessions", path).out
    assert "Ben pays =Ana 10 chips" in text and "The books balance." in text
    for command in ("sessions", "results"):
        rows = list(csv.DictReader(io.StringIO(floorcall(command, path, "--format", "csv").out)))
        assert [(row["name"], row["net"]) for row in rows] == [("'=Ana", "10"), ("Ben", "-10")]
    assert json.loads(floorcall("sessions", path, "--format", "jsonl").out)["table"] == "Oak"
