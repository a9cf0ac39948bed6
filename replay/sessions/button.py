"""From one hand to the next, the button and the blinds move on by one player."""

from ledger.events import SatDown, Seat
from replay.checks.codes import Fault
from replay.sessions.hand_result import HandResult
from replay.sessions.player_net import PlayerNet


def button_fault(was: HandResult, now: HandResult) -> Fault | None:
    """For two hands with none between them."""
    if was.big_blind_seat is None or now.big_blind_seat is None or was.game != now.game:
        return None
    if not (was.regular_blinds and now.regular_blinds) or was.has_places or now.has_places:
        return None
    before, players, book = _dealt_in(was), _dealt_in(now), now.book
    seats = {player.name: player.seat for player in was.players}
    if any(player.seat != seats.get(player.name, player.seat) for player in now.players):
        return None
    came_back = any(isinstance(event, SatDown) for _, event in was.after + now.before)
    if came_back or {player.name for player in before} != {player.name for player in players}:
        # Rooms differ most on where the blinds go when somebody comes or goes.
        unknown = book.online and "button" not in book.citations
        if unknown or book.blind_positions != "checked" or len(before) == 2:
            return None
    either = book.button == "either" or now.book_is_assumed
    dead = either or book.button == "dead" or len(players) == 2
    moving = (either or book.button == "moving") and not (len(players) == 2 < len(before))
    if (dead and blind_moved_on(was, now)) or (moving and _button_moved_on(was, now)):
        return None
    if dead:
        due = _next_up(was, now, was.big_blind_seat)
        fault = f"{_big_blind(was)} had the big blind in {was.name()}, so it was {due.name}'s now"
        fault += f", but {_big_blind(now)} posted it"
    else:
        due = _next_up(was, now, was.button or 0)
        fault = f"the button was at seat {was.button} in {was.name()}, so it was {due.name}'s now"
        fault += f", but it was at seat {now.button}"
    return Fault(fault, rule="button", at=now.big_blind_at)


def blind_moved_on(was: HandResult, now: HandResult) -> bool:
    return _moved_on(was, now, was.big_blind_seat, now.big_blind_seat)


def _button_moved_on(was: HandResult, now: HandResult) -> bool:
    return _moved_on(was, now, was.button, now.button)


def _moved_on(was: HandResult, now: HandResult, old: Seat | None, new: Seat | None) -> bool:
    """Newcomers on the way may take it or be passed over."""
    if old is None or new is None or not any(p.dealt_in and p.seat == new for p in now.players):
        return False
    return not _comes_first(old, _next_up(was, now, old).seat, new)


def _next_up(was: HandResult, now: HandResult, seat: Seat) -> PlayerNet:
    """The next player round from a seat, of those who played both hands if any did."""
    regulars, players = {player.name for player in _dealt_in(was)}, _dealt_in(now)
    players = [player for player in players if player.name in regulars] or players
    nearest = players[0]
    for player in players:
        if _comes_first(seat, player.seat, nearest.seat):
            nearest = player
    return nearest


def _comes_first(start: Seat, one: Seat, other: Seat) -> bool:
    """Clockwise from the seat after `start`."""
    return one < other if (one > start) == (other > start) else one > start


def _dealt_in(hand: HandResult) -> list[PlayerNet]:
    return [player for player in hand.players if player.dealt_in]


def _big_blind(hand: HandResult) -> str:
    return next(player.name for player in hand.players if player.seat == hand.big_blind_seat)
