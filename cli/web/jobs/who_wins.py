"""Who wins, as the API words it."""

from typing import Any

from attrs import frozen

from cli.web.dispute import dispute_page
from ledger.errors import FloorcallError
from replay.rules.book import Book
from replay.story.dispute import Answer, who_wins

_HOUSE = "the house"


@frozen(kw_only=True)
class Showdown:
    """The cards that were turned over. `game` includes any options."""

    game: str
    hands: list[str]
    names: list[str]
    house: str | None
    boards: list[str]
    stacks: list[str]
    pot: str | None
    book: Book | None

    def answer(self) -> dict[str, Any]:
        return self._decided().as_dict()

    def dispute(self) -> str:
        return dispute_page(self._decided().story)

    def _decided(self) -> Answer:
        given = self.names or [""] * len(self.hands)
        if len(given) != len(self.hands):
            raise FloorcallError(f"give a name for each of the {len(self.hands)} hands, or none")
        names = [name.strip() or f"Player {seat}" for seat, name in enumerate(given, 1)]
        # The house goes first, or a player called Dealer would be taken for it.
        held = [(_HOUSE, self.house)] if self.house else []
        held += zip(names, self.hands, strict=True)
        if len(hands := dict(held)) < len(held):
            raise FloorcallError("two hands have the same name; give each its own")
        return who_wins(
            hands, self.boards, game=self.game, stacks=self.stacks, pot=self.pot, book=self.book
        )
