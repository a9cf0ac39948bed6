"""The most that may be wagered on a street, where the table and not the stack decides."""

from ledger.events import Betting, Post, Posted
from ledger.money import Chips
from replay.table.player import BOTTOMLESS, NOT_YET, Player
from replay.table.stakes import in_chips
from replay.table.state import TableState


def pot_limit(table: TableState, player: Player, level: Chips) -> Chips:
    betting = table.stakes.betting
    preflop = table.street == 0
    if betting is not Betting.POT_LIMIT and not (preflop and betting is Betting.POT_LIMIT_PREFLOP):
        return BOTTOMLESS
    is_unknown = table.account.pot_unknown or table.position < table.account.pot_told_at
    return BOTTOMLESS if is_unknown else pot_sized(table, player, level)


def pot_sized(table: TableState, player: Player, level: Chips) -> Chips:
    """The total for a call, and then the whole pot."""
    book, pot = table.book, table.pot + level - player.put
    if table.street == 0 and not (table.is_stud or table.account.blinds_gathered):
        pot += _blinds_not_there(table, player)
        if not book.pot_limit_antes:
            pot -= sum(other.ante for other in table.order)
    if book.pot_limit_rounding:
        pot += -pot % max(1, in_chips(book.pot_limit_rounding, table.header.scale))
    return level + pot


def third_blind(table: TableState) -> Posted | None:
    """The last blind of a 1-2-5 or 5-5-10 game, which records write as a straddle."""
    post = next((each for each in table.posts if each.kind is Post.STRADDLE), None)
    if not (post and table.book.third_blind and table.big_blind):
        return None
    small, big = table.stakes.small_blind, table.stakes.big_blind
    before = table.order[table.order.index(table.players[post.seat]) - 1]
    sized = is_one_two_five(table, post) or (small == big and post.amount == 2 * big)
    return post if sized and before is table.big_blind else None


def is_one_two_five(table: TableState, third: Posted) -> bool:
    stakes = table.stakes
    in_ratio = (stakes.big_blind, third.amount) == (2 * stakes.small_blind, 5 * stakes.small_blind)
    return in_ratio and stakes.betting is Betting.POT_LIMIT


def _blinds_not_there(table: TableState, player: Player) -> Chips:
    """Before the flop a short or missing blind counts as if it were posted in full."""
    small_seat, big_seat = table.blind_seats()
    small, big = table.small_blind, table.big_blind or big_seat
    if big is None:
        return 0
    if small is None and small_seat is not big:
        small = small_seat
    small_size, big_size = table.stakes.small_blind, table.stakes.big_blind
    third = third_blind(table)
    if third and is_one_two_five(table, third) and table.players[third.seat].seen == NOT_YET:
        small_size = big_size = third.amount  # Both are rounded up to it.
    elif table.book.pot_limit_blinds == "small-as-big" and big.seen == NOT_YET:
        small_size = big_size if table.small_blind or small_size else 0
    missing = 0
    for blind, size in ((small, small_size), (big, big_size)):
        if blind is not player:  # Their own is made up by their call.
            missing += max(0, size - (blind.put if blind else 0))
    return missing


def ceiling(table: TableState, player: Player) -> Chips:
    """梭哈's further limits, beyond the maximum for the hand."""
    game, maximum, most = table.game, table.header.maximum, BOTTOMLESS
    if game.capped_by_shortest_stack:
        most = min([most] + [other.put + other.behind for other in table.order if other.live])
    if maximum and game.maximum_by_round:
        most = min(
            most, (table.stakes.small_bet, maximum // 4, maximum // 2, maximum)[table.street]
        )
    if maximum and game.show_hand_last_only and not table.on_last_street:
        most = min(most, maximum - player.ante - player.stake - 1)
    return most
