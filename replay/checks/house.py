"""Was a hand against the house dealt and played in order?"""

from ledger.cards import UNKNOWN
from ledger.events import HOUSE, Action, BoardDealt, Checked, Folded, Seat, Shown, Spot, Wagered
from ledger.findings import Blame
from ledger.money import Chips
from replay.checks.cards import count_of
from replay.checks.codes import Fault
from replay.checks.registry import against_house, also, check
from replay.checks.turns import ACTIONS
from replay.settlement.house import MAIN_BETS, HouseSettlement
from replay.table.house import decisions
from replay.table.table import Table


def _staked(table: Table, seat: Seat, spot: Spot) -> list[Chips]:
    return [bet.amount for _, bet in table.noted(Wagered) if bet.seat == seat and bet.spot is spot]


def _illegal(table: Table, wager: Wagered, why: str, at: int | None = None) -> Fault:
    wagered = f"{table.name(wager.seat)} wagered {table.money(wager.amount)} on {wager.spot}"
    return Fault(f"{wagered}, but {why}", wager.seat, at=at)


@also("wrong-bet-size", Wagered, where=against_house)
def raise_is_not_the_ante(table: Table, event: Wagered) -> Fault | None:
    ante = sum(_staked(table, event.seat, Spot.ANTE))
    if event.spot is not Spot.RAISE or not ante or event.amount == ante:
        return None
    raised = f"{table.name(event.seat)} raised {table.money(event.amount)}"
    return Fault(f"{raised}, but a raise must equal the ante of {table.money(ante)}", event.seat)


@check("illegal-wager", Wagered, where=against_house, blame=Blame.PLAYER)
def illegal_wager(table: Table, event: Wagered) -> Fault | None:
    """A bet against the house was placed when it was not open.

    The ante and the side bets come before the deal. A player who has anted may then raise once
    after each of the first two shared cards, and must make the first raise to make the second.
    """
    why = _objection_to_player(table, event.seat, event.spot)
    return _illegal(table, event, why) if why else None


def _objection_to_player(table: Table, seat: Seat, spot: Spot) -> str | None:
    """Why a player may not wager. A card that came before they could decide is not their fault."""
    player, turned = table.players[seat], len(table.deal.board)
    if spot is not Spot.RAISE:
        return "the cards were already out" if turned or player.down_dealt else None
    if not player.live:
        return "had folded"
    raises = len(_staked(table, seat, Spot.RAISE))
    if not raises and not _staked(table, seat, Spot.ANTE):
        return "had not anted"
    # With no card turned yet, the record is keeping the board for last.
    if raises >= (1 if turned == 1 else 2):
        return "only one raise is allowed at each decision"
    if any(isinstance(e, Checked) and table.street_at(at) for at, e in decisions(table, seat)[1:]):
        return "had already checked"
    return None


def objection_to_wager(table: Table, seat: Seat, spot: Spot) -> str | None:
    """Why a spot is not open to a player now."""
    passed = len(table.deal.board) > min(len(decisions(table, seat)), 1) + 1
    return _objection_to_player(table, seat, spot) or ("the next card was out" if passed else None)


@also("illegal-wager", HouseSettlement, where=against_house)
def side_bet_without_ante(table: Table, _: HouseSettlement) -> list[Fault]:
    faults = []
    for player in table.seated:
        wagers = [(at, bet) for at, bet in table.noted(Wagered) if bet.seat == player.seat]
        only_side_bets = all(bet.spot not in MAIN_BETS for _at, bet in wagers)
        # Until the deal, the ante may still follow.
        if wagers and only_side_bets and wagers[0][0] < table.last_card_at:
            faults.append(_illegal(table, wagers[0][1], "had not anted", wagers[0][0]))
    return faults


@check("illegal-action", ACTIONS, where=against_house, blame=Blame.PLAYER)
def illegal_action(table: Table, event: Action) -> Fault | None:
    """A player did what the house game does not offer.

    The first decision is to raise or fold, and the second to raise or check.
    """
    name, raised = table.name(event.seat), _staked(table, event.seat, Spot.RAISE)
    if isinstance(event, Checked):
        if any(not isinstance(made, Folded) for _, made in decisions(table, event.seat)):
            return None
        return Fault(f"{name} checked, but had to raise or fold", event.seat)
    if not isinstance(event, Folded):
        return Fault(f"{name} bet as if for a pot, but wagers here go on a spot", event.seat)
    return Fault(f"{name} folded, but could only raise or check", event.seat) if raised else None


def _exposures(table: Table, cards_due: int) -> list[tuple[int, str]]:
    """When each card came that should have waited for a decision, and what it was."""
    turned_at = {card: at for at, dealt in table.noted(BoardDealt) for card in dealt.cards}
    later = table.deal.board[cards_due : table.game.board_size]
    shows = [at for at, shown in table.noted(Shown) if shown.seat == HOUSE]
    return [
        *[(turned_at[card], f"{card} was turned") for card in later if card != UNKNOWN],
        *[(at, "the house's hand was shown") for at in shows[:1]],
    ]


def _decisions_offered(table: Table) -> list[tuple[int, int, Seat]]:
    """Each decision that the game offers: its position, the cards due by then, and whose it was."""
    offered = []
    for player in table.seated:
        made = decisions(table, player.seat)
        if made and not isinstance(made[0][1], Checked):
            offered.append((made[0][0], 1, player.seat))
        if len(made) > 1 and not any(isinstance(event, Folded) for _, event in made[:2]):
            offered.append((made[1][0], 2, player.seat))
    return sorted(offered)


@also("premature-card", HouseSettlement, where=against_house)
def turned_early(table: Table, _: HouseSettlement) -> list[Fault]:
    """A decision may go unrecorded, so only one that comes after a card proves it early."""
    faults, reported_to = [], 0
    for decided_at, cards_due, seat in _decisions_offered(table):
        early = [
            each for each in _exposures(table, cards_due) if reported_to < each[0] < decided_at
        ]
        if early:
            at, what = min(early, key=lambda each: each[0])
            faults.append(Fault(f"{what} while {table.name(seat)} still had to act", at=at))
            reported_to = decided_at
    return faults


@also("wrong-card-count", HouseSettlement, where=against_house)
def miscounted(table: Table, settlement: HouseSettlement) -> list[Fault]:
    faults, due, size = [], table.game.held_by[-1], table.game.board_size
    acted = [at for seat in table.players for at, _ in decisions(table, seat)]
    played_to = max([0, *acted, *[bet.at or 0 for bet in settlement.bets]])
    for player in table.players.values():
        held = max(player.down_dealt + player.up_dealt, len(player.cards))
        if 0 < held < due and 0 < player.first_dealt_at < played_to:
            message = f"{player.name} had {count_of(held)} face down, not {due}"
            faults.append(Fault(message, player.seat, at=player.first_dealt_at))
    turned_at = [at for at, dealt in table.noted(BoardDealt) for _ in dealt.cards]
    turned = len(table.deal.board) + sum(len(run) for run in table.deal.other_runs.values())
    # A card that came early may have been replaced.
    if turned > size and not turned_early(table, settlement):
        message = f"the board took {count_of(turned)}, not {size}"
        faults.append(Fault(message, at=turned_at[size - turned]))
    return faults
