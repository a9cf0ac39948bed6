"""axe-core looks at every page. To add one, give it a line in `PAGES`."""

import re
from contextlib import nullcontext

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import check
from tests.browser.devices import on
from tests.browser.samples import CROWDED, SIDE_POT, opened, report_of
from tests.service.server import ROOT

INDEX = ROOT / "cli/web/static/index.html"
# Each is an address, and then any buttons to tap. `{hand}` is a stored hand with an open debt.
PAGES = [
    ("audit", "Limit hold'em"),
    ("hands?dealer=Dana",),
    ("hands/{hand}",),
    ("hands/{hand}", "Amend"),
    ("table",),
    ("who-wins", "Who wins?"),
    ("sessions",),
    ("dealers",),
    ("fairness",),
    ("owed",),
    ("audit", "Sign out"),
]


def at_rest(page):
    expect(page.locator("main h1, main h2").first).to_be_visible()
    expect(page.locator(".loading, [aria-busy]")).to_have_count(0)


@pytest.fixture(scope="module")
def hand(browser, room):
    sheet = SIDE_POT.replace("2286", "40").replace("Table 4", "Table 40")
    sheet = sheet.replace("Chen", "Maximilian_Wolfeschlegelsteinhausen_the_Third")
    return room.client.post("/imports", content=sheet).json()["hands"][0]["ref"][1:]


@on("phone")
@pytest.mark.parametrize("way", PAGES, ids=" > ".join)
def test_a_page_has_no_serious_fault(devices, device, room, hand, way, complaints):
    page, (address, *buttons) = devices(device), way
    page.goto(room.link)  # From one of its own pages, this loads nothing afresh.
    at_rest(page)
    page.evaluate("document.querySelector('main').replaceChildren()")
    page.goto(f"{room.url}/#/{address.format(hand=hand)}")
    for name in buttons:
        with page.expect_event("load") if name == "Sign out" else nullcontext():
            page.get_by_role("button", name=name, exact=True).tap()
    at_rest(page)
    check(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def test_every_page_in_the_menu_is_checked():
    menu = set(re.findall(r'<a href="#/(.+?)"', INDEX.read_text("utf-8")))
    assert {"audit"} < menu <= {way[0].partition("?")[0] for way in PAGES}


@on("phone")
def test_the_dispute_report_has_no_serious_fault(devices, device, tmp_path, complaints):
    report = report_of(SIDE_POT) if device == "phone" else report_of(CROWDED, "house")
    check(opened(devices(device), tmp_path, report))


def test_the_check_can_fail(page):
    page.set_content("<button></button>")
    with pytest.raises(AssertionError, match="button-name"):
        check(page)
