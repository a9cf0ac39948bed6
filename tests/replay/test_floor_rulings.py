"""What the floor should do now. The cases follow the TDA's rules 35 to 56 and their examples."""

import pytest

from replay import Severity, audit
from tests.replay.harness import NAMES, read, table_after, turn_after

QUIET = ("hand-cut-short", "no-payout", "taken-as-read", "betting-left-out")


def preflop(*stacks, blinds="100/200", game="NLHE", rules="tda"):
    """Ana has the small blind, Ben the big, and the last player the button."""
    players = ", ".join(f"{name} {chips}" for name, chips in zip(NAMES, stacks, strict=False))
    header = f"game: {game}; blinds: {blinds}; rules: {rules}"
    return f"{header}; players: {players}; button: {len(stacks)}\n"


def flop(*stacks, **header):
    return preflop(*stacks, **header) + "everyone calls; flop Ks 8d 3c\n"


def deep(players):
    return ["90k"] * players


def findings(sheet):
    report = audit(read(sheet))
    return [finding for finding in report.findings if finding.code not in QUIET]


def only(sheet):
    (finding,) = findings(sheet)
    return finding


def wager(sheet, seat):
    return table_after(sheet).players[seat].put


@pytest.mark.parametrize("cards", ["one card", "three cards"])
def test_38_a_wrong_hand_is_dead_after_a_fold_and_a_call(cards):
    finding = only(preflop(*deep(6), blinds="50/100") + f"Chen folds; Dana calls; Eli has {cards}")
    assert finding.code == "wrong-card-count"
    assert "Eli's hand is dead" in finding.remedy
    assert "Burn one card" in finding.remedy


@pytest.mark.parametrize(
    ("play", "is_misdeal"),
    [
        ("", True),
        ("Chen calls", True),
        ("Chen folds; Dana folds", True),
        ("Chen folds; Dana folds; Eli folds", False),
        ("Chen raises to 600; Dana folds", False),
    ],
)
def test_36_substantial_action_decides_whether_it_is_a_misdeal(play, is_misdeal):
    remedy = only(preflop(*deep(7)) + f"{play}; misdeal").remedy
    assert ("so it is a misdeal" in remedy, "too late" in remedy) == (is_misdeal, not is_misdeal)


def test_36_it_counts_from_when_the_hand_was_noticed():
    sheet = preflop(*deep(6)) + "deal Eli ?? ?? ??; Chen folds; Eli's hand is dead; Dana calls"
    assert "a misdeal, and not a dead hand" in only(sheet).remedy


def test_37_the_button_may_still_get_a_missing_card():
    sheet = preflop(*deep(5)) + "deal Eli ??; Chen calls; Dana calls"
    assert "may still be dealt the missing card" in only(sheet).remedy
    assert "Eli's hand is dead" in only(sheet + "; Eli calls").remedy


def test_40_words_that_the_chips_contradict_are_for_the_floor():
    finding = only(flop(*deep(2)) + 'Ana says "forty-two thousand" and puts out one 5k chip')
    assert finding.severity is Severity.UNDECIDED
    assert "a bet of 42000" in finding.remedy
    assert "leaves it to the floor" in finding.remedy


@pytest.mark.parametrize(
    ("sheet", "least"),
    [
        (flop(*deep(4)) + "Ana bets 600; Ben raises by 1000; Chen raises by 2000", 5600),
        (preflop("9k", "9k", 150, "9k", blinds="50/100") + "Chen is all in", 250),
        (flop(*deep(3)) + "Ana bets 300; Ben silently puts in two 500 chips", 1700),
        (
            preflop(*deep(6), blinds="25/50")
            + "Chen makes it 125; Dana min-raises; Eli raises by 300",
            800,
        ),
        (preflop(*deep(6), blinds="25/50") + "Chen raises by 450; Dana and Eli call", 950),
        (
            flop("9k", 600, 750, 900, "9k", "9k", blinds="50/100")
            + "Ana bets 300; Ben all in for 500; Chen all in 650; Dana shoves; Eli calls",
            1100,
        ),
    ],
)
def test_43_and_47_the_smallest_raise(sheet, least):
    assert (findings(sheet), turn_after(sheet).least) == ([], least)


@pytest.mark.parametrize(
    ("bet", "done", "total", "code"),
    [
        (1000, "says fourteen hundred", 1000, "wager-ruled"),
        (1000, "silently puts in 1400", 1000, "wager-ruled"),
        (1000, "says raise; Ben puts in 1400", 2000, "raise-too-small"),
        (1000, "puts in 1400 silently; Ben says raise", 1000, "wager-ruled"),
        (2000, 'says "raise, eight thousand"', 8000, None),
        (1200, "silently puts in a 5000 chip", 1200, "wager-ruled"),
        (1200, "says raise and puts in a 5000 chip", 5000, None),
        (1200, "silently puts in 1000, 1000", 1200, "wager-ruled"),
        (1400, "silently puts in a 1000 and three 500s", 2800, "raise-too-small"),
        (1400, "silently puts in a 1000 and two 500s", 1400, "wager-ruled"),
        (325, "silently puts in 500, 25", 650, "raise-too-small"),
        (1200, "puts in 1200", 1200, None),
        (1200, "puts in 3700", 3700, None),
        (1200, "says pot", 2400, "wager-ruled"),
    ],
)
def test_43_to_45_what_words_and_chips_come_to(bet, done, total, code):
    sheet = flop(*deep(3)) + f"Ana bets {bet}; Ben {done}; Chen folds"
    assert wager(sheet, 2) == total
    assert [finding.code for finding in findings(sheet)] == [code] * bool(code)


@pytest.mark.parametrize(
    ("chips", "total"), [("500, 1000", 1100), ("1000 and five 100s", 1700), ("1000 + 3x100", 1100)]
)
def test_45_against_a_raise_of_600(chips, total):
    sheet = (
        preflop(*deep(4), blinds="250/500") + f"Chen raises to 1100; Dana silently puts in {chips}"
    )
    assert wager(sheet, 4) == total


@pytest.mark.parametrize(
    ("bet", "chips", "stack", "total"),
    [
        (1050, "two 1000s", 2000, 1050),
        (1400, "1000, 500, 500", 2000, 2000),
        (1400, "1000, 500, 500, 500", 2500, 2500),
    ],
)
def test_45_last_chips_are_all_in_unless_the_call_needs_them_all(bet, chips, stack, total):
    sheet = flop("9k", stack + 200, "9k") + f"Ana bets {bet}; Ben silently puts in {chips}"
    assert wager(sheet, 2) == total


def test_44_one_chip_with_no_bet_to_face_is_a_bet_of_it_all():
    assert wager(flop(*deep(2)) + "Ana silently puts in a 5000 chip", 1) == 5000


@pytest.mark.parametrize(
    ("done", "total"),
    [
        ("silently adds a 1000 chip", 600),
        ("silently adds 500, 500", 600),
        ("silently adds 100, 500", 600),
        ("silently adds 1000, 500", 1550),
        ("pulls back 50 and silently puts in a 1000 chip", 600),
        ("pulls back 50 and silently puts in 1000, 500", 1500),
        ("pulls back 25 and silently puts in a 1000 chip", 1150),
        ("silently adds a 100 chip on top of 1000", 1150),
        ("pulls back 50 and silently puts in 1000, 25, 25", 1150),
    ],
)
def test_46_chips_that_are_already_out(done, total):
    sheet = preflop(*deep(3), blinds="25/50") + f"Chen raises to 600; Ana folds; Ben {done}"
    assert wager(sheet, 2) == total


SHORT_ALL_INS = flop("9k", 225, "9k", 300, "9k", blinds="50/100") + (
    "Ana bets 100; Ben shoves; Chen calls; Dana shoves; Eli calls\n"
)
LIMPED = preflop("90k", "90k", "90k", "90k", 7500, blinds="2k/4k") + (
    "Chen limps; Dana folds; Eli jams; Ana folds\n"
)


@pytest.mark.parametrize(
    ("sheet", "may_raise"),
    [
        (SHORT_ALL_INS + "Ana raises to 900", True),
        (SHORT_ALL_INS + "Ana calls; Chen raises to 900", False),
        (SHORT_ALL_INS + "Ana min-raises; Chen raises to 900", True),
        (LIMPED + "Ben calls; Chen raises to 20k", False),
        (LIMPED + "Ben makes it 11,500; Chen raises to 20k", True),
    ],
)
def test_47_reopening(sheet, may_raise):
    assert [f.code for f in findings(sheet)] == ["raise-not-reopened"] * (not may_raise)


RAISED = flop(*deep(3), blinds="1000/2000") + "Ana bets 2000; Ben raises to 8000\n"


def test_51_an_undercall_of_a_raise_is_for_the_floor():
    finding = only(RAISED + "Chen silently puts in 2000")
    assert "leaves it to the floor: either Chen adds 6000" in finding.remedy
    assert "forfeits 2000 and folds" in finding.remedy
    assert finding.rule.endswith("rule 51B")


def test_51_an_undercall_of_the_opening_bet_is_made_up():
    sheet = flop(*deep(4), blinds="1000/2000") + "Ana bets 8000; Ben silently puts out 2000"
    assert "must be made a full call: Ben adds 6000" in only(sheet).remedy
    assert wager(sheet, 2) == 8000


def test_51_saying_call_binds_for_the_whole_bet():
    assert (findings(RAISED + "Chen says call"), wager(RAISED + "Chen says call", 3)) == ([], 8000)
    assert only(RAISED + "Chen says call; Chen folds").code == "declaration-broken"


def test_51_only_the_intended_call_is_forfeited():
    sheet = flop(*deep(3), blinds="200/400") + "Ana bets 400; Ben raises to 1200\n"
    remedy = only(sheet + "Chen silently puts out one 500 chip; Chen folds").remedy
    assert "forfeits 400 and folds, with 100 going back" in remedy


def test_52_an_underraise_is_put_right_until_the_next_card():
    sheet = flop(*deep(5)) + "Ana bets 600; Ben raises to 1000; Chen and Dana call; Eli folds\n"
    assert "brought up to 1200" in only(sheet).remedy
    assert "for Chen and Dana too" in only(sheet).remedy
    assert only(sheet + "Ana folds; turn 2h").remedy.startswith("The street is over, so it stands")


@pytest.mark.parametrize(
    ("play", "remedy"),
    [
        ("Ana bets the pot, 9500; Ben folds; Chen calls", "the 9500 stands"),
        ("Ana bets the pot, 9500; Ben folds", "Ana makes it 10500"),
        (
            "Ana bets the pot, 11500; Ben folds; Chen and Dana call",
            "cut back to 10500. Put it right, for Chen and Dana too",
        ),
        ("Ana bets 11500; Ben folds; Chen and Dana call; turn 2h", "it stands"),
    ],
)
def test_52_a_pot_that_was_miscounted(play, remedy):
    sheet = preflop(*deep(4), game="PLO", blinds="500/1000") + "flop Ks 8d 3c; pot is 10,500\n"
    assert remedy in only(sheet + play).remedy


EARLY = (
    flop(*deep(4), blinds="50/100") + "Ana bets 300; Ben folds; Dana raises to 800 out of turn\n"
)
CHECKED = flop(*deep(4), blinds="50/100") + "Ana and Ben check; Dana checks out of turn\n"


@pytest.mark.parametrize(
    ("sheet", "remedy"),
    [
        (EARLY, "goes back to Chen, who faces a wager of 300"),
        (EARLY + "Chen calls", "so Dana's raise to 800 binds."),
        (EARLY + "Chen folds", "so Dana's raise to 800 binds."),
        (EARLY + "Chen raises to 600", "may fold, call 600 or raise to at least 900"),
        (EARLY + "Chen calls; Dana takes it back; Dana folds", "wrongly withdrawn"),
        (CHECKED + "Chen checks", "so Dana's check binds."),
        (CHECKED + "Chen bets 300", "may fold, call 300 or raise to at least 600"),
        (CHECKED + "Chen checks; Dana bets 300", "wrongly withdrawn"),
        (CHECKED.replace("Dana checks", "Dana folds"), "always binds"),
    ],
)
def test_53_an_action_out_of_turn(sheet, remedy):
    finding = only(sheet)
    assert (finding.code, finding.player) == ("out-of-turn", "Dana")
    assert remedy in finding.remedy


def test_53_the_skipped_player_faces_only_the_bet_before_theirs():
    assert (turn_after(EARLY).call, turn_after(EARLY + "Chen calls").call) == (300, 500)


@pytest.mark.parametrize(
    "sheet",
    [
        preflop(*deep(6)) + "Chen makes it 600; Eli calls out of turn; Fay folds",
        flop(*deep(6)) + "Ana and Ben check; Chen bets 600; Eli checks out of turn; Fay calls",
    ],
)
def test_53_after_substantial_action_the_skipped_hand_is_for_the_floor(sheet):
    finding = findings(sheet)[0]
    assert "substantial action behind Dana" in finding.remedy
    assert finding.rule.endswith("rule 53B")


def test_55_words_that_do_not_fit_the_action():
    assert "it is a check" in only(flop(*deep(3)) + "Ana says call").remedy
    assert wager(flop(*deep(3)) + "Ana says raise; Ben folds", 1) == 200
    remedy = only(flop(*deep(3)) + "Ana bets 500; Ben says check").remedy
    assert remedy == "Ben may now call or fold, but may not raise."


@pytest.mark.parametrize(
    ("rules", "done", "total", "severity"),
    [
        ("tda", "silently puts in 1000, then 2000 more", 1000, Severity.VIOLATION),
        ("tda", "puts in 1000; Ben puts in 2000", 1000, Severity.UNDECIDED),
        ("tda", 'says "I call and raise 2000"', 1000, Severity.VIOLATION),
        ("tda", "says raise; Ben puts in 1000 then 2000", 2000, Severity.VIOLATION),
        ("wsop-live", "says raise; Ben puts in 1000 then 2000", 3000, None),
        ("tda", "says raise to 3000; Ben puts in 1000 then 2000", 3000, None),
    ],
)
def test_56_string_bets(rules, done, total, severity):
    sheet = flop(*deep(3), rules=rules) + f"Ana bets 1000; Ben {done}"
    assert wager(sheet, 2) == total
    assert [(f.code, f.severity) for f in findings(sheet)] == [("string-bet", severity)] * bool(
        severity
    )


@pytest.mark.parametrize("done", ["puts in 1400", "raises to 1400"])
def test_both_outcomes_are_given_where_the_record_does_not_say_what_was_said(done):
    remedy = only(flop(*deep(3)) + f"Ana bets 1000; Ben {done}").remedy
    assert "call of 1000" in remedy
    assert "to 2000" in remedy


def test_chips_follow_the_record_where_the_table_played_a_call_as_a_raise():
    sheet = flop(*deep(2)) + "Ana bets 1200; Ben silently puts in 1000, 1000; Ana calls 800"
    assert wager(sheet, 1) == 2000
    assert "so it is a call of 1200" in only(sheet).remedy


@pytest.mark.parametrize("said", ["says raise", "says call", "says fold", "says all in"])
def test_a_blind_that_is_already_out_is_no_second_motion(said):
    found = findings(preflop(*deep(3)) + f"Chen calls; Ana {said}")
    assert [each for each in found if each.severity is Severity.VIOLATION] == []
