"""What follows a verb about a player's own cards."""

from ledger import events as ev
from ledger.cards import UNKNOWN, Cards
from ledger.errors import BadRecord
from ledger.events import Event, Move, Seat
from ledger.formats.sheet.cards import cards_in, count_of_cards, some_cards
from ledger.formats.sheet.draft import SAYS_HIDDEN, Draft
from ledger.formats.sheet.vocabulary import Vocabulary
from ledger.formats.sheet.words import Ambiguous, Words

FACES = Vocabulary({"up|face up|明牌|明": True, "down|face down|暗牌|暗|底牌": False})


def dealt(words: Words, draft: Draft, seat: Seat) -> Event:
    """Cards are face down until the word `up`. With no such word, a stud game says which are."""
    cards: dict[bool, Cards] = {False: (), True: ()}
    words.skip(":")
    meant_down = words.skip("all face down")
    while True:
        if words.peek() == "暗":
            draft.header[SAYS_HIDDEN] = True
        face = words.take(FACES)
        up, meant_down = bool(face), meant_down or (face is False and seat in draft.dealt_to)
        end = words.find("up", "down", "face", "明", "暗", "底")
        if end == words.at and words.left:
            raise words.mistake("a card", "write the down cards, then 'up' and the up cards")
        cards[up] += some_cards(words, end)
        if words.keys[words.at :] in (("down",), ("face", "down")) and not cards[True]:
            words.at, meant_down = len(words.keys), True
        if not words.left:
            kind = ev.DealtDown if meant_down and not cards[True] else ev.Dealt
            return kind(seat, cards[False], cards[True])
        if words.ahead() in (("up",), ("明", "牌")) and not cards[True]:
            word = words.written(words.at)
            raise BadRecord(f"'{word}' goes before the face-up cards, as in 'Ks {word} 9h'")


def holds(words: Words, draft: Draft, seat: Seat, bare: bool = False) -> Event:
    """`Ana has Ks Kd`. With no verb, it is `bare` and must plainly be cards."""
    words.skip(":|only")
    start, figure = words.at, words.peek()
    if words.left > 1 and (count := count_of_cards(words)) is not None:
        return ev.Dealt(seat, (UNKNOWN,) * max(0, count - draft.dealt_to.get(seat, 0)))
    player = draft.players.get(seat)
    of_cards = any(isinstance(e, ev.Dealt | ev.BoardDealt | ev.Shown) for e in draft.events)
    may_be_a_stack = bare or "0" in figure or not (of_cards or (player and player.stack))
    if words.left == 1 and figure.isdigit() and may_be_a_stack:
        raise Ambiguous(
            f"is '{figure[:20]}' a stack or cards? A stack goes with the seat, as in "
            "'seat 1: Ana 200', and cards are written as in '9s 9h' or '9 9'"
        )
    cards = dealt(words, draft, seat)
    assert isinstance(cards, ev.Dealt)
    if bare and len(cards.down + cards.up) < 2:
        words.at = start
        raise words.mistake("a hand", "write 'deal' before the name")
    return ev.Held(seat, cards.down, cards.up)


def shows(words: Words, draft: Draft, seat: Seat) -> Event:
    words.skip(":|cards|his cards|her cards|their cards|down")
    return ev.Shown(seat, cards_in(words))


def shows_hand(words: Words, draft: Draft, seat: Seat) -> Event:
    return shows(words, draft, seat) if words.left else ev.Moved(seat, Move.SHOW_HAND)


def folds(words: Words, draft: Draft, seat: Seat) -> Event | list[Event]:
    if words.skip("showing|and shows"):
        return [ev.Folded(seat), ev.Shown(seat, some_cards(words))]
    return ev.Folded(seat)


def draws(words: Words, draft: Draft, seat: Seat) -> list[Event]:
    """To draw two is to throw two as well, unless the discard has been stated."""
    cards = some_cards(words)
    thrown = (
        [] if cards and seat in draft.drawing else [ev.Discarded(seat, (UNKNOWN,) * len(cards))]
    )
    return [*thrown, ev.Dealt(seat, cards)] if cards else [*thrown]
