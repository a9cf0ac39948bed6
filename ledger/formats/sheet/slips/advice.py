"""Says what is wrong with one statement, and what it was probably meant to be."""

import re
from collections.abc import Iterable

from attrs import frozen

from ledger.errors import BadRecord
from ledger.formats.sheet.draft import Clash, Draft, NotSeated
from ledger.formats.sheet.grammar import NoStatement, has_verb, meaning_of
from ledger.formats.sheet.header import KEYS, key_in, key_named
from ledger.formats.sheet.lexing import HAN, is_chinese, key_of, narrow
from ledger.formats.sheet.names import Stranger, stranger_at
from ledger.formats.sheet.players import VERBS
from ledger.formats.sheet.slips import mending
from ledger.formats.sheet.table import OPENINGS
from ledger.formats.sheet.words import Ambiguous, Words, statements_in
from ledger.money import FinerScale

_LIKE_A_SEAT = re.compile(r"(?:s[aet]{2,4}|s[ae]\wt|s\wat|sea\w|\weat) ?[0-9]+$|seat[0-9]*\b")
_MENDABLE = 100  # Characters. There are a few mends for each, and every mend is read.


@frozen
class Advice:
    cause: str
    key: str | None = None  # The header key that the statement has, or was meant to have.
    stranger: Stranger | None = None
    mended: bool = False  # It gives the whole statement, put right.


def advise(words: Words, draft: Draft, error: BadRecord) -> Advice:
    if isinstance(error, Clash | Ambiguous):
        return Advice(str(error), key_in(words))
    if key_in(words):
        mended = _mended(words, draft, mending.OF_VALUES)
    else:
        mended = (
            _mended(words, draft, mending.OF_KEYWORDS)
            or _misnamed(words, draft)
            or _mended(words, draft, mending.OF_ANY_WORD)
        )
    if mended:
        return mended
    if isinstance(error, NotSeated):
        return _unseated(words, error.at, draft)
    if isinstance(error, NoStatement):
        return _diagnose(words, draft)
    return Advice(str(error), key_in(words))


def cut_from_its_value(words: Words) -> bool:
    """Whether a statement is only a key, which `;` follows in place of its colon."""
    rest = narrow(words.line[words.words[-1].end :])
    return bool(key_named(words.keys) and re.match(r"\s*;\s*[^\s;#]", rest))


def meant_key(words: Words, draft: Draft) -> str | None:
    """The header key that a statement has, or would have but for a slip or a missing colon."""
    words.at = 0
    if draft.named(words) and ":" not in words.keys:
        return None
    if (key := key_in(words)) or draft.named(words):
        return key
    if ":" not in words.keys and has_verb(words):
        return None
    if _LIKE_A_SEAT.match(" ".join(words.ahead(2))):
        return "seat"
    if ":" in words.keys:
        typed = words.keys[: words.find(":")]
        return None if _opening_like(typed) else KEYS.nearest(typed)
    phrase = KEYS.phrase_at(words.keys, 0)
    taken = OPENINGS.phrase_at(words.keys, 0) or VERBS.phrase_at(words.keys, 0)
    return KEYS.usual[phrase] if phrase and not taken else None


def _opening_like(typed: tuple[str, ...]) -> bool:
    """Of the statements that are no keys, only these are often written with a colon."""
    return OPENINGS.nearest(typed) in ("deal", "board", "note", "misdeal", "rake")


def _mended(words: Words, draft: Draft, mends: Iterable[mending.Mend]) -> Advice | None:
    text = words.written()
    if cut_from_its_value(words):
        text = words.line[words.words[0].start :].strip()
    if len(text) > _MENDABLE or _names_a_player(words):
        return None
    for mend in mends:
        causes = {meant: cause for cause, meant in mend(text) if _reads(meant, draft)}
        if causes:
            first, *others = causes
            # Nothing tells which of several Chinese words was meant.
            offered = [first, *others[:2]] if mend is mending.wrong_character else [first]
            guesses = " or ".join(f"'{meant}'" for meant in offered)
            key = key_in(statements_in(first)[0])
            return Advice(f"{causes[first]}; did you mean {guesses}?", key, mended=True)
    return None


def _names_a_player(words: Words) -> bool:
    """`dealer folds` is no slip for `dealer: folds`, nor `seat 9 folds` for `seat 9: folds`."""
    size = {"dealer": 1, "seat": 2}.get(words.keys[0])
    return bool(size and VERBS.phrase_at(words.keys, size) and not key_in(words))


def _reads(text: str, draft: Draft) -> bool:
    try:
        return bool([meaning_of(words, draft, False) for words in statements_in(text)])
    except FinerScale:
        return True
    except BadRecord:
        return False


def _misnamed(words: Words, draft: Draft) -> Advice | None:
    """Only the name is wrong, though part of it may be a player's: `Li Wei folds`, for Li."""
    at = len(OPENINGS.phrase_at(words.keys, 0) or ())
    if at == len(words.keys):
        return None
    stranger = stranger_at(words, at, draft)
    end = at + len(key_of(stranger.name))
    surname = re.fullmatch(rf"[A-Z][a-z]{{2,}}|[{HAN}]", words.written(end - 1, end))
    if stranger.like is None or (end > at + 1 and not surname):
        return None
    renamed = f"{words.written(0, at)} seat {stranger.like.seat} {words.written(end)}"
    return _about(stranger, draft) if _reads(renamed, draft) else None


def _diagnose(words: Words, draft: Draft) -> Advice:
    key = meant_key(words, draft)
    if key == "dealer" and ":" not in words.keys:
        return Advice(
            f"'{words.written()[:60]}' is not understood; write what the dealer did as in "
            "'turn 2h', 'Ana wins the pot' or 'exposed card Ana Ks', or put 'note:' before it"
        )
    if key:
        typed = words.written(0, words.find(":"))[:40]
        number = next(iter(re.findall("[0-9]{1,3}", typed)), "1")
        meant = f"seat {number}" if key == "seat" else key
        return Advice(f"'{typed}' is not a statement; did you mean '{meant}:'?", key)
    if named := draft.named(words):
        words.at = named[0][1]
        words.skip(":")
        return Advice(str(words.mistake("an action", VERBS.advice(words.ahead()))))
    guess = OPENINGS.nearest(words.ahead()) if not is_chinese(words.peek()) else None
    if guess and (" " in guess or not has_verb(words)):  # `everyone antes` holds a verb itself.
        return Advice(str(words.mistake("a statement", f"did you mean '{guess}'?")))
    if VERBS.phrase_at(words.keys, 0) and not has_verb(words):
        typed = words.written()[:40]
        name = next((player.name[:40] for player in draft.players.values()), "Ana")
        return Advice(f"'{typed}' does not say who; begin with a name, as in '{name} {typed}'")
    if has_verb(words) or stranger_at(words, 0, draft).like:
        return _unseated(words, 0, draft)
    if ":" in words.keys:
        choices = KEYS.advice(words.keys if is_chinese(words.peek()) else ())
        return Advice(str(words.mistake("a key", choices)))
    start = "begin with a key, a player's name, 'deal' or 'board', or '#' for a comment"
    return Advice(str(words.mistake("a statement", start)))


def _unseated(words: Words, at: int, draft: Draft) -> Advice:
    words.at = at
    if not words.left:
        return Advice(str(words.mistake("a player's name", _players(draft))), key_in(words))
    return _about(stranger_at(words, at, draft), draft)


def _about(stranger: Stranger, draft: Draft) -> Advice:
    advice = f"did you mean '{stranger.like.name}'?" if stranger.like else _players(draft)
    return Advice(f"'{stranger.name}' is not a seated player; {advice}", stranger=stranger)


def _players(draft: Draft) -> str:
    if not draft.players:
        return "seat the players first, as in 'seat 1: Ana 200'"
    return f"the players are {', '.join(player.name[:40] for player in draft.players.values())}"
