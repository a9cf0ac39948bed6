from pathlib import Path

from cli.web.dispute import dispute_page
from ledger.formats.files.reading import read_text
from replay.story import tell

TABLES = Path(__file__).parents[2] / "fixtures" / "tables"
SIDE_POT = (TABLES / "side-pot.hand").read_text("utf-8")
CROWDED = (TABLES / "crowded.hand").read_text("utf-8")

HOSTILE = "</script><img src=x onerror=alert(1)><!--"
HOSTILE_SHEET = SIDE_POT.replace("Chen", f'"{HOSTILE}"').replace("Dana", HOSTILE)


def report_of(sheet, number=None, *, reveal=False, checkpoint=None):
    hand = next(hand for hand in read_text(sheet) if number in (None, hand.header.hand))
    return dispute_page(tell(hand, reveal=reveal), checkpoint)


def opened(page, folder, html, fragment=""):
    path = folder / "report.html"
    path.write_text(html, "utf-8")
    page.goto(path.as_uri() + fragment)
    return page


def cards(place, kind=".card"):
    return [card.get_attribute("aria-label").split(",")[0] for card in place.locator(kind).all()]
