"""Sets up a betting round: its sizes, its limits, and who starts."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from ledger.events import Betting, Post
from ledger.money import Chips
from replay.rules.game import Opener, Size
from replay.table.player import BOTTOMLESS, NOT_YET, Player
from replay.table.round import Round
from replay.table.showing import best_showing, bring_in_owners, pair_showing
from replay.table.stakes import in_chips

if TYPE_CHECKING:
    from replay.table.table import Table


def open_round(table: Table) -> Round:
    game, stakes, first = table.game, table.stakes, table.street == 0
    fixed = stakes.betting is Betting.LIMIT
    round = Round(table.order, table.book, fixed, stakes.small_bet)
    if fixed:
        _fix_limits(table, round)
    elif stakes.betting is Betting.POT_LIMIT or (
        first and stakes.betting is Betting.POT_LIMIT_PREFLOP
    ):
        round.pot_limit = _pot_limit(table, round)
    if game.capped_by_shortest_stack or game.show_hand_last_only or game.maximum_by_round:
        round.ceiling = _ceiling(table)
    if not game.streets[table.street].betting or game.is_banked:
        return round
    if game.is_stud:
        _open_stud(table, round)
    elif first:
        _open_after_blinds(table, round)
    else:
        round.start_from(0)
        if table.button is None:
            round.openers = tuple(table.order)
    return round


def _fix_limits(table: Table, round: Round) -> None:
    book, size = table.book, table.game.streets[table.street].size
    if size is Size.BIG:
        round.step = table.stakes.big_bet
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


def _open_after_blinds(table: Table, round: Round) -> None:
    stakes, book = table.stakes, table.book
    posted = max([player.put for player in table.order], default=0)
    round.level = round.base = max(stakes.big_blind, stakes.kill, posted)
    round.count = 1 if round.level else 0
    if book.short_big_blind == "either":
        round.short_blind = posted
    last = table.big_blind
    for post in table.posts:
        # A straddler acts last. A killer keeps their normal turn.
        if post.kind is Post.STRADDLE and table.players[post.seat].put >= posted:
            last = table.players[post.seat]
            if not round.fixed and book.raise_over_straddle == "straddle":
                round.step = max(round.step, last.put)
    antes_count = (table.game.antes_count or book.short_deck_antes_count) and not round.fixed
    if antes_count and any(post.kind is Post.BUTTON_BLIND for post in table.posts):
        round.step += table.header.ante or stakes.big_blind
    round.start_from(table.order.index(last) + 1 if last else 0)
    if last is None and (table.button is None or round.level):
        round.openers = tuple(table.order)


def _open_stud(table: Table, round: Round) -> None:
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


def _pot_limit(table: Table, round: Round) -> Callable[[Player], Chips]:
    book, stakes = table.book, table.stakes

    def most(player: Player) -> Chips:
        pot, put = table.pot, player.put
        if table.street == 0 and table.big_blind:
            # Before the flop a short or missing blind counts as if it were posted in full.
            small = stakes.small_blind
            if book.pot_limit_blinds == "small-as-big" and table.big_blind.seen == NOT_YET:
                small = stakes.big_blind if table.small_blind or small else 0
            for blind, full in ((table.small_blind, small), (table.big_blind, stakes.big_blind)):
                missing = max(0, full - (blind.put if blind else 0))
                pot += missing
                put += missing if blind is player else 0
            if not book.pot_limit_antes:
                pot -= sum(other.ante for other in table.order)
        pot += round.level - put
        if book.pot_limit_rounding:
            pot += -pot % max(1, in_chips(book.pot_limit_rounding, table.header.scale))
        return round.level + pot

    return most


def _ceiling(table: Table) -> Callable[[Player], Chips]:
    """梭哈's further limits on a street's wager, beyond the maximum for the hand."""
    game, maximum = table.game, table.header.maximum

    def most(player: Player) -> Chips:
        limits = [BOTTOMLESS]
        if game.capped_by_shortest_stack:
            limits += [other.put + other.behind for other in table.order if other.live]
        if maximum and game.maximum_by_round:
            by_round = (table.stakes.small_bet, maximum // 4, maximum // 2, maximum)
            limits.append(by_round[table.street])
        if maximum and game.show_hand_last_only and not table.on_last_street:
            limits.append(maximum - player.ante - player.stake - 1)
        return min(limits)

    return most
