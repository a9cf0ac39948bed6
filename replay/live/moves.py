"""What can be tapped at a live table: the legal moves, and a way to say what else happened.

A move holds events as JSON, with amounts as decimal strings. A field that is `None` is filled from
the move's questions, so whoever draws them needs to know no poker.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Final

from attrs import frozen

from ledger import events as ev
from ledger.cards import UNKNOWN
from ledger.codec import event_from_data, event_to_data
from ledger.errors import BadRecord
from ledger.money import Chips, FinerScale, decimal_text, parse_chips
from replay.table.player import Player
from replay.table.table import Table

_AMOUNTS: Final = frozenset(
    {"amount", "to", "stack", "winnings", "small_blind", "big_blind", "ante"}
)
_MISHAPS: Final = {
    ev.Mishap.MISDEAL: "Misdeal",
    ev.Mishap.MISSED_BURN: "Missed burn",
    ev.Mishap.DOUBLE_BURN: "Double burn",
    ev.Mishap.FOULED_DECK: "Fouled deck",
}


@frozen
class Answer:
    label: str
    value: str | int


@frozen
class Question:
    kind: str  # amount, cards, choice or text.
    field: str  # Of the move's events.
    words: str
    answers: tuple[Answer, ...] = ()  # All that may be chosen, or the likely amounts.
    count: int | None = None  # The cards that are due.
    hint: str | None = None


@frozen
class Move:
    label: str
    events: tuple[Mapping[str, Any], ...]
    questions: tuple[Question, ...] = ()


@frozen
class Menu:
    title: str
    moves: tuple[Move, ...]


def events_from(sent: Iterable[Mapping[str, Any]], scale: int) -> list[ev.Event]:
    """The events of a move, once its questions are answered."""

    def read(name: str, value: object) -> object:
        if name not in _AMOUNTS and name != "chips":
            return value
        if not isinstance(value, str):
            raise BadRecord('give an amount as a decimal string, such as "2.50"')
        return [chips_in(value, scale)] if name == "chips" else chips_in(value, scale)

    return [event_from_data({name: read(name, v) for name, v in data.items()}) for data in sent]


def chips_in(text: str, scale: int) -> Chips:
    try:
        return parse_chips(text, scale, ".")
    except FinerScale:
        unit = decimal_text(1, scale)
        raise BadRecord(f"{text} is finer than this table's smallest amount, {unit}") from None


def move(table: Table, label: str, *events: ev.Event, ask: Sequence[Question] = ()) -> Move:
    """What the events hold in a field that is asked for is only a stand-in."""
    asked, scale = {question.field for question in ask}, table.header.scale

    def written(event: ev.Event) -> dict[str, Any]:
        data = event_to_data(event)
        data |= {name: decimal_text(data[name], scale) for name in _AMOUNTS & data.keys()}
        return data | {name: None for name in asked if hasattr(event, name)}

    return Move(label, tuple(map(written, events)), tuple(ask))


def ask_amount(
    table: Table,
    words: str,
    field: str = "amount",
    likely: Iterable[tuple[str, Chips]] = (),
    hint: str | None = None,
) -> Question:
    names = {chips: name for name, chips in likely if chips > 0}
    answers = tuple(
        Answer(f"{name} {table.money(chips)}", decimal_text(chips, table.header.scale))
        for chips, name in sorted(names.items())
    )
    return Question("amount", field, words, answers, hint=hint)


def ask_cards(words: str, count: int | None = None, field: str = "cards") -> Question:
    return Question("cards", field, words, count=count)


def ask_who(players: Iterable[Player], words: str = "Who?") -> Question:
    names = {p.seat: "The house" if p.seat == ev.HOUSE else p.name for p in players}
    return Question("choice", "seat", words, tuple(Answer(n, seat) for seat, n in names.items()))


def whatever_happened(table: Table) -> tuple[Menu, ...]:
    """All that a person might have to record, legal or not."""
    cancel = move(table, "Cancel the hand", ev.Cancelled())
    mishaps = [move(table, label, ev.DealerErred(each)) for each, label in _MISHAPS.items()]
    exposed = ev.DealerErred(ev.Mishap.EXPOSED_CARD)
    early = ev.DealerErred(ev.Mishap.PREMATURE_BOARD)
    errors = (
        move(table, "Exposed card", exposed, ask=[_who(table), ask_cards("Which card?", 1)]),
        *[move(table, "Early board taken back", early, ask=[ask_cards("Which cards?")])]
        * bool(table.game.board_size),
        *mishaps,
        cancel,
    )
    chips = _against_house(table) if table.is_banked else _for_pots(table)
    return (chips[0], Menu("Cards", tuple(_cards(table))), *chips[1:], Menu("Errors", errors))


def _who(table: Table) -> Question:
    return ask_who(sorted(table.order, key=lambda player: player.seat))


def _sized(table: Table, label: str, event: ev.Event, words: str, field: str = "amount") -> Move:
    return move(table, label, event, ask=[_who(table), ask_amount(table, words, field)])


def _for_pots(table: Table) -> list[Menu]:
    who = [_who(table)]
    actions = [
        move(table, "Folded", ev.Folded(0), ask=who),
        move(table, "Checked", ev.Checked(0), ask=who),
        move(table, "Called", ev.Called(0), ask=who),
        _sized(table, "Called another amount", ev.Called(0), "Chips added"),
        _sized(table, "Bet", ev.Bet(0, 0), "The bet"),
        _sized(table, "Raised", ev.Raised(0, 0), "Raised to", "to"),
        move(table, "Went all-in", ev.WentAllIn(0), ask=who),
    ]
    spoken = tuple(Answer(word.capitalize(), word.value) for word in ev.Spoken)
    chip = ev.PushedOut(0, (0,), silently=True, one_chip=True)
    actions += [
        move(
            table,
            "Said a word",
            ev.Declared(0),
            ask=[*who, Question("choice", "word", "Which?", spoken)],
        ),
        _sized(table, "Put out one chip in silence", chip, "The chip", "chips"),
    ]
    if table.stakes.bring_in:
        actions.append(_sized(table, "Brought in", ev.BroughtIn(0), "The bring-in"))
    kinds = [ev.Post.ANTE, ev.Post.KILL, ev.Post.DEAD] if table.is_stud else list(ev.Post)
    which = tuple(Answer(kind.replace("-", " ").capitalize(), kind.value) for kind in kinds)
    ask = [*who, Question("choice", "kind", "What?", which), ask_amount(table, "Chips posted")]
    label = "Posted" if table.is_stud else "Posted or straddled"
    actions.append(move(table, label, ev.Posted(0, ev.Post.ANTE, 0), ask=ask))
    paid = ask_amount(table, "Chips paid", likely=[("All", _called(table))])
    live = [player for player in table.order if player.live]
    may_chop = not table.wagers and {*live} == {table.small_blind, table.big_blind}
    payout = (
        move(table, "Was paid", ev.Won(0, 0), ask=[*who, paid]),
        _sized(table, "Took back a bet", ev.BetReturned(0, 0), "Chips taken back"),
        rake(table),
        *[move(table, "The blinds chopped", ev.Chopped())] * may_chop,
    )
    return [Menu("A player", tuple(actions)), Menu("The pot", payout)]


def _called(table: Table) -> Chips:
    """The pot, less the part of the top wager that nobody called."""
    puts = sorted([0, 0, *(player.put for player in table.order)])
    return table.pot - puts[-1] + puts[-2]


def rake(table: Table) -> Move:
    return move(table, "Rake…", ev.Raked(0), ask=[ask_amount(table, "The rake")])


def _against_house(table: Table) -> list[Menu]:
    who, spots = _who(table), ask_spot(list(ev.Spot))
    wager, stake = ev.Wagered(0, ev.Spot.ANTE, 0), ask_amount(table, "The wager")
    won = ev.WagerSettled(0, ev.Spot.ANTE, ev.Outcome.WIN)
    pushed, lost = (ev.WagerSettled(0, won.spot, o) for o in (ev.Outcome.PUSH, ev.Outcome.LOSE))
    winnings = ask_amount(table, "Winnings, on top of the stake", "winnings")
    actions = (
        move(table, "Folded", ev.Folded(0), ask=[who]),
        move(table, "Checked", ev.Checked(0), ask=[who]),
        move(table, "Wagered", wager, ask=[who, spots, stake]),
    )
    results = (
        move(table, "Paid a bet", won, ask=[who, spots, winnings]),
        move(table, "Pushed a bet", pushed, ask=[who, spots]),
        move(table, "Took a bet", lost, ask=[who, spots]),
    )
    return [Menu("A player", actions), Menu("The house", results)]


def ask_spot(spots: Iterable[ev.Spot]) -> Question:
    answers = tuple(Answer(spot.replace("-", " ").capitalize(), spot.value) for spot in spots)
    return Question("choice", "spot", "Which bet?", answers)


def _cards(table: Table) -> Iterable[Move]:
    game, who, cards = table.game, _who(table), ask_cards("Which cards?")
    holders = ask_who([*table.order, table.players[ev.HOUSE]]) if table.is_banked else who
    if game.board_size or game.shared_last_card:
        yield move(table, "Board cards came", ev.BoardDealt(()), ask=[cards])
    if game.is_stud:
        yield move(
            table, "Dealt face up", ev.Dealt(0), ask=[who, ask_cards(cards.words, None, "up")]
        )
    if game.is_draw:
        yield move(table, "Discarded", ev.Discarded(0, (UNKNOWN,)), ask=[who, cards])
    if game.is_stud or game.is_draw:
        down = ask_cards(cards.words, None, "down")
        yield move(table, "Dealt face down", ev.Dealt(0), ask=[who, down])
    yield move(table, "Showed", ev.Shown(0), ask=[holders, cards])
    yield move(table, "Mucked", ev.Mucked(0), ask=[who])
    if not table.is_banked:
        yield move(table, "Hand was killed", ev.HandKilled(0), ask=[who])


def between_hands(table: Table, seats: Sequence[ev.Seated]) -> tuple[list[Move], Menu]:
    """The usual moves, and the rest. `seats` are as the last hand has left them."""
    bought, who = ask_amount(table, "Chips bought"), _ask_name(seats)
    stacks = (
        Answer(f"{s.name} {table.money(s.stack)}" if s.stack else s.name, s.name) for s in seats
    )
    leaver = Question("choice", "name", "Who cashes out?", tuple(stacks))
    name, arrival = (
        Question("text", "name", "The player's name"),
        (ev.SatDown(""), ev.ChipsBought("", 0)),
    )
    has_room = len(seats) < table.game.most_players
    usual = [
        move(table, "Buy-in", ev.ChipsBought("", 0), ask=[who, bought]),
        move(table, "Cash-out", ev.LeftTable(""), ask=[leaver]),
        *[move(table, "New player", *arrival, ask=[name, bought])] * has_room,
    ]
    rest = []
    # A seat that was just given up is still its owner's in this hand.
    free = [n for n in range(1, table.game.most_players + 1) if n not in table.players]
    if free and has_room:
        chairs = tuple(Answer(f"Seat {n}", n) for n in free)
        ask = [name, Question("choice", "seat", "Which seat?", chairs), bought]
        seated = ev.Seated(0, "", 0, sitting_out=True)
        rest.append(move(table, "New player in a chosen seat", seated, *arrival, ask=ask))
    if playing := [each for each in seats if not each.sitting_out]:
        rest.append(move(table, "Sits out", ev.StoodUp(""), ask=[_ask_name(playing)]))
    if away := [each for each in seats if each.sitting_out]:
        rest.append(move(table, "Comes back", ev.SatDown(""), ask=[_ask_name(away)]))
    counted, paid = ask_amount(table, "Chips counted", "stack"), ask_amount(table, "Chips paid")
    dealer = Question("text", "dealer", "The dealer's name")
    header, sizes = table.header, {"small_blind": "Small blind", "big_blind": "Big blind"}
    sizes = (sizes if header.big_blind else {}) | ({"ante": "Ante"} if header.ante else {})
    stakes = [ask_amount(table, words, field) for field, words in sizes.items()]
    rest += [
        move(table, "Cashes out another amount", ev.LeftTable(""), ask=[who, counted]),
        move(table, "Tip", ev.ChargePaid("", 0), ask=[who, paid]),
        move(table, "Time charge", ev.ChargePaid("", 0, "time"), ask=[who, paid]),
        move(table, "New dealer", ev.DealerChanged(""), ask=[dealer]),
        *[move(table, "New stakes", ev.BlindsChanged(), ask=stakes)] * bool(stakes),
    ]
    return list(filter(_has_answers, usual)), Menu(
        "Between hands", tuple(filter(_has_answers, rest))
    )


def _has_answers(offered: Move) -> bool:
    """Once everybody has cashed out, there is nobody to choose."""
    return all(each.answers for each in offered.questions if each.kind == "choice")


def _ask_name(seats: Iterable[ev.Seated]) -> Question:
    return Question("choice", "name", "Who?", tuple(Answer(s.name, s.name) for s in seats))
