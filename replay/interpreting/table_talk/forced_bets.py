"""Blinds and antes that are named with no amount, or that only the header gives."""

from ledger.events import (
    Event,
    Post,
    Posted,
    PostedDue,
    SmallBlindDead,
)
from ledger.events.seating import AnteFrom
from ledger.money import Chips
from replay.interpreting.table_talk.plan import Plan, kinds_posted
from replay.interpreting.table_talk.transcript import Transcript
from replay.table.player import Player
from replay.table.table import Table


def post_what_nobody_posts(transcript: Transcript, plan: Plan) -> None:
    table = transcript.table
    if plan.lacks_stakes and plan.awarded:
        raise transcript.question("what were the blinds? Give them, as in 'blinds: 1/2'")
    blind_first = table.header.ante_from is not None
    if plan.posts_antes and not blind_first:
        _post_antes(transcript)
    # A short stack pays its ante before its blind, so antes that are recorded go in first.
    while (plan.posts_blinds or plan.posts_button_blind) and not blind_first:
        post = transcript.peek()
        if not isinstance(post, Posted | PostedDue) or post.kind is not Post.ANTE:
            break
        _post_next(transcript)
    if plan.posts_blinds or plan.posts_button_blind:
        _post_blinds(transcript, plan.posts_button_blind)
        while plan.posts_blinds and _is_a_blind(table, transcript.peek()):
            transcript.drop()
        if table.button is None and plan.awarded:
            raise transcript.question(
                "who had the blinds? Give the button, as in 'button: Ana', or have them posted"
            )
    if plan.posts_antes and blind_first:
        while isinstance(transcript.peek(), Posted | PostedDue | SmallBlindDead):
            _post_next(transcript)
        _post_antes(transcript)


def _post_next(transcript: Transcript) -> None:
    post = transcript.take()
    if isinstance(post, PostedDue):
        post_due(transcript, transcript.table.players[post.seat], post.kind)
    elif not isinstance(post, SmallBlindDead):
        transcript.write(post)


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


def post_due(transcript: Transcript, player: Player, kind: Post) -> None:
    """A player who cannot cover it posts what they have."""
    size = _size_of(transcript.table, kind)
    if not size:
        keys = {Post.ANTE: "ante: 1", Post.BUTTON_BLIND: "button-blind: 1", Post.KILL: "kill: full"}
        raise transcript.question(
            f"{player.name}'s {kind.replace('-', ' ')} needs its amount, "
            f"or a header such as '{keys.get(kind, 'blinds: 1/2')}'"
        )
    if player.behind > 0:
        transcript.write(Posted(player.seat, kind, min(size, player.behind)))


def _is_a_blind(table: Table, event: Event | None) -> bool:
    """Whether a post that names no kind is just what its player owes as a blind."""
    if not isinstance(event, Posted) or event.kind is not Post.ENTRY:
        return False
    owed = zip(table.blind_seats(), (table.header.small_blind, table.header.big_blind), strict=True)
    return any(
        player and (player.seat, size) == (event.seat, event.amount) for player, size in owed
    )


def _post_antes(transcript: Transcript) -> None:
    table = transcript.table
    header = table.header
    ante = table.money(header.ante or 0)
    if header.ante_from is None and header.big_blind and (header.ante or 0) >= header.big_blind:
        table.account.unposted = (
            f"nobody posts the ante of {ante}, which may be each player's or one for the table; "
            "write 'everyone antes', or give it as 'big blind ante:'"
        )
    elif header.ante_from is None:
        for player in table.order:
            post_due(transcript, player, Post.ANTE)
        transcript.assume(f"everybody is taken to have anted {ante}")
    elif payer := table.big_blind if header.ante_from is AnteFrom.BIG_BLIND else _button(table):
        post_due(transcript, payer, Post.ANTE)
        transcript.assume(f"{payer.name} is taken to have anted {ante} for the table")
    else:
        table.account.unposted = "nobody posts the ante, and the record does not say whose it is"


def _button(table: Table) -> Player | None:
    return table.players.get(table.button) if table.button is not None else None


def _post_blinds(transcript: Transcript, on_button: bool = False) -> None:
    table = transcript.table
    first, big = table.blind_seats()
    is_dead = len(table.order) > 2 and any(type(e) is SmallBlindDead for e in transcript.rest())
    small = None if on_button or is_dead else first
    if on_button:
        big = _button(table)
    elif is_dead and first:
        big = first
    if big is None or (table.header.kill and Post.KILL not in kinds_posted([*transcript.rest()])):
        lacking = "who posted the kill" if big else "where the button is"
        table.account.unposted = f"nobody posts the blinds, and the record does not say {lacking}"
        return
    if small and table.header.small_blind:
        post_due(transcript, small, Post.SMALL_BLIND)
    is_only = on_button or table.has_button_blind
    post_due(transcript, big, Post.BUTTON_BLIND if is_only else Post.BIG_BLIND)
    posted = [f"{each.name} {table.money(each.put)}" for each in (small, big) if each and each.put]
    if posted:
        blinds = "blinds are" if posted[1:] else "blind is"
        transcript.assume(f"the {blinds} taken as posted: {' and '.join(posted)}")
