from playwright.sync_api import expect

from ledger.formats.sheet import write_sheet
from replay.dealer.lineup import Lineup
from replay.dealer.scenarios import simulate_scenario
from tests.browser.samples import HOSTILE, TABLES, opened, report_of
from tests.service.server import running


def test_the_page_charts_the_deal_and_leads_to_the_hands(page, tmp_path):
    hands = simulate_scenario(Lineup("holdem", players=5), "sees-board", 60)
    sheets = "\n".join(map(write_sheet, hands)).replace("Ana", f'"{HOSTILE}"')
    with running(tmp_path) as server:
        server.client.post("/imports", content=sheets)
        page.set_viewport_size({"width": 360, "height": 700})
        page.goto(server.link)
        page.get_by_role("link", name="Fairness").click()
        expect(page.locator(".luck .actual")).to_have_count(1)
        expect(page.locator(".leads h3")).to_contain_text(HOSTILE)
        expect(page.get_by_role("img", name="Beyond the range of chance")).to_have_count(1)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        page.locator(".replays a").first.click()
        expect(page.get_by_label("Replayer")).to_be_visible()


def test_the_replayer_shows_equity_from_the_all_in_until_the_next_card(page, tmp_path):
    opened(page, tmp_path, report_of((TABLES / "all-in.hand").read_text("utf-8")), "#step=15")
    expect(page.get_by_role("group", name="Seat 1, Ana")).to_contain_text("81.0%")
    page.keyboard.press("End")
    expect(page.get_by_label("Replayer")).not_to_contain_text("81.0%")
