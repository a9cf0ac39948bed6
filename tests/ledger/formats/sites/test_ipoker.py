import re
from pathlib import Path

import pytest

from ledger import events as ev
from ledger.events import Betting, Post
from ledger.formats.files.reading import read_paths, read_text
from ledger.formats.sites.ipoker import FORMAT
from ledger.hand import Hand, Unreadable
from replay import Verdict, audit

FIXTURES = Path(__file__).parents[4] / "fixtures/formats/ipoker"
CASH, STUD, TOURNAMENT = (
    (FIXTURES / f"{name}.xml").read_text(encoding="utf-8")
    for name in ("cash", "stud", "tournament")
)


def first(text):
    return next(read_text(text))


def events(text):
    return [hand.events for hand in read_text(text)]


def of_kind(hand, kind):
    return [event for event in hand.events if type(event) is kind]


def test_the_header_joins_the_sessions_settings_to_the_hands():
    assert first(CASH).header == ev.HandStarted(
        hand="7001",
        game="holdem",
        betting=Betting.NO_LIMIT,
        scale=2,
        currency="EUR",  # The table's, though the account is in pounds.
        small_blind=50,
        big_blind=100,
        button=1,
        site="ipoker",
        table="Sample, 1001",
        table_size=6,
        time="2024-03-09T20:00:05",
        hero=1,
        rake_unstated=True,
    )


def test_every_event_points_at_its_own_tag():
    lines = CASH.split("\n")
    hand = list(read_text(CASH))[1]
    quoted = {type(e): lines[n - 1] for e, n in zip(hand.events, hand.lines, strict=True)}
    assert "7002" in quoted[ev.HandStarted]
    assert 'type="23" sum="€5"' in quoted[ev.Raised]
    assert 'win="€4"' in quoted[ev.Won]


SAVED = {
    "one line": re.sub(r"\n *", "", CASH),
    "no root": re.sub(r"</?session.*", "", CASH),
    "single quotes": CASH.replace('"', "'"),
    "decimal commas": re.sub(r"€([0-9]+)\.([0-9]+)", r"\1,\2€", CASH),
    "a comment": CASH.replace("</round>", '<!-- <action no="1" type="0"/> --></round>'),
    "actions out of order": re.sub(r'(.*no="3".*\n)(.*no="4".*\n)', r"\2\1", CASH),
    "in an e-mail": f"Is this right?\n{CASH}\nThanks <ana@example.com>\n",
}


@pytest.mark.parametrize("change", SAVED)
def test_other_layouts_read_the_same(change):
    assert events(SAVED[change]) == events(CASH)


def test_a_misdeclared_encoding_is_read(tmp_path):
    (tmp_path / "hands.txt").write_bytes(CASH.encode("cp1252"))
    assert [hand.events for hand in read_paths([tmp_path])] == events(CASH)


def test_each_hand_takes_the_settings_of_its_own_session():
    text = CASH + STUD + TOURNAMENT
    assert events(text) == events(CASH) + events(STUD) + events(TOURNAMENT)
    assert list(FORMAT.split(text.splitlines(keepends=True))) == list(FORMAT.split([text]))


def test_a_session_does_not_borrow_the_game_of_the_one_before():
    *_, last = read_text(CASH + re.sub("<gametype>.*", "", STUD))
    assert "no <gametype>" in last.cause


def test_only_the_standard_entities_are_expanded():
    declared = '<!DOCTYPE session [<!ENTITY x1 "Ben">]>\n' + CASH
    hand = first(declared.replace('"Ben"', '"&x1; &amp;lt; &#233;&#xD800;"'))
    assert hand.names[3] == "&x1; &lt; é&#xD800;"
    assert "never expanded" in first(declared.replace('sum="€3"', 'sum="&x1;"')).cause


@pytest.mark.parametrize(
    ("damage", "repair"), [('sum="€3"', 'sum="many"'), ('<game gamecode="7001">', "")]
)
def test_a_broken_hand_costs_that_hand_only(damage, repair):
    broken, sound = read_text(CASH.replace(damage, repair))
    assert (type(broken), type(sound)) == (Unreadable, Hand)
    assert sound.events == events(CASH)[1]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('player="Ben" type="0"', 'player="Ben" type="99"', "action type '99'"),
        ('<action no="4" player="Ben" type="0" sum="€0"/>', "", "action 4"),
        ('<round no="4">', '<round no="4"><insurance sum="€1"/>', "not understood"),
    ],
)
def test_what_is_not_understood_is_reported(old, new, cause):
    (unread,) = of_kind(first(CASH.replace(old, new)), ev.LineUnread)
    assert cause in unread.cause


def test_a_hand_that_never_closes_is_cut_short():
    assert first(CASH.partition('<round no="4">')[0]).events[-1] == ev.CutShort()


def test_a_listed_player_who_is_not_dealt_in_sits_out():
    assert [seat.name for seat in of_kind(first(CASH), ev.Seated) if seat.sitting_out] == ["Dana"]


def test_the_ante_of_a_player_who_then_sits_out_is_dead():
    text = re.sub(r'.*player="Chen">X X.*', "", TOURNAMENT)
    text = text.replace('"Chen" type="2" sum="60"', '"Chen" type="9" sum="0"')
    hand = first(text.replace('"Chen" type="0"', '"Chen" type="8"'))
    assert ev.Seated(10, "Chen", 1500, sitting_out=True) in hand.events
    assert ev.Posted(10, Post.DEAD, 20) in hand.events


@pytest.mark.parametrize(
    ("amount", "posts"),
    [
        ("€1", [(Post.ENTRY, 100)]),
        ("€1.50", [(Post.DEAD, 50), (Post.ENTRY, 100)]),
        ("€2", [(Post.STRADDLE, 200)]),
    ],
)
def test_a_second_big_blind_is_told_by_its_size(amount, posts):
    _, hand = read_text(CASH.replace('sum="€1.50"', f'sum="{amount}"'))
    assert [(post.kind, post.amount) for post in of_kind(hand, ev.Posted)[2:]] == posts


def test_a_tournament_counts_whole_chips():
    hand = first(TOURNAMENT)
    header = hand.header
    assert (header.scale, header.currency, header.rake_unstated) == (0, None, False)
    assert (header.tournament, header.time) == ("Sample Sit and Go", "2012-01-30T21:30")
    assert header.big_blind is None
    assert ev.Raised(3, 1980) in hand.events
    assert ev.Called(6, 950, all_in=True) in hand.events


def test_stud_deals_by_street_and_completes_the_bring_in():
    hand = first(STUD)
    assert (hand.header.small_bet, hand.header.big_bet, hand.header.button) == (100, 200, None)
    assert ev.Dealt(4, ("??", "??"), ("2c",)) in hand.events
    assert ev.Dealt(1, up=("5s",)) in hand.events
    assert ev.Dealt(1, down=("3c",)) in hand.events
    assert ev.Raised(7, 100, completes=True) in hand.events


@pytest.mark.parametrize(
    ("title", "game", "betting", "stakes"),
    [
        ("Holdem SL €0.50/€1", "holdem", Betting.NO_LIMIT, (50, 100, None, None)),
        ("Holdem БЛ 0,50€/1€", "holdem", Betting.NO_LIMIT, (50, 100, None, None)),
        ("Holdem L €1/€2", "holdem", Betting.LIMIT, (None, None, 100, 200)),
        ("Holdem L €0.50/€1", "holdem", Betting.LIMIT, (50, 100, None, None)),
        ("LH 1/2 x6 Limit €0.50/€1", "holdem", Betting.LIMIT, (50, 100, 100, 200)),
        ("Omaha HiLow PL €0.50/€1", "omaha-hi-lo", Betting.POT_LIMIT, (50, 100, None, None)),
        ("Six Plus NL €0.50/€1", "short-deck", Betting.NO_LIMIT, (50, 100, None, None)),
    ],
)
def test_game_types(title, game, betting, stakes):
    header = first(CASH.replace("Holdem NL €0.50/€1", title)).header
    assert (header.game, header.betting) == (game, betting)
    assert (header.small_blind, header.big_blind, header.small_bet, header.big_bet) == stakes


def test_five_card_omaha_is_known_by_its_hole_cards():
    text = CASH.replace("Holdem NL", "PL").replace("HA DK", "HA DK C3 C4 C5")
    assert first(text).header.game == "five-card-omaha"


def test_a_game_that_we_lack_is_named():
    assert "'Blackjack NL' is not a game" in first(CASH.replace("Holdem", "Blackjack")).cause


@pytest.mark.parametrize(("enabled", "inside"), [("false", True), ("true", False)])
def test_the_session_may_say_where_uncalled_bets_go(enabled, inside):
    setting = f"<uncalled_bet_enabled>{enabled}</uncalled_bet_enabled><mode>"
    assert first(CASH.replace("<mode>", setting)).header.uncalled_in_winnings is inside


def test_a_cash_out_is_not_a_win():
    hand = first(CASH.replace('win="€15.70"', 'win="€12" cashout="1" cashout_fee="€0.12"'))
    assert of_kind(hand, ev.CashedOut) == [ev.CashedOut(1, 1200, 12)]
    assert not of_kind(hand, ev.Won)


@pytest.mark.parametrize(
    ("post", "event"),
    [
        ('"Ben" type="15"', ev.Posted(6, Post.ANTE, 20, all_in=True)),
        ('"Ben" type="1"', ev.Posted(6, Post.SMALL_BLIND, 30, all_in=True)),
        ('"Chen" type="2"', ev.Posted(10, Post.BIG_BLIND, 60, all_in=True)),
    ],
)
def test_an_all_in_among_the_forced_bets_is_one_of_them(post, event):
    assert event in first(TOURNAMENT.replace(post, re.sub("[0-9]+", "7", post))).events


@pytest.mark.parametrize("end", ['player="Ana">HA', 'player="Ben" type="0" sum="€0"/>'])
def test_a_cut_among_cards_or_before_a_late_written_action_accuses_nobody(end):
    raised, folded = re.findall(r'<action no="[34]".*', CASH)[:2]
    text = CASH.replace(f"{raised}\n   {folded}", f"{folded}\n   {raised}", 1)
    assert audit(first(text)).verdict is Verdict.CLEAN
    assert audit(first(text[: text.index(end)] + end)).verdict is Verdict.UNVERIFIABLE
