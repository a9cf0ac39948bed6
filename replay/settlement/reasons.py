"""Why each pot, tiebreak and odd chip went where it did, in plain words."""

from collections.abc import Iterable

from ledger.cards import SUIT_NAMES
from ledger.events import HandKilled, Seat
from replay.ranking.ranking import NO_HAND
from replay.settlement.division import Portion
from replay.settlement.plays import Play
from replay.settlement.settlement import Settlement
from replay.settlement.showdown import Contest, Race, ranked_cards
from replay.table.table import Table

_CARDS_LOOKED_AT = {
    "highest-played": "the highest of the cards played",
    "highest-held": "the highest of all the cards held",
    "lowest-held": "the lowest of all the cards held",
}


def listed(words: Iterable[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last


def _held(play: Play, rival: Play) -> str:
    """The cards themselves are given only where the name of the hand would not tell two apart."""
    alike = rival.description == play.description
    return f"{play.description} ({' '.join(play.cards_as_known)})" if alike else play.description


def why_won(table: Table, race: Race) -> str:
    names = listed(map(table.name, race.winners))
    if not race.plays:
        return f"{names} had the last live hand"
    best = race.plays[0]
    if len(race.winners) > 1:
        return f"{names} tied with {best.description}"
    if len(race.plays) == 1:
        return f"{names} had {best.description}"
    return _beats(table, best, race.plays[1])


def _suit_order(table: Table) -> str:
    return f"suits rank {', '.join(SUIT_NAMES[suit] for suit in table.game.suits)}"


def _beats(table: Table, winner: Play, loser: Play) -> str:
    if loser.strength == NO_HAND:
        return f"{winner.player.name} had {winner.description} and {loser.player.name} no low"
    said = f"{winner.player.name} had {_held(winner, loser)} against {loser.player.name}'s "
    said += _held(loser, winner).removeprefix("a ")
    if table.game.suits_break_ties and winner.description == loser.description:
        pairs = zip(winner.cards, loser.cards, strict=True)
        ours, theirs = next((pair for pair in pairs if pair[0] != pair[1]), ("", ""))
        if ours[:1] == theirs[:1] != "" and winner.strength <= loser.strength:
            said += f"; equal hands go by suit, and {ours} beats {theirs} ({_suit_order(table)})"
    return said


def why_not(settlement: Settlement, seat: Seat) -> str:
    """Why a player had no right to some of what they were paid."""
    table, player = settlement.table, settlement.table.players[seat]
    errors = settlement.errors(settlement.as_raked)
    wronged = min(errors, key=lambda each: errors[each], default=None)
    races = [(c, race) for c in settlement.contests for run in c.boards for race in run]
    races.sort(key=lambda each: (wronged not in each[1].winners, seat in each[1].winners))
    if not player.live:
        if any(killed.seat == seat for _, killed in table.noted(HandKilled)):
            return "had a dead hand"
        return "had folded" if player in table.order else "was not dealt in"
    if not races:
        return "could not win that much"
    contest, race = races[0]
    if seat not in contest.pot.eligible:
        short = "was skipped before matching the bet," if player.skipped else "was all-in for less"
        return f"{short} and had no share in {contest.pot.name}: {why_won(table, race)}"
    own = next((play for play in race.plays if play.player is player), None)
    if own is None and settlement.showdown.is_dead(player):
        return f"had a dead hand: {why_won(table, race)}"
    if own is None:
        return f"had given up {contest.pot.name} by mucking: {why_won(table, race)}"
    reason = why_won(table, race) if seat in race.winners else _beats(table, race.plays[0], own)
    return f"for {part_name(contest, race)} {reason}"


def part_name(contest: Contest, race: Race) -> str:
    board = next(n for n, run in enumerate(contest.boards, 1) if any(r is race for r in run))
    half = f"the {race.half} half of " if len(contest.boards[board - 1]) > 1 else ""
    return half + contest.pot.name + (f" on board {board}" if len(contest.boards) > 1 else "")


def why_odd_chip(table: Table, portion: Portion) -> str:
    race = portion.race
    least = min(portion.shares.values())
    ahead = [table.name(seat) for seat, chips in portion.shares.items() if chips > least]
    ahead = ahead or [table.name(race.winners[0])]
    rule = getattr(table.book, race.odd_chip_rule)
    said = f"the odd chip{'s go' if ahead[1:] else ' goes'} to {listed(ahead)}"
    if rule in _CARDS_LOOKED_AT:
        plays = {play.player.seat: ranked_cards(play, rule) for play in race.plays}
        pairs = zip(plays[race.winners[0]], plays[race.winners[-1]], strict=False)
        ours, theirs = next(((a[2], b[2]) for a, b in pairs if a != b), ("one card", "its twin"))
        order = f" ({_suit_order(table)})" if ours[0] == theirs[0] else ""
        return f"{said}, by {_CARDS_LOOKED_AT[rule]}: {ours} against {theirs}{order}"
    if rule == "any":
        return f"{said}; these rules let {'them' if ahead[1:] else 'it'} go to any winner"
    first = "the first winners" if ahead[1:] else "the first winner"
    return f"{said}, {first} left of the {'dealer' if table.is_stud else 'button'}"
