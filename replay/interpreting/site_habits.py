"""What a site's log means where its words say something else.

Readers write down the words. Each habit here is a setting of the books whose logs have shown it.
"""

import re
from collections import Counter
from decimal import Decimal
from functools import lru_cache
from typing import Final

from attrs import evolve

from ledger.events import (
    Action,
    Bet,
    BetReturned,
    BoardDealt,
    Called,
    Folded,
    HandStarted,
    Post,
    Posted,
    PotStated,
    Raised,
    Raked,
    Seat,
    Seated,
    StreetBegan,
    Won,
)
from ledger.formats.implied import paid_in
from ledger.money import Chips
from replay.interpreting.look_ahead import Play
from replay.rules.book import Book
from replay.table.stakes import in_chips

_BLINDS: Final = (Post.SMALL_BLIND, Post.BIG_BLIND)


@lru_cache(maxsize=64)
def has_habits(book: Book) -> bool:
    """Most hands come from sites that have none, and are spared the search."""
    habits = (
        book.blinds_without_chips,
        book.late_small_blind != "dead",
        book.raises_count_dead_post,
        book.calls_as_raises,
        book.unstated_fees,
        book.uncollected_fee,
        book.unwritten_blinds,
        not book.exact_returns,
        book.loose_header,
    )
    return book.online and any(habits)


def as_meant(header: HandStarted, dealt_in: list[Seated], play: Play, book: Book) -> HandStarted:
    """Reword the play in place, and return the header with the stakes that were played for."""
    posts = _opening_posts(play)
    if book.blinds_without_chips:
        _empty_blinds(play, posts)
    if book.late_small_blind != "dead" and len(posts) > 2:
        _live_small_blinds(play, posts, book)
    if book.raises_count_dead_post:
        _raises_without_dead_posts(play, posts)
    if book.calls_as_raises:
        _calls_of_all_ins(play)
    if book.unstated_fees and header.table:
        _take_fee(header, play, book)
    if book.uncollected_fee:
        _waive_fee(play, book.uncollected_fee)
    if book.unwritten_blinds and all(post.kind is Post.ANTE for _, post in posts):
        _post_blinds(header, dealt_in, play, posts)
    if not book.exact_returns and len(posts) == 2:
        _return_ante(dealt_in, play, [post for _, post in posts])
    if book.loose_header and header.tournament is not None:
        header = _level_as_posted(header, [post for _, post in posts])
    if header.big_blind is None and header.small_bet is None:
        header = _blind_as_called(header, dealt_in, play, posts)
    return header


def _opening_posts(play: Play) -> list[tuple[int, Posted]]:
    """The posts before anybody acts, each with its place in the play."""
    posts = []
    for place, (_, event) in enumerate(play):
        if type(event) is Posted:
            posts.append((place, event))
        elif isinstance(event, Action):
            break
    return posts


def _empty_blinds(play: Play, posts: list[tuple[int, Posted]]) -> None:
    all_in = set()
    for place, post in posts:
        if post.kind is Post.ANTE and post.all_in:
            all_in.add(post.seat)
        elif post.seat in all_in and post.kind in _BLINDS:
            play[place] = play[place][0], Posted(post.seat, post.kind, 0, all_in=True)


def _live_small_blinds(play: Play, posts: list[tuple[int, Posted]], book: Book) -> None:
    """Beside a big blind from the same player it is dead everywhere."""
    blinds = [(place, post) for place, post in posts if post.kind is not Post.ANTE]
    made = Counter([post.seat for _, post in blinds])
    level = max([post.amount for _, post in blinds if post.kind is not Post.DEAD], default=0)
    small_posted = False
    for place, post in blinds:
        is_late = post.kind is Post.DEAD or (post.kind is Post.SMALL_BLIND and small_posted)
        small_posted = small_posted or post.kind is Post.SMALL_BLIND
        if not is_late or made[post.seat] > 1 or post.amount >= level:
            continue
        action, faced = _first_action(play, post.seat, level)
        counted = type(action) is Called and action.amount == faced - post.amount
        if counted or (action is not None and book.late_small_blind == "live"):
            play[place] = play[place][0], evolve(post, kind=Post.ENTRY)


def _first_action(play: Play, seat: Seat, level: Chips) -> tuple[Action | None, Chips]:
    """What a player did on their first turn, and the wager that they faced."""
    for _, event in play:
        if type(event) is BoardDealt:
            break
        if isinstance(event, Action) and event.seat == seat:
            return event, level
        if type(event) is Raised:
            level = max(level, event.to)
    return None, level


def _raises_without_dead_posts(play: Play, posts: list[tuple[int, Posted]]) -> None:
    dead = {post.seat: post.amount for _, post in posts if post.kind is Post.DEAD}
    if not dead:
        return
    events = [event for _, event in play]
    flop = next((n for n, event in enumerate(events) if type(event) is BoardDealt), len(events))
    raises = [(n, e) for n, e in enumerate(events[:flop]) if type(e) is Raised and e.seat in dead]
    if _over_stated_pot(play) == sum([dead[seat] for seat in {e.seat for _, e in raises}]):
        for place, raised in raises:
            play[place] = play[place][0], evolve(raised, to=raised.to - dead[raised.seat])


def _over_stated_pot(play: Play) -> Chips | None:
    """By how much the wagers, as they are written, exceed the pot that the log states."""
    events = [event for _, event in play]
    pot = next((e for e in events if type(e) is PotStated and e.pot is None), None)
    if pot is None:
        return None
    rake = sum([event.amount for event in events if type(event) is Raked])
    return paid_in(events).total() - pot.amount - (rake if pot.after_rake else 0)


def _take_fee(header: HandStarted, play: Play, book: Book) -> None:
    for word in re.findall(r"\w+", header.table or ""):
        fee = in_chips(book.unstated_fees.get(word, Decimal(0)), header.scale)
        if fee and _over_stated_pot(play) == fee:
            at = max([place for place, (_, event) in enumerate(play) if type(event) is PotStated])
            play.insert(at + 1, (play[at][0], Raked(fee, "jackpot")))
            return


def _waive_fee(play: Play, kind: str) -> None:
    """Such a charge is levied on the rake, and is never more than a quarter of it."""
    for place in range(len(play) - 1, -1, -1):
        position, fee = play[place]
        if type(fee) is PotStated:
            return  # Charges are listed after the pot.
        if type(fee) is Raked and fee.kind == kind:
            paid = sum([e.amount for _, e in play if type(e) is Won or type(e) is Raked])
            pots = [e.amount for _, e in play if type(e) is PotStated]
            rake = sum([e.amount for _, e in play if type(e) is Raked and e.kind == "rake"])
            if paid - fee.amount in pots[:1] and 4 * fee.amount <= rake:
                play[place] = position, Raked(0, kind)


def _return_ante(dealt_in: list[Seated], play: Play, posts: list[Posted]) -> None:
    """When two players ante their whole stacks, the larger gets its excess back with no line."""
    small, large = sorted(posts, key=lambda post: post.amount)
    all_in = {(player.seat, player.stack) for player in dealt_in}
    if all_in != {(post.seat, post.amount) for post in posts if post.kind is Post.ANTE}:
        return
    paid = [event.amount for _, event in play if type(event) is Won or type(event) is BetReturned]
    if small.amount < large.amount and sum(paid) == 2 * small.amount:
        play.append((play[-1][0], BetReturned(large.seat, large.amount - small.amount)))


def _post_blinds(
    header: HandStarted, dealt_in: list[Seated], play: Play, antes: list[tuple[int, Posted]]
) -> None:
    """The blinds come from the seats that the button gives."""
    big, button = header.big_blind or header.small_bet, header.button
    if header.tournament is None or not big or button is None or len(dealt_in) < 2 or not play:
        return
    order = sorted(dealt_in, key=lambda player: (player.seat <= button, player.seat))
    owners = order[::-1] if len(order) == 2 else order[:2]
    after = antes[-1][0] + 1 if antes else 0
    position = play[max(0, after - 1)][0]
    dues = (header.small_blind or big // 2, big)
    blinds = []
    for player, kind, due in zip(owners, _BLINDS, dues, strict=True):
        anted = sum([ante.amount for _, ante in antes if ante.seat == player.seat])
        chips = due if player.stack is None else min(due, player.stack - anted)
        blinds.append(Posted(player.seat, kind, chips))
    play[after:after] = [(position, blind) for blind in blinds]
    _count_blinds_in_wagers(play, {blind.seat: blind.amount for blind in blinds})


def _count_blinds_in_wagers(play: Play, blinds: dict[Seat, Chips]) -> None:
    """The reader added up each player's wagers without the blinds."""
    put = Counter(blinds)
    for place, (position, event) in enumerate(play):
        if type(event) is BoardDealt:
            return
        if type(event) is Raised:
            put[event.seat] = event.to + blinds.get(event.seat, 0)
            play[place] = position, evolve(event, to=put[event.seat])
        elif type(event) is Called or type(event) is Bet:
            level = max(put.values())
            put[event.seat] += event.amount or 0
            if event.all_in and put[event.seat] > level:
                play[place] = position, Raised(event.seat, put[event.seat], all_in=True)


def _calls_of_all_ins(play: Play) -> None:
    all_in_for = 0
    for place, (position, event) in enumerate(play):
        if type(event) is Raised and event.to == all_in_for:
            play[place] = position, Called(event.seat, None, event.all_in)
        elif type(event) is Raised:
            all_in_for = event.to if event.all_in else 0
        elif type(event) is Bet:
            all_in_for = event.amount if event.all_in else 0
        elif type(event) is BoardDealt or type(event) is StreetBegan:
            all_in_for = 0


def _level_as_posted(header: HandStarted, posts: list[Posted]) -> HandStarted:
    """One post that differs from the header may be wrong, but both blinds mean another level."""
    full = [post for post in posts if not post.all_in]
    small, big = [next((p.amount for p in full if p.kind is kind), None) for kind in _BLINDS]
    antes = [post for post in posts if post.kind is Post.ANTE]
    ante = max([post.amount for post in antes], default=header.ante)
    if header.big_blind and small and big and header.small_blind != small < big != header.big_blind:
        return evolve(header, small_blind=small, big_blind=big, ante=header.ante and ante)
    if antes and antes[0].all_in and antes[0].amount == header.ante:
        return evolve(header, ante=ante)
    return header


def _blind_as_called(
    header: HandStarted, dealt_in: list[Seated], play: Play, posts: list[tuple[int, Posted]]
) -> HandStarted:
    """Where the big blind is all-in and no header gives its size, the first call does."""
    blinds = [post for _, post in posts if post.kind is not Post.ANTE]
    if not blinds or (big := blinds[-1]).kind is not Post.BIG_BLIND:
        return header
    if not big.all_in and (big.seat, big.amount) not in [(p.seat, p.stack) for p in dealt_in]:
        return header
    actions = [e for _, e in play if isinstance(e, Action) and type(e) is not Folded]
    if not actions or type(first := actions[0]) is not Called or first.all_in:
        return header
    full = (first.amount or 0) + sum([p.amount for p in blinds if p.seat == first.seat])
    return evolve(header, big_blind=full) if full > max([p.amount for p in blinds]) else header
