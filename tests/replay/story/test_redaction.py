import json
import re
from pathlib import Path

import pytest
from attrs import evolve

from ledger import events as ev
from ledger.cards import known
from ledger.codec import encode_event
from ledger.formats.files.reading import read_paths, read_text
from replay import audit
from replay.story import redact_hand, redact_report, tell
from tests.replay.harness import blinds, checks, read

FORMATS = Path(__file__).parents[3] / "fixtures" / "formats"
STARS = (FORMATS / "pokerstars" / "cash.txt").read_text("utf-8")
SUITS = {"c": "♣|Kreuz", "d": "♦|Karo", "h": "♥|Herz", "s": "♠|Pik"}

TO_THE_RIVER = (
    blinds(50, 50)
    + "deal Ana Qs Qd; deal Ben 7h 7d; Ben calls; Ana checks\n"
    + "".join(f"board {cards}; {checks('Ana', 'Ben')}" for cards in ("Kd 8s 3c", "2h", "Jc"))
)


def everything(hand):
    """All that a player, or the holder of the read-only token, can be given."""
    public = redact_hand(hand)
    story, report = tell(hand, reasons=False).as_dict(), redact_report(audit(hand), hand)
    parts = [json.dumps(each, ensure_ascii=False) for each in (story, report.as_dict())]
    return "\n".join([*parts, *map(encode_event, public.events), public.source.text, repr(report)])


def written(card, text):
    rank, suit = card[0].replace("T", "(?:T|10)"), card[1]
    anyhow = rf"(?<![a-z0-9])(?:[2-9TJQKA][cdhs]|\?\?)*{rank}(?:{suit}|{SUITS[suit]})(?![a-z])"
    return re.search(rf"{anyhow}|\b{suit.upper()}{rank}\b", text)


def unshown(hand):
    """Worked out apart from the code under test."""
    public, private = set(), set()
    bare = {event.seat for event in hand.events if event == ev.Shown(getattr(event, "seat", 0))}
    for event in hand.events:
        if type(event) is ev.Dealt:
            public.update(event.up)
            (public if event.seat in bare else private).update(event.down)
        elif isinstance(event, ev.Shown | ev.BoardDealt):
            public.update(event.cards)
    thrown = (ev.Discarded, ev.Burned)
    private.update(c for e in hand.events if type(e) is ev.Mucked for c in e.cards)
    gone = {card for event in hand.events if isinstance(event, thrown) for card in event.cards}
    return known((private - public) | gone)


@pytest.mark.parametrize("folder", sorted(FORMATS.iterdir()), ids=lambda folder: folder.name)
def test_no_format_gives_away_an_unshown_card(folder):
    hidden = 0
    for hand in read_paths([folder]):
        # Each hand again with nothing shown, so that every format has something to hide.
        quiet = [ev.Mucked(e.seat, e.cards) if type(e) is ev.Shown else e for e in hand.events]
        for each in (hand, evolve(hand, events=tuple(quiet))):
            text = everything(each)
            assert not [card for card in unshown(each) if written(card, text)]
            assert len(redact_hand(each).source.lines()) == len(hand.source.lines())
            hidden += sum(bool(written(card, hand.source.text)) for card in unshown(each))
    assert hidden


def test_shown_cards_and_harmless_lines_stay():
    lines = tell(next(read_text(STARS))).source.lines
    assert {"Dealt to Ana [Ah Kh]", "Ana: raises $2 to $3", "Ana: bets $4"} <= set(lines)


def test_reveal_gives_all_that_the_record_holds():
    story = tell(read(TO_THE_RIVER + "Ben shows; Ana mucks; Ben wins 4"), reveal=True)
    assert [card.card for card in story.frames[-1].seats[0].cards] == ["Qs", "Qd"]
    assert "would have won" in story.report.findings[0].message


@pytest.mark.parametrize(
    "ending",
    [
        "Ben shows; Ana mucks; Ben wins 4",
        "Ben shows; Ana mucks Q♠ Q♦; Ben wins 4  # she had two ladies",
        "Ben wins 4",
        "note: Ana had pocket queens, QsQd\nBen shows; Ben wins 4",
        "Ana shows Qs Qd; take back event 18\nBen shows; Ben wins 4",
    ],
)
def test_a_hand_given_up_is_neither_named_nor_implied(ending):
    text = everything(read(TO_THE_RIVER + ending))
    assert not re.search(r"Q[sd♠♦]|queen|ladies|would have won", text)


def test_a_fault_that_rests_on_unshown_cards_keeps_its_verdict_and_its_debt():
    story = tell(read(TO_THE_RIVER + "Ben wins 4"))
    assert [finding.code for finding in story.report.findings] == ["wrong-winner"]
    assert story.ruling.debts[0].words == "Ben owes Ana 4"


def test_a_duplicate_does_not_say_whose_hidden_card_it_was():
    text = everything(
        read(blinds(50, 50) + "deal Ana Qs Qd; Ben calls; Ana checks; board Qs 8s 3c")
    )
    assert "duplicate-card" in text
    assert "Ana's" not in text


def test_burns_and_exposed_cards_are_hidden():
    sheet = blinds(50, 50) + "exposed card Ana 9h: the nine\nBen calls; Ana checks; burn 4d"
    assert not re.search("9h|nine|4d", everything(read(sheet)))


@pytest.mark.parametrize(
    "leak",
    [
        'Ben said, "I folded 9c 5d"',
        'Ben said, "我有 九五"',
        "Seat 2: Ben (small blind) folded [9c 5d]",
        "Seat 2: Ben (small blind) folded with nine high",
        "Seat 2: Ben (small blind) folded with 9-5",
        "Seat 2: Ben (small blind) folded [9 ♣ 5 ♦]",
        "Seat 2: Ben (small blind) folded 🃙 🃅",
    ],
)
def test_lines_that_give_no_event_are_cut_where_they_stop_being_harmless(leak):
    first = STARS[: STARS.index("PokerStars", 10)].rstrip()
    line = tell(next(read_text(f"{first}\n{leak}\n"))).source.lines[-1]
    assert not re.search("[95九五🃙🃅]|nine", line)


def test_a_reason_is_told_as_written_or_not_at_all():
    hand = read(TO_THE_RIVER + "Ben wins 4")
    why = "Ana folded Q8o, and was paid in 2s and 5s chips"
    ruled = evolve(hand, events=(*hand.events, ev.Ruled(by="Mei", at="2025-03-01", why=why)))
    assert tell(ruled).trail[0].why == why
    assert why in tell(ruled).report.findings[0].settled
    assert not re.search("Q8o|5s chips", everything(ruled))


@pytest.mark.parametrize(("reason", "told"), [("tip", "tip"), ("folding Q8o", "(withheld)")])
def test_a_payment_keeps_its_label_only_if_each_word_is_harmless(reason, told):
    hand = read(TO_THE_RIVER + "Ben wins 4")
    paid = evolve(hand, events=(*hand.events, ev.PaidAside(1, -1, reason)))
    assert redact_hand(paid).events[-1].reason == told


def test_a_card_in_chinese_words_is_kept_if_shown_and_masked_if_not():
    sheet = TO_THE_RIVER.replace("Qs Qd; deal Ben 7h 7d", "黑桃Q方块Q\ndeal Ben 红桃7 方片 7")
    hand = read(sheet + "Ben shows; Ana mucks; Ben wins 4")
    assert "deal Ben 红桃7 方片 7" in "\n".join(tell(hand).source.lines)
    assert not re.search("黑桃|方[块塊]", everything(hand))
