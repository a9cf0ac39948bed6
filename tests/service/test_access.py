import re
from http.client import HTTPConnection

import pytest

from tests.service.samples import DEAL, MAX_BODY, MISPAID, ok, opening, refused, sheet, store

UNSHOWN = re.compile(r"\b(?:7c|2d)\b|7♣|2♦|seven of clubs")
NO_RECORD = "/who-wins"  # It reads no record: its cards are the caller's own, or a whole deck.


@pytest.fixture(scope="module")
def routes(stranger):
    """Every route there is, so that a new one cannot escape these tests."""
    paths = ok(stranger.get("/openapi.json"))["paths"]
    return [(m.upper(), path.removeprefix("/api/v1")) for path in paths for m in paths[path]]


def announce(server, path, size, token):
    """The status for a request whose body is promised, but never sent."""
    connection = HTTPConnection(server.url.removeprefix("http://"), timeout=30)
    headers = {"Content-Length": size, "Authorization": f"Bearer {token}"}
    connection.request("POST", f"/api/v1{path}", headers=headers)
    status = connection.getresponse().status
    connection.close()
    return status


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer wrong", "Basic {}", "Bearer {}é", "{}"])
def test_every_call_needs_the_token(server, stranger, routes, header):
    headers = {"Authorization": header.format(server.token).encode()} if header else {}
    for method, path in [*routes, ("GET", "/nonesuch")]:
        reply = stranger.request(method, path, headers=headers)
        refused(reply, 401, "unauthorized")
        assert reply.headers["www-authenticate"] == "Bearer"


def test_a_refusal_does_not_wait_for_the_body(server):
    assert announce(server, "/imports", 10, "wrong") == 401
    assert announce(server, "/imports", 10, server.read_token) == 403
    assert announce(server, "/imports", MAX_BODY + 1, server.token) == 413


def test_the_read_token_changes_nothing(api, reader, routes):
    writes = [path for method, path in routes if method != "GET" and "/audit" not in path]
    assert len(writes) == 14
    for path in writes:
        refused(reader.post(path, content=sheet()), 403, "forbidden")
    assert [ok(client.get("/session"))["can_write"] for client in (api, reader)] == [True, False]


@pytest.mark.parametrize(
    "play",
    [
        MISPAID,
        MISPAID.replace("board 5c", "board 5c # Ana had 7c 2d\nnote: the seven of clubs"),
        MISPAID.replace("As Ad", "As Ad; deal Ana 7c"),  # A finding names the duplicate.
        MISPAID.replace("Ana folds", "Ana mucks 7c 2d"),
    ],
)
def test_the_read_token_sees_no_unshown_card_by_any_route(api, reader, routes, play):
    path = store(api, text := sheet(play))
    ok(api.post(f"{path}/rulings", json={"by": "Fay", "why": "Ana folded 7c 2d"}), 201)
    assert UNSHOWN.search(api.get(f"{path}/events").text)
    for method, route in routes:
        if (method == "GET" or "/audit" in route) and not route.startswith(NO_RECORD):
            url, body = route.replace("/hands/{id}", path), text if method == "POST" else None
            reply = reader.request(method, url, content=body)
            is_barred = route in ("/fairness", "/leads", "/tables/{id}")
            assert reply.status_code == (403 if is_barred else 200), route
            assert not UNSHOWN.search(reply.text), route
            if route.endswith(("/frames", "/dispute")):
                assert "Kh" in reply.text
                refused(reader.request(method, f"{url}?reveal=1", content=body), 403, "forbidden")


def test_only_the_full_token_reads_the_reason_for_a_decision(api, reader, routes):
    why, part = "Ana folded Q8o; 2s and 5s chips", [{"payer": "Ben", "payee": "Chen", "amount": 1}]
    path = store(api, text := sheet(f"{MISPAID}ruling by Fay at 2026-03-01 because raised the pot"))
    unpaid, voided = store(api, sheet()), store(api, sheet())
    ok(api.post(f"{unpaid}/rulings", json={"by": "Fay", "why": why, "transfers": part}), 201)
    ok(api.post(f"{voided}/void", json={"by": "Fay", "why": why}), 201)
    for hand in (unpaid, voided):
        for route in ("", "/rulings", "/frames", "/dispute"):
            assert why in api.get(hand + route).text, route
    for method, route in routes:
        for hand in (path, unpaid, voided) if "{id}" in route else [""]:
            if (method == "GET" or "/audit" in route) and not route.startswith(NO_RECORD):
                url, body = route.replace("/hands/{id}", hand), text if method == "POST" else None
                said = reader.request(method, url, content=body).text
                assert not re.search("Q8o|5s chips|raised the pot", said), url


def test_the_read_token_sees_no_card_of_a_hand_in_play(api, reader):
    ref = ok(api.post("/hands", json={"statements": opening() + DEAL}), 201)["ref"]
    for part in ("", "/report", "/events", "/frames", "/source", "/dispute"):
        reply = reader.get(f"/hands/{ref}{part}")
        assert reply.status_code == 200
        assert not re.search(r"\b(?:7c|2d|Kh|Kc|Ad)\b", reply.text), part


def test_an_error_quotes_no_card_to_the_read_token(api, reader):
    for route in ("/audit", "/audit/frames", "/audit/dispute"):
        assert "7c" in api.post(route, content=sheet("Ana 7c 2x")).text
        assert "7c" not in reader.post(route, content=sheet("Ana 7c 2d")).text


def test_a_note_that_rests_on_a_mucked_hand_is_kept_from_the_read_token(api, reader):
    text = sheet(MISPAID.replace("Chen shows As Ad", "Chen mucks"))
    path = store(api, text)
    assert "winner-mucked" in ok(api.get(path))["codes"]
    for url in (path, "/hands?order=newest", "/report?by=code"):
        assert "winner-mucked" not in reader.get(url).text
    refused(reader.get("/hands?code=winner-mucked"), 403, "forbidden")


def test_even_the_full_token_must_ask_before_a_replay_reveals(api):
    path = store(api, sheet())
    for part in ("frames", "dispute"):
        assert not UNSHOWN.search(api.get(f"{path}/{part}").text)
        assert UNSHOWN.search(api.get(f"{path}/{part}?reveal=true").text)
