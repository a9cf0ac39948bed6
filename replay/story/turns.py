"""Who is to act, and what is legal, in figures and in words."""

from decimal import Decimal

from attrs import frozen

from ledger.events import Action, Post, Seat, Spot, Wagered
from ledger.money import Chips
from replay.checks.house import objection_to_wager
from replay.story.wire import amount, amount_if_known
from replay.table.player import BOTTOMLESS, Player
from replay.table.round import Raising, Turn
from replay.table.table import Table


@frozen
class Choice:
    """One legal move. A bet or raise runs from `least` to `most`, as totals for the street."""

    action: str  # fold, check, call, bring-in, bet, complete, raise or wager.
    least: Decimal | None = None  # For a call, the chips to add.
    most: Decimal | None = None  # `None` also where the stack is not known.
    words: str = ""


@frozen
class ToAct:
    seat: Seat
    name: str
    choices: tuple[Choice, ...]
    closed: str | None  # Why they may not raise.
    others: tuple[str, ...]  # Who else might start, where the record leaves that open.
    words: str  # All of this as a sentence.


def to_act(table: Table, coming: Action | None = None) -> ToAct | None:
    """`None` while it is the dealer's move. `coming` is the next action, where that is known."""
    if table.game.is_banked:
        return _against_house(table)
    if coming is None and _dealer_is_busy(table):
        return None
    round = table.round
    if (player := round.to_act) is None or (player.mucked_at and coming is None):
        return None
    openers = [] if round.started else [p for p in round.openers if p.live and not p.all_in]
    if coming:
        player, openers = next((p for p in openers if p.seat == coming.seat), player), []
    turn = table.turn_for(player)
    others = tuple(dict.fromkeys(p.name for p in openers if p is not player))
    return _offer(player, _choices(table, player, turn), _why_closed(table, player, turn), others)


def _offer(
    player: Player, choices: list[Choice], closed: str | None = None, others: tuple[str, ...] = ()
) -> ToAct:
    *first, last = (choice.words for choice in choices)
    words = f"{player.name} may {', '.join(first)}{' or ' if first else ''}{last}."
    if closed:
        words += f" Raising is closed: {closed}."
    if others:
        words += f" The record leaves it open whether {' or '.join(others)} starts instead."
    return ToAct(player.seat, player.name, tuple(choices), closed, others, words)


def _dealer_is_busy(table: Table) -> bool:
    """Whether forced bets or some of this street's cards are plainly still to come."""
    if table.betting_started or table.overtaken:
        return False
    game, header, street = table.game, table.header, table.game.streets[table.street]
    live = [player for player in table.order if player.live]
    if table.street == 0:
        blinds = (header.big_blind or header.button_blind) and not game.is_stud
        live_posts = [post for post in table.posts if post.kind not in _NOT_YET_THE_BIG_BLIND]
        if (blinds and not live_posts) or (header.ante and not table.posts):
            return True
    if street.draw:
        drawn = [player.drew_on == table.street for player in live]
        return any(drawn) and not all(drawn)
    if street.up:
        return any(player.up_dealt < game.upcards_by[table.street] for player in live)
    return table.deal.board_counts.get(table.street, (0, 0))[0] < street.board


_NOT_YET_THE_BIG_BLIND = (Post.ANTE, Post.SMALL_BLIND, Post.DEAD)


def _choices(table: Table, player: Player, turn: Turn) -> list[Choice]:
    if turn.bring_in:
        due = min(turn.bring_in, player.behind)
        words = f"bring in for {table.money(due)}" if due > 0 else "bring in"
        size = amount_if_known(table, due if due > 0 else None)
        choices = [Choice("bring-in", size, size, words)]
    elif turn.call:
        call = amount(table, turn.call)
        words = f"call {table.money(turn.call)}{' all-in' * (turn.call == player.left)}"
        choices = [Choice("fold", words="fold"), Choice("call", call, call, words)]
    else:
        choices = [Choice("check", words="check")]
    if turn.raising not in (Raising.OPEN, Raising.CAPPED_UNLESS_LAST_TWO):
        return choices
    ranges = [(size, size) for size in turn.sizes] or [(turn.least, turn.most)]
    within_reach = dict.fromkeys((min(a, turn.all_in), min(b, turn.all_in)) for a, b in ranges)
    return choices + [_wager(table, player, least, most) for least, most in within_reach]


def _wager(table: Table, player: Player, least: Chips, most: Chips) -> Choice:
    round = table.round
    opening = round.completing or round.bring_in
    action = "complete" if opening and round.fixed else "raise" if round.level else "bet"
    unbounded = most > BOTTOMLESS // 2
    size = table.money(least)
    if unbounded:
        size += " or more"
    elif most > least:
        size = f"between {size} and {table.money(most)}"
    words = f"{action}{'' if action == 'bet' else ' to'} {size}"
    if not unbounded and most == player.put + player.behind:
        words += " (the maximum)" if player.behind < player.left else " (all-in)"
    limit = None if unbounded else amount(table, most)
    return Choice(action, amount(table, least), limit, words)


def _why_closed(table: Table, player: Player, turn: Turn) -> str | None:
    round = table.round
    match turn.raising:
        case Raising.CAPPED:
            return f"the round is capped after a bet and {round.cap - 1} raises"
        case Raising.NOT_REOPENED:
            risen = table.money(round.level - player.seen)
            return f"a short all-in added only {risen}, which does not reopen the betting"
        case Raising.NOBODY_TO_CALL:
            return "every opponent is all-in"
        case Raising.NO_CHIPS:
            return f"{player.name} has no more to wager"
    return None


def _against_house(table: Table) -> ToAct | None:
    turned = len(table.deal.board)
    wagers = [wager for _, wager in table.noted(Wagered)]
    for player in table.order if turned else ():
        if player.seen >= 0 or objection_to_wager(table, player.seat, Spot.RAISE):
            continue
        own = [w.amount for w in wagers if w.seat == player.seat and w.spot is Spot.ANTE]
        size = amount(table, sum(own))
        decline = "fold" if turned == 1 else "check"
        wager = Choice("wager", size, size, f"wager {table.money(sum(own))} on raise")
        return _offer(player, [Choice(decline, words=decline), wager])
    return None
