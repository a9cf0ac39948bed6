"""The floor's work on a phone and on a tablet, by touch."""

import io
import re
import zipfile

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import check
from tests.browser.devices import on
from tests.service.samples import FOLDED, ok, sheet, store, unique

PASTE = """(text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""
# Worked out from each sample's cards and wagers.
SAMPLES = {
    "Limit hold'em": "Chen owes Ana24",
    "Short deck": "Ana owes Ben74",
    "Five-card stud": "小林 owes 小陈80",  # Like hands, and the king of spades decides.
    "3 Card Hold'em": "the house owes Ana60",
}


@pytest.fixture
def api(browser, room):
    return room.client


def tap(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).tap()


def visit(page, path):
    page.goto(f"{page.url.partition('#')[0]}#{path.replace('@', '')}")


def sign(page, why="The cards speak"):
    page.locator("[name=by]").fill("Ivo")
    page.get_by_label("Reason").fill(why)


def file(name, content):
    content = content.encode() if isinstance(content, str) else content
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


@on("phone")
def test_typed_text_outlasts_a_sample_a_paste_back_and_a_reload(touch):
    box, results = touch.get_by_label("Or paste a hand"), touch.locator(".audited")
    for title, debt in SAMPLES.items():
        touch.get_by_role("button", name=title).tap()
        expect(results.locator(".debts")).to_have_text(debt)

    box.fill(typed := sheet(number="typed") + "Ana cals 4")
    tap(touch, "Short deck")
    expect(touch.locator("h2")).to_have_text("1 hand in the sample")
    touch.evaluate(PASTE, sheet(number="pasted"))
    tap(touch, "Replay Hand pasted", "link")
    expect(touch.locator("h1")).to_contain_text("Ben owes Chen")
    expect(touch.get_by_role("button", name="Copy a link")).to_have_count(0)
    touch.go_back()
    expect(box).to_have_value(typed)
    touch.reload()
    expect(box).to_have_value(typed)

    tap(touch, "Audit")
    tap(touch, "Show in the box")
    assert box.evaluate("b => b.value.slice(b.selectionStart, b.selectionEnd)") == "Ana cals 4"
    box.fill(sheet(number="mended"))
    touch.get_by_label("Rule book").select_option("tda")
    expect(results).to_contain_text("Hand mendedTexas hold'em · tda")


@on("tablet")
def test_several_files_are_read_and_the_list_keeps_its_filter_and_place(touch):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped:
        zipped.writestr("night.hand", "".join(sheet(number=f"n{n}") for n in range(9)))
        zipped.writestr("menu.txt", "Soup of the day")
    files = [file("a.zip", archive.getvalue()), file("b.hand", sheet(FOLDED)), file("c.txt", "Hi")]
    touch.locator("input[type=file]").set_input_files(files)
    expect(touch.locator("h2")).to_have_text("10 hands in 3 files")
    expect(touch.locator(".skipped")).to_contain_text("menu.txt")
    expect(touch.locator(".audited > li").last).to_contain_text("b.hand")
    expect(touch.locator("main")).not_to_contain_text("--")

    touch.get_by_role("button", name="violation").tap()
    last = touch.get_by_role("link", name="Replay Hand n8")
    with touch.expect_request(re.compile("audit/frames")) as sent:
        last.tap()
    assert sent.value.post_data.count("game: holdem") == 1
    tap(touch, "← Audit", "link")
    expect(touch.locator(".audited > li")).to_have_count(9)
    expect(last).to_be_in_viewport()


@on("phone")
def test_a_ruling_asks_first_keeps_its_words_and_cannot_pay_twice(touch, api, complaints):
    visit(touch, path := store(api, sheet()))
    question, why = touch.get_by_role("group", name="Are you sure?"), "Paid in 2s and 5s chips"
    sign(touch, why)
    touch.get_by_label("Amount").fill("50")
    tap(touch, "Record the ruling")
    expect(question).to_contain_text("more than is owed")
    check(touch)
    tap(touch, "No, go back")
    touch.get_by_label("Amount").fill("5")
    touch.reload()
    expect(touch.get_by_label("Reason")).to_have_value(why)

    repaid = [{"payer": "Ben", "payee": "Chen", "amount": "5"}]
    ok(api.post(f"{path}/rulings", json={"by": "Fay", "why": why, "transfers": repaid}), 201)
    tap(touch, "Record the ruling")
    expect(touch.locator("h1")).to_contain_text("settled")
    expect(touch.get_by_role("alert")).to_contain_text("has changed since you opened it")
    assert "409" in complaints.pop()
    expect(touch.locator(".decisions")).to_contain_text(why)
    expect(touch.get_by_label("Reason")).to_have_value(why)
    expect(touch.locator(".differs")).to_have_count(0)
    assert len(ok(api.get(f"{path}/rulings"))["rulings"]) == 1


@on("tablet")
def test_a_hand_is_amended_voided_brought_back_and_withdrawn(touch, api):
    def decide(button, asked, headline):
        sign(touch)
        tap(touch, button)
        expect(touch.get_by_role("group", name="Are you sure?")).to_contain_text(asked)
        tap(touch, "Yes, record it")
        expect(touch.locator("h1")).to_contain_text(headline)

    visit(touch, path := store(api, sheet()))
    tap(touch, "Amend")
    box = touch.get_by_label("The hand as it should be")
    box.fill(box.input_value().replace("Ben wins", "Chen wins"))
    decide("Record the correction", "clean", "paid correctly")
    tap(touch, "Void")
    decide("Void the hand", "cancels", "voided")
    expect(touch.locator("main form")).to_have_count(0)
    tap(touch, "Undo the void")
    decide("Bring it back", "brings back", "paid correctly")
    tap(touch, "Withdraw")
    decide("Withdraw this record", "withdraws", "withdrawn")
    tap(touch, f"Record {path.removeprefix('/hands/')}", "link")
    expect(touch.locator("h1")).to_contain_text("was amended")


@on("phone")
def test_a_dealers_faults_lead_to_those_hands_and_back(touch, api):
    dealer, name = unique(), f"Bartholomew_Featherstonehaugh_{unique()}"
    for number, day in (("T/2", 2), ("T/1", 1)):
        dated = f"{dealer}; time: 2026-03-0{day}T20:00"
        store(api, sheet(number=f"{dealer}{number}", dealer=dated).replace("Ben", name))
    store(api, sheet(FOLDED, number=f"{dealer}T/1", dealer=dealer))
    store(api, sheet(dealer=f"{dealer}; site: elsewhere"))

    visit(touch, f"/dealers?dealer={dealer}")
    tap(touch, "2", "link")
    listed = touch.locator(".listing tbody th a")
    expect(listed).to_have_text([f"{dealer}T/2", f"{dealer}T/1"])
    listed.first.tap()
    expect(touch.get_by_role("table", name="Payouts")).to_be_visible()
    assert touch.locator(".scrolls").evaluate("box => box.scrollWidth <= box.clientWidth")
    tap(touch, "← Ledger", "link")
    expect(listed).to_have_count(2)

    touch.get_by_label("Hand number").fill(f"{dealer}T/1")
    tap(touch, "Open")
    expect(listed).to_have_text([f"{dealer}T/1"] * 2)

    visit(touch, f"/owed?player={name.lower()}+")
    expect(touch.locator(".debts .figure")).to_have_text("10")
    visit(touch, f"/owed?player={name}x")
    expect(touch.get_by_text("No hand matches")).to_be_visible()


@on("tablet")
def test_a_second_tab_is_signed_in_and_signing_out_forgets_everything(touch, room):
    tap(touch, "Short deck")
    expect(touch.locator(".audited")).to_be_visible()
    with touch.context.expect_page() as opened:
        touch.evaluate("open('#/owed', '_blank', 'noopener')")
    with opened.value as second:
        expect(second.locator("h1")).to_have_text("Who owes whom")
        tap(second, "Sign out")
        expect(touch.get_by_label("Token")).to_be_visible()
    touch.get_by_label("Token").fill(room.token)
    tap(touch, "Sign in")
    expect(touch.get_by_label("Or paste a hand")).to_have_value("")
    expect(touch.locator(".audited")).to_have_count(0)
