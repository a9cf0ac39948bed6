"""Were the right number of cards dealt, at the right time?"""

from ledger.events import BoardDealt, Dealt, Discarded, Event, StreetBegan
from replay.checks.cards import count_of
from replay.checks.echoes import UPSETS
from replay.checks.registry import Fault, anywhere, check
from replay.report import Severity
from replay.settlement.settlement import Settlement
from replay.table.streets import begins_street, street_of
from replay.table.table import Table


@check(
    "premature-card",
    (BoardDealt, Dealt, Discarded, StreetBegan),
    echoes=(*UPSETS, "wrong-card-count"),
)
def premature_card(table: Table, event: Event) -> Fault | None:
    """The next street was dealt while a player still had to act.

    A premature card never plays: the betting is finished, and the card is shuffled back in.
    """
    if table.overtaken or not begins_street(table, event) or not (waiting := table.round.to_act):
        return None
    street = table.game.streets[table.street + 1].phrase
    if not (table.round.started or table.round.level) and table.actions_end_at < table.position:
        message = f"{street} follows with no betting recorded; the checks may have been left out"
        return Fault(message, severity=Severity.UNDECIDED)
    return Fault(
        f"{street} was dealt while {waiting.name} still had to act",
        remedy="It does not play. Finish the betting, shuffle it back, and deal with no burn.",
    )


@check("wrong-card-count", Dealt, where=anywhere, echoes=("wrong-card-count",))
def too_many_cards(table: Table, event: Dealt) -> Fault | None:
    """A player or the board had too many cards or too few, or a card came the wrong way up."""
    game, player = table.game, table.players[event.seat]
    down, up = len(event.down), len(event.up)
    if game.streets[table.street].draw:
        due = player.draw_due if player.drew_on == table.street else 0
        message = f"{player.name} drew {count_of(down)} for {count_of(max(0, due))} discarded"
        return Fault(message, event.seat) if down > max(0, due) else None
    street = min(street_of(table, event), len(game.streets) - 1) if game.is_stud else table.street
    up_due = game.upcards_by[street]
    down_due = game.held_by[street] - up_due
    if player.down_dealt <= down_due < player.down_dealt + down:
        had = f"{count_of(player.down_dealt + down)} face down, not {down_due}"
    elif player.up_dealt <= up_due < player.up_dealt + up:
        had = f"{count_of(player.up_dealt + up)} face up, not {up_due}"
    else:
        return None
    return Fault(f"{player.name} had {had}", event.seat)


@check("wrong-card-count", Discarded)
def too_many_discards(table: Table, event: Discarded) -> Fault | None:
    name, held = table.name(event.seat), table.game.held_by[-1]
    if not table.game.is_draw:
        return Fault(f"{name} drew, but {table.game.name} has no draw", event.seat)
    if table.on_last_street and table.players[event.seat].drew_on == table.street:
        return Fault(f"{name} drew again after the last draw", event.seat)
    if len(event.cards) > held:
        return Fault(f"{name} discarded {count_of(len(event.cards))}, of only {held}", event.seat)
    return None


@check("wrong-card-count", Settlement)
def too_few_cards(table: Table, _: Settlement) -> list[Fault]:
    faults, due = [], table.game.streets[0].down
    for player in table.order:
        if 0 < player.first_down < due and table.actions:
            message = f"{player.name} had {count_of(player.first_down)} face down, not {due}"
            faults.append(Fault(message, player.seat, at=player.first_dealt_at))
        elif 0 < player.drew_short_at < table.last_action_at:
            message = f"{player.name} drew fewer cards than they discarded"
            faults.append(Fault(message, player.seat, at=player.drew_short_at))
    return faults


@check("wrong-card-count", Settlement)
def wrong_board_count(table: Table, _: Settlement) -> list[Fault]:
    faults, game = [], table.game
    for number, (turned, at) in table.deal.board_counts.items():
        street = game.streets[number]
        played_on = number < table.street or table.last_action_at > at
        if turned == street.board or (turned < street.board and not played_on):
            continue
        if not (game.shared_last_card and turned == 1 and number == len(game.streets) - 1):
            message = f"the board took {count_of(turned)} on {street.phrase}, not {street.board}"
            faults.append(Fault(message, at=at))
        elif not table.deal.ran_short:
            faults.append(Fault("a card was shared, though there were enough for all", at=at))
    return faults


@check("illegal-run", BoardDealt, echoes=("illegal-run",))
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
    return Fault(message, severity=Severity.VIOLATION if strict else None, at=0)
