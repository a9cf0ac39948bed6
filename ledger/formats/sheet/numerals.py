"""Numbers in words: `fourteen hundred`, `一千五`, `2万`."""

from typing import Final

from ledger.formats.sheet.words import Words, is_number

_SMALL: Final = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS: Final = "twenty thirty forty fifty sixty seventy eighty ninety"
ENGLISH: Final = {word: n for n, word in enumerate(_SMALL.split(), 1)} | {
    word: 10 * n for n, word in enumerate(_TENS.split(), 2)
}
_ENGLISH_UNITS: Final = {"hundred": 100, "thousand": 1000, "grand": 1000, "million": 10**6}
CHINESE: Final = dict(zip("零一二三四五六七八九两", (*range(10), 2), strict=True))
CHINESE_UNITS: Final = {"十": 10, "百": 100, "千": 1000, "万": 10_000}


def begins_numeral(words: Words) -> bool:
    key = words.peek()
    if key == "a" or is_number(key):
        return words.peek(1) in _ENGLISH_UNITS or words.peek(1) in CHINESE_UNITS
    return key in ENGLISH or key in CHINESE or key == "十"


def numeral_in(words: Words) -> int:
    is_english = words.peek() in ENGLISH or words.peek(1) in _ENGLISH_UNITS
    return _english(words) if is_english else _chinese(words)


def _english(words: Words) -> int:
    """It stops where the words stop making one number, so `one fifty` is never 51."""
    total, count, room = 0, 0, 100
    if words.peek() == "a" or is_number(words.peek()):
        count, room = (1 if words.peek() == "a" else int(words.peek())), 0
        words.at += 1
    while key := words.peek():
        if ENGLISH.get(key, room) < room:
            count, room = count + ENGLISH[key], 10 if ENGLISH[key] >= 20 else 0
        elif key == "hundred" and 0 < count < 100:
            count, room = 100 * count, 100
        elif key in _ENGLISH_UNITS and key != "hundred" and count:
            total, count, room = total + count * _ENGLISH_UNITS[key], 0, 100
        elif not (key == "and" and room == 100 and words.peek(1) in ENGLISH):
            break
        words.at += 1
    return total + count


def _chinese(words: Words) -> int:
    total, count, unit, counted = 0, 0, 1, False
    while key := words.peek():
        if key in CHINESE_UNITS:
            if (unit := CHINESE_UNITS[key]) > total:
                total = (total + count or 1) * unit
            else:
                total += (count or 1) * unit
            count, counted = 0, False
        elif (key in CHINESE or is_number(key)) and not counted:
            count = CHINESE[key] if key in CHINESE else int(key)
            counted = count > 0
            unit = unit if 0 < count < 10 else 1
        else:
            break
        words.at += 1
    return total + count * max(1, unit // 10)  # 一千五 is 1500.
