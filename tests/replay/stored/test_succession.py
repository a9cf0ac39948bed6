"""Stacks, the button and kills, from one hand to the next."""

import pytest

from ledger.formats.files.reading import read_text
from ledger.store import Reviews
from replay.dealer import simulate_table
from replay.rulings.decisions import amend, rule
from tests.replay.stored.samples import EVE

NAMES = ("Ana", "Ben", "Chen", "Dana")


def walk(number, stacks, button, header="table: Oak; rules: wsop-live", blinds=None):
    """Everyone folds to the big blind, who gains 5. A stack of `None` is an empty seat."""
    seats = [seat for seat in range(1, 5) if stacks[seat - 1] is not None]
    order = [NAMES[seat - 1] for seat in sorted(seats, key=lambda seat: (seat <= button, seat))]
    small, big = blinds or order[:2]
    seated = "; ".join(f"seat {seat}: {NAMES[seat - 1]} {stacks[seat - 1]}" for seat in seats)
    after = order.index(big) + 1
    folds = "; ".join(f"{name} folds" for name in order[after:] + order[: after - 1])
    paid = f"takes back 5; {big} wins 10" if small else "takes back 10"
    return f"""hand: {number}
        game: holdem; betting: no-limit; blinds: 5/10; {header}
        {seated}; button: {button}
        {f"{small} posts small blind 5; " if small else ""}{big} posts big blind 10
        {folds}
        {big} {paid}
    """


FIRST = walk(1, (200, 200, 200, 200), 4)
CARRIED = (195, 205, 200, 200)
SHORT = (195, 205, 150, 200)


@pytest.mark.parametrize(
    ("second", "codes"),
    [
        (walk(2, CARRIED, 1), []),
        (walk(2, (300, 205, 200, 200), 1), ["unexplained-chips"]),
        (walk(2, SHORT, 1), ["stack-not-carried"]),
        (walk(2, CARRIED, 4), ["wrong-button"]),
        (walk(2, CARRIED, 2), ["wrong-button"]),
        (walk(3, SHORT, 4), ["hands-missing", "stack-not-carried"]),
        (walk(2, SHORT, 4, "table: Elm"), []),
        (walk(2, (200, 200, 200, 200), 4), []),
        (walk(2, (90, 120, 150, 200), 4), []),
        (walk(2, (195, None, 200, 200), 1, blinds=(None, "Chen")), []),
        (walk(2, (195, None, 200, 200), 1), ["wrong-button"]),
    ],
    ids=[
        "in order",
        "chips from nowhere",
        "chips gone",
        "button left behind",
        "button moved twice",
        "a gap",
        "another table",
        "stacks reset",
        "another night",
        "a dead small blind",
        "a big blind missed",
    ],
)
@pytest.mark.parametrize("newest_first", [False, True])
def test_the_next_hand(room, second, codes, newest_first):
    step = -1 if newest_first else 1
    assert room.add("".join([FIRST, second][::step])).open_codes()[::step] == [[], codes]


@pytest.mark.parametrize("rules", ["; rules: roberts", ""])
def test_a_moving_button_is_allowed_where_the_book_may_allow_it(room, rules):
    header = f"table: Oak{rules}"
    room.add(walk(1, (200,) * 4, 4, header) + walk(2, (195, None, 200, 200), 1, header))
    assert room.open_codes() == [[], []]


def test_a_site_that_resets_its_stacks_costs_no_second_replay(room, monkeypatch):
    header = "site: pokerstars; table: Oak"
    monkeypatch.setattr(Reviews, "hand", lambda *_: pytest.fail("a hand was read back"))
    room.add(walk(1, (200,) * 4, 4, header) + walk(2, (200,) * 4, 1, header))
    assert room.open_codes() == [[], []]


def test_the_finding_gives_both_stacks_and_can_be_ruled_on(room):
    (finding,) = room.add(walk(2, SHORT, 1)).add(FIRST).audit(1).findings
    assert finding.message == "Chen ended hand 1 (@2) with 200, but began this one with 150"
    rule(room, 1, **EVE)
    assert room.open_codes() == [[], []]


def test_amending_the_hand_before_clears_the_finding(room):
    room.add(FIRST + walk(2, SHORT, 1))
    amend(room, 1, next(read_text(walk(1, (200, 200, 150, 200), 4), "fix.hand")), **EVE)
    assert room.open_codes() == [[], [], []]


@pytest.mark.parametrize(
    ("header", "stacks", "severity"),
    [
        ("table: Oak", (195, 204, 200, 200), "note"),
        ("table: Oak; tournament: Sunday", (195, 205, 900, 200), "note"),
        ("table: Oak; tournament: Sunday", (195, 204, 200, 200), "violation"),
    ],
)
def test_a_tip_or_an_add_on_is_only_noted(room, header, stacks, severity):
    room.add(walk(1, (200,) * 4, 4, header) + walk(2, stacks, 1, header))
    assert [finding.severity for finding in room.audit(2).findings] == [severity]


@pytest.mark.parametrize(
    ("time", "more", "stacks", "codes"),
    [
        ("20:01", "", SHORT, ["stack-not-carried"]),
        ("20:30", "", SHORT, ["hands-missing"]),
        ("20:01", "", (195, 205, 150, 230), ["stack-not-carried"]),
        ("20:01", "; fast-fold: yes", SHORT, []),
    ],
)
def test_nothing_is_proved_where_a_site_numbers_its_tables_together(
    room, time, more, stacks, codes
):
    header = f"site: pokerstars; table: Oak{more}; time: 2025-03-01 "
    room.add(
        walk(10**9, (200,) * 4, 4, header + "20:00") + walk(10**9 + 77, stacks, 1, header + time)
    )
    assert room.open_codes() == [[], codes]
    assert room.audit(2).verdict != "violation"


def limit_hands(*winners, kills):
    """Each winner raises and is called once, then takes the pot on the flop."""
    stacks, text = dict.fromkeys(NAMES, 500), ""
    for number, winner in enumerate(winners, 1):
        order = [NAMES[(number - 1 + n) % 4] for n in range(4)]
        killer = kills.get(number)
        bet, put = 8 if killer else 4, {order[0]: 2, order[1]: 4}
        text += f"hand: {number}\ngame: holdem; betting: limit 4/8; blinds: 2/4; table: Oak\n"
        text += "".join(f"seat {n}: {name} {stacks[name]}\n" for n, name in enumerate(NAMES, 1))
        text += f"button: {NAMES.index(order[3]) + 1}\n" + ("kill: full\n" if killer else "")
        text += f"{order[0]} posts small blind 2; {order[1]} posts big blind 4\n"
        if killer:
            text, put[killer] = f"{text}{killer} posts kill 8\n", 8
        for name in order[2:] + order[:2]:
            due = bet - put.get(name, 0)
            text += f"{name} calls {due}\n" if due else f"{name} checks\n"
        at = order.index(winner)
        text += "board ?? ?? ??\n" + "".join(f"{name} checks\n" for name in order[:at])
        text += f"{winner} bets {bet}\n"
        text += "".join(f"{name} folds\n" for name in order[at + 1 :] + order[:at])
        text += f"{winner} takes back {bet}; {winner} wins {4 * bet}\n"
        stacks = {name: chips - bet + 4 * bet * (name == winner) for name, chips in stacks.items()}
    return text


@pytest.mark.parametrize(
    ("winners", "kills", "codes"),
    [
        (("Ana", "Ana", "Ben", "Ben"), {3: "Ana"}, {}),
        (("Ben", "Ana", "Ben"), {3: "Ana"}, {3: "kill-not-earned"}),
        (("Ana", "Ana", "Ben"), {3: "Ben"}, {3: "kill-not-earned"}),
        (("Ben", "Ben", "Ben", "Ana"), {3: "Ben"}, {4: "kill-not-posted"}),
        (("Ana", "Ana", "Ben", "Ben", "Ana"), {3: "Ana"}, {5: "kill-not-posted"}),
        (("Ana", "Ana", "Ana"), {}, {}),  # Nothing says that this table plays kills.
        (("Ana", "Ben"), {2: "Ana"}, {}),  # The first leg may be before the record begins.
    ],
)
def test_kills(room, winners, kills, codes):
    found = room.add(limit_hands(*winners, kills=kills)).open_codes()
    assert {number: code for number, each in enumerate(found, 1) for code in each} == codes


@pytest.mark.parametrize(("game", "players"), [("holdem", 2), ("omaha-hi-lo", 6), ("razz", 5)])
def test_a_well_run_table_has_no_findings(room, game, players):
    room.keep(simulate_table(game, 60, players=players))
    assert room.remarks(range(1, 61)) == {}
