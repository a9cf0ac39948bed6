import pytest

from ledger.errors import BadRecord
from ledger.events import Derivation, Folded, RaiseCapHit, Raised, ShortAllIn, TakenBack
from ledger.hand import Hand
from ledger.store import Ledger, RequestReused, StalePosition
from replay import audit, live
from replay.live.progress import progress
from replay.live.recording import Recorder, split_statements
from tests.replay.harness import blinds, checks, flop, limit, read, seats


@pytest.fixture
def ledger(tmp_path):
    with Ledger(tmp_path / "live.db", "create") as ledger:
        yield ledger


def play(ledger, sheet):
    """Send a sheet's events one by one, as a client that knows only each reply."""
    header, *events = read(sheet).events
    replies = [live.start(ledger, Hand((header,)))]
    for event in events:
        replies.append(live.append(ledger, replies[0].key, [event], replies[-1].position))
    return replies


def codes(reply):
    return [finding.code for finding in reply.findings]


def type_in(recorder, text):
    return [recorder.take(each) for line in text.split("\n") for each in split_statements(line)]


SPLIT_POT = (
    flop(50, 50, cards="As Ks Qs")
    + checks("Ana", "Ben")
    + "board Js\n"
    + checks("Ana", "Ben")
    + "board Ts\n"
    + checks("Ana", "Ben")
    + "Ana shows 2c 2d; Ben shows 3c 3d; Ana wins 2; Ben wins 2"
)


def test_a_sound_hand_draws_no_warning_at_any_point_and_closes_with_its_last_chip(ledger):
    replies = play(ledger, SPLIT_POT)
    assert not any(reply.findings for reply in replies)
    assert [reply.over for reply in replies[-2:]] == [False, True]
    assert replies[-2].waiting == "the last 2 of the pot"
    assert ledger.listing(replies[0].key).status == "closed"


def test_the_reply_says_who_is_to_act_and_what_is_legal(ledger):
    turn = play(ledger, blinds(100, 100, 100) + "Chen raises to 6")[-1].as_dict()["to_act"]
    sizes = [(each["action"], each["least"], each["most"]) for each in turn["choices"]]
    assert turn["name"] == "Ana"
    assert sizes == [("fold", None, None), ("call", "5", "5"), ("raise", "10", "100")]


def test_an_illegal_action_is_stored_and_reported_once(ledger):
    *_, slip, call = play(ledger, blinds(100, 100, 100) + "Chen raises to 3; Ana calls 2")
    assert (codes(slip), codes(call)) == (["raise-too-small"], [])
    assert Raised(3, 3) in ledger.hand(slip.key).events


@pytest.mark.parametrize(
    ("posts", "code"),
    [
        ("Ana posts small blind 1; Ben posts big blind 3", "wrong-forced-bet"),
        (
            "Ana posts small blind 1; Ben posts big blind 2; Chen posts straddle 5",
            "illegal-straddle",
        ),
    ],
)
def test_a_wrong_post_is_told_at_once(ledger, posts, code):
    assert codes(play(ledger, seats(50, 50, 50, 50, more="blinds: 1/2") + posts)[-1]) == [code]


def test_milestones_follow_the_events_sent_and_are_stored_once(ledger):
    sheet = blinds(100, 100, 13) + "Chen calls 2; Ana raises to 10; Ben calls 8"
    before = play(ledger, sheet)[-1]
    reply = live.append(ledger, before.key, [Raised(3, 13), Folded(1)], before.position)
    stored = ledger.hand(reply.key).events[before.position :]
    assert [type(event) for event in stored] == [Raised, Folded, ShortAllIn]
    assert reply.position == before.position + 3
    assert "does not reopen" in reply.to_act.closed
    last = live.append(ledger, reply.key, [Folded(2)], reply.position)
    assert last.position == reply.position + 1


@pytest.mark.parametrize("request_id", ["r1", None])
def test_a_retry_gets_the_same_reply_even_after_later_events(ledger, request_id):
    raises = "Chen raises to 8; Ana raises to 12; Ben raises to 16"
    before = play(ledger, blinds(99, 99, 99, **limit(4)) + raises)[-1]
    send = (ledger, before.key, [Raised(3, 20)], before.position, request_id)
    first = live.append(*send)
    live.append(ledger, first.key, [Folded(1)], first.position)
    assert [each.kind for each in first.milestones] == ["raise-cap-hit"]
    assert live.append(*send).as_dict() == first.as_dict() | {"repeated": True}
    assert len(ledger.hand(first.key).events) == first.position + 1


def test_what_is_refused_is_not_stored(ledger):
    before = play(ledger, blinds(50, 50, 50))[-1]
    key, at = before.key, before.position
    live.append(ledger, key, [Folded(3)], at, "r1")
    forged = RaiseCapHit(derived=Derivation("tda", "1"))
    for error, events, position, request in [
        (StalePosition, [Folded(1)], at, None),
        (StalePosition, [Folded(1)], at + 5, None),
        (RequestReused, [Folded(1)], at + 1, "r1"),
        (BadRecord, [Folded(9)], at + 1, None),
        (BadRecord, [forged], at + 1, None),
        (BadRecord, [], at + 1, None),
    ]:
        with pytest.raises(error):
            live.append(ledger, key, events, position, request)
    assert len(ledger.hand(key).events) == at + 1


def test_undo_takes_back_a_whole_statement_by_new_events(ledger):
    recorder = Recorder(ledger)
    type_in(recorder, seats(50, 50, more="ante: 1") + "everyone antes 2")
    assert recorder.take("undo").words == "everyone antes 2"
    type_in(recorder, "everyone antes 1")
    events = ledger.hand(recorder.key).events
    assert [event for event in events if type(event) is TakenBack] == [TakenBack(3), TakenBack(4)]
    assert not progress(recorder.hand).findings


def test_a_typed_hand_keeps_its_words_so_that_a_finding_can_quote_them(ledger):
    recorder = Recorder(ledger)
    type_in(recorder, blinds(50, 50, 50) + "Chen raises to 3; Ana folds")
    hand = ledger.hand(recorder.key)
    assert hand.source.quote(audit(hand).findings[0].line) == "Chen raises to 3"
    assert hand.source.quote(hand.line_of(2)) == "seat 2: Ben 50"


def test_only_the_last_hand_typed_is_resumed(ledger):
    recorder = Recorder(ledger)
    type_in(recorder, blinds(50, 50, 50))
    play(ledger, blinds(50, 50))  # Another table, through the service.
    assert Recorder(ledger).interrupted() == recorder.key
    type_in(recorder, SPLIT_POT)
    assert Recorder(ledger).interrupted() is None


def test_a_kept_hand_follows_other_writers_and_forgets_what_was_rolled_back(ledger):
    reply = live.start(ledger, read(blinds(50, 50, 50)))
    key, position = reply.key, reply.position
    with pytest.raises(KeyError), ledger.together():
        live.append(ledger, key, [Raised(3, 6)], position)
        assert ledger.hand(key).events[-1] == Raised(3, 6)
        raise KeyError
    with Ledger(ledger.path, "create") as other:
        live.append(other, key, [Folded(3)], position, lines=[9], text="Chen folds\n")
    live.append(ledger, key, [Folded(1)], position + 1, lines=[10], text="Ana folds\n")
    assert ledger.hand(key).events[position:] == (Folded(3), Folded(1))
    with Ledger(ledger.path) as fresh:
        assert ledger.hand(key) == fresh.hand(key)
