import re

import pytest
from jsonschema import Draft202012Validator

from cli.web.wire import MAX_JSON
from tests.service.samples import (
    DEAL,
    MAX_BODY,
    MISPAID,
    ok,
    opening,
    refused,
    sheet,
    store,
    unique,
)
from tests.service.server import ROOT


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize(
    ("route", "limit"), [("/audit", MAX_BODY), ("/imports", MAX_BODY), ("/hands", MAX_JSON)]
)
def test_a_body_is_limited_to_the_byte(api, route, limit, chunked):
    def post(size):
        body = b"\0" * size
        return api.post(route, content=iter([body[:9], body[9:]]) if chunked else body)

    assert post(limit).status_code != 413
    assert f"{limit:,} bytes" in refused(post(limit + 1), 413, "too-large")


def test_wrong_routes_are_answered_in_json(api, server):
    assert "/api/v1/nonesuch" in refused(api.get("/nonesuch"), 404, "not-found")
    assert "DELETE" in refused(api.delete("/hands/1"), 405, "method-not-allowed")
    assert api.delete("/hands").headers["allow"] == "GET, POST"
    refused(api.get("/hands/@99999999"), 404, "no-such-hand")
    for path in ("/docs", "/static/nonesuch.js", "/static/%2e%2e/settings.py"):
        refused(api.get(server.url + path), 404, "not-found")


def test_the_page_needs_no_token_and_loads_only_its_own_files(server, stranger):
    page = stranger.get(f"{server.url}/")
    assert page.headers["content-type"] == "text/html; charset=utf-8"
    assets = re.findall(r'(?:src|href)="(static/.+?)"', page.text)
    kinds = {stranger.get(f"{server.url}/{each}").headers["content-type"] for each in assets}
    assert {kind.partition(";")[0] for kind in kinds} == {
        "text/css",
        "text/javascript",
        "image/svg+xml",
    }
    for reply in (page, stranger.get("/hands")):
        policy = reply.headers["content-security-policy"]
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy
        assert reply.headers["x-content-type-options"] == "nosniff"


def test_replies_are_as_the_openapi_document_says(api, server, stranger):
    document = ok(stranger.get("/openapi.json"))
    assert document == ok(stranger.get(f"{server.url}/openapi.json"))
    for shape in document["components"]["schemas"].values():
        shape["additionalProperties"] = False  # Clients should allow for more, but we may not.
    untried = {(method, path) for path, methods in document["paths"].items() for method in methods}

    def check(method, route, hand="", **request):
        reply = api.request(method, re.sub(r"/\w+/{id}", hand, route), **request)
        untried.discard((method, f"/api/v1{route}"))
        described = document["paths"][f"/api/v1{route}"][method]["responses"]
        kind = reply.headers["content-type"].partition(";")[0]
        schema = described[str(reply.status_code)]["content"][kind]["schema"]
        assert reply.is_success, reply.text
        body = reply.json() if kind == "application/json" else reply.text
        Draft202012Validator(schema | {"components": document["components"]}).validate(body)
        return body

    house_game = (ROOT / "fixtures/cases/three-card-ante-overpaid.hand").read_bytes()
    for route in ("/audit", "/audit/frames", "/audit/dispute", "/imports"):
        check("post", route, content=house_game)
    started = check("post", "/hands", json={"statements": opening() + DEAL})
    hand, signed = f"/hands/{started['ref']}", {"by": "Fay", "why": "A test"}
    check("post", "/hands/{id}/events", hand, json={"expected_position": 9, "statements": MISPAID})
    repaid = [{"payer": "Ben", "payee": "Chen", "amount": 1}]
    check("post", "/hands/{id}/rulings", hand, json=signed | {"transfers": repaid})
    dealer = unique()
    other = store(api, sheet(dealer=dealer))
    check("post", "/hands/{id}/void", other, json=signed)
    check("post", "/hands/{id}/reinstate", other, json=signed)
    doubled, mistyped = (store(api, sheet()) for _ in range(2))
    check("post", "/hands/{id}/withdraw", doubled, json=signed)
    mended = check("post", "/hands/{id}/amend", mistyped, json=signed | {"text": sheet()})
    check("get", "/hands/{id}/records", f"/hands/{mended['ref']}")
    check("post", "/audit", content=sheet(), params={"detail": True})
    debt = {"payer": "Ben", "payee": "Chen"}
    check("post", "/settlements", params={"dealer": dealer}, json=signed | debt)
    players = [{"name": name, "stack": "50"} for name in (unique(), unique())]
    asked = {
        "id": unique(),
        "game": "holdem",
        "stakes": {"small_blind": "1", "big_blind": "2"},
        "players": players,
    }
    scene = check("post", "/tables", json=asked)
    table = f"/tables/@{scene['key']}"
    while not scene["over"]:
        tap = {
            "events": scene["prompt"]["moves"][0]["events"],
            "expected_position": scene["position"],
        }
        scene = check("post", "/tables/{id}/taps", table, json=tap)
    check("post", "/hands/{id}/next", f"/hands/@{scene['key']}")
    begun = check("post", "/tables/{id}/next", table)
    seen = {"expected_position": begun["position"]}
    assert check("post", "/tables/{id}/back", f"/tables/@{begun['key']}", json=seen) == scene
    check("get", "/tables/{id}", table)
    check("post", "/audit/sessions", content=sheet(), params={"stacks": True})
    for route in ("/who-wins", "/who-wins/dispute"):
        check("get", route, params={"hand": ["As Ah", "Ks Kh"], "board": "2c 7d 9h 3s Jd"})
    for method, path in sorted(untried):
        check(method, path.removeprefix("/api/v1"), hand)


def test_head_is_answered_as_get_is_but_with_no_body(api, server):
    for url in ("/session", store(api, sheet()), f"{server.url}/", f"{server.url}/openapi.json"):
        head, get = api.head(url), api.get(url)
        assert (head.status_code, head.content) == (200, b"")
        assert head.headers["content-length"] == str(len(get.content))


def test_a_redirect_names_no_scheme_so_a_tls_proxy_keeps_its_own(api, server):
    assert api.get("/hands/?limit=1").headers["location"] == "/api/v1/hands?limit=1"
    assert api.get(f"{server.url}/static").headers["location"] == "/static/"
