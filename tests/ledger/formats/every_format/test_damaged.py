"""No damage to a file raises, hides a hand or takes long, in any format."""

import re
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.events import Dealt, Won
from ledger.formats.format import MAX_LINE
from replay import Verdict, audit
from tests.ledger.formats.every_format.contract import every_format, opened, texts

DEBRIS = ["", "9" * 30, "As", "Ana", *'0-.,:"[](<{\0é']
PADDINGS = [" ", "1", "1,", "a", "[", "(", '"', "Ana ", " - ", ": ", "As ", "<a ", "#", "{"]
# A quadratic pattern needs many seconds for the longer line, and a linear one milliseconds.
LENGTHS = (MAX_LINE - 500, 50_000)
PATIENCE = 5  # Seconds of processor time.


def harmed(lines, harm, here, there, debris):
    lines, here, there = list(lines), here % len(lines), there % len(lines)
    line = lines[here]
    words = re.split(r"\b", line)
    match harm:
        case "lose":
            del lines[here]
        case "repeat":
            lines.insert(there, line)
        case "swap":
            lines[here], lines[there] = lines[there], line
        case "cut":
            lines[here] = line[: there % (len(line) + 1)]
        case "corrupt":
            words[there % len(words)] = debris
            lines[here] = "".join(words)
    return lines


PLACES = st.integers(0, 999)
KINDS = st.sampled_from(["lose", "repeat", "swap", "cut", "corrupt"])
HARMS = st.lists(st.tuples(KINDS, PLACES, PLACES, st.sampled_from(DEBRIS)), min_size=1, max_size=3)


@every_format
@settings(max_examples=settings().max_examples * 3 // 5)
@given(which=PLACES, harms=HARMS)
def test_damage_never_raises_and_no_hand_vanishes_unreported(format, which, harms):
    text = texts(format)[which % len(texts(format))]
    lines = text.splitlines()
    for harm in harms:
        lines = harmed(lines, *harm)
    verdicts = [audit(reading).verdict for reading in opened("\n".join(lines))]
    assert len(verdicts) >= len(opened(text)) or Verdict.UNREADABLE in verdicts


@every_format
def test_a_file_cut_off_in_play_is_never_clean(format):
    text = texts(format)[0]
    lines, hand = text.splitlines(keepends=True), opened(text)[0]
    middle = sorted(hand.lines)[len(hand.lines) // 2]
    assert audit(opened("".join(lines[:middle]))[-1]).verdict in (
        Verdict.UNVERIFIABLE,
        Verdict.UNREADABLE,
    )


@every_format
def test_a_file_cut_off_after_any_payment_or_deal_accuses_nobody(format):
    for text in texts(format):
        lines = text.splitlines(keepends=True)
        for hand in opened(text):
            placed = zip(hand.events, hand.lines, strict=True)
            for end in {line for event, line in placed if isinstance(event, Won | Dealt)}:
                assert audit(opened("".join(lines[:end]))[-1]).verdict is not Verdict.VIOLATION


@pytest.mark.parametrize("length", LENGTHS)
@every_format
def test_a_long_line_takes_no_more_than_linear_time(format, length):
    lines = texts(format)[0].splitlines()[:40]
    began = time.process_time()
    for turn, padding in enumerate(PADDINGS):
        place = 3 * turn % len(lines)
        line, half = lines[place], len(lines[place]) // 2
        stretched = line[:half] + padding * (length // len(padding)) + line[half:]
        assert opened("\n".join([*lines[:place], stretched, *lines[place + 1 :]]))
    assert time.process_time() - began < PATIENCE
