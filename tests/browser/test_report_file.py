"""What the dispute report's file holds. These need no browser."""

import re

from ledger.store.checkpoint import Checkpoint
from tests.browser.samples import HOSTILE_SHEET, SIDE_POT, report_of

RULED = SIDE_POT + "ruling with Chen paying Ana 180 by Ivo at 2026-03-01T21:50 because kings won"


def test_cards_that_were_folded_unseen_are_nowhere_in_the_file():
    page = report_of(SIDE_POT)
    spelt = set(re.findall("[2-9JQK][cdhs♣♦♥♠]", page))  # Aces and tens also begin words.
    shown = "Kh Kc Qs Js Qh 9s 4d 5c 3h"
    assert spelt == {*shown.split(), *shown.translate(str.maketrans("cdhs", "♣♦♥♠")).split()}


def test_a_revealed_copy_has_them_and_says_so():
    page = report_of(SIDE_POT, reveal=True)
    assert "deal Eli 7c 2d" in page
    assert "not for the players" in page


def test_the_script_the_styles_and_their_hashes_spell_no_card():
    own = r'<style>.*?</style>|<script type="module">.*?</script>|content="default-src.*?"'
    parts = re.findall(own, report_of(SIDE_POT), re.DOTALL)
    assert len(parts) == 3
    assert re.findall(r".{0,20}[2-9TJQKA][cdhs].{0,20}", "".join(parts)) == []


def test_a_name_cannot_end_a_script_or_start_a_tag():
    page = report_of(HOSTILE_SHEET)
    assert page.count("</script>") == 2
    assert "<img" not in page
    assert "<!--" not in page


def test_the_parts_come_in_the_order_that_a_player_needs():
    page = report_of(RULED, checkpoint=Checkpoint("room", 7, "0" * 64))
    parts = [
        "<h1>",
        'id="replay"',
        "The pot arithmetic",
        "<h2>The rule",
        "Who owes whom",
        "The source text",
        "Rulings on record",
        "ledger room\nlength 7\nhead " + "0" * 64,
    ]
    places = [page.index(part) for part in parts]
    assert places == sorted(places)
    assert "kings won" in page[places[-2] : places[-1]]


def test_a_settled_hand_shows_no_difference_in_red():
    assert 'class="figure differs"' in report_of(SIDE_POT)
    assert 'class="figure differs"' not in report_of(RULED)
