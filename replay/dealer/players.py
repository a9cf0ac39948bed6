"""Random players who behave somewhat like people."""

from collections import Counter
from random import Random

from attrs import frozen

from ledger.cards import Cards
from ledger.events import Checked, Discarded, PlayerEvent
from ledger.hand import Hand
from ledger.money import Chips
from replay.dealer.dealer import Dealer
from replay.dealer.offer import Offer
from replay.rules.game import Game


@frozen
class Style:
    """How a table plays, as chances at each decision."""

    folds: float  # When facing a bet.
    raises: float
    shoves: float = 0.05  # That a raise is the largest allowed.
    breaks: float = 0.02  # That a draw throws any cards at all, good or bad.


TIGHT = Style(folds=0.5, raises=0.22)
LOOSE = Style(folds=0.22, raises=0.2)
PASSIVE = Style(folds=0, raises=0.08, shoves=0, breaks=0.5)
WILD = Style(folds=0.1, raises=0.6, shoves=0.3, breaks=0.3)
STYLES = (TIGHT, TIGHT, TIGHT, LOOSE, LOOSE, LOOSE, PASSIVE, WILD)


def play_out(dealer: Dealer, rng: Random, style: Style | None = None) -> Hand:
    """Make every decision that is left."""
    style = style or rng.choice(STYLES)
    while dealer.offer:
        dealer.act(choose_blindly(dealer, dealer.offer, rng, style))
    return dealer.hand


def choose_blindly(dealer: Dealer, offer: Offer, rng: Random, style: Style) -> PlayerEvent:
    game, decline, stay = dealer.table.game, offer.moves[0], offer.moves[-1]
    if offer.cards:
        if rng.random() < style.breaks:
            return Discarded(offer.seat, tuple(c for c in offer.cards if rng.random() < 0.8))
        return Discarded(offer.seat, _useless(game, offer.cards))
    if game.is_banked:
        return (
            decline if rng.random() < (0.5 if type(decline) is Checked else style.folds) else stay
        )
    if offer.totals and rng.random() < style.raises:
        to = _size(dealer, offer, rng, style)
        if to in offer.totals:
            return dealer.wager(to)
    return decline if type(stay) is not Checked and rng.random() < style.folds else stay


def _size(dealer: Dealer, offer: Offer, rng: Random, style: Style) -> Chips:
    table, totals = dealer.table, offer.totals
    if not isinstance(totals, range):
        return rng.choice(totals)
    to = totals[-1]
    if rng.random() >= style.shoves:
        wanted = table.round.level + table.pot * rng.choice((0, 2, 3, 4, 6)) // 6
        to = max(totals[0], min(to, wanted))
    return to - to % (table.header.chip or 1)  # A table's limit may fall between two chips.


def _useless(game: Game, held: Cards) -> Cards:
    ranking = game.ranking
    if not ranking.low:
        ranks = Counter(card[0] for card in held)
        flush = len({card[1] for card in held}) == 1
        return () if flush else tuple(c for c in held if ranks[c[0]] == 1 and c[0] != "A")
    kept: list[str] = []
    for card in sorted(held, key=ranking.value):
        clashes = any(card[0] == k[0] or (ranking.size == 4 and card[1] == k[1]) for k in kept)
        if ranking.value(card) <= 9 and not clashes:
            kept.append(card)
    return tuple(card for card in held if card not in kept)
