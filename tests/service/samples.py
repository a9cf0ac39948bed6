from uuid import uuid4

MAX_BODY = 1_000_000

DEAL = """Ana posts small blind 1; Ben posts big blind 2
deal Ana 7c 2d; deal Ben Kh Kc; deal Chen As Ad
"""
# Chen's aces win the pot of 1 + 2 + 2, but it is pushed to Ben. Nobody saw Ana's cards.
MISPAID = """Chen calls 2; Ana folds; Ben checks
board Qh 9s 4d; Ben checks; Chen checks
board 5c; Ben checks; Chen checks
board 3h; Ben checks; Chen checks
Ben shows Kh Kc; Chen shows As Ad
Ben wins 5
"""
FOLDED = "Chen folds; Ana folds; Ben takes back 1; Ben wins 2\n"


def unique():
    """Digits only, so that it never spells a card."""
    return str(uuid4().int)[:18]


def opening():
    """At a table of its own, or the ledger would take like deals for records of one hand."""
    return (
        f"table: {unique()}; game: holdem; betting: no-limit; blinds: 1/2; rules: wsop-live\n"
        "seat 1: Ana 100; seat 2: Ben 100; seat 3: Chen 100; button: 3\n"
    )


def sheet(play=MISPAID, number=None, dealer="Dana"):
    return f"hand: {number or unique()}; dealer: {dealer}\n{opening()}{DEAL}{play}"


def ok(response, status=200):
    assert response.status_code == status, response.text
    return response.json()


def refused(response, status, code):
    error = ok(response, status)
    assert error["code"] == code
    return error["error"]


def store(api, text):
    """The path of a hand, once it is imported."""
    (hand,) = ok(api.post("/imports", content=text))["hands"]
    return f"/hands/{hand['ref']}"


def length(api):
    return ok(api.get("/checkpoint"))["length"]
