"""Were the antes, blinds, straddles and bring-in right?

Posts are judged together once the hand is over, since logs give them in any order.
"""

from collections.abc import Iterator

from ledger.events import (
    Action,
    Bet,
    Betting,
    BoughtIn,
    BroughtIn,
    Called,
    Checked,
    Folded,
    Post,
    Posted,
    Raised,
)
from ledger.money import Chips
from replay.checks.registry import Fault, check
from replay.report import Blame, Severity
from replay.rules.game import Opener
from replay.settlement.settlement import Settlement
from replay.table.player import Player
from replay.table.showing import bring_in_owners
from replay.table.table import Table


def _posts(table: Table, *kinds: Post) -> list[tuple[int, Posted]]:
    pairs = zip(table.post_positions, table.posts, strict=True)
    return [(at, post) for at, post in pairs if post.kind in kinds]


def _posted_everything(table: Table, player: Player) -> bool:
    posts = [post for post in table.posts if post.seat == player.seat]
    if player.stack is None:
        return any(post.all_in for post in posts)
    return sum(post.amount for post in posts) >= min(
        player.stack, table.header.maximum or player.stack
    )


def _one_ante_for_all(table: Table) -> bool:
    antes = [player for player in table.order if player.ante]
    if len(antes) != 1 or table.game.is_stud:
        return False
    return antes[0] is table.big_blind or antes[0].seat == table.button


@check("wrong-forced-bet", Settlement)
def wrong_forced_amount(table: Table, _: Settlement) -> Iterator[Fault]:
    """An ante, blind or kill was missing, was the wrong amount, or came from the wrong seat.

    A player may post less only by going all-in.
    """
    stakes, header = table.stakes, table.header
    dues = {
        Post.SMALL_BLIND: stakes.small_blind,
        Post.BIG_BLIND: stakes.big_blind,
        Post.BUTTON_BLIND: header.button_blind,
        Post.ENTRY: stakes.big_blind,
        Post.KILL: stakes.kill,
        Post.ANTE: header.ante,
    }
    for at, post in zip(table.post_positions, table.posts, strict=True):
        due = dues.get(post.kind)
        if not due or post.amount == due or _is_excused(table, post, due):
            continue
        kind = "blind to come in" if post.kind is Post.ENTRY else post.kind.replace("-", " ")
        yield Fault(
            f"{table.name(post.seat)} posted {table.money(post.amount)}, "
            f"but the {kind} was {table.money(due)}",
            post.seat,
            rule="kills" if post.kind is Post.KILL else None,
            at=at,
        )


def _is_excused(table: Table, post: Posted, due: Chips) -> bool:
    player = table.players[post.seat]
    if post.amount < due and _posted_everything(table, player):
        return True
    if post.kind is Post.ANTE:
        return _one_ante_for_all(table)  # Rooms size it by the blind, or by the table.
    if post.kind is Post.ENTRY and post.amount == table.stakes.kill:
        return True
    # A killer or a poster in a blind may make up the difference.
    live = (Post.SMALL_BLIND, Post.BIG_BLIND, post.kind)
    return post.kind in (Post.KILL, Post.ENTRY) and due == sum(
        each.amount for _, each in _posts(table, *live) if each.seat == post.seat
    )


@check("wrong-forced-bet", Settlement)
def missing_forced_bet(table: Table, _: Settlement) -> Iterator[Fault]:
    header = table.header
    if not table.actions:
        return
    at = table.post_positions[-1] if table.posts else 0
    if header.ante and table.posts and not _one_ante_for_all(table):
        for player in table.order:
            if not player.ante and not _posted_everything(table, player):
                yield Fault(
                    f"{player.name} did not ante {table.money(header.ante)}", player.seat, at=at
                )
    if header.kill and not _posts(table, Post.KILL):
        yield Fault("this is a kill pot, but nobody posted the kill", rule="kills", at=at)
    if table.stakes.kill and not table.book.kills:
        yield Fault("a kill was played, but these rules have no kill pots", rule="kills", at=at)


@check("wrong-forced-bet", Settlement)
def misplaced_blind(table: Table, _: Settlement) -> Fault | None:
    header, order = table.header, table.order
    if table.game.is_stud or not table.game.streets[0].betting or len(order) < 2:
        return None
    if table.book.blind_positions != "checked" or header.button is None or not table.posts:
        return None
    if buttons := _posts(table, Post.BUTTON_BLIND):
        at, post = buttons[0]
        if post.seat == order[-1].seat:
            return None
        return Fault(
            f"{table.name(post.seat)} posted the button blind, but was not the button",
            post.seat,
            at=at,
        )
    if not table.stakes.big_blind or not table.actions:
        return None
    # Heads-up the button posts the small blind. With a dead small blind, the big blind is first.
    heads_up = len(order) == 2 and order[1].seat == header.button
    small, big = (order[1], order[0]) if heads_up else (order[0], order[1])
    if table.small_blind is None and table.big_blind is order[0]:
        return None
    if len(order) == 2 and not heads_up and table.small_blind and table.big_blind:
        return None
    killers = [post.seat for _, post in _posts(table, Post.KILL)]
    for name, due, posted in (("small", small, table.small_blind), ("big", big, table.big_blind)):
        if posted is due or (
            posted is None and (due.seat in killers or _posted_everything(table, due))
        ):
            continue
        did = f"{posted.name} posted it" if posted else "nobody posted it"
        at = next((at for at, p in _posts(table, Post(f"{name}-blind"))), table.post_positions[-1])
        return Fault(
            f"the {name} blind was {due.name}'s, but {did}",
            (posted or due).seat,
            rule="button",
            at=at,
        )
    return None


@check("wrong-forced-bet", Settlement)
def blind_before_ante(table: Table, _: Settlement) -> Fault | None:
    player, order = table.big_blind, table.book.big_blind_ante
    if order == "as-recorded" or not player or not player.ante or not _one_ante_for_all(table):
        return None
    at, blind = next(
        each
        for each in _posts(table, Post.BIG_BLIND, Post.BUTTON_BLIND)
        if each[1].seat == player.seat
    )
    if order == "blind-first" and blind.amount < table.stakes.big_blind:
        message = f"{player.name} could not cover both, and had to pay the blind before the ante"
    elif order == "ante-first" and blind.amount and player.ante < (table.header.ante or 0):
        message = f"{player.name} could not cover both, and had to pay the ante before the blind"
    else:
        return None
    # Rooms differ, so a book that we only assumed proves nothing.
    severity = Severity.UNDECIDED if table.book_is_assumed else None
    return Fault(message, player.seat, severity, "big_blind_ante", at=at)


@check("illegal-straddle", Settlement, blame=Blame.PLAYER)
def illegal_straddle(table: Table, _: Settlement) -> Fault | None:
    """A straddle came from a seat that the book does not allow, or was the wrong size.

    A straddle is twice the big blind. The button may not straddle in fixed limit, and nobody may
    in a kill pot.
    """
    stakes, order = table.stakes, table.order
    setting = "limit_straddles" if stakes.betting is Betting.LIMIT else "straddles"
    allowed = getattr(table.book, setting)
    if allowed == "any":
        return None
    last, size = table.big_blind, stakes.big_blind
    for at, post in _posts(table, Post.STRADDLE):
        player = table.players[post.seat]
        in_line = last is None or order[order.index(player) - 1] is last
        on_button = player.seat == table.button
        sizes = (
            (2 * size, size + stakes.big_blind) if stakes.betting is Betting.LIMIT else (2 * size,)
        )
        if allowed == "none" or stakes.kill or table.game.is_stud:
            why = "no straddle is allowed in " + ("a kill pot" if stakes.kill else "this game")
        elif on_button and stakes.betting is Betting.LIMIT:
            why = "the button may not straddle in fixed limit"
        elif not in_line and not (on_button and allowed == "or-button"):
            why = "only the player under the gun" + (
                " or the button may" if allowed == "or-button" else " may"
            )
        elif size and post.amount not in sizes and not _posted_everything(table, player):
            why = f"a straddle is {table.money(sizes[0])}"
        else:
            last, size = player, post.amount
            continue
        return Fault(
            f"{player.name} straddled for {table.money(post.amount)}, but {why}",
            post.seat,
            rule=setting,
            at=at,
        )
    return None


@check("wrong-bring-in", BroughtIn, Folded, Checked, Called, Bet, Raised)
def wrong_bring_in(table: Table, event: Action) -> Fault | None:
    """The wrong player opened a stud hand, or the bring-in was skipped or the wrong amount.

    The lowest upcard brings in (the highest in razz, Sökö and Telesina), and suits break ties. It
    is corrected until the next player acts, and stands after that.
    """
    round = table.round
    if round.bring_in:
        return _wrong_opening(table, table.players[event.seat], event)
    if type(event) is BroughtIn and round.to_act is table.players[event.seat]:
        # After an owner who was all-in for the ante, the next player's call is often so worded.
        lapsed = table.street == 0 and not round.started and table.game.is_stud
        if not lapsed or table.game.opener is Opener.BEST_SHOWING:
            return Fault(
                f"{table.name(event.seat)} brought in, but no bring-in was due", event.seat
            )
        return _wrong_amount(table, table.players[event.seat], event)
    return None


def _wrong_opening(table: Table, player: Player, event: Action) -> Fault | None:
    due = table.stakes.bring_in
    if not due and type(event) is not BroughtIn:
        return None  # Nothing says that this table has a bring-in.
    if table.round.to_act is not player:
        owner = bring_in_owners(table)[0]
        showing = f" with {player.up[0]}" if player.up else ""
        return Fault(
            f"{player.name} opened{showing}, but the bring-in was {owner.name}'s with {' '.join(owner.up)}",
            player.seat,
            remedy="It is corrected until the next player acts, and stands after that.",
        )
    if isinstance(event, BroughtIn):
        return _wrong_amount(table, player, event)
    if isinstance(event, Bet | Raised):
        return None
    return Fault(f"{player.name} had to bring in for {table.money(due)}", player.seat)


def _wrong_amount(table: Table, player: Player, event: BroughtIn) -> Fault | None:
    due, chips = table.stakes.bring_in, event.amount or 0
    all_in = chips == player.behind or (event.all_in and player.stack is None)
    if not due or chips in (due, table.round.step) or (all_in and chips < table.round.step):
        return None
    return Fault(
        f"{player.name} brought in for {table.money(chips)}, but the bring-in was {table.money(due)}",
        player.seat,
    )


@check("short-buy-in", BoughtIn)
def short_buy_in(table: Table, event: BoughtIn) -> Fault | None:
    """A recorded fixed-limit buy-in was below the minimum. A short stack alone proves nothing."""
    header, book = table.header, table.book
    bet = {"ten-small-bets": header.small_bet, "ten-big-bets": header.big_bet}.get(book.buy_in)
    if header.betting is not Betting.LIMIT or not bet or event.amount >= 10 * bet:
        return None
    player = table.players[event.seat]
    message = f"{player.name} bought in for {table.money(event.amount)}, but the minimum was {table.money(10 * bet)}"
    if player.stack is not None and player.stack > event.amount:
        return None  # Adding to chips already on the table is no buy-in.
    if book.short_buys:
        message += ", unless this was the one short buy that follows a full buy-in"
    return Fault(message, event.seat, Severity.UNDECIDED if book.short_buys else None, "buy_in")
