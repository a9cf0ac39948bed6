"""What was said and what was pushed out: the book's answer, in words for the table."""

from typing import Final

from attrs import evolve

from ledger.events import Spoken
from ledger.findings import Blame, Severity
from ledger.money import Chips
from replay.checks.codes import Caveat, Fault, Upset
from replay.checks.hindsight import (
    Remedy,
    Since,
    actions_in,
    as_noun,
    is_substantial,
    while_it_lasts,
)
from replay.checks.registry import also, check, for_pots, in_limit
from replay.table.account import Construal, Ground
from replay.table.table import Table

_RULES: Final = {
    Ground.ONE_CHIP: "one_chip",
    Ground.OVER_THE_LIMIT: "one_chip",
    Ground.EVERY_CHIP_NEEDED: "several_chips",
    Ground.LAST_CHIPS: "several_chips",
    Ground.UNDER_HALF: "raise-too-small",
    Ground.HALF_OR_MORE: "raise-too-small",
    Ground.SAID_RAISE: "raise-too-small",
    Ground.SMALL_BET: "raise-too-small",
    Ground.SAID_CALL: "declaration-broken",
    Ground.SAID_CALL_WITH_NO_BET: "illegal-check",
    Ground.SAID_CHECK_TO_A_BET: "illegal-check",
    Ground.SAID_NO_AMOUNT: "announced_raise",
    Ground.POT_OUTSIDE_POT_LIMIT: "pot_in_no_limit",
    Ground.POT_MISCOUNTED: "over-pot-limit",
}
_BROUGHT_UP: Final = (Ground.HALF_OR_MORE, Ground.SAID_RAISE, Ground.SMALL_BET)
_JUDGED_ELSEWHERE: Final = (
    *_BROUGHT_UP,
    *(Ground.UNDERCALL, Ground.SAID_CHECK_TO_A_BET, Ground.POT_MISCOUNTED),
)


def _as(table: Table, wager: Construal, to: Chips) -> str:
    if to <= wager.level:
        return f"a call of {table.money(to)}" if to else "a check"
    return f"a {'raise to' if wager.level else 'bet of'} {table.money(to)}"


def _did(table: Table, wager: Construal) -> str:
    said = f'said "{wager.word}"' if wager.word else ""
    put = f"made it {table.money(wager.pushed)}" if wager.pushed else ""
    facing = f"against {table.money(wager.level)}" if wager.level else "with no bet to face"
    silently = ", without announcing a raise" if wager.silent and wager.level else ""
    did = " and ".join(filter(None, (said, put))) or "acted"
    return f"{table.name(wager.seat)} {did} {facing}{silently}"


def _why(table: Table, wager: Construal) -> str:
    money = table.money
    half = money(wager.level + -(-(wager.least - wager.level) // 2))
    reasons = {
        Ground.SAID_CALL: 'The word "call" binds for the whole wager, whatever the chips',
        Ground.SAID_CALL_WITH_NO_BET: 'With no bet to face, "call" means check',
        Ground.SAID_RAISE: f'The word "{wager.word}" came first, and binds for the minimum',
        Ground.POT_OUTSIDE_POT_LIMIT: '"Pot" names no amount here, but binds for the minimum',
        Ground.ONE_CHIP: "One oversized chip is a call unless a raise is announced first",
        Ground.EVERY_CHIP_NEEDED: "Every chip was needed for the call",
        Ground.UNDER_HALF: f"That is less than half a raise, which would be {half}",
        Ground.HALF_OR_MORE: f"That is at least half a raise, which is {half}",
        Ground.LAST_CHIPS: "They were the player's last chips, and more than the call needed",
        Ground.SMALL_BET: "A bet must be at least the minimum",
        Ground.OVER_THE_LIMIT: "The chips count only for as much as the limit allows",
        Ground.RAISING_CLOSED: "Raising was not open",
    }
    return reasons.get(wager.ground, "")


def ruling_on(table: Table, wager: Construal) -> str:
    """What the wager is and why, with any other answer that the record leaves open."""
    name, money, why = table.name(wager.seat), table.money, _why(table, wager)
    it_is = _as(table, wager, wager.to)
    words = f"{why}, so it is {it_is}" if why else f"It is {it_is}"
    if wager.pushed > wager.to:
        words += f", and {money(wager.pushed - wager.to)} goes back to {name}"
    elif 0 < wager.pushed < wager.to:
        words += f", and {name} adds {money(wager.to - wager.pushed)}"
    if wager.if_announced and not wager.strung_to:
        announced = _as(table, wager, wager.if_announced)
        words = (
            f"The record does not say whether {name} spoke. If not: {words[0].lower()}{words[1:]}. "
            f'If {name} said "raise" first, it is {announced}'
        )
    if wager.if_other_chips > wager.level:
        words += (
            f". If it was several smaller chips, it is {_as(table, wager, wager.if_other_chips)}"
        )
    elif wager.if_other_chips:
        words += (
            f". But the record gives only the total: if the call needed every chip and nothing was "
            f"said, it is {_as(table, wager, wager.if_other_chips)}"
        )
    return f"{words}."


def _fault(table: Table, at: int, wager: Construal, message: str) -> Fault:
    words, rule = ruling_on(table, wager), _RULES.get(wager.ground)
    is_open = wager.if_announced or 0 < wager.if_other_chips <= wager.level
    return Fault(
        message,
        wager.seat,
        Caveat.LEFT_OPEN if is_open else None,
        rule or ("several_chips" if is_open else None),
        words,
        at=at,
        involves=tuple(table.players),
        hindsight=(lambda since: while_it_lasts(since, words)) if wager.played_as_pushed else None,
    )


def _wagers(table: Table) -> list[tuple[int, Construal]]:
    """Those that were made in one motion, and were not gone back on."""
    construals = table.account.construals.items()
    return [(at, each) for at, each in construals if not (each.strung_to or each.instead)]


@check("wager-ruled", Table, severity=Severity.NOTE, blame=Blame.PLAYER)
def wager_ruled(table: Table, _: Table) -> list[Fault]:
    """A wager does not count at its face: one oversized chip, say, is only a call.

    Words bind if they come first. Without them, chips are a call if the call needs them all, and
    otherwise a raise once they reach half of one. It is undecided where the answer turns on
    something that the record does not say, or that the book leaves to the floor.
    """
    faults = []
    for at, wager in _wagers(table) if table.account.construals else []:
        name, did = table.name(wager.seat), _did(table, wager)
        if wager.ground is Ground.SAID_MORE:
            remedy = (
                f"Whichever came first defines the wager, so a clear declaration makes it "
                f"{_as(table, wager, wager.to)}. If it was not heard and others acted on the "
                "chips, the book leaves it to the floor to rule as is fairest."
            )
            message = (
                f"{name} named {table.money(wager.to)}, but put out {table.money(wager.pushed)}"
            )
            faults.append(Fault(message, wager.seat, Caveat.LEFT_OPEN, remedy=remedy, at=at))
        elif wager.ground is Ground.SAID_NO_AMOUNT:
            remedy = (
                f"{name} is bound to at least {_as(table, wager, wager.least)}, and the others "
                "wait for the amount. Until it is recorded, the minimum is counted."
            )
            message = f"{did}, and the record gives no amount"
            rule = "declaration-broken"
            faults.append(Fault(message, wager.seat, Caveat.LEFT_OPEN, rule, remedy, at=at))
        elif wager.ground in _JUDGED_ELSEWHERE or (wager.played_as_pushed and _is_short(wager)):
            continue
        elif wager.ground is not Ground.PLAIN or wager.if_other_chips:
            fault = _fault(table, at, wager, f"{did}, which is {_as(table, wager, wager.to)}")
            if wager.played_as_pushed:
                fault = evolve(fault, message=f"{fault.message}, but play went on otherwise")
                fault = evolve(fault, caveat=fault.caveat or Caveat.GRAVE)
            faults.append(fault)
    return faults


def _is_short(wager: Construal) -> bool:
    """If so, and it was played as a raise, the check on a raise's size has reported it."""
    return wager.level < wager.pushed < wager.least


def too_small_as_made(table: Table, _: Table) -> list[Fault]:
    faults = []
    for at, wager in _wagers(table) if table.account.construals else []:
        if wager.ground in _BROUGHT_UP and not wager.played_as_pushed:
            least = f"the {'fixed size' if table.stakes.betting == 'limit' else 'minimum'}"
            message = f"{_did(table, wager)}, but {least} was {table.money(wager.least)}"
            faults.append(_fault(table, at, wager, message))
    return faults


also("raise-too-small", Table, where=lambda s: for_pots(s) and not in_limit(s))(too_small_as_made)
also("wrong-bet-size", Table, where=in_limit)(too_small_as_made)


@also("wrong-bet-size", Table)
def pot_miscounted(table: Table, _: Table) -> list[Fault]:
    construals = table.account.construals.items()
    return [_short_pot(table, at, w) for at, w in construals if w.ground is Ground.POT_MISCOUNTED]


def _short_pot(table: Table, at: int, wager: Construal) -> Fault:
    name, short, pot = table.name(wager.seat), table.money(wager.pushed), table.money(wager.to)

    def now(since: Since) -> Remedy:
        after = [each for each in actions_in(since.on_street) if each.seat != wager.seat]
        if wager.played_as_pushed and (since.too_late or is_substantial(after)):
            return Remedy(f"There has been substantial action since, so the {short} stands.")
        return Remedy(f"There has been no substantial action since, so {name} makes it {pot}.")

    message = f"{name} bet the pot as {short}, but a pot-sized wager was {pot}"
    return Fault(
        message,
        wager.seat,
        rule="over-pot-limit",
        at=at,
        involves=tuple(table.players),
        mended_by=None,
        hindsight=now,
    )


@also("illegal-check", Table)
def said_check_to_a_bet(table: Table, _: Table) -> list[Fault]:
    return [
        Fault(
            f'{table.name(wager.seat)} said "check" against {table.money(wager.level)}',
            wager.seat,
            remedy=f"{table.name(wager.seat)} may now call or fold, but may not raise.",
            at=at,
        )
        for at, wager in table.account.construals.items()
        if wager.ground is Ground.SAID_CHECK_TO_A_BET
        and not (wager.played_as_pushed or wager.instead)
    ]


@check("string-bet", Table, blame=Blame.PLAYER, upsets=Upset.BETTING)
def string_bet(table: Table, _: Table) -> list[Fault]:
    """A player added to a wager in a second motion, or said "call" and went on to raise.

    Only the first motion or word counts, unless the whole amount was named beforehand. Some books
    let "raise" alone protect further motions.
    """
    construals = table.account.construals.items()
    return [_strung(table, at, wager) for at, wager in construals if wager.strung_to]


def _strung(table: Table, at: int, wager: Construal) -> Fault:
    name, money = table.name(wager.seat), table.money
    first = 'said "call"' if wager.word is Spoken.CALL else f"made it {money(wager.pushed)}"
    message = f"{name} {first}, and then went on to make it {money(wager.strung_to)}"
    rest = ", and the rest goes back" * (wager.strung_to > wager.to)
    words = f"Only the first counts, so it is {_as(table, wager, wager.to)}{rest}."
    if wager.if_announced:
        spoken = "a raise" if table.book.announced_raise == "any-motions" else "the whole amount"
        words = (
            f"The record does not say whether {name} spoke. If not: o{words[1:]} If {name} "
            f"announced {spoken} first, it is {_as(table, wager, wager.if_announced)}."
        )
    return Fault(
        message,
        wager.seat,
        Caveat.LEFT_OPEN if wager.if_announced else None,
        "announced_raise" if wager.word in (Spoken.RAISE, Spoken.BET) else None,
        words,
        at=at,
        involves=tuple(table.players),
        mended_by=None,
        hindsight=(lambda since: while_it_lasts(since, words)) if wager.played_as_pushed else None,
    )


@check("declaration-broken", Table, blame=Blame.PLAYER, upsets=Upset.BETTING)
def declaration_broken(table: Table, _: Table) -> list[Fault]:
    """A player was bound by what they said or pushed out in turn, and then did something else."""
    construals = table.account.construals.items()
    return [_broken(table, at, w) for at, w in construals if w.instead and not w.strung_to]


def _broken(table: Table, at: int, wager: Construal) -> Fault:
    assert wager.instead
    name, instead = table.name(wager.seat), as_noun(table, wager.instead)
    bound = "a fold" if wager.word is Spoken.FOLD else _as(table, wager, wager.to)
    if wager.ground is Ground.SAID_NO_AMOUNT:
        bound = f"at least {bound}"
    elif wager.ground is Ground.SAID_CHECK_TO_A_BET:
        bound = f"{bound} or a fold"
    words = f"{name} is held to {bound}, and the {instead} does not stand."
    is_open = wager.if_announced or wager.if_other_chips
    return Fault(
        f"{_did(table, wager)}, but then chose a {instead}",
        wager.seat,
        Caveat.LEFT_OPEN if is_open else None,
        None if wager.word else _RULES.get(wager.ground),
        at=at,
        involves=tuple(table.players),
        mended_by=None,
        hindsight=lambda since: while_it_lasts(since, words),
    )
