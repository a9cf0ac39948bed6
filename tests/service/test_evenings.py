from cli.web.routes.evenings import Results, Sessions
from tests.cli.harness import sheet
from tests.service.samples import ok, unique


def test_sessions_and_results(api, reader):
    table = f"Table{unique()}"
    ok(api.post("/imports", content=sheet(unique(), paid="Ben", more=f"table: {table}")))
    page = ok(api.get("/sessions", params={"table": table, "stacks": True}))
    (session,) = Sessions.model_validate(page).sessions
    assert [(p.payer, p.payee, p.amount) for p in session.payments] == [("Ben", "Ana", "10")]
    assert [each.stack for each in session.stacks[0].players] == ["10", "10"]
    assert "aces" in session.findings[0].message
    assert "aces" not in reader.get("/sessions", params={"table": table}).text

    page = ok(reader.get("/results", params={"table": table, "limit": 1}))
    (result,) = Results.model_validate(page).results
    assert (result.name, result.net, page["next"]) == ("Ben", "10", 1)
