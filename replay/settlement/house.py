"""Settles bets against the house, which are paid one by one and form no pot."""

from attrs import define

from ledger.cards import Cards
from ledger.events import (
    HOUSE,
    BetReturned,
    Checked,
    CutShort,
    Outcome,
    Seat,
    Spot,
    Wagered,
    WagerSettled,
    Won,
)
from ledger.money import Chips
from replay.ranking.high import THREE_CARD
from replay.rules.pay_tables import PAY_LINES, lines_made
from replay.settlement.suitless import in_any_suits, plays_whatever_the_suits
from replay.table.player import Player
from replay.table.table import Table

QUALIFIER = THREE_CARD.strength(("4c", "4d", "2h"))  # The weakest pair of fours.
MAIN_BETS = (Spot.ANTE, Spot.RAISE)


@define
class HouseBet:
    """All that one player staked on one spot. Results are net of the stake."""

    seat: Seat
    spot: Spot
    stake: Chips = 0
    outcome: Outcome | None = None  # `None` if the cards that decide it are unknown.
    why: str = ""
    due: Chips | None = None  # `None` too for a win that no pay table prices.
    paid: Chips | None = None
    at: int | None = None


@define
class LumpSum:
    """What a player won with no spot named, where that is not just what their open bets won."""

    seat: Seat
    amount: Chips
    at: int
    due: Chips | None  # On the bets that were still open.
    possible: bool  # Some of their bets could come to this, with their stakes or without.


def settle_with_house(table: Table) -> list[HouseBet]:
    bets: dict[tuple[Seat, Spot], HouseBet] = {}
    for _, wager in table.noted(Wagered):
        bet = bets.setdefault((wager.seat, wager.spot), HouseBet(wager.seat, wager.spot))
        bet.stake += wager.amount
    for _, back in table.noted(BetReturned):
        if _cuts_back_raise(table, back):
            bets[back.seat, Spot.RAISE].stake -= back.amount
    for position, settled in table.noted(WagerSettled):
        bet = bets.setdefault((settled.seat, settled.spot), HouseBet(settled.seat, settled.spot))
        result = -bet.stake if settled.outcome is Outcome.LOSE else settled.winnings
        # Two raises may be taken one at a time, and are lost only once.
        bet.paid = result if result < 0 else result + max(0, bet.paid or 0)
        bet.at = position
    for bet in bets.values():
        raised = bets.get((bet.seat, Spot.RAISE))
        won_outright = raised and raised.at in table.account.outright and bet.paid is None
        if raised and won_outright and bet.spot is Spot.ANTE:
            _pay_winners_ante(table, bet, raised.at)
        player = table.players[bet.seat]
        if bet.spot in MAIN_BETS:
            _judge_main_bet(table, player, bet, raised=(bet.seat, Spot.RAISE) in bets)
        else:
            _judge_side_bet(table, player, bet)
    return list(bets.values())


def _pay_winners_ante(table: Table, ante: HouseBet, at: int | None) -> None:
    """Whoever is simply said to win has their ante paid if the house qualifies, or else back."""
    if house := five_against_the_house(table, table.players[ante.seat])[1]:
        ante.paid, ante.at = ante.stake * (THREE_CARD.strength(house) >= QUALIFIER), at


def _cuts_back_raise(table: Table, back: BetReturned) -> bool:
    """Whether these are the chips by which a raise was more than the ante."""
    own = [wager for _, wager in table.noted(Wagered) if wager.seat == back.seat]
    ante = sum(wager.amount for wager in own if wager.spot is Spot.ANTE)
    return any(each.spot is Spot.RAISE and each.amount - back.amount == ante for each in own)


def _five(table: Table, player: Player) -> Cards | None:
    cards = player.cards + table.deal.board
    whole = len(player.cards) == 2 and len(cards) == 5 and table.game.cards.issuperset(cards)
    return cards if whole else None


def five_against_the_house(table: Table, player: Player) -> tuple[Cards | None, Cards | None]:
    """A player's cards and the house's, with stand-ins for suits that change nothing."""
    house = table.players[HOUSE]
    if not table.deal.suitless:
        return _five(table, player), _five(table, house)
    for each in (player, house):
        cards, (board, *_) = in_any_suits(table, each, table.deal.boards())
        if len(cards) != 2 or len(board) != 3 or not table.game.cards.issuperset(cards + board):
            return None, None
    plays = plays_whatever_the_suits(table, [player, house], table.deal.boards()[:1], QUALIFIER)
    if not plays:
        return None, None
    ours, theirs = plays[0][0]
    return ours.held + ours.board, theirs.held + theirs.board


def _decide(bet: HouseBet, outcome: Outcome, why: str) -> None:
    bet.outcome, bet.why = outcome, why
    bet.due = {Outcome.WIN: bet.stake, Outcome.PUSH: 0, Outcome.LOSE: -bet.stake}[outcome]


def _judge_main_bet(table: Table, player: Player, bet: HouseBet, raised: bool) -> None:
    # One who was let check instead of raising plays on, unless the house took it for a fold.
    checked = any(check.seat == bet.seat for _, check in table.noted(Checked))
    played_on = raised or (checked and bet.paid != -bet.stake)
    if not player.live or (not played_on and table.street):
        _decide(bet, Outcome.LOSE, f"{player.name} folded")
        bet.paid = bet.due if bet.paid is None else bet.paid  # The fold itself says so.
        return
    own, house = five_against_the_house(table, player)
    if player.mucked_at and not player.tabled and bet.paid == -bet.stake:
        _decide(bet, Outcome.LOSE, f"{player.name} mucked")
        return
    if own is None or house is None:
        return
    ours, theirs = THREE_CARD.strength(own), THREE_CARD.strength(house)
    why = (
        f"{player.name} had {THREE_CARD.describe(ours)} and the house {THREE_CARD.describe(theirs)}"
    )
    if ours < theirs:
        _decide(bet, Outcome.LOSE, why)  # Whether or not the house qualifies.
    elif ours == theirs:
        _decide(bet, Outcome.PUSH, f"{why}, a tie")
    elif bet.spot is Spot.ANTE and theirs < QUALIFIER:
        _decide(bet, Outcome.PUSH, f"{why}, which is below a pair of fours")
    else:
        _decide(bet, Outcome.WIN, why)


def _judge_side_bet(table: Table, player: Player, bet: HouseBet) -> None:
    """Side bets survive a fold."""
    hole = player.cards if len(player.cards) == 2 else None
    cards = hole if bet.spot is Spot.PAIR_OR_SUITED else _five(table, player)
    if cards is None or not table.game.cards.issuperset(cards):
        return
    lines, held = lines_made(bet.spot, cards), " ".join(cards)
    if not lines:
        _decide(bet, Outcome.LOSE, f"{held} makes no paying hand")
        return
    pay_table = table.book.pay_tables.get(bet.spot, {})
    line = next((line for line in lines if line in pay_table), None)
    bet.outcome, bet.why = Outcome.WIN, f"{held} counts as {line or lines[0]}"
    if line:
        bet.due = int(bet.stake * pay_table[line])
        bet.why += f", which pays {pay_table[line]} to 1"


def showdown_results(table: Table | None = None) -> list[dict[Spot, int]]:
    """What a showdown can pay for each chip staked. A table's known cards may narrow it."""
    house = _five(table, table.players[HOUSE]) if table else None
    ante_wins = [0, 1] if house is None else [int(THREE_CARD.strength(house) >= QUALIFIER)]
    results = [(-1, -1), (0, 0), *[(ante, 1) for ante in ante_wins]]
    return [{Spot.ANTE: ante, Spot.RAISE: raised} for ante, raised in results]


def possible_results(table: Table, bet: HouseBet) -> set[Chips] | None:
    """All that a bet could rightly come to, or `None` if it could win at odds that are unknown."""
    if bet.due is not None:
        return {bet.due}
    if bet.spot in MAIN_BETS:
        return {bet.stake * result[bet.spot] for result in showdown_results(table)}
    pay_table = table.book.pay_tables.get(bet.spot, {})
    if any(line not in pay_table for line in PAY_LINES[bet.spot]):
        return None
    return {-bet.stake, *[int(bet.stake * odds) for odds in pay_table.values()]}


def _could_come_to(table: Table, bets: list[HouseBet], amount: Chips) -> bool:
    totals = {0}
    for bet in bets:
        results = possible_results(table, bet)
        if results is None:
            return True
        parts = {0, *results, *[result + bet.stake for result in results]}
        totals = {total + part for total in totals for part in parts}
    return amount in totals


def _total(results: list[Chips | None]) -> Chips | None:
    return None if None in results else sum(chips for chips in results if chips)


class HouseSettlement:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.cut_short = bool(table.noted(CutShort))
        self.bets = settle_with_house(table)
        self.lump_sums: list[LumpSum] = []
        for player in table.seated:
            wins = [(at, won.amount) for at, won in table.noted(Won) if won.seat == player.seat]
            if wins:
                self._share_out(player.seat, sum(amount for _, amount in wins), wins[-1][0])

    def bets_of(self, seat: Seat) -> list[HouseBet]:
        return [bet for bet in self.bets if bet.seat == seat]

    def _share_out(self, seat: Seat, amount: Chips, at: int) -> None:
        """A win that names no spot is for all of a player's open bets together."""
        own = self.bets_of(seat)
        open_bets = [bet for bet in own if bet.paid is None]
        due = _total([bet.due for bet in open_bets])
        if amount == due:
            for bet in open_bets:
                bet.paid, bet.at = bet.due, at
        else:
            possible = _could_come_to(self.table, own, amount)
            self.lump_sums.append(LumpSum(seat, amount, at, due, possible))

    def net(self, player: Player) -> tuple[Chips | None, Chips | None]:
        """A player's result, as recorded and as due. A win that has no price is taken as paid."""
        bets = self.bets_of(player.seat)
        paid, due = [bet.paid for bet in bets], _total([_due_or_paid(bet) for bet in bets])
        for lump in self.lump_sums:
            if lump.seat == player.seat:
                return None if lump.possible else lump.amount + sum(c for c in paid if c), due
        return _total(paid), due


def _due_or_paid(bet: HouseBet) -> Chips | None:
    unpriced = bet.due is None and bet.outcome is Outcome.WIN and (bet.paid or 0) > 0
    return bet.paid if unpriced else bet.due
