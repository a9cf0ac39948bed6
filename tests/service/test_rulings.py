import pytest

from tests.service.samples import length, ok, refused, sheet, store, unique

SIGNED = {"by": "Fay", "why": "The pot was pushed the wrong way"}
REPAID = [{"payer": "Ben", "payee": "Chen", "amount": "5"}]


def test_a_ruling_settles_the_debt(api):
    dealer = unique()
    path = store(api, sheet(dealer=dealer))
    decided = ok(api.post(f"{path}/rulings", json=SIGNED | {"transfers": REPAID}), 201)
    assert [player["owed"] for player in decided["report"]["players"]] == ["0", "0", "0"]
    (ruling,) = ok(api.get(f"{path}/rulings"))["rulings"]
    assert ruling == decided["ruling"]
    assert ruling.items() >= (SIGNED | {"transfers": REPAID, "codes": ["wrong-winner"]}).items()
    assert ok(api.get(path))["status"] == "settled"
    assert ok(api.get("/owed", params={"dealer": dealer}))["debts"] == []


def test_a_ruling_with_its_position_cannot_move_chips_twice(api):
    path = store(api, sheet())
    position = ok(api.get(path))["position"]
    ruling = SIGNED | {"transfers": REPAID, "expected_position": position}
    ok(api.post(f"{path}/rulings", json=ruling), 201)
    assert ok(api.post(f"{path}/rulings", json=ruling), 409)["position"] == position + 1


def test_a_repeated_ruling_is_stored_only_if_it_is_plainly_meant(api):
    path = store(api, sheet())
    instalment = SIGNED | {"transfers": [REPAID[0] | {"amount": 2}]}
    position = ok(api.post(f"{path}/rulings", json=instalment), 201)["position"]
    refused(api.post(f"{path}/rulings", json=instalment), 409, "request-reused")
    again = ok(api.post(f"{path}/rulings", json=instalment | {"expected_position": position}), 201)
    assert [player["owed"] for player in again["report"]["players"]] == ["0", "-1", "1"]


def test_a_hand_is_voided_once(api):
    path = store(api, sheet())
    assert ok(api.post(f"{path}/void", json=SIGNED), 201)["ruling"]["type"] == "voided"
    assert ok(api.get(path))["status"] == "void"
    assert "already voided" in refused(api.post(f"{path}/void", json=SIGNED), 422, "invalid")


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"by": " "}, "who"),
        ({"codes": ["out-of-turn"]}, "out-of-turn"),
        ({"transfers": [REPAID[0] | {"payer": "Eli"}]}, "Eli"),
        ({"transfers": [REPAID[0] | {"amount": 4.5}]}, "amount"),
        ({"transfers": [REPAID[0] | {"amount": "-5"}]}, "-5"),
        ({"transfer": REPAID}, "transfer"),
    ],
)
def test_a_faulty_ruling_is_refused_with_its_cause(api, change, named):
    path, before = store(api, sheet()), length(api)
    assert named in refused(api.post(f"{path}/rulings", json=SIGNED | change), 422, "invalid")
    assert length(api) == before


def test_an_instalment_that_is_plainly_meant_is_still_refused_once_it_is_too_much(api):
    path = store(api, sheet())
    ruling = SIGNED | {"transfers": [REPAID[0] | {"amount": 2}]}

    def again():
        return api.post(
            f"{path}/rulings", json=ruling | {"expected_position": ok(api.get(path))["position"]}
        )

    assert ok(again(), 201)["notes"] == []
    assert "second instalment" in ok(again(), 201)["notes"][0]
    assert "more than is still owed" in refused(again(), 409, "request-reused")


def test_a_void_is_reversed_and_the_debt_settled(api):
    dealer = unique()
    path = store(api, sheet(dealer=dealer))
    withdrawn = ok(api.post(f"{path}/void", json=SIGNED | {"record_only": True}), 201)
    assert withdrawn["records"] == [withdrawn["ref"]]
    ok(api.post(f"{path}/reinstate", json=SIGNED), 201)
    assert ok(api.get(f"{path}/frames"))["standing"] == "violation"
    ok(api.post("/settlements", params={"dealer": dealer}, json=SIGNED | REPAID[0]), 201)
    assert ok(api.get("/owed", params={"dealer": dealer}))["debts"] == []
    assert ok(api.get("/hands", params={"dealer": dealer, "figure": "settled"}))["total"] == 1


@pytest.mark.parametrize(
    ("transfers", "asked"),
    [
        (REPAID, []),
        ([REPAID[0] | {"amount": "2"}], []),
        ([{"payer": "house", "payee": "Chen", "amount": "5"}], []),
        ([], ["forgives the debt: Ben owes Chen 5"]),
        ([REPAID[0] | {"amount": "7"}], ["more than is owed", "Chen owes Ben 2"]),
        ([{"payer": "Chen", "payee": "Ben", "amount": "5"}], ["wrong way", "Ben owes Chen 10"]),
    ],
)
def test_a_preview_says_what_to_ask_about_and_records_nothing(api, transfers, asked):
    path, before = store(api, sheet()), length(api)
    tried = ok(api.post(f"{path}/rulings", json=SIGNED | {"transfers": transfers, "preview": True}))
    assert all(words in said for words, said in zip(asked, tried["cautions"], strict=True))
    assert length(api) == before


def test_a_debt_is_not_paid_again_on_another_record_of_the_hand(api):
    text = sheet()
    first, second = store(api, text), store(api, text.replace("Ana 7c 2d", "Ana ?? ??"))
    (other,) = ok(api.get(f"{first}/records"))["records"]
    assert (f"/hands/{other['ref']}", other["relation"]) == (second, "agrees")
    seen = SIGNED | {"transfers": REPAID, "expected_decisions": 0}
    ok(api.post(f"{first}/rulings", json=seen), 201)
    refused(api.post(f"{second}/rulings", json=seen | {"by": "Gus"}), 409, "stale-position")
    ok(api.post(f"{second}/withdraw", json=SIGNED), 201)
    assert [ok(api.get(each))["status"] for each in (first, second)] == ["settled", "void"]


@pytest.mark.parametrize("is_live", [False, True])
def test_an_amendment_stands_for_the_hand_and_each_names_the_other(api, is_live):
    if is_live:
        path = f"/hands/{ok(api.post('/hands', json={'statements': sheet()}), 201)['ref']}"
    else:
        path = store(api, sheet())
    text = api.get(f"{path}/draft").text.replace("Ben wins 5", "Chen wins 5")
    for wrong, code in ((text + "Ana cals", "bad-record"), (text + text, "invalid")):
        refused(api.post(f"{path}/amend", json=SIGNED | {"text": wrong}), 422, code)
    mended = ok(api.post(f"{path}/amend", json=SIGNED | {"text": text}), 201)
    assert (mended["report"]["verdict"], ok(api.get(path))["status"]) == ("clean", "superseded")
    for hand, relation in ((path, "amends"), (f"/hands/{mended['ref']}", "was amended")):
        assert [each["relation"] for each in ok(api.get(f"{hand}/records"))["records"]] == [
            relation
        ]
