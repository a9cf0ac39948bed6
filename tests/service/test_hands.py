import pytest

from ledger.store import Checkpoint, Ledger
from tests.service.samples import FOLDED, ok, refused, sheet, store, unique


@pytest.fixture(scope="module")
def dealer(server):
    """Deals five hands, and pushes the second and the fourth to the wrong player."""
    name = f"Dealer{unique()}"
    hands = [sheet(dealer=name) if n % 2 else sheet(FOLDED, dealer=name) for n in range(5)]
    ok(server.client.post("/imports", content="".join(hands)))
    return name


def page(api, **params):
    return ok(api.get("/hands", params=params))


def keys(listed):
    return [hand["key"] for hand in listed["hands"]]


def test_hands_are_filtered(api, dealer):
    assert page(api, dealer=dealer, player="Ana", game="holdem")["total"] == 5
    assert page(api, dealer=dealer, player="Eli")["total"] == 0
    assert page(api, dealer=dealer, verdict="clean")["total"] == 3
    wrong = page(api, dealer=dealer, code="wrong-winner")["hands"]
    assert [hand["misdirected"] for hand in wrong] == ["5", "5"]


@pytest.mark.parametrize("order", ["oldest", "newest"])
def test_pages_cover_every_hand_once(api, dealer, order):
    every = sorted(keys(page(api, dealer=dealer)), reverse=order == "newest")
    first = page(api, dealer=dealer, order=order, limit=3)
    last = page(api, dealer=dealer, order=order, limit=2, after=first["next"])
    assert (keys(first), keys(last), last["next"], last["total"]) == (every[:3], every[3:], None, 5)
    assert keys(page(api, dealer=dealer, order=order, offset=4)) == every[4:]


@pytest.mark.parametrize("name", ["verdict", "code", "game", "since", "status", "limit", "order"])
def test_a_mistyped_filter_is_refused_since_no_match_would_look_like_good_news(api, name):
    cause = refused(api.get("/hands", params={name: "nonesuch"}), 422, "invalid")
    assert name in cause or "nonesuch" in cause


def test_a_hand_goes_by_its_number_or_its_key(api):
    number = unique()
    path = store(api, text := sheet(number=number))
    report = ok(api.get(f"{path}/report"))
    assert report == ok(api.get(f"/hands/{number}/report"))
    assert ok(api.get(path)).items() >= (report | {"dealer": "Dana"}).items()
    assert ok(api.get(f"{path}/report?rules=tda"))["rules"] == "tda"
    assert api.get(f"{path}/source").text == text
    events = ok(api.get(f"{path}/events"))["events"]
    assert events[1] == {"type": "seated", "seat": 1, "name": "Ana", "stack": 100}
    story = ok(api.get(f"{path}/frames"))
    assert len(story["frames"]) == len(events)


def test_a_shared_number_is_not_guessed_at(api):
    number = unique()
    paths = [store(api, sheet(number=number)) for _ in "12"]
    error = ok(api.get(f"/hands/{number}"), 409)
    assert [f"/hands/{ref}" for ref in error["choices"]] == paths


def test_the_dealer_report_and_the_debts(api, dealer):
    (row,) = ok(api.get("/report", params={"dealer": dealer}))["rows"]
    assert (row["name"], row["hands"], row["faults"], row["rate"]) == (dealer, 5, 2, 400)
    (debt,) = ok(api.get("/owed", params={"dealer": dealer}))["debts"]
    assert (debt["payer"], debt["payee"], debt["amount"]) == ("Ben", "Chen", "10")


def test_the_checkpoint_verifies_the_ledger_and_is_on_the_dispute_page(api, server):
    path = store(api, sheet())
    checkpoint = ok(api.get("/checkpoint"))
    with Ledger(server.ledger) as ledger:
        assert not ledger.verify(Checkpoint.parse(checkpoint["text"])).problems
    assert checkpoint["head"] in api.get(f"{path}/dispute").text


def test_hands_can_be_listed_by_time_of_play(api):
    dealer = unique()
    for number, day in (("second", 2), ("undated", None), ("third", 3), ("first", 1)):
        time = f"; time: 2026-03-0{day}T20:00" if day else ""
        store(api, sheet(number=number + dealer, dealer=dealer + time))
    query, played = {"dealer": dealer, "sort": "played", "order": "newest", "limit": 3}, []
    for _ in range(2):
        page = ok(api.get("/hands", params=query))
        played += [hand["hand"].removesuffix(dealer) for hand in page["hands"]]
        query["after"] = page["next"]
    assert played == ["third", "second", "first", "undated"]


def test_a_number_may_hold_a_slash(api):
    number = unique()
    store(api, sheet(number=f"{number}/report"))
    assert ok(api.get(f"/hands/{number}%2Freport/report"))["hand"] == f"{number}/report"
    assert ok(api.get("/hands", params={"number": f"{number}/report"}))["total"] == 1


def test_a_name_is_found_whatever_its_case_and_spaces_unless_it_could_be_two(api):
    name = f"Ben{unique()}"
    store(api, sheet().replace("Ben", name))
    for typed in (name.lower(), f"{name} "):
        assert [
            debt["payer"] for debt in ok(api.get("/owed", params={"player": typed}))["debts"]
        ] == [name]
    store(api, sheet().replace("Ben", name.upper()))
    assert name in refused(api.get("/owed", params={"player": name.lower()}), 422, "invalid")
