"""A long hand costs no more at each append than a short one, and is judged as if from its start."""

import sys
from contextlib import suppress
from random import Random

import pytest

from ledger.errors import BadRecord
from ledger.events import Action, Betting, ChipsBought, Raised, TakenBack
from ledger.store import Ledger
from replay import live
from replay.index.assessing import assess, assess_replayed
from replay.live import progress, raising_wars, tables
from replay.live.opening import form
from replay.live.recording import Recorder, split_statements
from tests.proof.nonsense import any_event
from tests.proof.tables import DEPTH
from tests.replay.live.floor import Floor

CORE = ("holdem", "short-deck", "suoha")
DEEP = 10**7


@pytest.fixture
def ledger(tmp_path):
    with Ledger(tmp_path / "live.db", "create") as ledger:
        yield ledger


def deep_table(ledger, game, stacks, betting=Betting.NO_LIMIT):
    stakes = {each.name: each.usual for each in form(game, (), betting, None).stakes}
    stakes.pop("maximum", None)
    return Floor(ledger, game, stacks, betting=betting, stakes=stakes)


def from_the_start(floor, monkeypatch):
    """What comes of a replay that remembers nothing, and goes through every event."""
    with monkeypatch.context() as patch:
        patch.setattr(progress, "_RECENT", [])
        patch.setattr(raising_wars, "SHORTEST", DEEP)
        return all_that_follows(floor)


def all_that_follows(floor):
    followed = progress.follow(floor.ledger.hand(floor.key), None)
    replayer = followed.replayer
    seen = [(each.at, each.street, each.code.name, each.fault.message) for each in replayer.found]
    play = replayer.events, replayer.seating.between, replayer.table.milestones
    return floor.scene, followed.progress, assess_replayed(replayer), seen, play


def slip(floor, rng):
    """Anything at all: a wrong raise, an event out of nowhere, or an old one taken back."""
    hand = floor.ledger.hand(floor.key)
    seats, length = list(hand.names), len(hand.events)
    actions = [event for event in hand.events if isinstance(event, Action)]
    event = rng.choice(
        [
            any_event(rng, seats),
            ChipsBought("Ana", 50),
            TakenBack(rng.randrange(len(seats) + 1, length)),
            Raised(rng.choice(seats), rng.randrange(400)),
            *actions[-3:],
        ]
    )
    live.append(floor.ledger, floor.key, [event], length)


def play_on(floor, rng):
    """Mostly with the least raise."""
    now = floor.scene
    plain = [move for move in now.prompt.moves if not move.questions]
    raises = [move for move in plain if move.label.startswith(("Raise", "Bet", "Complete"))]
    calls = [move for move in plain if move.label.startswith(("Call", "Check"))]
    if now.undo and rng.random() < 0.06:
        floor.make(now.undo)
    elif cards := now.prompt.cards:
        left = [card for card in now.deck if card not in now.out]
        floor.make(cards, rng.sample(left, cards.questions[0].count))
    elif plain:
        floor.make(rng.choice(rng.choices([raises[:1], calls, plain], [75, 22, 3])[0] or plain))


@pytest.mark.parametrize("slips", [0, 0.08])
@pytest.mark.parametrize("game", [*CORE, "five-card-stud", "badugi"] if DEPTH > 1 else CORE)
def test_each_append_gives_what_a_replay_from_the_start_gives(ledger, monkeypatch, game, slips):
    monkeypatch.setattr(raising_wars, "SHORTEST", 2)
    rng, wars = Random(f"{game} {slips}"), 0
    for _ in range(DEPTH):
        betting, seats = rng.choice([(Betting.LIMIT, 2), (Betting.NO_LIMIT, rng.randint(2, 4))])
        with ledger.together():
            floor = deep_table(ledger, game, [DEEP, DEEP, 150, DEEP][:seats], betting)
            for taps in range(45):
                # As for a tap, whatever cannot be stored or cannot be drawn is rolled back.
                with suppress(BadRecord), ledger.together():
                    (slip if taps > 15 and rng.random() < slips else play_on)(floor, rng)
                    tables.scene_of(ledger, floor.key)
                assert all_that_follows(floor) == from_the_start(floor, monkeypatch)
                wars += len(progress.follow(ledger.hand(floor.key), None).lessons.wars)
    assert wars
    assert ledger.verify(assess=assess).problems == ()


def lines_run(work):
    count = 0

    def trace(frame, event, argument):
        nonlocal count
        count += 1
        return trace

    usual = sys.gettrace()
    sys.settrace(trace)
    try:
        work()
    finally:
        sys.settrace(usual)
    return count


@pytest.mark.parametrize("game", CORE)
def test_a_tap_takes_no_more_work_after_a_thousand_raises_than_after_a_hundred(ledger, game):
    def work_after(raises):
        floor = deep_table(ledger, game, [DEEP] * 2)
        for card in ("As", "Kd") if game == CORE[2] else ():
            floor.make(floor.scene.prompt.cards, [card])
        for _ in range(2):
            floor.make(floor.scene.prompt.moves[-3])
        now = floor.scene
        seats, level = (now.prompt.seat, 3 - now.prompt.seat), int(max(s.wager for s in now.seats))
        events = [Raised(seats[n % 2], level + 4 + 4 * n) for n in range(raises)]
        assert not live.append(ledger, floor.key, events, now.position).findings

        def tap(place):
            return lines_run(lambda: (floor.make(floor.scene.prompt.moves[place]), floor.scene))

        tap(-3)  # The scene before this one could undo all those raises.
        return tap(-3), tap(0)  # The least raise, and a fold.

    work_after(20)  # Whatever is done only once.
    for short, long in zip(work_after(100), work_after(1000), strict=True):
        assert long < short * 1.02


def test_a_typed_statement_takes_no_more_work_after_a_thousand_raises_either(ledger):
    def work_after(raises):
        recorder = Recorder(ledger)
        header = f"game: holdem; betting: limit 4/8; seat 1: Ana {DEEP}; seat 2: Ben {DEEP}"
        for each in split_statements(f"{header}; button: 1; Ana posts sb 2; Ben posts bb 4"):
            recorder.take(each)
        *early, last = [f"seat {n % 2 + 1} raises to {8 + 4 * n}" for n in range(raises)]
        for first in range(0, raises - 2, 250):
            assert not recorder.take("\n".join(early[:-1][first : first + 250])).reply.findings
        recorder.take(early[-1])
        return lines_run(lambda: recorder.take(last))

    work_after(20)
    assert work_after(1000) < work_after(100) * 1.02
