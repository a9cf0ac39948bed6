"""A dispute report, opened from a file with no network."""

import pytest
from playwright.sync_api import expect

from tests.browser.samples import HOSTILE, HOSTILE_SHEET, SIDE_POT, opened, report_of

pytestmark = pytest.mark.usefixtures("complaints")


def test_it_opens_at_the_fault_and_steps_by_key_button_and_link(open_window, tmp_path):
    page = open_window(offline=True)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    opened(page, tmp_path, report_of(SIDE_POT))
    caption = page.locator(".caption")
    expect(page.locator("h1")).to_contain_text("Chen owes Ana $180")
    expect(page.locator(".narration")).to_contain_text("wrong-winner")

    for key in ("Home", "ArrowRight", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    expect(caption).to_have_text("Fay posts the small blind of $2")
    expect(page.get_by_role("group", name="Seat 5, Fay")).to_contain_text("$273")

    page.get_by_role("button", name="Next step").click()
    assert page.url.endswith("#step=3")
    page.reload()
    expect(caption).to_have_text("Gus posts the big blind of $5")

    page.get_by_role("link", name="Ana bets $90").click()
    expect(caption).to_have_text("Ana bets $90")
    page.get_by_role("button", name="wrong-winner").click()
    expect(caption).to_contain_text("Chen is paid")
    assert {url.partition("#")[0] for url in requests} == {(tmp_path / "report.html").as_uri()}


def test_it_plays_until_paused_or_at_a_violation(open_window, tmp_path):
    page = open_window()
    page.clock.install(time=0)
    opened(page, tmp_path, report_of(SIDE_POT), "#step=1")
    page.clock.pause_at(3600)
    page.get_by_role("button", name="Play").click()
    page.get_by_role("button", name="Pause").click()
    page.clock.run_for(5_000)
    expect(page.get_by_role("slider")).to_have_value("2")

    page.get_by_role("button", name="Play").click()
    page.clock.run_for(60_000)
    expect(page.locator(".narration")).to_contain_text("wrong-winner")
    expect(page.get_by_role("button", name="Play")).to_be_visible()


def test_it_reads_and_prints_with_scripts_off(open_window, tmp_path):
    page = opened(open_window(java_script_enabled=False), tmp_path, report_of(SIDE_POT))
    page.emulate_media(media="print")
    text = " ".join(page.inner_text("main").split())
    assert "Ana $80 + Ben $80 + Chen $80 + Fay $2 + Gus $5 = $247" in text
    assert "Ana $90 + Ben $90 = $180" in text
    assert "Chen wins 180 from side pot 1" in text
    streets = page.locator(".street h3 > :first-child").all_inner_texts()
    assert streets == ["Pre-flop", "Flop", "Turn", "River", "Result"]


def test_a_hostile_name_stays_text(page, tmp_path):
    opened(page, tmp_path, report_of(HOSTILE_SHEET))
    expect(page.locator("h1")).to_contain_text(f"{HOSTILE} owes Ana")
    expect(page.locator(".seat .name").nth(2)).to_have_text(HOSTILE)
    expect(page.locator("img")).to_have_count(0)
