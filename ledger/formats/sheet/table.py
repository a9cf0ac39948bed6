"""The statements that begin with no player's name: the dealer's, the house's and the floor's."""

from collections.abc import Callable
from typing import Any, TypeAlias

from attrs import evolve

from ledger import events as ev
from ledger.cards import UNKNOWN
from ledger.errors import BadRecord
from ledger.events import Around, Event, Fact, Mishap, Post, Seat, StreetName
from ledger.formats.sheet.amounts import amount_if_any, begins_amount
from ledger.formats.sheet.between import BETWEEN_OPENINGS
from ledger.formats.sheet.cards import are_cards, cards_in, some_cards
from ledger.formats.sheet.draft import Draft
from ledger.formats.sheet.holdings import dealt
from ledger.formats.sheet.names import stranger_at
from ledger.formats.sheet.numerals import ENGLISH
from ledger.formats.sheet.payouts import award_in, listed, pot_in, wins
from ledger.formats.sheet.vocabulary import Vocabulary
from ledger.formats.sheet.words import Ambiguous, Words, is_number
from ledger.hand import MAX_SEATS

Opening: TypeAlias = Callable[[Words, Draft], Event | list[Event]]


def _deal(words: Words, draft: Draft) -> Event:
    if words.peek() in ("to", "给", ":") and not draft.named(words):
        words.at += 1
    return dealt(words, draft, draft.player(words))


def _deal_to(words: Words, draft: Draft) -> Event:
    """`给张三发牌`."""
    seat = draft.player(words)
    if not words.skip("发牌|发"):
        raise words.mistake("'发牌'", "write it as in '给张三发牌 黑桃A'")
    return dealt(words, draft, seat)


def _everyone_antes(words: Words, draft: Draft) -> list[Event]:
    stated = None if words.left else draft.header.get("ante")
    ante: int = draft.amount(words) if stated is None else stated
    words.skip("each")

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


def _street(name: StreetName) -> Opening:
    """A street's name, with its shared cards if it has any and they are known."""

    def begin(words: Words, draft: Draft) -> Event | list[Event]:
        words.skip("comes|is|was|came|brings|cards|card|是|发出|发|圈|-|,")
        if words.keys[words.at :] in ((), (":",)):
            words.at = len(words.keys)
            return ev.StreetNamed(name)
        if name not in (StreetName.FLOP, StreetName.TURN, StreetName.RIVER):
            raise words.mistake("part of a street's name", "put a colon or ';' before what follows")
        words.skip("the")
        if name is not StreetName.FLOP and words.left == 2:
            words.skip("a|an")
        if name is StreetName.FLOP:
            return _board(1)(words, draft)
        # The turn is one card, so a lone figure is its rank and no count.
        is_rank = words.keys[-1] in tuple("23456789") and words.keys[words.at : -1] in ((), (":",))
        words.at = len(words.keys) - 1 if is_rank else words.at
        cards = ev.BoardDealt(cards_in(words)) if is_rank else _board(1)(words, draft)
        assert isinstance(cards, ev.BoardDealt)
        is_first = not any(isinstance(e, ev.BoardDealt | ev.StreetNamed) for e in draft.events)
        skips = is_first and len(cards.cards) == 1 and not draft.banked
        return [ev.StreetNamed(name), cards] if skips else cards

    return begin


def _around(did: Around) -> Opening:
    def go(words: Words, draft: Draft) -> Event:
        to = words.skip("to|到|至") or words.keys[words.at - 1] in ("to", "到")
        return ev.WentAround(did, draft.player(words) if to else None)

    return go


def _split(words: Words, draft: Draft) -> Event | list[Event]:
    """`split the pot`, and perhaps its size, how many ways, each share and between whom."""
    if words.skip("the blinds|blinds|盲注"):
        return ev.Chopped()
    award = award_in(words, draft, ())
    seats: tuple[Seat, ...] = ()
    ways = total = each = 0
    while words.left:
        words.skip(",")
        words.skip("evenly|equally|of|worth")
        if words.peek(1) in ("ways", "way"):
            ways = int(words.peek()) if is_number(words.peek()) else ENGLISH.get(words.peek(), -1)
            words.at += 2
        elif begins_amount(words) and not draft.named(words):
            amount = draft.amount(words)
            total, each = (total, amount) if words.skip("each|apiece") else (amount, each)
            words.skip("pot")
        elif words.left:
            if seats:
                words.finish()
            words.skip(":|for|between|among")
            seats = (draft.player(words),)
            while (
                words.peek(1) and not words.peek(1)[:1].isdigit() and words.skip(", and|,|and|和")
            ):
                seats += (draft.player(words),)
    if not (ways or total or each):
        return evolve(award, seats=seats)
    sharing = ways or len(seats) or 2
    seats = seats or tuple(draft.tabled())
    if len(seats) != sharing:
        raise Ambiguous("who shared it? Name them, as in 'Ana and Ben split the pot'")
    if not each and total and not total % len(seats):
        each = total // len(seats)
    if not each:
        return evolve(award, seats=seats)
    return [ev.Won(seat, each, award.pot) for seat in seats]


def _awarded_to(words: Words, draft: Draft) -> Event:
    """`the dealer pushes the pot to Ana`."""
    award = award_in(words, draft, ())
    words.skip("to|:|给")
    return evolve(award, seats=listed(words, draft.player))


def _ante_pushes(words: Words, draft: Draft) -> Event:
    if len(draft.players) != 1:
        raise BadRecord("whose ante pushes? Begin with a name, as in 'Ana pushes ante'")
    return ev.WagerSettled(min(draft.players), ev.Spot.ANTE, ev.Outcome.PUSH)


def _house_pays(words: Words, draft: Draft) -> Event | list[Event]:
    seat = draft.player(words)
    if words.left or not draft.banked:
        return wins(words, draft, seat)
    return [ev.WagerSettled(seat, spot, ev.Outcome.WIN) for spot in (ev.Spot.ANTE, ev.Spot.RAISE)]


def _ruled_for(words: Words, draft: Draft) -> Event:
    """`判张三赢`."""
    seat = draft.player(words)
    if not words.skip("wins|the winner|赢|胜|获胜"):
        raise words.mistake("a result", "write it as in 'floor rules Ana wins'")
    return award_in(words, draft, (seat,))


def _killed(words: Words, draft: Draft) -> Event:
    killed = ev.HandKilled(draft.player(words))
    words.skip("hand")
    return killed


def _returned(words: Words, draft: Draft) -> Event:
    """`uncalled bet of 20 returned to Ana`."""
    words.skip("of")
    amount = amount_if_any(words, draft.scale)
    words.skip("is returned|returned|goes back|back")
    words.skip("to")
    seat = draft.player(words)
    return ev.TookBack(seat) if amount is None else ev.BetReturned(seat, amount)


def _seats(words: Words, draft: Draft) -> tuple[Seat, ...]:
    words.skip(":|for|between")
    return listed(words, draft.player) if words.left else ()


_TIMES = Vocabulary({"twice|two times": 2, "three times|thrice": 3, "four times": 4, "once": 1})


def _run_it(words: Words, draft: Draft) -> Event:
    if is_number(words.peek()):
        boards = words.number("a number of runs")
        words.skip("times")
    else:
        boards = words.choose(_TIMES, "a number of runs")
    pots = listed(words, pot_in) if words.skip("for") else ()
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
    is_amount = pot is not None and pot > MAX_SEATS  # As in `side pot 280 goes to Ana`.
    if not is_amount and words.skip(
        "goes to|to|is awarded to|awarded to|is pushed to|pushed to|went to|归"
    ):
        return ev.Awarded(listed(words, draft.player), pot)
    if not is_amount and words.skip("is split|split|is chopped|chopped|was split|平分"):
        return ev.Awarded(_seats(words, draft), pot)
    if is_number(words.keys[words.at - 1]) and words.peek() in ("", "after", "between", "among"):
        pot, words.at = 1, words.at - 1  # In `side pot 40`, the figure is the amount.
    words.skip("size")
    words.skip(":|is|of|was|is now|now|=|有|是|为|共|共有|已有|现在有|里有")
    is_rough = words.skip("about|around|roughly|大约|约|大概")
    amount = draft.amount(words)
    if (words.skip("or so|左右") or is_rough) and draft.has_betting:
        return ev.Commented(words.written())  # The wagers tell it better.
    if pot and (words.skip("between|among|for|contested by|, between|,|:") or draft.named(words)):
        side = ev.SidePotFormed(pot, amount, listed(words, draft.player))
        words.skip("only")
        return side
    words.skip("between all|among all|between everyone|between all three|between all four")
    return ev.PotStated(amount, pot, words.skip("after rake"))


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

        return listed(words, transfer) if words.skip(lead) else ()

    number = words.number("a ruling's number") if is_number(words.peek()) else 0
    codes = listed(words, code) if words.skip("on") else ()
    paid, forgiven = transfers("with", "paying"), transfers("forgiving", "owing")
    said: dict[str, Any] = _decision(words)
    return ev.Ruled(codes=codes, transfers=paid, forgiven=forgiven, number=number, **said)


def _voided(words: Words, draft: Draft) -> Event:
    return ev.Voided(record_only=words.skip("record only"), **_decision(words))


def _amended(words: Words, draft: Draft) -> Event:
    return ev.Amended(successor=words.number("a stored hand's key"), **_decision(words))


OPENINGS: Vocabulary[Opening] = Vocabulary(
    {
        "deal|deals|dealt|hole cards|发牌|发": _deal,
        "everyone antes|everyone ante|everybody antes|everyone posts ante|all ante"
        "|all antes|all players ante|both ante|each player antes|everyone posts the ante"
        "|antes posted"
        "|所有人底注|每人底注|每人下底注|所有人下底注|大家下底注|各下底注|每人前注|每人下前注"
        "|所有人下前注|每人各下底注": _everyone_antes,
        "给": _deal_to,
        "board|first board|the board|board is|the board is|board comes|board runs out"
        "|the board runs out"
        "|board reads|community cards|runout|公共牌|公牌|公共牌是|牌面": _board(1),
        "preflop|pre|pre-flop|before the flop|翻牌前|翻前": _street(StreetName.PRE_FLOP),
        "flop|the flop|on the flop|翻牌": _street(StreetName.FLOP),
        "turn|the turn|dealer turns|dealer burns and turns|on the turn|转牌": _street(
            StreetName.TURN
        ),
        "river|the river|on the river|河牌": _street(StreetName.RIVER),
        "second street|2nd street|on second street": _street(StreetName.SECOND),
        "third street|3rd street|on third street|第三张|第三街": _street(StreetName.THIRD),
        "fourth street|4th street|on fourth street|第四张|第四街": _street(StreetName.FOURTH),
        "fifth street|5th street|on fifth street|第五张|第五街": _street(StreetName.FIFTH),
        "sixth street|6th street|on sixth street": _street(StreetName.SIXTH),
        "seventh street|7th street|on seventh street": _street(StreetName.SEVENTH),
        "no small blind|dead small blind|small blind is dead|the small blind is dead|no sb|dead sb"
        "|没有小盲|无小盲|死小盲": lambda *_: ev.SmallBlindDead(),
        "checks around|checked around|check around|it checks around|checks through|checked through"
        "|it checks through|checks all around|checks all round|checks round|checks to|checked to"
        "|check check|check, check"
        "|check/check|一圈过牌"
        "|过牌到": _around(Around.CHECK),
        "folds around|folded around|it folds around|folds to|folded to|it folds to|fold to"
        "|action folds to|it's folded to|it is folded to|everyone folds to|all fold to"
        "|弃牌到": _around(Around.FOLD),
        "calls around|called around|limps around|limped around|calls to": _around(Around.CALL),
        "checked down|no more betting|no more action|no further betting|checks down|check down"
        "|it checks down": _around(Around.CHECK_DOWN),
        "all-in around": _around(Around.ALL_IN),
        "shows around|cards on their backs": _around(Around.SHOW),
        "split|chop|chopped|chop it|they chop|they split|they tie|both split|平分|平局"
        "|两人平分|双方平分|三人平分|大家平分": _split,
        "blinds chop|the blinds chop|blinds chopped|the blinds are chopped": lambda *_: (
            ev.Chopped()
        ),
        "winner|dealer pushes|the dealer pushes|dealer awards|the dealer awards|dealer gives"
        "|dealer pushed|the dealer pushed|dealer awarded|the dealer awarded|dealer gave"
        "|赢家": _awarded_to,
        "判|裁定|荷官判|floor rules|the floor rules|dealer rules": _ruled_for,
        "floor kills|the floor kills|dealer kills|the dealer kills": _killed,
        "blinds posted|blinds are posted|blinds are in": _street(StreetName.PRE_FLOP),
        "dealer does not qualify|dealer doesn't qualify|dealer qualifies|house does not qualify"
        "|house qualifies|who wins|who wins?|谁赢|谁赢?": lambda words, _: ev.Commented(
            words.written()
        ),
        "dealer pays|the dealer pays|house pays|the house pays": _house_pays,
        "ante pushes|the ante pushes": _ante_pushes,
        "uncalled bet|uncalled": _returned,
        "next actions in any order": lambda words, _: ev.Together(words.number("a number")),
        "second board|second flop|second turn|second river": _board(2),
        "third board|third flop|third turn|third river": _board(3),
        "burn|burns|burn card|烧牌": lambda words, _: ev.Burned(
            some_cards(words) if words.left else (UNKNOWN,)
        ),
        "next street|new street": lambda *_: ev.StreetBegan(),
        "run it|ran it|they run it|they ran it|they agree to run it|they agreed to run it"
        "|players run it|players agree to run it|both agree to run it|board is run|run": _run_it,
        "misdeal|misdeal called|misdeal is called|发错牌|误发": _mishap(Mishap.MISDEAL),
        "exposed card|card exposed|exposed": _mishap(Mishap.EXPOSED_CARD),
        "missed burn|no burn": _mishap(Mishap.MISSED_BURN),
        "double burn": _mishap(Mishap.DOUBLE_BURN),
        "premature board|premature card|premature flop|premature turn|premature river": _mishap(
            Mishap.PREMATURE_BOARD
        ),
        "fouled deck|deck fouled": _mishap(Mishap.FOULED_DECK),
        "rake|rake is|抽水": _taking("rake"),
        "jackpot|jackpot drop": _taking("jackpot"),
        "drop": _taking("drop"),
        "house adds|house money": lambda words, draft: ev.HouseMoneyAdded(draft.amount(words)),
        "pot|total pot|main pot|side pot|the pot|the main pot|the side pot|底池|主池|边池|彩池"
        "|奖池": _pot,
        "cancelled|canceled|hand cancelled|hand canceled": lambda words, _: ev.Cancelled(
            _remark(words)
        ),
        "raise cap hit|betting capped|capped|cap": _capped,
        "pot formed": _pot_formed,
        "showdown|show down|摊牌|开牌|比牌": lambda words, draft: ev.Showdown(_seats(words, draft)),
        "note|comment|remark|备注": _note,
        "unread": _unread,
        "restated": _restated,
        "cut short": lambda *_: ev.CutShort(),
        "ruling|ruled": _ruling,
        "voided|void": _voided,
        "reinstated": lambda words, _: ev.Reinstated(**_decision(words)),
        "amended to": _amended,
        "take back event": lambda words, _: ev.TakenBack(words.number("an event's position")),
        **BETWEEN_OPENINGS,
    }
)
