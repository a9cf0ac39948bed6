"""What happened at each event, in a dealer's words."""

from ledger import events as ev
from ledger.cards import UNKNOWN, Cards, known
from ledger.formats.sheet import predicate, statement
from replay.checks.cards import count_of
from replay.settlement.reasons import listed
from replay.table.player import Player
from replay.table.table import Table


def capital(words: str) -> str:
    """For words of our own. A player's name must stay as it is written."""
    return words[:1].upper() + words[1:]


def _cards(cards: Cards) -> str:
    return " ".join(cards) if known(cards) else count_of(len(cards))


def _pot(number: int | None) -> str:
    return "the pot" if number is None else f"side pot {number}" if number else "the main pot"


def sentence(table: Table, event: ev.Event) -> str:
    if isinstance(event, ev.PlayerEvent):
        name = "The house" if event.seat == ev.HOUSE else table.name(event.seat)
        return f"{name} {deed(table, event)}"
    return _happening(table, event)


def deed(table: Table, event: ev.PlayerEvent) -> str:
    """What follows the player's name. The table is as the event left it."""
    words = _wager(table, event) or _other_deed(table, event)
    moved_chips = isinstance(event, ev.Posted | ev.BroughtIn | ev.Called | ev.Bet | ev.Raised)
    player = table.players[event.seat] if moved_chips else None
    if not player or not player.all_in:
        return words
    return f"{words} and {'is in for the maximum' if at_maximum(table, player) else 'is all-in'}"


def at_maximum(table: Table, player: Player) -> bool:
    """They have chips left, but the table lets them wager no more."""
    return player.paid_in == table.header.maximum and player.left > 0


def _wager(table: Table, event: ev.PlayerEvent) -> str | None:
    money = table.money
    match event:
        case ev.Posted(_, ev.Post.ANTE, chips):
            return f"antes {money(chips)}"
        case ev.Posted(_, ev.Post.DEAD, chips):
            return f"posts {money(chips)} dead"
        case ev.Posted(_, ev.Post.ENTRY, chips):
            return f"posts {money(chips)} to be dealt in"
        case ev.Posted(_, kind, chips):
            return f"posts the {kind.replace('-', ' ')} of {money(chips)}"
        case ev.BroughtIn(_, stated):
            return f"brings in for {money(stated or 0)}"
        case ev.Called(_, stated):
            return f"calls {money(stated or 0)}"
        case ev.Bet(_, chips):
            return f"bets {money(chips)}"
        case ev.Raised(_, to):
            return f"{'completes' if event.completes else 'raises'} to {money(to)}"
        case ev.Wagered(_, spot, chips):
            return f"wagers {money(chips)} on {spot}"
    return None


def _other_deed(table: Table, event: ev.PlayerEvent) -> str:
    money = table.money
    match event:
        case ev.Seated(seat, _, stack, out):
            chips = "" if stack is None else f" with {money(stack)}"
            return f"is {'sitting out ' * out}in seat {seat}{chips}"
        case ev.BoughtIn(_, chips):
            return f"buys in for {money(chips)}"
        case ev.Folded():
            return "folds"
        case ev.Checked():
            return "checks"
        case ev.Held(_, down, up):
            return f"has {_cards(down + up)}"
        case ev.Dealt(_, down, up):
            faces = [f"{_cards(c)} {way}" for c, way in ((down, "down"), (up, "up")) if c]
            return f"is dealt {' and '.join(faces) if up else _cards(down)}"
        case ev.Discarded(_, cards):
            return f"discards {_cards(cards)}" if cards else "stands pat"
        case ev.Shown(seat, cards):
            return f"shows {' '.join(cards or table.players[seat].shown)}".strip()
        case ev.Mucked(_, cards):
            return "mucks" if set(cards) <= {UNKNOWN} else f"mucks {_cards(cards)}"
        case ev.BetReturned(_, chips):
            return f"takes back {money(chips)} uncalled"
        case ev.Won(_, chips, pot):
            return f"is paid {money(chips)}" + ("" if pot is None else f" from {_pot(pot)}")
        case ev.CashedOut(_, chips):
            return f"cashes out for {money(chips)}"
        case ev.PaidAside(_, chips, reason):
            return f"{'pays' if chips < 0 else 'receives'} {money(abs(chips))} for {reason}"
        case ev.StackCounted(_, stack):
            return f"ends with {money(stack)}"
        case ev.WagerSettled(_, spot, ev.Outcome.WIN, winnings):
            return f"is paid {money(winnings)} on {spot}"
        case ev.WagerSettled(_, spot, outcome):
            return f"{'pushes' if outcome is ev.Outcome.PUSH else 'loses'} the {spot} bet"
    return predicate(event, table.header.scale)


def _happening(table: Table, event: ev.Event) -> str:
    money, street = table.money, table.game.streets[table.street]
    match event:
        case ev.HandStarted():
            return "The hand begins"
        case ev.StreetBegan():
            return f"{capital(street.phrase)} begins"
        case ev.BoardDealt(cards, board):
            return f"{'The board' if board == 1 else f'Board {board}'} takes {_cards(cards)}"
        case ev.Burned(cards):
            return f"The dealer burns {_cards(cards)}"
        case ev.RunsAgreed(boards):
            return f"The players agree to run it {'twice' if boards == 2 else f'{boards} times'}"
        case ev.HouseMoneyAdded(chips):
            return f"The house adds {money(chips)} to the pot"
        case ev.Raked(chips, kind):
            return f"The house takes {money(chips)} as {kind}"
        case ev.PotStated(chips, pot, after_rake):
            return f"The record gives {_pot(pot)} as {money(chips)}{' after rake' * after_rake}"
        case ev.RaiseCapHit():
            return "The dealer says that the betting is capped"
        case ev.Showdown():
            return "The showdown begins"
        case ev.LineUnread():
            return "A line of the record was not understood"
        case ev.Restated(fact, seat):
            whose = "" if seat is None else f" for {party(table, seat)}"
            return f"The log says again: {fact.replace('-', ' ')}{whose}"
        case ev.CutShort():
            return "The record stops here"
        case ev.TakenBack(position):
            return f"Event {position} is taken back as a slip"
        case ev.Decision():
            return decision(table, event)
        case ev.OfPlayer(name):
            return f"{name} {_between_hands(table, event)}"
        case ev.DealerChanged(dealer):
            return f"{dealer} takes over the deal"
        case ev.BlindsChanged(small, big, ante):
            stakes = {"small blind": small, "big blind": big, "ante": ante}
            new = [f"the {what} is now {money(c)}" for what, c in stakes.items() if c is not None]
            return capital(listed(new)) if new else "The stakes change"
        case ev.BreakLogged():
            return "The log states every change to a stack before the next deal"
    return capital(statement(event, {p.seat: p.name for p in table.seated}, table.header.scale))


def _between_hands(table: Table, event: ev.OfPlayer) -> str:
    money = table.money
    match event:
        case ev.ChipsBought(_, chips, add_on):
            return f"{'adds on' if add_on else 'buys in for'} {money(chips)}"
        case ev.ChargePaid(_, chips, kind):
            return f"tips {money(chips)}" if kind == "tip" else f"pays {money(chips)} for {kind}"
        case ev.StackChanged(_, chips):
            return f"has their stack set to {money(chips)}"
        case ev.Renamed(_, new_name):
            return f"is now {new_name}"
    deeds = {ev.SatDown: "sits down", ev.StoodUp: "stands up", ev.LeftTable: "leaves"}
    stack = getattr(event, "stack", None)
    return deeds[type(event)] + ("" if stack is None else f" with {money(stack)}")


def decision(table: Table, event: ev.Decision) -> str:
    match event:
        case ev.Ruled(codes=codes, transfers=transfers):
            paid = [payment(table, each, "pays") for each in transfers]
            did = f"ruled on {listed(codes) if codes else 'the hand'}"
            did += f" ({'; '.join(paid)})" if paid else ""
            forgiven = [payment(table, each, "owed") for each in event.forgiven]
            did += f", and forgave what was left ({'; '.join(forgiven)})" if forgiven else ""
        case ev.Amended(successor=successor):
            did = f"replaced this hand with @{successor}"
        case ev.Voided(record_only=record_only):
            did = "withdrew this record" if record_only else "voided the hand"
        case _:
            did = "undid the void"
    return f"{event.by} {did}: {event.why}"


def party(table: Table, seat: ev.Seat) -> str:
    return "the house" if seat == ev.HOUSE else table.name(seat)


def payment(table: Table, transfer: ev.Transfer, verb: str) -> str:
    payer = "The house" if transfer.payer == ev.HOUSE else table.name(transfer.payer)
    return f"{payer} {verb} {party(table, transfer.payee)} {table.money(transfer.amount)}"


def milestone(table: Table, event: ev.Milestone) -> str:
    """A turning point that the replay itself worked out."""
    money = table.money
    match event:
        case ev.RaiseCapHit(level):
            return f"The betting is capped at {money(level or 0)}"
        case ev.ShortAllIn(seat, to, full_to):
            short = f"{money(to)} is short of the full {money(full_to)}"
            return f"{table.name(seat)}'s all-in to {short}"
        case ev.SidePotFormed(pot, chips, eligible):
            return f"Side pot {pot} of {money(chips)} is for {listed(map(table.name, eligible))}"
    return "The betting is over, and the hands go to a showdown"
