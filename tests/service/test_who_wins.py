"""Who wins, and sessions in files, through the API. Neither stores anything."""

import pytest

from cli.web.routes.evenings import FileSessions
from cli.web.routes.who_wins import WhoWins
from replay.rules.games import GAMES
from tests.cli.harness import sheet
from tests.cli.test_sessions import SHEET, log
from tests.service.samples import ok, refused

BOARD = "2c 7d 9h 3s Jd"


def test_side_pots_and_their_report(reader):
    asked = {"hand": ["As Ah", "Ks Kh", "Qs Qh"], "name": ["Ana: A", "Ben", ""], "board": BOARD}
    asked |= {"stack": [120, 420, 900], "pot": 75}
    answer = WhoWins.model_validate(ok(reader.get("/who-wins", params=asked)))
    assert [pot.shares for pot in answer.pots] == [{"Ana: A": "435"}, {"Ben": "600"}]
    assert answer.returned == {"Player 3": "480"}
    assert "a pair of aces" in reader.get("/who-wins/dispute", params=asked).text


@pytest.mark.parametrize(("option", "winner"), [([], "Ana"), (["trips-beat-straight"], "Ben")])
def test_an_option_changes_the_winner(reader, option, winner):
    asked = {"game": "short-deck", "option": option, "name": ["Ana", "Ben"]}
    asked |= {"hand": ["Ts Jh", "7s 7h"], "board": "7c 8d 9h Ks Ad"}
    assert ok(reader.get("/who-wins", params=asked))["winners"] == [winner]


def test_a_players_bets_against_the_house_share_a_sentence(reader):
    asked = {"game": "three-card-holdem", "name": ["Ana", "Ben"], "hand": ["Ah Jd", "3c 2d"]}
    asked |= {"house": "4c 4d", "board": "Jh 8s 6d"}  # Jacks beat fours, and fours jack high.
    headline = ok(reader.get("/who-wins", params=asked))["headline"]
    assert headline == "Ana's ante and raise win. Ben's ante and raise lose."


def test_the_cards_that_the_form_asks_for_get_an_answer_in_every_game(reader):
    for game in GAMES:
        form = ok(reader.get("/who-wins/form", params={"game": game}))
        deck = form["deck"]

        def deal(count, deck=deck):
            return " ".join(deck.pop() for _ in range(count))

        asked = {"game": game, "board": [deal(form["board_cards"]) for _ in range(form["boards"])]}
        asked["hand"] = [deal(form["hand_cards"]) for _ in range(form["fewest_players"])]
        asked["house"] = [deal(form["hand_cards"])] if form["against_house"] else []
        is_decided = ok(reader.get("/who-wins", params=asked))["decided"]
        assert is_decided, game


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"name": ["Ana", "Ana"]}, "same name"),
        ({"name": ["Ana"]}, "a name for each"),
        ({"house": "Qs Qh"}, "not played against the house"),
        ({"game": "three-card-holdem"}, "needs the house's hand"),
    ],
)
def test_a_question_that_makes_no_hand_is_refused(reader, more, cause):
    reply = reader.get("/who-wins", params={"hand": ["As Ah", "Ks Kh"], "board": BOARD} | more)
    refused(reply, 422, "invalid")
    assert cause in reply.json()["error"]


def sessions_in(client, files):
    sizes = "/".join(f"{len(data)}:{name}" for name, data in files.items())
    reply = client.post(
        "/audit/sessions", params={"files": sizes}, content=b"".join(files.values())
    )
    return FileSessions.model_validate(ok(reply))


def test_a_log_is_held_against_the_sheet_that_came_with_it(api, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    log()
    wrong = {"sheet.csv": SHEET.replace("151,1", "161,11").encode()}
    (session,) = sessions_in(api, wrong | {"log.csv": (tmp_path / "log.csv").read_bytes()}).sessions
    assert [(f.code, f.source) for f in session.findings] == [("buy-ins-differ", "sheet.csv")]
    assert sessions_in(api, wrong).unmatched_sheets == ["sheet.csv"]
    refused(api.post("/audit/sessions?files=9:a", content=b"short"), 422, "invalid")


def test_what_cannot_be_read_is_named_but_not_quoted_to_the_read_token(api, reader):
    files = {"good.hand": sheet(paid="Ben").encode(), "bad.hand": f"{sheet()}\nAna cals 4".encode()}
    full, limited = sessions_in(api, files), sessions_in(reader, files)
    assert [each.source for each in limited.problems] == ["bad.hand"]
    for word in ("cals", "aces"):
        assert word in full.model_dump_json()
        assert word not in limited.model_dump_json()
