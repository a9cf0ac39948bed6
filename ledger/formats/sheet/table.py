"""The statements that begin with no player's name: the dealer's, the house's and the floor's."""

from collections.abc import Callable
from typing import Any, TypeAlias

from ledger import events as ev
from ledger.cards import UNKNOWN
from ledger.errors import BadRecord
from ledger.events import Event, Fact, Mishap, Post, Seat
from ledger.formats.sheet.cards import are_cards, cards_in, some_cards
from ledger.formats.sheet.draft import Draft
from ledger.formats.sheet.names import stranger_at
from ledger.formats.sheet.players import dealt, pot_in
from ledger.formats.sheet.vocabulary import Vocabulary
from ledger.formats.sheet.words import Words, is_number

Opening: TypeAlias = Callable[[Words, Draft], Event | list[Event]]


def _deal(words: Words, draft: Draft) -> Event:
    if words.peek() in ("to", "给") and not draft.named(words):
        words.at += 1
    return dealt(words, draft, draft.player(words))


def _everyone_antes(words: Words, draft: Draft) -> list[Event]:
    stated = None if words.left else draft.header.get("ante")
    ante: int = draft.amount(words) if stated is None else stated

    def paid(player: ev.Seated) -> Event:
        behind = ante if player.stack is None else player.stack - draft.posted.get(player.seat, 0)
        return ev.Posted(player.seat, Post.ANTE, max(0, min(ante, behind)))

    return [paid(player) for _, player in sorted(draft.players.items()) if not player.sitting_out]


def _board(number: int) -> Opening:
    def deal(words: Words, draft: Draft) -> Event:
        numbered = is_number(words.peek()) and words.peek(1) == ":"
        board = words.number("a board's number") if numbered else number
        return ev.BoardDealt(some_cards(words), board)

    return deal


def _listed(words: Words, read: Callable[[Words], Any]) -> tuple[Any, ...]:
    items = [read(words)]
    while words.skip(", and|,|and"):
        items.append(read(words))
    return tuple(items)


def _seats(words: Words, draft: Draft) -> tuple[Seat, ...]:
    words.skip(":|for|between")
    return _listed(words, draft.player) if words.left else ()


_TIMES = Vocabulary({"twice|two times": 2, "three times|thrice": 3, "four times": 4, "once": 1})


def _run_it(words: Words, draft: Draft) -> Event:
    if is_number(words.peek()):
        boards = words.number("a number of runs")
        words.skip("times")
    else:
        boards = words.choose(_TIMES, "a number of runs")
    pots = _listed(words, pot_in) if words.skip("for") else ()
    return ev.RunsAgreed(boards, tuple(pot for pot in pots if pot is not None))


def _remark(words: Words) -> str:
    """Free text, which follows a colon or stands in quotes."""
    return words.text() if words.skip(":") else words.quoted() or ""


def _mishap(mishap: Mishap) -> Opening:
    def report(words: Words, draft: Draft) -> Event:
        words.skip("to|for")
        only_cards = words.peek() and are_cards(words.written(words.at, words.find(":", "")))
        misspelt = words.peek()[:1].isalnum() and stranger_at(words, words.at, draft).like
        named = not only_cards and (draft.named(words) or misspelt)
        seat = draft.player(words) if named else None
        cards = cards_in(words, words.find(":", ""))
        return ev.DealerErred(mishap, seat, cards, _remark(words))

    return report


def _taking(kind: str) -> Opening:
    def take(words: Words, draft: Draft) -> Event:
        words.skip(":")
        return ev.Raked(draft.amount(words), words.text() if words.skip("for") else kind)

    return take


def _pot(words: Words, draft: Draft) -> Event:
    words.at = 0
    words.skip("total")
    pot = pot_in(words)
    if is_number(words.keys[words.at - 1]) and words.peek() in ("", "after"):
        pot, words.at = 1, words.at - 1  # In `side pot 40`, the figure is the amount.
    words.skip(":|is|of")
    return ev.PotStated(draft.amount(words), pot, words.skip("after rake"))


def _pot_formed(words: Words, draft: Draft) -> Event:
    words.skip(":")
    pot = pot_in(words) or 0
    words.skip("of")
    return ev.SidePotFormed(pot, draft.amount(words), _seats(words, draft))


def _capped(words: Words, draft: Draft) -> Event:
    return ev.RaiseCapHit(draft.amount(words) if words.skip("at") or words.left else None)


def _note(words: Words, draft: Draft) -> Event:
    if words.peek() not in ("", ":"):
        raise BadRecord(f"a note needs a colon; did you mean 'note: {words.text()[:40]}'?")
    return ev.Commented(_remark(words))


def _unread(words: Words, draft: Draft) -> Event:
    text = words.quoted()
    if text is None:
        raise words.mistake("the line in quotes", "write it as in 'unread \"Ana ???\": smudged'")
    return ev.LineUnread(text, _remark(words))


_FACTS = Vocabulary({fact.replace("-", " "): fact for fact in Fact})


def _restated(words: Words, draft: Draft) -> Event:
    """`restated won for Ana: 20`, as a hand from a site's log may have it."""
    fact = words.choose(_FACTS, "what the log says again")
    seat = draft.player(words) if words.skip("for") else None
    amount = draft.amount(words) if words.skip(":") else None
    return ev.Restated(fact, seat, amount, some_cards(words) if words.skip("as") else ())


def _decision(words: Words) -> dict[str, str]:
    """`by Dana at 2026-03-01T21:40 because "the deck was fouled"`."""
    parts = {}
    for part, lead, stop in (("by", "by", "at"), ("at", "at", "because"), ("why", "because", "#")):
        if not words.skip(lead) or words.peek() == stop or not words.left:
            advice = "write it as in 'by Dana at 2026-03-01T21:40 because the deck was fouled'"
            raise words.mistake(f"'{lead}' and what follows it", advice)
        quoted = words.quoted()
        parts[part] = words.text(words.find(stop)) if quoted is None else quoted
    return parts


def _ruling(words: Words, draft: Draft) -> Event:
    def code(words: Words) -> str:
        return words.text(words.find(",", "and", "with", "forgiving", "by"))

    def transfers(lead: str, verb: str) -> tuple[ev.Transfer, ...]:
        def transfer(words: Words) -> ev.Transfer:
            payer = draft.player(words)
            if not words.skip(verb):
                raise words.mistake(f"'{verb}'", f"write it as in '{lead} Ben {verb} Ana 20'")
            return ev.Transfer(payer, draft.player(words), draft.amount(words))

        return _listed(words, transfer) if words.skip(lead) else ()

    number = words.number("a ruling's number") if is_number(words.peek()) else 0
    codes = _listed(words, code) if words.skip("on") else ()
    paid, forgiven = transfers("with", "paying"), transfers("forgiving", "owing")
    said: dict[str, Any] = _decision(words)
    return ev.Ruled(codes=codes, transfers=paid, forgiven=forgiven, number=number, **said)


def _voided(words: Words, draft: Draft) -> Event:
    return ev.Voided(record_only=words.skip("record only"), **_decision(words))


def _amended(words: Words, draft: Draft) -> Event:
    return ev.Amended(successor=words.number("a stored hand's key"), **_decision(words))


OPENINGS: Vocabulary[Opening] = Vocabulary(
    {
        "deal|deals|dealt|发牌|发": _deal,
        "everyone antes|everyone ante|everybody antes|everyone posts ante|all ante"
        "|所有人底注|每人底注": _everyone_antes,
        "board|first board|flop|turn|river|公共牌|翻牌|转牌|河牌": _board(1),
        "second board|second flop|second turn|second river": _board(2),
        "third board|third flop|third turn|third river": _board(3),
        "burn|burns|burn card|烧牌": lambda words, _: ev.Burned(
            some_cards(words) if words.left else (UNKNOWN,)
        ),
        "next street|new street": lambda *_: ev.StreetBegan(),
        "run it|ran it": _run_it,
        "misdeal": _mishap(Mishap.MISDEAL),
        "exposed card|card exposed|exposed": _mishap(Mishap.EXPOSED_CARD),
        "missed burn|no burn": _mishap(Mishap.MISSED_BURN),
        "double burn": _mishap(Mishap.DOUBLE_BURN),
        "premature board|premature card|premature flop|premature turn|premature river": _mishap(
            Mishap.PREMATURE_BOARD
        ),
        "fouled deck|deck fouled": _mishap(Mishap.FOULED_DECK),
        "rake|抽水": _taking("rake"),
        "jackpot|jackpot drop": _taking("jackpot"),
        "drop": _taking("drop"),
        "house adds|house money": lambda words, draft: ev.HouseMoneyAdded(draft.amount(words)),
        "pot|total pot|main pot|side pot|底池|主池|边池": _pot,
        "cancelled|canceled|hand cancelled|hand canceled": lambda words, _: ev.Cancelled(
            _remark(words)
        ),
        "raise cap hit|betting capped|capped|cap": _capped,
        "pot formed": _pot_formed,
        "showdown|show down|摊牌": lambda words, draft: ev.Showdown(_seats(words, draft)),
        "note|comment|remark|备注": _note,
        "unread": _unread,
        "restated": _restated,
        "cut short": lambda *_: ev.CutShort(),
        "ruling|ruled": _ruling,
        "voided|void": _voided,
        "reinstated": lambda words, _: ev.Reinstated(**_decision(words)),
        "amended to": _amended,
        "take back event": lambda words, _: ev.TakenBack(words.number("an event's position")),
    }
)
