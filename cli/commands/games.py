"""`floorcall games`."""

from collections.abc import Iterator
from typing import Annotated

from typer import Argument

from cli.terminal.colour import stdout_paint
from cli.terminal.streams import say
from cli.terminal.text import counted, table
from ledger.cards import RANKS, SUIT_NAMES
from replay.ranking.high import High
from replay.rules.game import Game, Opener, Size, Street
from replay.rules.games import GAMES, find_game

_OPENERS = {
    Opener.BLINDS: "the player after the blinds",
    Opener.WORST_CARD_BRINGS_IN: "the worst upcard, with the bring-in",
    Opener.BEST_CARD_BRINGS_IN: "the best upcard, with the bring-in",
    Opener.BEST_SHOWING: "the best upcard",
    Opener.HOUSE_GAME: "nobody: each player decides alone, against the house",
}
_SIZES = {
    Size.SMALL: "small bet",
    Size.BIG: "big bet",
    Size.EITHER: "either bet",
    Size.OPEN_PAIR: "small bet, or either with a pair showing",
    Size.OPEN_PAIR_IF_ALLOWED: "small bet, or either with a pair showing if the book allows",
}


def games(
    name: Annotated[str | None, Argument(metavar="NAME", help="The game to describe.")] = None,
) -> None:
    """List the games, or describe one with its options.

    Example: floorcall games suoha
    """
    if name is None:
        say(table((game.name, game.title) for game in GAMES.values()))
        return
    game, paint = find_game(name), stdout_paint()
    options: list[tuple[str, ...]] = [
        (option, each.summary) for option, each in game.options.items()
    ]
    sections: dict[str, list[tuple[str, ...]]] = {
        f"{game.title} ({game.name})": list(_facts(game)),
        "Streets": [_street(street, game) for street in game.streets],
        "Options": options,
    }
    for heading, rows in sections.items():
        if rows:
            say([paint(heading, "bold"), *(f"  {line}" for line in table(rows))])


def _facts(game: Game) -> Iterator[tuple[str, ...]]:
    if game.aliases:
        yield "also called", ", ".join(game.aliases)
    lowest = min((card[0] for card in game.deck), key=RANKS.index)
    yield "deck", f"{len(game.deck)} cards, {lowest} to A"
    yield "players", f"up to {game.most_players}"
    yield "first to act", _OPENERS[game.opener]
    yield "played for", " and ".join(half.name for half in game.halves)
    if game.hole_cards_used:
        yield "hole cards", f"exactly {game.hole_cards_used} must play"
    if isinstance(game.ranking, High):
        yield "ranking", " > ".join(each.replace("-", " ") for each in game.ranking.order[::-1])
    if game.suits_break_ties:
        yield "ties", f"go by suit: {' > '.join(SUIT_NAMES[suit] for suit in game.suits)}"


def _street(street: Street, game: Game) -> tuple[str, ...]:
    counts = {"down": street.down, "up": street.up, "on the board": street.board}
    dealt = [f"{counted(cards, 'card')} {where}" for where, cards in counts.items() if cards]
    size = f"in fixed limit, {_SIZES[street.size]}" if street.betting and not game.is_banked else ""
    return street.name, "a draw" if street.draw else ", ".join(dealt), size
