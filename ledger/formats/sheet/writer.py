"""Writes events as the statements that read back to them."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Final

from attrs import frozen

from ledger import events as ev
from ledger.cards import UNKNOWN, Cards
from ledger.errors import BadRecord
from ledger.events import Betting, Event, HandStarted, Outcome, Post, Seat
from ledger.formats.sheet.draft import is_play
from ledger.formats.sheet.lexing import quote
from ledger.formats.sheet.seats import run_into_stack
from ledger.formats.sheet.spelling import SLUG, spelt, spelt_name, spelt_new_name, spelt_word, who
from ledger.formats.sheet.titles import Title, book_named, title_of
from ledger.hand import Hand
from ledger.money import Chips, decimal_text

_MOVES: Final = {
    ev.Move.BET: "bets the fixed size",
    ev.Move.RAISE: "raises the fixed size",
    ev.Move.COMPLETE: "completes",
    ev.Move.MINIMUM: "bets the minimum",
    ev.Move.HALF_POT: "bets half the pot",
    ev.Move.POT: "bets the pot",
    ev.Move.PASS: "passes",
    ev.Move.SHOW_HAND: "shows hand",
}
_MEASURES: Final = {
    ev.Measure.ALL_IN_FOR: "is all-in for",
    ev.Measure.CALL_TO: "calls to",
    ev.Measure.RAISE_BY: "raises by",
    ev.Measure.RAISE_BY_OR_TO: "raises by or to",
}
_AROUND: Final = {
    ev.Around.FOLD: "folds around",
    ev.Around.CHECK: "checks around",
    ev.Around.CALL: "calls around",
    ev.Around.CHECK_DOWN: "checked down",
    ev.Around.ALL_IN: "all-in around",
    ev.Around.SHOW: "shows around",
}
_SHARES: Final = {
    ev.Share.HIGH: "the high half of",
    ev.Share.LOW: "the low half of",
    ev.Share.EVERY_POT: "everything in",
    ev.Share.ANTE: "the ante in",
    ev.Share.RAISE: "the raise in",
}


def write_sheet(hand: Hand) -> str:
    """A hand as a sheet, a statement to a line. Sheets can be joined to make one file."""
    pen = _Pen(hand.names, hand.header.scale)
    lines, has_play = list[str](), False
    for event in _stated(hand.events):
        lines += pen.lines(event)
        has_play = has_play or is_play(event)
        if has_play and isinstance(event, ev.BoughtIn):
            lines[-1] += " before the deal"
    return "".join(f"{line}\n" for line in lines)


def statement(event: Event, names: Mapping[Seat, str], scale: int) -> str:
    """One event in a sheet's words. `HandStarted` takes several statements, parted by `;`."""
    return "; ".join(_Pen(names, scale).lines(event))


def predicate(event: ev.PlayerEvent, scale: int) -> str:
    """What follows the player's name in an event's statement."""
    return _Pen({}, scale).predicate(event)


def _stated(events: Iterable[Event]) -> Iterator[Event]:
    """All but the derived events. Without those, the rest move up, and a `TakenBack` follows."""
    moved: dict[int, int | None] = {}
    written = 0
    for position, event in enumerate(events):
        kept = not (isinstance(event, ev.Milestone) and event.derived)
        if isinstance(event, ev.TakenBack):
            slip = moved.get(event.position, event.position)
            kept = slip is not None
            event = ev.TakenBack(slip or 0)
        moved[position] = written if kept else None
        if kept:
            written += 1
            yield event


def _join(*parts: object) -> str:
    return " ".join(part for part in parts if part and isinstance(part, str))


def _cards(cards: Cards, none: str = "") -> str:
    return " ".join(cards) or none


def _pot(pot: int | None) -> str:
    return "pot" if pot is None else f"side pot {pot}" if pot else "main pot"


def _spelt_game(name: str) -> str:
    """A name that would say more than the event does is quoted, and so taken exactly."""
    return spelt(name, SLUG) if title_of(name) == Title(name, None, True) else quote(name)


def _spelt_book(name: str) -> str:
    with suppress(BadRecord):
        if book_named(name) == name:
            return spelt(name, SLUG)
    return quote(name)


def _remarked(words: str, remark: str) -> str:
    return f"{words}: {spelt(remark)}" if remark else words


@frozen
class _Pen:
    names: Mapping[Seat, str]
    scale: int

    def chips(self, chips: Chips | None, lead: str = "") -> str:
        return "" if chips is None else _join(lead, decimal_text(chips, self.scale))

    def who(self, *seats: Seat) -> str:
        return ", ".join(who(seat, self.names) for seat in seats)

    def lines(self, event: Event) -> list[str]:
        match event:
            case HandStarted():
                settings = _Pen(self.names, event.scale).settings(event)
                return [f"{key}: {value}" for key, value in settings.items() if value]
            case ev.Seated(seat, name, stack, out):
                is_unclear = run_into_stack(name, stack)
                player = quote(name) if is_unclear else spelt_name(name, self.names)
                return [_join(f"seat {seat}:", player, self.chips(stack), out and "sitting out")]
            case ev.Dealt(seat, down, up):
                cards = _join(_cards(down), up and "up", _cards(up)) or "nothing"
                if type(event) is ev.Held:
                    return [f"{self.who(seat)} has {cards}"]
                way_up = type(event) is ev.DealtDown and "all face down"
                return [_join("deal", self.who(seat), way_up, cards)]
            case ev.PlayerEvent(seat):
                all_in = getattr(event, "all_in", False)
                return [_join(self.who(seat), self.predicate(event), all_in and "all-in")]
            case ev.Decision():
                signed = f"by {spelt_word(event.by)} at {spelt_word(event.at)}"
                return [f"{self.decision(event)} {signed} because {spelt(event.why)}"]
            case ev.BetweenHands():
                return [self.between_hands(event)]
        return [self.happening(event)]

    def between_hands(self, event: ev.BetweenHands) -> str:
        match event:
            case ev.OfPlayer(name):
                # Quotes say that a name with no seat is no slip.
                seated = name in self.names.values()
                return (
                    f"{spelt_name(name, self.names) if seated else quote(name)} {self.deed(event)}"
                )
            case ev.DealerChanged(dealer):
                return f"new dealer {spelt_new_name(dealer)}"
            case ev.BlindsChanged(small, big, ante):
                blinds = f"{self.chips(small) or '?'}/{self.chips(big) or '?'}"
                return _join("blinds are now", blinds, self.chips(ante, "ante"))
            case ev.BreakLogged():
                return "break logged"
        raise TypeError(f"a sheet has no words for {event!r}")

    def deed(self, event: ev.OfPlayer) -> str:
        match event:
            case ev.SatDown(_, stack):
                return _join("sits down", self.chips(stack, "with"))
            case ev.StoodUp(_, stack):
                return _join("stands up", self.chips(stack, "with"))
            case ev.LeftTable(_, stack):
                return _join("leaves", self.chips(stack, "with"))
            case ev.ChipsBought(_, amount, add_on):
                return self.chips(amount, "adds on" if add_on else "buys chips for")
            case ev.ChargePaid(_, amount, "tip"):
                return self.chips(amount, "tips")
            case ev.ChargePaid(_, amount, kind):
                reason = kind if kind == "time" else quote(kind)
                return f"is charged {self.chips(amount)} for {reason}"
            case ev.StackChanged(_, stack, was):
                change = _join(self.chips(was, "from"), self.chips(stack, "to"))
                return f"has their stack set {change}"
            case ev.Renamed(_, name):
                return f"is renamed {spelt_new_name(name)}"
        raise TypeError(f"a sheet has no words for {event!r}")

    def settings(self, header: HandStarted) -> dict[str, object]:
        def pair(small: Chips | None, big: Chips | None) -> str:
            return f"{self.chips(small) or '?'}/{self.chips(big) or '?'}"

        def text(field: str, *bare: str) -> str:
            value = getattr(header, field)
            return "" if value is None else spelt(str(value), *bare)

        bets = pair(header.small_bet, header.big_bet)
        blinds = pair(header.small_blind, header.big_blind)
        limit = header.betting is Betting.LIMIT
        amounts = ("button_blind", "ante", "bring_in", "min_bet", "maximum", "chip")
        texts = ("kill", "button", "table", "table_size", "dealer", "zone", "players_left", "hero")
        flags = ("fast_fold", "pooled_antes", "uncalled_in_winnings")
        tournament = header.tournament
        settings: dict[str, object] = {
            "hand": text("hand") or "?",
            "game": ", ".join(_spelt_game(name) for name in (header.game, *header.options)),
            "betting": f"limit {bets}" if limit else header.betting,
            "bets": not limit and bets != "?/?" and bets,
            "blinds": blinds != "?/?" and blinds,
            **{field: self.chips(getattr(header, field)) for field in amounts},
            "ante_from": header.ante_from,
            "currency": text("currency", "[A-Z]{2,4}"),
            "precision": header.scale,
            "rake": header.rake_unstated and "unstated",
            "rules": "" if header.rules is None else _spelt_book(header.rules),
            "site": text("site", SLUG),
            "tournament": "yes" if tournament == "" else tournament and spelt_word(tournament),
            "time": text("time", r"2\d{3}-\d\d-\d\d(?:T\d\d:\d\d[0-9Z:.+-]*)?"),
            **{field: text(field) for field in texts},
            **{field: getattr(header, field) and "yes" for field in flags},
        }
        return {field.replace("_", "-"): value for field, value in settings.items()}

    def predicate(self, event: ev.PlayerEvent) -> str:
        """What follows the player's name."""
        match event:
            case ev.Posted(_, Post.ANTE, amount):
                return self.chips(amount, "antes")
            case ev.Posted(_, kind, amount):
                return self.chips(amount, f"posts {kind.replace('-', ' ')}")
            case ev.BroughtIn(_, stated):
                return _join("brings in", self.chips(stated))
            case ev.Folded():
                return "folds"
            case ev.Checked():
                return "checks"
            case ev.Called(_, stated):
                return _join("calls", self.chips(stated))
            case ev.Bet(_, amount):
                return self.chips(amount, "bets")
            case ev.Raised(_, to):
                return self.chips(to, "completes to" if event.completes else "raises to")
            case ev.WentAllIn():
                return "goes all-in"
            case ev.Discarded(_, cards):
                unseen = set(cards) == {UNKNOWN} and len(cards) < 10
                return (
                    f"discards {len(cards) if unseen else _cards(cards)}" if cards else "stands pat"
                )
            case ev.Shown(_, cards):
                return _join("shows", _cards(cards))
            case ev.Mucked(_, cards):
                return _join("mucks", _cards(cards))
            case ev.BoughtIn(_, amount):
                return self.chips(amount, "buys in for")
            case ev.BetReturned(_, amount):
                return self.chips(amount, "takes back")
            case ev.Won(_, amount, pot):
                return _join(self.chips(amount, "wins"), pot is not None and f"from {_pot(pot)}")
            case ev.CashedOut(_, amount, fee):
                return _join(self.chips(amount, "cashes out for"), self.chips(fee or None, "fee"))
            case ev.PaidAside(_, amount, reason):
                moved = self.chips(abs(amount), "pays" if amount < 0 else "receives")
                return f"{moved} for {spelt(reason)}"
            case ev.StackCounted(_, stack):
                return self.chips(stack, "ends with")
            case ev.Wagered(_, spot, amount):
                return f"wagers {self.chips(amount)} on {spot}"
            case ev.WagerSettled(_, spot, Outcome.WIN, winnings):
                return f"wins {self.chips(winnings)} on {spot}"
            case ev.WagerSettled(_, spot, outcome, winnings):
                verb = "pushes" if outcome is Outcome.PUSH else "loses"
                return _join(verb, spot, self.chips(winnings or None, "paid"))
        return self.talk(event)

    def talk(self, event: ev.PlayerEvent) -> str:
        match event:
            case ev.PostedDue(_, kind):
                return f"posts {kind.replace('-', ' ')}"
            case ev.Moved(_, move):
                return _MOVES[move]
            case ev.Measured(_, measure, amount):
                return self.chips(amount, _MEASURES[measure])
            case ev.Declared(_, word, stated):
                return f"says {_join(word, self.chips(stated)) or 'nothing'}"
            case ev.PushedOut(_, chips, silently, one_chip, onto):
                listed = " + ".join([self.chips(chip) for chip in chips]) or "nothing"
                pushed = _join("puts in", listed, one_chip and "as single chips")
                return _join(silently and "silently", pushed, self.chips(onto, "on top of"))
            case ev.JumpedIn():
                return "acts out of turn"
            case ev.YetToAct():
                return "has not acted"
            case ev.HandKilled():
                return "has a dead hand"
            case ev.TookBack():
                return "takes back the bet"
        raise TypeError(f"a sheet has no words for {event!r}")

    def happening(self, event: Event) -> str:
        """A statement about the table, or about the record."""
        match event:
            case ev.BoardDealt(cards, board):
                return _join("board", board != 1 and f"{board}:", _cards(cards, "nothing"))
            case ev.Burned(cards):
                return _join("burn", cards != (UNKNOWN,) and _cards(cards, "nothing"))
            case ev.StreetBegan():
                return "next street"
            case ev.RunsAgreed(boards, pots):
                times = "twice" if boards == 2 else f"{boards} times"
                return _join("run it", times, pots and "for", ", ".join(map(_pot, pots)))
            case ev.DealerErred(mishap, seat, cards, remark):
                player = seat is not None and self.who(seat)
                return _remarked(_join(mishap.replace("-", " "), player, _cards(cards)), remark)
            case ev.HouseMoneyAdded(amount):
                return self.chips(amount, "house adds")
            case ev.Raked(amount, "rake" | "jackpot" | "drop" as kind):
                return self.chips(amount, kind)
            case ev.Raked(amount, kind):
                return f"drop {self.chips(amount)} for {spelt(kind)}"
            case ev.PotStated(amount, pot, after_rake):
                return _join(_pot(pot), self.chips(amount, "is"), after_rake and "after rake")
            case ev.Cancelled(reason):
                return _remarked("cancelled", reason)
            case ev.RaiseCapHit(level):
                return _join("betting capped", self.chips(level, "at"))
            case ev.ShortAllIn(seat, to, full_to):
                short = f"{self.chips(to)} of {self.chips(full_to)}"
                return f"{self.who(seat)} is short all-in to {short}"
            case ev.SidePotFormed(pot, amount, eligible):
                formed = f"pot formed: {_pot(pot)} of {self.chips(amount)}"
                return _join(formed, eligible and "for", self.who(*eligible))
            case ev.Showdown(seats):
                return _join("showdown", self.who(*seats))
            case ev.Commented(text):
                return _remarked("note", text)
            case ev.LineUnread(text, cause):
                return _remarked(f"unread {quote(text)}", cause)
            case ev.Restated(fact, seat, stated, cards):
                whose = seat is not None and f"for {self.who(seat)}"
                said = _join("restated", fact.replace("-", " "), whose)
                return _join(said + self.chips(stated, ":"), cards and "as", _cards(cards))
            case ev.CapStated(raises):
                return f"cap: {raises} raises"
            case ev.SmallBlindDead():
                return "no small blind"
            case ev.WentAround(did, seat):
                return _AROUND[did] if seat is None else f"{_AROUND[did]} to {self.who(seat)}"
            case ev.Together(count):
                return f"next actions in any order {count}"
            case ev.StreetNamed(name):
                return name
            case ev.Chopped():
                return "chop the blinds"
            case ev.Awarded(seats, pot, share):
                what = _join(_SHARES.get(share), f"side pot number {pot}" if pot else _pot(pot))
                return f"dealer awards {what} to {self.who(*seats)}" if seats else f"split {what}"
            case ev.CutShort():
                return "cut short"
            case ev.TakenBack(position):
                return f"take back event {position}"
        raise TypeError(f"a sheet has no words for {event!r}")

    def transfers(self, lead: str, verb: str, transfers: Iterable[ev.Transfer]) -> str:
        listed = ", ".join(
            f"{self.who(t.payer)} {verb} {self.who(t.payee)} {self.chips(t.amount)}"
            for t in transfers
        )
        return listed and f"{lead} {listed}"

    def decision(self, event: ev.Decision) -> str:
        match event:
            case ev.Ruled(codes=codes, number=number):
                on = ", ".join(
                    quote(c) if "forgiving" in c.lower() else spelt_word(c) for c in codes
                )
                paid = self.transfers("with", "paying", event.transfers)
                forgiven = self.transfers("forgiving", "owing", event.forgiven)
                return _join("ruling", number and str(number), on and "on", on, paid, forgiven)
            case ev.Amended(successor=successor):
                return f"amended to {successor}"
            case ev.Voided(record_only=record_only):
                return _join("voided", record_only and "record only")
        return "reinstated"
