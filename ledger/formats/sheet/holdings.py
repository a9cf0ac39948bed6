"""What follows a verb about a player's own cards."""

import re
from contextlib import suppress
from itertools import takewhile

from ledger import events as ev
from ledger.cards import UNKNOWN, Cards
from ledger.errors import BadRecord
from ledger.events import Event, Move, Seat
from ledger.formats.sheet.amounts import amount_in
from ledger.formats.sheet.cards import cards_in, count_of_cards, some_cards
from ledger.formats.sheet.draft import SAYS_HIDDEN, Draft
from ledger.formats.sheet.vocabulary import Vocabulary
from ledger.formats.sheet.words import Ambiguous, Words
from ledger.money import Chips

FACES = Vocabulary({"up|face up|明牌|明": True, "down|face down|暗牌|暗|底牌": False})


def dealt(words: Words, draft: Draft, seat: Seat) -> Event:
    """Cards are face down until the word `up`. With no such word, a stud game says which are."""
    cards: dict[bool, Cards] = {False: (), True: ()}
    words.skip(":")
    meant_down = words.skip("all face down")
    if marked := _marked_after(words, draft, seat):
        return marked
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


def _marked_after(words: Words, draft: Draft, seat: Seat) -> Event | None:
    """`9h up` or `Ks down, 9h up`, where each word follows its cards."""
    start, last = words.at, len(words.keys) - 1 - (words.keys[-2:] == ("face", "up"))
    if words.keys[-1] != "up" or start >= last or words.peek() in ("up", "down", "face"):
        return None
    end = min(words.find("down", "face"), last)
    first = cards_in(words, end - (words.keys[end - 1] in (",", "and")))
    words.at = end
    second = cards_in(words, last) if words.skip("down|face down") and _past_a_link(words) else ()
    if not second and len(first) > 1:
        words.at = start
        return None  # Are they all up, or only the last?
    words.at = len(words.keys)
    return ev.Dealt(seat, first, second) if second else ev.Dealt(seat, (), first)


def _past_a_link(words: Words) -> bool:
    words.skip(", and|,|and")
    return words.left > 1


def bare_cards(words: Words, draft: Draft, seat: Seat, before: Event | None) -> Event:
    """A name and cards are the rest of a deal that is under way, or else that player's hand."""
    start, last = words.at, before or next(reversed(draft.events), None)
    is_dealing = type(before) in (ev.Dealt, ev.StreetNamed)
    if is_dealing or type(last) in (ev.Dealt, ev.StreetNamed):
        cards = dealt(words, draft, seat)
        words.finish()
        assert isinstance(cards, ev.Dealt)
        if type(before) is ev.Dealt and before.up and not before.down and len(cards.down) == 1:
            return ev.Dealt(seat, (), cards.down)  # One word `up` serves for the whole line.
        if is_dealing or _goes_on_dealing(draft, cards):
            return cards
        words.at = start
    held = holds(words, draft, seat, True)
    words.finish()
    return held


def _goes_on_dealing(draft: Draft, cards: ev.Dealt) -> bool:
    """Whether this player is next in a round of stud cards that an earlier statement began."""
    run = [*takewhile(lambda event: type(event) is ev.Dealt, reversed(draft.events))]
    deals = [each for each in run if isinstance(each, ev.Dealt)]
    sizes = {len(each.down + each.up) for each in [*deals, cards]}
    named = draft.events[-len(run) - 1] if len(run) < len(draft.events) else None
    is_stud = isinstance(named, ev.StreetNamed) and named.name.endswith("street")
    is_next = len(sizes) == 1 and all(each.seat != cards.seat for each in deals)
    return is_next and (is_stud or (sizes == {1} and bool(deals))) and max(sizes) < 4


def holds(words: Words, draft: Draft, seat: Seat, bare: bool = False) -> Event:
    """`Ana has Ks Kd`. With no verb, it is `bare` and must plainly be cards."""
    words.skip(":|only")
    start, figure = words.at, words.peek()
    if words.left > 1 and (count := count_of_cards(words)) is not None:
        return ev.Dealt(seat, (UNKNOWN,) * max(0, count - draft.dealt_to.get(seat, 0)))
    player = draft.players.get(seat)
    if player and player.stack is not None and stack_in(words, draft.scale) == player.stack:
        return ev.Commented(words.written())
    words.at = start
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


def stack_in(words: Words, scale: int) -> Chips | None:
    """Take the rest of `Ana has 200`, if it cannot be cards."""
    start, figure = words.at, words.peek()
    with suppress(BadRecord):
        stack = amount_in(words, scale)
        words.skip("behind|left|in chips|in front|to start")
        is_plain = words.at > start + 1 or not re.fullmatch("(?:10|[2-9])+", figure)
        if is_plain and not words.left and words.keys[start + 1 : start + 2] != ("of",):
            return stack
    return None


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
