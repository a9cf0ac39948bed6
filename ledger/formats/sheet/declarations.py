"""What a player said, and what chips they pushed out."""

import re
from typing import Final

from ledger import events as ev
from ledger.errors import BadRecord
from ledger.events import Event, Seat, Spoken
from ledger.formats.sheet.amounts import amount_if_any, begins_amount
from ledger.formats.sheet.draft import Draft
from ledger.formats.sheet.numerals import CHINESE, ENGLISH
from ledger.formats.sheet.vocabulary import Vocabulary
from ledger.formats.sheet.words import Ambiguous, Words, is_number, statements_in
from ledger.money import Chips

MOST_CHIPS: Final = 200

SPOKEN: Final = Vocabulary(
    {
        "fold|folds|弃牌|不跟|不要": Spoken.FOLD,
        "check|checks|过牌|过": Spoken.CHECK,
        "call|calls|see you|跟注|跟": Spoken.CALL,
        "bet|bets|下注": Spoken.BET,
        "raise|raises|re-raise|reraise|make it|加注|加": Spoken.RAISE,
        "pot|bet pot|bet the pot|raise pot|raise the pot|the pot|满池|底池": Spoken.POT,
        "all-in|allin|shove|全下|全押|梭哈|梭": Spoken.ALL_IN,
    }
)
_CHIP_WORDS: Final = "chips|chip|的筹码|筹码"
_AND: Final = ", and|,|and|+|plus|和|加|加上"
_THEN: Final = (
    ", then|then|and then|, and then|, goes back for|and goes back for|then goes back for"
    "|, then goes back for|, 再|再|, 然后|然后|, 又|又"
)
_TIMES: Final = re.compile(r"([0-9]{1,3})[x×*]([^x×*]+)")


def says(words: Words, draft: Draft, seat: Seat) -> list[Event]:
    words.skip(":|,")
    if (speech := words.quoted()) is not None:
        said = []
        for part in statements_in(speech.strip(" .!,。！").replace("!", " ")):
            said += _speech(part, draft, seat)
            part.finish()
        return said or [ev.Declared(seat)]
    if words.skip("he has|she has|they have|i have|he had|she had|he wins|she wins|it's a chop"):
        words.at = len(words.keys)
        return [ev.Commented(words.written())]  # Cards speak, whatever is said of them.
    if words.skip("nothing|not a word"):
        return [ev.Declared(seat)]
    return _speech(words, draft, seat)


def _speech(words: Words, draft: Draft, seat: Seat) -> list[Event]:
    """One declaration, or two as in "call and raise"."""
    words.skip("a|i|i'll|i will|i'm|i am|我")
    word = words.take(SPOKEN)
    before = words.at
    words.skip(",")
    words.skip("to|it to|到|至|for|your|you|it")
    amount = amount_if_any(words, draft.scale)
    if amount is None:
        words.at = before
    if word is None and amount is None:
        choices = ", ".join(Spoken)
        raise words.mistake("a declaration", f"write an amount, or one of {choices}")
    declared: list[Event] = [ev.Declared(seat, word, amount)]
    before = words.at
    if word is Spoken.CALL and words.skip(", and|,|and|再|, 再"):
        if words.peek() in ("raise", "i", "加"):
            return declared + _speech(words, draft, seat)
        words.at = before
    return declared


def pushes_out(words: Words, draft: Draft, seat: Seat) -> list[Event]:
    """`1300`, `1000, 1000`, `a 1000 and three 100s`, or two motions parted by `then`."""
    motions: list[Event] = [_motion(words, draft, seat)]
    while True:
        before = words.at
        if not words.skip(_THEN):
            return motions
        words.skip("adds|puts in|puts out|放|推|加|补")
        if not _begins_chips(words):
            words.at = before
            return motions
        motions.append(_motion(words, draft, seat))


def _motion(words: Words, draft: Draft, seat: Seat) -> ev.PushedOut:
    words.skip("in|out|forward")
    words.skip("another|his last|her last|their last")
    chips: list[Chips] = []
    counted = False
    while not (not chips and words.skip("nothing")):
        some, is_counted = _chips(words, draft)
        chips, counted, before = chips + some, counted or is_counted, words.at
        words.skip(_AND)
        if not _begins_chips(words):
            words.at = before
            break
    if len(chips) > MOST_CHIPS:
        raise BadRecord(f"a wager may list at most {MOST_CHIPS} chips; give its total")
    counted |= words.skip("as single chips")
    words.skip("more|in|out")
    onto = draft.amount(words) if words.skip("on top of|onto") else None
    return ev.PushedOut(seat, tuple(chips), one_chip=counted, onto=onto)


def _begins_chips(words: Words) -> bool:
    return begins_amount(words) or (
        words.peek() in ("a", "an") and words.left > 1 and words.peek(1)[:1] in "0123456789$s"
    )


def _chips(words: Words, draft: Draft) -> tuple[list[Chips], bool]:
    """Chips of one size, and whether they were counted out as chips."""
    if times := _TIMES.fullmatch(words.peek()):
        words.at += 1
        words.skip(_CHIP_WORDS)
        return [_size(times[2], draft)] * int(times[1]), True
    count = _count(words)
    key, start = words.peek(), words.at
    if count is None and re.fullmatch(r"[1-9][0-9]*(?:,[1-9][0-9]*)+", key):
        parts = key.split(",")
        grouped = len(parts[0]) < 4 and all(len(part) == 3 for part in parts[1:])
        if not (grouped and "," in words.written(start, start + 1)):
            words.at += 1
            return [_size(part, draft) for part in parts], False
        if all(part in ("100", "500") for part in parts) or key in ("25,100", "25,500"):
            raise Ambiguous(
                f"is '{key}' one amount or several chips? "
                f"Write '{''.join(parts)}' or '{', '.join(parts)}'"
            )
    if key[:1].isdigit() and words.peek(1)[:1] in "123456789" and words.left > 1:
        words.at += 1  # `100 100` is two chips, and no figure in thousands.
        return [_size(key, draft)] * (count or 1), count is not None
    if count is not None and re.fullmatch(r".*[0-9k]'?s", key):
        words.at += 1
        size = _size(key, draft)
    else:
        size = draft.amount(words)
    is_one = words.keys[words.at - 1] == "chip"
    words.skip(_CHIP_WORDS)
    return [size] * (count or 1), count is not None or is_one


def _count(words: Words) -> int | None:
    if words.skip("a single|a lone|one single|a|an"):
        return 1
    key, following = words.peek(), words.peek(1)
    count = ENGLISH.get(key) or CHINESE.get(key) or (int(key) if is_number(key) else 0)
    plural = re.fullmatch(r".*[0-9k]'?s", following) or words.peek(2) == "chips"
    spelt = key in ENGLISH and following[:1] in "0123456789$£€" and following
    if not 0 < count <= MOST_CHIPS:
        return None
    if following in ("x", "×", "个", "枚", "颗"):
        words.at += 2
    elif spelt or (plural and count < 25 and following[:1] not in ","):
        words.at += 1
    else:
        return None
    return count


def _size(key: str, draft: Draft) -> Chips:
    figure = re.sub(r"'?s$", "", key)
    words = Words(figure, (figure,), 0)
    return draft.amount(words)
