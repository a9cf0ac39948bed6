"""Where the book allows more than one answer, so that a scenario must not insist on either."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Final

from attrs import evolve

from ledger.events import Betting
from replay.dealer.setup import Setup
from replay.rules.book import Book, other_values
from replay.settlement.division import Portion
from replay.settlement.settlement import Settlement
from replay.table.table import Table

_EITHER_WAY: Final = ("either", "as-recorded")
_OTHER_ORDER: Final = "trips-beat-straight"
# What a book cites only as the house's own choice.
_HOUSE_OPTIONS: Final = {"roberts": ("pot_limit_blinds",)}


def is_open(book: Book, setting: str) -> bool:
    """A site's book is sure only of what its logs have shown. A live book's defaults stand."""
    return (
        getattr(book, setting) in _EITHER_WAY
        or (book.online and setting not in book.citations)
        or setting in _HOUSE_OPTIONS.get(book.name, ())
    )


def other_readings(setup: Setup) -> list[Setup]:
    """The same table under each other rule that the book would allow too."""
    books = [book for setting in _settings_in_play(setup) for book in _rivals(setup.book, setting)]
    setups = [evolve(setup, book=book) for book in books]
    if setup.book.short_deck_order == "either" and _OTHER_ORDER in setup.game.options:
        options = tuple(sorted({*setup.header.options} ^ {_OTHER_ORDER}))
        setups.append(evolve(setup, header=evolve(setup.header, options=options)))
    return setups


@lru_cache(maxsize=256)
def _rivals(book: Book, setting: str) -> tuple[Book, ...]:
    values = other_values(book, setting) if is_open(book, setting) else []
    return tuple([evolve(book, **{setting: value}) for value in values])


def _settings_in_play(setup: Setup) -> Iterator[str]:
    game, header = setup.game, setup.header
    if game.is_banked:
        return
    if header.betting is Betting.LIMIT:
        yield from ("raise_cap", "heads_up", "limit_reopens", "after_short_all_in")
        yield from ["open_pair"] * game.shared_last_card
    else:
        yield from ("no_limit_reopens", "min_raise")
        yield from ["raise_over_straddle"] * (setup.straddler is not None)
        yield from ["short_deck_antes_count"] * bool(header.button_blind)
    if header.betting in (Betting.POT_LIMIT, Betting.POT_LIMIT_PREFLOP) and not game.is_stud:
        yield "pot_limit_blinds"
        yield from ["pot_limit_antes"] * bool(header.ante)
    if game.is_stud:
        yield from ("equal_showing", "all_in_bring_in")
    elif any((seated.stack or 0) < 2 * (header.big_blind or 0) for seated in setup.seats):
        yield "short_big_blind"
        yield from ["big_blind_ante"] * setup.big_blind_ante
    yield from ["identical_hi_lo"] * (len(game.halves) > 1)


def turn_is_open(table: Table) -> bool:
    """Whether another player could rightly be the one to act, or call for another amount."""
    round = table.round
    player = round.to_act
    if player is None:
        return False
    if not round.started and len(set(round.openers)) > 1:
        return True
    largest = max(other.put for other in table.order if other is not player)
    calls = {max(0, min(to - player.put, player.behind)) for to in (round.level, largest)}
    return len([chips for chips in calls if round.is_call(player, chips)]) > 1


def odd_chip_is_open(settlement: Settlement) -> bool:
    """Whether some chip could rightly go to another winner."""
    book = settlement.table.book
    for portions in settlement.division:
        uneven_halves = len({portion.amount for portion in portions}) > 1
        for portion in portions:
            rule, uneven = portion.race.odd_chip_rule, len(set(portion.shares.values())) > 1
            if (uneven or uneven_halves) and (getattr(book, rule) == "any" or is_open(book, rule)):
                return True
            if uneven and rule != "odd_chip" and _has_no_one_highest_card(portion):
                return True
    return False


def _has_no_one_highest_card(portion: Portion) -> bool:
    """No book says whether an ace that plays low is high here, or which of a pair plays."""
    for play in portion.race.plays:
        if play.player.seat in portion.shares:
            top = play.from_the_top(play.cards)[0][2]
            low_ace = top[0] != "A" and any(card[0] == "A" for card in play.cards)
            if low_ace or any(card[0] == top[0] and card not in play.cards for card in play.held):
                return True
    return False
