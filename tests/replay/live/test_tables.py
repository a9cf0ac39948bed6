"""A table that is played only by the moves that it offers."""

from random import Random

import pytest
from attrs import evolve

from ledger.errors import FloorcallError
from ledger.events import BetReturned, Betting, Folded, HandStarted, Post, Posted, Seated, Won
from ledger.hand import Hand
from ledger.store import Ledger, StalePosition
from replay import audit, live
from replay.batch.sessions import evenings_of
from replay.index.stored_hands import audit_stored
from replay.live import tables
from replay.rules.book import KillGame
from replay.rules.book_files import shipped_book
from replay.rules.games import GAMES
from tests.replay.live.floor import Floor


@pytest.fixture(scope="module")
def ledger(tmp_path_factory):
    path = tmp_path_factory.mktemp("tables") / "live.db"
    with Ledger(path, "create") as ledger, ledger.together():
        yield ledger


def sessions_in(ledger):
    with evenings_of(ledger) as evenings:
        return list(evenings.sessions())


@pytest.mark.parametrize("game", GAMES)
def test_the_offered_moves_play_every_game_cleanly(ledger, game):
    floor = Floor(ledger, game, (200, 30, 200))
    floor.play_out(Random(game))
    assert audit(ledger.hand(floor.key)).findings == ()
    assert game == "three-card-holdem" or sum(floor.stacks().values()) == 430


def test_a_limit_hand_takes_a_tap_an_action_and_pays_with_one(ledger):
    floor = Floor(ledger, "holdem", [200] * 6, betting=Betting.LIMIT)
    assert floor.labels() == ["Fold", "Call 4", "Raise to 8"]
    for label in ("Raise to 8", "Fold", "Fold", "Fold", "Fold", "Call 4"):
        floor.tap(label)
    assert [pot.amount for pot in floor.scene.pots] == [18]
    floor.tap("The flop", ["Ks", "8d", "3c"])
    assert set(floor.scene.out) == {"Ks", "8d", "3c"}
    for label in ("Check", "Bet 4", "Fold", "Pay Chen 18"):
        floor.tap(label)
    assert floor.scene.over
    assert list(floor.stacks().values()) == [198, 192, 210, 200, 200, 200]


def test_what_really_happened_is_warned_of_and_undo_takes_back_a_whole_tap(ledger):
    floor = Floor(ledger, "holdem", betting=Betting.LIMIT)
    floor.tap("Raised", 3, "10")
    assert [(f.severity, f.player) for f in floor.scene.findings] == [("violation", "Chen")]
    floor.tap("Undo")
    assert not floor.scene.findings
    for label in ("Raise to 8", "Fold", "Fold", "Pay Chen 10", "Undo"):
        floor.tap(label)
    assert floor.labels()[0] == "Pay Chen 10"


def test_blinds_that_were_taken_back_are_offered_again(ledger):
    floor = Floor(ledger, "holdem")
    floor.tap("Undo")
    floor.tap("Undo")
    assert floor.scene.undo is None
    floor.tap("Post them")
    assert floor.stacks() == {"Ana": 198, "Ben": 196, "Chen": 200}


def test_the_betting_is_offered_although_the_ante_took_all_that_the_blind_had(ledger):
    assert Floor(ledger, "short-deck", (200, 200, 3)).scene.prompt.words == "Ana to act"


def test_no_raise_against_the_house_is_offered_to_a_player_who_cannot_cover_it(ledger):
    floor = Floor(ledger, "three-card-holdem", (15,))
    floor.tap("Board card 1", ["Ks"])
    assert floor.labels() == ["Fold"]


def test_a_kill_follows_from_the_hands_that_the_ledger_holds(ledger):
    book = evolve(shipped_book("wsop-live"), name="sample-club", kill=KillGame())
    floor = Floor(ledger, "holdem", betting=Betting.LIMIT, book=book)
    # Chen takes two pots in a row, the second with a full bet beyond the blinds.
    for label in ("Raise to 8", "Fold", "Fold", "Pay Chen 10"):
        floor.tap(label)
    floor.next_hand()
    for label in ("Raise to 8", "Call 6", "Raise to 12", "Fold", "Fold", "Pay Chen 24"):
        floor.tap(label)
    floor.next_hand()
    assert Posted(3, Post.KILL, 8) in ledger.hand(floor.key).events


def test_side_pots_show_before_the_cards_and_a_wrong_payout_is_caught(ledger):
    floor = Floor(ledger, "holdem", (50, 100, 100))
    for label in ("All-in 100", "Call 48 all-in", "Call 96 all-in"):
        floor.tap(label)
    assert [(pot.amount, len(pot.eligible)) for pot in floor.scene.pots] == [(150, 3), (100, 2)]
    for label, cards in (("The flop", "Kd 8s 3c"), ("The turn", "2h"), ("The river", "9d")):
        floor.tap(label, cards.split())
    for name, cards in (("Ana", "As Ah"), ("Ben", "Qs Qh"), ("Chen", "Js Jh")):
        floor.tap(f"{name} shows", cards.split())
    assert floor.labels()[0] == "Pay Ben 100, Ana 150"
    floor.tap("Paid otherwise…", 1, "250")
    assert [finding.code for finding in floor.scene.findings] == ["wrong-winner"]


def test_buy_ins_and_cash_outs_show_at_once_and_carry_into_the_next_hand(ledger):
    floor = Floor(ledger, "holdem")
    for label in ("Fold", "Fold", "Pay Ben 4"):
        floor.tap(label)
    floor.tap("Buy-in", "Ana", "50")
    floor.tap("Cash-out", "Chen")
    floor.tap("New player in a chosen seat", "Dana", 7, "80")
    with pytest.raises(FloorcallError, match="Ben is already at the table"):
        floor.tap("New player", "Ben", "80")
    assert floor.stacks() == {"Ana": 248, "Ben": 202, "Dana": 80}
    first, position = floor.key, floor.scene.position
    floor.next_hand()
    assert floor.stacks() == {"Ana": 248, "Ben": 200, "Dana": 76}
    assert tables.start_next(ledger, first).key == tables.latest(ledger, first) == floor.key
    with pytest.raises(StalePosition):
        tables.tap(ledger, first, [{"type": "left-table", "name": "Ana"}], position)


def test_a_next_hand_that_was_begun_by_mistake_is_undone_and_leaves_no_mark(tmp_path, monkeypatch):
    times = (f"2026-03-01T20:{minute:02}:00+00:00" for minute in range(60))
    monkeypatch.setattr(tables, "time_now", lambda: next(times))
    with Ledger(tmp_path / "undone.db", "create") as ledger:
        floor = Floor(ledger, "holdem")
        assert not floor.scene.can_go_back
        for label in ("Fold", "Fold", "Pay Ben 4"):
            floor.tap(label)
        first = floor.key
        for _ in range(2):
            floor.next_hand()
            mistake, position = floor.key, floor.scene.position
            for _ in range(2):  # The second is a retry.
                tables.undo_next(ledger, mistake, position)
            floor.key = tables.latest(ledger, mistake)
            assert [floor.key] == [each.key for each in tables.open_tables(ledger)] == [first]
        with pytest.raises(StalePosition):  # From a device that has not caught up.
            tables.tap(ledger, mistake, [{"type": "folded", "seat": 1}], position)

        floor.tap("Buy-in", "Ana", "50")
        floor.next_hand()
        assert floor.stacks() == {"Ana": 248, "Ben": 200, "Chen": 196}
        floor.tap("Fold")
        with pytest.raises(FloorcallError, match="under way"):
            tables.undo_next(ledger, floor.key, floor.scene.position)
        for label in ("Fold", "Pay Chen 4"):
            floor.tap(label)
        assert tables.latest(ledger, mistake) == floor.key
        (session,) = sessions_in(ledger)
        assert (session.hands, session.findings, session.imbalance) == (2, [], 0)
        assert audit_stored(ledger, floor.key).findings == ()


def test_live_tables_with_no_name_are_told_apart_by_their_players(tmp_path):
    def fold_to_the_blind(key, small, big):
        events = [Folded(6 - small - big), Folded(small), BetReturned(big, 1), Won(big, 2)]
        live.append(ledger, key, events, len(ledger.hand(key).events))

    with Ledger(tmp_path / "unnamed.db", "create") as ledger:
        keys = []
        for names in (("Ana", "Ben", "Chen"), ("Dana", "Eli", "Fay")):
            header = HandStarted(hand="1", game="holdem", small_blind=1, big_blind=2, button=3)
            seats = [Seated(seat, name, 50) for seat, name in enumerate(names, 1)]
            posts = Posted(1, Post.SMALL_BLIND, 1), Posted(2, Post.BIG_BLIND, 2)
            keys.append(live.start(ledger, Hand((header, *seats, *posts))).key)
        for blinds in ((1, 2), (2, 3), (3, 1)):
            for key in keys:
                fold_to_the_blind(key, *blinds)
            keys = [tables.start_next(ledger, key).key for key in keys if blinds != (3, 1)]
        found = [({p.name for p in s.players}, s.hands, s.findings) for s in sessions_in(ledger)]
        assert found == [({"Ana", "Ben", "Chen"}, 3, []), ({"Dana", "Eli", "Fay"}, 3, [])]


def test_two_games_never_share_a_tables_name(ledger):
    floors = [Floor(ledger, "holdem", table=name) for name in ("Oak", "Oak", None, None)]
    names = [floor.scene.setting.table for floor in floors]
    assert names[:2] == ["Oak", "Oak (2)"]
    assert len(set(names) - {None}) == 4


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"stacks": (200, "lots")}, "stack in seat 2 must be a number"),
        ({"stacks": (200,)}, "seats 2 to"),
        ({"stakes": {"dealer": "4"}}, "no stake called"),
        ({"stakes": {}}, "needs either a big blind"),
    ],
)
def test_a_table_that_cannot_be_dealt_is_refused(ledger, more, cause):
    with pytest.raises(FloorcallError, match=cause):
        Floor(ledger, "holdem", **more)
