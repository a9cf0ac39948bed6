"""Were the right number of cards dealt, at the right time?"""

from typing import Final

from ledger.events import BoardDealt, Dealt, Discarded, HandKilled
from ledger.findings import Severity
from replay.checks.cards import count_of
from replay.checks.codes import UNCITED, Caveat, Fault, Upset
from replay.checks.mishaps import misdeal_or_dead_hand
from replay.checks.registry import also, check
from replay.settlement.settlement import Settlement
from replay.table.meanings import EarlyCards, StudCards
from replay.table.player import Player
from replay.table.table import Table

_FOUR_CARD_FLOP: Final = (
    "Before any action on it, scramble the four cards face down and draw one at random. That is "
    "the next burn, and the other three are the flop."
)


@check("premature-card", EarlyCards, upsets=Upset.ORDER, echoes=Upset.BETTING | Upset.CARDS)
def premature_card(table: Table, early: EarlyCards) -> Fault:
    """The next street was dealt while a player still had to act.

    A premature card never plays: the betting is finished, and the card is shuffled back in.
    """
    waiting = table.players[early.waiting]
    street = table.game.streets[table.street + 1].phrase
    if early.checks_left_out:
        message = f"{street} follows with no betting recorded; the checks may have been left out"
        return Fault(message, caveat=Caveat.LEFT_OPEN, involves=(waiting.seat,))
    return Fault(
        f"{street} was dealt while {waiting.name} still had to act",
        rule=UNCITED if table.game.is_draw else None,
        remedy="It does not play. Finish the betting, shuffle it back, and deal with no burn.",
        involves=(waiting.seat,),
    )


@check(
    "wrong-card-count", Dealt, where=lambda s: not s.game.is_stud, upsets=Upset.CARDS, repeats=True
)
def too_many_cards(table: Table, event: Dealt) -> Fault | None:
    """A player or the board had too many cards or too few, or a card came the wrong way up."""
    return _too_many(table, event, table.street)


@also("wrong-card-count", StudCards)
def too_many_stud_cards(table: Table, cards: StudCards) -> Fault | None:
    return _too_many(table, cards.dealt, cards.street)


def _too_many(table: Table, event: Dealt, street: int) -> Fault | None:
    game, player = table.game, table.players[event.seat]
    down, up = len(event.down), len(event.up)
    if game.streets[table.street].draw:
        due = max(0, player.draw_due) if player.drew_on == table.street else 0
        if down <= due:
            return None
        message = f"{player.name} drew {count_of(down)} for {count_of(due)} discarded"
        return Fault(message, event.seat, rule=UNCITED)
    if street > table.street and down and not up and not game.streets[street].down:
        return _wrong_way_up(table, player, street)
    # One who was already over has been reported, and stays over by as much on later streets.
    downs, ups, last = game.downcards_by, game.upcards_by, player.dealt_on
    if player.down_dealt + down > downs[street] and down and player.down_dealt <= downs[last]:
        had = f"{count_of(player.down_dealt + down)} face down, not {downs[street]}"
    elif player.up_dealt + up > ups[street] and up and player.up_dealt <= ups[last]:
        had = f"{count_of(player.up_dealt + up)} face up, not {ups[street]}"
    else:
        return None
    rule = UNCITED if street else None  # The books' misdeals are faults of the first deal.
    miscounted = player.down_dealt + player.up_dealt + down + up > game.held_by[0]
    now = (
        misdeal_or_dead_hand(event.seat, False)
        if miscounted and not game.is_banked and (not street or not game.is_stud)
        else None
    )
    return Fault(f"{player.name} had {had}", event.seat, rule=rule, street=street, hindsight=now)


def _wrong_way_up(table: Table, player: Player, street: int) -> Fault:
    game = table.game
    message = f"{player.name}'s card on {game.streets[street].phrase} came face down, not up"
    if street == table.last_street - game.board_size and "last-card-down" in game.options:
        message += "; if that is how the table plays, add the option last-card-down"
    return Fault(message, player.seat, rule=UNCITED, street=street)


@also("wrong-card-count", StudCards)
def missed_upcard(table: Table, cards: StudCards) -> Fault | None:
    event = cards.dealt
    # A record may leave upcards out. But this one gives all the others, and a last down card.
    player, due = table.players[event.seat], table.game.upcards_by[-1]
    if event.up or player.up_dealt != due - 1 or player.down_dealt < table.game.downcards_by[0]:
        return None
    others = [other for other in table.order if other.live and other is not player]
    if not table.game.streets[-1].down or any(other.up_dealt != due for other in others):
        return None
    if cards.street < table.last_street or player.dealt_on < table.last_street - 1:
        return None
    message = f"{player.name} had {count_of(player.up_dealt)} face up, not {due}"
    return Fault(message, player.seat, rule=UNCITED, street=table.last_street)


@also("wrong-card-count", Discarded)
def too_many_discards(table: Table, event: Discarded) -> Fault | None:
    name, held = table.name(event.seat), table.game.held_by[-1]
    if not table.game.is_draw:
        did = f"drew, but {table.game.name} has no draw"
    elif table.on_last_street and table.players[event.seat].drew_on == table.street:
        did = "drew again after the last draw"
    elif len(event.cards) > held:
        did = f"discarded {count_of(len(event.cards))}, of only {held}"
    else:
        return None
    return Fault(f"{name} {did}", event.seat, rule=UNCITED)


@also("wrong-card-count", Settlement)
def too_few_cards(table: Table, _: Settlement) -> list[Fault]:
    faults, due = [], table.game.streets[0].down
    for player in table.order:
        killed = any(dead.seat == player.seat for _, dead in table.noted(HandKilled))
        if 0 < player.first_down < due and (table.actions or killed):
            message = f"{player.name} had {count_of(player.first_down)} face down, not {due}"
            now = misdeal_or_dead_hand(player.seat, True)
            faults.append(Fault(message, player.seat, at=player.first_dealt_at, hindsight=now))
        elif 0 < player.drew_short_at < table.last_action_at:
            message = f"{player.name} drew fewer cards than they discarded"
            faults.append(Fault(message, player.seat, rule=UNCITED, at=player.drew_short_at))
    return faults


@also("wrong-card-count", Settlement)
def wrong_board_count(table: Table, _: Settlement) -> list[Fault]:
    faults, game = [], table.game
    for number, (turned, at) in table.deal.board_counts.items():
        street = game.streets[number]
        played_on = number < table.street or table.last_action_at > at
        if turned == street.board or (turned < street.board and not played_on):
            continue
        if not (game.shared_last_card and turned == 1 and number == table.last_street):
            message = f"the board took {count_of(turned)} on {street.phrase}, not {street.board}"
            four_card_flop = (turned, street.board) == (4, 3)  # The one that the books rule on.
            rule, remedy = (None, _FOUR_CARD_FLOP) if four_card_flop else (UNCITED, None)
            faults.append(Fault(message, rule=rule, remedy=remedy, at=at))
        elif not table.deal.ran_short:
            message = "a card was shared, though there were enough for all"
            faults.append(Fault(message, rule=UNCITED, at=at))
    return faults


@check("illegal-run", BoardDealt, settings=("most_runs",), repeats=True)
def illegal_run(table: Table, event: BoardDealt) -> Fault | None:
    """The board was run more than once where that is not allowed, or while betting was open."""
    if event.board <= table.game.boards or event.board in table.deal.other_runs:
        return None
    most = 1 if table.is_tournament else table.book.most_runs
    if event.board > most * table.game.boards:
        allowed = "only once" if most == 1 else f"at most {most} times"
        message = f"board {event.board} was dealt, but a pot may be run {allowed}"
    elif table.round.active > 1:
        message = "a second board was dealt while players could still bet"
    else:
        return None
    return Fault(message, rule="most_runs")


@check("too-many-players", Settlement, severity=Severity.NOTE)
def too_many_players(table: Table, _: Settlement) -> Fault | None:
    """More players were dealt in than the game seats.

    Rooms stretch these limits. It is a violation only where the deck cannot serve them all, and
    in 梭哈 and Telesina.
    """
    game, players = table.game, len(table.order)
    if players <= game.most_players:
        return None
    overdrawn = players * game.held_by[-1] + game.board_size > len(game.deck)
    strict = game.suits_break_ties or (overdrawn and not game.shared_last_card)
    message = f"{players} players were dealt in, but {game.name} seats {game.most_players}"
    return Fault(message, caveat=Caveat.GRAVE if strict else None, at=0)
