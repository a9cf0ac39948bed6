"""Dealing errors that the record itself reports, and the book's remedy for each."""

from attrs import evolve

from ledger.events import DealerErred, Mishap
from replay.checks.cards import VOID
from replay.checks.codes import Caveat, Fault
from replay.checks.registry import also, anywhere, check
from replay.table.table import Table

REDEAL = "The hand is dealt again, with the same button and limits."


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
    late = "It is too late to call one after substantial action, so play stands."
    remedy = late if table.substantial_action else REDEAL
    fault = _fault(table, event, "a misdeal was called", remedy)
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
    elif missed and table.game.board_size and table.street <= 1:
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
