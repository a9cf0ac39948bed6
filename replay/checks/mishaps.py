"""Dealing errors that the record itself reports, and the book's remedy for each."""

from attrs import evolve

from ledger.events import DealerErred, Event, HandKilled, Mishap, Seat
from replay.checks.cards import VOID
from replay.checks.codes import Caveat, Fault
from replay.checks.hindsight import Hindsight, Remedy, Since, actions_in, in_words, is_substantial
from replay.checks.registry import also, anywhere, check
from replay.table.table import Table

REDEAL = "The hand is dealt again, with the same button and limits."


def _action_before(since: Since, noticed: int) -> tuple[str, bool]:
    """The action that there had been by then, in words, and whether it was substantial."""
    table = since.table
    actions = actions_in([step for step in since.steps if step.at < noticed])
    by_two = table.is_stud and table.book.substantial_action == "two-in-stud"
    for count in (2, 3):
        first = actions[:count]
        if len(first) == count and (by_two or is_substantial(first)):
            return f"There had been substantial action ({in_words(table, first)})", True
    only = f", only {in_words(table, actions)}" if actions else ""
    return f"There had been no substantial action{only}", False


def _misdeal_or_not(since: Since) -> Remedy:
    action, is_late = _action_before(since, since.at)
    if is_late:
        return Remedy(f"{action}, so it is too late for a misdeal, and play stands.")
    return Remedy(f"{action}, so it is a misdeal, and any wagers go back. {REDEAL}")


def misdeal_or_dead_hand(seat: Seat, is_short: bool) -> Hindsight:
    """For a hand that was dealt the wrong number of cards. It turns on when that was noticed."""

    def remedy(since: Since) -> Remedy:
        table, player = since.table, since.table.players[seat]
        noticed = [step for step in since.later if _notices(step.event, seat)]
        by = noticed[0].at if noticed else since.steps[-1].at + 1
        action, is_late = _action_before(since, by)
        acted = any(a.seat == seat for a in actions_in([s for s in since.steps if s.at < by]))
        if is_short and seat == table.button and not acted:
            return Remedy(
                f"{player.name} is on the button and has not acted, and so may still be dealt the "
                "missing card, whatever the action. Had they acted, the hand would be dead."
            )
        if not is_late:
            killed = noticed and isinstance(noticed[0].event, HandKilled)
            not_dead = ", and not a dead hand" if killed else ""
            return Remedy(f"{action}, so it is a misdeal{not_dead}. {REDEAL}")
        if is_short and table.game.is_draw:
            return Remedy(f"{action}, so it is no misdeal. The hand may be made up in the draw.")
        burn = " Burn one card a street, as usual." if table.game.board_size else ""
        return Remedy(
            f"{action}, so it is no misdeal. {player.name}'s hand is dead, any chips that they "
            f"put in stay in the pot, and play goes on.{burn}"
        )

    return remedy


def _notices(event: Event, seat: Seat) -> bool:
    if isinstance(event, DealerErred):
        return event.mishap is Mishap.MISDEAL
    return isinstance(event, HandKilled) and event.seat == seat


def _fault(
    table: Table, event: DealerErred, what: str, remedy: str, rule: str | None = None
) -> Fault:
    details = [table.name(event.seat) if event.seat is not None else "", *event.cards, event.remark]
    said = " ".join(filter(None, details))
    return Fault(f"{what} ({said})" if said else what, event.seat, rule=rule, remedy=remedy)


@check("misdeal", DealerErred, where=anywhere, moves_chips=True, clouds=True, on_its_face=True)
def misdeal(table: Table, event: DealerErred) -> Fault | None:
    """A misdeal was called. The hand is dealt again, unless there has been substantial action.

    That is two actions of which one puts chips in, or any three. Blinds do not count.
    """
    if event.mishap is not Mishap.MISDEAL:
        return None
    fault = evolve(_fault(table, event, "a misdeal was called", ""), hindsight=_misdeal_or_not)
    return fault if table.actions else evolve(fault, caveat=Caveat.DEALT_AGAIN)


@check(
    "exposed-card", DealerErred, where=anywhere, settings=("exposed_stud_card", "exposed_last_card")
)
def exposed_card(table: Table, event: DealerErred) -> Fault | None:
    """The dealer exposed a card that should have come face down."""
    if event.mishap is not Mishap.EXPOSED_CARD:
        return None
    book, rule = table.book, None
    earlier = [e for _, e in table.noted(DealerErred) if e.mishap is Mishap.EXPOSED_CARD]
    if table.is_stud and table.actions:
        rule = "exposed_last_card"
        remedy = "The card is replaced if betting remains."
        if book.exposed_last_card == "kept":
            remedy = (
                "The card is kept. If it was the first player's, the rest are dealt face up; "
                "otherwise its owner may declare all-in."
            )
    elif table.is_stud:
        rule = "exposed_stud_card"
        remedy = "It becomes the upcard, and the next card is dealt face down."
        if book.exposed_stud_card == "misdeal":
            remedy = f"It is a misdeal. {REDEAL}"
    elif table.game.is_draw and table.actions:
        remedy = "The card is replaced once this draw is over."
    elif table.substantial_action:
        remedy = "There has been substantial action, so it is no misdeal, and play goes on."
    elif earlier or len(event.cards) > 1:
        remedy = f"Two exposed cards are a misdeal. {REDEAL}"
    else:
        remedy = (
            "The player cannot keep it: finish the deal, replace it, and use it as the first burn. "
            "If it was the first or second card dealt, it is a misdeal."
        )
    return _fault(table, event, "the dealer exposed a card", remedy, rule)


@check("wrong-burn", DealerErred, where=anywhere)
def wrong_burn(table: Table, event: DealerErred) -> Fault | None:
    """The dealer burned no card, or two, before a street."""
    if event.mishap not in (Mishap.MISSED_BURN, Mishap.DOUBLE_BURN):
        return None
    missed = event.mishap is Mishap.MISSED_BURN
    if table.betting_started and table.round.to_act:
        remedy = "There has been action, so the cards stand."
    elif missed and table.game.board_size and table.street + table.betting_started <= 1:
        remedy = (
            "Before any action, scramble the three cards, make one the burn and add the next. "
            "After even a check, the flop stands."
        )
    else:
        remedy = "It is corrected before any action on the street; afterwards the cards stand."
    return _fault(table, event, f"the dealer burned {'no card' if missed else 'two cards'}", remedy)


@also("premature-card", DealerErred, where=anywhere)
def premature_board(table: Table, event: DealerErred) -> Fault | None:
    if event.mishap is not Mishap.PREMATURE_BOARD or table.overtaken:
        return None  # If the record turned the card, that has been reported.
    remedy = "It never plays. Finish the betting, shuffle it back, and deal with no new burn."
    fault = _fault(table, event, "the dealer turned a card early", remedy)
    return evolve(fault, involves=tuple(table.players))


@check("fouled-deck", DealerErred, where=anywhere, moves_chips=True, voids=True, on_its_face=True)
def fouled_deck(table: Table, event: DealerErred) -> Fault | None:
    """The deck held a duplicate, or a card with a different back. The hand is void."""
    fouled = event.mishap is Mishap.FOULED_DECK
    return _fault(table, event, "the deck was found to be fouled", VOID) if fouled else None
