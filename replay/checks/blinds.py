"""Were the antes, blinds and straddles right?

Posts are judged together when the record ends, since logs give them in any order.
"""

from attrs import evolve

from ledger.events import Betting, BoughtIn, DealerErred, Post, Posted
from ledger.findings import Blame
from ledger.money import Chips
from replay.checks.codes import Caveat, Fault, Upset
from replay.checks.registry import Setup, also, check, for_pots, in_limit, needs
from replay.table.limits import is_one_two_five, third_blind
from replay.table.player import NOT_YET, Player
from replay.table.table import Table


def _posts(table: Table, *kinds: Post) -> list[tuple[int, Posted]]:
    return [(at, post) for at, post in table.noted(Posted) if post.kind in kinds]


def _last_post(table: Table) -> int:
    return max([at for at, _ in table.noted(Posted)], default=0)


def _one_ante_for_all(table: Table) -> bool:
    antes = [player for player in table.order if player.ante]
    if len(antes) > 1 or table.is_stud:
        return False
    if not antes:  # The blind may have taken all that its owner had.
        return table.big_blind is not None and table.big_blind.posted_all
    return antes[0] is table.big_blind or antes[0].seat == table.button


def _has_sized_posts(setup: Setup) -> bool:
    return for_pots(setup) and setup.book.post_sizes == "checked"


def _due(table: Table, kind: Post) -> Chips | None:
    if kind is Post.SMALL_BLIND:
        return table.stakes.small_blind
    if kind is Post.BIG_BLIND or kind is Post.ENTRY:
        return table.stakes.big_blind
    header = table.header
    others = {Post.ANTE: header.ante, Post.BUTTON_BLIND: header.button_blind}
    return table.stakes.kill if kind is Post.KILL else others.get(kind)


@check(
    "wrong-forced-bet",
    Table,
    where=_has_sized_posts,
    settings=(
        "kills",
        "button",
        "big_blind_ante",
        "blind_positions",
        "dead_small_blind",
        "entry_blind",
        "post_sizes",
    ),
    upsets=Upset.ORDER,
    rests_on_amounts=True,
)
def wrong_forced_amount(table: Table, _: Table) -> list[Fault]:
    """An ante, blind or kill was missing, was the wrong amount, or came from the wrong seat.

    A player may post less only by going all-in.
    """
    faults = []
    for at, post in table.noted(Posted):
        due = _due(table, post.kind)
        if due and post.amount != due and not _is_excused(table, post, due):
            own = [each for each in _posts(table, post.kind) if each[1].seat == post.seat]
            made_good = sum(each.amount for _at, each in own) == due
            if not made_good or at == own[0][0]:
                faults.append(
                    _wrong_amount(table, at, post, due, 0 if made_good else post.amount - due)
                )
    return faults


def _wrong_amount(table: Table, at: int, post: Posted, due: Chips, slip: Chips) -> Fault:
    kind = "blind to come in" if post.kind is Post.ENTRY else post.kind.replace("-", " ")
    posted = f"{table.name(post.seat)} posted {table.money(post.amount)}"
    # Until somebody acts, another post may make up the difference, or explain it.
    open_to_mend = post.kind in (Post.KILL, Post.ENTRY, Post.ANTE) and not table.actions
    is_small = post.kind is Post.ANTE or (
        post.kind is Post.SMALL_BLIND and not post.amount > table.stakes.big_blind > 0
    )
    return Fault(
        f"{posted}, but the {kind} was {table.money(due)}",
        post.seat,
        Caveat.NOT_YET if open_to_mend else None,
        "kills" if post.kind is Post.KILL else None,
        at=at,
        involves=() if is_small else tuple(table.players),
        mended_by=(slip,) if is_small else None,
        slip=slip,
    )


def _still_to_post(table: Table, player: Player) -> Caveat | None:
    """A post may be recorded late, up to the player's own turn."""
    waits = table.street == 0 and table.left_to_act and player.live and player.seen == NOT_YET
    return Caveat.MAY_BE_LATE if waits else None


def _is_excused(table: Table, post: Posted, due: Chips) -> bool:
    if post.amount < due and table.players[post.seat].posted_all:
        return True
    if post.kind is Post.ANTE:
        return _one_ante_for_all(table)  # Rooms size it by the blind, or by the table.
    if post.kind is Post.ENTRY:
        smaller = post.amount < due and table.book.entry_blind == "either-blind"
        if smaller or post.amount == table.stakes.kill:
            return True
    # A killer or a newcomer who is in a blind may make up the difference.
    own = _posts(table, Post.SMALL_BLIND, Post.BIG_BLIND, post.kind)
    made_up = sum(each.amount for _, each in own if each.seat == post.seat)
    return post.kind in (Post.KILL, Post.ENTRY) and made_up == due


@also("wrong-forced-bet", Table, where=_has_sized_posts)
def missing_ante(table: Table, _: Table) -> list[Fault]:
    ante = table.header.ante
    if not ante or not table.actions or not table.posts or _one_ante_for_all(table):
        return []
    return [
        Fault(
            f"{player.name} did not ante {table.money(ante)}",
            player.seat,
            _still_to_post(table, player),
            at=_last_post(table),
        )
        for player in table.order
        if not player.ante and not player.posted_all
    ]


@also("wrong-forced-bet", Table, where=_has_sized_posts)
def ante_taken_twice(table: Table, _: Table) -> list[Fault]:
    ante = table.header.ante
    if not ante:
        return []
    faults = []
    for player in table.order:
        if player.ante > ante and not _one_ante_for_all(table):
            antes = [each for each in _posts(table, Post.ANTE) if each[1].seat == player.seat]
            if all(post.amount == ante for _at, post in antes):  # Or else one is the wrong amount.
                message = f"{player.name} anted more than once"
                faults.append(Fault(message, player.seat, at=antes[1][0], slip=player.ante - ante))
    return faults


@also("wrong-forced-bet", Table)
def wrong_kill(table: Table, _: Table) -> Fault | None:
    if not table.stakes.kill or not table.actions:
        return None
    if not table.book.kills:
        message = "a kill was played, but these rules have no kill pots"
    elif not _posts(table, Post.KILL) and not _ante_took_a_stack(table):
        message = "this is a kill pot, but nobody posted the kill"
    elif (kill := table.book.kill) and table.stakes.is_half_kill != (kill.size == "half"):
        message = (
            f"the kill was {table.money(table.stakes.kill)}, but here it is a {kill.size} kill"
        )
    else:
        return None
    return Fault(
        message, rule="kills", at=_last_post(table), involves=tuple(table.players), mended_by=None
    )


def _ante_took_a_stack(table: Table) -> bool:
    """That player may be the killer, with nothing left to post."""
    return any(player.posted_all and player.paid_in == player.ante for player in table.order)


def _has_placed_blinds(setup: Setup) -> bool:
    blinds = for_pots(setup) and not setup.game.is_stud and setup.game.streets[0].betting
    return blinds and setup.book.blind_positions == "checked"


@also("wrong-forced-bet", Table, where=lambda s: _has_placed_blinds(s) and not s.is_site_log)
def misplaced_blind(table: Table, _: Table) -> Fault | None:
    small, big = table.small_blind, table.big_blind
    small_seat, big_seat = table.blind_seats()
    dealt = small and big and (table.last_card_at or table.noted(DealerErred))
    if not (big_seat and table.posts and (table.actions or dealt)):
        return None
    if small_seat is None:
        return _misplaced(table, Post.BUTTON_BLIND, big_seat, big)
    if not table.stakes.big_blind or (small is None and big is table.order[0]):
        return None  # With a dead small blind, the big blind is first.
    if small is None and big is big_seat and table.book.dead_small_blind == "any-seat":
        return None
    fault = _misplaced(table, Post.SMALL_BLIND, small_seat, small)
    return fault or _misplaced(table, Post.BIG_BLIND, big_seat, big)


@also("wrong-forced-bet", Table, where=lambda s: _has_placed_blinds(s) and s.is_site_log)
def misplaced_blind_in_a_log(table: Table, _: Table) -> Fault | None:
    """Heads-up, some software marks the big blind as the dealer."""
    fault = misplaced_blind(table, table)
    swapped = len(table.order) == 2 and table.small_blind and table.big_blind
    return evolve(fault, caveat=Caveat.HOUSE_RULE) if fault and swapped else fault


def _misplaced(table: Table, kind: Post, owner: Player, poster: Player | None) -> Fault | None:
    if poster is owner:
        return None
    killing = any(post.seat == owner.seat for _, post in _posts(table, Post.KILL))
    if poster is None and (killing or owner.posted_all):
        return None
    who = poster.name if poster else "nobody"
    message = f"the {kind.replace('-', ' ')} was {owner.name}'s, but {who} posted it"
    at = min([at for at, _ in _posts(table, kind)], default=_last_post(table))
    ring = len(table.order) > 2 and kind is not Post.BUTTON_BLIND
    rule = "button" if ring else None
    caveat = None if poster else _still_to_post(table, owner)
    everyone = tuple(table.players)
    return Fault(
        message, (poster or owner).seat, caveat, rule, at=at, involves=everyone, mended_by=None
    )


@needs("wrong-forced-bet")
def blind_positions(table: Table) -> str | None:
    if table.big_blind is None:
        return None
    if table.header.button is None:
        return "Whose the blinds were: the record does not place the button"
    if table.book.blind_positions != "checked":
        return "Whose the blinds were: the rule book takes them as recorded"
    return None


@also("wrong-forced-bet", Table, where=lambda s: s.book.big_blind_ante != "as-recorded")
def blind_before_ante(table: Table, _: Table) -> Fault | None:
    player = table.big_blind
    if not player or not player.ante or not player.posted_all or not _one_ante_for_all(table):
        return None
    blinds = _posts(table, Post.BIG_BLIND, Post.BUTTON_BLIND)
    at, blind = next(each for each in blinds if each[1].seat == player.seat)
    if table.book.big_blind_ante == "blind-first":
        order, wrong = "the blind before the ante", blind.amount < table.stakes.big_blind
    else:
        order, wrong = "the ante before the blind", player.ante < (table.header.ante or 0)
    message = f"{player.name} could not cover both, and had to pay {order}"
    return (
        Fault(message, player.seat, Caveat.HOUSE_RULE, "big_blind_ante", at=at) if wrong else None
    )


def _straddle_setting(betting: Betting | None) -> str:
    return "limit_straddles" if betting is Betting.LIMIT else "straddles"


@check(
    "illegal-straddle",
    Table,
    where=lambda setup: getattr(setup.book, _straddle_setting(setup.betting)) != "any",
    blame=Blame.PLAYER,
    settings=("straddles", "limit_straddles", "re_straddles", "third_blind"),
    upsets=Upset.WAGER,
    rests_on_amounts=True,
)
def illegal_straddle(table: Table, _: Table) -> Fault | None:
    """A straddle came from a seat that the book does not allow, or was the wrong size.

    A straddle is twice the big blind. The button may not straddle in fixed limit, and nobody may
    in a kill pot. Books differ on who may straddle again, and how often.
    """
    straddles = _posts(table, Post.STRADDLE)
    if not straddles:
        return None
    last, size = table.big_blind, table.stakes.big_blind
    if third := third_blind(table):
        straddles, last, size = straddles[1:], table.players[third.seat], third.amount
    for number, (at, post) in enumerate(straddles):
        player = table.players[post.seat]
        why = _objection_to_straddle(table, player, post.amount, last, size, number)
        if number and not why and third and is_one_two_five(table, third):
            why = "only one straddle is allowed at these stakes"
        if why:
            message = f"{player.name} straddled for {table.money(post.amount)}, but {why}"
            return Fault(message, post.seat, rule=_straddle_setting(table.header.betting), at=at)
        last, size = player, post.amount
    return None


def _objection_to_straddle(
    table: Table, player: Player, chips: Chips, last: Player | None, size: Chips, earlier: int
) -> str | None:
    """`last` made the post before this one, for `size`. `earlier` counts the straddles so far."""
    allowed = getattr(table.book, _straddle_setting(table.header.betting))
    fixed, on_button = table.header.betting is Betting.LIMIT, player.seat == table.button
    if table.stakes.kill:
        return "no straddle is allowed in a kill pot"
    if allowed == "none" or table.is_stud:
        return "no straddle is allowed in this game"
    if on_button and fixed:
        return "the button may not straddle in fixed limit"
    in_line = last is None or table.order[table.order.index(player) - 1] is last
    if earlier and not fixed and table.book.re_straddles == "one-from-any-seat":
        if earlier > 1:
            return "only one re-straddle is allowed"
        if size < chips <= 2 * size:
            return None
        in_line = True
    if not in_line and allowed != "or-button":
        return "only the player under the gun may"
    if not in_line and not on_button:
        return "only the player under the gun or the button may"
    sized = chips == 2 * size or (fixed and chips == size + table.stakes.big_blind)
    if size and not sized and not player.posted_all:
        return f"a straddle is {table.money(2 * size)}"
    return None


@check("short-buy-in", BoughtIn, where=in_limit, settings=("buy_in",))
def short_buy_in(table: Table, event: BoughtIn) -> Fault | None:
    """A recorded fixed-limit buy-in was below the minimum. A short stack alone proves nothing."""
    header, book, player = table.header, table.book, table.players[event.seat]
    bet = {"ten-small-bets": header.small_bet, "ten-big-bets": header.big_bet}.get(book.buy_in)
    topping_up = player.stack is not None and player.stack > event.amount
    if not bet or event.amount >= 10 * bet or topping_up:
        return None
    bought, least = table.money(event.amount), table.money(10 * bet)
    message = f"{player.name} bought in for {bought}, but the minimum was {least}"
    if book.short_buys:
        message += ", unless this was the one short buy that follows a full buy-in"
    return Fault(message, event.seat, Caveat.LEFT_OPEN if book.short_buys else None, "buy_in")
