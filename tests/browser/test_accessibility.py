"""axe-core looks at every page. To add one, give it a line in `PAGES`."""

from contextlib import nullcontext

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.browser.samples import CROWDED, SIDE_POT, SMALL_TEXT, opened, report_of

# Each is an address, and then any buttons to tap. `{hand}` is a stored hand with an open debt.
PAGES = [
    ("audit", "Limit hold'em"),
    ("hands?dealer=Dana",),
    ("hands/{hand}", "Remove", "Record the ruling"),
    ("hands/{hand}", "Amend"),
    ("dealers",),
    ("owed",),
    ("audit", "Sign out"),
]
FAULTS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .filter(({ impact }) => ["serious", "critical"].includes(impact))
  .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`))"""


def check(page):
    page.evaluate(AXE_SCRIPT)
    assert page.evaluate(FAULTS) == []
    assert page.evaluate(SMALL_TEXT) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def at_rest(page):
    expect(page.locator("main h1, main h2").first).to_be_visible()
    expect(page.locator(".loading, [aria-busy]")).to_have_count(0)


@pytest.fixture(scope="module")
def hand(browser, room):
    sheet = SIDE_POT.replace("2286", "40").replace("Table 4", "Table 40")
    sheet = sheet.replace("Chen", "Maximilian_Wolfeschlegelsteinhausen_the_Third")
    return room.client.post("/imports", content=sheet).json()["hands"][0]["ref"][1:]


@pytest.mark.parametrize("way", PAGES, ids=" > ".join)
def test_a_page_has_no_serious_fault(touch, room, hand, way):
    address, *buttons = way
    touch.goto(f"{room.url}/#/{address.format(hand=hand)}")
    for name in buttons:
        with touch.expect_event("load") if name == "Sign out" else nullcontext():
            touch.get_by_role("button", name=name, exact=True).tap()
    at_rest(touch)
    check(touch)


def test_every_page_in_the_menu_is_checked(touch):
    menu = {link.get_attribute("href")[2:] for link in touch.locator(".masthead nav a").all()}
    assert menu <= {way[0].partition("?")[0] for way in PAGES}


def test_the_dispute_report_has_no_serious_fault(devices, device, tmp_path, complaints):
    report = report_of(SIDE_POT) if device == "phone" else report_of(CROWDED, "house")
    check(opened(devices(device), tmp_path, report))


def test_the_check_can_fail(page):
    page.set_content("<button></button>")
    with pytest.raises(AssertionError, match="button-name"):
        check(page)
