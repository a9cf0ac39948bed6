from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.service.samples import DEAL, MISPAID, length, ok, opening, refused, sheet, store, unique

CHEN_CALLS = {"type": "called", "seat": 3, "amount": 2}
CHEN_FOLDS = {"type": "folded", "seat": 3}


class Table:
    """A live hand that has been dealt. It is Chen's turn."""

    def __init__(self, api):
        self.api = api
        self.opening = opening()
        started = api.post("/hands", json={"statements": self.opening})
        self.path, self.position = f"/hands/{started.json()['ref']}", started.json()["position"]
        self.reply = self.play(DEAL)

    def send(self, key=None, **body):
        headers = {"Idempotency-Key": key} if key else {}
        body = {"expected_position": self.position} | body
        return self.api.post(f"{self.path}/events", json=body, headers=headers)

    def play(self, statements):
        reply = ok(self.send(statements=statements))
        self.position = reply["position"]
        return reply

    def events(self):
        return ok(self.api.get(f"{self.path}/events"))["events"]


@pytest.fixture
def table(api):
    return Table(api)


def test_a_hand_starts_with_events_and_is_found_by_its_number(api):
    header = {"type": "hand-started", "game": "holdem", "hand": (number := unique())}
    started = api.post("/hands", json={"events": [header]})
    assert ok(started, 201)["position"] == 1
    assert started.headers["location"] == f"/api/v1/hands/{started.json()['ref']}"
    seated = {"type": "seated", "seat": 1, "name": "Ana"}
    ok(api.post(f"/hands/{number}/events", json={"expected_position": 1, "events": [seated]}))
    assert ok(api.get(f"/hands/{number}/events"))["events"] == [header, seated]


def test_the_reply_says_who_is_to_act(table):
    assert (table.position, table.reply["to_act"]["name"]) == (9, "Chen")
    reply = ok(table.send(events=[CHEN_CALLS]))
    assert (reply["position"], reply["findings"], reply["to_act"]["name"]) == (10, [], "Ana")


def test_an_illegal_action_is_stored_and_reported_once(table):
    (finding,) = table.play("Chen raises to 3")["findings"]
    assert (finding["code"], finding["player"]) == ("raise-too-small", "Chen")
    assert table.events()[9] == {"type": "raised", "seat": 3, "to": 3}
    assert table.play("Ana folds")["findings"] == []


def test_a_hand_of_statements_keeps_its_text_and_its_lines(api, table):
    *_, last = [table.play([line]) for line in MISPAID.splitlines()]
    (finding,) = last["findings"]
    assert (last["over"], last["to_act"], finding["code"]) == (True, None, "wrong-winner")
    source = api.get(f"{table.path}/source").text
    assert source == table.opening + DEAL + MISPAID
    assert source.splitlines()[finding["line"] - 1] == "Ben wins 5"
    listed = ok(api.get(table.path))
    assert (listed["status"], listed["codes"]) == ("closed", ["wrong-winner"])


@pytest.mark.parametrize("position", [0, 1, 8, 10, 10**30])
@pytest.mark.parametrize("body", [{"events": [CHEN_CALLS]}, {"statements": "Chen calls 2"}])
def test_a_stale_position_gets_the_current_one(table, position, body):
    error = ok(table.send(expected_position=position, **body), 409)
    assert (error["code"], error["position"]) == ("stale-position", 9)


@pytest.mark.parametrize("key", [None, "try-1"])
@pytest.mark.parametrize("body", [{"events": [CHEN_CALLS]}, {"statements": "Chen calls 2"}])
def test_a_retry_gets_the_same_reply_and_is_not_stored(table, key, body):
    first = ok(table.send(key, **body))
    ok(table.send(expected_position=10, statements="Ana folds"))
    assert ok(table.send(key, **body)) == first | {"repeated": True}
    assert len(table.events()) == 11


def test_a_key_is_not_taken_for_other_events(table):
    ok(table.send("try-1", events=[CHEN_CALLS]))
    refused(table.send("try-1", events=[CHEN_FOLDS]), 409, "request-reused")


def test_a_retried_start_makes_one_hand(api):
    before, body, headers = length(api), {"statements": opening()}, {"Idempotency-Key": unique()}
    replies = [api.post("/hands", json=body, headers=headers) for _ in "12"]
    assert ok(replies[1], 201) == ok(replies[0], 201) | {"repeated": True}
    assert length(api) == before + 1


def test_of_racing_writers_exactly_one_wins(table):
    with ThreadPoolExecutor(8) as pool:
        replies = pool.map(lambda to: table.send(statements=f"Chen raises to {to}"), range(4, 12))
    assert sorted(reply.status_code for reply in replies) == [200] + [409] * 7
    assert len(table.events()) == 10


@pytest.mark.parametrize(
    ("body", "named"),
    [
        ({}, "either"),
        ({"events": [CHEN_FOLDS], "statements": "Chen folds"}, "either"),
        ({"events": [CHEN_CALLS | {"amount": 2.0}]}, "amount"),
        ({"events": [CHEN_FOLDS, {"type": "danced"}]}, "danced"),
        ({"events": [CHEN_FOLDS, {"type": "folded", "seat": 9}]}, "seat 9"),
        ({"events": [{"type": "voided", "by": "Fay", "at": "", "why": ""}]}, "voided"),
        ({"events": [CHEN_FOLDS], "expected_position": "9"}, "expected_position"),
        ({"statements": "Chen folds\nAna dances"}, "dances"),
        ({"statements": "# only a comment"}, "no events"),
        ({"statements": "Chen folds;" * 1001}, "1,000"),
    ],
)
def test_a_faulty_append_stores_nothing_and_names_the_cause(table, body, named):
    assert named in ok(table.send(**body), 422)["error"]
    assert len(table.events()) == 9


@pytest.mark.parametrize(
    "body",
    [
        {"events": [CHEN_FOLDS]},
        {"events": [{"type": "hand-started", "game": "snap"}]},
        {"events": [{"type": "hand-started", "game": "holdem", "rules": "room.toml"}]},
        {"statements": "game: holdem"},
        {"statements": f"hand: 1\n{opening()}hand: 2\n{opening()}"},
    ],
)
def test_a_faulty_start_stores_nothing(api, body):
    before = length(api)
    ok(api.post("/hands", json=body), 422)
    assert length(api) == before


def test_only_a_live_hand_that_stands_takes_events(api, table):
    ok(api.post(f"{table.path}/void", json={"by": "Fay", "why": "A misdeal"}), 201)
    assert "voided" in ok(table.send(expected_position=10, events=[CHEN_FOLDS]), 422)["error"]
    table.path = store(api, sheet(play=""))
    assert "imported" in ok(table.send(events=[CHEN_FOLDS]), 422)["error"]


def test_json_needs_no_content_type_but_is_read_strictly(api, table):
    url = f"{table.path}/events"
    twice = '{"expected_position":9,"events":[{"type":"folded","seat":1,"seat":3}]}'
    for body in (twice, "{", "[]", "", b"\xff", "[" * 9999):
        refused(api.post(url, content=body), 422, "invalid")
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    ok(api.post(url, content=twice.replace('"seat":1,', ""), headers=form))


def test_next_hand_carries_the_table_over_and_a_retry_begins_no_other(api, table):
    refused(api.post(f"{table.path}/next"), 422, "bad-record")
    said = "Chen folds; Ana folds\nBen wins 3; next hand\nAna folds"
    reply = ok(table.send(statements=said))
    assert ok(table.send(statements=said)) == reply | {"repeated": True}
    header, *events = ok(api.get(f"/hands/{reply['ref']}/events"))["events"]
    assert header["button"] == 1
    assert header["time"]
    assert [(e["type"], e["seat"]) for e in events[3:]] == [
        ("posted", 2),
        ("posted", 3),
        ("folded", 1),
    ]
    assert ok(api.post(f"{table.path}/next"), 201)["ref"] == reply["ref"]
    rebuy = {"type": "chips-bought", "name": "Ana", "amount": 50}
    refused(api.post(f"{table.path}/next", json={"events": [rebuy]}), 409, "request-reused")


def test_what_follows_next_hand_before_its_play_is_in_its_stacks(api, table):
    said = (
        "Chen folds; Ana folds; Ben wins 3; next hand; seat 3: Chen 77; Chen adds on 5; Ana folds"
    )
    reply = ok(table.send(statements=said))
    assert ok(table.send(statements=said)) == reply | {"repeated": True}
    events = ok(api.get(f"/hands/{reply['ref']}/events"))["events"]
    assert [e["stack"] for e in events if e["type"] == "seated"][2] == 77
    assert [e["type"] for e in events if e["type"] in ("chips-bought", "folded")] == [
        "chips-bought",
        "folded",
    ]


def test_next_hand_keeps_a_time_that_was_typed(api):
    said = f"table: {unique()}; time: 2025-03-01 20:00; game: holdem; blinds: 1/2; button: 1"
    said += "; seat 1: Ana 50; seat 2: Ben 50; Ana folds; Ben wins the pot"
    first = ok(api.post("/hands", json={"statements": said}), 201)
    second = ok(api.post(f"/hands/{first['ref']}/next"), 201)
    header = ok(api.get(f"/hands/{second['ref']}/events"))["events"][0]
    assert header["time"].startswith("2025-03-01T20:00")


def test_a_tap_is_stored_once_and_the_read_token_sees_no_table(api, reader):
    players = [{"name": name, "stack": "20.00"} for name in ("Ana", "Ben")]
    stakes = {"small_blind": "0.10", "big_blind": "0.25"}
    asked = {"id": unique(), "game": "holdem", "players": players, "stakes": stakes}
    scene = ok(api.post("/tables", json=asked), 201)
    assert ok(api.post("/tables", json=asked), 201) == scene
    assert scene["key"] in [each["key"] for each in ok(api.get("/tables"))["tables"]]
    path, (fold, call, *_) = f"/tables/@{scene['key']}", scene["prompt"]["moves"]
    assert call["label"] == "Call 0.15"

    def tap(events, position=scene["position"]):
        return api.post(f"{path}/taps", json={"events": events, "expected_position": position})

    refused(tap([{"type": "bet", "seat": 1, "amount": "0.255"}]), 422, "bad-record")
    refused(tap([{"type": "bet", "seat": 1, "amount": 25}]), 422, "bad-record")
    called = ok(tap(call["events"]))
    assert ok(tap(call["events"])) == ok(api.get(path)) == called
    assert called["position"] == scene["position"] + 1
    refused(tap(fold["events"]), 409, "stale-position")
    refused(reader.get(path), 403, "forbidden")
