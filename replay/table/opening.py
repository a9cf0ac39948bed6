"""Sets up a betting round: its sizes, its limits, and who starts."""

from ledger.events import Betting, Post
from replay.rules.game import Opener, Size
from replay.table.player import NOT_YET
from replay.table.round import Round
from replay.table.state import TableState
from replay.table.upcards import best_showing, bring_in_owners, pair_showing


def open_round(table: TableState) -> Round:
    game, stakes = table.game, table.stakes
    fixed = stakes.betting is Betting.LIMIT
    round = Round(table.order, table.book, fixed, stakes.small_bet)
    if fixed:
        _fix_limits(table, round)
    if table.betting_omitted:
        round.active = 0
    if not game.streets[table.street].betting or table.is_banked or table.betting_omitted:
        return round
    if table.street in table.account.unplayed:
        return round
    if table.street == 0 and table.account.blinds_gathered:
        round.start_from(0)
        round.openers = tuple(table.order)
    elif table.is_stud:
        _open_stud(table, round)
    elif table.street == 0:
        _open_after_blinds(table, round)
    else:
        round.start_from(0)
        # Where the blinds belie the button, we cannot say which of them play followed.
        small_seat = table.blind_seats()[0]
        if table.button is None or (small_seat and table.small_blind not in (None, small_seat)):
            round.openers = tuple(table.order)
    return round


def _fix_limits(table: TableState, round: Round) -> None:
    book, size = table.book, table.game.streets[table.street].size
    if size is Size.BIG:
        round.step = table.stakes.big_bet
        if other := table.stakes.other_big_bet:
            round.step, round.big_step = min(round.step, other), max(round.step, other)
    elif size is Size.EITHER or (
        (size is Size.OPEN_PAIR or (size is Size.OPEN_PAIR_IF_ALLOWED and book.open_pair))
        and pair_showing(table)
    ):
        round.big_step = table.stakes.big_bet

    two_rounds = len(table.game.streets) == 2 and book.two_round_raise_cap
    round.cap = 1 + (two_rounds or book.raise_cap)
    if book.heads_up == "event-final-two":
        if table.header.players_left == 2:
            round.cap = 0
        round.cap_in_doubt = table.header.players_left is None and len(table.order) == 2
    elif book.heads_up != "never" and round.active <= 2:
        round.cap = 0


def _open_after_blinds(table: TableState, round: Round) -> None:
    stakes, book = table.stakes, table.book
    posted = 0
    for player in table.order:
        posted = max(posted, player.put)
    round.level = round.base = stakes.kill or max(stakes.big_blind, posted)
    round.count = 1 if round.level else 0
    if round.fixed and 0 < 2 * round.level <= round.step:
        round.base, round.count, round.completing = 0, 0, True  # A blind below the bet.
    if book.short_big_blind == "either":
        round.short_blind = posted
    last = table.big_blind or (table.blind_seats()[1] if stakes.big_blind else None)
    for post in table.posts:
        # A straddler acts last. A killer keeps their normal turn, unless the room says otherwise.
        if post.kind is Post.KILL and book.kill and book.kill.killer_acts == "last":
            last = table.players[post.seat]
        if post.kind is Post.STRADDLE and table.players[post.seat].put >= posted:
            last = table.players[post.seat]
            if not round.fixed and book.raise_over_straddle == "straddle":
                round.step = max(round.step, last.put)
    antes_count = (table.game.antes_count or book.short_deck_antes_count) and not round.fixed
    if antes_count and table.has_button_blind:
        round.step += table.header.ante or stakes.big_blind
    round.start_from(table.order.index(last) + 1 if last else 0)
    # With no big blind posted, and nothing to excuse it, the record does not say who was next.
    excused = last is not None and (last.put > 0 or last.all_in)
    if not excused and (table.button is None or round.level):
        round.openers = tuple(table.order)


def _open_stud(table: TableState, round: Round) -> None:
    kills = [post for post in table.posts if post.kind is Post.KILL]
    if table.street == 0 and kills:
        round.level = round.base = max(table.stakes.kill, kills[0].amount)
        round.count = 1
        round.start_from(table.order.index(table.players[kills[0].seat]) + 1)
        return
    if table.street or table.game.opener is Opener.BEST_SHOWING:
        leaders = best_showing(table)
    else:
        leaders = bring_in_owners(table)
        if all(player.all_in for player in leaders):
            # The duty lapses, but whoever stays in must still put in the bring-in.
            round.level = table.stakes.bring_in
            round.completing = round.level < round.step
        else:
            round.bring_in = table.stakes.bring_in or NOT_YET
    starters = []
    for leader in reversed(leaders):
        round.start_from(table.order.index(leader))
        starters += [round.to_act] if round.to_act else []
    round.openers = tuple(starters)
