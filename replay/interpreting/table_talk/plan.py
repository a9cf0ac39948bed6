"""What kind of record a hand is: whole or in part, and with its forced bets or without."""

from ledger import events as ev
from ledger.cards import UNKNOWN
from ledger.events import Action, Event, Post
from ledger.money import Chips
from replay.interpreting.table_talk import left_out
from replay.interpreting.table_talk.transcript import is_betting
from replay.table.player import BOTTOMLESS, Player
from replay.table.table import Table


class Plan:
    """What kind of record this is, from a look at the whole of it."""

    def __init__(self, table: Table, events: list[Event], is_talk: bool) -> None:
        game = table.game
        betting = [n for n, event in enumerate(events) if is_betting(event, game)]
        opening = events[: betting[0]] if betting else events
        self.is_talk, self.closed = is_talk, left_out.is_closed(events, game)
        self.omits_betting = not betting and left_out.shown_down(events, game)
        header = table.header
        unposted = bool(header.big_blind or header.button_blind or header.ante)
        may_be_late = bool(betting) or (unposted and not self.omits_betting)
        late = may_be_late and left_out.begins_late(events, game)
        forced = _forced_bets(table, events)
        stated = [e.amount for e in opening if isinstance(e, ev.PotStated) and not e.pot]
        posts = any(isinstance(event, ev.Posted | ev.PostedDue) for event in events)
        # A stated pot is news only if nothing else accounts for it.
        is_news = late or (self.omits_betting and not posts) or max(stated[:1], default=0) > forced
        has_pot = bool(stated) and is_news and (self.closed or bool(betting))
        self.gathered = has_pot and not posts
        self.awarded = any(isinstance(event, ev.Awarded) for event in events)
        in_play = (bool(betting) or (is_talk and not self.omits_betting)) and not self.gathered
        unplaced = late and table.button is None  # Then they are only part of an unknown pot.
        self.posts_blinds = in_play and not unplaced and _lacks_blinds(table, events)
        # A record that spells out its blinds and all else would have given the antes too.
        is_loose = is_talk or not posts or self.posts_blinds or header.ante_from is not None
        self.posts_antes = in_play and is_loose and _lacks_antes(table, events)
        self.posts_button_blind = (is_talk or self.posts_antes) and _answers_a_blind(table, events)
        heard = {event.seat for event in events if isinstance(event, Action)}
        sketched = (
            self.closed
            and left_out.only_all_ins(events)
            and not any(isinstance(event, ev.Won | ev.StackCounted) for event in events)
            and (not posts or any(player.seat not in heard for player in table.order))
        )
        self.in_part = (
            late
            or has_pot
            or sketched
            or (self.omits_betting and self.awarded)
            or self.posts_blinds
            or (self.posts_antes and not posts)
        )
        self.deals_unseen_hands = any(type(e) is ev.Dealt and UNKNOWN in e.down for e in events)
        first = next((events[n] for n in betting if not isinstance(events[n], ev.Folded)), None)
        raises = isinstance(first, ev.Moved) and first.move is ev.Move.RAISE
        folded_out = first is None and bool(betting) and self.awarded
        answers = isinstance(first, ev.Called | ev.Raised) or raises or folded_out
        has_blinds = not game.is_stud and game.streets[0].betting
        self.lacks_stakes = answers and has_blinds and not (posts or unposted or self.in_part)
        self.changes_anything = (
            self.in_part
            or self.lacks_stakes
            or self.posts_antes
            or self.omits_betting != table.betting_omitted
            or any(isinstance(event, ev.CashedOut) for event in events)
        )


def _forced_bets(table: Table, events: list[Event]) -> Chips:
    header = table.header
    blinds = (header.small_blind or 0) + (header.big_blind or header.button_blind or 0)
    antes = (header.ante or 0) * (1 if header.ante_from else len(table.order))
    return max(blinds + antes, sum(e.amount for e in events if isinstance(e, ev.Posted)))


def _answers_a_blind(table: Table, events: list[Event]) -> bool:
    """Whether a short deck hand that names only its ante opens with a call or a raise."""
    header = table.header
    if not (table.game.button_blind and header.ante) or header.big_blind or header.button_blind:
        return False
    posts = [event for event in events if isinstance(event, ev.Posted | ev.PostedDue)]
    usual = [post for post in posts if post.kind is Post.ANTE]
    doubled = any(isinstance(post, ev.Posted) and post.amount > header.ante for post in posts)
    if doubled or len(usual) < len(posts) or len(posts) > len(table.order):
        return False
    first = next((e for e in events if isinstance(e, Action | ev.BoardDealt)), None)
    return isinstance(first, Action) and not isinstance(first, ev.Checked | ev.Bet)


def kinds_posted(events: list[Event]) -> set[Post]:
    return {event.kind for event in events if isinstance(event, ev.Posted | ev.PostedDue)}


def _lacks_blinds(table: Table, events: list[Event]) -> bool:
    """Whether the header gives blinds, and nobody posts any."""
    header, game = table.header, table.game
    if game.is_stud or not game.streets[0].betting or not (header.big_blind or header.button_blind):
        return False
    if kinds_posted(events) & {Post.SMALL_BLIND, Post.BIG_BLIND, Post.BUTTON_BLIND}:
        return False
    posts = [event for event in events if isinstance(event, ev.Posted)]
    owing = [player for player in table.blind_seats() if player]
    if owing and all(_is_spent(player, posts) for player in owing):
        return False
    # A short deck's button may have put its blind in with its ante.
    by_button = sum(post.amount for post in posts if post.seat == table.button)
    return not (game.button_blind and by_button > (header.ante or BOTTOMLESS))


def _is_spent(player: Player, posts: list[ev.Posted]) -> bool:
    """One whom the ante has put all-in has no blind to post."""
    own = [post for post in posts if post.seat == player.seat]
    return any(post.all_in or post.amount == player.stack for post in own)


def _lacks_antes(table: Table, events: list[Event]) -> bool:
    return bool(table.header.ante) and Post.ANTE not in kinds_posted(events)
