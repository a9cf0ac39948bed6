"""Tells what kind of statement some words make, and reads it.

The words themselves are in three tables: `header.KEYS`, `table.OPENINGS` and `players.VERBS`.
"""

from contextlib import suppress
from typing import Final, TypeAlias

from attrs import evolve

from ledger import events as ev
from ledger.errors import BadRecord
from ledger.events import Event, Seat
from ledger.formats.sheet.between import by_name, takes_over
from ledger.formats.sheet.cards import are_cards
from ledger.formats.sheet.draft import BIG_SEAT, SMALL_SEAT, Clash, Draft, Fields
from ledger.formats.sheet.header import key_in, read_setting
from ledger.formats.sheet.holdings import bare_cards
from ledger.formats.sheet.players import CROWD, VERBS, all_of_them, is_telling_verb
from ledger.formats.sheet.remarks import (
    BEFORE_A_VERB,
    LATER,
    Manner,
    without_brackets,
    without_last_manner,
)
from ledger.formats.sheet.rewording import reworded
from ledger.formats.sheet.seats import read_seat
from ledger.formats.sheet.table import OPENINGS
from ledger.formats.sheet.vocabulary import Vocabulary
from ledger.formats.sheet.words import Ambiguous, Words, statements_in

Meaning: TypeAlias = list[Event | Fields]

_LINKS: Final = (
    ", and then|, and|, then|, but|, so|and then|and|then|but|so|,|:|-|!"
    "|, 然后|然后|, 接着|接着|, 但是|但是|, 但|但|并"
)
_BEGINNINGS: Final = (
    "flop|turn|river|board|checks around|checked around|checks through|checked through|check check"
    "|both|everyone|everybody|folds to|folds around|翻牌|转牌|河牌"
)
_MAY_BE_NAMES: Final = ("seat", "game", "remark", "format")
_TAKE_AN_OBJECT: Final = ("calls", "called", "raises", "raised", "bets", "puts", "put", "has")
_QUESTIONS: Final = frozenset(
    {"who", "what", "which", "how", "is", "are", "can", "may", "does", "do", "should", "must"}
    | {"ruling", "ruling?"}
)
_ASKING: Final = frozenset("谁怎吗哪")
_MOST_LINKS: Final = 40  # In one statement. Each place where it might part is tried.
_PLACES: Final = Vocabulary(
    {
        "is on the button|has the button|is the button|坐庄|是庄家": "button",
        "is the small blind|is small blind|is in the small blind|small blind|是小盲": SMALL_SEAT,
        "is the big blind|is big blind|is in the big blind|big blind|是大盲": BIG_SEAT,
    }
)


class NoStatement(BadRecord):
    """Words that begin as no statement does."""


def read_statement(words: Words, draft: Draft, restate: bool = False) -> None:
    """Add a statement to the draft, or raise and add none of it. `slips` words the error.

    With `restate`, a key may be given again, and its last value stands.
    """
    made = meaning_of(words, draft)
    for fields in made:
        for field, value in fields.items() if isinstance(fields, dict) else ():
            if not restate and draft.header.get(field, value) != value:
                raise Clash(
                    f"'{key_in(words)}:' contradicts an earlier statement; "
                    "remove one of them, or begin a new hand with 'hand:'"
                )
    for each in made:
        if isinstance(each, dict):
            draft.header.update(each)
        else:
            draft.add(each)


def meaning_of(words: Words, draft: Draft, loosely: bool = True) -> Meaning:
    """What a statement would add to the draft.

    Only if it cannot be read as it stands is it read `loosely`: reworded, or as several statements
    with nothing between them.
    """
    try:
        return _one(words, draft)
    except Clash:
        raise
    except BadRecord as error:
        readings = [*without_brackets(words, key_in(words) is not None)] or [[words]]
        question: BadRecord | None = None
        for is_loose in (False, True) if loosely else (False,):
            for statements in readings:
                try:
                    return _in_turn(statements, draft, is_loose)
                except Ambiguous as ambiguous:
                    question = question or ambiguous
                except BadRecord:
                    continue
            if _is_a_question(words):
                return [ev.Commented(words.written())]
        if question and not isinstance(error, Ambiguous):
            raise question from None
        if readings[0] and readings[0][0] is not words:
            _one(readings[0][0], draft)  # Its mistake is more to the point than the brackets are.
        raise error


def _in_turn(statements: list[Words], draft: Draft, loosely: bool) -> Meaning:
    if not statements:
        return []
    made = _Sentence(statements[0], draft, loosely).read()
    if len(statements) == 1:
        return made
    with draft.trying(made):
        return made + _in_turn(statements[1:], draft, loosely)


def _is_a_question(words: Words) -> bool:
    """What the floor is asked changes nothing, unless the question holds amounts or cards."""
    asks = words.keys[0].removesuffix("'s") in _QUESTIONS or not _ASKING.isdisjoint(words.keys)
    has_figures = any(map(str.isdigit, "".join(words.keys)))
    return asks and words.keys[-1].endswith("?") and not has_figures


def _one(words: Words, draft: Draft, before: Event | None = None) -> Meaning:
    """One statement. It may leave out a name or a "deal" that it shares with the event `before`."""
    words.at = 0
    key = key_in(words)
    if key in _MAY_BE_NAMES and draft.named(words):
        # That seat is taken, or a player is called so, and this is something that they did.
        is_a_name = words.keys[:1] in draft.seats_by_name and words.keys[0] not in ("seat", "game")
        key = key if ":" in words.keys and not is_a_name else None
    if key is not None:
        return read_seat(words, draft) if key == "seat" else read_setting(words, draft)
    words.at = 0
    try:
        return [*_read_play(words, draft)]
    except NoStatement:
        words.at = 0
        if (named := draft.named(words)) and words.left > named[0][1]:
            seat, words.at = named[0]
            if (mark := words.take(_PLACES)) and not words.left:
                return [{mark: seat}]
            words.at = named[0][1]
            with suppress(BadRecord):
                return [bare_cards(words, draft, seat, before)]
        elif isinstance(before, ev.PlayerEvent) and (events := _of(words, draft, [before.seat])):
            return [*events]
        words.at = 0
        is_button = words.skip("button|btn|dealer button|庄家|庄位|按钮")
        if is_button and (on := draft.named(words)) and on[0][1] == len(words.keys):
            return [{"button": on[0][0]}]
        words.at = 0
        if not named and words.skip(f"then|and|now|so|but|然后|结果|{LATER}") and words.left:
            return _one(words.part(words.at), draft, before)
        raise


class _Sentence:
    """Statements that are run together with commas, "and" or full stops, or with nothing."""

    def __init__(self, words: Words, draft: Draft, loosely: bool) -> None:
        self.words, self.draft, self.loosely = words, draft, loosely
        self._failed: set[int] = set()
        self._links: list[tuple[int, int]] = []  # Where one statement ends, and the next begins.
        for at in range(1, len(words.keys)):
            words.at = at
            if words.skip(_LINKS) and words.left:
                self._links.append((at, words.at))
            elif (
                words.keys[at - 1][-1:] in (".", "?")
                or _begins_chinese_statement(words, draft, at)
                or (loosely and _runs_on(words, draft, at))
            ):
                self._links.append((at, at))

    def read(self, start: int = 0, before: Event | None = None, subject: str = "") -> Meaning:
        """`subject` is the name with which the statement before this one began."""
        question: Ambiguous | None = None
        try:
            return self._part(self.words.part(start), before, subject)
        except BadRecord as error:
            question = error if isinstance(error, Ambiguous) else None
        for end, following in self._links if len(self._links) <= _MOST_LINKS else ():
            if end <= start or following in self._failed:
                continue
            part = self.words.part(start, end)
            try:
                first = self._part(part, before, subject)
            except BadRecord:
                continue
            if not first and end == following and self.words.keys[end - 1][-1:] not in (".", "?"):
                continue  # What runs on from a claim is still only claimed.
            events = [each for each in first if isinstance(each, Event)]
            last, name = events[-1] if events else None, self._name_in(part) or subject
            try:
                with self.draft.trying(first):
                    return first + self.read(following, last, name)
            except BadRecord as error:
                question = question or (error if isinstance(error, Ambiguous) else None)
            self._failed.add(following)
        raise question or NoStatement("this is not a statement")

    def _part(self, words: Words, before: Event | None, subject: str) -> Meaning:
        try:
            return _one(words, self.draft, before)
        except Clash:
            raise
        except BadRecord as error:
            if not self.loosely:
                raise
            mistake = error
        ways = [words]
        if subject and not self._name_in(words):
            ways += statements_in(f"{subject}{' ' * words.keys[0].isascii()}{words.written()}")
        for way in ways:
            text = reworded(way, self.draft)
            try:
                if text is not None:
                    return _in_turn(statements_in(text), self.draft, False)
                if way is not words and not isinstance(before, ev.PlayerEvent):
                    return _one(way, self.draft)
            except BadRecord as error:
                mistake = error if isinstance(error, Ambiguous) else mistake
        raise mistake

    def _name_in(self, words: Words) -> str:
        words.at = 0
        named = self.draft.named(words) if self.loosely else []
        return words.written(0, named[0][1]).removesuffix("'s") if named else ""


def _begins_chinese_statement(words: Words, draft: Draft, at: int) -> bool:
    """Chinese may be parted by a space alone."""
    words.at = at
    return not words.peek().isascii() and not words.joined(at) and bool(draft.named(words))


def _runs_on(words: Words, draft: Draft, at: int) -> bool:
    """Whether a statement plainly begins here, although nothing marks the end of the last."""
    words.at, previous = at, words.keys[at - 1]
    if not (named := draft.named(words)):
        return words.skip(_BEGINNINGS)
    words.at = named[0][1]
    if words.skip("all in|allin"):
        return previous not in _TAKE_AN_OBJECT  # `Ana calls Ben all in`
    return bool(words.take(VERBS) or words.take(BEFORE_A_VERB)) or are_cards(previous)


def _read_play(words: Words, draft: Draft) -> list[Event]:
    """A player may be called Rake or Board, so a keyword that leads nowhere is tried as a name."""
    mistake: BadRecord | None = None
    if not words.peek() and (deeds := by_name(words, draft)):
        return deeds
    words.at = 0
    if opening := words.take(OPENINGS):
        try:
            made = opening(words, draft)
            words.skip("了")
            words.finish()
            return made if isinstance(made, list) else [made]
        except Ambiguous:
            raise
        except BadRecord as error:
            mistake, words.at = error, 0
    for seat, end in draft.named(words):
        words.at = end
        if events := _of(words, draft, [seat, *_others(words, draft)]):
            return events
    words.at = 0
    blinds = draft.blinds() if words.skip("the blinds|both blinds|blinds|大小盲") else []
    if blinds and (events := _of(words, draft, blinds)):
        return events
    words.at = 0
    if draft.banked and words.skip("the player|player"):
        if len(staying := draft.not_folded()) != 1:
            raise Ambiguous("whose bet is that? Begin with a name, as in 'Ana wins ante'")
        if events := _of(words, draft, staying):
            return events
    words.at = 0
    if words.take(CROWD):
        if draft.banked and (events := _each_against_the_house(words, draft)):
            return events
        start = words.at
        if event := all_of_them(words):
            return [event]
        words.at = start
        if events := _all_buy_in(words, draft):
            return events
    if deeds := by_name(words, draft) or takes_over(words):
        return deeds
    raise mistake or NoStatement("this is not a statement")


def _each_against_the_house(words: Words, draft: Draft) -> list[Event]:
    """With no turns to keep, "both" are simply those who have not folded."""
    start, events = words.at, list[Event]()
    for seat in draft.not_folded():
        words.at = start
        events += _of(words, draft, [seat])
    return events


def _all_buy_in(words: Words, draft: Draft) -> list[Event]:
    """Of those who have not bought in yet. Later, a reader cannot tell who is there with chips."""
    bought = {event.seat for event in draft.events if isinstance(event, ev.BoughtIn)}
    try:
        events = _by_verb(words, draft, [seat for seat in draft.players if seat not in bought])
    except BadRecord:
        return []
    are_buy_ins = all(isinstance(event, ev.BoughtIn) for event in events)
    if not events or (are_buy_ins and not draft.carries_over):
        return events
    if are_buy_ins or any(isinstance(event, ev.BetweenHands) for event in events):
        raise Ambiguous("who is that? Name them, as in 'Ana and Ben pay time 5'")
    return []


def _others(words: Words, draft: Draft) -> list[Seat]:
    """The rest of a list of names, as in `Dot, Abe and Bea fold`."""
    seats: list[Seat] = []
    while True:
        before = words.at
        linked = words.skip(", and|,|and|&|和|与") or (words.peek() == "跟" and words.skip("跟"))
        named = draft.named(words) if linked or not words.peek().isascii() else []
        if not named or named[0][1] == len(words.keys):
            words.at = before
            return seats
        seat, words.at = named[0]
        seats.append(seat)


def _of(words: Words, draft: Draft, seats: list[Seat]) -> list[Event]:
    """What these players did, or nothing if no verb follows."""
    words.skip(":")
    if words.peek() == "," and BEFORE_A_VERB.phrase_at(words.keys, words.at + 1):
        words.at += 1
    manners: set[Manner] = set()
    while not _is_verb_next(words) and (manner := words.take(BEFORE_A_VERB)):
        manners.add(manner)
        words.skip(",")
    start, first_mistake = words.at, None
    while True:
        try:
            return _in_manner(_by_verb(words, draft, seats), seats, manners)
        except BadRecord as error:
            first_mistake, words.at = first_mistake or error, start
            if (shorter := without_last_manner(words)) is None:
                raise first_mistake from None
            words = shorter[0]
            manners.add(shorter[1])


def _is_verb_next(words: Words) -> bool:
    verb = VERBS.phrase_at(words.keys, words.at) or ()
    return len(verb) >= len(BEFORE_A_VERB.phrase_at(words.keys, words.at) or ()) and bool(verb)


def _by_verb(words: Words, draft: Draft, seats: list[Seat]) -> list[Event]:
    verb = words.take(VERBS)
    if verb is None:
        return []
    words.skip("了")
    start, events = words.at, list[Event]()
    for seat in seats:
        words.at = start
        made = verb(words, draft, seat)
        words.finish()
        events += made if isinstance(made, list) else [made]
    return events


def _in_manner(events: list[Event], seats: list[Seat], manners: set[Manner]) -> list[Event]:
    if not events:
        return events
    if Manner.SILENTLY in manners:
        events = [_silent(event) for event in events]
    if len(seats) > 1:
        events = _together(events, seats, Manner.EACH in manners)
    if Manner.OUT_OF_TURN in manners:
        events = [ev.JumpedIn(seats[0]), *[e for e in events if type(e) is not ev.Together]]
    return events


def _silent(event: Event) -> Event:
    if isinstance(event, ev.Bet) and not event.all_in:
        return ev.PushedOut(event.seat, (event.amount,), silently=True)
    if isinstance(event, ev.Raised) and not event.all_in:
        return ev.Declared(event.seat, None, event.to)  # To name a total is to push it in silence.
    return evolve(event, silently=True) if isinstance(event, ev.PushedOut) else event


def _together(events: list[Event], seats: list[Seat], each: bool) -> list[Event]:
    """What several players did in one statement."""
    awards = [event for event in events if isinstance(event, ev.Awarded)]
    if len(awards) == len(events):
        named = dict.fromkeys([*seats, *[seat for award in awards for seat in award.seats]])
        return [evolve(awards[0], seats=tuple(named))]
    if any(isinstance(event, ev.Won) for event in events) and not each:
        raise Ambiguous(
            "did they win that much each, or between them? Write 'each', or 'split the pot'"
        )
    if all(isinstance(event, ev.Chopped) for event in events):
        return events[:1]
    if all(isinstance(event, ev.Action) for event in events):
        return [ev.Together(len(events)), *events]
    return events


def has_verb(words: Words) -> bool:
    """Whether a verb that prose seldom uses comes where one would after a name."""
    return any(is_telling_verb(VERBS.phrase_at(words.keys, at)) for at in (1, 2, 3))
