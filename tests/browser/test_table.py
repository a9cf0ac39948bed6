"""The table, for each kind of game and size of screen."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import SMALL_TEXT
from tests.browser.samples import CROWDED, SIDE_POT, cards, opened, report_of

LAST = "#step=999"
COLLISIONS = """() => {
  const parts = ".plate, .seat > .cards, .front .chips, .board, .pots:not(.spacer) .pot";
  const boxes = [...document.querySelectorAll(parts)].map((n) => [n, n.getBoundingClientRect()]);
  const meet = (a, b) => a.left < b.right - 1 && b.left < a.right - 1
    && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  return boxes.flatMap(([node, a], index) => boxes.slice(0, index).filter(([, b]) => meet(a, b))
    .map(([other]) => `${node.className} ${node.innerText} on ${other.className}`));
}"""


def seat(page, name):
    return page.get_by_role("group", name=name).first


def test_each_pot_says_who_can_win_it_and_lights_the_cards_that_do(page, tmp_path):
    opened(page, tmp_path, report_of(SIDE_POT), LAST)
    pots = page.get_by_role("list", name="Pots").get_by_role("listitem")
    expect(pots).to_have_text(
        ["Main pot$247can be won by Ana, Ben, Chen", "Side pot 1$180can be won by Ana, Ben"]
    )
    kickers = ["queen of hearts", "9 of spades", "5 of clubs"]
    page.get_by_role("button", name="Side pot 1").click()
    assert cards(page, ".card.best") == [*kickers, "king of hearts", "king of clubs"]
    page.get_by_role("button", name="Main pot").click()
    assert cards(page, ".card.best") == [*kickers, "ace of spades", "ace of diamonds"]


def test_stud_shows_upcards_and_only_the_backs_of_the_rest(page, tmp_path):
    opened(page, tmp_path, report_of(CROWDED, "full-stud"))
    page.get_by_role("link", name="Dana brings in").click()
    assert cards(seat(page, "Dana")) == ["unseen card", "unseen card", "2 of clubs"]


def test_a_draw_shows_how_many_each_player_took(page, tmp_path):
    opened(page, tmp_path, report_of(CROWDED, "draw"))
    page.get_by_role("link", name="Ben stands pat").click()
    expect(seat(page, "Ana")).to_contain_text("Draws 2")
    expect(seat(page, "Ben")).to_contain_text("Stands pat")


def test_each_board_has_its_own_winner(page, tmp_path):
    opened(page, tmp_path, report_of(CROWDED, "three-boards"), LAST)
    page.get_by_role("button", name="board 2").click()
    assert cards(seat(page, "Board 1"), ".best") == []
    assert cards(seat(page, "Board 2"), ".best") == ["ace of diamonds", "5 of spades", "5 of clubs"]
    assert cards(seat(page, "Ana"), ".best") == ["ace of spades", "ace of hearts"]


def test_a_house_game_shows_the_house_and_each_betting_spot(page, tmp_path):
    opened(page, tmp_path, report_of(CROWDED, "house"), LAST)
    assert cards(seat(page, "House")) == ["3 of clubs", "3 of diamonds"]
    expect(seat(page, "Ben").locator(".spot")).to_have_text(["Ante25Push", "Raise50+50"])


@pytest.mark.parametrize(
    "hand", ["ten-seats", "three-boards", "full-stud", "house", "full-house-table"]
)
def test_nothing_is_covered_on_a_phone_a_tablet_or_a_desktop(page, tmp_path, hand):
    opened(page, tmp_path, report_of(CROWDED, hand))
    for width in (360, 768, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        expect(page.locator(".table.narrow")).to_have_count(int(width == 360))
        for step in ("18", page.get_by_role("slider").get_attribute("max")):
            page.get_by_role("slider").fill(step)
            assert page.evaluate(COLLISIONS) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width


@pytest.mark.parametrize("hand", ["ten-seats", "full-house-table"])
def test_a_full_table_its_controls_and_its_finding_fit_one_screen(page, room, hand):
    (text,) = (each for each in CROWDED.split("\n\n") if f"hand: {hand}\n" in each)
    [stored] = room.client.post("/imports", content=text).json()["hands"]
    for width, height in ((1280, 800), (390, 720)):
        page.set_viewport_size({"width": width, "height": height})
        page.goto(room.link)
        page.goto(f"{room.url}/#/hands/{stored['ref'][1:]}")
        for part in (".stage", ".controls", ".narration .finding"):
            expect(page.locator(part).first).to_be_in_viewport(ratio=0.99)
        assert page.evaluate(SMALL_TEXT) == []


def test_a_violation_lights_the_board_that_is_in_dispute(page, tmp_path):
    sheet = CROWDED.replace("Ana wins 4; Ben wins 8", "Ben wins 12")  # Only board 2 is Ana's.
    opened(page, tmp_path, report_of(sheet, "three-boards"))
    assert cards(seat(page, "Ana"), ".best") == ["ace of spades", "ace of hearts"]
