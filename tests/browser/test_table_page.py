"""The Table page, by touch, on a phone and on a tablet. Results are worked out from the cards."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import check
from tests.browser.devices import on
from tests.service.server import running

NAMES = ("Ana", "Ben", "Chen", "Dana", "Eli", "Fay")


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    """Its own, since these players would come into other pages' lists."""
    with running(tmp_path_factory.mktemp("floor")) as server:
        yield server


class Floor:
    def __init__(self, page, server):
        self.page, self.server = page, server
        if not page.url.startswith(server.url):
            page.goto(server.link)

    def open(self, game, stacks):
        page = self.page
        page.goto(f"{self.server.url}/#/table")
        if game != "holdem":
            page.get_by_label("Game", exact=True).select_option(game)
        for seat, (name, stack) in enumerate(zip(NAMES, stacks, strict=False), 1):
            if seat > 4:
                self.tap("Add a player")
            page.get_by_label(f"Name in seat {seat}").fill(name)
            if stack != 200:
                page.get_by_label(f"Stack in seat {seat}").fill(str(stack))
        self.tap("Start the first hand")
        self.says("Hand 1", "h1")

    def tap(self, *labels):
        """A tap that comes while another is being stored is ignored, so each waits for that."""
        for label in labels:
            ready = "button:not([aria-busy] *)"
            self.page.locator(f'{ready}:text-is("{label}"), {ready} > :text-is("{label}")').tap()

    def pick(self, cards):
        for card in cards.split():
            self.page.locator(f'.dock:not([aria-busy]) [data-card="{card}"]').tap()

    def says(self, words, where=".asked"):
        expect(self.page.locator(where)).to_contain_text(words)

    def stacks(self, *amounts):
        for name, amount in zip(NAMES, amounts, strict=False):
            seat = self.page.get_by_role("group", name=f", {name}")
            expect(seat.locator(".stack")).to_have_text(str(amount))

    def stored(self, what):
        key = self.page.url.rpartition("/")[2]
        return self.server.client.get(f"/hands/@{key}/{what}").json()

    def is_clean(self):
        self.says("The hand is over")
        assert self.stored("report")["verdict"] == "clean"
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.fixture
def floor(devices, device, server, complaints):
    return Floor(devices(device), server)


@on("phone")
def test_a_six_handed_limit_hand_a_buy_in_and_the_next_hand(floor):
    floor.open("holdem", [200] * 6)
    floor.tap("Raise to 8", "Fold", "Fold", "Fold", "Fold", "Call 4")
    floor.pick("Ks 8d 3c")
    floor.tap("Check", "Bet 4", "Fold", "Pay Chen 18")
    floor.is_clean()
    floor.tap("Next hand")
    floor.says("Hand 2", "h1")
    floor.tap("Undo")
    floor.says("Hand 1", "h1")
    floor.tap("Buy-in", "Ana", "5", "0", "Enter", "Cash-out", "Fay 200", "Next hand")
    floor.says("Hand 2", "h1")
    floor.stacks(248, 190, 206, 200, 200)


@on("tablet")
def test_short_deck_with_a_side_pot(floor):
    floor.open("short-deck", (60, 120, 200))
    floor.tap("All-in 56", "All-in 116", "Call 112")
    floor.says("Side pot 1120", ".pots:not(.spacer)")
    expect(floor.page.locator("[data-card]")).to_have_count(36)
    floor.pick("Ks 8d 6c")
    expect(floor.page.locator('[data-card="Ks"]')).to_be_disabled()
    floor.pick("7h Jd As Ah Qs Qh Tc Td")
    floor.says("Ana is due 180", ".results")
    floor.tap("Pay Ben 120, Ana 180")
    floor.is_clean()


@on("phone")
def test_suoha_to_a_show_hand(floor):
    floor.open("suoha", (200, 200))
    floor.pick("Kh Ks")
    floor.says("Ben to act")  # The spade is the higher king.
    floor.tap("梭哈 Show hand 99", "Call 99")
    floor.says("Ana's upcard")
    check(floor.page)
    floor.pick("8h 8s 9d 9c Jc Jd Qc Qd")  # Like hands, so the king of spades decides.
    floor.tap("Pay Ben 200")
    floor.is_clean()


@on("phone")
def test_three_card_holdem(floor):
    floor.open("three-card-holdem", (200,))
    floor.pick("Ks")
    floor.tap("Raise 10")
    floor.pick("8d")
    floor.tap("Check")
    floor.pick("3c 5h 5d Kd Qh")
    floor.says("Ana wins 10 on raise", ".results")
    floor.tap("Settle every bet")
    floor.is_clean()
    floor.stacks(220)
    floor.tap("Cash-out", "Ana 220")
    floor.page.get_by_role("link", name="Who pays whom").tap()
    floor.says("The house pays Ana 20 chips", ".debts")


@on("tablet")
def test_a_wrong_bet_in_stud_is_warned_of_at_once_and_undone(floor):
    floor.open("five-card-stud", (200, 200))
    floor.pick("Ks 2d")
    floor.tap("Bring in for 2", "Something else", "Raised", "Ana", "7", "Enter")
    floor.says("wrong-bet-size", ".alerts")
    check(floor.page)
    floor.tap("Undo")
    expect(floor.page.locator(".alerts")).to_be_empty()
    floor.says("Ana to act")


@on("phone")
def test_a_lost_answer_and_a_reload_store_a_tap_once(floor, complaints):
    floor.open("holdem", [200] * 3)
    page, faults = floor.page, []

    def carry(route):
        if faults == ["the answer is lost"]:
            route.fetch()
        return route.abort() if faults else route.continue_()

    page.route("**/taps", carry)
    faults[:] = ["the answer is lost"]
    floor.tap("Call 4")
    floor.says("Not stored yet", ".trouble")
    floor.says("Chen to act")
    faults.clear()
    floor.says("Ana to act")

    faults[:] = ["the tap is lost"]
    floor.tap("Fold")
    floor.says("Not stored yet", ".trouble")
    page.reload()
    floor.says("Not stored yet", ".trouble")
    faults.clear()
    floor.says("Ben to act")
    assert [each["type"] for each in floor.stored("events")["events"][6:]] == ["called", "folded"]

    # Another device is quicker.
    key = page.url.rpartition("/")[2]
    checked = {"events": [{"type": "checked", "seat": 2}], "expected_position": 8}
    floor.server.client.post(f"/tables/@{key}/taps", json=checked)
    floor.tap("Raise to 8")
    floor.says("Somebody else", ".trouble")
    floor.says("The flop")
    page.unroute("**/taps")
    complaints[:] = [each for each in complaints if "Failed to load resource" not in each]
