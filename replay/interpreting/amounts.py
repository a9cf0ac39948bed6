"""The amounts that a table knows without being told: forced bets, fixed sizes and the pot."""

from ledger.events import (
    Action,
    Bet,
    Betting,
    Called,
    Event,
    Measure,
    Measured,
    Move,
    Moved,
    Post,
    Posted,
    PostedDue,
    Raised,
    SmallBlindDead,
    WentAllIn,
)
from ledger.events.seating import AnteFrom
from ledger.money import Chips
from replay.interpreting.retelling import Retelling
from replay.table.limits import pot_sized
from replay.table.player import BOTTOMLESS, Player
from replay.table.table import Table


def wager_to(table: Table, player: Player, to: Chips, all_in: bool = False) -> Action:
    """The plain action that brings a player's wager on this street to a total."""
    level = table.round.level
    if to <= level and level:
        return Called(player.seat, max(0, to - player.put), all_in)
    return Raised(player.seat, to, all_in) if level else Bet(player.seat, to - player.put, all_in)


def sized(telling: Retelling, action: Action) -> Action:
    """An action with its amount, if it was told without one or by another measure."""
    player = telling.table.players[action.seat]
    if isinstance(action, Moved):
        return _moved(telling, player, action.move)
    if not isinstance(action, Measured):
        return action
    if action.measure is Measure.ALL_IN_FOR:
        return _all_in_for(telling, player, action.amount)
    if action.measure is Measure.CALL_TO:
        return Called(player.seat, max(0, action.amount - player.put))
    by = telling.table.round.level + action.amount
    if action.measure is Measure.RAISE_BY:
        return Raised(player.seat, by)
    sizes = telling.table.turn_for(player).sizes
    fitting = {to for to in (by, action.amount) if to in sizes or not telling.table.round.level}
    if len(fitting) == 1:
        return Raised(player.seat, fitting.pop())
    money = telling.table.money
    raise telling.question(
        f"did {player.name} raise to {money(action.amount)}, or by that much to {money(by)}? "
        "Write 'raises to' or 'raises by'"
    )


def _moved(telling: Retelling, player: Player, move: Move) -> Action:
    table = telling.table
    turn, round, name = table.turn_for(player), table.round, player.name
    if move is Move.SHOW_HAND:
        return WentAllIn(player.seat)
    if move is Move.POT or move is Move.HALF_POT:
        to = _share_of_pot(telling, player, move)
    elif move is Move.MINIMUM or (move is Move.COMPLETE and not round.fixed):
        to = turn.least
    elif len(turn.sizes) == 1 or (turn.sizes and turn.all_in <= turn.sizes[0]):
        to = turn.sizes[0]
    elif turn.sizes:
        sizes = " or ".join(map(table.money, turn.sizes))
        raise telling.question(f"{name} could make it {sizes} here; say which")
    elif round.fixed:
        raise telling.question(f"{name}'s wager needs its amount, or a header such as 'bets: 4/8'")
    else:
        raise telling.question(f"{name}'s wager needs its amount, since the limit is not fixed")
    if move is Move.COMPLETE and not (round.completing or round.bring_in):
        return Called(player.seat)  # As the small blind does.
    if to >= turn.all_in:
        return WentAllIn(player.seat)
    if move is Move.COMPLETE:
        return Raised(player.seat, to, completes=True)
    return wager_to(table, player, to)


def _share_of_pot(telling: Retelling, player: Player, move: Move) -> Chips:
    table = telling.table
    level = table.round.level
    if table.stakes.betting is Betting.LIMIT:
        raise telling.question(f"the limit is fixed, so {player.name}'s wager needs its amount")
    if table.account.pot_unknown:
        raise telling.question(
            "the size of the pot is not known; give the wager's amount, or first say 'pot is 75'"
        )
    whole = pot_sized(table, player, level)
    if move is Move.POT:
        return max(whole, table.turn_for(player).least)
    half, odd = divmod(whole - level, 2)
    if odd:
        low, high = table.money(level + half), table.money(level + half + 1)
        raise telling.question(f"half the pot may make it {low} or {high}; give the amount")
    return level + half


def _all_in_for(telling: Retelling, player: Player, figure: Chips) -> Action:
    """People count an all-in with the chips already wagered, or without. The stack tells which."""
    table = telling.table
    most, money = table.turn_for(player).all_in, table.money
    if most > BOTTOMLESS // 2:
        if player.put:
            telling.assume(
                f"{player.name}'s all-in for {money(figure)} is taken to include the "
                f"{money(player.put)} that they had already wagered on this street"
            )
    elif figure in (most, most - player.put, player.stack, table.header.maximum):
        return WentAllIn(player.seat)
    elif figure < most and (table.account.has_gaps or table.account.any_order):
        telling.assume(
            f"{player.name} is all-in for {money(figure)}, so the other {money(most - figure)} "
            "of their stack is taken to have gone before the record begins",
            is_gap=True,
        )
    elif figure < most:
        raise telling.question(
            f"{player.name} could go to {money(most)}; was the wager {money(figure)} with chips "
            f"left, or all-in for {money(most)}? If neither, mend the stack"
        )
    else:
        return wager_to(table, player, figure)  # More than they had, which is a fault.
    return wager_to(table, player, figure, all_in=True)


def _size_of(table: Table, kind: Post) -> Chips:
    header, stakes = table.header, table.stakes
    if kind is Post.STRADDLE:
        return 2 * max([stakes.big_blind, *[player.put for player in table.order]])
    sizes = {
        Post.ANTE: header.ante,
        Post.SMALL_BLIND: header.small_blind,
        Post.DEAD: header.small_blind,
        Post.BIG_BLIND: stakes.big_blind,
        Post.ENTRY: stakes.big_blind,
        Post.BUTTON_BLIND: header.button_blind or header.ante,
        Post.KILL: stakes.kill,
    }
    return sizes[kind] or 0


def post_due(telling: Retelling, player: Player, kind: Post) -> None:
    """A player who cannot cover it posts what they have."""
    size = _size_of(telling.table, kind)
    if not size:
        keys = {Post.ANTE: "ante: 1", Post.BUTTON_BLIND: "button-blind: 1", Post.KILL: "kill: full"}
        raise telling.question(
            f"{player.name}'s {kind.replace('-', ' ')} needs its amount, "
            f"or a header such as '{keys.get(kind, 'blinds: 1/2')}'"
        )
    if player.behind > 0:
        telling.tell(Posted(player.seat, kind, min(size, player.behind)))


def _kinds_posted(events: list[Event]) -> set[Post]:
    return {event.kind for event in events if isinstance(event, Posted | PostedDue)}


def lacks_blinds(table: Table, events: list[Event]) -> bool:
    """Whether the header gives blinds, and nobody posts any."""
    header, game = table.header, table.game
    if game.is_stud or not game.streets[0].betting or not (header.big_blind or header.button_blind):
        return False
    if _kinds_posted(events) & {Post.SMALL_BLIND, Post.BIG_BLIND, Post.BUTTON_BLIND}:
        return False
    # A short deck's button may have put its blind in with its ante.
    posts = [event for event in events if isinstance(event, Posted) and event.seat == table.button]
    return not (
        game.button_blind and sum(post.amount for post in posts) > (header.ante or BOTTOMLESS)
    )


def is_a_blind(table: Table, event: Event | None) -> bool:
    """Whether a post that names no kind is just what its player owes as a blind."""
    if not isinstance(event, Posted) or event.kind is not Post.ENTRY:
        return False
    owed = zip(table.blind_seats(), (table.header.small_blind, table.header.big_blind), strict=True)
    return any(
        player and (player.seat, size) == (event.seat, event.amount) for player, size in owed
    )


def lacks_antes(table: Table, events: list[Event]) -> bool:
    return bool(table.header.ante) and Post.ANTE not in _kinds_posted(events)


def post_antes(telling: Retelling) -> None:
    table = telling.table
    header = table.header
    ante = table.money(header.ante or 0)
    if header.ante_from is None and header.big_blind and (header.ante or 0) >= header.big_blind:
        table.account.unposted = (
            f"nobody posts the ante of {ante}, which may be each player's or one for the table; "
            "write 'everyone antes', or give it as 'big blind ante:'"
        )
    elif header.ante_from is None:
        for player in table.order:
            post_due(telling, player, Post.ANTE)
        telling.assume(f"everybody is taken to have anted {ante}")
    elif payer := table.big_blind if header.ante_from is AnteFrom.BIG_BLIND else _button(table):
        post_due(telling, payer, Post.ANTE)
        telling.assume(f"{payer.name} is taken to have anted {ante} for the table")
    else:
        table.account.unposted = "nobody posts the ante, and the record does not say whose it is"


def _button(table: Table) -> Player | None:
    return table.players.get(table.button) if table.button is not None else None


def post_blinds(telling: Retelling, on_button: bool = False) -> None:
    table = telling.table
    first, big = table.blind_seats()
    is_dead = len(table.order) > 2 and any(type(e) is SmallBlindDead for e in telling.rest())
    small = None if on_button or is_dead else first
    if on_button:
        big = _button(table)
    elif is_dead and first:
        big = first
    if big is None or (table.header.kill and Post.KILL not in _kinds_posted([*telling.rest()])):
        lacking = "who posted the kill" if big else "where the button is"
        table.account.unposted = f"nobody posts the blinds, and the record does not say {lacking}"
        return
    posted = []
    if small and table.header.small_blind:
        post_due(telling, small, Post.SMALL_BLIND)
        posted.append(f"{small.name} {table.money(small.put)}")
    is_only = on_button or table.has_button_blind
    post_due(telling, big, Post.BUTTON_BLIND if is_only else Post.BIG_BLIND)
    posted.append(f"{big.name} {table.money(big.put)}")
    blinds = "blinds are" if posted[1:] else "blind is"
    telling.assume(f"the {blinds} taken as posted: {' and '.join(posted)}")
