"""Phrases and what they mean, and which of them a slip was meant to be."""

from collections.abc import Iterable, Mapping
from difflib import SequenceMatcher, get_close_matches
from typing import Final, Generic, TypeVar

from ledger.formats.sheet.lexing import Key, is_chinese, key_of

T = TypeVar("T")

_MOST_CHOICES: Final = 16
# Each is one letter from a keyword, and yet is seldom a slip for it.
_PLAIN_WORDS: Final = frozenset(
    {"and", "was", "is", "his", "the", "stays", "beats", "plays", "drags", "sets", "lets", "makes"}
)


class Vocabulary(Generic[T]):
    """Synonyms are parted by `|`, and the first is the usual one."""

    def __init__(self, entries: Mapping[str, T]) -> None:
        self.usual: dict[Key, str] = {}
        self.meanings: dict[Key, T] = {}
        for synonyms, meaning in entries.items():
            phrases = synonyms.split("|")
            for phrase in phrases:
                self.usual[key_of(phrase)] = phrases[0]
                self.meanings[key_of(phrase)] = meaning
        self._by_first_word: dict[str, list[Key]] = {}
        for key in sorted(self.meanings, key=len, reverse=True):
            self._by_first_word.setdefault(key[0], []).append(key)

    def phrase_at(self, keys: Key, at: int) -> Key | None:
        """The longest phrase that begins at this place among some words."""
        phrases = self._by_first_word.get(keys[at]) if at < len(keys) else None
        if phrases is not None:
            for phrase in phrases:
                if len(phrase) == 1 or keys[at : at + len(phrase)] == phrase:
                    return phrase
        return None

    def nearest(self, key: Key) -> str | None:
        """The phrase that the first of these words most resemble, in its usual spelling."""
        spellings = {" ".join(phrase): usual for phrase, usual in self.usual.items()}
        for size in (3, 2, 1):
            alike = [phrase for phrase in spellings if phrase.count(" ") == size - 1]
            typed = " ".join(key[:size])
            guess = resembling(typed, alike, 0.74 if size == 1 else 0.85)
            if guess and typed not in _PLAIN_WORDS and _is_a_slip(typed, guess):
                usual = spellings[guess]
                return usual if usual[:2] == guess[:2] or not usual.isascii() else guess
        return None

    def advice(self, key: Key) -> str:
        choices = [usual for usual in dict.fromkeys(self.usual.values()) if not is_chinese(usual)]
        if key and is_chinese(key[0]):
            # Chinese words are too short to guess from, so those that share a character are listed.
            chinese = [phrase for phrase in self.usual if is_chinese(phrase[0])]
            alike = [phrase for phrase in chinese if set(phrase) & set(key)]
            in_english = any(word.isascii() and word.isalpha() for word in key)
            choices = ["".join(phrase) for phrase in alike or chinese * (not in_english)] or choices
        elif guess := self.nearest(key):
            return f"did you mean '{guess}'?"
        more = ", among others" * (len(choices) > _MOST_CHOICES)
        return f"the choices are {', '.join(choices[:_MOST_CHOICES])}{more}"


def _is_a_slip(typed: str, meant: str) -> bool:
    """One letter wrong, missing or extra, or two swapped. Further off, it is another word."""
    edits = [e for e in SequenceMatcher(None, typed, meant).get_opcodes() if e[0] != "equal"]
    changed = sum(max(a_end - a, b_end - b) for _, a, a_end, b, b_end in edits)
    return sorted(typed) == sorted(meant) or changed <= 1 + (len(meant) > 7)


def resembling(typed: str, spellings: Iterable[str], cutoff: float) -> str | None:
    """The spelling with the same letters in another order, or else the most alike, if any is."""
    known = list(spellings)
    jumbled = [spelling for spelling in known if sorted(spelling) == sorted(typed)]
    return next(iter(jumbled or get_close_matches(typed[:40], known, 1, cutoff)), None)
