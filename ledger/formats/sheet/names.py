"""Names that no seated player has: where such a name ends, and whose it may be."""

from attrs import frozen

from ledger.events import Seated
from ledger.formats.sheet.amounts import AMOUNT
from ledger.formats.sheet.cards import SUITS, are_cards
from ledger.formats.sheet.draft import Draft
from ledger.formats.sheet.holdings import FACES
from ledger.formats.sheet.lexing import key_of
from ledger.formats.sheet.players import VERBS
from ledger.formats.sheet.vocabulary import resembling
from ledger.formats.sheet.words import Words

_LONGEST = 4  # Words, or Chinese characters.
_PRONOUNS = (("he",), ("she",), ("they",), ("it",), ("他",), ("她",))


@frozen
class Stranger:
    name: str
    like: Seated | None  # The player who was probably meant.


def stranger_at(words: Words, at: int, draft: Draft) -> Stranger:
    end = at + 1
    while end < min(len(words.keys), at + _LONGEST) and not _follows_a_name(words, end):
        end += 1
    # With a slip in the verb too, the end of the name does not show.
    for place in range(end, at, -1):
        if like := _nearest(words.said(at, place), draft):
            sure = end < len(words.keys) and not AMOUNT.fullmatch(words.keys[end])
            size = end - at if sure else min(place - at, len(key_of(like.name)) or 1)
            return Stranger(words.said(at, at + size)[:40], like)
    return Stranger(words.said(at, end)[:40], None)


def _follows_a_name(words: Words, at: int) -> bool:
    key = words.keys[at]
    if key.isdigit():  # As in `seat 9 folds`, or `Player 2 folds`.
        return not VERBS.phrase_at(words.keys, at + 1)
    if VERBS.phrase_at(words.keys, at) or not key[:1].isalpha():
        return True
    face = FACES.phrase_at(words.keys, at)
    # The `明` that means "up" ends many names too.
    return bool(face and face != ("明",)) or bool(SUITS.phrase_at(words.keys, at)) or are_cards(key)


def _nearest(typed: str, draft: Draft) -> Seated | None:
    """Whose name begins with these words, is part or all of them, or is spelt most like them."""
    key = key_of(typed)
    if key[:1] in _PRONOUNS:
        return None
    names = {" ".join(key_of(player.name)): player for player in draft.players.values()}
    spelling = " ".join(key)
    holders = [
        name
        for name in names
        if name.replace(" ", "").startswith("".join(key))
        or {*key} <= {*name.split()}
        or (name and {*key} >= {*name.split()} and len(key) < len(name.split()) + 3)
    ]
    guess = holders[0] if len(holders) == 1 else resembling(spelling, names, 0.6)
    return names[guess] if key and guess else None
