"""How a hand came out: the pots' arithmetic, each best hand, and why each chip went where."""

from collections.abc import Iterator
from decimal import Decimal

from attrs import frozen

from ledger.cards import Cards
from ledger.events import HOUSE, Outcome, Seat, Spot
from ledger.money import Chips
from replay.judging.auditor import results
from replay.judging.replayer import Replayer
from replay.judging.weighing import weigh
from replay.ranking.ranking import NO_HAND
from replay.settlement.division import Portion
from replay.settlement.house import HouseBet, HouseSettlement
from replay.settlement.plays import Play
from replay.settlement.reasons import listed, part_name, why_odd_chip, why_won
from replay.settlement.settlement import Settlement
from replay.settlement.showdown import Contest, Race
from replay.story.secrets import Secrets
from replay.story.wire import amount, amount_if_known
from replay.table.player import Player
from replay.table.table import Table


@frozen
class Sum:
    seat: Seat
    name: str
    amount: Decimal


@frozen
class BestHand:
    seat: Seat
    name: str
    description: str  # `a pair of kings`; or `not shown`, and then with no cards.
    cards: Cards  # Those that play.
    wins: bool


@frozen
class Part:
    """What one comparison of hands decides: a pot, or one board or half of it."""

    name: str
    board: int  # From 1.
    half: str
    amount: Decimal
    hands: tuple[BestHand, ...]  # Empty if nobody had to show.
    shares: tuple[Sum, ...]
    why: str
    odd_chip: str | None


@frozen
class PotOutcome:
    name: str
    amount: Decimal  # Before rake.
    put_in: tuple[Sum, ...]  # These add up to the amount.
    rake: Decimal
    eligible: tuple[Seat, ...]
    parts: tuple[Part, ...]  # Empty if it cannot be decided, and then the note says why.
    note: str | None


@frozen
class BetOutcome:
    """One player's bet on one spot against the house. Results are net of the stake."""

    seat: Seat
    name: str
    spot: str
    stake: Decimal
    outcome: str | None  # win, push or lose.
    why: str
    recorded: Decimal | None
    correct: Decimal | None


@frozen
class Payout:
    """`recorded` and `correct` are all that came back to a player, beyond an uncalled bet.

    They are as the hand was played. The report allows for what the floor has moved since.
    """

    seat: Seat
    name: str
    put_in: Decimal
    returned: Decimal  # Uncalled.
    recorded: Decimal | None
    correct: Decimal | None
    owed: Decimal | None  # Negative if they were overpaid.


@frozen
class Showdown:
    pots: tuple[PotOutcome, ...]
    bets: tuple[BetOutcome, ...]
    hands: tuple[BestHand, ...]  # Against the house: the players' and then its own.
    payouts: tuple[Payout, ...]
    rake: Decimal  # As taken.
    correct_rake: Decimal


def showdown(replayer: Replayer, secrets: Secrets) -> Showdown:
    table, settlement = replayer.table, replayer.settlement
    if isinstance(settlement, HouseSettlement):
        bets = tuple(_bet(table, bet, secrets) for bet in settlement.bets)
        nothing = amount(table, 0)
        hands = tuple(_against_house(table, settlement.bets, secrets))
        payouts = tuple(_payouts(replayer, settlement.bets))
        return Showdown((), bets, hands, payouts, nothing, nothing)
    rakes = amount(table, settlement.rake), amount(table, settlement.right_rake)
    pots = tuple(_pots(settlement, replayer.void, secrets))
    return Showdown(pots, (), (), tuple(_payouts(replayer, [])), *rakes)


def _sums(table: Table, chips: dict[Seat, Chips]) -> tuple[Sum, ...]:
    nobody = "earlier betting" if table.account.carried else "the house"
    return tuple(
        Sum(seat, nobody if seat == HOUSE else table.name(seat), amount(table, each))
        for seat, each in chips.items()
        if each
    )


def _pots(settlement: Settlement, void: bool, secrets: Secrets) -> Iterator[PotOutcome]:
    table = settlement.table
    layers = _layers(table, [contest.pot.amount for contest in settlement.contests])
    for contest, portions, put_in in zip(
        settlement.contests, settlement.division, layers, strict=True
    ):
        pot, portions = contest.pot, [] if void else portions
        rake = pot.amount - sum(portion.amount for portion in portions) if portions else 0
        # A pot takes two. These chips go back, unless somebody who is still to act calls them.
        is_uncalled = pot.number and not settlement.finished and len(_sums(table, put_in)) == 1
        yield PotOutcome(
            "not yet called" if is_uncalled and not table.account.side_pots else pot.name,
            amount(table, pot.amount),
            _sums(table, put_in),
            amount(table, rake),
            pot.eligible,
            tuple(_part(table, contest, portions, each, secrets) for each in portions),
            "The hand is void, so the chips go back." if void else _note(settlement, contest),
        )


def _layers(table: Table, amounts: list[Chips]) -> list[dict[Seat, Chips]]:
    """Who paid for each pot. The last is filled first, from the top of the deepest stakes."""
    pooled = table.header.pooled_antes or sum(bool(p.ante) for p in table.order) == 1
    stakes = {p.seat: p.stake + (0 if pooled else p.ante) for p in table.seated}
    rest = {p.seat: p.stake + p.ante + p.dead for p in table.seated} | {HOUSE: table.house_money}
    if table.account.side_pots:  # No betting made them.
        return [{HOUSE: chips} for chips in amounts]
    layers = []
    for chips in reversed(amounts[1:]):
        floor = max(f for f in (0, *stakes.values()) if _above(stakes, f) >= chips)
        layers.append({seat: max(0, stake - floor) for seat, stake in stakes.items()})
        for seat, part in layers[-1].items():
            stakes[seat] -= part
            rest[seat] -= part
    return [rest, *reversed(layers)][: len(amounts)]


def _above(stakes: dict[Seat, Chips], floor: Chips) -> Chips:
    return sum(max(0, stake - floor) for stake in stakes.values())


def _note(settlement: Settlement, contest: Contest) -> str | None:
    table = settlement.table
    if not settlement.finished:
        return "The hand was not played out."
    if contest.unknown and settlement.showdown.suits_matter:
        return "It turns on suits that the record does not give."
    if contest.unknown:
        whose = listed(f"{table.name(seat)}'s" for seat in contest.unknown)
        return f"It cannot be decided without all of {whose} cards, and the board."
    playing = {play.player.seat for run in contest.boards for race in run for play in race.plays}
    out = [s for s in contest.pot.eligible if s not in playing | contest.possible_winners]
    return f"{listed(map(table.name, out))} gave it up without showing." if out else None


def _is_public(table: Table, player: Player, secrets: Secrets) -> bool:
    return secrets.are_public(player.seat, player.cards + table.deal.suitless.get(player.seat, ()))


def _part(
    table: Table, contest: Contest, portions: list[Portion], portion: Portion, secrets: Secrets
) -> Part:
    race = portion.race
    public = [p for p in race.plays if _is_public(table, p.player, secrets)]
    hands = []
    # Hidden hands go by seat, since their order of merit would tell of them.
    for play in public + sorted(set(race.plays) - set(public), key=lambda p: p.player.seat):
        seat = play.player.seat
        words = "not shown" if play not in public else f"no {race.half}"
        best: Cards = ()
        if play in public and play.strength != NO_HAND:
            words, best = play.description, tuple(play.cards_as_known)
        hands.append(BestHand(seat, play.player.name, words, best, seat in race.winners))
    is_open = len(public) == len(race.plays)
    why = f"{listed(map(table.name, race.winners))} had the best hand, by the cards as dealt"
    if is_open:
        qualified = [play for play in race.plays if play.strength != NO_HAND]
        why = why_won(table, Race(race.half, race.winners, qualified, race.odd_chip_rule))
    if len(contest.boards[portion.board - 1]) < len(table.game.halves) and race.plays:
        why += "; nobody qualified for the other half"
    return Part(
        part_name(contest, race),
        portion.board,
        race.half,
        amount(table, portion.amount),
        tuple(hands),
        _sums(table, portion.shares),
        why,
        "; ".join(_odd_chips(table, portions, portion, is_open)) or None,
    )


def _odd_chips(
    table: Table, portions: list[Portion], portion: Portion, is_open: bool
) -> Iterator[str]:
    boards = [sum(p.amount for p in portions if p.board == n) for n in {p.board for p in portions}]
    halves = [each for each in portions if each.board == portion.board]
    if portion is portions[0] and boards[0] > min(boards):
        yield "the odd chip between the boards goes to the first"
    if portion.amount > min(half.amount for half in halves):
        yield f"the odd chip between the halves goes to the {portion.race.half}"
    if len(set(portion.shares.values())) > 1:
        first = max(portion.shares, key=lambda seat: portion.shares[seat])
        if first != portion.race.winners[0]:
            yield f"{table.name(first)} got the larger share, as these rules allow"
        elif _turns_on_an_unknown_button(table, portion):
            yield (
                "the odd chip goes to the first winner left of the button, which the record does "
                f"not place; it is counted here as {table.name(first)}'s"
            )
        elif is_open:
            yield why_odd_chip(table, portion)
        else:
            yield f"the odd chip goes to {table.name(first)}"


def _turns_on_an_unknown_button(table: Table, portion: Portion) -> bool:
    by_position = getattr(table.book, portion.race.odd_chip_rule) == "left-of-button"
    return by_position and table.button is None and not table.is_stud


def _against_house(table: Table, bets: list[HouseBet], secrets: Secrets) -> Iterator[BestHand]:
    game, board = table.game, table.deal.board
    beat_house = {bet.seat for bet in bets if bet.spot is Spot.RAISE and bet.outcome is Outcome.WIN}
    for player in (*table.order, table.players[HOUSE]):
        cards = player.cards + board
        whole = len(cards) == game.held_by[-1] + game.board_size and game.cards.issuperset(cards)
        if player.live and whole and secrets.are_public(player.seat, player.cards):
            play, wins = Play(game, game.ranking, player, board), player.seat in beat_house
            yield BestHand(player.seat, player.name, play.description, tuple(play.cards), wins)


def _bet(table: Table, bet: HouseBet, secrets: Secrets) -> BetOutcome:
    is_open = all(_is_public(table, table.players[s], secrets) for s in (bet.seat, HOUSE))
    told = is_open or bet.paid is not None
    return BetOutcome(
        bet.seat,
        table.name(bet.seat),
        bet.spot.value,
        amount(table, bet.stake),
        bet.outcome.value if bet.outcome and told else None,
        bet.why if is_open else "not all the cards were shown",
        amount_if_known(table, bet.paid),
        amount_if_known(table, bet.due if told else None),
    )


def _payouts(replayer: Replayer, bets: list[HouseBet]) -> Iterator[Payout]:
    table = replayer.table
    for player, result in zip(table.seated, results(replayer, weigh(replayer)), strict=True):
        put_in = player.paid_in + sum(bet.stake for bet in bets if bet.seat == player.seat)
        recorded, correct = (
            amount_if_known(table, None if net is None else net + put_in - player.uncalled)
            for net in (result.recorded_net, result.correct_net)
        )
        owed = amount_if_known(table, result.owed)
        if put_in or recorded or correct:
            paid = amount(table, put_in), amount(table, player.uncalled)
            yield Payout(player.seat, player.name, *paid, recorded, correct, owed)
