"""Refuses a setup from which no legal hand could follow."""

from collections.abc import Iterator

from ledger.events import Betting, Seat, Spot
from replay.dealer.posts import blind_seats
from replay.dealer.setup import CannotDeal, Setup, check_players
from replay.rules.game import Opener
from replay.table.player import player_at
from replay.table.table import Table


def vet(setup: Setup) -> None:
    check_players(setup.game, len(setup.seats))
    for objection in _objections(setup):
        raise CannotDeal(objection)


def straddle_seats(setup: Setup) -> list[Seat]:
    """Who may straddle: the player under the gun, and under some books the button."""
    header, book = setup.header, setup.book
    fixed = header.betting is Betting.LIMIT
    allowed = book.limit_straddles if fixed else book.straddles
    if allowed == "none" or header.kill or not header.big_blind or len(setup.seats) < 3:
        return []
    table = Table(header, setup.game, book, list(map(player_at, setup.seats)))
    behind = [player.seat for player in table.order if player not in blind_seats(table)]
    if allowed == "any":
        return behind
    seats = [behind[0], behind[-1]] if allowed == "or-button" else behind[:1]
    return [seat for seat in dict.fromkeys(seats) if not (fixed and seat == header.button)]


def most_runs(setup: Setup) -> int:
    tournament = setup.book.tournament or setup.header.tournament is not None
    return 1 if tournament else setup.book.most_runs


def _objections(setup: Setup) -> Iterator[str]:
    header, game, seats = setup.header, setup.game, [seated.seat for seated in setup.seats]
    if len({*seats}) < len(seats) or len({s.name for s in setup.seats}) < len(seats):
        yield "a seat or a name is taken twice"
    for seated in setup.seats:
        if seated.seat < 0 or seated.sitting_out or (seated.stack or 0) <= 0:
            yield f"{seated.name} needs a seat and a stack to be dealt in"
    if game.is_banked:
        yield from _house_objections(setup)
        return
    if header.betting is None:
        yield "the header must give the betting structure"
    if header.betting is Betting.LIMIT and not (header.small_bet and header.big_bet):
        yield "fixed limit needs a small bet and a big bet"
    if not game.is_stud and header.button not in seats:
        yield "the button must be on a player's seat"
    if game.is_stud or not game.streets[0].betting:
        if not header.ante or header.small_blind or header.big_blind or header.button_blind:
            yield f"this hand of {game.name} is played with an ante and no blinds"
    elif bool(header.big_blind) == bool(header.button_blind):
        yield f"{game.name} needs either a big blind or a button blind"
    brings_in = game.opener in (Opener.WORST_CARD_BRINGS_IN, Opener.BEST_CARD_BRINGS_IN)
    if brings_in and not (header.bring_in or game.bring_in_antes):
        yield f"{game.name} needs a bring-in"
    if (header.kill or setup.killer is not None) and not (header.kill and setup.killer in seats):
        yield "a kill pot needs the kill's size in the header, and a seated killer"
    if header.kill and not setup.book.kills:
        yield f"{setup.book.name} has no kill pots"
    if setup.straddler is not None and setup.straddler not in straddle_seats(setup):
        yield f"seat {setup.straddler} may not straddle in this hand"
    if not 1 <= setup.runs <= most_runs(setup):
        allowed = "only once" if most_runs(setup) == 1 else f"1 to {most_runs(setup)} times"
        yield f"this hand may be run {allowed}, not {setup.runs}"


def _house_objections(setup: Setup) -> Iterator[str]:
    ante = setup.header.ante
    if not ante:
        yield f"{setup.game.name} needs an ante"
        return
    left = {seated.seat: (seated.stack or 0) - ante for seated in setup.seats}
    for bet in setup.side_bets:
        if bet.seat not in left or bet.spot in (Spot.ANTE, Spot.RAISE) or bet.amount <= 0:
            yield f"seat {bet.seat} cannot make a side bet of {bet.amount} on {bet.spot}"
        left[bet.seat] -= bet.amount
    for seated in setup.seats:
        if left[seated.seat] < 0:
            yield f"{seated.name} cannot cover the ante and their side bets"
