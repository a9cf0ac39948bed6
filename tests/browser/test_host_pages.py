"""The Sessions and Who wins? pages, by touch, on a phone and on a tablet."""

import pytest
from playwright.sync_api import expect

from tests.browser.samples import HOSTILE, HOSTILE_SHEET
from tests.cli.test_sessions import SHEET, log
from tests.service.server import running

PHONE, TABLET = {"width": 390, "height": 720}, {"width": 820, "height": 1180}
CLIPBOARD = ["clipboard-read", "clipboard-write"]


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with running(tmp_path_factory.mktemp("host")) as server:
        yield server


@pytest.fixture(scope="module")
def screen(open_window, server):
    window = open_window(has_touch=True, is_mobile=True, permissions=CLIPBOARD)
    window.goto(server.link)
    return window


@pytest.fixture
def visit(screen, server, complaints):
    def visit(path, size):
        screen.set_viewport_size(size)
        screen.goto(f"{server.url}/#/{path}")
        return screen

    return visit


def tap(page, name, role="button"):
    page.get_by_role(role, name=name).tap()


def pick(page, cards):
    for code in cards.split():
        page.locator(f'[data-card="{code}"]').tap()


def test_a_log_and_its_sheet_say_who_pays_whom(visit, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    log()
    (tmp_path / "sheet.csv").write_text(SHEET.replace("151,1", "161,11"))
    page = visit("sessions", PHONE)
    expect(page.locator("h1")).to_have_text("Sessions")
    page.locator("input[type=file]").set_input_files([tmp_path / "log.csv", tmp_path / "sheet.csv"])
    expect(page.locator(".debts li")).to_have_text(["Chen pays Ana 1 chip"])
    expect(page.locator(".findings")).to_contain_text("buy-ins-differ")
    expect(page.locator(".stacks-key button").first).to_have_text("Ana151")
    tap(page, "Copy")
    expect(page.locator(".evening .outcome-of")).to_contain_text("Copied")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert "Chen pays Ana 1 chip\n" in copied
    assert "Still open: 1 finding." in copied


def test_a_stored_session_marks_a_wrong_payout(visit, server):
    server.client.post("/imports", content=HOSTILE_SHEET).raise_for_status()
    page = visit("sessions", TABLET)
    tap(page, "Table 4", "link")
    expect(page.get_by_role("row").filter(has_text=HOSTILE)).to_contain_text("Overpaid 180")
    expect(page.locator(".stacks-plot .mark")).to_have_attribute("data-tone", "violation")
    tap(page, "Hand 2286", "link")
    expect(page.locator("h1")).to_contain_text("owes Ana $180")


def test_who_wins_gives_the_pot_and_a_report(visit):
    page = visit("who-wins", PHONE)
    page.get_by_label("Name of player 1").fill(HOSTILE)
    page.get_by_label("Stack of player 1").fill("120")
    page.get_by_label("Stack of player 2").fill("420")
    tap(page, "Cards of player 1")
    pick(page, "As Ah")
    expect(page.locator('[data-card="As"]')).to_be_disabled()
    pick(page, "Ks Kh 2c 7d 9h 3s Jd")
    expect(page.locator(".who-won h2")).to_contain_text(f"{HOSTILE} wins 240")
    expect(page.locator(".who-won")).to_contain_text("Player 2 takes back 300")
    with page.expect_download() as download:
        tap(page, "Save the dispute report")
    assert "a pair of aces" in download.value.path().read_text("utf-8")

    page.set_viewport_size(TABLET)
    page.get_by_label("Game", exact=True).select_option("suoha")
    expect(page.locator(".who-won")).to_have_count(0)
    tap(page, "Cards of player 1: none yet")
    expect(page.locator("[data-card]")).to_have_count(28)
    pick(page, "Qh Jd Ts 9h 8c Qs Jh Tc 9d 8s")  # Equal straights, so the queen's suit decides.
    expect(page.locator(".who-won h2")).to_contain_text("Player 2 wins 240")
