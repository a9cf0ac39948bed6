"""What comes next at a live table, and the moves that would do it rightly."""

from collections import Counter
from collections.abc import Iterator

from attrs import evolve, frozen

from ledger import events as ev
from ledger.cards import UNKNOWN
from ledger.events.seating import AnteFrom
from replay.dealer.next_hand import posts
from replay.dealer.offer import empties, wager
from replay.dealer.setup import Setup
from replay.judging.replayer import Replayer
from replay.live.moves import Move, ask_amount, ask_cards, ask_spot, ask_who, move, rake
from replay.settlement.division import awards
from replay.settlement.house import MAIN_BETS, HouseSettlement
from replay.settlement.settlement import Settlement
from replay.story.turns import Choice, ToAct, to_act
from replay.table.player import Player
from replay.table.stakes import in_chips
from replay.table.table import Table


@frozen
class Prompt:
    words: str
    moves: tuple[Move, ...] = ()
    cards: Move | None = None  # Cards are due, so its question is asked without a tap.
    hint: str | None = None
    seat: ev.Seat | None = None  # Whose move or cards it is.


def prompt(table: Table, replayer: Replayer, turn: ToAct | None) -> Prompt:
    """For a hand that is not over. `table` is as its last event left it."""
    settlement = replayer.settlement
    if replayer.void:
        cancel = move(table, "Give the chips back", ev.Cancelled())
        return Prompt("The hand is void", (cancel,))
    if isinstance(settlement, HouseSettlement):
        return _against_house(table, settlement, turn)
    live = _contenders(table)
    if len(live) > 1:
        if due := _unposted(table, turn) or _cards_due(table, table.street):
            return due
        if not turn and not table.betting_started and (first := table.round.to_act):
            turn = to_act(table, ev.Checked(first.seat))  # The blind's owner had nothing to post.
        if turn:
            return _betting(table, turn)
        if not table.on_last_street and (due := _cards_due(table, table.street + 1)):
            return due
        if due := _other_boards(table, replayer):
            return due
        if unseen := [player for player in live if not player.tabled]:
            return _showing(table, unseen)
    return _payout(table, settlement)


def _contenders(table: Table) -> list[Player]:
    return [player for player in table.order if player.live and not player.mucked_at]


def _unposted(table: Table, turn: ToAct | None) -> Prompt | None:
    """The forced bets were taken back, and the hand cannot begin without them."""
    if turn or table.street or table.actions or table.last_card_at or table.big_blind:
        return None
    seats = [ev.Seated(player.seat, player.name, player.stack) for player in table.order]
    payer = table.header.ante_from
    setup = Setup(table.header, seats, book=table.book, big_blind_ante=payer is AnteFrom.BIG_BLIND)
    made = {(each.kind, each.seat if each.kind is ev.Post.ANTE else 0) for each in table.posts}
    due = [
        each
        for each in posts(setup, payer is AnteFrom.BUTTON)
        if isinstance(each, ev.Posted)
        and (each.kind, each.seat if each.kind is ev.Post.ANTE else 0) not in made
    ]
    return Prompt("The forced bets", (move(table, "Post them", *due),)) if due else None


# Betting


def _betting(table: Table, turn: ToAct) -> Prompt:
    player = table.players[turn.seat]
    moves = [each for choice in turn.choices for each in _moves(table, player, choice)]
    hints = [f"Raising is closed: {turn.closed}."] * bool(turn.closed)
    hints += [f"{' or '.join(turn.others)} may start instead."] * bool(turn.others)
    return Prompt(f"{turn.name} to act", tuple(moves), None, " ".join(hints) or None, turn.seat)


def _moves(table: Table, player: Player, choice: Choice) -> Iterator[Move]:
    seat, label, scale = player.seat, _capital(choice.words), table.header.scale
    least, most = (in_chips(each, scale) if each else 0 for each in (choice.least, choice.most))
    match choice.action:
        case "fold":
            yield move(table, label, ev.Folded(seat))
        case "check":
            yield move(table, label, ev.Checked(seat))
        case "call":
            yield move(table, label, ev.Called(seat, least, empties(player, least)))
        case "bring-in":
            yield move(table, label, ev.BroughtIn(seat, least or None, empties(player, least)))
        case "wager":
            raised = move(
                table, f"Raise {table.money(least)}", ev.Wagered(seat, ev.Spot.RAISE, least)
            )
            yield from [raised] * (least <= player.behind)
        case _ if least == most:
            yield move(table, label, wager(table, seat, least))
        case _:
            verb = "Bet" if choice.action == "bet" else "Raise to"
            yield move(table, f"{verb} {table.money(least)}", wager(table, seat, least))
            stand_in = evolve(wager(table, seat, least), all_in=False)
            field = "amount" if isinstance(stand_in, ev.Bet) else "to"
            pot = table.pot + 2 * table.round.level - player.put
            likely = [("Pot", pot)] * (least < pot < most) + [("Least", least), ("Most", most)]
            question = ask_amount(table, f"{player.name}: {verb.lower()}", field, likely, label)
            yield move(table, f"{verb.split()[0]}…", stand_in, ask=[question])
            if most:
                whole = "All-in" if empties(player, most - player.put) else "Maximum"
                whole = "梭哈 Show hand" if table.game.suits_break_ties else whole
                yield move(table, f"{whole} {table.money(most)}", wager(table, seat, most))


def _capital(words: str) -> str:
    return words[:1].upper() + words[1:]


# Dealing


def _cards_due(table: Table, number: int) -> Prompt | None:
    """The next cards of a street. Those that come face down and change nothing are passed over."""
    street, live, is_open = table.game.streets[number], _contenders(table), number == table.street
    if is_open and table.betting_started:
        return None
    if street.draw:
        return _draw(table, [p for p in live if p.drew_on < number or p.draw_due > 0], number)
    if street.board:
        due = street.board - table.deal.board_counts.get(number, (0, 0))[0]
        if due > 0:
            return _board(table, _capital(street.phrase), due, _ways_to_run(table))
        behind = len(table.deal.board) - len(table.deal.other_runs.get(2, ()))
        if table.game.boards > 1 and behind > 0:
            return _board(table, f"{_capital(street.phrase)} of board 2", behind, board=2)
    down = (UNKNOWN,) * street.down
    if street.up:
        for player in live:
            if (due := table.game.upcards_by[number] - player.up_dealt) > 0:
                words = f"{player.name}'s upcard{'s' * (due > 1)}"
                dealt = ev.Dealt(player.seat, () if player.up_dealt else down)
                cards = move(table, words, dealt, ask=[ask_cards(words, due, "up")])
                return Prompt(words, (), cards, _capital(street.phrase), player.seat)
        return None
    deals = [ev.Dealt(player.seat, down) for player in live if player.dealt_on < number]
    if not (down and deals) or table.deal.board:
        return None
    dealt_down = move(table, "Dealt face down", *deals)
    if table.game.shared_last_card and table.stub + table.street < len(live) + 2:
        return _board(table, "One card for everybody", 1, (dealt_down,))
    return Prompt(_capital(street.phrase), (dealt_down,))


def _board(
    table: Table, words: str, count: int, moves: tuple[Move, ...] = (), board: int = 1
) -> Prompt:
    cards = move(table, words, ev.BoardDealt((), board), ask=[ask_cards(words, count)])
    return Prompt(words, moves, cards)


def _ways_to_run(table: Table) -> tuple[Move, ...]:
    is_locked = sum(not player.all_in for player in _contenders(table)) < 2
    if not is_locked or table.is_tournament or table.game.boards > 1 or table.noted(ev.RunsAgreed):
        return ()
    ways = {2: "Run it twice", 3: "Run it three times"}
    allowed = [runs for runs in ways if runs <= table.book.most_runs]
    return tuple(move(table, ways[runs], ev.RunsAgreed(runs)) for runs in allowed)


def _other_boards(table: Table, replayer: Replayer) -> Prompt | None:
    for at, agreed in table.noted(ev.RunsAgreed)[-1:]:
        shared = sum(
            len(e.cards) for n, e in replayer.events if n < at and type(e) is ev.BoardDealt
        )
        for board in range(2, agreed.boards + 1):
            due = table.game.board_size - shared - len(table.deal.other_runs.get(board, ()))
            if due > 0:
                return _board(table, f"Board {board}", due, board=board)
    return None


def _draw(table: Table, waiting: list[Player], number: int) -> Prompt | None:
    if not waiting:
        return None
    player = waiting[0]
    seat, unseen = player.seat, (UNKNOWN,)
    moves = [move(table, "Stands pat", ev.Discarded(seat, ()))]
    for count in range(1, table.game.downcards_by[0] + 1):
        events = ev.Discarded(seat, unseen * count), ev.Dealt(seat, unseen * count)
        moves.append(move(table, f"Draws {count}", *events))
    if player.drew_on == number:
        moves = [move(table, f"Gets {player.draw_due}", ev.Dealt(seat, unseen * player.draw_due))]
    return Prompt(f"{player.name} to draw", tuple(moves), seat=seat)


# The showdown and the payout


def _showing(table: Table, unseen: list[Player]) -> Prompt:
    first, game = unseen[0], table.game
    count = game.downcards_by[-1] - (game.shared_last_card and bool(table.deal.board))
    words = "The house's cards" if first.seat == ev.HOUSE else f"{first.name} shows"
    cards = move(table, words, ev.Shown(first.seat), ask=[ask_cards(words, count)])
    moves = [move(table, f"{first.name} mucks", ev.Mucked(first.seat))] * (not table.is_banked)
    if unseen[1:]:
        ask = [ask_who(unseen[1:], "Who shows?"), ask_cards("Their cards", count)]
        moves.append(move(table, "Another shows…", ev.Shown(0), ask=ask))
    return Prompt(words, tuple(moves), cards, seat=first.seat)


def _payout(table: Table, settlement: Settlement) -> Prompt:
    payments, pots = settlement.payments, settlement.division
    given = {back.seat for _, back in table.noted(ev.BetReturned)}
    events: list[ev.Event] = [
        ev.BetReturned(seat, chips)
        for seat, chips in settlement.returns.items()
        if seat not in given and seat not in payments.won
    ]
    if settlement.right_rake > payments.rake:
        events.append(ev.Raked(settlement.right_rake - payments.rake))
    paid, due = Counter(settlement.paid), Counter[ev.Seat]()
    for number in reversed(range(len(pots))):
        for seat, chips in awards(pots[number]).items():
            covered = min(chips, max(0, paid[seat]))
            paid[seat] -= covered
            if chips > covered:
                due[seat] += chips - covered
                events.append(ev.Won(seat, chips - covered, number if len(pots) > 1 else None))
    left = max(0, settlement.shortfall)
    chips_paid = ask_amount(table, "Chips paid", likely=[("All", left)])
    who = ask_who(table.order, "Who was paid?")
    moves = [move(table, "Paid otherwise…", ev.Won(0, 0), ask=[who, chips_paid])]
    moves += [rake(table)] * (not table.is_tournament)
    if not due or not settlement.decided or due.total() > left:
        hint = None if settlement.decided else "The cards that are known do not prove a winner."
        return Prompt(f"{table.money(left)} is still to be paid", tuple(moves), hint=hint)
    shares = ", ".join(f"{table.name(seat)} {table.money(chips)}" for seat, chips in due.items())
    return Prompt("The payout", (move(table, f"Pay {shares}", *events), *moves))


# Against the house


def _against_house(table: Table, settlement: HouseSettlement, turn: ToAct | None) -> Prompt:
    if turn:
        return _betting(table, turn)
    bets, turned, ante = settlement.bets, len(table.deal.board), table.header.ante or 0
    if not bets and not turned:
        antes = [
            ev.Wagered(player.seat, ev.Spot.ANTE, ante)
            for player in table.order
            if player.behind >= ante
        ]
        return Prompt("The antes", (move(table, "Everyone antes", *antes),) if antes else ())
    if turned < table.game.board_size:
        spots = ask_spot(spot for spot in ev.Spot if spot not in MAIN_BETS)
        stake = ask_amount(table, "The side bet", likely=[("As the ante", ante)])
        side = move(
            table,
            "Side bet…",
            ev.Wagered(0, ev.Spot.ANTE, 0),
            ask=[ask_who(table.order), spots, stake],
        )
        return _board(table, f"Board card {turned + 1}", 1, () if turned else (side,))
    open_bets = [bet for bet in bets if bet.at is None]
    undecided = [bet for bet in open_bets if bet.outcome is None]
    holders = [table.players[ev.HOUSE]] * any(bet.spot in MAIN_BETS for bet in undecided)
    holders += [p for p in table.order if any(bet.seat == p.seat for bet in undecided)]
    if unseen := [p for p in holders if not (p.tabled or p.mucked_at or len(p.cards) > 1)]:
        return _showing(table, unseen)
    for bet in open_bets:
        if bet.outcome is ev.Outcome.WIN and bet.due is None:
            words = f"{table.name(bet.seat)} wins on {bet.spot.replace('-', ' ')}"
            won = ev.WagerSettled(bet.seat, bet.spot, bet.outcome)
            ask = [ask_amount(table, "Winnings, on top of the stake", "winnings")]
            hint = "The rule book gives no odds for it."
            return Prompt(words, (move(table, "Paid…", won, ask=ask),), hint=hint, seat=bet.seat)
    settled = [
        ev.WagerSettled(bet.seat, bet.spot, bet.outcome, max(0, bet.due or 0))
        for bet in open_bets
        if bet.outcome
    ]
    if not settled:
        return Prompt("The house's results", hint="The known cards do not decide every bet.")
    return Prompt("The payout", (move(table, "Settle every bet", *settled),))
