"""The page at `/`, against a real server on loopback."""

import pytest
from playwright.sync_api import expect

from tests.browser.samples import HOSTILE, HOSTILE_SHEET, SIDE_POT, TABLES


@pytest.fixture(scope="module")
def server(browser, room):
    return room


def click(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()


def another(sheet, number):
    return sheet.replace("2286", number).replace("Table 4", f"Table {number}")


def test_a_side_pot_dispute_from_upload_to_ruling(page, server):
    page.goto(server.link)
    page.locator("input[type=file]").set_input_files(TABLES / "side-pot.hand")
    expect(page.locator(".audited")).to_contain_text("wrong-winner")
    assert server.token not in page.url

    click(page, "Replay Hand 2286", "link")
    expect(page.locator("h1")).to_contain_text("Chen owes Ana $180")
    expect(page.get_by_role("list", name="Pots")).to_contain_text("Side pot 1$180")
    assert server.client.get("/hands/2286").status_code == 404

    click(page, "Import and rule")
    expect(page.get_by_label("Amount")).to_have_value("180")
    hand = page.url
    click(page, "Owed", "link")
    debt = page.get_by_role("listitem").filter(has_text="Chen owes Ana")
    expect(debt).to_contain_text("180 USD")

    page.goto(hand)
    page.get_by_label("Ruled by").fill("Ivo")
    page.get_by_label("Reason").fill("The side pot was between Ana and Ben")
    click(page, "Record the ruling")
    expect(page.locator("h1")).to_contain_text("settled")
    [ruling] = server.client.get("/hands/2286/rulings").json()["rulings"]
    assert (ruling["by"], ruling["codes"]) == ("Ivo", ["wrong-winner"])
    assert ruling["transfers"] == [{"payer": "Chen", "payee": "Ana", "amount": "180"}]

    with page.expect_download() as download:
        click(page, "Dispute report")
    report = download.value.path().read_text("utf-8")
    assert download.value.suggested_filename == "dispute-2286.html"
    assert "The side pot was between Ana and Ben" in report
    assert "floorcall checkpoint" in report
    assert "Eli 7c" not in report

    click(page, "Owed", "link")
    expect(page.locator("h1")).to_have_text("Who owes whom")
    expect(debt).to_have_count(0)


def test_instalments_and_a_settlement_from_the_page(page, server):
    text = (
        (TABLES / "side-pot.hand").read_text("utf-8").replace("2286", "9286").replace("Chen", "Cho")
    )
    [stored] = server.client.post("/imports", content=text).json()["hands"]
    page.goto(server.link)
    page.goto(f"{server.url}/#/hands/{stored['ref'][1:]}")
    for left in (130, 80):
        page.get_by_label("Amount").fill("50")
        page.get_by_label("Ruled by").fill("Ivo")
        page.get_by_label("Reason").fill("Part of the side pot")
        click(page, "Record the ruling")
        expect(page.locator("h1")).to_contain_text(f"Cho owes Ana ${left}")
    expect(page.get_by_text("This is a second instalment")).to_be_visible()

    page.goto(f"{server.url}/#/owed?player=Cho")
    page.get_by_label("Recorded by").fill("Ivo")
    page.get_by_label("Reason").fill("Paid at the cage")
    click(page, "Record the payment")
    expect(page.get_by_text("No debt is outstanding")).to_be_visible()


def test_a_hostile_name_stays_text_on_every_page(page, server):
    page.goto(server.link)

    def shows_it_in(selector):
        expect(page.locator(selector).filter(has_text=HOSTILE).first).to_be_visible()
        expect(page.locator("main img")).to_have_count(0)

    page.get_by_label("Or paste a hand").fill(another(HOSTILE_SHEET, "31"))
    click(page, "Audit")
    shows_it_in(".finding")
    click(page, "Import into the ledger")
    expect(page.get_by_text("Imported 1 hand.")).to_be_visible()
    click(page, "Owed", "link")
    shows_it_in(".debts")
    click(page, "Dealers", "link")
    shows_it_in(".chart")
    click(page, HOSTILE, "link")
    expect(page.get_by_label("Dealer", exact=True)).to_have_value(HOSTILE)
    expect(page.locator(".listing tbody th a")).to_have_text(["31"])
    click(page, "31", "link")
    shows_it_in(".seat")


def test_a_reader_signs_in_by_form_and_keeps_the_step_linked_to(page, server, complaints):
    sheet = another(SIDE_POT, "32").replace("Chen", "Jo")
    [hand] = server.client.post("/imports", content=sheet).json()["hands"]
    page.goto(f"{server.url}/#/hands/{hand['ref'][1:]}?step=3")
    page.evaluate("sessionStorage.clear()")
    page.reload()
    page.get_by_label("Token").fill("not the token")
    click(page, "Sign in")
    expect(page.get_by_role("alert")).to_contain_text("does not accept that token")
    assert "401" in complaints.pop()

    page.get_by_label("Token").fill(server.read_token)
    click(page, "Sign in")
    expect(page.locator(".caption")).to_have_text("Gus posts the big blind of $5")
    expect(page.get_by_text("The floor's decision")).to_have_count(0)
    expect(page.get_by_text("Reveal unshown cards")).to_have_count(0)

    page.keyboard.press("ArrowLeft")
    page.reload()
    expect(page.locator(".caption")).to_have_text("Fay posts the small blind of $2")
    click(page, "Sign out")
    expect(page.get_by_label("Token")).to_be_visible()
    page.reload()
    expect(page.get_by_label("Token")).to_be_visible()


def test_bad_input_and_empty_searches_are_explained(page, server, complaints):
    page.goto(server.link)
    page.get_by_label("Or paste a hand").fill("game: holdem\nseat 1: Ana 200\nAna cals 4")
    click(page, "Audit")
    expect(page.locator(".audited")).to_contain_text("did you mean 'calls'")
    expect(page.get_by_role("button", name="Import")).to_have_count(0)

    click(page, "Ledger", "link")
    page.get_by_label("Player").fill("Nobody")
    click(page, "Search")
    expect(page.get_by_text("No hand matches")).to_be_visible()

    page.goto(f"{server.url}/#/hands/999")
    expect(page.get_by_role("alert")).to_contain_text("no hand @999")
    assert "404" in complaints.pop()
