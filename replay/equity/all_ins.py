"""Finds the moment when the betting ended with cards to come, and what each hand was worth then."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Final

from attrs import evolve, frozen

from ledger import events as ev
from ledger.cards import Card, Cards, known
from ledger.money import Chips
from replay.judging.replayer import Replayer
from replay.rules.game import Game
from replay.settlement.division import awards
from replay.settlement.pots import Pot
from replay.settlement.settlement import Settlement
from replay.table.player import Player

if TYPE_CHECKING:  # numpy takes a tenth of a second to load, and most hands never need it.
    from replay.equity.run_outs import Contest

_FINENESS: Final = 10**12  # An equity becomes a whole number of such parts before it meets money.


@frozen(kw_only=True)
class AllIn:
    """The cards as they lay at the last decision."""

    game: Game
    street: int
    at: int  # The position of the last event before the run-out.
    seats: tuple[ev.Seat, ...]  # The contenders.
    hands: tuple[Cards, ...]  # Theirs. There are none unless the record gives them all.
    boards: tuple[Cards, ...]  # One, unless several are dealt side by side.
    dead: frozenset[Card]  # Other cards that the record had named by then.
    unseen: int  # How many cards were folded that it had not named.
    was_tabled: bool  # The showdown began before the next card came.

    def without(self, secret: Collection[Card]) -> "AllIn":
        """As it looked to somebody who never saw these folded cards."""
        return evolve(self, dead=self.dead.difference(secret))

    def contests(self) -> list["Contest"]:
        from replay.equity.run_outs import Contest

        return [
            Contest(self.game, self.hands, board, self.dead.union(*self.boards) - {*board})
            for board in self.boards
        ]


@frozen
class PotEquity:
    pot: Pot
    shares: dict[ev.Seat, float]  # The part of it that each would win on average.
    error: float  # The largest standard error among them; 0 if every run-out was counted.


def all_in_of(replayer: Replayer) -> AllIn | None:
    """Of a finished replay. `None` unless several hands had no decision left, and cards to come."""
    table, game = replayer.table, replayer.table.game
    live = [player for player in table.order if player.live]
    if len(live) < 2 or len([player for player in live if player.behind > 0]) > 1:
        return None
    if game.is_draw or game.is_banked or replayer.void or table.left_to_act:
        return None
    street = table.street_at(_last_decision(replayer))
    shares_last_card = bool(table.deal.board) and not game.board_size
    if street >= table.last_street or shares_last_card:
        return None
    end = table.street_starts[street] if street < len(table.street_starts) else None
    before = [(at, event) for at, event in replayer.events if end is None or at < end]
    size = sum(each.board for each in game.streets[: street + 1])
    runs = [
        table.deal.board,
        *(table.deal.other_runs.get(n + 1, ()) for n in range(1, game.boards)),
    ]
    boards = tuple(run[:size] for run in runs)
    hands = [_held_then(replayer, player, street, before) for player in live]
    out = [card for cards in (*hands, *boards) for card in cards]
    named = {card for _, event in before for card in _named_in(event)} & game.cards
    due = len(live) * game.held_by[street] + len(boards) * size
    is_whole = len(game.cards.intersection(out)) == len(out) == due
    folders = [player for player in table.order if not player.live]
    shown = {event.seat for _, event in before if isinstance(event, ev.Shown | ev.Mucked)}
    return AllIn(
        game=game,
        street=street,
        at=max((at for at, event in before if isinstance(event, _PLAY)), default=0),
        seats=tuple(player.seat for player in live),
        hands=tuple(hands) if is_whole and not _is_fouled(replayer, live) else (),
        boards=boards,
        dead=frozenset(named.difference(out, *(player.cards for player in live))),
        unseen=sum(max(0, game.downcards_by[0] - len(named & {*p.down})) for p in folders),
        was_tabled=end is not None and any(player.seat in shown for player in live),
    )


_PLAY: Final = (ev.Action, ev.Posted, ev.Dealt, ev.BoardDealt)


def _last_decision(replayer: Replayer) -> int:
    """Some rooms have the last player with chips check each street, which decides nothing."""
    for at, event in reversed(replayer.events):
        if at <= replayer.table.last_action_at and isinstance(event, ev.Action | ev.Mucked):  # noqa: SIM102
            if type(event) is not ev.Checked:
                return at
    return 0


def _named_in(event: ev.Event) -> Cards:
    if type(event) is ev.Dealt:
        return event.down + event.up
    return event.cards if isinstance(event, ev.Shown | ev.Mucked | ev.Burned) else ()


def _is_fouled(replayer: Replayer, live: list[Player]) -> bool:
    """After a dealing error or with a dead hand, the cards alone do not say who can win."""
    table, settlement = replayer.table, replayer.settlement
    assert isinstance(settlement, Settlement)
    return bool(table.noted(ev.DealerErred)) or any(map(settlement.showdown.is_dead, live))


def _held_then(
    replayer: Replayer, player: Player, street: int, before: list[tuple[int, ev.Event]]
) -> Cards:
    """A player's cards on that street, or too few if the record does not prove which they were."""
    game = replayer.table.game
    if not game.is_stud:
        return player.down
    up, downs = player.up[: game.upcards_by[street]], game.downcards_by[street]

    def down_in(events: Sequence[tuple[int, ev.Event]]) -> list[Card]:
        own = [event for _, event in events if getattr(event, "seat", None) == player.seat]
        named = known(card for event in own for card in _named_in(event))
        return [card for card in dict.fromkeys(named) if card not in player.up]

    later = [(at, e) for at, e in replayer.events[len(before) :] if type(e) is ev.Dealt]
    late = down_in(later)
    for down in (down_in(before), [card for card in player.down if card not in late]):
        if len(down) == downs:
            return (*down, *up)
    for _, event in replayer.events:
        if isinstance(event, ev.Shown | ev.Mucked) and event.seat == player.seat:  # noqa: SIM102
            if _is_in_dealt_order(game, event.cards, player.up):
                return event.cards[: game.held_by[street]]
    return up


def _is_in_dealt_order(game: Game, shown: Cards, up: Cards) -> bool:
    """A whole hand with its upcards where they came also tells which down card came last."""
    first = game.downcards_by[0]
    return len(shown) == game.held_by[-1] and bool(up) and shown[first : first + len(up)] == up


def equities(replayer: Replayer, all_in: AllIn) -> list[PotEquity]:
    """For each pot that is contested, if the hands are known. A second run changes no equity."""
    settlement = replayer.settlement
    assert isinstance(settlement, Settlement)
    pots = [contest.pot for contest in settlement.contests if len(contest.pot.eligible) > 1]
    contests = all_in.contests() if all_in.hands and pots else []
    if not contests or not has_cards_enough(all_in):
        return []
    from replay.equity.run_outs import outcomes

    places = tuple(tuple(map(all_in.seats.index, pot.eligible)) for pot in pots)
    by_pot = zip(*(outcomes(contest, places) for contest in contests), strict=True)
    return [
        PotEquity(
            pot,
            {
                all_in.seats[at]: sum([each.equity(at) for each in boards]) / len(boards)
                for at in eligible
            },
            max(board.error(at) for board in boards for at in eligible),
        )
        for pot, eligible, boards in zip(pots, places, by_pot, strict=True)
    ]


def has_cards_enough(all_in: AllIn) -> bool:
    game = all_in.game
    needed = len(all_in.seats) * game.held_by[-1] + len(all_in.boards) * game.board_size
    return needed + len(all_in.dead) <= len(game.deck)


def all_in_luck(replayer: Replayer) -> dict[ev.Seat, Chips]:
    """What the run-out gave each contender beyond their equity, after rake. It adds up to zero.

    It is empty where there was no all-in to measure. A net less this is the all-in-adjusted net.
    A player who sold their claim to the house had no luck, and is left out.
    """
    all_in, settlement = all_in_of(replayer), replayer.settlement
    if all_in is None or not isinstance(settlement, Settlement) or not settlement.finished:
        return {}
    luck: dict[ev.Seat, Chips] = {}
    for equity in equities(replayer, all_in) if settlement.decided else ():
        won = awards(settlement.as_raked[equity.pot.number])
        for seat, chips in _in_chips(equity.shares, sum(won.values())).items():
            luck[seat] = luck.get(seat, 0) + won.get(seat, 0) - chips
    sold = settlement.payments.cashed_out
    return {seat: chips for seat, chips in luck.items() if seat not in sold}


def _in_chips(shares: dict[ev.Seat, float], amount: Chips) -> dict[ev.Seat, Chips]:
    """Whole chips that add up to the amount. The odd ones go to the largest remainders."""
    parts = {seat: round(share * _FINENESS) for seat, share in shares.items()}
    exact = {seat: divmod(amount * part, sum(parts.values())) for seat, part in parts.items()}
    odd = amount - sum(chips for chips, _ in exact.values())
    rounded_up = sorted(exact, key=lambda seat: -exact[seat][1])[:odd]
    return {seat: chips + (seat in rounded_up) for seat, (chips, _) in exact.items()}
